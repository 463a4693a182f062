//! Runs trials on every thread. Each has its own dice and the tally only adds, so the result does
//! not depend on how the work is shared out.

use std::ops::Range;
use std::str::FromStr;

use rayon::prelude::*;

use super::tally::Tally;
use super::{Distribution, Estimate, Odds};
use crate::dice::Seed;
use crate::game::{Metric, OutcomeBatch, RoundTotals, SolveBudget, TrialSource};
use crate::input::{Error, Result};
use crate::text::thousands;

/// The most trials in one run.
pub const TRIAL_LIMIT: u64 = 100_000_000_000;

/// Values in one batch of outcomes: few enough to stay in the cache.
const BATCH_VALUES: usize = 8192;

/// The trials that a precise run makes before it first looks at its margins.
const PILOT: u64 = 10_000;

/// Told how a run is going, from any thread.
pub trait Progress: Sync {
    /// This many more trials are to come.
    fn expect(&self, _trials: u64) {}

    fn advance(&self, _trials: u64) {}
}

pub struct NoProgress;

impl Progress for NoProgress {}

/// How long a run goes on.
#[derive(Clone, Copy, Debug)]
pub enum SampleSize {
    Trials(u64),
    Precision(Precision),
}

/// The widest 95% margin that any mean or chance may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    /// In the figure's own units.
    Absolute(f64),
    /// As a share of the figure, or of 1 if it is smaller, so that a rare event cannot hold up the run.
    Relative(f64),
}

impl FromStr for Precision {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let positive = |number: &str| {
            number.trim().parse().ok().filter(|number: &f64| number.is_normal() && *number > 0.0)
        };
        match text.trim().strip_suffix('%') {
            Some(percent) => positive(percent).map(|percent| Self::Relative(percent / 100.0)),
            None => positive(text).map(Self::Absolute),
        }
        .ok_or_else(|| "use a margin above 0, such as 0.05, or a share of each mean, such as 1%".to_owned())
    }
}

impl Precision {
    /// How many times too wide the widest margin is.
    fn excess(self, metrics: &[(Metric, Distribution)]) -> f64 {
        let figures = metrics.iter().flat_map(|(metric, distribution)| {
            let chances =
                (0..metric.words.len() as i64).map(|word| distribution.chance(|value| value == word));
            chances.chain(metric.is_number().then(|| distribution.mean()))
        });
        let allowed = |figure: Estimate| match self {
            Self::Absolute(margin) => margin,
            Self::Relative(share) => share * figure.value.abs().max(1.0),
        };
        figures.map(|figure| figure.margin / allowed(figure)).fold(0.0, f64::max)
    }
}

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

    /// Odds that keep nobody waiting. Unless the fight is huge, chances are good to half a point.
    pub fn glance(seed: u64, source: &dyn TrialSource) -> Result<Odds> {
        const PILOT: u64 = 4;
        if let Some(exact) = Odds::solve(source, seed, SolveBudget::Brief)? {
            return Ok(exact);
        }
        let rounds = source.run(Seed::new(seed), 1..1 + PILOT)?.rounds.all / PILOT;
        let trials = (4_000_000 / (source.cost() * rounds.max(1))).clamp(PILOT, 40_000);
        Sampler::new(seed, &NoProgress).odds(source, SampleSize::Trials(trials))
    }

    pub fn odds(self, source: &dyn TrialSource, size: SampleSize) -> Result<Odds> {
        self.odds_judging(source, size, source.columns().len())
    }

    /// Does `work` of several runs, with their `trials` in all made known beforehand.
    pub fn announcing<T>(self, trials: u64, work: impl FnOnce(Sampler) -> Result<T>) -> Result<T> {
        check_trials(trials)?;
        self.progress.expect(trials);
        work(Sampler { progress: &Announced(self.progress), ..self })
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

    /// Like `odds`, with only the first `judged` columns held to the precision.
    pub(super) fn odds_judging(
        self,
        source: &dyn TrialSource,
        size: SampleSize,
        judged: usize,
    ) -> Result<Odds> {
        self.in_stages(source, size, judged, |trials| self.tally(source, trials))
    }

    /// Like `odds`, and shows every outcome to `sink`, in the order of the trials.
    pub fn stream<E: From<Error>>(
        self,
        source: &dyn TrialSource,
        size: SampleSize,
        mut sink: impl FnMut(&OutcomeBatch) -> std::result::Result<(), E>,
    ) -> std::result::Result<Odds, E> {
        let width = source.columns().len();
        let wave = batch_size(source) * 16 * rayon::current_num_threads().min(16) as u64;
        self.in_stages(source, size, width, |trials| {
            let (mut tally, mut rounds) = (Tally::new(width), RoundTotals::default());
            let mut first = trials.start;
            while first < trials.end {
                for outcomes in
                    self.batches(source, first..trials.end.min(first + wave)).collect::<Result<Vec<_>>>()?
                {
                    tally.count(&outcomes);
                    rounds = rounds + outcomes.rounds;
                    sink(&outcomes)?;
                }
                first += wave;
            }
            Ok((tally, rounds))
        })
    }

    /// Counts stage after stage of trials until the effort is spent. Each stage's size follows from
    /// the tally alone, so a precise run stops at the same trial on any machine.
    fn in_stages<E: From<Error>>(
        self,
        source: &dyn TrialSource,
        size: SampleSize,
        judged: usize,
        mut count: impl FnMut(Range<u64>) -> std::result::Result<(Tally, RoundTotals), E>,
    ) -> std::result::Result<Odds, E> {
        let (mut tally, mut rounds) = (Tally::new(source.columns().len()), RoundTotals::default());
        let (mut done, mut goal) = (0, if let SampleSize::Trials(trials) = size { trials } else { PILOT });
        loop {
            check_trials(goal)?;
            self.progress.expect(goal - done);
            let more = count(done + 1..goal + 1)?;
            (tally, rounds, done) = (tally.merge(more.0), rounds + more.1, goal);
            let metrics: Vec<_> =
                source.columns().iter().cloned().zip(tally.clone().distributions()).collect();
            let excess = if let SampleSize::Precision(precision) = size {
                precision.excess(&metrics[..judged])
            } else {
                0.0
            };
            if excess <= 1.0 {
                let rounds = source
                    .about()
                    .filter(|game| game.counts_rounds())
                    .map(|_| Estimate::rounds(rounds, done));
                return Ok(Odds { rounds, ..Odds::counted(self.seed, done, metrics) });
            }
            // Margins shrink with the root of the trials. A little extra usually saves a stage.
            goal = ((done as f64 * excess * excess * 1.05 / 1000.0).ceil() * 1000.0) as u64;
            if goal > TRIAL_LIMIT {
                let message =
                    format!("that precision needs more trials than the limit of {}", thousands(TRIAL_LIMIT));
                return Err(Error::new(message).hint("allow a wider margin").into());
            }
        }
    }

    fn tally(self, source: &dyn TrialSource, trials: Range<u64>) -> Result<(Tally, RoundTotals)> {
        let empty = || (Tally::new(source.columns().len()), RoundTotals::default());
        let count = |(mut tally, rounds): (Tally, RoundTotals), outcomes: Result<OutcomeBatch>| {
            let outcomes = outcomes?;
            tally.count(&outcomes);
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
        // Short stretches keep every thread busy to the end, even beside other work.
        let batches = 0..(trials.end - trials.start).div_ceil(size) as usize;
        batches.into_par_iter().with_max_len(64).map(move |batch| {
            let first = trials.start + batch as u64 * size;
            let batch = first..trials.end.min(first + size);
            let outcomes = source.run(seed, batch.clone());
            self.progress.advance(batch.end - batch.start);
            outcomes
        })
    }
}

fn batch_size(source: &dyn TrialSource) -> u64 {
    ((BATCH_VALUES / source.columns().len()).max(32) as u64).div_ceil(source.cost())
}

/// Refuses a run of no trials, or of more than the limit.
pub fn check_trials(trials: u64) -> Result<()> {
    match trials {
        1..=TRIAL_LIMIT => Ok(()),
        0 => Err(Error::new("a run needs at least one trial")),
        _ => Err(Error::new(format!(
            "this run has {} trials in all, over the limit of {}",
            thousands(trials),
            thousands(TRIAL_LIMIT)
        ))
        .hint("use fewer trials")),
    }
}

/// Passes on the progress of trials that have already been announced.
struct Announced<'a>(&'a dyn Progress);

impl Progress for Announced<'_> {
    fn advance(&self, trials: u64) {
        self.0.advance(trials);
    }
}
