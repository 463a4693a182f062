//! The source of a table: the odds of one case, which the table is fitted to and measured against.

use itertools::Itertools;

use crate::dice::Seed;
use crate::game::{OutcomeBatch, TrialSource};
use crate::input::Result;
use crate::odds::{
    Distribution, JointCoverage, JointOdds, Odds, SampleSize, Sampler, check_that_some_end, merged,
};

/// One case's odds, in all of its game's metrics.
#[derive(Clone)]
pub struct SourceOdds {
    /// By metric, from all the trials.
    pub distributions: Vec<Distribution>,
    /// How the metrics go together. If it is a sample, it also has examples of the values that it may have
    /// missed.
    pub joint: JointOdds,
}

/// One case's odds, in only the metrics of its page and in their order. This is what the fitters read.
pub struct CaseOdds {
    /// 0 if the odds are exact.
    pub trials: u64,
    pub distributions: Vec<Distribution>,
    /// Outcomes that really occurred, sorted and each listed once, with their chances. One that is
    /// known only as an example has a chance of 0.
    pub outcomes: Vec<(Vec<i64>, f64)>,
}

impl SourceOdds {
    /// A metric with no more different values than this has an example of each. One with more has
    /// examples of its extreme values.
    pub const FEW_VALUES: usize = 100;

    /// Exact odds if the fight can be solved. Otherwise they are from `trials` trials, and the joint odds
    /// are from the first `joint_trials` of those.
    pub fn of(fight: &dyn TrialSource, sampler: Sampler, trials: u64, joint_trials: u64) -> Result<Self> {
        let distributions_of =
            |odds: Odds| odds.metrics.into_iter().map(|(_, distribution)| distribution).collect_vec();
        if let Some(solution) = fight.solve(sampler.budget, sampler.progress)?.exact() {
            check_that_some_end(&solution)?;
            sampler.progress.advance(trials);
            let distributions = distributions_of(Odds::exact(fight.columns(), &solution, sampler.seed));
            return Ok(Self { distributions, joint: JointOdds::exact(solution) });
        }
        let width = fight.columns().len();
        let kept_values = width * joint_trials.min(trials) as usize;
        let mut values = Vec::with_capacity(kept_values);
        let keep_first_trials = |batch: &OutcomeBatch| -> Result<()> {
            values.extend_from_slice(&batch.values[..batch.values.len().min(kept_values - values.len())]);
            Ok(())
        };
        let odds = sampler.stream(fight, SampleSize::Trials(trials), keep_first_trials)?;
        let counts = merged(values.chunks(width).map(|outcome| (outcome, 1.0)), &(0..width).collect_vec());
        let (endless, ended) = (odds.endless, odds.counted_trials());
        let (distributions, seed) = (distributions_of(odds), Seed::new(sampler.seed));

        // A value that first came up in a later trial gets that trial as its example.
        let mut examples = Vec::new();
        for distribution in &distributions {
            let middle =
                Self::FEW_VALUES / 2..distribution.counts().count().saturating_sub(Self::FEW_VALUES / 2);
            for (rank, (_, _, first_trial)) in distribution.counts().enumerate() {
                if first_trial > joint_trials && !middle.contains(&rank) {
                    examples.push(fight.run(seed, first_trial..first_trial + 1)?.values);
                }
            }
        }
        let mut joint = JointOdds::counted(counts, ended).with_examples(examples);
        joint.endless = endless;
        Ok(Self { distributions, joint })
    }

    /// The odds of only these metrics, in this order.
    pub fn select(&self, metrics: &[usize]) -> CaseOdds {
        let trials = match self.joint.coverage() {
            JointCoverage::Exact => 0,
            JointCoverage::AllTrials(trials) | JointCoverage::Sample { trials, .. } => trials,
        };
        CaseOdds {
            trials,
            distributions: metrics.iter().map(|&metric| self.distributions[metric].clone()).collect(),
            outcomes: self.joint.marginal(metrics),
        }
    }
}

impl CaseOdds {
    /// Whether the source has this whole outcome.
    pub fn has(&self, outcome: &[i64]) -> bool {
        self.outcomes.binary_search_by(|(other, _)| other[..].cmp(outcome)).is_ok()
    }

    pub fn mean(&self, metric: usize) -> f64 {
        self.distributions[metric].mean().value
    }

    pub fn median(&self, metric: usize) -> i64 {
        self.distributions[metric].percentile(50.0).value
    }

    pub fn varies(&self, metric: usize) -> bool {
        self.distributions[metric].shares().nth(1).is_some()
    }

    fn mean_absolute_value(&self, metric: usize) -> f64 {
        self.distributions[metric].shares().map(|(value, share)| value.abs() as f64 * share).sum()
    }

    /// Whether a metric's positive and negative values nearly cancel.
    pub fn is_mean_near_zero(&self, metric: usize) -> bool {
        const NEAR_ZERO_SHARE: f64 = 0.25;
        self.mean(metric).abs() < NEAR_ZERO_SHARE * self.mean_absolute_value(metric)
    }

    /// What an error in a metric's mean is taken as a share of.
    pub fn size_of_mean(&self, metric: usize) -> f64 {
        if self.is_mean_near_zero(metric) {
            self.mean_absolute_value(metric)
        } else {
            self.mean(metric).abs()
        }
    }
}
