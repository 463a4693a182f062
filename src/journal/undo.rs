//! Undo by JSON Patch (RFC 6902): each entry stores the edits that turn the state after its order into
//! the state before. Undoing therefore runs no rule, and still works when a release changes the rules.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

/// A patch is kept as text, and parsed only when it is applied, so that a long save opens quickly.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct UndoPatch(Box<RawValue>);

impl UndoPatch {
    /// The patch that changes nothing.
    pub fn empty() -> Self {
        Self::of(&json_patch::Patch::default())
    }

    /// Stands in for a patch that was lost. Applying it fails.
    pub fn unusable() -> Self {
        Self(RawValue::NULL.to_owned())
    }

    /// The patch that turns `after` back into `before`.
    pub fn between(before: &Value, after: &Value) -> Self {
        Self::of(&json_patch::diff(after, before))
    }

    fn of(patch: &json_patch::Patch) -> Self {
        Self(to_raw_value(patch).expect("a patch is JSON"))
    }

    /// The state before the order, or `None` if the patch is malformed or does not fit `state`.
    pub fn apply(&self, mut state: Value) -> Option<Value> {
        let patch: json_patch::Patch = serde_json::from_str(self.0.get()).ok()?;
        json_patch::patch(&mut state, &patch).ok()?;
        Some(state)
    }
}

pub fn to_json_value(state: &impl Serialize) -> Value {
    serde_json::to_value(state).expect("a state is JSON")
}
