//! Chooses a row's modifiers and cells, and which variants can share it.

use std::ops::Range;

use itertools::Itertools;

use super::target::{Cost, MISS, Placed, Target};
use super::{rising, uneven};

/// Variants share a row while their distance is at most this many times what rows of their own give,
/// or more by too little to notice.
const SHARING_COST: f64 = 1.5;

/// The most variants on one row. Every set of modifiers is tried, so each one more costs dearly.
const SHARING_LIMIT: usize = 5;

const MODIFIER_LIMIT: usize = 9;

#[derive(Clone, Debug)]
pub struct Fit {
    pub modifiers: Vec<usize>,
    pub cells: Vec<i64>,
    pub cost: Cost,
}

/// Whether a row will do for some of the targets, given the row that each target would have alone.
type Serves<'a> = dyn Fn(Range<usize>, &Fit, &[Fit]) -> bool + 'a;

pub struct Sharing<'a> {
    /// By rising mean.
    pub targets: &'a [Target],
    /// The distance that each may have, in cells, if there is a budget.
    pub distance: Option<f64>,
    pub serves: &'a Serves<'a>,
}

impl Sharing<'_> {
    /// Splits the targets into the fewest rows that serve, and of those the closest.
    pub fn rows(&self) -> Vec<Fit> {
        let targets = self.targets;
        let alone = targets.chunks(1).filter_map(|target| best_row(target, Cost::MAX)).collect_vec();
        // For each number of targets served: the rows and cost that it takes, and the last of those rows.
        let mut best: Vec<((usize, Cost), Option<Fit>)> = vec![((0, 0), None)];
        for end in 1..=targets.len() {
            let shared = (2..=SHARING_LIMIT.min(end)).filter_map(|size| {
                let members = end - size..end;
                let own: Cost = alone[members.clone()].iter().map(|fit| fit.cost).sum();
                let a_unit_each = size as Cost * targets[0].unit();
                let ceiling = self.distance.map_or(
                    (own + targets[members.clone()].iter().map(|target| target.slack).sum::<Cost>())
                        .max((own as f64 * SHARING_COST) as Cost),
                    |distance| ((a_unit_each as f64 * distance) as Cost).min(MISS - 1) + 1,
                );
                best_row(&targets[members.clone()], ceiling).filter(|fit| (self.serves)(members, fit, &alone))
            });
            let total = |fit: Fit| {
                let (rows, cost) = best[end - fit.modifiers.len()].0;
                ((rows + 1, cost + fit.cost), Some(fit))
            };
            let chosen = shared.chain([alone[end - 1].clone()]).map(total).min_by_key(|choice| choice.0);
            best.extend(chosen);
        }

        let mut rows = Vec::new();
        while let Some((_, Some(fit))) = best.pop() {
            best.truncate(best.len() + 1 - fit.modifiers.len());
            rows.push(fit);
        }
        rows.reverse();
        rows
    }
}

/// The cheapest rising cells within `bounds`, if they cost less than `ceiling`. Sums that cannot
/// be met are missed by as little as possible.
pub fn solve(windows: &Placed, bounds: Vec<(i64, i64)>, ceiling: Cost) -> Option<(Vec<i64>, Cost)> {
    match windows[0].1.ways.iter().all_equal() {
        true => rising::solve(windows, bounds, ceiling),
        false => uneven::solve(windows, &bounds, ceiling),
    }
}

/// The modifiers and cells of least distance that keep every mean in tolerance, if they cost less
/// than `ceiling`. A target with a higher mean never has a lower modifier.
pub fn best_row(targets: &[Target], mut ceiling: Cost) -> Option<Fit> {
    let (highest, faces) = (targets[0].highest(), targets[0].faces());
    let floors = targets.iter().map(|target| rising::floor(&[(0, target)], highest)).collect_vec();
    let mut open = vec![vec![(0, &targets[0])]];
    let mut whole = Vec::new();
    while let Some(placed) = open.pop() {
        // The least that the targets still to be placed can cost is on rows of their own.
        let floor = rising::floor(&placed, highest) + floors[placed.len()..].iter().sum::<Cost>();
        match targets.get(placed.len()) {
            _ if floor >= ceiling => {}
            None => whole.push((floor, placed)),
            // A whole die apart, two variants would have no cell in common, and so nothing to share.
            Some(next) => open.extend(
                (placed[placed.len() - 1].0..faces.min(MODIFIER_LIMIT + 1))
                    .rev()
                    .map(|modifier| [&placed[..], &[(modifier, next)]].concat()),
            ),
        }
    }

    // The likeliest go first, which brings the ceiling down on the rest.
    let mut best = None;
    for (floor, placed) in whole.into_iter().sorted_by_key(|placed| placed.0) {
        let bounds = vec![(0, highest); placed[placed.len() - 1].0 + faces];
        if let Some((cells, cost)) = (floor < ceiling).then(|| solve(&placed, bounds, ceiling)).flatten() {
            ceiling = cost;
            best = Some(Fit { modifiers: placed.iter().map(|window| window.0).collect(), cells, cost });
        }
    }
    best
}
