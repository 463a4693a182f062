//! Who may be sent or called, and what a call does to the campaign.

use itertools::Itertools;
use serde::Serialize;

use super::state::{CampaignScenario, CampaignState, Coming, Owner};
use super::{CampaignSetup, Play, event};
use crate::dice::{D6, Dice};
use crate::game::{Log, Sum};
use crate::games::reinforcement::{Administration, Call, CallOdds, CallResult, Role, Tactics};

/// Why a force cannot go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bar {
    NoTroops,
    Reserve,
    Committed(u32),
    Elsewhere,
    InTheField,
    Failed,
    /// The call could only fail, and would then bar the force for nothing.
    Hopeless(&'static str),
}

impl std::fmt::Display for Bar {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NoTroops => write!(f, "it has no troops left"),
            Self::Reserve => write!(f, "it is in reserve"),
            Self::Committed(scenario) => write!(f, "it is committed to scenario {scenario}"),
            Self::Elsewhere => write!(f, "it is in the field in another sector"),
            Self::InTheField => write!(f, "it is in the field, and these rules call only forces at home"),
            Self::Hopeless(obstacle) => f.write_str(obstacle),
            Self::Failed => write!(f, "it has failed a call to this scenario"),
        }
    }
}

/// A force that might be called. Its JSON is a promise: add, but never rename or remove.
#[derive(Serialize)]
pub struct Candidate {
    pub force: String,
    /// Either its odds, or why it cannot go.
    pub odds: Option<CallOdds>,
    pub barred: Option<String>,
}

impl Candidate {
    /// The best first, and last those that cannot go.
    pub fn ranked(all: impl Iterator<Item = Self>) -> Vec<Self> {
        let order = |a: &Self, b: &Self| {
            a.odds
                .as_ref()
                .zip(b.odds.as_ref())
                .map_or(b.odds.is_some().cmp(&a.odds.is_some()), |(a, b)| a.rank(b))
        };
        all.sorted_by(order).collect()
    }
}

impl CampaignState {
    pub(super) fn bar_to_sending(&self, force: usize, sector: usize) -> Option<Bar> {
        let own = &self.forces[force];
        match self.commitment(force) {
            Some(scenario) => Some(Bar::Committed(scenario.id)),
            None if own.troops.iter().all(|&troops| troops < 1.0) => Some(Bar::NoTroops),
            None if own.role == Role::Reserve => Some(Bar::Reserve),
            None => own.post.filter(|post| post.sector != sector).map(|_| Bar::Elsewhere),
        }
    }

    pub(super) fn bar_to_calling(
        &self,
        setup: &CampaignSetup,
        force: usize,
        scenario: &CampaignScenario,
    ) -> Option<Bar> {
        let is_out = self.forces[force].post.is_some() && !setup.regime.call_from_the_field;
        self.bar_to_sending(force, scenario.sector)
            .or(is_out.then_some(Bar::InTheField))
            .or(scenario.failed.contains(&force).then_some(Bar::Failed))
            .or_else(|| self.attempt(setup, force, scenario).obstacle().map(Bar::Hopeless))
    }

    pub fn can_call(&self, setup: &CampaignSetup, scenario: &CampaignScenario) -> bool {
        (0..self.forces.len()).any(|force| self.bar_to_calling(setup, force, scenario).is_none())
    }

    /// A plain call, as things stand.
    pub fn attempt(&self, setup: &CampaignSetup, force: usize, scenario: &CampaignScenario) -> Call {
        let (sector, contract, own) = (&self.sectors[scenario.sector], &setup.contract, &setup.forces[force]);
        let senior = setup.senior.as_ref();
        Call {
            rules: setup.rules.clone(),
            administration: senior.map_or(Administration::Absent, |senior| senior.administration),
            admin_experience: senior.and_then(|senior| senior.experience),
            coordinator: senior.is_some_and(|senior| senior.is_coordinator),
            allied_facilities: sector.count(Owner::Allied),
            enemy_facilities: sector.count(Owner::Enemy),
            enemy_skill: contract.enemy_skill,
            employer_skill: contract.employer_skill,
            own_skill: setup.own_skill,
            command_rights: contract.rights,
            role: self.forces[force].role,
            scenario_chance: sector.chance(setup),
            morale: self.morale,
            tactics: own.tactics,
            strategy: scenario.primary.map_or(0, |primary| setup.forces[primary].strategy),
            support_points: self.support_points,
            victory_points: self.victory_points,
            fatigue_rate: setup.fatigue_rate,
            speed: own.speed,
            extra_support: 0,
            instant: false,
            edge: self.forces[force].edge > 0,
            leader_attributes: own.attributes,
        }
    }

    /// `attempt` gives the call that each force would make.
    pub(super) fn candidates(
        &self,
        setup: &CampaignSetup,
        scenario: &CampaignScenario,
        by_turn: i32,
        attempt: impl Fn(usize) -> Call,
    ) -> Vec<Candidate> {
        Candidate::ranked((0..self.forces.len()).map(|force| {
            let barred = self.bar_to_calling(setup, force, scenario).map(|bar| bar.to_string());
            let odds = barred.is_none().then(|| CallOdds::of(&attempt(force), Some(by_turn)));
            Candidate { force: self.forces[force].name.clone(), odds, barred }
        }))
    }
}

impl<D: Dice, L: Log> Play<'_, D, L> {
    /// One force's call to the scenario at this place in the list.
    pub(super) fn call(&mut self, number: usize, force: usize, attempt: &Call) {
        let reply = attempt.make(self.dice, self.log);
        if reply.converted {
            self.convert();
        }
        let state = &mut *self.state;
        state.support_points -= reply.support_spent;
        state.totals.support_spent += reply.support_spent as u32;
        state.forces[force].fatigue += reply.fatigue;
        state.forces[force].edge -= i32::from(reply.used_edge);
        match reply.answer {
            CallResult::Arrived | CallResult::Delayed => {
                state.forces[force].post = None;
                state.scenarios[number].reinforcements.push(Coming { force, turn: reply.turn as u32 });
                if reply.support_spent == 0 {
                    self.risk_a_complication(number);
                }
            }
            CallResult::Intercepted => self.intercept(number, force),
            CallResult::Failed => state.scenarios[number].failed.push(force),
        }
    }

    pub(super) fn convert(&mut self) {
        self.state.victory_points -= 1;
        self.state.support_points += 1;
        self.state.totals.converted += 1;
    }

    fn risk_a_complication(&mut self, number: usize) {
        let scenario = &mut self.state.scenarios[number];
        let tactics = match scenario.primary.map(|primary| self.setup.forces[primary].tactics) {
            Some(Tactics::Level(level)) => level,
            _ => 0,
        };
        let roll = Sum([(self.dice.total(2, D6, format_args!("a complication")), ""), (tactics, "Tactics")]);
        let is_bad = roll.total() <= self.setup.numbers.battles.complication_on;
        scenario.complications += u8::from(is_bad);
        event(self.log, || {
            format!("Complication roll {roll}: {}", if is_bad { "the battle gains one" } else { "none" })
        });
    }

    fn intercept(&mut self, number: usize, force: usize) {
        let sector = self.state.scenarios[number].sector;
        let hex = self.hex_for_a_scenario(sector, false);
        if hex.is_none() || !self.setup.regime.call_again {
            self.state.scenarios[number].failed.push(force);
        }
        let Some(hex) = hex else {
            return event(self.log, || "No hex is free for that battle, so the call simply fails".to_owned());
        };
        let interception = self.open_scenario(sector, hex, true);
        self.state.scenarios[interception].primary = Some(force);
        self.state.forces[force].post = None;
    }
}
