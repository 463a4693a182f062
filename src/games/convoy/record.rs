//! What each boat sank and what became of it, for programs and as grids.

use serde::{Deserialize, Serialize};

use super::setup::Convoy;
use super::state::{Boat, CombatState, NO_COLUMN};
use super::story::{self, BoatName};
use crate::game::{Account, TextGrid};
use crate::text::{capital, join, signed};

/// The `details` of a combat's JSON.
#[derive(Serialize)]
pub struct CombatRecord {
    /// In boat order.
    pub boats: Vec<BoatRecord>,
}

/// One boat's own part in a combat.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoatRecord {
    pub name: String,
    pub tons: u16,
    pub ships_sunk: u16,
    pub fate: BoatFate,
    /// A damaged boat may be spotted too. A lost one is not.
    pub spotted: bool,
    pub promoted: bool,
    /// Its fate and any promotion, for people.
    pub fate_text: String,
}

/// A ship that a boat has sunk. The line of the log that tells of it carries this.
pub struct Sinking {
    /// Its index in boat order.
    pub boat: usize,
    pub kind: String,
    pub tons: u8,
}

/// The worst that has happened to a boat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BoatFate {
    /// It is neither spotted nor damaged.
    Unharmed,
    /// It is spotted, and not damaged.
    Spotted,
    /// It is damaged, and need not return to base.
    Damaged,
    /// It is damaged, and must return to base.
    Returning,
    /// It is lost.
    Sunk,
}

fn fate(boat: &Boat) -> BoatFate {
    if boat.sunk {
        BoatFate::Sunk
    } else if boat.rtb {
        BoatFate::Returning
    } else if boat.is_damaged() {
        BoatFate::Damaged
    } else if boat.spotted {
        BoatFate::Spotted
    } else {
        BoatFate::Unharmed
    }
}

fn boat_record(game: &Convoy, state: &CombatState, number: usize) -> BoatRecord {
    let boat = &state.boats[number];
    let fate = fate(boat);
    let promoted = state.over && boat.is_promoted(&game.numbers.promotion);
    let mut fate_text = match fate {
        BoatFate::Sunk => "sunk".to_owned(),
        BoatFate::Unharmed => "unharmed".to_owned(),
        _ => join(story::marks(boat), "and"),
    };
    if promoted {
        fate_text += &format!("; skipper promoted to {}", signed(boat.skipper + 1));
    }
    BoatRecord {
        name: BoatName(game, number).capitalized(),
        tons: boat.tons,
        ships_sunk: boat.ships,
        fate,
        spotted: boat.spotted && !boat.sunk,
        promoted,
        fate_text: capital(&fate_text),
    }
}

pub fn account(game: &Convoy, state: &CombatState) -> Account {
    let (mut boats, mut rows) = (Vec::new(), Vec::new());
    for number in 0..game.pack {
        let (group, boat) = (game.group_of(number), boat_record(game, state, number));
        rows.push(vec![
            boat.name.clone(),
            group.class.clone().unwrap_or_else(|| group.rating.to_string()),
            signed(group.skipper),
            boat.tons.to_string(),
            boat.ships_sunk.to_string(),
            boat.fate_text.clone(),
        ]);
        boats.push(boat);
    }
    let grid = TextGrid::new(["Boat", "Class", "Skipper", "Tons", "Ships", "Fate"], rows, [0, 1, 5]);
    Account { story: None, grids: vec![grid], details: Box::new(CombatRecord { boats }) }
}

/// How the boats stand between rounds, with the numbers that an order may call them by.
pub fn standing(game: &Convoy, state: &CombatState) -> TextGrid {
    let mut rows = Vec::new();
    for number in 0..game.pack {
        let place = match usize::from(state.boats[number].column) {
            _ if !state.remaining().contains(number) => "Gone".to_owned(),
            NO_COLUMN if state.round == 0 => "Closing in".to_owned(),
            NO_COLUMN => "In reserve".to_owned(),
            column => format!("Column {column}"),
        };
        let boat = boat_record(game, state, number);
        let (tons, ships) = (boat.tons.to_string(), boat.ships_sunk.to_string());
        rows.push(vec![(number + 1).to_string(), boat.name, place, tons, ships, boat.fate_text]);
    }
    TextGrid::new(["No.", "Boat", "Place", "Tons", "Ships", "State"], rows, [1, 2, 5])
}
