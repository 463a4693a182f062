//! Makes a roll on a table, from the dice that a player typed and random ones for the rest.

use itertools::Itertools;

use super::{TableCase, TableDice, TableRoll};
use crate::dice::{D6, D10, Dice, Die};
use crate::input::{Error, Node, Result, whole_number};
use crate::text::{count, shorten};

/// A typed number is read only below this limit, so that a sum of them cannot overflow.
const TERM_LIMIT: u32 = 1000;

/// The faces that a player gave, with None for one that was left empty.
type GivenFaces = Vec<Option<usize>>;

/// A roll that a player gave all, some or none of.
pub struct TypedRoll {
    pub roll: TableRoll,
    /// The throws that had to be rolled to complete what was given. Each die of a d100 counts as a throw here.
    pub added: Vec<AddedThrow>,
    /// Whether a second throw was given that this roll does not read.
    pub has_unused_throw: bool,
}

pub struct AddedThrow {
    /// Its place among the roll's throws, from 0.
    pub position: usize,
    pub number: u32,
}

impl TableCase<'_> {
    /// Reads the player's own dice, and rolls any that are left out or empty. Each one given is a whole
    /// throw, such as `7` or `3+4`. The dice of a throw may be given one by one where that is not ambiguous.
    pub fn roll(&self, typed: &[Node], dice: &mut impl Dice) -> Result<TypedRoll> {
        let given = &self.numbers_and_sums(typed);
        if self.dice == TableDice::D100 {
            return self.roll_percentile(given, dice);
        }
        let faces = self.given_faces(given, given.len() > typed.len())?;
        let mut added = Vec::new();
        let roll = self.throw_as_needed(|position| complete(&faces, position, self.dice, dice, &mut added));
        self.typed_roll(roll, added, faces.len(), given)
    }

    fn typed_roll(
        &self,
        roll: TableRoll,
        added: Vec<AddedThrow>,
        throws_given: usize,
        given: &[Node],
    ) -> Result<TypedRoll> {
        let has_unused_throw = throws_given > self.reader().throws(roll);
        Ok(TypedRoll { roll: self.refuse_left_over(roll, throws_given, given)?, added, has_unused_throw })
    }

    /// Splits what stands between commas at its spaces. In `3 4, 5 6` on 2d6, each part is one throw's dice.
    fn numbers_and_sums(&self, typed: &[Node]) -> Vec<Node> {
        let mut given = Vec::new();
        for part in typed {
            let numbers = split_at_spaces(part);
            if typed.len() > 1 && single_dice(self.dice, &numbers).is_some_and(|throws| throws.len() == 1) {
                given.push(part.with_text(numbers.iter().map(text).join("+")));
            } else {
                given.extend(numbers);
            }
        }
        given
    }

    /// The same for a roll whose every throw is given. Here a d100 is one number.
    pub fn read(&self, given: &[Node]) -> Result<TableRoll> {
        let faces = self.given_faces(given, false)?.into_iter().flatten().collect_vec();
        let roll = self.throw_as_needed(|position| faces.get(position).copied().unwrap_or(0));
        if faces.len() < self.reader().throws(roll) {
            return Err(
                Error::new(format!("this needs another throw of {}", self.dice)).hint("give each, in order")
            );
        }
        self.refuse_left_over(roll, faces.len(), given)
    }

    /// Takes the numbers as a throw each or as single dice, whichever is possible.
    fn given_faces(&self, given: &[Node], has_spaces: bool) -> Result<GivenFaces> {
        let as_throws =
            given.iter().map(|typed| throw_face(self.dice, typed)).collect::<Result<GivenFaces>>();
        let Some(as_single_dice) = single_dice(self.dice, given) else { return as_throws };
        let Some(throws) = as_throws.ok().filter(|faces| self.accepts_all(faces)) else {
            return Ok(as_single_dice);
        };
        // Both are possible. Commas between the throws that every roll has are the documented form.
        let are_usual_throws = throws.len() == self.reader().usual_throws();
        if are_usual_throws && !has_spaces {
            return Ok(throws);
        }
        if has_spaces && throws.len() > self.reader().throws(usual_roll(&throws)) {
            return Ok(as_single_dice);
        }
        let error =
            given[0].error(format!("these numbers could be single dice, or each a throw of {}", self.dice));
        let [sum, list] = ["+", ","].map(|mark| given.iter().map(text).join(mark));
        Err(error.hint(if are_usual_throws {
            format!("give {sum} for one throw, or {list} for two")
        } else if as_single_dice.len() == 1 {
            format!("give {sum} for one throw. For more, give each as its dice, as in 1+1,2+3")
        } else {
            "give each throw as its total, or its dice as a sum, as in 1+1,2+3".to_owned()
        }))
    }

    fn accepts_all(&self, faces: &[Option<usize>]) -> bool {
        faces.len() <= self.throws_accepted(usual_roll(faces))
    }

    /// A classic or percentile table always takes two throws, even if this roll reads only one.
    fn throws_accepted(&self, roll: TableRoll) -> usize {
        let is_crt = self.row.cells.is_empty() && self.dice != TableDice::D100;
        self.reader().throws(roll).max(if is_crt { 1 } else { 2 })
    }

    fn throw_as_needed(&self, mut throw: impl FnMut(usize) -> usize) -> TableRoll {
        let (mut roll, mut position) = (TableRoll::default(), 0);
        while position < self.reader().throws(roll) {
            roll.faces[position] = throw(position);
            position += 1;
        }
        roll
    }

    fn refuse_left_over(&self, roll: TableRoll, throws_given: usize, given: &[Node]) -> Result<TableRoll> {
        match given.last() {
            Some(last) if throws_given > self.throws_accepted(roll) => {
                let needed = count(self.reader().throws(roll) as u64, "throw");
                Err(last
                    .error("that is too many rolls")
                    .hint(format!("this roll takes {needed} of {}", self.dice)))
            }
            _ => Ok(roll),
        }
    }

    fn roll_percentile(&self, given: &[Node], dice: &mut impl Dice) -> Result<TypedRoll> {
        let digits = percentile_digits(given)?;
        let mut added = Vec::new();
        let mut digit = |position| complete(&digits, position, TableDice::D10, dice, &mut added);
        let roll = self.throw_as_needed(|throw| 10 * digit(2 * throw) + digit(2 * throw + 1));
        self.typed_roll(roll, added, digits.len().div_ceil(2), given)
    }
}

/// The face that was given at a position, or else a rolled one. That is `added`, unless no face at all was given.
fn complete(
    given: &GivenFaces,
    position: usize,
    throw: TableDice,
    dice: &mut impl Dice,
    added: &mut Vec<AddedThrow>,
) -> usize {
    // A throw is made even if it was given, so that giving one does not change the others.
    let rolled = throw.roll(dice);
    if let Some(&Some(face)) = given.get(position) {
        return face;
    }
    if given.iter().any(Option::is_some) {
        added.push(AddedThrow { position, number: throw.number(rolled) });
    }
    rolled
}

/// The throws that come before any follow-up.
fn usual_roll(faces: &[Option<usize>]) -> TableRoll {
    TableRoll::new(&faces.iter().flatten().copied().take(2).collect_vec())
}

fn text(typed: &Node) -> &str {
    typed.as_text().unwrap_or_default()
}

fn not_a_roll(typed: &Node, dice: TableDice) -> Error {
    typed.error(format!("“{}” is not a roll of {dice}", shorten(text(typed))))
}

/// The numbers and sums that spaces separate. Spaces around a `+` separate nothing.
fn split_at_spaces(typed: &Node) -> Vec<Node> {
    let text = text(typed).split('+').map(str::trim).join("+");
    text.split_whitespace().pad_using(1, |_| "").map(|part| typed.with_text(part)).collect()
}

fn typed_number(text: &str) -> Option<u32> {
    u32::try_from(whole_number(text)?).ok().filter(|&number| number < TERM_LIMIT)
}

fn is_empty(typed: &Node) -> bool {
    typed.as_text() == Some("")
}

/// The die that a throw is made with, and how many of it. A d100 counts as one die here.
fn die_and_count(dice: TableDice) -> (Die, usize) {
    match dice {
        TableDice::D10 => (D10, 1),
        TableDice::Total { count, sides } => (Die { sides, lowest: 1 }, count as usize),
        TableDice::D66 => (D6, 2),
        TableDice::D100 => (Die { sides: 100, lowest: 0 }, 1),
    }
}

fn dice_count(dice: TableDice) -> usize {
    die_and_count(dice).1
}

/// The face for each of a throw's dice, if they can show these numbers.
fn face_of_dice(dice: TableDice, typed: &[u32]) -> Option<usize> {
    let values = typed
        .iter()
        .map(|&typed| u32::try_from(die_and_count(dice).0.face_called(typed.into())?).ok())
        .collect::<Option<Vec<_>>>()?;
    match values[..] {
        _ if values.len() != dice_count(dice) => None,
        [tens, ones] if dice == TableDice::D66 => dice.face(10 * tens + ones),
        _ => dice.face(values.iter().sum()),
    }
}

/// The face for a whole throw, typed as its number or as its dice with `+` between.
fn throw_face(dice: TableDice, typed: &Node) -> Result<Option<usize>> {
    if is_empty(typed) {
        return Ok(None);
    }
    let terms: Option<Vec<u32>> = typed.text()?.split('+').map(typed_number).collect();
    let face = match terms.as_deref() {
        Some(&[number]) if dice_count(dice) > 1 => dice.face(number),
        Some(terms) => face_of_dice(dice, terms),
        None => None,
    };
    let digits = if dice == TableDice::D66 { ", with both digits 1 to 6" } else { "" };
    let hint = || {
        format!("{dice} reads {} to {}{digits}; put a comma between throws", dice.number(0), dice.highest())
    };
    face.map(Some).ok_or_else(|| not_a_roll(typed, dice).hint(hint()))
}

/// The throws that these numbers make if each is one die. None if they cannot be that.
fn single_dice(dice: TableDice, given: &[Node]) -> Option<GivenFaces> {
    let numbers = given.iter().map(|typed| typed_number(typed.as_text()?)).collect::<Option<Vec<_>>>()?;
    let throws = numbers.chunks(dice_count(dice)).map(|throw| face_of_dice(dice, throw).map(Some));
    throws.collect::<Option<GivenFaces>>().filter(|faces| faces.len() < given.len())
}

/// The tens and ones of each d100, typed either as whole numbers of two digits or die by die.
fn percentile_digits(given: &[Node]) -> Result<GivenFaces> {
    const USAGE: &str = "give TENS,ONES, each 0 to 9, and the same again for a follow-up";
    const USAGE_IN_APP: &str = "give two digits, as in 07 or 73, and two more after a comma for a follow-up";
    let whole_throw = |typed: &Node| match *typed.as_text()?.as_bytes() {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] | [b'1', tens @ b'0', ones @ b'0'] => {
            Some([tens, ones].map(|digit| Some(usize::from(digit - b'0'))))
        }
        _ => None,
    };
    let is_two_tens = given.len() == 2 && given.iter().all(|typed| typed.as_text() == Some("10"));
    if let Some(throws) = given.iter().map(whole_throw).collect::<Option<Vec<_>>>().filter(|_| !is_two_tens) {
        return Ok(throws.concat());
    }
    let digit = |(position, typed): (usize, &Node)| {
        let is_tens = position % 2 == 0;
        match typed_number(text(typed)) {
            _ if is_empty(typed) => Ok(None),
            Some(digit @ 0..=9) => Ok(Some(digit as usize)),
            Some(10) if !is_tens => Ok(Some(0)),
            Some(10) => Err(typed
                .error("10 could be a tens die's 10, or a plain d10's 0")
                .hint("give 1 for the first, or 0 for the second")),
            // A die that is marked 00 to 90.
            Some(tens @ 20..=90) if is_tens && tens % 10 == 0 => Ok(Some(tens as usize / 10)),
            _ => Err(not_a_roll(typed, TableDice::D100).hint(USAGE).app_hint(USAGE_IN_APP)),
        }
    };
    given.iter().enumerate().map(digit).collect()
}
