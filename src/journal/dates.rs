//! Reads a date in any unambiguous spelling, and adds days or months to one.

use std::ops::Range;

use itertools::Itertools;
use jiff::Span;
use jiff::civil::Date;

use crate::input::{Node, Result};
use crate::keys::{Declaration, Shape};

/// For `strptime`. None has a day and a month as numbers before the year, which could be read either way.
const FORMATS: [&str; 8] =
    ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d-%b-%Y"];

/// From 100, so that a day is never mistaken for a year, and with room for any contract before 9999.
const YEARS: Range<i16> = 100..9800;

/// The calendar ends in 9999, and the rules look ahead of today. No state is dated this year or later.
pub const YEAR_LIMIT: i16 = 9990;

pub fn declare() -> Declaration<Date> {
    Declaration::new(Shape::Text, read)
}

pub fn read(node: &Node) -> Result<Date> {
    let text = node.as_text().unwrap_or_default().replace(',', " ").split_whitespace().join(" ");
    let date = FORMATS.iter().find_map(|format| Date::strptime(format, &text).ok());
    date.filter(|date| YEARS.contains(&date.year())).ok_or_else(|| {
        node.refusal().hint(
            "write a date with its year first, as in 1940-01-31, or its month in words: \
            01/02 could be either month",
        )
    })
}

pub fn days_after(date: Date, days: i32) -> Date {
    date.saturating_add(Span::new().days(days))
}

pub fn months_after(date: Date, months: i32) -> Date {
    date.saturating_add(Span::new().months(months))
}
