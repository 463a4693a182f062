//! The dice actions that users' rules can take, such as totalling a pool or counting its hits.
//!
//! An action has one result however many dice it rolls, so an exact solve branches on that result and
//! not on each die.

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::dice::Die;
use crate::input::{Error, Result};
use crate::text::thousands;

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

/// Dice whose faces count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    pub count: u32,
    pub sides: u32,
}

impl Pool {
    /// The most dice, and the most sides.
    const LIMIT: i64 = 10_000;

    pub fn new(count: i64, sides: i64) -> Result<Self> {
        let allowed_from =
            |least: u8| format!("use {least} to the limit of {}", thousands(Self::LIMIT as u64));
        if !(0..=Self::LIMIT).contains(&count) {
            return Err(Error::new(format!("there cannot be {count} dice"))
                .hint(format!("{}; max(0, N) keeps a count from going below 0", allowed_from(0))));
        }
        if !(1..=Self::LIMIT).contains(&sides) {
            return Err(Error::new(format!("a die cannot have {sides} sides")).hint(allowed_from(1)));
        }
        Ok(Self { count: count as u32, sides: sides as u32 })
    }

    pub(super) fn die(self) -> Die {
        Die { sides: self.sides, lowest: 1 }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count == 1 {
            write!(f, "d{}", self.sides)
        } else {
            write!(f, "{}d{}", self.count, self.sides)
        }
    }
}

/// Dice, and the faces on which they hit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shots {
    pub pool: Pool,
    pub faces: RangeInclusive<i64>,
}

/// Which of a pool's dice count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kept {
    Highest(u32),
    Lowest(u32),
}

/// The result of a call: first as bytes, by which equal results are merged, and then as a value.
pub type CachedCall = (Vec<u8>, Rc<dyn Any>);

/// Carries the actions out, either by rolling or by trying every result.
///
/// `reason` is what a player is told of a roll. It may be empty.
pub trait Roller {
    fn total(&mut self, pool: Pool, reason: &str) -> RuleResult<i64>;

    /// The kept faces, from the highest down or from the lowest up. A pool that is too small keeps them all.
    fn keep(&mut self, pool: Pool, kept: Kept, reason: &str) -> RuleResult<Vec<i64>>;

    fn hits(&mut self, shots: &[Shots], reason: &str) -> RuleResult<i64>;

    /// Which kind of chit is drawn, given how many there are of each. The cup must not be empty.
    fn draw(&mut self, cup: &[u32], name: &dyn Fn(usize) -> String, reason: &str) -> RuleResult<usize>;

    /// Whether there is a log. If not, the text for [`Self::say`] need not be made.
    fn is_read(&self) -> bool {
        false
    }

    /// Writes a line in the log.
    fn say(&mut self, _text: String) {}

    /// Whether this is an exact solve.
    fn is_solving(&self) -> bool {
        false
    }

    /// Runs a call whose result depends only on the dice and on `key`, which is its function and arguments
    /// as bytes. An exact solve works out each such call once, and caches its results.
    fn recall(
        &mut self,
        key: &[u8],
        run: &mut dyn FnMut(&mut dyn Roller) -> RuleResult<CachedCall>,
    ) -> RuleResult<Rc<dyn Any>>;

    /// Counts operations towards the fight's or the solve's limit.
    fn spend(&mut self, operations: u64) -> RuleResult<()>;
}
