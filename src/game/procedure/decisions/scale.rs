//! Turns the figure of an aim into a utility, of which more is better.

use itertools::Itertools;

use crate::game::Aim;
use crate::sorting::SharedSorted;

/// For a mean, a fight that never ends is worse than the worst outcome by this share of the outcomes' size.
const ENDLESS_PENALTY: f64 = 1e-10;

/// Utilities are counted from the worst outcome, in units of the range of outcomes, but neither goes beyond this many of
/// the smallest step between outcomes. One vast loss would otherwise round such steps away. It is not a round number,
/// since ties are judged relative to the utility, and so would be missed at a round figure that had utility 0.
const MOST_STEPS: f64 = 1_048_573.0;

/// Utilities are from 0 to about 1, unless some outcomes are vast beside the steps between others.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The figure that has utility 0.
    origin: f64,
    /// It is negative if less is better.
    unit: f64,
    /// The utility of a fight that never ends. No outcome has less.
    pub endless: f64,
}

impl Scale {
    pub fn of(aim: &Aim, outcomes: &[Vec<i64>]) -> Self {
        let sign = aim.measure.gain(1.0, 0.0);
        let figures = match aim.measure.is_chance {
            true => vec![0.0, sign],
            false => outcomes.iter().map(|outcome| aim.utility(outcome)).collect(),
        };
        let (least, most) = figures.iter().copied().minmax().into_option().unwrap_or_default();
        let widest = MOST_STEPS * smallest_step(figures);
        let unit = if most > least { (most - least).min(widest) } else { 1.0 };
        // Without a penalty, a side would wait for ever to avoid the worst outcome of a mean.
        let penalty = if aim.measure.is_chance { 0.0 } else { ENDLESS_PENALTY * (unit + least.abs()) };
        let endless = least - penalty;
        let origin = endless.max(most.min(0.0) - widest);
        Self { origin: sign * origin, unit: sign * unit, endless: (endless - origin) / unit }
    }

    pub fn utility(&self, figure: f64) -> f64 {
        (figure - self.origin) / self.unit
    }

    pub fn figure(&self, utility: f64) -> f64 {
        self.origin + self.unit * utility
    }
}

/// It is at least 1, since a sum with fractions may give figures that differ only by rounding.
fn smallest_step(figures: Vec<f64>) -> f64 {
    let sorted = figures.into_iter().shared_sorted_by(f64::total_cmp).dedup();
    let steps = sorted.tuple_windows().map(|(lower, higher)| higher - lower);
    steps.reduce(f64::min).unwrap_or(1.0).max(1.0)
}
