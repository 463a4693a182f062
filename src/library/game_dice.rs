//! The dice and the log of a game that is written in Rust.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::dice::pool::{self, FaceSet, Keep, POOL_LIMIT, Pool, Reading};
use crate::dice::{Seed, SeededDice};
use crate::game::procedure::{Halt, Roller, RuleResult};
use crate::input::Error;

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

    fn dummy_total(&mut self, count: u32, sides: u32) -> u32 {
        let (count, sides) = within_limits(count, sides);
        pool::plain_total(count, sides, &mut self.dice_after_halt) as u32
    }

    fn dummy_faces(&mut self, count: u32, sides: u32) -> Vec<u32> {
        let (count, sides) = within_limits(count, sides);
        let mut faces = Vec::new();
        pool::plain_faces(count, sides, &mut self.dice_after_halt, |face| faces.push(face as u32));
        faces
    }

    fn dummy_hits(&mut self, count: u32, sides: u32, faces: RangeInclusive<u32>) -> u32 {
        let (count, sides) = within_limits(count, sides);
        let (least, most) = faces.into_inner();
        pool::plain_hits(count, sides, least.into(), most.into(), &mut self.dice_after_halt) as u32
    }

    fn keep(&mut self, keep: fn(u32) -> Keep, most: u32, count: u32, sides: u32, reason: &str) -> Vec<u32> {
        match self.unless_halted(|roller| {
            roller.throw(&pool(count, sides)?.keep(keep(most))?, &Reading::Faces, reason)
        }) {
            Some(faces) => faces.into_iter().map(|face| face as u32).collect(),
            None => self.dummy_faces(most.min(count), sides),
        }
    }

    /// The total of `count` dice.
    pub fn roll(&mut self, count: u32, sides: u32, reason: &str) -> u32 {
        match self.unless_halted(|roller| roller.throw(&pool(count, sides)?, &Reading::Total, reason)) {
            Some(total) => total[0] as u32,
            None => self.dummy_total(count, sides),
        }
    }

    /// The `kept` highest of `count` dice, from the highest down.
    pub fn highest(&mut self, kept: u32, count: u32, sides: u32, reason: &str) -> Vec<u32> {
        self.keep(Keep::Highest, kept, count, sides, reason)
    }

    /// The `kept` lowest of `count` dice, from the lowest up.
    pub fn lowest(&mut self, kept: u32, count: u32, sides: u32, reason: &str) -> Vec<u32> {
        self.keep(Keep::Lowest, kept, count, sides, reason)
    }

    /// How many of `count` dice show one of these `faces`.
    pub fn hits(&mut self, count: u32, sides: u32, faces: RangeInclusive<u32>, reason: &str) -> u32 {
        let hitting = (*faces.start()).into()..=(*faces.end()).into();
        let shoot = |roller: &mut dyn Roller| {
            roller.throw(&pool(count, sides)?.with_target(FaceSet::numbers(hitting))?, &Reading::Hits, reason)
        };
        match self.unless_halted(shoot) {
            Some(hits) => hits[0] as u32,
            None => self.dummy_hits(count, sides, faces),
        }
    }

    /// Throws any [`Pool`], such as mixed dice, dice with symbols, or dice that are re-rolled or explode.
    /// A reading that does not suit the pool makes the fight end in an error.
    pub fn throw(&mut self, pool: &Pool, reading: &Reading, reason: &str) -> Vec<i64> {
        self.unless_halted(|roller| roller.throw(pool, reading, reason)).unwrap_or_else(|| {
            pool.throw(reading, &mut self.dice_after_halt, "", None).unwrap_or_else(|_| match reading {
                Reading::Total | Reading::Hits => vec![0],
                Reading::Faces => vec![0; pool.count() as usize],
                Reading::Counts(sets) => vec![0; sets.len()],
            })
        })
    }

    /// Deals a hand from a deck that holds so many cards of each name, and gives how many it has of each.
    /// Too few cards in the deck make the fight end in an error.
    pub fn deal(&mut self, deck: &[(&str, u32)], cards: u32, reason: &str) -> Vec<u32> {
        let counts = deck.iter().map(|&(_, count)| count).collect_vec();
        let name = |kind: usize| deck[kind].0.to_owned();
        self.unless_halted(|roller| roller.deal(&counts, cards, &name, reason)).unwrap_or_else(|| {
            let dummy = pool::deal(&counts, cards, &mut self.dice_after_halt, "", &name, None);
            dummy.unwrap_or_else(|_| vec![0; deck.len()])
        })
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
            let dummy = self.dummy_total(1, present.len() as u32) as usize - 1;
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

/// Bounds the work of making up rolls for a pool that was refused.
fn within_limits(count: u32, sides: u32) -> (u32, u32) {
    (count.min(POOL_LIMIT), sides.clamp(1, POOL_LIMIT))
}

fn pool(count: u32, sides: u32) -> RuleResult<Pool> {
    Ok(Pool::new(count.into(), sides.into())?)
}
