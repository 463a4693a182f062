//! Finds the best modifiers and cells for the cases that share one row, by branch and bound on the modifiers.

use itertools::Itertools;

use super::target::{Cost, FitTarget, Windows};
use super::{lagrangian, min_cost_flow};

const MAX_MODIFIER: usize = 9;

/// A row of main results. Its cells are positions on a [`super::scale::Scale`].
#[derive(Clone, Debug)]
pub struct RowFit {
    /// By target.
    pub modifiers: Vec<usize>,
    pub cells: Vec<i64>,
    pub cost: Cost,
}

/// The cheapest rising cells, each within its `bounds`, if they cost less than `cost_limit`. If the allowed
/// sums cannot be met, they are missed by as little as possible.
pub fn best_cells(windows: &Windows, bounds: Vec<(i64, i64)>, cost_limit: Cost) -> Option<(Vec<i64>, Cost)> {
    let (_, target) = windows[0];
    if target.ways.iter().all_equal() {
        min_cost_flow::solve(windows, bounds, cost_limit)
    } else {
        lagrangian::solve(windows, &bounds, cost_limit)
    }
}

/// The modifiers and cells of least distance that keep every mean within tolerance, if they cost less than
/// `cost_limit`. A target with a higher mean never has a lower modifier.
pub fn best_row(targets: &[FitTarget], mut cost_limit: Cost) -> Option<RowFit> {
    let (highest_cell, faces) = (targets[0].highest_cell(), targets[0].faces());
    let mut best = None;
    for (lower_bound, windows) in modifier_candidates(targets, cost_limit) {
        if lower_bound >= cost_limit {
            break;
        }
        let modifiers = windows.iter().map(|&(modifier, _)| modifier).collect_vec();
        let bounds = vec![(0, highest_cell); modifiers[modifiers.len() - 1] + faces];
        if let Some((cells, cost)) = best_cells(&windows, bounds, cost_limit) {
            cost_limit = cost;
            best = Some(RowFit { modifiers, cells, cost });
        }
    }
    best
}

/// Every choice of modifiers that might cost less than `cost_limit`, with a lower bound on its cost. The most
/// promising come first, so that they rule out the others.
fn modifier_candidates(targets: &[FitTarget], cost_limit: Cost) -> Vec<(Cost, Vec<(usize, &FitTarget)>)> {
    let lower_bound_of = |windows: &Windows| min_cost_flow::lower_bound(windows, targets[0].highest_cell());
    let own_bounds = targets.iter().map(|target| lower_bound_of(&[(0, target)])).collect_vec();
    // With modifiers a whole die apart, two cases would have no cell in common.
    let max_modifier = MAX_MODIFIER.min(targets[0].faces() - 1);

    let mut candidates = Vec::new();
    let mut stack = vec![vec![(0, &targets[0])]];
    while let Some(windows) = stack.pop() {
        // A target that has no modifier yet will cost at least what it would on a row of its own.
        let lower_bound = lower_bound_of(&windows) + own_bounds[windows.len()..].iter().sum::<Cost>();
        if lower_bound >= cost_limit {
            continue;
        }
        let Some(next) = targets.get(windows.len()) else {
            candidates.push((lower_bound, windows));
            continue;
        };
        let (last_modifier, _) = windows[windows.len() - 1];
        for modifier in (last_modifier..=max_modifier).rev() {
            stack.push([&windows[..], &[(modifier, next)]].concat());
        }
    }
    candidates.sort_by_key(|(lower_bound, _)| *lower_bound);
    candidates
}
