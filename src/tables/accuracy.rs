//! Measures a table's error, by comparing the chances of all its rolls with its source's.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::reader::chances_of;
use super::source_odds::CaseOdds;
use super::table::Means;
use super::{Accuracy, JointAccuracy, TableReader, joint_error};
use crate::game::MetricRole;
use crate::odds::Distribution;

/// A chart of a source has a point for each value if there are no more than this many.
const FULLY_CHARTED_VALUES: usize = 25;

/// With more values, it has at most one point in each of this many equal steps of cumulative chance.
const CHART_STEPS: f64 = 50.0;

pub fn measure(reader: TableReader, odds: &CaseOdds) -> Accuracy {
    let outcomes = reader.outcomes();
    let joint = joint_error::measure(reader.metrics, &outcomes, odds);
    let mut accuracy = Accuracy { trials: odds.trials, joint: Some(joint), ..Accuracy::default() };
    // The first is over every word and effect. The second is used only if there are none of those.
    let (mut worst_chance_error, mut cumulative_error) = (None::<f64>, None);
    for (position, (metric, source)) in reader.metrics.iter().zip(&odds.distributions).enumerate() {
        let table = chances_of(&outcomes, position);
        let errors = chance_errors(&table, source);
        let table_mean = table.iter().map(|(&value, chance)| value as f64 * chance).sum::<f64>();
        let is_result = metric.role == MetricRole::Result;

        if metric.role.is_effect() || !metric.is_number() {
            worst_chance_error =
                errors.values().map(|error| error.abs()).chain(worst_chance_error).reduce(f64::max);
        } else if odds.varies(position) && cumulative_error.is_none() {
            cumulative_error = cumulative_errors(&errors).map(|(error, _)| error).reduce(f64::max);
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
            accuracy.distance = distance(&errors);
            accuracy.bias = bias(table_mean - odds.mean(position), odds.size_of_mean(position));
            accuracy.mean_is_near_zero = odds.is_mean_near_zero(position);
        } else if is_result {
            // For words, it is the total variation distance.
            accuracy.distance = errors.values().map(|error| error.abs()).sum::<f64>() / 2.0;
            let first_word_error = errors.get(&0).copied().unwrap_or(0.0);
            accuracy.bias = bias(first_word_error, source.chance(|word| word == 0).value);
        }
    }
    accuracy.distance = round_for_saving(accuracy.distance);
    accuracy.chance = round_chance(worst_chance_error.or(cumulative_error).unwrap_or(0.0));
    if let Some(JointAccuracy { impossible, together, omitted }) = &mut accuracy.joint {
        *together = round_chance(*together);
        // These two are sums of real chances, with no rounding error to remove.
        (*impossible, *omitted) = (to_six_digits(*impossible), to_six_digits(*omitted));
    }
    accuracy
}

/// The earth mover's distance, from [`chance_errors`]. It is the area between the two cumulative distributions.
pub fn distance(errors: &BTreeMap<i64, f64>) -> f64 {
    cumulative_errors(errors).map(|(error, width)| error * width).sum()
}

/// From each value to the next: the size of the error in the cumulative chance, and the gap between them.
fn cumulative_errors(errors: &BTreeMap<i64, f64>) -> impl Iterator<Item = (f64, f64)> {
    let mut cumulative = 0.0_f64;
    errors.iter().zip(errors.keys().skip(1)).map(move |((value, error), next_value)| {
        cumulative += error;
        (cumulative.abs(), (next_value - value) as f64)
    })
}

/// By value: the table's chance of it, less the source's.
pub fn chance_errors(table: &BTreeMap<i64, f64>, source: &Distribution) -> BTreeMap<i64, f64> {
    let mut errors: BTreeMap<i64, f64> = source.shares().map(|(value, share)| (value, -share)).collect();
    for (&value, chance) in table {
        *errors.entry(value).or_default() += chance;
    }
    errors
}

/// An error as a share of a size. A size of 0 means that the source has only one value, which is then all
/// that the table gives.
fn bias(error: f64, size: f64) -> f64 {
    if size > 0.0 { round_for_saving(error / size) } else { 0.0 }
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

/// The same for an error in a chance, which becomes 0 only if it is no more than rounding error.
fn round_chance(error: f64) -> f64 {
    const ROUNDING_ERROR: f64 = 1e-12;
    if error < ROUNDING_ERROR { 0.0 } else { round_for_saving(error).max(1e-6) }
}

fn to_six_digits(figure: f64) -> f64 {
    format!("{figure:.5e}").parse().unwrap_or(figure) + 0.0
}
