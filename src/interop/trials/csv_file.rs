//! Reads a CSV file row by row, skipping titles and blank rows, and says where each error is.

use std::collections::HashSet;
use std::io::{self, Cursor, Read};

use csv::{ByteRecord, Reader};
use itertools::Itertools;

use super::anydice;
use super::cell::{self, DecimalMark};
use super::dialect::Dialect;
use super::exported::refuse_results;
use super::header::width;
use crate::input::{Error, Result, ZIP_SIGNATURE, check_name, unpacking_reader, utf8_reader};
use crate::text::{fold, shorten};

/// The most bytes in a row. A quotation mark that is never closed would otherwise make the whole file one
/// row.
const ROW_LIMIT: u64 = 1 << 20;

/// Advice on a row that may be no trial.
pub const IF_NO_TRIAL: &str = "if the row is a total or a note, delete it or start it with # and a space";

/// Fails once too many bytes have been read for one row.
struct RowLimited<'a> {
    bytes: Box<dyn Read + 'a>,
    left: u64,
}

impl Read for RowLimited<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.left = self.left.checked_sub(read as u64).ok_or_else(|| {
            io::Error::other(
                "a row is over the limit of 1 MiB; look for too many columns, or a quotation mark that is not closed",
            )
        })?;
        Ok(read)
    }
}

pub struct CsvFile<'a> {
    pub name: String,
    /// A heading is empty if its column has none.
    pub headings: Vec<String>,
    /// None if nothing shows it.
    pub decimal_mark: Option<DecimalMark>,
    /// The columns that may have text though they have no heading.
    pub ignored: Vec<usize>,
    /// In a file from AnyDice, the name of the output that the current row belongs to.
    pub output: Option<String>,
    /// How many rows of values have been read, with the current one.
    pub value_rows: u64,
    /// How many of those follow a line that was passed over, and the number of the last that does.
    pub gaps: u64,
    pub row_after_gap: u64,
    /// How many rows have been passed over for being the same as the header.
    pub header_repeats: u64,
    /// The outputs so far, in lower case.
    outputs: HashSet<String>,
    reader: Reader<RowLimited<'a>>,
    header: ByteRecord,
    row: ByteRecord,
}

impl<'a> CsvFile<'a> {
    /// Reads as far as the header.
    pub fn open(name: &str, bytes: impl Read + 'a) -> Result<Self> {
        let unreadable = |error| Error::unreadable(name, error);
        let mut text = utf8_reader(unpacking_reader(bytes).map_err(unreadable)?);
        let mut preview = Vec::new();
        text.by_ref().take(ROW_LIMIT).read_to_end(&mut preview).map_err(unreadable)?;
        if preview.starts_with(ZIP_SIGNATURE) || preview.contains(&0) {
            return Err(Error::new(format!("{name} is not text")).hint("in the spreadsheet, save it as CSV"));
        }
        let (dialect, titles) = Dialect::guess(name, &preview)?;

        // The last row may lack a line ending.
        let bytes = Box::new(Cursor::new(preview).chain(text).chain(Cursor::new([dialect.line_end])));
        let mut file = Self {
            name: name.to_owned(),
            headings: Vec::new(),
            decimal_mark: dialect.decimal_mark,
            ignored: Vec::new(),
            output: None,
            value_rows: 0,
            gaps: 0,
            row_after_gap: 0,
            header_repeats: 0,
            outputs: HashSet::new(),
            reader: dialect.reader(RowLimited { bytes, left: ROW_LIMIT }),
            header: ByteRecord::new(),
            row: ByteRecord::new(),
        };
        file.read_header(titles)?;
        if dialect.has_header_rule {
            file.next_row()?;
        }
        Ok(file)
    }

    fn read_header(&mut self, titles: usize) -> Result<()> {
        let mut title = None;
        for _ in 0..=titles {
            title = anydice::is_summary(&self.row).then(|| self.name_in(0));
            while self.next_row()? && width(&self.row) == 0 {}
        }
        if anydice::is_header(&self.row) {
            self.start_output(title.transpose()?.unwrap_or_else(|| anydice::FIRST_OUTPUT.to_owned()));
        }
        // A header may be written as a comment, but `#` alone is a heading.
        let heading = |column| match self.utf8(column)? {
            "#" => Ok("#".to_owned()),
            text => Ok(text.trim_start_matches('#').trim().to_owned()),
        };
        self.headings = (0..width(&self.row)).map(heading).collect::<Result<_>>()?;
        self.header = self.row.clone();
        refuse_results(&self.name, &self.headings)?;
        let named = self.headings.iter().enumerate().filter(|(_, heading)| !heading.is_empty());
        match named.duplicates_by(|(_, heading)| fold(heading)).next() {
            Some((column, _)) => {
                Err(self.error(column, "an earlier column has the same name").hint("rename one"))
            }
            None => Ok(()),
        }
    }

    /// Outputs may share a name, so a repeated one is numbered.
    fn start_output(&mut self, mut name: String) {
        while !self.outputs.insert(name.to_lowercase()) {
            name = format!("{name} ({})", self.outputs.len() + 1);
        }
        self.output = Some(name);
    }

    /// How many of AnyDice's outputs have been met.
    pub fn output_count(&self) -> usize {
        self.outputs.len()
    }

    fn next_row(&mut self) -> Result<bool> {
        self.reader.get_mut().left = ROW_LIMIT;
        self.reader.read_byte_record(&mut self.row).map_err(|error| {
            let row = self.row.position().map_or(1, csv::Position::line);
            Error::new(format!("could not read {} from row {row}: {error}", self.name))
        })
    }

    /// Moves to the next row of values, and returns whether there is one. It skips empty rows, comments and
    /// repeats of the header.
    pub fn next_values(&mut self) -> Result<bool> {
        let line = self.reader.position().line();
        if !self.skip_to_values()? {
            return Ok(false);
        }
        self.value_rows += 1;
        if self.reader.position().line() > line + 1 {
            self.gaps += 1;
            self.row_after_gap = self.value_rows;
        }
        Ok(true)
    }

    fn skip_to_values(&mut self) -> Result<bool> {
        while self.next_row()? {
            // Most rows pass this quick test, and need none of the checks below.
            let is_ordinary = self.row.len() == self.headings.len()
                && self.cell(0).first().is_some_and(|first| !b"#`".contains(first))
                && self.cell(0) != self.header[0].trim_ascii();
            if is_ordinary && !self.headings[1..].iter().any(String::is_empty) {
                return Ok(true);
            }
            if self.is_header() {
                self.header_repeats += 1;
                continue;
            }
            if width(&self.row) == 0 || self.is_comment() {
                continue;
            }
            if self.output.is_some() && anydice::is_summary(&self.row) {
                self.start_output(self.name_in(0)?);
                continue;
            }
            let is_unnamed = |column: &usize| {
                self.headings.get(*column).is_none_or(String::is_empty)
                    && !self.cell(*column).is_empty()
                    && !self.ignored.contains(column)
            };
            return match (1..self.row.len()).find(is_unnamed) {
                Some(column) => Err(self.no_heading(
                    column,
                    "name it, look in this row for an extra separator such as a thousands comma",
                )),
                None => Ok(true),
            };
        }
        Ok(false)
    }

    fn is_header(&self) -> bool {
        self.row.iter().map(<[u8]>::trim_ascii).eq(self.header.iter().map(<[u8]>::trim_ascii))
    }

    fn is_comment(&self) -> bool {
        let is_alone = width(&self.row) == 1;
        match self.cell(0).strip_prefix(b"# ") {
            // `# 7` may name a trial.
            Some(rest) => is_alone || !cell::is_numeric(rest),
            None => is_alone && self.cell(0).starts_with(b"```"),
        }
    }

    #[inline]
    pub fn cell(&self, column: usize) -> &[u8] {
        self.row.get(column).unwrap_or_default().trim_ascii()
    }

    /// The first column that has text in the current row.
    #[inline]
    pub fn first_filled(&self) -> usize {
        (0..self.row.len()).find(|&column| !self.cell(column).is_empty()).unwrap_or(0)
    }

    /// A cell's text, without the apostrophe that marks it as text, or quotation marks that follow a space.
    pub fn utf8(&self, column: usize) -> Result<&str> {
        let Ok(text) = str::from_utf8(self.cell(column)) else {
            return Err(self.error(column, "this is not UTF-8 text").hint("save the file as CSV UTF-8"));
        };
        let is_after_space = self.row.get(column).is_some_and(|raw| raw.starts_with(b" "));
        let unquoted =
            text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| is_after_space);
        Ok(unquoted.unwrap_or(text).trim().trim_start_matches('\''))
    }

    /// A cell's text. It is an error if the cell is empty.
    pub fn text(&self, column: usize) -> Result<&str> {
        match self.utf8(column)? {
            "" => Err(self.error(column, "this cell is empty").hint("fill it in, or delete the row")),
            text => Ok(text),
        }
    }

    /// A cell's text, which reports will show.
    pub fn name_in(&self, column: usize) -> Result<String> {
        let text = self.text(column)?;
        check_name(text).map_err(|error| self.error(column, error.cause()).hint("shorten it"))?;
        Ok(text.to_owned())
    }

    /// What to type after a flag to name a column: its heading, or its number if that is hard to type.
    pub fn flag_value(&self, column: usize) -> String {
        let name = self.headings.get(column).map_or_else(String::new, |heading| fold(heading));
        let is_plain = name.chars().all(|character| character.is_alphanumeric() || character == '_')
            && !name.contains("__");
        if is_plain && !name.is_empty() && shorten(&name) == name { name } else { (column + 1).to_string() }
    }

    /// The error for text in a column that has no heading.
    pub fn no_heading(&self, column: usize, advice: &str) -> Error {
        self.error(column, &format!("this column has no heading, but it has `{}`", self.quoted(column)))
            .hint(format!("{advice}, or delete the column"))
            .command_hint(format!("{advice}, or leave it out with --ignore {}", column + 1))
    }

    /// A cell's text, for a message.
    pub fn quoted(&self, column: usize) -> String {
        shorten(&String::from_utf8_lossy(self.cell(column)))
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
