//! How a script's names are worded for a reader.

use foldhash::HashMap;

use super::nouns::find_noun;

/// A name that has no label is shown with spaces for its underscores.
#[derive(Debug, Default)]
pub struct Labels {
    /// The singular and the plural.
    by_name: HashMap<String, [String; 2]>,
}

impl Labels {
    pub fn new(labels: impl IntoIterator<Item = (String, [String; 2])>) -> Self {
        Self { by_name: labels.into_iter().collect() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    pub fn singular(&self, name: &str) -> String {
        self.for_count(name, 1)
    }

    pub fn plural(&self, name: &str) -> String {
        self.for_count(name, 2)
    }

    pub fn for_count(&self, name: &str, count: i64) -> String {
        self.by_name
            .get(name)
            .map_or_else(|| name.replace('_', " "), |forms| forms[usize::from(count != 1)].clone())
    }

    /// The position of the kind that is typed by its name, or else by its label.
    pub fn find_kind(&self, typed: &str, kinds: &[String]) -> Option<usize> {
        let by_label = |count| {
            find_noun(typed, &kinds.iter().map(|kind| self.for_count(kind, count)).collect::<Vec<_>>())
        };
        find_noun(typed, kinds).or_else(|| by_label(1)).or_else(|| by_label(2))
    }

    /// "1 tank", "2 tanks".
    pub fn counted(&self, count: i64, name: &str) -> String {
        format!("{count} {}", self.for_count(name, count))
    }

    /// "3 infantry, 2 tanks", or "none".
    pub fn army<'a>(&self, counts: impl IntoIterator<Item = (&'a str, i64)>) -> String {
        let present = counts.into_iter().filter(|&(_, count)| count != 0);
        let parts: Vec<String> = present.map(|(kind, count)| self.counted(count, kind)).collect();
        if parts.is_empty() { "none".to_owned() } else { parts.join(", ") }
    }
}
