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

    /// Adds an item to the end of a JSON list, or a `"key":value` to the end of a JSON object.
    fn append_to_json(&mut self, json: &'a str, item: &str) {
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
        self.replacements.sort_by_key(|replacement| (replacement.span.start, replacement.span.end));
        let original = self.file.text();
        let added: usize = self.replacements.iter().map(|replacement| replacement.text.len()).sum();
        let mut changed = String::with_capacity(original.len() + added);
        let mut copied_to = 0;
        for Replacement { span, text } in self.replacements {
            // A line end can lie inside a label that has been replaced.
            let Some(unchanged) = original.get(copied_to..span.start) else { continue };
            changed += unchanged;
            changed += &text;
            copied_to = span.end;
        }
        changed += &original[copied_to..];
        self.file.pack(changed)
    }
}

/// The file's bytes, with the line ends that the generator writes and no other change.
pub fn repair_line_ends(file: &MapFile) -> Vec<u8> {
    Splicer::new(file).finish()
}
