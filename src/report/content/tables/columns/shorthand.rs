//! Writes a whole outcome briefly enough for one cell, such as `12/2 Sp`, and the key that explains it.

use itertools::Itertools;

use crate::game::{Metric, MetricRole};
use crate::tables::Page;
use crate::text::capital;

pub struct Shorthand<'a> {
    metrics: &'a [Metric],
    /// Whether there is only one metric, so that a cell has room to spell out its word.
    spells_out: bool,
}

/// The shortest prefix of `name` that no other of the `names` starts with.
fn unique_prefix(name: &str, names: &[String]) -> String {
    let is_unique = |prefix: &str| {
        names.iter().all(|other| other == name || !other.to_lowercase().starts_with(&prefix.to_lowercase()))
    };
    let mut prefixes = name.char_indices().skip(1).map(|(end, _)| &name[..end]);
    capital(prefixes.find(|prefix| is_unique(prefix)).unwrap_or(name))
}

/// Each of a metric's words, as a reader sees it.
fn shown_words(metric: &Metric) -> Vec<String> {
    (0..metric.words.len() as i64).map(|word| metric.show(word)).collect()
}

impl<'a> Shorthand<'a> {
    pub fn new(page: &'a Page) -> Self {
        Self { metrics: &page.metrics, spells_out: page.metrics.len() == 1 }
    }

    fn word(&self, metric: &Metric, value: i64) -> String {
        let word = metric.show(value);
        if self.spells_out { capital(&word) } else { unique_prefix(&word, &shown_words(metric)) }
    }

    /// A loss is too important to abbreviate.
    fn effect(&self, metric: &Metric) -> String {
        if metric.role == MetricRole::Loss {
            return metric.heading.clone();
        }
        let effects = self.metrics.iter().filter(|metric| metric.role.is_effect());
        unique_prefix(&metric.heading, &effects.map(|effect| effect.heading.clone()).collect_vec())
    }

    /// The words, then the numbers with slashes between, then the effects that happened.
    pub fn write(&self, outcome: &[i64]) -> String {
        let (mut words, mut numbers, mut effects) = (Vec::new(), Vec::new(), Vec::new());
        for (metric, &value) in self.metrics.iter().zip(outcome) {
            if !metric.is_number() {
                words.push(self.word(metric, value));
            } else if !metric.role.is_effect() {
                numbers.push(metric.show(value));
            }
            if metric.role.is_effect() && value != 0 {
                let name = self.effect(metric);
                effects.push(if value == 1 { name } else { format!("{value}{name}") });
            }
        }
        let parts = [words, vec![numbers.join("/")], effects].concat();
        parts.iter().filter(|part| !part.is_empty()).join(" ")
    }

    /// A sentence that says how to read a cell.
    pub fn key(&self) -> String {
        let (mut parts, mut numbers, mut effects) = (Vec::new(), Vec::new(), Vec::new());
        for metric in self.metrics {
            if !metric.is_number() {
                parts.push(self.key_to_words(metric));
            } else if metric.role.is_effect() {
                effects.push(format!("{} {}", self.effect(metric), metric.prose));
            } else {
                numbers.push(metric.prose.as_str());
            }
        }
        parts.push(numbers.join(" / "));
        if !effects.is_empty() {
            parts.push(format!("any effects, with their number if over one ({})", effects.join(", ")));
        }
        format!("A cell gives {}.", parts.iter().filter(|part| !part.is_empty()).join("; then "))
    }

    fn key_to_words(&self, metric: &Metric) -> String {
        if self.spells_out {
            return format!("the {}", metric.prose);
        }
        let mut meanings = (0..)
            .zip(shown_words(metric))
            .map(|(value, word)| format!("{} {word}", self.word(metric, value)));
        format!("the {} ({})", metric.prose, meanings.join(", "))
    }
}
