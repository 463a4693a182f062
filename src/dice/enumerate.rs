//! Dice that fall every way in turn.

use std::convert::Infallible;
use std::fmt;

use super::{Dice, Die, Lanes};

/// Runs `rules` once for each way that its dice can fall, and gives each result with its chance.
pub fn enumerate_rolls<T>(mut rules: impl FnMut(&mut EnumeratingDice) -> T) -> Vec<(T, f64)> {
    let mut results = Vec::new();
    let Ok(()) = each_fall(|falls| {
        results.push((rules(falls), falls.chance));
        Ok::<_, Infallible>(())
    });
    results
}

/// Runs `rules` once for each way that its dice can fall, or until it fails.
pub fn each_fall<E>(mut rules: impl FnMut(&mut EnumeratingDice) -> Result<(), E>) -> Result<(), E> {
    let mut falls = EnumeratingDice { path: Vec::new(), depth: 0, chance: 1.0 };
    loop {
        rules(&mut falls)?;
        while falls.path.pop_if(|(taken, ways)| *taken + 1 == *ways).is_some() {}
        let Some((taken, _)) = falls.path.last_mut() else { return Ok(()) };
        *taken += 1;
        (falls.depth, falls.chance) = (0, 1.0);
    }
}

pub struct EnumeratingDice {
    /// For each choice so far: the way taken, and how many there are.
    path: Vec<(usize, usize)>,
    depth: usize,
    chance: f64,
}

impl EnumeratingDice {
    /// The chance of the fall so far.
    pub fn likelihood(&self) -> f64 {
        self.chance
    }

    /// How many choices it has made.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// One of some ways, each with its chance.
    pub fn pick<'a, T>(&mut self, ways: &'a [(T, f64)]) -> &'a T {
        let (way, chance) = &ways[if ways.len() == 1 { 0 } else { self.choose(ways.len()) }];
        self.chance *= chance;
        way
    }

    fn choose(&mut self, ways: usize) -> usize {
        if self.depth == self.path.len() {
            self.path.push((0, ways));
        }
        self.depth += 1;
        self.path[self.depth - 1].0
    }
}

/// For dice whose faces count from 0.
fn chance_of_total(count: u32, sides: u32, total: u32) -> f64 {
    if count == 0 {
        return f64::from(total == 0);
    }
    let faces = total.saturating_sub((count - 1) * (sides - 1))..=total.min(sides - 1);
    faces.map(|face| chance_of_total(count - 1, sides, total - face)).sum::<f64>() / f64::from(sides)
}

impl Dice for EnumeratingDice {
    fn roll(&mut self, die: Die, _: fmt::Arguments) -> i32 {
        die.lowest + self.draw(die.sides as usize, &|_| String::new()) as i32
    }

    fn total(&mut self, count: u32, die: Die, _: fmt::Arguments) -> i32 {
        let totals = die.totals(count);
        let above_lowest = self.choose(totals.sides as usize) as u32;
        self.chance *= chance_of_total(count, die.sides, above_lowest);
        totals.lowest + above_lowest as i32
    }

    fn roll_against(&mut self, die: Die, most: i32, _: fmt::Arguments) -> i32 {
        if self.chance(f64::from(most - die.lowest + 1) / f64::from(die.sides)) {
            die.lowest
        } else {
            die.highest()
        }
    }

    fn draw(&mut self, chits: usize, _: &dyn Fn(usize) -> String) -> usize {
        self.chance /= chits as f64;
        self.choose(chits)
    }

    fn chance(&mut self, chance: f64) -> bool {
        if chance <= 0.0 || chance >= 1.0 {
            return chance > 0.0;
        }
        let passes = self.choose(2) == 0;
        self.chance *= if passes { chance } else { 1.0 - chance };
        passes
    }

    fn fraction(&mut self) -> f64 {
        panic!("a fraction has too many values to try them all")
    }

    fn lanes(&mut self) -> Lanes {
        Lanes(self.fraction().to_bits())
    }
}
