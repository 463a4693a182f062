//! Counts whole outcomes in bounded memory, for [`JointOdds`].
//!
//! It counts every trial for as long as it has room, and then keeps a sample, by Wegman's adaptive sampling
//! (Flajolet, "On adaptive sampling", 1990). A hash of each trial's number gives it a level: half of all
//! trials have level 0, a quarter level 1, and so on. Dropping the lowest level therefore halves the sample.
//!
//! Which trials are kept depends only on their numbers. So the sample is unbiased even for the rows of a
//! sorted file, and tallies give the same result in whatever order they are filled and merged.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::JointOdds;
use crate::game::OutcomeBatch;

#[derive(Clone)]
pub struct JointTally {
    /// A key is a level followed by an outcome, so a common outcome has an entry at each of several levels.
    counts: HashMap<Box<[i64]>, u64>,
    entry_limit: usize,
    /// Trials below this level are not kept.
    lowest_level: i64,
    /// The sum of `counts`.
    kept: u64,
    /// Reused, so that counting a known outcome allocates nothing.
    key_buffer: Vec<i64>,
}

/// The leading zeros of a hash of the trial's number. The hash is the first two rounds of SplitMix64's;
/// its last step does not change the leading bits.
#[inline]
fn level(trial: u64) -> i64 {
    let mut hash = trial.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    hash = (hash ^ (hash >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash.leading_zeros().into()
}

impl JointTally {
    /// About 30 MB for outcomes of eight metrics. A run of up to this many trials is always held in full,
    /// and so is a far longer one whose outcomes repeat.
    pub const DEFAULT_LIMIT: usize = 250_000;

    /// A tally that never has more than `entry_limit` entries.
    pub fn new(entry_limit: usize) -> Self {
        Self { counts: HashMap::default(), entry_limit, lowest_level: 0, kept: 0, key_buffer: Vec::new() }
    }

    /// Counts one trial, unless it is outside the sample. Returns whether it was counted.
    #[inline]
    pub fn add(&mut self, outcome: &[i64], trial: u64) -> bool {
        let level = level(trial);
        let is_in_sample = level >= self.lowest_level;
        if is_in_sample {
            self.add_at_level(outcome, level);
        }
        is_in_sample
    }

    fn add_at_level(&mut self, outcome: &[i64], level: i64) {
        self.kept += 1;
        self.key_buffer.clear();
        self.key_buffer.push(level);
        self.key_buffer.extend(outcome);
        if let Some(count) = self.counts.get_mut(&self.key_buffer[..]) {
            *count += 1;
        } else {
            self.counts.insert(self.key_buffer[..].into(), 1);
            self.shrink_to_limit();
        }
    }

    pub fn add_batch(&mut self, outcomes: &OutcomeBatch) {
        for (trial, outcome) in outcomes.numbered_rows() {
            self.add(outcome, trial);
        }
    }

    /// Adds the counts of other trials.
    pub fn merge(mut self, other: Self) -> Self {
        self.drop_levels_below(self.lowest_level.max(other.lowest_level));
        for (key, count) in other.counts {
            if key[0] >= self.lowest_level {
                self.kept += count;
                *self.counts.entry(key).or_default() += count;
                self.shrink_to_limit();
            }
        }
        self
    }

    /// How many trials it holds.
    pub fn kept(&self) -> u64 {
        self.kept
    }

    /// Drops about half of the trials that it holds, and will keep half as many of those to come.
    pub fn halve(&mut self) {
        self.drop_levels_below(self.lowest_level + 1);
    }

    fn shrink_to_limit(&mut self) {
        while self.counts.len() > self.entry_limit {
            self.halve();
        }
    }

    fn drop_levels_below(&mut self, level: i64) {
        if level > self.lowest_level {
            self.lowest_level = level;
            self.counts.retain(|key, _| key[0] >= level);
            self.kept = self.counts.values().sum();
        }
    }

    /// The odds of a run of `trials` trials. They say that they are a sample unless the tally holds every
    /// one.
    pub fn odds(&self, trials: u64) -> JointOdds {
        let mut counts: BTreeMap<&[i64], u64> = BTreeMap::new();
        for (key, count) in &self.counts {
            *counts.entry(&key[1..]).or_default() += count;
        }
        JointOdds::counted(
            counts.into_iter().map(|(outcome, count)| (outcome.to_vec(), count as f64)).collect(),
            trials,
        )
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::odds::JointCoverage;

    /// Counts trials whose outcomes are all different, and sorted.
    fn tally_of(trials: impl Iterator<Item = u64>, limit: usize) -> JointTally {
        let mut tally = JointTally::new(limit);
        for trial in trials {
            tally.add(&[trial as i64], trial);
            assert!(tally.counts.len() <= limit);
        }
        tally
    }

    #[test]
    fn a_tally_holds_every_trial_up_to_its_limit_and_then_says_that_it_is_a_sample() {
        assert_eq!(tally_of(1..=1000, 1000).odds(1000).coverage(), JointCoverage::AllTrials(1000));
        let coverage = tally_of(1..=1001, 1000).odds(1001).coverage();
        assert!(matches!(coverage, JointCoverage::Sample { kept: 450..=550, trials: 1001 }), "{coverage:?}");
    }

    #[test]
    fn repeated_outcomes_are_all_counted_far_beyond_the_limit() {
        let mut tally = JointTally::new(100);
        for trial in 1..=40_000 {
            tally.add(&[i64::from(trial % 4 == 0)], trial);
        }
        let odds = tally.odds(40_000);
        assert_eq!(odds.coverage(), JointCoverage::AllTrials(40_000));
        assert_eq!(odds.outcomes().collect_vec(), [(&[0][..], 0.75), (&[1][..], 0.25)]);
    }

    #[test]
    fn a_sample_of_sorted_trials_is_unbiased_and_has_the_margin_of_its_own_size() {
        let tally = tally_of(1..=100_000, 2000);
        let mean = tally.odds(100_000).mean(|outcome| outcome[0] as f64);
        assert!((mean.value - 50_000.5).abs() < mean.margin, "{mean}");
        let standard_error = 100_000.0 / (12.0 * tally.kept() as f64).sqrt();
        assert!((mean.margin / standard_error - 1.96).abs() < 0.1, "{mean}");
    }

    #[test]
    fn the_order_of_adding_and_merging_makes_no_difference() {
        for limit in [300, 10_000] {
            let expected = tally_of(1..=5000, limit).odds(5000);
            assert_eq!(tally_of((1..=5000).rev(), limit).odds(5000), expected);
            // With the lower limit, these parts have dropped different numbers of levels.
            let parts = [1..=10, 11..=400, 401..=1500, 1501..=5000].map(|trials| tally_of(trials, limit));
            for order in parts.into_iter().permutations(4) {
                let merged = order.into_iter().reduce(JointTally::merge).unwrap();
                assert!(merged.counts.len() <= limit);
                assert_eq!(merged.odds(5000), expected);
            }
        }
    }
}
