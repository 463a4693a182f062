//! Field battles for another part of Sandtable, such as a campaign, which keeps its own regiments.

use std::sync::Arc;

use super::KIND;
use super::numbers::Numbers;
use super::options::BattleOptions;
use super::record::BattleRecord;
use super::roster::{Regiment, Roster};
use super::setup::Battle;
use super::terms::{BattleType, BySide};
use crate::dice::Dice;
use crate::game::{Game, Log, TrialSource};
use crate::input::{Node, Result};
use crate::keys::Keys;

/// The battle game's numbers and default options, read once for many battles.
pub struct BattleRules {
    numbers: Arc<Numbers>,
    options: BattleOptions,
}

impl BattleRules {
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
