//! Runs trials on every thread. Each trial has its own dice and tallies only add, so the result does
//! not depend on how the work is shared out.

use std::ops::Range;

use rayon::prelude::*;

use super::{Estimate, JointOdds, JointTally, Odds, SampleSize, Tally, check_trials};
use crate::dice::Seed;
use crate::game::{NoProgress, OutcomeBatch, RoundTotals, SolveBudget, TrialSource};
use crate::input::{Error, Result};

/// Values in one batch of outcomes: few enough to stay in the cache.
const BATCH_VALUES: usize = 8192;

/// The fewest ordinary trials in a batch, however many metrics they have.
const MIN_BATCH_TRIALS: usize = 32;

/// The most batches in one of rayon's jobs. Short jobs keep every thread busy to the end of a run.
const BATCHES_PER_JOB: usize = 64;

/// A stream holds this many batches in memory for each thread, counting no more than `STREAM_THREADS`.
const STREAM_BATCHES_PER_THREAD: u64 = 16;
const STREAM_THREADS: usize = 16;

/// Receives a run's progress, from any thread.
pub trait Progress: Sync {
    /// This many more trials are to come.
    fn expect(&self, _trials: u64) {}

    /// This many more trials are done.
    fn advance(&self, _trials: u64) {}
}

impl Progress for NoProgress {}

/// Samples odds. Trials count from 1.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub seed: u64,
    pub progress: &'a dyn Progress,
    pub budget: SolveBudget,
}

impl<'a> Sampler<'a> {
    pub const fn new(seed: u64, progress: &'a dyn Progress) -> Self {
        Self { seed, progress, budget: SolveBudget::Full }
    }

    /// Odds that take only a moment. Unless the fight is huge, chances are good to half a point.
    pub fn quick_odds(seed: u64, source: &dyn TrialSource) -> Result<Odds> {
        /// Trials that are run first, to see how long the fight is.
        const PILOT_TRIALS: u64 = 4;
        /// The work to spend, in rounds of an ordinary fight.
        const ROUND_BUDGET: u64 = 4_000_000;
        /// Enough for a margin of half a point.
        const MAX_TRIALS: u64 = 40_000;

        if let Some(exact) = Odds::solve(source, seed, SolveBudget::Brief)? {
            return Ok(exact);
        }
        let mean_rounds = source.run(Seed::new(seed), 1..1 + PILOT_TRIALS)?.rounds.all / PILOT_TRIALS;
        let trials = (ROUND_BUDGET / (source.cost() * mean_rounds.max(1))).clamp(PILOT_TRIALS, MAX_TRIALS);
        Sampler::new(seed, &NoProgress).odds(source, SampleSize::Trials(trials))
    }

    pub fn odds(self, source: &dyn TrialSource, size: SampleSize) -> Result<Odds> {
        self.odds_checking(source, size, source.columns().len())
    }

    /// The joint distribution of the same trials that [`Self::odds`] makes. `entry_limit` bounds the memory
    /// of each [`JointTally`], of which each thread has a few.
    pub fn joint_odds(self, source: &dyn TrialSource, trials: u64, entry_limit: usize) -> Result<JointOdds> {
        check_trials(trials)?;
        self.progress.expect(trials);
        let empty = || JointTally::new(entry_limit);
        let count = |mut tally: JointTally, outcomes: Result<OutcomeBatch>| -> Result<JointTally> {
            tally.add_batch(&outcomes?);
            Ok(tally)
        };
        let tallies = self.batches(source, 1..trials + 1).try_fold(empty, count);
        let tally = tallies.try_reduce(empty, |one, other| Ok(one.merge(other)))?;
        Ok(tally.odds(trials))
    }

    /// Does `work` that makes several runs. Their total of `trials` is reported as progress to expect
    /// at the start, and not run by run.
    pub fn announcing<T>(self, trials: u64, work: impl FnOnce(Sampler) -> Result<T>) -> Result<T> {
        check_trials(trials)?;
        self.progress.expect(trials);
        work(Sampler { progress: &AdvanceOnly(self.progress), ..self })
    }

    /// Exact odds where the fight allows them, and sampled ones where it does not.
    pub fn best(self, source: &dyn TrialSource, size: SampleSize) -> Result<Odds> {
        match Odds::solve(source, self.seed, self.budget)? {
            Some(exact) => Ok(exact),
            None => Ok(Odds {
                is_too_large: self.budget == SolveBudget::Full
                    && source.about().is_some_and(|game| game.is_exact()),
                ..self.odds(source, size)?
            }),
        }
    }

    /// Like `odds`, with a precision that applies only to the first `checked_columns`.
    pub(super) fn odds_checking(
        self,
        source: &dyn TrialSource,
        size: SampleSize,
        checked_columns: usize,
    ) -> Result<Odds> {
        self.in_stages(source, size, checked_columns, |trials| self.tally(source, trials))
    }

    /// Like `odds`, and passes every outcome to `sink`, in the order of the trials.
    pub fn stream<E: From<Error>>(
        self,
        source: &dyn TrialSource,
        size: SampleSize,
        mut sink: impl FnMut(&OutcomeBatch) -> std::result::Result<(), E>,
    ) -> std::result::Result<Odds, E> {
        let width = source.columns().len();
        let threads = rayon::current_num_threads().min(STREAM_THREADS) as u64;
        let trials_at_once = batch_size(source) * STREAM_BATCHES_PER_THREAD * threads;
        self.in_stages(source, size, width, |trials| {
            let (mut tally, mut rounds) = (Tally::new(width), RoundTotals::default());
            let mut first = trials.start;
            while first < trials.end {
                let end = trials.end.min(first + trials_at_once);
                let batches: Vec<OutcomeBatch> = self.batches(source, first..end).collect::<Result<_>>()?;
                for outcomes in batches {
                    tally.add_batch(&outcomes);
                    rounds = rounds + outcomes.rounds;
                    sink(&outcomes)?;
                }
                first = end;
            }
            Ok((tally, rounds))
        })
    }

    /// Counts trials in stages until `size` is reached. Each stage's length depends on the tally alone,
    /// so a run to a precision stops at the same trial on any machine.
    fn in_stages<E: From<Error>>(
        self,
        source: &dyn TrialSource,
        size: SampleSize,
        checked_columns: usize,
        mut count: impl FnMut(Range<u64>) -> std::result::Result<(Tally, RoundTotals), E>,
    ) -> std::result::Result<Odds, E> {
        let (mut tally, mut rounds) = (Tally::new(source.columns().len()), RoundTotals::default());
        let (mut done, mut total) = (0, size.first_stage());
        loop {
            check_trials(total)?;
            self.progress.expect(total - done);
            let (stage_tally, stage_rounds) = count(done + 1..total + 1)?;
            tally = tally.merge(stage_tally);
            rounds = rounds + stage_rounds;
            done = total;

            let metrics: Vec<_> =
                source.columns().iter().cloned().zip(tally.clone().distributions()).collect();
            match size.next_stage(done, &metrics[..checked_columns])? {
                Some(next_total) => total = next_total,
                None => {
                    let counts_rounds = source.about().is_some_and(|game| game.counts_rounds());
                    let rounds = counts_rounds.then(|| Estimate::rounds(rounds, done));
                    return Ok(Odds { rounds, ..Odds::counted(self.seed, done, metrics) });
                }
            }
        }
    }

    fn tally(self, source: &dyn TrialSource, trials: Range<u64>) -> Result<(Tally, RoundTotals)> {
        let empty = || (Tally::new(source.columns().len()), RoundTotals::default());
        let count = |(mut tally, rounds): (Tally, RoundTotals), outcomes: Result<OutcomeBatch>| {
            let outcomes = outcomes?;
            tally.add_batch(&outcomes);
            Ok((tally, rounds + outcomes.rounds))
        };
        self.batches(source, trials)
            .try_fold(empty, count)
            .try_reduce(empty, |one, other| Ok((one.0.merge(other.0), one.1 + other.1)))
    }

    fn batches(
        self,
        source: &dyn TrialSource,
        trials: Range<u64>,
    ) -> impl ParallelIterator<Item = Result<OutcomeBatch>> {
        let (seed, size) = (Seed::new(self.seed), batch_size(source));
        let batches = 0..(trials.end - trials.start).div_ceil(size) as usize;
        batches.into_par_iter().with_max_len(BATCHES_PER_JOB).map(move |batch| {
            let first = trials.start + batch as u64 * size;
            let batch = first..trials.end.min(first + size);
            let outcomes = source.run(seed, batch.clone());
            self.progress.advance(batch.end - batch.start);
            outcomes
        })
    }
}

fn batch_size(source: &dyn TrialSource) -> u64 {
    ((BATCH_VALUES / source.columns().len()).max(MIN_BATCH_TRIALS) as u64).div_ceil(source.cost())
}

/// Passes on `advance` but not `expect`, for trials whose total has been reported already.
struct AdvanceOnly<'a>(&'a dyn Progress);

impl Progress for AdvanceOnly<'_> {
    fn advance(&self, trials: u64) {
        self.0.advance(trials);
    }
}
