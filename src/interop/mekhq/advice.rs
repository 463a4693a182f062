//! Works out the calls that a save allows: to each open scenario, in each sector, and under each offer.

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::cases::Cases;
use super::check::CheckAdvice;
use super::contracts::{ActiveContract, ContractTerms};
use super::overrides::Overrides;
use super::ranking::TeamOdds;
use super::save::MekhqSave;
use super::sectors::{OpenScenario, SavedSector};
use super::teams::Team;
use super::values::{CallValues, Reading, Unknown, ValueSource};
use crate::games::reinforcement::Role;
use crate::input::Result;
use crate::scenario::Setting;
use crate::sorting::SharedSort;
use crate::text::{count, fold};

const TOO_FEW_POINTS: &str = "there are not enough support points for the extra support";

/// Users rely on its JSON: add keys, but never rename or remove one.
#[derive(Serialize)]
pub struct Advice {
    #[serde(flatten)]
    pub save: MekhqSave,
    /// The values that every call shares.
    pub values: CallValues,
    /// Each team's own, as the teams are listed.
    pub team_values: Vec<CallValues>,
    pub by_turn: i32,
    pub scenarios: Vec<ScenarioAdvice>,
    pub active_contracts: Vec<ContractAdvice>,
    pub contract_offers: Vec<OfferAdvice>,
}

/// The odds of a call in one place.
#[derive(Serialize)]
pub struct CallAdvice {
    pub values: CallValues,
    pub notes: Vec<String>,
    pub check: CheckAdvice,
    pub forces: Vec<TeamOdds>,
    /// Whether the figures rest on a value or a rule that is only assumed.
    pub has_assumptions: bool,
}

#[derive(Serialize)]
pub struct ScenarioAdvice {
    pub name: String,
    pub contract: String,
    pub sector: String,
    pub battle: Option<String>,
    pub required: bool,
    #[serde(flatten)]
    pub call: CallAdvice,
}

#[derive(Serialize)]
pub struct ContractAdvice {
    #[serde(flatten)]
    pub terms: ContractTerms,
    pub support_points: Option<Value>,
    pub victory_points: Option<Value>,
    /// The target number of a call, if it is known and the same in every sector.
    pub target: Option<i32>,
    pub open_scenarios: usize,
    pub sectors: Vec<SectorAdvice>,
}

/// A call to any scenario that may come up in a sector.
#[derive(Serialize)]
pub struct SectorAdvice {
    pub name: String,
    pub scenario_chance: Option<Value>,
    #[serde(flatten)]
    pub call: CallAdvice,
}

#[derive(Serialize)]
pub struct OfferAdvice {
    #[serde(flatten)]
    pub terms: ContractTerms,
    /// The target number of a call under this contract, without any facilities.
    pub target_if_accepted: Option<i32>,
    pub values: CallValues,
    pub check: CheckAdvice,
}

impl Advice {
    /// Reads a save. A team is in time if it arrives `by_turn`.
    pub fn new(name: &str, bytes: Vec<u8>, settings: &[Setting], by_turn: i32) -> Result<Self> {
        let rules = settings.iter().rfind(|setting| fold(&setting.key) == "rules");
        let mut save = MekhqSave::open(name, bytes, rules.and_then(|setting| setting.value.as_text()))?;
        let overrides = Overrides::new(settings, &save.combat_teams)?;
        // This checks the settings even in a save that has no team.
        overrides.call(&save.values, None)?;
        let team_values = complete_teams(&mut save, &overrides)?;

        let adviser = Adviser { save: &save, overrides: &overrides, by_turn };
        let mut scenarios = Vec::new();
        for contract in &save.contracts {
            for sector in &contract.sectors {
                for open in &sector.open_scenarios {
                    scenarios.push(adviser.scenario(contract, sector, open)?);
                }
            }
        }
        let active_contracts =
            save.contracts.iter().map(|contract| adviser.contract(contract)).try_collect()?;
        let contract_offers = save.offers.iter().map(|offer| adviser.offer(offer)).try_collect()?;
        let is_shared = |key: &str| {
            !Team::has_key(key) && scenarios.iter().all(|scenario| !scenario.call.values.0.contains_key(key))
        };
        let values = overrides.used(&save.values, None, is_shared);
        Ok(Self { values, team_values, by_turn, scenarios, active_contracts, contract_offers, save })
    }
}

/// Gives each team its turn of arrival, and returns the values that are used for each.
fn complete_teams(save: &mut MekhqSave, overrides: &Overrides) -> Result<Vec<CallValues>> {
    let are_rules_known = !overrides.unknown_keys(&save.values, None).iter().any(|key| key == "rules");
    let mut team_values = Vec::new();
    for (index, team) in save.combat_teams.iter_mut().enumerate() {
        let values = team.values();
        let mut call = overrides.call(&save.values.with(&values), Some(index))?;
        call.situation.strategy = 0;
        let is_speed_known = overrides.is_speed_known(&values, index);
        team.arrival_turn_at_strategy_0 = (is_speed_known && are_rules_known).then(|| call.undelayed_turn());
        team.lacks_movement = !is_speed_known && team.has_units();
        if team.lacks_movement {
            save.missing.push(format!("the movement of {}, so its turn is left out", team.name));
        }
        let is_listed = |key: &str| Team::has_key(key) || overrides.is_set_for(index, key);
        team_values.push(overrides.used(&values, Some(index), is_listed));
    }
    Ok(team_values)
}

/// Where a call is made.
#[derive(Clone, Copy)]
struct Destination<'a> {
    contract: &'a ActiveContract,
    sector: &'a SavedSector,
    scenario: Option<&'a OpenScenario>,
}

impl Destination<'_> {
    /// What the odds of any call to here take for granted, as notes.
    fn assumptions(&self, values: &CallValues) -> Vec<String> {
        let is_chance_set = values.0["scenario_chance"].from == ValueSource::Setting;
        let of_sector = self.sector.assumption.iter().filter(|_| !is_chance_set);
        of_sector.chain(self.scenario.iter().flat_map(|open| &open.assumptions)).cloned().collect()
    }
}

struct Adviser<'a> {
    save: &'a MekhqSave,
    overrides: &'a Overrides,
    by_turn: i32,
}

impl Adviser<'_> {
    fn scenario(
        &self,
        contract: &ActiveContract,
        sector: &SavedSector,
        open: &OpenScenario,
    ) -> Result<ScenarioAdvice> {
        Ok(ScenarioAdvice {
            name: open.name.clone(),
            contract: contract.terms.name.clone(),
            sector: sector.name.clone(),
            battle: open.battle.clone(),
            required: open.is_required,
            call: self.call(Destination { contract, sector, scenario: Some(open) })?,
        })
    }

    fn contract(&self, contract: &ActiveContract) -> Result<ContractAdvice> {
        let mut sectors = Vec::new();
        for sector in &contract.sectors {
            let call = self.call(Destination { contract, sector, scenario: None })?;
            let scenario_chance = call.values.get("scenario_chance").cloned();
            sectors.push(SectorAdvice { name: sector.name.clone(), scenario_chance, call });
        }
        Ok(ContractAdvice {
            terms: contract.terms.clone(),
            support_points: contract.points.get("support_points").cloned(),
            victory_points: contract.points.get("victory_points").cloned(),
            target: sectors.iter().map(|sector| sector.call.check.target).all_equal_value().ok().flatten(),
            open_scenarios: contract.sectors.iter().map(|sector| sector.open_scenarios.len()).sum(),
            sectors,
        })
    }

    fn offer(&self, terms: &ContractTerms) -> Result<OfferAdvice> {
        let check =
            CheckAdvice::new(&Cases::new(&self.save.values.with(&terms.values), self.overrides, None)?);
        let values = self.overrides.used(&terms.values, None, |_| false);
        Ok(OfferAdvice { terms: terms.clone(), target_if_accepted: check.target, values, check })
    }

    fn call(&self, to: Destination) -> Result<CallAdvice> {
        let mut local = to.contract.terms.values.with(&to.contract.points).with(&to.sector.values);
        if let Some(open) = to.scenario {
            local.add_saved("strategy", self.strategy(open));
        }
        let all = self.save.values.with(&local);
        let mut values = self.overrides.used(&local, None, |_| false);
        // Where facilities do not count, even their difference would only give hidden ones away.
        if !self.save.counts_facilities() {
            values.0.retain(|key, _| !key.ends_with("_facilities"));
        }

        let mut notes = to.scenario.map(|open| scenario_notes(open, &values)).unwrap_or_default();
        let mut assumptions = to.assumptions(&values);
        let mut forces = Vec::new();
        for (index, team) in self.save.combat_teams.iter().enumerate() {
            let odds = self.team_odds(index, &all, to)?;
            if odds.barred.is_none() && to.contract.terms.id.as_ref().is_some_and(|id| *id != team.mission_id)
            {
                notes.push(format!(
                    "{} is ranked, but must first be assigned to this contract in MekHQ.",
                    team.name
                ));
            }
            if odds.barred.is_none() {
                assumptions.extend(team.assumptions.iter().cloned());
            }
            forces.push(odds);
        }
        forces.shared_sort_by(TeamOdds::rank);

        let without_points = self.save.values.with(&to.contract.terms.values).with(&to.sector.values);
        let used = self.overrides.used(&all, None, |_| false);
        let has_assumptions = self.save.has_assumptions
            || to.contract.assumption.is_some()
            || !assumptions.is_empty()
            || used.0.values().any(|used| used.from == ValueSource::Assumed);
        notes.extend(assumptions);
        let check = CheckAdvice::in_a_sector(&Cases::new(&without_points, self.overrides, None)?);
        Ok(CallAdvice { values, notes, check, forces, has_assumptions })
    }

    /// The turns that come off a journey: the Strategy of the primary force's leader, and the scenario's own.
    fn strategy(&self, open: &OpenScenario) -> Reading<i32> {
        let mut turns = open.delay_reduction.clone()?;
        if let Some(force) = open.primary.first() {
            let leader = self.save.commanders.get(&force.clone()?).ok_or(Unknown::NotFound)?;
            turns += leader.strategy.as_ref().map_or(Ok(0), |skill| skill.total.clone())?;
        }
        Ok(turns)
    }

    fn team_odds(&self, index: usize, shared: &CallValues, to: Destination) -> Result<TeamOdds> {
        let team = &self.save.combat_teams[index];
        let values = shared.with(&team.values());
        let role = match self.overrides.call(&values, Some(index)) {
            Ok(call) => call.situation.role,
            // The settings have been checked with ample points, so only this contract's pool can clash with
            // them. That must not refuse a report whose scenarios are in other contracts.
            Err(_) if to.scenario.is_none() => return Ok(TeamOdds::barred(team, TOO_FEW_POINTS)),
            Err(error) => return Err(error),
        };
        if let Some(reason) = self.why_barred(team, role, to) {
            return Ok(TeamOdds::barred(team, reason));
        }
        let by_turn = self.overrides.is_speed_known(&values, index).then_some(self.by_turn);
        Ok(TeamOdds::new(team, &Cases::new(&values, self.overrides, Some(index))?, by_turn))
    }

    /// The first reason why a team cannot be called, if there is one.
    fn why_barred(&self, team: &Team, role: Role, to: Destination) -> Option<&'static str> {
        let is_primary = to.scenario.is_some_and(|open| open.primary.contains(&Ok(team.id)));
        let has_failed = to.scenario.is_some_and(|open| open.failed.contains(&team.id));
        let is_here = to.sector.deployed_forces.contains(&team.id);
        let is_elsewhere = !is_here && self.save.deployed_forces.contains(&team.id);
        let reasons = [
            (team.committed_to.is_some() || is_primary, "it is committed to a scenario"),
            (role == Role::Reserve, "it is in reserve"),
            (!team.has_units(), "it has no units"),
            (has_failed, "it has failed a call to this scenario"),
            (is_elsewhere, "it is in the field in another sector"),
            (is_here && self.save.rules == "current", "it is in the field"),
        ];
        reasons.into_iter().find_map(|(applies, reason)| applies.then_some(reason))
    }
}

/// What a scenario's `strategy` is made of, unless the user has set that.
fn scenario_notes(open: &OpenScenario, values: &CallValues) -> Vec<String> {
    let mut notes = Vec::new();
    if values.0["strategy"].from == ValueSource::Save {
        if open.primary.is_empty() {
            notes.push("It has no primary force yet, so these odds are with a Strategy of 0.".to_owned());
        }
        if let Ok(turns @ 1..) = open.delay_reduction {
            let turns = count(turns as u32, "turn");
            notes.push(format!("It brings reinforcements {turns} sooner, which is counted in `strategy`."));
        }
    }
    notes
}
