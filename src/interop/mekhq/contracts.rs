//! Reads a save's active contracts, and the StratCon scenarios that are open in them.

use itertools::Itertools;
use serde_json::Value;

use super::CallKeys;
use super::xml::Element;
use crate::games::reinforcement::{Morale, Rights, Skill};

const STRATCON_STATE: &str = "StratConCampaignState";

/// The states of a scenario that can no longer be fought.
const CLOSED_STATES: [&str; 4] = ["COMPLETED", "IGNORED", "DEFEATED", "NONEXISTENT"];

/// Older saves' words for the enemy's morale.
const OLD_MORALE_WORDS: [(&str, Morale); 6] = [
    ("rout", Morale::Routed),
    ("very_low", Morale::Critical),
    ("low", Morale::Weakened),
    ("normal", Morale::Stalemate),
    ("high", Morale::Advancing),
    ("invincible", Morale::Overwhelming),
];

/// A scenario that the player has found, and that is still to be fought.
pub struct OpenScenario {
    pub name: String,
    pub contract: String,
    pub contract_id: Option<i32>,
    pub sector: String,
    /// The date of the battle.
    pub battle: Option<String>,
    pub is_required: bool,
    /// The ids of its primary forces.
    pub primary: Vec<i32>,
    /// The ids of the forces that have failed a call to it.
    pub failed: Vec<i32>,
    /// The ids of the forces that are deployed in its sector.
    pub here: Vec<i32>,
    /// The ids of the forces that are deployed in any other sector.
    pub elsewhere: Vec<i32>,
    /// The keys that come from its contract and its sector.
    pub keys: CallKeys,
    pub notes: Vec<String>,
}

pub fn active_contracts(root: &Element) -> Vec<&Element> {
    let mut contracts = root.all("missions/mission");
    // We do not know where the newest saves keep contracts, so any `<contract>` with StratCon state counts.
    let has_stratcon = |element: &&Element| element.is("contract") && element.first(STRATCON_STATE).is_some();
    contracts.extend(root.self_and_descendants().into_iter().filter(has_stratcon));
    contracts.retain(|contract| is_active_contract(contract));
    contracts
}

fn is_active_contract(element: &Element) -> bool {
    let is_a_contract = element.is("contract") || element.is("mission") && element.has_type("AtBContract");
    is_a_contract && element.uppercase("status|missionStatus").as_deref() == Some("ACTIVE")
}

/// The keys that come from a contract's terms, or from an offer's.
pub fn contract_keys(contract: &Element) -> CallKeys {
    // Each value has one path in older saves, and another in the newest.
    let terms: [(&str, [&str; 2], &[&str]); 4] = [
        ("command_rights", ["commandRights", "contractTerms/commandRights"], &Rights::WORDS),
        ("employer_skill", ["allySkill", "employerData/forceSkill"], &Skill::WORDS),
        ("enemy_skill", ["enemySkill", "enemyData/forceSkill"], &Skill::WORDS),
        ("morale", ["moraleLevel", "moraleData/moraleLevel"], &Morale::WORDS),
    ];
    let mut keys = CallKeys::new();
    for (key, paths, allowed) in terms {
        let word = paths.iter().find_map(|path| contract.text(path)).map(our_word);
        keys.insert(key.to_owned(), Value::from(word.filter(|word| allowed.contains(&word.as_str()))));
    }
    keys
}

/// A save's word as a scenario spells it.
fn our_word(saved: &str) -> String {
    let word = saved.to_lowercase();
    match OLD_MORALE_WORDS.iter().find(|(old, _)| *old == word) {
        Some((_, morale)) => morale.word().to_owned(),
        None => word,
    }
}

pub fn open_scenarios(contracts: &[&Element]) -> Vec<OpenScenario> {
    let mut sectors = Vec::new();
    for &contract in contracts {
        for track in contract.all(&format!("{STRATCON_STATE}/campaignTracks/campaignTrack")) {
            sectors.push(SavedSector::read(contract, track));
        }
    }
    let mut open = Vec::new();
    for (index, sector) in sectors.iter().enumerate() {
        let other_sectors = sectors[..index].iter().chain(&sectors[index + 1..]);
        for scenario in sector.track.all("trackScenarios/entry/value") {
            open.extend(sector.open_scenario(scenario, other_sectors.clone()));
        }
    }
    open
}

/// One sector of a contract. MekHQ calls it a track.
struct SavedSector<'a> {
    contract: &'a Element,
    track: &'a Element,
    deployed_forces: Vec<i32>,
    keys: CallKeys,
    notes: Vec<String>,
}

impl<'a> SavedSector<'a> {
    fn read(contract: &'a Element, track: &'a Element) -> Self {
        let facilities = track.all("trackFacilities/entry/value");
        let is_allied =
            |facility: &Element| matches!(facility.uppercase("owner").as_deref(), Some("ALLIED" | "PLAYER"));
        let allied = facilities.iter().filter(|facility| is_allied(facility)).count();
        let hostile = facilities.len() - allied;

        let modifiers =
            facilities.iter().map(|facility| facility.number("scenarioOddsModifier")).collect_vec();
        let total_modifier: i64 = modifiers.iter().flatten().copied().map(i64::from).sum();
        let percent =
            track.number("scenarioOdds").map(|odds| (i64::from(odds) + total_modifier).clamp(0, 100));
        let mut notes = Vec::new();
        if modifiers.contains(&None) {
            let note =
                "The save does not give every facility's effect on the scenario chance; 0 is taken for it.";
            notes.push(note.to_owned());
        }

        let points = |name: &str| contract.number(&format!("{STRATCON_STATE}/{name}"));
        let mut keys = contract_keys(contract);
        keys.insert("support_points".into(), points("supportPoints").into());
        keys.insert("victory_points".into(), points("victoryPoints").into());
        keys.insert("scenario_chance".into(), percent.into());
        // Only the difference matters to a call, and the true counts would reveal hidden facilities.
        keys.insert("allied_facilities".into(), allied.saturating_sub(hostile).into());
        keys.insert("enemy_facilities".into(), hostile.saturating_sub(allied).into());
        Self {
            contract,
            track,
            deployed_forces: force_ids(track, "assignedForceCoords/entry/key"),
            keys,
            notes,
        }
    }

    /// `None` if the scenario is over, or if the player has not found it.
    fn open_scenario(
        &self,
        scenario: &Element,
        other_sectors: impl Iterator<Item = &'a Self>,
    ) -> Option<OpenScenario> {
        // The contract has a second record of each scenario, which MekHQ calls the backing scenario.
        let id = scenario.text("backingScenarioID").unwrap_or_default();
        let backing =
            self.contract.all("scenarios/scenario").into_iter().find(|one| one.attribute("id") == id);

        let state = scenario.uppercase("currentState");
        let status = backing.and_then(|backing| backing.uppercase("status"));
        let is_over = state.is_some_and(|state| CLOSED_STATES.contains(&state.as_str()))
            || status.is_some_and(|status| status != "CURRENT");
        // A scenario gets its dates when the player finds it.
        let has_dates = scenario.text("deploymentDate|actionDate|returnDate").is_some();
        let is_cloaked = backing.and_then(|backing| backing.flag("cloaked")) == Some(true);
        if is_over || !has_dates || is_cloaked {
            return None;
        }

        let name = backing.and_then(|backing| backing.text("name"));
        let mut primary = force_ids(scenario, "primaryForceIDs/primaryForceID");
        primary.extend(force_ids(scenario, "primaryForceIDs"));
        Some(OpenScenario {
            name: name.map_or_else(|| format!("Scenario {id}"), str::to_owned),
            contract: self.contract.text("name|contractName").unwrap_or("The contract").to_owned(),
            contract_id: self.contract.attribute("id").parse().ok(),
            sector: self.track.text("displayableName").unwrap_or("a sector").to_owned(),
            battle: scenario.text("actionDate").map(str::to_owned),
            is_required: scenario.flag("requiredScenario|turningPoint") == Some(true),
            primary,
            failed: force_ids(scenario, "failedReinforcements"),
            here: self.deployed_forces.clone(),
            elsewhere: other_sectors.flat_map(|sector| &sector.deployed_forces).copied().collect(),
            keys: self.keys.clone(),
            notes: self.notes.clone(),
        })
    }
}

fn force_ids(parent: &Element, path: &str) -> Vec<i32> {
    parent.all(path).into_iter().filter_map(|element| element.own_text().parse().ok()).collect()
}
