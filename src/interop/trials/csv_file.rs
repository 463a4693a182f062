//! Reads a CSV file row by row, skipping titles and blank rows, and says where each error is.

use std::io::{self, Chain, Cursor, Read};

use csv::{ByteRecord, Reader};
use itertools::Itertools;

use super::dialect::{Dialect, PREVIEW_BYTES, width};
use super::exported::refuse_results;
use crate::input::{Error, Result, Utf8Reader, utf8_reader};
use crate::text::{fold, shorten};

/// The start of a zip file, which is what an .xlsx or .ods spreadsheet is.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// The most bytes in a row. A quotation mark that is never closed would otherwise make the whole file one
/// row.
const ROW_LIMIT: u64 = 1 << 20;

/// Fails once too many bytes have been read for one row.
struct RowLimited<R> {
    bytes: R,
    left: u64,
}

impl<R: Read> Read for RowLimited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.left = self.left.checked_sub(read as u64).ok_or_else(|| {
            io::Error::other("a row is over the limit of 1 MiB; look for a quotation mark that is not closed")
        })?;
        Ok(read)
    }
}

/// The preview, the rest of the file, and a line ending in case the last row lacks one.
type FileBytes<R> = Chain<Chain<Cursor<Vec<u8>>, Utf8Reader<R>>, Cursor<[u8; 1]>>;

pub struct CsvFile<R> {
    name: String,
    /// A heading is empty if its column only numbers the rows, or has nothing in it.
    pub headings: Vec<String>,
    pub separator: u8,
    reader: Reader<RowLimited<FileBytes<R>>>,
    header: ByteRecord,
    row: ByteRecord,
}

impl<R: Read> CsvFile<R> {
    /// Reads as far as the header.
    pub fn open(name: &str, bytes: R) -> Result<Self> {
        let mut text = utf8_reader(bytes);
        let mut preview = Vec::new();
        text.by_ref()
            .take(PREVIEW_BYTES as u64)
            .read_to_end(&mut preview)
            .map_err(|error| Error::new(format!("could not read {name}: {error}")))?;
        if preview.starts_with(ZIP_SIGNATURE) || preview.contains(&0) {
            return Err(Error::new(format!("{name} is not text")).hint("in the spreadsheet, save it as CSV"));
        }
        let (dialect, header_row) = Dialect::guess(name, &preview)?;

        let bytes = Cursor::new(preview).chain(text).chain(Cursor::new([dialect.line_end]));
        let mut file = Self {
            name: name.to_owned(),
            headings: Vec::new(),
            separator: dialect.separator,
            reader: dialect.reader(RowLimited { bytes, left: ROW_LIMIT }),
            header: ByteRecord::new(),
            row: ByteRecord::new(),
        };
        for _ in 0..=header_row {
            file.next_row()?;
        }
        let heading = |column| Ok(file.utf8(column)?.trim_start_matches(['#', '\'']).trim().to_owned());
        file.headings = (0..width(&file.row)).map(heading).collect::<Result<_>>()?;
        file.header = file.row.clone();
        refuse_results(name, &file.headings)?;
        let named = file.headings.iter().enumerate().filter(|(_, heading)| !heading.is_empty());
        let repeated = named.duplicates_by(|(_, heading)| fold(heading)).next();
        match repeated {
            Some((column, _)) => {
                Err(file.error(column, "an earlier column has the same name").hint("rename one"))
            }
            None => Ok(file),
        }
    }

    fn next_row(&mut self) -> Result<bool> {
        self.reader.get_mut().left = ROW_LIMIT;
        self.reader.read_byte_record(&mut self.row).map_err(|error| {
            let row = self.row.position().map_or(1, csv::Position::line);
            Error::new(format!("could not read {} from row {row}: {error}", self.name))
        })
    }

    /// Moves to the next trial, and returns whether there is one. It skips empty rows and repeats of the
    /// header.
    pub fn next_trial(&mut self) -> Result<bool> {
        while self.next_row()? {
            // Most rows pass this quick test, and need none of the checks below.
            let is_ordinary = self.row.len() == self.headings.len()
                && !self.cell(0).is_empty()
                && self.row[0] != self.header[0];
            if is_ordinary && !self.headings[1..].iter().any(String::is_empty) {
                return Ok(true);
            }
            if width(&self.row) == 0 || self.row == self.header {
                continue;
            }
            let is_unnamed = |column: &usize| {
                self.headings.get(*column).is_none_or(String::is_empty) && !self.cell(*column).is_empty()
            };
            return match (1..self.row.len()).find(is_unnamed) {
                Some(column) => Err(self
                    .error(column, "this column has no heading")
                    .hint("name it, or look for an extra separator in this row")),
                None => Ok(true),
            };
        }
        Ok(false)
    }

    #[inline]
    pub fn cell(&self, column: usize) -> &[u8] {
        self.row.get(column).unwrap_or_default().trim_ascii()
    }

    fn utf8(&self, column: usize) -> Result<&str> {
        str::from_utf8(self.cell(column))
            .map(str::trim)
            .map_err(|_| self.error(column, "this is not UTF-8 text").hint("save the file as CSV UTF-8"))
    }

    /// A cell's text. It is an error if the cell is empty.
    pub fn text(&self, column: usize) -> Result<&str> {
        match self.utf8(column)?.trim_start_matches('\'') {
            "" => Err(self.error(column, "this cell is empty").hint("fill it in, with 0 if there was none")),
            text => Ok(text),
        }
    }

    /// An error in a cell of the current row.
    pub fn error(&self, column: usize, cause: &str) -> Error {
        // The reader has just passed the row's end. It counts lines only by their line feeds.
        let position = self.reader.position();
        let row = if position.line() > 1 { position.line() - 1 } else { position.record() };
        let heading = match self.headings.get(column) {
            Some(heading) if !heading.is_empty() => format!(" (`{}`)", shorten(heading)),
            _ => String::new(),
        };
        Error::new(format!("{}, row {row}, column {}{heading}: {cause}", self.name, column + 1))
    }
}
