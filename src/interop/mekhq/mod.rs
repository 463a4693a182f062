//! Reads a MekHQ campaign save. It gives the odds of calling each of its combat teams as reinforcements, and a
//! starter for playing its contract. A save is never written.

mod administrators;
mod advice;
mod cases;
mod check;
mod contracts;
mod overrides;
mod people;
mod ranking;
mod save;
mod sector_map;
mod sectors;
mod skills;
mod starter;
mod teams;
#[cfg(test)]
mod tests;
mod values;
mod version;
mod xml;

pub use advice::{Advice, CallAdvice, ContractAdvice, OfferAdvice, ScenarioAdvice};
pub use check::CheckAdvice;
pub use people::MekhqPerson;
pub use ranking::TeamOdds;
pub use save::MekhqSave;
pub use starter::{contract_names, starter_keys};
pub use teams::Team;
pub use values::{CallValues, UsedValue, ValueSource, allowed_words};
