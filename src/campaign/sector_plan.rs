//! A sector as a starter describes it, before the dice fill in what it leaves out.

use super::hex::{Hex, Owner};
use super::numbers::{BUILT_IN, Numbers, count, percent};
use crate::input::{Node, Result};
use crate::keys::{Keys, Shape, flag, keys, name_from, table, text, unread, whole};
use crate::text::fold;

const NAMES: [&str; 8] = ["Alpha", "Beta", "Gamma", "Delta", "Epsilon", "Zeta", "Eta", "Theta"];

keys! {
    pub struct SectorKeys {
        /// What your orders call the sector.
        name: Option<String> = text().optional().otherwise("Alpha, Beta and so on"),
        /// The sector's share of the contract's required forces.
        required_forces: Option<i32> = whole(1..=100).optional().otherwise("generated"),
        /// Its width in hexes.
        width: Option<u8> = whole(1..=Hex::COLUMNS).optional().otherwise("generated"),
        /// Its height in hexes.
        height: Option<u8> = whole(1..=Hex::COLUMNS).optional().otherwise("generated"),
        /// Its scenario chance, in percent.
        scenario_chance: Option<i32> = percent().optional().otherwise("generated"),
        /// For how many days a force that is deployed there is away.
        deployment_days: Option<i32> = count().optional().otherwise("generated"),
        /// Its facilities.
        facilities: Option<Node> = table::<FacilityKeys>()
            .any_number()
            .unread()
            .optional().otherwise("generated"),
    }

    struct FacilityKeys {
        /// The kind of facility.
        kind: Option<Node> = name_from(&BUILT_IN, &["facilities"]).optional().otherwise("generated"),
        /// What the log calls it.
        name: Option<String> = text().optional().otherwise("its kind"),
        /// Who holds it at the start.
        owner: Owner = Owner::declare(),
        /// Holding it is one of the contract's objectives.
        objective: bool = flag().default(false),
        /// Its hex, such as `C4`.
        hex: Option<Node> = unread(Shape::Text).optional().otherwise("generated"),
    }
}

#[derive(Clone)]
pub struct SectorPlan {
    pub name: String,
    pub required_forces: i32,
    pub width: u8,
    pub height: u8,
    pub scenario_chance: Option<i32>,
    pub deployment_days: Option<i32>,
    /// `None` if the starter lists none. The sector then gets a share of the contract's.
    pub facilities: Option<Vec<FacilityPlan>>,
}

#[derive(Clone)]
pub struct FacilityPlan {
    /// Its position among the kinds in the rules.
    pub kind: Option<usize>,
    pub name: Option<String>,
    pub owner: Owner,
    pub objective: bool,
    pub hex: Option<Hex>,
}

impl SectorPlan {
    /// The sector with this index, about as wide as it is high, with nothing else decided.
    pub fn generated(index: usize, required_forces: i32, numbers: &Numbers) -> Self {
        let hexes = required_forces * numbers.sectors.hexes_per_force;
        let side = |length: i32| length.min(Hex::COLUMNS.into()) as u8;
        Self {
            name: NAMES.get(index).map_or_else(|| format!("Sector {}", index + 1), |&name| name.to_owned()),
            required_forces,
            width: side(hexes / hexes.isqrt()),
            height: side(hexes.isqrt()),
            scenario_chance: None,
            deployment_days: None,
            facilities: None,
        }
    }

    /// `required_forces` is the contract's.
    pub fn read_all(listed: &[Node], numbers: &Numbers, required_forces: i32) -> Result<Vec<Self>> {
        let per_sector = numbers.sectors.forces;
        let mut plans: Vec<Self> = Vec::new();
        for (index, node) in listed.iter().enumerate() {
            let share = (required_forces - index as i32 * per_sector).clamp(1, per_sector);
            let plan = Self::read(node, index, share, numbers)?;
            if plans.iter().any(|other| fold(&other.name) == fold(&plan.name)) {
                return Err(node.error("two sectors have this name").hint("rename one"));
            }
            plans.push(plan);
        }
        Ok(plans)
    }

    fn read(node: &Node, index: usize, default_forces: i32, numbers: &Numbers) -> Result<Self> {
        let keys = SectorKeys::read(node)?;
        let generated = Self::generated(index, keys.required_forces.unwrap_or(default_forces), numbers);
        let mut plan = Self {
            name: keys.name.unwrap_or(generated.name),
            width: keys.width.unwrap_or(generated.width),
            height: keys.height.unwrap_or(generated.height),
            scenario_chance: keys.scenario_chance,
            deployment_days: keys.deployment_days,
            ..generated
        };
        plan.facilities = keys.facilities.map(|listed| plan.read_facilities(&listed, numbers)).transpose()?;
        Ok(plan)
    }

    fn read_facilities(&self, listed: &Node, numbers: &Numbers) -> Result<Vec<FacilityPlan>> {
        let hexes = usize::from(self.width) * usize::from(self.height);
        let mut facilities = Vec::new();
        for node in listed.list(0..=hexes, "no more facilities than hexes")? {
            let FacilityKeys { kind, name, owner, objective, hex } = FacilityKeys::read(node)?;
            let kind = kind.map(|kind| facility_kind(&kind, numbers)).transpose()?;
            let hex = hex.map(|hex| self.free_hex(&hex, &facilities)).transpose()?;
            facilities.push(FacilityPlan { kind, name, owner, objective, hex });
        }
        Ok(facilities)
    }

    /// Reads a hex of this sector that none of the `others` has.
    fn free_hex(&self, node: &Node, others: &[FacilityPlan]) -> Result<Hex> {
        self.hex(node, "facility", |hex| others.iter().all(|other| other.hex != Some(hex)))
    }

    /// Reads a hex of this sector that `is_free` of any other such `thing`.
    pub fn hex(&self, node: &Node, thing: &str, is_free: impl Fn(Hex) -> bool) -> Result<Hex> {
        let last = Hex { column: self.width - 1, row: self.height - 1 };
        let is_allowed = |hex: &Hex| hex.column <= last.column && hex.row <= last.row && is_free(*hex);
        let hex = node.as_text().and_then(Hex::parse).filter(is_allowed);
        hex.ok_or_else(|| {
            node.refusal().hint(format!("use a hex from A1 to {last} that no other {thing} has"))
        })
    }
}

/// Takes the American spelling of "centre" too.
fn facility_kind(node: &Node, numbers: &Numbers) -> Result<usize> {
    node.with_text(fold(node.text()?).replace("center", "centre"))
        .word(numbers.facilities.keys().map(String::as_str))
}
