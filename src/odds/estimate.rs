//! A sampled figure and its uncertainty, printed with no more digits than it has.

use std::fmt;

use crate::game::RoundTotals;
use crate::text::minus;

/// The normal quantile of a 95% interval.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A figure, and the half-width of its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub margin: f64,
}

pub(super) fn tidy(figure: f64) -> f64 {
    (figure * 1e13).round() / 1e13
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value: tidy(value), margin: 0.0 }
    }

    /// The mean number of rounds in a trial.
    pub fn rounds(RoundTotals { all, squares }: RoundTotals, trials: u64) -> Self {
        let (n, value) = (trials as f64, all as f64 / trials as f64);
        let variance = (squares as f64 / n - value * value).max(0.0) * n / (n - 1.0).max(1.0);
        Self { value, margin: Z * (variance / n).sqrt() }
    }

    /// The share of trials that were hits. The margin reaches the farther end of Wilson's interval,
    /// which stays honest when there are few hits or none.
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

    /// Decimals down to the margin's first digit.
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
        let text = format!(
            "{:.*}",
            if self.value == 0.0 || self.value == 100.0 { 0 } else { self.decimals() },
            self.value
        );
        minus(if text.contains(|digit| matches!(digit, '1'..='9')) {
            &text
        } else {
            text.trim_start_matches('-')
        })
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
