//! The evenly spaced values that a row's cells may take, and the mean that they should have.

use itertools::Itertools;

use crate::odds::Distribution;

/// Values outside these percentiles are extreme: the dice have no cell for them.
const EXTREME_PERCENTILES: [f64; 2] = [1.0, 99.0];

/// The percentiles that a scale covers when it cannot cover every value.
const WIDE_PERCENTILES: [f64; 2] = [0.1, 99.9];

/// Extreme values dominate a mean if they make up more than this share of it.
const DOMINANT_SHARE: f64 = 0.25;

/// The winsorized mean, in which extreme values are moved in to the nearest that is not extreme. None unless
/// they dominate the mean.
fn mean_without_extremes(distribution: &Distribution) -> Option<f64> {
    let mean = distribution.mean().value;
    let [low, high] = EXTREME_PERCENTILES.map(|percent| distribution.percentile(percent).value);
    let winsorized: f64 =
        distribution.shares().map(|(value, share)| value.clamp(low, high) as f64 * share).sum();
    // A mean near 0 is no measure of size, so a quarter of the range is used if that is larger.
    let size = mean.abs().max((high - low) as f64 / 4.0);
    ((mean - winsorized).abs() > DOMINANT_SHARE * size).then_some(winsorized)
}

/// The mean that the cells should have. To match one that extreme values dominate, every cell would have to
/// be wrong. So those values are discounted, and the table reports the bias.
pub fn target_mean(distribution: &Distribution) -> f64 {
    mean_without_extremes(distribution).unwrap_or(distribution.mean().value)
}

/// A range that leaves out a distribution's rarest values, but still has room on both sides of its target
/// mean.
fn trimmed_range(distribution: &Distribution) -> [i64; 2] {
    let has_extremes = mean_without_extremes(distribution).is_some();
    let percents = if has_extremes { EXTREME_PERCENTILES } else { WIDE_PERCENTILES };
    let [low, high] = percents.map(|percent| distribution.percentile(percent).value);
    let mean = target_mean(distribution) as i64;
    [low.min(mean - 1).max(distribution.lowest().0), high.max(mean + 1).min(distribution.highest().0)]
}

/// The values `least`, `least + step`, and so on for `steps` steps. The fit numbers them from 0, and
/// calls those numbers cells.
#[derive(Clone, Copy)]
pub struct Scale {
    least: i64,
    pub step: i64,
    pub steps: i64,
}

impl Scale {
    /// A range wider than this gets a step above 1, so that its cells are round numbers.
    const MAX_STEPS: i64 = 500;

    pub fn covering<'a>(distributions: impl Iterator<Item = &'a Distribution> + Clone) -> Self {
        let overall = |range: fn(&Distribution) -> [i64; 2]| {
            distributions.clone().flat_map(range).minmax().into_option().unwrap_or((0, 0))
        };
        let (mut least, mut most) = overall(|one| [one.lowest().0, one.highest().0]);
        if most - least > Self::MAX_STEPS {
            // A few extreme values should not coarsen the step for all the others.
            (least, most) = overall(trimmed_range);
        }
        let mut round_steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let step = round_steps.find(|step| (most - least) / step <= Self::MAX_STEPS).unwrap_or(1);
        let least = least.div_euclid(step) * step;
        Self { least, step, steps: (most - least + step - 1) / step }
    }

    /// A scale that covers both, if they have the same step and are not too far apart.
    pub fn joined(self, other: Self) -> Option<Self> {
        let least = self.least.min(other.least);
        let most = self.value(self.steps).max(other.value(other.steps));
        let steps = (most - least) / self.step;
        (self.step == other.step && steps <= 2 * Self::MAX_STEPS).then_some(Self { least, steps, ..self })
    }

    pub fn value(self, cell: i64) -> i64 {
        self.least + self.step * cell
    }

    /// The cell nearest to a value.
    pub fn cell(self, value: i64) -> i64 {
        (value - self.least + self.step / 2).div_euclid(self.step).clamp(0, self.steps)
    }

    /// Where a value lies on the scale, with no rounding.
    pub fn fractional_cell(self, value: f64) -> f64 {
        (value - self.least as f64) / self.step as f64
    }
}
