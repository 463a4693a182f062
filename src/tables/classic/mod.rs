//! The classic layout: a row of rising cells that its variants read with different modifiers, and
//! effects on both dice.

mod cells;
mod effects;
mod rising;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;
use itertools::Itertools;

pub use cells::MEAN_TOLERANCE;
use cells::{Fit, Target};

use super::truth::Truth;
use super::{At, Fidelity, Roll, Row, Variant, fidelity};
use crate::game::{Metric, Role};

/// Fits one row to its variants, or several rows where one cannot serve them all.
pub fn fit(metrics: &[Metric], at: &At, variants: &[(At, Truth)]) -> Vec<Row> {
    let result = metrics.iter().position(|metric| metric.role == Role::Result).unwrap_or(0);
    let mean = |variant: &usize| variants[*variant].1.distributions[result].mean().value;
    let order = (0..variants.len()).sorted_by(|a, b| mean(a).total_cmp(&mean(b))).collect_vec();
    let targets = order
        .iter()
        .map(|&variant| Target::new(&variants[variant].1.distributions[result], MEAN_TOLERANCE))
        .collect_vec();

    let mut rest = order.as_slice();
    let mut rows = Vec::new();
    for Fit { modifiers, cells, .. } in cells::share_rows(&targets) {
        let members;
        (members, rest) = rest.split_at(modifiers.len());
        let truths = members.iter().map(|&member| &variants[member].1).collect_vec();

        let mut row = Row { at: at.clone(), cells: IndexMap::new(), variants: Vec::new() };
        row.cells.insert(metrics[result].name.clone(), cells.clone());
        for companion in metrics.iter().positions(|metric| metric.role == Role::Companion) {
            row.cells.insert(
                metrics[companion].name.clone(),
                cells::companion(&truths, [result, companion], &modifiers, &cells),
            );
        }
        // The variants go back into the booklet's order.
        for (&member, &modifier) in members.iter().zip(&modifiers).sorted() {
            let (at, truth) = &variants[member];
            let effects = effects::place(metrics, truth, result, &cells[modifier..][..Roll::FACES]);
            let mut variant =
                Variant { at: at.clone(), modifier: modifier as u32, effects, error: Fidelity::default() };
            variant.error = fidelity::measure(&row, &variant, metrics, truth);
            row.variants.push(variant);
        }
        rows.push((members.iter().min(), row));
    }
    rows.into_iter().sorted_by_key(|row| row.0).map(|row| row.1).collect()
}
