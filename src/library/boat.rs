//! One boat's own result in a convoy attack.

use crate::games::convoy::{BoatFate, BoatRecord};

/// What one boat sank, and what became of it. [`Fight::boats`](crate::Fight::boats) gives them.
#[derive(Clone, Debug)]
pub struct Boat(pub(super) BoatRecord);

impl Boat {
    /// What the log calls it: its name in the scenario, or else a name such as "Boat 2".
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The thousands of tons that it sank. They count even if it was then lost.
    pub fn tons(&self) -> i64 {
        self.0.tons.into()
    }

    /// The number of ships that make up those tons.
    pub fn ships_sunk(&self) -> i64 {
        self.0.ships_sunk.into()
    }

    /// The worst that happened to it.
    pub fn fate(&self) -> BoatFate {
        self.0.fate
    }

    /// Whether it is afloat and spotted. A damaged boat may be spotted too.
    pub fn is_spotted(&self) -> bool {
        self.0.spotted
    }

    /// Whether its skipper goes up one level.
    pub fn is_promoted(&self) -> bool {
        self.0.promoted
    }
}
