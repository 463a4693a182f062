//! A two-way table has a row for each outcome and a column of weights for each case, as a pivot table may.

use itertools::Itertools;

use super::app_choices::{LEAVE_OUT, RESULT, WEIGHT};
use super::weight::ROUNDING_TOLERANCE;
use crate::input::Error;
use crate::text::{join, shorten};

/// One of the columns of numbers beside the outcomes.
pub struct CaseColumn<'a> {
    pub heading: &'a str,
    pub flag_value: &'a str,
    pub sum: f64,
}

/// Whether the sums show columns of weights: they are all alike, or one is that of all the others.
pub fn has_matching_sums(columns: &[CaseColumn]) -> bool {
    let is_near = |one: f64, other: f64| one > 0.0 && (one - other).abs() <= ROUNDING_TOLERANCE * one;
    let all: f64 = columns.iter().map(|column| column.sum).sum();
    let are_alike = columns.iter().all(|column| is_near(column.sum, columns[0].sum));
    columns.len() > 1 && (are_alike || columns.iter().any(|column| 2.0 * column.sum == all))
}

/// The error for a table with these columns, of which there are several. The first is the one to advise.
pub fn error(files: &str, columns: &[CaseColumn], if_results: &str) -> Error {
    const RESHAPE: &str =
        "to read them all, give a row for each case and outcome, with the case in a column of its own";
    let headings = shorten(&join(columns.iter().map(|column| format!("`{}`", column.heading)), "and"));
    let (first, others) =
        (columns[0].flag_value, columns[1..].iter().map(|column| column.flag_value).join(","));
    Error::new(format!("{files} looks like a two-way table, in which {headings} each say how often a row comes up"))
        .hint(format!("make one the weight and leave out the others; {RESHAPE}; or, if they are results, make them so"))
        .app_hint(format!(
            "set one to “{WEIGHT}” and the others to “{LEAVE_OUT}”; {RESHAPE}; or, if they are results, set each to “{RESULT}”"
        ))
        .command_hint(format!(
            "to read one, use --weight {first} --ignore {others}; {RESHAPE} for --axis; or, if they are results, add --result {if_results}"
        ))
}
