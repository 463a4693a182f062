//! Pools of dice and decks of cards: how they are thrown, and their exact odds. Scripts, games written in
//! Rust and dice questions all use these.
//!
//! A pool's dice are re-rolled, then explode, then are kept or dropped, and then are read.

mod build;
mod deck;
mod describe;
mod faces;
mod odds;
mod plain;
#[cfg(test)]
mod tests;
mod throw;

use std::ops::Range;

use itertools::Itertools;

pub use deck::{deal, deal_in_order, deal_in_order_odds, deal_odds, draw};
use faces::DieFaces;
pub use faces::{Face, FaceSet};
pub use odds::{LEAST_CHANCE, MOST_RESULTS, PoolOdds};
pub use plain::{plain_faces, plain_hits, plain_total};

use crate::input::{Error, Result};

/// The most dice in a pool, sides on a die, or cards in a hand.
pub const POOL_LIMIT: u32 = 10_000;

/// Dice that are thrown together, with the rules for re-rolling, exploding and keeping them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    /// Never empty.
    parts: Vec<Part>,
    /// Added to their total. Dice that have one can only be added up.
    modifier: i64,
}

/// How often dice are re-rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rerolls {
    /// Each die once, and the second roll stands.
    Once,
    /// At most this many dice of the whole pool, once each. The lowest faces go first or, of misses, the
    /// dice with the best chance to hit.
    UpTo(u32),
    /// Each die until it shows another face.
    Always,
}

/// Which of a pool's dice count. A pool that is too small keeps, or drops, them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Keep {
    /// Only so many of the highest.
    Highest(u32),
    /// Only so many of the lowest.
    Lowest(u32),
    /// All but so many of the highest.
    DropHighest(u32),
    /// All but so many of the lowest.
    DropLowest(u32),
}

/// What is read off the dice that are kept. The result is a list of numbers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reading {
    /// One number: their sum.
    Total,
    /// One number: how often their target shows.
    Hits,
    /// Each face, from the highest down, or from the lowest up after [`Keep::Lowest`]. Dice with symbols
    /// give indices for [`Pool::symbol_face`], from the lowest up.
    Faces,
    /// For each set, how often it shows. A symbol counts as often as it is on a face.
    Counts(Vec<FaceSet>),
}

/// Dice that are independent of the rest of their pool. It has several groups only if they share a keep or
/// a limit on re-rolls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Part {
    groups: Vec<Group>,
    most_rerolls: Option<u32>,
    /// Each applies to the dice that the one before it left.
    keeps: Vec<Keep>,
}

/// Like dice, with like rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Group {
    count: u32,
    die: DieFaces,
    target: Option<FaceSet>,
    reroll: Option<Reroll>,
    explosion: Option<Explosion>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Reroll {
    /// `None` is the faces that miss the target.
    faces: Option<FaceSet>,
    repeats: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Explosion {
    faces: FaceSet,
    /// Whether the added dice can explode too.
    repeats: bool,
}

impl Pool {
    /// How many dice it has, before any explode.
    pub fn count(&self) -> u32 {
        self.groups().map(|group| group.count).sum()
    }

    pub(crate) fn modifier(&self) -> i64 {
        self.modifier
    }

    /// Whether all of its dice have a target.
    pub fn has_target(&self) -> bool {
        self.groups().all(|group| group.target.is_some())
    }

    /// The symbols on its dice, in order of first appearance.
    pub fn symbols(&self) -> Vec<String> {
        self.all_symbols().unique().cloned().collect()
    }

    /// The symbols on a face that [`Reading::Faces`] gave. An index that it never gives has none.
    pub fn symbol_face(&self, index: i64) -> &[String] {
        usize::try_from(index).ok().and_then(|index| self.symbol_faces().nth(index)).unwrap_or_default()
    }

    fn groups(&self) -> impl Iterator<Item = &Group> {
        self.parts.iter().flat_map(|part| &part.groups)
    }

    fn all_symbols(&self) -> impl Iterator<Item = &String> {
        self.groups().flat_map(|group| group.die.symbol_faces()).flatten()
    }

    /// The different faces of its dice with symbols, in order of first appearance.
    fn symbol_faces(&self) -> impl Iterator<Item = &[String]> {
        self.groups().flat_map(|group| group.die.symbol_faces()).map(Vec::as_slice).unique()
    }

    /// Puts faces in the order of [`Reading::Faces`].
    fn sort_faces(&self, faces: &mut [i64]) {
        if self.parts.iter().all(Part::reads_lowest_first) {
            faces.sort_unstable();
        } else {
            faces.sort_unstable_by(|one, other| other.cmp(one));
        }
    }

    fn check_reading(&self, reading: &Reading) -> Result<()> {
        let lacks_target = |group: &Group| group.target.is_none() && group.rerolls_misses();
        if self.groups().any(lacks_target) {
            return Err(
                Error::new("these dice re-roll their misses, but have no target").hint("say which faces hit")
            );
        }
        if *reading != Reading::Total {
            self.refuse_modifier()?;
        }
        match reading {
            Reading::Total => self.require_numbers("added up"),
            Reading::Hits if !self.has_target() => {
                let dice =
                    if self.groups().any(|group| group.target.is_some()) { "some of these" } else { "these" };
                Err(Error::new(format!("{dice} dice have no target, so they cannot hit"))
                    .hint("say which faces hit"))
            }
            Reading::Faces if !self.groups().map(|group| group.die.has_symbols()).all_equal() => {
                Err(Error::new("dice with numbers and dice with symbols cannot be listed together")
                    .hint("roll each sort by itself"))
            }
            Reading::Hits | Reading::Faces => Ok(()),
            Reading::Counts(sets) => sets.iter().try_for_each(|set| self.check_faces(set)),
        }
    }

    fn refuse_modifier(&self) -> Result<()> {
        if self.modifier != 0 {
            return Err(Error::new("dice that have a number added can only be added up")
                .hint("write roll(2 * d6 + 1), or take the number into what the dice need"));
        }
        Ok(())
    }

    fn require_numbers(&self, action: &str) -> Result<()> {
        if self.groups().any(|group| group.die.has_symbols()) {
            return Err(Error::new(format!("dice with symbols cannot be {action}"))
                .hint("count their symbols, or give them faces that are numbers"));
        }
        Ok(())
    }

    /// Checks that a set names faces of the sort that these dice have.
    fn check_faces(&self, set: &FaceSet) -> Result<()> {
        let is_of_symbols = matches!(set, FaceSet::Symbols(_));
        if self.groups().any(|group| group.die.has_symbols() != is_of_symbols) {
            return Err(set.wrong_sort(&self.symbols()));
        }
        let FaceSet::Symbols(names) = set else { return Ok(()) };
        match names.iter().find(|&name| !self.all_symbols().contains(name)) {
            Some(unknown) => Err(faces::unknown_symbol(unknown, &self.symbols())),
            None => Ok(()),
        }
    }
}

impl Part {
    /// Whether each of its dice is independent of the others.
    fn is_open(&self) -> bool {
        self.most_rerolls.is_none() && self.keeps.is_empty()
    }

    fn count(&self) -> u32 {
        self.groups.iter().map(|group| group.count).sum()
    }

    fn reads_lowest_first(&self) -> bool {
        matches!(self.keeps.last(), Some(Keep::Lowest(_))) || self.groups[0].die.has_symbols()
    }

    /// The places that are kept, when so many `dice` are lined up from the highest down. Of equal faces,
    /// that of the earlier group stands first.
    fn kept_places(&self, dice: usize) -> Range<usize> {
        self.keeps.iter().fold(0..dice, |Range { start, end }, &keep| {
            let at_most = |count: u32| (end - start).min(count as usize);
            match keep {
                Keep::Highest(count) => start..start + at_most(count),
                Keep::Lowest(count) => end - at_most(count)..end,
                Keep::DropHighest(count) => start + at_most(count)..end,
                Keep::DropLowest(count) => start..end - at_most(count),
            }
        })
    }

    /// A sort key for a group's index and a side, which puts first the dice that get the limited re-rolls.
    fn reroll_priority(&self) -> impl Fn(usize, usize) -> [i64; 4] {
        let promise = self.groups.iter().map(Group::promise).collect_vec();
        move |index, side| {
            let group = &self.groups[index];
            let (number, best_first) = (group.die.number(side), -promise[index]);
            match group.rerolls_misses() {
                true => [best_first, index as i64, number, side as i64],
                false => [number, best_first, index as i64, side as i64],
            }
        }
    }
}

impl Group {
    fn hits_on(&self, side: usize) -> i64 {
        self.target.as_ref().map_or(0, |target| self.die.count_on(side, target))
    }

    fn rerolls_misses(&self) -> bool {
        self.reroll.as_ref().is_some_and(|reroll| reroll.faces.is_none())
    }

    fn rerolls_on(&self, side: usize) -> bool {
        self.reroll.as_ref().is_some_and(|reroll| match &reroll.faces {
            Some(faces) => self.die.count_on(side, faces) > 0,
            None => self.target.is_some() && self.hits_on(side) == 0,
        })
    }

    fn explodes_on(&self, side: usize) -> bool {
        self.explosion.as_ref().is_some_and(|explosion| self.die.count_on(side, &explosion.faces) > 0)
    }

    /// What a re-roll can expect, in billionths: its chance to hit if it is of a miss, or else its mean.
    fn promise(&self) -> i64 {
        let worth = |side| match self.rerolls_misses() {
            true => self.hits_on(side).min(1),
            false => self.die.number(side),
        };
        let sum: i64 = self.die.sides().map(worth).sum();
        (sum as f64 / self.die.sides().len() as f64 * 1e9) as i64
    }
}
