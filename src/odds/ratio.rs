//! One total over another, such as battles won over battles fought, where each trial adds to both.

use super::Estimate;
use crate::dice::margin::{Z, margin_of_mean};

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

    /// The share, if there are enough trials to give it an interval. The delta method gives a margin that
    /// allows for correlation between the parts of one trial. The interval is Wilson's, for the number of
    /// independent parts that would have that margin (the effective sample size).
    pub fn estimate(&self) -> Option<Estimate> {
        if self.trials <= 1.0 || self.wholes <= 0.0 {
            return None;
        }
        let value = self.parts / self.wholes;
        let squared_residuals =
            self.part_squares - 2.0 * value * self.products + value * value * self.whole_squares;
        let mean_whole = self.wholes / self.trials;
        let margin = margin_of_mean(squared_residuals / self.trials, self.trials) / mean_whole;
        // Trials that all agree say nothing of the correlation, so each counts as one part.
        let parts = if margin > 0.0 { value * (1.0 - value) * (Z / margin).powi(2) } else { self.trials };
        Some(Estimate::wilson(value, parts.min(self.wholes)))
    }
}
