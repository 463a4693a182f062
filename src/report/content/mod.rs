//! What each report says to people, whatever its format.

pub mod advice;
pub mod balance;
pub mod calls;
pub mod campaign;
mod charts;
pub mod choices;
pub mod compare;
pub mod fight;
pub mod find;
mod histogram;
pub mod left_out;
pub mod map;
pub mod mekhq;
pub mod odds;
#[cfg(feature = "cli")]
pub mod position_advice;
pub mod purchase;
pub mod study;
mod subject;
pub mod tables;

pub use charts::{ChartChoice, Charts, Medium};
pub use fight::FightResult;
pub use subject::{NamedSubject, ReportSubject};
