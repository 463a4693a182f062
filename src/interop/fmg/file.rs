//! A map's text, and where its sections lie.

use std::ops::Range;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::container::{Container, foreign};
use crate::input::{Error, Result};
use crate::text::shorten;

/// A section's number, and what messages call it.
#[derive(Clone, Copy)]
pub(super) struct Section(usize, &'static str);

impl Section {
    pub const SETTINGS: Self = Self(1, "settings");
    pub const BIOME_NAMES: Self = Self(3, "biome names");
    pub const NOTES: Self = Self(4, "notes");
    pub const PICTURE: Self = Self(5, "picture");
    pub const GRID: Self = Self(6, "grid");
    pub const HEIGHTS: Self = Self(7, "heights");
    pub const FEATURES: Self = Self(9, "features");
    pub const COASTS: Self = Self(10, "coasts");
    pub const STATES: Self = Self(14, "states");
    pub const BURGS: Self = Self(15, "burgs");
    pub const CELL_BIOMES: Self = Self(16, "cells' biomes");
    pub const CELL_BURGS: Self = Self(17, "cells' burgs");
    pub const CELL_RIVERS: Self = Self(22, "cells' rivers");
    pub const RIVERS: Self = Self(32, "rivers");
    pub const MARKERS: Self = Self(35, "markers");
}

pub struct MapFile {
    pub name: String,
    container: Container,
    text: String,
    sections: Vec<Range<usize>>,
}

impl MapFile {
    /// Finds the sections, whatever has been done to the line ends.
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let (container, text) = Container::open(name, bytes)?;
        let mut map = Self { name: name.to_owned(), container, text, sections: Vec::new() };
        if !map.version().starts_with(|first: char| first.is_ascii_digit()) || !map.version().contains('.') {
            return Err(foreign(name));
        }
        let lines = || map.text.split('\n').map(|line| line.trim_end_matches('\r'));
        let first = Section::PICTURE.0;
        let Some(picture) = lines().skip(first + 1).position(|line| line.starts_with("{\"spacing\"")) else {
            return Err(Error::cut_off(name, "it ends before its grid"));
        };
        let mut spans = lines().map(|line| map.span(line));
        let mut sections = spans.by_ref().take(first).collect_vec();
        sections.extend(spans.by_ref().take(picture + 1).reduce(|all, line| all.start..line.end));
        // No map has near this many, and any after them are carried through as one.
        sections.extend(spans.by_ref().take(1000));
        sections.extend(spans.reduce(|all, line| all.start..line.end));
        map.sections = sections;
        map.check_the_end()?;
        Ok(map)
    }

    /// Nothing marks a map's end, so this looks for the signs that it came too soon.
    fn check_the_end(&self) -> Result<()> {
        let mut filled = self
            .sections
            .iter()
            .map(|span| &self.text[span.clone()])
            .enumerate()
            .filter(|found| !found.1.is_empty());
        let (number, last) = filled.next_back().unwrap_or_default();
        let cells = self.get(Section::CELL_BIOMES).unwrap_or_default().split(',').count();
        let is_list = last.bytes().all(|byte| byte.is_ascii_digit() || b",.-".contains(&byte));
        let is_partial = match last.starts_with(['[', '{']) {
            true => serde_json::from_str::<IgnoredAny>(last).is_err(),
            false => is_list && last.split(',').count() < cells,
        };
        // Older maps keep their markers in the picture, and so have fewer sections.
        let is_older =
            self.get(Section::PICTURE).is_some_and(|picture| picture.contains("id=\"defs-markers\""))
                && self.version().matches('.').count() < 2;
        let least = if is_older { Section::CELL_RIVERS } else { Section::MARKERS };
        match is_partial || number < least.0 {
            true => Err(Error::cut_off(&self.name, &format!("it ends in section {number}"))),
            false => Ok(()),
        }
    }

    /// Of the generator that saved it.
    pub fn version(&self) -> &str {
        self.text.split('|').next().unwrap_or_default()
    }

    /// Where a part of the text lies in it.
    pub(super) fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr() as usize - self.text.as_ptr() as usize;
        start..start + part.len()
    }

    pub(super) fn get(&self, section: Section) -> Option<&str> {
        self.sections.get(section.0).map(|span| &self.text[span.clone()])
    }

    pub(super) fn section(&self, section: Section) -> Result<&str> {
        self.get(section)
            .ok_or_else(|| Error::cut_off(&self.name, &format!("it ends before its {}", section.1)))
    }

    pub(super) fn unexpected(&self, Section(number, what): Section, cause: impl ToString) -> Error {
        let (name, cause) = (&self.name, shorten(&cause.to_string()));
        Error::new(format!(
            "{name}, saved by version {}: section {number}, the {what}, is not as expected: {cause}",
            shorten(self.version())
        ))
        .hint("open the map in the generator and save it again")
    }

    /// Reads JSON that is a `part` of a section.
    pub(super) fn parse<'a, T: Deserialize<'a>>(&self, section: Section, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| self.unexpected(section, error))
    }

    pub(super) fn json<'a, T: Deserialize<'a>>(&'a self, section: Section) -> Result<T> {
        self.parse(section, self.section(section)?)
    }

    pub(super) fn numbers(&self, section: Section) -> Result<Vec<i32>> {
        self.section(section)?
            .split(',')
            .map(|number| number.parse().map_err(|error| self.unexpected(section, error)))
            .collect()
    }

    /// The file's bytes with some parts of the text replaced. They must not overlap.
    pub(super) fn spliced(&self, mut changes: Vec<(Range<usize>, String)>) -> Vec<u8> {
        changes.sort_by_key(|change| change.0.start);
        let (mut text, mut done) = (
            String::with_capacity(
                self.text.len() + changes.iter().map(|change| change.1.len()).sum::<usize>(),
            ),
            0,
        );
        for (span, new) in changes {
            text.extend([&self.text[done..span.start], &new]);
            done = span.end;
        }
        self.container.wrap(text + &self.text[done..])
    }

    /// The generator ends sections with CRLF, and the picture's own lines with LF.
    fn repairs(&self) -> impl Iterator<Item = (Range<usize>, String)> {
        let between =
            self.sections.iter().tuple_windows().map(|(before, after)| (before.end..after.start, "\r\n"));
        let picture = self
            .get(Section::PICTURE)
            .unwrap_or_default()
            .split('\n')
            .map(|line| self.span(line.trim_end_matches('\r')));
        let within = picture.tuple_windows().map(|(before, after)| (before.end..after.start, "\n"));
        between
            .chain(within)
            .filter(|(span, due)| &self.text[span.clone()] != *due)
            .map(|(span, due)| (span, due.to_owned()))
    }

    /// How many line ends git or an editor has changed.
    pub fn changed_line_ends(&self) -> usize {
        self.repairs().count()
    }

    pub fn repaired(&self) -> Vec<u8> {
        self.spliced(self.repairs().collect())
    }
}
