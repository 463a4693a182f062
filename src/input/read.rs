//! Reads nodes as numbers, words, lists and tables, refusing whatever does not fit.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::node::Value;
use super::{Error, Node, Result};
use crate::text::{fold, fold_characters, narrow, shorten, thousands};

/// The `version` of the scenario, booklet and rules files that this release writes.
pub const FORMAT_VERSION: i64 = 1;

/// A finite number. A word processor's minus sign or dash counts as `-`.
pub fn number(text: &str) -> Option<f64> {
    narrow(text.trim()).replace(['−', '–'], "-").parse().ok().filter(|number: &f64| number.is_finite())
}

/// A whole number, also when written `+1`, `2.0` or `1e3`.
pub fn whole_number(text: &str) -> Option<i64> {
    /// A float holds every whole number below this exactly.
    const EXACT: f64 = (1u64 << 53) as f64;
    number(text).filter(|number| number.fract() == 0.0 && number.abs() < EXACT).map(|number| number as i64)
}

/// The most characters in a name. Reports repeat names, so a long one would multiply their size.
const NAME_LIMIT: usize = 1000;

pub fn check_name(name: &str) -> Result<()> {
    if name.len() <= NAME_LIMIT || name.chars().nth(NAME_LIMIT).is_none() {
        return Ok(());
    }
    let limit = thousands(NAME_LIMIT as u64);
    let message = format!("the name `{}` is over the limit of {limit} characters", shorten(name));
    Err(Error::new(message).hint("shorten it"))
}

/// A name from another program's file, which is not refused for its length.
pub fn cut_name(name: String) -> String {
    if check_name(&name).is_ok() { name } else { name.chars().take(NAME_LIMIT - 1).chain(['…']).collect() }
}

impl Node {
    pub fn text(&self) -> Result<&str> {
        self.as_text()
            .filter(|text| !text.is_empty())
            .ok_or_else(|| self.refusal().hint("use a word or a name"))
    }

    /// A text that is short enough for a name or a title.
    pub fn name(&self) -> Result<&str> {
        let name = self.text()?;
        check_name(name).map_err(|error| error.at(&self.place))?;
        Ok(name)
    }

    pub fn whole<T>(&self, allowed: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = self.as_text().and_then(whole_number).and_then(|number| T::try_from(number).ok());
        number.filter(|number| allowed.contains(number)).ok_or_else(|| {
            self.refusal().hint(format!("use a whole number from {} to {}", allowed.start(), allowed.end()))
        })
    }

    pub fn number(&self, allowed: RangeInclusive<f64>) -> Result<f64> {
        self.as_text().and_then(number).filter(|number| allowed.contains(number)).ok_or_else(|| {
            self.refusal().hint(format!("use a number from {} to {}", allowed.start(), allowed.end()))
        })
    }

    /// A share from 0 to 1, written `0.4`, `40%` or `40`.
    pub fn share(&self) -> Result<f64> {
        let text = self.as_text().unwrap_or_default();
        let share = match (text.strip_suffix('%').map(number), number(text)) {
            (None, Some(1.0)) => {
                return Err(self.refusal().hint("write \"1%\" or \"100%\", whichever you mean"));
            }
            (Some(percent), _) => percent.map(|percent| percent / 100.0),
            (None, plain) => plain.map(|plain| if plain > 1.0 { plain / 100.0 } else { plain }),
        };
        share
            .filter(|share| *share > 0.0 && *share <= 1.0)
            .ok_or_else(|| self.refusal().hint("use a share above 0 and up to 100%, such as \"40%\""))
    }

    /// The ends of a range, written `1..3`, `1 to 3` or `1-3`.
    pub fn range_of<T>(&self, end: impl Fn(&str) -> Option<T>) -> Option<(T, T)> {
        let text = self.as_text()?;
        ["..=", "..", " to ", "-", "–"].iter().find_map(|mark| {
            // The first character may be a sign, so the mark is looked for after it.
            let (at, _) = text.match_indices(mark).find(|&(at, _)| at > 0)?;
            Some((end(&text[..at])?, end(&text[at + mark.len()..])?))
        })
    }

    pub fn flag(&self) -> Result<bool> {
        match self.as_text().map(fold).as_deref() {
            Some("true" | "yes" | "on" | "1") => Ok(true),
            Some("false" | "no" | "off" | "0") => Ok(false),
            _ => Err(self.refusal().choices(self.as_text().unwrap_or_default(), ["true", "false"])),
        }
    }

    /// Which of the words this is.
    pub fn word<'a>(&self, words: impl IntoIterator<Item = &'a str> + Clone) -> Result<usize> {
        let text = self.as_text().unwrap_or_default();
        let find = |fold: fn(&str) -> String| {
            let folded = fold(text);
            words.clone().into_iter().position(|word| fold(word) == folded)
        };
        let found = find(fold).or_else(|| find(|word| fold(&fold_characters(word))));
        found.ok_or_else(|| self.refusal().choices(text, words))
    }

    /// The items of a list. Anything else is a list of one, so `[boats]` serves for `[[boats]]`.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The items of a list, or the parts of a text with commas between them.
    pub fn comma_separated(&self) -> Vec<Node> {
        match self.as_text() {
            Some(text) => {
                let parts = text.split(',').filter(|part| !part.trim().is_empty());
                parts.map(|part| self.with_text(part)).collect()
            }
            None => self.items().to_vec(),
        }
    }

    /// A list whose length is allowed; `wanted` says what it should hold.
    pub fn list(&self, length: RangeInclusive<usize>, wanted: &str) -> Result<&[Node]> {
        Some(self.items())
            .filter(|items| length.contains(&items.len()))
            .ok_or_else(|| self.refusal().hint(format!("use a list of {wanted}")))
    }

    /// The entries of a table whose keys the user chooses.
    pub fn entries(&self) -> Result<impl ExactSizeIterator<Item = &Node> + Clone> {
        match &self.value {
            Value::Table(table) => {
                for entry in table.values() {
                    check_name(&entry.key).map_err(|error| error.at(&entry.key_place))?;
                }
                Ok(table.values())
            }
            _ => Err(self.refusal().hint("use a table of keys and values, as in { key = 1 }")),
        }
    }

    /// The entries of the table at a path of keys. There are none if it is not there.
    pub fn entries_at<'a>(&'a self, path: &[&str]) -> impl Iterator<Item = &'a Node> + use<'a> {
        let table = path.iter().try_fold(self, |table, key| table.entry(key));
        table.and_then(|table| table.entries().ok()).into_iter().flatten()
    }

    /// An entry of a table, without a check of the others.
    pub fn entry(&self, key: &str) -> Option<&Node> {
        match &self.value {
            Value::Table(table) => table.get(&fold(key)),
            _ => None,
        }
    }

    /// The first entry whose key is none of these.
    pub fn unknown_entry(&self, keys: &[&str]) -> Option<&Node> {
        let Value::Table(table) = &self.value else { return None };
        table.iter().find(|(key, _)| !keys.contains(&key.as_str())).map(|(_, entry)| entry)
    }

    /// A table whose other keys are for another reader to check.
    pub fn open_fields(&self) -> Result<Fields<'_>> {
        self.entries().map(|_| Fields(self))
    }

    /// A table that holds no key but these.
    pub fn fields(&self, keys: &[&str]) -> Result<Fields<'_>> {
        let fields = self.open_fields()?;
        match self.unknown_entry(keys) {
            Some(entry) => Err(entry
                .key_error(format!("unknown key `{}`", shorten(&entry.key)))
                .choices(&entry.key, keys.iter().copied())),
            None => Ok(fields),
        }
    }

    /// Refuses keys that are known but belong elsewhere, with a hint that says where.
    pub fn refuse_keys(&self, keys: &[&str], hint: &str) -> Result<()> {
        match keys.iter().find_map(|key| self.entry(key)) {
            Some(entry) => Err(entry.misplaced(hint)),
            None => Ok(()),
        }
    }

    /// Says that this table lacks a key.
    pub fn missing(&self, key: &str) -> Error {
        let hint = format!("add `{key}` to {}", shorten(&self.key));
        let for_command = format!("{hint}; the starters of `sandtable new` explain every key");
        self.error(format!("`{key}` is missing")).hint(hint).command_hint(for_command)
    }

    /// Says that this key is known, but belongs where the hint says.
    pub fn misplaced(&self, hint: impl Into<String>) -> Error {
        self.key_error(format!("`{}` is in the wrong place", self.key)).hint(hint)
    }

    /// Refuses a file from a later release, before its other keys can be misread.
    pub fn check_version(&self) -> Result<()> {
        let Some(version) = Fields(self).get("version") else { return Ok(()) };
        match version.as_text().and_then(whole_number) {
            Some(1..=FORMAT_VERSION) => Ok(()),
            Some(later) if later > FORMAT_VERSION => Err(version
                .error(format!("this file has version {later}, from a later Sandtable"))
                .hint(format!("this one reads version {FORMAT_VERSION}; update Sandtable"))),
            _ => Err(version.refusal().hint(format!("use {FORMAT_VERSION}, or leave it out"))),
        }
    }
}

/// A table, to be read key by key.
#[derive(Clone, Copy)]
pub struct Fields<'a>(&'a Node);

impl<'a> Fields<'a> {
    /// An entry that may be left out. An empty or null one counts as left out.
    pub fn get(self, key: &str) -> Option<&'a Node> {
        self.0.entry(key).filter(|entry| entry.as_text() != Some(""))
    }

    /// An entry that must be given.
    pub fn need(self, key: &str) -> Result<&'a Node> {
        self.0.entry(key).ok_or_else(|| self.0.missing(key))
    }

    /// The whole table.
    pub fn node(self) -> &'a Node {
        self.0
    }
}
