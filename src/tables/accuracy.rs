//! Measures a table's error, by comparing the chances of all its rolls with its source's.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::source_odds::CaseOdds;
use super::table::Means;
use super::{Accuracy, TableReader};
use crate::game::MetricRole;
use crate::odds::Distribution;

/// Bias is capped at 999%. Against a true mean of 0 it would be infinite, which JSON cannot hold.
const BIAS_LIMIT: f64 = 9.99;

/// A chart of a source has a point for each value if there are no more than this many.
const FULLY_CHARTED_VALUES: usize = 25;

/// With more values, it has at most one point in each of this many equal steps of cumulative chance.
const CHART_STEPS: f64 = 50.0;

pub fn measure(reader: TableReader, odds: &CaseOdds) -> Accuracy {
    let mut accuracy = Accuracy { trials: odds.trials, ..Accuracy::default() };
    // The first is over every word and effect. The second is used only if there are none of those.
    let (mut worst_chance_error, mut worst_cumulative_error) = (None::<f64>, 0.0_f64);
    for ((metric, source), table) in reader.metrics.iter().zip(&odds.distributions).zip(reader.chances()) {
        let errors = chance_errors(&table, source);
        let table_mean = table.iter().map(|(&value, chance)| value as f64 * chance).sum::<f64>();
        let is_result = metric.role == MetricRole::Result;

        if metric.role.is_effect() || !metric.is_number() {
            worst_chance_error =
                errors.values().map(|error| error.abs()).chain(worst_chance_error).reduce(f64::max);
        }
        if metric.is_number() {
            let source_mean = source.mean();
            let means = Means {
                table: round_for_saving(table_mean),
                source: round_for_saving(source_mean.value),
                margin: Some(round_for_saving(source_mean.margin)).filter(|margin| margin.is_finite()),
            };
            accuracy.means.insert(metric.name.clone(), means);
        }
        if is_result || !metric.is_number() {
            accuracy.source.insert(metric.name.clone(), chart_points(source));
        }
        if is_result && metric.is_number() {
            // The earth mover's distance is the area between the two cumulative distributions.
            let mut cumulative_error = 0.0_f64;
            for ((value, error), next_value) in errors.iter().zip(errors.keys().skip(1)) {
                cumulative_error += error;
                worst_cumulative_error = worst_cumulative_error.max(cumulative_error.abs());
                accuracy.distance += cumulative_error.abs() * (next_value - value) as f64;
            }
            accuracy.bias = bias(table_mean, source.mean().value);
        } else if is_result {
            // For words, it is the total variation distance.
            accuracy.distance = errors.values().map(|error| error.abs()).sum::<f64>() / 2.0;
            let first_word_chance = table.get(&0).copied().unwrap_or(0.0);
            accuracy.bias = bias(first_word_chance, source.chance(|word| word == 0).value);
        }
    }
    accuracy.distance = round_for_saving(accuracy.distance);
    accuracy.chance = round_for_saving(worst_chance_error.unwrap_or(worst_cumulative_error));
    accuracy
}

/// By value: the table's chance of it, less the source's.
fn chance_errors(table: &BTreeMap<i64, f64>, source: &Distribution) -> BTreeMap<i64, f64> {
    let mut errors: BTreeMap<i64, f64> = source.shares().map(|(value, share)| (value, -share)).collect();
    for (&value, chance) in table {
        *errors.entry(value).or_default() += chance;
    }
    errors
}

/// The table's error as a share of the source's figure.
fn bias(table: f64, source: f64) -> f64 {
    const ROUNDING_ERROR: f64 = 1e-9;
    if (table - source).abs() < ROUNDING_ERROR {
        return 0.0;
    }
    round_for_saving(((table - source) / source.abs()).clamp(-BIAS_LIMIT, BIAS_LIMIT))
}

/// Enough points of a cumulative distribution to draw it, each to four decimals.
fn chart_points(source: &Distribution) -> Vec<(i64, f64)> {
    let mut points = Vec::new();
    let mut cumulative = 0.0;
    for (value, share) in source.shares() {
        cumulative += share;
        points.push((value, (cumulative * 1e4).round() / 1e4));
    }
    if points.len() <= FULLY_CHARTED_VALUES {
        return points;
    }
    let step = |chance: f64| (chance * CHART_STEPS).floor();
    points.into_iter().dedup_by(|(_, a), (_, b)| step(*a) == step(*b)).collect()
}

/// Rounds to six decimals, which keeps saved tables readable. Adding 0 turns −0 into 0.
fn round_for_saving(figure: f64) -> f64 {
    (figure * 1e6).round() / 1e6 + 0.0
}
