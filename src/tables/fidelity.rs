//! Measures a table by making every roll on it.

use std::collections::BTreeMap;

use super::table::Means;
use super::truth::Truth;
use super::{Fidelity, Roll, Row, Variant};
use crate::game::{Metric, Role};
use crate::odds::Distribution;

pub fn measure(row: &Row, variant: &Variant, metrics: &[Metric], truth: &Truth) -> Fidelity {
    let mut fidelity = Fidelity::default();
    for (metric, source) in
        metrics.iter().zip(&truth.distributions).filter(|(metric, _)| metric.role != Role::Omitted)
    {
        let rolled: Vec<i64> = Roll::all().map(|roll| row.read(variant, metric, roll)).collect();
        let (table, mean) = (rolled.iter().sum::<i64>() as f64 / rolled.len() as f64, source.mean());
        let surplus = surplus(&rolled, source);
        match metric.role {
            Role::Result => {
                fidelity.distance = tidy(distance(&surplus));
                fidelity.bias = if table == mean.value { 0.0 } else { tidy(table / mean.value - 1.0) };
            }
            Role::Companion => {}
            _ => {
                fidelity.chance =
                    surplus.values().fold(fidelity.chance, |worst, error| worst.max(tidy(error.abs())))
            }
        }
        let margin = Some(tidy(mean.margin)).filter(|margin| margin.is_finite());
        fidelity.means.insert(metric.name.clone(), Means { table, source: tidy(mean.value), margin });
    }
    fidelity
}

/// By value: the table's chance of it, less the source's.
fn surplus(rolled: &[i64], source: &Distribution) -> BTreeMap<i64, f64> {
    let mut surplus: BTreeMap<i64, f64> = source.shares().map(|(value, share)| (value, -share)).collect();
    rolled.iter().for_each(|&value| *surplus.entry(value).or_default() += 1.0 / rolled.len() as f64);
    surplus
}

/// The earth mover's distance: the area between the two cumulative distributions.
fn distance(surplus: &BTreeMap<i64, f64>) -> f64 {
    let mut carried = 0.0;
    let moves = surplus.iter().zip(surplus.keys().skip(1)).map(|((from, more), to)| {
        carried += more;
        f64::abs(carried) * (to - from) as f64
    });
    moves.fold(0.0, |total, moved| total + moved)
}

/// Drops the digits that are only rounding noise, which keeps saved tables readable.
fn tidy(figure: f64) -> f64 {
    (figure * 1e6).round() / 1e6
}
