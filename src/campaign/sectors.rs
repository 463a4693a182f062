//! Lays out a contract's sectors and facilities, and finds free hexes in them.

use std::fmt;

use itertools::Itertools;

use super::CampaignSetup;
use super::numbers::{Numbers, percent};
use super::starter::part;
use super::state::{Facility, Hex, Owner, Sector};
use crate::dice::{Dice, Die};
use crate::input::{Node, Result};
use crate::text::fold;

const NAMES: [&str; 8] = ["Alpha", "Beta", "Gamma", "Delta", "Epsilon", "Zeta", "Eta", "Theta"];

/// A sector as a starter lists it. What it leaves out is drawn.
#[derive(Clone)]
pub struct SectorPlan {
    name: String,
    required_forces: i32,
    size: (u8, u8),
    chance: Option<i32>,
    days: Option<i32>,
    facilities: Vec<FacilityPlan>,
    /// Whether it takes a share of the contract's facilities, for want of a list.
    is_dealt: bool,
}

#[derive(Clone)]
struct FacilityPlan {
    kind: Option<usize>,
    owner: Owner,
    objective: bool,
    hex: Option<Hex>,
}

/// One of `count` things, counted from 0.
pub fn one_of(dice: &mut impl Dice, count: usize, reason: fmt::Arguments) -> usize {
    if count < 2 { 0 } else { dice.roll(Die { sides: count as u32, lowest: 1 }, reason) as usize - 1 }
}

/// A hex that is none of those `taken`, each as likely as another.
pub fn other_hex(dice: &mut impl Dice, sector: &Sector, taken: impl Iterator<Item = Hex>) -> Option<Hex> {
    let width = usize::from(sector.width);
    let taken = taken
        .map(|hex| usize::from(hex.row) * width + usize::from(hex.column))
        .sorted_unstable()
        .dedup()
        .collect_vec();
    let free = Some(width * usize::from(sector.height) - taken.len()).filter(|&free| free > 0)?;
    let drawn = one_of(dice, free, format_args!("a hex of {}", sector.name));
    let place = taken.into_iter().fold(drawn, |place, taken| place + usize::from(taken <= place));
    Some(Hex { column: (place % width) as u8, row: (place / width) as u8 })
}

impl SectorPlan {
    fn new(number: usize, required_forces: i32, numbers: &Numbers) -> Self {
        let hexes = required_forces * numbers.sectors.hexes_per_force;
        let side = |length: i32| length.min(Hex::COLUMNS.into()) as u8;
        Self {
            name: NAMES.get(number).map_or_else(|| format!("Sector {}", number + 1), |&name| name.to_owned()),
            required_forces,
            size: (side(hexes / hexes.isqrt()), side(hexes.isqrt())),
            chance: None,
            days: None,
            facilities: Vec::new(),
            is_dealt: true,
        }
    }

    pub fn read_all(node: &Node, numbers: &Numbers, required_forces: i32) -> Result<Vec<Self>> {
        let listed = node.list(1..=100, "1 to 100 sectors")?;
        let read = |(number, node): (usize, &Node)| {
            let left = required_forces - number as i32 * numbers.sectors.forces;
            Self::read(node, number, left.clamp(1, numbers.sectors.forces), numbers)
        };
        let plans = listed.iter().enumerate().map(read).collect::<Result<Vec<_>>>()?;
        match plans.iter().zip(listed).duplicates_by(|(plan, _)| fold(&plan.name)).next() {
            Some((_, node)) => Err(node.error("two sectors have this name").hint("rename one")),
            None => Ok(plans),
        }
    }

    fn read(node: &Node, number: usize, usual_forces: i32, numbers: &Numbers) -> Result<Self> {
        let fields = part(
            node,
            &[
                "name",
                "required_forces",
                "width",
                "height",
                "scenario_chance",
                "deployment_days",
                "facilities",
            ],
        )?;
        let usual = Self::new(
            number,
            fields.read("required_forces", |forces| forces.whole(1..=100))?.unwrap_or(usual_forces),
            numbers,
        );
        let side = |key, usual| Ok(fields.read(key, |side| side.whole(1..=Hex::COLUMNS))?.unwrap_or(usual));
        let size = (side("width", usual.size.0)?, side("height", usual.size.1)?);
        let room = usize::from(size.0) * usize::from(size.1);
        let mut facilities: Vec<FacilityPlan> = Vec::new();
        for listed in fields
            .read("facilities", |all| all.list(0..=room, "no more facilities than hexes"))?
            .unwrap_or_default()
        {
            let fields = listed.fields(&["kind", "owner", "objective", "hex"])?;
            let is_free = |hex: &Hex| {
                hex.column < size.0
                    && hex.row < size.1
                    && facilities.iter().all(|other| other.hex != Some(*hex))
            };
            let last = Hex { column: size.0 - 1, row: size.1 - 1 };
            let hex = |node: &Node| {
                node.as_text().and_then(Hex::parse).filter(is_free).ok_or_else(|| {
                    node.refusal().hint(format!("use a hex from A1 to {last} that no other facility has"))
                })
            };
            let kind = |kind: &Node| {
                kind.with_text(fold(kind.text()?).replace("center", "centre"))
                    .word(numbers.facilities.keys().map(String::as_str))
            };
            facilities.push(FacilityPlan {
                kind: fields.read("kind", kind)?,
                owner: Owner::read(fields.need("owner")?)?,
                objective: fields.is_set("objective")?,
                hex: fields.read("hex", hex)?,
            });
        }
        Ok(Self {
            name: fields.read("name", Node::text)?.map_or(usual.name, str::to_owned),
            required_forces: usual.required_forces,
            chance: fields.read("scenario_chance", percent)?,
            days: fields.read("deployment_days", percent)?,
            size,
            facilities,
            is_dealt: fields.get("facilities").is_none(),
        })
    }

    /// The listed sectors, or the contract's own. Its facilities are dealt round, and a sector that
    /// lists its own passes up its share.
    fn all(setup: &CampaignSetup) -> Vec<Self> {
        let (numbers, kind, required) =
            (&setup.numbers, setup.contract_type(), setup.contract.required_forces);
        let shares = (0..required)
            .step_by(numbers.sectors.forces as usize)
            .map(|given| (required - given).min(numbers.sectors.forces));
        let usual =
            || shares.enumerate().map(|(number, forces)| Self::new(number, forces, numbers)).collect();
        let mut plans = setup.sectors.clone().unwrap_or_else(usual);
        let lots = [
            (kind.allied_objectives, Owner::Allied, true),
            (kind.enemy_objectives, Owner::Enemy, true),
            (kind.enemy_others, Owner::Enemy, false),
        ];
        let facilities = lots.into_iter().flat_map(|(per_force, owner, objective)| {
            let count =
                ((per_force * f64::from(required)) as usize).max((objective && per_force > 0.0).into());
            std::iter::repeat_n(FacilityPlan { kind: None, owner, objective, hex: None }, count)
        });
        for (sector, facility) in (0..plans.len()).cycle().zip(facilities) {
            let plan = &mut plans[sector];
            plan.facilities.extend(plan.is_dealt.then_some(facility));
        }
        plans
    }

    fn lay_out(&self, setup: &CampaignSetup, dice: &mut impl Dice) -> Sector {
        let (kind, name) = (setup.contract_type(), &self.name);
        let mut drawn =
            |list: &[i32], what: &str| list[one_of(dice, list.len(), format_args!("the {what} of {name}"))];
        let mut sector = Sector {
            name: name.clone(),
            required_forces: self.required_forces,
            width: self.size.0,
            height: self.size.1,
            scenario_chance: self.chance.unwrap_or_else(|| drawn(&kind.chances, "scenario chance")),
            deployment_days: self.days.unwrap_or_else(|| drawn(&kind.days, "deployment time")),
            facilities: Vec::new(),
        };
        for plan in self.facilities.iter().sorted_by_key(|plan| plan.hex.is_none()) {
            let taken = sector.facilities.iter().map(|facility| facility.hex);
            let Some(hex) = plan.hex.or_else(|| other_hex(dice, &sector, taken)) else { break };
            let kinds = &setup.numbers.facilities;
            let kind = plan
                .kind
                .unwrap_or_else(|| one_of(dice, kinds.len(), format_args!("the kind of facility at {hex}")));
            let (owner, objective) = (plan.owner, plan.objective);
            sector.facilities.push(Facility {
                kind: kinds.keys()[kind].clone(),
                hex,
                owner,
                objective,
                was_allied: owner == Owner::Allied,
            });
        }
        sector
    }
}

pub fn lay_out(setup: &CampaignSetup, dice: &mut impl Dice) -> Vec<Sector> {
    SectorPlan::all(setup).iter().map(|plan| plan.lay_out(setup, dice)).collect()
}
