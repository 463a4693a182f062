//! Inputs' values, between the JSON in which they are read and the values that a script works with.

use serde_json::Value as Json;

use super::fault::Ran;
use super::portable::PortableValue;
use crate::dice::pool::Pool;
use crate::game::{DiceValue, InputField, InputKind};

impl PortableValue {
    /// `json` is a value that has been read as this `kind`.
    pub fn of_input(kind: &InputKind, json: &Json) -> Ran<Self> {
        Ok(match (kind, json) {
            (InputKind::Dice(_), _) => {
                let text = json.as_str().map_or_else(|| json.to_string(), str::to_owned);
                let DiceValue { count, sides, modifier } = DiceValue::parse(&text).expect("it has been read");
                Self::Pool(Box::new(Pool::new(count, sides)?.plus_number(modifier)?))
            }
            (InputKind::Record(fields), _) => Self::of_record(fields, json)?,
            (InputKind::List { fields, .. }, Json::Array(items)) => {
                Self::List(items.iter().map(|item| Self::of_record(fields, item)).collect::<Ran<_>>()?)
            }
            _ => Self::from_json(json),
        })
    }

    fn of_record(fields: &[InputField], json: &Json) -> Ran<Self> {
        let entry = |field: &InputField| {
            Ok((field.name.as_str().into(), Self::of_input(&field.kind, &json[&field.name])?))
        };
        Ok(Self::Map(fields.iter().map(entry).collect::<Ran<_>>()?))
    }

    fn from_json(json: &Json) -> Self {
        match json {
            Json::Null => Self::Nothing,
            Json::Bool(flag) => Self::Flag(*flag),
            Json::Number(number) => number
                .as_i64()
                .map_or_else(|| Self::Fraction(number.as_f64().unwrap_or(0.0).to_bits()), Self::Whole),
            Json::String(text) => Self::Text(text.as_str().into()),
            Json::Array(items) => Self::List(items.iter().map(Self::from_json).collect()),
            Json::Object(entries) => Self::Map(
                entries.iter().map(|(key, item)| (key.as_str().into(), Self::from_json(item))).collect(),
            ),
        }
    }

    /// As a scenario would give it. What no input can be is null, which each refuses.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Flag(flag) => (*flag).into(),
            Self::Whole(whole) => (*whole).into(),
            Self::Fraction(bits) => f64::from_bits(*bits).into(),
            Self::Text(text) => (**text).into(),
            Self::Dice(dice) => format!("{}d{}", dice.count, dice.sides).into(),
            Self::Pool(pool) if pool.count() == 0 => pool.modifier().into(),
            Self::Pool(pool) => pool.to_string().into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(entries) => {
                entries.iter().map(|(key, item)| (key.to_string(), item.to_json())).collect()
            }
            Self::Nothing | Self::AtLeast(..) | Self::AtMost(..) | Self::Range { .. } | Self::Unread => {
                Json::Null
            }
        }
    }
}
