//! Lays out a contract's sectors and facilities with the dice, and finds free hexes in them.

use std::fmt;

use itertools::Itertools;

use super::hex::{Hex, Owner};
use super::sector_plan::{FacilityPlan, SectorPlan};
use super::setup::CampaignSetup;
use super::state::{Facility, Sector};
use crate::dice::{Dice, Die};

/// Picks one of `count` things, counted from 0. With no choice to make, it rolls no die.
pub fn one_of(dice: &mut impl Dice, count: usize, reason: fmt::Arguments) -> usize {
    if count < 2 { 0 } else { dice.roll(Die { sides: count as u32, lowest: 1 }, reason) as usize - 1 }
}

/// A hex that is none of those `taken`, each as likely as another.
pub fn other_hex(dice: &mut impl Dice, sector: &Sector, taken: impl Iterator<Item = Hex>) -> Option<Hex> {
    let width = usize::from(sector.width);
    let index_of = |hex: Hex| usize::from(hex.row) * width + usize::from(hex.column);
    let taken = taken.map(index_of).sorted_unstable().dedup().collect_vec();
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
    let plans = setup.sectors.clone().unwrap_or_else(|| generated_plans(setup));
    let of_the_contract = contract_facilities(setup);
    let lay_out = |(index, plan): (usize, &SectorPlan)| {
        // The contract's facilities are dealt to the sectors in turn. A sector that lists its own gets none of them.
        let share = || of_the_contract.iter().skip(index).step_by(plans.len()).cloned().collect();
        lay_out_sector(plan, &plan.facilities.clone().unwrap_or_else(share), setup, dice)
    };
    plans.iter().enumerate().map(lay_out).collect()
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
            FacilityPlan { kind: None, owner, objective, hex: None },
            rounded_down.max(least),
        ));
    }
    facilities
}

fn lay_out_sector(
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
    for &FacilityPlan { kind, owner, objective, hex } in
        facilities.iter().sorted_by_key(|plan| plan.hex.is_none())
    {
        let taken = sector.facilities.iter().map(|facility| facility.hex);
        let Some(hex) = hex.or_else(|| other_hex(dice, &sector, taken)) else { break };
        let kind =
            kind.unwrap_or_else(|| one_of(dice, kinds.len(), format_args!("the kind of facility at {hex}")));
        let kind = kinds.keys()[kind].clone();
        sector.facilities.push(Facility { kind, hex, owner, objective, was_allied: owner == Owner::Allied });
    }
    sector
}
