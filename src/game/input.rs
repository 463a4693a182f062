//! The keys that a script declares for its scenarios. They are declarations like a built-in game's, whose
//! values are read as JSON.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde_json::Value;

use crate::input::{Error, Node, Result};
use crate::keys::{self, Declaration, IfMissing, Key, Shape};
use crate::text::minus;

/// One of a script's keys, with its value in a scenario.
#[derive(Clone, Debug)]
pub struct ScriptInput {
    pub key: Key,
    pub value: Value,
}

/// The kinds of input.
impl ScriptInput {
    pub fn whole(allowed: RangeInclusive<i64>) -> Declaration<Value> {
        keys::whole(allowed).map(Value::from)
    }

    pub fn flag() -> Declaration<Value> {
        keys::flag().map(Value::from)
    }

    pub fn word(words: Vec<String>) -> Declaration<Value> {
        keys::one_of(as_strs(&words)).map(move |index| words[index].as_str().into())
    }

    /// A count within the range for each of these kinds. A kind that is left out has the least.
    pub fn counts(kinds: Vec<String>, allowed: RangeInclusive<i64>) -> Declaration<Value> {
        let count = keys::whole(allowed.clone()).default(*allowed.start());
        let shape = keys::table_of(&as_strs(&kinds).collect_vec(), |_| count.clone()).into_shape();
        // A script spells its kinds as it likes, so they are matched as words and not as keys.
        Declaration::new(shape, move |node| {
            let mut counts = vec![*allowed.start(); kinds.len()];
            for entry in node.entries()? {
                let kind = entry.with_text(entry.key()).word(as_strs(&kinds)).map_err(|_| {
                    let error = entry.key_error(format!("`{}` has no kind `{}`", node.key(), entry.key()));
                    error.choices(entry.key(), as_strs(&kinds))
                })?;
                counts[kind] = count.read(entry)?;
            }
            Ok(kinds.iter().cloned().zip(counts).collect())
        })
    }

    /// These words in any order. Those left out come last.
    pub fn order(words: Vec<String>) -> Declaration<Value> {
        let shape = Shape::list(Shape::Word(words.clone()), 0..=words.len());
        Declaration::new(shape, move |node| {
            let listed: Vec<usize> =
                node.comma_separated().iter().map(|word| word.word(as_strs(&words))).try_collect()?;
            if let Some(&twice) = listed.iter().duplicates().next() {
                return Err(node.error(format!("`{}` is listed twice", words[twice])).hint("list each once"));
            }
            let order = listed.into_iter().chain(0..words.len()).unique();
            Ok(order.map(|index| words[index].as_str()).collect())
        })
    }
}

fn as_strs(words: &[String]) -> impl Iterator<Item = &str> + Clone {
    words.iter().map(String::as_str)
}

impl ScriptInput {
    /// Checks a script's `default` for an input, and reads the input from a scenario.
    pub fn read(declaration: &Declaration<Value>, default: &Value, scenario: &Node) -> Result<Self> {
        let name = &declaration.key().name;
        let default = declaration.read(&Node::from_json(name, "", default)).map_err(|error| {
            Error::new(format!("the default of `{name}` is not among the values that it allows"))
                .hint(error.advice().unwrap_or_default())
        })?;
        let value = match scenario.entry(name) {
            Some(given) => declaration.read(given)?,
            None => default.clone(),
        };
        Ok(Self { key: Key { if_missing: IfMissing::Default(default), ..declaration.key().clone() }, value })
    }

    pub fn default(&self) -> &Value {
        self.key.default().expect("every input has a default")
    }

    /// Its part in the summary of a set-up. There is none if it is off, 0 or in order, as by default.
    pub fn summary_part(&self) -> Option<String> {
        let name = self.key.name.replace('_', " ");
        let is_default = self.value == *self.default();
        let plain =
            |value: &Value| value.as_str().map_or_else(|| minus(value), |word| word.replace('_', " "));
        let value = match &self.value {
            Value::Bool(true) => return Some(name),
            Value::Bool(false) | Value::Array(_) if is_default => return None,
            value if *value == 0 && is_default => return None,
            Value::Bool(false) => return Some(format!("no {name}")),
            Value::Array(words) => words.iter().map(plain).join(", "),
            Value::Object(counts) if counts.values().all(|count| count == 0) => "none".to_owned(),
            Value::Object(counts) => {
                let present = counts.iter().filter(|(_, count)| **count != 0);
                present.map(|(kind, count)| format!("{count} {}", kind.replace('_', " "))).join(", ")
            }
            value => plain(value),
        };
        Some(format!("{name} {value}"))
    }
}
