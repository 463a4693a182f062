//! Says which fights some odds leave out: those that never end, and those that do not meet the conditions.

use super::subject::NamedSubject;
use crate::game::TextGrid;
use crate::odds::{Estimate, Odds, chance_text};
use crate::report::Block;
use crate::report::document::labelled_row;
use crate::text::thousands;

pub(super) const CUT_OFF: &str = "A trial counts as never ending if it was cut off at the limit on rounds.";

fn percent(chance: Estimate) -> String {
    chance.percent().with_unit("%")
}

/// For one scenario's report.
pub(super) fn of_one(odds: &Odds) -> Vec<Block> {
    let mut blocks = Vec::new();
    if let Some(endless) = odds.endless {
        blocks.push(Block::Verdict(format!("Chance that the fight never ends: {}.", percent(endless))));
        blocks.push(Block::Text("The figures below are among the fights that end.".to_owned()));
        blocks.extend(cut_off(odds));
    }
    if let Some(given) = &odds.given {
        blocks.push(Block::Verdict(format!("Given that {}.", given.wording)));
        let trials = if odds.is_exact() {
            String::new()
        } else {
            format!(" ({} of the trials)", thousands(given.trials))
        };
        let chance = percent(given.chance);
        blocks.push(Block::Text(format!(
            "That has a chance of {chance}{trials}. The figures below count only those fights."
        )));
    }
    blocks
}

fn cut_off(odds: &Odds) -> Option<Block> {
    const STALLED: &str = "A fight counts as never ending if it is not over at the limit on rounds.";
    if odds.is_exact() { odds.is_cut_off.then_some(STALLED) } else { Some(CUT_OFF) }
        .map(|rule| Block::Aside(rule.to_owned()))
}

/// The chance that the fight never ends. `trials` is 0 if it is exact.
pub(super) fn endless_cell(endless: Option<Estimate>, trials: u64) -> String {
    percent(endless.unwrap_or_else(|| Estimate::never(trials)))
}

/// For a comparison.
pub(super) fn of_several(scenarios: &[NamedSubject], all: &[Odds]) -> Vec<Block> {
    let grid = |head: &[&str], cells: &dyn Fn(&Odds) -> Vec<String>| {
        let rows = scenarios.iter().zip(all).map(|(named, odds)| labelled_row(&named.name, cells(odds)));
        Block::Grid(TextGrid::new(head.iter().copied(), rows, [0]))
    };
    let mut blocks = Vec::new();
    if all.iter().any(|odds| odds.endless.is_some()) {
        blocks.push(Block::Verdict(
            "Some fights never end. The other figures are among those that do.".to_owned(),
        ));
        blocks.extend(all.iter().filter(|odds| odds.endless.is_some()).find_map(cut_off));
        blocks.push(grid(&["", "Never ends"], &|odds| vec![endless_cell(odds.endless, odds.trials)]));
    }
    if let Some(given) = &all[0].given {
        blocks.push(Block::Verdict(format!("Given that {}.", given.wording)));
        let head = ["", "Chance of that", "Trials that met it"];
        let columns = if all.iter().all(Odds::is_exact) { 1 } else { 2 };
        blocks.push(grid(&head[..=columns], &|odds| {
            let cells = odds.given.iter().flat_map(|given| [percent(given.chance), thousands(given.trials)]);
            cells.take(columns).collect()
        }));
    }
    blocks
}

/// A line to go before odds in brief. It is empty if they count every fight.
pub fn in_brief(odds: &Odds) -> String {
    let endless = odds.endless.map(|chance| format!("Never ends: {}.", chance_text(chance, 0)));
    let among = match &odds.given {
        Some(given) => Some(format!("Given that {}:", given.wording)),
        None => endless.is_some().then(|| "If it ends:".to_owned()),
    };
    endless.into_iter().chain(among).collect::<Vec<_>>().join(" ")
}
