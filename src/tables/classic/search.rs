//! Finds the best modifiers and cells for the cases that share one row, by branch and bound on the modifiers.

use std::ops::Range;

use itertools::Itertools;

use super::target::{Cost, FitTarget, Windows};
use super::{lagrangian, min_cost_flow};

const MAX_MODIFIER: usize = 9;

/// A row of lead values. Its cells are positions on a [`super::scale::Scale`].
#[derive(Clone, Debug)]
pub struct RowFit {
    /// By target.
    pub modifiers: Vec<usize>,
    pub cells: Vec<i64>,
    pub cost: Cost,
}

impl RowFit {
    /// The targets whose windows have this position.
    pub fn covering(&self, position: usize, faces: usize) -> Range<usize> {
        covering(&self.modifiers, position, faces)
    }
}

fn covering(modifiers: &[usize], position: usize, faces: usize) -> Range<usize> {
    modifiers.partition_point(|modifier| modifier + faces <= position)
        ..modifiers.partition_point(|&modifier| modifier <= position)
}

/// For a range of targets, and then by cell: whether all of those targets can have it.
pub type PossibleSteps<'a> = dyn Fn(Range<usize>) -> Vec<bool> + 'a;

/// The cheapest rising cells, each one that is `possible` at its position, if they cost less than `cost_limit`.
/// If the allowed sums cannot be met, they are missed by as little as possible.
fn best_cells(windows: &Windows, possible: &[&[bool]], cost_limit: Cost) -> Option<(Vec<i64>, Cost)> {
    let ends = |possible: &&[bool]| {
        Some((possible.iter().position(|&is| is)? as i64, possible.iter().rposition(|&is| is)? as i64))
    };
    let mut bounds: Vec<(i64, i64)> = possible.iter().map(ends).collect::<Option<_>>()?;
    for (modifier, target) in windows {
        let Some((face, cell)) = target.fixed_face else { continue };
        for (position, (least, most)) in bounds.iter_mut().enumerate() {
            *most = if position <= modifier + face { cell.min(*most) } else { *most };
            *least = if position >= modifier + face { cell.max(*least) } else { *least };
        }
    }
    if bounds.iter().any(|(least, most)| least > most) {
        return None;
    }
    // The flow is much faster. It knows only the bounds, but if its best cells are possible, none are better.
    if windows[0].1.ways.iter().all_equal() {
        let (cells, cost) = min_cost_flow::solve(windows, bounds.clone(), cost_limit)?;
        if cells.iter().zip(possible).all(|(&cell, possible)| possible[cell as usize]) {
            return Some((cells, cost));
        }
    }
    let is_allowed = |position: usize, cell: i64| {
        let (least, most) = bounds[position];
        (least..=most).contains(&cell) && possible[position][cell as usize]
    };
    lagrangian::solve(windows, &is_allowed, cost_limit)
}

/// The modifiers and cells of least distance that keep every mean within tolerance, if they cost less than
/// `cost_limit`. A target with a higher mean never has a lower modifier.
pub fn best_row(
    targets: &[FitTarget],
    possible_steps: &PossibleSteps,
    mut cost_limit: Cost,
) -> Option<RowFit> {
    let candidates = modifier_candidates(targets, cost_limit);
    if candidates.is_empty() {
        return None;
    }
    let from =
        |start: usize| (start..targets.len()).map(|last| possible_steps(start..last + 1)).collect_vec();
    // By the first of a range of targets, and then by how many more it has.
    let possible_in_range = (0..targets.len()).map(from).collect_vec();

    let (faces, mut best) = (targets[0].faces(), None);
    for (lower_bound, windows) in candidates {
        if lower_bound >= cost_limit {
            break;
        }
        let modifiers = windows.iter().map(|&(modifier, _)| modifier).collect_vec();
        let ranges =
            (0..modifiers[modifiers.len() - 1] + faces).map(|position| covering(&modifiers, position, faces));
        let possible = ranges.map(|range| &possible_in_range[range.start][range.len() - 1][..]).collect_vec();
        if let Some((cells, cost)) = best_cells(&windows, &possible, cost_limit) {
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
