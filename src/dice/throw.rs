//! Reads a throw of real dice from what a player types.

use std::fmt;

use super::{D10, Die};
use crate::input::whole_number;

/// Like dice that are thrown together and added up, or one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    pub count: u32,
    pub die: Die,
}

impl Throw {
    /// How many real dice it takes. A lone d100 is two d10.
    pub fn real_dice(self) -> usize {
        if self.is_percentile() { 2 } else { self.count as usize }
    }

    fn is_percentile(self) -> bool {
        self.count == 1 && self.die.sides == 100
    }

    /// Its result, from a total such as `11`, or from each of its dice: `5+6`, `5 6` or `5,6`.
    pub fn read(self, typed: &str) -> Option<i32> {
        let is_unfinished = typed.trim_end().ends_with('+');
        let parts = typed.split(|character: char| character.is_whitespace() || "+,".contains(character));
        match parts.filter(|part| !part.is_empty()).collect::<Vec<_>>()[..] {
            _ if is_unfinished => None,
            [total] => self.read_total(total),
            ref faces => self.read_faces(faces),
        }
    }

    pub fn read_total(self, typed: &str) -> Option<i32> {
        let number = whole_number(typed)?;
        if self.count == 1 {
            return self.die.face_called(number);
        }
        i32::try_from(number).ok().filter(|total| self.die.totals(self.count).faces().contains(total))
    }

    /// Its result, from what each of its real dice shows.
    pub fn read_faces(self, typed: &[&str]) -> Option<i32> {
        match *typed {
            _ if typed.len() != self.real_dice() => None,
            [tens, ones] if self.is_percentile() => {
                let ones = D10.face_called(whole_number(ones)?)?;
                self.die.face_called(read_tens(tens)? + i64::from(ones))
            }
            _ => typed.iter().map(|face| self.die.face_called(whole_number(face)?)).sum(),
        }
    }

    /// Whether one of its real dice could show this.
    pub fn could_be_a_face(self, typed: &str) -> bool {
        let die = if self.is_percentile() { D10 } else { self.die };
        let is_tens = self.is_percentile() && read_tens(typed).is_some();
        is_tens || whole_number(typed).and_then(|number| die.face_called(number)).is_some()
    }

    /// What it can show, and how to type that.
    pub fn usage(self) -> String {
        let totals = self.die.totals(self.count);
        let range = format!("reads {} to {}", totals.lowest, totals.highest());
        match self.count {
            1 if self.is_percentile() => {
                format!("a {self} {range}: type the number, or its tens and ones, as in 40+7")
            }
            1 => format!("a {self} {range}"),
            count => {
                let example = vec![self.die.highest().to_string(); count.min(4) as usize].join("+");
                let more = if count > 4 { "+…" } else { "" };
                format!("{self} {range}: type the total, or every die, as in {example}{more}")
            }
        }
    }
}

/// The tens of a d100, from a die that is marked 0 to 9 or 00 to 90. A 10 is refused, since it would be
/// no tens on the first and one ten on the second.
fn read_tens(typed: &str) -> Option<i64> {
    match whole_number(typed)? {
        digit @ 0..=9 => Some(10 * digit),
        tens @ 20..=90 if tens % 10 == 0 => Some(tens),
        _ => None,
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            1 => write!(f, "{}", self.die),
            count => write!(f, "{count}{}", self.die),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(count: u32, sides: u32, lowest: i32, typed: &str) -> Option<i32> {
        Throw { count, die: Die { sides, lowest } }.read(typed)
    }

    #[test]
    fn several_dice_are_typed_as_their_total_or_one_by_one() {
        for typed in ["11", "+11", "5+6", "5 6", "5,6", " 6 + 5 ", "5, 6"] {
            assert_eq!(read(2, 6, 1, typed), Some(11), "{typed}");
        }
        for typed in ["1", "13", "56", "7+1", "0+6", "1+2+3", "5+", "5-6", "five", "", "1e30+1"] {
            assert_eq!(read(2, 6, 1, typed), None, "{typed}");
        }
        assert_eq!([read(3, 6, 1, "5+6"), read(1, 6, 1, "2+3")], [None, None]);
    }

    #[test]
    fn a_d10_has_one_face_that_is_called_0_or_10() {
        assert_eq!(["0", "10"].map(|typed| read(1, 10, 0, typed)), [Some(0); 2]);
        assert_eq!(["0", "10"].map(|typed| read(1, 10, 1, typed)), [Some(10); 2]);
        assert_eq!(["0+5", "10", "0"].map(|typed| read(2, 10, 1, typed)), [Some(15), Some(10), None]);
        assert_eq!([read(1, 6, 1, "0"), read(1, 20, 1, "0"), read(1, 10, 0, "11")], [None; 3]);
    }

    #[test]
    fn a_d100_is_typed_whole_or_as_tens_and_ones() {
        for (typed, result) in [("00", 100), ("100", 100), ("0 0", 100), ("07", 7), ("00+7", 7), ("10", 10)] {
            assert_eq!(read(1, 100, 1, typed), Some(result), "{typed}");
        }
        assert_eq!(["4 7", "40+7", "4 10"].map(|typed| read(1, 100, 1, typed)), [47, 47, 40].map(Some));
        assert_eq!(["00", "100"].map(|typed| read(1, 100, 0, typed)), [Some(0); 2]);
        assert_eq!(["101", "10 5", "45+2"].map(|typed| read(1, 100, 1, typed)), [None; 3]);
    }
}
