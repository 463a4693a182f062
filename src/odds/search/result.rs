//! What the values that were tried show.

use std::collections::{BTreeMap, BTreeSet};

use super::Measurement;
use crate::odds::{Estimate, Goal};

/// Two figures are clearly apart if they differ by this many times their margins together. It is over 1
/// because a search compares many pairs.
const CLEAR_GAP: f64 = 1.5;

/// Exact figures that are nearer than this share may differ only by rounding error.
const LEAST_GAP: f64 = 1e-9;

pub struct SearchResult {
    pub goals: Vec<Goal>,
    /// How many values there were to choose from.
    pub value_count: u64,
    pub tried: BTreeMap<u64, Measurement>,
    /// The first of the values tried that reaches the goals.
    pub least: Option<u64>,
}

/// A goal's figure is worse at a higher value than at a lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dip {
    pub goal: usize,
    pub from: u64,
    pub to: u64,
}

impl SearchResult {
    pub(super) fn first(&self, holds: fn(&Measurement, &[Goal]) -> bool) -> Option<u64> {
        self.tried.iter().find(|(_, found)| holds(found, &self.goals)).map(|(&value, _)| value)
    }

    /// The first value tried that may reach the goals, by its confidence intervals.
    pub fn perhaps(&self) -> Option<u64> {
        self.first(Measurement::may_be_enough)
    }

    /// The first that surely reaches them.
    pub fn surely(&self) -> Option<u64> {
        self.first(Measurement::is_surely_enough)
    }

    /// The value that reaches the goals, or else the one that came nearest.
    pub fn best(&self) -> u64 {
        self.least.or_else(|| self.nearest(self.tried.keys().copied())).unwrap_or(0)
    }

    pub(super) fn nearness(&self, value: u64) -> f64 {
        self.tried[&value].nearness(&self.goals)
    }

    /// Of some values that were tried, the one that does best. The lowest wins a tie.
    pub(super) fn nearest(&self, values: impl Iterator<Item = u64>) -> Option<u64> {
        let shortfall = |&value: &u64| -self.nearness(value);
        values.min_by(|one, other| shortfall(one).total_cmp(&shortfall(other)))
    }

    /// How many values lie below the least, or how many there are if none is enough.
    pub fn lower_count(&self) -> u64 {
        self.least.unwrap_or(self.value_count)
    }

    /// How many of those were not tried.
    pub fn untried_count(&self) -> u64 {
        self.lower_count() - self.tried.range(..self.lower_count()).count() as u64
    }

    /// The first value tried above the least that is surely not enough.
    pub fn fails_again(&self) -> Option<u64> {
        let mut higher = self.tried.range(self.least?..);
        higher.find(|(_, found)| !found.may_be_enough(&self.goals)).map(|(&value, _)| value)
    }

    /// For each goal whose figure clearly gets worse somewhere, its deepest dip.
    pub fn dips(&self) -> impl Iterator<Item = Dip> {
        (0..self.goals.len()).filter_map(|goal| self.deepest_dip(goal))
    }

    fn deepest_dip(&self, goal: usize) -> Option<Dip> {
        let mut deepest = None;
        let (mut depth, mut peak) = (0.0, f64::NEG_INFINITY);
        let mut from = 0;
        for &value in self.tried.keys() {
            let [least, most] = self.surplus_bounds(goal, value);
            if peak - most > depth {
                (deepest, depth) = (Some(Dip { goal, from, to: value }), peak - most);
            }
            if least >= peak {
                (from, peak) = (value, least);
            }
        }
        deepest
    }

    /// Whether some goal's figure is clearly better at `one` value than at the `other`.
    pub(super) fn is_clearly_better(&self, one: u64, other: u64) -> bool {
        (0..self.goals.len())
            .any(|goal| self.surplus_bounds(goal, one)[0] > self.surplus_bounds(goal, other)[1])
    }

    /// The values below the least that are clearly better than some higher one.
    pub(super) fn before_a_fall(&self) -> BTreeSet<u64> {
        let mut values = BTreeSet::new();
        for goal in 0..self.goals.len() {
            let mut worst_higher = f64::INFINITY;
            for (&value, _) in self.tried.range(..self.lower_count()).rev() {
                let [least, most] = self.surplus_bounds(goal, value);
                if least > worst_higher {
                    values.insert(value);
                }
                worst_higher = worst_higher.min(most);
            }
        }
        values
    }

    /// The least and the most that a value's surplus on a goal can well be.
    fn surplus_bounds(&self, goal: usize, value: u64) -> [f64; 2] {
        let Estimate { value: figure, margin, .. } = self.tried[&value].figures[goal];
        let surplus = self.goals[goal].surplus(figure);
        let doubt = CLEAR_GAP * margin + LEAST_GAP * figure.abs().max(surplus.abs());
        [surplus - doubt, surplus + doubt]
    }
}
