//! One way in which a fight can end, read by the names of its metrics.

use crate::game::Metric;

/// A value for each of a fight's metrics.
#[derive(Clone, Copy, Debug)]
pub struct Outcome<'a> {
    pub(super) metrics: &'a [Metric],
    pub(super) values: &'a [i64],
}

impl<'a> Outcome<'a> {
    fn get(self, name: &str) -> Option<(&'a Metric, i64)> {
        self.metrics.iter().zip(self.values.iter().copied()).find(|(metric, _)| metric.name == name)
    }

    /// The value of a metric that is a number, if there is one of that name.
    pub fn number(self, metric: &str) -> Option<i64> {
        let (metric, value) = self.get(metric)?;
        metric.is_number().then_some(value)
    }

    /// The value of a metric of words, such as a battle's `winner`, if there is one of that name.
    pub fn word(self, metric: &str) -> Option<&'a str> {
        let (metric, value) = self.get(metric)?;
        metric.word(value)
    }
}
