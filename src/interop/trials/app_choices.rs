//! What the app calls the uses of a column, for advice that names them.

use crate::text::shorten;

pub const RESULT: &str = "A result";
pub const WORDS: &str = "A result in words";
pub const WEIGHT: &str = "The weight: how often";
pub const LEAVE_OUT: &str = "Leave out";

/// Advice to choose a use in a column's list.
pub fn set_column(heading: &str, choice: &str) -> String {
    format!("set the column `{}` to “{choice}”", shorten(heading))
}
