//! Writes a starter: a bundled file's values, with a comment on every key that the file could have.
//! A key that the file leaves out is shown as a line that starts with `#`.

use itertools::Itertools;
use toml::{Table, Value};

use super::prose;
use crate::keys::{Key, Shape, names};

const COMMENT_WIDTH: usize = 100;

/// `text` is the bundled file, whose opening comment is kept. `keys` are those of its kind of file.
pub fn explained(text: &str, keys: &[Key]) -> String {
    let values: Table = text.parse().expect("a bundled file is TOML");
    let mut writer = StarterWriter::default();
    writer.lines.extend(text.lines().take_while(|line| line.starts_with('#')).map(str::to_owned));

    // In TOML every plain key must come before the first heading.
    let (with_heading, plain): (Vec<_>, Vec<_>) =
        keys.iter().partition(|key| has_heading(key, values.get(&key.name)));
    for key in plain {
        writer.entry(key, "", values.get(&key.name));
    }
    // What is left out comes last, where taking its `#` away cannot change the heading of other keys.
    for key in with_heading.into_iter().sorted_by_key(|key| !values.contains_key(&key.name)) {
        writer.under_heading(key, values.get(&key.name));
    }
    writer.lines.join("\n") + "\n"
}

/// Whether a key is written as `[name]` or `[[name]]`, and not as `name = value`.
fn has_heading(key: &Key, value: Option<&Value>) -> bool {
    let is_list = matches!(key.shape, Shape::List { .. });
    !key.shape.keys().is_empty() && (value.is_some() || is_list && key.example.is_none())
}

#[derive(Default)]
struct StarterWriter<'k> {
    lines: Vec<String>,
    /// The names of the keys of each table that has been explained, since once is enough.
    explained: Vec<Vec<&'k str>>,
}

impl<'k> StarterWriter<'k> {
    /// Starts a paragraph with a comment.
    fn comment(&mut self, text: &str) {
        self.lines.push(String::new());
        let text = text.replace('`', "");
        self.lines.extend(textwrap::wrap(&text, COMMENT_WIDTH).iter().map(|line| format!("# {line}")));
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

    /// Writes a table, or each table of a list.
    fn under_heading(&mut self, key: &'k Key, value: Option<&Value>) {
        let heading = match key.shape {
            Shape::List { .. } => format!("[[{}]]", key.name),
            _ => format!("[{}]", key.name),
        };
        self.lines.push(String::new());
        let Some(value) = value else {
            self.comment(&format!("{} To use the keys below, take the # from their heading too.", key.help));
            self.lines.push(format!("# {heading}"));
            return self.table(key.shape.keys(), &Table::new());
        };
        self.comment(&key.help);
        let tables = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        for (index, table) in tables.iter().filter_map(Value::as_table).enumerate() {
            self.lines.extend((index > 0).then(String::new));
            self.lines.push(heading.clone());
            self.table(key.shape.keys(), table);
        }
    }

    fn table(&mut self, keys: &'k [Key], values: &Table) {
        if self.explained.contains(&names(keys)) {
            return self.lines.extend(values.iter().map(|(name, value)| format!("{name} = {value}")));
        }
        self.explained.push(names(keys));
        keys.iter().for_each(|key| self.entry(key, "", values.get(&key.name)));
    }
}

/// The key's help. Then, on a line of their own, its values where a sample does not show them, and its default.
fn explanation(key: &Key) -> String {
    /// More words than this would bury the help.
    const MOST_LISTED: usize = 13;
    let values = match &key.shape {
        Shape::Any | Shape::Text | Shape::Flag | Shape::Share | Shape::Number(_) | Shape::Map { .. } => None,
        Shape::Word(words) | Shape::Name(words) if words.len() == 1 || words.len() > MOST_LISTED => None,
        Shape::Whole(range) if range.start() == range.end() => None,
        Shape::Either(shapes) if matches!(shapes[0], Shape::Text) => None,
        shape if shape.keys().is_empty() => Some(format!("Values: {}.", prose::values(shape))),
        shape if shape.keys().len() > MOST_LISTED => None,
        shape => Some(format!("Keys: {}.", names(shape.keys()).join(", "))),
    };
    let if_missing = prose::if_missing(key).filter(|default| !default.is_empty());
    let parts = [values, if_missing.map(|default| format!("If left out: {default}."))];
    format!("{}\n{}", key.help, parts.into_iter().flatten().join(" ")).trim_end().to_owned()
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
        Shape::Any | Shape::Text => "".into(),
    }
}
