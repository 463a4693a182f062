//! A hex of a sector's map, and who can own the facility in one.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::words;

words!(Owner { Allied "allied", Enemy "enemy" });

/// Both count from 0. A hex is written as a column's letter and a row's number from 1, as in C4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hex {
    pub column: u8,
    pub row: u8,
}

impl Hex {
    /// One for each letter.
    pub const COLUMNS: u8 = 26;

    pub fn letter(column: u8) -> char {
        char::from(b'A' + column)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (letter, row) = text.trim().split_at_checked(1)?;
        let column = letter.as_bytes()[0]
            .to_ascii_uppercase()
            .checked_sub(b'A')
            .filter(|&column| column < Self::COLUMNS)?;
        Some(Self { column, row: row.parse::<u8>().ok()?.checked_sub(1)? })
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::letter(self.column), self.row + 1)
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.to_string()
    }
}

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("this is not a hex")
    }
}
