//! A figure and its uncertainty.

use crate::dice::margin::{Z, margin_of_mean, reported_margin};
use crate::dice::round_off_noise;
use crate::game::RoundTotals;

/// A figure, and its 95% confidence interval. An exact chance is 0 or 1 only if it is certain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// The distance to the farther end of the interval. It is 0 only for an exact figure.
    pub margin: f64,
    interval: [f64; 2],
    pub(super) unit: Unit,
}

/// How a figure is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Plain,
    /// A chance, from 0 to 100.
    Percent,
    /// The difference of two chances, from −100 to 100.
    Points,
}

/// About how many trials would give a mean the `wanted` margin, if this many gave it `margin`. The margin of a
/// few trials is widened by Student's t, which that of many will not be.
pub fn trials_for_margin(wanted: f64, margin: f64, trials: f64) -> f64 {
    let deviation = margin / margin_of_mean(1.0, trials);
    (Z * deviation / wanted).powi(2)
}

impl Estimate {
    pub fn new(value: f64, margin: f64) -> Self {
        Self { value, margin, interval: [value - margin, value + margin], unit: Unit::Plain }
    }

    /// An exact figure that may still have rounding error.
    pub fn exact(value: f64) -> Self {
        Self::new(round_off_noise(value, value.abs()), 0.0)
    }

    /// The mean of `trials` values with this variance.
    pub(super) fn sample_mean(value: f64, variance: f64, trials: f64) -> Self {
        Self::new(value, reported_margin(variance, trials))
    }

    /// The mean number of rounds in a trial.
    pub fn rounds(RoundTotals { all, squares }: RoundTotals, trials: u64) -> Self {
        let (n, value) = (trials as f64, all as f64 / trials as f64);
        Self::sample_mean(value, squares as f64 / n - value * value, n)
    }

    /// The share of trials that were hits.
    pub fn share(hits: u64, trials: u64) -> Self {
        Self::wilson(hits as f64 / trials as f64, trials as f64)
    }

    /// The chance of what came up in none of these trials, or, with no trials, of what cannot happen.
    pub fn never(trials: u64) -> Self {
        if trials == 0 { Self::exact(0.0) } else { Self::share(0, trials) }
    }

    /// A share of `n` trials with Wilson's interval, which is reliable even when there are few hits or
    /// none, and stays within 0 to 1.
    pub(super) fn wilson(value: f64, n: f64) -> Self {
        let centre = (n * value + Z * Z / 2.0) / (n + Z * Z);
        let half = Z * (n * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        let low = if value == 0.0 { 0.0 } else { centre - half };
        let high = if value == 1.0 { 1.0 } else { centre + half };
        Self { interval: [low, high], ..Self::new(value, half + (centre - value).abs()) }
    }

    /// This figure less an independent one. The interval is Newcombe's, so for two chances it stays
    /// within −1 to 1.
    pub fn minus_independent(self, other: Self) -> Self {
        let combined = |one: f64, other: f64| (one * one + other * other).sqrt();
        let ([low, high], [other_low, other_high]) = (self.interval, other.interval);
        let below = combined(self.value - low, other_high - other.value);
        let above = combined(high - self.value, other.value - other_low);
        let value = self.value - other.value;
        Self { interval: [value - below, value + above], ..Self::new(value, below.max(above)) }
    }

    /// The same figure, with its interval cut to the values that it can have.
    pub fn within(self, least: f64, most: f64) -> Self {
        Self { interval: self.interval.map(|end| end.clamp(least, most)), ..self }
    }

    pub fn divided_by(self, divisor: f64) -> Self {
        self.converted(Unit::Plain, |figure| figure / divisor)
    }

    /// A chance in percent. It is then never printed as 0 or 100 unless it is certain.
    pub fn percent(self) -> Self {
        self.converted(Unit::Percent, |figure| 100.0 * figure)
    }

    /// The difference of two chances in percentage points, which is printed with the same care.
    pub fn points(self) -> Self {
        self.converted(Unit::Points, |figure| 100.0 * figure)
    }

    fn converted(self, unit: Unit, convert: impl Fn(f64) -> f64) -> Self {
        Self {
            value: convert(self.value),
            margin: convert(self.margin),
            interval: self.interval.map(convert),
            unit,
        }
    }

    pub fn interval(self) -> [f64; 2] {
        self.interval
    }

    /// Whether there were enough trials to give it an interval.
    pub fn is_known(self) -> bool {
        self.margin.is_finite()
    }

    /// Whether the interval leaves out 0.
    pub fn is_beyond_noise(self) -> bool {
        self.value.abs() > self.margin
    }
}
