//! The keys that a user's game declares for its scenarios.

use itertools::Itertools;
use serde_json::Value;

use crate::input::{Node, Result};
use crate::text::minus;

#[derive(Clone, Debug)]
pub struct ScriptInput {
    pub name: String,
    pub help: String,
    pub allowed: Allowed,
    pub usual: Value,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Allowed {
    Whole(i64, i64),
    Flag,
    Word(Vec<String>),
    /// A count within the range for each of these kinds. A kind that is left out has the least.
    Counts(Vec<String>, i64, i64),
    /// These words in any order. Those left out come last.
    Order(Vec<String>),
}

impl Allowed {
    pub fn read(&self, node: &Node) -> Result<Value> {
        fn spelled(words: &[String]) -> impl Iterator<Item = &str> + Clone {
            words.iter().map(String::as_str)
        }
        Ok(match self {
            Self::Whole(least, most) => node.whole(*least..=*most)?.into(),
            Self::Flag => node.flag()?.into(),
            Self::Word(words) => words[node.word(spelled(words))?].as_str().into(),
            Self::Counts(kinds, least, most) => {
                let mut counts = vec![*least; kinds.len()];
                for entry in node.entries()? {
                    let kind = entry.with_text(entry.key()).word(spelled(kinds));
                    let unknown = |_| {
                        entry
                            .key_error(format!("`{}` has no kind `{}`", node.key(), entry.key()))
                            .choices(entry.key(), spelled(kinds))
                    };
                    counts[kind.map_err(unknown)?] = entry.whole(*least..=*most)?;
                }
                kinds.iter().cloned().zip(counts).collect()
            }
            Self::Order(words) => {
                let listed = match node.as_text() {
                    Some(text) => text
                        .split(',')
                        .filter(|word| !word.trim().is_empty())
                        .map(|word| node.with_text(word))
                        .collect(),
                    None => node.items().to_vec(),
                };
                let first =
                    listed.iter().map(|word| word.word(spelled(words))).collect::<Result<Vec<_>>>()?;
                if let Some(&twice) = first.iter().duplicates().next() {
                    return Err(node
                        .error(format!("`{}` is listed twice", words[twice]))
                        .hint("list each once"));
                }
                first.into_iter().chain(0..words.len()).unique().map(|word| words[word].as_str()).collect()
            }
        })
    }
}

impl ScriptInput {
    /// Its part in the sentence that sums a set-up up. What is off or in its usual order goes without saying.
    pub fn told(&self) -> Option<String> {
        let name = self.name.replace('_', " ");
        let plain =
            |value: &Value| value.as_str().map_or_else(|| minus(value), |word| word.replace('_', " "));
        let value = match &self.value {
            Value::Bool(true) => return Some(name),
            value @ (Value::Bool(false) | Value::Array(_)) if *value == self.usual => return None,
            value if *value == 0 && self.usual == 0 => return None,
            Value::Bool(false) => return Some(format!("no {name}")),
            Value::Array(words) => words.iter().map(plain).join(", "),
            Value::Object(counts) if counts.values().all(|count| count == 0) => "none".to_owned(),
            Value::Object(counts) => counts
                .iter()
                .filter(|kind| kind.1 != 0)
                .map(|(kind, count)| format!("{count} {}", kind.replace('_', " ")))
                .join(", "),
            value => plain(value),
        };
        Some(format!("{name} {value}"))
    }
}
