//! What each report says to people, whatever its format.

pub mod advice;
pub mod balance;
pub mod calls;
pub mod campaign;
mod charts;
pub mod choices;
pub mod compare;
pub mod diary;
pub mod fight;
pub mod find;
pub mod flotilla;
mod histogram;
pub mod journal;
pub mod left_out;
pub mod map;
pub mod mekhq;
pub mod odds;
pub mod order_advice;
#[cfg(feature = "cli")]
pub mod position_advice;
pub mod purchase;
pub mod study;
mod subject;
pub mod tables;
pub mod war;

pub use charts::{ChartChoice, Charts, Medium};
pub use fight::FightResult;
pub use subject::{NamedSubject, ReportSubject};
