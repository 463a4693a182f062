//! What a map's notes say of a battle. Notes are HTML, so every name is escaped.

use itertools::Itertools;
use maud::html;

use super::World;
use crate::games::battle::{BattleRecord, RegimentRecord, Side, SideRecord, ending};
use crate::text::{capital, join, thousands};

fn date(world: &World) -> Option<String> {
    world.year.map(|year| format!("{year} {}", world.era).trim().to_owned())
}

/// Initial forces and casualties, from each kind's count before and after.
fn forces<'a>(kinds: impl Iterator<Item = (&'a str, u64, u64)>) -> String {
    let kinds = kinds.collect_vec();
    let list = |count: fn(u64, u64) -> u64| {
        let counts = kinds
            .iter()
            .map(|&(kind, entered, left)| (kind, count(entered, left)))
            .filter(|found| found.1 > 0);
        join(
            counts
                .map(|(kind, count)| format!("{} {kind}", thousands(count)))
                .pad_using(1, |_| "none".to_owned()),
            "and",
        )
    };
    format!(
        "Initial forces: {}. Casualties: {}.",
        list(|entered, _| entered),
        list(|entered, left| entered - left)
    )
}

/// The paragraph to add to a regiment's note.
pub fn regiment(world: &World, record: &BattleRecord, side: Side, regiment: &RegimentRecord) -> String {
    let paragraph = html! {
        br; br;
        (record.name) @if let Some(date) = date(world) { " (" (date) ")" } ": " (record.verdict.told_by(Some(side)))
        @if let Some(winner) = record.winner.side() { @if winner == side { "; the field was won" } @else { "; the field was lost" } } ". "
        "The regiment " @if regiment.fate.told().ends_with("losses") { "took " } @else { "was " } (regiment.fate.told()) ". "
        (forces(regiment.kinds()))
    };
    paragraph.into_string()
}

/// A lone regiment by state and name, and several by their states.
fn who(side: &SideRecord) -> String {
    match &side.regiments[..] {
        [RegimentRecord { name, state: Some(state), .. }] => format!("{name} of {state}"),
        all => {
            join(all.iter().map(|regiment| regiment.state.as_ref().unwrap_or(&regiment.name)).unique(), "and")
        }
    }
}

/// The title and the text of the battlefield's note.
pub fn marker(world: &World, record: &BattleRecord) -> (String, String) {
    let legend = html! {
        (record.name) @if let Some(date) = date(world) { ", " (date) } ". "
        (who(&record.sides.attackers)) " attacked " (who(&record.sides.defenders)) ". "
        "The " (record.battle_type.noun()) " ended when " (ending(record.winner, record.ending)) ". "
        "Verdict: " (record.verdict.told_by(None)) "."
        br;
        @for side in Side::ALL {
            br; (side.heading()) " lost " (record.sides[side].losses) "%. " (forces(record.sides[side].kinds()))
        }
        @if !record.phases.is_empty() { br; br; "Phases, attackers / defenders:" }
        @for stretch in &record.phases {
            br; (capital(stretch.phases.attackers.word())) " / " (stretch.phases.defenders.word())
            @if stretch.iterations > 1 { " (×" (stretch.iterations) ")" }
        }
    };
    (html! { (record.name) }.into_string(), legend.into_string())
}
