//! A map that has been read: its world, and the file that a result is written into.

use std::sync::{Arc, OnceLock};

use super::atlas::Atlas;
use super::file::MapFile;
use super::model::World;
use crate::input::Result;

/// It owns its data and never changes, so a host can keep it and set up any number of battles and wars on it.
pub struct LoadedMap {
    pub file: MapFile,
    world: Arc<World>,
    atlas: OnceLock<Result<Arc<Atlas>>>,
    checksum: OnceLock<u32>,
}

impl LoadedMap {
    /// `name` is what messages call the file.
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let file = MapFile::open(name, bytes)?;
        let world = Arc::new(World::read(&file)?);
        Ok(Self { file, world, atlas: OnceLock::new(), checksum: OnceLock::new() })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Tells this map from any other, whatever its file is called and however it is packed.
    pub fn checksum(&self) -> u32 {
        *self.checksum.get_or_init(|| {
            let mut crc = flate2::Crc::new();
            crc.update(self.file.text().as_bytes());
            crc.sum()
        })
    }

    /// It is read when it is first asked for, so a flaw in the land's sections does not stop a battle.
    pub fn atlas(&self) -> Result<&Arc<Atlas>> {
        let read = || Atlas::read(&self.file, self.world.clone()).map(Arc::new);
        self.atlas.get_or_init(read).as_ref().map_err(Clone::clone)
    }
}
