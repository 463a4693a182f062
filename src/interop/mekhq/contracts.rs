//! Reads a save's active contracts, and the contracts that are on offer.

use serde::Serialize;
use serde_json::Value;

use super::sectors::SavedSector;
use super::values::{CallValues, Reading, Unknown, allowed_words};
use super::xml::{Element, breadth_first};
use crate::games::reinforcement::{Morale, Rights};

const MARKET: &str = "contractMarket";
const STRATCON_STATE: &str = "StratConCampaignState";
const ENDED_STATUSES: &str = "SUCCESS|PARTIAL|FAILED|BREACH";

/// Older saves' words for the enemy's morale.
const OLD_MORALE_WORDS: [(&str, Morale); 6] = [
    ("rout", Morale::Routed),
    ("very_low", Morale::Critical),
    ("low", Morale::Weakened),
    ("normal", Morale::Stalemate),
    ("high", Morale::Advancing),
    ("invincible", Morale::Overwhelming),
];

/// From 0.51.01, command rights are a step from `STEP_ONE` to `STEP_SEVENTEEN`.
const RIGHTS_BY_STEP: [(&[&str], Rights); 4] = [
    (&["one", "two", "three"], Rights::Integrated),
    (&["four", "five", "six", "seven"], Rights::House),
    (&["eight", "nine", "ten"], Rights::Liaison),
    (&["eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"], Rights::Independent),
];

/// What MekHQ may hide about an offer, by its word in `obfuscatedIntel`.
const HIDDEN_EMPLOYER_SKILL: &str = "ALLIED_COMMAND";
const HIDDEN_ENEMY_SKILL: &str = "THREAT";
const HIDDEN_MORALE: &str = "MORALE";
/// Who the enemy is, which the offer's name would give away.
const HIDDEN_NAME: &str = "OPPOSITION";
const ALL_HIDDEN: [&str; 4] = [HIDDEN_EMPLOYER_SKILL, HIDDEN_ENEMY_SKILL, HIDDEN_MORALE, HIDDEN_NAME];

/// The id of a contract: a whole number, or from 0.51.01 a UUID.
#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum ContractId {
    Number(i32),
    Uuid(String),
}

impl ContractId {
    /// What MekHQ writes for an id that is not set.
    pub(super) const NONE: Self = Self::Number(-1);

    pub(super) fn parse(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::Uuid(text.to_lowercase()), Self::Number)
    }
}

/// What an active contract and an offer both have. Words in capitals are the save's own.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ContractTerms {
    pub id: Option<ContractId>,
    pub name: String,
    pub command_rights: Option<String>,
    pub ally_skill: Option<String>,
    pub enemy_skill: Option<String>,
    pub morale_level: Option<String>,
    pub required_combat_teams: Option<i32>,
    pub start_date: Option<String>,
    pub end_date: Option<String>,
    /// MekHQ's type of contract, such as `PIRATE_HUNTING`.
    #[serde(skip)]
    pub(super) kind: Option<String>,
    /// The code of the enemy's faction.
    #[serde(skip)]
    pub(super) enemy_code: Option<String>,
    #[serde(skip)]
    pub(super) values: CallValues,
}

impl ContractTerms {
    /// Nothing that is `hidden` is kept, so no report can give it away.
    fn read(contract: &Element, hidden: &[&str]) -> Self {
        // Each value has one path in older saves, and another in the newest.
        let text = |paths: [&str; 2]| paths.iter().find_map(|path| contract.text(path));
        let mut values = CallValues::default();
        let mut term = |key: &str, paths: [&str; 2], is_hidden: bool| {
            let saved = if is_hidden { Err(Unknown::Hidden) } else { text(paths).ok_or(Unknown::NotFound) };
            values.add_saved(key, saved.clone().and_then(|saved| our_word(key, saved)));
            saved.ok().map(str::to_uppercase)
        };
        let hides = |intel: &str| hidden.contains(&intel);
        let name = match hides(HIDDEN_NAME) {
            true => "A contract against a hidden enemy",
            false => text(["name", "contractName"]).unwrap_or("A contract with no name"),
        };
        let id = contract.text("contractId").unwrap_or(contract.attribute("id"));
        Self {
            id: (!id.is_empty()).then(|| ContractId::parse(id)),
            name: name.to_owned(),
            command_rights: term("command_rights", ["commandRights", "contractTerms/commandRights"], false),
            ally_skill: term(
                "employer_skill",
                ["allySkill", "employerData/forceSkill"],
                hides(HIDDEN_EMPLOYER_SKILL),
            ),
            enemy_skill: term(
                "enemy_skill",
                ["enemySkill", "enemyData/forceSkill"],
                hides(HIDDEN_ENEMY_SKILL),
            ),
            morale_level: term("morale", ["moraleLevel", "moraleData/moraleLevel"], hides(HIDDEN_MORALE)),
            required_combat_teams: contract.number("requiredCombatTeams|requiredLances").ok(),
            start_date: text(["startDate", "scheduleData/startDate"]).map(str::to_owned),
            end_date: text(["endDate", "scheduleData/endDate"]).map(str::to_owned),
            kind: contract.uppercase("contractType"),
            enemy_code: contract.uppercase("enemyCode").filter(|_| !hides(HIDDEN_NAME)),
            values,
        }
    }
}

/// A save's word as a scenario spells it for this key.
pub fn our_word(key: &str, saved: &str) -> Reading<Value> {
    let word = saved.to_lowercase();
    let old_morale = OLD_MORALE_WORDS.iter().find(|(old, _)| *old == word).map(|(_, morale)| morale.word());
    let step = word.strip_prefix("step_").unwrap_or_default();
    let rights =
        RIGHTS_BY_STEP.iter().find(|(steps, _)| steps.contains(&step)).map(|(_, rights)| rights.word());
    let ours = old_morale.or(rights).unwrap_or(&word);
    match allowed_words(key).iter().any(|allowed| allowed == ours) {
        true => Ok(ours.into()),
        false => Err(Unknown::not_understood(saved)),
    }
}

pub struct ActiveContract {
    pub terms: ContractTerms,
    /// Its support points and victory points.
    pub points: CallValues,
    /// Empty if it is not played with StratCon.
    pub sectors: Vec<SavedSector>,
    /// A note that it is only taken to be active, if its status is not known.
    pub assumption: Option<String>,
}

impl ActiveContract {
    fn read(contract: &Element, unknown_status: Option<Unknown>, missing: &mut Vec<String>) -> Self {
        let mut points = CallValues::default();
        for (key, name) in [("support_points", "supportPoints"), ("victory_points", "victoryPoints")] {
            points.add_saved(key, contract.number(&format!("{STRATCON_STATE}/{name}")));
        }
        let tracks = contract.all(&format!("{STRATCON_STATE}/campaignTracks/campaignTrack"));
        // Without a known status, it may still be an offer.
        let hidden = if unknown_status.is_some() { hidden_intel(contract) } else { Vec::new() };
        let terms = ContractTerms::read(contract, &hidden);
        let what = format!("The status of the contract {}", terms.name);
        Self {
            terms,
            points,
            sectors: SavedSector::read_all(contract, &tracks, missing),
            assumption: unknown_status.map(|cause| cause.assumption(&what, "it is active")),
        }
    }
}

/// Whether a child of the save's root may hold contracts of 0.51.01.
pub fn holds_contracts(element: &Element) -> bool {
    element.self_and_descendants().iter().any(|inner| inner.is("contract"))
}

/// Every element that is not inside the contract market. The place of 0.51.01's contracts and market is known
/// only from MekHQ's code, so they are taken at any depth.
fn outside_the_market(root: &Element) -> Vec<&Element> {
    breadth_first(root, |element| if element.is(MARKET) { &[] } else { element.children() })
}

pub fn active_contracts(root: &Element, missing: &mut Vec<String>) -> Vec<ActiveContract> {
    let has_state = |contract: &Element| contract.first(STRATCON_STATE).is_some();
    let missions = root.all("missions/mission").into_iter();
    let older = missions.filter(|mission| mission.has_type("AtBContract") || has_state(mission));
    let newest = outside_the_market(root).into_iter().filter(|element| element.is("contract"));
    let mut active = Vec::new();
    for contract in older.chain(newest) {
        match contract.yes_or_no("status|missionStatus", "ACTIVE", ENDED_STATUSES) {
            Ok(false) => {}
            // An offer has neither a status nor StratCon state.
            Err(Unknown::NotFound) if contract.is("contract") && !has_state(contract) => {}
            status => active.push(ActiveContract::read(contract, status.err(), missing)),
        }
    }
    active
}

pub fn offers(root: &Element) -> Vec<ContractTerms> {
    let mut offers = Vec::new();
    for market in outside_the_market(root).into_iter().filter(|element| element.is(MARKET)) {
        offers.extend(market.all("mission"));
        offers.extend(market.children().iter().flat_map(|section| section.all("contract")));
    }
    offers.into_iter().map(|offer| ContractTerms::read(offer, &hidden_intel(offer))).collect()
}

/// What MekHQ hides until an offer is accepted. A word that we do not know may stand for any of it.
fn hidden_intel(offer: &Element) -> Vec<&'static str> {
    let listed = offer.text("obfuscatedIntel").unwrap_or_default();
    let words = listed.split(',').map(str::trim).filter(|word| !word.is_empty());
    let known = words.map(|word| ALL_HIDDEN.into_iter().find(|intel| intel.eq_ignore_ascii_case(word)));
    known.collect::<Option<_>>().unwrap_or(ALL_HIDDEN.to_vec())
}
