//! Guesses how a spreadsheet saved a CSV file: its separator, its line ending, and which row is the header.

use std::io::Read;

use csv::{ByteRecord, Reader, ReaderBuilder, Terminator};
use itertools::Itertools;

use super::cell;
use crate::input::{Error, Result};

/// How much of the start of a file the guess is made from: this many bytes, and at most this many rows.
pub const PREVIEW_BYTES: usize = 1 << 16;
const PREVIEW_ROWS: usize = 200;

/// A later one wins a tie, except that the comma wins every tie.
const SEPARATORS: [u8; 4] = *b"|,;\t";

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: u8,
    pub line_end: u8,
}

impl Dialect {
    /// The dialect of a file that starts with `preview`, and the index of its header row.
    pub fn guess(name: &str, preview: &[u8]) -> Result<(Self, usize)> {
        let line_end = if preview.contains(&b'\n') { b'\n' } else { b'\r' };
        let parse_with = |separator: u8| {
            let records = Self { separator, line_end }.reader(preview).into_byte_records();
            (separator, records.map_while(std::result::Result::ok).take(PREVIEW_ROWS).collect_vec())
        };
        let candidates = SEPARATORS.into_iter().map(parse_with);
        let (separator, rows) =
            candidates.max_by_key(|(separator, rows)| score(*separator, rows)).unwrap_or_default();
        let Some(header) = find_header(&rows) else {
            let (width, _) = usual_width(&rows);
            let cause = if width == 0 { "is empty" } else { "has no header" };
            return Err(Error::new(format!("{name} {cause}"))
                .hint("give it a row of words that names every column, and then a row for each trial"));
        };
        Ok((Self { separator, line_end }, header))
    }

    pub fn reader<R: Read>(self, bytes: R) -> Reader<R> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true);
        builder.delimiter(self.separator).terminator(Terminator::Any(self.line_end));
        builder.buffer_capacity(PREVIEW_BYTES).from_reader(bytes)
    }
}

/// How well a separator splits the rows. Higher is better. Decimal commas can look like separators, but a
/// header has none of those, so splitting the header counts first.
fn score(separator: u8, rows: &[ByteRecord]) -> (bool, usize, usize, bool) {
    let (width, rows_of_that_width) = usual_width(rows);
    let has_other_separator = |row: &ByteRecord| row[0].iter().any(|byte| SEPARATORS.contains(byte));
    let splits_header =
        find_header(rows).is_some_and(|header| width > 1 || !has_other_separator(&rows[header]));
    let evenly_split_rows = if width > 1 { rows_of_that_width } else { 0 };
    (splits_header, evenly_split_rows, width, separator == b',')
}

/// How many cells a row has, up to its last that is not empty.
pub fn width(row: &ByteRecord) -> usize {
    (0..row.len()).rfind(|&cell| !row[cell].trim_ascii().is_empty()).map_or(0, |last| last + 1)
}

/// The commonest width, and how many rows have it.
fn usual_width(rows: &[ByteRecord]) -> (usize, usize) {
    let counts = rows.iter().map(width).filter(|&width| width > 0).counts();
    counts.into_iter().max_by_key(|&(width, rows)| (rows, width)).unwrap_or((0, 0))
}

/// The first row of full width, if it comes before every full row that has a number. Rows above it are
/// titles.
fn find_header(rows: &[ByteRecord]) -> Option<usize> {
    let (usual, _) = usual_width(rows);
    let is_full = |row: &ByteRecord| width(row) >= usual.max(1);
    let has_number = |row: &ByteRecord| row.iter().any(|text| cell::is_numeric(text.trim_ascii()));
    // A row is a trial if a different row below it has the same value in some column.
    let is_trial = |index: usize| {
        let row = &rows[index];
        let shares_value = |below: &ByteRecord| below.iter().zip(row).any(|(a, b)| a == b && !a.is_empty());
        rows[index + 1..].iter().any(|below| below != row && shares_value(below))
    };
    match rows.iter().position(|row| is_full(row) && has_number(row)) {
        // With two columns, a title that has a comma is as wide as the header, so search upwards instead.
        Some(first) if usual <= 2 => (0..first).rfind(|&index| is_full(&rows[index]) && !is_trial(index)),
        Some(first) => rows[..first].iter().position(is_full),
        None => rows.iter().position(is_full),
    }
}
