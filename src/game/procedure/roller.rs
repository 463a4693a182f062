//! What a user's rules can do at the table. Each action has one result, so that exact odds branch on
//! that and not on each die.

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::input::{Error, Result};
use crate::text::thousands;

/// Why the rules could not go on.
#[derive(Clone, Debug)]
pub enum Halt {
    Fault(Error),
    /// There are too many ways to try them all.
    TooLarge,
    /// The dice have fallen in a way too unlikely to change any figure.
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
    const LIMIT: i64 = 10_000;

    pub fn new(count: i64, sides: i64) -> Result<Self> {
        let limit = || thousands(Self::LIMIT as u64);
        match (count, sides) {
            (0..=Self::LIMIT, 1..=Self::LIMIT) => Ok(Self { count: count as u32, sides: sides as u32 }),
            (0..=Self::LIMIT, _) => Err(Error::new(format!("a die cannot have {sides} sides"))
                .hint(format!("use 1 to the limit of {}", limit()))),
            _ => Err(Error::new(format!("there cannot be {count} dice")).hint(format!(
                "use 0 to the limit of {}; max(0, N) keeps a count from going below 0",
                limit()
            ))),
        }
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

/// The result of a sub-procedure, and what tells it from other results.
pub type CachedCall = (Vec<u8>, Rc<dyn Any>);

/// `reason` is what a player is told of a roll. It may be empty.
pub trait Roller {
    fn total(&mut self, pool: Pool, reason: &str) -> RuleResult<i64>;

    /// The faces, from the highest down or from the lowest up. There are no more than the pool has.
    fn keep(&mut self, pool: Pool, kept: Kept, reason: &str) -> RuleResult<Vec<i64>>;

    fn hits(&mut self, shots: &[Shots], reason: &str) -> RuleResult<i64>;

    /// Which kind of chit is drawn, given how many there are of each. The cup must not be empty.
    fn draw(&mut self, cup: &[u32], name: &dyn Fn(usize) -> String, reason: &str) -> RuleResult<usize>;

    /// Whether anybody will read what is said.
    fn is_read(&self) -> bool {
        false
    }

    fn say(&mut self, _text: String) {}

    /// Whether every fall of the dice is being tried.
    fn is_solving(&self) -> bool {
        false
    }

    /// Runs a sub-procedure whose result depends only on the `question` and the dice.
    fn recall(
        &mut self,
        question: &[u8],
        run: &mut dyn FnMut(&mut dyn Roller) -> RuleResult<CachedCall>,
    ) -> RuleResult<Rc<dyn Any>>;

    /// Counts work done.
    fn spend(&mut self, operations: u64) -> RuleResult<()>;
}
