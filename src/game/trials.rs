//! What the odds ask of a game: batches of trials, or its exact outcomes.

use std::ops::Range;

use super::{Describe, Metric};
use crate::dice::Seed;
use crate::input::{Error, Result};

/// The outcomes of consecutive trials, a row of values for each that ended.
#[derive(Clone, Debug, Default)]
pub struct OutcomeBatch {
    pub first_trial: u64,
    /// The number of values in a row: one for each metric.
    pub width: usize,
    pub values: Vec<i64>,
    /// Of the trials that have a row.
    pub rounds: RoundTotals,
    /// The numbers of the trials that were not over at the limit on rounds, in order. They have no row.
    pub endless: Vec<u64>,
    /// The work that all its trials took, in a script's operations. It is 0 for a built-in game.
    pub operations: u64,
}

impl OutcomeBatch {
    pub fn rows(&self) -> std::slice::ChunksExact<'_, i64> {
        self.values.chunks_exact(self.width)
    }

    /// Each trial's number, and its row if it ended.
    pub fn trials(&self) -> impl Iterator<Item = (u64, Option<&[i64]>)> + Clone {
        let (mut rows, mut endless) = (self.rows(), self.endless.iter().peekable());
        (self.first_trial..).map_while(move |trial| match endless.next_if_eq(&&trial) {
            Some(_) => Some((trial, None)),
            None => Some((trial, Some(rows.next()?))),
        })
    }

    /// Each row, with its trial's number.
    pub fn numbered_rows(&self) -> impl Iterator<Item = (u64, &[i64])> + Clone {
        self.trials().filter_map(|(trial, row)| Some((trial, row?)))
    }
}

/// How many rounds some trials took: in all, and as a sum of squares where the game counts them.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoundTotals {
    pub all: u64,
    pub squares: u128,
}

impl std::ops::Add for RoundTotals {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self { all: self.all + more.all, squares: self.squares + more.squares }
    }
}

/// Exact odds.
#[derive(Default)]
pub struct ExactOutcomes {
    /// Each with its chance among the fights that end, so they add up to 1. It is empty if no fight ends.
    pub outcomes: Vec<(Vec<i64>, f64)>,
    /// The chance that the fight never ends.
    pub endless: f64,
    /// Whether that counts fights that were only seen not to end by the limit on rounds.
    pub is_cut_off: bool,
    /// The mean number of rounds still to be fought in the fights that end, where the game counts them.
    pub rounds: Option<f64>,
    /// Whether runs of rolls with a negligible chance were left out. An outcome that is not listed may
    /// then still be possible.
    pub is_truncated: bool,
    /// The work that the solve took, in a script's operations.
    pub operations: u64,
}

/// What came of an attempt at exact odds.
pub enum Solution {
    Exact(ExactOutcomes),
    /// The solve gave up. The error has the cause, its place in the rules and a hint.
    TooLarge(Error),
    /// The game is never solved.
    NotExact,
}

impl Solution {
    pub fn exact(self) -> Option<ExactOutcomes> {
        if let Self::Exact(outcomes) = self { Some(outcomes) } else { None }
    }
}

/// Receives a solve's progress.
pub trait SolveProgress: Sync {
    /// A solver calls this every few milliseconds of work, with the states that it has found so far. It
    /// gives up when the share of its budget that it has spent reaches 1.
    fn explored(&self, states: u64, share_of_budget: f64);
}

/// For work whose progress nobody watches.
pub struct NoProgress;

impl SolveProgress for NoProgress {
    fn explored(&self, _: u64, _: f64) {}
}

/// How long exact odds are worth waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SolveBudget {
    Brief,
    Full,
}

/// A game, or a fight under way, that can be fought to its end many times. One dynamic call runs a whole
/// batch, so the trials themselves pay for none.
pub trait TrialSource: Sync {
    /// What each value in a row of outcomes is.
    fn columns(&self) -> &[Metric];

    /// As [`Describe::weight`].
    fn cost(&self) -> u64;

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<OutcomeBatch>;

    /// Its exact odds, where they can be worked out.
    fn solve(&self, _: SolveBudget, _: &dyn SolveProgress) -> Result<Solution> {
        Ok(Solution::NotExact)
    }

    /// The game that is fought, if it is just one.
    fn about(&self) -> Option<&dyn Describe> {
        None
    }
}
