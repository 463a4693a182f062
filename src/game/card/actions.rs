//! The actions that a card's rules may take, and what each gives away in each example.

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Action, Example};
use crate::game::procedure::decisions::Play;
use crate::sorting::SharedSorted;

/// The most options, and the most rolls of each die, that are tried for one question.
const MOST_OPTIONS: usize = 24;
const MOST_ROLLS: usize = 16;

/// The dice that a secret choice may use, each with the share of the stake that it must gain over a d6.
const DICE: [(u32, f64); 6] = [(6, 0.0), (10, 0.001), (8, 0.002), (12, 0.002), (20, 0.003), (100, 0.008)];

pub struct Candidate {
    pub action: Action,
    /// For each example, times its weight. It is `None` where the action is not on offer.
    pub losses: Vec<Option<f64>>,
}

/// The first of them takes the first option. They include those of an `earlier` card.
pub fn candidates<'a>(
    examples: &[&Example],
    earlier: impl IntoIterator<Item = &'a Action>,
) -> Vec<Candidate> {
    let mut actions = vec![(Action::First, 0.0)];
    actions.extend(
        commonest(examples, MOST_OPTIONS, |example| Some(action_of(example, 1))).map(|action| (action, 0.0)),
    );
    actions.extend([(Action::Highest, 0.0), (Action::Lowest, 0.0)]);
    for (sides, handicap) in DICE {
        let roll = |example: &Example| example.is_secret().then(|| action_of(example, sides));
        for action in commonest(examples, MOST_ROLLS, roll) {
            if actions.iter().all(|(other, _)| *other != action) {
                actions.push((action, handicap));
            }
        }
    }
    for action in earlier {
        if actions.iter().all(|(other, _)| other != action) {
            actions.push((action.clone(), 0.0));
        }
    }
    let bests = examples
        .iter()
        .map(|Example { payoffs, .. }| (payoffs.best_worth(), payoffs.stake_of_mix()))
        .collect_vec();
    let candidate = |(action, handicap): (Action, f64)| {
        let loss = |(Example { situation, weight, payoffs }, (best, stake)): (&Example, &(f64, f64))| {
            Some(weight * (best - payoffs.worth(&action.play(situation)?) + handicap * stake))
        };
        Candidate { losses: examples.iter().copied().zip(&bests).map(loss).collect(), action }
    };
    actions
        .into_iter()
        .map(candidate)
        .filter(|candidate| candidate.losses.iter().any(Option::is_some))
        .collect()
}

/// The actions that are best where most is at stake.
fn commonest(
    examples: &[&Example],
    most: usize,
    action: impl Fn(&Example) -> Option<Action>,
) -> impl Iterator<Item = Action> {
    let mut stakes: IndexMap<String, (Action, f64)> = IndexMap::new();
    for (example, action) in examples.iter().filter_map(|example| Some((example, action(example)?))) {
        stakes.entry(action.wording()).or_insert((action, 0.0)).1 += example.weight * example.payoffs.stake();
    }
    stakes
        .into_values()
        .shared_sorted_by(|one, other| other.1.total_cmp(&one.1))
        .take(most)
        .map(|(action, _)| action)
}

/// An example's best play, as nearly as a die of so many sides can give it.
pub fn action_of(example: &Example, sides: u32) -> Action {
    let name = |option: usize| example.situation.options[option].to_string();
    match &faces(&example.payoffs.best_play(), sides)[..] {
        &[(only, _)] => Action::Option(name(only)),
        faces => Action::Roll(faces.iter().map(|&(option, count)| (name(option), count)).collect()),
    }
}

/// Gives each face in turn to the option that is furthest below its share.
fn faces(play: &Play, sides: u32) -> Vec<(usize, u32)> {
    let mut faces = play.shares().map(|(option, share)| (option, share * f64::from(sides), 0)).collect_vec();
    for _ in 0..sides {
        let shortfall = |&(_, wanted, given): &(usize, f64, u32)| wanted - f64::from(given);
        if let Some(neediest) =
            faces.iter_mut().rev().max_by(|one, other| shortfall(one).total_cmp(&shortfall(other)))
        {
            neediest.2 += 1;
        }
    }
    faces.into_iter().filter(|&(.., count)| count > 0).map(|(option, _, count)| (option, count)).collect()
}
