//! Which forces may be deployed or called as reinforcements, and the call that each would make.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

use super::CampaignSetup;
use super::hex::Owner;
use super::state::{CampaignScenario, CampaignState};
use crate::games::reinforcement::{Administration, Call, CallOdds, Role, Situation};
use crate::input::{Error, Result};
use crate::sorting::SharedSorted;

/// Why a force cannot be deployed or called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unavailable {
    NoTroops,
    InReserve,
    /// To the scenario with this id.
    Committed(u32),
    InAnotherSector,
    InTheField,
    FailedBefore,
    /// The call has this obstacle, so it could only fail, and the force could then not be called again.
    CannotSucceed(&'static str),
}

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoTroops => write!(f, "it has no troops left"),
            Self::InReserve => write!(f, "it is in reserve"),
            Self::Committed(scenario) => write!(f, "it is committed to scenario {scenario}"),
            Self::InAnotherSector => write!(f, "it is in the field in another sector"),
            Self::InTheField => write!(f, "it is in the field, and these rules call only forces at home"),
            Self::FailedBefore => write!(f, "it has failed a call to this scenario"),
            Self::CannotSucceed(obstacle) => f.write_str(obstacle),
        }
    }
}

/// A force that might be called. Users rely on its JSON: add keys, but never rename or remove one.
#[derive(Serialize)]
pub struct Candidate {
    pub force: String,
    /// `None` if it cannot be called.
    pub odds: Option<CallOdds>,
    /// Why it cannot be called.
    pub barred: Option<String>,
}

impl Candidate {
    /// The best odds come first, and the forces that cannot be called come last.
    pub fn ranked(candidates: impl Iterator<Item = Self>) -> Vec<Self> {
        let compare = |a: &Self, b: &Self| match (&a.odds, &b.odds) {
            (Some(a), Some(b)) => a.rank(b),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => Ordering::Equal,
        };
        candidates.shared_sorted_by(compare).collect()
    }
}

impl CampaignState {
    /// `None` if the force may be deployed in this sector.
    pub(super) fn why_not_deploy(&self, index: usize, sector: usize) -> Option<Unavailable> {
        let commitment = self.commitment(index).map(|scenario| Unavailable::Committed(scenario.id));
        commitment.or_else(|| self.why_not_if_uncommitted(index, sector))
    }

    /// The forces that may be deployed in this sector.
    pub(super) fn free_forces(&self, sector: usize) -> Vec<usize> {
        let mut is_committed = vec![false; self.forces.len()];
        for force in self.scenarios.iter().flat_map(CampaignScenario::forces) {
            is_committed[force] = true;
        }
        let is_free =
            |&force: &usize| !is_committed[force] && self.why_not_if_uncommitted(force, sector).is_none();
        (0..self.forces.len()).filter(is_free).collect()
    }

    fn why_not_if_uncommitted(&self, index: usize, sector: usize) -> Option<Unavailable> {
        let force = &self.forces[index];
        if !force.has_troops() {
            Some(Unavailable::NoTroops)
        } else if force.role == Role::Reserve {
            Some(Unavailable::InReserve)
        } else if force.post.is_some_and(|post| post.sector != sector) {
            Some(Unavailable::InAnotherSector)
        } else {
            None
        }
    }

    /// `None` if the force may be called to this scenario.
    pub(super) fn why_not_call(
        &self,
        setup: &CampaignSetup,
        force: usize,
        scenario: &CampaignScenario,
    ) -> Option<Unavailable> {
        if let Some(reason) = self.why_not_deploy(force, scenario.sector) {
            Some(reason)
        } else if self.forces[force].post.is_some() && !setup.rule_set.call_from_the_field {
            Some(Unavailable::InTheField)
        } else if scenario.failed.contains(&force) {
            Some(Unavailable::FailedBefore)
        } else {
            self.plain_call(setup, force, scenario).obstacle().map(Unavailable::CannotSucceed)
        }
    }

    /// Whether any force may be called to this scenario.
    pub fn can_call(&self, setup: &CampaignSetup, scenario: &CampaignScenario) -> bool {
        (0..self.forces.len()).any(|force| self.why_not_call(setup, force, scenario).is_none())
    }

    /// The call that a force would make as things stand, with no extra support or instant arrival.
    pub(super) fn plain_call(
        &self,
        setup: &CampaignSetup,
        force: usize,
        scenario: &CampaignScenario,
    ) -> Call {
        let sector = &self.sectors[scenario.sector];
        let contract = &setup.contract;
        let listed = &setup.forces[force];
        let senior = setup.senior.as_ref();
        let situation = Situation {
            administration: senior.map_or(Administration::Absent, |senior| senior.administration),
            admin_experience: senior.and_then(|senior| senior.experience),
            coordinator: senior.is_some_and(|senior| senior.is_coordinator),
            allied_facilities: sector.facility_count(Owner::Allied),
            enemy_facilities: sector.facility_count(Owner::Enemy),
            enemy_skill: contract.enemy_skill,
            employer_skill: contract.employer_skill,
            own_skill: setup.own_skill,
            command_rights: contract.rights,
            role: self.forces[force].role,
            scenario_chance: sector.chance(setup),
            morale: self.morale,
            tactics: listed.tactics,
            strategy: scenario.primary.map_or(0, |primary| setup.forces[primary].strategy)
                + scenario.turns_saved,
            support_points: self.support_points,
            victory_points: self.victory_points,
            fatigue_rate: setup.fatigue_rate,
            edge: self.forces[force].edge > 0,
            leader_attributes: listed.attributes,
            ..Situation::default()
        };
        Call { rules: setup.rules.clone(), situation, speed: listed.speed, players: Vec::new() }
    }

    /// A force's call to the scenario at `index`. It is an error if the rules lack the extras, or the
    /// support points do not cover them.
    pub(super) fn call_with_extras(
        &self,
        setup: &CampaignSetup,
        force: usize,
        index: usize,
        extra_support: i32,
        instant: bool,
    ) -> Result<Call> {
        if (extra_support > 0 || instant) && !setup.rules.options.extras {
            let cause = format!("the {} rules have no extra support or instant arrival", setup.rules.name);
            return Err(Error::new(cause).hint("they come with the current rules"));
        }
        if extra_support > 0 && extra_support >= self.support_points {
            return Err(Error::new(format!("there are not enough support points for {extra_support} extra"))
                .hint("each force pays one point for its call, and its extra ones besides"));
        }
        let mut call = self.plain_call(setup, force, &self.scenarios[index]);
        call.situation.extra_support = extra_support;
        call.situation.instant = instant;
        Ok(call)
    }

    /// Every force's odds for a call to the scenario with this id, the best first. A force is in time if
    /// it arrives by `by_turn`.
    pub fn ranking(
        &self,
        setup: &CampaignSetup,
        id: u32,
        extra_support: i32,
        instant: bool,
        by_turn: i32,
    ) -> Result<Vec<Candidate>> {
        let index = self.scenario_index(id)?;
        let mut candidates = Vec::new();
        for force in 0..self.forces.len() {
            let call = self.call_with_extras(setup, force, index, extra_support, instant)?;
            let reason = self.why_not_call(setup, force, &self.scenarios[index]);
            candidates.push(Candidate {
                force: self.forces[force].name.clone(),
                odds: reason.is_none().then(|| CallOdds::of(&call, Some(by_turn))),
                barred: reason.map(|reason| reason.to_string()),
            });
        }
        Ok(Candidate::ranked(candidates.into_iter()))
    }
}
