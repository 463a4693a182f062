//! Keeps a spreadsheet's rows of totals and averages from being read as trials.

use indexmap::IndexMap;

use super::cell::{self, CellValue};
use super::csv_file::CsvFile;
use super::summary_label::SummaryLabel;
use super::weight::ROUNDING_TOLERANCE;
use crate::input::{Error, Result};

/// No sheet has more summaries than this, so any further labels are words.
const DOUBT_LIMIT: usize = 100;

#[derive(Clone, Copy, Default)]
struct ColumnSum {
    /// The sum and the greatest of all values but the last.
    sum: f64,
    greatest: f64,
    last: f64,
    /// How many of the values before the last are not 0.
    terms: u64,
}

impl ColumnSum {
    #[inline]
    fn add(&mut self, value: f64) {
        self.sum += self.last;
        self.greatest = self.greatest.max(self.last);
        self.terms += u64::from(self.last != 0.0);
        self.last = value;
    }

    fn ends_in_sum(&self) -> bool {
        let is_rounded = self.sum.fract() != 0.0 || self.last == 100.0;
        (self.last - self.sum).abs() <= if is_rounded { ROUNDING_TOLERANCE * self.last } else { 0.0 }
    }
}

/// Whether the last values are the sums of those above them, and are not just like any other row's.
fn end_in_sums(sums: &[ColumnSum]) -> bool {
    sums.iter().all(ColumnSum::ends_in_sum) && sums.iter().any(|sum| sum.last > sum.greatest)
}

/// What one file's rows add up to, and the rows so far that may be summaries.
pub struct Totals {
    /// The file's columns that are added up.
    columns: Vec<usize>,
    sums: Vec<ColumnSum>,
    /// The error to give if a row follows the row of totals, which then was not one.
    after_totals: Option<Error>,
    /// The values of a first row that is labelled as totals may be, and the error to give if they are.
    first_row: Option<(Vec<f64>, Error)>,
    /// Each label that was read as a word, with the error to give unless it proves to be one.
    doubts: IndexMap<Vec<u8>, Option<(SummaryLabel, Error)>>,
}

impl Totals {
    pub fn new(columns: Vec<usize>) -> Self {
        let sums = vec![ColumnSum::default(); columns.len()];
        Self { columns, sums, after_totals: None, first_row: None, doubts: IndexMap::new() }
    }

    /// Adds a row that was read, with a value for each column.
    #[inline]
    pub fn add(&mut self, values: impl Iterator<Item = f64>, label: Option<SummaryLabel>) -> Result<()> {
        if let Some(error) = &self.after_totals {
            return Err(error.clone());
        }
        self.sums.iter_mut().zip(values).for_each(|(sum, value)| sum.add(value));
        if label.is_none() {
            // Averages and the like stand at the foot of a sheet.
            for doubt in self.doubts.values_mut() {
                doubt.take_if(|(label, _)| label.is_statistic());
            }
        }
        Ok(())
    }

    /// Whether the current row's numbers are the sums of the rows above it.
    pub fn are_in_row(&self, file: &CsvFile) -> bool {
        let mut sums = Vec::new();
        for (&column, mut sum) in self.columns.iter().zip(self.sums.iter().copied()) {
            if let CellValue::Number(total) = cell::read(&file.quoted(column), file.decimal_mark) {
                sum.add(total);
                sums.push(sum);
            }
        }
        end_in_sums(&sums)
    }

    /// Whether the current row has the sums of the rows above it. If so, `error` is for any row that follows.
    pub fn accept_as_totals(&mut self, file: &CsvFile, error: impl FnOnce() -> Error) -> bool {
        let is_totals = self.are_in_row(file);
        if is_totals {
            self.after_totals = Some(error());
        }
        is_totals
    }

    /// Records that the current row's label was read as a word, which it may not be.
    pub fn doubt(&mut self, text: &[u8], label: SummaryLabel, error: impl FnOnce() -> Error) {
        self.record(text, Some((label, error())));
    }

    /// Records that the first row, which has just been added, may have the sums of those below it.
    pub fn doubt_first_row(&mut self, error: Error) {
        self.first_row = Some((self.sums.iter().map(|sum| sum.last).collect(), error));
    }

    pub fn accept_as_word(&mut self, text: &[u8]) {
        self.record(text, None);
    }

    /// Whether a label has come before, which proves it to be a word.
    pub fn confirm_word(&mut self, text: &[u8]) -> bool {
        let known = self.doubts.iter_mut().find(|(label, _)| label.eq_ignore_ascii_case(text));
        known.map(|(_, doubt)| *doubt = None).is_some()
    }

    fn record(&mut self, text: &[u8], doubt: Option<(SummaryLabel, Error)>) {
        if self.doubts.len() < DOUBT_LIMIT {
            self.doubts.insert(text.to_ascii_lowercase(), doubt);
        }
    }

    /// The error for a label that has not proved to be a word.
    pub fn doubt_about(&self, text: &[u8]) -> Option<Error> {
        self.doubts.get(&text.to_ascii_lowercase())?.as_ref().map(|(_, error)| error.clone())
    }

    /// At the end of the file, refuses any label that has not proved to be a word.
    pub fn refuse_doubts(&self) -> Result<()> {
        if let Some((values, error)) = &self.first_row {
            // The first word of a column has the value 0.
            let numbers = values.iter().zip(&self.sums).filter(|(value, _)| **value != 0.0);
            let is_sum_of_rest = numbers.map(|(value, all)| 2.0 * value == all.sum + all.last);
            if is_sum_of_rest.reduce(|all, this| all && this) == Some(true) {
                return Err(error.clone());
            }
        }
        self.doubts.values().flatten().next().map_or(Ok(()), |(_, error)| Err(error.clone()))
    }

    /// For each of these columns, how many values other than 0 its last value is the sum of. None unless the
    /// last row has the sums of them all.
    pub fn terms_of_last_row(&self, positions: &[usize]) -> Option<Vec<u64>> {
        let sums: Vec<_> = positions.iter().map(|&position| self.sums[position]).collect();
        end_in_sums(&sums).then(|| sums.iter().map(|sum| sum.terms).collect())
    }
}
