//! A map's text, split into its numbered sections. Each section is one line, except for the SVG picture.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::container::{Container, not_a_map};
use crate::input::{Error, Result};
use crate::text::shorten;

/// How the grid's line starts. It is the only sign of where the picture ends.
const GRID_START: &str = "{\"spacing\"";

/// Far more sections than any map has. Lines beyond this are kept as one section, to bound the memory used.
const SECTION_LIMIT: usize = 1000;

#[derive(Clone, Copy)]
pub struct MapSection {
    number: usize,
    /// What messages call it.
    name: &'static str,
}

impl MapSection {
    pub const SETTINGS: Self = Self::new(1, "settings");
    pub const BIOME_NAMES: Self = Self::new(3, "biome names");
    pub const NOTES: Self = Self::new(4, "notes");
    pub const PICTURE: Self = Self::new(5, "picture");
    pub const GRID: Self = Self::new(6, "grid");
    pub const HEIGHTS: Self = Self::new(7, "heights");
    pub const FEATURES: Self = Self::new(9, "features");
    pub const COAST_DISTANCES: Self = Self::new(10, "coasts");
    pub const STATES: Self = Self::new(14, "states");
    pub const BURGS: Self = Self::new(15, "burgs");
    pub const CELL_BIOMES: Self = Self::new(16, "cells' biomes");
    pub const CELL_BURGS: Self = Self::new(17, "cells' burgs");
    pub const CELL_RIVERS: Self = Self::new(22, "cells' rivers");
    pub const RIVERS: Self = Self::new(32, "rivers");
    pub const MARKERS: Self = Self::new(35, "markers");

    const fn new(number: usize, name: &'static str) -> Self {
        Self { number, name }
    }
}

pub struct MapFile {
    /// What messages call the file.
    pub name: String,
    container: Container,
    text: String,
    /// Where each section lies in the text, without its line end.
    section_spans: Vec<Range<usize>>,
}

impl MapFile {
    /// Unpacks a map and finds its sections. Lines may end in LF or CRLF.
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let (container, text) = Container::unpack(name, bytes)?;
        let mut file = Self { name: name.to_owned(), container, text, section_spans: Vec::new() };
        let version = file.version();
        if !version.starts_with(|first: char| first.is_ascii_digit()) || !version.contains('.') {
            return Err(not_a_map(name));
        }
        file.section_spans = file.find_sections()?;
        file.check_not_cut_off()?;
        Ok(file)
    }

    fn find_sections(&self) -> Result<Vec<Range<usize>>> {
        let no_grid = || Error::cut_off(&self.name, "it ends before its grid");
        let mut lines = self.line_spans(&self.text).peekable();
        let mut sections: Vec<_> = lines.by_ref().take(MapSection::PICTURE.number).collect();

        let mut picture = lines.next().ok_or_else(no_grid)?;
        while let Some(line) = lines.next_if(|line| !self.text[line.clone()].starts_with(GRID_START)) {
            picture.end = line.end;
        }
        if lines.peek().is_none() {
            return Err(no_grid());
        }
        sections.push(picture);

        sections.extend(lines.by_ref().take(SECTION_LIMIT));
        let remainder = lines.reduce(|earlier, line| earlier.start..line.end);
        sections.extend(remainder);
        Ok(sections)
    }

    /// A map has no end mark. It counts as cut off if it has too few sections, or if the last is incomplete.
    fn check_not_cut_off(&self) -> Result<()> {
        let last = self.section_spans.iter().rposition(|span| !span.is_empty()).unwrap_or(0);
        let last_required =
            if self.predates_marker_list() { MapSection::CELL_RIVERS } else { MapSection::MARKERS };
        if last < last_required.number || self.is_incomplete(&self.text[self.section_spans[last].clone()]) {
            return Err(Error::cut_off(&self.name, &format!("it ends in section {last}")));
        }
        Ok(())
    }

    /// Whether a section is JSON that does not parse, or a list with fewer numbers than there are cells.
    fn is_incomplete(&self, section: &str) -> bool {
        if section.starts_with(['[', '{']) {
            return serde_json::from_str::<IgnoredAny>(section).is_err();
        }
        let is_numbers = section.bytes().all(|byte| byte.is_ascii_digit() || b",.-".contains(&byte));
        let cell_count = self.get(MapSection::CELL_BIOMES).unwrap_or_default().split(',').count();
        is_numbers && section.split(',').count() < cell_count
    }

    /// Old maps, whose version has only two parts, may keep their markers in the picture and not in a section.
    fn predates_marker_list(&self) -> bool {
        let picture = self.get(MapSection::PICTURE).unwrap_or_default();
        self.version().matches('.').count() < 2 && picture.contains("id=\"defs-markers\"")
    }

    /// The version of the generator that saved the map.
    pub fn version(&self) -> &str {
        self.text.split('|').next().unwrap_or_default()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn section_spans(&self) -> &[Range<usize>] {
        &self.section_spans
    }

    /// The byte range of `part`, which must be a slice of this file's text.
    pub fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr() as usize - self.text.as_ptr() as usize;
        start..start + part.len()
    }

    /// The span of each line of `part`, without its line end.
    pub fn line_spans(&self, part: &str) -> impl Iterator<Item = Range<usize>> {
        part.split('\n').map(|line| self.span(line.trim_end_matches('\r')))
    }

    /// A section's text, if the file has that many sections.
    pub fn get(&self, section: MapSection) -> Option<&str> {
        self.section_spans.get(section.number).map(|span| &self.text[span.clone()])
    }

    /// Whether a section is there and is not empty.
    pub fn has(&self, section: MapSection) -> bool {
        self.get(section).is_some_and(|text| !text.is_empty())
    }

    /// The text of a section that must be there.
    pub fn section(&self, section: MapSection) -> Result<&str> {
        let missing = || Error::cut_off(&self.name, &format!("it ends before its {}", section.name));
        self.get(section).ok_or_else(missing)
    }

    /// Reads a whole section as JSON.
    pub fn json<'a, T: Deserialize<'a>>(&'a self, section: MapSection) -> Result<T> {
        self.parse(section, self.section(section)?)
    }

    /// Reads a part of a section as JSON.
    pub fn parse<'a, T: Deserialize<'a>>(&self, section: MapSection, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| self.section_error(section, error))
    }

    /// Reads a section of whole numbers that are separated by commas.
    pub fn numbers(&self, section: MapSection) -> Result<Vec<i32>> {
        let parse = |number: &str| number.parse().map_err(|error| self.section_error(section, error));
        self.section(section)?.split(',').map(parse).collect()
    }

    /// The error for a section whose content cannot be used.
    pub fn section_error(&self, section: MapSection, cause: impl ToString) -> Error {
        let MapSection { number, name } = section;
        let (file, version, cause) = (&self.name, shorten(self.version()), shorten(&cause.to_string()));
        let message = format!(
            "{file}, saved by version {version}: section {number}, the {name}, is not as expected: {cause}"
        );
        Error::new(message).hint("open the map in the generator and save it again")
    }

    /// The bytes of a file that holds `text` in the same encodings as this one.
    pub fn pack(&self, text: String) -> Vec<u8> {
        self.container.pack(text)
    }
}
