//! Counts how often each value of each metric came up. Tallies merge in any order, and do not grow
//! with the trials.

use std::collections::BTreeMap;

use super::Distribution;
use crate::game::OutcomeBatch;

#[derive(Clone, Copy, Default)]
struct Bin {
    count: u64,
    first_trial: u64,
}

/// The counts of one metric's values.
#[derive(Clone, Default)]
struct ValueCounts {
    /// Values from 0 to below this are counted in `dense`, which is faster. The rest are in `sparse`.
    dense_limit: usize,
    dense: Vec<Bin>,
    sparse: BTreeMap<i64, Bin>,
}

impl ValueCounts {
    /// Counts one trial, and returns whether its value is new.
    #[inline(always)]
    fn count(&mut self, value: i64, trial: u64) -> bool {
        match usize::try_from(value).ok().and_then(|index| self.dense.get_mut(index)) {
            Some(bin) if bin.count > 0 => bin.count += 1,
            _ => return self.add(value, Bin { count: 1, first_trial: trial }),
        }
        false
    }

    /// Adds the trials of a bin, and returns whether their value is new.
    #[cold]
    fn add(&mut self, value: i64, more: Bin) -> bool {
        let bin = match usize::try_from(value) {
            Ok(index) if index < self.dense_limit => {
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
pub struct Tally(Vec<ValueCounts>);

impl Tally {
    const DENSE_LIMIT: usize = 4096;
    const COMPACT_DENSE_LIMIT: usize = 128;

    pub fn new(metrics: usize) -> Self {
        Self(vec![ValueCounts { dense_limit: Self::DENSE_LIMIT, ..ValueCounts::default() }; metrics])
    }

    /// A tally that takes less memory and is slower for large values, for when many are held at once.
    pub fn compact(metrics: usize) -> Self {
        Self(vec![ValueCounts { dense_limit: Self::COMPACT_DENSE_LIMIT, ..ValueCounts::default() }; metrics])
    }

    /// Counts one trial. Calls `on_new_value` with each metric whose value has not come up before.
    #[inline]
    pub fn add(&mut self, outcome: &[i64], trial: u64, mut on_new_value: impl FnMut(usize)) {
        for (metric, (counts, &value)) in self.0.iter_mut().zip(outcome).enumerate() {
            if counts.count(value, trial) {
                on_new_value(metric);
            }
        }
    }

    /// Counts trials that come after all those counted so far.
    pub fn add_batch(&mut self, outcomes: &OutcomeBatch) {
        if outcomes.endless.is_empty() {
            // This is the faster way to number the rows.
            self.add_rows((outcomes.first_trial..).zip(outcomes.rows()));
        } else {
            self.add_rows(outcomes.numbered_rows());
        }
    }

    /// As [`Self::add_batch`], for outcomes with their trials' numbers.
    pub fn add_rows<'a>(&mut self, rows: impl Iterator<Item = (u64, &'a [i64])> + Clone) {
        for (metric, counts) in self.0.iter_mut().enumerate() {
            for (trial, row) in rows.clone() {
                counts.count(row[metric], trial);
            }
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        for (counts, more) in self.0.iter_mut().zip(other.0) {
            for (value, bin) in more.bins() {
                counts.add(value, bin);
            }
        }
        self
    }

    pub fn distributions(self) -> impl Iterator<Item = Distribution> {
        self.0.into_iter().map(|counts| {
            Distribution::new(counts.bins().map(|(value, bin)| (value, bin.count, bin.first_trial)))
        })
    }
}
