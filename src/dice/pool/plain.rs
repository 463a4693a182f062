//! Throws dice whose faces count from 1 and that have no other rules, with no log and no allocation.
//! Each function uses the same rolls of a generator as [`Pool::throw`](super::Pool::throw) does.

use super::describe::or_default;
use crate::dice::{Dice, Die};

/// The sum of `count` dice.
#[inline]
pub fn plain_total(count: u32, sides: u32, dice: &mut dyn Dice) -> i64 {
    let mut total = 0;
    plain_faces(count, sides, dice, |face| total += face);
    total
}

/// How many of `count` dice show from `least` to `most`.
#[inline]
pub fn plain_hits(count: u32, sides: u32, least: i64, most: i64, dice: &mut dyn Dice) -> i64 {
    let mut hits = 0;
    plain_faces(count, sides, dice, |face| hits += i64::from((least..=most).contains(&face)));
    hits
}

/// Gives the face of each of `count` dice, in the order rolled.
#[inline(always)]
pub fn plain_faces(count: u32, sides: u32, dice: &mut dyn Dice, mut each: impl FnMut(i64)) {
    for _ in 0..count {
        each(dice.roll(Die { sides, lowest: 1 }, format_args!("")).into());
    }
}

/// A player is asked once for the total of several dice.
#[inline]
pub(super) fn total_for(count: u32, sides: u32, dice: &mut dyn Dice, reason: &str) -> i64 {
    let (die, reason) = (Die { sides, lowest: 1 }, or_default(reason));
    match count {
        0 => 0,
        1 => dice.roll(die, format_args!("{reason}")).into(),
        _ => dice.total(count, die, format_args!("{reason}")).into(),
    }
}
