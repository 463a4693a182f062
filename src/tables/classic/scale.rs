//! The evenly spaced steps on which a row's lead values are fitted.

use crate::odds::Distribution;

/// The percentiles that a scale covers when it cannot cover every value.
const WIDE_PERCENTILES: [f64; 2] = [0.1, 99.9];

/// The values `least`, `least + step`, and so on for `steps` steps. The fit numbers them from 0, and
/// calls those numbers cells.
#[derive(Clone, Copy)]
pub struct Scale {
    least: i64,
    pub step: i64,
    pub steps: i64,
}

impl Scale {
    /// A range wider than this gets a step above 1, which keeps the search small. A cell then takes the real
    /// value that is nearest to its step.
    const MAX_STEPS: i64 = 500;

    pub fn covering(distribution: &Distribution) -> Self {
        let (mut least, mut most) = (distribution.lowest().0, distribution.highest().0);
        if most - least > Self::MAX_STEPS {
            // A few extreme values should not coarsen the step for all the others.
            [least, most] = WIDE_PERCENTILES.map(|percent| distribution.percentile(percent).value);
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
