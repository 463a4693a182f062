//! Other programs' files.

pub mod fmg;
pub mod mekhq;
mod packed;

pub use packed::UNPACKED_LIMIT;
