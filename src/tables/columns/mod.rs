//! Fits the percentile and CRT layouts, in which each case has a column. Each cell is a whole outcome that
//! really occurred, so the metrics keep their relation to one another.
//!
//! The outcomes are sorted and cut into one slice for each face of the dice. Error diffusion picks an
//! outcome from each slice, and a local search then improves on those picks.

mod follow_up;
mod local_search;
mod metric_error;

use std::ops::Range;

use indexmap::IndexMap;
use itertools::Itertools;

use super::error_diffusion::ErrorDiffusion;
use super::fit_settings::{FitSettings, RowCases};
use super::quantiles::{Slice, quantile_slices};
use super::source_odds::CaseOdds;
use super::{At, Layout, Row, Span, Variant};
use crate::game::{Metric, MetricRole};
use follow_up::FollowUp;
use local_search::LocalSearch;

/// The local search may give a cell an outcome from up to this many slices away from its own.
const SEARCH_RADIUS: usize = 4;

/// A row with a column for each case.
pub fn fit(settings: &FitSettings, at: &At, cases: &RowCases) -> Row {
    let mut row = Row { at: at.clone(), cells: IndexMap::new(), variants: Vec::new() };
    for (at, source) in cases {
        let mut variant = Variant { at: at.clone(), ..fit_column(settings, source) };
        variant.error = settings.measure(&row, &variant, source);
        row.variants.push(variant);
    }
    row
}

/// A column whose outcomes rise with the roll, by the first metric and then by the next.
fn fit_column(settings: &FitSettings, source: &CaseOdds) -> Variant {
    let (dice, metrics) = (settings.form.dice, &settings.metrics[..]);
    let follow_up = match settings.form.layout {
        Layout::Percentile => FollowUp::new(metrics, source).unwrap_or_default(),
        _ => FollowUp::default(),
    };
    // The pool is the sorted outcomes that a cell may have. A cell is an index into it.
    let common = source.outcomes.iter().filter(|(outcome, _)| !follow_up.is_rare(outcome));
    let (pool, weights): (Vec<&[i64]>, Vec<f64>) =
        common.map(|(outcome, weight)| (&outcome[..], *weight)).unzip();

    let ways = &dice.ways()[follow_up.faces..];
    let slices = quantile_slices(&weights, ways);

    // A CRT has few cells, and readers expect its other numbers to run smoothly down a column. That matters
    // more than showing how they really scatter.
    let is_smoothed = |metric: &Metric| {
        settings.form.layout == Layout::Crt && metric.is_number() && metric.role == MetricRole::Follower
    };
    let smoothed = metrics.iter().positions(is_smoothed).collect_vec();

    let mut diffusion = ErrorDiffusion::new(metrics, source, 0..metrics.len());
    let mut cells = Vec::new();
    for slice in &slices {
        diffusion.reset(&smoothed);
        let members = slice.iter().map(|&(index, weight)| (pool[index], weight));
        let picked = diffusion.pick(members.clone(), members.map(|(outcome, _)| outcome));
        cells.push(slice[picked].0);
    }

    let total_ways = f64::from(dice.total_ways());
    let chances = ways.iter().map(|&ways| f64::from(ways) / total_ways).collect_vec();
    let search = LocalSearch::new(settings, source, &pool, &follow_up.chances(), &smoothed);
    search.improve(&mut cells, &chances, &search_ranges(&slices, pool.len()));

    let by_roll = (follow_up.faces..).zip(cells).map(|(face, cell)| (dice.number(face), pool[cell].to_vec()));
    Variant { column: Span::joined(by_roll).collect(), follow_up: follow_up.column, ..Variant::default() }
}

/// For each cell, the part of the pool that is within [`SEARCH_RADIUS`] slices of its own.
fn search_ranges(slices: &[Slice], pool_size: usize) -> Vec<Range<usize>> {
    let first_index = |slice: &Slice| slice[0].0;
    let range = |cell: usize| {
        let start = first_index(&slices[cell.saturating_sub(SEARCH_RADIUS)]);
        // The first outcome of the slice after the range is also the last one in it.
        let end = slices.get(cell + SEARCH_RADIUS + 1).map_or(pool_size, |after| first_index(after) + 1);
        start..end
    };
    (0..slices.len()).map(range).collect()
}
