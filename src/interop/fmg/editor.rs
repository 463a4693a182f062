//! The single changes that can be made to a map: to a regiment's counts and label, to notes, and to the picture.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::splice::Splicer;
use super::svg;
use crate::input::Result;
use crate::world::{MapFile, MapRegiment, MapSection, regiment_texts};

/// A JSON object whose values are slices of the map's text.
type RawObject<'a> = IndexMap<String, &'a RawValue>;

/// Collects changes to a map. Its lookups always see the original text.
pub struct MapEditor<'a> {
    pub file: &'a MapFile,
    pub picture: &'a str,
    pub splicer: Splicer<'a>,
    /// Each regiment's JSON, by its index.
    regiments: Vec<&'a str>,
    /// Each regiment's part of the picture, by its element id.
    regiment_groups: HashMap<&'a str, &'a str>,
    /// Each note's JSON, by the id of the element that it describes.
    notes: HashMap<String, &'a str>,
}

impl<'a> MapEditor<'a> {
    pub fn new(file: &'a MapFile) -> Result<Self> {
        let picture = file.section(MapSection::PICTURE)?;
        Ok(Self {
            file,
            picture,
            splicer: Splicer::new(file),
            regiments: regiment_texts(file)?,
            regiment_groups: svg::regiment_groups(picture),
            notes: notes_by_id(file)?,
        })
    }

    /// Takes the dead of each kind from a regiment's counts, and updates its total and its label.
    pub fn subtract_units(&mut self, regiment: &MapRegiment, dead: &HashMap<&str, u64>) -> Result<()> {
        let json = self.regiments[regiment.index];
        let keys: RawObject = self.file.parse(MapSection::STATES, json)?;
        // The generator's keys are `u` for the units and `a` for their total.
        let Some(units) = keys.get("u") else {
            return Err(self.file.section_error(MapSection::STATES, "a regiment has no units"));
        };
        let units: RawObject = self.file.parse(MapSection::STATES, units.get())?;

        let mut total = 0;
        for ((kind, old_count), &before) in units.into_iter().zip(regiment.units.values()) {
            let survivors = before.saturating_sub(dead.get(kind.as_str()).copied().unwrap_or(0));
            self.splicer.replace(old_count.get(), survivors);
            total += survivors;
        }
        match keys.get("a") {
            Some(old_total) => self.splicer.replace(old_total.get(), total),
            None => self.splicer.append_to_json(json, &format!("\"a\":{total}")),
        }

        // The picture has no regiments while their layer is turned off.
        let group = self.regiment_groups.get(element_id(regiment).as_str());
        if let Some(old_label) = group.copied().and_then(svg::first_text) {
            self.splicer.replace(old_label, total_label(total, regiment.naval));
        }
        Ok(())
    }

    /// Adds HTML to the end of a regiment's note, if it has one.
    pub fn extend_regiment_note(&mut self, regiment: &MapRegiment, html: &str) -> Result<()> {
        let Some(&note) = self.notes.get(&element_id(regiment)) else { return Ok(()) };
        let keys: RawObject = self.file.parse(MapSection::NOTES, note)?;
        let quoted = json!(html).to_string();
        match keys.get("legend").map(|legend| legend.get()) {
            // Joins two JSON strings: the old one loses its closing quote, and the new one its opening quote.
            Some(old) if old.starts_with('"') => self.splicer.replace(&old[old.len() - 1..], &quoted[1..]),
            Some(not_text) => self.splicer.replace(not_text, quoted),
            None => self.splicer.append_to_json(note, &format!("\"legend\":{quoted}")),
        }
        Ok(())
    }

    pub fn has_note(&self, id: &str) -> bool {
        self.notes.contains_key(id)
    }

    /// Adds a note for the element with this id. Its title and its text are HTML.
    pub fn add_note(&mut self, id: &str, title: &str, text: &str) -> Result<()> {
        let note = json!({"id": id, "name": title, "legend": text});
        self.splicer.append_to_section(MapSection::NOTES, &note.to_string())
    }

    /// Makes an SVG element the first child of a group in the picture.
    pub fn insert_in_group(&mut self, id: &str, element: &str) -> Result<()> {
        let Some(tag) = svg::find_group(self.picture, id) else {
            return Err(self.file.section_error(MapSection::PICTURE, format!("it has no group `{id}`")));
        };
        let closing_tag = if tag.is_self_closing() { "</g>" } else { "" };
        self.splicer.replace(tag.bracket, format!(">{element}{closing_tag}"));
        Ok(())
    }
}

/// The id of a regiment's group in the picture, which is also the id of its note.
fn element_id(regiment: &MapRegiment) -> String {
    format!("regiment{}-{}", regiment.state, regiment.id)
}

/// If two notes have one id, the first is used, as in the generator.
fn notes_by_id(file: &MapFile) -> Result<HashMap<String, &str>> {
    #[derive(Deserialize)]
    #[serde(expecting = "a note")]
    struct NoteJson {
        #[serde(default)]
        id: Value,
    }
    let mut notes = HashMap::new();
    if !file.has(MapSection::NOTES) {
        return Ok(notes);
    }
    for note in file.json::<Vec<&RawValue>>(MapSection::NOTES)? {
        if let Some(NoteJson { id: Value::String(id) }) = file.parse(MapSection::NOTES, note.get())? {
            notes.entry(id).or_insert(note.get());
        }
    }
    Ok(notes)
}

/// A regiment's total as the generator draws it: in full if it fits the box, or else as in "1.3K".
pub fn total_label(total: u64, is_naval: bool) -> String {
    // A fleet's box is narrower.
    let least_shortened = if is_naval { 1000 } else { 100_000 };
    if total < least_shortened {
        return total.to_string();
    }
    let (unit, rounded_to, suffix): (u64, u64, char) = match total {
        ..10_000 => (1000, 100, 'K'),
        10_000..1_000_000 => (1000, 1000, 'K'),
        1_000_000..100_000_000 => (1_000_000, 100_000, 'M'),
        100_000_000..1_000_000_000 => (1_000_000, 1_000_000, 'M'),
        _ => (1_000_000_000, 100_000_000, 'B'),
    };
    let steps = (total + rounded_to / 2) / rounded_to;
    let steps_in_unit = unit / rounded_to;
    format!("{}{suffix}", steps as f64 / steps_in_unit as f64)
}
