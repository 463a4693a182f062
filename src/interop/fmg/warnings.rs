//! The flaws that a map may have and still be fought on.

use std::collections::HashSet;

use super::count_changed_line_ends;
use super::splice::repair_line_ends;
use crate::games::battle::unknown_type;
use crate::text::{count, shorten};
use crate::world::{LoadedMap, MapRegiment, Version};

/// The most warnings of one kind. The rest are counted.
const WARNING_LIMIT: usize = 5;

/// A flaw in a map that does not stop a battle.
pub struct MapWarning {
    pub message: String,
    /// Advice that names a command. Only the command shows it.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub command_hint: Option<&'static str>,
}

impl From<String> for MapWarning {
    fn from(message: String) -> Self {
        Self { message, command_hint: None }
    }
}

impl LoadedMap {
    pub fn has_changed_line_ends(&self) -> bool {
        count_changed_line_ends(&self.file) > 0
    }

    /// The map's bytes, with its line ends restored.
    pub fn repaired(&self) -> Vec<u8> {
        repair_line_ends(&self.file)
    }

    pub fn warnings(&self) -> Vec<MapWarning> {
        let mut warnings = Vec::from_iter(self.version_warning().map(MapWarning::from));
        if self.has_changed_line_ends() {
            warnings.push(MapWarning {
                message: "this map's line ends have been changed, so the generator may refuse it. They are restored when a battle is written into it".to_owned(),
                command_hint: Some("`sandtable map repair` restores them without one"),
            });
        }
        let mut messages = Vec::new();
        if self.world().cell_count().is_none() {
            messages.push(
                "this map's cells could not be rebuilt, so each regiment has the terrain of where it was raised".to_owned(),
            );
        }
        messages.extend(first_few(&self.world().regiment_flaws));
        if !self.file.has_notes_on_owners() && self.world().regiments.iter().any(MapRegiment::shares_id) {
            messages.push(
                "where an id is shared, a battle changes a note or a label only if it has that one regiment's name".to_owned(),
            );
        }
        messages.extend(first_few(&self.unknown_type_warnings()));
        warnings.extend(messages.into_iter().map(MapWarning::from));
        warnings
    }

    fn version_warning(&self) -> Option<String> {
        let version = shorten(self.file.version_text());
        if self.file.version.is_none() {
            return Some(format!(
                "this map's version field has `{version}` and no number, so the map is read by its layout alone"
            ));
        }
        self.file.is_newer_than_known().then(|| {
            format!(
                "this map is from version {version} of the generator, and Sandtable knows those up to {}. Check its regiments' counts against the generator's, and keep the original",
                Version::NEWEST_KNOWN.without_patch()
            )
        })
    }

    /// One for each kind that some regiment has, and whose type the rules do not know.
    fn unknown_type_warnings(&self) -> Vec<String> {
        let fielded: HashSet<&str> = self
            .world()
            .regiments
            .iter()
            .flat_map(MapRegiment::fielded_units)
            .map(|(kind, _)| kind)
            .collect();
        let kinds = self.world().roster.iter().filter(|kind| fielded.contains(kind.name.as_str()));
        kinds.filter_map(unknown_type).collect()
    }
}

fn first_few(messages: &[String]) -> Vec<String> {
    let (shown, others) = messages.split_at(messages.len().min(WARNING_LIMIT));
    let more = (!others.is_empty())
        .then(|| format!("and {} of this kind", count(others.len() as u64, "more warning")));
    shown.iter().cloned().chain(more).collect()
}
