//! What all JSON results share: a version number, and being written on one line.

use serde::Serialize;
use serde_json::{Value, json};

use crate::text::printable_json;

pub const VERSION: u32 = 1;

/// Compact JSON, with a line end.
pub fn to_line(value: &impl Serialize) -> String {
    printable_json(serde_json::to_string(value).expect("reports have only text for keys")) + "\n"
}

/// A result under `key`, beside the version.
pub fn versioned(key: &str, value: &impl Serialize) -> Value {
    json!({"version": VERSION, key: value})
}
