//! The joint distribution of a fight's metrics: whole outcomes, each with its chance.
//!
//! [`super::Odds`] keeps each metric apart, so it cannot say how they go together. This can, but it costs
//! more, so it is collected only by those who ask for it. Trials are counted in a [`super::JointTally`].

use std::collections::BTreeMap;

use super::{Distribution, Estimate, Given, Odds, endless_chance, joint_distribution};
use crate::dice::exact_chance;
use crate::game::{ExactOutcomes, Metric};
use crate::input::Result;

/// How much of its source a [`JointOdds`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointCoverage {
    /// Every possible outcome, with its exact chance.
    Exact,
    /// The outcome of each of this many trials.
    AllTrials(u64),
    /// An unbiased sample of the trials. Rare outcomes may be missing, and margins are those of `kept`
    /// trials.
    Sample { kept: u64, trials: u64 },
}

/// Whole outcomes with their chances. An outcome has a value for each metric, in the game's order, and
/// a word is given by its position among the metric's words.
#[derive(Clone, Debug, PartialEq)]
pub struct JointOdds {
    /// Each weight is an exact chance or a number of trials. An outcome may be listed more than once.
    weighted: Vec<(Vec<i64>, f64)>,
    coverage: JointCoverage,
    /// As [`Odds::endless`]. The outcomes are those of the fights that end.
    pub endless: Option<Estimate>,
}

impl JointOdds {
    /// The solver's own limit on states is what bounds the memory of exact odds.
    pub fn exact(solution: ExactOutcomes) -> Self {
        Self { endless: endless_chance(&solution), ..Self::of_chances(solution.outcomes) }
    }

    /// From every possible outcome with its chance.
    pub fn of_chances(weighted: Vec<(Vec<i64>, f64)>) -> Self {
        Self { weighted, coverage: JointCoverage::Exact, endless: None }
    }

    /// From the counts of some or all of `trials` trials.
    pub fn counted(weighted: Vec<(Vec<i64>, f64)>, trials: u64) -> Self {
        let kept = weighted.iter().map(|(_, count)| *count as u64).sum();
        let coverage = if kept == trials {
            JointCoverage::AllTrials(trials)
        } else {
            JointCoverage::Sample { kept, trials }
        };
        Self { weighted, coverage, endless: None }
    }

    /// Adds outcomes that are known to occur, but that a sample may have missed. They add no chance.
    pub fn with_examples(mut self, examples: impl IntoIterator<Item = Vec<i64>>) -> Self {
        self.weighted.extend(examples.into_iter().map(|outcome| (outcome, 0.0)));
        self
    }

    /// Rewrites every outcome, for example to reorder its metrics.
    pub fn map(mut self, rewrite: impl Fn(&[i64]) -> Vec<i64>) -> Self {
        for (outcome, _) in &mut self.weighted {
            *outcome = rewrite(outcome);
        }
        self
    }

    pub fn coverage(&self) -> JointCoverage {
        self.coverage
    }

    /// The joint distribution of only these metrics, in this order: sorted outcomes, each once, with
    /// chances that add up to 1.
    pub fn marginal(&self, metrics: &[usize]) -> Vec<(Vec<i64>, f64)> {
        joint_distribution(self.weighted.iter().map(|(outcome, weight)| (&outcome[..], *weight)), metrics)
    }

    /// Each metric's odds among the outcomes that meet some conditions.
    pub fn odds_given(self, metrics: &[Metric], given: &Given) -> Result<Odds> {
        if self.coverage == JointCoverage::Exact {
            let outcomes = self.outcomes().map(|(outcome, chance)| (outcome.to_vec(), chance)).collect();
            return Odds::reported(metrics, ExactOutcomes { outcomes, ..ExactOutcomes::default() }, 0, given);
        }
        let trials = self.weight_where(|_| true) as u64;
        let chance = given.sampled(self.weight_where(|outcome| given.is_met_by(outcome)) as u64, trials)?;
        let met = self.weighted.iter().filter(|(outcome, count)| *count > 0.0 && given.is_met_by(outcome));
        let distributions = (0..metrics.len()).map(|metric| {
            Distribution::of_counts(met.clone().map(|(outcome, count)| (outcome[metric], *count as u64)))
        });
        Ok(Odds {
            given: chance,
            ..Odds::counted(0, trials, metrics.iter().cloned().zip(distributions).collect())
        })
    }

    fn weight_where(&self, holds: impl Fn(&[i64]) -> bool) -> f64 {
        let matching = self.weighted.iter().filter(|(outcome, _)| holds(outcome));
        matching.fold(0.0, |sum, (_, weight)| sum + weight)
    }

    /// Each different outcome with its chance, in ascending order.
    pub fn outcomes(&self) -> impl Iterator<Item = (&[i64], f64)> {
        let total = self.weight_where(|_| true);
        let mut weights = BTreeMap::new();
        for (outcome, weight) in &self.weighted {
            *weights.entry(&outcome[..]).or_insert(0.0) += weight;
        }
        weights.into_iter().map(move |(outcome, weight)| (outcome, weight / total))
    }

    /// The chance of an event.
    pub fn chance(&self, event: impl Fn(&[i64]) -> bool) -> Estimate {
        self.share(self.weight_where(&event), self.weight_where(|outcome| !event(outcome)))
    }

    /// The chance of an event, given that a condition holds. None if it holds in no outcome here.
    pub fn chance_given(
        &self,
        event: impl Fn(&[i64]) -> bool,
        condition: impl Fn(&[i64]) -> bool,
    ) -> Option<Estimate> {
        let [hits, misses] = [true, false]
            .map(|holds| self.weight_where(|outcome| condition(outcome) && event(outcome) == holds));
        (hits + misses > 0.0).then(|| self.share(hits, misses))
    }

    /// The mean of any function of the outcome, such as `tons - 60 * boats_sunk`.
    pub fn mean(&self, score: impl Fn(&[i64]) -> f64) -> Estimate {
        let total = self.weight_where(|_| true);
        let weighted = self.weighted.iter().filter(|(_, weight)| *weight > 0.0);
        let scores: Vec<(f64, f64)> = weighted.map(|(outcome, weight)| (score(outcome), *weight)).collect();
        let mean = scores.iter().map(|(score, weight)| score * weight).sum::<f64>() / total;
        if self.coverage == JointCoverage::Exact {
            return Estimate::exact(mean);
        }
        let squares: f64 =
            scores.iter().map(|(score, weight)| weight * (score - mean) * (score - mean)).sum();
        Estimate::sample_mean(mean, squares / total, total)
    }

    fn share(&self, hits: f64, misses: f64) -> Estimate {
        match self.coverage {
            JointCoverage::Exact => Estimate::new(exact_chance(hits, misses), 0.0),
            _ => Estimate::share(hits as u64, (hits + misses) as u64),
        }
    }
}
