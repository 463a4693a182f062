//! The cards that differ a little from one, for a search that plays whole fights by each.

use itertools::{Itertools, iproduct};

use super::actions::candidates;
use super::features::{Feature, number_facts};
use super::learning::by_question;
use super::{Action, Card, Example, Rule, Section, Test};

/// What is added to a plain number in a test, and what a ratio is multiplied by.
const STEPS: [f64; 4] = [-1.0, 1.0, -3.0, 3.0];
const FACTORS: [f64; 2] = [0.8, 1.25];

/// For a question's one-rule lists: the most facts, bounds on each, and actions.
const MOST_FACTS: usize = 8;
const MOST_BOUNDS: usize = 6;
const MOST_ACTIONS: usize = 3;

/// Each changes one question's rules: a number in them, or one rule less, or a single rule in their place.
pub fn neighbours(card: &Card, examples: &[Example], lines: usize) -> Vec<Card> {
    let mut found = Vec::new();
    for (question, examples) in by_question(examples) {
        let place = card.sections.iter().position(|own| own.question == **question);
        let present = place.map_or(&[][..], |place| &card.sections[place].rules);
        for rules in changed_lists(present).into_iter().chain(single_rules(&examples)) {
            let (mut changed, section) = (card.clone(), Section { question: question.to_string(), rules });
            match place {
                Some(place) => changed.sections[place] = section,
                None => changed.sections.push(section),
            }
            found.push(changed);
        }
    }
    found.into_iter().filter(|own| own.lines().len() <= lines).unique_by(Card::lines).collect()
}

fn changed_lists(rules: &[Rule]) -> Vec<Vec<Rule>> {
    let mut lists = Vec::new();
    for (place, rule) in rules.iter().enumerate().filter(|(_, rule)| !rule.tests.is_empty()) {
        if rules.len() > 1 {
            lists.push([&rules[..place], &rules[place + 1..]].concat());
        }
        for (number, test) in rule.tests.iter().enumerate() {
            for changed in changed_tests(test) {
                let mut list = rules.to_vec();
                list[place].tests[number] = changed;
                lists.push(list);
            }
        }
    }
    lists
}

fn changed_tests(test: &Test) -> Vec<Test> {
    let Test::Number { left, relation, right } = test else { return Vec::new() };
    let Some((last, _)) = right.split_last() else { return Vec::new() };
    let weights = match last.fact {
        None => STEPS.map(|step| last.weight + step).to_vec(),
        Some(_) => FACTORS.map(|factor| last.weight * factor).to_vec(),
    };
    let with_weight = |weight: f64| {
        let mut right = right.clone();
        right.last_mut().expect("it has a last term").weight = (100.0 * weight).round() / 100.0;
        Test::Number { left: left.clone(), relation: *relation, right }
    };
    weights.into_iter().map(with_weight).collect()
}

fn single_rules(examples: &[&Example]) -> Vec<Vec<Rule>> {
    let named = candidates(examples, []).into_iter().map(|own| own.action);
    let actions = named.filter(|action| matches!(action, Action::Option(_))).take(MOST_ACTIONS).collect_vec();
    let mut tests = Vec::new();
    for feature in number_facts(examples).iter().take(MOST_FACTS).map(Feature::of_fact) {
        let bins = feature.bounds.len();
        tests.extend(
            (1..bins).step_by(bins.div_ceil(MOST_BOUNDS).max(1)).map(|bin| feature.test(bin as u8, true)),
        );
    }
    let rule = |action: &Action, tests| Rule { action: action.clone(), tests, line: 0 };
    iproduct!(tests, actions.iter().permutations(2))
        .map(|(test, pair)| vec![rule(pair[0], vec![test]), rule(pair[1], Vec::new())])
        .collect()
}
