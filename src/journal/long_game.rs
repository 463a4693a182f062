//! What a game must provide to be kept in a journal.

use jiff::civil::Date;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::undo::UndoPatch;
use crate::dice::Dice;
use crate::game::Log;
use crate::input::{FileKind, Node, Result};

/// A game that is played an order at a time, and saved in between. The implementing type is the game's
/// set-up: all that the starter file fixes, and that no order changes.
pub trait LongGame: Sized {
    /// The value of `format` at the top of a save, which tells it from other JSON.
    const FORMAT: &str;

    /// What [`FileKind::tagged`] makes of that.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    const KIND: FileKind;

    /// What messages call a save. It is also the name of the command that plays the game.
    const NOUN: &str;

    /// The version of the state's JSON, counted from 1. Any change to that JSON needs the next number,
    /// and a step in [`Self::migrate`].
    const VERSION: u32;

    /// All that orders can change.
    type State: Clone + Serialize + DeserializeOwned;

    type Order;

    /// Reads the set-up. A save holds its starter's keys, and they are read again whenever it is opened,
    /// so keys that an earlier release took must go on working.
    fn from_starter(starter: Node) -> Result<Self>;

    /// The state before the first order.
    fn begin(&self, dice: &mut impl Dice, log: &mut impl Log) -> Self::State;

    /// Carries an order out. After an error the state is thrown away, so it may be left half changed.
    fn obey(
        &self,
        state: &mut Self::State,
        order: &Self::Order,
        dice: &mut impl Dice,
        log: &mut impl Log,
    ) -> Result<()>;

    /// How the journal lists an order that was carried out in this state.
    fn wording(order: &Self::Order, state: &Self::State) -> String;

    /// The game's own date, which an order given in this state is listed under.
    fn date(state: &Self::State) -> Date;

    /// Checks a state that comes from a file. The error says what is impossible about it.
    fn check(&self, state: &Self::State) -> std::result::Result<(), &'static str>;

    /// The patch that turns `after` back into `before`. A state with long lists should use an
    /// [`UndoPatchBuilder`](super::UndoPatchBuilder), so that an order costs only as much as it changes.
    fn undo_patch(before: &Self::State, after: &Self::State) -> UndoPatch {
        UndoPatch::between(before, after)
    }

    /// Turns the JSON of a state of `version` into that of the next version, or returns `None` if it is
    /// malformed. The journal calls this for every past state too, and rebuilds its undo patches from
    /// the results. A game that is still at version 1 is never asked.
    fn migrate(&self, _version: u32, _state: Value) -> Option<Value> {
        None
    }
}
