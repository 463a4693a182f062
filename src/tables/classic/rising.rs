//! The exact optimum of a row for dice with even faces, given its modifiers: rising cells of least
//! cost, with each variant's window summing to what it should.
//!
//! Moving one cell at a time gets stuck, since mending one window's sum spoils its neighbour's. But
//! each cell lies in a run of consecutive windows. So, leaving aside that cells must rise, this is a
//! circulation with convex costs (Ahuja, Magnanti and Orlin, *Network Flows*, chapter 14): window `w`
//! is an arc from node `w + 1` back to node `w` that carries its sum, and a cell is an arc from its
//! first window's node to the node after its last. Successive shortest paths solve that, and branch
//! and bound makes the cells rise.

use std::ops::Range;

use super::target::{Cost, Placed};

pub fn solve(windows: &Placed, bounds: Vec<(i64, i64)>, mut ceiling: Cost) -> Option<(Vec<i64>, Cost)> {
    let mut best = None;
    let mut branches = vec![bounds];
    while let Some(bounds) = branches.pop() {
        let Some((cells, cost)) = circulate(windows, &bounds, ceiling) else { continue };
        let Some(fall) = cells.windows(2).position(|pair| pair[0] > pair[1]) else {
            ceiling = cost;
            best = Some((cells, cost));
            continue;
        };
        // In a rising row, either all cells up to the fall are at most `middle`, or all from it are above.
        let middle = (cells[fall] + cells[fall + 1]).div_euclid(2);
        let (mut lower, mut higher) = (bounds.clone(), bounds);
        lower[..=fall].iter_mut().for_each(|bound| bound.1 = bound.1.min(middle));
        higher[fall..].iter_mut().for_each(|bound| bound.0 = bound.0.max(middle + 1));
        branches.extend(
            [lower, higher].into_iter().filter(|bounds| bounds.iter().all(|bound| bound.0 <= bound.1)),
        );
    }
    best
}

/// The cost of a row whose cells are each free to be at their best. No real row costs less.
pub fn floor(windows: &Placed, highest: i64) -> Cost {
    let cells = 0..windows.last().map_or(0, |last| last.0 + last.1.faces());
    cells.map(|place| Arc::cell(windows, place, (0, highest))).map(|arc| arc.cost(windows, arc.flow)).sum()
}

struct Arc {
    /// The cell's place in the row, or `None` for a window's sum.
    place: Option<usize>,
    /// The windows that it belongs to.
    windows: Range<usize>,
    bounds: (i64, i64),
    flow: i64,
}

impl Arc {
    /// A cell, at its cheapest value.
    fn cell(windows: &Placed, place: usize, bounds: (i64, i64)) -> Self {
        let covering = windows.partition_point(|window| window.0 + window.1.faces() <= place)
            ..windows.partition_point(|window| window.0 <= place);
        let mut arc = Self { place: Some(place), windows: covering, bounds, flow: bounds.0 };
        let mut high = bounds.1;
        while arc.flow < high {
            let middle = (arc.flow + high).div_euclid(2);
            if arc.cost(windows, middle + 1) < arc.cost(windows, middle) {
                arc.flow = middle + 1
            } else {
                high = middle
            }
        }
        arc
    }

    /// The nodes that it runs from and to.
    fn ends(&self) -> (usize, usize) {
        let Range { start, end } = self.windows;
        if self.place.is_some() { (start, end) } else { (end, start) }
    }

    fn cost(&self, windows: &Placed, flow: i64) -> Cost {
        let each = windows[self.windows.clone()].iter().map(|(start, window)| match self.place {
            Some(place) => window.cost(place - start, flow),
            None => window.miss(flow),
        });
        each.sum()
    }
}

/// The cheapest cells within `bounds`, rising or not, if they cost less than `ceiling`.
fn circulate(windows: &Placed, bounds: &[(i64, i64)], ceiling: Cost) -> Option<(Vec<i64>, Cost)> {
    let mut arcs: Vec<Arc> =
        bounds.iter().enumerate().map(|(place, &bounds)| Arc::cell(windows, place, bounds)).collect();
    for (number, (start, window)) in windows.iter().enumerate() {
        let sum: i64 = arcs[*start..][..window.faces()].iter().map(|cell| cell.flow).sum();
        let flow = sum.clamp(*window.sums.start(), *window.sums.end());
        arcs.push(Arc { place: None, windows: number..number + 1, bounds: (i64::MIN, i64::MAX), flow });
    }
    let mut surplus = vec![0; windows.len() + 1];
    for arc in &arcs {
        surplus[arc.ends().0] -= arc.flow;
        surplus[arc.ends().1] += arc.flow;
    }

    // Every arc starts at its cheapest, so the cost only rises, and can be given up on early.
    let mut cost: Cost = arcs.iter().map(|arc| arc.cost(windows, arc.flow)).sum();
    while cost < ceiling {
        if surplus.iter().all(|&surplus| surplus == 0) {
            return Some((arcs[..bounds.len()].iter().map(|cell| cell.flow).collect(), cost));
        }
        cost += send_one(windows, &mut arcs, &mut surplus)?;
    }
    None
}

/// Sends one unit the cheapest way from a node with too much to one with too little (Bellman and
/// Ford), and gives what that cost.
fn send_one(windows: &Placed, arcs: &mut [Arc], surplus: &mut [i64]) -> Option<Cost> {
    #[derive(Clone, Copy)]
    struct Step {
        arc: usize,
        change: i64,
        from: usize,
        to: usize,
        cost: Cost,
    }
    let mut steps = Vec::with_capacity(2 * arcs.len());
    for (number, arc) in arcs.iter().enumerate() {
        let ((tail, head), now) = (arc.ends(), arc.cost(windows, arc.flow));
        for (change, from, to) in [(1, tail, head), (-1, head, tail)] {
            if (arc.bounds.0..=arc.bounds.1).contains(&(arc.flow + change)) {
                steps.push(Step {
                    arc: number,
                    change,
                    from,
                    to,
                    cost: arc.cost(windows, arc.flow + change) - now,
                });
            }
        }
    }

    let mut reached: Vec<Option<(Cost, Option<Step>)>> =
        surplus.iter().map(|&surplus| (surplus > 0).then_some((0, None))).collect();
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for &step in &steps {
            let Some((so_far, _)) = reached[step.from] else { continue };
            if reached[step.to].is_none_or(|(best, _)| so_far + step.cost < best) {
                reached[step.to] = Some((so_far + step.cost, Some(step)));
                improved = true;
            }
        }
    }

    let (cost, mut node) = (0..surplus.len())
        .filter(|&node| surplus[node] < 0)
        .filter_map(|node| Some((reached[node]?.0, node)))
        .min()?;
    surplus[node] += 1;
    while let Some((_, Some(step))) = reached[node] {
        arcs[step.arc].flow += step.change;
        node = step.from;
    }
    surplus[node] -= 1;
    Some(cost)
}
