//! The dice and the log of a game that is written in Rust.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::dice::{Dice, Die, Seed, SeededDice};
use crate::game::procedure::{Halt, Kept, Pool, Roller, RuleResult, Shots};
use crate::input::Error;

/// Bounds the work of making up rolls for a pool that was refused as too large.
const MOST_DICE_OR_SIDES: u32 = 10_000;

/// A fight's dice and its log, as a [`Game`](crate::Game) sees them. Faces count from 1, and each `reason` is
/// for the log. For tables that are printed, see [`DiceTables`](crate::DiceTables).
///
/// More than 10,000 dice or sides, a die of no sides or an empty cup makes the fight end in an error.
pub struct Table<'a> {
    roller: &'a mut dyn Roller,
    /// Why the round was abandoned, if it was: an error, or the solver giving up on it.
    halt: Option<Halt>,
    /// A game's rules cannot be interrupted, so after a halt these dice let the round run to its end.
    /// Its result is discarded.
    dice_after_halt: SeededDice,
}

impl Table<'_> {
    /// Runs some of a game's rules, and gives their result unless they were halted.
    pub(super) fn run<T>(roller: &mut dyn Roller, rules: impl FnOnce(&mut Table) -> T) -> RuleResult<T> {
        let mut table = Table { roller, halt: None, dice_after_halt: Seed::new(0).trial(1) };
        let result = rules(&mut table);
        table.halt.map_or(Ok(result), Err)
    }

    /// `None` if this action or an earlier one halted the round.
    fn unless_halted<T>(&mut self, action: impl FnOnce(&mut dyn Roller) -> RuleResult<T>) -> Option<T> {
        if self.halt.is_some() {
            return None;
        }
        action(self.roller).map_err(|halt| self.halt = Some(halt)).ok()
    }

    fn dummy_face(&mut self, sides: u32) -> u32 {
        let die = Die { sides: sides.clamp(1, MOST_DICE_OR_SIDES), lowest: 1 };
        self.dice_after_halt.roll(die, format_args!("")) as u32
    }

    fn dummy_faces(&mut self, count: u32, sides: u32) -> Vec<u32> {
        (0..count.min(MOST_DICE_OR_SIDES)).map(|_| self.dummy_face(sides)).collect()
    }

    fn keep(&mut self, kept: Kept, count: u32, sides: u32, reason: &str) -> Vec<u32> {
        let (Kept::Highest(most) | Kept::Lowest(most)) = kept;
        match self.unless_halted(|roller| roller.keep(pool(count, sides)?, kept, reason)) {
            Some(faces) => faces.into_iter().map(|face| face as u32).collect(),
            None => self.dummy_faces(most.min(count), sides),
        }
    }

    /// The total of `count` dice.
    pub fn roll(&mut self, count: u32, sides: u32, reason: &str) -> u32 {
        match self.unless_halted(|roller| roller.total(pool(count, sides)?, reason)) {
            Some(total) => total as u32,
            None => self.dummy_faces(count, sides).iter().sum(),
        }
    }

    /// The `kept` highest of `count` dice, from the highest down.
    pub fn highest(&mut self, kept: u32, count: u32, sides: u32, reason: &str) -> Vec<u32> {
        self.keep(Kept::Highest(kept), count, sides, reason)
    }

    /// The `kept` lowest of `count` dice, from the lowest up.
    pub fn lowest(&mut self, kept: u32, count: u32, sides: u32, reason: &str) -> Vec<u32> {
        self.keep(Kept::Lowest(kept), count, sides, reason)
    }

    /// How many of `count` dice show one of these `faces`.
    pub fn hits(&mut self, count: u32, sides: u32, faces: RangeInclusive<u32>, reason: &str) -> u32 {
        let hitting = (*faces.start()).into()..=(*faces.end()).into();
        let shoot = |roller: &mut dyn Roller| {
            roller.hits(&[Shots { pool: pool(count, sides)?, faces: hitting }], reason)
        };
        match self.unless_halted(shoot) {
            Some(hits) => hits as u32,
            None => self.dummy_faces(count, sides).iter().filter(|face| faces.contains(face)).count() as u32,
        }
    }

    /// Draws from a cup that holds so many chits of each name, and gives the index of the name.
    pub fn draw(&mut self, cup: &[(&str, u32)], reason: &str) -> usize {
        let counts = cup.iter().map(|&(_, count)| count).collect_vec();
        let present = counts.iter().positions(|&count| count > 0).collect_vec();
        let drawn = self.unless_halted(|roller| match present.is_empty() {
            true => Err(Error::new("the cup is empty").into()),
            false => roller.draw(&counts, &|kind| cup[kind].0.to_owned(), reason),
        });
        drawn.unwrap_or_else(|| {
            let dummy = self.dummy_face(present.len() as u32) as usize - 1;
            present.get(dummy).copied().unwrap_or(0)
        })
    }

    /// Writes a line in the log. `line` is called only if the log is on.
    pub fn say(&mut self, line: impl FnOnce() -> String) {
        if self.roller.is_read() {
            self.roller.say(line());
        }
    }
}

fn pool(count: u32, sides: u32) -> RuleResult<Pool> {
    Ok(Pool::new(count.into(), sides.into())?)
}
