//! Reads a battle scenario.

use std::collections::HashSet;
use std::sync::Arc;

use super::KIND;
use super::army::Army;
use super::numbers::{self, Numbers};
use super::ratio::OddsRatio;
use super::roster::Regiment;
use super::stacks::Vectors;
use super::terms::{BattleType, Biome, BySide, Side};
use crate::input::{Error, Fields, Node, Result};
use crate::text::{shorten, thousands};

pub const KEYS: [&str; 13] = [
    "rules",
    "type",
    "attackers",
    "defenders",
    "roster",
    "terrain",
    "rout_iterations",
    "max_iterations",
    "place",
    "reroll_dice",
    "withdraw_at",
    "strength_factor",
    "ratio",
];

const REGIMENT_LIMIT: usize = 10_000;

/// The defenders' ground.
pub struct Terrain {
    pub walls: bool,
    pub citadel: bool,
    pub biome: u32,
}

/// A valid set-up, with the numbers that it is fought by.
pub struct Battle {
    pub numbers: Arc<Numbers>,
    pub vectors: Vectors,
    /// Its name, unless it is the usual one.
    pub rule_set: Option<String>,
    pub given_type: Option<BattleType>,
    pub armies: BySide<Army>,
    pub terrain: Terrain,
    pub place: Option<String>,
    pub rout_iterations: u32,
    pub max_iterations: u32,
    pub rerolls_dice: bool,
    /// The share of its heads at whose loss a side leaves.
    pub withdraws_at: BySide<Option<f64>>,
    pub strength_factors: BySide<f64>,
    /// What the attackers have been scaled to.
    pub ratio: Option<OddsRatio>,
}

impl Battle {
    pub fn read(scenario: Fields, rules: &Node) -> Result<Self> {
        let (mut numbers, rule_set) = Numbers::under(scenario.get("rules"), rules, &KIND.numbers)?;
        if let Some(listed) = scenario.get("roster") {
            listed.items().iter().try_for_each(|item| not_in_a_table(item, &["type"]))?;
            numbers.roster = numbers.roster.with(listed)?;
        }
        let factors = for_each_side(scenario.get("strength_factor"), |factor| factor.number(0.001..=1000.0))?;
        let strength_factors = BySide::from_fn(|side| factors[side].unwrap_or(1.0));
        let listed = BySide::try_from_fn(|side| scenario.need(side.word()))?;
        if listed.attackers.items().len() + listed.defenders.items().len() > REGIMENT_LIMIT {
            return Err(too_many_regiments().at(listed.defenders.place()));
        }
        let mut ids = HashSet::new();
        let mut sides = BySide::try_from_fn(|side| regiments(listed[side], &numbers, &mut ids))?;
        let ratio = scenario.read("ratio", |ratio| OddsRatio::impose(ratio, &mut sides, &numbers.roster))?;
        let armies = BySide::from_fn(|side| {
            Army::new(std::mem::take(&mut sides[side]), &numbers, strength_factors[side])
        });
        let iterations = |key, usual| Ok(scenario.read(key, numbers::iterations)?.unwrap_or(usual));
        Ok(Self {
            given_type: scenario.read("type", BattleType::read)?,
            terrain: Terrain::read(scenario.get("terrain"))?,
            place: scenario.read("place", Node::text)?.map(str::to_owned),
            rout_iterations: iterations("rout_iterations", numbers.ending.rout_iterations)?,
            max_iterations: iterations("max_iterations", numbers.ending.max_iterations)?,
            rerolls_dice: scenario.is_set("reroll_dice")?,
            withdraws_at: for_each_side(scenario.get("withdraw_at"), Node::share)?,
            strength_factors,
            ratio,
            armies,
            rule_set,
            numbers: Arc::new(numbers),
            vectors: Vectors::widest(),
        })
    }
}

fn too_many_regiments() -> Error {
    Error::new(format!(
        "this battle has more regiments than the limit of {}",
        thousands(REGIMENT_LIMIT as u64)
    ))
}

/// Refuses the scenario's own keys in a table, apart from those that it has `too`.
fn not_in_a_table(table: &Node, too: &[&str]) -> Result<()> {
    let keys: Vec<&str> = KEYS.into_iter().filter(|key| !too.contains(key)).collect();
    table.without_scenario_keys(&keys).map(drop)
}

fn regiments(node: &Node, numbers: &Numbers, ids: &mut HashSet<String>) -> Result<Vec<Regiment>> {
    let listed = node.list(1..=usize::MAX, "one regiment or more, each with a `name` and `units`")?;
    let read = |(number, item): (usize, &Node)| {
        not_in_a_table(item, &[])?;
        let regiment = Regiment::read(item, &numbers.roster)?;
        if number == 0 && regiment.is_late() {
            let error =
                item.entry("joins_after").unwrap_or(item).error("a side's first regiment cannot arrive late");
            return Err(error.hint("list first a regiment that is there from the start"));
        }
        match &regiment.id {
            Some(id) if !ids.insert(id.clone()) => Err(item
                .error(format!("two regiments have the id `{}`", shorten(id)))
                .hint("a regiment can fight only once")),
            _ => Ok(regiment),
        }
    };
    listed.iter().enumerate().map(read).collect()
}

/// An option that is given for either side, or both.
fn for_each_side(node: Option<&Node>, read: impl Fn(&Node) -> Result<f64>) -> Result<BySide<Option<f64>>> {
    let Some(node) = node else { return Ok(BySide::default()) };
    if !node.is_table() {
        return Err(node.refusal().hint(format!("say which side it is for, as in {}.defenders", node.key())));
    }
    not_in_a_table(node, &Side::WORDS)?;
    let fields = node.fields(&Side::WORDS)?;
    BySide::try_from_fn(|side| fields.read(side.word(), &read))
}

impl Terrain {
    pub(super) const OPEN: Self = Self { walls: false, citadel: false, biome: Biome::Grassland as u32 };

    fn read(node: Option<&Node>) -> Result<Self> {
        let Some(node) = node else { return Ok(Self::OPEN) };
        not_in_a_table(node, &[])?;
        let fields = node.fields(&["walls", "citadel", "biome"])?;
        Ok(Self {
            walls: fields.is_set("walls")?,
            citadel: fields.is_set("citadel")?,
            biome: fields.read("biome", numbers::biome)?.unwrap_or(Self::OPEN.biome),
        })
    }
}
