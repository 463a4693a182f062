//! One case of a tally: each outcome with its weight.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::cell::NUMBER_LIMIT;
use super::weight::{WeightColumn, WeightKind, weight_or_result};
use crate::input::{Error, Result};
use crate::odds::{Distribution, JointOdds};
use crate::text::{percentage, shorten};

/// Rounded chances may add up to this much more or less than the whole.
const ROUNDING_TOLERANCE: f64 = 0.02;

/// A smaller difference is not worth a note.
const NEGLIGIBLE_DIFFERENCE: f64 = 0.001;

pub struct WeightedOutcomes {
    /// Where the weights are from.
    pub column: WeightColumn,
    /// An outcome has a value for each column of results.
    weights: BTreeMap<Vec<i64>, f64>,
    has_repeats: bool,
}

/// A sum of chances as a share of the whole, which is 1 or 100, whichever is nearer in ratio.
fn share_of_whole(sum: f64) -> f64 {
    if sum < 10.0 { sum } else { sum / 100.0 }
}

/// Whether probabilities or percentages with this sum are all that there are.
pub fn is_whole(sum: f64) -> bool {
    (share_of_whole(sum) - 1.0).abs() <= ROUNDING_TOLERANCE + f64::EPSILON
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
        match kind {
            _ if total == 0.0 => Err(self.column.advise(error("0"), "give some row a weight above 0")),
            WeightKind::Count if total >= NUMBER_LIMIT => {
                Err(error("more than the limit of 15 digits").hint("give percentages"))
            }
            WeightKind::Count | WeightKind::Relative if self.has_repeats && !is_chosen => {
                Err(weight_or_result(file, heading, flag_value, "some outcomes have several rows"))
            }
            WeightKind::Chance if is_whole(total) => {
                let share = (share_of_whole(total) * 1e4).round() / 1e4;
                let note =
                    format!("The chances{of_case} add up to {}, and are scaled to 100%.", percentage(share));
                Ok(((share - 1.0).abs() > NEGLIGIBLE_DIFFERENCE).then_some(note))
            }
            WeightKind::Chance if !is_part => {
                let sum = (total * 1e4).round() / 1e4;
                let advice = "list every outcome with its own chance, not the chance of at least or at most that, \
                    and make an axis of any column that tells cases apart";
                Err(self.column.advise(error(&format!("{sum}, not 100% or 1")), advice))
            }
            _ => Ok(None),
        }
    }

    /// Whether there are enough different weights that a column would not be in proportion to them by chance.
    pub fn has_varied_weights(&self) -> bool {
        self.weights.len() > 2 && !self.weights.values().all_equal()
    }

    /// Whether a column's values are in proportion to the weights, but for rounding.
    pub fn is_in_proportion_to(&self, column: usize) -> bool {
        let sum: f64 = self.weights.keys().map(|outcome| outcome[column] as f64).sum();
        let total = self.total();
        let differences =
            self.weights.iter().map(|(outcome, weight)| outcome[column] as f64 / sum - weight / total);
        differences.map(f64::abs).sum::<f64>() <= 2.0 * ROUNDING_TOLERANCE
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
