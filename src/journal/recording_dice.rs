//! Dice that pass each roll on to other dice, and write down its result for the journal.

use std::fmt;

use crate::dice::{Dice, Die, Lanes};

pub struct RecordingDice<'a> {
    dice: &'a mut dyn Dice,
    rolls: Vec<String>,
}

impl<'a> RecordingDice<'a> {
    pub fn new(dice: &'a mut dyn Dice) -> Self {
        Self { dice, rolls: Vec::new() }
    }

    /// The rolls so far, as an entry stores them.
    pub fn into_text(self) -> String {
        self.rolls.join("; ")
    }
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

    /// Not recorded: these stand for many numbers, and the log shows the losses that they cause.
    fn lanes(&mut self) -> Lanes {
        self.dice.lanes()
    }
}
