//! A map that has been read: its world, and the file that a result is written into.

use super::count_changed_line_ends;
use crate::input::Result;
use crate::world::{MapFile, World};

/// It owns its data and never changes, so a host can keep it and set up any number of battles on it.
pub struct LoadedMap {
    pub(super) file: MapFile,
    world: World,
}

/// A flaw in a map that does not stop a battle.
pub struct MapWarning {
    pub message: &'static str,
    /// Advice that names a command. Only the command shows it.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub command_hint: Option<&'static str>,
}

impl LoadedMap {
    /// `name` is what messages call the file.
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let file = MapFile::open(name, bytes)?;
        let world = World::read(&file)?;
        Ok(Self { file, world })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn warnings(&self) -> Vec<MapWarning> {
        let mut warnings = Vec::new();
        if count_changed_line_ends(&self.file) > 0 {
            warnings.push(MapWarning {
                message: "this map's line ends have been changed, so the generator may refuse it",
                command_hint: Some("`sandtable map repair` restores them"),
            });
        }
        if self.world.cell_count.is_none() {
            warnings.push(MapWarning {
                message: "this map's cells could not be rebuilt, so each regiment has the terrain of where it was raised",
                command_hint: None,
            });
        }
        warnings
    }
}
