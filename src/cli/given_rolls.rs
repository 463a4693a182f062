//! The list of rolls that a player gives with `--dice`.

use itertools::Itertools;

use crate::dice::Throw;
use crate::input::{Error, Node, Result, argument};
use crate::text::{count, fold, join};

/// Splits the value of `--dice` at its commas. Each part is checked once it is known which dice it is for.
pub fn split(typed: Option<&str>) -> Vec<Node> {
    let Some(typed) = typed else { return Vec::new() };
    let whole = argument(&format!("--dice {typed}"), "die", "");
    typed.split(',').map(|roll| whole.with_text(roll)).collect()
}

/// The rolls of `--dice`, one for each throw, and the throws that have used them so far.
#[derive(Clone)]
pub struct GivenRolls {
    rolls: Vec<Node>,
    throws: Vec<Throw>,
}

impl GivenRolls {
    pub fn new(typed: Option<&str>) -> Self {
        let mut rolls = split(typed);
        // In a list with no commas, spaces separate the throws.
        if let [only] = &rolls[..] {
            let with_tight_sums = text(only).split('+').map(str::trim).join("+");
            rolls = with_tight_sums.split_whitespace().map(|roll| only.with_text(roll)).collect();
        }
        Self { rolls, throws: Vec::new() }
    }

    pub fn is_used_up(&self) -> bool {
        self.throws.len() == self.rolls.len()
    }

    /// Reads the next roll, which there must be. `None` if it was left empty for Sandtable to roll.
    pub fn take(&mut self, throw: Throw) -> Result<Option<i32>> {
        let roll = &self.rolls[self.throws.len()];
        self.throws.push(throw);
        let result = match text(roll).split_once('=') {
            None if text(roll).is_empty() => return Ok(None),
            None => throw.read(text(roll)),
            Some((name, typed)) => throw.read(typed).filter(|_| fold(name) == throw.to_string()),
        };
        result.map(Some).ok_or_else(|| roll.refusal().hint(throw.usage()))
    }

    /// Refuses rolls that the `event` did not need, since the list was then meant in another way.
    pub fn refuse_unused(&self, event: &str) -> Result<()> {
        let unused = self.rolls[self.throws.len()..].iter().filter(|roll| !text(roll).is_empty());
        let unused = unused.collect_vec();
        let Some(first) = unused.first() else { return Ok(()) };
        let hint = match self.possible_faces() {
            Some((throw, faces)) => {
                format!("commas separate throws; for the dice of one {throw}, write {}", faces.join("+"))
            }
            None => "give one roll for each throw, in the order of the log, and no more".to_owned(),
        };
        let cause = format!("the {event} ended with {} left over", count(unused.len() as u64, "roll"));
        Err(first.error(cause).hint(hint))
    }

    /// Says so if the list could as well be of single dice as of whole throws.
    pub fn ambiguity(&self) -> Option<Error> {
        let shows_a_whole_throw = |(throw, roll): (&Throw, &Node)| {
            throw.real_dice() > 1 && !text(roll).is_empty() && !throw.could_be_a_face(text(roll))
        };
        if self.throws.iter().zip(&self.rolls).any(shows_a_whole_throw) {
            return None;
        }
        let (throw, faces) = self.possible_faces()?;
        let cause = format!("{} could be the dice of one {throw}, or separate throws", join(&faces, "and"));
        let (sum, list) = (faces.join("+"), faces.join(","));
        let hint = format!("write {sum} for one throw, or {throw}={list} for separate ones");
        Some(self.rolls[0].error(cause).hint(hint))
    }

    /// The first throw of several dice whose roll, with those after it, could be its faces.
    fn possible_faces(&self) -> Option<(Throw, Vec<&str>)> {
        let mut of_several_dice = self.throws.iter().enumerate().filter(|(_, throw)| throw.real_dice() > 1);
        of_several_dice.find_map(|(index, &throw)| {
            let faces = self.rolls[index..].iter().take(throw.real_dice()).map(text).collect_vec();
            throw.read_faces(&faces).map(|_| (throw, faces))
        })
    }
}

fn text(roll: &Node) -> &str {
    roll.as_text().unwrap_or_default()
}

/// A value of `--dice` that gives these results. It names the first throw of several dice, so that it can
/// be read in only one way.
pub fn unambiguous_list(rolls: &[(Throw, i32)]) -> String {
    let named = rolls.iter().position(|(throw, _)| throw.real_dice() > 1);
    let write = |(index, (throw, result)): (usize, &(Throw, i32))| {
        if Some(index) == named { format!("{throw}={result}") } else { result.to_string() }
    };
    rolls.iter().enumerate().map(write).join(",")
}
