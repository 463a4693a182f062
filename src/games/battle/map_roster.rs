//! Turns a map's kinds of unit into the roster of a battle.

use itertools::Itertools;

use super::terms::UnitType;
use crate::input::number;
use crate::text::{fold, shorten};
use crate::world::{RosterEntry, World};

/// What a kind fights as if the rules do not know its type, such as `levies`. The generator does the same.
const DEFAULT_TYPE: UnitType = UnitType::Melee;

/// The kinds of unit that have a name of their own and a valid power, each with a type that the rules know.
/// The others are left out, so that a flaw in a kind that nobody fields does not stop a battle.
pub fn usable_roster(world: &World) -> impl Iterator<Item = RosterEntry> {
    let is_valid = |kind: &&RosterEntry| {
        !kind.name.trim().is_empty() && power_of(kind).is_some_and(|power| power >= 0.0)
    };
    let with_known_type = |kind: &RosterEntry| RosterEntry {
        unit_type: known_type(kind).unwrap_or(DEFAULT_TYPE).word().to_owned(),
        ..kind.clone()
    };
    world.roster.iter().filter(is_valid).unique_by(|kind| fold(&kind.name)).map(with_known_type)
}

pub fn power_of(kind: &RosterEntry) -> Option<f64> {
    kind.power.as_f64().or_else(|| number(kind.power.as_str()?))
}

/// A warning, if the rules do not know the kind's type.
pub fn unknown_type(kind: &RosterEntry) -> Option<String> {
    let (name, unit_type) = (shorten(&kind.name), shorten(&kind.unit_type));
    known_type(kind).is_none().then(|| {
        format!("{name} fight as {DEFAULT_TYPE} units, since the battle rules have no type `{unit_type}`")
    })
}

fn known_type(kind: &RosterEntry) -> Option<UnitType> {
    UnitType::ALL.into_iter().find(|known| known.word() == fold(&kind.unit_type))
}
