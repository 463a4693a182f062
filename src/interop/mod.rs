//! Other programs' files.

pub mod fmg;
pub mod mekhq;
mod packed;
pub mod trials;

pub use packed::UNPACKED_LIMIT;
