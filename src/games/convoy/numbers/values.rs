//! The kinds of value that several parts of the rules file use.

use std::ops::RangeInclusive;

use crate::input::{Node, Result, whole_number};
use crate::keys::{Declaration, Shape, one_of, whole};

pub const PERIODS: usize = 5;
pub const CUPS: [&str; 4] = ["loner", "outer", "inner", "center"];
pub const LONER_CUP: usize = 0;

/// A roll, a modifier or a level. The range is wide, but keeps every sum small.
pub fn small() -> Declaration<i32> {
    whole(-20..=20)
}

/// As [`small`], in a byte, since each boat's state holds its own.
pub fn crew_modifier() -> Declaration<i8> {
    small().map(|modifier| modifier as i8)
}

/// How many rounds a combat may last.
pub fn round_count() -> Declaration<u8> {
    whole(1..=3)
}

/// A cup's name, read as its number.
pub fn cup() -> Declaration<usize> {
    one_of(CUPS)
}

/// How often a chit comes, beside the others of its list.
pub fn weight() -> Declaration<usize> {
    whole(0..=1000)
}

/// One whole number, or a range such as "1-3".
pub fn range(allowed: RangeInclusive<u8>) -> Declaration<RangeInclusive<u8>> {
    let shape = whole(allowed.clone()).into_shape().or(Shape::Text);
    Declaration::new(shape, move |node| read_range(node, &allowed))
}

fn read_range(node: &Node, allowed: &RangeInclusive<u8>) -> Result<RangeInclusive<u8>> {
    let single = || node.as_text().and_then(whole_number).map(|number| (number, number));
    let allow = |end: i64| u8::try_from(end).ok().filter(|end| allowed.contains(end));
    match node.range_of(whole_number).or_else(single).map(|(low, high)| (allow(low), allow(high))) {
        Some((Some(low), Some(high))) if low <= high => Ok(low..=high),
        _ => Err(node.refusal().hint(format!(
            "use a whole number from {} to {}, or a rising range such as \"1-3\"",
            allowed.start(),
            allowed.end()
        ))),
    }
}
