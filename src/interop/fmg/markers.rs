//! Adds a battlefield marker to a map, in the form that the map's version of the generator uses.

use itertools::Itertools;
use serde_json::json;

use super::editor::{MapEditor, next_id};
use super::{notes, svg};
use crate::games::battle::BattleRecord;
use crate::input::Result;
use crate::world::{MapRegiment, MapSection, Version};

const ICON: &str = "⚔️";

/// The same icon as the id of a symbol, which is made of its code points.
const ICON_ID: &str = "glyph-2694-fe0f";

/// A marker's width and height, in pixels.
const SIZE: f64 = 30.0;

/// Adds a marker where a regiment stands, with a note that tells of the battle.
pub fn add_battlefield(editor: &mut MapEditor, record: &BattleRecord, regiment: &MapRegiment) -> Result<()> {
    let text = notes::battle_text(editor.world, record);
    if editor.file.has_notes_on_owners() {
        // Here the name is plain text, and only the note is HTML.
        let note = format!(r#","name":{},"note":{}"#, json!(record.name), json!(text));
        return add_to_marker_list(editor, regiment, &note).map(drop);
    }
    let id = if editor.file.has(MapSection::MARKERS) {
        add_to_marker_list(editor, regiment, "")?
    } else {
        add_to_picture_only(editor, regiment)?
    };
    editor.add_note(&id, &notes::marker_title(record), &text)
}

/// `note_keys` is JSON to go after the marker's other keys. Gives the id of the marker's element.
fn add_to_marker_list(editor: &mut MapEditor, regiment: &MapRegiment, note_keys: &str) -> Result<String> {
    let number = next_marker_number(editor)?;
    let id = format!("marker{number}");
    let ([x, y], cell) = (regiment.position(), regiment.terrain.cell);
    let icon = if editor.file.is_from(Version::ICON_IDS) { ICON_ID } else { ICON };
    let tags = if editor.file.is_from(Version::MARKER_TAGS) { r#","tags":[]"# } else { "" };
    let marker = format!(
        r#"{{"i":{number},"x":{x},"y":{y},"cell":{cell},"icon":"{icon}","type":"battlefields","dy":52{note_keys}{tags}}}"#
    );
    editor.splicer.append_to_section(MapSection::MARKERS, &marker)?;

    // An empty layer is one that is turned off. The generator draws the marker when it is turned on.
    let layer = svg::find_group(editor.picture, "markers");
    if layer.is_some_and(|tag| !tag.is_self_closing() && tag.after.trim_start().starts_with("<svg")) {
        let corner = corner_attributes(regiment);
        let element = format!(
            r##"<svg id="{id}" viewBox="0 0 30 30" width="{SIZE}" height="{SIZE}" {corner}><circle cx="15" cy="15" r="10" fill="#fff" stroke="#000"/><text x="50%" y="52%" font-size="12px">{ICON}</text></svg>"##
        );
        editor.insert_in_group("markers", &element)?;
    }
    Ok(id)
}

/// A number above every marker's.
fn next_marker_number(editor: &MapEditor) -> Result<u128> {
    let markers = editor.file.list(MapSection::MARKERS)?.into_iter();
    let markers = markers.map(|marker| marker.keys()).collect_vec();
    let mut next = next_id(editor.file, MapSection::MARKERS, &markers)?;
    // A removed marker can leave its note behind, which would be shown in place of the new one.
    while editor.has_note(&format!("marker{next}")) {
        next += 1;
    }
    Ok(next)
}

/// Before version 1.7 there is no list of markers. A marker is a `<use>` of a `<symbol>` in the picture.
fn add_to_picture_only(editor: &mut MapEditor, regiment: &MapRegiment) -> Result<String> {
    let ids_in_picture = svg::element_ids(editor.picture);
    let is_free = |id: &String| !ids_in_picture.contains(id.as_str()) && !editor.has_note(id);
    let id = (1_u64..).map(|number| format!("markerElement{number}")).find(is_free).unwrap_or_default();

    if !ids_in_picture.contains("marker_battlefield") {
        let symbol = format!(
            r##"<symbol id="marker_battlefield" viewBox="0 0 30 30"><circle cx="15" cy="15" r="10" fill="#ffffff" stroke="#000000"/><text x="50%" y="52%" font-size="12px" dominant-baseline="central">{ICON}</text></symbol>"##
        );
        editor.insert_in_group("defs-markers", &symbol)?;
    }
    let ([x, y], corner) = (regiment.position(), corner_attributes(regiment));
    let element = format!(
        r##"<use id="{id}" xlink:href="#marker_battlefield" data-id="#marker_battlefield" data-x="{x}" data-y="{y}" {corner} data-size="1" width="{SIZE}" height="{SIZE}"/>"##
    );
    editor.insert_in_group("markers", &element)?;
    Ok(id)
}

/// The `x` and `y` of a marker's top left corner. The middle of its bottom edge is where the regiment stands.
fn corner_attributes(regiment: &MapRegiment) -> String {
    // Rounding to six decimal places hides the subtraction's floating-point error.
    let round = |coordinate: f64| (coordinate * 1e6).round() / 1e6;
    format!(r#"x="{}" y="{}""#, round(regiment.x - SIZE / 2.0), round(regiment.y - SIZE))
}
