//! The dice actions that rules in Rust can take, such as totalling a pool or counting its hits.
//!
//! An action has one result however many dice it rolls, so an exact solve branches on that result and
//! not on each die.

use crate::dice::pool::{Pool, Reading};
use crate::input::Error;

/// Why the rules could not go on.
#[derive(Clone, Debug)]
pub enum Halt {
    /// The rules have a mistake.
    Fault(Error),
    /// An exact solve has too many states or rolls to try them all.
    TooLarge,
    /// An exact solve has come to a run of rolls too unlikely to change any figure, and drops it.
    Negligible,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

pub type RuleResult<T> = std::result::Result<T, Halt>;

/// Carries the actions out, either by rolling or by trying every result.
///
/// `reason` is what a player is told of a roll. It may be empty.
pub trait Roller {
    fn throw(&mut self, pool: &Pool, reading: &Reading, reason: &str) -> RuleResult<Vec<i64>>;

    /// How many cards of each kind are in a hand, given how many there are in the deck.
    fn deal(
        &mut self,
        deck: &[u32],
        cards: u32,
        name: &dyn Fn(usize) -> String,
        reason: &str,
    ) -> RuleResult<Vec<u32>>;

    /// Which kind of chit is drawn, given how many there are of each. The cup must not be empty.
    fn draw(&mut self, cup: &[u32], name: &dyn Fn(usize) -> String, reason: &str) -> RuleResult<usize>;

    /// Whether there is a log. If not, the text for [`Self::say`] need not be made.
    fn is_read(&self) -> bool {
        false
    }

    /// Writes a line in the log.
    fn say(&mut self, _text: String) {}
}
