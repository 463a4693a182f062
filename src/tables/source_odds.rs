//! What a table is fitted to, and measured against.

use itertools::Itertools;

use crate::dice::Seed;
use crate::game::TrialSource;
use crate::input::Result;
use crate::odds::{Distribution, Odds, SampleSize, Sampler};

#[derive(Clone)]
pub struct SourceOdds {
    /// 0 if it is exact.
    pub trials: u64,
    /// By metric, from all the trials.
    pub distributions: Vec<Distribution>,
    /// Outcomes that really occurred, which show how the metrics go together, each with its weight. They
    /// are a fair sample, and then at no weight an example of each value that the sample may have missed.
    pub outcomes: Vec<(Vec<i64>, f64)>,
}

impl SourceOdds {
    /// A metric with no more values than this has an example of each.
    pub const FEW_VALUES: usize = 100;

    /// Exact where the fight allows, and otherwise from `trials`, of which the first `kept` are kept whole.
    pub fn of(fight: &dyn TrialSource, sampler: Sampler, trials: u64, kept: u64) -> Result<Self> {
        let distributions = |odds: Odds| odds.metrics.into_iter().map(|metric| metric.1).collect_vec();
        if let Some(solution) = fight.solve(sampler.budget)? {
            sampler.progress.advance(trials);
            let odds = Odds::exact(fight.columns(), &solution, sampler.seed);
            return Ok(Self { trials: 0, distributions: distributions(odds), outcomes: solution.outcomes });
        }
        let distributions = distributions(sampler.odds(fight, SampleSize::Trials(trials))?);
        let (seed, kept) = (Seed::new(sampler.seed), kept.min(trials));
        let few = distributions.iter().filter(|all| all.shares().count() <= Self::FEW_VALUES);
        let examples = few.flat_map(|all| all.shares().filter_map(|(value, _)| all.first_trial(value)));
        let examples = examples
            .filter(|&trial| trial > kept)
            .map(|trial| Ok((fight.run(seed, trial..trial + 1)?.values, 0.0)));
        let outcomes = fight
            .run(seed, 1..1 + kept)?
            .rows()
            .map(|row| Ok((row.to_vec(), 1.0)))
            .chain(examples)
            .collect::<Result<_>>()?;
        Ok(Self { trials, distributions, outcomes })
    }

    /// With only these metrics, in this order. Its outcomes are sorted, each comes once, and their weights add up to 1.
    pub fn narrowed(&self, metrics: &[usize]) -> Self {
        let total: f64 = self.outcomes.iter().map(|outcome| outcome.1).sum();
        let outcomes = self.outcomes.iter().map(|(values, weight)| {
            (metrics.iter().map(|&metric| values[metric]).collect_vec(), weight / total)
        });
        let outcomes = outcomes.sorted_by(|a, b| a.0.cmp(&b.0));
        Self {
            trials: self.trials,
            distributions: metrics.iter().map(|&metric| self.distributions[metric].clone()).collect(),
            outcomes: outcomes
                .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) })
                .collect(),
        }
    }
}

/// Deals weighted things, in order, into slices of these sizes. A thing on a border is shared.
/// Gives each slice's things by number, with the share of the whole that it has of each.
pub fn slices(weights: &[f64], sizes: &[u32]) -> Vec<Vec<(usize, f64)>> {
    let (total, all) = (weights.iter().sum::<f64>(), f64::from(sizes.iter().sum::<u32>()));
    let (mut thing, mut left) = (0, weights[0] / total);
    let slice = |&size: &u32| {
        let (mut room, mut slice) = (f64::from(size) / all, Vec::new());
        loop {
            slice.push((thing, left.min(room)));
            if left > room || thing + 1 == weights.len() {
                left = (left - room).max(0.0);
                return slice;
            }
            (room, thing) = (room - left, thing + 1);
            left = weights[thing] / total;
        }
    };
    sizes.iter().map(slice).collect()
}
