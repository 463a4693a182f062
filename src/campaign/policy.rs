//! Fixed rules of thumb that pick the next order, for the study and for automatic play.

use std::cmp::Reverse;

use super::state::{CampaignScenario, CampaignState};
use super::{CampaignSetup, Order};
use crate::games::reinforcement::Role;
use crate::sorting::SharedSorted;

/// The policy in words, for the study's report.
pub const POLICY: &str = "On a scenario's last day to deploy, send the free force with the most power, required scenarios first. While \
    two free forces are at 90% or more and no scenario waits, attack the enemy's objectives one at a time. On the day of a \
    battle, call forces at 50% or more, Fight role first and then the fastest, until one is coming or there is nothing to pay \
    with. Convert a victory point only while two or more are in hand. Fight interceptions first.";

/// An attack on an objective needs this many free forces, so that one is left for the next scenario.
const FORCES_TO_ATTACK: usize = 2;

/// The strength at which a force counts towards an attack.
const STRENGTH_TO_ATTACK: f64 = 0.9;

/// The strength below which a force is not called.
const STRENGTH_TO_CALL: f64 = 0.5;

/// Converting a victory point must leave one, or the contract may fail.
const VICTORY_POINTS_TO_CONVERT: i32 = 2;

/// The order is always legal, unless the contract is over.
pub fn next_order(setup: &CampaignSetup, state: &CampaignState) -> Order {
    let policy = Policy { setup, state };
    policy
        .deploy_on_last_day()
        .or_else(|| policy.attack_objective())
        .or_else(|| policy.reinforce_or_fight())
        .unwrap_or(Order::Advance { days: 1 })
}

struct Policy<'a> {
    setup: &'a CampaignSetup,
    state: &'a CampaignState,
}

impl Policy<'_> {
    fn strength(&self, force: usize) -> f64 {
        self.state.strength(self.setup, force)
    }

    /// The forces that may be deployed in this sector.
    fn free_forces(&self, sector: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.state.free_forces(sector).into_iter()
    }

    fn strongest_free_force(&self, sector: usize) -> Option<usize> {
        // `max_by` takes the last of equals, so going backwards gives a tie to the first in the list.
        let with_power = self.free_forces(sector).map(|force| (force, self.state.power(self.setup, force)));
        with_power.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(force, _)| force)
    }

    fn deploy_on_last_day(&self) -> Option<Order> {
        let state = self.state;
        let urgent = state.scenarios.iter().filter(|scenario| scenario.is_on_its_last_day(state.today));
        urgent.shared_sorted_by_key(|scenario| !scenario.required).find_map(|scenario| {
            let force = self.strongest_free_force(scenario.sector)?;
            Some(Order::Deploy { force, sector: scenario.sector, hex: scenario.hex })
        })
    }

    fn attack_objective(&self) -> Option<Order> {
        let state = self.state;
        let (sector, objective) = state.unmet().find(|(_, facility)| !facility.was_allied)?;
        let is_attacking =
            state.unmet().any(|(sector, facility)| state.scenario_at(sector, facility.hex).is_some());
        if is_attacking || state.scenarios.iter().any(CampaignScenario::is_waiting) {
            return None;
        }
        // Under house rules that make battles free, one day could otherwise last for ever.
        let days_played = (state.today - self.setup.contract.start).get_days() as usize;
        if state.totals.battles as usize > state.forces.len() * days_played {
            return None;
        }
        let ready = self.free_forces(sector).filter(|&force| self.strength(force) >= STRENGTH_TO_ATTACK);
        if ready.count() < FORCES_TO_ATTACK.min(state.forces.len()) {
            return None;
        }
        Some(Order::Deploy { force: self.strongest_free_force(sector)?, sector, hex: objective.hex })
    }

    /// Takes the newest of today's battles, which puts an interception before the battle that led to it.
    fn reinforce_or_fight(&self) -> Option<Order> {
        let scenario = self.state.scenarios.iter().rfind(|scenario| scenario.is_due(self.state.today))?;
        Some(match self.force_to_call(scenario) {
            Some(force) => Order::Reinforce {
                scenario: scenario.id,
                forces: vec![force],
                extra_support: 0,
                instant: false,
            },
            None => Order::Fight { scenario: scenario.id },
        })
    }

    fn force_to_call(&self, scenario: &CampaignScenario) -> Option<usize> {
        let Self { setup, state } = *self;
        if !scenario.reinforcements.is_empty() {
            return None;
        }
        let may_convert = state.victory_points >= VICTORY_POINTS_TO_CONVERT;
        let is_worth_calling = |&force: &usize| {
            state.why_not_call(setup, force, scenario).is_none()
                && self.strength(force) >= STRENGTH_TO_CALL
                && (may_convert || !state.plain_call(setup, force, scenario).converts())
        };
        let fight_role_then_fastest =
            |&force: &usize| (state.forces[force].role != Role::Fight, Reverse(setup.forces[force].speed));
        self.free_forces(scenario.sector).shared_sorted_by_key(fight_role_then_fastest).find(is_worth_calling)
    }
}
