//! One metric's distribution, and the statistics that are read from it.

use std::collections::BTreeMap;

use super::Estimate;
use crate::dice::margin::{Z, margin_of_mean, unseen_chance};
use crate::dice::{exact_chance, round_off_noise};
use crate::game::Metric;
use crate::sorting::SharedSort;

/// Trials are numbered from 1.
const NO_TRIAL: u64 = 0;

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
    /// Values that stand for those that a truncated solve may have missed. They have no weight.
    not_ruled_out: Vec<i64>,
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
        values.shared_sort_by_key(|entry| entry.value);
        Self::of(values, false)
    }

    /// From the counts of values, which may come more than once, with no trial behind them.
    pub fn of_counts(counts: impl Iterator<Item = (i64, u64)>) -> Self {
        let mut sums = BTreeMap::new();
        for (value, count) in counts {
            *sums.entry(value).or_insert(0) += count;
        }
        Self::new(sums.into_iter().map(|(value, count)| (value, count, NO_TRIAL)))
    }

    /// From the chances of values, which may come more than once. Each is possible, even if its chance has
    /// underflowed to 0.
    pub fn exact(chances: impl Iterator<Item = (i64, f64)>) -> Self {
        let mut weights = BTreeMap::new();
        for (value, chance) in chances {
            *weights.entry(value).or_insert(f64::MIN_POSITIVE) += chance;
        }
        let values =
            weights.into_iter().map(|(value, weight)| WeightedValue { value, weight, first_trial: NO_TRIAL });
        Self::of(values.collect(), true)
    }

    fn of(values: Vec<WeightedValue>, is_exact: bool) -> Self {
        let total = values.iter().map(|entry| entry.weight).sum();
        Self { values, total, is_exact, not_ruled_out: Vec::new() }
    }

    /// Allows for the paths that a solve left out. They may give any word, or a number beyond an end of the
    /// distribution that tails off, or any number if only one was seen.
    pub(super) fn allow_for_truncation(&mut self, metric: &Metric, is_possible: impl Fn(i64) -> bool) {
        const TAIL_CHANCE: f64 = 1e-9;
        if !metric.is_number() {
            self.not_ruled_out.extend((0..metric.words.len() as i64).filter(|&word| is_possible(word)));
            return;
        }
        for (end, beyond) in [(self.values.first(), i64::MIN), (self.values.last(), i64::MAX)] {
            if is_possible(beyond)
                && (self.values.len() == 1 || end.is_some_and(|end| end.weight < TAIL_CHANCE))
            {
                self.not_ruled_out.push(beyond);
            }
        }
    }

    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Each value that came up, in ascending order, and its share of the trials.
    pub fn shares(&self) -> impl Iterator<Item = (i64, f64)> + Clone {
        self.values.iter().map(|entry| (entry.value, entry.weight / self.total))
    }

    /// The chance of each word of a metric that has this many.
    pub fn word_chances(&self, words: usize) -> Vec<Estimate> {
        (0..words as i64).map(|word| self.chance(|value| value == word)).collect()
    }

    /// As [`Self::shares`], for people and programs to read: with margins, and with no rounding error.
    pub fn chances(&self) -> impl Iterator<Item = (i64, Estimate)> {
        self.values.iter().map(|&WeightedValue { value, weight, .. }| {
            let chance = if !self.is_exact {
                Estimate::share(weight as u64, self.total as u64)
            } else if weight > self.total / 2.0 {
                // Subtracting most of the total would lose the digits of what is left.
                self.chance(|other| other == value)
            } else {
                Estimate::new(exact_chance(weight, self.total - weight), 0.0)
            };
            (value, chance)
        })
    }

    /// Each value, its count, and the first trial that gave it.
    pub fn counts(&self) -> impl Iterator<Item = (i64, u64, u64)> {
        self.values.iter().map(|entry| (entry.value, entry.weight as u64, entry.first_trial))
    }

    pub fn chance(&self, holds: impl Fn(i64) -> bool) -> Estimate {
        let (mut hits, mut misses) = (0.0, 0.0);
        let weights = self.values.iter().map(|entry| (entry.value, entry.weight));
        let unseen = self.not_ruled_out.iter().map(|&value| (value, f64::MIN_POSITIVE));
        for (value, weight) in weights.chain(unseen) {
            if holds(value) { hits += weight } else { misses += weight }
        }
        self.share(hits, misses)
    }

    fn share(&self, hits: f64, misses: f64) -> Estimate {
        if self.is_exact {
            Estimate::new(exact_chance(hits, misses), 0.0)
        } else {
            Estimate::share(hits as u64, self.total as u64)
        }
    }

    /// Each value that came up, in ascending order, with the chances of at least it and of at most it.
    pub fn cumulative_chances(&self) -> impl Iterator<Item = (i64, Estimate, Estimate)> {
        let unseen = |end| if self.not_ruled_out.contains(&end) { f64::MIN_POSITIVE } else { 0.0 };
        // Each tail is added up from its own end, so that a small one keeps its digits.
        let mut tails_above = Vec::new();
        let mut above = unseen(i64::MAX);
        for entry in self.values.iter().rev() {
            tails_above.push(above);
            above += entry.weight;
        }
        let mut below = unseen(i64::MIN);
        self.values.iter().zip(tails_above.into_iter().rev()).map(move |(entry, above)| {
            let at_least = self.share(entry.weight + above, below);
            below += entry.weight;
            (entry.value, at_least, self.share(below, above))
        })
    }

    pub fn first_trial(&self, value: i64) -> Option<u64> {
        self.values
            .iter()
            .find(|entry| entry.value == value)
            .map(|entry| entry.first_trial)
            .filter(|&trial| trial != NO_TRIAL)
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
        if self.is_exact {
            return self.exact_average();
        }
        self.values.iter().map(|entry| entry.value as f64 * entry.weight).sum::<f64>() / self.total
    }

    /// It adds up distances from the median, so that the error depends on the spread and not on the size.
    fn exact_average(&self) -> f64 {
        let median = self.percentile(50.0).value as f64;
        let (mut offset, mut spread) = (0.0, 0.0);
        for (value, share) in self.shares() {
            let term = (value as f64 - median) * share;
            offset += term;
            spread += term.abs();
        }
        let mean = round_off_noise(median + offset, spread);
        // A mean is its lowest or highest value only if there is no other.
        let (lowest, highest) = (self.lowest().0 as f64, self.highest().0 as f64);
        if lowest < highest { mean.max(lowest.next_up()).min(highest.next_down()) } else { mean }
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
            return Estimate::new(self.average(), 0.0);
        }
        let (variance, _) = self.moments();
        Estimate::sample_mean(self.average(), variance, self.total)
    }

    /// The standard deviation. Its margin comes from the variance's, by the delta method.
    pub fn sd(&self) -> Estimate {
        let (second, fourth) = self.moments();
        let value = second.sqrt();
        if self.is_exact {
            return Estimate::exact(value);
        }
        if self.total < 2.0 {
            return Estimate::new(value, f64::INFINITY).within(0.0, f64::INFINITY);
        }
        let unseen = unseen_chance(self.total);
        let margin = if value > 0.0 {
            (margin_of_mean(fourth - second * second, self.total) / (2.0 * value)).max(value * unseen)
        } else {
            unseen.sqrt()
        };
        Estimate::new(value, margin).within(0.0, f64::INFINITY)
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
