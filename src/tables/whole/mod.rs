//! The layouts in which each cell is a whole outcome that really occurred, so that the metrics keep
//! their relation to one another.

mod polish;
mod rare;

use itertools::Itertools;

use super::compile::Fitter;
use super::herd::Herd;
use super::source_odds::{SourceOdds, slices};
use super::{Layout, Span, Variant};
use crate::game::{Metric, MetricRole};
use polish::Polish;
use rare::FollowUp;

/// A cell may take an outcome from the slices this near to its own.
const REACH: usize = 4;

/// A column whose outcomes rise with the roll, by the first metric and then by the next.
pub fn fit(fitter: &Fitter, truth: &SourceOdds) -> Variant {
    let (dice, metrics) = (fitter.form.dice, &fitter.metrics[..]);
    let follow_up =
        (fitter.form.layout == Layout::Percentile).then(|| FollowUp::new(metrics, truth)).flatten();
    let follow_up = follow_up.unwrap_or_default();
    let pool = truth.outcomes.iter().filter(|outcome| !follow_up.is_rare(&outcome.0));
    let (pool, weights): (Vec<&[i64]>, Vec<f64>) =
        pool.map(|(values, weight)| (&values[..], *weight)).unzip();

    let (all, ways) = (f64::from(dice.ways().iter().sum::<u32>()), &dice.ways()[follow_up.faces..]);
    let slices = slices(&weights, ways);
    let mut herd = Herd::new(metrics, truth, 0..metrics.len());
    // With few cells, a reader expects the figures to run smoothly down a column, more than to scatter as they really do.
    let is_smooth = |metric: &Metric| {
        fitter.form.layout == Layout::Crt && metric.is_number() && metric.role == MetricRole::Follower
    };
    let smooth = metrics.iter().positions(is_smooth).collect_vec();
    let pick = |slice: &Vec<(usize, f64)>| {
        herd.forgive(&smooth);
        let members = slice.iter().map(|&(outcome, weight)| (pool[outcome], weight));
        slice[herd.pick(members.clone(), members.map(|member| member.0))].0
    };
    let mut cells = slices.iter().map(pick).collect_vec();

    let chances = ways.iter().map(|&ways| f64::from(ways) / all).collect_vec();
    let reach = (0..ways.len()).map(|cell| {
        let last = cell + REACH;
        slices[cell.saturating_sub(REACH)][0].0
            ..slices.get(last + 1).map_or(pool.len(), |slice| slice[0].0 + 1)
    });
    Polish::new(fitter, truth, &pool, &follow_up.chances(), &smooth).run(
        &mut cells,
        &chances,
        &reach.collect_vec(),
    );

    let numbered =
        (follow_up.faces..).zip(cells).map(|(face, cell)| (dice.number(face), pool[cell].to_vec()));
    Variant { column: Span::joined(numbered).collect(), follow_up: follow_up.column, ..Variant::default() }
}
