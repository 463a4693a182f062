//! Exact odds by brute force: runs some rules once for every way that their dice can fall.
//!
//! This is a depth-first search of the tree of rolls. Rules cannot be paused at a roll, so each run
//! starts from the beginning, repeats the previous run's choices, and differs from it at the last
//! choice that still has an untried branch.

use std::convert::Infallible;
use std::fmt;

use super::{Dice, Die, Lanes};

/// Runs `rules` once for each way that its dice can fall, and returns each result with its chance.
pub fn enumerate_rolls<T>(mut rules: impl FnMut(&mut EnumeratingDice) -> T) -> Vec<(T, f64)> {
    let mut results = Vec::new();
    let Ok(()) = try_for_each_path(|dice| {
        results.push((rules(dice), dice.path_chance));
        Ok::<_, Infallible>(())
    });
    results
}

/// Runs `rules` once for each way that its dice can fall, and stops at the first error.
pub fn try_for_each_path<E>(mut rules: impl FnMut(&mut EnumeratingDice) -> Result<(), E>) -> Result<(), E> {
    let mut dice = EnumeratingDice { path: Vec::new(), depth: 0, path_chance: 1.0 };
    loop {
        rules(&mut dice)?;
        // Backtrack past the choices whose branches have all been tried.
        while dice.path.pop_if(|choice| choice.taken + 1 == choice.branches).is_some() {}
        let Some(choice) = dice.path.last_mut() else { return Ok(()) };
        choice.taken += 1;
        dice.depth = 0;
        dice.path_chance = 1.0;
    }
}

/// One roll or draw on a path through the tree.
struct BranchPoint {
    /// The index of the branch that this run takes.
    taken: usize,
    branches: usize,
}

/// Dice that follow one path through the tree of rolls.
pub struct EnumeratingDice {
    path: Vec<BranchPoint>,
    depth: usize,
    path_chance: f64,
}

impl EnumeratingDice {
    /// The chance that real dice would have fallen as these have so far.
    pub fn path_chance(&self) -> f64 {
        self.path_chance
    }

    /// How many choices this run has made.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Branches on a list of results, each with its chance.
    pub fn pick<'a, T>(&mut self, results: &'a [(T, f64)]) -> &'a T {
        let index = if results.len() == 1 { 0 } else { self.choose(results.len()) };
        let (result, chance) = &results[index];
        self.path_chance *= chance;
        result
    }

    /// The branch that this run takes. A choice that no run has reached starts at its first branch.
    fn choose(&mut self, branches: usize) -> usize {
        if self.depth == self.path.len() {
            self.path.push(BranchPoint { taken: 0, branches });
        }
        self.depth += 1;
        self.path[self.depth - 1].taken
    }
}

/// The chance that `count` dice, whose faces count from 0, add up to `total`.
fn chance_of_total(count: u32, sides: u32, total: u32) -> f64 {
    if count == 0 {
        return f64::from(total == 0);
    }
    // The faces of the first die that leave a total which the other dice can make.
    let most_from_the_others = (count - 1) * (sides - 1);
    let faces = total.saturating_sub(most_from_the_others)..=total.min(sides - 1);
    faces.map(|face| chance_of_total(count - 1, sides, total - face)).sum::<f64>() / f64::from(sides)
}

impl Dice for EnumeratingDice {
    fn roll(&mut self, die: Die, _: fmt::Arguments) -> i32 {
        die.lowest + self.draw(die.sides as usize, &|_| String::new()) as i32
    }

    fn total(&mut self, count: u32, die: Die, _: fmt::Arguments) -> i32 {
        let totals = die.totals(count);
        let above_lowest = self.choose(totals.sides as usize) as u32;
        self.path_chance *= chance_of_total(count, die.sides, above_lowest);
        totals.lowest + above_lowest as i32
    }

    /// Only two branches are needed, so the lowest and highest faces stand for all the others.
    fn roll_against(&mut self, die: Die, most: i32, _: fmt::Arguments) -> i32 {
        let passing_faces = most - die.lowest + 1;
        if self.chance(f64::from(passing_faces) / f64::from(die.sides)) { die.lowest } else { die.highest() }
    }

    fn draw(&mut self, chits: usize, _: &dyn Fn(usize) -> String) -> usize {
        self.path_chance /= chits as f64;
        self.choose(chits)
    }

    fn chance(&mut self, chance: f64) -> bool {
        if chance <= 0.0 || chance >= 1.0 {
            return chance > 0.0;
        }
        let passes = self.choose(2) == 0;
        self.path_chance *= if passes { chance } else { 1.0 - chance };
        passes
    }

    fn fraction(&mut self) -> f64 {
        panic!("a fraction has too many values to try them all")
    }

    fn lanes(&mut self) -> Lanes {
        Lanes(self.fraction().to_bits())
    }
}
