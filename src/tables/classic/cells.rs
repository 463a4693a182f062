//! Chooses a row's modifiers and cells, and which variants can share it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::rising::{self, Cost, Window};
use crate::odds::Distribution;
use crate::tables::Roll;
use crate::tables::truth::Truth;

/// How far a variant's mean may be from the true one, as a share of it.
pub const MEAN_TOLERANCE: f64 = 0.03;

/// Variants share a row while their distance is at most this many times what rows of their own give,
/// or more by less than a whole unit each, which is the step between two cells.
const SHARING_COST: f64 = 1.5;

/// How far a shared row may misstate the chance of no result at all. Distance takes 0 and 1 for
/// near neighbours, but players do not.
const NOTHING_TOLERANCE: f64 = 0.2;

/// The most variants on one row. Every set of modifiers is tried, so each one more costs dearly.
const SHARING_LIMIT: usize = 5;

/// A tenth of all trials. Whole-number costs keep the search exact.
const TENTH: Cost = 10_000_000;

/// A distribution of counts, as the fit sees it.
pub struct Target {
    /// By face and by cell value: the work of moving that face's tenth of the trials to the value.
    /// Cells rise, so these add up to the earth mover's distance.
    costs: [Vec<Cost>; Roll::FACES],
    /// The sums of ten cells whose mean is within tolerance, or else the nearest one.
    sums: RangeInclusive<i64>,
    /// The chance of 0.
    nothing: f64,
}

impl Target {
    /// `tolerance` is how far the mean may be off, as a share of it.
    pub fn new(distribution: &Distribution, tolerance: f64) -> Self {
        let mut at_most = vec![0.0; distribution.highest().0.max(0) as usize + 1];
        distribution.shares().for_each(|(value, share)| at_most[value.max(0) as usize] += share);
        let mut passed = 0.0;
        let at_most = at_most.iter().map(|share| {
            passed += share;
            (passed * (TENTH * Roll::FACES as Cost) as f64).round() as Cost
        });
        let at_most = at_most.collect_vec();

        let costs = std::array::from_fn(|face| {
            // A step up takes the cell away from the part of its tenth that lies below, and towards the rest.
            let below = at_most.iter().map(|at_most| (at_most - face as Cost * TENTH).clamp(0, TENTH));
            let mut costs = vec![below.clone().map(|below| TENTH - below).sum()];
            below.for_each(|below| costs.push(costs[costs.len() - 1] + 2 * below - TENTH));
            costs
        });
        let sum = distribution.mean().value * Roll::FACES as f64;
        let (low, high) = ((sum * (1.0 - tolerance)).ceil(), (sum * (1.0 + tolerance)).floor());
        let (low, high) = if low <= high { (low, high) } else { (sum.round(), sum.round()) };
        Self { costs, sums: low as i64..=high as i64, nothing: distribution.chance(|value| value <= 0).value }
    }

    /// Whether ten cells give nothing about as often as the trials do.
    fn fails_as_often(&self, cells: &[i64]) -> bool {
        let blanks = cells[..Roll::FACES].iter().filter(|&&cell| cell == 0).count();
        (blanks as f64 / Roll::FACES as f64 - self.nothing).abs() <= NOTHING_TOLERANCE
    }

    fn highest(&self) -> i64 {
        self.costs[0].len() as i64 - 2
    }
}

impl Window for Target {
    fn cost(&self, face: usize, value: i64) -> Cost {
        let known = value.min(self.highest());
        self.costs[face][known as usize] + Cost::from(value - known) * TENTH
    }

    fn sums(&self) -> RangeInclusive<i64> {
        self.sums.clone()
    }
}

#[derive(Clone, Debug)]
pub struct Fit {
    pub modifiers: Vec<usize>,
    pub cells: Vec<i64>,
    pub cost: Cost,
}

/// Splits targets, given by rising mean, into the fewest rows that serve, and of those the closest.
pub fn share_rows(targets: &[Target]) -> Vec<Fit> {
    let alone = targets.chunks(1).filter_map(|target| best_row(target, Cost::MAX)).collect_vec();
    // For each number of targets served: the rows and cost that it takes, and the last of those rows.
    let mut best: Vec<((usize, Cost), Option<Fit>)> = vec![((0, 0), None)];
    for end in 1..=targets.len() {
        let shared = (2..=SHARING_LIMIT.min(end)).filter_map(|size| {
            let own: Cost = alone[end - size..end].iter().map(|fit| fit.cost).sum();
            let a_unit_each = (size * Roll::FACES) as Cost * TENTH;
            let members = &targets[end - size..end];
            best_row(members, (own + a_unit_each).max((own as f64 * SHARING_COST) as Cost)).filter(|fit| {
                members
                    .iter()
                    .zip(&fit.modifiers)
                    .all(|(target, &start)| target.fails_as_often(&fit.cells[start..]))
            })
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

/// The modifiers and cells of least distance that keep every mean in tolerance, if they cost less
/// than `ceiling`. A target with a higher mean never has a lower modifier.
pub fn best_row(targets: &[Target], ceiling: Cost) -> Option<Fit> {
    let highest = targets.iter().map(Target::highest).max()?;
    let floors = targets.iter().map(|target| rising::floor(&[(0, target)], highest)).collect_vec();
    let mut search = Search { targets, highest, floors, ceiling, best: None };
    search.extend(&mut vec![(0, &targets[0])]);
    search.best
}

struct Search<'a> {
    targets: &'a [Target],
    highest: i64,
    /// The least that each target can cost, even on a row of its own.
    floors: Vec<Cost>,
    ceiling: Cost,
    best: Option<Fit>,
}

impl<'a> Search<'a> {
    fn extend(&mut self, placed: &mut Vec<(usize, &'a Target)>) {
        if rising::floor(placed, self.highest) + self.floors[placed.len()..].iter().sum::<Cost>()
            >= self.ceiling
        {
            return;
        }
        let last = placed[placed.len() - 1].0;
        let Some(next) = self.targets.get(placed.len()) else {
            if let Some((cells, cost)) =
                rising::solve(placed, vec![(0, self.highest); last + Roll::FACES], self.ceiling)
            {
                self.ceiling = cost;
                self.best =
                    Some(Fit { modifiers: placed.iter().map(|window| window.0).collect(), cells, cost });
            }
            return;
        };
        // Ten apart, two variants would have no cell in common, and so nothing to share.
        for modifier in last..Roll::FACES {
            placed.push((modifier, next));
            self.extend(placed);
            placed.pop();
        }
    }
}

/// The companion's value for each of a row's `cells`: as near its means as the row allows, then as
/// near its distributions, and never a pair beyond what the trials gave.
pub fn companion(
    truths: &[&Truth],
    [result, companion]: [usize; 2],
    modifiers: &[usize],
    cells: &[i64],
) -> Vec<i64> {
    let mut seen = BTreeMap::new();
    for outcome in truths.iter().flat_map(|truth| truth.outcomes.rows()) {
        let value = outcome[companion].max(0);
        let (least, most) = seen.entry(outcome[result]).or_insert((value, value));
        (*least, *most) = (value.min(*least), value.max(*most));
    }
    let bounds = cells.iter().map(|&cell| {
        let most = seen.range(..=cell).map(|(_, ends)| ends.1).max();
        let least = seen.range(cell..).map(|(_, ends)| ends.0).min().or(most).unwrap_or(0);
        (least, most.unwrap_or(0).max(least))
    });
    let targets = truths.iter().map(|truth| Target::new(&truth.distributions[companion], 0.0)).collect_vec();
    let windows = modifiers.iter().copied().zip(&targets).collect_vec();
    let bounds = bounds.collect_vec();
    let least = bounds.iter().map(|bound| bound.0).collect();
    rising::solve(&windows, bounds, Cost::MAX).map_or(least, |solution| solution.0)
}
