//! Writes who holds the land: cells, burgs, provinces, and the states' capitals, figures and labels.

use itertools::Itertools;
use serde_json::json;

use super::burg_groups::BurgGroups;
use super::editor::MapEditor;
use super::svg;
use super::world_changes::Change;
use crate::input::Result;
use crate::world::{CellId, MapSection, RawJson, StateId, Version};

/// The keys of a label that tie it to the state's old shape.
const LABEL_PLACE: [&str; 3] = ["pathPoints", "dx", "dy"];

pub fn write<'a>(editor: &mut MapEditor<'a>, change: Change, states: &[RawJson<'a>]) -> Result<()> {
    let Change { atlas, before, after } = change;
    let moved = atlas.graph.cells().filter(|&cell| before.owners[cell] != after.owners[cell]).collect_vec();
    let changed_states =
        moved.iter().flat_map(|&cell| [before.owners[cell], after.owners[cell]]).unique().collect_vec();
    write_cells(editor, MapSection::CELL_STATES, &before.owners, &after.owners)?;
    write_cells(editor, MapSection::CELL_PROVINCES, &before.provinces, &after.provinces)?;
    write_burgs(editor, change, &changed_states)?;
    write_provinces(editor, change)?;
    for &state in &changed_states {
        write_state(editor, change, state, states[state]);
    }
    let [old_neighbours, neighbours] = [before, after].map(|politics| politics.neighbours(atlas));
    for state in (0..states.len()).filter(|&state| state == 0 || after.is_living(state)) {
        if neighbours[state] != old_neighbours[state] && states[state].object().is_some() {
            editor.splicer.set_key(states[state], "neighbors", json!(neighbours[state]));
        }
    }
    Ok(())
}

fn write_cells(editor: &mut MapEditor, section: MapSection, before: &[usize], after: &[usize]) -> Result<()> {
    for (text, (old, new)) in editor.file.section(section)?.split(',').zip(before.iter().zip(after)) {
        if old != new {
            editor.splicer.replace(text, new);
        }
    }
    Ok(())
}

/// Each state that has changed is left with exactly one burg that is marked as a capital.
fn write_burgs(
    editor: &mut MapEditor,
    Change { atlas, before, after }: Change,
    changed_states: &[StateId],
) -> Result<()> {
    let burgs = editor.file.list(MapSection::BURGS)?;
    let groups = BurgGroups::read(editor.file, atlas);
    for burg in atlas.burg_ids() {
        let (json, owner) = (burgs[burg], after.burg_owner(atlas, burg));
        if owner != before.burg_owner(atlas, burg) {
            editor.splicer.set_key(json, "state", owner);
        }
        let is_capital = after.states[owner].capital == burg;
        if changed_states.contains(&owner) && json.keys().flag("capital") != is_capital {
            editor.splicer.set_key(json, "capital", u8::from(is_capital));
            if let Some(group) = groups.of(burg, json, is_capital) {
                editor.splicer.set_key(json, "group", group);
            }
        }
    }
    Ok(())
}

fn write_provinces(editor: &mut MapEditor, Change { atlas, before, after }: Change) -> Result<()> {
    let provinces = editor.file.list(MapSection::PROVINCES)?;
    let split = atlas.graph.cells().filter(|&cell| before.provinces[cell] != after.provinces[cell]);
    for province in split.map(|cell| before.provinces[cell]).unique() {
        let (json, seat) = (provinces[province], atlas.provinces[province].seat);
        if atlas.has_burg(seat) && after.provinces[atlas.burg(seat).cell] != province {
            editor.splicer.set_key(json, "burg", 0);
        }
        let cells = after.provinces.iter().positions(|&own| own == province).collect_vec();
        if let Some(pole) = atlas.graph.innermost(&cells).filter(|_| json.keys().get("pole").is_some()) {
            editor.splicer.set_key(json, "pole", whole_pixels(atlas.graph.centres[pole]));
        }
    }
    for (province, &json) in provinces.iter().enumerate() {
        if before.province_owners[province] != after.province_owners[province] {
            editor.splicer.set_key(json, "state", after.province_owners[province]);
        }
    }
    Ok(())
}

fn whole_pixels(point: [f64; 2]) -> serde_json::Value {
    json!(point.map(|coordinate| coordinate.round() as i64))
}

/// A state that is gone keeps its other keys, so that its name lives on.
fn write_state<'a>(editor: &mut MapEditor<'a>, change: Change, state: StateId, json: RawJson<'a>) {
    let Change { atlas, before, after } = change;
    if json.object().is_none() {
        return;
    }
    let cells = after.cells_of(state).filter(|&cell| atlas.graph.is_land(cell)).collect_vec();
    write_statistics(editor, change, json, &cells);
    if state == 0 {
        return;
    }
    let capital = after.states[state].capital;
    if !after.is_living(state) {
        editor.splicer.set_key(json, "removed", true);
    } else if capital != 0 && json.keys().whole("capital") != Some(capital) {
        editor.splicer.set_key(json, "capital", capital);
        editor.splicer.set_key(json, "center", atlas.burg(capital).cell);
    }
    let largest_part = atlas.graph.components(&cells).into_iter().max_by_key(Vec::len);
    if let Some(pole) = largest_part.and_then(|part| atlas.graph.innermost(&part)) {
        editor.splicer.set_key(json, "pole", whole_pixels(atlas.graph.centres[pole]));
    }
    let [had, has] = [before, after]
        .map(|politics| politics.province_owners.iter().positions(|&owner| owner == state).collect_vec());
    if had != has {
        editor.splicer.set_key(json, "provinces", json!(has));
    }
    free_label(editor, state, json, after.is_living(state));
}

fn write_statistics<'a>(
    editor: &mut MapEditor<'a>,
    Change { atlas, .. }: Change,
    json: RawJson<'a>,
    cells: &[CellId],
) {
    let burgs = cells.iter().map(|&cell| atlas.cells[cell].burg).filter(|&burg| burg != 0);
    // Rounding hides the floating-point error of a sum. Adding 0 turns the −0 of an empty one into 0.
    let rounded = |points: f64| (points * 1e6).round() / 1e6 + 0.0;
    editor.splicer.set_key(json, "cells", cells.len());
    editor.splicer.set_key(json, "area", cells.iter().map(|&cell| atlas.graph.area(cell)).sum::<u64>());
    editor.splicer.set_key(
        json,
        "rural",
        rounded(cells.iter().map(|&cell| atlas.cells[cell].population).sum()),
    );
    editor.splicer.set_key(json, "burgs", burgs.clone().count());
    editor.splicer.set_key(json, "urban", rounded(burgs.map(|burg| atlas.burg(burg).population).sum()));
}

/// Lets the generator fit the state's label to its new shape. A wording that the user gave it is kept.
fn free_label<'a>(editor: &mut MapEditor<'a>, state: StateId, json: RawJson<'a>, is_living: bool) {
    match json.keys().get("label") {
        Some(label) if is_living && label.keys().get("text").is_some() => {
            editor.splicer.remove_keys(label, &LABEL_PLACE)
        }
        Some(_) => editor.splicer.remove_keys(json, &["label"]),
        None => {}
    }
    let picture =
        editor.file.get(MapSection::PICTURE).filter(|_| !editor.file.is_from(Version::FITTED_LABELS));
    if let Some(element) = picture.and_then(|picture| svg::state_label(picture, state)) {
        editor.splicer.replace(element, "");
    }
}
