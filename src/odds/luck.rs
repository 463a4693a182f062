//! Where one result stands among all that the fight could have given.

use super::{Estimate, Sampler};
use crate::game::TrialSource;
use crate::input::Result;

/// The shares of fights whose headline metric was below, level with and above this one's.
#[derive(Clone, Copy, Debug)]
pub struct Luck {
    pub below: Estimate,
    pub level: Estimate,
    pub above: Estimate,
    /// Whether some fights never end. The shares are of those that do.
    pub has_endless: bool,
}

impl Luck {
    pub fn of(result: i64, fight: &dyn TrialSource, seed: u64) -> Result<Self> {
        let odds = Sampler::quick_odds(seed, fight)?;
        let (_, distribution) = odds.headline();
        Ok(Self {
            below: distribution.chance(|value| value < result),
            level: distribution.chance(|value| value == result),
            above: distribution.chance(|value| value > result),
            has_endless: odds.endless.is_some(),
        })
    }
}
