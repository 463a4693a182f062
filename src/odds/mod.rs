//! The odds of a fight: sampling on threads, tallies, statistics and comparisons.

mod batches;
mod compare;
mod counts;
mod distribution;
mod estimate;
mod given;
mod goal;
mod joint;
mod joint_tally;
mod largest_remainder;
mod luck;
mod merge;
mod paired;
mod precision;
mod printing;
mod ratio;
mod sample;
mod search;
#[cfg(test)]
mod stopping_tests;
mod tally;
#[cfg(test)]
mod tests;
mod too_large;

pub use compare::{Comparison, Statistic};
pub use distribution::{Distribution, Percentile};
pub use estimate::{Estimate, trials_for_margin};
pub use given::{Given, GivenChance};
pub use goal::Goal;
pub use joint::{JointCoverage, JointOdds};
pub use joint_tally::JointTally;
pub use largest_remainder::{chance_texts, percents_adding_up};
pub use luck::Luck;
pub use merge::{joint_distribution, merged};
pub use paired::{PairedFigure, paired_figures};
#[cfg(feature = "cli")]
pub use precision::Precision;
pub use precision::{SampleSize, TRIAL_LIMIT, check_trials};
pub use printing::chance_text;
pub use ratio::RatioEstimator;
pub use sample::{Progress, Sampler};
pub use search::{Dip, Effort, Measurement, Measurer, SearchResult};
pub use tally::Tally;
pub use too_large::TooLarge;

use crate::dice::exact_chance;
pub use crate::game::NoProgress;
use crate::game::{ExactOutcomes, Metric, Solution};
use crate::input::{Error, Result};

/// Each metric's own distribution. [`JointOdds`] says how the metrics go together.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub seed: u64,
    /// All that were run, whether or not they ended and met the conditions. 0 for exact odds.
    pub trials: u64,
    /// Among the fights that end and meet the conditions.
    pub metrics: Vec<(Metric, Distribution)>,
    /// The mean number of rounds, if the game counts them.
    pub rounds: Option<Estimate>,
    /// The chance that the fight never ends, if it has one. A trial counts if it reaches the limit on rounds.
    pub endless: Option<Estimate>,
    /// As [`ExactOutcomes::is_cut_off`].
    pub is_cut_off: bool,
    pub given: Option<GivenChance>,
    /// Why the odds were sampled, if a solve gave up.
    pub too_large: Option<TooLarge>,
    pub early_stop: Option<EarlyStop>,
}

/// Why a run made fewer trials than it set out to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EarlyStop {
    WorkLimit,
    Interrupted,
}

/// What came of trying for exact odds.
pub enum Attempt {
    Solved(Box<Odds>),
    /// With the reason, unless the game is never solved.
    Unsolved(Option<TooLarge>),
}

impl Attempt {
    /// The seed is not used, only stored for reports.
    fn of(metrics: &[Metric], solution: Solution, seed: u64, given: &Given) -> Result<Self> {
        Ok(match solution {
            Solution::Exact(outcomes) => Self::Solved(Odds::reported(metrics, outcomes, seed, given)?.into()),
            Solution::TooLarge(error) => Self::Unsolved(Some(error.into())),
            Solution::NotExact => Self::Unsolved(None),
        })
    }

    pub fn solved(self) -> Option<Odds> {
        if let Self::Solved(odds) = self { Some(*odds) } else { None }
    }
}

/// Refuses a solution in which no fight ends, since it has no metrics.
pub fn check_that_some_end(solution: &ExactOutcomes) -> Result<()> {
    if solution.outcomes.is_empty() {
        return Err(Error::new("the fight never ends").hint("make sure that it can end"));
    }
    Ok(())
}

/// A solution's chance that the fight never ends, if it has one.
fn endless_chance(&ExactOutcomes { endless, .. }: &ExactOutcomes) -> Option<Estimate> {
    // Some fights end, however few.
    let ending = (1.0 - endless).max(f64::MIN_POSITIVE);
    (endless > 0.0).then(|| Estimate::new(exact_chance(endless, ending), 0.0))
}

impl Odds {
    /// Like [`Self::exact`], but nothing is certain that the solve has not shown to be.
    fn reported(metrics: &[Metric], mut solution: ExactOutcomes, seed: u64, given: &Given) -> Result<Self> {
        check_that_some_end(&solution)?;
        let given_chance = given.restrict(&mut solution)?;
        let mut odds = Self {
            given: given_chance,
            is_cut_off: solution.is_cut_off,
            ..Self::exact(metrics, &solution, seed)
        };
        if solution.is_truncated {
            for (number, (metric, distribution)) in odds.metrics.iter_mut().enumerate() {
                distribution.allow_for_truncation(metric, |value| given.allows(number, value));
            }
        }
        Ok(odds)
    }

    pub fn counted(seed: u64, trials: u64, metrics: Vec<(Metric, Distribution)>) -> Self {
        Self {
            seed,
            trials,
            metrics,
            rounds: None,
            endless: None,
            is_cut_off: false,
            given: None,
            too_large: None,
            early_stop: None,
        }
    }

    pub fn exact(metrics: &[Metric], solution: &ExactOutcomes, seed: u64) -> Self {
        let ExactOutcomes { outcomes, rounds, .. } = solution;
        let distribution = |metric: usize| {
            Distribution::exact(outcomes.iter().map(|(values, chance)| (values[metric], *chance)))
        };
        let metrics =
            metrics.iter().enumerate().map(|(number, metric)| (metric.clone(), distribution(number)));
        Self {
            rounds: rounds.map(Estimate::exact),
            endless: endless_chance(solution),
            ..Self::counted(seed, 0, metrics.collect())
        }
    }

    pub fn is_exact(&self) -> bool {
        self.headline().1.is_exact()
    }

    /// The trials that the metrics were counted from. 0 for exact odds.
    pub fn counted_trials(&self) -> u64 {
        self.headline().1.counts().map(|(_, count, _)| count).sum::<u64>().min(self.trials)
    }

    /// Turns the chance of a result among the fights that end into its chance among all fights.
    fn among_all_fights(&self, chance: Estimate) -> Estimate {
        match self.endless {
            None => chance,
            Some(endless) if self.is_exact() => {
                Estimate::new((chance.value * (1.0 - endless.value)).min(1.0_f64.next_down()), 0.0)
            }
            Some(_) => {
                Estimate::share((chance.value * self.counted_trials() as f64).round() as u64, self.trials)
            }
        }
    }

    /// The metric that players care most about.
    pub fn headline(&self) -> &(Metric, Distribution) {
        &self.metrics[0]
    }
}
