//! Regiment battles, as in Azgaar's Fantasy Map Generator.

mod about;
mod account;
mod added_regiment;
mod army;
mod battle_rules;
mod board;
mod card;
mod choices;
mod defenses;
mod fighting;
mod grids;
mod house_roster;
mod map_roster;
mod names;
mod notes;
mod numbers;
mod options;
mod orders;
mod phases;
mod ratio;
mod record;
mod roster;
mod setup;
mod stacks;
mod state;
mod story;
mod stragglers;
mod terms;
#[cfg(test)]
mod tests;
mod withdrawal;

use std::sync::{Arc, LazyLock, OnceLock};

use about::Outcome;
pub use battle_rules::{BattleRules, Ground};
use fighting::Fighting;
pub use map_roster::{power_of, unknown_type, usable_roster};
pub use names::all_names;
use numbers::Numbers;
pub use options::{by_side, strength_factor};
pub use orders::side;
pub use record::{BattleRecord, RegimentRecord, SideRecord};
pub use roster::{Regiment, UNIT_LIMIT, UnitKind, added_kinds, kind_of_unit, unit_counts};
use setup::Battle;
use stacks::StaticSimd;
use state::BattleState;
pub use story::ending;
pub use terms::{BattleType, Biome, BySide, Side, UnitType, Verdict, Winner, Works};

use crate::dice::Dice;
use crate::game::board::Board;
use crate::game::{Account, Game, GameKind, Log, OrderOptions, OrderText, Silent, TextGrid};
use crate::input::{Node, Result, Source, parse};
use crate::keys;

const RULES_FILE: &str = include_str!("../../../rules/battle.toml");

pub static KIND: GameKind = GameKind {
    name: "battle",
    rules_file: RULES_FILE,
    numbers: LazyLock::new(|| {
        parse(Source::new("the battle rules", RULES_FILE)).expect("the built-in rules parse")
    }),
    rules_keys: keys::rules_keys::<Numbers, Numbers>,
    keys: LazyLock::new(setup::all_keys),
    axes: OnceLock::new(),
    set_up: |scenario, numbers| Ok(Arc::new(Battle::read(scenario, numbers)?)),
};

impl Game for Battle {
    type State = BattleState;

    #[inline(always)]
    fn start(&self, dice: &mut impl Dice, log: &mut impl Log) -> BattleState {
        BattleState::new(fighting::open(self, dice, log))
    }

    #[inline(always)]
    fn step(&self, state: &mut BattleState, dice: &mut impl Dice, log: &mut impl Log) {
        Fighting::of(self, state, dice, log).iterate();
    }

    #[inline(always)]
    fn fight_on(&self, state: &mut BattleState, dice: &mut impl Dice) -> u64 {
        let before = state.field.iterations;
        // The vector instructions are chosen once for the whole battle, and not for each sum.
        fearless_simd::dispatch!(self.vectors.0, simd => {
            let log = &mut Silent;
            let mut fighting = Fighting::using(StaticSimd(simd), self, state, dice, log);
            while fighting.field.end.is_none() {
                fighting.iterate();
            }
        });
        (state.field.iterations - before).into()
    }

    fn is_over(&self, state: &BattleState) -> bool {
        state.field.end.is_some()
    }

    #[inline(always)]
    fn outcome(&self, state: &BattleState, values: &mut [i64]) {
        let field = state.result_field();
        let (winner, ending) = field.result();
        let outcome = Outcome {
            winner,
            losses: [field.forces.attackers.losses().into(), field.forces.defenders.losses().into()],
            iterations: field.iterations.into(),
            verdict: record::verdict(&self.numbers, field),
            ending,
            battle_type: field.battle_type,
        };
        values.copy_from_slice(&outcome.values());
    }

    fn can_go_on(&self, state: &BattleState) -> bool {
        !state.field.is_final()
    }

    fn obey(
        &self,
        state: &mut BattleState,
        order: OrderText,
        dice: &mut impl Dice,
        log: &mut impl Log,
    ) -> Result<()> {
        orders::obey(self, state, order, dice, log)
    }

    fn with_card(&self, player: usize, card: &[Node]) -> Result<Self> {
        let mut game = self.clone();
        game.play_by(Side::ALL[player], card)?;
        Ok(game)
    }

    fn options(&self, state: &BattleState, player: usize) -> Option<OrderOptions> {
        Some(choices::options(&state.field, Side::ALL[player]))
    }

    fn screen(&self, state: &BattleState) -> Vec<TextGrid> {
        grids::screen(self, state)
    }

    fn board(&self, state: &BattleState) -> Option<Board> {
        Some(board::board(self, state))
    }

    fn account(&self, state: &BattleState) -> Option<Account> {
        Some(account::account(self, state))
    }
}
