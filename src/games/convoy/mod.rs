//! Submarines against a convoy: the tactical combat of *Steel Wolves*.

mod about;
mod board;
mod display;
mod harm;
mod numbers;
mod orders;
mod rank;
mod record;
mod rounds;
mod setup;
mod state;
mod story;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::{Arc, LazyLock, OnceLock};

use numbers::{Doctrine, NumberKeys};
pub use record::{BoatFate, BoatRecord, CombatRecord};
use rounds::Combat;
use setup::{Convoy, ConvoyKeys};
use state::{Boat, CombatState};

use crate::dice::Dice;
use crate::game::board::Board;
use crate::game::{Account, Describe, Game, GameKind, Log, OrderText, TextGrid};
use crate::input::{Result, Source, parse};
use crate::keys::{self, Keys};

const RULES_FILE: &str = include_str!("../../../rules/convoy.toml");

pub static KIND: GameKind = GameKind {
    name: "convoy",
    rules_file: RULES_FILE,
    numbers: LazyLock::new(|| {
        parse(Source::new("the convoy rules", RULES_FILE)).expect("the built-in rules parse")
    }),
    rules_keys: keys::rules_keys::<NumberKeys, Doctrine>,
    keys: LazyLock::new(|| ConvoyKeys::keys().to_vec()),
    axes: OnceLock::new(),
    set_up: |scenario, numbers| Ok(Arc::new(Convoy::read(scenario, numbers)?)),
};

impl Game for Convoy {
    type State = CombatState;

    #[inline(always)]
    fn start(&self, dice: &mut impl Dice, log: &mut impl Log) -> CombatState {
        rounds::open(self, dice, log)
    }

    #[inline(always)]
    fn step(&self, state: &mut CombatState, dice: &mut impl Dice, log: &mut impl Log) {
        Combat { game: self, state, dice, log }.round();
    }

    fn obey(
        &self,
        state: &mut CombatState,
        mut order: OrderText,
        dice: &mut impl Dice,
        log: &mut impl Log,
    ) -> Result<()> {
        order.verb(self.orders())?;
        let boats = orders::leaving(self, state, order)?;
        Combat { game: self, state, dice, log }.recall(&boats);
        Ok(())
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
