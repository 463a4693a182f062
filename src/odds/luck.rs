//! Where one result stands among all that the fight could have given.

use super::{Effort, Estimate, Sampler, Unwatched};
use crate::game::Trials;
use crate::input::Result;

/// The shares of fights whose headline metric was below, level with and above this one's.
#[derive(Clone, Copy, Debug)]
pub struct Luck {
    pub below: Estimate,
    pub level: Estimate,
    pub above: Estimate,
}

impl Luck {
    /// Enough for whole percentages: the margin is at most half a point.
    pub const TRIALS: u64 = 40_000;

    pub fn of(result: i64, fight: &dyn Trials, seed: u64) -> Result<Self> {
        let odds = Sampler { seed, progress: &Unwatched }.odds(fight, Effort::Trials(Self::TRIALS))?;
        let (_, all) = odds.headline();
        Ok(Self {
            below: all.chance(|value| value < result),
            level: all.chance(|value| value == result),
            above: all.chance(|value| value > result),
        })
    }
}
