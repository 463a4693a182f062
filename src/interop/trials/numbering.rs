//! Recognises the columns that only number or name the rows.

use super::cell;
use super::csv_file::CsvFile;
use crate::input::{Result, whole_number};

/// A column with one of these headings is left out, if its cells do tell the rows apart.
const ID_HEADINGS: [&str; 12] =
    ["id", "index", "row", "no", "nr", "name", "run", "iteration", "game", "sim", "simulation", "seed"];

/// These may follow such a heading, or `trial`, as in `run_id`.
const ID_ENDINGS: [&str; 5] = ["_id", "_no", "_number", "_num", "_#"];

/// Row numbers may start again, as in the next case, once they have reached this.
const MIN_BEFORE_RESTART: i64 = 9;

/// Whether a folded heading says that its column numbers or names the rows.
pub fn is_id_heading(name: &str) -> bool {
    let name = name.trim_end_matches('.');
    let stem = ID_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
    stem == "trial" || ID_HEADINGS.contains(&stem)
}

/// A column's numbers, for as long as they count up by one.
#[derive(Clone, Copy, Default)]
pub struct Sequence {
    first: i64,
    /// None at the start of a file.
    last: Option<i64>,
    pub length: u64,
}

impl Sequence {
    /// The sequence with one more number, or None if that number breaks it.
    #[inline]
    pub fn extended(self, number: i64) -> Option<Self> {
        let first = if self.length == 0 { number } else { self.first };
        let continues = self.last.is_none_or(|last| {
            number == last + 1 || number == first && (0..=1).contains(&first) && last >= MIN_BEFORE_RESTART
        });
        continues.then_some(Self { first, last: Some(number), length: self.length + 1 })
    }

    /// The next file's numbers may start anywhere.
    pub fn in_next_file(self) -> Self {
        Self { last: None, ..self }
    }
}

/// Checks a first column that has no heading. It is left out, so it must hold nothing but row numbers.
#[derive(Default)]
pub struct RowNumbers {
    first_and_last: Option<(i64, i64)>,
}

impl RowNumbers {
    /// The numbers must rise, or start again. They may have gaps, where rows were filtered out.
    pub fn check(&mut self, file: &CsvFile) -> Result<()> {
        if file.cell(0).is_empty() {
            return Ok(());
        }
        let number = cell::digits(file.cell(0)).or_else(|| whole_number(file.utf8(0).ok()?));
        self.first_and_last = match (number, self.first_and_last) {
            (Some(number), None) => Some((number, number)),
            (Some(number), Some((first, last))) if number > last || number == first && last > first + 1 => {
                Some((first, number))
            }
            _ => return Err(file.no_heading(0, "it does not number the rows, so name it")),
        };
        Ok(())
    }
}

/// Checks the `trial` column. Once it has had a number, a row without one is not a trial.
pub struct TrialNumbers {
    column: usize,
    pub has_numbers: bool,
}

impl TrialNumbers {
    pub fn new(column: usize) -> Self {
        Self { column, has_numbers: false }
    }

    #[inline]
    pub fn check(&mut self, file: &CsvFile) -> Result<()> {
        let text = file.cell(self.column);
        let is_number = cell::digits(text).is_some() || cell::is_numeric(text);
        if self.has_numbers && !is_number {
            let cause = format!("`{}` is not a trial's number", file.quoted(self.column));
            return Err(file
                .error(self.column, &cause)
                .hint("number the row, or delete it if it is a summary"));
        }
        self.has_numbers = is_number;
        Ok(())
    }
}
