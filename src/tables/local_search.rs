//! Improves cells by local search. It replaces one cell's outcome at a time, until every mean is within
//! tolerance and the distributions are as close as it can get them. A column has one case, and a classic row
//! has several, which each reach some of its cells.
//!
//! A mean outside its tolerance has a penalty that grows with each sweep over the cells. With the full
//! penalty from the start, the first cell would correct the mean, and not the cell that can do so at least
//! cost.

use std::ops::Range;

use itertools::{Itertools, izip};

use super::TableDice;
use super::metric_error::{MetricError, MetricGoal};
use super::representatives::Quota;

/// The penalty in each sweep.
const PENALTIES: [f64; 12] = [0.0, 0.2, 0.5, 1.0, 2.0, 4.0, 10.0, 30.0, 100.0, 1e3, 1e3, 1e3];

/// The reward for a cell that equals its neighbour, which saves a printed line. It only breaks near ties.
const EQUAL_NEIGHBOUR_BONUS: f64 = 0.004;

/// A smaller gain than this is rounding error, and no reason to change a cell.
const MIN_GAIN: f64 = 1e-12;

/// Cells are put out of order only where order costs more than this error in a chance.
const COST_OF_ORDER: f64 = 0.03;

/// What one case wants of the cells.
pub struct SearchCase<'a> {
    /// By metric.
    pub goals: Vec<MetricGoal<'a>>,
    /// By cell: the chance that this case gets it.
    pub chances: Vec<f64>,
    /// The outcomes that the case gets in some other way.
    pub fixed: &'a [Quota<'a>],
}

/// The outcomes that a cell may have, given its position and all the cells.
pub type Candidates<'a> = dyn Fn(usize, &[usize]) -> Vec<usize> + 'a;

pub struct LocalSearch {
    /// Indices into the pool of outcomes.
    pub cells: Vec<usize>,
    initial_cells: Vec<usize>,
    /// By case, and then by cell.
    chances: Vec<Vec<f64>>,
    /// By case, and then by metric.
    errors: Vec<Vec<MetricError>>,
    /// By outcome of the pool, and then by metric: the rank of its value.
    ranks: Vec<usize>,
    metrics: usize,
    faces: usize,
}

impl LocalSearch {
    pub fn new(dice: TableDice, pool: &[&[i64]], cases: Vec<SearchCase>, cells: Vec<usize>) -> Self {
        let metrics = cases[0].goals.len();
        let fixed = cases.iter().flat_map(|case| case.fixed).map(|quota| quota.outcome);
        let outcomes = pool.iter().copied().chain(fixed);
        let values_of = |metric: usize| {
            outcomes.clone().map(|outcome| outcome[metric]).sorted_unstable().dedup().collect_vec()
        };
        let values = (0..metrics).map(values_of).collect_vec();
        let rank =
            |metric: usize, outcome: &[i64]| values[metric].partition_point(|&other| other < outcome[metric]);

        let mut errors = Vec::new();
        for case in &cases {
            let mut by_metric = izip!(&case.goals, &values)
                .map(|(goal, values)| MetricError::new(goal, dice, values.clone()))
                .collect_vec();
            for (quota, metric) in case.fixed.iter().cartesian_product(0..metrics) {
                by_metric[metric].add(rank(metric, quota.outcome), quota.chance);
            }
            errors.push(by_metric);
        }
        let mut search = Self {
            ranks: pool
                .iter()
                .cartesian_product(0..metrics)
                .map(|(outcome, metric)| rank(metric, outcome))
                .collect(),
            chances: cases.into_iter().map(|case| case.chances).collect(),
            initial_cells: cells.clone(),
            faces: dice.faces(),
            cells,
            errors,
            metrics,
        };
        for cell in 0..search.cells.len() {
            search.count(cell, 1.0);
        }
        search
    }

    /// The errors of the first case.
    pub fn error(&self, metric: usize) -> &MetricError {
        &self.errors[0][metric]
    }

    /// The rank of each of an outcome's values.
    fn ranks_of(&self, outcome: usize) -> &[usize] {
        &self.ranks[outcome * self.metrics..][..self.metrics]
    }

    /// Adds a cell to the errors, or with a `sign` of −1 takes it out.
    fn count(&mut self, cell: usize, sign: f64) {
        let ranks = &self.ranks[self.cells[cell] * self.metrics..];
        for (errors, chances) in
            self.errors.iter_mut().zip(&self.chances).filter(|(_, chances)| chances[cell] > 0.0)
        {
            for (error, &rank) in errors.iter_mut().zip(ranks) {
                error.add(rank, sign * chances[cell]);
            }
        }
    }

    fn set(&mut self, cell: usize, outcome: usize) {
        self.count(cell, -1.0);
        self.cells[cell] = outcome;
        self.count(cell, 1.0);
    }

    /// The best of the `candidates` for a cell, and what it would save. None if the cell is best as it is.
    fn best_change(&mut self, cell: usize, penalty: f64, candidates: &[usize]) -> Option<(usize, f64)> {
        // By metric and then by rank, over all the cases.
        let mut costs = vec![Vec::new(); self.metrics];
        let mut total_chance = 0.0;
        self.count(cell, -1.0);
        for (errors, chances) in
            self.errors.iter().zip(&self.chances).filter(|(_, chances)| chances[cell] > 0.0)
        {
            total_chance += chances[cell];
            for (error, costs, &initial_rank) in
                izip!(errors, &mut costs, self.ranks_of(self.initial_cells[cell]))
            {
                error.add_costs(chances[cell], penalty, initial_rank, costs);
            }
        }
        self.count(cell, 1.0);
        if total_chance == 0.0 {
            return None;
        }

        let neighbours = [cell.checked_sub(1), Some(cell + 1)].map(|other| self.cells.get(other?).copied());
        let cost_of = |outcome: usize| {
            let cost: f64 = costs.iter().zip(self.ranks_of(outcome)).map(|(costs, &rank)| costs[rank]).sum();
            cost - if neighbours.contains(&Some(outcome)) {
                EQUAL_NEIGHBOUR_BONUS * total_chance
            } else {
                0.0
            }
        };
        let present_cost = cost_of(self.cells[cell]);
        let (mut best, mut best_gain) = (None, MIN_GAIN);
        for &outcome in candidates {
            let gain = present_cost - cost_of(outcome);
            if gain > best_gain {
                (best, best_gain) = (Some(outcome), gain);
            }
        }
        Some((best?, best_gain))
    }

    /// Sweeps over the cells with each penalty. The `interchangeable` cells are sorted after each sweep.
    pub fn improve(&mut self, candidates: &Candidates, interchangeable: Range<usize>) {
        for penalty in PENALTIES {
            for cell in 0..self.cells.len() {
                if let Some((outcome, _)) = self.best_change(cell, penalty, &candidates(cell, &self.cells)) {
                    self.set(cell, outcome);
                }
            }
            self.cells[interchangeable.clone()].sort_unstable();
        }
    }

    /// The worst error in the chance of a word, or in the cumulative chance of a number with few values.
    fn worst_chance_error(&self) -> f64 {
        let errors = self.errors.iter().flatten().filter(|error| error.has_few_values(self.faces));
        errors.map(MetricError::worst_chance_error).fold(0.0, f64::max)
    }

    /// On dice whose faces differ in chance, cells that are in order may be far from the true chances. This
    /// makes the fewest changes that mend that, whatever the order, if they gain enough.
    pub fn break_order(&mut self, candidates: &Candidates) {
        let (penalty, ordered_error) = (PENALTIES[PENALTIES.len() - 1], self.worst_chance_error());
        let (mut kept, mut kept_error) = (self.cells.clone(), ordered_error);
        for _ in 0..self.cells.len() {
            if kept_error <= COST_OF_ORDER {
                break;
            }
            let mut changes = Vec::new();
            for cell in 0..self.cells.len() {
                let change = self.best_change(cell, penalty, &candidates(cell, &self.cells));
                changes.extend(change.map(|(outcome, gain)| (cell, outcome, gain)));
            }
            let Some((cell, outcome, _)) = changes.into_iter().max_by(|a, b| a.2.total_cmp(&b.2)) else {
                break;
            };
            self.set(cell, outcome);
            let error = self.worst_chance_error();
            let is_worthwhile = error <= COST_OF_ORDER || error < ordered_error - COST_OF_ORDER;
            if is_worthwhile && error < kept_error - MIN_GAIN {
                (kept, kept_error) = (self.cells.clone(), error);
            }
        }
        for (cell, outcome) in kept.into_iter().enumerate() {
            self.set(cell, outcome);
        }
    }
}
