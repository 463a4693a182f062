//! Keys as a JSON Schema, with which an editor completes a file and marks its slips. Draft 7 is the one
//! that editors know best. A schema knows only the usual spelling of each key and word.

use serde_json::{Map, Value, json};

use super::prose;
use crate::input::SCHEMA_KEY;
use crate::keys::{IfMissing, Key, Shape, long_text};

/// `what` names the kind of file.
pub fn of_file(what: &str, keys: &[Key]) -> Value {
    let own_address = long_text().optional().named(SCHEMA_KEY, "Where this schema is.").key().clone();
    let mut schema = of_table(&[&[own_address], keys].concat());
    schema[SCHEMA_KEY] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = format!("Sandtable: {what}").into();
    schema
}

fn of_table(keys: &[Key]) -> Value {
    let required =
        keys.iter().filter(|key| key.if_missing == IfMissing::Required).map(|key| key.name.as_str());
    json!({
        "type": "object",
        "properties": properties(keys),
        "required": Value::from_iter(required),
        "additionalProperties": false,
    })
}

fn properties(keys: &[Key]) -> Map<String, Value> {
    keys.iter().map(|key| (key.name.clone(), of_key(key))).collect()
}

fn of_key(key: &Key) -> Value {
    let mut schema = of_shape(&key.shape);
    if !key.help.is_empty() {
        schema["description"] = key.help.as_str().into();
    }
    // A script's army may be written as "3 infantry, 2 tanks".
    if key.default().is_some_and(|default| prose::army(key, default).is_some()) {
        schema["type"] = json!(["object", "string"]);
    }
    if let Some(default) = key.default() {
        schema["default"] = default.clone();
    }
    schema
}

fn of_shape(shape: &Shape) -> Value {
    match shape {
        Shape::Any => json!({}),
        Shape::Text => json!({"type": "string"}),
        Shape::Dice(_) => json!({"type": "string", "pattern": "^[0-9]*[dD][0-9]+([+-][0-9]+)?$"}),
        Shape::Flag => json!({"type": "boolean"}),
        Shape::Whole(range) => json!({"type": "integer", "minimum": range.start(), "maximum": range.end()}),
        Shape::Number(range) => json!({"type": "number", "minimum": range.start(), "maximum": range.end()}),
        Shape::Share => {
            any_of([of_shape(&Shape::Text), json!({"type": "number", "exclusiveMinimum": 0, "maximum": 100})])
        }
        Shape::Word(words) => json!({"enum": words}),
        Shape::Name(names) => any_of([json!({"enum": names}), of_shape(&Shape::Text)]),
        Shape::Either(shapes) => any_of(shapes.iter().map(of_shape)),
        Shape::List { item, length, item_change } => {
            let mut list = json!({"type": "array", "items": of_shape(item), "minItems": length.start()});
            if *length.end() < usize::MAX {
                list["maxItems"] = json!(length.end());
            }
            match item_change {
                Some(change) => any_of([list, by_item_number(change)]),
                None => list,
            }
        }
        Shape::Table(keys) => of_table(keys),
        Shape::Map { known, entry } => {
            json!({"type": "object", "properties": properties(known), "additionalProperties": of_shape(entry)})
        }
    }
}

fn any_of(schemas: impl IntoIterator<Item = Value>) -> Value {
    json!({"anyOf": Value::from_iter(schemas)})
}

fn by_item_number(change: &Shape) -> Value {
    json!({"type": "object", "patternProperties": {"^[0-9]+$": of_shape(change)}, "additionalProperties": false})
}
