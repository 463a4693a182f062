//! Decides which cases share a row. A dynamic programme splits them, in order of their means, into the
//! fewest rows that are accurate enough.

use std::ops::Range;

use itertools::Itertools;

use super::search::{PossibleSteps, RowFit, best_row};
use super::target::{Cost, FitTarget, SUM_PENALTY};
use crate::tables::fit_settings::DISTANCE_RATIO;

/// To keep a mean, a cell may take the value of one that is up to this many faces away.
const MAX_SHIFT: usize = 2;

/// The most cases on one row. Every combination of modifiers is tried, so each extra case costs much time.
const MAX_CASES: usize = 5;

/// Says whether a range of the targets may share a row. It is also given each target's own row.
type SharingTest<'a> = dyn Fn(Range<usize>, &RowFit, &[RowFit]) -> bool + 'a;

pub struct Sharing<'a> {
    /// In ascending order of mean.
    pub targets: &'a [FitTarget],
    /// The distance that each target may have, in steps of the scale, if there is a budget.
    pub distance_limit: Option<f64>,
    pub possible_steps: &'a PossibleSteps<'a>,
    pub is_acceptable: &'a SharingTest<'a>,
}

/// The best way found to give rows to the first few targets.
struct Partition {
    rows: usize,
    cost: Cost,
    /// None if there are no targets.
    last_row: Option<RowFit>,
}

impl Sharing<'_> {
    /// Splits the targets into the fewest acceptable rows, and among such splits takes the cheapest.
    pub fn rows(&self) -> Vec<RowFit> {
        let own_fits = (0..self.targets.len()).map(|target| self.own_row(target)).collect_vec();

        // `best[n]` is for the first `n` targets.
        let mut best = vec![Partition { rows: 0, cost: 0, last_row: None }];
        for end in 1..=self.targets.len() {
            let shared =
                (2..=MAX_CASES.min(end)).filter_map(|size| self.shared_row(end - size..end, &own_fits));
            let ending_with = |last_row: RowFit| {
                let before = &best[end - last_row.modifiers.len()];
                Partition {
                    rows: before.rows + 1,
                    cost: before.cost + last_row.cost,
                    last_row: Some(last_row),
                }
            };
            let partitions = shared.chain([own_fits[end - 1].clone()]).map(ending_with);
            let chosen = partitions.min_by_key(|partition| (partition.rows, partition.cost));
            best.extend(chosen);
        }

        let (mut rows, mut end) = (Vec::new(), self.targets.len());
        while let Some(row) = best[end].last_row.take() {
            end -= row.modifiers.len();
            rows.push(row);
        }
        rows.reverse();
        rows
    }

    /// The best row for one target. It gives up the mean if keeping that would distort the cells, and the
    /// line's own results then correct it.
    fn own_row(&self, index: usize) -> RowFit {
        let (target, possible_steps) = (&self.targets[index], |_| (self.possible_steps)(index..index + 1));
        let unconstrained = best_row(&[target.without_required_mean()], &possible_steps, Cost::MAX);
        let unconstrained = unconstrained.expect("a case has an outcome, which every cell can be");
        let cost_limit = (unconstrained.cost as f64 * DISTANCE_RATIO) as Cost + target.negligible_cost;
        // A few large values can dwarf the distance, so the cells are compared too.
        let stays_near = |fit: &RowFit| {
            let [cells, others] = [&fit.cells, &unconstrained.cells];
            (MAX_SHIFT..cells.len()).all(|face| {
                cells[face] >= others[face - MAX_SHIFT] && cells[face - MAX_SHIFT] <= others[face]
            })
        };
        best_row(std::slice::from_ref(target), &possible_steps, cost_limit)
            .filter(stays_near)
            .unwrap_or(unconstrained)
    }

    /// The best row for these targets, if it is acceptable.
    fn shared_row(&self, members: Range<usize>, own_fits: &[RowFit]) -> Option<RowFit> {
        let targets = &self.targets[members.clone()];
        let cost_limit = match self.distance_limit {
            Some(distance) => {
                let step_cost = targets.len() as Cost * targets[0].step_cost();
                ((step_cost as f64 * distance) as Cost).min(SUM_PENALTY - 1) + 1
            }
            None => {
                let own_cost: Cost = own_fits[members.clone()].iter().map(|fit| fit.cost).sum();
                let negligible: Cost = targets.iter().map(|target| target.negligible_cost).sum();
                (own_cost + negligible).max((own_cost as f64 * DISTANCE_RATIO) as Cost)
            }
        };
        let possible_steps =
            |some: Range<usize>| (self.possible_steps)(members.start + some.start..members.start + some.end);
        let fit = best_row(targets, &possible_steps, cost_limit)?;
        let mut windows = targets.iter().zip(&fit.modifiers);
        let has_right_zeros = self.distance_limit.is_some()
            || windows.all(|(target, &modifier)| target.has_right_chance_of_zero(&fit.cells[modifier..]));
        (has_right_zeros && (self.is_acceptable)(members, &fit, own_fits)).then_some(fit)
    }
}
