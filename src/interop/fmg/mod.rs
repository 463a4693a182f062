//! Battles on the maps of Azgaar's Fantasy Map Generator: setting one up from a map's regiments, and writing
//! its result into the map. Reading a map is the job of `world`.

mod editor;
mod element_index;
mod events;
#[cfg(test)]
mod later_tests;
mod line_ends;
mod loaded_map;
mod map_battle;
mod markers;
mod notes;
mod roster;
mod splice;
mod svg;
#[cfg(test)]
mod tests;
mod write;

pub use line_ends::count_changed_line_ends;
pub use loaded_map::LoadedMap;
pub use map_battle::{MapBattle, battle_record};
#[cfg(feature = "cli")]
pub use splice::repair_line_ends;
