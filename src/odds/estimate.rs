//! A sampled figure and its uncertainty, printed with no more digits than it has.

use std::fmt;

use crate::game::RoundTotals;
use crate::text::{has_nonzero_digit, minus};

/// The normal quantile of a 95% interval.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A figure, and the half-width of its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub margin: f64,
}

/// Rounds to 13 decimals. Sums of many small chances have rounding errors beyond that.
pub(super) fn round_off_noise(figure: f64) -> f64 {
    (figure * 1e13).round() / 1e13
}

/// The margin of the mean of `trials` values with this variance, by Student's t. Its quantile is from the
/// series in Abramowitz and Stegun 26.7.5, which is within 1% from 5 trials on.
pub(super) fn margin_of_mean(variance: f64, trials: f64) -> f64 {
    if trials < 2.0 {
        return f64::INFINITY;
    }
    let (freedom, zz) = (trials - 1.0, Z * Z);
    let first_term = (zz + 1.0) / (4.0 * freedom);
    let second_term = ((5.0 * zz + 16.0) * zz + 3.0) / (96.0 * freedom * freedom);
    let third_term = (((3.0 * zz + 19.0) * zz + 17.0) * zz - 15.0) / (384.0 * freedom * freedom * freedom);
    let t = Z * (1.0 + first_term + second_term + third_term);
    t * (variance.max(0.0) / freedom).sqrt()
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value: round_off_noise(value), margin: 0.0 }
    }

    /// The mean of `trials` values with this variance.
    pub(super) fn sample_mean(value: f64, variance: f64, trials: f64) -> Self {
        // Trials that all agree may still have missed a rare other value.
        let least_margin = Self::share(0, trials as u64).margin;
        Self { value, margin: margin_of_mean(variance, trials).max(least_margin) }
    }

    /// The mean number of rounds in a trial.
    pub fn rounds(RoundTotals { all, squares }: RoundTotals, trials: u64) -> Self {
        let (n, value) = (trials as f64, all as f64 / trials as f64);
        let variance = (squares as f64 / n - value * value).max(0.0) * n / (n - 1.0).max(1.0);
        Self { value, margin: Z * (variance / n).sqrt() }
    }

    /// The share of trials that were hits. The margin reaches the farther end of Wilson's interval,
    /// which is reliable even when there are few hits or none.
    pub fn share(hits: u64, trials: u64) -> Self {
        let (n, value) = (trials as f64, hits as f64 / trials as f64);
        let centre = (hits as f64 + Z * Z / 2.0) / (n + Z * Z);
        let half = Z * (n * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        Self { value, margin: half + (centre - value).abs() }
    }

    pub fn percent(self) -> Self {
        Self { value: 100.0 * self.value, margin: 100.0 * self.margin }
    }

    pub fn interval(self) -> [f64; 2] {
        [self.value - self.margin, self.value + self.margin]
    }

    /// Whether the interval leaves out 0.
    pub fn is_beyond_noise(self) -> bool {
        self.value.abs() > self.margin
    }

    /// How many decimals to print: down to the margin's first digit. An exact figure gets none if it is
    /// whole, and otherwise two, or more if it takes more to show two significant digits.
    fn decimals(self) -> usize {
        match self.margin {
            0.0 if (self.value - self.value.round()).abs() < 1e-9 => 0,
            0.0 => (1.0 - self.value.abs().log10().floor()).clamp(2.0, 12.0) as usize,
            // From 0.95 a margin rounds up to the next power of ten.
            margin => (-(margin / 0.95).log10().floor()).clamp(0.0, 12.0) as usize,
        }
    }

    /// The figure alone.
    pub fn rounded(self) -> String {
        let decimals = if self.value == 0.0 || self.value == 100.0 { 0 } else { self.decimals() };
        let text = format!("{:.decimals$}", self.value);
        minus(if has_nonzero_digit(&text) { &text } else { text.trim_start_matches('-') })
    }

    /// The figure and its margin, with a unit after the figure: "35.9% ± 0.3".
    pub fn with_unit(self, unit: &str) -> String {
        match self.margin {
            0.0 => format!("{}{unit}", self.rounded()),
            f64::INFINITY => format!("{}{unit} ± ?", self.rounded()),
            margin => format!("{}{unit} ± {margin:.*}", self.rounded(), self.decimals()),
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_unit(""))
    }
}
