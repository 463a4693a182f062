//! The tree that TOML, JSON and arguments are all read into.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Error, Place};
use crate::text::{fold, shorten};

/// A value, with the key it stands under and the places of both.
#[derive(Clone, Debug)]
pub struct Node {
    /// The key as typed. The items of a list have the list's key.
    pub(super) key: Arc<str>,
    pub(super) key_place: Place,
    pub(super) place: Place,
    pub(super) value: Value,
}

/// Nodes are equal if they say the same, wherever they were written.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// Numbers and flags too: the key decides how a value is read, so `1` and `"1"` are alike.
    Text(String),
    List(Vec<Node>),
    /// By folded key.
    Table(IndexMap<String, Node>),
}

impl Node {
    pub(super) fn new(key: &str, place: Place, value: Value) -> Self {
        Self { key: key.into(), key_place: place.clone(), place, value }
    }

    /// A table with no keys, which no file holds.
    pub fn empty_table() -> Self {
        Self::new("", Place::Argument("".into()), Value::Table(IndexMap::new()))
    }

    /// A list in the place of its first item. `None` if there are no items.
    pub fn list_of(items: Vec<Node>) -> Option<Self> {
        let first = items.first()?.clone();
        Some(Self { value: Value::List(items), ..first })
    }

    /// Another text in this node's place, such as one step of a range.
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self { value: Value::Text(text.into()), ..self.clone() }
    }

    /// Another value in this node's place.
    pub fn with_json(&self, json: &serde_json::Value) -> Self {
        let mut node = Self::from_json(&self.key, "", json);
        node.move_to(&self.place);
        node
    }

    fn move_to(&mut self, place: &Place) {
        (self.key_place, self.place) = (place.clone(), place.clone());
        match &mut self.value {
            Value::Text(_) => {}
            Value::List(items) => items.iter_mut().for_each(|item| item.move_to(place)),
            Value::Table(table) => table.values_mut().for_each(|entry| entry.move_to(place)),
        }
    }

    /// The same value under another key, which is written where the value is.
    pub fn with_key(self, key: &str) -> Self {
        Self { key: key.into(), key_place: self.place.clone(), ..self }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub fn as_text(&self) -> Option<&str> {
        self.verbatim().map(str::trim)
    }

    /// The text with any white space around it kept.
    pub fn verbatim(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// From JSON that no file holds. Each value's place is its dotted `path`.
    pub fn from_json(key: &str, path: &str, json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        let below = |step: &str| if path.is_empty() { step.to_owned() } else { format!("{path}.{step}") };
        let value = match json {
            Json::Object(entries) => {
                let entry =
                    |(key, entry): (&String, _)| (fold(key), Self::from_json(key, &below(key), entry));
                Value::Table(entries.iter().map(entry).collect())
            }
            Json::Array(items) => {
                let item = |(index, item): (usize, _)| Self::from_json(key, &below(&index.to_string()), item);
                Value::List(items.iter().enumerate().map(item).collect())
            }
            Json::String(text) => Value::Text(text.clone()),
            Json::Null => Value::Text(String::new()),
            plain => Value::Text(plain.to_string()),
        };
        Self::new(key, Place::Argument(path.into()), value)
    }

    /// As JSON, which reads back as the same node.
    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Text(text) => match text.parse::<serde_json::Value>() {
                // Text such as "1.50" stays text, since as a number it would be written back otherwise.
                Ok(value) if (value.is_boolean() || value.is_number()) && format!("{value}") == *text => {
                    value
                }
                _ => text.as_str().into(),
            },
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Table(table) => {
                table.values().map(|entry| (entry.key.to_string(), entry.to_json())).collect()
            }
        }
    }

    /// An error that points at the value.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).at(&self.place)
    }

    /// An error that points at the key.
    pub fn key_error(&self, message: impl Into<String>) -> Error {
        Error::new(message).at(&self.key_place)
    }

    /// Says that the key cannot have this value; the caller hints at what it can have.
    pub fn refusal(&self) -> Error {
        let found = match &self.value {
            Value::Text(text) if text.trim().is_empty() => "empty".to_owned(),
            Value::Text(text) => format!("`{}`", shorten(text)),
            Value::List(items) if items.is_empty() => "an empty list".to_owned(),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table of keys".to_owned(),
        };
        self.error(format!("`{}` cannot be {found}", shorten(&self.key)))
    }
}
