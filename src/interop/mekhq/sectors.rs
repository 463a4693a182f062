//! Reads a contract's StratCon sectors, and the scenarios that are open in them.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::values::{CallValues, Reading, Unknown, ValueSource, or_default};
use super::xml::Element;
use crate::text::shorten;

const OPEN_STATES: [&str; 4] =
    ["UNRESOLVED", "PRIMARY_FORCES_COMMITTED", "AWAITING_REINFORCEMENTS", "REINFORCEMENTS_COMMITTED"];

/// The states of a scenario that can no longer be fought.
const CLOSED_STATES: [&str; 4] = ["COMPLETED", "IGNORED", "DEFEATED", "NONEXISTENT"];

/// One sector of a contract. MekHQ calls it a track.
pub struct SavedSector {
    pub name: String,
    /// The ids of the forces that are in the field here.
    pub deployed_forces: HashSet<i32>,
    pub values: CallValues,
    pub open_scenarios: Vec<OpenScenario>,
}

/// A scenario that the player has found, and that is still to be fought.
pub struct OpenScenario {
    pub name: String,
    /// The date of the battle.
    pub battle: Option<String>,
    pub is_required: bool,
    /// The ids of its primary forces.
    pub primary: Vec<Reading<i32>>,
    /// The ids of the forces that have failed a call to it.
    pub failed: HashSet<i32>,
    /// The turns that it takes off the journey of the player's reinforcements.
    pub delay_reduction: Reading<i32>,
    pub notes: Vec<String>,
}

impl SavedSector {
    pub fn read_all(contract: &Element, tracks: &[&Element]) -> Vec<Self> {
        // The contract has a second record of each scenario, which MekHQ calls the backing scenario.
        let backing =
            contract.all("scenarios/scenario").into_iter().map(|one| (one.attribute("id"), one)).collect();
        tracks.iter().map(|track| Self::read(track, &backing)).collect()
    }

    fn read(track: &Element, backing: &HashMap<&str, &Element>) -> Self {
        let facilities = track.all("trackFacilities/entry/value");
        let is_allied =
            |facility: &Element| matches!(facility.uppercase("owner").as_deref(), Some("ALLIED" | "PLAYER"));
        let allied = facilities.iter().filter(|facility| is_allied(facility)).count();
        let hostile = facilities.len() - allied;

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

        let mut values = CallValues::default();
        values.add("scenario_chance", percent.map(|percent| percent.clamp(0, 100)), source);
        // Only the difference matters to a call, and the true counts would reveal hidden facilities.
        values.add_saved("allied_facilities", Ok(allied.saturating_sub(hostile)));
        values.add_saved("enemy_facilities", Ok(hostile.saturating_sub(allied)));
        let scenarios = track.all("trackScenarios/entry/value").into_iter();
        Self {
            name: track.text("displayableName").unwrap_or("a sector").to_owned(),
            deployed_forces: force_ids(track, "assignedForceCoords/entry/key").flatten().collect(),
            values,
            open_scenarios: scenarios.filter_map(|scenario| OpenScenario::read(scenario, backing)).collect(),
        }
    }
}

impl OpenScenario {
    /// `None` if the scenario is over, or if the player has not found it.
    fn read(scenario: &Element, all_backing: &HashMap<&str, &Element>) -> Option<Self> {
        let id = scenario.text("backingScenarioID").unwrap_or_default();
        let backing = all_backing.get(id).ok_or(Unknown::NotFound);
        let backing_text = |path| backing.as_ref().ok().and_then(|backing| backing.text(path));

        let state = scenario.uppercase("currentState").unwrap_or_default();
        let is_over = CLOSED_STATES.contains(&state.as_str())
            || backing_text("status").is_some_and(|status| !status.eq_ignore_ascii_case("CURRENT"));
        // A scenario gets its dates when the player finds it.
        let has_dates =
            ["deploymentDate", "actionDate", "returnDate"].iter().any(|date| scenario.text(date).is_some());
        let is_cloaked =
            backing_text("cloaked").is_some_and(|cloaked| !cloaked.eq_ignore_ascii_case("false"));
        if is_over || !has_dates || is_cloaked {
            return None;
        }

        let mut notes = Vec::new();
        if !OPEN_STATES.contains(&state.as_str()) {
            let problem =
                if state.is_empty() { "not found".to_owned() } else { format!("`{}`", shorten(&state)) };
            notes.push(format!("Its state is {problem}, so check in MekHQ that it is still open."));
        }
        let primary = force_ids(scenario, "primaryForceIDs/primaryForceID")
            .chain(force_ids(scenario, "primaryForceIDs"));
        Some(Self {
            name: backing_text("name").map_or_else(|| format!("Scenario {id}"), str::to_owned),
            battle: scenario.text("actionDate").map(str::to_owned),
            is_required: scenario.flag("requiredScenario|turningPoint") == Ok(true),
            primary: primary.collect(),
            failed: force_ids(scenario, "failedReinforcements").flatten().collect(),
            delay_reduction: backing
                .and_then(|backing| or_default(backing.number("friendlyReinforcementDelayReduction"), 0)),
            notes,
        })
    }
}

/// Leaves out empty elements, and the −1 that stands for no force.
fn force_ids(parent: &Element, path: &str) -> impl Iterator<Item = Reading<i32>> {
    let ids = parent.all(path).into_iter().map(Element::own_number);
    ids.filter(|id| !matches!(id, Ok(..0) | Err(Unknown::NotFound)))
}
