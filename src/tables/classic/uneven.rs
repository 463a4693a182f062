//! The best row for dice whose faces have unequal chances, given its modifiers.
//!
//! A window's sum now weighs its cells, so it is no circulation. Instead each sum is given a price
//! (a Lagrange multiplier), under which the best rising row is a simple dynamic programme, and a
//! bound on the true best. Rows are then tried in the order of that bound, by A*, until it passes the
//! best found. That is the exact optimum, unless the search is cut short at its limit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::target::{Cost, MISS, Placed, WAY};

const PRICING_ROUNDS: usize = 40;
const SEARCH_LIMIT: usize = 20_000;

/// Above any real cost, and safe to add up.
const BARRED: i64 = i64::MAX / 256;

struct Priced {
    /// By place and by cell: its own cost under the prices, and with that of the best cells after it.
    own: Vec<Vec<i64>>,
    onward: Vec<Vec<i64>>,
    /// What the prices give back for the sums that are allowed.
    refund: i64,
}

impl Priced {
    fn new(windows: &Placed, costs: &[Vec<i64>], prices: &[i64]) -> Self {
        let mut own = costs.to_vec();
        for ((start, target), price) in windows.iter().zip(prices).filter(|window| *window.1 != 0) {
            for (costs, ways) in own[*start..].iter_mut().zip(&target.ways) {
                (0..).zip(costs).for_each(|(cell, cost)| *cost += price * ways * cell);
            }
        }
        let mut onward = own.clone();
        for place in (1..own.len()).rev() {
            let mut least = BARRED;
            for cell in (0..own[place].len()).rev() {
                least = least.min(onward[place][cell]);
                onward[place - 1][cell] += least;
            }
        }
        let refunds = windows.iter().zip(prices).map(|((_, target), price)| {
            price * if *price > 0 { target.sums.end() } else { target.sums.start() }
        });
        Self { own, onward, refund: refunds.sum() }
    }

    /// The best cell for a place, from `least` up.
    fn best(&self, place: usize, least: i64) -> i64 {
        least + self.onward[place][least as usize..].iter().position_min().unwrap_or(0) as i64
    }

    fn best_row(&self) -> Vec<i64> {
        let mut cell = 0;
        (0..self.own.len())
            .map(|place| {
                cell = self.best(place, cell);
                cell
            })
            .collect()
    }

    /// No row that starts with these cells, and has its sums, costs less.
    fn bound(&self, cells: &[i64]) -> i64 {
        let last = cells.len() - 1;
        let before = self.own.iter().zip(&cells[..last]).map(|(own, &cell)| own[cell as usize]);
        before.sum::<i64>() + self.onward[last][cells[last] as usize] - self.refund
    }
}

fn sum(ways: &[i64], cells: &[i64]) -> i64 {
    ways.iter().zip(cells).map(|(ways, cell)| ways * cell).sum()
}

pub fn solve(windows: &Placed, bounds: &[(i64, i64)], mut ceiling: Cost) -> Option<(Vec<i64>, Cost)> {
    let highest = windows[0].1.highest();
    let cost = |place: usize, cell: i64| {
        let covering =
            windows.iter().filter(|(start, target)| (*start..start + target.faces()).contains(&place));
        let is_allowed = (bounds[place].0..=bounds[place].1).contains(&cell);
        if is_allowed {
            covering.map(|(start, target)| target.cost(place - start, cell) as i64).sum()
        } else {
            BARRED
        }
    };
    let costs = (0..bounds.len())
        .map(|place| (0..=highest).map(|cell| cost(place, cell)).collect_vec())
        .collect_vec();
    // Of the windows that these cells fill.
    let misses = |cells: &[i64]| -> Cost {
        let full = windows.iter().filter(|(start, target)| start + target.faces() <= cells.len());
        full.map(|(start, target)| target.miss(sum(&target.ways, &cells[*start..]))).sum()
    };
    let mut best = None;
    let mut offer = |cells: Vec<i64>, ceiling: &mut Cost| {
        let own =
            costs.iter().zip(&cells).map(|(costs, &cell)| Cost::from(costs[cell as usize])).sum::<Cost>();
        if own < Cost::from(BARRED) && own + misses(&cells) < *ceiling {
            *ceiling = own + misses(&cells);
            best = Some((cells, *ceiling));
        }
    };

    let (mut prices, mut step, mut tightest) =
        (vec![0; windows.len()], WAY as i64 / 2, None::<(i64, Priced)>);
    for _ in 0..PRICING_ROUNDS {
        let priced = Priced::new(windows, &costs, &prices);
        let cells = priced.best_row();
        for ((start, target), price) in windows.iter().zip(&mut prices) {
            let (sum, (low, high)) = (sum(&target.ways, &cells[*start..]), target.sums.clone().into_inner());
            let wanted = if *price == 0 {
                sum.clamp(low, high)
            } else if *price > 0 {
                high
            } else {
                low
            };
            let moved = *price + step * (sum - wanted).signum();
            // A price that would change its sign rests at nothing first.
            *price = if moved.signum() * price.signum() < 0 { 0 } else { moved };
        }
        step = step * 7 / 8;
        let bound = priced.bound(&cells[..1]);
        offer(cells, &mut ceiling);
        if Cost::from(bound) >= ceiling {
            return best;
        }
        tightest = tightest.filter(|tightest| tightest.0 >= bound).or(Some((bound, priced)));
    }

    // Costs are convex, so a start's siblings get worse away from the best, and can wait their turn.
    let priced = tightest?.1;
    let entry =
        |cells: Vec<i64>, away: i64| Reverse((priced.bound(&cells), Reverse(cells.len()), cells, away));
    let mut open = BinaryHeap::from([entry(vec![priced.best(0, 0)], 0)]);
    for _ in 0..SEARCH_LIMIT {
        let Some(Reverse((_, _, cells, away))) =
            open.pop().filter(|next| Cost::from(next.0.0) < ceiling.min((BARRED / 2).into()))
        else {
            break;
        };
        let (&last, before) = cells.split_last()?;
        for step in [-1, 1].into_iter().filter(|step| step * away >= 0) {
            if (before.last().copied().unwrap_or(0)..=highest).contains(&(last + step)) {
                open.push(entry([before, &[last + step]].concat(), step));
            }
        }
        if cells.len() == bounds.len() {
            offer(cells, &mut ceiling);
        } else if misses(&cells) < ceiling.max(MISS) {
            open.push(entry([&cells[..], &[priced.best(cells.len(), last)]].concat(), 0));
        }
    }
    best
}
