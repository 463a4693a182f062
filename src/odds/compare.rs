//! Compares the odds of several fights. They use the same dice trial by trial (common random numbers), and
//! each difference is measured on those pairs of trials, so the luck that they share cancels out.

use std::ops::Range;

use super::{Distribution, Estimate, Odds, SampleSize, Sampler, check_trials};
use crate::dice::{Seed, round_off_noise};
use crate::game::{Metric, MetricRole, OutcomeBatch, TrialSource};
use crate::input::{Error, Result};

/// Something to compare: a number's mean, or the chance of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statistic {
    pub metric: usize,
    pub word: Option<i64>,
}

impl Statistic {
    /// The mean of each number, and the chance of each word.
    fn all(metrics: &[Metric]) -> Vec<Self> {
        let mut all = Vec::new();
        for (metric, about) in metrics.iter().enumerate() {
            if about.is_number() {
                all.push(Self { metric, word: None });
            }
            all.extend((0..about.words.len() as i64).map(|word| Self { metric, word: Some(word) }));
        }
        all
    }

    fn in_trial(self, row: &[i64]) -> i64 {
        self.word.map_or(row[self.metric], |word| i64::from(row[self.metric] == word))
    }

    pub fn in_odds(self, odds: &Odds) -> Estimate {
        let (_, distribution) = &odds.metrics[self.metric];
        self.word.map_or_else(|| distribution.mean(), |word| distribution.chance(|value| value == word))
    }

    /// How far it is higher in the `other` exact odds than in the `first`.
    fn exact_difference(self, first: &Odds, other: &Odds) -> Estimate {
        let difference = |[from, to]: [f64; 2]| round_off_noise(to - from, from.abs() + to.abs());
        let figures = [first, other].map(|odds| self.in_odds(odds).value);
        let Some(word) = self.word else { return Estimate::new(difference(figures), 0.0) };

        // Chances near 1 keep their digits only in the chances of the opposite.
        let opposites =
            [other, first].map(|odds| odds.metrics[self.metric].1.chance(|value| value != word).value);
        let value = difference(if figures[0] + figures[1] > 1.0 { opposites } else { figures });
        let are_certain = figures.iter().all(|chance| chance.fract() == 0.0);
        let most = if are_certain { 1.0 } else { 1.0_f64.next_down() };
        Estimate::new(value.clamp(-most, most), 0.0)
    }
}

pub struct Comparison {
    pub statistics: Vec<Statistic>,
    pub odds: Vec<Odds>,
    /// For each fight after the first, and each figure: how far it is above the first fight's.
    pub differences: Vec<Vec<Estimate>>,
}

impl Comparison {
    /// The most fights in one comparison.
    pub const LIMIT: usize = 200;

    pub fn run(
        fights: &[&dyn TrialSource],
        sampler: Sampler,
        size: SampleSize,
        may_solve: bool,
    ) -> Result<Self> {
        let metrics = fights[0].columns();
        if fights.iter().any(|fight| fight.columns() != metrics) {
            return Err(
                Error::new("these scenarios have different metrics").hint("compare scenarios of one game")
            );
        }
        if let SampleSize::Trials(trials) = size {
            check_trials(trials.saturating_mul(fights.len() as u64))?;
        }
        let statistics = Statistic::all(metrics);
        if may_solve && let Some(exact) = Self::solve(fights, &statistics, sampler)? {
            return Ok(exact);
        }
        Self::sample(fights, statistics, sampler, size)
    }

    /// Compares odds of the same metrics that were found apart, and so share no luck.
    pub fn of_independent(odds: Vec<Odds>) -> Self {
        let metrics: Vec<Metric> = odds[0].metrics.iter().map(|(metric, _)| metric.clone()).collect();
        let statistics = Statistic::all(&metrics);
        let difference = |figure: &Statistic, other: &Odds| match odds[0].is_exact() && other.is_exact() {
            true => figure.exact_difference(&odds[0], other),
            false => figure.in_odds(other).minus_independent(figure.in_odds(&odds[0])),
        };
        let from_first = |other: &Odds| statistics.iter().map(|figure| difference(figure, other)).collect();
        let differences = odds[1..].iter().map(from_first).collect();
        Self { statistics, odds, differences }
    }

    /// None unless every fight can be solved.
    fn solve(
        fights: &[&dyn TrialSource],
        statistics: &[Statistic],
        sampler: Sampler,
    ) -> Result<Option<Self>> {
        let mut odds = Vec::new();
        for fight in fights {
            let Some(exact) = Odds::solve(*fight, sampler.seed, sampler.budget)? else { return Ok(None) };
            odds.push(exact);
        }
        let differences_from_first =
            |other: &Odds| statistics.iter().map(|figure| figure.exact_difference(&odds[0], other)).collect();
        let differences = odds[1..].iter().map(differences_from_first).collect();
        Ok(Some(Self { statistics: statistics.to_vec(), odds, differences }))
    }

    fn sample(
        fights: &[&dyn TrialSource],
        statistics: Vec<Statistic>,
        sampler: Sampler,
        size: SampleSize,
    ) -> Result<Self> {
        let metrics = fights[0].columns();
        let metric_columns = fights.len() * metrics.len();
        let difference_columns = (fights.len() - 1) * statistics.len();
        let mut columns: Vec<Metric> = metrics.iter().cycle().take(metric_columns).cloned().collect();
        let difference = Metric::number("difference", "", "", MetricRole::Omitted);
        columns.resize(metric_columns + difference_columns, difference);

        let paired = PairedTrials { fights, statistics: &statistics, columns };
        let combined = sampler.odds_checking(&paired, size, metric_columns)?;
        let (of_fights, of_differences) = combined.metrics.split_at(metric_columns);
        let odds =
            of_fights.chunks(metrics.len()).map(|metrics| Odds { metrics: metrics.to_vec(), ..combined });
        let means = |columns: &[(Metric, Distribution)]| {
            let mean = |(figure, (_, distribution)): (&Statistic, &(Metric, Distribution))| {
                if figure.word.is_some() {
                    distribution.mean().within(-1.0, 1.0)
                } else {
                    distribution.mean()
                }
            };
            statistics.iter().zip(columns).map(mean).collect()
        };
        let differences = of_differences.chunks(statistics.len()).map(means).collect();
        Ok(Self { odds: odds.collect(), differences, statistics })
    }
}

/// Several fights as one source of trials. Its columns are each fight's metrics, and then each later
/// fight's differences from the first.
struct PairedTrials<'a> {
    fights: &'a [&'a dyn TrialSource],
    statistics: &'a [Statistic],
    columns: Vec<Metric>,
}

impl TrialSource for PairedTrials<'_> {
    fn columns(&self) -> &[Metric] {
        &self.columns
    }

    fn cost(&self) -> u64 {
        self.fights.iter().map(|fight| fight.cost()).max().unwrap_or(1)
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<OutcomeBatch> {
        let batches =
            self.fights.iter().map(|fight| fight.run(seed, trials.clone())).collect::<Result<Vec<_>>>()?;
        let mut values = Vec::new();
        for (trial, first) in batches[0].rows().enumerate() {
            let rows = batches.iter().map(|outcomes| &outcomes.values[trial * first.len()..][..first.len()]);
            values.extend(rows.clone().flatten());
            for row in rows.skip(1) {
                values.extend(
                    self.statistics.iter().map(|figure| figure.in_trial(row) - figure.in_trial(first)),
                );
            }
        }
        Ok(OutcomeBatch {
            first_trial: trials.start,
            width: self.columns.len(),
            values,
            ..OutcomeBatch::default()
        })
    }
}
