//! The running error of one metric over some cells, and what it would cost to give a cell each of its values.

use itertools::Itertools;

use super::TableDice;
use crate::game::{Metric, MetricRole};
use crate::odds::Distribution;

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

/// What a search should make of one metric.
pub struct MetricGoal<'a> {
    pub metric: &'a Metric,
    pub distribution: &'a Distribution,
    /// The standard deviation of the values that cells may have. Errors are weighed in this unit.
    pub sd: f64,
    /// For a number: the mean to have, and how far from it the cells may be.
    pub mean: f64,
    pub allowed_mean_error: f64,
    /// Whether a cell should stay near its initial value, and not follow the distribution.
    pub is_smoothed: bool,
}

pub struct MetricError {
    /// The values that a cell can have, in ascending order. A value's rank is its index here.
    values: Vec<i64>,
    /// By rank: the cells' chance less the source's. For a number, these are cumulative chances.
    chance_errors: Vec<f64>,
    /// The cells' mean less the goal. None for a metric of words.
    mean_error: Option<f64>,
    /// How far the mean, or a word's chance, may be off with no penalty.
    allowed_error: f64,
    /// The cost of a unit of distance, and of a unit of error beyond `allowed_error`.
    distance_weight: f64,
    excess_weight: f64,
    is_smoothed: bool,
}

impl MetricError {
    /// The error before there are any cells.
    pub fn new(goal: &MetricGoal, dice: TableDice, values: Vec<i64>) -> Self {
        let MetricGoal { metric, distribution: source, is_smoothed, .. } = *goal;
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
        let chances = dice.chances();
        let half_of_face = |face: usize| chances[face] / 2.0;
        if !metric.is_number() {
            return Self {
                values,
                chance_errors,
                mean_error: None,
                allowed_error: half_of_face(chances.len() / 2),
                distance_weight: WORD_WEIGHT,
                excess_weight: WORD_EXCESS_WEIGHT,
                is_smoothed,
            };
        }
        let per_sd = 1.0 / goal.sd.max(MIN_SD);
        let role_weight = match metric.role {
            MetricRole::Result => RESULT_WEIGHT,
            role if role.is_effect() => EFFECT_WEIGHT,
            _ => OTHER_WEIGHT,
        };
        Self {
            values,
            chance_errors,
            mean_error: Some(-goal.mean),
            allowed_error: goal.allowed_mean_error.max(half_of_face(0)),
            distance_weight: role_weight * per_sd,
            excess_weight: per_sd,
            is_smoothed,
        }
    }

    pub fn mean_error(&self) -> f64 {
        self.mean_error.unwrap_or(0.0)
    }

    /// For a number, the earth mover's distance.
    pub fn distance(&self) -> f64 {
        let gaps = self.values.iter().tuple_windows().map(|(value, next)| (next - value) as f64);
        gaps.zip(&self.chance_errors).map(|(gap, error)| gap * error.abs()).sum()
    }

    pub fn worst_chance_error(&self) -> f64 {
        self.chance_errors.iter().fold(0.0, |worst, error| error.abs().max(worst))
    }

    /// Whether each value can have rolls of its own, so that a player looks at its chance.
    pub fn has_few_values(&self, faces: usize) -> bool {
        self.mean_error.is_none() || !self.is_smoothed && self.values.len() <= faces / 2
    }

    /// Adds a cell with this chance. A negative chance removes one.
    pub fn add(&mut self, rank: usize, chance: f64) {
        let is_cumulative = self.mean_error.is_some();
        let end = if is_cumulative { self.values.len() } else { rank + 1 };
        for error in &mut self.chance_errors[rank..end] {
            *error += chance;
        }
        self.mean_error = self.mean_error.map(|error| error + chance * self.values[rank] as f64);
    }

    /// Adds to `costs`, by rank, the cost of adding a cell of that value and this `chance`. Only the
    /// differences between the costs have meaning. `penalty` multiplies the cost of excess error.
    pub fn add_costs(&self, chance: f64, penalty: f64, initial_rank: usize, costs: &mut Vec<f64>) {
        let excess_cost =
            |error: f64| penalty * self.excess_weight * (error.abs() - self.allowed_error).max(0.0);
        costs.resize(self.values.len(), 0.0);
        let Some(mean_error) = self.mean_error else {
            let cost = |error: f64| self.distance_weight * error.abs() + excess_cost(error);
            for (total, &error) in costs.iter_mut().zip(&self.chance_errors) {
                *total += cost(error + chance) - cost(error);
            }
            return;
        };
        let mut distance = 0.0;
        for (rank, (&value, error)) in self.values.iter().zip(&self.chance_errors).enumerate() {
            if self.is_smoothed {
                distance = chance * (value - self.values[initial_rank]).abs() as f64;
            }
            costs[rank] += self.distance_weight * distance + excess_cost(mean_error + chance * value as f64);
            // At the next value, the cell no longer adds to the cumulative chance across this gap.
            let gap = self.values.get(rank + 1).map_or(0, |next| next - value);
            distance += gap as f64 * (error.abs() - (error + chance).abs());
        }
    }
}
