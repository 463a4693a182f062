//! Battles for another part of Sandtable, such as a campaign or a war, which keeps its own regiments.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;

use super::map_roster::usable_roster;
use super::numbers::Numbers;
use super::options::{BattleOptions, Terrain};
use super::record::BattleRecord;
use super::roster::{Regiment, Roster};
use super::setup::Battle;
use super::terms::{BattleType, BySide, Winner, Works};
use super::{KIND, house_roster};
use crate::dice::Dice;
use crate::game::{Game, Log, Silent, TrialSource};
use crate::input::{Node, Result};
use crate::keys::Keys;
use crate::world::World;

/// The battle game's numbers and default options, read once for many battles.
pub struct BattleRules {
    numbers: Arc<Numbers>,
    options: BattleOptions,
}

/// Where a battle is fought.
pub struct Ground {
    /// `None` leaves it to the leads and the rest of the ground.
    pub battle_type: Option<BattleType>,
    pub biome: u32,
    pub works: Works,
    pub walls: bool,
    pub citadel: bool,
}

/// A battle's result, with no record of how it went.
pub struct BareResult {
    pub battle_type: BattleType,
    pub winner: Winner,
    /// For each kind of each regiment, in the order in which they were given.
    pub survivors: BySide<Vec<u64>>,
}

impl BattleRules {
    /// With a map's kinds of unit, under the chosen rule set.
    pub fn for_map(world: &World, house_rules: &Node, rule_set: &Node) -> Result<Self> {
        let roster =
            Node::from_json("roster", "the map's roster", &json!(usable_roster(world).collect_vec()));
        let (rules, roster) = house_roster::lay_over(&KIND.numbers.overlaid(house_rules), &roster)?;
        let (mut numbers, _) = Numbers::under(rule_set, &rules, &KIND.numbers)?;
        numbers.roster = numbers.roster.with(&roster)?;
        Ok(Self { numbers: Arc::new(numbers), options: BattleOptions::read(&Node::empty_table())? })
    }

    /// Fights a battle to its end, with no log. Each side needs a regiment, and each regiment some units.
    pub fn fight(&self, sides: BySide<Vec<Regiment>>, ground: Ground, dice: &mut impl Dice) -> BareResult {
        let Ground { battle_type, biome, works, walls, citadel } = ground;
        let options = BattleOptions {
            battle_type,
            works,
            terrain: Terrain { walls, citadel, biome },
            ..self.options.clone()
        };
        let battle = Battle::new(self.numbers.clone(), sides, options);
        // One copy of the rules serves every kind of dice, which keeps the app small.
        let mut dice: &mut dyn Dice = dice;
        let mut state = battle.start(&mut dice, &mut Silent);
        while !battle.is_over(&state) {
            battle.step(&mut state, &mut dice, &mut Silent);
        }
        let survivors = |side| {
            let stacks = battle.armies[side].regiments.iter().map(|regiment| regiment.units.len()).sum();
            state.field.forces[side].survivors.all()[..stacks].iter().map(|&count| count as u64).collect()
        };
        BareResult {
            battle_type: state.field.battle_type,
            winner: state.field.result().0,
            survivors: BySide::from_fn(survivors),
        }
    }

    /// `roster` lists kinds of unit to add, as in a scenario.
    pub fn read(rules: &Node, roster: Option<&Node>) -> Result<Self> {
        let options = BattleOptions::read(&Node::empty_table())?;
        let (mut numbers, _) = Numbers::under(&options.rules, rules, &KIND.numbers)?;
        if let Some(added) = roster {
            numbers.roster = numbers.roster.with(added)?;
        }
        Ok(Self { numbers: Arc::new(numbers), options })
    }

    pub fn roster(&self) -> &Roster {
        &self.numbers.roster
    }

    /// Fights a battle to its end. Each side needs a lead that is there from the start, and each regiment some units.
    pub fn field_battle(
        &self,
        sides: BySide<Vec<Regiment>>,
        rout_iterations: u32,
        dice: &mut impl Dice,
        log: &mut impl Log,
    ) -> BattleRecord {
        let battle = self.set_up(sides, rout_iterations);
        let mut state = battle.start(dice, log);
        while !battle.is_over(&state) {
            battle.step(&mut state, dice, log);
        }
        BattleRecord::new(&battle, &state)
    }

    /// The same battle as a game, for its odds.
    pub fn field_battle_game(
        &self,
        sides: BySide<Vec<Regiment>>,
        rout_iterations: u32,
    ) -> impl TrialSource + use<> {
        self.set_up(sides, rout_iterations)
    }

    fn set_up(&self, sides: BySide<Vec<Regiment>>, rout_iterations: u32) -> Battle {
        let options = BattleOptions {
            battle_type: Some(BattleType::Field),
            rout_iterations: Some(rout_iterations),
            ..self.options.clone()
        };
        Battle::new(self.numbers.clone(), sides, options)
    }
}
