//! Works out how a spreadsheet saved a CSV file: its separator, its line ending, its decimal mark, and which
//! row is the header.

use std::io::Read;

use csv::{Reader, ReaderBuilder, Terminator};
use itertools::Itertools;

use super::cell::{self, CellValue, DecimalMark};
use super::header::{self, NoHeader, PreviewRow, usual_width, width};
use crate::input::{Error, Result};
use crate::text::shorten;

/// The most rows that are looked at.
const PREVIEW_ROWS: usize = 200;

pub const BUFFER_BYTES: usize = 1 << 16;

/// A later one wins a tie, except that the comma wins every tie.
const SEPARATORS: [u8; 4] = *b"|,;\t";

#[derive(Clone, Copy)]
pub struct Dialect {
    separator: u8,
    pub line_end: u8,
    pub decimal_mark: Option<DecimalMark>,
    /// Whether a row of dashes is under the header, as in a Markdown table.
    pub has_header_rule: bool,
}

impl Dialect {
    /// The dialect of a file that starts with `preview`, and how many rows with text are above its header.
    pub fn guess(name: &str, preview: &[u8]) -> Result<(Self, usize)> {
        let line_end = if preview.contains(&b'\n') { b'\n' } else { b'\r' };
        let candidates = SEPARATORS.map(|separator| Self {
            separator,
            line_end,
            decimal_mark: None,
            has_header_rule: false,
        });
        let (dialect, rows) = candidates
            .into_iter()
            .map(|dialect| (dialect, dialect.first_rows(preview)))
            .max_by_key(|(dialect, rows)| score(dialect.separator, rows))
            .expect("there are separators");
        let header = header::find(&rows).map_err(|cause| no_header(name, &rows, cause))?;
        let values = &rows[header + 1..];
        refuse_spaces(name, &rows[header], values)?;
        let has_header_rule = dialect.separator == b'|' && values.first().is_some_and(is_rule);
        Ok((
            Self { decimal_mark: decimal_mark(dialect.separator, values), has_header_rule, ..dialect },
            header,
        ))
    }

    pub fn reader<R: Read>(self, bytes: R) -> Reader<R> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true);
        builder.delimiter(self.separator).terminator(Terminator::Any(self.line_end));
        builder.buffer_capacity(BUFFER_BYTES).from_reader(bytes)
    }

    fn first_rows(self, preview: &[u8]) -> Vec<PreviewRow> {
        let (mut rows, mut was_empty) = (Vec::new(), false);
        for cells in self.reader(preview).into_byte_records().map_while(std::result::Result::ok) {
            // The reader passes over an empty line, but gives its position to the next row.
            let start = cells.position().map_or(0, |position| position.byte() as usize);
            let follows_empty_row = was_empty || preview.get(start) == Some(&self.line_end);
            was_empty = width(&cells) == 0;
            if !was_empty {
                rows.push(PreviewRow { cells, follows_empty_row });
            }
            if rows.len() == PREVIEW_ROWS {
                break;
            }
        }
        rows
    }
}

/// How well a separator splits the rows. Higher is better. Decimal commas can look like separators, but a
/// header has none of those, so splitting the header counts first.
fn score(separator: u8, rows: &[PreviewRow]) -> (bool, usize, usize, bool) {
    let (width, rows_of_that_width) = usual_width(rows);
    let has_other_separator = |row: &PreviewRow| row.cells[0].iter().any(|byte| SEPARATORS.contains(byte));
    let splits = |header: usize| width > 1 || !has_other_separator(&rows[header]);
    let splits_header = match header::find(rows) {
        Ok(header) | Err(NoHeader::Ambiguous(_, header)) => splits(header),
        Err(_) => false,
    };
    let evenly_split_rows = if width > 1 { rows_of_that_width } else { 0 };
    (splits_header, evenly_split_rows, width, separator == b',')
}

/// A point if commas separate the cells. Otherwise it is the mark that the cells show, if they agree.
fn decimal_mark(separator: u8, rows: &[PreviewRow]) -> Option<DecimalMark> {
    if separator == b',' {
        return Some(DecimalMark::Point);
    }
    rows.iter().flat_map(|row| &row.cells).filter_map(cell::shown_mark).all_equal_value().ok()
}

fn is_rule(row: &PreviewRow) -> bool {
    row.cells.iter().flatten().all(|byte| b"-: \r".contains(byte))
}

/// Refuses a lone column whose spaces could as well separate cells as mark thousands.
fn refuse_spaces(name: &str, header: &PreviewRow, values: &[PreviewRow]) -> Result<()> {
    let spaces = |row: &PreviewRow| row.cells[0].trim_ascii().iter().filter(|&&byte| byte == b' ').count();
    let is_one_number = |row: &PreviewRow| {
        matches!(cell::read(&String::from_utf8_lossy(&row.cells[0]), None), CellValue::Number(_))
    };
    let splits_as_header = |row: &PreviewRow| spaces(row) == spaces(header) && is_one_number(row);
    let is_lone_column = width(&header.cells) == 1;
    let Some(first) = values.first().filter(|_| is_lone_column && spaces(header) > 0) else { return Ok(()) };
    let first = String::from_utf8_lossy(first.cells[0].trim_ascii());
    if first.split(' ').all(|part| cell::is_numeric(part.as_bytes())) && values.iter().all(splits_as_header) {
        return Err(Error::new(format!(
            "in {name}, `{}` could be one number, or one for each word of the header",
            shorten(&first)
        ))
        .hint("put commas between the columns; or, if there is only one, make its heading one word"));
    }
    Ok(())
}

/// Whether a row has more cells than the one above, and two of them could be one number, as `1,200` is.
fn has_split_number(row: &PreviewRow, above: &PreviewRow) -> bool {
    let is_one_number = |(start, end): (&[u8], &[u8])| {
        let end = end.trim_ascii_end();
        cell::is_numeric(start) && end.len() == 3 && cell::digits(end).is_some()
    };
    width(&row.cells) > width(&above.cells) && row.cells.iter().tuple_windows().any(is_one_number)
}

fn no_header(name: &str, rows: &[PreviewRow], cause: NoHeader) -> Error {
    const ADD_HEADER: &str = "give it a row of words that names every column, and then a row for each trial";
    let quoted = |index: usize| {
        let cells = rows[index].cells.iter().map(|text| String::from_utf8_lossy(text.trim_ascii()));
        shorten(&cells.take(width(&rows[index].cells)).join(","))
    };
    match cause {
        NoHeader::EmptyFile => Error::new(format!("{name} is empty")).hint(ADD_HEADER),
        NoHeader::Value(row @ 1.., _) if has_split_number(&rows[row], &rows[row - 1]) => {
            let (above, row) = (quoted(row - 1), quoted(row));
            Error::new(format!(
                "in {name}, the row `{row}` has more cells than `{above}`, perhaps from a thousands comma"
            ))
            .hint("write 1,200 as 1200 or in quotation marks, or give every column a heading")
        }
        NoHeader::Value(row, value) => {
            let advice = match row.checked_sub(1) {
                Some(above) => {
                    format!("if `{}` is the header, give it a heading for every column", quoted(above))
                }
                None => format!("{ADD_HEADER}; if that row is a title, start it with #"),
            };
            let (row, value) = (quoted(row), shorten(&value));
            Error::new(format!("{name} has no header: its first full row, `{row}`, has the value `{value}`"))
                .hint(advice)
        }
        NoHeader::Ambiguous(upper, lower) => {
            Error::new(format!("the header of {name} could be `{}` or `{}`", quoted(upper), quoted(lower)))
                .hint("start a title with #, or delete the empty row under the header")
        }
    }
}
