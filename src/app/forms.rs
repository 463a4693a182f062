//! The fields of the app's forms, made from the declarations of their keys.

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use crate::keys::{IfMissing, Key, Placement, Shape};
use crate::text::capital;

/// Each as it is stored, and as it is shown.
pub type Choices = Vec<(String, String)>;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Field {
    /// Dotted, from the set-up or from the item that the form is for.
    pub key: String,
    pub label: String,
    pub help: String,
    /// What holds if it is left out.
    pub usual: String,
    pub input: Widget,
    /// Other values that a stored set-up may have, each with the option that it stands for.
    pub synonyms: Choices,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Widget {
    Choice {
        options: Choices,
    },
    /// `start` is what the buttons step from while the field is empty.
    Whole {
        least: i64,
        most: i64,
        start: i64,
    },
    Flag,
    /// Any of some options, which may be taken in an order.
    Words {
        options: Choices,
        is_ordered: bool,
    },
    /// Dice, or a whole number between these.
    Dice {
        least: i64,
        most: i64,
    },
    Amount,
    /// A share, which is typed and shown as a percentage.
    Percent,
    Text,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    pub main: Vec<Field>,
    /// Shown on request.
    pub more: Vec<Field>,
}

impl Form {
    /// The form for a table of keys. A list in it is left out, since each of its items has a form.
    pub fn of(keys: &[Key]) -> Self {
        let mut form = Self { main: Vec::new(), more: Vec::new() };
        form.add(keys, "");
        form
    }

    /// The form for each item of the list of this name.
    pub fn of_items(keys: &[Key], list: &str) -> Self {
        Self::of(keys.iter().find(|key| key.name == list).expect("the list is declared").shape.keys())
    }

    fn add(&mut self, keys: &[Key], prefix: &str) {
        for key in keys.iter().filter(|key| key.placement != Placement::Hidden) {
            if let Shape::Table(inner) = &key.shape {
                self.add(inner, &format!("{prefix}{}.", key.name));
            }
            match Field::of(key, prefix) {
                // The main fields are known to any player, and must fit a phone.
                Some(field) if key.placement == Placement::Main => {
                    self.main.push(Field { help: String::new(), ..field })
                }
                Some(field) => self.more.push(Field { help: help_text(key, &field.input), ..field }),
                None => {}
            }
        }
    }
}

impl Field {
    /// `None` for a key that no single control can hold. `prefix` is the dotted path to the key's table.
    pub fn of(key: &Key, prefix: &str) -> Option<Self> {
        let mut input = widget(key)?;
        let mut usual = match &key.if_missing {
            IfMissing::Required => String::new(),
            IfMissing::Default(value) => as_typed(value),
            IfMissing::Inherited(_) => "usual".to_owned(),
            IfMissing::Described(description) => (*description).to_owned(),
        };
        // Where leaving the key out is none of its values, a choice needs an option for that.
        if let Widget::Choice { options } = &mut input
            && !matches!(key.if_missing, IfMissing::Default(_))
            && !usual.is_empty()
        {
            options.insert(0, (String::new(), capital(&std::mem::take(&mut usual))));
        }
        Some(Self {
            key: format!("{prefix}{}", key.name),
            label: key.label(),
            help: key.help.clone(),
            usual,
            input,
            synonyms: key
                .synonyms
                .iter()
                .map(|(synonym, word)| (synonym.clone(), (*word).to_owned()))
                .collect(),
        })
    }
}

/// With quotation marks in their place.
pub fn without_backticks(text: &str) -> String {
    let mut marks = ["“", "”"].into_iter().cycle();
    Itertools::intersperse_with(text.split('`'), || marks.next().unwrap_or_default()).collect()
}

/// The key's help, which ends with the value that "usual" stands for, if any.
fn help_text(key: &Key, input: &Widget) -> String {
    let mut help = without_backticks(&key.help);
    if let IfMissing::Inherited(value) = &key.if_missing {
        let typed = as_typed(value);
        let label = match input {
            Widget::Choice { options } => options.iter().find(|(option, _)| *option == typed),
            _ => None,
        };
        help += &format!(" With the default rules: {}.", label.map_or(&typed, |(_, label)| label));
    }
    help
}

fn widget(key: &Key) -> Option<Widget> {
    let choice = |options| Widget::Choice { options };
    Some(match &key.shape {
        Shape::Either(shapes) => {
            let words = shapes
                .iter()
                .filter_map(|shape| if let Shape::Word(words) = shape { Some(words) } else { None });
            let options = [key.choices.clone(), spelled(words.flatten())].concat();
            if options.is_empty() { Widget::Text } else { choice(options) }
        }
        _ if !key.choices.is_empty() => choice(key.choices.clone()),
        Shape::Word(words) | Shape::Name(words) => choice(spelled(words)),
        Shape::Flag if matches!(key.if_missing, IfMissing::Default(_)) => Widget::Flag,
        Shape::Flag => choice(vec![("true".into(), "Yes".into()), ("false".into(), "No".into())]),
        Shape::Whole(range) => Widget::Whole {
            least: *range.start(),
            most: *range.end(),
            start: key.default().and_then(Value::as_i64).unwrap_or(0),
        },
        Shape::Number(_) => Widget::Amount,
        Shape::Share => Widget::Percent,
        Shape::Text | Shape::Dice(_) => Widget::Text,
        // Words are typed with commas between them.
        Shape::List { item, .. } if matches!(**item, Shape::Word(_)) => Widget::Text,
        Shape::Any | Shape::List { .. } | Shape::Table(_) | Shape::Map { .. } => return None,
    })
}

/// A value as a player would type it into a field.
pub fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_typed).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// Words as options, each labelled with its own spelling.
pub fn spelled(words: impl IntoIterator<Item = impl AsRef<str>>) -> Choices {
    words
        .into_iter()
        .map(|word| (word.as_ref().to_owned(), capital(&word.as_ref().replace('_', " "))))
        .collect()
}
