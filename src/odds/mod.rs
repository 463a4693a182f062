//! The odds of a fight: sampling on threads, tallies, statistics and comparisons.

mod compare;
mod distribution;
mod estimate;
mod goal;
mod luck;
mod sample;
mod tally;
#[cfg(test)]
mod tests;

pub use compare::{Comparison, Figure};
pub use distribution::{Distribution, Percentile};
pub use estimate::Estimate;
pub use goal::{Found, Goal};
pub use luck::Luck;
pub use sample::{Effort, Precision, Progress, Sampler, TRIAL_LIMIT, Unwatched, check_trials};

use crate::game::Metric;

/// Every metric's distribution.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub seed: u64,
    pub trials: u64,
    pub metrics: Vec<(Metric, Distribution)>,
}

impl Odds {
    /// The metric that players care most about.
    pub fn headline(&self) -> &(Metric, Distribution) {
        &self.metrics[0]
    }
}
