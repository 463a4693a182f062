//! Writes a changed world into its map. Only what differs from the file is touched.

use serde_json::json;

use super::editor::MapEditor;
use super::war_records::{Entry, entries_of};
use super::{armies, diplomacy, land, markers, war_records};
use crate::games::war::Chronicle;
use crate::input::Result;
use crate::world::{Atlas, LoadedMap, MapSection, Politics, RawJson, Version};

/// The layers that show what a war has done.
const LAYERS: [&str; 2] = ["military", "markers"];

/// A world before and after a change.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub atlas: &'a Atlas,
    pub before: &'a Politics,
    pub after: &'a Politics,
}

/// Refuses, before any war is fought, a map that could not take its result.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn check_writable(map: &LoadedMap) -> Result<()> {
    MapEditor::without_picture(&map.file, map.world()).map(drop)
}

/// The bytes of the map after its wars.
pub fn write_chronicle(chronicle: &Chronicle) -> Result<Vec<u8>> {
    let Chronicle { map, atlas, wars, after } = chronicle;
    let mut editor = MapEditor::without_picture(&map.file, map.world())?;
    let change = Change { atlas, before: &atlas.politics, after };
    if let [war] = &wars[..] {
        war_records::extend_regiment_notes(&mut editor, change, war);
    }
    markers::add(&mut editor, &war_records::markers(chronicle))?;
    write(editor, change, &entries_of(chronicle))
}

/// Makes the change, and adds the `entries` to the map's history.
pub fn write<'a>(mut editor: MapEditor<'a>, change: Change, entries: &[Entry]) -> Result<Vec<u8>> {
    let states = editor.file.list(MapSection::STATES)?;
    land::write(&mut editor, change, &states)?;
    armies::write(&mut editor, change, &states);
    diplomacy::write(&mut editor, change, &states, entries)?;
    war_records::write(&mut editor, &states, entries)?;
    turn_on_layers(&mut editor);
    Ok(editor.splicer.finish())
}

fn turn_on_layers(editor: &mut MapEditor) {
    let layers = editor.file.get(MapSection::LAYERS).filter(|_| editor.file.is_from(Version::LAYER_LIST));
    let Some(active) = layers.and_then(|layers| RawJson(layers).keys().get("active")) else { return };
    let Some(names) = active.list() else { return };
    let is_on = |layer: &str| names.iter().any(|name| name.text().as_deref() == Some(layer));
    let missing: Vec<_> =
        LAYERS.into_iter().filter(|layer| !is_on(layer)).map(|layer| json!(layer).to_string()).collect();
    if !missing.is_empty() {
        editor.splicer.append_to_json(active.0, &missing.join(","));
    }
}
