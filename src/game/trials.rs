//! What the odds ask of a game: batches of trials, or its exact outcomes.

use std::ops::Range;

use super::{Describe, Metric};
use crate::dice::Seed;
use crate::input::Result;

/// The outcomes of consecutive trials, a row of values for each.
#[derive(Clone, Debug, Default)]
pub struct OutcomeBatch {
    pub first_trial: u64,
    /// The number of values in a row: one for each metric.
    pub width: usize,
    pub values: Vec<i64>,
    pub rounds: RoundTotals,
}

impl OutcomeBatch {
    pub fn rows(&self) -> std::slice::ChunksExact<'_, i64> {
        self.values.chunks_exact(self.width)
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
    /// Each with its chance.
    pub outcomes: Vec<(Vec<i64>, f64)>,
    /// The mean number of rounds still to be fought, where the game counts them.
    pub rounds: Option<f64>,
    /// Whether runs of rolls with a negligible chance were left out. An outcome that is not listed may
    /// then still be possible.
    pub is_truncated: bool,
    /// The work that the solve took, in a script's operations.
    pub operations: u64,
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
    fn solve(&self, _: SolveBudget) -> Result<Option<ExactOutcomes>> {
        Ok(None)
    }

    /// The game that is fought, if it is just one.
    fn about(&self) -> Option<&dyn Describe> {
        None
    }
}
