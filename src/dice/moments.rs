//! The mean and the variance of a sample.

use super::Worth;
use super::margin::{margin_of_mean, reported_margin};

/// The sums from which a mean and its margin follow.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.merge(Self { count: 1.0, sum: value, squares: value * value });
    }

    pub fn merge(&mut self, more: Self) {
        self.count += more.count;
        self.sum += more.sum;
        self.squares += more.squares;
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count
    }

    pub fn variance(self) -> f64 {
        (self.squares / self.count - self.mean() * self.mean()).max(0.0)
    }

    pub fn deviation(self) -> f64 {
        self.variance().sqrt()
    }

    /// It is 0 if all the values are.
    pub fn margin(self) -> f64 {
        margin_of_mean(self.variance(), self.count)
    }

    /// The mean for a report.
    pub fn worth(self) -> Worth {
        Worth { value: self.mean(), margin: reported_margin(self.variance(), self.count) }
    }

    /// The same, if there are enough trials to give it a margin.
    pub fn checked_worth(self) -> Option<Worth> {
        (self.count > 1.0).then(|| self.worth())
    }
}
