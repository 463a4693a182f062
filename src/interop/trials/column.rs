//! Reads the cells of one column of results, which are whole numbers or a few different words.

use std::io::Read;

use unicode_normalization::UnicodeNormalization;

use super::cell::{self, CellValue};
use super::csv_file::CsvFile;
use crate::input::{Error, Result};
use crate::tables::SourceOdds;
use crate::text::{fold, shorten, thousands};

/// The most counts that a column may need: one for each different number in each case.
const VALUE_LIMIT: u64 = 5_000_000;

/// A column that counts up through a whole file is taken for row numbers if there are this many rows.
/// With fewer, it could be chance.
const MIN_NUMBERED_ROWS: u64 = 20;

/// After counting up for more rows than this, it is taken for row numbers at once, and is no longer read.
const SURELY_NUMBERED_ROWS: u64 = 1000;

/// Row numbers may start again, as in the next file or case, once they have reached this.
const MIN_BEFORE_RESTART: i64 = 9;

/// A column's numbers, for as long as they count up by one.
#[derive(Clone, Copy, Default)]
struct Sequence {
    first: i64,
    last: i64,
    length: u64,
}

impl Sequence {
    /// The sequence with one more number, or None if that number breaks it.
    #[inline]
    fn extended(self, number: i64) -> Option<Self> {
        if self.length == 0 {
            return Some(Self { first: number, last: number, length: 1 });
        }
        let restarts = number == self.first && (0..=1).contains(&number) && self.last >= MIN_BEFORE_RESTART;
        (number == self.last + 1 || restarts).then_some(Self {
            last: number,
            length: self.length + 1,
            ..self
        })
    }
}

pub struct ColumnReader {
    pub name: String,
    pub heading: String,
    /// The words met so far, in order, each in its first spelling.
    pub words: Vec<String>,
    /// The error to report for the first word, if a number comes after it.
    first_word_error: Option<Error>,
    has_numbers: bool,
    /// Its different values, counted separately for each case.
    distinct_values: u64,
    /// None once the numbers have stopped counting up.
    sequence: Option<Sequence>,
    /// Whether it is known to name or number the rows, and so is no longer read.
    is_skipped: bool,
}

impl ColumnReader {
    pub fn new(heading: &str) -> Self {
        Self {
            name: fold(heading),
            heading: heading.to_owned(),
            words: Vec::new(),
            first_word_error: None,
            has_numbers: false,
            distinct_values: 0,
            sequence: Some(Sequence::default()),
            is_skipped: false,
        }
    }

    /// Whether it only names or numbers the rows, and so is not a result.
    pub fn is_row_id(&self) -> bool {
        self.is_skipped || self.sequence.is_some_and(|sequence| sequence.length >= MIN_NUMBERED_ROWS)
    }

    pub fn count_new_value(&mut self) {
        self.distinct_values += 1;
    }

    /// The cell in the file's current row: a number, or the index of a word in `words`.
    #[inline]
    pub fn read(&mut self, file: &CsvFile<impl Read>, column: usize, rounds: bool) -> Result<i64> {
        if self.is_skipped {
            return Ok(0);
        }
        let text = file.cell(column);
        if let Some(number) = cell::digits(text) {
            return self.accept_number(number, file, column);
        }
        match self.words.iter().position(|word| word.as_bytes() == text) {
            Some(index) => Ok(index as i64),
            None => self.parse(file, column, rounds),
        }
    }

    #[inline]
    fn accept_number(&mut self, number: i64, file: &CsvFile<impl Read>, column: usize) -> Result<i64> {
        if let Some(error) = &self.first_word_error {
            return Err(error.clone());
        }
        self.has_numbers = true;
        if let Some(sequence) = self.sequence {
            self.sequence = sequence.extended(number);
            self.is_skipped = self.name == "trial" || sequence.length > SURELY_NUMBERED_ROWS;
        }
        if self.distinct_values > VALUE_LIMIT {
            let limit = thousands(VALUE_LIMIT);
            let cause =
                format!("this column's different values, counted for each case, pass the limit of {limit}");
            return Err(self.advise_ignoring(file.error(column, &cause), "give it in larger units, or "));
        }
        Ok(number)
    }

    /// The slow path, for a cell that is neither plain digits nor a word in a known spelling.
    #[cold]
    fn parse(&mut self, file: &CsvFile<impl Read>, column: usize, rounds: bool) -> Result<i64> {
        let text = &file.text(column)?.nfkc().collect::<String>();
        let error = |cause: &str| file.error(column, &format!("`{}` {cause}", shorten(text)));
        match cell::read(text, file.separator) {
            CellValue::Number(number) if number.fract() == 0.0 || rounds => {
                self.accept_number(number.round() as i64, file, column)
            }
            CellValue::Number(_) => Err(error("is not a whole number")
                .hint("have the numbers rounded, give them in smaller units, or leave the column out")
                .command_hint(format!(
                    "add --round, give it in smaller units, or leave it out with --ignore {}",
                    self.name
                ))),
            CellValue::Ambiguous => {
                Err(error("could have a decimal mark or a thousands mark")
                    .hint("save the numbers with neither"))
            }
            CellValue::TooLarge => Err(self.advise_ignoring(error("is over the limit of 15 digits"), "")),
            CellValue::Word => {
                if self.first_word_error.is_none() {
                    let error = error("is not a number, but other cells in its column are");
                    let error = self.advise_ignoring(error, "correct it, or ");
                    if self.has_numbers {
                        return Err(error);
                    }
                    self.first_word_error = Some(error);
                }
                Ok(self.accept_word(text))
            }
        }
    }

    /// The index of a word, which is added if it is new.
    fn accept_word(&mut self, text: &str) -> i64 {
        let folded = fold(text);
        let index = self.words.iter().position(|word| fold(word) == folded).unwrap_or_else(|| {
            self.words.push(text.to_owned());
            self.words.len() - 1
        });
        // So many different words must be the names of the rows.
        self.is_skipped = self.words.len() > SourceOdds::FEW_VALUES;
        index as i64
    }

    /// Adds a hint to leave this column out, after any other advice.
    #[cold]
    fn advise_ignoring(&self, error: Error, other_advice: &str) -> Error {
        let hint = format!("{other_advice}leave the column out");
        error.hint(&hint).command_hint(format!("{hint} with --ignore {}", self.name))
    }
}
