//! Reads a battle scenario into a set-up that is ready to fight.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use super::KIND;
use super::about::METRICS;
use super::army::Army;
use super::card::SIDES;
use super::numbers::Numbers;
use super::options::BattleOptions;
use super::ratio::OddsRatio;
use super::roster::{self, Regiment, RegimentKeys};
use super::stacks::DynamicSimd;
use super::terms::{BattleType, BySide, Side};
use super::withdrawal::WithdrawalRules;
use super::{defenses, house_roster};
use crate::game::Player;
use crate::input::{Error, Fields, Node, Result};
use crate::keys::{self, Declaration, Key, Keys, keys, table};
use crate::text::{shorten, thousands};

const REGIMENT_LIMIT: usize = 10_000;

keys! {
    struct ArmyKeys {
        /// The attackers' regiments. The first is their lead.
        attackers: Vec<Node> = regiment_list(),
        /// The defenders' regiments. The first is their lead.
        defenders: Vec<Node> = regiment_list(),
        /// More kinds of unit. One that is named like a usual kind replaces it.
        roster: Option<Node> = roster::added_kinds(),
        /// Scales the attackers to these odds, such as `3:2`, where a side's strength is each kind's count times its power.
        ratio: Option<Node> = OddsRatio::declare().optional().short_name("ratio", "Odds").label("Scale to odds of"),
    }
}

fn regiment_list() -> Declaration<Vec<Node>> {
    table::<RegimentKeys>()
        .unread()
        .list(1..=usize::MAX, "one regiment or more, each with a `name` and `units`")
}

/// Every key of a battle scenario.
pub fn all_keys() -> Vec<Key> {
    [ArmyKeys::keys(), BattleOptions::keys(), &SIDES.keys()].concat()
}

/// A valid set-up, with the numbers that it is fought by.
#[derive(Clone)]
pub struct Battle {
    pub numbers: Arc<Numbers>,
    pub vectors: DynamicSimd,
    pub armies: Arc<BySide<Army>>,
    pub options: BattleOptions,
    /// These two are the scenario's, or else the rules'.
    pub rout_iterations: u32,
    pub max_iterations: u32,
    /// For each type of battle, what the defenders' works or walls multiply their strength by.
    pub defense_factors: [f64; BattleType::COUNT],
    /// The rule set's name, unless it is the default one.
    pub rule_set: Option<String>,
    /// Words for each flag, number or word of the options that is not at its default.
    pub changed_values: Vec<String>,
    /// What the attackers have been scaled to.
    pub ratio: Option<OddsRatio>,
    pub players: Vec<Player>,
    /// `None` unless a side has a card.
    pub withdrawal: Option<BySide<WithdrawalRules>>,
}

impl Battle {
    /// `rules` is the rules file, with any house rules laid over it.
    pub fn read(scenario: Fields, rules: &Node) -> Result<Self> {
        let options = BattleOptions::from_fields(scenario)?;
        let ArmyKeys { attackers, defenders, roster, ratio } = ArmyKeys::from_fields(scenario)?;
        let is_from_a_map = attackers.iter().chain(&defenders).any(|regiment| regiment.entry("id").is_some());
        let (rules, roster) = match roster {
            Some(roster) if is_from_a_map => {
                let (rules, roster) = house_roster::lay_over(rules, &roster)?;
                (Cow::Owned(rules), Some(roster))
            }
            roster => (Cow::Borrowed(rules), roster),
        };
        let (mut numbers, rule_set) = Numbers::under(&options.rules, &rules, &KIND.numbers)?;
        if let Some(added) = &roster {
            numbers.roster = numbers.roster.with(added)?;
        }
        if let Some(one_too_many) = attackers.iter().chain(&defenders).nth(REGIMENT_LIMIT) {
            let limit = thousands(REGIMENT_LIMIT as u64);
            return Err(
                one_too_many.error(format!("this battle has more regiments than the limit of {limit}"))
            );
        }
        let listed = BySide::new(attackers, defenders);
        let mut ids = HashSet::new();
        let mut sides = BySide::try_from_fn(|side| read_side(&listed[side], &numbers, &mut ids))?;
        let ratio = ratio.map(|ratio| OddsRatio::impose(&ratio, &mut sides, &numbers.roster)).transpose()?;
        let mut changed_values = keys::changed_values(BattleOptions::keys(), scenario.node(), None);
        if let Some(roster) = roster.filter(|_| !is_from_a_map) {
            changed_values.extend(house_roster::overruled(&rules, &roster));
        }
        let players = SIDES.read(scenario, &*METRICS)?;
        let mut battle =
            Self { rule_set, changed_values, ratio, ..Self::new(Arc::new(numbers), sides, options) };
        for (side, player) in Side::ALL.into_iter().zip(&players) {
            if let Some(card) = &player.card {
                battle.play_by(side, card)?;
            }
        }
        Ok(Self { players, ..battle })
    }

    /// Each side needs a lead that is there from the start, and each regiment some units.
    pub(super) fn new(
        numbers: Arc<Numbers>,
        mut sides: BySide<Vec<Regiment>>,
        options: BattleOptions,
    ) -> Self {
        let army =
            |side| Army::new(std::mem::take(&mut sides[side]), &numbers, options.strength_factor[side]);
        Self {
            armies: Arc::new(BySide::from_fn(army)),
            vectors: DynamicSimd::widest(),
            rout_iterations: options.rout_iterations.unwrap_or(numbers.ending.rout_iterations),
            max_iterations: options.max_iterations.unwrap_or(numbers.ending.max_iterations),
            defense_factors: BattleType::ALL
                .map(|battle_type| defenses::factor(&numbers.defenses, &options, battle_type)),
            rule_set: None,
            changed_values: Vec::new(),
            ratio: None,
            players: Vec::new(),
            withdrawal: None,
            options,
            numbers,
        }
    }
}

/// `ids` has those of the regiments that have been read so far.
fn read_side(listed: &[Node], numbers: &Numbers, ids: &mut HashSet<String>) -> Result<Vec<Regiment>> {
    let mut regiments = Vec::new();
    for item in listed {
        let regiment = Regiment::read(item, &numbers.roster)?;
        if regiments.is_empty() && regiment.is_late() {
            return Err(late_lead(item));
        }
        if let Some(id) = &regiment.id
            && !ids.insert(id.clone())
        {
            let error = item.error(format!("two regiments have the id `{}`", shorten(id)));
            return Err(error.hint("a regiment can fight only once"));
        }
        regiments.push(regiment);
    }
    Ok(regiments)
}

fn late_lead(regiment: &Node) -> Error {
    let culprit = regiment.entry("joins_after").unwrap_or(regiment);
    culprit
        .error("a side's first regiment cannot arrive late")
        .hint("list first a regiment that is there from the start")
}
