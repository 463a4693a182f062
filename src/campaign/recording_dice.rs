//! Dice that keep a note of every fall, for the journal.

use std::fmt;

use crate::dice::{Dice, Die, Lanes};

pub struct RecordingDice<'a> {
    pub dice: &'a mut dyn Dice,
    pub rolls: Vec<String>,
}

impl Dice for RecordingDice<'_> {
    fn roll(&mut self, die: Die, reason: fmt::Arguments) -> i32 {
        let face = self.dice.roll(die, reason);
        self.rolls.push(format!("{die} for {reason}: {face}"));
        face
    }

    fn total(&mut self, count: u32, die: Die, reason: fmt::Arguments) -> i32 {
        let total = self.dice.total(count, die, reason);
        self.rolls.push(format!("{count}{die} for {reason}: {total}"));
        total
    }

    fn draw(&mut self, chits: usize, name: &dyn Fn(usize) -> String) -> usize {
        let chit = self.dice.draw(chits, name);
        self.rolls.push(format!("drew {}", name(chit)));
        chit
    }

    fn fraction(&mut self) -> f64 {
        let fraction = self.dice.fraction();
        self.rolls.push(format!("{fraction:.4}"));
        fraction
    }

    /// What these come to is in the log, as each iteration's losses.
    fn lanes(&mut self) -> Lanes {
        self.dice.lanes()
    }
}
