//! The keys of a battle scenario, apart from its armies.
//!
//! To add a key, declare it in [`BattleOptions`], and use `battle.options.KEY` in its rule.

use super::KIND;
use super::numbers::{biome, iterations};
use super::terms::{BattleType, BySide, Side, Works};
use crate::input::Node;
use crate::keys::{Declaration, flag, keys, number, rule_set, share, table, table_of, text};

keys! {
    #[derive(Clone)]
    pub struct BattleOptions {
        /// Where the battle is fought. It is used only in the battle's name.
        place: Option<String> = text().optional().on_main_form(),
        /// The type of battle. The automatic one is decided by the two leads and the terrain.
        battle_type as "type": Option<BattleType> = BattleType::declare().optional().otherwise("automatic").not_mentioned().on_main_form(),
        /// The defenders' ground. It helps to decide the type of battle. Under the `historical` rules, walls and a citadel also strengthen the defenders in a siege.
        terrain: Terrain = table().default_empty(),
        /// The defenders' posture in the field: `prepared` is hasty earthworks, and `fortified` is lasting lines. It counts under the `historical` rules.
        works: Works = Works::declare().default("none").example("'prepared'").not_mentioned(),
        /// The rule set: `wiki` follows the Fantasy Map Generator's wiki, `app` has the numbers of the generator itself, and `historical` has the losses and upsets of real battles.
        rules: Node = rule_set(&KIND.numbers).example("'app'"),
        /// A side is routed once it has retreated, withdrawn, fled or been surrendering in this many iterations.
        rout_iterations: Option<u32> = ending_override("rout_iterations").label("Iterations to a rout"),
        /// The battle stops after this many iterations.
        max_iterations: Option<u32> = ending_override("max_iterations").label("Most iterations"),
        /// Roll both sides' dice again for each iteration.
        reroll_dice: bool = flag().default(false).mention("dice rolled for each iteration").label("New dice each iteration"),
        /// A side leaves the field once it has lost this share of its units, counted by heads.
        withdraw_at: BySide<Option<f64>> =
            by_side(|side| share().optional().otherwise("never").label(format!("{} withdraw at (% lost)", side.heading())))
                .example("{ attackers = '40%' }"),
        /// Multiplies a side's strength, to stand for walls, high ground or a great commander.
        strength_factor: BySide<f64> = strength_factor(),
        /// A side's opening morale, from 0 to 100, in place of the one that the odds and its distance from home would give.
        morale: BySide<Option<f64>> =
            by_side(|side| number(0.0..=100.0).optional().otherwise("automatic").label(format!("{}' morale", side.heading())))
                .example("{ attackers = 60 }"),
    }

    #[derive(Clone)]
    pub struct Terrain {
        /// The defenders are behind walls, which makes the battle a siege.
        walls: bool = flag().default(false).short_name("walls", "Walls").on_main_form(),
        /// The defenders have a citadel, which makes the battle a siege.
        citadel: bool = flag().default(false).short_name("citadel", "Citadel").on_main_form(),
        /// The biome, by its name or by the generator's number for it. Forests, taiga and wetland allow an ambush.
        biome: u32 = biome().default("grassland").example("'taiga'").short_name("biome", "Biome").on_main_form(),
    }
}

/// Overrides one of the rules' numbers. The summary mentions it only if it differs from that number.
fn ending_override(key: &str) -> Declaration<Option<u32>> {
    let built_in =
        KIND.numbers.entry("ending").and_then(|ending| ending.entry(key)).expect("the rules have it");
    iterations().optional().inherited(built_in).not_mentioned()
}

pub fn strength_factor() -> Declaration<BySide<f64>> {
    by_side(|side| number(0.001..=1000.0).default(1).label(format!("{}' strength ×", side.heading())))
        .example("{ defenders = 1.5 }")
}

/// An option that is given for either side, for both or for neither.
pub fn by_side<T: Copy + 'static>(declare: impl Fn(Side) -> Declaration<T>) -> Declaration<BySide<T>> {
    let sides = table_of(&Side::WORDS, |side| declare(Side::ALL[side]));
    let declared = Declaration::new(sides.key().shape.clone(), move |node| {
        if !node.is_table() {
            return Err(node
                .refusal()
                .hint(format!("say which side it is for, as in {}.defenders", node.key())));
        }
        let values = sides.read(node)?;
        Ok(BySide::from_fn(|side| values[side as usize]))
    });
    declared.default_empty()
}
