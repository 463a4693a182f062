//! Other programs' files: the Fantasy Map Generator's maps, MekHQ's saves, and trials as CSV.

pub mod fmg;
pub mod mekhq;
pub mod roster;
mod spreadsheet;
pub mod trials;
