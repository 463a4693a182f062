//! A StratCon contract, played a day at a time: its sectors, scenarios, points and battles.
//!
//! Its rules call the reinforcement and battle games. Its save is a [`crate::journal::Journal`].

mod advice;
mod battles;
mod calendar;
mod calls;
mod check;
mod goals;
mod hex;
mod lookup;
mod morale;
mod numbers;
mod opening;
mod orders;
mod plain_words;
mod point_price;
mod policy;
mod reinforcing;
mod save;
mod scenarios;
mod sector_plan;
mod sectors;
mod setup;
mod starter;
mod starter_keys;
mod state;
mod study;
mod support;
#[cfg(test)]
mod tests;
mod win_chances;

pub use advice::{CallOption, DeployOption, OrderAdvice, Recommendation};
pub use battles::RESULT_HEADING;
pub use calls::Candidate;
pub use goals::Goal;
pub use hex::{Hex, Owner};
#[cfg(feature = "cli")]
pub use numbers::RULES_FILE;
pub use numbers::{BUILT_IN, rules_keys};
pub use orders::{Order, loss_field};
pub use plain_words::in_plain_words;
pub use policy::POLICY;
pub use save::{Campaign, JournalEntry};
pub use setup::CampaignSetup;
pub use starter::Starter;
pub use state::{CampaignScenario, CampaignState, Grade};
pub use study::{EARLY, Findings};

use crate::game::{Level, Log};

/// A campaign, with all that its rules need to carry an order out. Each file of rules adds its own methods.
struct Play<'a, D, L> {
    setup: &'a CampaignSetup,
    state: &'a mut CampaignState,
    dice: &'a mut D,
    log: &'a mut L,
}

/// Logs an event. The text is made only if the log is read.
fn event(log: &mut impl Log, text: impl FnOnce() -> String) {
    log.write(|| Level::Event.line(text()));
}
