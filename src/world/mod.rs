//! Reads a `.map` file of Azgaar's Fantasy Map Generator ("the generator") into a [`World`].
//!
//! [`MapFile::open`] unpacks the file's bytes and splits the text into sections. [`World::read`] then builds
//! the model, which owns its data and can outlive the file. Nothing here knows a game, so a game can be set
//! up from a world. Changing a map is the job of `interop::fmg`.

mod cells;
mod container;
mod counts;
mod file;
#[cfg(test)]
mod later_tests;
mod model;
mod places;
mod raw_json;
mod read;
mod regiments;
mod search;
mod settings;
#[cfg(test)]
pub mod tests;
mod version;

pub use container::{base64_head, starts_like_a_map};
pub use file::{MapFile, MapSection};
pub use model::{MapRegiment, RosterEntry, World};
pub use raw_json::{RawJson, RawObject};
pub use regiments::UNITS_KEY;
pub use version::Version;
