//! Other programs' files.

pub mod fmg;
