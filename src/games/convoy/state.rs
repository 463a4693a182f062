//! All that changes during a combat.

use arrayvec::ArrayVec;

use super::display::Display;
use super::numbers::{CUPS, Cup, Formation, Numbers, Promotion, Rating};

pub const BOAT_LIMIT: usize = 16;

#[derive(Clone)]
pub struct State {
    /// The round being fought, or the last one that was. 0 before the first.
    pub round: u8,
    pub over: bool,
    pub red_boxes: i32,
    pub general_asw: i32,
    pub straggle: i32,
    /// Shots in this round that damaged or sank a ship.
    pub hits: i32,
    pub ships_sunk: u16,
    /// Damaged and still afloat, on this display or an earlier one.
    pub ships_damaged: u16,
    pub boats: ArrayVec<Boat, BOAT_LIMIT>,
    pub cups: [Cup; CUPS.len()],
    pub display: Display,
}

impl State {
    pub fn new(formation: &Formation, numbers: &Numbers, boats: impl Iterator<Item = Boat>) -> Self {
        Self {
            round: 0,
            over: false,
            red_boxes: 0,
            general_asw: 0,
            straggle: numbers.straggle.start,
            hits: 0,
            ships_sunk: 0,
            ships_damaged: 0,
            boats: boats.collect(),
            cups: numbers.period.cups,
            display: Display::new(formation),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Station {
    Reserve,
    Column(u8),
    /// It has left the combat for good, or been sunk.
    Gone,
}

#[derive(Clone, Copy, Debug)]
pub struct Boat {
    pub rating: Rating,
    pub skipper: i32,
    pub station: Station,
    pub spotted: bool,
    pub damaged: bool,
    pub rtb: bool,
    pub sunk: bool,
    /// Whether a result has put it out. The marks that it started with wait for the end of its turn.
    pub out: bool,
    pub ships: u16,
    pub tons: u16,
}

impl Boat {
    pub fn new(rating: Rating, skipper: i32, spotted: bool, damaged: bool) -> Self {
        let station = Station::Reserve;
        Self {
            rating,
            skipper,
            station,
            spotted,
            damaged,
            rtb: false,
            sunk: false,
            out: false,
            ships: 0,
            tons: 0,
        }
    }

    #[inline(always)]
    pub fn is_promoted(&self, rule: &Promotion) -> bool {
        !self.sunk
            & (self.skipper <= rule.best_skipper)
            & (self.ships >= rule.ships)
            & (self.tons >= rule.tons)
    }
}
