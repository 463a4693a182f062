//! Submarines against a convoy: the tactical combat of *Steel Wolves*.

mod about;
mod board;
mod card;
mod choices;
mod display;
mod harm;
mod numbers;
mod orders;
mod rank;
mod record;
mod rounds;
mod salvo;
mod setup;
mod sharing;
mod state;
mod story;
mod tactics;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::{Arc, LazyLock, OnceLock};

pub use about::{METRICS, target_phrase};
use numbers::Doctrine;
pub use numbers::{Classes, NumberKeys, Promotion};
pub use record::{BoatFate, BoatRecord, CombatRecord, Sinking};
use rounds::Combat;
use setup::Convoy;
pub use setup::{BEST_SKIPPER, BoatKeys, ConvoyKeys, Target};
use state::{Boat, CombatState};
use tactics::Tactics;

use crate::dice::{Dice, SeededDice};
use crate::game::board::Board;
use crate::game::{Account, Describe, Game, GameKind, Log, OrderOptions, OrderText, Silent, TextGrid};
use crate::input::{Node, Result, Source, parse};
use crate::keys::{self, Keys};

const RULES_FILE: &str = include_str!("../../../rules/convoy.toml");

pub static KIND: GameKind = GameKind {
    name: "convoy",
    rules_file: RULES_FILE,
    numbers: LazyLock::new(|| {
        parse(Source::new("the convoy rules", RULES_FILE)).expect("the built-in rules parse")
    }),
    rules_keys: keys::rules_keys::<NumberKeys, Doctrine>,
    keys: LazyLock::new(|| [ConvoyKeys::keys(), &card::SIDES.keys()].concat()),
    axes: OnceLock::new(),
    set_up: |scenario, numbers| Ok(Arc::new(Convoy::read(scenario, numbers)?)),
};

impl Convoy {
    /// It takes the dice by value, so that those of a plain combat can stay in registers.
    #[cold]
    #[inline(never)]
    fn fight_on_with_tactics(&self, state: &mut CombatState, mut dice: SeededDice) {
        self.fight_on(state, &mut dice);
    }
}

impl Game for Convoy {
    type State = CombatState;

    #[inline(always)]
    fn start(&self, dice: &mut impl Dice, log: &mut impl Log) -> CombatState {
        rounds::open(self, dice, log)
    }

    #[inline(always)]
    fn step(&self, state: &mut CombatState, dice: &mut impl Dice, log: &mut impl Log) {
        Combat { game: self, state, dice, log }.round::<true>();
    }

    /// The plain doctrine gets a copy of the rules that is compiled without the tactics, and so pays nothing for them.
    #[inline(always)]
    fn fight_many(
        &self,
        from: Option<&CombatState>,
        dice: impl Iterator<Item = SeededDice>,
        mut finish: impl FnMut(&CombatState, u64) -> Result<()>,
    ) -> Result<()> {
        let is_plain = from.is_none() && self.tactics == Tactics::default();
        for mut dice in dice {
            let mut state = from.copied().unwrap_or_else(|| self.start(&mut dice, &mut Silent));
            let rounds_before = state.round;
            if !is_plain {
                self.fight_on_with_tactics(&mut state, dice.clone());
            }
            while !state.over {
                Combat { game: self, state: &mut state, dice: &mut dice, log: &mut Silent }.round::<false>();
            }
            finish(&state, (state.round - rounds_before).into())?;
        }
        Ok(())
    }

    fn obey(
        &self,
        state: &mut CombatState,
        mut order: OrderText,
        dice: &mut impl Dice,
        log: &mut impl Log,
    ) -> Result<()> {
        let verb = order.verb(self.orders())?;
        let boats = orders::boats_named(self, state, order)?;
        let mut combat = Combat { game: self, state, dice, log };
        match verb {
            "leave" => combat.recall(&boats),
            _ => combat.order_movement(&boats, verb == "inward")?,
        }
        Ok(())
    }

    fn with_card(&self, _: usize, card: &[Node]) -> Result<Self> {
        let mut game = self.clone();
        game.play_by(card)?;
        Ok(game)
    }

    fn options(&self, state: &CombatState, _: usize) -> Option<OrderOptions> {
        Some(choices::options(self, state))
    }

    fn board(&self, state: &CombatState) -> Option<Board> {
        Some(board::board(self, state))
    }

    fn screen(&self, state: &CombatState) -> Vec<TextGrid> {
        vec![record::standing(self, state)]
    }

    fn account(&self, state: &CombatState) -> Option<Account> {
        Some(record::account(self, state))
    }

    fn is_over(&self, state: &CombatState) -> bool {
        state.over
    }

    #[inline(always)]
    fn outcome(&self, state: &CombatState, values: &mut [i64]) {
        // In the order of the metrics in about.rs.
        let mut totals = [0, state.ships_sunk.into(), state.ships_damaged.into(), 0, 0, 0, 0, 0];
        let [tons, _, _, spotted, damaged, rtb, sunk, promoted] = &mut totals;
        for boat in &state.boats[..self.pack] {
            let afloat_and = |mark: fn(&Boat) -> bool| i64::from(!boat.sunk & mark(boat));
            *tons += i64::from(boat.tons);
            *spotted += afloat_and(|boat| boat.spotted);
            *damaged += afloat_and(Boat::is_damaged);
            *rtb += afloat_and(|boat| boat.rtb);
            *sunk += i64::from(boat.sunk);
            *promoted += i64::from(boat.is_promoted(&self.numbers.promotion));
        }
        values.copy_from_slice(&totals);
    }
}
