//! What a game tells the scenario reader and the booklet about itself.

use std::sync::{Arc, LazyLock, OnceLock};

use serde::{Deserialize, Serialize};

use super::AnyGame;
use crate::input::{Fields, Node, Result};
use crate::keys::{self, Key, ShortName};

/// One of the games that a scenario can name.
pub struct GameKind {
    pub name: &'static str,
    /// The game's rules file, as `sandtable rules` prints it.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub rules_file: &'static str,
    /// The same, parsed.
    pub numbers: LazyLock<Node>,
    /// The keys of the rules file.
    pub rules_keys: fn() -> Vec<Key>,
    /// The keys that its scenarios may have, beside those of every scenario.
    pub keys: LazyLock<Vec<Key>>,
    /// Filled from the keys when [`Self::axes`] is first called.
    pub axes: OnceLock<Vec<NamedAxis>>,
    /// Checks a scenario and the numbers, with house rules laid over them, and gives the game.
    pub set_up: fn(scenario: Fields, numbers: &Node) -> Result<Arc<dyn AnyGame>>,
}

impl GameKind {
    /// The keys that have a short name, in the order of their declarations.
    pub fn axes(&self) -> &[NamedAxis] {
        let axis = |(path, key): (String, &Key)| {
            let ShortName { name, title, is_item_count } = key.short_name?;
            Some(NamedAxis { name, path, title, default: is_item_count.then_some("1"), is_item_count })
        };
        self.axes.get_or_init(|| keys::walk(&self.keys).into_iter().filter_map(axis).collect())
    }
}

/// A key that players vary, with its short name for `--set`, `--vary` and booklets.
pub struct NamedAxis {
    pub name: &'static str,
    /// The dotted key that the name stands for.
    pub path: String,
    pub title: &'static str,
    /// The value that a roll on a table takes when it is given none.
    pub default: Option<&'static str>,
    /// Whether it counts a list's item. It is then ambiguous if the list has several.
    pub is_item_count: bool,
}

/// One value of an axis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    /// The one spelling by which it is stored and asked for: `c2`.
    pub value: String,
    /// How a reader sees it: "Large convoy (C2)".
    pub text: String,
    /// Other names by which it can be asked for, such as the classes that have a rating.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
}

impl Label {
    pub fn new(value: impl ToString, text: impl Into<String>) -> Self {
        Self { value: value.to_string(), text: text.into(), also: Vec::new() }
    }
}
