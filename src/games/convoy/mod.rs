//! Submarines against a convoy: the tactical combat of *Steel Wolves*.

mod about;
mod board;
mod display;
mod numbers;
mod rank;
mod rounds;
mod setup;
mod state;
mod story;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::{Arc, LazyLock, OnceLock};

use numbers::{Doctrine, NumberKeys};
use rounds::Combat;
use setup::{Convoy, ConvoyKeys};
use state::{Boat, State};

use crate::dice::Dice;
use crate::game::board::Board;
use crate::game::{Describe, Game, GameKind, Log, OrderText};
use crate::input::{Error, Result, Source, parse};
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
    type State = State;

    #[inline(always)]
    fn start(&self, dice: &mut impl Dice, log: &mut impl Log) -> State {
        rounds::open(self, dice, log)
    }

    #[inline(always)]
    fn step(&self, state: &mut State, dice: &mut impl Dice, log: &mut impl Log) {
        Combat { game: self, state, dice, log }.round();
    }

    fn obey(
        &self,
        state: &mut State,
        mut order: OrderText,
        dice: &mut impl Dice,
        log: &mut impl Log,
    ) -> Result<()> {
        order.verb(self.orders())?;
        let chosen = (!order.is_finished()).then(|| order.rest("boat").whole(1..=self.pack)).transpose()?;
        let boats =
            state.remaining().into_iter().filter(|number| chosen.is_none_or(|chosen| chosen == number + 1));
        let mut boats = boats.peekable();
        boats.peek().ok_or_else(|| Error::new("that boat has left the combat already"))?;
        Combat { game: self, state, dice, log }.recall(boats);
        Ok(())
    }

    fn board(&self, state: &State) -> Option<Board> {
        Some(board::board(self, state))
    }

    fn is_over(&self, state: &State) -> bool {
        state.over
    }

    #[inline(always)]
    fn outcome(&self, state: &State, values: &mut [i64]) {
        let mut totals = [0, state.ships_sunk.into(), state.ships_damaged.into(), 0, 0, 0, 0, 0];
        let [tons, _, _, spotted, damaged, rtb, sunk, promoted] = &mut totals;
        for boat in &state.boats[..self.pack] {
            let afloat_and = |mark: fn(&Boat) -> bool| i64::from(!boat.sunk & mark(boat));
            *tons += i64::from(boat.tons);
            *spotted += afloat_and(|boat| boat.spotted);
            *damaged += afloat_and(|boat| boat.damaged);
            *rtb += afloat_and(|boat| boat.rtb);
            *sunk += i64::from(boat.sunk);
            *promoted += i64::from(boat.is_promoted(&self.numbers.promotion));
        }
        values.copy_from_slice(&totals);
    }
}
