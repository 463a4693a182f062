//! Dice tables: booklets, fitting, their measured error, and rolling on them.
//!
//! A [`Booklet`] is expanded into a [`Plan`] of cases, which an [`Outline`] sorts into pages and rows.
//! [`compile()`] fits each row to its cases' [`SourceOdds`], with `classic` or `columns`, and gives
//! [`Tables`].

mod accuracy;
mod booklet;
mod classic;
mod columns;
mod compile;
mod dice;
mod error_diffusion;
mod fit_settings;
mod listed;
mod lookup;
mod outline;
mod plan;
mod quantiles;
mod reader;
mod roll;
mod row_reuse;
mod saved;
mod source_odds;
mod style;
mod table;
#[cfg(test)]
mod tests;

pub use booklet::Booklet;
pub use compile::compile;
pub use dice::TableDice;
pub use listed::ListedCases;
pub use lookup::TableCase;
pub use outline::{Arrangement, CaseDescription, Outline};
pub use plan::Plan;
pub use reader::{TableReader, TableRoll};
pub use source_odds::SourceOdds;
pub use style::{TableStyle, metric_positions};
pub use table::{Accuracy, At, Layout, OutcomeColumn, Page, Row, RowGroup, Span, Tables, Variant};
