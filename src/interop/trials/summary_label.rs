//! The words with which a spreadsheet labels its rows of totals and averages.

use super::app_choices::RESULT;
use super::csv_file::{CsvFile, IF_NO_TRIAL};
use crate::input::Error;

const TOTAL_WORDS: [&str; 6] = ["total", "totals", "subtotal", "sum", "summe", "gesamt"];
const STATISTIC_WORDS: [&str; 8] = ["average", "avg", "mean", "median", "min", "max", "stdev", "sd"];

/// These label a summary only when they stand alone. `all sunk` is a result.
const LONE_STATISTIC_WORDS: [&str; 2] = ["count", "all"];

/// A cell that may label a summary.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SummaryLabel {
    /// Such as `total`, which may also be a kind of victory.
    Total,
    /// Such as `Grand Total`, or a pivot table's `hill Total`.
    GroupTotal,
    /// Such as `Total games`. Only its numbers tell it from `total defeat`.
    TotalPhrase,
    /// Such as `average`, which may also be the quality of a crew.
    Statistic,
    /// Such as `Avg margin`.
    StatisticPhrase,
}

fn is_one_of(text: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}

impl SummaryLabel {
    #[inline]
    pub fn of(text: &[u8]) -> Option<Self> {
        if text.last().is_none_or(u8::is_ascii_digit) {
            return None;
        }
        let text = text.strip_suffix(b":").unwrap_or(text);
        if text.contains(&b' ') {
            Self::of_phrase(text)
        } else if is_one_of(text, &TOTAL_WORDS) {
            Some(Self::Total)
        } else {
            (is_one_of(text, &STATISTIC_WORDS) || is_one_of(text, &LONE_STATISTIC_WORDS))
                .then_some(Self::Statistic)
        }
    }

    fn of_phrase(text: &[u8]) -> Option<Self> {
        let mut words = text.split(|byte| b" .".contains(byte));
        let (first, last) = (words.next()?, words.next_back()?);
        if last.eq_ignore_ascii_case(b"total") {
            Some(Self::GroupTotal)
        } else if is_one_of(first, &TOTAL_WORDS) {
            Some(Self::TotalPhrase)
        } else {
            (is_one_of(first, &STATISTIC_WORDS) || is_one_of(last, &STATISTIC_WORDS))
                .then_some(Self::StatisticPhrase)
        }
    }

    pub fn is_statistic(self) -> bool {
        matches!(self, Self::Statistic | Self::StatisticPhrase)
    }
}

/// The error for the current row, which has a summary's label in this column.
pub fn summary_error(file: &CsvFile, column: usize, may_be_result: bool) -> Error {
    let cause = format!("the row `{}` looks like a summary of the others, not a trial", file.quoted(column));
    let error = file.error(column, &cause);
    if !may_be_result {
        return error.hint(format!("{IF_NO_TRIAL}; or, if it is a trial, use another word"));
    }
    let advice = format!("{IF_NO_TRIAL}; or, if this word is a result,");
    error
        .hint(format!("{advice} make the column a result"))
        .app_hint(format!("{advice} set its column to “{RESULT}”"))
        .command_hint(format!("{advice} add --result {}", file.flag_value(column)))
}
