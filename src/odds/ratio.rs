//! One total over another, such as battles won over battles fought, where each trial adds to both.

use super::Estimate;
use super::estimate::Z;

#[derive(Clone, Copy, Default)]
pub struct RatioEstimator {
    trials: f64,
    parts: f64,
    wholes: f64,
    /// The sums of part × part, part × whole and whole × whole.
    products: [f64; 3],
}

impl RatioEstimator {
    pub fn add(&mut self, part: i64, whole: i64) {
        let (part, whole) = (part as f64, whole as f64);
        let [a, b, c] = self.products;
        *self = Self {
            trials: self.trials + 1.0,
            parts: self.parts + part,
            wholes: self.wholes + whole,
            products: [a + part * part, b + part * whole, c + whole * whole],
        };
    }

    /// The margin is by the delta method, so it allows for a trial's parts going together.
    pub fn estimate(&self) -> Option<Estimate> {
        let (value, [a, b, c]) = (self.parts / self.wholes, self.products);
        let scatter = (a - 2.0 * value * b + value * value * c).max(0.0) * self.trials / (self.trials - 1.0);
        let unseen = Estimate::share(0, self.wholes as u64).margin;
        (self.trials > 1.0 && self.wholes > 0.0)
            .then(|| Estimate { value, margin: (Z * scatter.sqrt() / self.wholes).max(unseen) })
    }
}
