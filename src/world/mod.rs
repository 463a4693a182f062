//! Reads a `.map` file of Azgaar's Fantasy Map Generator ("the generator") into a [`World`].
//!
//! [`MapFile::open`] unpacks the file's bytes and splits the text into sections. [`World::read`] then builds
//! the model, which owns its data and can outlive the file. An [`Atlas`] adds the land, for wars.
//! Nothing here knows a game, so a game can be set up from a world. Changing a map is the job of `interop::fmg`.

mod atlas;
mod cells;
mod cession;
mod container;
mod counts;
mod file;
mod graph;
#[cfg(test)]
mod later_tests;
mod loaded_map;
mod mesh;
mod model;
mod places;
mod politics;
mod raw_json;
mod read;
mod regiments;
mod roads;
mod search;
mod settings;
#[cfg(test)]
pub mod tests;
mod version;

pub use atlas::{Atlas, BurgId, OWN_WAR_TAG, ProvinceId, StateId};
pub use cession::Succession;
pub use container::{base64_head, starts_like_a_map};
pub use file::{MapFile, MapSection};
pub use graph::{CellGraph, CellId};
pub use loaded_map::LoadedMap;
pub use model::{MapPoint, MapRegiment, RosterEntry, World};
pub use politics::{Politics, Relation, StandingRegiment};
pub use raw_json::{RawJson, RawObject};
pub use regiments::UNITS_KEY;
pub use roads::Way;
pub use version::Version;
