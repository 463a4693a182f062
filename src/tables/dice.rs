//! The dice that a table is rolled with.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::dice::{D6, D10, Dice, Die};
use crate::input::{Node, Result};

/// The dice for one roll. A *face* is one of their possible readings, counted from 0, and a *number* is what
/// the player reads for it. Faces need not be equally likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum TableDice {
    /// Dice that are added up. A lone d10 reads 0 to 9.
    Total { count: u32, sides: u32 },
    /// Two d6 as tens and ones, 11 to 66.
    D66,
    /// Two d10 as tens and ones, 00 to 99.
    D100,
}

/// The most dice that are added up, and the most totals that they may have.
const MAX_DICE: u32 = 4;
const MAX_FACES: u32 = 40;

const NOTATION: &str = "use d6, 2d6, 3d6, d10, d20, d66, or any 1 to 4 like dice with up to 40 totals";

impl TableDice {
    pub const D10: Self = Self::Total { count: 1, sides: 10 };

    pub const MAX_FOLLOW_UP_THROWS: usize = 4;

    /// The dice that are tried when there is a budget.
    pub const COMMON: [Self; 6] = [
        Self::Total { count: 1, sides: 6 },
        Self::D10,
        Self::Total { count: 2, sides: 6 },
        Self::Total { count: 3, sides: 6 },
        Self::Total { count: 1, sides: 20 },
        Self::D66,
    ];

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(' ', "");
        let (count, sides) = text.split_once('d')?;
        let count: u32 = if count.is_empty() { 1 } else { count.parse().ok()? };
        match (count, if sides == "%" { 100 } else { sides.parse().ok()? }) {
            (1, 66) => Some(Self::D66),
            (1, 100) => Some(Self::D100),
            (1..=MAX_DICE, sides @ 2..=MAX_FACES) => {
                Some(Self::Total { count, sides }).filter(|dice| dice.faces() <= MAX_FACES as usize)
            }
            _ => None,
        }
    }

    pub fn read(node: &Node) -> Result<Self> {
        node.as_text().and_then(Self::parse).ok_or_else(|| node.refusal().hint(NOTATION))
    }

    pub fn faces(self) -> usize {
        match self {
            Self::Total { count, sides } => (count * (sides - 1) + 1) as usize,
            Self::D66 => 36,
            Self::D100 => 100,
        }
    }

    /// For each face, the ways in which the dice can show it.
    pub fn ways(self) -> Vec<u32> {
        let Self::Total { count, sides } = self else { return vec![1; self.faces()] };
        // Convolve with one die at a time.
        let mut ways = vec![1];
        for _ in 0..count {
            let mut with_next_die = vec![0; ways.len() + sides as usize - 1];
            for (total, ways) in ways.iter().enumerate() {
                for reached in &mut with_next_die[total..][..sides as usize] {
                    *reached += ways;
                }
            }
            ways = with_next_die;
        }
        ways
    }

    /// The number of equally likely ways in which the dice can fall.
    pub fn total_ways(self) -> u32 {
        self.ways().iter().sum()
    }

    /// The number of a face. Faces past the last, which a modifier can reach, continue the series: after 66
    /// comes 71.
    pub fn number(self, face: usize) -> u32 {
        let face = face as u32;
        match self {
            Self::D10 | Self::D100 => face,
            Self::Total { count, .. } => face + count,
            Self::D66 => 10 * (face / 6) + face % 6 + 11,
        }
    }

    pub fn highest(self) -> u32 {
        self.number(self.faces() - 1)
    }

    pub fn face(self, number: u32) -> Option<usize> {
        (0..self.faces()).find(|&face| self.number(face) == number)
    }

    pub fn show(self, number: u32) -> String {
        if self == Self::D100 { format!("{number:02}") } else { number.to_string() }
    }

    /// What a throw is multiplied by when another is written after it.
    pub fn base(self) -> u32 {
        if self.highest() < 10 { 10 } else { 100 }
    }

    /// Up to four throws read as one number, with the first in front.
    pub fn joined_number(self, faces: &[usize]) -> u32 {
        faces.iter().fold(0, |number, &face| self.base() * number + self.number(face))
    }

    /// A [`Self::joined_number`] of this many throws. Dots part the throws, unless each is one digit.
    pub fn show_joined(self, number: u32, throws: usize) -> String {
        if self.base() == 10 {
            return format!("{number:0throws$}");
        }
        (0..throws as u32).rev().map(|place| self.show(number / 100_u32.pow(place) % 100)).join("·")
    }

    /// The chance of each face.
    pub fn chances(self) -> Vec<f64> {
        let total_ways = f64::from(self.total_ways());
        self.ways().into_iter().map(|ways| f64::from(ways) / total_ways).collect()
    }

    /// Every series of faces that this many throws can give, in ascending order, with its chance.
    pub fn series(self, throws: usize) -> Vec<(Vec<usize>, f64)> {
        let chances = self.chances();
        let with_chance = |faces: Vec<usize>| {
            let chance = faces.iter().map(|&face| chances[face]).product();
            (faces, chance)
        };
        (0..throws).map(|_| 0..self.faces()).multi_cartesian_product().map(with_chance).collect()
    }

    /// The most throws that a follow-up may have.
    pub fn most_follow_up_throws(self) -> usize {
        /// Keeps a follow-up quick to enumerate.
        const MAX_SERIES: usize = 2000;
        (MAX_SERIES.ilog(self.faces()) as usize).min(Self::MAX_FOLLOW_UP_THROWS)
    }

    pub fn roll(self, dice: &mut impl Dice) -> usize {
        let mut face = |die: Die| (dice.roll(die, format_args!("the table")) - die.lowest) as usize;
        match self {
            Self::D10 => face(D10),
            Self::Total { count, sides } => (0..count).map(|_| face(Die { sides, lowest: 1 })).sum(),
            Self::D66 => 6 * face(D6) + face(D6),
            Self::D100 => 10 * face(D10) + face(D10),
        }
    }
}

impl fmt::Display for TableDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Total { count: 1, sides } => write!(f, "d{sides}"),
            Self::Total { count, sides } => write!(f, "{count}d{sides}"),
            Self::D66 => f.write_str("d66"),
            Self::D100 => f.write_str("d100"),
        }
    }
}

impl From<TableDice> for String {
    fn from(dice: TableDice) -> Self {
        dice.to_string()
    }
}

impl TryFrom<String> for TableDice {
    type Error = &'static str;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        Self::parse(&text).ok_or("a table cannot be rolled with these dice")
    }
}
