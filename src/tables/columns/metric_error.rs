//! The running error of one metric in a column, and what it would cost to give a cell each of its values.

use itertools::Itertools;

use crate::game::{Metric, MetricRole};
use crate::odds::Distribution;
use crate::tables::fit_settings::FitSettings;

/// The weight of a number's distance, for each standard deviation of it, by the number's role.
const RESULT_WEIGHT: f64 = 1.0;
const EFFECT_WEIGHT: f64 = 0.5;
const OTHER_WEIGHT: f64 = 0.2;

/// The weight of the error in a word's chance, and of the part of it beyond what is allowed. Both are
/// high, since a wrong winner matters more than a wrong count.
const WORD_WEIGHT: f64 = 5.0;
const WORD_EXCESS_WEIGHT: f64 = 1e3;

/// A number that hardly varies is weighted as if it had this standard deviation.
const MIN_SD: f64 = 0.01;

/// The search aims just inside the tolerance, so that rounding cannot take a mean outside it.
const TOLERANCE_SHARE: f64 = 0.99;

pub struct MetricError {
    /// The values that a cell can have, in ascending order. A value's rank is its index here.
    values: Vec<i64>,
    /// By rank: the column's chance less the source's. For a number, these are cumulative chances.
    chance_errors: Vec<f64>,
    /// The column's mean less the source's. None for a metric of words.
    mean_error: Option<f64>,
    /// How far the mean, or a word's chance, may be off with no penalty.
    allowed_error: f64,
    /// The cost of a unit of distance, and of a unit of error beyond `allowed_error`.
    distance_weight: f64,
    excess_weight: f64,
    /// Whether a cell should stay near its initial value, and not follow the distribution.
    is_smoothed: bool,
}

impl MetricError {
    /// The error of a column with no cells yet.
    pub fn new(
        settings: &FitSettings,
        metric: &Metric,
        source: &Distribution,
        values: Vec<i64>,
        is_smoothed: bool,
    ) -> Self {
        let mut chance_errors = Vec::new();
        let (mut shares, mut cumulative) = (source.shares().peekable(), 0.0);
        for &value in &values {
            let mut chance = 0.0;
            for (_, share) in shares.peeking_take_while(|&(other, _)| other <= value) {
                cumulative += share;
                chance = share;
            }
            chance_errors.push(if metric.is_number() { -cumulative } else { -chance });
        }

        // The dice cannot be relied on to come closer than half a face's chance. A mean can be adjusted with
        // the rarest face, but a word may have to use the likeliest.
        let (ways, total_ways) = (settings.form.dice.ways(), f64::from(settings.form.dice.total_ways()));
        let half_of_face = |face: usize| f64::from(ways[face]) / total_ways / 2.0;
        if !metric.is_number() {
            return Self {
                values,
                chance_errors,
                mean_error: None,
                allowed_error: half_of_face(ways.len() / 2),
                distance_weight: WORD_WEIGHT,
                excess_weight: WORD_EXCESS_WEIGHT,
                is_smoothed,
            };
        }
        let (mean, per_sd) = (source.mean().value, 1.0 / source.sd().value.max(MIN_SD));
        let role_weight = match metric.role {
            MetricRole::Result => RESULT_WEIGHT,
            role if role.is_effect() => EFFECT_WEIGHT,
            _ => OTHER_WEIGHT,
        };
        Self {
            values,
            chance_errors,
            mean_error: Some(-mean),
            allowed_error: (TOLERANCE_SHARE * settings.tolerance() * mean.abs()).max(half_of_face(0)),
            distance_weight: role_weight * per_sd,
            excess_weight: per_sd,
            is_smoothed,
        }
    }

    pub fn rank(&self, value: i64) -> usize {
        self.values.partition_point(|&other| other < value)
    }

    /// Adds a cell with this chance to the column. A negative chance removes one.
    pub fn add(&mut self, rank: usize, chance: f64) {
        let is_cumulative = self.mean_error.is_some();
        let end = if is_cumulative { self.values.len() } else { rank + 1 };
        for error in &mut self.chance_errors[rank..end] {
            *error += chance;
        }
        self.mean_error = self.mean_error.map(|error| error + chance * self.values[rank] as f64);
    }

    /// Fills `costs`, by rank, with the cost of adding a cell of that value and this `chance`. Only the
    /// differences between the costs have meaning. `penalty` multiplies the cost of excess error.
    pub fn costs(&self, chance: f64, penalty: f64, initial_rank: usize, costs: &mut Vec<f64>) {
        let excess_cost =
            |error: f64| penalty * self.excess_weight * (error.abs() - self.allowed_error).max(0.0);
        costs.clear();
        let Some(mean_error) = self.mean_error else {
            let cost = |error: f64| self.distance_weight * error.abs() + excess_cost(error);
            costs.extend(self.chance_errors.iter().map(|&error| cost(error + chance) - cost(error)));
            return;
        };
        let mut distance = 0.0;
        for (rank, (&value, error)) in self.values.iter().zip(&self.chance_errors).enumerate() {
            if self.is_smoothed {
                distance = chance * (value - self.values[initial_rank]).abs() as f64;
            }
            costs.push(self.distance_weight * distance + excess_cost(mean_error + chance * value as f64));
            // At the next value, the cell no longer adds to the cumulative chance across this gap.
            let gap = self.values.get(rank + 1).map_or(0, |next| next - value);
            distance += gap as f64 * (error.abs() - (error + chance).abs());
        }
    }
}
