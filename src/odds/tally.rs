//! Counts of how often each value came up. They merge in any order, and do not grow with the trials.

use std::collections::BTreeMap;

use super::Distribution;
use crate::game::OutcomeBatch;

#[derive(Clone, Copy, Default)]
struct Bin {
    count: u64,
    first_trial: u64,
}

#[derive(Clone, Default)]
struct Counts {
    /// Values from 0 to below this are counted in a plain array.
    reach: usize,
    dense: Vec<Bin>,
    sparse: BTreeMap<i64, Bin>,
}

impl Counts {
    /// Says whether the value is a new one.
    #[inline(always)]
    fn count(&mut self, value: i64, trial: u64) -> bool {
        match usize::try_from(value).ok().and_then(|index| self.dense.get_mut(index)) {
            Some(bin) if bin.count > 0 => bin.count += 1,
            _ => return self.add(value, Bin { count: 1, first_trial: trial }),
        }
        false
    }

    #[cold]
    fn add(&mut self, value: i64, more: Bin) -> bool {
        let bin = match usize::try_from(value) {
            Ok(index) if index < self.reach => {
                self.dense.resize(self.dense.len().max(index + 1), Bin::default());
                &mut self.dense[index]
            }
            _ => self.sparse.entry(value).or_default(),
        };
        bin.first_trial =
            if bin.count == 0 { more.first_trial } else { bin.first_trial.min(more.first_trial) };
        bin.count += more.count;
        bin.count == more.count
    }

    fn bins(self) -> impl Iterator<Item = (i64, Bin)> {
        (0..).zip(self.dense).filter(|(_, bin)| bin.count > 0).chain(self.sparse)
    }
}

#[derive(Clone)]
pub struct Tally(Vec<Counts>);

impl Tally {
    pub fn new(metrics: usize) -> Self {
        Self(vec![Counts { reach: 4096, ..Counts::default() }; metrics])
    }

    /// Slower for large values and smaller, for where there are many tallies at once.
    pub fn sparing(metrics: usize) -> Self {
        Self(vec![Counts { reach: 128, ..Counts::default() }; metrics])
    }

    /// Counts one trial. `is_new` is told of each metric whose value has not come before.
    #[inline]
    pub fn add(&mut self, outcome: &[i64], trial: u64, mut is_new: impl FnMut(usize)) {
        for (metric, (counts, &value)) in self.0.iter_mut().zip(outcome).enumerate() {
            if counts.count(value, trial) {
                is_new(metric);
            }
        }
    }

    /// Counts trials that come after all those counted so far.
    pub fn count(&mut self, outcomes: &OutcomeBatch) {
        for (metric, counts) in self.0.iter_mut().enumerate() {
            for (trial, row) in (outcomes.first_trial..).zip(outcomes.rows()) {
                counts.count(row[metric], trial);
            }
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        for (counts, more) in self.0.iter_mut().zip(other.0) {
            more.bins().for_each(|(value, bin)| _ = counts.add(value, bin));
        }
        self
    }

    pub fn distributions(self) -> impl Iterator<Item = Distribution> {
        self.0.into_iter().map(|counts| {
            Distribution::new(counts.bins().map(|(value, bin)| (value, bin.count, bin.first_trial)))
        })
    }
}
