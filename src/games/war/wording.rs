//! Figures and names as they are read aloud.

use super::calendar::DAYS_IN_YEAR;
use crate::text::{capital, count, join, thousands};

const SMALL_NUMBERS: [&str; 13] =
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const ORDINALS: [&str; 9] =
    ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// More names than this are too many to read aloud.
const MOST_NAMES: usize = 5;

/// To two significant digits.
pub fn round_number(number: u64) -> String {
    let unit = 10_u64.pow(number.checked_ilog10().unwrap_or(0).saturating_sub(1));
    thousands((number + unit / 2) / unit * unit)
}

/// "no ships", "one ship", "40 ships".
pub fn counted(number: u64, noun: &str) -> String {
    let figure =
        SMALL_NUMBERS.get(number as usize).map_or_else(|| thousands(number), |&word| word.to_owned());
    format!("{figure} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn men(heads: u64) -> String {
    match heads {
        0 => "no men".to_owned(),
        1 => "one man".to_owned(),
        _ => format!("{} men", round_number(heads)),
    }
}

pub fn duration(days: i64) -> String {
    let days = days.max(0) as u64;
    let months = (days * 12 + DAYS_IN_YEAR as u64 / 2) / DAYS_IN_YEAR as u64;
    match (days, months / 12, months % 12) {
        (0, ..) => "less than a day".to_owned(),
        (..14, ..) => counted(days, "day"),
        (..75, ..) => counted((days + 3) / 7, "week"),
        (_, 0, months) => counted(months, "month"),
        (_, years, 0) => counted(years, "year"),
        (_, years, months) => format!("{} and {}", counted(years, "year"), counted(months, "month")),
    }
}

/// The name of something that has happened so many times before: "Second Battle of Stonegate".
pub fn repeated(name: &str, earlier: usize) -> String {
    match earlier {
        0 => name.to_owned(),
        _ => format!("{} {name}", capital(&ordinal(earlier as i64 + 1))),
    }
}

/// "A, B and C", or "A, B, C, D and 7 other burgs".
pub fn some_of<'a>(names: impl IntoIterator<Item = &'a str>, noun: &str) -> String {
    let mut names: Vec<String> = names.into_iter().map(str::to_owned).collect();
    if names.len() > MOST_NAMES {
        let others = names.split_off(MOST_NAMES - 1).len();
        names.push(count(others as u64, &format!("other {noun}")));
    }
    join(names, "and")
}

/// The verb's form for so many subjects.
pub fn verb(subjects: usize, singular: &'static str, plural: &'static str) -> &'static str {
    if subjects == 1 { singular } else { plural }
}

/// "second", or "12th".
pub fn ordinal(number: i64) -> String {
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) | (0 | 4.., _) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        _ => "rd",
    };
    let word = usize::try_from(number - 2).ok().and_then(|index| ORDINALS.get(index));
    word.map_or_else(|| format!("{number}{suffix}"), |&word| word.to_owned())
}
