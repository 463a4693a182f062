//! Reads a contract's StratCon sectors, and the scenarios that are open in them.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::sector_map::{Coordinates, SectorMap, coordinates};
use super::values::{CallValues, Reading, Unknown, ValueSource, or_default};
use super::xml::{Element, is_one_of};

/// The open states in which a scenario has its primary forces.
const COMMITTED_STATES: &str = "PRIMARY_FORCES_COMMITTED|AWAITING_REINFORCEMENTS|REINFORCEMENTS_COMMITTED";

/// The states of a scenario that can no longer be fought.
const CLOSED_STATES: &str = "COMPLETED|IGNORED|DEFEATED|NONEXISTENT";

/// The statuses of a backing scenario that is over.
const RESULTS: &str = "DECISIVE_VICTORY|VICTORY|MARGINAL_VICTORY|PYRRHIC_VICTORY|DRAW|MARGINAL_DEFEAT|DEFEAT|\
    DECISIVE_DEFEAT|REFUSED_ENGAGEMENT|FLEET_IN_BEING";

/// One sector of a contract. MekHQ calls it a track.
pub struct SavedSector {
    pub name: String,
    /// The ids of the forces that are in the field here.
    pub deployed_forces: HashSet<i32>,
    /// Why one of those ids could not be read, if one could not.
    pub unknown_deployed_force: Option<Unknown>,
    pub values: CallValues,
    /// What its odds take for granted, as a note.
    pub assumption: Option<String>,
    pub open_scenarios: Vec<OpenScenario>,
    pub map: SectorMap,
}

/// A scenario that the player has found, and that is still to be fought.
pub struct OpenScenario {
    pub name: String,
    /// What a force that is committed to it has as its `scenarioId`.
    pub id: Option<i32>,
    pub at: Option<Coordinates>,
    /// The last day to deploy a force to it.
    pub deploy_by: Option<String>,
    /// The date of the battle.
    pub battle: Option<String>,
    pub is_required: bool,
    /// The ids of its primary forces.
    pub primary: Vec<Reading<i32>>,
    /// The ids of the forces that have failed a call to it.
    pub failed: HashSet<i32>,
    /// The turns that it takes off the journey of the player's reinforcements.
    pub delay_reduction: Reading<i32>,
    /// What its odds take for granted, as notes.
    pub assumptions: Vec<String>,
}

impl SavedSector {
    pub fn read_all(contract: &Element, tracks: &[&Element], missing: &mut Vec<String>) -> Vec<Self> {
        // The contract has a second record of each scenario, which MekHQ calls the backing scenario.
        let backing =
            contract.all("scenarios/scenario").into_iter().map(|one| (one.attribute("id"), one)).collect();
        tracks.iter().map(|track| Self::read(track, &backing, missing)).collect()
    }

    fn read(track: &Element, backing: &HashMap<&str, &Element>, missing: &mut Vec<String>) -> Self {
        let facilities = track.all("trackFacilities/entry/value");
        let count_of = |facility: &&Element| {
            facility
                .yes_or_no("owner", "Allied|Player", "Opposing")
                .map(|is_allied| if is_allied { 1 } else { -1 })
        };
        let allied_less_enemy: Reading<i32> = facilities.iter().map(count_of).sum();

        let modifiers =
            facilities.iter().map(|facility| facility.number("scenarioOddsModifier")).collect_vec();
        // 0.51.01 keeps a facility's effects outside the save. Most kinds have none on the scenario chance.
        let source = if modifiers.contains(&Err(Unknown::NotFound)) {
            ValueSource::Assumed
        } else {
            ValueSource::Save
        };
        let mut terms = vec![track.number("scenarioOdds")];
        terms.extend(modifiers.into_iter().map(|modifier| or_default(modifier, 0)));
        let percent: Reading<i64> = terms.into_iter().map_ok(i64::from).sum();

        let assumption =
            percent.as_ref().ok().filter(|percent| !(0..=100).contains(*percent)).map(|percent| {
                format!("The scenario chance adds up to {percent}%, and is taken as the nearer of 0 and 100.")
            });

        let mut values = CallValues::default();
        values.add("scenario_chance", percent.map(|percent| percent.clamp(0, 100)), source);
        // Only the difference matters to a call, and the true counts would reveal hidden facilities.
        values.add_saved("allied_facilities", allied_less_enemy.clone().map(|balance| balance.max(0)));
        values.add_saved("enemy_facilities", allied_less_enemy.map(|balance| (-balance).max(0)));
        let deployed = force_ids(track, "assignedForceCoords/entry/key").collect_vec();
        let scenarios = track.all("trackScenarios/entry").into_iter();
        Self {
            name: track.text("displayableName").unwrap_or("a sector").to_owned(),
            deployed_forces: deployed.iter().flatten().copied().collect(),
            unknown_deployed_force: deployed.into_iter().find_map(Result::err),
            values,
            assumption,
            map: SectorMap::read(track),
            open_scenarios: scenarios
                .filter_map(|entry| OpenScenario::read(entry, backing, missing))
                .collect(),
        }
    }
}

impl OpenScenario {
    /// `None` if the scenario is over, or if the player has not found it.
    fn read(
        entry: &Element,
        all_backing: &HashMap<&str, &Element>,
        missing: &mut Vec<String>,
    ) -> Option<Self> {
        let scenario = entry.first("value")?;
        let id = scenario.text("backingScenarioID").unwrap_or_default();
        let backing = all_backing.get(id).ok_or(Unknown::NotFound);
        let backing_text = |path| backing.as_ref().ok().and_then(|backing| backing.text(path));

        let is_committed = scenario.yes_or_no("currentState", COMMITTED_STATES, "UNRESOLVED");
        let is_current = backing.clone().and_then(|backing| backing.yes_or_no("status", "CURRENT", RESULTS));
        let is_closed = scenario.text("currentState").is_some_and(|state| is_one_of(CLOSED_STATES, state));
        if is_closed || is_current == Ok(false) {
            return None;
        }
        let is_cloaked = or_default(backing.clone().and_then(|backing| backing.flag("cloaked")), false);
        match is_found(scenario, is_cloaked, is_committed == Ok(true)) {
            Ok(true) => {}
            Ok(false) => return None,
            Err(cause) => {
                missing.push(cause.describe("whether you have found a scenario") + ", so it is left out");
                return None;
            }
        }

        let primary = force_ids(scenario, "primaryForceIDs/primaryForceID")
            .chain(force_ids(scenario, "primaryForceIDs"))
            .collect_vec();
        let failed = force_ids(scenario, "failedReinforcements").collect_vec();
        let first_fault = |ids: &[Reading<i32>]| ids.iter().find_map(|id| id.clone().err());
        let lacks_primary = is_committed == Ok(true) && primary.is_empty();
        let faults = [
            (is_committed.err(), "Its state", "it is still open"),
            (or_default(is_current, true).err(), "Its status", "it is still open"),
            (lacks_primary.then_some(Unknown::NotFound), "The force that is committed to it", "it has none"),
            (first_fault(&primary), "The id of a primary force", "your team is not that force"),
            (first_fault(&failed), "The id of a force that has failed a call", "your team is not that force"),
        ];
        let assumptions =
            faults.into_iter().filter_map(|(cause, what, assumed)| Some(cause?.assumption(what, assumed)));
        Some(Self {
            name: backing_text("name").map_or_else(|| format!("Scenario {id}"), str::to_owned),
            id: id.parse().ok(),
            at: coordinates(entry, "key"),
            deploy_by: scenario.text("deploymentDate").map(str::to_owned),
            battle: scenario.text("actionDate").map(str::to_owned),
            is_required: scenario.flag("requiredScenario|turningPoint") == Ok(true),
            primary,
            failed: failed.into_iter().flatten().collect(),
            delay_reduction: backing
                .and_then(|backing| or_default(backing.number("friendlyReinforcementDelayReduction"), 0)),
            assumptions: assumptions.collect(),
        })
    }
}

/// A scenario gets its dates when the player finds it, which must be before a force is committed to it.
fn is_found(scenario: &Element, is_cloaked: Reading<bool>, is_committed: bool) -> Reading<bool> {
    let has_dates =
        ["deploymentDate", "actionDate", "returnDate"].iter().any(|date| scenario.text(date).is_some());
    match (has_dates, is_cloaked) {
        (true, is_cloaked) => Ok(!is_cloaked?),
        (false, Ok(false)) if is_committed => Err(Unknown::NotFound),
        (false, _) => Ok(false),
    }
}

/// Leaves out empty elements, and the −1 that stands for no force.
fn force_ids(parent: &Element, path: &str) -> impl Iterator<Item = Reading<i32>> {
    let ids = parent.all(path).into_iter().map(Element::own_number);
    ids.filter(|id| !matches!(id, Ok(..0) | Err(Unknown::NotFound)))
}
