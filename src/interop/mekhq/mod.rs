//! Reads a MekHQ campaign save, and gives the odds of calling each of its combat teams as reinforcements.
//! A save is never written.

mod advice;
mod contracts;
mod overrides;
mod people;
mod save;
mod teams;
#[cfg(test)]
mod tests;
mod xml;

pub use advice::{Advice, ScenarioAdvice};
pub use overrides::UsedValue;
pub use people::MekhqPerson;
use save::MekhqSave;
pub use teams::Team;

/// Keys of a `reinforcement` scenario, with their values from a save. A null is a value that was not found.
type CallKeys = serde_json::Map<String, serde_json::Value>;
