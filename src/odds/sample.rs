//! Runs trials on every thread. Each trial has its own dice and tallies only add, so the result does
//! not depend on how the work is shared out.

use std::ops::Range;

use itertools::izip;

use super::batches::{batch_size, fold_batches};
use super::counts::{FightCounts, Fights, RunCounts};
use super::precision::WORK_PER_SECOND;
use super::{Attempt, EarlyStop, Given, JointOdds, JointTally, Odds, SampleSize, check_trials};
use crate::dice::Seed;
use crate::game::{NoProgress, OutcomeBatch, SolveBudget, SolveProgress, TrialSource};
use crate::input::{Error, Result};
use crate::sorting::SharedSort;

/// A stream holds this many batches in memory for each thread, counting no more than `STREAM_THREADS`.
const STREAM_BATCHES_PER_THREAD: u64 = 16;
const STREAM_THREADS: usize = 16;

/// Every run makes these trials first, to see whether its fights end and how much work they take.
const FIRST_STAGE: u64 = 10;

/// While either is in doubt, each stage multiplies the trials by no more than this.
const STAGE_GROWTH: u64 = 4;

/// A few fights may take most of the work, so it takes this many to know what the rest will take.
const TRIALS_TO_GAUGE_WORK: u64 = 2000;

/// A run is given up after this much work on a fight that has not once ended.
const WORK_WITHOUT_AN_END: u64 = WORK_PER_SECOND / 2;

/// Receives a run's progress, from any thread.
pub trait Progress: SolveProgress {
    /// This many more trials are to come.
    fn expect(&self, _trials: u64) {}

    /// This many more trials are done.
    fn advance(&self, _trials: u64) {}

    /// Whether the user wants the odds of the trials so far, and no more trials.
    fn is_interrupted(&self) -> bool {
        false
    }
}

impl Progress for NoProgress {}

/// Samples odds. Trials count from 1.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub seed: u64,
    pub progress: &'a dyn Progress,
    pub budget: SolveBudget,
    /// [`Odds`] are among the fights that meet this.
    pub given: &'a Given,
}

/// A finished run.
pub(super) struct Sample {
    /// For each fight.
    pub odds: Vec<Odds>,
    pub counts: RunCounts,
}

impl<'a> Sampler<'a> {
    pub const fn new(seed: u64, progress: &'a dyn Progress) -> Self {
        Self { seed, progress, budget: SolveBudget::Full, given: Given::NOTHING }
    }

    /// Odds that take only a moment. Unless the fight is huge, chances are good to half a point.
    pub fn quick_odds(seed: u64, source: &dyn TrialSource) -> Result<Odds> {
        /// Enough for a margin of half a point.
        const MAX_TRIALS: u64 = 40_000;
        let sampler = Sampler { budget: SolveBudget::Brief, ..Sampler::new(seed, &NoProgress) };
        sampler.best(source, SampleSize::Affordable { trials: MAX_TRIALS, work: WORK_PER_SECOND / 5 })
    }

    /// The exact odds, if the fight can be solved.
    pub fn solve(self, fight: &dyn TrialSource) -> Result<Attempt> {
        Attempt::of(fight.columns(), fight.solve(self.budget, self.progress)?, self.seed, self.given)
    }

    /// Exact odds where the fight allows them, and sampled ones where it does not.
    pub fn best(self, source: &dyn TrialSource, size: SampleSize) -> Result<Odds> {
        match self.solve(source)? {
            Attempt::Solved(exact) => Ok(*exact),
            Attempt::Unsolved(too_large) => Ok(Odds { too_large, ..self.odds(source, size)? }),
        }
    }

    pub fn odds(self, source: &dyn TrialSource, size: SampleSize) -> Result<Odds> {
        Ok(self.sample(Fights::one(&source), size)?.odds.remove(0))
    }

    /// The joint distribution of the trials of [`Self::odds`] that end. `entry_limit` bounds the memory
    /// of each [`JointTally`], of which each thread has one.
    pub fn joint_odds(self, source: &dyn TrialSource, trials: u64, entry_limit: usize) -> Result<JointOdds> {
        let mut tally = JointTally::new(entry_limit);
        let fights = Fights::one(&source);
        let sample = self.in_stages(fights, SampleSize::Trials(trials), |stage, counts| {
            let empty = || (RunCounts::new(fights), JointTally::new(entry_limit));
            let totals =
                fold_batches(stage, batch_size(fights.all), self.progress, empty, |total, batch| {
                    let outcomes = source.run(Seed::new(self.seed), batch)?;
                    total.1.add_batch(&outcomes);
                    total.0.add_batches(fights, &[outcomes], self.given);
                    Ok(())
                })?;
            let (more_counts, more_tallies): (Vec<_>, Vec<_>) = totals.into_iter().unzip();
            let earlier = std::mem::replace(&mut tally, JointTally::new(entry_limit));
            tally = more_tallies.into_iter().fold(earlier, JointTally::merge);
            Ok::<_, Error>(more_counts.into_iter().fold(counts, RunCounts::merge))
        })?;
        let mut joint = tally.odds(sample.counts.fights[0].tallied());
        joint.endless = sample.odds[0].endless;
        Ok(joint)
    }

    /// Does `work` that makes several runs. Their total of `trials` is reported as progress to expect
    /// at the start, and not run by run.
    pub fn announcing<T>(self, trials: u64, work: impl FnOnce(Sampler) -> Result<T>) -> Result<T> {
        check_trials(trials)?;
        self.progress.expect(trials);
        work(Sampler { progress: &AdvanceOnly(self.progress), ..self })
    }

    pub(super) fn sample(self, fights: Fights, size: SampleSize) -> Result<Sample> {
        let seed = Seed::new(self.seed);
        let add = |counts: &mut RunCounts, batch: Range<u64>| {
            let batches = fights.all.iter().map(|fight| fight.run(seed, batch.clone()));
            counts.add_batches(fights, &batches.collect::<Result<Vec<_>>>()?, self.given);
            Ok(())
        };
        self.in_stages(fights, size, |stage, counts| {
            let totals =
                fold_batches(stage, batch_size(fights.all), self.progress, || RunCounts::new(fights), add)?;
            Ok(totals.into_iter().fold(counts, RunCounts::merge))
        })
    }

    /// Like `odds`, and passes every trial to `sink`, in order, whether or not it meets the conditions.
    pub fn stream<E: From<Error>>(
        self,
        source: &dyn TrialSource,
        size: SampleSize,
        mut sink: impl FnMut(&OutcomeBatch) -> std::result::Result<(), E>,
    ) -> std::result::Result<Odds, E> {
        let fights = Fights::one(&source);
        let threads = rayon::current_num_threads().min(STREAM_THREADS) as u64;
        let trials_at_once = batch_size(fights.all) * STREAM_BATCHES_PER_THREAD * threads;
        let mut sample = self.in_stages(fights, size, |stage, mut counts| {
            while counts.trials + 1 < stage.end && !self.progress.is_interrupted() {
                let first = counts.trials + 1;
                for outcomes in self.batches(source, first..stage.end.min(first + trials_at_once))? {
                    sink(&outcomes)?;
                    counts.add_batches(fights, &[outcomes], self.given);
                }
            }
            Ok::<_, E>(counts)
        })?;
        Ok(sample.odds.remove(0))
    }

    /// In the order of their trials.
    fn batches(self, source: &dyn TrialSource, trials: Range<u64>) -> Result<Vec<OutcomeBatch>> {
        let by_thread =
            fold_batches(trials, batch_size(&[source]), self.progress, Vec::new, |own, batch| {
                own.push(source.run(Seed::new(self.seed), batch)?);
                Ok(())
            })?;
        let mut batches: Vec<_> = by_thread.into_iter().flatten().collect();
        batches.shared_sort_by_key(|batch| batch.first_trial);
        Ok(batches)
    }

    /// Has `count` add trials to the counts in stages, until `size` is reached. Each stage's length depends on
    /// the counts alone, so a run stops at the same trial on any machine.
    fn in_stages<E: From<Error>>(
        self,
        fights: Fights,
        size: SampleSize,
        mut count: impl FnMut(Range<u64>, RunCounts) -> std::result::Result<RunCounts, E>,
    ) -> std::result::Result<Sample, E> {
        let odds_of = |counts: &RunCounts| -> Result<Vec<Odds>> {
            izip!(&counts.fights, fights.all, fights.names)
                .map(|(own, &fight, name)| {
                    own.odds(fight, self.seed, self.given).map_err(|error| error.about(name))
                })
                .collect()
        };
        let mut counts = RunCounts::new(fights);
        let (mut goal, mut announced) = (size.first_goal(), 0);
        check_trials(goal)?;
        let mut stage_end = goal.min(FIRST_STAGE);
        while counts.trials < goal && !self.progress.is_interrupted() {
            // What a limit on work allows is not known before the first stage.
            let expected = if counts.trials == 0 && size.limits_work() { stage_end } else { goal };
            self.progress.expect(expected.saturating_sub(announced));
            announced = announced.max(expected);

            counts = count(counts.trials + 1..stage_end + 1, counts)?;
            for (own, &fight, name) in izip!(&counts.fights, fights.all, fights.names) {
                self.check_that_it_ends(fight, own, counts.trials).map_err(|error| error.about(name))?;
            }
            goal = size.next_goal(goal, counts.trials, counts.work(), || odds_of(&counts))?;
            let is_work_in_doubt = size.limits_work() && counts.trials < TRIALS_TO_GAUGE_WORK;
            let is_in_doubt = is_work_in_doubt || counts.fights.iter().any(FightCounts::has_none_ended);
            stage_end = if is_in_doubt { goal.min(counts.trials * STAGE_GROWTH) } else { goal };
        }
        let early_stop = match size {
            _ if counts.trials < goal => Some(EarlyStop::Interrupted),
            SampleSize::Affordable { trials, .. } if counts.trials < trials => Some(EarlyStop::WorkLimit),
            _ => None,
        };
        let odds = odds_of(&counts)?.into_iter().map(|odds| Odds { early_stop, ..odds }).collect();
        Ok(Sample { odds, counts })
    }

    /// Refuses a fight that seems never to end, since each of its trials runs to the limit on rounds.
    fn check_that_it_ends(self, fight: &dyn TrialSource, counts: &FightCounts, trials: u64) -> Result<()> {
        if !counts.has_none_ended() {
            return Ok(());
        }
        if trials == FIRST_STAGE {
            // This fails, and says where the fight sticks, if it can show that no fight ends.
            Sampler { budget: SolveBudget::Brief, ..Sampler::new(self.seed, &NoProgress) }.solve(fight)?;
        }
        if counts.work() < WORK_WITHOUT_AN_END { Ok(()) } else { Err(counts.never_ended(self.seed)) }
    }
}

/// Passes on `advance` but not `expect`, for trials whose total has been reported already.
struct AdvanceOnly<'a>(&'a dyn Progress);

impl SolveProgress for AdvanceOnly<'_> {
    /// The total's progress stands still during a solve, but is to be shown.
    fn explored(&self, _: u64, _: f64) {
        self.0.advance(0);
    }
}

impl Progress for AdvanceOnly<'_> {
    fn advance(&self, trials: u64) {
        self.0.advance(trials);
    }
}
