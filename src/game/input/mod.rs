//! The keys that a script declares for its scenarios. They are declarations like a built-in game's, whose
//! values are read as JSON.

mod dice;
mod kind;
mod labels;
mod nouns;
mod summary;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde_json::Value;

pub use self::dice::{DiceLimits, DiceValue};
pub use self::kind::{InputField, InputKind};
pub use self::labels::Labels;
pub use self::nouns::find_noun;
use crate::input::{Error, Node, Result};
use crate::keys::{IfMissing, Key, Shape};
use crate::text::fold;

/// The scenario's key that lists further attacks on what is left of the defenders.
pub const WAVES: &str = "waves";
/// The scenario's key for an attack on the winners: one fight, or a list of waves.
pub const COUNTERATTACK: &str = "counterattack";

/// What the names of a counterattack's metrics start with.
pub const COUNTER_PREFIX: &str = "counter_";

/// The most waves after the first fight, and the most in a counterattack.
pub const WAVE_LIMIT: usize = 20;

/// The fights that a scenario lists under [`WAVES`] or [`COUNTERATTACK`].
pub fn sequel_fights<'a>(scenario: &'a Node, key: &str) -> &'a [Node] {
    let is_none = |entry: &Node| matches!(entry.as_text().map(fold).as_deref(), Some("" | "none"));
    scenario.entry(key).filter(|entry| !is_none(entry)).map_or(&[], Node::items)
}

/// What a script offers to those who set it up.
#[derive(Clone, Default)]
pub struct ScriptInterface {
    pub inputs: Vec<ScriptInput>,
    pub labels: Arc<Labels>,
    /// The inputs that are the attacking and the defending army.
    pub sides: Option<[String; 2]>,
    /// By kind of unit.
    pub costs: Vec<(String, f64)>,
    /// The inputs that turn on choices which are off unless asked for.
    pub advice_inputs: Option<Value>,
    /// Which of [`WAVES`] and [`COUNTERATTACK`] its scenarios may have.
    pub sequels: Vec<&'static str>,
}

impl ScriptInterface {
    pub fn input(&self, name: &str) -> Option<&ScriptInput> {
        self.inputs.iter().find(|input| input.key.name == name)
    }

    /// The declarations of its [`Self::sequels`].
    pub fn sequel_keys(&self) -> Vec<Key> {
        let optional = |key: Key| Key { if_missing: IfMissing::Described(""), ..key };
        let fight = Shape::Table(self.inputs.iter().map(|input| optional(input.key.clone())).collect());
        let key = |&name: &&str| {
            let help = match name {
                WAVES => {
                    "Further attacks on the defenders that are left. Each has the inputs that differ from the fight before."
                }
                _ => {
                    "An attack on the winners, or a list of waves. Each has the inputs that differ from the fight before."
                }
            };
            Key {
                help: help.to_owned(),
                ..optional(Key::new(name, Shape::list(fight.clone(), 0..=WAVE_LIMIT).or(fight.clone())))
            }
        };
        self.sequels.iter().map(key).collect()
    }

    /// The pairs of inputs that say the same of each side, such as `attackers_lose` and `defenders_lose`.
    pub fn twins(&self) -> Vec<[&ScriptInput; 2]> {
        let Some([attackers, defenders]) = &self.sides else { return Vec::new() };
        let twin_of = |own: &ScriptInput| {
            let ending = own
                .key
                .name
                .strip_prefix(attackers)
                .filter(|rest| rest.is_empty() || rest.starts_with('_'))?;
            self.input(&format!("{defenders}{ending}"))
        };
        self.inputs.iter().filter_map(|own| Some([own, twin_of(own)?])).collect()
    }

    pub fn is_a_side(&self, input: &ScriptInput) -> bool {
        self.sides.iter().flatten().any(|side| *side == input.key.name)
    }

    /// The inputs that count each kind of unit.
    pub fn armies(&self) -> impl Iterator<Item = &ScriptInput> + Clone {
        self.inputs.iter().filter(|input| !input.kind.unit_kinds().is_empty())
    }
}

/// One of a script's keys, with its value in a scenario.
#[derive(Clone, Debug)]
pub struct ScriptInput {
    pub key: Key,
    pub kind: InputKind,
    pub value: Value,
    /// The heading that a form folds it under.
    pub section: Option<String>,
}

impl ScriptInput {
    /// Reads the input from a scenario.
    pub fn read(field: InputField, section: Option<String>, scenario: &Node) -> Result<Self> {
        let declaration = field.declaration();
        let value = match scenario.entry(&field.name) {
            Some(given) => declaration.read(given)?,
            None => field.default,
        };
        Ok(Self { key: declaration.key().clone(), kind: field.kind, value, section })
    }

    pub fn default(&self) -> &Value {
        self.key.default().expect("every input has a default")
    }

    /// The same input with another value.
    pub fn with_value(&self, given: &Node) -> Result<Self> {
        Ok(Self { value: self.kind.declaration().read(given)?, ..self.clone() })
    }
}

impl InputField {
    /// Checks a script's `default`, and keeps it in the form that is read.
    pub fn new(name: &str, help: &str, kind: InputKind, default: &Value) -> Result<Self> {
        let default = kind.declaration().read(&Node::from_json(name, "", default)).map_err(|error| {
            Error::new(format!("the default of `{name}` is not among the values that it allows"))
                .hint(error.advice().unwrap_or(error.cause()))
        })?;
        Ok(Self { name: name.to_owned(), help: help.to_owned(), kind, default })
    }
}
