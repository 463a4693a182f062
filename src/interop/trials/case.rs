//! One case: the rows that have the same value on every axis.

use indexmap::IndexMap;
use itertools::Itertools;

use super::case_tally::CaseTally;
use super::cell::spelling_key;
use super::weighted_outcomes::WeightedOutcomes;
use crate::game::Label;
use crate::input::number;
use crate::odds::{Distribution, Estimate, JointOdds};

pub struct RecordedCase {
    /// By axis.
    pub labels: IndexMap<String, Label>,
    pub rows: CaseRows,
}

pub enum CaseRows {
    /// Each row is one trial.
    Trials(CaseTally),
    Weighted(WeightedOutcomes),
}

/// Where a metric's values are in a case's rows.
pub struct MetricColumn {
    pub column: usize,
    /// A column numbers its words as it meets them. This gives the metric's value for each. Empty for a
    /// number.
    pub word_values: Vec<i64>,
}

impl MetricColumn {
    fn metric_value(&self, value: i64) -> i64 {
        if self.word_values.is_empty() { value } else { self.word_values[value as usize] }
    }
}

impl RecordedCase {
    /// Empty if there are no axes.
    pub fn name(&self) -> String {
        self.labels.values().map(|label| &label.text).join(" · ")
    }

    /// The trials that ended. None if the file gives chances.
    pub fn trials(&self) -> Option<u64> {
        match &self.rows {
            CaseRows::Trials(tally) => Some(tally.rows),
            CaseRows::Weighted(outcomes) => outcomes.trials(),
        }
    }

    pub fn endless_trials(&self) -> u64 {
        match &self.rows {
            CaseRows::Trials(tally) => tally.endless,
            CaseRows::Weighted(_) => 0,
        }
    }

    /// The share of the trials that never ended, if there are any.
    pub fn endless(&self) -> Option<Estimate> {
        let (endless, ended) = (self.endless_trials(), self.trials()?);
        (endless > 0).then(|| Estimate::share(endless, endless + ended))
    }

    /// The distribution of each of this many columns, with their words numbered as they were met.
    pub fn column_distributions(&self, columns: usize) -> Vec<Distribution> {
        let as_read = (0..columns).map(|column| MetricColumn { column, word_values: Vec::new() });
        self.metric_distributions(&as_read.collect_vec())
    }

    pub fn metric_distributions(&self, metrics: &[MetricColumn]) -> Vec<Distribution> {
        match &self.rows {
            CaseRows::Trials(tally) => {
                let by_column = tally.distributions();
                let distribution = |metric: &MetricColumn| {
                    let counts = by_column[metric.column].counts();
                    Distribution::new(
                        counts.map(|(value, count, row)| (metric.metric_value(value), count, row)),
                    )
                };
                metrics.iter().map(distribution).collect()
            }
            CaseRows::Weighted(outcomes) => {
                let distribution = |metric: &MetricColumn| {
                    outcomes.distribution(|row| metric.metric_value(row[metric.column]))
                };
                metrics.iter().map(distribution).collect()
            }
        }
    }

    pub fn joint_odds(&self, metrics: &[MetricColumn]) -> JointOdds {
        let mut by_column = match &self.rows {
            CaseRows::Trials(tally) => tally.joint_odds(),
            CaseRows::Weighted(outcomes) => outcomes.joint_odds(),
        };
        by_column.endless = self.endless();
        by_column.map(|row| metrics.iter().map(|metric| metric.metric_value(row[metric.column])).collect())
    }
}

/// Of two spellings of a value, the shorter has no stray full stop or wide letters.
pub fn keep_shorter(label: &mut Label, other: &Label) {
    if other.value.len() < label.value.len() {
        label.clone_from(other);
    }
}

/// The value of a number, or of a ratio such as `3:2`.
fn numeric_value(text: &str) -> Option<f64> {
    match text.split_once(':') {
        Some((ours, theirs)) => Some(number(ours)? / number(theirs)?),
        None => number(text),
    }
}

/// Gives each axis value its shortest spelling, the first of equals, and sorts the cases. On each axis, numbers
/// and ratios come first in ascending order, and then words in the order met.
pub fn sort(cases: &mut [RecordedCase]) {
    let key = |axis: &str, label: &Label| (axis.to_owned(), spelling_key(&label.value));
    let mut spellings: IndexMap<(String, String), Label> = IndexMap::new();
    for (axis, label) in cases.iter().flat_map(|case| &case.labels) {
        keep_shorter(spellings.entry(key(axis, label)).or_insert_with(|| label.clone()), label);
    }
    for (axis, label) in cases.iter_mut().flat_map(|case| &mut case.labels) {
        *label = spellings[&key(axis, label)].clone();
    }
    let rank = |(axis, label): (&String, &Label)| match numeric_value(&label.value) {
        // In millionths, since floats cannot be sort keys.
        Some(number) => (0, (number * 1e6) as i64),
        None => (1, spellings.get_index_of(&key(axis, label)).unwrap_or(0) as i64),
    };
    cases.sort_by_cached_key(|case| case.labels.iter().map(rank).collect_vec());
}
