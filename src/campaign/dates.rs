//! Dates as people write them.

use jiff::Span;
use jiff::civil::Date;

use crate::input::{Node, Result};

pub fn read(node: &Node) -> Result<Date> {
    let text =
        node.as_text().unwrap_or_default().replace(',', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let forms =
        ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d-%b-%Y"];
    let date = forms.iter().find_map(|form| Date::strptime(form, &text).ok());
    // Far enough from the calendar's ends for any contract, and never a day mistaken for a year.
    let date = date.filter(|date| (100..9800).contains(&date.year()));
    date.ok_or_else(|| {
        node.refusal().hint("write a date with its year first, as in 3025-01-31, or its month in words: 01/02 could be either month")
    })
}

pub fn after(date: Date, days: i32) -> Date {
    date.saturating_add(Span::new().days(days))
}

pub fn months_after(date: Date, months: i32) -> Date {
    date.saturating_add(Span::new().months(months))
}
