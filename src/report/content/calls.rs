//! The ranking of the forces that could be called to reinforce a scenario.

use std::iter::{once, repeat_n};

use itertools::Itertools;

use crate::campaign::Candidate;
use crate::game::{TextGrid, Tone};
use crate::games::reinforcement::CallOdds;
use crate::odds::{Estimate, chance_text, chance_texts};
use crate::report::{Block, Document};
use crate::text::{capital, count, minus};

pub(super) const NO_FORCE: &str = "No force can be called.";

/// The cell of a result that cannot happen.
const NEVER: &str = "–";
const DECIMALS: usize = 2;

const COLUMNS: [&str; 8] =
    ["Force", "Target", "In time", "Arrives", "Delayed", "Intercepted", "Fails", "Turn"];

/// The ranking for one scenario of a campaign.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn document(scenario_id: u32, support_points: i32, candidates: &[Candidate], by_turn: i32) -> Document {
    let mut blocks = vec![Block::Text(format!("Support points in hand: {}.", minus(support_points)))];
    blocks.extend(ranking(candidates, by_turn));
    if candidates.first().is_some_and(|best| best.odds.is_some()) {
        let with_command = Block::Text(format!("Name a force to call it: `reinforce {scenario_id} FORCE`."));
        blocks.extend(Block::Text("Name a force to call it.".to_owned()).or_for_command(with_command));
    }
    Document { title: format!("Who could reinforce scenario {scenario_id}"), blocks }
}

/// A grid of the forces that can go, and then the reason for each that cannot.
fn ranking(candidates: &[Candidate], by_turn: i32) -> Vec<Block> {
    let callable = candidates.iter().filter_map(|one| Some((&one.force, one.odds.as_ref()?))).collect_vec();
    let mut blocks = Vec::new();
    if callable.is_empty() {
        blocks.push(Block::Verdict(NO_FORCE.to_owned()));
    } else {
        blocks.extend(shared_target(candidates).map(Block::Text));
        blocks.push(grid(callable.iter().map(|&(force, odds)| row(force, Some([odds, odds])))));
        blocks.push(Block::Aside(format!("The odds are exact. {}", legend(by_turn))));
        blocks.extend(cost(callable.iter().map(|&(_, odds)| odds)));
    }
    blocks.extend(candidates.iter().filter_map(|one| Some(cannot_go(&one.force, one.barred.as_ref()?))));
    blocks
}

/// The target number term by term. In a campaign, every force has the same.
pub fn shared_target(candidates: &[Candidate]) -> Option<String> {
    let sum = candidates.iter().find_map(|candidate| candidate.odds.as_ref()?.target_sum.as_ref())?;
    Some(format!("{sum}."))
}

pub(super) fn cannot_go(force: &str, reason: &str) -> Block {
    Block::Text(format!("{force} cannot go: {reason}."))
}

pub(super) fn grid(rows: impl Iterator<Item = Vec<String>>) -> Block {
    let tones = vec![(2, Tone::Good), (5, Tone::Bad)];
    Block::Grid(TextGrid { tones, ..TextGrid::new(COLUMNS, rows, [0, 7]) })
}

pub(super) fn legend(by_turn: i32) -> String {
    format!("In time is by turn {by_turn}; turns in brackets are after a delay.")
}

/// `range` has the least and the most that each figure could be. A cell has `?` if there is no figure for it.
pub(super) fn row(force: &str, range: Option<[&CallOdds; 2]>) -> Vec<String> {
    let Some([least, most]) = range else {
        return once(force).chain(repeat_n("?", COLUMNS.len() - 1)).map(str::to_owned).collect();
    };
    let mut turns = match (least.turn, least.in_time) {
        (Some(turn), _) => turn.to_string(),
        (None, Some(_)) => "–".to_owned(),
        (None, None) => "?".to_owned(),
    };
    if !least.delayed_turns.is_empty() {
        turns += &format!(" ({})", least.delayed_turns.iter().format(", "));
    }
    let targets = [least.target, most.target].map(|target| target.map_or("–".to_owned(), minus));
    let results = |odds: &CallOdds| [odds.arrived, odds.delayed, odds.intercepted, odds.failed];
    let results = result_cells(&results(least), &results(most));
    let in_time = match least.in_time.zip(most.in_time) {
        // The same chance must not be rounded in two ways.
        Some(ends) if is_same(ends.0, least.arrived) && is_same(ends.1, most.arrived) => results[0].clone(),
        Some((least, most)) => chance_range(least, most),
        None => "?".to_owned(),
    };
    [vec![force.to_owned(), targets.iter().dedup().join(" to "), in_time], results, vec![turns]].concat()
}

/// Whether two chances differ only by floating-point error.
fn is_same(one: f64, other: f64) -> bool {
    (one - other).abs() < 1e-9
}

/// A cell for the chance of each of all the results. They add up to 100%, unless some are ranges.
pub(super) fn result_cells(least: &[f64], most: &[f64]) -> Vec<String> {
    let ends = least.iter().copied().zip(most.iter().copied());
    if !ends.clone().all(|(least, most)| is_same(least, most)) {
        return ends.map(|(least, most)| chance_range(least, most)).collect();
    }
    let cell = |(text, &chance): (String, &f64)| if chance == 0.0 { NEVER.to_owned() } else { text };
    exact_percents(most, DECIMALS).into_iter().zip(most).map(cell).collect()
}

/// "8.33–72.22%", or one figure if both ends are the same.
fn chance_range(least: f64, most: f64) -> String {
    if most == 0.0 {
        return NEVER.to_owned();
    }
    let [least, most] = [least, most].map(|chance| chance_text(Estimate::new(chance, 0.0), DECIMALS));
    if least == most { least } else { format!("{}–{most}", least.trim_end_matches('%')) }
}

fn exact_percents(distribution: &[f64], decimals: usize) -> Vec<String> {
    chance_texts(distribution.iter().map(|&chance| Estimate::new(chance, 0.0)), decimals)
}

/// What the most costly of the calls would take.
pub(super) fn cost<'a>(calls: impl Iterator<Item = &'a CallOdds>) -> Option<Block> {
    let costliest = calls.max_by_key(|odds| odds.cost)?;
    Some(if costliest.takes_victory_point {
        Block::Warning("With no support point in hand, a call costs a victory point.".to_owned())
    } else if costliest.cost > 0 {
        Block::Aside(format!("A call costs {}.", count(costliest.cost as u32, "support point")))
    } else {
        Block::Warning("With no point to pay, a Fight force comes at the risk of a complication.".to_owned())
    })
}

/// A force's odds in one line, or why it cannot go.
pub fn in_brief(candidate: &Candidate) -> String {
    let Some(odds) = &candidate.odds else {
        return capital(candidate.barred.as_deref().unwrap_or_default());
    };
    let in_time = odds.in_time.unwrap_or(odds.arrived);
    let texts = exact_percents(&[in_time, odds.intercepted, 1.0 - in_time - odds.intercepted], 0);
    let mut parts = vec![format!("{} in time", texts[0]), format!("{} intercepted", texts[1])];
    parts.extend(odds.target.map(|target| format!("target {}", minus(target))));
    parts.extend(odds.turn.map(|turn| format!("turn {turn}")));
    if odds.takes_victory_point {
        parts.push("costs a victory point".to_owned());
    }
    parts.join(", ")
}
