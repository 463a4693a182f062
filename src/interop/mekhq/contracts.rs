//! A save's contracts, and the StratCon scenarios that are open in them.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::xml::Element;
use crate::games::reinforcement::{Morale, Rights, Skill};

const STATE: &str = "StratConCampaignState";

/// A scenario that the player has found, and that is still to be fought.
pub struct Open {
    pub name: String,
    pub contract: String,
    pub contract_id: Option<i32>,
    pub sector: String,
    pub battle: Option<String>,
    pub is_required: bool,
    pub primary: Vec<i32>,
    pub failed: Vec<i32>,
    /// The forces in the field, in its own sector and in any other.
    pub here: Vec<i32>,
    pub elsewhere: Vec<i32>,
    /// The keys of a call that the contract and the sector give. A null is one that was not found.
    pub keys: Map<String, Value>,
    pub notes: Vec<String>,
}

pub fn is_active(contract: &Element) -> bool {
    let is_a_contract = contract.is("contract") || contract.is("mission") && contract.has_type("AtBContract");
    is_a_contract && contract.word("status|missionStatus").as_deref() == Some("ACTIVE")
}

/// Where the newest saves keep theirs is not known, so any that has StratCon state is taken.
pub fn active(root: &Element) -> Vec<&Element> {
    let newest = root
        .descendants()
        .into_iter()
        .filter(|element| element.is("contract") && element.first(STATE).is_some());
    root.all("missions/mission").into_iter().chain(newest).filter(|contract| is_active(contract)).collect()
}

/// The keys of a call that a contract gives. A null is one that was not found.
pub fn keys(contract: &Element) -> Map<String, Value> {
    let known = |paths: [&str; 2], words: &[&str]| {
        let word = paths.iter().find_map(|path| contract.text(path)).map(str::to_lowercase);
        let older =
            ["rout", "very_low", "low", "normal", "high", "invincible"].into_iter().zip([0, 1, 2, 3, 4, 6]);
        let renamed = older
            .into_iter()
            .find(|old| word.as_deref() == Some(old.0))
            .map(|old| Morale::WORDS[old.1].to_owned());
        Value::from(renamed.or(word).filter(|word| words.contains(&word.as_str())))
    };
    let keys = [
        ("command_rights", known(["commandRights", "contractTerms/commandRights"], &Rights::WORDS)),
        ("employer_skill", known(["allySkill", "employerData/forceSkill"], &Skill::WORDS)),
        ("enemy_skill", known(["enemySkill", "enemyData/forceSkill"], &Skill::WORDS)),
        ("morale", known(["moraleLevel", "moraleData/moraleLevel"], &Morale::WORDS)),
    ];
    keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn ids(elements: Vec<&Element>) -> Vec<i32> {
    elements.into_iter().filter_map(|element| element.own_text().parse().ok()).collect()
}

pub fn open_scenarios(contracts: &[&Element]) -> Vec<Open> {
    let sectors = contracts.iter().flat_map(|&contract| {
        contract
            .all(&format!("{STATE}/campaignTracks/campaignTrack"))
            .into_iter()
            .map(move |sector| (contract, sector))
    });
    let sectors = sectors
        .map(|(contract, sector)| (contract, sector, ids(sector.all("assignedForceCoords/entry/key"))))
        .collect_vec();
    let mut found = Vec::new();
    for (number, (contract, sector, here)) in sectors.iter().enumerate() {
        let (keys, notes) = sector_keys(contract, sector);
        for scenario in sector.all("trackScenarios/entry/value") {
            let id = scenario.text("backingScenarioID").unwrap_or_default();
            let backing =
                contract.all("scenarios/scenario").into_iter().find(|backing| backing.attribute("id") == id);
            let is_over = scenario.word("currentState").is_some_and(|state| {
                ["COMPLETED", "IGNORED", "DEFEATED", "NONEXISTENT"].contains(&state.as_str())
            }) || backing
                .and_then(|backing| backing.word("status"))
                .is_some_and(|status| status != "CURRENT");
            let is_found = scenario.text("deploymentDate|actionDate|returnDate").is_some()
                && backing.and_then(|backing| backing.flag("cloaked")) != Some(true);
            if is_over || !is_found {
                continue;
            }
            found.push(Open {
                name: backing
                    .and_then(|backing| backing.text("name"))
                    .map_or_else(|| format!("Scenario {id}"), str::to_owned),
                contract: contract.text("name|contractName").unwrap_or("The contract").to_owned(),
                contract_id: contract.attribute("id").parse().ok(),
                sector: sector.text("displayableName").unwrap_or("a sector").to_owned(),
                battle: scenario.text("actionDate").map(str::to_owned),
                is_required: scenario.flag("requiredScenario|turningPoint") == Some(true),
                primary: ids([
                    scenario.all("primaryForceIDs/primaryForceID"),
                    scenario.all("primaryForceIDs"),
                ]
                .concat()),
                failed: ids(scenario.all("failedReinforcements")),
                here: here.clone(),
                elsewhere: sectors
                    .iter()
                    .enumerate()
                    .filter(|other| other.0 != number)
                    .flat_map(|other| other.1.2.clone())
                    .collect(),
                keys: keys.clone(),
                notes: notes.clone(),
            });
        }
    }
    found
}

fn sector_keys(contract: &Element, sector: &Element) -> (Map<String, Value>, Vec<String>) {
    let facilities = sector.all("trackFacilities/entry/value");
    let is_allied =
        |facility: &&&Element| matches!(facility.word("owner").as_deref(), Some("ALLIED" | "PLAYER"));
    // Only the balance matters to a call, and counts would give away facilities that are still hidden.
    let balance = facilities.len() as i64 - 2 * facilities.iter().filter(is_allied).count() as i64;
    let modifiers = facilities.iter().map(|facility| facility.number("scenarioOddsModifier")).collect_vec();
    let chance = sector.number("scenarioOdds").map(|odds| {
        (i64::from(odds) + modifiers.iter().flatten().map(|&more| i64::from(more)).sum::<i64>()).clamp(0, 100)
    });
    let points = |name: &str| contract.number(&format!("{STATE}/{name}"));
    let own = [
        ("support_points", points("supportPoints").into()),
        ("victory_points", points("victoryPoints").into()),
        ("scenario_chance", chance.into()),
        ("allied_facilities", (-balance).max(0).into()),
        ("enemy_facilities", balance.max(0).into()),
    ];
    let mut keys = keys(contract);
    keys.extend(own.map(|(key, value): (&str, Value)| (key.to_owned(), value)));
    let unknown = modifiers.contains(&None).then(|| {
        "The save does not give every facility's effect on the scenario chance; 0 is taken for it.".to_owned()
    });
    (keys, unknown.into_iter().collect())
}
