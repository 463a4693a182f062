//! Rows and columns, as spreadsheets save them: with any usual separator, and a title above the header.

use std::io::{self, Chain, Cursor, Read};

use csv::{ByteRecord, Reader, ReaderBuilder, Terminator};
use itertools::Itertools;

use super::cell;
use crate::input::{Error, Result, Utf8Reader, utf8_reader};
use crate::text::{fold, shorten};

/// How much of a file is looked at to find its separator and its header.
const HEAD: u64 = 1 << 16;

const SEPARATORS: [u8; 4] = *b"|,;\t";

/// The most bytes in a row. A quotation mark that is never closed would otherwise swallow the file.
const ROW_LIMIT: u64 = 1 << 20;

/// Ends the input once too much has been read for one row.
struct Rationed<R> {
    bytes: R,
    left: u64,
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.left = self.left.checked_sub(read as u64).ok_or_else(|| {
            io::Error::other("a row is over the limit of 1 MiB; look for a quotation mark that is not closed")
        })?;
        Ok(read)
    }
}

type Bytes<R> = Chain<Chain<Cursor<Vec<u8>>, Utf8Reader<R>>, Cursor<[u8; 1]>>;

pub struct Sheet<R> {
    name: String,
    /// An empty one is that of a column that only numbers the rows, or has nothing in it.
    pub headings: Vec<String>,
    pub separator: u8,
    reader: Reader<Rationed<Bytes<R>>>,
    header: ByteRecord,
    row: ByteRecord,
}

fn reader<R: Read>(bytes: R, separator: u8, end: u8) -> Reader<R> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).terminator(Terminator::Any(end));
    builder.buffer_capacity(HEAD as usize).from_reader(bytes)
}

/// How many cells a row has, up to its last that is not empty.
fn width(row: &ByteRecord) -> usize {
    (0..row.len()).rfind(|&cell| !row[cell].trim_ascii().is_empty()).map_or(0, |last| last + 1)
}

/// The width that most rows have, and how many do.
fn usual_width(rows: &[ByteRecord]) -> (usize, usize) {
    let widths = rows.iter().map(width).filter(|&width| width > 0).counts();
    widths.into_iter().max_by_key(|&(width, rows)| (rows, width)).unwrap_or((0, 0))
}

/// The first full row, if it comes before any number.
fn header(rows: &[ByteRecord]) -> Option<usize> {
    let usual = usual_width(rows).0;
    let is_full = |row: &ByteRecord| width(row) >= usual.max(1);
    let has_a_number = |row: &ByteRecord| row.iter().any(|text| cell::is_numeric(text.trim_ascii()));
    let is_a_trial = |row: usize| {
        rows[row + 1..].iter().any(|below| {
            *below != rows[row] && below.iter().zip(&rows[row]).any(|(a, b)| a == b && !a.is_empty())
        })
    };
    match rows.iter().position(|row| is_full(row) && has_a_number(row)) {
        // In two columns, a title with a comma in it is as wide as a header.
        Some(first) if usual <= 2 => (0..first).rfind(|&row| is_full(&rows[row]) && !is_a_trial(row)),
        Some(first) => rows[..first].iter().position(is_full),
        None => rows.iter().position(is_full),
    }
}

impl<R: Read> Sheet<R> {
    pub fn open(name: &str, bytes: R) -> Result<Self> {
        let mut text = utf8_reader(bytes);
        let mut head = Vec::new();
        text.by_ref()
            .take(HEAD)
            .read_to_end(&mut head)
            .map_err(|error| Error::new(format!("could not read {name}: {error}")))?;
        if head.starts_with(b"PK\x03\x04") || head.contains(&0) {
            return Err(Error::new(format!("{name} is not text")).hint("in the spreadsheet, save it as CSV"));
        }
        let end = if head.contains(&b'\n') { b'\n' } else { b'\r' };
        let parse = |separator| {
            reader(&head[..], separator, end)
                .into_byte_records()
                .map_while(std::result::Result::ok)
                .take(200)
                .collect_vec()
        };
        // Decimal commas can look like separators, but a header has none.
        let (separator, rows) = SEPARATORS
            .into_iter()
            .map(|separator| (separator, parse(separator)))
            .max_by_key(|(separator, rows)| {
                let (width, count) = usual_width(rows);
                let is_split = |&header: &usize| {
                    width > 1 || !rows[header][0].iter().any(|mark| SEPARATORS.contains(mark))
                };
                (
                    header(rows).filter(is_split).is_some(),
                    if width > 1 { count } else { 0 },
                    width,
                    *separator == b',',
                )
            })
            .unwrap_or_default();
        let header = header(&rows).ok_or_else(|| {
            let cause = if usual_width(&rows).0 == 0 { "is empty" } else { "has no header" };
            Error::new(format!("{name} {cause}"))
                .hint("give it a row of words that names every column, and then a row for each trial")
        })?;

        let bytes = Cursor::new(head).chain(text).chain(Cursor::new([end]));
        let reader = reader(Rationed { bytes, left: ROW_LIMIT }, separator, end);
        let mut sheet = Self {
            name: name.to_owned(),
            headings: Vec::new(),
            separator,
            reader,
            header: ByteRecord::new(),
            row: ByteRecord::new(),
        };
        for _ in 0..=header {
            sheet.next_row()?;
        }
        let heading = |place| Ok(sheet.utf8(place)?.trim_start_matches(['#', '\'']).trim().to_owned());
        sheet.headings = (0..width(&sheet.row)).map(heading).collect::<Result<_>>()?;
        sheet.header = sheet.row.clone();
        let mut named = sheet.headings.iter().enumerate().filter(|heading| !heading.1.is_empty());
        match named.by_ref().duplicates_by(|heading| fold(heading.1)).next() {
            Some((place, _)) => {
                Err(sheet.error(place, "an earlier column has the same name").hint("rename one"))
            }
            None => Ok(sheet),
        }
    }

    fn next_row(&mut self) -> Result<bool> {
        self.reader.get_mut().left = ROW_LIMIT;
        self.reader.read_byte_record(&mut self.row).map_err(|error| {
            Error::new(format!(
                "could not read {} from row {}: {error}",
                self.name,
                self.row.position().map_or(1, csv::Position::line)
            ))
        })
    }

    /// Goes to the next trial, if there is one. Empty rows are none, nor is the header come again.
    pub fn advance(&mut self) -> Result<bool> {
        while self.next_row()? {
            let is_plain = self.row.len() == self.headings.len()
                && !self.cell(0).is_empty()
                && self.row[0] != self.header[0];
            if is_plain && !self.headings[1..].iter().any(String::is_empty) {
                return Ok(true);
            }
            if width(&self.row) == 0 || self.row == self.header {
                continue;
            }
            let is_unnamed = |place: &usize| {
                self.headings.get(*place).is_none_or(String::is_empty) && !self.cell(*place).is_empty()
            };
            return match (1..self.row.len()).find(is_unnamed) {
                Some(place) => Err(self
                    .error(place, "this column has no heading")
                    .hint("name it, or look for a separator too many in this row")),
                None => Ok(true),
            };
        }
        Ok(false)
    }

    #[inline]
    pub fn cell(&self, place: usize) -> &[u8] {
        self.row.get(place).unwrap_or_default().trim_ascii()
    }

    fn utf8(&self, place: usize) -> Result<&str> {
        str::from_utf8(self.cell(place))
            .map(str::trim)
            .map_err(|_| self.error(place, "this is not UTF-8 text").hint("save the file as CSV UTF-8"))
    }

    /// A cell that must hold something.
    pub fn text(&self, place: usize) -> Result<&str> {
        match self.utf8(place)?.trim_start_matches('\'') {
            "" => Err(self.error(place, "this cell is empty").hint("fill it in, with 0 if there was none")),
            text => Ok(text),
        }
    }

    pub fn error(&self, place: usize, cause: &str) -> Error {
        // The reader has just passed the row's end. It counts lines only by their line feeds.
        let position = self.reader.position();
        let row = if position.line() > 1 { position.line() - 1 } else { position.record() };
        let heading = self
            .headings
            .get(place)
            .filter(|heading| !heading.is_empty())
            .map(|heading| format!(" (`{}`)", shorten(heading)));
        Error::new(format!(
            "{}, row {row}, column {}{}: {cause}",
            self.name,
            place + 1,
            heading.unwrap_or_default()
        ))
    }
}
