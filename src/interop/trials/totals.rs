//! Keeps a spreadsheet's rows of totals and averages from being read as trials.

use indexmap::IndexMap;

use super::cell::{self, CellValue};
use super::csv_file::CsvFile;
use crate::input::{Error, Result};

const TOTAL_WORDS: [&str; 6] = ["total", "totals", "subtotal", "sum", "summe", "gesamt"];
const STATISTIC_WORDS: [&str; 10] =
    ["average", "avg", "mean", "median", "min", "max", "count", "stdev", "sd", "all"];

/// Under fewer rows, a last row that has no label could be their sum by chance.
const MIN_ROWS_ABOVE_UNLABELLED: u64 = 5;

/// A sum of rounded percentages is within this share of the total that is given for it.
const ROUNDING_TOLERANCE: f64 = 0.02;

/// A word that may label a summary.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SummaryLabel {
    /// Such as `total`, which may also be a kind of victory.
    Total,
    /// Such as `Grand Total`, or a pivot table's `hill Total`.
    GroupTotal,
    /// Such as `average`, which may also be the quality of a crew.
    Statistic,
}

impl SummaryLabel {
    #[inline]
    pub fn of(text: &[u8]) -> Option<Self> {
        const GROUP_ENDING: &[u8] = b" total";
        if text.last().is_none_or(u8::is_ascii_digit) {
            return None;
        }
        let text = text.strip_suffix(b":").unwrap_or(text);
        let is_one_of = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()));
        let ending = &text[text.len().saturating_sub(GROUP_ENDING.len())..];
        if is_one_of(&TOTAL_WORDS) {
            Some(Self::Total)
        } else if ending.eq_ignore_ascii_case(GROUP_ENDING) {
            Some(Self::GroupTotal)
        } else {
            is_one_of(&STATISTIC_WORDS).then_some(Self::Statistic)
        }
    }
}

/// The error for the current row, which has a summary's label in this column.
pub fn summary_error(file: &CsvFile, column: usize, may_be_result: bool) -> Error {
    let cause = format!("the row `{}` looks like a summary of the others, not a trial", file.quoted(column));
    let error = file.error(column, &cause);
    if !may_be_result {
        return error.hint("delete the row, or use another word if it is a trial");
    }
    let advice = "delete the row; or, if this word is a result,";
    error
        .hint(format!("{advice} make the column a result"))
        .command_hint(format!("{advice} add --result {}", file.flag_value(column)))
}

#[derive(Clone, Copy, Default)]
struct ColumnSum {
    /// The sum and the greatest of all values but the last.
    sum: f64,
    greatest: f64,
    last: f64,
}

impl ColumnSum {
    #[inline]
    fn add(&mut self, value: f64) {
        *self = Self { sum: self.sum + self.last, greatest: self.greatest.max(self.last), last: value };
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
    rows: u64,
    /// The error to give if a row follows the row of totals, which then was not one.
    after_totals: Option<Error>,
    /// Each label that was read as a word, with the error to give unless it proves to be one.
    doubts: IndexMap<Vec<u8>, Option<(SummaryLabel, Error)>>,
}

impl Totals {
    pub fn new(columns: Vec<usize>) -> Self {
        let sums = vec![ColumnSum::default(); columns.len()];
        Self { columns, sums, rows: 0, after_totals: None, doubts: IndexMap::new() }
    }

    /// Adds a row that was read, with a value for each column.
    #[inline]
    pub fn add(&mut self, values: impl Iterator<Item = f64>, label: Option<SummaryLabel>) -> Result<()> {
        if let Some(error) = &self.after_totals {
            return Err(error.clone());
        }
        self.rows += 1;
        self.sums.iter_mut().zip(values).for_each(|(sum, value)| sum.add(value));
        if label.is_none() {
            // Averages and the like stand at the foot of a sheet.
            for doubt in self.doubts.values_mut() {
                doubt.take_if(|(label, _)| *label == SummaryLabel::Statistic);
            }
        }
        Ok(())
    }

    /// Whether the current row, whose label is in this column, has the sums of the rows above it. If so,
    /// `error` is for any row that follows.
    pub fn accept_as_totals(
        &mut self,
        file: &CsvFile,
        label_column: usize,
        error: impl FnOnce() -> Error,
    ) -> bool {
        if self.doubts.contains_key(&file.cell(label_column).to_ascii_lowercase()) {
            return false;
        }
        let mut sums = Vec::new();
        for (&column, mut sum) in self.columns.iter().zip(self.sums.iter().copied()) {
            if let CellValue::Number(total) = cell::read(&file.quoted(column), file.decimal_mark) {
                sum.add(total);
                sums.push(sum);
            }
        }
        let is_totals = end_in_sums(&sums);
        if is_totals {
            self.after_totals = Some(error());
        }
        is_totals
    }

    /// Records that the current row's label was read as a word. One that comes again is a word indeed.
    pub fn doubt(&mut self, text: &[u8], label: SummaryLabel, error: impl FnOnce() -> Error) {
        let entry = self.doubts.entry(text.to_ascii_lowercase());
        entry.and_modify(|doubt| *doubt = None).or_insert_with(|| Some((label, error())));
    }

    /// The error for a label that has not proved to be a word.
    pub fn doubt_about(&self, text: &[u8]) -> Option<Error> {
        self.doubts.get(&text.to_ascii_lowercase())?.as_ref().map(|(_, error)| error.clone())
    }

    /// At the end of the file, refuses any label that has not proved to be a word.
    pub fn refuse_doubts(&self) -> Result<()> {
        self.doubts.values().flatten().next().map_or(Ok(()), |(_, error)| Err(error.clone()))
    }

    /// Refuses a last row of totals that has no label. `has_sum` says which results are numbers.
    pub fn refuse_unlabelled(&self, file: &str, has_sum: &[bool]) -> Result<()> {
        // A weight comes after the results. It may well be half of all, so it shows nothing alone.
        let has_sum_or_is_weight = has_sum.iter().chain([&true]);
        let summed = self.sums.iter().zip(has_sum_or_is_weight).filter(|(_, has_sum)| **has_sum);
        let sums: Vec<_> = summed.map(|(sum, _)| *sum).collect();
        if self.rows > MIN_ROWS_ABOVE_UNLABELLED && has_sum.contains(&true) && end_in_sums(&sums) {
            return Err(Error::new(format!("the last row of {file} is the total of the rows above it"))
                .hint("delete it; or, if it is a trial, move it up"));
        }
        Ok(())
    }
}
