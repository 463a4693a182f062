//! Replaces parts of a map's text and copies the rest, so that every byte outside those parts stays the same.
//! Line ends are the exception: they are always written as the generator needs them.

use std::fmt::Display;
use std::ops::Range;

use super::line_ends::changed_line_ends;
use crate::input::Result;
use crate::world::{MapFile, MapSection, RawJson};

struct Replacement {
    span: Range<usize>,
    text: String,
}

/// Collects replacements, which must not overlap. A part to replace is given as a slice of the file's text.
pub struct Splicer<'a> {
    file: &'a MapFile,
    replacements: Vec<Replacement>,
}

impl<'a> Splicer<'a> {
    pub fn new(file: &'a MapFile) -> Self {
        Self { file, replacements: Vec::new() }
    }

    pub fn replace(&mut self, old: &'a str, new: impl ToString) {
        self.replacements.push(Replacement { span: self.file.span(old), text: new.to_string() });
    }

    pub fn insert_before(&mut self, part: &'a str, new: impl ToString) {
        self.replace(&part[..0], new);
    }

    /// Replaces the value of a key in a JSON object, or else adds the key. `value` is JSON.
    pub fn set_key(&mut self, object: RawJson<'a>, key: &str, value: impl Display) {
        match object.keys().get(key) {
            Some(old) => self.replace(old.0, value),
            None => self.append_to_json(object.0, &format!("\"{key}\":{value}")),
        }
    }

    /// Takes some keys out of a JSON object, each with one comma.
    pub fn remove_keys(&mut self, object: RawJson<'a>, keys: &[&str]) {
        let (text, start) = (object.0, self.file.span(object.0).start);
        let (mut entry_start, mut has_kept_one) = (1, false);
        for (key, value) in object.keys().entries() {
            let mut entry_end = self.file.span(value.0).end - start;
            if keys.contains(&key) {
                // The first entry has no comma before it, so it takes the one after it.
                if !has_kept_one {
                    entry_end += text[entry_end..].find(',').map_or(0, |comma| comma + 1);
                }
                // An object that repeats a key lists its values out of order.
                text.get(entry_start..entry_end).into_iter().for_each(|entry| self.replace(entry, ""));
            } else {
                has_kept_one = true;
            }
            entry_start = entry_end;
        }
    }

    /// A part's text with the replacements that have been made in it. They are then no longer made in its old place.
    pub fn cut(&mut self, part: &'a str) -> String {
        let span = self.file.span(part);
        let is_inside = |one: &mut Replacement| span.start <= one.span.start && one.span.end <= span.end;
        spliced(self.file.text(), span.clone(), self.replacements.extract_if(.., is_inside).collect())
    }

    /// Adds an item to the end of a JSON list, or a `"key":value` to the end of a JSON object.
    pub fn append_to_json(&mut self, json: &'a str, item: &str) {
        let closing_bracket = json.trim_end().len() - 1;
        let has_items = json[..closing_bracket].trim().len() > "[".len();
        let comma = if has_items { "," } else { "" };
        self.replace(&json[closing_bracket..closing_bracket], format!("{comma}{item}"));
    }

    /// Adds an item to a section that is a JSON list, or that is empty.
    pub fn append_to_section(&mut self, section: MapSection, item: &str) -> Result<()> {
        let list = self.file.section(section)?;
        if list.is_empty() {
            self.replace(list, format!("[{item}]"));
        } else {
            self.append_to_json(list, item);
        }
        Ok(())
    }

    /// The bytes of the changed file, in the same encodings as the original.
    pub fn finish(mut self) -> Vec<u8> {
        let line_ends = changed_line_ends(self.file);
        self.replacements
            .extend(line_ends.map(|(span, correct)| Replacement { span, text: correct.to_owned() }));
        self.file.pack(spliced(self.file.text(), 0..self.file.text().len(), self.replacements))
    }
}

/// A `part` of the original text, with replacements that lie within it.
fn spliced(original: &str, part: Range<usize>, mut replacements: Vec<Replacement>) -> String {
    replacements.sort_by_key(|replacement| (replacement.span.start, replacement.span.end));
    let added: usize = replacements.iter().map(|replacement| replacement.text.len()).sum();
    let mut changed = String::with_capacity(part.len() + added);
    let mut copied_to = part.start;
    for Replacement { span, text } in replacements {
        // A line end can lie inside a label that has been replaced.
        let Some(unchanged) = original.get(copied_to..span.start) else { continue };
        changed += unchanged;
        changed += &text;
        copied_to = span.end;
    }
    changed + &original[copied_to..part.end]
}

/// The file's bytes, with the line ends that the generator writes and no other change.
pub fn repair_line_ends(file: &MapFile) -> Vec<u8> {
    Splicer::new(file).finish()
}
