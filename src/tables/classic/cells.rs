//! Fills a row's cells once their lead values are fitted. A cell may hold only values that occur together in
//! every case that can roll it.

use std::ops::Range;

use itertools::Itertools;

use super::scale::Scale;
use super::search::RowFit;
use super::split::CaseSplit;
use crate::game::{Metric, MetricRole};
use crate::sorting::SharedSorted;
use crate::tables::error_diffusion::ErrorDiffusion;
use crate::tables::fit_settings::FitSettings;
use crate::tables::local_search::{LocalSearch, SearchCase};
use crate::tables::metric_error::MetricGoal;
use crate::tables::quantiles::quantile_slices;

/// The cells that some cases could have.
pub struct CellPool<'a> {
    settings: &'a FitSettings,
    cell_metrics: &'a [usize],
    /// The metrics at those positions.
    metrics: Vec<Metric>,
    scale: Scale,
    cases: &'a [CaseSplit<'a>],
    /// Every case's cells, sorted and each listed once.
    cells: Vec<&'a [i64]>,
    /// By case, and then by cell: whether it occurs in that case.
    occurs: Vec<Vec<bool>>,
}

impl<'a> CellPool<'a> {
    pub fn new(
        settings: &'a FitSettings,
        cell_metrics: &'a [usize],
        scale: Scale,
        cases: &'a [CaseSplit<'a>],
    ) -> Self {
        let all = cases.iter().flat_map(|case| &case.remainder.outcomes).map(|(cell, _)| &cell[..]);
        let cells = all.shared_sorted().dedup().collect_vec();
        let occurs =
            cases.iter().map(|case| cells.iter().map(|cell| case.remainder.has(cell)).collect()).collect();
        let metrics = cell_metrics.iter().map(|&metric| settings.metrics[metric].clone()).collect();
        Self { settings, cell_metrics, metrics, scale, cases, cells, occurs }
    }

    /// The cells that occur in every one of these cases.
    fn common_to(&self, cases: Range<usize>) -> impl Iterator<Item = usize> {
        (0..self.cells.len())
            .filter(move |&cell| self.occurs[cases.clone()].iter().all(|occurs| occurs[cell]))
    }

    /// By step of the scale: whether a cell with that lead value occurs in every one of these cases.
    pub fn possible_steps(&self, cases: Range<usize>) -> Vec<bool> {
        let mut is_possible = vec![false; self.scale.steps as usize + 1];
        for cell in self.common_to(cases) {
            is_possible[self.scale.cell(self.cells[cell][0]) as usize] = true;
        }
        is_possible
    }

    /// The whole cells of a row for these cases.
    pub fn fill(&self, cases: Range<usize>, fit: &RowFit) -> Vec<&'a [i64]> {
        let dice = self.settings.form.dice;
        let covering = |position: usize| {
            let Range { start, end } = fit.covering(position, dice.faces());
            cases.start + start..cases.start + end
        };
        let with_fitted_lead = |(position, &step): (usize, &i64)| {
            let on_step = self
                .common_to(covering(position))
                .filter(|&cell| self.scale.cell(self.cells[cell][0]) == step);
            on_step.min_set_by_key(|&cell| self.cells[cell][0].abs_diff(self.scale.value(step)))
        };
        let candidates = fit.cells.iter().enumerate().map(with_fitted_lead).collect_vec();

        let search_cases =
            cases.clone().zip(&fit.modifiers).map(|(case, &modifier)| self.search_case(case, modifier, fit));
        let picks = self.picks(&self.cases[cases.clone()], fit, &candidates);
        let mut search = LocalSearch::new(dice, &self.cells, search_cases.collect(), picks);
        if candidates.iter().any(|candidates| candidates.len() > 1) {
            let keeps_rising = |position: usize, cells: &[usize]| {
                let (below, above) =
                    (position.checked_sub(1).map(|below| cells[below]), cells.get(position + 1));
                let is_between = |&cell: &usize| {
                    below.is_none_or(|below| self.is_rising(below, cell))
                        && above.is_none_or(|&above| self.is_rising(cell, above))
                };
                candidates[position].iter().copied().filter(is_between).collect()
            };
            search.improve(&keeps_rising, 0..0);
        }
        // With a modifier, a cell that is out of order for one case would be so for the others too.
        if cases.len() == 1 && !dice.ways().iter().all_equal() {
            search.break_order(&|position, _| self.common_to(covering(position)).collect());
        }
        search.cells.iter().map(|&cell| self.cells[cell]).collect()
    }

    fn companions(&self) -> impl Iterator<Item = usize> {
        self.metrics.iter().positions(|metric| metric.role == MetricRole::Companion)
    }

    /// Whether one cell may come before another. No companion falls, and cells with the same lead are in order.
    fn is_rising(&self, cell: usize, next: usize) -> bool {
        let (values, next_values) = (self.cells[cell], self.cells[next]);
        cell <= next && self.companions().all(|metric| values[metric] <= next_values[metric])
    }

    /// For each position, the candidate that error diffusion picks for the outcomes that the position represents.
    fn picks(&self, cases: &[CaseSplit], fit: &RowFit, candidates: &[Vec<usize>]) -> Vec<usize> {
        let mut represented = vec![Vec::new(); candidates.len()];
        for (case, &modifier) in cases.iter().zip(&fit.modifiers) {
            let outcomes = &case.remainder.outcomes;
            let weights = outcomes.iter().map(|(_, weight)| *weight).collect_vec();
            let slices = quantile_slices(&weights, &self.settings.form.dice.chances());
            for (of_position, slice) in represented[modifier..].iter_mut().zip(slices) {
                of_position.extend(slice.into_iter().map(|(index, weight)| (&outcomes[index].0[..], weight)));
            }
        }
        let mut diffusion = ErrorDiffusion::new(&self.metrics, &cases[0].remainder, 1..self.metrics.len());
        let (mut picks, companions) = (Vec::<usize>::new(), self.companions().collect_vec());
        for (slice, candidates) in represented.into_iter().zip(candidates) {
            // A companion should be typical of its own cell.
            diffusion.reset(&companions);
            let falls = |&cell: &usize| picks.last().is_some_and(|&last| !self.is_rising(last, cell));
            let candidates = candidates.iter().copied().min_set_by_key(falls);
            picks.push(
                candidates
                    [diffusion.pick(slice.into_iter(), candidates.iter().map(|&cell| self.cells[cell]))],
            );
        }
        picks
    }

    fn search_case(&self, case: usize, modifier: usize, fit: &RowFit) -> SearchCase<'_> {
        let case = &self.cases[case];
        let goal = |(index, &position): (usize, &usize)| MetricGoal {
            metric: &self.metrics[index],
            distribution: &case.remainder.distributions[index],
            sd: case.remainder.distributions[index].sd().value,
            mean: case.mean_of_cells(position),
            // A companion comes as near to its mean as whole cells can.
            allowed_mean_error: match self.metrics[index].role {
                MetricRole::Companion => 0.0,
                _ => self.settings.allowed_mean_error(case.source, position),
            },
            is_smoothed: index > 0 && self.metrics[index].role == MetricRole::Follower,
        };
        let mut chances = vec![0.0; fit.cells.len()];
        let by_face = self.settings.form.dice.chances();
        chances[modifier..][..by_face.len()].copy_from_slice(&by_face);
        SearchCase { goals: self.cell_metrics.iter().enumerate().map(goal).collect(), chances, fixed: &[] }
    }
}
