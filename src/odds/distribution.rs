//! One metric's distribution, and the statistics that are read from it.

use std::collections::BTreeMap;

use super::Estimate;
use super::estimate::{Z, margin_of_mean, round_off_noise};

#[derive(Clone, Copy, Debug, PartialEq)]
struct WeightedValue {
    value: i64,
    /// A number of trials, or an exact chance.
    weight: f64,
    first_trial: u64,
}

/// The chance of each value that can come up, or how often each did.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    /// In ascending order of value.
    values: Vec<WeightedValue>,
    /// The sum of the weights.
    total: f64,
    is_exact: bool,
}

/// A percentile, with the ends of its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Percentile {
    pub value: i64,
    pub low: i64,
    pub high: i64,
}

impl Distribution {
    /// From each value, its count, and the first trial that gave it.
    pub fn new(counts: impl IntoIterator<Item = (i64, u64, u64)>) -> Self {
        let mut values: Vec<WeightedValue> = counts
            .into_iter()
            .map(|(value, count, first_trial)| WeightedValue { value, weight: count as f64, first_trial })
            .collect();
        values.sort_by_key(|entry| entry.value);
        Self { total: values.iter().map(|entry| entry.weight).sum(), is_exact: false, values }
    }

    /// From the chances of values, which may come more than once.
    pub fn exact(chances: impl Iterator<Item = (i64, f64)>) -> Self {
        let mut weights = BTreeMap::new();
        for (value, chance) in chances {
            *weights.entry(value).or_insert(0.0) += chance;
        }
        let values = weights.into_iter().map(|(value, weight)| WeightedValue {
            value,
            weight: round_off_noise(weight),
            first_trial: 0,
        });
        Self { values: values.collect(), total: 1.0, is_exact: true }
    }

    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Each value that came up, in ascending order, and its share of the trials.
    pub fn shares(&self) -> impl Iterator<Item = (i64, f64)> + Clone {
        self.values.iter().map(|entry| (entry.value, entry.weight / self.total))
    }

    /// Each value that came up, in ascending order, and its chance with a margin.
    pub fn chances(&self) -> impl Iterator<Item = (i64, Estimate)> {
        self.values.iter().map(|entry| match self.is_exact {
            true => (entry.value, Estimate { value: entry.weight / self.total, margin: 0.0 }),
            false => (entry.value, Estimate::share(entry.weight as u64, self.total as u64)),
        })
    }

    /// Each value, its count, and the first trial that gave it.
    pub fn counts(&self) -> impl Iterator<Item = (i64, u64, u64)> {
        self.values.iter().map(|entry| (entry.value, entry.weight as u64, entry.first_trial))
    }

    pub fn chance(&self, holds: impl Fn(i64) -> bool) -> Estimate {
        let hits =
            self.values.iter().filter(|entry| holds(entry.value)).fold(0.0, |sum, entry| sum + entry.weight);
        if self.is_exact { Estimate::exact(hits) } else { Estimate::share(hits as u64, self.total as u64) }
    }

    pub fn first_trial(&self, value: i64) -> Option<u64> {
        self.values
            .iter()
            .find(|entry| entry.value == value)
            .map(|entry| entry.first_trial)
            .filter(|_| !self.is_exact)
    }

    /// The least value, and the first trial that gave it.
    pub fn lowest(&self) -> (i64, u64) {
        self.values.first().map_or((0, 0), |entry| (entry.value, entry.first_trial))
    }

    /// The greatest value, and the first trial that gave it.
    pub fn highest(&self) -> (i64, u64) {
        self.values.last().map_or((0, 0), |entry| (entry.value, entry.first_trial))
    }

    fn average(&self) -> f64 {
        self.values.iter().map(|entry| entry.value as f64 * entry.weight).sum::<f64>() / self.total
    }

    /// The second and fourth moments about the mean.
    fn moments(&self) -> (f64, f64) {
        let mean = self.average();
        self.shares().fold((0.0, 0.0), |(second, fourth), (value, share)| {
            let square = (value as f64 - mean) * (value as f64 - mean);
            (second + share * square, fourth + share * square * square)
        })
    }

    pub fn mean(&self) -> Estimate {
        if self.is_exact {
            return Estimate { value: self.average(), margin: 0.0 };
        }
        let (variance, _) = self.moments();
        Estimate::sample_mean(self.average(), variance, self.total)
    }

    /// The standard deviation. Its margin comes from the variance's, by the delta method.
    pub fn sd(&self) -> Estimate {
        let (second, fourth) = self.moments();
        let value = second.sqrt();
        let margin = if self.is_exact { 0.0 } else { margin_of_mean(fourth - second * second, self.total) };
        Estimate { value, margin: if value > 0.0 { margin / (2.0 * value) } else { margin } }
    }

    /// The least value that `percent` of the trials do not exceed. Its interval is that of its rank.
    pub fn percentile(&self, percent: f64) -> Percentile {
        let rank = percent * self.total / 100.0;
        let rank_variance = (rank * (1.0 - percent / 100.0)).max(0.0);
        let rank_margin = if self.is_exact { 0.0 } else { Z * rank_variance.sqrt() };
        Percentile {
            value: self.value_at_rank(rank),
            low: self.value_at_rank(rank - rank_margin),
            high: self.value_at_rank(rank + rank_margin),
        }
    }

    /// The first value at which the cumulative weight reaches `rank`.
    fn value_at_rank(&self, rank: f64) -> i64 {
        const ROUNDING_ERROR: f64 = 1e-12;
        let mut cumulative = 0.0;
        for entry in &self.values {
            cumulative += entry.weight;
            if cumulative >= rank - ROUNDING_ERROR {
                return entry.value;
            }
        }
        self.highest().0
    }
}
