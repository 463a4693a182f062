//! Adds markers of battles and sieges to a map, in the form that the map's version of the generator uses.

use itertools::{Itertools, izip};
use serde_json::json;

use super::editor::{MapEditor, next_id};
use super::{notes, svg};
use crate::input::Result;
use crate::world::{MapFile, MapPoint, MapSection, Version};

pub const ICON: &str = "⚔️";
const SIEGE_ICON: &str = "🏰";

/// A marker's width and height, in pixels.
const SIZE: f64 = 30.0;

pub struct Marker {
    pub position: MapPoint,
    pub cell: usize,
    pub is_siege: bool,
    /// Plain text.
    pub name: String,
    /// HTML.
    pub note: String,
}

/// Adds the markers, each with its note. A map with no list of markers takes only one, in its picture.
pub fn add(editor: &mut MapEditor, markers: &[Marker]) -> Result<()> {
    let ids = match markers.first() {
        Some(_) if editor.file.has(MapSection::MARKERS) || editor.file.has_notes_on_owners() => {
            add_to_marker_list(editor, markers)?
        }
        Some(first) if !editor.picture.is_empty() => vec![add_to_picture_only(editor, first)?],
        _ => return Ok(()),
    };
    if editor.file.has_notes_on_owners() {
        return Ok(());
    }
    let titles = markers.iter().map(|marker| notes::escaped(&marker.name)).collect_vec();
    editor.add_notes(
        izip!(&ids, &titles, markers)
            .map(|(id, title, marker)| [id, title, &marker.note].map(String::as_str)),
    )
}

/// Gives the ids of the markers' elements.
fn add_to_marker_list(editor: &mut MapEditor, markers: &[Marker]) -> Result<Vec<String>> {
    let listed = editor.file.list(MapSection::MARKERS)?.into_iter().map(|marker| marker.keys()).collect_vec();
    // A removed marker can leave its note behind, which would be shown in place of the new one.
    let numbers = (next_id(editor.file, MapSection::MARKERS, &listed)?..)
        .filter(|number| !editor.has_note(&element_id(number)));
    let numbered = markers.iter().zip(numbers).collect_vec();
    let items = numbered.iter().map(|&(marker, number)| marker_json(editor.file, marker, number)).join(",");
    editor.splicer.append_to_section(MapSection::MARKERS, &items)?;

    // An empty layer is one that is turned off. The generator draws the marker when it is turned on.
    let layer = svg::find_group(editor.picture, "markers");
    if layer.is_some_and(|tag| !tag.is_self_closing() && tag.after.trim_start().starts_with("<svg")) {
        let element = |&(marker, number): &(&Marker, u128)| {
            let (id, corner) = (element_id(&number), corner_attributes(marker));
            format!(
                r##"<svg id="{id}" viewBox="0 0 30 30" width="{SIZE}" height="{SIZE}" {corner}><circle cx="15" cy="15" r="10" fill="#fff" stroke="#000"/><text x="50%" y="52%" font-size="12px">{ICON}</text></svg>"##
            )
        };
        editor.insert_in_group("markers", &numbered.iter().map(element).join(""))?;
    }
    Ok(numbered.iter().map(|(_, number)| element_id(number)).collect())
}

fn element_id(number: &u128) -> String {
    format!("marker{number}")
}

fn marker_json(file: &MapFile, marker: &Marker, number: u128) -> String {
    let Marker { position: [x, y], cell, name, note, .. } = marker;
    let (emoji, kind) = if marker.is_siege { (SIEGE_ICON, "sieges") } else { (ICON, "battlefields") };
    let (icon, tags) = (icon(file, emoji), tags(file));
    // Here the name is plain text, and only the note is HTML.
    let note = if file.has_notes_on_owners() {
        format!(r#","name":{},"note":{}"#, json!(name), json!(note))
    } else {
        String::new()
    };
    format!(
        r#"{{"i":{number},"x":{x},"y":{y},"cell":{cell},"icon":"{icon}","type":"{kind}","dy":52{note}{tags}}}"#
    )
}

/// An emoji itself or, from version 1.154, the id of its symbol, which is made of its code points.
pub fn icon(file: &MapFile, emoji: &str) -> String {
    let code_points = emoji.chars().map(|character| format!("{:x}", u32::from(character)));
    if file.is_from(Version::ICON_IDS) {
        format!("glyph-{}", code_points.format("-"))
    } else {
        emoji.to_owned()
    }
}

/// The key that everything has from version 1.155, after a comma.
pub fn tags(file: &MapFile) -> &'static str {
    if file.is_from(Version::MARKER_TAGS) { r#","tags":[]"# } else { "" }
}

/// Before version 1.7 there is no list of markers. A marker is a `<use>` of a `<symbol>` in the picture.
fn add_to_picture_only(editor: &mut MapEditor, marker: &Marker) -> Result<String> {
    let ids_in_picture = svg::element_ids(editor.picture);
    let is_free = |id: &String| !ids_in_picture.contains(id.as_str()) && !editor.has_note(id);
    let id = (1_u64..).map(|number| format!("markerElement{number}")).find(is_free).unwrap_or_default();

    if !ids_in_picture.contains("marker_battlefield") {
        let symbol = format!(
            r##"<symbol id="marker_battlefield" viewBox="0 0 30 30"><circle cx="15" cy="15" r="10" fill="#ffffff" stroke="#000000"/><text x="50%" y="52%" font-size="12px" dominant-baseline="central">{ICON}</text></symbol>"##
        );
        editor.insert_in_group("defs-markers", &symbol)?;
    }
    let ([x, y], corner) = (marker.position, corner_attributes(marker));
    let element = format!(
        r##"<use id="{id}" xlink:href="#marker_battlefield" data-id="#marker_battlefield" data-x="{x}" data-y="{y}" {corner} data-size="1" width="{SIZE}" height="{SIZE}"/>"##
    );
    editor.insert_in_group("markers", &element)?;
    Ok(id)
}

/// The `x` and `y` of a marker's top left corner. The middle of its bottom edge is at its position.
fn corner_attributes(marker: &Marker) -> String {
    // Rounding to six decimal places hides the subtraction's floating-point error.
    let round = |coordinate: f64| (coordinate * 1e6).round() / 1e6;
    format!(r#"x="{}" y="{}""#, round(marker.position[0] - SIZE / 2.0), round(marker.position[1] - SIZE))
}
