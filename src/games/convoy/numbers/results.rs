//! The tables that a roll is read on: damage to a ship, and harm to a boat.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::SMALL;
use crate::input::{Fields, Node, Result};
use crate::text::fold;

/// What an attack does to a boat, from mild to fatal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    NoEffect,
    Spotted,
    Damage,
    DamageAndRtb,
    Grave,
    Dire,
    Sunk,
}

const HARMS: [(&str, Harm); 6] = [
    ("spotted", Harm::Spotted),
    ("damage", Harm::Damage),
    ("damage_and_rtb", Harm::DamageAndRtb),
    ("grave", Harm::Grave),
    ("dire", Harm::Dire),
    ("sunk", Harm::Sunk),
];

const HIGHEST_ROLL: usize = 9 + 3 * super::ROLL_BONUS as usize;

/// The harm that each roll does.
#[derive(Clone, Copy)]
pub struct Results([Harm; HIGHEST_ROLL + 1]);

impl Results {
    pub(super) fn read(node: &Node) -> Result<Self> {
        Self::from_fields(node.fields(&HARMS.map(|harm| harm.0))?)
    }

    pub(super) fn by_margin(node: &Node) -> Result<Vec<Self>> {
        rows(node, "margin", 0..=50, &HARMS.map(|harm| harm.0), Self::from_fields)
    }

    /// Each harm with the least roll that does it.
    pub fn thresholds(&self) -> impl Iterator<Item = (usize, Harm)> {
        self.0.into_iter().enumerate().dedup_by(|a, b| a.1 == b.1).filter(|step| step.1 != Harm::NoEffect)
    }

    fn from_fields(fields: Fields) -> Result<Self> {
        let mut results = [Harm::NoEffect; HIGHEST_ROLL + 1];
        for (key, harm) in HARMS {
            if let Some(least) =
                fields.get(key).filter(|least| least.as_text().map(fold).as_deref() != Some("never"))
            {
                let hint =
                    format!("use the least roll that gives it, from 0 to {HIGHEST_ROLL}, or \"never\"");
                results[least.whole(0..=HIGHEST_ROLL).map_err(|error| error.hint(hint))?..].fill(harm);
            }
        }
        Ok(Self(results))
    }

    #[inline(always)]
    pub fn at(&self, roll: i32) -> Harm {
        self.0[roll.clamp(0, HIGHEST_ROLL as i32) as usize]
    }
}

/// The least damage rolls that damage and that sink a ship.
#[derive(Clone, Copy)]
pub struct DamageRow {
    pub damaged: i32,
    pub sunk: i32,
}

pub(super) fn damage_table(node: &Node) -> Result<[DamageRow; 256]> {
    let rows = rows(node, "tons", 1..=255, &["damaged", "sunk"], |row| {
        Ok(DamageRow { damaged: row.need("damaged")?.whole(SMALL)?, sunk: row.need("sunk")?.whole(SMALL)? })
    })?;
    Ok(std::array::from_fn(|tons| rows[tons.min(rows.len() - 1)]))
}

/// Spreads a list of rows, each with the number that it `starts_at`, into a row for every number from 0.
fn rows<T: Copy>(
    node: &Node,
    starts_at: &str,
    starts: RangeInclusive<usize>,
    keys: &[&str],
    read: impl Fn(Fields) -> Result<T>,
) -> Result<Vec<T>> {
    let mut rows = Vec::new();
    for listed in node.list(1..=usize::MAX, "one row or more")? {
        let fields = listed.fields(&[&[starts_at], keys].concat())?;
        let (start, row) = (fields.need(starts_at)?.whole(starts.clone())?, read(fields)?);
        if start < rows.len() {
            return Err(listed
                .error("this row is out of order")
                .hint(format!("list the rows by rising `{starts_at}`")));
        }
        rows.resize(start, rows.last().copied().unwrap_or(row));
        rows.push(row);
    }
    Ok(rows)
}
