//! Ranges of numbers, which are written out only as far as they are used.

use crate::input::{Node, Result, number};

/// `FIRST..LAST`, or `FIRST..LAST:STEP`. The numbers are held as whole multiples of a power of ten.
#[derive(Clone, Copy, Debug)]
pub struct NumberRange {
    first: i64,
    step: i64,
    count: u64,
    scale: f64,
}

impl NumberRange {
    pub fn whole(first: i64, last: i64) -> Self {
        Self { first, step: 1, count: first.abs_diff(last) + 1, scale: 1.0 }
    }

    pub fn hundredths(first: i64, last: i64) -> Self {
        Self { scale: 100.0, ..Self::whole(first, last) }
    }

    /// The same numbers, from the least.
    pub fn rising(self) -> Self {
        Self { first: self.first + self.step.min(0) * (self.count - 1) as i64, step: self.step.abs(), ..self }
    }

    /// The range that a node is, if it is one.
    pub fn read(node: &Node) -> Result<Option<Self>> {
        let text = node.as_text().unwrap_or_default();
        let (range, step) = text.split_once(':').map_or((text, None), |(range, step)| (range, Some(step)));
        let Some(ends) = node.with_text(range).range_of(number) else { return Ok(None) };
        let wrong_step = || node.refusal().hint("give a step above 0 after `:`, as in 2..10:2 or 1..2:0.25");
        let step = match step {
            None if ends.0.fract() == 0.0 && ends.1.fract() == 0.0 => 1.0,
            step => step.and_then(number).filter(|&step| step > 0.0).ok_or_else(wrong_step)?,
        };
        let scaled = |scale: f64| {
            let exact = |number: f64| {
                Some((number * scale).round()).filter(|whole| whole / scale == number && whole.abs() < 1e15)
            };
            let (first, last, step) = (exact(ends.0)? as i64, exact(ends.1)? as i64, exact(step)? as i64);
            Some(Self {
                first,
                step: step * (last - first).signum(),
                count: (first.abs_diff(last) / step as u64) + 1,
                scale,
            })
        };
        let steps = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6].into_iter().find_map(scaled);
        steps.map(Some).ok_or_else(|| {
            node.refusal().hint("use at most 6 decimals and 15 digits, which is over every limit")
        })
    }

    pub fn count(self) -> u64 {
        self.count
    }

    pub fn get(self, place: u64) -> String {
        ((self.first + self.step * place as i64) as f64 / self.scale).to_string()
    }
}
