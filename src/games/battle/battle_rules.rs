//! Battles between regiments that another part of Sandtable keeps, such as a campaign.

use std::sync::Arc;

use super::KIND;
use super::army::Army;
use super::numbers::Numbers;
use super::record::BattleRecord;
use super::roster::{Regiment, Roster};
use super::setup::{Battle, Terrain};
use super::stacks::Vectors;
use super::terms::{BattleType, BySide};
use crate::dice::Dice;
use crate::game::{Game, Log};
use crate::input::{Node, Result};

/// The battle game's numbers, read once for many battles.
pub struct BattleRules(Arc<Numbers>);

impl BattleRules {
    /// `roster` lists kinds to add, as in a scenario.
    pub fn read(numbers: &Node, roster: Option<&Node>) -> Result<Self> {
        let (mut numbers, _) = Numbers::under(None, numbers, &KIND.numbers)?;
        if let Some(listed) = roster {
            numbers.roster = numbers.roster.with(listed)?;
        }
        Ok(Self(Arc::new(numbers)))
    }

    pub fn roster(&self) -> &Roster {
        &self.0.roster
    }

    /// Each side needs a lead that is there from the start, and each regiment some units.
    pub fn field_battle(
        &self,
        sides: BySide<Vec<Regiment>>,
        rout_iterations: u32,
        dice: &mut impl Dice,
        log: &mut impl Log,
    ) -> BattleRecord {
        let army = |regiments| Army::new(regiments, &self.0, 1.0);
        let battle = Battle {
            numbers: self.0.clone(),
            vectors: Vectors::widest(),
            rule_set: None,
            given_type: Some(BattleType::Field),
            armies: BySide::new(army(sides.attackers), army(sides.defenders)),
            terrain: Terrain::OPEN,
            place: None,
            rout_iterations,
            max_iterations: self.0.ending.max_iterations,
            rerolls_dice: false,
            withdraws_at: BySide::default(),
            ratio: None,
            strength_factors: BySide::new(1.0, 1.0),
        };
        let mut state = battle.start(dice, log);
        while !battle.is_over(&state) {
            battle.step(&mut state, dice, log);
        }
        BattleRecord::new(&battle, &state)
    }
}
