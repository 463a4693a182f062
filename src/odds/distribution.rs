//! One metric's distribution, and the statistics that are read from it.

use std::collections::BTreeMap;

use super::Estimate;
use super::estimate::{Z, tidy};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Bar {
    value: i64,
    /// A number of trials, or an exact chance.
    weight: f64,
    first_trial: u64,
}

/// The chance of each value that can come up, or how often each did.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    /// By rising value.
    bars: Vec<Bar>,
    /// Of the weights.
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
        let mut bars: Vec<Bar> = counts
            .into_iter()
            .map(|(value, count, first_trial)| Bar { value, weight: count as f64, first_trial })
            .collect();
        bars.sort_by_key(|bar| bar.value);
        Self { total: bars.iter().map(|bar| bar.weight).sum(), is_exact: false, bars }
    }

    /// From the chances of values, which may come more than once.
    pub fn exact(chances: impl Iterator<Item = (i64, f64)>) -> Self {
        let mut weights = BTreeMap::new();
        chances.for_each(|(value, chance)| *weights.entry(value).or_insert(0.0) += chance);
        // Sums of many small chances carry noise in their last digits.
        let bars =
            weights.into_iter().map(|(value, weight)| Bar { value, weight: tidy(weight), first_trial: 0 });
        Self { bars: bars.collect(), total: 1.0, is_exact: true }
    }

    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Each value that came up, rising, and its share of the trials.
    pub fn shares(&self) -> impl Iterator<Item = (i64, f64)> + Clone {
        self.bars.iter().map(|bar| (bar.value, bar.weight / self.total))
    }

    /// What [`Self::new`] takes.
    pub fn counts(&self) -> impl Iterator<Item = (i64, u64, u64)> {
        self.bars.iter().map(|bar| (bar.value, bar.weight as u64, bar.first_trial))
    }

    pub fn chance(&self, holds: impl Fn(i64) -> bool) -> Estimate {
        let hits = self.bars.iter().filter(|bar| holds(bar.value)).fold(0.0, |sum, bar| sum + bar.weight);
        if self.is_exact { Estimate::exact(hits) } else { Estimate::share(hits as u64, self.total as u64) }
    }

    pub fn first_trial(&self, value: i64) -> Option<u64> {
        self.bars.iter().find(|bar| bar.value == value).map(|bar| bar.first_trial).filter(|_| !self.is_exact)
    }

    /// The least value, and the first trial that gave it.
    pub fn lowest(&self) -> (i64, u64) {
        self.bars.first().map_or((0, 0), |bar| (bar.value, bar.first_trial))
    }

    /// The greatest value, and the first trial that gave it.
    pub fn highest(&self) -> (i64, u64) {
        self.bars.last().map_or((0, 0), |bar| (bar.value, bar.first_trial))
    }

    fn average(&self) -> f64 {
        self.bars.iter().map(|bar| bar.value as f64 * bar.weight).sum::<f64>() / self.total
    }

    /// The second and fourth moments about the mean.
    fn moments(&self) -> (f64, f64) {
        let mean = self.average();
        self.shares().fold((0.0, 0.0), |(second, fourth), (value, share)| {
            let square = (value as f64 - mean) * (value as f64 - mean);
            (second + share * square, fourth + share * square * square)
        })
    }

    /// The margin of a mean of values with this variance, by Student's t. Its quantile is from the
    /// series in Abramowitz and Stegun 26.7.5, which is within 1% from 5 trials on.
    fn margin(&self, variance: f64) -> f64 {
        if self.is_exact || self.total < 2.0 {
            return if self.is_exact { 0.0 } else { f64::INFINITY };
        }
        let (freedom, zz) = (self.total - 1.0, Z * Z);
        let t = Z
            * (1.0
                + (zz + 1.0) / (4.0 * freedom)
                + ((5.0 * zz + 16.0) * zz + 3.0) / (96.0 * freedom * freedom)
                + (((3.0 * zz + 19.0) * zz + 17.0) * zz - 15.0) / (384.0 * freedom * freedom * freedom));
        t * (variance.max(0.0) / freedom).sqrt()
    }

    pub fn mean(&self) -> Estimate {
        // Trials that all agree may still have missed a rare other value.
        let unseen = self.chance(|_| false).margin;
        Estimate { value: self.average(), margin: self.margin(self.moments().0).max(unseen) }
    }

    /// The standard deviation. Its margin is the variance's, carried through the square root.
    pub fn sd(&self) -> Estimate {
        let (second, fourth) = self.moments();
        let value = second.sqrt();
        let margin = self.margin(fourth - second * second);
        Estimate { value, margin: if value > 0.0 { margin / (2.0 * value) } else { margin } }
    }

    /// The least value that `percent` of the trials do not exceed. Its interval is that of its rank.
    pub fn percentile(&self, percent: f64) -> Percentile {
        let rank = percent * self.total / 100.0;
        let spread = f64::from(!self.is_exact) * Z * (rank * (1.0 - percent / 100.0)).max(0.0).sqrt();
        let at = |rank: f64| {
            let mut passed = 0.0;
            let reaches = |bar: &&Bar| {
                passed += bar.weight;
                passed >= rank - 1e-12
            };
            self.bars.iter().find(reaches).map_or(self.highest().0, |bar| bar.value)
        };
        Percentile { value: at(rank), low: at(rank - spread), high: at(rank + spread) }
    }
}
