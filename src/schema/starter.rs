//! Writes a starter: a bundled file's values, with a comment on every key that the file could have.
//! A key that the file leaves out is shown as a line that starts with `#`.

use std::collections::HashSet;

use itertools::Itertools;
use toml::{Table, Value};

use super::prose;
use crate::keys::{Key, Shape, names};

const COMMENT_WIDTH: usize = 100;

/// More words than this would bury a key's help.
const MOST_LISTED: usize = 13;

/// `text` is the bundled file, whose opening comment is kept. `keys` are those of its kind of file.
pub fn explained(text: &str, keys: &[Key]) -> String {
    let values: Table = text.parse().expect("a bundled file is TOML");
    // In TOML every plain key must come before the first heading.
    let (with_heading, plain): (Vec<_>, Vec<_>) =
        keys.iter().partition(|key| !key.shape.keys().is_empty() && values.contains_key(&key.name));
    let tables =
        with_heading.iter().flat_map(|&key| tables_in(&values[&key.name]).map(move |table| (key, table)));
    let tables = tables.collect_vec();

    let mut writer = StarterWriter::default();
    writer.lines.extend(text.lines().take_while(|line| line.starts_with('#')).map(str::to_owned));
    for key in plain {
        writer.entry(key, "", values.get(&key.name));
    }
    for (index, &(key, table)) in tables.iter().enumerate() {
        let is_alike = |(other, _): &(&Key, &Table)| names(other.shape.keys()) == names(key.shape.keys());
        writer.heading(key, index == 0 || tables[index - 1].0.name != key.name);
        writer.table(key.shape.keys(), table, !tables[index + 1..].iter().any(is_alike));
    }
    writer.lines.join("\n") + "\n"
}

/// The value itself if it is a table, or else the tables in its list.
fn tables_in(value: &Value) -> impl Iterator<Item = &Table> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_table)
}

#[derive(Default)]
struct StarterWriter<'k> {
    lines: Vec<String>,
    /// The help of each key that has been explained under a heading, since once is enough.
    explained: HashSet<&'k str>,
}

impl<'k> StarterWriter<'k> {
    /// Starts a paragraph with a comment.
    fn comment(&mut self, text: &str) {
        self.lines.push(String::new());
        self.lines.extend(textwrap::wrap(text, COMMENT_WIDTH).iter().map(|line| format!("# {line}")));
    }

    /// Writes `name = value` under its explanation. `prefix` is the dotted path to the key's table.
    fn entry(&mut self, key: &Key, prefix: &str, value: Option<&Value>) {
        let name = format!("{prefix}{}", key.name);
        if let (None, None, Shape::Table(inner)) = (value, key.example, &key.shape) {
            return inner.iter().for_each(|inner| self.entry(inner, &format!("{name}."), None));
        }
        self.comment(&explanation(key));
        self.lines.push(match value {
            Some(value) => format!("{name} = {value}"),
            None => format!("# {name} = {}", sample(key)),
        });
    }

    /// Writes `[name]` or `[[name]]`, under the key's help if it `is_first` of that name.
    fn heading(&mut self, key: &Key, is_first: bool) {
        let name = &key.name;
        let (heading, advice) = match key.shape {
            Shape::List { .. } => (format!("[[{name}]]"), " Each starts with this heading."),
            _ => (format!("[{name}]"), ""),
        };
        self.lines.push(String::new());
        if is_first {
            self.comment(&format!("{}{advice}", key.help));
        }
        self.lines.push(heading);
    }

    /// Explains each key where it is first given. A key that no table gives is shown in the last table of its
    /// kind, since some keys, such as a late arrival, do not suit the first.
    fn table(&mut self, keys: &'k [Key], values: &Table, is_last_of_its_kind: bool) {
        let mut unexplained = Vec::new();
        for key in keys {
            let value = values.get(&key.name);
            if (value.is_some() || is_last_of_its_kind) && self.explained.insert(&key.help) {
                unexplained.push((key, value));
            } else {
                self.lines.extend(value.map(|value| format!("{} = {value}", key.name)));
            }
        }
        for (key, value) in unexplained {
            self.entry(key, "", value);
        }
    }
}

/// The key's help. Then, on a line of their own, its values where a sample does not show them, and its default.
fn explanation(key: &Key) -> String {
    let values = match &key.shape {
        Shape::Any | Shape::Text | Shape::Flag | Shape::Share | Shape::Number(_) | Shape::Map { .. } => None,
        Shape::Word(words) | Shape::Name(words) if words.len() == 1 || words.len() > MOST_LISTED => None,
        Shape::Whole(range) if range.start() == range.end() => None,
        Shape::Either(shapes) if matches!(shapes[0], Shape::Text) => None,
        shape if shape.keys().is_empty() => Some(format!("Values: {}.", prose::values(shape))),
        shape if shape.keys().len() > MOST_LISTED => None,
        shape if shape.keys().iter().all(|inner| key.help.contains(&inner.name)) => None,
        shape => Some(format!("Keys: {}.", shape.keys().iter().map(with_inner_keys).join(", "))),
    };
    let if_missing = prose::if_missing(key).filter(|default| !default.is_empty());
    let parts = [values, if_missing.map(|default| format!("If left out: {default}."))];
    format!("{}\n{}", key.help, parts.into_iter().flatten().join(" ")).trim_end().to_owned()
}

/// Its name, and in brackets those of the keys inside it.
fn with_inner_keys(key: &Key) -> String {
    match names(key.shape.keys()) {
        inner if (1..=MOST_LISTED).contains(&inner.len()) => format!("{} ({})", key.name, inner.join(", ")),
        _ => key.name.clone(),
    }
}

/// A value to show for a key that is left out: its example, or else a flag's other value, or else its default.
fn sample(key: &Key) -> Value {
    match (key.example, key.default(), &key.shape) {
        (Some(example), ..) => example.parse().expect("an example is TOML"),
        (None, Some(serde_json::Value::Bool(default)), _) => (!default).into(),
        (None, Some(default), _) => Value::try_from(default).expect("a default is TOML"),
        (None, None, shape) => first_value(shape),
    }
}

fn first_value(shape: &Shape) -> Value {
    match shape {
        Shape::Flag => true.into(),
        Shape::Whole(range) => (*range.start()).into(),
        Shape::Number(range) => (*range.start()).into(),
        Shape::Share => "50%".into(),
        Shape::Word(words) | Shape::Name(words) => words[0].as_str().into(),
        Shape::Either(shapes) => first_value(&shapes[0]),
        Shape::List { .. } => Value::Array(Vec::new()),
        Shape::Table(_) | Shape::Map { .. } => Table::new().into(),
        Shape::Any | Shape::Text | Shape::Dice(_) => "".into(),
    }
}
