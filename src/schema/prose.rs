//! A key's values and its default in words, for starters and the docs. Names stand in backticks.

use serde_json::Value;

use crate::keys::{IfMissing, Key, Shape};
use crate::text::join;

/// The values that have this shape: "0 to 2", "`ground` or `infantry`".
pub fn values(shape: &Shape) -> String {
    match shape {
        Shape::Any => "anything".to_owned(),
        Shape::Text => "text".to_owned(),
        Shape::Flag => "`true` or `false`".to_owned(),
        Shape::Whole(range) => between(*range.start() as f64, *range.end() as f64),
        Shape::Number(range) => format!("a number, {}", between(*range.start(), *range.end())),
        Shape::Share => "a share, such as `\"40%\"`".to_owned(),
        Shape::Word(words) | Shape::Name(words) => join(words.iter().map(|word| format!("`{word}`")), "or"),
        Shape::Either(shapes) => shapes.iter().map(values).collect::<Vec<_>>().join(", or "),
        Shape::List { item, .. } => match &**item {
            Shape::Word(words) => {
                format!("a list of any of {}", join(words.iter().map(|word| format!("`{word}`")), "and"))
            }
            _ => "a list".to_owned(),
        },
        Shape::Table(_) | Shape::Map { .. } => "a group of keys".to_owned(),
    }
}

/// What holds if the key is left out. It is `None` for a key that must be given, and empty if nothing does.
pub fn if_missing(key: &Key) -> Option<String> {
    Some(match &key.if_missing {
        IfMissing::Required => return None,
        IfMissing::Default(Value::Object(_)) => String::new(),
        IfMissing::Default(value) => written(value),
        IfMissing::Inherited(value) => format!("as in the rule set, normally {}", written(value)),
        IfMissing::Described(description) => (*description).to_owned(),
    })
}

fn written(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::String(word) => format!("`{word}`"),
        other => format!("`{other}`"),
    }
}

fn between(least: f64, most: f64) -> String {
    /// A limit this large is only there to stop absurd input, and would distract a reader.
    const UNREACHED: f64 = 1e6;
    match (least <= -UNREACHED, most >= UNREACHED) {
        (true, true) => "any whole number".to_owned(),
        (false, true) => format!("{least} or more"),
        _ => format!("{least} to {most}"),
    }
}
