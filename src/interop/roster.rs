//! Reads a flotilla's roster from a spreadsheet's CSV, as the keys of each boat.

use csv::StringRecord;
use itertools::Itertools;

use super::spreadsheet::{SEPARATORS, rows_from_header, text};
use crate::flotilla::RosterKeys;
use crate::input::{Error, Node, Result, Source, argument};
use crate::keys::{Keys, names};
use crate::scenario::file_name;
use crate::text::{fold, fold_compact, shorten};

/// Other headings that players give a column, without spaces or hyphens.
const OTHER_HEADINGS: [(&str, &[&str]); 8] = [
    ("name", &["boat", "uboat", "sub", "submarine", "hull", "boatname"]),
    ("class", &["type"]),
    ("skipper", &["bonus", "skipperbonus", "skipperlevel"]),
    ("commander", &["captain", "skippername"]),
    ("state", &["status"]),
    ("tons", &["tonnage", "tonssunk"]),
    ("ships_sunk", &["ships"]),
    ("notes", &["note", "comment", "comments", "remarks"]),
];

fn key_of(heading: &str) -> Option<&'static str> {
    let heading = fold_compact(text(heading).trim_start_matches('#'));
    let own = names(RosterKeys::keys()).into_iter().find(|key| fold_compact(key) == heading);
    own.or_else(|| {
        OTHER_HEADINGS.iter().find(|(_, others)| others.contains(&heading.as_str())).map(|&(key, _)| key)
    })
}

/// A header names the boats' column and one other.
fn is_header(row: &StringRecord) -> bool {
    let keys = row.iter().filter_map(key_of).unique().collect_vec();
    keys.len() > 1 && keys.contains(&"name")
}

/// The error for a spreadsheet that has not been saved as CSV.
pub fn is_a_workbook(name: &str) -> Error {
    Error::new(format!("{name} is a workbook, and a roster is read from CSV"))
        .hint("in the spreadsheet, save it as CSV")
}

pub fn read(source: Source) -> Result<Vec<Node>> {
    let source = source.normalized();
    let name = file_name(&source.name);
    let Some((header, rows)) = rows_from_header(&source, is_header) else {
        return Err(Error::new(format!("{name} has no header of a roster"))
            .hint("give it a row of headings such as name, class, skipper, crew, state"));
    };
    let place = |row: &StringRecord| format!("{name}, row {}", row.position().map_or(0, csv::Position::line));
    let keys = column_keys(&header).map_err(|error| error.about(&place(&header)))?;
    let mut boats = Vec::new();
    for row in rows.filter(|row| !is_no_boat(row, &keys)) {
        let mut boat = argument(&place(&row), "this row", "").with_json(&serde_json::json!({}));
        for (column, cell) in row.iter().map(text).enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let place = format!("{}, column {}", place(&row), column + 1);
            let Some(&Some(key)) = keys.get(column) else {
                return Err(Error::new(format!("{place}: `{}` is under no heading", shorten(cell)))
                    .hint("give the column a heading, or look for a separator too many"));
            };
            if has_an_open_quote(cell, &source.text, keys.len()) {
                return Err(Error::new(format!(
                    "{place}: a quotation mark is not closed, so this cell takes in the rows below"
                ))
                .hint("close it, or take it out"));
            }
            boat.set(&[key.to_owned()], &argument(&place, key, cell), &[])?;
        }
        boats.push(boat);
    }
    if boats.is_empty() {
        return Err(Error::new(format!("{name} lists no boat")).hint("give each a row under the headings"));
    }
    Ok(boats)
}

/// A cell may have several lines, but none that is a whole row, and none at all if the file's quotes do not pair up.
fn has_an_open_quote(cell: &str, file: &str, columns: usize) -> bool {
    let is_a_row =
        |line: &str| SEPARATORS.iter().any(|&mark| line.split(char::from(mark)).count() >= columns);
    cell.contains('\n') && (cell.lines().skip(1).any(is_a_row) || file.matches('"').count() % 2 == 1)
}

/// `None` for a column with no heading.
fn column_keys(header: &StringRecord) -> Result<Vec<Option<&'static str>>> {
    let key = |heading: &str| match key_of(heading) {
        None if !text(heading).is_empty() => {
            let error = Error::new(format!("a roster has no column `{}`", shorten(text(heading))));
            let error = error.choices(text(heading), names(RosterKeys::keys()));
            let choices = error.advice().unwrap_or_default().to_owned();
            Err(error.hint(format!("{choices}. To keep anything else, head its column `notes`")))
        }
        key => Ok(key),
    };
    let keys: Vec<_> = header.iter().map(key).try_collect()?;
    match keys.iter().flatten().duplicates().next() {
        Some(key) => Err(Error::new(format!("two columns give `{key}`")).hint("rename or delete one")),
        None => Ok(keys),
    }
}

/// An empty row, a comment, a rule, the header again, or a row of totals.
fn is_no_boat(row: &StringRecord, keys: &[Option<&'static str>]) -> bool {
    let cell = |key| {
        keys.iter().position(|other| *other == Some(key)).and_then(|column| row.get(column)).map_or("", text)
    };
    let is_blank = row.iter().all(|cell| text(cell).chars().all(|mark| "-: ".contains(mark)));
    let is_totals = ["total", "totals", "sum"].contains(&fold(cell("name")).trim_end_matches(':'))
        && cell("class").is_empty()
        && cell("rating").is_empty();
    is_blank
        || is_totals
        || row.iter().map(key_of).eq(keys.iter().copied())
        || row.get(0).is_some_and(|first| first.trim_start().starts_with("# "))
}
