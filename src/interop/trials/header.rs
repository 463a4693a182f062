//! Finds the header among a file's first rows. A row above it is a title only if something shows that it is.

use csv::ByteRecord;
use itertools::Itertools;

use super::{anydice, cell};

/// What programs write in place of a number. A row with one of these is no header.
const MISSING_VALUES: [&str; 8] = ["na", "n/a", "nan", "null", "#n/a", "#div/0!", "#value!", "#ref!"];

/// One of a file's first rows that is not empty.
pub struct PreviewRow {
    pub cells: ByteRecord,
    pub follows_empty_row: bool,
}

/// Why no row is the header.
pub enum NoHeader {
    EmptyFile,
    /// The first row of full width, by its index, has this value.
    Value(usize, String),
    /// Either of these two rows could be.
    Ambiguous(usize, usize),
}

/// How many cells a row has, up to its last that is not empty.
pub fn width(row: &ByteRecord) -> usize {
    (0..row.len()).rfind(|&cell| !row[cell].trim_ascii().is_empty()).map_or(0, |last| last + 1)
}

/// The commonest width, and how many rows have it.
pub fn usual_width(rows: &[PreviewRow]) -> (usize, usize) {
    let counts = rows.iter().map(|row| width(&row.cells)).counts();
    counts.into_iter().max_by_key(|&(width, rows)| (rows, width)).unwrap_or((0, 0))
}

impl PreviewRow {
    fn texts(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.iter().map(<[u8]>::trim_ascii)
    }

    /// Its first cell that cannot be a heading.
    fn first_value(&self) -> Option<&[u8]> {
        let is_missing =
            |text: &[u8]| MISSING_VALUES.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()));
        self.texts().find(|text| !text.is_empty() && (is_missing(text) || cell::is_numeric(text)))
    }

    /// How many columns it would name. The first is always counted, since row numbers often have no heading.
    fn named_columns(&self) -> usize {
        1 + self.texts().skip(1).filter(|text| !text.is_empty()).count()
    }

    /// Whether it starts as a comment does, or as the code fence of text that was copied from a page.
    fn is_comment(&self) -> bool {
        self.cells[0].starts_with(b"#")
            || self.cells[0].starts_with(b"```")
            || self.cells[0].starts_with(b"sep=")
    }
}

/// Whether a row has no value, and no word that a different row below it has in the same column.
fn could_be_header(rows: &[PreviewRow], index: usize) -> bool {
    let row = &rows[index];
    let shares_word =
        |below: &PreviewRow| below.texts().zip(row.texts()).any(|(a, b)| a == b && !a.is_empty());
    let is_repeat = |below: &PreviewRow| below.cells == row.cells && width(&row.cells) > 1;
    row.first_value().is_none()
        && !rows[index + 1..].iter().any(|below| !is_repeat(below) && shares_word(below))
}

/// Whether something shows that a row is a title above this header, and not itself the header or a trial.
fn is_title(rows: &[PreviewRow], index: usize, header: usize) -> bool {
    let row = &rows[index];
    let is_set_apart = rows[index + 1..=header].iter().any(|below| below.follows_empty_row);
    let is_narrower = row.named_columns() < rows[header].named_columns();
    let is_wider_with_value = width(&row.cells) > width(&rows[header].cells) && row.first_value().is_some();
    row.is_comment()
        || !cell::is_numeric(&row.cells[0]) && (is_set_apart || is_narrower || is_wider_with_value)
}

/// The header's index. It is the first row of full width, unless that is a title.
pub fn find(rows: &[PreviewRow]) -> Result<usize, NoHeader> {
    if let Some(header) = rows.iter().take(2).position(|row| anydice::is_header(&row.cells)) {
        return Ok(header);
    }
    let (usual, _) = usual_width(rows);
    let full = rows.iter().positions(|row| width(&row.cells) >= usual).collect_vec();
    let Some(&first) = full.first() else { return Err(NoHeader::EmptyFile) };
    let has_only_titles_above = |header: usize| (first..header).all(|index| is_title(rows, index, header));

    let is_above_values = |index: usize| rows.get(index + 1).is_some_and(|next| next.first_value().is_some());
    let above_values =
        full.iter().copied().find(|&index| is_above_values(index) && could_be_header(rows, index));
    if let Some(header) = above_values.filter(|&header| has_only_titles_above(header)) {
        return Ok(header);
    }
    // Some programs write their header as a comment, so a comment is passed over only for another header.
    let after_comments = full.iter().copied().find(|&index| !rows[index].is_comment());
    let header = after_comments.filter(|&index| could_be_header(rows, index)).unwrap_or(first);
    if let Some(value) = rows[header].first_value() {
        return Err(NoHeader::Value(header, String::from_utf8_lossy(value).into_owned()));
    }
    // With only words in a file, nothing tells a header under a title from a first trial under an empty row.
    let next = header + 1;
    let is_lone_gap = rows.get(next).is_some_and(|row| row.follows_empty_row)
        && rows.get(next + 1).is_some_and(|row| !row.follows_empty_row);
    if is_lone_gap && could_be_header(rows, next) {
        return Err(NoHeader::Ambiguous(header, next));
    }
    Ok(header)
}
