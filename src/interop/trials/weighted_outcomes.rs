//! One case of a tally: each outcome with its weight.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::cell::NUMBER_LIMIT;
use super::weight::{ROUNDING_TOLERANCE, WeightColumn, WeightKind, may_be_mass, weight_or_result};
use crate::input::{Error, Result};
use crate::odds::{Distribution, JointOdds};
use crate::sorting::SharedSorted;
use crate::text::{percentage, shorten};

/// A smaller difference is not worth a note.
const NEGLIGIBLE_DIFFERENCE: f64 = 0.001;

pub struct WeightedOutcomes {
    /// Where the weights are from.
    pub column: WeightColumn,
    /// An outcome has a value for each column of results.
    weights: BTreeMap<Vec<i64>, f64>,
    has_repeats: bool,
}

/// Whether the values are in proportion to their weights, but for rounding.
fn are_in_proportion(pairs: &[(f64, f64)]) -> bool {
    let sum: f64 = pairs.iter().map(|(value, _)| value).sum();
    let total: f64 = pairs.iter().map(|(_, weight)| weight).sum();
    let differences = pairs.iter().map(|(value, weight)| (value / sum - weight / total).abs());
    differences.sum::<f64>() <= 2.0 * ROUNDING_TOLERANCE
}

impl WeightedOutcomes {
    pub fn new(column: &WeightColumn) -> Self {
        Self { column: column.clone(), weights: BTreeMap::new(), has_repeats: false }
    }

    /// Whether rows from this column may be added. Counts can be added up over files, and chances cannot.
    pub fn takes(&self, column: &WeightColumn) -> bool {
        column.file == self.column.file || [column.kind, self.column.kind] == [WeightKind::Count; 2]
    }

    /// Adds a row, and returns whether its outcome is new.
    pub fn add(&mut self, outcome: &[i64], weight: f64, column: &WeightColumn) -> bool {
        self.column.kind = column.kind;
        self.column.has_percent_signs = column.has_percent_signs;
        let known = self.weights.len();
        *self.weights.entry(outcome.to_vec()).or_default() += weight;
        let is_new = self.weights.len() > known;
        self.has_repeats |= !is_new && column.file == self.column.file;
        is_new
    }

    pub fn total(&self) -> f64 {
        self.weights.values().sum()
    }

    /// None unless the weights are counts.
    pub fn trials(&self) -> Option<u64> {
        (self.column.kind == WeightKind::Count).then(|| self.total() as u64)
    }

    /// Refuses weights that cannot be what they were taken for. It gives a note if chances had to be scaled.
    /// `is_part` says that the chances of all the cases together make the whole.
    pub fn check(&self, case: &str, is_part: bool) -> Result<Option<String>> {
        let WeightColumn { file, heading, flag_value, kind, is_chosen, .. } = &self.column;
        let of_case = if case.is_empty() { String::new() } else { format!(" for {}", shorten(case)) };
        let total = self.total();
        let error =
            |sum: &str| Error::new(format!("in {file}, the column `{heading}` adds up to {sum}{of_case}"));
        let share = (self.column.share_of_whole(total) * 1e4).round() / 1e4;
        let needs_scaling = (share - 1.0).abs() > NEGLIGIBLE_DIFFERENCE;
        match kind {
            _ if total == 0.0 => Err(self.column.advise(error("0"), "give some row a weight above 0")),
            WeightKind::Count if total >= NUMBER_LIMIT => {
                Err(error("more than the limit of 15 digits").hint("give percentages"))
            }
            WeightKind::Count | WeightKind::Relative if self.has_repeats && !is_chosen => {
                Err(weight_or_result(file, heading, flag_value, "some outcomes have several rows"))
            }
            WeightKind::Relative if may_be_mass(heading) && needs_scaling && !is_chosen => {
                Err(weight_or_result(file, heading, flag_value, "it does not add up to 1 or 100"))
            }
            WeightKind::Chance if self.column.is_whole(total) => {
                let note =
                    format!("The chances{of_case} add up to {}, and are scaled to 100%.", percentage(share));
                Ok(needs_scaling.then_some(note))
            }
            WeightKind::Chance if !is_part => {
                let sum = (total * 1e4).round() / 1e4;
                let advice = "list every outcome with its own chance, not the chance of at least or at most that, \
                    and make an axis of any column that tells cases apart";
                let rest = if self.column.has_percent_signs { "%, not 100%" } else { ", not 100% or 1" };
                Err(self.column.advise(error(&format!("{sum}{rest}")), advice))
            }
            _ => Ok(None),
        }
    }

    /// Whether there are enough different weights that a column would not be in proportion to them by chance.
    pub fn has_varied_weights(&self) -> bool {
        self.weights.len() > 2 && !self.weights.values().all_equal()
    }

    /// The sum of a column's cells.
    pub fn column_sum(&self, column: usize) -> f64 {
        self.weights.keys().map(|outcome| outcome[column] as f64).sum()
    }

    fn with_weights(&self, column: usize) -> impl Iterator<Item = (f64, f64)> {
        self.weights.iter().map(move |(outcome, &weight)| (outcome[column] as f64, weight))
    }

    /// Whether a column's values are in proportion to the weights.
    pub fn is_in_proportion_to(&self, column: usize) -> bool {
        are_in_proportion(&self.with_weights(column).collect_vec())
    }

    /// Whether a column adds up the weights from row to row, as they stand or as percentages.
    pub fn is_running_total(&self, column: usize) -> bool {
        let (mut reached, mut steps) = (0.0, Vec::new());
        let rising = self.with_weights(column).filter(|&(_, weight)| weight > 0.0);
        for (value, weight) in rising.shared_sorted_by(|one, other| one.0.total_cmp(&other.0)) {
            steps.push((value - reached, weight));
            reached = value;
        }
        (reached == self.total() || reached == 100.0) && are_in_proportion(&steps)
    }

    fn possible(&self) -> impl Iterator<Item = (&Vec<i64>, f64)> {
        self.weights.iter().map(|(outcome, &weight)| (outcome, weight)).filter(|&(_, weight)| weight > 0.0)
    }

    /// The distribution of something that depends on the outcome.
    pub fn distribution(&self, value_of: impl Fn(&[i64]) -> i64) -> Distribution {
        let weighted = self.possible().map(|(outcome, weight)| (value_of(outcome), weight));
        if self.trials().is_some() {
            return Distribution::of_counts(weighted.map(|(value, count)| (value, count as u64)));
        }
        let total = self.total();
        Distribution::exact(weighted.map(|(value, weight)| (value, weight / total)))
    }

    pub fn joint_odds(&self) -> JointOdds {
        let weighted = self.possible().map(|(outcome, weight)| (outcome.clone(), weight));
        let total = self.total();
        match self.trials() {
            Some(trials) => JointOdds::counted(weighted.collect(), trials),
            None => JointOdds::of_chances(
                weighted.map(|(outcome, weight)| (outcome, weight / total)).collect_vec(),
            ),
        }
    }
}
