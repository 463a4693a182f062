//! Makes each team's call to each open scenario, from the save's values and the user's.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::MekhqSave;
use super::contracts::OpenScenario;
use super::overrides::{Overrides, SavedCall, UsedValue};
use super::teams::Team;
use crate::campaign::Candidate;
use crate::games::reinforcement::{Call, CallOdds, Role};
use crate::input::Result;
use crate::scenario::Setting;
use crate::text::fold;

/// Users rely on its JSON: add keys, but never rename or remove one.
#[derive(Serialize)]
pub struct Advice {
    #[serde(flatten)]
    pub save: MekhqSave,
    /// The values that every call shares.
    pub values: IndexMap<String, UsedValue>,
    /// Each team's own, as the teams are listed.
    pub team_values: Vec<IndexMap<String, UsedValue>>,
    pub by_turn: i32,
    pub scenarios: Vec<ScenarioAdvice>,
}

/// An open scenario, and each team's odds of reinforcing it.
#[derive(Serialize)]
pub struct ScenarioAdvice {
    pub name: String,
    pub contract: String,
    pub sector: String,
    pub battle: Option<String>,
    pub required: bool,
    pub values: IndexMap<String, UsedValue>,
    pub notes: Vec<String>,
    pub forces: Vec<Candidate>,
}

/// Whether a key describes the team that is called, and not the campaign or the scenario.
fn is_team_key(key: &str) -> bool {
    ["role", "tactics", "leader_attributes", "edge", "walk", "jump"].contains(&key)
        || key.starts_with("units")
}

impl Advice {
    /// Reads a save. A team is in time if it arrives `by_turn`.
    pub fn new(name: &str, bytes: Vec<u8>, settings: &[Setting], by_turn: i32) -> Result<Self> {
        let rules = settings.iter().rfind(|setting| fold(&setting.key) == "rules");
        let mut save = MekhqSave::open(name, bytes, rules.and_then(|setting| setting.value.as_text()))?;
        let overrides = Overrides::new(settings, &save.combat_teams)?;
        let shared = save.keys();
        // This checks the settings even in a save that has no team.
        overrides.call(&[&shared], None)?;

        let mut team_values = Vec::new();
        for (index, team) in save.combat_teams.iter_mut().enumerate() {
            let SavedCall { mut call, is_speed_known } =
                overrides.call(&[&shared, &team.keys()], Some(index))?;
            call.situation.strategy = 0;
            team.arrival_turn_at_strategy_0 = is_speed_known.then(|| call.undelayed_turn());
            let is_listed = |key: &str| is_team_key(key) || overrides.is_set_for(index, key);
            team_values.push(overrides.used(&team.keys(), Some(index), is_listed));
            if !is_speed_known && !team.units.is_empty() {
                let Team { name, id, .. } = team;
                save.missing.push(format!(
                    "the movement of {name}, so its turn is left out: set {id}.walk=N and {id}.jump=N"
                ));
            }
        }
        for offer in &mut save.contract_offers {
            let call = overrides.call(&[&shared, &offer.keys], None)?.call;
            offer.target_if_accepted = call.target().map(|target| target.total());
        }
        let scenarios: Vec<ScenarioAdvice> = save
            .open
            .iter()
            .map(|open| ScenarioAdvice::new(open, &save, &overrides, by_turn))
            .try_collect()?;
        let is_shared = |key: &str| {
            !is_team_key(key) && scenarios.iter().all(|scenario| !scenario.values.contains_key(key))
        };
        Ok(Self { values: overrides.used(&shared, None, is_shared), team_values, by_turn, scenarios, save })
    }
}

impl ScenarioAdvice {
    fn new(open: &OpenScenario, save: &MekhqSave, overrides: &Overrides, by_turn: i32) -> Result<Self> {
        let mut keys = open.keys.clone();
        let mut notes = open.notes.clone();
        // Where facilities do not count, even their difference would only give hidden ones away.
        if ["current", "legacy"].contains(&save.rules.as_str()) {
            keys.retain(|key, _| !key.ends_with("_facilities"));
        }
        let strategy = match open.primary.first() {
            Some(force) => {
                save.commanders.get(force).map(|leader| leader.strategy.map_or(0, |skill| skill.total))
            }
            None => {
                notes.push("It has no primary force yet, so these odds are with a Strategy of 0.".to_owned());
                Some(0)
            }
        };
        keys.insert("strategy".to_owned(), strategy.into());

        let shared = save.keys();
        let mut forces = Vec::new();
        for (index, team) in save.combat_teams.iter().enumerate() {
            let SavedCall { call, is_speed_known } =
                overrides.call(&[&shared, &keys, &team.keys()], Some(index))?;
            let barred = why_barred(team, &call, open, &save.rules).map(str::to_owned);
            if barred.is_none() && open.contract_id.is_some_and(|id| id != team.mission_id) {
                notes.push(format!(
                    "{} is ranked, but must first be assigned to this contract in MekHQ.",
                    team.name
                ));
            }
            let odds = barred.is_none().then(|| CallOdds::of(&call, is_speed_known.then_some(by_turn)));
            forces.push(Candidate { force: team.name.clone(), odds, barred });
        }
        Ok(Self {
            name: open.name.clone(),
            contract: open.contract.clone(),
            sector: open.sector.clone(),
            battle: open.battle.clone(),
            required: open.is_required,
            values: overrides.used(&keys, None, |_| false),
            notes,
            forces: Candidate::ranked(forces.into_iter()),
        })
    }
}

/// The first reason why a team cannot be called to a scenario, if there is one.
fn why_barred(team: &Team, call: &Call, open: &OpenScenario, rules: &str) -> Option<&'static str> {
    let reasons = [
        (team.is_committed || open.primary.contains(&team.id), "it is committed to a scenario"),
        (call.situation.role == Role::Reserve, "it is in reserve"),
        (team.units.is_empty(), "it has no units"),
        (open.failed.contains(&team.id), "it has failed a call to this scenario"),
        (open.elsewhere.contains(&team.id), "it is in the field in another sector"),
        (open.here.contains(&team.id) && rules == "current", "it is in the field"),
    ];
    reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason)).or(call.obstacle())
}
