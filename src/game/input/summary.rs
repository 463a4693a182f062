//! An input's part in the summary of a set-up.

use itertools::Itertools;
use serde_json::Value;

use super::{InputField, InputKind, Labels, ScriptInput};
use crate::text::{join, minus};

impl ScriptInput {
    /// There is none if it has its default, and that goes without saying or is folded away on a form.
    pub fn summary_part(&self, labels: &Labels) -> Option<String> {
        let is_left_out =
            self.value == *self.default() && (self.section.is_some() || goes_without_saying(&self.value));
        (!is_left_out).then(|| self.in_words(labels))
    }

    /// Its name and its value.
    pub fn in_words(&self, labels: &Labels) -> String {
        in_words(&self.key.name, &self.kind, &self.value, labels)
    }
}

/// Of a default: it is off or 0, or a list.
fn goes_without_saying(default: &Value) -> bool {
    *default == false
        || *default == 0
        || default.as_array().is_some_and(|list| list.iter().all(Value::is_string))
}

fn in_words(name: &str, kind: &InputKind, value: &Value, labels: &Labels) -> String {
    let name = labels.singular(name);
    let plain = |value: &Value| value.as_str().map_or_else(|| minus(value), |word| labels.singular(word));
    let value = match (kind, value) {
        (_, Value::Bool(true)) => return name,
        (_, Value::Bool(false)) => return format!("no {name}"),
        (_, Value::Array(items)) if items.is_empty() => "none".to_owned(),
        (InputKind::Record(fields), _) => record(fields, value, labels),
        (InputKind::List { fields, .. }, Value::Array(items)) => {
            join(items.iter().map(|item| record(fields, item, labels)), "and")
        }
        (_, Value::Array(words)) => words.iter().map(plain).join(", "),
        (_, Value::Object(counts)) => {
            labels.army(counts.iter().map(|(kind, count)| (kind.as_str(), count.as_i64().unwrap_or(0))))
        }
        _ => plain(value),
    };
    format!("{name} {value}")
}

fn record(fields: &[InputField], record: &Value, labels: &Labels) -> String {
    /// Later fields are mentioned only where they differ from their defaults.
    const MAIN_FIELDS: usize = 6;
    let is_shown = |&(place, field): &(usize, &InputField)| {
        record[&field.name] != field.default || (place < MAIN_FIELDS && !goes_without_saying(&field.default))
    };
    let mut parts = fields
        .iter()
        .enumerate()
        .filter(is_shown)
        .map(|(_, field)| in_words(&field.name, &field.kind, &record[&field.name], labels));
    format!("({})", parts.join(", "))
}
