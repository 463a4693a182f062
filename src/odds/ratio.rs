//! One total over another, such as battles won over battles fought, where each trial adds to both.

use super::Estimate;
use super::estimate::Z;

#[derive(Clone, Copy, Default)]
pub struct RatioEstimator {
    trials: f64,
    parts: f64,
    wholes: f64,
    /// The sums over the trials of part × part, part × whole and whole × whole.
    part_squares: f64,
    products: f64,
    whole_squares: f64,
}

impl RatioEstimator {
    pub fn add(&mut self, part: i64, whole: i64) {
        let (part, whole) = (part as f64, whole as f64);
        self.trials += 1.0;
        self.parts += part;
        self.wholes += whole;
        self.part_squares += part * part;
        self.products += part * whole;
        self.whole_squares += whole * whole;
    }

    /// The margin is by the delta method, which allows for correlation between the parts of one trial.
    pub fn estimate(&self) -> Option<Estimate> {
        if self.trials <= 1.0 || self.wholes <= 0.0 {
            return None;
        }
        let value = self.parts / self.wholes;
        let squared_residuals =
            self.part_squares - 2.0 * value * self.products + value * value * self.whole_squares;
        let variance = squared_residuals.max(0.0) * self.trials / (self.trials - 1.0);
        // Trials that all agree may still have missed a rare other value.
        let least_margin = Estimate::share(0, self.wholes as u64).margin;
        Some(Estimate { value, margin: (Z * variance.sqrt() / self.wholes).max(least_margin) })
    }
}
