//! The metrics that share a row's cells with its result.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::cells::solve;
use super::target::{Cost, Scale, Target};
use crate::game::{Metric, MetricRole};
use crate::tables::herd::Herd;
use crate::tables::source_odds::{SourceOdds, slices};

/// A row whose result has been fitted.
pub struct Shared<'a> {
    pub metrics: &'a [Metric],
    pub ways: &'a [u32],
    pub result: usize,
    pub cells: &'a [i64],
    /// For each variant.
    pub truths: &'a [&'a SourceOdds],
    pub modifiers: &'a [usize],
}

impl Shared<'_> {
    /// The cells of each companion and follower.
    pub fn others(&self) -> impl Iterator<Item = (usize, Vec<i64>)> {
        let having = |role| self.metrics.iter().positions(move |metric| metric.role == role);
        let examples = if having(MetricRole::Follower).next().is_some() {
            self.examples(having(MetricRole::Follower))
        } else {
            Vec::new()
        };
        let follower =
            move |metric: usize| (metric, examples.iter().map(|outcome| outcome[metric]).collect());
        having(MetricRole::Companion)
            .map(|metric| (metric, self.companion(metric)))
            .chain(having(MetricRole::Follower).map(follower))
    }

    /// Rising values as near its means as the row allows, then as near its distributions, and never a
    /// pair with the result beyond what the trials gave.
    fn companion(&self, companion: usize) -> Vec<i64> {
        let all = self.truths.iter().map(|truth| &truth.distributions[companion]);
        let scale = Scale::holding(all.clone());
        let mut seen = BTreeMap::new();
        for (outcome, _) in self.truths.iter().flat_map(|truth| &truth.outcomes) {
            let value = scale.cell(outcome[companion]);
            let (least, most) = seen.entry(outcome[self.result]).or_insert((value, value));
            (*least, *most) = (value.min(*least), value.max(*most));
        }
        let bounds = self.cells.iter().map(|&cell| {
            let most = seen.range(..=cell).map(|(_, ends)| ends.1).max();
            let least = seen.range(cell..).map(|(_, ends)| ends.0).min().or(most).unwrap_or(0);
            (least, most.unwrap_or(0).max(least))
        });
        let targets = all.map(|one| Target::new(one, scale, self.ways, Some(0.0))).collect_vec();
        let windows = self.modifiers.iter().copied().zip(&targets).collect_vec();
        let bounds = bounds.collect_vec();
        let least = bounds.iter().map(|bound| bound.0).collect();
        let cells: Vec<i64> = solve(&windows, bounds, Cost::MAX).map_or(least, |solution| solution.0);
        cells.into_iter().map(|cell| scale.value(cell)).collect()
    }

    /// For each cell, a real outcome with its result or the nearest, and with `followers` true to the
    /// trials that the cell stands for.
    fn examples(&self, followers: impl Iterator<Item = usize>) -> Vec<&[i64]> {
        let mut stands_for = vec![Vec::new(); self.cells.len()];
        for (truth, &modifier) in self.truths.iter().zip(self.modifiers) {
            let sorted = truth.outcomes.iter().sorted_by_key(|outcome| outcome.0[self.result]).collect_vec();
            let weights = sorted.iter().map(|outcome| outcome.1).collect_vec();
            for (cell, slice) in stands_for[modifier..].iter_mut().zip(slices(&weights, self.ways)) {
                cell.extend(slice.into_iter().map(|(outcome, weight)| (&sorted[outcome].0[..], weight)));
            }
        }
        let mut herd = Herd::new(self.metrics, self.truths[0], followers);
        let example = |(slice, &cell): (Vec<(&'_ [i64], f64)>, &i64)| {
            let all = self.truths.iter().flat_map(|truth| &truth.outcomes).map(|outcome| &outcome.0[..]);
            let nearest = all.min_set_by_key(|outcome| outcome[self.result].abs_diff(cell));
            nearest[herd.pick(slice.into_iter(), nearest.iter().copied())]
        };
        stands_for.into_iter().zip(self.cells).map(example).collect()
    }
}
