//! Writes a battle into a map. Changes are spliced into the text, so every other byte stays as it was.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::file::{MapFile, Section};
use super::{Engagement, Regiment, notes};
use crate::games::battle::{BattleRecord, RegimentRecord, Side};
use crate::input::Result;

const ICON: &str = "⚔️";

/// A JSON object whose values are still parts of the map's text.
type Object<'a> = IndexMap<String, &'a RawValue>;

impl Engagement<'_> {
    /// The map's bytes after the battle.
    pub fn apply(&self, record: &BattleRecord) -> Result<Vec<u8>> {
        let world = self.world;
        let mut editor = Editor::new(world.file)?;
        let by_code = self.enlisted();
        for side in Side::ALL {
            for fought in &record.sides[side].regiments {
                // A regiment that the game master made up is on no map.
                let Some(regiment) = fought.id.as_ref().and_then(|id| by_code.get(id)) else { continue };
                let id = format!("regiment{}-{}", regiment.state, regiment.id);
                let total = editor.set_survivors(regiment, fought)?;
                editor.set_label(&id, &label(total, regiment.naval));
                editor.add_to_note(&id, &notes::regiment(world, record, side, fought))?;
            }
        }
        let id = match world.file.get(Section::MARKERS).filter(|markers| !markers.is_empty()) {
            Some(_) => editor.add_marker(self.lead_defender())?,
            None => editor.add_old_marker(self.lead_defender())?,
        };
        let (name, legend) = notes::marker(world, record);
        editor
            .append_to_list(Section::NOTES, &json!({"id": id, "name": name, "legend": legend}).to_string())?;
        Ok(world.file.spliced(editor.changes))
    }
}

struct Editor<'a> {
    file: &'a MapFile,
    picture: &'a str,
    /// What follows each `<g id="regiment…"` of the picture.
    drawn: HashMap<&'a str, &'a str>,
    /// Each note's text, by its id.
    notes: HashMap<String, &'a str>,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Editor<'a> {
    fn new(file: &'a MapFile) -> Result<Self> {
        #[derive(Deserialize)]
        struct Note {
            #[serde(default)]
            id: Value,
        }
        let mut notes = HashMap::new();
        for note in list(file, Section::NOTES)?.into_iter().rev() {
            let id = file.parse::<Option<Note>>(Section::NOTES, note.get())?.map(|note| note.id);
            notes.extend(id.as_ref().and_then(Value::as_str).map(|id| (id.to_owned(), note.get())));
        }
        let picture = file.section(Section::PICTURE)?;
        let groups = picture.split("<g id=\"").skip(1).filter(|group| group.starts_with("regiment"));
        Ok(Self {
            file,
            picture,
            drawn: groups.filter_map(|group| group.split_once('"')).collect(),
            notes,
            changes: Vec::new(),
        })
    }

    fn replace(&mut self, old: &str, new: impl ToString) {
        self.changes.push((self.file.span(old), new.to_string()));
    }

    /// Puts something last in a JSON list or object.
    fn append(&mut self, whole: &str, new: &str) {
        let (inside, _) = whole.trim_end().split_at(whole.trim_end().len() - 1);
        let comma = if inside.trim().len() > 1 { "," } else { "" };
        self.replace(&inside[inside.len()..], format!("{comma}{new}"));
    }

    fn append_to_list(&mut self, section: Section, new: &str) -> Result<()> {
        match self.file.section(section)? {
            empty @ "" => self.replace(empty, format!("[{new}]")),
            list => self.append(list, new),
        }
        Ok(())
    }

    /// Gives the regiment's new total.
    fn set_survivors(&mut self, regiment: &Regiment, fought: &RegimentRecord) -> Result<u64> {
        let keys: Object = self.file.parse(Section::STATES, regiment.text)?;
        let units = keys
            .get("u")
            .ok_or_else(|| self.file.unexpected(Section::STATES, "a regiment has no units"))?
            .get();
        // The dead are taken from the map's own counts, in case the battle was given others.
        let dead: HashMap<&str, u64> =
            fought.kinds().map(|(kind, entered, left)| (kind, entered - left)).collect();
        let mut total = 0;
        for ((kind, count), &before) in
            self.file.parse::<Object>(Section::STATES, units)?.into_iter().zip(regiment.units.values())
        {
            let left = before.saturating_sub(dead.get(kind.as_str()).copied().unwrap_or(0));
            self.replace(count.get(), left);
            total += left;
        }
        match keys.get("a") {
            Some(old) => self.replace(old.get(), total),
            None => self.append(regiment.text, &format!("\"a\":{total}")),
        }
        Ok(total)
    }

    fn add_to_note(&mut self, id: &str, html: &str) -> Result<()> {
        let Some(&note) = self.notes.get(id) else { return Ok(()) };
        let new = json!(html).to_string();
        match self.file.parse::<Object>(Section::NOTES, note)?.get("legend").map(|legend| legend.get()) {
            // The closing quote gives way to the new text, which brings its own.
            Some(old) if old.starts_with('"') => self.replace(&old[old.len() - 1..], &new[1..]),
            Some(old) => self.replace(old, new),
            None => self.append(note, &format!("\"legend\":{new}")),
        }
        Ok(())
    }

    /// A regiment is not drawn while its layer is off.
    fn set_label(&mut self, id: &str, label: &str) {
        let text = |group: &'a str| {
            Some(after_tag(group.split("</g>").next()?.split_once("<text")?.1)?.1.split_once("</text>")?.0)
        };
        if let Some(old) = self.drawn.get(id).copied().and_then(text) {
            self.replace(old, label);
        }
    }

    /// The end of a group's opening tag, which is `>` or `/>`, and all that follows it.
    fn group(&self, id: &str) -> Option<(&'a str, &'a str)> {
        after_tag(self.picture.split_once(&format!("<g id=\"{id}\""))?.1)
    }

    fn insert_in_group(&mut self, id: &str, element: &str) -> Result<()> {
        let (end, _) = self
            .group(id)
            .ok_or_else(|| self.file.unexpected(Section::PICTURE, format!("it has no group `{id}`")))?;
        self.replace(end, format!(">{element}{}", if end == ">" { "" } else { "</g>" }));
        Ok(())
    }

    /// Gives the marker's id.
    fn add_marker(&mut self, place: &Regiment) -> Result<String> {
        let numbers = list(self.file, Section::MARKERS)?
            .into_iter()
            .map(|marker| self.file.parse::<Value>(Section::MARKERS, marker.get()));
        let highest =
            numbers.map(|marker| Ok(marker?["i"].as_u64().map_or(0, |number| u128::from(number) + 1)));
        let mut number = highest.collect::<Result<Vec<_>>>()?.into_iter().max().unwrap_or(0);
        // A removed marker can leave its note behind, which would hide the new one.
        while self.notes.contains_key(&format!("marker{number}")) {
            number += 1;
        }
        let (x, y, cell) = (place.x, place.y, place.cell);
        let marker = format!(
            r#"{{"i":{number},"x":{x},"y":{y},"cell":{cell},"icon":"{ICON}","type":"battlefields","dy":52}}"#
        );
        self.append_to_list(Section::MARKERS, &marker)?;

        // An empty layer is off, and the generator draws the marker when it is turned on.
        if self
            .group("markers")
            .is_some_and(|(end, inside)| end == ">" && inside.trim_start().starts_with("<svg"))
        {
            let element = format!(
                r##"<svg id="marker{number}" viewBox="0 0 30 30" width="30" height="30" {}><circle cx="15" cy="15" r="10" fill="#fff" stroke="#000"/><text x="50%" y="52%" font-size="12px">{ICON}</text></svg>"##,
                corner(place)
            );
            self.insert_in_group("markers", &element)?;
        }
        Ok(format!("marker{number}"))
    }

    /// Before version 1.7 a marker is only in the picture. Gives its id.
    fn add_old_marker(&mut self, place: &Regiment) -> Result<String> {
        let drawn: HashSet<&str> =
            self.picture.split(" id=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
        let mut ids = (1..).map(|number: u64| format!("markerElement{number}"));
        let id =
            ids.find(|id| !drawn.contains(id.as_str()) && !self.notes.contains_key(id)).unwrap_or_default();
        if !drawn.contains("marker_battlefield") {
            let symbol = format!(
                r##"<symbol id="marker_battlefield" viewBox="0 0 30 30"><circle cx="15" cy="15" r="10" fill="#ffffff" stroke="#000000"/><text x="50%" y="52%" font-size="12px" dominant-baseline="central">{ICON}</text></symbol>"##
            );
            self.insert_in_group("defs-markers", &symbol)?;
        }
        let element = format!(
            r##"<use id="{id}" xlink:href="#marker_battlefield" data-id="#marker_battlefield" data-x="{}" data-y="{}" {} data-size="1" width="30" height="30"/>"##,
            place.x,
            place.y,
            corner(place)
        );
        self.insert_in_group("markers", &element).map(|()| id)
    }
}

fn list(file: &MapFile, section: Section) -> Result<Vec<&RawValue>> {
    if file.section(section)?.is_empty() { Ok(Vec::new()) } else { file.json(section) }
}

/// Splits off the rest of a tag: gives its `>` or `/>`, and what follows. A `>` in quotes does not count.
fn after_tag(rest: &str) -> Option<(&str, &str)> {
    let mut is_quoted = false;
    let end = rest.find(|mark| {
        is_quoted ^= mark == '"';
        mark == '>' && !is_quoted
    })?;
    Some((&rest[end - usize::from(rest[..end].ends_with('/'))..=end], &rest[end + 1..]))
}

/// The top left of a marker whose point is at the place.
fn corner(place: &Regiment) -> String {
    let [x, y] = [place.x - 15.0, place.y - 30.0].map(|coordinate| (coordinate * 1e6).round() / 1e6);
    format!(r#"x="{x}" y="{y}""#)
}

/// A regiment's total as the generator draws it.
pub(super) fn label(total: u64, is_naval: bool) -> String {
    if total < if is_naval { 1000 } else { 100_000 } {
        return total.to_string();
    }
    let (unit, parts, letter) = match total.ilog10() {
        3 => (1000, 10, 'K'),
        4 | 5 => (1000, 1, 'K'),
        6 | 7 => (1_000_000, 10, 'M'),
        8 => (1_000_000, 1, 'M'),
        _ => (1_000_000_000, 10, 'B'),
    };
    let step = unit / parts;
    format!("{}{letter}", ((total + step / 2) / step) as f64 / parts as f64)
}
