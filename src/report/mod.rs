//! Results as people and programs read them. `content` says what a report holds; each other module
//! is one output format.

mod content;
pub mod csv;
mod document;
pub mod foundry;
pub mod html;
pub mod json;
pub mod latex;
pub mod markdown;
pub mod text;

pub use content::{
    FightResult, NamedScenario, ReportSubject, calls, campaign, compare, fight, find, map, mekhq, odds,
    study, tables,
};
pub use document::{Block, Document};
