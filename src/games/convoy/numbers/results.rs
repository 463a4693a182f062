//! The tables that a roll is read on: damage to a ship, and harm to a boat.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::SMALL;
use crate::input::{Node, Result};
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
        let fields = node.fields(&HARMS.map(|harm| harm.0))?;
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
    let rows = rows(node, "tonnage", 1..=255, |row| {
        let [damaged, sunk] = row.exactly(["damaged", "sunk"])?;
        Ok(DamageRow { damaged: damaged.whole(SMALL)?, sunk: sunk.whole(SMALL)? })
    })?;
    Ok(std::array::from_fn(|tons| rows[tons.min(rows.len() - 1)]))
}

/// Spreads a table whose keys say where each row starts into a row for every number from 0.
pub(super) fn rows<T: Copy>(
    node: &Node,
    keyed_by: &str,
    keys: RangeInclusive<usize>,
    read: impl Fn(&Node) -> Result<T>,
) -> Result<Vec<T>> {
    let mut starts = BTreeMap::new();
    for entry in node.entries()? {
        starts.insert(entry.key_node(keyed_by).whole(keys.clone())?, read(entry)?);
    }
    let mut rows = Vec::new();
    for (start, row) in starts {
        rows.resize(start, rows.last().copied().unwrap_or(row));
        rows.push(row);
    }
    Ok(rows)
}
