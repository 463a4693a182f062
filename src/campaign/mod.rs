//! A StratCon contract round the call for reinforcements: its sectors, calendar, points and save file.

mod battles;
mod calendar;
mod calls;
mod check;
mod dates;
mod noted;
mod numbers;
mod orders;
mod policy;
mod save;
mod sectors;
mod starter;
mod state;
mod study;
#[cfg(test)]
mod tests;

pub use calls::Candidate;
pub use numbers::{BUILT_IN, RULES_FILE};
pub use orders::Order;
pub use policy::POLICY;
pub use save::{Campaign, Entry};
pub use starter::{Setup, Starter};
pub use state::{Grade, Hex, Owner, Scenario, State};
pub use study::{EARLY, Findings};

use crate::game::{Level, Log};

/// A campaign in the hands of some dice and a log.
struct Play<'a, D, L> {
    setup: &'a Setup,
    state: &'a mut State,
    dice: &'a mut D,
    log: &'a mut L,
}

fn event(log: &mut impl Log, text: impl FnOnce() -> String) {
    log.write(|| Level::Event.line(text()));
}
