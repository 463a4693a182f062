//! Compares the odds of several fights. They use the same dice trial by trial (common random numbers), and
//! each difference is measured on those pairs of trials, so the luck that they share cancels out.

use super::counts::Fights;
use super::{Attempt, Estimate, Odds, SampleSize, Sampler, check_trials};
use crate::dice::round_off_noise;
use crate::game::{Metric, TrialSource};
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

    pub(super) fn in_trial(self, row: &[i64]) -> i64 {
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
        named: &[(&str, &dyn TrialSource)],
        sampler: Sampler,
        size: SampleSize,
        may_solve: bool,
    ) -> Result<Self> {
        let (names, fights): (Vec<_>, Vec<_>) = named.iter().copied().unzip();
        let metrics = fights[0].columns();
        if fights.iter().any(|fight| fight.columns() != metrics) {
            return Err(
                Error::new("these scenarios have different metrics").hint("compare scenarios of one game")
            );
        }
        if let SampleSize::Trials(trials) = size {
            check_trials(trials.saturating_mul(fights.len() as u64))?;
        }
        let mut solved = Vec::new();
        let mut too_large = None;
        if may_solve {
            for &(name, fight) in named {
                match sampler.solve(fight).map_err(|error| error.about(name))? {
                    Attempt::Solved(odds) => solved.push(*odds),
                    Attempt::Unsolved(reason) => {
                        too_large = reason;
                        break;
                    }
                }
            }
        }
        if solved.len() == fights.len() {
            return Ok(Self::of_independent(solved));
        }
        let mut comparison = Self::sample(&fights, &names, sampler, size)?;
        comparison.odds[solved.len()].too_large = too_large;
        Ok(comparison)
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

    fn sample(
        fights: &[&dyn TrialSource],
        names: &[&str],
        sampler: Sampler,
        size: SampleSize,
    ) -> Result<Self> {
        let statistics = Statistic::all(fights[0].columns());
        let sample = sampler.sample(Fights { all: fights, names, compared: &statistics }, size)?;
        let Some(means) = sample.counts.paired_differences() else {
            // Each fight has left out other trials, so there are no pairs.
            return Ok(Self::of_independent(sample.odds));
        };
        let within_range = |(figure, mean): (&Statistic, &Estimate)| match figure.word {
            Some(_) => mean.within(-1.0, 1.0),
            None => *mean,
        };
        let of_one_fight = |means: &[Estimate]| statistics.iter().zip(means).map(within_range).collect();
        let differences = means.chunks(statistics.len()).map(of_one_fight).collect();
        Ok(Self { odds: sample.odds, differences, statistics })
    }
}
