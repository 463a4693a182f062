//! Writes a whole outcome briefly enough for one cell, such as `12/2 Spotted`, and the key that explains it.
//! A metric's words are always written as its author gave them.

use itertools::Itertools;

use crate::game::{Metric, MetricRole};
use crate::tables::Page;
use crate::text::capital;

/// With more effects than this, their names would not fit in a cell.
const MAX_EFFECTS_IN_FULL: usize = 3;

pub struct Shorthand<'a> {
    metrics: &'a [Metric],
    abbreviates_effects: bool,
}

/// The shortest prefix of `name` that no other of the `names` starts with.
fn unique_prefix(name: &str, names: &[&str]) -> String {
    let is_unique = |prefix: &str| {
        names.iter().all(|&other| other == name || !other.to_lowercase().starts_with(&prefix.to_lowercase()))
    };
    let mut prefixes = name.char_indices().skip(1).map(|(end, _)| &name[..end]);
    capital(prefixes.find(|prefix| is_unique(prefix)).unwrap_or(name))
}

impl<'a> Shorthand<'a> {
    pub fn new(page: &'a Page) -> Self {
        let in_full = Self::in_full(page);
        Self { abbreviates_effects: in_full.effects().count() > MAX_EFFECTS_IN_FULL, ..in_full }
    }

    pub fn in_full(page: &'a Page) -> Self {
        Self { metrics: &page.metrics, abbreviates_effects: false }
    }

    fn effects(&self) -> impl Iterator<Item = &'a Metric> {
        self.metrics.iter().filter(|metric| metric.role.is_effect())
    }

    /// A loss is too important to abbreviate.
    fn effect(&self, metric: &Metric) -> String {
        if !self.abbreviates_effects || metric.role == MetricRole::Loss {
            return metric.heading.clone();
        }
        unique_prefix(&metric.heading, &self.effects().map(|effect| effect.heading.as_str()).collect_vec())
    }

    /// The words, then the numbers with slashes between, then the effects that happened.
    pub fn write(&self, outcome: &[i64]) -> String {
        let (mut words, mut numbers, mut effects) = (Vec::new(), Vec::new(), Vec::new());
        let (count_gap, effect_gap) = if self.abbreviates_effects { ("", " ") } else { (" ", ", ") };
        for (metric, &value) in self.metrics.iter().zip(outcome) {
            match (metric.role.is_effect(), value) {
                (false, _) if metric.is_number() => numbers.push(metric.show(value)),
                (false, _) => words.push(metric.show(value)),
                (true, 0) => {}
                (true, 1) => effects.push(self.effect(metric)),
                (true, _) => effects.push(format!("{value}{count_gap}{}", self.effect(metric))),
            }
        }
        let before_effects = if self.abbreviates_effects { "" } else { "+ " };
        let effects = if effects.is_empty() {
            String::new()
        } else {
            format!("{before_effects}{}", effects.join(effect_gap))
        };
        [words.join(", "), numbers.join("/"), effects].iter().filter(|part| !part.is_empty()).join(" ")
    }

    /// A sentence that says how to read a cell.
    pub fn key(&self) -> String {
        let plain = self.metrics.iter().filter(|metric| !metric.role.is_effect());
        let (numbers, words): (Vec<_>, Vec<_>) = plain.partition(|metric| metric.is_number());
        let effect = |metric: &Metric| match self.abbreviates_effects {
            true => format!("{} {}", self.effect(metric), metric.prose),
            false => metric.prose.clone(),
        };
        let counts =
            if self.effects().any(Metric::is_number) { ", with their number if over one" } else { "" };
        let effects = self.effects().map(effect).join(", ");
        let parts = [
            words.iter().map(|metric| format!("the {}", metric.prose)).join(", "),
            numbers.iter().map(|metric| &metric.prose).join(" / "),
            if effects.is_empty() { effects } else { format!("any effects{counts} ({effects})") },
        ];
        format!("A cell gives {}.", parts.iter().filter(|part| !part.is_empty()).join("; then "))
    }
}
