//! The values that a save gives for the keys of a `reinforcement` scenario, each with its source.

use std::collections::HashMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::game::words;
use crate::games::reinforcement::CALL_KEYS;
use crate::keys::{Shape, walk};
use crate::text::shorten;

/// Why a value is not known.
#[derive(Clone, Debug, PartialEq)]
pub enum Unknown {
    NotFound,
    /// With the save's own text.
    NotUnderstood(String),
    /// MekHQ keeps it from the player.
    Hidden,
}

/// A value from a save, or why there is none.
pub type Reading<T> = Result<T, Unknown>;

impl Unknown {
    pub fn not_understood(text: &str) -> Self {
        Self::NotUnderstood(shorten(text))
    }

    /// An entry for the list of what is missing.
    pub fn describe(&self, what: &str) -> String {
        match self {
            Self::NotUnderstood(text) => format!("{what} (the save has `{text}`, which is not understood)"),
            Self::NotFound | Self::Hidden => what.to_owned(),
        }
    }

    /// A note that a value is not known, with what has been taken for granted in its place.
    pub fn assumption(&self, what: &str, assumed: &str) -> String {
        let problem = match self {
            Self::NotUnderstood(text) => format!("is `{text}`, which is not understood"),
            Self::NotFound | Self::Hidden => "is not found".to_owned(),
        };
        format!("{what} {problem}, so check in MekHQ that {assumed}.")
    }
}

/// For a value that MekHQ leaves out of a save while it has its default.
pub fn or_default<T>(reading: Reading<T>, default: T) -> Reading<T> {
    match reading {
        Err(Unknown::NotFound) => Ok(default),
        other => other,
    }
}

/// Serialises a value that is not known as null.
pub fn or_null<T: Serialize, S: Serializer>(reading: &Reading<T>, serializer: S) -> Result<S::Ok, S::Error> {
    reading.as_ref().ok().serialize(serializer)
}

words!(
    /// A `default` is what MekHQ itself uses. An `assumed` value is only likely, so its odds are not exact.
    ValueSource {
        Save "save", Estimate "estimate", Default "default", Assumed "assumed", Setting "--set",
        NotFound "not found", NotUnderstood "not understood", Hidden "hidden",
    }
);

/// A value that went into the odds.
#[derive(Clone, Serialize)]
pub struct UsedValue {
    /// Null if it is not known.
    pub value: Value,
    pub from: ValueSource,
    /// The save's text, if that is not understood.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<String>,
}

impl UsedValue {
    pub(super) fn new(value: impl Into<Value>, from: ValueSource) -> Self {
        Self { value: value.into(), from, saved: None }
    }

    pub(super) fn unknown(cause: Unknown) -> Self {
        let (from, saved) = match cause {
            Unknown::NotFound => (ValueSource::NotFound, None),
            Unknown::NotUnderstood(text) => (ValueSource::NotUnderstood, Some(text)),
            Unknown::Hidden => (ValueSource::Hidden, None),
        };
        Self { value: Value::Null, from, saved }
    }
}

/// Values by the keys of a `reinforcement` scenario.
#[derive(Clone, Default, Serialize)]
pub struct CallValues(pub IndexMap<String, UsedValue>);

impl CallValues {
    pub(super) fn add_saved(&mut self, key: &str, reading: Reading<impl Into<Value>>) {
        self.add(key, reading, ValueSource::Save);
    }

    /// A number that the key does not take counts as not understood.
    pub(super) fn add(&mut self, key: &str, reading: Reading<impl Into<Value>>, from: ValueSource) {
        let value = reading.map(Into::into).and_then(|value: Value| match value.as_i64() {
            Some(number) if !takes_number(&SHAPES[key], number) => {
                Err(Unknown::NotUnderstood(number.to_string()))
            }
            _ => Ok(value),
        });
        self.0.insert(
            key.to_owned(),
            value.map_or_else(UsedValue::unknown, |value| UsedValue::new(value, from)),
        );
    }

    /// These values, followed by the `others`.
    pub(super) fn with(&self, others: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(others.0.clone()).collect())
    }

    /// `None` if the key is absent, or its value is not known.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key).map(|used| &used.value).filter(|value| !value.is_null())
    }
}

/// What each key takes, by its dotted path.
static SHAPES: LazyLock<HashMap<String, Shape>> =
    LazyLock::new(|| walk(&CALL_KEYS).into_iter().map(|(path, key)| (path, key.shape.clone())).collect());

fn takes_number(shape: &Shape, number: i64) -> bool {
    match shape {
        Shape::Whole(range) => range.contains(&number),
        Shape::Either(shapes) => shapes.iter().any(|shape| takes_number(shape, number)),
        _ => false,
    }
}

/// The words that a key takes. Empty if it takes anything else too.
pub fn allowed_words(key: &str) -> &'static [String] {
    match SHAPES.get(key) {
        Some(Shape::Word(words) | Shape::Name(words)) => words,
        _ => &[],
    }
}
