//! A simple way to play, for the study and for a player who would rather watch.

use std::cmp::Reverse;

use super::state::{CampaignScenario, CampaignState};
use super::{CampaignSetup, Order};
use crate::games::reinforcement::Role;

pub const POLICY: &str = "On a scenario's last day to deploy, send the strongest free force, required scenarios first. While \
    two free forces are at 90% or more and no scenario waits, attack the enemy's objectives one at a time. On the day of a \
    battle, call forces at 50% or more, Fight role first and then the fastest, until one is coming or there is nothing to pay \
    with. Convert a victory point only while two or more are in hand. Fight interceptions first.";

const RESTED: f64 = 0.9;
const FIT: f64 = 0.5;

pub fn next_order(setup: &CampaignSetup, state: &CampaignState) -> Order {
    let forces = || 0..state.forces.len();
    let free = |sector: usize| forces().filter(move |&force| state.bar_to_sending(force, sector).is_none());
    let strongest = |sector| {
        free(sector).rev().max_by(|&a, &b| state.strength(setup, a).total_cmp(&state.strength(setup, b)))
    };
    let waiting = || state.scenarios.iter().filter(|scenario| scenario.primary.is_none());

    let urgent = waiting()
        .filter(|scenario| scenario.deploy_by == state.today)
        .filter_map(|scenario| Some((scenario, strongest(scenario.sector)?)));
    if let Some((scenario, force)) = urgent.min_by_key(|(scenario, _)| !scenario.required) {
        return Order::Deploy { force, sector: scenario.sector, hex: scenario.hex };
    }
    let is_attacking =
        || state.unmet().any(|(sector, facility)| state.scenario_at(sector, facility.hex).is_some());
    if let Some((sector, facility)) = state.unmet().find(|(_, facility)| !facility.was_allied)
        && waiting().next().is_none()
        && !is_attacking()
        // Under house rules that make battles free, one day could otherwise last for ever.
        && state.totals.battles as usize <= forces().len() * (state.today - setup.contract.start).get_days() as usize
        && free(sector).filter(|&force| state.strength(setup, force) >= RESTED).count()
            >= forces().len().min(2)
        && let Some(force) = strongest(sector)
    {
        return Order::Deploy { force, sector, hex: facility.hex };
    }
    match state
        .scenarios
        .iter()
        .rfind(|scenario| scenario.primary.is_some() && scenario.battle <= state.today)
    {
        Some(scenario) => match force_to_call(setup, state, scenario) {
            Some(force) => Order::Reinforce {
                scenario: scenario.id,
                forces: vec![force],
                extra_support: 0,
                instant: false,
            },
            None => Order::Fight { scenario: scenario.id },
        },
        None => Order::Advance { days: 1 },
    }
}

fn force_to_call(setup: &CampaignSetup, state: &CampaignState, scenario: &CampaignScenario) -> Option<usize> {
    let can_go = |&force: &usize| {
        state.bar_to_calling(setup, force, scenario).is_none()
            && state.strength(setup, force) >= FIT
            && (state.victory_points >= 2 || !state.attempt(setup, force, scenario).converts())
    };
    let forces = (0..state.forces.len()).filter(|_| scenario.reinforcements.is_empty()).filter(can_go);
    forces.min_by_key(|&force| (state.forces[force].role != Role::Fight, Reverse(setup.forces[force].speed)))
}
