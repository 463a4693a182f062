//! A battle as grids of text: each side's survivors, and the screen that is shown between iterations.

use itertools::Itertools;

use super::record::{BattleRecord, SideRecord, added_after_the_end, totals};
use super::setup::Battle;
use super::state::BattleState;
use super::story;
use super::terms::Side;
use crate::game::{TextGrid, Tone};
use crate::text::thousands;

/// With more stacks than this, the screen has a row for each regiment, and none for its kinds.
const MOST_STACKS_SHOWN: usize = 14;

/// The blocks in a full bar of morale, and the morale that each stands for.
const BAR_BLOCKS: usize = 10;
const MORALE_PER_BLOCK: f64 = 10.0;

pub fn screen(game: &Battle, state: &BattleState) -> Vec<TextGrid> {
    let record = BattleRecord::new(game, state);
    let regiments = Side::ALL.iter().flat_map(|&side| &record.sides[side].regiments);
    let stacks: usize = regiments.map(|regiment| regiment.entered.len()).sum();
    let [attackers, defenders] = Side::ALL.map(|side| {
        let mut grid = survivors_grid(&record.sides[side], side, stacks <= MOST_STACKS_SHOWN);
        for regiment in added_after_the_end(game, state, side) {
            grid.rows.push(absence_row(&regiment.name, story::NOT_FOUGHT));
        }
        grid
    });
    vec![attackers, defenders, status_grid(game, state)]
}

/// A row for each regiment. If `by_kind`, one that has several kinds of unit has a row for each under it.
pub fn survivors_grid(record: &SideRecord, side: Side, by_kind: bool) -> TextGrid {
    let has_several_states = !record.regiments.iter().map(|regiment| &regiment.state).all_equal();
    let mut rows = Vec::new();
    for regiment in &record.regiments {
        let name = match &regiment.state {
            Some(state) if has_several_states => format!("{} of {state}", regiment.name),
            _ => regiment.name.clone(),
        };
        let only_kind = regiment.kinds().exactly_one().ok().map(|(kind, ..)| kind);
        rows.push(survivors_row(
            &name,
            only_kind.unwrap_or("all"),
            totals(regiment.kinds()),
            &regiment.fate.told(),
        ));
        if by_kind && only_kind.is_none() {
            for (kind, entered, survivors) in regiment.kinds() {
                rows.push(survivors_row("", kind, (entered, survivors), ""));
            }
        }
    }
    if record.regiments.len() > 1 {
        rows.push(survivors_row("In all", "", totals(record.kinds()), ""));
    }
    for regiment in &record.absent {
        rows.push(absence_row(&regiment.name, story::NOT_ARRIVED));
    }

    let headings = [side.heading(), "Units", "Entered", "Lost", "Survivors", "Fate"];
    let word_columns = [0, 1, 5];
    let (lost_column, survivors_column) = (3, 4);
    TextGrid {
        tones: vec![(lost_column, Tone::Bad), (survivors_column, Tone::Good)],
        ..TextGrid::new(headings, rows, word_columns)
    }
}

fn absence_row(name: &str, absence: &str) -> Vec<String> {
    [name, "", "", "", "", absence].map(str::to_owned).to_vec()
}

fn survivors_row(name: &str, units: &str, (entered, survivors): (u64, u64), fate: &str) -> Vec<String> {
    let lost = entered - survivors;
    vec![
        name.to_owned(),
        units.to_owned(),
        thousands(entered),
        thousands(lost),
        thousands(survivors),
        fate.to_owned(),
    ]
}

/// How each side stands for the next iteration.
fn status_grid(game: &Battle, state: &BattleState) -> TextGrid {
    let field = &state.field;
    let rows = Side::ALL.map(|side| {
        let force = &field.forces[side];
        vec![
            side.heading().to_owned(),
            force.phase.to_string(),
            story::die(game, force.die),
            story::amount(force.strength),
            morale_bar(force.morale),
            format!("{} of {}", force.breaking, game.rout_iterations),
        ]
    });
    let iteration = format!("Iteration {}", field.next_iteration());
    let phase = if field.end.is_some() { "If it goes on" } else { "Phase" };
    let word_columns = [0, 1, 2, 4];
    TextGrid::new([iteration.as_str(), phase, "Die", "Strength", "Morale", "Rout"], rows, word_columns)
}

fn morale_bar(morale: f64) -> String {
    let filled = ((morale / MORALE_PER_BLOCK).round() as usize).min(BAR_BLOCKS);
    format!("{}{} {morale:3.0}", "█".repeat(filled), "░".repeat(BAR_BLOCKS - filled))
}
