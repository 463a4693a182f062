//! Exact arithmetic within a limit, so that rounding never depends on a float's error.

use std::cmp::Ordering;
use std::fmt;

use num_integer::Integer;

use crate::input::{Error, Result};
use crate::text::{minus, thousands};

/// Any program that reads JSON holds whole numbers of this size exactly.
const LIMIT: u64 = 1_000_000_000_000_000;

/// In lowest terms, with a denominator above 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: i64,
    denominator: i64,
}

impl Fraction {
    pub fn new(mut numerator: i128, mut denominator: i128) -> Result<Self> {
        if denominator == 0 {
            return Err(Error::new("this can divide by 0").hint("divide by something that is never 0"));
        }
        if denominator != 1 {
            let common = numerator.gcd(&denominator) * denominator.signum();
            (numerator, denominator) = (numerator / common, denominator / common);
        }
        if numerator.abs().max(denominator) > LIMIT.into() {
            return Err(Error::new(format!("this can make a number over the limit of {}", thousands(LIMIT)))
                .hint("use smaller numbers"));
        }
        Ok(Self { numerator: numerator as i64, denominator: denominator as i64 })
    }

    pub fn whole(number: i64) -> Self {
        Self { numerator: number, denominator: 1 }
    }

    /// The numerator and the denominator, with room to multiply them.
    pub fn parts(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }

    pub fn is_whole(self) -> bool {
        self.denominator == 1
    }

    pub fn negated(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }

    pub fn floor(self) -> i64 {
        self.numerator.div_euclid(self.denominator)
    }

    /// A half goes up, as in both Foundry and Roll20.
    pub fn round(self) -> i64 {
        (2 * self.numerator + self.denominator).div_euclid(2 * self.denominator)
    }

    pub fn compare(self, other: Self) -> Ordering {
        let ((ours, our_parts), (theirs, their_parts)) = (self.parts(), other.parts());
        (ours * their_parts).cmp(&(theirs * our_parts))
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&minus(self.numerator as f64 / self.denominator as f64))
    }
}
