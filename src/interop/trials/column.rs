//! Reads the cells of one column of results, which are whole numbers or a few different words.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::app_choices::{LEAVE_OUT, RESULT, WEIGHT, WORDS, set_column};
use super::cell::{self, CellValue};
use super::csv_file::{CsvFile, IF_NO_TRIAL};
use super::numbering::{Sequence, is_id_heading};
use super::roles::ResultColumn;
use super::summary_label::summary_error;
use crate::input::{Error, Result};
use crate::tables::SourceOdds;
use crate::text::{fold, shorten, thousands};

/// The most counts that a column may need: one for each different number in each case.
pub const VALUE_LIMIT: u64 = 5_000_000;

const WORD_LIMIT: usize = SourceOdds::FEW_VALUES;

/// A column with a heading such as `run` holds row numbers if it counts up through this many rows.
const MIN_ROWS_OF_IDS: u64 = 3;

/// After this many it is no longer read.
const SURELY_NUMBERED_ROWS: u64 = 1000;

/// Any other column may hold row numbers if it counts up through this many. With fewer, it could be chance.
const MIN_ROWS_OF_DOUBT: u64 = 20;

pub struct ColumnReader {
    pub name: String,
    pub heading: String,
    /// What to type after a flag to name it.
    pub flag_value: String,
    /// Whether the user said that it is a result.
    pub is_chosen: bool,
    /// The words met so far, in order, each in its shortest spelling.
    pub words: Vec<String>,
    /// Which of this file's rows of values last had a new word, and the error to give if that row is a summary.
    newest_word: Option<(u64, Error)>,
    /// For each word, what all its spellings share.
    word_keys: Vec<String>,
    /// Whether every cell is a word, even one that looks like a number.
    is_words: bool,
    /// The error to report for the first word, if a number comes after it.
    first_word_error: Option<Error>,
    pub has_numbers: bool,
    /// Its different values, counted separately for each case.
    distinct_values: u64,
    has_id_heading: bool,
    /// None once the numbers have stopped counting up, or if that does not matter.
    sequence: Option<Sequence>,
    /// Whether it is known to name or number the rows, and so is no longer read.
    is_skipped: bool,
}

impl ColumnReader {
    pub fn new(file: &CsvFile, column: &ResultColumn) -> Self {
        let name = fold(&column.heading);
        Self {
            heading: column.heading.clone(),
            flag_value: file.flag_value(column.index),
            is_chosen: column.is_chosen,
            words: Vec::new(),
            newest_word: None,
            word_keys: Vec::new(),
            is_words: column.is_words,
            first_word_error: None,
            has_numbers: false,
            distinct_values: 0,
            has_id_heading: !column.is_chosen && is_id_heading(&name),
            sequence: (!column.is_chosen).then(Sequence::default),
            is_skipped: false,
            name,
        }
    }

    /// A tally lists its outcomes in order, so there a column that counts up is nothing odd.
    pub fn start_file(&mut self, is_tally: bool) {
        self.newest_word = None;
        self.sequence =
            self.sequence.filter(|_| !is_tally || self.has_id_heading).map(Sequence::in_next_file);
    }

    fn counts_up_through(&self, rows: u64) -> bool {
        self.sequence.is_some_and(|sequence| sequence.length >= rows)
    }

    /// Whether both its heading and its cells say that it only names or numbers the rows.
    pub fn is_row_id(&self) -> bool {
        self.is_skipped || self.has_id_heading && self.counts_up_through(MIN_ROWS_OF_IDS)
    }

    /// The error to give if this row of values is a summary. None unless it has a word that no other row has.
    pub fn label_error(&self, row: u64) -> Option<&Error> {
        self.newest_word.as_ref().filter(|(first_row, _)| *first_row == row).map(|(_, error)| error)
    }

    pub fn count_new_value(&mut self) {
        self.distinct_values += 1;
    }

    /// The cell in the file's current row: a number, or the index of a word in `words`.
    #[inline]
    pub fn read(&mut self, file: &CsvFile, column: usize, rounds: bool) -> Result<i64> {
        if self.is_skipped {
            return Ok(0);
        }
        let text = file.cell(column);
        if let Some(number) = cell::digits(text).filter(|_| !self.is_words) {
            return self.accept_number(number, file, column);
        }
        match self.words.iter().position(|word| word.as_bytes() == text) {
            Some(index) => Ok(index as i64),
            None => self.parse(file, column, rounds),
        }
    }

    #[inline]
    fn accept_number(&mut self, number: i64, file: &CsvFile, column: usize) -> Result<i64> {
        if let Some(error) = &self.first_word_error {
            return Err(error.clone());
        }
        self.has_numbers = true;
        if let Some(sequence) = self.sequence {
            self.sequence = sequence.extended(number);
            self.is_skipped = self.has_id_heading && self.counts_up_through(SURELY_NUMBERED_ROWS);
        }
        if self.distinct_values > VALUE_LIMIT {
            let limit = thousands(VALUE_LIMIT);
            let cause =
                format!("this column's different values, counted for each case, pass the limit of {limit}");
            return Err(self.advise_ignoring(file.error(column, &cause), "give it in larger units"));
        }
        Ok(number)
    }

    /// The slow path, for a cell that is neither plain digits nor a word in a known spelling.
    #[cold]
    fn parse(&mut self, file: &CsvFile, column: usize, rounds: bool) -> Result<i64> {
        let text = file.utf8(column)?;
        if text.is_empty() {
            let zero = if self.has_numbers { " (with 0 if there was none)" } else { "" };
            let advice = &format!("fill it in{zero}, delete the row if it is not a trial");
            return Err(self.advise_ignoring(file.error(column, "this cell is empty"), advice));
        }
        let error = |cause: &str| file.error(column, &format!("`{}` {cause}", shorten(text)));
        match if self.is_words { CellValue::Word } else { cell::read(text, file.decimal_mark) } {
            CellValue::Number(number) if number.fract() == 0.0 || rounds => {
                self.accept_number(number.round() as i64, file, column)
            }
            CellValue::Number(_) => Err(error("is not a whole number")
                .hint("have the numbers rounded, leave the column out, or make it the weight if it has chances")
                .app_hint(format!(
                    "tick “Round fractions”, or {}; if it has chances, choose “{WEIGHT}”",
                    set_column(&self.heading, LEAVE_OUT)
                ))
                .command_hint(format!(
                    "add --round, leave the column out with --ignore {0}, or add --weight {0} if it has each row's chance",
                    self.flag_value
                ))),
            CellValue::Ambiguous(_) => {
                Err(error("could have a decimal mark or a thousands mark").hint("save the numbers with neither"))
            }
            CellValue::TooLarge => {
                Err(self.advise_ignoring(error("is over the limit of 15 digits"), "give it in larger units"))
            }
            CellValue::SeveralNumbers => Err(self.advise_words(
                error("is more than one number"),
                "give each number a cell of its own, with commas between the cells",
            )),
            CellValue::Word => {
                if self.first_word_error.is_none() {
                    let error = error("is not a number, but other cells in its column are");
                    let error = self.advise_words(error, &self.advice_on_stray_word(text));
                    if self.has_numbers {
                        return Err(error);
                    }
                    self.first_word_error = Some(error);
                }
                self.accept_word(file, column)
            }
        }
    }

    fn advice_on_stray_word(&self, text: &str) -> String {
        if text.ends_with([')', '-']) && cell::is_numeric(text.trim_matches(['(', ')', '-']).as_bytes()) {
            "put the minus sign in front if it is a negative number".to_owned()
        } else if self.has_numbers {
            format!("correct it; {IF_NO_TRIAL}")
        } else {
            "correct it or delete its row (if that row is the header, start the title above it with #)"
                .to_owned()
        }
    }

    /// The index of the cell's word, which is added if it is new.
    fn accept_word(&mut self, file: &CsvFile, column: usize) -> Result<i64> {
        let name = file.name_in(column).map_err(|error| self.advise_ignoring(error, "shorten it"))?;
        let word: String = name.nfc().collect();
        let key = fold(&cell::spelling_key(&word));
        if let Some(index) = self.word_keys.iter().position(|known| *known == key) {
            if word.len() < self.words[index].len() {
                self.words[index] = word;
            }
            return Ok(index as i64);
        }
        if self.words.len() == WORD_LIMIT {
            if self.has_id_heading {
                self.is_skipped = true;
                return Ok(0);
            }
            self.refuse_units(&file.name)?;
            let (first, last) = (shorten(&self.words[0]), shorten(&word));
            let cause = format!(
                "this column has more words than the limit of {WORD_LIMIT}, from `{first}` to `{last}`"
            );
            return Err(
                self.advise_ignoring(file.error(column, &cause), "make it an axis if it tells cases apart")
            );
        }
        self.newest_word = Some((file.value_rows, summary_error(file, column, true)));
        self.words.push(word);
        self.word_keys.push(key);
        Ok(self.words.len() as i64 - 1)
    }

    /// Refuses a column whose words are all numbers with one unit, as `5 t` and `12 t` are.
    pub fn refuse_units(&self, files: &str) -> Result<()> {
        let mut units =
            self.words.iter().map(|word| cell::unit(word).map(|unit| fold(unit.trim_end_matches('s'))));
        if self.is_words || self.words.len() < 2 || !matches!(units.all_equal_value(), Ok(Some(_))) {
            return Ok(());
        }
        let (heading, first) = (shorten(&self.heading), shorten(&self.words[0]));
        let error =
            Error::new(format!("in {files}, the numbers under `{heading}` have a unit, as in `{first}`"));
        Err(self.advise_words(error, "take the unit out of the cells"))
    }

    /// Refuses a column that counts up from row to row, though its heading does not say that it numbers them.
    pub fn refuse_row_numbers(&self, files: &str) -> Result<()> {
        if !self.counts_up_through(MIN_ROWS_OF_DOUBT) {
            return Ok(());
        }
        let (heading, flag_value) = (shorten(&self.heading), &self.flag_value);
        Err(Error::new(format!(
            "in {files}, `{heading}` counts up by one, so it may be a result or only number the rows"
        ))
        .hint("make it a result, or leave it out")
        .app_hint(format!("{} or to “{LEAVE_OUT}”", set_column(&self.heading, RESULT)))
        .command_hint(format!(
            "add --result {flag_value} to keep it, or --ignore {flag_value} to leave it out"
        )))
    }

    /// Adds a hint to leave this column out, after other advice.
    #[cold]
    fn advise_ignoring(&self, error: Error, other_advice: &str) -> Error {
        let hint = format!("{other_advice}, or leave the column out");
        error
            .hint(&hint)
            .app_hint(format!("{other_advice}, or {}", set_column(&self.heading, LEAVE_OUT)))
            .command_hint(format!("{hint} with --ignore {}", self.flag_value))
    }

    /// Adds hints to read this column as words or to leave it out, after other advice.
    #[cold]
    fn advise_words(&self, error: Error, other_advice: &str) -> Error {
        let start = format!("{other_advice}; for results such as 1R and 2, read the whole column as words");
        let as_words = set_column(&self.heading, WORDS);
        let in_app =
            format!("{other_advice}; for results such as 1R and 2, {as_words}; or choose “{LEAVE_OUT}”");
        error.hint(format!("{start}; or leave it out")).app_hint(in_app).command_hint(format!(
            "{start} with --words {0}; or leave it out with --ignore {0}",
            self.flag_value
        ))
    }
}
