//! The layout of a save.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entry::JournalEntry;

/// A save, key for key. `S` is the game's state, or plain JSON for a state of an earlier version.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SaveFile<S> {
    /// It comes first, so that the top of a file shows its kind.
    pub format: String,
    pub version: u32,
    /// For the rolls to come. Rolls that have been made are in the entries, and are never replayed.
    pub seed: u64,
    pub state: S,
    pub starter: Value,
    pub journal: Vec<JournalEntry>,
}
