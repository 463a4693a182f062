//! Ranges of numbers, whose values are worked out only when they are asked for.

use crate::input::{Node, Result, number};

const DECIMAL_LIMIT: u32 = 6;

/// A float holds every whole number of 15 digits exactly.
const EXACT_BELOW: f64 = 1e15;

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
        let (first, last) = ends;
        let range = (0..=DECIMAL_LIMIT)
            .find_map(|decimals| Self::scaled(first, last, step, f64::from(10u32.pow(decimals))));
        range.map(Some).ok_or_else(|| {
            node.refusal().hint("use at most 15 digits, with at most 6 of them after the point")
        })
    }

    /// `None` unless all three numbers are whole once they are multiplied by `scale`.
    fn scaled(first: f64, last: f64, step: f64, scale: f64) -> Option<Self> {
        let as_whole = |number: f64| {
            let whole = (number * scale).round();
            (whole / scale == number && whole.abs() < EXACT_BELOW).then_some(whole as i64)
        };
        let (first, last, step) = (as_whole(first)?, as_whole(last)?, as_whole(step)?);
        Some(Self {
            first,
            step: step * (last - first).signum(),
            count: first.abs_diff(last) / step as u64 + 1,
            scale,
        })
    }

    pub fn count(self) -> u64 {
        self.count
    }

    pub fn get(self, index: u64) -> String {
        ((self.first + self.step * index as i64) as f64 / self.scale).to_string()
    }
}
