//! The faces of a die, and sets of them.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use itertools::Itertools;

use super::POOL_LIMIT;
use crate::dice::Die;
use crate::input::{Error, Result};
use crate::text::{join, shorten, thousands};

/// The largest number on a face, either side of 0. No total of such faces can overflow.
const LARGEST_FACE: u64 = 1_000_000_000;

/// One face of a custom die.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// A number.
    Number(i64),
    /// Any number of symbols: none for a blank, or the same one several times.
    Symbols(Vec<String>),
}

/// Which faces are meant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FaceSet {
    /// Those whose number is in any of these ranges.
    Numbers(Vec<RangeInclusive<i64>>),
    /// Those with any of these symbols.
    Symbols(Vec<String>),
}

impl FaceSet {
    /// The faces in one range of numbers.
    pub fn numbers(range: RangeInclusive<i64>) -> Self {
        Self::Numbers(vec![range])
    }

    /// The faces with one symbol.
    pub fn symbol(name: &str) -> Self {
        Self::Symbols(vec![name.to_owned()])
    }

    /// The error for numbers that are asked of dice with these `symbols`, or the reverse.
    pub(super) fn wrong_sort(&self, symbols: &[String]) -> Error {
        match self {
            Self::Numbers(_) => {
                let error = Error::new("these dice have symbols, not numbers");
                let names = join(symbols.iter().map(|symbol| format!("`{symbol}`")), "or");
                error.hint(format!("name a symbol: {}", shorten(&names)))
            }
            Self::Symbols(_) => Error::new("these dice have numbers, not symbols")
                .hint("say which numbers are meant, or use dice with symbols"),
        }
    }
}

pub(super) fn unknown_symbol(name: &str, symbols: &[String]) -> Error {
    let error = Error::new(format!("none of these dice has the symbol `{}`", shorten(name)));
    match symbols {
        [] => error.hint("all of their faces are blank"),
        _ => error.choices(name, symbols.iter().map(String::as_str)),
    }
}

/// What is on each side of a die. A side is an index, from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum DieFaces {
    Consecutive(Die),
    Numbers(Arc<[i64]>),
    Symbols(Arc<[Vec<String>]>),
}

impl DieFaces {
    pub fn plain(sides: i64) -> Result<Self> {
        Ok(Self::Consecutive(Die { sides: checked_sides(sides)?, lowest: 1 }))
    }

    pub fn custom(faces: Vec<Face>) -> Result<Self> {
        let sides = checked_sides(faces.len() as i64)?;
        let (mut numbers, mut symbols) = (Vec::new(), Vec::new());
        for face in faces {
            match face {
                Face::Number(number) => numbers.push(checked_face(number)?),
                Face::Symbols(names) => symbols.push(names),
            }
        }
        if numbers.is_empty() {
            Ok(Self::Symbols(symbols.into()))
        } else if !symbols.is_empty() {
            Err(Error::new("this die has numbers on some faces and symbols on others")
                .hint("give it only numbers, with 0 for a blank, or only symbols"))
        } else if numbers.iter().tuple_windows().all(|(one, next)| one + 1 == *next) {
            Ok(Self::Consecutive(Die { sides, lowest: numbers[0] as i32 }))
        } else {
            Ok(Self::Numbers(numbers.into()))
        }
    }

    /// The die that is rolled for it. Its faces, from the lowest up, stand for the sides.
    pub fn rolled_as(&self) -> Die {
        match self {
            Self::Consecutive(die) => *die,
            Self::Numbers(numbers) => Die { sides: numbers.len() as u32, lowest: 1 },
            Self::Symbols(faces) => Die { sides: faces.len() as u32, lowest: 1 },
        }
    }

    pub fn sides(&self) -> Range<usize> {
        0..self.rolled_as().sides as usize
    }

    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Consecutive(Die { lowest: 1, .. }))
    }

    pub fn has_symbols(&self) -> bool {
        matches!(self, Self::Symbols(_))
    }

    /// Empty for a die with numbers.
    pub fn symbol_faces(&self) -> &[Vec<String>] {
        if let Self::Symbols(faces) = self { faces } else { &[] }
    }

    /// 0 for a die with symbols.
    pub fn number(&self, side: usize) -> i64 {
        match self {
            Self::Consecutive(die) => i64::from(die.lowest) + side as i64,
            Self::Numbers(numbers) => numbers[side],
            Self::Symbols(_) => 0,
        }
    }

    pub fn highest_number(&self) -> i64 {
        self.sides().map(|side| self.number(side)).max().unwrap_or_default()
    }

    /// How many times a side counts for a set.
    pub fn count_on(&self, side: usize, set: &FaceSet) -> i64 {
        match set {
            FaceSet::Numbers(ranges) => ranges.iter().any(|range| range.contains(&self.number(side))).into(),
            FaceSet::Symbols(names) => {
                self.symbol_faces()[side].iter().filter(|symbol| names.contains(symbol)).count() as i64
            }
        }
    }
}

fn checked_sides(sides: i64) -> Result<u32> {
    u32::try_from(sides).ok().filter(|sides| (1..=POOL_LIMIT).contains(sides)).ok_or_else(|| {
        Error::new(format!("a die cannot have {sides} sides"))
            .hint(format!("use 1 to the limit of {}", thousands(POOL_LIMIT.into())))
    })
}

fn checked_face(number: i64) -> Result<i64> {
    if number.unsigned_abs() > LARGEST_FACE {
        return Err(Error::new(format!("a face cannot show {number}"))
            .hint(format!("use numbers up to the limit of {}, either side of 0", thousands(LARGEST_FACE))));
    }
    Ok(number)
}
