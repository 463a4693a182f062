//! The player's own dice, which also carry the player's choices to the rules.

use std::cell::RefCell;
use std::fmt;

use super::failure::{CommandResult, Failure, note, print_stderr};
use super::given_rolls::{GivenRolls, unambiguous_list};
use super::own_choices::{OwnChoices, flags_to_repeat};
use super::prompt::ask;
use crate::dice::{Choice, Dice, Die, Lanes, SeededDice, Throw};
use crate::input::{Error, Result};
use crate::text::capital;

/// Asks until the answer is a possible result, or is empty.
fn ask_for_roll(throw: Throw, reason: fmt::Arguments) -> CommandResult<Option<i32>> {
    /// The dice that players own. For any other, the question says that it can be rolled for them.
    const COMMON_SIDES: [u32; 7] = [4, 6, 8, 10, 12, 20, 100];
    let article = if throw.count == 1 { "a " } else { "" };
    let alternative = if COMMON_SIDES.contains(&throw.die.sides) { "" } else { " (or press Enter)" };
    loop {
        let Some(answer) = ask(&format!("Roll {article}{throw} for {reason}{alternative}:"))? else {
            let error = Error::new(format!("the input ended before the roll for {reason}"));
            return Err(error.hint("give a line for each roll; an empty one is rolled for you").into());
        };
        let result = throw.read(&answer);
        if result.is_some() || answer.is_empty() {
            return Ok(result);
        }
        print_stderr(&format!("{}. Enter has it rolled, and q quits.\n", capital(&throw.usage())));
    }
}

/// Dice that the player rolls where they wish to. All other chance is left to the generator.
#[derive(Clone)]
pub struct PlayerDice<'a> {
    pub generator: SeededDice,
    given: GivenRolls,
    /// Whether the player is asked for each roll after the given ones.
    asks: bool,
    /// Every throw so far, with its result.
    rolls: Vec<(Throw, i32)>,
    pub choices: OwnChoices,
    /// The rules cannot be interrupted, so a failure waits here for the end of the round.
    failure: &'a RefCell<Option<Failure>>,
}

impl<'a> PlayerDice<'a> {
    pub fn new(
        generator: SeededDice,
        given: GivenRolls,
        asks: bool,
        failure: &'a RefCell<Option<Failure>>,
    ) -> Self {
        Self { generator, given, asks, rolls: Vec::new(), choices: OwnChoices::default(), failure }
    }

    pub fn with_choices(self, choices: OwnChoices) -> Self {
        Self { choices, ..self }
    }

    /// Whether the player may be asked for a roll or a choice.
    pub fn asks_anything(&self) -> bool {
        self.asks || self.choices.asks
    }

    pub fn results(&self) -> Vec<i32> {
        self.rolls.iter().map(|&(_, result)| result).collect()
    }

    /// Checks `--dice` once the `event` is over. A list that could be of single dice is read as whole
    /// throws, but a result that `is_saved` must not rest on that guess.
    pub fn check_given_rolls(&self, event: &str, is_saved: bool) -> Result<()> {
        self.given.refuse_unused(event)?;
        let Some(doubt) = self.given.ambiguity() else { return Ok(()) };
        if is_saved {
            return Err(doubt);
        }
        let advice = doubt.advice().unwrap_or_default();
        note(&format!("--dice was read as one whole throw between commas; {advice}"));
        Ok(())
    }

    fn own_roll(&mut self, throw: Throw, reason: fmt::Arguments) -> CommandResult<Option<i32>> {
        if !self.given.is_used_up() {
            Ok(self.given.take(throw)?)
        } else if self.asks {
            ask_for_roll(throw, reason)
        } else {
            Ok(None)
        }
    }

    /// The player's result, or else the `generated` one. The generator rolls even when the player does, so
    /// that the seed and the list of rolls replay the fight.
    fn own_roll_or(&mut self, generated: i32, throw: Throw, reason: fmt::Arguments) -> i32 {
        let mut result = generated;
        if self.failure.borrow().is_none() {
            match self.own_roll(throw, reason) {
                Ok(own) => result = own.unwrap_or(generated),
                Err(failure) => self.fail(failure),
            }
        }
        self.rolls.push((throw, result));
        result
    }

    fn fail(&self, failure: Failure) {
        let mut flags = flags_to_repeat(&self.choices.made);
        if !flags.is_empty() {
            flags += " --ask";
        }
        if !self.rolls.is_empty() {
            flags += &format!(" --dice {}", unambiguous_list(&self.rolls));
        }
        if matches!(failure, Failure::Cancelled) && !flags.is_empty() {
            note(&format!("to take it up again, give the same seed and{flags}"));
        }
        *self.failure.borrow_mut() = Some(failure);
    }
}

impl Dice for PlayerDice<'_> {
    fn roll(&mut self, die: Die, reason: fmt::Arguments) -> i32 {
        let generated = self.generator.roll(die, reason);
        self.own_roll_or(generated, Throw { count: 1, die }, reason)
    }

    fn total(&mut self, count: u32, die: Die, reason: fmt::Arguments) -> i32 {
        let generated = self.generator.total(count, die, reason);
        self.own_roll_or(generated, Throw { count, die }, reason)
    }

    fn draw(&mut self, chits: usize, name: &dyn Fn(usize) -> String) -> usize {
        self.generator.draw(chits, name)
    }

    fn fraction(&mut self) -> f64 {
        self.generator.fraction()
    }

    fn lanes(&mut self) -> Lanes {
        self.generator.lanes()
    }

    fn chooses_for(&self, side: &str) -> bool {
        self.failure.borrow().is_none() && self.choices.is_next_for(side)
    }

    fn choose(&mut self, choice: &Choice) -> Option<usize> {
        // The rules may have asked about both sides of a secret choice before the first player quit.
        if !self.chooses_for(&choice.side) {
            return None;
        }
        self.choices.make(choice).unwrap_or_else(|failure| {
            self.fail(failure);
            None
        })
    }
}
