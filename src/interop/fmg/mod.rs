//! The `.map` files of Azgaar's Fantasy Map Generator: reading their regiments, and writing a battle back.

mod cells;
mod container;
mod engagement;
mod file;
mod notes;
mod search;
#[cfg(test)]
mod tests;
mod world;
mod write;

pub use engagement::Engagement;
pub use file::MapFile;
pub use world::{Regiment, World};
