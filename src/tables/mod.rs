//! Dice tables: booklets, fitting, their measured error, and rolling on them.
//!
//! A [`Booklet`] is expanded into a [`Plan`] of cases, which an [`Outline`] sorts into pages and rows.
//! [`compile()`] fits each row to its cases' [`SourceOdds`], with `classic` or `columns`, and gives
//! [`Tables`]. Both fitters choose only among outcomes that the source has, and give the `rare` ones by a
//! `follow_up` roll.

mod accuracy;
mod booklet;
mod classic;
mod columns;
mod compile;
mod dice;
mod error_diffusion;
mod fit_settings;
mod follow_up;
mod joint_error;
mod listed;
mod local_search;
mod lookup;
mod metric_error;
mod migration;
mod outline;
mod page_cards;
mod plan;
mod quantiles;
mod rare;
mod reader;
mod representatives;
mod row_reuse;
mod saved;
mod source_odds;
mod style;
mod table;
#[cfg(test)]
mod tests;
mod typed_dice;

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
pub use table::{
    Accuracy, At, JointAccuracy, Layout, OutcomeColumn, Page, PageCard, Row, RowGroup, Span, Tables, Variant,
};
pub use typed_dice::TypedRoll;
