//! The best cells for a row with given modifiers, for dice whose faces are equally likely. It finds the exact
//! optimum: rising cells of least cost, with each case's window adding up to an allowed sum.
//!
//! Changing one cell at a time gets stuck, since correcting one window's sum spoils its neighbour's. But
//! each cell lies in a run of consecutive windows. So, if cells did not have to rise, this would be a
//! circulation with convex costs (Ahuja, Magnanti and Orlin, *Network Flows*, chapter 14): window `w`
//! is an arc from node `w + 1` back to node `w` that carries its sum, and a cell is an arc from its
//! first window's node to the node after its last. Successive shortest paths solve that, and branch
//! and bound makes the cells rise.

use std::ops::Range;

use super::target::{Cost, Windows};

/// The cheapest rising cells, each within its `bounds`, if they cost less than `cost_limit`.
pub fn solve(windows: &Windows, bounds: Vec<(i64, i64)>, mut cost_limit: Cost) -> Option<(Vec<i64>, Cost)> {
    let mut best = None;
    let mut branches = vec![bounds];
    while let Some(bounds) = branches.pop() {
        let Some((cells, cost)) = cheapest_circulation(windows, &bounds, cost_limit) else { continue };
        let Some(descent) = cells.windows(2).position(|pair| pair[0] > pair[1]) else {
            cost_limit = cost;
            best = Some((cells, cost));
            continue;
        };
        // In a rising row, either all cells up to the descent are at most `middle`, or all from it on are
        // above.
        let middle = (cells[descent] + cells[descent + 1]).div_euclid(2);
        let (mut lower, mut higher) = (bounds.clone(), bounds);
        for (_, most) in &mut lower[..=descent] {
            *most = middle.min(*most);
        }
        for (least, _) in &mut higher[descent..] {
            *least = (middle + 1).max(*least);
        }
        let is_feasible = |bounds: &Vec<(i64, i64)>| bounds.iter().all(|(least, most)| least <= most);
        branches.extend([lower, higher].into_iter().filter(is_feasible));
    }
    best
}

/// The cost of the row if every cell took its cheapest value, whatever the order and the sums. It holds for
/// any dice.
pub fn lower_bound(windows: &Windows, highest_cell: i64) -> Cost {
    let length = windows.last().map_or(0, |(modifier, target)| modifier + target.faces());
    let arcs = (0..length).map(|position| FlowArc::cell(windows, position, (0, highest_cell)));
    arcs.map(|arc| arc.cost(windows, arc.flow)).sum()
}

/// A cell, whose flow is its value, or a window, whose flow is its sum.
struct FlowArc {
    /// The cell's position in the row, or None for a window.
    position: Option<usize>,
    /// The windows that it belongs to.
    windows: Range<usize>,
    bounds: (i64, i64),
    flow: i64,
}

impl FlowArc {
    /// A cell, at its cheapest value. Costs are convex, so a binary search finds that.
    fn cell(windows: &Windows, position: usize, bounds: (i64, i64)) -> Self {
        let first = windows.partition_point(|(modifier, target)| modifier + target.faces() <= position);
        let end = windows.partition_point(|&(modifier, _)| modifier <= position);
        let (least, mut most) = bounds;
        let mut arc = Self { position: Some(position), windows: first..end, bounds, flow: least };
        while arc.flow < most {
            let middle = (arc.flow + most).div_euclid(2);
            if arc.cost(windows, middle + 1) < arc.cost(windows, middle) {
                arc.flow = middle + 1;
            } else {
                most = middle;
            }
        }
        arc
    }

    /// The nodes that it runs from and to.
    fn ends(&self) -> (usize, usize) {
        let Range { start, end } = self.windows;
        if self.position.is_some() { (start, end) } else { (end, start) }
    }

    fn cost(&self, windows: &Windows, flow: i64) -> Cost {
        let by_window = windows[self.windows.clone()].iter().map(|(modifier, target)| match self.position {
            Some(position) => target.cost(position - modifier, flow),
            None => target.sum_penalty(flow),
        });
        by_window.sum()
    }
}

/// The cheapest cells within `bounds`, rising or not, if they cost less than `cost_limit`.
fn cheapest_circulation(
    windows: &Windows,
    bounds: &[(i64, i64)],
    cost_limit: Cost,
) -> Option<(Vec<i64>, Cost)> {
    let mut arcs: Vec<FlowArc> = bounds
        .iter()
        .enumerate()
        .map(|(position, &bounds)| FlowArc::cell(windows, position, bounds))
        .collect();
    for (window, &(modifier, target)) in windows.iter().enumerate() {
        let sum: i64 = arcs[modifier..][..target.faces()].iter().map(|cell| cell.flow).sum();
        let flow = target.nearest_allowed_sum(sum);
        arcs.push(FlowArc {
            position: None,
            windows: window..window + 1,
            bounds: (i64::MIN, i64::MAX),
            flow,
        });
    }
    // By node: the flow in, less the flow out.
    let mut excess = vec![0; windows.len() + 1];
    for arc in &arcs {
        let (tail, head) = arc.ends();
        excess[tail] -= arc.flow;
        excess[head] += arc.flow;
    }

    // Every arc starts at its cheapest flow, so the cost only rises, and the search can stop at the limit.
    let mut cost: Cost = arcs.iter().map(|arc| arc.cost(windows, arc.flow)).sum();
    while cost < cost_limit {
        if excess.iter().all(|&excess| excess == 0) {
            return Some((arcs[..bounds.len()].iter().map(|cell| cell.flow).collect(), cost));
        }
        cost += augment(windows, &mut arcs, &mut excess)?;
    }
    None
}

/// An edge of the residual network: one unit more or less on an arc.
#[derive(Clone, Copy)]
struct ResidualEdge {
    arc: usize,
    change: i64,
    from: usize,
    to: usize,
    cost: Cost,
}

fn residual_edges(windows: &Windows, arcs: &[FlowArc]) -> Vec<ResidualEdge> {
    let mut edges = Vec::with_capacity(2 * arcs.len());
    for (index, arc) in arcs.iter().enumerate() {
        let ((tail, head), (least, most)) = (arc.ends(), arc.bounds);
        let present_cost = arc.cost(windows, arc.flow);
        for (change, from, to) in [(1, tail, head), (-1, head, tail)] {
            if (least..=most).contains(&(arc.flow + change)) {
                let cost = arc.cost(windows, arc.flow + change) - present_cost;
                edges.push(ResidualEdge { arc: index, change, from, to, cost });
            }
        }
    }
    edges
}

/// Sends one unit along the cheapest path from a node with an excess to one with a deficit, and returns its
/// cost. The path is found by the Bellman–Ford algorithm.
fn augment(windows: &Windows, arcs: &mut [FlowArc], excess: &mut [i64]) -> Option<Cost> {
    let edges = residual_edges(windows, arcs);
    // By node: the cost of the cheapest path to it so far, and that path's last edge.
    let mut paths: Vec<Option<(Cost, Option<ResidualEdge>)>> =
        excess.iter().map(|&excess| (excess > 0).then_some((0, None))).collect();
    let mut improved = true;
    while improved {
        improved = false;
        for &edge in &edges {
            let Some((cost, _)) = paths[edge.from] else { continue };
            if paths[edge.to].is_none_or(|(best, _)| cost + edge.cost < best) {
                paths[edge.to] = Some((cost + edge.cost, Some(edge)));
                improved = true;
            }
        }
    }

    let deficits = (0..excess.len()).filter(|&node| excess[node] < 0);
    let (cost, mut node) = deficits.filter_map(|node| paths[node].map(|(cost, _)| (cost, node))).min()?;
    excess[node] += 1;
    while let Some((_, Some(edge))) = paths[node] {
        arcs[edge.arc].flow += edge.change;
        node = edge.from;
    }
    excess[node] -= 1;
    Some(cost)
}
