//! Sources of chance. Rules see only the [`Dice`] trait, so the same rules can be rolled by a generator,
//! a player or a test's script, or be run for every possible roll.

mod choice;
mod enumerate;
mod lanes;
mod made_choice;
pub mod margin;
mod moments;
pub mod pool;
mod rounding;
#[cfg(test)]
mod scripted;
mod seeded;
#[cfg(feature = "cli")]
mod throw;

use std::fmt;

pub use choice::{Choice, ChoiceOption, Measure, Worth};
pub use enumerate::{EnumeratingDice, enumerate_rolls, try_for_each_path};
pub use lanes::Lanes;
pub use made_choice::MadeChoice;
pub use moments::Moments;
pub use rounding::{exact_chance, round_off_noise};
#[cfg(test)]
pub use scripted::ScriptedDice;
pub use seeded::{Seed, SeededDice};
#[cfg(feature = "cli")]
pub use throw::Throw;

/// A fair die whose faces count up from `lowest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    pub sides: u32,
    pub lowest: i32,
}

/// Ten faces, read 0 to 9.
pub const D10: Die = Die { sides: 10, lowest: 0 };

pub const D6: Die = Die { sides: 6, lowest: 1 };
pub const D100: Die = Die { sides: 100, lowest: 1 };

impl Die {
    /// The face that a player means by a number. The same face of a d10 is called 0 or 10, and of a d100
    /// 00 or 100, whichever of the two the game counts it as.
    pub fn face_called(self, number: i64) -> Option<i32> {
        let sides = i64::from(self.sides);
        let meant = match number {
            _ if sides != 10 && sides != 100 => number,
            0 if self.lowest == 1 => sides,
            _ if number == sides && self.lowest == 0 => 0,
            _ => number,
        };
        i32::try_from(meant).ok().filter(|face| self.faces().contains(face))
    }

    pub fn highest(self) -> i32 {
        self.lowest + self.sides as i32 - 1
    }

    pub fn faces(self) -> std::ops::RangeInclusive<i32> {
        self.lowest..=self.highest()
    }

    /// A die with a face for each total of `count` of these, though not with their chances.
    pub fn totals(self, count: u32) -> Self {
        Self { sides: count * (self.sides - 1) + 1, lowest: count as i32 * self.lowest }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "d{}", self.sides)
    }
}

/// A source of rolls and draws. Reasons and names are formatted only when they are shown, so they cost a
/// generator nothing.
pub trait Dice {
    /// Rolls a die. `reason` is what a player is told when asked for it.
    fn roll(&mut self, die: Die, reason: fmt::Arguments) -> i32;

    /// Rolls several dice, of which only the total matters.
    fn total(&mut self, count: u32, die: Die, reason: fmt::Arguments) -> i32 {
        (0..count).map(|_| self.roll(die, reason)).sum()
    }

    /// Rolls a die, where all that matters is whether it shows `most` or less.
    fn roll_against(&mut self, die: Die, _most: i32, reason: fmt::Arguments) -> i32 {
        self.roll(die, reason)
    }

    /// Draws one of `chits` equally likely chits, and returns its index. `name` says what is on each.
    fn draw(&mut self, chits: usize, name: &dyn Fn(usize) -> String) -> usize;

    /// A uniform number from 0 to just under 1.
    fn fraction(&mut self) -> f64;

    /// Whether something with this chance happens. It never does at 0 or less, and always at 1 or more.
    #[inline(always)]
    fn chance(&mut self, chance: f64) -> bool {
        chance > 0.0 && self.fraction() < chance
    }

    /// A key for many fractions at once, such as one for each stack of an army.
    fn lanes(&mut self) -> Lanes;

    /// Whether a person makes this side's choices. Only then need the rules describe one to [`Self::choose`].
    fn chooses_for(&self, _side: &str) -> bool {
        false
    }

    /// The index of the option that the person takes. `None` leaves it to the game's own play.
    fn choose(&mut self, _: &Choice) -> Option<usize> {
        None
    }
}

impl<D: Dice + ?Sized> Dice for &mut D {
    fn roll(&mut self, die: Die, reason: fmt::Arguments) -> i32 {
        (**self).roll(die, reason)
    }

    fn total(&mut self, count: u32, die: Die, reason: fmt::Arguments) -> i32 {
        (**self).total(count, die, reason)
    }

    fn roll_against(&mut self, die: Die, most: i32, reason: fmt::Arguments) -> i32 {
        (**self).roll_against(die, most, reason)
    }

    fn draw(&mut self, chits: usize, name: &dyn Fn(usize) -> String) -> usize {
        (**self).draw(chits, name)
    }

    fn fraction(&mut self) -> f64 {
        (**self).fraction()
    }

    fn chance(&mut self, chance: f64) -> bool {
        (**self).chance(chance)
    }

    fn lanes(&mut self) -> Lanes {
        (**self).lanes()
    }

    fn chooses_for(&self, side: &str) -> bool {
        (**self).chooses_for(side)
    }

    fn choose(&mut self, choice: &Choice) -> Option<usize> {
        (**self).choose(choice)
    }
}
