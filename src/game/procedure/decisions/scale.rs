//! Turns the figure of an aim into a utility, of which more is better.

use itertools::Itertools;

use crate::game::Aim;

/// For a mean, a fight that never ends is worse than the worst outcome by this share of the outcomes' size.
const ENDLESS_PENALTY: f64 = 1e-10;

/// Utilities are counted from the worst outcome, in units of the range of outcomes, but neither goes beyond this. One
/// vast loss would otherwise round away the differences between all the other outcomes.
const WIDEST: f64 = 1e6;

/// Utilities are from 0 to 1, unless the outcomes range more widely than [`WIDEST`].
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
        let (least, most) = match aim.measure.is_chance {
            true => (sign.min(0.0), sign.max(0.0)),
            false => {
                outcomes.iter().map(|outcome| aim.utility(outcome)).minmax().into_option().unwrap_or_default()
            }
        };
        let unit = if most > least { (most - least).min(WIDEST) } else { 1.0 };
        // Without a penalty, a side would wait for ever to avoid the worst outcome of a mean.
        let penalty = if aim.measure.is_chance { 0.0 } else { ENDLESS_PENALTY * (unit + least.abs()) };
        let endless = least - penalty;
        let origin = endless.max(most.min(0.0) - WIDEST);
        Self { origin: sign * origin, unit: sign * unit, endless: (endless - origin) / unit }
    }

    pub fn utility(&self, figure: f64) -> f64 {
        (figure - self.origin) / self.unit
    }

    pub fn figure(&self, utility: f64) -> f64 {
        self.origin + self.unit * utility
    }
}
