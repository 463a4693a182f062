//! The classic layout: a row of rising cells that its variants read with different modifiers, and
//! effects on two rolls.

mod beside;
mod cells;
mod effects;
mod rising;
mod target;
#[cfg(test)]
mod tests;
mod uneven;

use std::ops::Range;

use indexmap::IndexMap;
use itertools::Itertools;

use cells::{Fit, Sharing};
use target::{Scale, Target};

use super::compile::{Fitter, Variants};
use super::table::result_of;
use super::{At, Row, Variant};
use crate::game::MetricRole;

/// How much more a shared row may misstate a word's chance than a row of its own does, or a
/// follower's mean, in standard deviations.
const FOLLOWING_TOLERANCE: (f64, f64) = (0.03, 0.1);

/// Fits one row to its variants, or several rows where one cannot serve them all.
pub fn fit(fitter: &Fitter, at: &At, variants: &Variants) -> Vec<Row> {
    let results = |variant: &usize| &variants[*variant].1.distributions[result_of(&fitter.metrics)];
    let order =
        (0..variants.len()).sorted_by(|a, b| results(a).mean().value.total_cmp(&results(b).mean().value));
    // A variant with large values must not coarsen the cells of one with small ones.
    let groups = order
        .map(|variant| (Scale::holding([results(&variant)].into_iter()), vec![variant]))
        .coalesce(|mut a, b| match a.0.joined(b.0) {
            Some(scale) => {
                a.1.extend(b.1);
                Ok((scale, a.1))
            }
            None => Err((a, b)),
        });
    let rows = groups.flat_map(|(scale, order)| fit_alike(fitter, at, variants, &order, scale));
    rows.sorted_by_key(|row| row.0).map(|row| row.1).collect()
}

/// For the variants in `order`, by rising mean. Each row comes with the first of them that it has.
fn fit_alike(
    fitter: &Fitter,
    at: &At,
    variants: &Variants,
    order: &[usize],
    scale: Scale,
) -> Vec<(Option<usize>, Row)> {
    let (metrics, result, ways) = (&fitter.metrics, result_of(&fitter.metrics), fitter.form.dice.ways());
    let results = |variant: usize| &variants[variant].1.distributions[result];
    let tolerance = metrics[result].is_number().then(|| fitter.tolerance());
    let targets =
        order.iter().map(|&variant| Target::new(results(variant), scale, &ways, tolerance)).collect_vec();

    // The variants stay in the order of their means.
    let row = |members: Range<usize>, Fit { modifiers, cells, .. }: &Fit| {
        let truths = order[members.clone()].iter().map(|&member| &variants[member].1).collect_vec();
        let cells = cells.iter().map(|&cell| scale.value(cell)).collect_vec();
        let shared =
            beside::Shared { metrics, truths: &truths, ways: &ways, result, modifiers, cells: &cells };
        let mut row = Row { at: at.clone(), cells: IndexMap::new(), variants: Vec::new() };
        row.cells.insert(metrics[result].name.clone(), cells.clone());
        row.cells.extend(shared.others().map(|(metric, cells)| (metrics[metric].name.clone(), cells)));
        for (&member, &modifier) in order[members].iter().zip(modifiers) {
            let (at, truth) = &variants[member];
            let effects = effects::place(fitter, truth, &cells[modifier..][..ways.len()]);
            let mut variant =
                Variant { at: at.clone(), modifier: modifier as u32, effects, ..Variant::default() };
            variant.error = fitter.measure(&row, &variant, truth);
            row.variants.push(variant);
        }
        row
    };
    let has_followers =
        metrics.iter().any(|metric| metric.role == MetricRole::Follower || !metric.is_number());
    let serves = |members: Range<usize>, fit: &Fit, alone: &[Fit]| {
        if let Some(budget) = fitter.budget {
            return row(members, fit).variants.iter().all(|variant| budget.allows(&variant.error));
        }
        let follows = |(member, shared): (usize, Variant)| {
            let (own, all) = (
                row(member..member + 1, &alone[member]).variants.remove(0).error,
                &variants[order[member]].1.distributions,
            );
            let is_near = |follower: usize| {
                let [shared, own] = [&shared.error, &own].map(|error| {
                    error
                        .means
                        .get(&metrics[follower].name)
                        .map_or(0.0, |mean| (mean.table - mean.source).abs())
                });
                shared <= own + FOLLOWING_TOLERANCE.1 * all[follower].sd().value
            };
            shared.error.chance <= own.chance + FOLLOWING_TOLERANCE.0
                && metrics.iter().positions(|metric| metric.role == MetricRole::Follower).all(is_near)
        };
        targets[members.clone()]
            .iter()
            .zip(&fit.modifiers)
            .all(|(target, &start)| target.is_plausible(&fit.cells[start..]))
            && (!has_followers || members.clone().zip(row(members, fit).variants).all(follows))
    };
    let distance = fitter
        .budget
        .map(|budget| budget.distance.map_or(f64::INFINITY, |distance| distance / scale.step as f64));

    let mut first = 0;
    let rows = Sharing { targets: &targets, distance, serves: &serves }.rows().into_iter().map(|fit| {
        let members = first..first + fit.modifiers.len();
        first = members.end;
        // The variants go back into the booklet's order.
        let mut row = row(members.clone(), &fit);
        let listed = order[members.clone()].iter().zip(row.variants).sorted_by_key(|variant| variant.0);
        row.variants = listed.map(|variant| variant.1).collect();
        (order[members].iter().min().copied(), row)
    });
    rows.collect()
}
