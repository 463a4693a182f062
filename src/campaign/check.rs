//! Checks a state that comes from a file, so that the rules can index and add without checks of their own.

use itertools::Itertools;

use super::CampaignSetup;
use super::hex::Hex;
use super::state::{CampaignScenario, CampaignState, Sector};
use crate::games::reinforcement::POINT_LIMIT;
use crate::journal::dates::YEAR_LIMIT;

/// Far above what play leads to, and far below where a sum could overflow.
const COUNT_LIMIT: u32 = 100 * POINT_LIMIT as u32;

/// The error names the first thing that play could never have led to. Each check relies on those before it.
pub(super) fn check(state: &CampaignState, setup: &CampaignSetup) -> Result<(), &'static str> {
    let require = |holds: bool, cause: &'static str| if holds { Ok(()) } else { Err(cause) };
    require(totals_are_in_range(state), "a total is out of range")?;
    require(support_points_add_up(state), "its support points are not those earned less those spent")?;
    require(
        state.today >= setup.contract.start && state.today.year() < YEAR_LIMIT,
        "its date is out of range",
    )?;
    require(
        !state.sectors.is_empty() && state.sectors.iter().all(|sector| is_valid_sector(sector, setup)),
        "a sector is impossible",
    )?;
    require(
        state.forces.len() == setup.forces.len()
            && (0..state.forces.len()).all(|force| is_valid_force(force, state, setup)),
        "its forces do not match its starter's",
    )?;
    require(
        state.scenarios.iter().all(|scenario| is_valid_scenario(scenario, state)),
        "a scenario is impossible",
    )?;
    require(scenarios_are_distinct(state), "two scenarios have one number or one hex")?;
    require(commitments_are_valid(state), "a force is in two places")
}

fn totals_are_in_range(state: &CampaignState) -> bool {
    let totals = &state.totals;
    let counts = [
        totals.scenarios,
        totals.ignored,
        totals.battles,
        totals.wins,
        totals.reinforced,
        totals.support_earned,
        totals.support_spent,
        totals.converted,
        state.lost_objectives,
        state.victory_points.unsigned_abs(),
        state.month_wins.unsigned_abs(),
        state.month_losses.unsigned_abs(),
    ];
    counts.iter().all(|&count| count <= COUNT_LIMIT)
}

fn support_points_add_up(state: &CampaignState) -> bool {
    let totals = &state.totals;
    let gained = i64::from(totals.support_earned + totals.converted);
    i64::from(state.support_points) == gained - i64::from(totals.support_spent)
}

fn is_valid_sector(sector: &Sector, setup: &CampaignSetup) -> bool {
    let sides = [sector.width, sector.height];
    let numbers = [sector.required_forces, sector.scenario_chance, sector.deployment_days];
    let kinds = &setup.numbers.facilities;
    sides.iter().all(|side| (1..=Hex::COLUMNS).contains(side))
        && numbers.iter().all(|number| (0..=100).contains(number))
        && sector
            .facilities
            .iter()
            .all(|facility| sector.contains(facility.hex) && kinds.contains_key(&facility.kind))
}

fn is_on_the_map(state: &CampaignState, sector: usize, hex: Hex) -> bool {
    state.sectors.get(sector).is_some_and(|sector| sector.contains(hex))
}

fn is_valid_force(index: usize, state: &CampaignState, setup: &CampaignSetup) -> bool {
    let force = &state.forces[index];
    let listed = &setup.forces[index];
    let mut kinds = force.troops.iter().zip(&listed.troops);
    force.name == listed.name
        && force.troops.len() == listed.troops.len()
        && kinds.all(|(troops, &(_, full))| (0.0..=full as f64).contains(troops))
        && [force.fatigue, force.edge].iter().all(|number| (0..=COUNT_LIMIT as i32).contains(number))
        && force.post.is_none_or(|post| is_on_the_map(state, post.sector, post.hex))
}

fn is_valid_scenario(scenario: &CampaignScenario, state: &CampaignState) -> bool {
    is_on_the_map(state, scenario.sector, scenario.hex)
        && scenario.id <= state.totals.scenarios
        && scenario.enemy < state.forces.len()
        && (0..=100).contains(&scenario.turns_saved)
        && usize::from(scenario.complications) <= scenario.reinforcements.len()
        && scenario.reinforcements.iter().all(|arrival| arrival.turn > 0 && scenario.primary.is_some())
}

fn scenarios_are_distinct(state: &CampaignState) -> bool {
    state.scenarios.iter().map(|scenario| scenario.id).all_unique()
        && state.scenarios.iter().map(|scenario| (scenario.sector, scenario.hex)).all_unique()
}

/// A force in a scenario exists, has troops, and is neither in another scenario nor in the field.
fn commitments_are_valid(state: &CampaignState) -> bool {
    let committed = || state.scenarios.iter().flat_map(CampaignScenario::forces);
    let can_fight = |index: usize| {
        state.forces.get(index).is_some_and(|force| force.post.is_none() && force.has_troops())
    };
    committed().all_unique() && committed().all(can_fight)
}
