//! Measures a table by making every roll on it.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::source_odds::SourceOdds;
use super::table::Means;
use super::{Accuracy, TableReader};
use crate::game::MetricRole;
use crate::odds::Distribution;

pub fn measure(reader: TableReader, truth: &SourceOdds) -> Accuracy {
    let mut fidelity = Accuracy { trials: truth.trials, ..Accuracy::default() };
    let (mut worst_chance, mut worst_reach) = (None::<f64>, 0.0);
    for ((metric, source), table) in reader.metrics.iter().zip(&truth.distributions).zip(reader.chances()) {
        // By value: the table's chance of it, less the source's.
        let mut surplus: BTreeMap<i64, f64> = source.shares().map(|(value, share)| (value, -share)).collect();
        table.iter().for_each(|(&value, chance)| *surplus.entry(value).or_default() += chance);
        let mean = table.iter().map(|(&value, chance)| value as f64 * chance).sum::<f64>();

        if metric.role.is_effect() || !metric.is_number() {
            worst_chance = surplus.values().map(|error| error.abs()).chain(worst_chance).reduce(f64::max);
        }
        if metric.is_number() {
            let source = source.mean();
            let margin = Some(tidy(source.margin)).filter(|margin| margin.is_finite());
            fidelity
                .means
                .insert(metric.name.clone(), Means { table: tidy(mean), source: tidy(source.value), margin });
        }
        if metric.role == MetricRole::Result || !metric.is_number() {
            fidelity.source.insert(metric.name.clone(), outline(source));
        }
        if metric.role == MetricRole::Result && metric.is_number() {
            // The earth mover's distance is the area between the two cumulative distributions.
            let mut carried = 0.0;
            for ((from, more), to) in surplus.iter().zip(surplus.keys().skip(1)) {
                carried += more;
                worst_reach = f64::max(worst_reach, f64::abs(carried));
                fidelity.distance += f64::abs(carried) * (to - from) as f64;
            }
            fidelity.bias = bias(mean, source.mean().value);
        } else if metric.role == MetricRole::Result {
            fidelity.distance = surplus.values().map(|error| error.abs()).sum::<f64>() / 2.0;
            fidelity.bias =
                bias(table.get(&0).copied().unwrap_or(0.0), source.chance(|word| word == 0).value);
        }
    }
    Accuracy {
        distance: tidy(fidelity.distance),
        chance: tidy(worst_chance.unwrap_or(worst_reach)),
        ..fidelity
    }
}

/// Beside a true mean of nothing any error is endless, which JSON cannot hold.
fn bias(table: f64, source: f64) -> f64 {
    if (table - source).abs() < 1e-9 {
        0.0
    } else {
        tidy(((table - source) / source.abs()).clamp(-9.99, 9.99))
    }
}

/// Enough of a cumulative distribution to draw it: a point wherever it has risen by a fiftieth.
fn outline(source: &Distribution) -> Vec<(i64, f64)> {
    let is_short = source.shares().count() <= SourceOdds::FEW_VALUES / 4;
    let points = source.shares().scan(0.0, |passed, (value, share)| {
        *passed += share;
        Some((value, (*passed * 1e4).round() / 1e4))
    });
    points.dedup_by(|a, b| !is_short && (a.1 * 50.0).floor() == (b.1 * 50.0).floor()).collect()
}

/// Drops the digits that are only rounding noise, which keeps saved tables readable.
fn tidy(figure: f64) -> f64 {
    (figure * 1e6).round() / 1e6 + 0.0
}
