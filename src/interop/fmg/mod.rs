//! The maps of Azgaar's Fantasy Map Generator: setting up a battle from a map's regiments, and writing battles, wars
//! and a game master's own changes into the map. Reading a map is the job of `world`.

mod armies;
mod burg_groups;
mod by_hand;
mod diplomacy;
mod editor;
mod element_index;
mod events;
mod land;
#[cfg(test)]
mod later_tests;
mod line_ends;
mod losses;
mod map_battle;
mod markers;
mod notes;
mod splice;
mod svg;
#[cfg(test)]
mod tests;
mod war_records;
#[cfg(test)]
mod war_tests;
mod warnings;
mod world_changes;
mod write;

pub use by_hand::MapChanges;
pub use line_ends::count_changed_line_ends;
pub use losses::losses_in;
pub use map_battle::{MapBattle, battle_record};
#[cfg(feature = "cli")]
pub use splice::repair_line_ends;
#[cfg(feature = "cli")]
pub use world_changes::check_writable;
pub use world_changes::write_chronicle;
