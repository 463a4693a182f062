//! A map's text, split into its numbered sections. Each section is one line, except for the SVG picture.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::container::{Container, not_a_map};
use super::raw_json::RawJson;
use super::version::Version;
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
    pub const HEADER: Self = Self::new(0, "header");
    pub const SETTINGS: Self = Self::new(1, "settings");
    pub const COORDINATES: Self = Self::new(2, "coordinates");
    pub const BIOME_NAMES: Self = Self::new(3, "biome names");
    pub const NOTES: Self = Self::new(4, "notes");
    pub const PICTURE: Self = Self::new(5, "picture");
    pub const GRID: Self = Self::new(6, "grid");
    pub const HEIGHTS: Self = Self::new(7, "heights");
    pub const FEATURES: Self = Self::new(9, "features");
    pub const COAST_DISTANCES: Self = Self::new(10, "coasts");
    pub const TEMPERATURES: Self = Self::new(11, "temperatures");
    pub const STATES: Self = Self::new(14, "states");
    pub const BURGS: Self = Self::new(15, "burgs");
    pub const CELL_BIOMES: Self = Self::new(16, "cells' biomes");
    pub const CELL_BURGS: Self = Self::new(17, "cells' burgs");
    pub const CELL_POPULATIONS: Self = Self::new(21, "cells' populations");
    pub const CELL_RIVERS: Self = Self::new(22, "cells' rivers");
    pub const CELL_ROADS: Self = Self::new(23, "cells' roads");
    pub const CELL_STATES: Self = Self::new(25, "cells' states");
    pub const CELL_PROVINCES: Self = Self::new(27, "cells' provinces");
    pub const PROVINCES: Self = Self::new(30, "provinces");
    pub const RIVERS: Self = Self::new(32, "rivers");
    pub const MARKERS: Self = Self::new(35, "markers");
    pub const ROUTE_LINKS: Self = Self::new(36, "routes' links");
    pub const ROUTES: Self = Self::new(37, "routes");
    pub const LAYERS: Self = Self::new(50, "layers");
    pub const EVENTS: Self = Self::new(56, "events");

    const fn new(number: usize, name: &'static str) -> Self {
        Self { number, name }
    }
}

pub struct MapFile {
    /// What messages call the file.
    pub name: String,
    /// The version of the generator that saved the map. `None` if that field holds something else.
    pub version: Option<Version>,
    container: Container,
    text: String,
    /// Where each section lies in the text, without its line end.
    section_spans: Vec<Range<usize>>,
}

impl MapFile {
    /// Unpacks a map and finds its sections. Lines may end in LF or CRLF.
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let (container, text) = Container::unpack(name, bytes)?;
        let mut file =
            Self { name: name.to_owned(), version: None, container, text, section_spans: Vec::new() };
        file.version = Version::parse(file.version_text());
        // Without a version, only its sections show that a file is a map.
        file.section_spans = match file.find_sections() {
            Err(_) if file.version.is_none() => return Err(not_a_map(name)),
            sections => sections?,
        };
        file.check_not_cut_off()?;
        file.check_version_is_usable()?;
        Ok(file)
    }

    /// An older map is understood by its structure. In a newer one, only the version says what a count means.
    fn check_version_is_usable(&self) -> Result<()> {
        if !self.has_json_settings() || self.version.is_some() && !self.has_two_part_version() {
            return Ok(());
        }
        let (name, version) = (&self.name, shorten(self.version_text()));
        Err(Error::new(format!(
            "{name} has `{version}` in its version field, so its counts cannot be understood"
        ))
        .hint("in a copy, replace the text before the first | with the generator's version, such as 1.160.0"))
    }

    fn cut_off(&self, cause: &str) -> Error {
        if self.is_newer_than_known() {
            self.not_understood(&format!("{cause}, as if it were cut off"))
        } else {
            Error::cut_off(&self.name, cause)
        }
    }

    /// The error for a map that is newer than any known, and is not laid out as they are.
    fn not_understood(&self, cause: &str) -> Error {
        let (name, version) = (&self.name, shorten(self.version_text()));
        let newest = Version::NEWEST_KNOWN.without_patch();
        Error::new(format!("{name} is from version {version} of the generator, and its layout is not understood: {cause}"))
            .hint(format!("this Sandtable knows versions up to {newest}; keep the map as it is, and look for a newer Sandtable"))
    }

    fn find_sections(&self) -> Result<Vec<Range<usize>>> {
        let no_grid = || self.cut_off("it ends before its grid");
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
            return Err(self.cut_off(&format!("it ends in section {last}")));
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
        self.has_two_part_version() && picture.contains("id=\"defs-markers\"")
    }

    fn has_two_part_version(&self) -> bool {
        self.version_text().matches('.').count() < 2
    }

    /// Regiments came in version 1.3. Versions of two parts are decimals.
    pub fn predates_regiments(&self) -> bool {
        self.has_two_part_version() && self.version_text() < "1.3"
    }

    /// The version field, as it is written.
    pub fn version_text(&self) -> &str {
        self.text.split('|').next().unwrap_or_default()
    }

    /// Whether the map was saved by this version or a later one.
    pub fn is_from(&self, version: Version) -> bool {
        self.version >= Some(version)
    }

    pub fn is_newer_than_known(&self) -> bool {
        self.version.is_some_and(Version::is_newer_than_known)
    }

    /// As it has from version 1.152.
    pub fn has_json_settings(&self) -> bool {
        self.get(MapSection::SETTINGS).is_some_and(|settings| settings.starts_with('{'))
    }

    /// Whether each note is a key of what it describes, and the list of notes is not used. That came with the
    /// JSON settings.
    pub fn has_notes_on_owners(&self) -> bool {
        self.has_json_settings()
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
        let missing = || self.cut_off(&format!("it ends before its {}", section.name));
        self.get(section).ok_or_else(missing)
    }

    /// Reads a whole section as JSON.
    pub fn json<'a, T: Deserialize<'a>>(&'a self, section: MapSection) -> Result<T> {
        serde_json::from_str(self.section(section)?).map_err(|error| self.json_error(section, &error))
    }

    /// The items of a section that is a JSON list, or is empty.
    pub fn list(&self, section: MapSection) -> Result<Vec<RawJson<'_>>> {
        if !self.has(section) {
            return Ok(Vec::new());
        }
        self.json::<RawJson>(section)?.list().ok_or_else(|| self.section_error(section, "it is not a list"))
    }

    /// Reads a section of whole numbers that are separated by commas.
    pub fn numbers(&self, section: MapSection) -> Result<Vec<i32>> {
        let parse = |number: &str| {
            number.parse().map_err(|_| {
                self.section_error(section, format!("`{}` is not a whole number", shorten(number)))
            })
        };
        self.section(section)?.split(',').map(parse).collect()
    }

    /// Reads a section that has a number for each of `count` cells.
    pub fn cell_values<T: FromStr>(&self, section: MapSection, count: usize) -> Result<Vec<T>> {
        let parse = |number: &str| {
            let not_valid =
                || self.section_error(section, format!("`{}` is not valid there", shorten(number)));
            number.parse().map_err(|_| not_valid())
        };
        let values: Vec<T> = self.section(section)?.split(',').map(parse).collect::<Result<_>>()?;
        if values.len() != count {
            return Err(self.section_error(section, "it does not have one value for each cell"));
        }
        Ok(values)
    }

    /// Gives only the place, since the parser's own message names the types of this program.
    pub fn json_error(&self, section: MapSection, error: &serde_json::Error) -> Error {
        let fault =
            if error.is_data() { "a value is missing or of another kind" } else { "its JSON is broken" };
        self.section_error(section, format!("{fault} at column {}", error.column()))
    }

    /// The error for a section whose content cannot be used.
    pub fn section_error(&self, section: MapSection, cause: impl Display) -> Error {
        let MapSection { number, name } = section;
        let fault = format!("section {number}, the {name}, is not as expected: {cause}");
        if self.is_newer_than_known() {
            return self.not_understood(&fault);
        }
        Error::new(format!("{}, saved by version {}: {fault}", self.name, shorten(self.version_text())))
            .hint("if the generator can load the map, save it from there under a new name")
    }

    /// The bytes of a file that holds `text` in the same encodings as this one.
    pub fn pack(&self, text: String) -> Vec<u8> {
        self.container.pack(text)
    }
}
