//! A key's values and its default in words, for starters and the docs. Names stand in backticks.

use serde_json::Value;

use crate::keys::{IfMissing, Key, Shape};
use crate::text::join;

/// The values that have this shape: "0 to 2", "`ground` or `infantry`".
pub fn values(shape: &Shape) -> String {
    match shape {
        Shape::Any => "anything".to_owned(),
        Shape::Text => "text".to_owned(),
        Shape::Dice(wording) => wording.clone(),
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

/// As [`values`], but an army has its kinds, and a group or a list of groups the names of its keys.
pub fn values_of(key: &Key) -> String {
    let names = |keys: &[Key]| join(keys.iter().map(|inner| format!("`{}`", inner.name)), "and");
    match (&key.shape, key.shape.keys()) {
        (Shape::Either(shapes), _) if !shapes[0].keys().is_empty() => {
            "a group of the game's keys, or a list of such groups".to_owned()
        }
        (shape, []) => values(shape),
        (Shape::List { .. }, keys) => format!("a list of groups with {}", names(keys)),
        (_, keys) if is_an_army(keys) => format!("{} each of {}", values(&keys[0].shape), names(keys)),
        (_, keys) => format!("a group with {}", names(keys)),
    }
}

fn is_an_army(keys: &[Key]) -> bool {
    keys.iter().all(|kind| kind.help.is_empty() && matches!(kind.shape, Shape::Whole(_)))
}

/// A value of this key in words, if that is a script's army.
pub fn army(key: &Key, value: &Value) -> Option<String> {
    let counts = value.as_object().filter(|counts| !counts.is_empty() && is_an_army(key.shape.keys()))?;
    let present = counts.iter().filter(|&(_, count)| count != 0);
    let kinds = present.map(|(kind, count)| format!("`{kind}` {count}")).collect::<Vec<_>>();
    Some(if kinds.is_empty() { "none".to_owned() } else { kinds.join(", ") })
}

/// A script's help may lack its full stop.
pub fn sentence(help: &str) -> String {
    if help.is_empty() || help.ends_with(['.', '?', '!']) { help.to_owned() } else { format!("{help}.") }
}

/// What holds if the key is left out. It is `None` for a key that must be given, and empty if nothing does.
pub fn if_missing(key: &Key) -> Option<String> {
    Some(match &key.if_missing {
        IfMissing::Required => return None,
        IfMissing::Default(table @ Value::Object(_)) => army(key, table).unwrap_or_default(),
        IfMissing::Default(value) => written(value),
        IfMissing::Inherited(value) => format!("as in the rule set, normally {}", written(value)),
        IfMissing::Described(description) => (*description).to_owned(),
    })
}

fn written(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::String(word) => format!("`{word}`"),
        Value::Array(words) if words.is_empty() => "none".to_owned(),
        Value::Array(words) if words.iter().all(Value::is_string) => {
            words.iter().map(written).collect::<Vec<_>>().join(", ")
        }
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
