//! Dice tables: booklets, fitting, their measured error, and rolling on them.

mod accuracy;
mod booklet;
mod classic;
mod compile;
mod dice;
mod herd;
mod lookup;
mod outline;
mod plan;
mod reader;
mod saved;
mod source_odds;
mod style;
mod table;
#[cfg(test)]
mod tests;
mod whole;

pub use booklet::Booklet;
pub use compile::compile;
pub use dice::TableDice;
pub use lookup::TableCase;
pub use outline::{Arrangement, CaseDescription, Outline};
pub use plan::Plan;
pub use reader::{TableReader, TableRoll};
pub use source_odds::SourceOdds;
pub use style::{TableStyle, chosen};
pub use table::{Accuracy, At, Band, Layout, OutcomeColumn, Page, Row, Span, Tables, Variant};
