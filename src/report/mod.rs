//! Results as people and programs read them.
//!
//! | Module | Job |
//! |---|---|
//! | `document`, `drawing` | A report's paragraphs, grids, charts and maps, before it has a format |
//! | `content` | What each report says, as a document |
//! | `json` | What each report says, as JSON |
//! | `sheet`, `search_sheet`, `army_sheets` | What some reports say, as a spreadsheet's rows |
//! | `reports`, `flotilla_reports`, `war_reports` | The [`Report`] trait, which offers these, and every type that has it |
//! | `terminal`, `html` | Drawing documents. The command and the app also use these for parts of a report |
//! | `format` | The [`Format`] type |
//! | `formats` | One file for each format, and the list of them |

mod army_sheets;
mod content;
mod document;
mod drawing;
mod flotilla_reports;
mod format;
pub mod formats;
pub mod html;
pub mod json;
mod reports;
mod search_sheet;
pub mod sheet;
pub mod terminal;
#[cfg(test)]
mod tests;
mod war_reports;

#[cfg(feature = "cli")]
pub use content::position_advice::ranked_options;
pub use content::{
    ChartChoice, Charts, FightResult, Medium, NamedSubject, ReportSubject, advice, calls, campaign, choices,
    compare, fight, flotilla, journal, left_out, mekhq, odds, order_advice, tables, war,
};
pub use document::{Audience, Block, Document};
#[cfg(feature = "cli")]
pub use flotilla_reports::FlotillaJournalReport;
pub use flotilla_reports::{AttackReport, DiaryReport, RosterReport};
pub use format::{Format, OutputKind, RenderOptions};
#[cfg(feature = "cli")]
pub use reports::{
    CallRankingReport, CampaignStatusReport, JournalReport, OrderAdviceReport, RecordedOddsReport,
};
pub use reports::{ComparisonReport, FightReport, OddsReport, RegimentsReport, Report, RollReport};
pub use war_reports::{HistoryReport, OddsWithBurgs, StatesReport};
