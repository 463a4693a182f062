//! The best cells for a row with given modifiers, where that is not a flow problem: the faces are not equally
//! likely, as on 2d6, or a cell cannot take every value between its least and its most.
//!
//! Lagrangian relaxation
//! replaces the limits on each sum with a multiplier. The best rising row is then found by dynamic
//! programming, and its cost is a lower bound on the true optimum. A* tries rows in the order of that bound,
//! until the bound passes the best row found. That row is the exact optimum, unless the search stops at its
//! limit first.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::target::{COST_PER_WAY, Cost, SUM_PENALTY, Windows};

/// The rounds of subgradient ascent that adjust the multipliers.
const MULTIPLIER_ROUNDS: usize = 40;

/// The most nodes that A* expands.
const SEARCH_LIMIT: usize = 20_000;

/// The cost of a cell that is not allowed. It is above any real cost, and a row of them does not overflow.
const FORBIDDEN: i64 = i64::MAX / 256;

/// Whether a position of the row may have a cell.
type IsAllowed<'a> = dyn Fn(usize, i64) -> bool + 'a;

/// The cheapest rising cells that are allowed, if they cost less than `cost_limit`.
pub fn solve(windows: &Windows, is_allowed: &IsAllowed, cost_limit: Cost) -> Option<(Vec<i64>, Cost)> {
    let mut search = CellSearch { windows, costs: cell_costs(windows, is_allowed), cost_limit, best: None };
    if let Some(relaxation) = search.tightest_relaxation() {
        search.a_star(&relaxation);
    }
    search.best
}

/// By position in the row, and then by cell: the cost over all the windows that cover that position.
fn cell_costs(windows: &Windows, is_allowed: &IsAllowed) -> Vec<Vec<i64>> {
    let cost = |position: usize, cell: i64| {
        if !is_allowed(position, cell) {
            return FORBIDDEN;
        }
        let covering = windows
            .iter()
            .filter(|(modifier, target)| (*modifier..modifier + target.faces()).contains(&position));
        covering.map(|(modifier, target)| target.cost(position - modifier, cell) as i64).sum()
    };
    let (last_modifier, last) = windows[windows.len() - 1];
    let highest_cell = last.highest_cell();
    (0..last_modifier + last.faces())
        .map(|position| (0..=highest_cell).map(|cell| cost(position, cell)).collect())
        .collect()
}

/// The problem with a multiplier on each window's sum, in place of its limits.
struct Relaxation {
    /// By position and by cell: the cost with the multipliers added.
    costs: Vec<Vec<i64>>,
    /// The same, plus the cost of the cheapest rising cells after that position.
    costs_to_end: Vec<Vec<i64>>,
    /// The constant term: each multiplier times the limit that it enforces.
    offset: i64,
}

impl Relaxation {
    fn new(windows: &Windows, plain_costs: &[Vec<i64>], multipliers: &[i64]) -> Self {
        let (mut costs, mut offset) = (plain_costs.to_vec(), 0);
        for (&(modifier, target), &multiplier) in windows.iter().zip(multipliers) {
            if multiplier == 0 {
                continue;
            }
            for (by_cell, ways) in costs[modifier..].iter_mut().zip(&target.ways) {
                for (cell, cost) in (0..).zip(by_cell) {
                    *cost += multiplier * ways * cell;
                }
            }
            let limit = if multiplier > 0 { target.allowed_sums.end() } else { target.allowed_sums.start() };
            offset += multiplier * limit;
        }
        let mut costs_to_end = costs.clone();
        for position in (1..costs.len()).rev() {
            let mut cheapest_from_here = FORBIDDEN;
            for cell in (0..costs[position].len()).rev() {
                cheapest_from_here = cheapest_from_here.min(costs_to_end[position][cell]);
                costs_to_end[position - 1][cell] += cheapest_from_here;
            }
        }
        Self { costs, costs_to_end, offset }
    }

    /// The best cell for a position, among those from `least` up.
    fn best_cell(&self, position: usize, least: i64) -> i64 {
        least + self.costs_to_end[position][least as usize..].iter().position_min().unwrap_or(0) as i64
    }

    /// The cell that comes next after `cell` in order of cost, among those from `least` up.
    fn next_best_cell(&self, position: usize, least: i64, cell: i64) -> Option<i64> {
        let costs = &self.costs_to_end[position];
        let ranked = (least..costs.len() as i64).map(|other| (costs[other as usize], other));
        ranked.filter(|&rank| rank > (costs[cell as usize], cell)).min().map(|(_, other)| other)
    }

    fn best_row(&self) -> Vec<i64> {
        let (mut cells, mut cell) = (Vec::with_capacity(self.costs.len()), 0);
        for position in 0..self.costs.len() {
            cell = self.best_cell(position, cell);
            cells.push(cell);
        }
        cells
    }

    /// A lower bound on the cost of any row that starts with these cells and has allowed sums.
    fn lower_bound(&self, prefix: &[i64]) -> i64 {
        let last = prefix.len() - 1;
        let before_last = self.costs.iter().zip(&prefix[..last]).map(|(costs, &cell)| costs[cell as usize]);
        before_last.sum::<i64>() + self.costs_to_end[last][prefix[last] as usize] - self.offset
    }
}

/// The start of a row that waits in the A* queue. Nodes are taken in the order of these fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SearchNode {
    lower_bound: i64,
    /// Among equal bounds, the longest goes first.
    length: Reverse<usize>,
    prefix: Vec<i64>,
}

struct CellSearch<'a> {
    windows: &'a Windows<'a>,
    /// From [`cell_costs`].
    costs: Vec<Vec<i64>>,
    /// Falls to the cost of the best row found.
    cost_limit: Cost,
    best: Option<(Vec<i64>, Cost)>,
}

impl CellSearch<'_> {
    /// The penalties on the sums of the windows that these cells fill.
    fn sum_penalties(&self, prefix: &[i64]) -> Cost {
        let filled =
            self.windows.iter().filter(|(modifier, target)| modifier + target.faces() <= prefix.len());
        filled.map(|&(modifier, target)| target.sum_penalty(target.weighted_sum(&prefix[modifier..]))).sum()
    }

    /// Keeps a whole row if it is the best so far.
    fn consider(&mut self, cells: Vec<i64>) {
        let distance: Cost =
            self.costs.iter().zip(&cells).map(|(costs, &cell)| Cost::from(costs[cell as usize])).sum();
        if distance >= Cost::from(FORBIDDEN) {
            return;
        }
        let cost = distance + self.sum_penalties(&cells);
        if cost < self.cost_limit {
            self.cost_limit = cost;
            self.best = Some((cells, cost));
        }
    }

    /// Adjusts the multipliers, and returns the relaxation with the highest bound. None if a bound has
    /// already shown that there is no better row to find.
    fn tightest_relaxation(&mut self) -> Option<Relaxation> {
        let mut multipliers = vec![0; self.windows.len()];
        let mut step_size = COST_PER_WAY as i64 / 2;
        let mut tightest: Option<(i64, Relaxation)> = None;
        for _ in 0..MULTIPLIER_ROUNDS {
            let relaxation = Relaxation::new(self.windows, &self.costs, &multipliers);
            let cells = relaxation.best_row();
            self.adjust(&mut multipliers, &cells, step_size);
            // The steps shrink geometrically, so that the multipliers settle.
            step_size = step_size * 7 / 8;

            let bound = relaxation.lower_bound(&cells[..1]);
            self.consider(cells);
            if Cost::from(bound) >= self.cost_limit {
                return None;
            }
            if tightest.as_ref().is_none_or(|(highest, _)| bound > *highest) {
                tightest = Some((bound, relaxation));
            }
        }
        tightest.map(|(_, relaxation)| relaxation)
    }

    /// Raises the multiplier of each window whose sum is too high in `cells`, and lowers it if too low.
    fn adjust(&self, multipliers: &mut [i64], cells: &[i64], step_size: i64) {
        for (&(modifier, target), multiplier) in self.windows.iter().zip(multipliers) {
            let sum = target.weighted_sum(&cells[modifier..]);
            let wanted = match (*multiplier).cmp(&0) {
                Ordering::Greater => *target.allowed_sums.end(),
                Ordering::Less => *target.allowed_sums.start(),
                Ordering::Equal => target.nearest_allowed_sum(sum),
            };
            let moved = *multiplier + step_size * (sum - wanted).signum();
            // A multiplier that would change its sign stops at 0 first.
            *multiplier = if moved.signum() * multiplier.signum() < 0 { 0 } else { moved };
        }
    }

    fn a_star(&mut self, relaxation: &Relaxation) {
        let node = |prefix: Vec<i64>| {
            let (lower_bound, length) = (relaxation.lower_bound(&prefix), Reverse(prefix.len()));
            Reverse(SearchNode { lower_bound, length, prefix })
        };
        let mut queue = BinaryHeap::from([node(vec![relaxation.best_cell(0, 0)])]);
        for _ in 0..SEARCH_LIMIT {
            let Some(Reverse(SearchNode { lower_bound, prefix, .. })) = queue.pop() else {
                return;
            };
            // A bound near `FORBIDDEN` means that the row has a cell that is not allowed.
            if Cost::from(lower_bound) >= self.cost_limit.min(Cost::from(FORBIDDEN / 2)) {
                return;
            }
            // The other values of the last cell are queued one at a time, each when the one before it is taken.
            let (earlier, last) = (&prefix[..prefix.len() - 1], prefix[prefix.len() - 1]);
            let least = earlier.last().copied().unwrap_or(0);
            if let Some(other) = relaxation.next_best_cell(earlier.len(), least, last) {
                queue.push(node([earlier, &[other]].concat()));
            }
            if prefix.len() == self.costs.len() {
                self.consider(prefix);
            } else if self.sum_penalties(&prefix) < self.cost_limit.max(SUM_PENALTY) {
                let next = relaxation.best_cell(prefix.len(), last);
                queue.push(node([&prefix[..], &[next]].concat()));
            }
        }
    }
}
