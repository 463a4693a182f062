//! Advice from the model of a script's states. Each card that is tried is then played, against the best reply.

use super::Rules;
use super::best_play::{Evaluator, ExactPlay};
use crate::dice::Worth;
use crate::game::card::{Card, Example, Payoffs, choice_grids, learn, resample};
use crate::game::procedure::decisions::{BestPlay, Bimatrix, Played};
use crate::game::{Aim, ExactOutcomes, SideAdvice, SolveProgress};
use crate::input::Result;
use crate::text::percentage;

/// The choices that a card is fitted to, and that a grid is drawn from.
const CARD_EXAMPLES: usize = 6000;
const GRID_EXAMPLES: usize = 30_000;

/// The cards that are tried: fewer on a model with many nodes.
const CARDS_TRIED: usize = 6;
const CARDS_TRIED_IF_LARGE: usize = 3;
const LARGE_MODEL: usize = 500_000;

/// What naive play's choices count for in the first fit. Best play alone would show a card none of its own mistakes.
const NAIVE_WEIGHT: f64 = 0.02;

/// A card is good enough if it gives away less than this share of what naive play does.
const GOOD_ENOUGH: f64 = 0.0005;

/// A card, and what comes of playing by it.
struct Trial {
    card: Card,
    reply: BestPlay,
    played: Played,
}

struct Advisor<'a> {
    rules: &'a Rules,
    exact: &'a ExactPlay,
    evaluator: Evaluator<'a>,
    player: usize,
    /// Each node and seat at which it chooses.
    seats: Vec<(usize, usize)>,
}

/// The inner error says why the fight is too large.
pub fn advise(
    rules: &Rules,
    exact: &ExactPlay,
    player: usize,
    lines: usize,
    progress: &dyn SolveProgress,
) -> Result<Result<SideAdvice>> {
    let evaluator = Evaluator::new(rules, &exact.model, progress);
    let mut advisor = Advisor { rules, exact, seats: evaluator.seats(player).collect(), evaluator, player };
    let naive = advisor.trial(Card::default())?;
    let (naive, best) =
        match naive.and_then(|naive| Ok((naive, advisor.evaluator.played(&exact.best, None)?))) {
            Ok(both) => both,
            Err(too_large) => return Ok(Err(too_large)),
        };
    let chosen = match advisor.best_card(lines, &naive, &best)? {
        Ok(chosen) => chosen,
        Err(too_large) => return Ok(Err(too_large)),
    };

    let aim = rules.players[player].aim.clone().expect("only a side with an aim is advised");
    let worst = exact.best.figure(player, 0.0).unwrap_or_default();
    let figure = |played: &Played| Worth::exact(aim.exact_figure(&played.outcomes).unwrap_or(worst));
    let plays = [("best play", &best), ("the card", &chosen.played), ("the first option", &naive.played)];
    let mut findings: Vec<String> =
        plays.iter().filter_map(|(name, played)| endless_finding(name, &aim, &played.outcomes)).collect();
    findings.extend(
        advisor.seats.is_empty().then(|| "This side never comes to a choice in this fight.".to_owned()),
    );
    Ok(Ok(SideAdvice {
        side: rules.players[player].side.clone(),
        best: figure(&best),
        first: figure(&naive.played),
        first_name: SideAdvice::FIRST_OPTION,
        card: chosen.card.lines(),
        card_figure: figure(&chosen.played),
        grids: choice_grids(&advisor.grid_examples(&best)),
        findings,
        trials: 0,
        aim,
    }))
}

fn endless_finding(play: &str, aim: &Aim, odds: &ExactOutcomes) -> Option<String> {
    let counted = match (aim.measure.is_chance, odds.outcomes.is_empty()) {
        (true, _) => "Those count as failures",
        (false, true) => "Its figure is that of the worst outcome",
        (false, false) => "Its mean is of the others",
    };
    let share =
        if odds.endless < 1e-4 { "a few".to_owned() } else { percentage((odds.endless * 1e4).round() / 1e4) };
    (odds.endless > 0.0).then(|| format!("With {play}, {share} of the fights never end. {counted}."))
}

impl Advisor<'_> {
    fn trial(&mut self, card: Card) -> Result<Result<Trial>> {
        let mut cards: Vec<Option<&Card>> = self.rules.cards.iter().map(Option::as_ref).collect();
        cards[self.player] = Some(&card);
        let reply = self.evaluator.best_play(&cards)?;
        Ok(reply.and_then(|reply| Ok(Trial { played: self.evaluator.played(&reply, None)?, card, reply })))
    }

    /// What a card gives away is the sum, over the choices that it comes to, of what it gives away at each. So each fit
    /// also counts the choices that the cards before it came to. Every other fit is instead a step of policy iteration
    /// from the best card so far.
    fn best_card(&mut self, lines: usize, naive: &Trial, best: &Played) -> Result<Result<Trial>> {
        let (exact, player) = (self.exact, self.player);
        let loss = |trial: &Trial| exact.best.utility_at_start(player) - trial.reply.utility_at_start(player);
        let mut weights = self.visits(best);
        weights
            .iter_mut()
            .zip(self.visits(&naive.played))
            .for_each(|(weight, visits)| *weight += NAIVE_WEIGHT * visits);
        let (mut chosen, mut tried): (Option<Trial>, Vec<Card>) = (None, Vec::new());
        for number in
            0..if exact.model.process.node_count() > LARGE_MODEL { CARDS_TRIED_IF_LARGE } else { CARDS_TRIED }
        {
            let examples = match &chosen {
                Some(chosen) if loss(chosen) <= GOOD_ENOUGH * loss(naive) => break,
                Some(chosen) if number % 2 == 0 => {
                    self.card_examples(&chosen.reply, &self.visits(&chosen.played))
                }
                _ => self.card_examples(&exact.best, &weights),
            };
            let card = learn(&examples, lines);
            if tried.contains(&card) {
                continue;
            }
            tried.push(card.clone());
            let trial = match self.trial(card)? {
                Ok(trial) => trial,
                too_large => return Ok(too_large),
            };
            weights.iter_mut().zip(self.visits(&trial.played)).for_each(|(weight, visits)| *weight += visits);
            if chosen.as_ref().is_none_or(|chosen| loss(&trial) < loss(chosen)) {
                chosen = Some(trial);
            }
        }
        match chosen.filter(|chosen| {
            loss(chosen) <= loss(naive) + f64::EPSILON.sqrt() * exact.best.utility_at_start(player)
        }) {
            Some(chosen) => Ok(Ok(chosen)),
            None => self.trial(Card::of_first_options(tried.first(), lines)),
        }
    }

    /// For each seat.
    fn visits(&self, played: &Played) -> Vec<f64> {
        self.seats.iter().map(|&(node, _)| played.visits[node]).collect()
    }

    /// `weights` has one for each seat.
    fn card_examples(&mut self, values: &BestPlay, weights: &[f64]) -> Vec<Example> {
        /// A choice where nothing is at stake still shows what its question is.
        const LEAST_STAKE: f64 = 1e-12;
        let importance = |(&(node, _), weight): (&(usize, usize), &f64)| {
            let targets = self.exact.model.process.choice(node).into_iter().flat_map(|choice| choice.targets);
            let utilities = targets.map(|&target| values.utility(target as usize, self.player));
            let (least, most) = itertools::Itertools::minmax(utilities).into_option().unwrap_or_default();
            weight * (most - least).max(LEAST_STAKE)
        };
        let importances: Vec<f64> = self.seats.iter().zip(weights).map(importance).collect();
        resample(&importances, CARD_EXAMPLES)
            .into_iter()
            .map(|(index, share)| self.example(index, values, share * weights[index]))
            .collect()
    }

    /// They are spread evenly, and those that best play avoids count for very little.
    fn grid_examples(&mut self, best: &Played) -> Vec<Example> {
        const AVOIDED_WEIGHT: f64 = 1e-6;
        let visits = self.visits(best);
        let mean = (visits.iter().sum::<f64>() / visits.len() as f64).max(f64::EPSILON);
        let importances: Vec<f64> = visits.iter().map(|visits| visits + mean).collect();
        let picked = resample(&importances, GRID_EXAMPLES).into_iter();
        picked
            .map(|(index, share)| {
                self.example(index, &self.exact.best, share * (visits[index] + AVOIDED_WEIGHT * mean))
            })
            .collect()
    }

    fn example(&mut self, index: usize, values: &BestPlay, weight: f64) -> Example {
        let (node, seat) = self.seats[index];
        let choice = self.exact.model.process.choice(node).expect("a seat is at a choice");
        let payoffs = match choice.players {
            [Some(one), Some(other)]
                if self.rules.plays_its_best(one) && self.rules.plays_its_best(other) =>
            {
                let payoffs = [one, other].map(|player| {
                    choice.targets.iter().map(|&target| values.utility(target as usize, player)).collect()
                });
                Payoffs::secret(Bimatrix { columns: choice.columns, payoffs }, seat)
            }
            _ => Payoffs::Open(values.utilities(node, choice, seat)),
        };
        Example { situation: self.evaluator.situation(node, seat), weight, payoffs }
    }
}
