//! The wording of the notes that a battle adds to a map. Notes are HTML, so every name is escaped.

use itertools::Itertools;
use maud::html;

use crate::games::battle::{BattleRecord, RegimentRecord, Side, SideRecord, all_names, ending};
use crate::text::{capital, join, thousands};
use crate::world::World;

/// The paragraph to add to a regiment's note.
pub fn regiment_paragraph(
    world: &World,
    record: &BattleRecord,
    side: Side,
    regiment: &RegimentRecord,
) -> String {
    let field = match record.winner.side() {
        Some(winner) if winner == side => "; the field was won",
        Some(_) => "; the field was lost",
        None => "",
    };
    let fate = regiment.fate.told();
    let verb = if fate.ends_with("losses") { "took" } else { "was" };
    let paragraph = html! {
        (record.name) @if let Some(date) = world.date() { " (" (date) ")" } ": "
        (record.verdict.told_by(Some(side))) (field) ". "
        "The regiment " (verb) " " (fate) ". "
        (forces_and_casualties(regiment.kinds()))
    };
    paragraph.into_string()
}

/// Plain text as HTML.
pub fn escaped(text: &str) -> String {
    html! { (text) }.into_string()
}

/// The story of the battle, for the note of its marker or its event.
pub fn battle_text(world: &World, record: &BattleRecord) -> String {
    let text = html! {
        (record.name) @if let Some(date) = world.date() { ", " (date) } ". "
        (side_name(&record.sides.attackers)) " attacked " (side_name(&record.sides.defenders)) ". "
        "The " (record.battle_type.noun()) " ended when " (ending(record.winner, record.ending)) ". "
        "Verdict: " (record.verdict.told_by(None)) "."
        br;
        @for side in Side::ALL {
            br; (side.heading()) " lost " (record.sides[side].losses) "%. "
            @if let Some(names) = several_names(&record.sides[side]) { "Regiments: " (names) ". " }
            (forces_and_casualties(record.sides[side].kinds()))
        }
        @if !record.phases.is_empty() { br; br; "Phases, attackers / defenders:" }
        @for stretch in &record.phases {
            br; (capital(stretch.phases.attackers.word())) " / " (stretch.phases.defenders.word())
            @if stretch.iterations > 1 { " (×" (stretch.iterations) ")" }
        }
    };
    text.into_string()
}

/// The verdict as one side sees it, in the form that an event has: "attackers victory", or "stalemate".
pub fn status(record: &BattleRecord, side: Side) -> String {
    let told = record.verdict.told_by(Some(side));
    let verdict = told.strip_prefix("a ").unwrap_or(&told);
    if record.verdict.favoured_side().is_some() { format!("{side} {verdict}") } else { verdict.to_owned() }
}

/// A side of one regiment is named by that regiment and its state. A larger side is named by its states.
fn side_name(side: &SideRecord) -> String {
    if let [RegimentRecord { name, state: Some(state), .. }] = &side.regiments[..] {
        return format!("{name} of {state}");
    }
    let states = side.regiments.iter().map(|regiment| regiment.state.as_ref().unwrap_or(&regiment.name));
    join(states.unique(), "and")
}

/// The regiments of a side that [`side_name`] names only by its states.
fn several_names(side: &SideRecord) -> Option<String> {
    let regiments = side.regiments.iter().map(RegimentRecord::name_and_state).collect_vec();
    (regiments.len() > 1).then(|| all_names(&regiments))
}

/// Takes each kind of unit, with how many entered the battle and how many survived.
fn forces_and_casualties<'a>(kinds: impl Iterator<Item = (&'a str, u64, u64)>) -> String {
    let (mut forces, mut casualties) = (Vec::new(), Vec::new());
    for (kind, entered, survivors) in kinds {
        forces.push((kind, entered));
        casualties.push((kind, entered - survivors));
    }
    format!("Initial forces: {}. Casualties: {}.", list_units(forces), list_units(casualties))
}

/// "900 infantry and 500 archers", or "none".
fn list_units(mut units: Vec<(&str, u64)>) -> String {
    units.retain(|&(_, count)| count > 0);
    if units.is_empty() {
        return "none".to_owned();
    }
    join(units.iter().map(|&(kind, count)| format!("{} {kind}", thousands(count))), "and")
}
