//! What a game tells the scenario reader and the booklet about itself.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::AnyGame;
use crate::input::{Fields, Node, Result};

/// One of the games that a scenario can name.
pub struct GameKind {
    pub name: &'static str,
    /// The game's rules file, as `sandtable rules` prints it.
    pub rules_file: &'static str,
    /// The same, parsed.
    pub numbers: LazyLock<Node>,
    /// The keys that its scenarios may have, beside those of every scenario.
    pub keys: &'static [&'static str],
    pub axes: &'static [NamedAxis],
    /// Pairs of keys that say one thing in two ways. Setting either drops the other.
    pub synonyms: &'static [[&'static str; 2]],
    /// Checks a scenario and the numbers, house rules laid on, once and for all.
    pub set_up: fn(scenario: Fields, numbers: &Node) -> Result<Arc<dyn AnyGame>>,
}

impl GameKind {
    pub fn axes(&self) -> &[NamedAxis] {
        self.axes
    }
}

/// A setting that players vary, with a short name for `--set`, `--vary` and booklets.
pub struct NamedAxis {
    pub name: &'static str,
    /// The dotted key that the name stands for.
    pub key: &'static str,
    pub title: &'static str,
    /// The value that `roll` takes when it is given none.
    pub default: Option<&'static str>,
    /// Whether it would mislead if its list had several items.
    pub is_for_one: bool,
}

impl NamedAxis {
    pub const fn new(name: &'static str, key: &'static str, title: &'static str) -> Self {
        Self { name, key, title, default: None, is_for_one: false }
    }
}

/// One value of an axis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    /// The one spelling by which it is stored and asked for: `c2`.
    pub value: String,
    /// How a reader sees it: "Large convoy (C2)".
    pub text: String,
    /// Other names that it answers to, such as the classes that have a rating.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
}

impl Label {
    pub fn new(value: impl ToString, text: impl Into<String>) -> Self {
        Self { value: value.to_string(), text: text.into(), also: Vec::new() }
    }
}
