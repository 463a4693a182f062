//! The single changes that can be made to a map: to a regiment's counts and label, to notes, and to the picture.

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::json;

use super::element_index::{ElementIndex, element_id};
use super::splice::Splicer;
use super::svg;
use crate::input::{Error, Result};
use crate::world::{MapFile, MapRegiment, MapSection, RawJson, RawObject, UNITS_KEY, Version, World};

/// The generator's key for the sum of a regiment's counts.
pub const TOTAL_KEY: &str = "a";

/// Collects changes to a map. Its lookups always see the original text.
pub struct MapEditor<'a> {
    pub file: &'a MapFile,
    pub world: &'a World,
    /// Empty if the map's version draws it afresh, so that nothing in it is changed.
    pub picture: &'a str,
    pub splicer: Splicer<'a>,
    /// The regiments' parts of the picture.
    regiment_groups: ElementIndex<&'a str>,
    /// The notes' JSON. Empty if notes are kept on their owners.
    notes: ElementIndex<RawJson<'a>>,
}

impl<'a> MapEditor<'a> {
    pub fn new(file: &'a MapFile, world: &'a World) -> Result<Self> {
        let is_redrawn = file.is_from(Version::REDRAWN_PICTURE);
        Self::with_picture(file, world, if is_redrawn { "" } else { file.section(MapSection::PICTURE)? })
    }

    /// For changes that are too many to draw. The generator draws them from the data.
    pub fn without_picture(file: &'a MapFile, world: &'a World) -> Result<Self> {
        Self::with_picture(file, world, "")
    }

    fn with_picture(file: &'a MapFile, world: &'a World, picture: &'a str) -> Result<Self> {
        if world.is_view_only {
            return Err(Error::new(format!(
                "{} is a view-only copy, so no result is written into it",
                file.name
            ))
            .hint("use the map that it was copied from"));
        }
        let notes = if file.has_notes_on_owners() { Vec::new() } else { file.list(MapSection::NOTES)? };
        let notes = notes.into_iter().map(|note| {
            let keys = note.keys();
            (keys.text("id"), keys.text("name"), note)
        });
        let groups = svg::regiment_groups(picture)
            .map(|(id, group)| (id.to_owned(), svg::regiment_name(group), group));
        Ok(Self {
            file,
            world,
            picture,
            splicer: Splicer::new(file),
            regiment_groups: ElementIndex::new(world, groups),
            notes: ElementIndex::new(world, notes),
        })
    }

    pub fn json_of(&self, regiment: &MapRegiment) -> RawJson<'a> {
        RawJson(&self.file.text()[regiment.span.clone()])
    }

    /// Gives a regiment these counts, with none of any other kind, and updates its total and its label.
    pub fn set_units(&mut self, regiment: &MapRegiment, survivors: &IndexMap<String, u64>) {
        let (json, unit) = (self.json_of(regiment), self.world.count_unit);
        let keys = json.keys();
        let mut written_total = 0.0;
        let units = keys.object(UNITS_KEY);
        for (kind, old) in units.entries() {
            // Text that is no number stood for no troops, but may mean something to the map's author.
            if old.is_text() && old.number().is_none() {
                continue;
            }
            let troops = survivors.get(kind).copied().unwrap_or(0);
            // Points can hold a part of one troop, which is kept if the kind has lost nobody.
            let is_unchanged = unit.read(old).is_some_and(|count| count.troops == troops && !count.is_odd);
            let kept = old.number().filter(|_| is_unchanged);
            if kept.is_none() {
                self.splicer.replace(old.0, unit.written(troops));
            }
            written_total += kept.unwrap_or(unit.written(troops));
        }
        let added = survivors.iter().filter(|&(kind, &troops)| troops > 0 && units.get(kind).is_none());
        if let Some(list) = keys.get(UNITS_KEY).filter(|_| added.clone().next().is_some()) {
            written_total += added.clone().map(|(_, &troops)| unit.written(troops)).sum::<f64>();
            let mut entries =
                added.map(|(kind, &troops)| format!("{}:{}", json!(kind), unit.written(troops)));
            self.splicer.append_to_json(list.0, &entries.join(","));
        }
        self.splicer.set_key(json, TOTAL_KEY, written_total);

        // The picture has no regiments while their layer is turned off.
        if let Some(old_label) = self.regiment_groups.of(regiment).and_then(svg::first_text) {
            self.splicer.replace(old_label, total_label(survivors.values().sum(), regiment.naval));
        }
    }

    /// Adds a paragraph of HTML to a regiment's note. Where notes are a list of their own, it must have one there.
    pub fn extend_regiment_note(&mut self, regiment: &MapRegiment, paragraph: &str) {
        if self.file.has_notes_on_owners() {
            return self.append_paragraph(self.json_of(regiment), "note", paragraph);
        }
        if let Some(note) = self.notes.of(regiment) {
            self.append_paragraph(note, "legend", paragraph);
        }
    }

    fn append_paragraph(&mut self, owner: RawJson<'a>, key: &str, paragraph: &str) {
        match owner.keys().get(key).filter(|old| old.is_text() && old.0 != "\"\"") {
            Some(RawJson(old)) => {
                // Joins two JSON strings: the old one loses its closing quote, and the new one its opening quote.
                let added = json!(format!("<br><br>{paragraph}")).to_string();
                self.splicer.replace(&old[old.len() - 1..], &added[1..]);
            }
            None => self.splicer.set_key(owner, key, json!(paragraph)),
        }
    }

    /// Gives a regiment's note, if it is in the list of notes, to the regiment's new state and id.
    pub fn rename_regiment_note(&mut self, regiment: &MapRegiment, state: usize, id: u64) {
        if let Some(note) = self.notes.of(regiment) {
            self.splicer.set_key(note, "id", json!(element_id(state, id)));
        }
    }

    pub fn has_note(&self, id: &str) -> bool {
        self.notes.has(id)
    }

    /// Adds to the list of notes. Each has its element's id, and a title and a text in HTML.
    pub fn add_notes<'n>(&mut self, notes: impl Iterator<Item = [&'n str; 3]>) -> Result<()> {
        let mut notes = notes.map(|[id, title, text]| json!({"id": id, "name": title, "legend": text}));
        self.splicer.append_to_section(MapSection::NOTES, &notes.join(","))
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

/// One more than the highest id of the markers or events in a section. It is a `u128` so that it can follow any `u64`.
pub fn next_id(file: &MapFile, section: MapSection, items: &[RawObject]) -> Result<u128> {
    match items.iter().filter_map(|item| item.whole::<u64>("i")).max() {
        Some(highest) => Ok(u128::from(highest) + 1),
        None if items.is_empty() || !file.is_newer_than_known() => Ok(0),
        None => Err(file.section_error(section, "its items have no ids")),
    }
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
