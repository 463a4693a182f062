//! The work that every host offers beyond one fight and its odds: comparing, searching, advising, buying, making tables and
//! studying campaigns. The command, the app and the library each read their own input, and then call these.

mod advice;
mod armies;
mod best_replies;
mod campaign_start;
mod compare;
mod doctrine_advice;
mod doctrine_search;
mod history;
mod identify;
mod position_advice;
mod search;
mod study;
mod tables;

pub use advice::{AdviceRequest, PlayAdvice};
pub use armies::{
    BATTLE_SIDES, Balance, BalanceRequest, BoughtArmy, Chances, FairCost, Points, Purchase, PurchaseRequest,
};
pub use campaign_start::{SaveChoices, starter_from_save};
#[cfg(feature = "cli")]
pub use compare::compare_recorded;
pub use compare::{NamedDraft, NamedScenario, compare, vary};
pub use history::HistoryPlan;
pub use identify::{check_kind, identify};
pub use position_advice::{RankedOptions, rank_options};
pub use search::Search;
pub use study::Study;
pub use tables::{BookletChanges, read_trials, roll_on};
