//! The player's own dice, and the questions put to the player.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::io::{self, IsTerminal};

use itertools::Itertools;

use super::failure::{CommandResult, Failure, note, print_stderr};
use crate::dice::{Dice, Die, Lanes, SeededDice};
use crate::input::{self, Error, Node, Result};
use crate::text::{capital, count, fold, printable};

/// Splits the value of `--dice`. Each roll is checked once it is known which die it is for.
pub fn given_rolls(argument: Option<&str>) -> VecDeque<Node> {
    let Some(argument) = argument else { return VecDeque::new() };
    let whole = input::argument(&format!("--dice {argument}"), "die", "");
    let rolls: Vec<&str> = if argument.contains(',') {
        argument.split(',').collect()
    } else {
        argument.split_whitespace().collect()
    };
    rolls.into_iter().map(|roll| whole.with_text(roll)).collect()
}

/// A roll that the player may make: one die, or the total of several.
#[derive(Clone, Copy)]
struct RollRequest<'a> {
    /// Such as "a d10" or "2d6".
    name: &'a str,
    /// Its faces are the results that the roll can have.
    die: Die,
    is_total: bool,
    reason: fmt::Arguments<'a>,
}

impl RollRequest<'_> {
    fn range_hint(self) -> String {
        let Self { name, die, .. } = self;
        let zero = if die.lowest == 0 { format!("; a {} counts as 0", die.sides) } else { String::new() };
        format!("{name} reads {} to {}{zero}", die.lowest, die.highest())
    }

    /// The result that was typed, or `None` if it was left empty for Sandtable to roll.
    fn read(self, typed: &Node) -> Result<Option<i32>> {
        if typed.as_text() == Some("") {
            return Ok(None);
        }
        typed.whole(self.die.faces()).map(Some).map_err(|error| error.hint(self.range_hint()))
    }

    /// Asks until the answer is a possible result, or is empty.
    fn ask(self) -> CommandResult<Option<i32>> {
        /// The dice that players own. For any other, the question says that it can be rolled for them.
        const COMMON_SIDES: [i64; 7] = [4, 6, 8, 10, 12, 20, 100];
        let Self { name, die, is_total, reason } = self;
        let is_common = is_total || COMMON_SIDES.contains(&die.sides.into());
        let alternative = if is_common { "" } else { " (or press Enter)" };
        loop {
            let Some(answer) = ask(&format!("Roll {name} for {reason}{alternative}:"))? else {
                let error = Error::new(format!("the input ended before the roll for {reason}"));
                return Err(error.hint("give a line for each roll; an empty one is rolled for you").into());
            };
            if let Ok(result) = self.read(&input::argument("", "die", &answer)) {
                return Ok(result);
            }
            let total = if is_total { ": type their total" } else { "" };
            print_stderr(&format!(
                "{}{total}. Enter has it rolled, and q quits.\n",
                capital(&self.range_hint())
            ));
        }
    }
}

/// Asks on standard error, which keeps standard output for the results. `None` is the end of input.
pub fn ask(question: &str) -> CommandResult<Option<String>> {
    let style = anstyle::AnsiColor::Cyan.on_default().bold();
    print_stderr(&format!("{style}{}{style:#} ", printable(question)));
    let mut answer = String::new();
    let length =
        io::stdin().read_line(&mut answer).map_err(|error| Failure::system("read the answer", error))?;
    // A terminal has echoed the answer and its line end. Otherwise that is done here.
    if length == 0 || !io::stdin().is_terminal() {
        print_stderr(&format!("{}\n", printable(answer.trim())));
    }
    match fold(&answer).as_str() {
        "q" | "quit" | "c" | "cancel" => Err(Failure::Cancelled),
        _ => Ok((length > 0).then(|| answer.trim().to_owned())),
    }
}

/// Dice that the player rolls where they wish to. All other chance is left to the generator.
#[derive(Clone)]
pub struct PlayerDice<'a> {
    pub generator: SeededDice,
    /// The rolls of `--dice` that are still to be used.
    given: VecDeque<Node>,
    /// Whether the player is asked for each roll after those.
    pub asks: bool,
    /// Every roll so far.
    pub rolls: Vec<i32>,
    /// The rules cannot be interrupted, so a failure waits here for the end of the round.
    failure: &'a RefCell<Option<Failure>>,
}

impl<'a> PlayerDice<'a> {
    pub fn new(
        generator: SeededDice,
        given: VecDeque<Node>,
        asks: bool,
        failure: &'a RefCell<Option<Failure>>,
    ) -> Self {
        Self { generator, given, asks, rolls: Vec::new(), failure }
    }

    /// Warns if `--dice` gave more rolls than the `event` needed.
    pub fn note_unused_rolls(&self, event: &str) {
        if !self.given.is_empty() {
            note(&format!(
                "the {event} ended with {} of --dice unused",
                count(self.given.len() as u64, "roll")
            ));
        }
    }

    fn own_roll(&mut self, request: RollRequest) -> CommandResult<Option<i32>> {
        match self.given.pop_front() {
            Some(typed) => Ok(request.read(&typed)?),
            None if self.asks => request.ask(),
            None => Ok(None),
        }
    }

    /// The player's result, or else the `generated` one. The generator rolls even when the player does, so
    /// that the seed and the list of rolls replay the fight.
    fn own_roll_or(&mut self, generated: i32, request: RollRequest) -> i32 {
        let mut result = generated;
        if self.failure.borrow().is_none() {
            match self.own_roll(request) {
                Ok(own) => result = own.unwrap_or(generated),
                Err(failure) => self.fail(failure),
            }
        }
        self.rolls.push(result);
        result
    }

    fn fail(&self, failure: Failure) {
        if matches!(failure, Failure::Cancelled) && !self.rolls.is_empty() {
            note(&format!(
                "to take it up again, give the same seed and --dice {}",
                self.rolls.iter().join(",")
            ));
        }
        *self.failure.borrow_mut() = Some(failure);
    }
}

impl Dice for PlayerDice<'_> {
    fn roll(&mut self, die: Die, reason: fmt::Arguments) -> i32 {
        let generated = self.generator.roll(die, reason);
        self.own_roll_or(generated, RollRequest { name: &format!("a {die}"), die, is_total: false, reason })
    }

    fn total(&mut self, count: u32, die: Die, reason: fmt::Arguments) -> i32 {
        let generated = self.generator.total(count, die, reason);
        let name = format!("{count}{die}");
        self.own_roll_or(
            generated,
            RollRequest { name: &name, die: die.totals(count), is_total: true, reason },
        )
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
}
