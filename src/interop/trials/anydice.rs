//! Recognises what AnyDice exports. For each output there is a summary row, the header `#,%`, and a tally.

use csv::ByteRecord;

use super::header::width;

/// The axis that tells a file's outputs apart.
pub const AXIS: &str = "output";

/// What AnyDice calls the first output that has no name.
pub const FIRST_OUTPUT: &str = "output 1";

pub fn is_header(row: &ByteRecord) -> bool {
    width(row) == 2 && row[0].trim_ascii() == b"#" && row[1].trim_ascii() == b"%"
}

/// Whether a row starts an output. It has the name, mean, deviation, least value and greatest value.
pub fn is_summary(row: &ByteRecord) -> bool {
    width(row) == 5
}
