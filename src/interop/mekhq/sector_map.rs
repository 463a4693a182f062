//! Reads what lies where in a StratCon sector. Of a facility that the player has not found, neither the kind
//! nor the hex is kept, so nothing can give them away.

use super::values::{Reading, or_default};
use super::xml::Element;

/// A column and a row, both from 0.
pub type Coordinates = (i32, i32);

pub struct SectorMap {
    pub width: Reading<i32>,
    pub height: Reading<i32>,
    pub required_forces: Reading<i32>,
    pub deployment_days: Reading<i32>,
    pub facilities: Vec<SavedFacility>,
    pub posts: Vec<SavedPost>,
    /// Whether it has an objective that is neither to hold a facility nor to take or destroy one.
    pub has_other_objectives: bool,
}

pub struct SavedFacility {
    pub is_allied: bool,
    pub is_objective: bool,
    /// `None` while it is hidden.
    pub seen: Option<SeenFacility>,
}

pub struct SeenFacility {
    pub at: Option<Coordinates>,
    /// In capitals.
    pub kind: String,
    pub name: Option<String>,
}

/// A force in the field.
pub struct SavedPost {
    pub force: i32,
    pub at: Coordinates,
    pub until: Option<String>,
}

pub fn coordinates(entry: &Element, path: &str) -> Option<Coordinates> {
    let hex = entry.first(path)?;
    hex.number("x").ok().zip(hex.number("y").ok())
}

impl SectorMap {
    pub fn read(track: &Element) -> Self {
        let objectives = track.all("instantiatedObjectives/instantiatedObjective");
        let is_of_a_facility = |objective: &&Element| {
            objective.uppercase("objectiveType").is_some_and(|kind| kind.contains("FACILITY"))
        };
        Self {
            width: track.number("width"),
            height: track.number("height"),
            required_forces: track.number("requiredLanceCount"),
            deployment_days: track.number("deploymentTime"),
            facilities: track.all("trackFacilities/entry").into_iter().filter_map(facility).collect(),
            posts: track
                .all("assignedForceCoords/entry")
                .into_iter()
                .filter_map(|entry| post(entry, track))
                .collect(),
            has_other_objectives: !objectives.iter().all(is_of_a_facility),
        }
    }
}

fn facility(entry: &Element) -> Option<SavedFacility> {
    let saved = entry.first("value")?;
    let is_allied = saved.yes_or_no("owner", "Allied|Player", "Opposing") == Ok(true);
    let seen = || SeenFacility {
        at: coordinates(entry, "key"),
        kind: saved.uppercase("facilityType").unwrap_or_default(),
        name: saved.text("displayableName").map(str::to_owned),
    };
    let is_seen = is_allied || or_default(saved.flag("visible"), false) == Ok(true);
    Some(SavedFacility {
        is_allied,
        is_objective: saved.flag("strategicObjective") == Ok(true),
        seen: is_seen.then(seen),
    })
}

fn post(entry: &Element, track: &Element) -> Option<SavedPost> {
    let force = entry.number("key").ok()?;
    let returns = track.all("assignedForceReturnDatesForStorage/entry");
    let own_return = returns.into_iter().find(|other| other.number("key") == Ok(force));
    let until = own_return.and_then(|own| own.text("value")).map(str::to_owned);
    Some(SavedPost { force, at: coordinates(entry, "value")?, until })
}
