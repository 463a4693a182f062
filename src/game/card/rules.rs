//! Fits a decision list to the examples of one question: greedily, a rule at a time, and then each rule again given
//! the others.

use std::iter::successors;

use itertools::Itertools;

use super::actions::{Candidate, candidates};
use super::features::{Feature, MISSING, NumberFact, number_facts, word_features};
use super::{Example, Rule, Test};
use crate::sorting::SharedSorted;

/// The facts that go into sums, differences and ratios.
const MOST_PAIRED_FACTS: usize = 12;

/// The actions that are tried for a new rule.
const MOST_ACTIONS_TRIED: usize = 5;

/// The most rules with no test at the end of a list.
const MOST_FALLBACKS: usize = 6;

/// A test must gain this share more for each step of its difficulty, and a second test this share more than none.
const DIFFICULTY_PENALTY: f64 = 0.004;
const SECOND_TEST_PENALTY: f64 = 0.015;

/// A first test is also sought with its losses counted at these shares, since a second may cut them out.
const LOSS_SHARES: [f64; 3] = [1.0, 0.3, 0.05];

/// The examples in a feature's bin or a higher one, or else in a lower one.
#[derive(Clone, Copy, PartialEq)]
struct Split {
    feature: usize,
    bin: u8,
    is_above: bool,
}

#[derive(Clone, PartialEq)]
struct FittedRule {
    action: usize,
    splits: Vec<Split>,
}

#[derive(Clone)]
struct List {
    rules: Vec<FittedRule>,
    /// The actions that are tried in order where no rule applies.
    fallbacks: Vec<usize>,
    loss: f64,
}

/// An example, and what a new rule would gain there.
type Gain = (u32, f64);

pub struct Fitter {
    actions: Vec<Candidate>,
    features: Vec<Feature>,
    example_count: usize,
    /// The list that is to be improved, if the fit does not start afresh.
    earlier: Option<List>,
}

/// A question's rules, and what they give away.
pub struct Fit {
    pub rules: Vec<Rule>,
    pub loss: f64,
}

impl Fitter {
    pub fn new(examples: &[&Example], earlier: Option<&[Rule]>) -> Self {
        let facts = number_facts(examples);
        let features = facts.iter().map(Feature::of_fact).collect();
        let earlier_actions = earlier.into_iter().flatten().map(|rule| &rule.action);
        let mut fitter = Self {
            actions: candidates(examples, earlier_actions),
            features,
            example_count: examples.len(),
            earlier: None,
        };
        let paired = fitter.most_telling(&facts);
        fitter.features.extend(word_features(examples));
        // To set a die's face against an army may fit, but it makes no sense to a player.
        let pairs =
            paired.into_iter().tuple_combinations().filter(|(one, other)| one.is_a_die() == other.is_a_die());
        fitter.features.extend(pairs.flat_map(|(one, other)| Feature::of_pair(one, other)));
        fitter.earlier = earlier.map(|rules| fitter.list_of(rules, examples));
        fitter
    }

    fn list_of(&mut self, rules: &[Rule], examples: &[&Example]) -> List {
        let (mut fitted, mut fallbacks) = (Vec::new(), Vec::new());
        for Rule { action, tests, .. } in rules {
            let Some(action) = self.actions.iter().position(|own| own.action == *action) else { continue };
            let splits = (self.features.len()..)
                .zip(tests)
                .map(|(feature, _)| Split { feature, bin: 1, is_above: true })
                .collect_vec();
            self.features.extend(tests.iter().map(|test| Feature::of_test(test, examples)));
            if splits.is_empty() {
                fallbacks.push(action)
            } else {
                fitted.push(FittedRule { action, splits })
            }
        }
        self.list(fitted, fallbacks)
    }

    /// The facts that say most about the best action, each by itself, in their own order.
    fn most_telling<'f>(&self, facts: &'f [NumberFact]) -> Vec<&'f NumberFact> {
        let loss = |feature: &Feature| -> f64 {
            let by_bin = self.actions.iter().map(|action| {
                let mut losses = vec![0.0; 1 + usize::from(MISSING)];
                for (example, &bin) in feature.bins.iter().enumerate() {
                    losses[usize::from(bin)] += action.losses[example].unwrap_or(self.first_loss(example));
                }
                losses
            });
            let least = by_bin
                .reduce(|one, other| one.iter().zip(other).map(|(one, other)| one.min(other)).collect());
            least.into_iter().flatten().sum()
        };
        let losses = self.features.iter().map(loss).enumerate().filter(|&(fact, _)| !facts[fact].is_capped);
        let best = losses.shared_sorted_by(|one, other| one.1.total_cmp(&other.1)).take(MOST_PAIRED_FACTS);
        best.map(|(fact, _)| fact).shared_sorted().map(|fact| &facts[fact]).collect()
    }

    fn first_loss(&self, example: usize) -> f64 {
        self.actions[0].losses[example].unwrap_or(0.0)
    }

    /// What always taking the first option gives away.
    pub fn naive_loss(&self) -> f64 {
        (0..self.example_count).map(|example| self.first_loss(example)).sum()
    }

    /// The best list with each number of rules that have tests, from none up to `most`, or until more gain nothing.
    pub fn fits(&self, most: usize) -> Vec<Fit> {
        let all = (0..self.example_count).collect_vec();
        let plain = self.list(Vec::new(), self.best_fallbacks(&all));
        let longer = |list: &List| {
            let longer = (list.rules.len() < most).then(|| self.with_new_rule(list, &[0, list.rules.len()]));
            Some(self.refitted(longer??))
        };
        let mut lists = vec![plain.clone()];
        match &self.earlier {
            Some(earlier) => {
                let refit = self.refitted(earlier.clone());
                lists.extend(successors(self.without_weakest_rule(&refit), |list| {
                    self.without_weakest_rule(list)
                }));
                lists.extend(successors(Some(refit), longer));
            }
            None => {
                // The best action overall is not always the best to make exceptions to.
                let others = (1..self.actions.len()).filter(|action| !plain.fallbacks.contains(action));
                let runner_up = others
                    .map(|action| self.list(Vec::new(), vec![action]))
                    .min_by(|one, other| one.loss.total_cmp(&other.loss));
                lists.extend(
                    [plain].into_iter().chain(runner_up).flat_map(|list| successors(longer(&list), longer)),
                );
            }
        }
        let best_of_length = |length: usize| {
            let lists = lists.iter().filter(|list| list.rules.len() == length);
            lists.reduce(|best, other| {
                if other.loss < best.loss - DIFFICULTY_PENALTY * best.loss.abs() { other } else { best }
            })
        };
        (0..=most)
            .map_while(best_of_length)
            .map(|list| Fit { rules: self.worded(list), loss: list.loss })
            .collect()
    }

    fn without_weakest_rule(&self, list: &List) -> Option<List> {
        let without = |place: usize| {
            self.list([&list.rules[..place], &list.rules[place + 1..]].concat(), list.fallbacks.clone())
        };
        (0..list.rules.len()).map(without).min_by(|one, other| one.loss.total_cmp(&other.loss))
    }

    fn worded(&self, list: &List) -> Vec<Rule> {
        let rule = |action: usize, splits: &[Split]| Rule {
            action: self.actions[action].action.clone(),
            tests: splits
                .iter()
                .map(|split| self.features[split.feature].test(split.bin, split.is_above))
                .coalesce(Test::joined)
                .collect(),
            line: 0,
        };
        let tested = list.rules.iter().map(|own| rule(own.action, &own.splits));
        tested.chain(list.fallbacks.iter().map(|&action| rule(action, &[]))).collect()
    }

    #[inline]
    fn holds(&self, split: Split, example: usize) -> bool {
        let bin = self.features[split.feature].bins[example];
        bin != MISSING && (bin >= split.bin) == split.is_above
    }

    /// The loss of the first of these rules that applies.
    fn loss_by(&self, rules: &[FittedRule], example: usize) -> Option<f64> {
        let mut holding =
            rules.iter().filter(|rule| rule.splits.iter().all(|&split| self.holds(split, example)));
        holding.find_map(|rule| self.actions[rule.action].losses[example])
    }

    fn loss(&self, rules: &[FittedRule], fallbacks: &[usize], example: usize) -> f64 {
        let fallback = || fallbacks.iter().find_map(|&action| self.actions[action].losses[example]);
        self.loss_by(rules, example).or_else(fallback).unwrap_or_else(|| self.first_loss(example))
    }

    fn list(&self, rules: Vec<FittedRule>, fallbacks: Vec<usize>) -> List {
        let loss = (0..self.example_count).map(|example| self.loss(&rules, &fallbacks, example)).sum();
        List { rules, fallbacks, loss }
    }

    /// An order of preference for these examples. Each step puts in the action, and the place, that gains most.
    fn best_fallbacks(&self, examples: &[usize]) -> Vec<usize> {
        let loss =
            |order: &[usize]| examples.iter().map(|&example| self.loss(&[], order, example)).sum::<f64>();
        let (mut order, mut least) = (Vec::new(), loss(&[]));
        while order.len() < MOST_FALLBACKS {
            let places = itertools::iproduct!(
                (1..self.actions.len()).filter(|action| !order.contains(action)),
                0..=order.len()
            );
            let longer = places.map(|(action, place)| [&order[..place], &[action], &order[place..]].concat());
            match longer.map(|order| (loss(&order), order)).min_by(|one, other| one.0.total_cmp(&other.0)) {
                Some((loss, longer)) if loss < least - DIFFICULTY_PENALTY * least.abs() => {
                    (order, least) = (longer, loss)
                }
                _ => break,
            }
        }
        self.with_first_options_named(order, examples)
    }

    /// What no fallback covers takes the first option. A card names it where it can, since a player sees no list.
    fn with_first_options_named(&self, mut order: Vec<usize>, examples: &[usize]) -> Vec<usize> {
        let loss = |action: usize, example: usize| self.actions[action].losses[example];
        let mut left = examples.to_vec();
        loop {
            left.retain(|&example| order.iter().all(|&action| loss(action, example).is_none()));
            if left.is_empty() && !order.is_empty() {
                return order;
            }
            let offered =
                |action: usize| left.iter().filter(|&&example| loss(action, example).is_some()).count();
            let is_first = |&action: &usize| {
                (left.is_empty() || offered(action) > 0)
                    && left.iter().all(|&example| {
                        loss(action, example).is_none_or(|own| own == self.first_loss(example))
                    })
            };
            let named = (1..self.actions.len()).filter(is_first).rev().max_by_key(|&action| offered(action));
            order.push(named.filter(|_| order.len() < MOST_FALLBACKS).unwrap_or(0));
        }
    }

    /// Takes out each rule in turn, and puts the best one in its place.
    fn refitted(&self, mut list: List) -> List {
        const MOST_PASSES: usize = 2;
        for _ in 0..MOST_PASSES {
            let loss_before = list.loss;
            let left = (0..self.example_count)
                .filter(|&example| self.loss_by(&list.rules, example).is_none())
                .collect_vec();
            let refit = self.list(list.rules.clone(), self.best_fallbacks(&left));
            list = if refit.loss <= list.loss { refit } else { list };
            for place in 0..list.rules.len() {
                let mut shorter = list.clone();
                shorter.rules.remove(place);
                list = self
                    .with_new_rule(&shorter, &[place])
                    .filter(|refit| refit.loss < list.loss)
                    .unwrap_or(list);
            }
            if list.loss >= loss_before {
                break;
            }
        }
        list
    }

    /// The list with the rule that gains most at one of these places, if any gains.
    fn with_new_rule(&self, list: &List, places: &[usize]) -> Option<List> {
        let losses = (0..self.example_count)
            .map(|example| self.loss(&list.rules, &list.fallbacks, example))
            .collect_vec();
        let mut best: Option<(f64, usize, FittedRule)> = None;
        for &place in places.iter().dedup() {
            let reached = (0..self.example_count)
                .filter(|&example| self.loss_by(&list.rules[..place], example).is_none())
                .collect_vec();
            let gains = |action: usize| {
                let gain = |&example: &usize| {
                    Some((example as u32, losses[example] - self.actions[action].losses[example]?))
                };
                let gains = reached.iter().filter_map(gain).filter(|&(_, gain)| gain != 0.0).collect_vec();
                (gains.iter().map(|(_, gain)| gain.max(0.0)).sum::<f64>(), action, gains)
            };
            let promising =
                (1..self.actions.len()).map(gains).shared_sorted_by(|one, other| other.0.total_cmp(&one.0));
            // Where the options never vary, a named one and the highest or the lowest are the same action.
            let promising = promising.dedup_by(|one, other| one.2 == other.2);
            for (most_gain, action, gains) in promising.take(MOST_ACTIONS_TRIED) {
                let known = best.as_ref().map_or(0.0, |(gain, ..)| *gain);
                if most_gain > known
                    && let Some((gain, splits)) = self.best_tests(&gains).filter(|&(gain, _)| gain > known)
                {
                    best = Some((gain, place, FittedRule { action, splits }));
                }
            }
        }
        let (_, place, rule) = best?;
        let mut rules = list.rules.clone();
        rules.insert(place, rule);
        Some(self.list(rules, list.fallbacks.clone()))
    }

    /// The one or two tests under which the gains add up to most, with that sum less its penalties.
    fn best_tests(&self, gains: &[Gain]) -> Option<(f64, Vec<Split>)> {
        let within = |split: Split| {
            gains.iter().copied().filter(|&(example, _)| self.holds(split, example as usize)).collect_vec()
        };
        let score = |splits: Vec<Split>| {
            let kept = gains
                .iter()
                .filter(|&&(example, _)| splits.iter().all(|&split| self.holds(split, example as usize)));
            let difficulty: f64 = splits.iter().map(|split| self.features[split.feature].difficulty()).sum();
            let penalty = DIFFICULTY_PENALTY * difficulty + SECOND_TEST_PENALTY * (splits.len() - 1) as f64;
            (kept.map(|(_, gain)| gain).sum::<f64>() * (1.0 - penalty), splits)
        };
        let mut tried = Vec::new();
        for first in self.best_splits(gains, LOSS_SHARES).into_iter().flatten().dedup() {
            tried.push(score(vec![first]));
            if let [Some(second)] = self.best_splits(&within(first), [1.0]) {
                let [better_first] = self.best_splits(&within(second), [1.0]);
                tried.push(score(vec![better_first.unwrap_or(first), second]));
            }
        }
        tried.into_iter().rev().max_by(|one, other| one.0.total_cmp(&other.0))
    }

    /// For each share at which losses are counted, the split that gains most.
    fn best_splits<const N: usize>(&self, gains: &[Gain], loss_shares: [f64; N]) -> [Option<Split>; N] {
        let mut best = [(0.0, None); N];
        for (number, feature) in self.features.iter().enumerate() {
            // For each bin, its gains and its losses.
            let mut sums = [[0.0; 2]; 1 + MISSING as usize];
            for &(example, gain) in gains {
                sums[usize::from(feature.bins[example as usize])][usize::from(gain < 0.0)] += gain;
            }
            let (sums, ease) =
                (&sums[..feature.bounds.len()], 1.0 - DIFFICULTY_PENALTY * feature.difficulty());
            for (best, loss_share) in best.iter_mut().zip(loss_shares) {
                let nets = || sums.iter().map(|[gain, loss]| gain + loss_share * loss);
                let (total, mut below) = (nets().sum::<f64>(), 0.0);
                for (bin, net) in (1..sums.len() as u8).zip(nets()) {
                    below += net;
                    for (is_above, gain) in [(true, total - below), (false, below)] {
                        if ease * gain > best.0 * (1.0 + f64::EPSILON.sqrt()) {
                            *best = (ease * gain, Some(Split { feature: number, bin, is_above }));
                        }
                    }
                }
            }
        }
        best.map(|(_, split)| split)
    }
}
