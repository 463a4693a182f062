//! Reads a `.map` file of Azgaar's Fantasy Map Generator ("the generator") into a [`World`].
//!
//! [`MapFile::open`] unpacks the file's bytes and splits the text into sections. [`World::read`] then builds
//! the model, which owns its data and can outlive the file. Nothing here knows a game, so a game can be set
//! up from a world. Changing a map is the job of `interop::fmg`.

mod cells;
mod container;
mod file;
mod model;
mod read;
mod search;
#[cfg(test)]
pub mod tests;

pub use container::starts_like_a_map;
pub use file::{MapFile, MapSection};
pub use model::{MapRegiment, RosterEntry, World};
pub use read::regiment_texts;
