//! The search for the least value of a key that reaches a goal.

use std::collections::BTreeMap;

use super::{Estimate, Goal};
use crate::input::Result;

/// What a search has found. The key's values are numbered from 0.
pub struct SearchResult {
    /// The first value that reaches the goal.
    pub least: Option<u64>,
    /// The first that may reach it, and the first that surely does, by their confidence intervals.
    pub perhaps: Option<u64>,
    pub surely: Option<u64>,
    pub tried: BTreeMap<u64, Estimate>,
}

impl SearchResult {
    /// Up to this many values are tried in turn. With more, the search assumes that a higher value is better.
    pub const ONE_BY_ONE: u64 = 24;

    /// The value that reaches the goal, or else the one that came nearest.
    pub fn best(&self, goal: &Goal) -> u64 {
        let surpluses = self.tried.iter().map(|(&value, &figure)| (value, goal.surplus(figure)));
        // Reversed, so that the lowest value wins a tie.
        let nearest = surpluses.rev().max_by(|(_, a), (_, b)| a.total_cmp(b));
        self.least.or(nearest.map(|(value, _)| value)).unwrap_or(0)
    }

    /// Searches `values` values. `figure` gives the goal's figure for one, and is called at most once for
    /// each.
    pub fn search(goal: &Goal, values: u64, mut figure: impl FnMut(u64) -> Result<Estimate>) -> Result<Self> {
        let mut tried = BTreeMap::new();
        let mut first_with = |needed_surplus: fn(Estimate) -> f64| {
            first_where(values, |value| {
                let found = match tried.get(&value) {
                    Some(&known) => known,
                    None => figure(value)?,
                };
                tried.insert(value, found);
                Ok(goal.surplus(found) >= needed_surplus(found))
            })
        };
        let least = first_with(|_| 0.0)?;
        let perhaps = first_with(|found| -found.margin)?;
        let surely = if least.is_some() { first_with(|found| found.margin)? } else { None };
        Ok(Self { least, perhaps, surely, tried })
    }
}

/// The first value for which `holds` is true: by linear search among a few, or else by exponential search.
fn first_where(values: u64, mut holds: impl FnMut(u64) -> Result<bool>) -> Result<Option<u64>> {
    let (mut low, mut high) = (0, 0);
    while !holds(high)? {
        low = high + 1;
        if low == values {
            return Ok(None);
        }
        high = if values <= SearchResult::ONE_BY_ONE { low } else { (2 * low).min(values - 1) };
    }
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle)? { high = middle } else { low = middle + 1 }
    }
    Ok(Some(high))
}
