//! The tables that a roll is read on: damage to a ship, and harm to a boat.

use itertools::Itertools;

use super::values::small;
use crate::input::{Node, Result};
use crate::keys::{Declaration, Shape, keys, table, table_of, whole};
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

/// The most that the counterattack roll gains from each of its three modifiers.
const ROLL_BONUS: i32 = 5;

/// A d10 of 9, with every modifier at its most.
const HIGHEST_ROLL: usize = 9 + 3 * ROLL_BONUS as usize;

const HIGHEST_MARGIN: usize = 50;

pub(super) fn roll_bonus() -> Declaration<i32> {
    whole(-ROLL_BONUS..=ROLL_BONUS)
}

/// The least roll that does a harm, if any does.
fn threshold() -> Declaration<Option<usize>> {
    let hint = format!("use the least roll that gives it, from 0 to {HIGHEST_ROLL}, or \"never\"");
    let roll = whole(0..=HIGHEST_ROLL).hint(hint);
    let shape = roll.key().shape.clone().or(Shape::word(["never"]));
    let read = move |node: &Node| match node.as_text().map(fold).as_deref() {
        Some("never") => Ok(None),
        _ => roll.read(node).map(Some),
    };
    Declaration::new(shape, read).default("never")
}

/// The harm that each roll does.
#[derive(Clone, Copy)]
pub struct HarmTable([Harm; HIGHEST_ROLL + 1]);

impl HarmTable {
    /// A table with a threshold for each harm.
    pub(super) fn declare() -> Declaration<Self> {
        table_of(&HARMS.map(|(name, _)| name), |_| threshold()).map(|thresholds| Self::new(&thresholds))
    }

    /// A list of such tables, each with the least `margin` that it is for.
    pub(super) fn declare_by_margin() -> Declaration<Vec<Self>> {
        let columns = [&["margin"][..], &HARMS.map(|(name, _)| name)].concat();
        let row =
            table_of(
                &columns,
                |column| if column == 0 { whole(0..=HIGHEST_MARGIN).map(Some) } else { threshold() },
            );
        rows(row.map(|row| (row[0].unwrap_or_default(), Self::new(&row[1..]))), "margin")
    }

    /// From a threshold for each of [`HARMS`]. Where two overlap, the worse harm holds.
    fn new(thresholds: &[Option<usize>]) -> Self {
        let mut results = [Harm::NoEffect; HIGHEST_ROLL + 1];
        for ((_, harm), threshold) in HARMS.into_iter().zip(thresholds) {
            if let Some(least) = *threshold {
                results[least..].fill(harm);
            }
        }
        Self(results)
    }

    /// Each harm with the least roll that does it.
    pub fn thresholds(&self) -> impl Iterator<Item = (usize, Harm)> {
        let first_of_each = self.0.into_iter().enumerate().dedup_by(|(_, one), (_, next)| one == next);
        first_of_each.filter(|&(_, harm)| harm != Harm::NoEffect)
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

/// A row for each tonnage.
pub type DamageTable = [DamageRow; u8::MAX as usize + 1];

keys! {
    struct DamageKeys {
        tons: u8 = whole(1..=u8::MAX),
        damaged: i32 = small(),
        sunk: i32 = small(),
    }
}

pub(super) fn damage_table() -> Declaration<DamageTable> {
    let row = table().map(|DamageKeys { tons, damaged, sunk }| (tons.into(), DamageRow { damaged, sunk }));
    rows(row, "tons").map(|rows| std::array::from_fn(|tons| rows[tons.min(rows.len() - 1)]))
}

/// A list of rows, each with the number that it starts at under `start_key`. It is read as a row for every
/// number from 0 to the last of those.
fn rows<T: Copy + 'static>(row: Declaration<(usize, T)>, start_key: &'static str) -> Declaration<Vec<T>> {
    let fill_gaps = move |listed: Vec<(usize, T)>, list: &Node| -> Result<Vec<T>> {
        let mut rows = Vec::new();
        for ((start, row), node) in listed.into_iter().zip(list.items()) {
            if start < rows.len() {
                return Err(node
                    .error("this row is out of order")
                    .hint(format!("list the rows by rising `{start_key}`")));
            }
            rows.resize(start, rows.last().copied().unwrap_or(row));
            rows.push(row);
        }
        Ok(rows)
    };
    row.list(1..=usize::MAX, "one row or more").then(fill_gaps)
}
