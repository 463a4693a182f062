//! Writes the regiments: their counts and places, those that have been raised, and those that serve a new state.

use itertools::Itertools;
use serde_json::json;

use super::editor::{MapEditor, TOTAL_KEY};
use super::element_index::element_id;
use super::markers;
use super::world_changes::Change;
use crate::sorting::SharedSorted;
use crate::world::{MapRegiment, RawJson, StandingRegiment, StateId, UNITS_KEY};

const MILITARY_KEY: &str = "military";

pub fn write<'a>(editor: &mut MapEditor<'a>, change: Change, states: &[RawJson<'a>]) {
    let (listed, after) = (&editor.world.regiments, change.after);
    for ((regiment, was), is) in listed.iter().zip(&change.before.regiments).zip(&after.regiments) {
        update(editor, regiment, was, is);
    }
    let is_new_to_state = |&index: &usize| {
        listed.get(index).is_none_or(|old| old.state as StateId != after.regiments[index].state)
    };
    let newcomers = (0..after.regiments.len())
        .filter(is_new_to_state)
        .into_group_map_by(|&index| after.regiments[index].state);
    for (state, indices) in newcomers.into_iter().shared_sorted() {
        let military = states[state].keys().get(MILITARY_KEY).and_then(|json| Some((json, json.list()?)));
        let ids = military
            .iter()
            .flat_map(|(_, list)| list)
            .filter_map(|regiment| regiment.keys().whole::<u32>("i"));
        let first_id = ids.max().map_or(0, |highest| u64::from(highest) + 1);
        // A regiment that was disbanded may have left its note behind.
        let free_ids = (first_id..)
            .filter(|&id| !editor.has_note(&element_id(state, id)))
            .take(indices.len())
            .collect_vec();
        let json = |(index, id): (usize, u64)| match listed.get(index) {
            Some(regiment) => transferred(editor, regiment, state, id),
            None => raised(editor, change, &after.regiments[index], id),
        };
        let items = indices.into_iter().zip(free_ids).map(json).join(",");
        match military {
            Some((list, _)) => editor.splicer.append_to_json(list.0, &items),
            None => editor.splicer.set_key(states[state], MILITARY_KEY, format!("[{items}]")),
        }
    }
    for state in change.before.living().filter(|&state| !after.is_living(state)) {
        editor.splicer.set_key(states[state], MILITARY_KEY, "[]");
    }
}

fn update(editor: &mut MapEditor, regiment: &MapRegiment, was: &StandingRegiment, is: &StandingRegiment) {
    if is.units != was.units {
        editor.set_units(regiment, &is.units);
    }
    let json = editor.json_of(regiment);
    for (keys, old, new) in [(["x", "y"], was.position, is.position), (["bx", "by"], was.base, is.base)] {
        if old != new {
            keys.into_iter().zip(new).for_each(|(key, value)| editor.splicer.set_key(json, key, value));
        }
    }
}

/// A regiment's JSON for the list of its new state.
fn transferred(editor: &mut MapEditor, regiment: &MapRegiment, state: StateId, id: u64) -> String {
    let json = editor.json_of(regiment);
    editor.splicer.set_key(json, "i", id);
    editor.splicer.set_key(json, "state", state);
    editor.rename_regiment_note(regiment, state, id);
    editor.splicer.cut(json.0)
}

fn raised(editor: &MapEditor, Change { atlas, .. }: Change, regiment: &StandingRegiment, id: u64) -> String {
    let StandingRegiment { name, state, units, position: [x, y], base: [bx, by], .. } = regiment;
    let written = |troops: u64| editor.world.count_unit.written(troops);
    let total: f64 = units.values().map(|&troops| written(troops)).sum();
    let units = units.iter().map(|(kind, &troops)| format!("{}:{}", json!(kind), written(troops))).join(",");
    let (cell, name) = (atlas.cell_at(regiment.base), json!(name));
    let (icon, tags) = (markers::icon(editor.file, markers::ICON), markers::tags(editor.file));
    format!(
        r#"{{"i":{id},"{TOTAL_KEY}":{total},"cell":{cell},"x":{x},"y":{y},"bx":{bx},"by":{by},"{UNITS_KEY}":{{{units}}},"n":0,"name":{name},"state":{state},"icon":"{icon}"{tags}}}"#
    )
}
