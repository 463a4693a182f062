//! How a map writes the count of a kind of unit: as troops, or from version 1.157 as population points.

use super::file::{MapFile, MapSection};
use super::raw_json::RawJson;
use super::version::Version;
use crate::input::Result;

/// Counts are JavaScript numbers, which hold every whole number below this exactly.
const TROOP_LIMIT: f64 = 1e15;

#[derive(Clone, Copy)]
pub enum CountUnit {
    Troops,
    Points { troops_per_point: f64 },
}

/// A count as it was read.
pub struct Count {
    pub troops: u64,
    /// Whether the generator could not have meant it as it is written, such as -5, or 12.5 troops.
    pub is_odd: bool,
}

impl CountUnit {
    /// `written` are all the counts of the map's regiments.
    pub(super) fn of(file: &MapFile, population_rate: Option<f64>, written: &[f64]) -> Result<Self> {
        /// More points than a regiment has of one kind.
        const SURELY_TROOPS: f64 = 100.0;
        // Builds from before the change had the same version number, and only their counts tell them apart.
        let is_early_build = file.version == Some(Version::POPULATION_POINTS)
            && written.iter().all(|count| count.fract() == 0.0)
            && written.iter().any(|&count| count >= SURELY_TROOPS);
        if is_early_build || !file.is_from(Version::POPULATION_POINTS) {
            return Ok(Self::Troops);
        }
        match population_rate {
            Some(rate) if rate > 0.0 => Ok(Self::Points { troops_per_point: rate }),
            _ => Err(file.section_error(MapSection::SETTINGS, "the population rate is not a number above 0")),
        }
    }

    /// A negative count, or one that is not a number, is 0. `None` if it is too large to be exact.
    pub fn read(self, json: RawJson) -> Option<Count> {
        let Some(written) = json.number().filter(|&number| number >= 0.0) else {
            return Some(Count { troops: 0, is_odd: !json.is_null() });
        };
        let (exact, is_odd) = match self {
            Self::Troops => (written, written.fract() != 0.0),
            Self::Points { troops_per_point } => (written * troops_per_point, false),
        };
        // As the generator does: rounding to three decimals first hides the product's floating-point error.
        let troops = if exact.fract() < 0.0005 { exact.floor() } else { exact.ceil() };
        (troops < TROOP_LIMIT).then_some(Count { troops: troops as u64, is_odd: is_odd || json.is_text() })
    }

    /// The number that the map writes for this many troops.
    pub fn written(self, troops: u64) -> f64 {
        match self {
            Self::Troops => troops as f64,
            Self::Points { troops_per_point } => troops as f64 / troops_per_point,
        }
    }
}
