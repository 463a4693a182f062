//! Dice tables: booklets, fitting, their measured error, and rolling on them.

mod booklet;
mod classic;
mod compile;
mod fidelity;
mod lookup;
mod plan;
mod saved;
mod table;
#[cfg(test)]
mod tests;
mod truth;

pub use booklet::Booklet;
pub use classic::MEAN_TOLERANCE;
pub use compile::compile;
pub use lookup::Entry;
pub use plan::Plan;
pub use table::{At, Fidelity, Page, Roll, Row, Span, Tables, Variant};
