//! Reuses the previous row for the next cases where it fits them nearly as well as their own would.
//! Equal neighbours are printed only once, so this shortens the booklet.

use itertools::Itertools;

use super::fit_settings::{FitSettings, RowCases};
use super::{Accuracy, Row, Variant};

/// Without a budget, a reused row's distance may be this many times that of the cases' own row.
const DISTANCE_RATIO: f64 = 1.05;

/// An error in a chance of up to half a point is always accepted.
const NEGLIGIBLE_CHANCE: f64 = 0.005;

fn variants(rows: &[Row]) -> impl Iterator<Item = &Variant> {
    rows.iter().flat_map(|row| &row.variants)
}

/// A copy of the `previous` rows, with the name and the errors of these `cases`. None unless it gives only their
/// outcomes, omits no more of them, and is within the budget or, with no budget, nearly as accurate as the cases' `own` rows.
pub fn reuse(settings: &FitSettings, previous: &[Row], own: &[Row], cases: &RowCases) -> Option<Vec<Row>> {
    let [previous_names, own_names] = [previous, own].map(|rows| variants(rows).map(|variant| &variant.at));
    if !previous_names.eq(own_names) {
        return None;
    }
    let mut copies = previous.iter().map(|row| Row { at: own[0].at.clone(), ..row.clone() }).collect_vec();
    let mut own_variants = variants(own);
    for (copy, original) in copies.iter_mut().zip(previous) {
        for (variant, own_variant) in copy.variants.iter_mut().zip(&mut own_variants) {
            let (_, source) = cases.iter().find(|(at, _)| *at == variant.at)?;
            if !settings.reader(original, variant).outcomes().keys().all(|outcome| source.has(outcome)) {
                return None;
            }
            let error = settings.measure(original, variant, source);
            let is_acceptable = match settings.budget {
                Some(budget) => budget.allows(&error),
                None => is_nearly_as_accurate(&error, &own_variant.error, settings.tolerance()),
            };
            if !is_acceptable || omitted(&error) > omitted(&own_variant.error) {
                return None;
            }
            variant.error = error;
        }
    }
    Some(copies)
}

fn omitted(error: &Accuracy) -> Option<f64> {
    error.joint.map(|joint| joint.omitted)
}

fn is_nearly_as_accurate(reused: &Accuracy, own: &Accuracy, tolerance: f64) -> bool {
    let are_means_close = reused.means.values().zip(own.means.values()).all(|(reused, own)| {
        let allowed = (own.table - own.source).abs().max(tolerance * own.source.abs());
        (reused.table - own.source).abs() <= allowed
    });
    are_means_close
        && reused.distance <= DISTANCE_RATIO * own.distance
        && reused.chance <= own.chance.max(NEGLIGIBLE_CHANCE)
}
