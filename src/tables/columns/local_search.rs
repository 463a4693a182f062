//! Improves a column by local search. It replaces one cell's outcome at a time, until every mean is within
//! tolerance and the distributions are as close as it can get them.
//!
//! A mean outside its tolerance has a penalty that grows with each sweep over the cells. With the full
//! penalty from the start, the first cell would correct the mean, and not the cell that can do so at least
//! cost.

use std::ops::Range;

use itertools::{Itertools, izip};

use super::metric_error::MetricError;
use crate::tables::fit_settings::FitSettings;
use crate::tables::source_odds::CaseOdds;

/// The penalty in each sweep.
const PENALTIES: [f64; 12] = [0.0, 0.2, 0.5, 1.0, 2.0, 4.0, 10.0, 30.0, 100.0, 1e3, 1e3, 1e3];

/// The reward for a cell that equals its neighbour, which saves a printed line. It only breaks near ties.
const EQUAL_NEIGHBOUR_BONUS: f64 = 0.004;

/// A smaller gain than this is rounding error, and no reason to change a cell.
const MIN_GAIN: f64 = 1e-12;

pub struct LocalSearch {
    /// By metric.
    errors: Vec<MetricError>,
    /// By outcome of the pool, and then by metric: the rank of its value.
    ranks: Vec<usize>,
}

impl LocalSearch {
    /// `pool` is the sorted outcomes that a cell may have. `fixed` are those that the table has already, with
    /// their chances. The `smoothed` metrics stay near their initial values, and not near their
    /// distributions.
    pub fn new(
        settings: &FitSettings,
        source: &CaseOdds,
        pool: &[&[i64]],
        fixed: &[(&[i64], f64)],
        smoothed: &[usize],
    ) -> Self {
        let mut errors = Vec::new();
        for (position, (metric, distribution)) in
            settings.metrics.iter().zip(&source.distributions).enumerate()
        {
            let outcomes = pool.iter().chain(fixed.iter().map(|(outcome, _)| outcome));
            let values = outcomes.map(|outcome| outcome[position]).sorted_unstable().dedup().collect();
            let mut error =
                MetricError::new(settings, metric, distribution, values, smoothed.contains(&position));
            for &(outcome, chance) in fixed {
                error.add(error.rank(outcome[position]), chance);
            }
            errors.push(error);
        }
        let mut ranks = Vec::with_capacity(pool.len() * errors.len());
        for outcome in pool {
            ranks.extend(errors.iter().zip(*outcome).map(|(error, &value)| error.rank(value)));
        }
        Self { errors, ranks }
    }

    /// The rank of each of an outcome's values.
    fn ranks_of(&self, outcome: usize) -> &[usize] {
        &self.ranks[outcome * self.errors.len()..][..self.errors.len()]
    }

    /// Adds a cell with this chance to the column. A negative chance removes one.
    fn add(&mut self, outcome: usize, chance: f64) {
        let ranks = &self.ranks[outcome * self.errors.len()..];
        for (error, &rank) in self.errors.iter_mut().zip(ranks) {
            error.add(rank, chance);
        }
    }

    /// `cells` are indices into the pool. Each has its chance, and a range of the pool to be chosen from.
    pub fn improve(mut self, cells: &mut [usize], chances: &[f64], ranges: &[Range<usize>]) {
        for (&outcome, &chance) in cells.iter().zip(chances) {
            self.add(outcome, chance);
        }
        // Equally likely cells can be sorted after each sweep. Others must stay between their neighbours.
        let can_be_sorted = chances.iter().all_equal();
        let initial = cells.to_vec();
        let mut costs = vec![Vec::new(); self.errors.len()];
        for penalty in PENALTIES {
            for (cell, &chance) in chances.iter().enumerate() {
                self.add(cells[cell], -chance);
                for (error, costs, &initial_rank) in
                    izip!(&self.errors, &mut costs, self.ranks_of(initial[cell]))
                {
                    error.costs(chance, penalty, initial_rank, costs);
                }
                let below = cell.checked_sub(1).map(|below| cells[below]);
                let above = cells.get(cell + 1).copied();
                let cost_of = |outcome: usize| {
                    let cost: f64 =
                        costs.iter().zip(self.ranks_of(outcome)).map(|(costs, &rank)| costs[rank]).sum();
                    let equals_neighbour = [below, above].contains(&Some(outcome));
                    cost - if equals_neighbour { EQUAL_NEIGHBOUR_BONUS * chance } else { 0.0 }
                };
                let Range { start, end } = ranges[cell];
                let candidates = if can_be_sorted {
                    start..end
                } else {
                    below.unwrap_or(start)..above.map_or(end, |above| above + 1)
                };
                let (mut best, mut least_cost) = (cells[cell], cost_of(cells[cell]) - MIN_GAIN);
                for outcome in candidates {
                    let cost = cost_of(outcome);
                    if cost < least_cost {
                        (best, least_cost) = (outcome, cost);
                    }
                }
                cells[cell] = best;
                self.add(best, chance);
            }
            cells.sort_unstable();
        }
    }
}
