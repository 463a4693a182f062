//! The player's own dice, and the questions put to the player.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::io::{self, IsTerminal};

use itertools::Itertools;

use super::failure::{Failure, Outcome, aside, note};
use crate::dice::{Dice, Die, Lanes, SeededDice};
use crate::input::{self, Error, Node, Result};
use crate::text::{capital, fold, printable};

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

fn faces(name: &str, die: Die) -> String {
    let ten = if die.lowest == 0 { format!("; a {} counts as 0", die.sides) } else { String::new() };
    format!("{name} reads {} to {}{ten}", die.lowest, die.highest())
}

/// The face that was typed, or `None` if the die was left for Sandtable to roll.
pub fn face(typed: &Node, name: &str, die: Die) -> Result<Option<i32>> {
    (typed.as_text() != Some(""))
        .then(|| typed.whole(die.faces()).map_err(|error| error.hint(faces(name, die))))
        .transpose()
}

/// Asks on standard error, which keeps standard output for the results. `None` is the end of input.
pub fn ask(question: &str) -> Outcome<Option<String>> {
    let style = anstyle::AnsiColor::Cyan.on_default().bold();
    aside(&format!("{style}{}{style:#} ", printable(question)));
    let mut answer = String::new();
    let length =
        io::stdin().read_line(&mut answer).map_err(|error| Failure::system("read the answer", error))?;
    if length == 0 || !io::stdin().is_terminal() {
        aside(&format!("{}\n", printable(answer.trim())));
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
    pub given: VecDeque<Node>,
    pub asks: bool,
    /// Every roll so far.
    pub rolls: Vec<i32>,
    /// The rules cannot be interrupted, so a failure waits here for the end of the round.
    pub failure: &'a RefCell<Option<Failure>>,
}

impl PlayerDice<'_> {
    fn own_roll(&mut self, name: &str, die: Die, reason: fmt::Arguments) -> Outcome<Option<i32>> {
        if let Some(typed) = self.given.pop_front() {
            return Ok(face(&typed, name, die)?);
        }
        if !self.asks {
            return Ok(None);
        }
        loop {
            // Nobody owns a d237.
            let is_odd = name.starts_with("a ") && ![4, 6, 8, 10, 12, 20, 100].contains(&die.sides);
            let or = if is_odd { " (or press Enter)" } else { "" };
            let Some(answer) = ask(&format!("Roll {name} for {reason}{or}:"))? else {
                return Err(Error::new(format!("the input ended before the roll for {reason}"))
                    .hint("give a line for each roll; an empty one is rolled for you")
                    .into());
            };
            let typed = input::argument("", "die", &answer);
            let total = if name.starts_with("a ") { "" } else { ": type their total" };
            match face(&typed, name, die) {
                Ok(face) => return Ok(face),
                Err(_) => aside(&format!(
                    "{}{total}. Enter has it rolled, and q quits.\n",
                    capital(&faces(name, die))
                )),
            }
        }
    }

    /// The generator has rolled `face` either way, so the seed and the list of rolls replay the fight.
    fn offer(&mut self, name: &str, die: Die, mut face: i32, reason: fmt::Arguments) -> i32 {
        if self.failure.borrow().is_none() {
            match self.own_roll(name, die, reason) {
                Ok(own) => face = own.unwrap_or(face),
                Err(failure) => {
                    if matches!(failure, Failure::Cancelled) && !self.rolls.is_empty() {
                        note(&format!(
                            "to take it up again, give the same seed and --dice {}",
                            self.rolls.iter().join(",")
                        ));
                    }
                    *self.failure.borrow_mut() = Some(failure);
                }
            }
        }
        self.rolls.push(face);
        face
    }
}

impl Dice for PlayerDice<'_> {
    fn roll(&mut self, die: Die, reason: fmt::Arguments) -> i32 {
        let face = self.generator.roll(die, reason);
        self.offer(&format!("a {die}"), die, face, reason)
    }

    fn total(&mut self, count: u32, die: Die, reason: fmt::Arguments) -> i32 {
        let total = self.generator.total(count, die, reason);
        self.offer(&format!("{count}{die}"), die.totals(count), total, reason)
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
