//! MekHQ's campaign saves, which are only ever read.

mod advice;
mod contracts;
mod people;
mod save;
mod teams;
#[cfg(test)]
mod tests;
mod xml;

pub use advice::{Advice, Briefing, Used};
pub use people::Person;
use save::Save;
pub use teams::Team;
