//! Fills in a row's cells for the metrics that go with its main result: companions, which rise with it, and
//! followers, which need not.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::scale::Scale;
use super::search::best_cells;
use super::target::{Cost, FitTarget};
use crate::game::{Metric, MetricRole};
use crate::tables::error_diffusion::ErrorDiffusion;
use crate::tables::quantiles::quantile_slices;
use crate::tables::source_odds::CaseOdds;

/// A row whose main results have been fitted.
pub struct FittedResults<'a> {
    pub metrics: &'a [Metric],
    /// By face of the dice.
    pub ways: &'a [u32],
    /// The position of the main result among the metrics.
    pub result: usize,
    /// The main result in each cell.
    pub cells: &'a [i64],
    /// These two are by case.
    pub sources: &'a [&'a CaseOdds],
    pub modifiers: &'a [usize],
}

impl FittedResults<'_> {
    /// The position and the cells of each companion, and then of each follower.
    pub fn other_metrics(&self) -> Vec<(usize, Vec<i64>)> {
        let with_role = |role| self.metrics.iter().positions(move |metric| metric.role == role);
        let mut fitted = with_role(MetricRole::Companion)
            .map(|metric| (metric, self.companion_cells(metric)))
            .collect_vec();
        let followers = with_role(MetricRole::Follower).collect_vec();
        if !followers.is_empty() {
            let outcomes = self.representative_outcomes(&followers);
            for metric in followers {
                fitted.push((metric, outcomes.iter().map(|outcome| outcome[metric]).collect()));
            }
        }
        fitted
    }

    /// The outcomes of all the row's cases.
    fn outcomes(&self) -> impl Iterator<Item = &[i64]> {
        self.sources.iter().flat_map(|source| &source.outcomes).map(|(outcome, _)| &outcome[..])
    }

    /// Rising values that match the companion's means as closely as the row allows, and then its
    /// distributions.
    fn companion_cells(&self, companion: usize) -> Vec<i64> {
        let distributions = self.sources.iter().map(|source| &source.distributions[companion]);
        let scale = Scale::covering(distributions.clone());
        let targets = distributions.map(|one| FitTarget::new(one, scale, self.ways, Some(0.0))).collect_vec();
        let windows = self.modifiers.iter().copied().zip(&targets).collect_vec();

        let bounds = self.companion_bounds(companion, scale);
        let lowest_cells = bounds.iter().map(|&(least, _)| least).collect();
        let cells = best_cells(&windows, bounds, Cost::MAX).map_or(lowest_cells, |(cells, _)| cells);
        cells.into_iter().map(|cell| scale.value(cell)).collect()
    }

    /// The least and most that a companion may be in each cell. It may not exceed what occurred with that
    /// main result or a lower one, nor be less than what occurred with that result or a higher one.
    fn companion_bounds(&self, companion: usize, scale: Scale) -> Vec<(i64, i64)> {
        let mut range_by_result = BTreeMap::new();
        for outcome in self.outcomes() {
            let cell = scale.cell(outcome[companion]);
            let (least, most) = range_by_result.entry(outcome[self.result]).or_insert((cell, cell));
            (*least, *most) = (cell.min(*least), cell.max(*most));
        }
        let bounds = |&result: &i64| {
            let most = range_by_result.range(..=result).map(|(_, &(_, most))| most).max();
            let least = range_by_result.range(result..).map(|(_, &(least, _))| least).min();
            let least = least.or(most).unwrap_or(0);
            (least, most.unwrap_or(0).max(least))
        };
        self.cells.iter().map(bounds).collect()
    }

    /// For each cell, a real outcome whose main result is the cell's, or the nearest to it. Among those,
    /// error diffusion picks one whose `followers` match the trials that the cell represents.
    fn representative_outcomes(&self, followers: &[usize]) -> Vec<&[i64]> {
        let mut represented = vec![Vec::new(); self.cells.len()];
        for (source, &modifier) in self.sources.iter().zip(self.modifiers) {
            let sorted =
                source.outcomes.iter().sorted_by_key(|(outcome, _)| outcome[self.result]).collect_vec();
            let weights = sorted.iter().map(|(_, weight)| *weight).collect_vec();
            for (of_cell, slice) in
                represented[modifier..].iter_mut().zip(quantile_slices(&weights, self.ways))
            {
                of_cell.extend(slice.into_iter().map(|(index, weight)| (&sorted[index].0[..], weight)));
            }
        }
        let mut diffusion = ErrorDiffusion::new(self.metrics, self.sources[0], followers.iter().copied());
        let mut picks = Vec::new();
        for (slice, &result) in represented.into_iter().zip(self.cells) {
            let nearest = self.outcomes().min_set_by_key(|outcome| outcome[self.result].abs_diff(result));
            picks.push(nearest[diffusion.pick(slice.into_iter(), nearest.iter().copied())]);
        }
        picks
    }
}
