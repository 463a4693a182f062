//! The few shapes that a value can have, as JSON Schema. Draft 7 is the one that editors know best.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use crate::input::Node;

/// A name, what it means, and its shape. A name that ends in `!` must be given.
pub type Key<'a> = (&'a str, &'a str, Value);

pub fn text() -> Value {
    json!({"type": "string"})
}

pub fn flag() -> Value {
    json!({"type": "boolean"})
}

pub fn whole(range: RangeInclusive<i64>) -> Value {
    json!({"type": "integer", "minimum": range.start(), "maximum": range.end()})
}

pub fn number(range: RangeInclusive<f64>) -> Value {
    json!({"type": "number", "minimum": range.start(), "maximum": range.end()})
}

pub fn word<W: Into<Value>>(words: impl IntoIterator<Item = W>) -> Value {
    json!({"enum": Value::from_iter(words)})
}

pub fn either(one: Value, other: Value) -> Value {
    json!({"anyOf": [one, other]})
}

pub fn list(item: Value) -> Value {
    json!({"type": "array", "items": item})
}

/// A table with no other keys.
pub fn table<'a>(keys: impl IntoIterator<Item = Key<'a>>) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for (name, meaning, mut shape) in keys {
        if !meaning.is_empty() {
            shape["description"] = meaning.into();
        }
        required.extend(name.strip_suffix('!'));
        properties.insert(name.trim_end_matches('!').to_owned(), shape);
    }
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

/// A table whose keys the user chooses, with some `usual` ones to offer.
pub fn open<'a>(usual: impl IntoIterator<Item = &'a str>, entry: Value) -> Value {
    let properties: Map<_, _> = usual.into_iter().map(|key| (key.to_owned(), entry.clone())).collect();
    json!({"type": "object", "properties": properties, "additionalProperties": entry})
}

/// Changes to a part of a rules file: its keys are offered, each with its own value. New rows may be added.
pub fn changes(rules: &Node) -> Value {
    match rules.entries() {
        Ok(entries) => {
            let entries = entries.map(|entry| (entry.key().to_owned(), changes(entry)));
            json!({"properties": Map::from_iter(entries)})
        }
        Err(_) => json!({"default": rules.to_json()}),
    }
}

/// The keys of the table at a `path` in a rules file.
pub fn keys_at<'a>(rules: &'a Node, path: &[&str]) -> impl Iterator<Item = &'a str> + use<'a> {
    let table = path.iter().try_fold(rules, |table, key| table.entry(key));
    table.and_then(|table| table.entries().ok()).into_iter().flatten().map(Node::key)
}

/// A list that cannot be empty.
pub fn some_of(item: Value) -> Value {
    json!({"type": "array", "items": item, "minItems": 1})
}

/// One of a rules file's rule sets, or one that house rules add.
pub fn rule_set(rules: &Node) -> Key<'static> {
    ("rules", "The rule set", either(word(keys_at(rules, &["rule_sets"])), text()))
}
