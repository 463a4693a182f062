//! Lays out a contract's sectors and facilities with the dice, and finds free hexes in them.

use std::fmt;

use itertools::Itertools;

use super::hex::{Hex, Owner};
use super::sector_plan::{FacilityPlan, SectorPlan};
use super::setup::CampaignSetup;
use super::state::{Facility, Sector};
use crate::dice::{Dice, Die};
use crate::sorting::SharedSorted;

/// Picks one of `count` things, counted from 0. With no choice to make, it rolls no die.
pub fn one_of(dice: &mut impl Dice, count: usize, reason: fmt::Arguments) -> usize {
    if count < 2 { 0 } else { dice.roll(Die { sides: count as u32, lowest: 1 }, reason) as usize - 1 }
}

/// A hex that is none of those `taken`, each as likely as another.
pub fn other_hex(dice: &mut impl Dice, sector: &Sector, taken: impl Iterator<Item = Hex>) -> Option<Hex> {
    let width = usize::from(sector.width);
    let index_of = |hex: Hex| usize::from(hex.row) * width + usize::from(hex.column);
    let taken = taken.map(index_of).shared_sorted().dedup().collect_vec();
    let free = width * usize::from(sector.height) - taken.len();
    if free == 0 {
        return None;
    }
    // The draw counts only free hexes, so step over each taken one that comes before it.
    let mut index = one_of(dice, free, format_args!("a hex of {}", sector.name));
    for taken in taken {
        index += usize::from(taken <= index);
    }
    Some(Hex { column: (index % width) as u8, row: (index / width) as u8 })
}

pub fn lay_out(setup: &CampaignSetup, dice: &mut impl Dice) -> Vec<Sector> {
    let lay_out = |(index, (plan, facilities)): (usize, (SectorPlan, Vec<_>))| {
        lay_out_sector(index, &plan, &facilities, setup, dice)
    };
    plans_and_facilities(setup).into_iter().enumerate().map(lay_out).collect()
}

fn plans_and_facilities(setup: &CampaignSetup) -> Vec<(SectorPlan, Vec<FacilityPlan>)> {
    let plans = setup.sectors.clone().unwrap_or_else(|| generated_plans(setup));
    let (of_the_contract, sectors) = (contract_facilities(setup), plans.len());
    let with_facilities = |(index, mut plan): (usize, SectorPlan)| {
        // The contract's facilities are dealt to the sectors in turn. A sector that lists its own gets none of them.
        let share = || of_the_contract.iter().skip(index).step_by(sectors).cloned().collect();
        let facilities = plan.facilities.take().unwrap_or_else(share);
        (plan, facilities)
    };
    plans.into_iter().enumerate().map(with_facilities).collect()
}

impl CampaignSetup {
    /// Whether the contract began with any facility to destroy.
    pub(super) fn has_enemy_objectives(&self) -> bool {
        let mut facilities = plans_and_facilities(self).into_iter().flat_map(|(_, facilities)| facilities);
        facilities.any(|facility| facility.objective && facility.owner == Owner::Enemy)
    }
}

/// Enough sectors for the required forces. The last takes those that are left over.
fn generated_plans(setup: &CampaignSetup) -> Vec<SectorPlan> {
    let required = setup.contract.required_forces;
    let per_sector = setup.numbers.sectors.forces;
    let shares = (0..required).step_by(per_sector as usize).map(|placed| (required - placed).min(per_sector));
    shares.enumerate().map(|(index, forces)| SectorPlan::generated(index, forces, &setup.numbers)).collect()
}

/// The facilities that the type of contract calls for.
fn contract_facilities(setup: &CampaignSetup) -> Vec<FacilityPlan> {
    let contract = setup.contract_type();
    let mut facilities = Vec::new();
    for (per_force, owner, objective) in [
        (contract.allied_objectives, Owner::Allied, true),
        (contract.enemy_objectives, Owner::Enemy, true),
        (contract.enemy_others, Owner::Enemy, false),
    ] {
        let rounded_down = (per_force * f64::from(setup.contract.required_forces)) as usize;
        let least = usize::from(objective && per_force > 0.0);
        facilities.extend(std::iter::repeat_n(
            FacilityPlan { kind: None, name: None, owner, objective, hex: None },
            rounded_down.max(least),
        ));
    }
    facilities
}

fn lay_out_sector(
    index: usize,
    plan: &SectorPlan,
    facilities: &[FacilityPlan],
    setup: &CampaignSetup,
    dice: &mut impl Dice,
) -> Sector {
    let contract = setup.contract_type();
    let mut draw = |list: &[i32], what: &str| {
        list[one_of(dice, list.len(), format_args!("the {what} of {}", plan.name))]
    };
    let mut sector = Sector {
        name: plan.name.clone(),
        required_forces: plan.required_forces,
        width: plan.width,
        height: plan.height,
        scenario_chance: plan.scenario_chance.unwrap_or_else(|| draw(&contract.chances, "scenario chance")),
        deployment_days: plan.deployment_days.unwrap_or_else(|| draw(&contract.days, "deployment time")),
        facilities: Vec::new(),
    };
    let kinds = &setup.numbers.facilities;
    // Those with a hex of their own come first, so that no drawn hex can take it.
    for FacilityPlan { kind, name, owner, objective, hex } in
        facilities.iter().cloned().shared_sorted_by_key(|plan| plan.hex.is_none())
    {
        let of_scenarios = setup.opening.scenarios.iter().filter(|scenario| scenario.sector == index);
        let of_facilities = || sector.facilities.iter().map(|facility| facility.hex);
        let taken = of_facilities().chain(of_scenarios.map(|scenario| scenario.hex));
        // In a full sector, it shares a scenario's hex.
        let hex = hex
            .or_else(|| other_hex(dice, &sector, taken))
            .or_else(|| other_hex(dice, &sector, of_facilities()));
        let Some(hex) = hex else { break };
        let kind =
            kind.unwrap_or_else(|| one_of(dice, kinds.len(), format_args!("the kind of facility at {hex}")));
        let kind = kinds.keys()[kind].clone();
        sector.facilities.push(Facility {
            kind,
            name,
            hex,
            owner,
            objective,
            was_allied: owner == Owner::Allied,
        });
    }
    sector
}
