//! The odds of a fight: sampling on threads, tallies, statistics and comparisons.

mod compare;
mod condition;
mod distribution;
mod estimate;
mod goal;
mod joint;
mod joint_tally;
mod largest_remainder;
mod luck;
mod merge;
mod precision;
mod printing;
mod ratio;
mod sample;
mod search;
mod tally;
#[cfg(test)]
mod tests;

pub use compare::{Comparison, Statistic};
pub use distribution::{Distribution, Percentile};
pub use estimate::{Estimate, trials_for_margin};
pub use goal::Goal;
pub use joint::{JointCoverage, JointOdds};
pub use joint_tally::JointTally;
pub use largest_remainder::{chance_texts, percents_adding_up};
pub use luck::Luck;
pub use merge::{joint_distribution, merged};
#[cfg(feature = "cli")]
pub use precision::Precision;
pub use precision::{SampleSize, TRIAL_LIMIT, check_trials};
pub use printing::chance_text;
pub use ratio::RatioEstimator;
pub use sample::{Progress, Sampler};
pub use search::{Dip, Effort, Measurement, Measurer, SearchResult};
pub use tally::Tally;

pub use crate::game::NoProgress;
use crate::game::{ExactOutcomes, Metric, SolveBudget, TrialSource};
use crate::input::Result;

/// Each metric's own distribution. [`JointOdds`] says how the metrics go together.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub seed: u64,
    /// 0 for exact odds.
    pub trials: u64,
    pub metrics: Vec<(Metric, Distribution)>,
    /// The mean number of rounds, if the game counts them.
    pub rounds: Option<Estimate>,
    /// Whether the odds were sampled only because the fight has too many states to solve.
    pub is_too_large: bool,
}

impl Odds {
    /// The exact odds, if the fight can be solved. The seed is not used, only stored for reports.
    pub fn solve(fight: &dyn TrialSource, seed: u64, budget: SolveBudget) -> Result<Option<Self>> {
        Ok(fight
            .solve(budget, &NoProgress)?
            .exact()
            .map(|solution| Self::reported(fight.columns(), &solution, seed)))
    }

    /// Like [`Self::exact`], but nothing is certain that the solve has not shown to be.
    fn reported(metrics: &[Metric], solution: &ExactOutcomes, seed: u64) -> Self {
        let mut odds = Self::exact(metrics, solution, seed);
        if solution.is_truncated {
            for (metric, distribution) in &mut odds.metrics {
                distribution.allow_for_truncation(metric);
            }
        }
        odds
    }

    pub fn counted(seed: u64, trials: u64, metrics: Vec<(Metric, Distribution)>) -> Self {
        Self { seed, trials, metrics, rounds: None, is_too_large: false }
    }

    pub fn exact(
        metrics: &[Metric],
        ExactOutcomes { outcomes, rounds, .. }: &ExactOutcomes,
        seed: u64,
    ) -> Self {
        let distribution = |metric: usize| {
            Distribution::exact(outcomes.iter().map(|(values, chance)| (values[metric], *chance)))
        };
        let metrics =
            metrics.iter().enumerate().map(|(number, metric)| (metric.clone(), distribution(number)));
        Self { rounds: rounds.map(Estimate::exact), ..Self::counted(seed, 0, metrics.collect()) }
    }

    pub fn is_exact(&self) -> bool {
        self.headline().1.is_exact()
    }

    /// The metric that players care most about.
    pub fn headline(&self) -> &(Metric, Distribution) {
        &self.metrics[0]
    }
}
