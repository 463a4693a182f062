//! Makes a roll on a table, from the dice that a player typed and random ones for the rest.

use super::{Layout, TableDice, TableRoll, Tables};
use crate::dice::{D10, Dice};
use crate::input::{Error, Node, Result, whole_number};

/// A typed sum such as `3+4` is read up to this many terms, each below this limit, so that it cannot
/// overflow.
const MAX_TERMS: usize = 9;
const TERM_LIMIT: u32 = 100;

impl Tables {
    /// Reads the player's own dice, and rolls any that are left out or empty. Each one given is a whole
    /// throw, such as `7` or `3+4`, except that a d100 may be given as its two d10.
    pub fn roll(&self, given: &[Node], dice: &mut impl Dice) -> Result<TableRoll> {
        let is_percentile = self.dice == TableDice::D100;
        let split =
            if is_percentile { given.iter().map(two_digits).collect::<Option<Vec<_>>>() } else { None };
        let given = split.map_or_else(|| given.to_vec(), |pairs| pairs.concat());

        let (most, usage) = self.roll_usage();
        if let Some(extra) = given.get(most) {
            let error = extra.error(format!("that is too many rolls for {} on {}", self.layout, self.dice));
            return Err(error.hint(format!("give {usage}")));
        }
        let throw = if is_percentile { TableDice::D10 } else { self.dice };
        let mut face = |position: usize| {
            // It is rolled even if it was given, so that giving one die does not change the others.
            let rolled = throw.roll(dice);
            match given.get(position).filter(|typed| typed.as_text() != Some("")) {
                Some(typed) => typed_face(throw, typed.text()?).ok_or_else(|| self.bad_throw(throw, typed)),
                None => Ok(rolled),
            }
        };
        if is_percentile {
            Ok(TableRoll { first: 10 * face(0)? + face(1)?, second: 10 * face(2)? + face(3)? })
        } else {
            Ok(TableRoll { first: face(0)?, second: face(1)? })
        }
    }

    /// The most throws that a player can give, and how to write them.
    fn roll_usage(&self) -> (usize, &'static str) {
        match self.layout {
            Layout::Classic => (2, "FIRST,SECOND"),
            Layout::Percentile => (4, "TENS,ONES, and the same again for a follow-up"),
            Layout::Crt => (1, "one number, such as 7, or a sum, such as 3+4"),
        }
    }

    fn bad_throw(&self, throw: TableDice, typed: &Node) -> Error {
        let advice = match self.dice {
            TableDice::D100 => format!(", so give {}", self.roll_usage().1),
            TableDice::D10 => format!("; give 0 for a {}", D10.sides),
            TableDice::D66 => ", with both digits 1 to 6".to_owned(),
            _ => String::new(),
        };
        typed.refusal().hint(format!("{throw} reads {} to {}{advice}", throw.number(0), throw.highest()))
    }
}

/// The tens and the ones of a throw that was typed as two digits.
fn two_digits(typed: &Node) -> Option<[Node; 2]> {
    match *typed.as_text()?.as_bytes() {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            Some([tens, ones].map(|digit| typed.with_text(char::from(digit))))
        }
        _ => None,
    }
}

/// The face for a typed number or sum, if the dice can show it.
fn typed_face(throw: TableDice, text: &str) -> Option<usize> {
    let mut total = 0;
    for term in text.split('+').take(MAX_TERMS) {
        total += u32::try_from(whole_number(term)?).ok().filter(|&term| term < TERM_LIMIT)?;
    }
    throw.face(total)
}
