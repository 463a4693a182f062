//! Writes how the states stand to each other, and ends the map's own wars between those that are now at peace.

use itertools::Itertools;
use serde_json::json;

use super::editor::MapEditor;
use super::events::{Events, Moment};
use super::war_records::Entry;
use super::world_changes::Change;
use crate::games::battle::Side;
use crate::games::war::Date;
use crate::input::Result;
use crate::world::{RawJson, Relation, StateId};

pub const DIPLOMACY_KEY: &str = "diplomacy";
pub const CAMPAIGNS_KEY: &str = "campaigns";

/// What a state is to itself, and to the unclaimed lands.
const NO_RELATION: &str = "x";

pub fn write<'a>(
    editor: &mut MapEditor<'a>,
    change: Change,
    states: &[RawJson<'a>],
    entries: &[Entry],
) -> Result<()> {
    let Change { before, after, .. } = change;
    for state in before.living() {
        let has_changed = |other: StateId| before.relation(state, other) != after.relation(state, other);
        if (0..states.len()).any(has_changed) {
            let old = states[state].keys().list(DIPLOMACY_KEY).unwrap_or_default();
            let item = |other: StateId| match old.get(other) {
                Some(kept) if !has_changed(other) => kept.0.to_owned(),
                _ if other == 0 || other == state => json!(NO_RELATION).to_string(),
                _ => json!(after.relation(state, other).word()).to_string(),
            };
            let items = (0..states.len().max(old.len())).map(item).join(",");
            editor.splicer.set_key(states[state], DIPLOMACY_KEY, format!("[{items}]"));
        }
    }
    end_old_wars(editor, change, states, entries)
}

/// The generator takes a war with no end to mean that its leaders are enemies.
fn end_old_wars<'a>(
    editor: &mut MapEditor<'a>,
    change: Change,
    states: &[RawJson<'a>],
    entries: &[Entry],
) -> Result<()> {
    let Change { before, after, .. } = change;
    let peace_between = |one: Option<StateId>, other: Option<StateId>| -> Option<Date> {
        let (one, other) =
            one.zip(other).filter(|&(one, other)| before.is_living(one) && before.is_living(other))?;
        let were_at_war = before.relation(one, other) == Relation::Enemy;
        let is_over = were_at_war && after.relation(one, other) != Relation::Enemy
            || !after.is_living(one)
            || !after.is_living(other);
        let last = entries.iter().rfind(|entry| entry.states.contains(&one) || entry.states.contains(&other));
        last.map(|entry| entry.end).filter(|_| is_over)
    };
    for campaign in states.iter().flat_map(|state| state.keys().list(CAMPAIGNS_KEY).unwrap_or_default()) {
        let keys = campaign.keys();
        let peace = peace_between(keys.whole("attacker"), keys.whole("defender"));
        if let Some(peace) = peace.filter(|_| keys.number("end").is_none()) {
            editor.splicer.set_key(
                campaign,
                "end",
                peace.year().max(keys.whole("start").unwrap_or(i64::MIN)),
            );
        }
    }
    let Some(events) = Events::read(editor.file)? else { return Ok(()) };
    for (&json, keys) in events.texts.iter().zip(&events.keys) {
        let leader = |side: Side| Some(keys.list(side.word())?.first()?.number()? as StateId);
        let peace = peace_between(leader(Side::Attackers), leader(Side::Defenders));
        if let Some(peace) = peace.filter(|_| keys.text("type") == "war" && keys.text("end").is_empty()) {
            let is_after_start = Moment::parse(&peace.numeric()) >= Moment::start_of(keys);
            editor.splicer.set_key(
                json,
                "end",
                json!(if is_after_start { peace.numeric() } else { keys.text("start") }),
            );
        }
    }
    Ok(())
}
