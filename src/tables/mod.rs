//! Dice tables: booklets, fitting, their measured error, and rolling on them.

mod booklet;
mod classic;
mod compile;
mod fidelity;
mod herd;
mod lookup;
mod outline;
mod plan;
mod reader;
mod saved;
mod style;
mod table;
#[cfg(test)]
mod tests;
mod throw;
mod truth;
mod whole;

pub use booklet::Booklet;
pub use compile::compile;
pub use lookup::Entry;
pub use outline::{Arrangement, Description, Outline};
pub use plan::Plan;
pub use reader::{Reader, Roll};
pub use style::{Style, chosen};
pub use table::{At, Band, Column, Fidelity, Layout, Page, Row, Span, Tables, Variant};
pub use throw::Throw;
pub use truth::Truth;
