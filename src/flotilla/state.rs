//! All that changes in a flotilla. A boat is referred to by its index in the roster.
//!
//! The JSON of these types is part of the save. A change to it needs a new version, and a step in
//! `LongGame::migrate` (see save.rs).

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::game::words;
use crate::games::convoy::{BoatFate, Target};
use crate::text::{join, signed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlotillaState {
    pub title: String,
    pub today: Date,
    pub conditions: Conditions,
    pub boats: Vec<Boat>,
    /// In the order in which they were entered.
    pub attacks: Vec<Attack>,
}

/// The keys of a convoy scenario that hold for every attack, until the player changes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conditions {
    pub target: Target,
    pub war_period: usize,
    pub torpedo: i32,
    pub rules: String,
    /// Any others that the player has given, as they were typed.
    pub options: Map<String, Value>,
}

words!(BoatState { Ready "ready", Damaged "damaged", Returning "returning", Sunk "sunk" });
words!(Crew { Regular "regular", Green "green" });

words!(
    /// How an attack's results came about.
    Method { Resolved "resolved", OwnDice "own_dice", Table "table", Recorded "recorded" }
);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boat {
    pub name: String,
    /// It has this or a rating. With a rating, this is only a label.
    pub class: Option<String>,
    pub rating: Option<String>,
    pub skipper: i32,
    pub commander: Option<String>,
    pub crew: Crew,
    pub state: BoatState,
    /// The day on which it was sunk, if that was after it joined the roster.
    pub lost_on: Option<Date>,
    /// What it sank outside this flotilla's attacks.
    pub earlier_tons: u32,
    pub earlier_ships: u32,
    pub notes: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub date: Date,
    pub target: Target,
    /// Its whole set-up, in a sentence.
    pub summary: String,
    pub method: Method,
    /// Whether dice shared its totals among the boats, and the player has not corrected that.
    pub is_shared: bool,
    pub ships_damaged: u16,
    pub expected: Expectation,
    /// In boat order.
    pub results: Vec<BoatResult>,
}

/// What the odds gave an attack, before it was made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    pub tons: f64,
    pub tons_deviation: f64,
    pub boats_sunk: f64,
}

/// One boat's part in an attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoatResult {
    pub boat: usize,
    /// This and the next are as it went into the attack.
    pub skipper: i32,
    pub was_damaged: bool,
    pub tons: u16,
    pub ships_sunk: u16,
    /// Empty if only their totals are known.
    pub ships: Vec<SunkShip>,
    pub fate: BoatFate,
    pub spotted: bool,
    pub promoted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SunkShip {
    pub kind: Option<String>,
    pub tons: u16,
}

impl Boat {
    /// Its class, its rating, or both.
    pub fn kind(&self) -> String {
        match (&self.class, &self.rating) {
            (Some(class), Some(rating)) => format!("{class} ({rating})"),
            (class, rating) => class.clone().or(rating.clone()).unwrap_or_default(),
        }
    }

    pub fn is_green(&self) -> bool {
        self.crew == Crew::Green
    }

    pub fn can_attack(&self) -> bool {
        matches!(self.state, BoatState::Ready | BoatState::Damaged)
    }

    pub fn needs_repair(&self) -> bool {
        matches!(self.state, BoatState::Damaged | BoatState::Returning)
    }

    pub(super) fn set_state(&mut self, state: BoatState, date: Date) {
        if state != self.state {
            self.lost_on = (state == BoatState::Sunk).then_some(date);
        }
        self.state = state;
    }
}

impl BoatResult {
    /// Of a boat that sank nothing, and came to no new harm.
    pub(super) fn uneventful(boat: usize, skipper: i32, was_damaged: bool) -> Self {
        let fate = if was_damaged { BoatFate::Damaged } else { BoatFate::Unharmed };
        Self {
            boat,
            skipper,
            was_damaged,
            tons: 0,
            ships_sunk: 0,
            ships: Vec::new(),
            fate,
            spotted: false,
            promoted: false,
        }
    }

    /// The state that it leaves its boat in. Being spotted lasts only for the attack.
    pub fn state(&self) -> BoatState {
        match self.fate {
            BoatFate::Unharmed | BoatFate::Spotted => BoatState::Ready,
            BoatFate::Damaged => BoatState::Damaged,
            BoatFate::Returning => BoatState::Returning,
            BoatFate::Sunk => BoatState::Sunk,
        }
    }

    /// Its fate and any promotion, for people.
    pub fn fate_text(&self) -> String {
        let harm = match self.fate {
            BoatFate::Unharmed | BoatFate::Spotted => None,
            BoatFate::Damaged if self.was_damaged => Some("still damaged"),
            BoatFate::Damaged => Some("damaged"),
            BoatFate::Returning => Some("damaged, returning to base"),
            BoatFate::Sunk => Some("sunk"),
        };
        let marks = join(self.spotted.then_some("spotted").into_iter().chain(harm), "and");
        let fate = if marks.is_empty() { "unharmed" } else { &marks };
        if self.promoted {
            format!("{fate}; skipper promoted to {}", signed(self.skipper + 1))
        } else {
            fate.to_owned()
        }
    }
}

impl Attack {
    pub fn tons(&self) -> u64 {
        self.results.iter().map(|result| u64::from(result.tons)).sum()
    }

    pub fn ships_sunk(&self) -> u64 {
        self.results.iter().map(|result| u64::from(result.ships_sunk)).sum()
    }

    /// How many of its boats' results `apply`.
    pub fn boats_that(&self, apply: impl Fn(&BoatResult) -> bool) -> u64 {
        self.results.iter().filter(|result| apply(result)).count() as u64
    }

    pub fn boats_sunk(&self) -> u64 {
        self.boats_that(|result| result.fate == BoatFate::Sunk)
    }

    /// A value for each of the convoy game's metrics, in their order.
    pub fn outcome(&self) -> [i64; 8] {
        let outcome = [
            self.tons(),
            self.ships_sunk(),
            self.ships_damaged.into(),
            self.boats_that(|result| result.spotted),
            self.boats_that(|result| matches!(result.fate, BoatFate::Damaged | BoatFate::Returning)),
            self.boats_that(|result| result.fate == BoatFate::Returning),
            self.boats_sunk(),
            self.boats_that(|result| result.promoted),
        ];
        outcome.map(u64::cast_signed)
    }
}
