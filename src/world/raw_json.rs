//! JSON that is read one level at a time, with each value kept as a slice of the map's text.
//!
//! A slice can be replaced without touching its neighbours. It can also hold half a surrogate pair, which the
//! generator writes into some notes, and which a `String` or a `Value` refuses.

use std::borrow::Borrow;
use std::fmt;

use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, Visitor};
use serde_json::value::RawValue;

use crate::input::cut_name;

/// A JSON string, with U+FFFD for whatever in it is not Unicode.
#[derive(PartialEq, Eq, Hash)]
pub struct LossyText(pub String);

impl Borrow<str> for LossyText {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for LossyText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextVisitor;
        impl Visitor<'_> for TextVisitor {
            type Value = LossyText;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<LossyText, E> {
                Ok(LossyText(String::from_utf8_lossy(bytes).into_owned()))
            }
        }
        // Only as bytes does serde_json give a string that has half a surrogate pair.
        deserializer.deserialize_bytes(TextVisitor)
    }
}

/// One JSON value. Each way of reading it gives `None` if it is of another type.
#[derive(Clone, Copy)]
pub struct RawJson<'a>(pub &'a str);

impl<'de> Deserialize<'de> for RawJson<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Self(raw.get()))
    }
}

impl<'a> RawJson<'a> {
    pub fn text(self) -> Option<String> {
        serde_json::from_str::<LossyText>(self.0).ok().map(|text| text.0)
    }

    /// The generator's forms sometimes store a number as text, so that is read too.
    pub fn number(self) -> Option<f64> {
        self.0.trim_matches('"').trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn list(self) -> Option<Vec<Self>> {
        serde_json::from_str(self.0).ok()
    }

    pub fn object(self) -> Option<RawObject<'a>> {
        serde_json::from_str(self.0).ok().map(RawObject)
    }

    /// Empty if it is not an object.
    pub fn keys(self) -> RawObject<'a> {
        self.object().unwrap_or_default()
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn is_text(self) -> bool {
        self.0.starts_with('"')
    }
}

#[derive(Default)]
pub struct RawObject<'a>(IndexMap<LossyText, RawJson<'a>>);

impl<'a> RawObject<'a> {
    pub fn get(&self, key: &str) -> Option<RawJson<'a>> {
        self.0.get(key).copied()
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, RawJson<'a>)> {
        self.0.iter().map(|(key, &value)| (key.0.as_str(), value))
    }

    /// Empty if the key has no text.
    pub fn text(&self, key: &str) -> String {
        self.get(key).and_then(RawJson::text).unwrap_or_default()
    }

    /// Text that reports repeat, and so within the limit on names.
    pub fn name(&self, key: &str) -> String {
        cut_name(self.text(key))
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.number()
    }

    /// A whole number that is not negative, such as an id.
    pub fn whole<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        self.get(key)?.0.trim_matches('"').parse().ok()
    }

    /// The generator writes a flag as `true` or as a number.
    pub fn flag(&self, key: &str) -> bool {
        self.get(key)
            .is_some_and(|value| value.0 == "true" || value.number().is_some_and(|number| number != 0.0))
    }

    pub fn point(&self, x: &str, y: &str) -> Option<[f64; 2]> {
        Some([self.number(x)?, self.number(y)?])
    }

    pub fn list(&self, key: &str) -> Option<Vec<RawJson<'a>>> {
        self.get(key)?.list()
    }

    /// Empty if the key has no object.
    pub fn object(&self, key: &str) -> Self {
        self.get(key).map(RawJson::keys).unwrap_or_default()
    }
}
