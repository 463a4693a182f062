//! The odds of a fight: sampling on threads, tallies, statistics and comparisons.

mod compare;
mod distribution;
mod estimate;
mod goal;
mod luck;
mod ratio;
mod sample;
mod tally;
#[cfg(test)]
mod tests;

pub use compare::{Comparison, Figure};
pub use distribution::{Distribution, Percentile};
pub use estimate::Estimate;
pub use goal::{Found, Goal};
pub use luck::Luck;
pub use ratio::Ratio;
pub use sample::{Effort, Precision, Progress, Sampler, TRIAL_LIMIT, Unwatched, check_trials};
pub use tally::Tally;

use crate::game::{Metric, Trials};

/// Every metric's distribution.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub seed: u64,
    /// 0 for exact odds.
    pub trials: u64,
    pub metrics: Vec<(Metric, Distribution)>,
}

impl Odds {
    /// Works the odds out, if the fight allows. No seed is used, but reports pass it on.
    pub fn solve(fight: &dyn Trials, seed: u64) -> Option<Self> {
        Some(Self::exact(fight.columns(), &fight.solve()?, seed))
    }

    /// From every outcome and its chance.
    pub fn exact(metrics: &[Metric], outcomes: &[(Vec<i64>, f64)], seed: u64) -> Self {
        let distribution = |metric: usize| {
            Distribution::exact(outcomes.iter().map(|(values, chance)| (values[metric], *chance)))
        };
        let metrics =
            metrics.iter().enumerate().map(|(number, metric)| (metric.clone(), distribution(number)));
        Self { seed, trials: 0, metrics: metrics.collect() }
    }

    pub fn is_exact(&self) -> bool {
        self.headline().1.is_exact()
    }

    /// The metric that players care most about.
    pub fn headline(&self) -> &(Metric, Distribution) {
        &self.metrics[0]
    }
}
