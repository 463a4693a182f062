//! Values in words.

use itertools::Itertools;

use super::store::Store;
use super::value::{PlainDice, Shape, Value};

/// What a player would call this kind of value.
pub fn kind_name(value: &Value, store: &Store) -> &'static str {
    match value {
        Value::Nothing => "nothing",
        Value::Flag(_) => "true or false",
        Value::Whole(_) | Value::Above(_) => "whole number",
        Value::Fraction(_) => "fraction",
        Value::Word(_) => "text",
        Value::AtLeast(..) | Value::AtMost(..) => "dice with a target",
        Value::Pool(index) if store.pool(*index).has_target() => "dice with a target",
        Value::Dice(_) | Value::Pool(_) => "dice",
        Value::Unread | Value::Random(_) => "value",
        Value::Items(items) => match items.shape {
            Shape::List => "list",
            Shape::Map(_) => "map",
            Shape::Range { .. } => "range",
        },
    }
}

fn dice(PlainDice { count, sides }: PlainDice) -> String {
    if count == 1 { format!("d{sides}") } else { format!("{count}d{sides}") }
}

/// A value as the log shows it. An army leaves out the kinds that it has none of.
pub fn shown(value: &Value, store: &Store) -> String {
    match value {
        Value::Nothing => "nothing".to_owned(),
        Value::Flag(flag) => flag.to_string(),
        Value::Whole(whole) => whole.to_string(),
        Value::Fraction(number) => {
            // Small ones keep their digits, or they would read as 0.
            let scale = if number.abs() < 0.1 { 1e6 } else { 100.0 };
            ((number * scale).round() / scale).to_string()
        }
        Value::Word(word) => store.text(*word).to_owned(),
        Value::Dice(plain) => dice(*plain),
        Value::AtLeast(plain, least) => format!("{} needing {least} or more", dice(*plain)),
        Value::AtMost(plain, most) => format!("{} needing {most} or less", dice(*plain)),
        Value::Pool(index) => store.pool(*index).to_string(),
        Value::Above(number) => format!("over {number}"),
        Value::Unread | Value::Random(_) => "…".to_owned(),
        Value::Items(items) => match &items.shape {
            Shape::List => items.values().iter().map(|item| shown(item, store)).join(", "),
            Shape::Range { is_inclusive } => {
                let ends = items.values()[..2].iter().map(|end| shown(end, store));
                ends.format(if *is_inclusive { "..=" } else { ".." }).to_string()
            }
            Shape::Map(keys) => {
                let present = keys
                    .words
                    .iter()
                    .zip(items.values())
                    .filter(|(_, item)| !matches!(item, Value::Whole(0)));
                let told = present.map(|(&key, item)| entry(store.text(key), item, store)).join(", ");
                if told.is_empty() { "nothing".to_owned() } else { told }
            }
        },
    }
}

fn entry(key: &str, item: &Value, store: &Store) -> String {
    match item {
        Value::Whole(count) => store.labels.counted(*count, key),
        _ => format!("{} ({})", store.labels.singular(key), shown(item, store)),
    }
}

/// A value as a script would write it.
pub fn written(value: &Value, store: &Store) -> String {
    if let Some((keys, items)) = value.as_map() {
        let entries = keys
            .iter()
            .zip(items)
            .map(|(&key, item)| format!("{:?}: {}", store.text(key), written(item, store)));
        return format!("#{{{}}}", entries.format(", "));
    }
    match (value, value.as_list()) {
        (_, Some(items)) => format!("[{}]", items.iter().map(|item| written(item, store)).format(", ")),
        (Value::Word(word), _) => format!("{:?}", store.text(*word)),
        _ => shown(value, store),
    }
}
