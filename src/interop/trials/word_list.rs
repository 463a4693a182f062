//! Checks a file that has only words, where no number shows which rows are a title, the header or a note.

use itertools::Itertools;

use super::app_choices::{RESULT, set_column};
use super::case::CaseRows;
use super::cell::spelling_key;
use super::column::ColumnReader;
use super::csv_file::{CsvFile, IF_NO_TRIAL};
use crate::input::{Error, Result};
use crate::sorting::SharedSorted;
use crate::text::shorten;

/// With this many rows, it is unlikely that the first alone has a word of its own.
const MIN_ROWS_FOR_ODD_FIRST: u64 = 20;

/// Files that were joined have at least this many rows for each repeat of the header.
const MIN_ROWS_PER_HEADER: u64 = 20;

/// Checks a file that has been read to its end. `rows` are those of its last case.
pub fn check(file: &CsvFile, columns: &[ColumnReader], rows: &CaseRows) -> Result<()> {
    let CaseRows::Trials(tally) = rows else { return Ok(()) };
    if tally.rows == 0 || columns.iter().any(|column| column.has_numbers) {
        return Ok(());
    }
    refuse_trial_as_header(file, columns)?;
    match columns {
        [column] if file.headings.len() == 1 && !column.is_chosen => {
            let distributions = tally.distributions();
            let lone = distributions[0].counts().filter(|&(_, count, _)| count == 1);
            let lone = lone
                .map(|(word, _, row)| (row, column.words[word as usize].as_str()))
                .shared_sorted()
                .collect_vec();
            refuse_title(file, column, &lone)?;
            refuse_note(file, column, &lone)
        }
        _ => Ok(()),
    }
}

/// Refuses a header that comes again, and may then be a trial like the others.
fn refuse_trial_as_header(file: &CsvFile, columns: &[ColumnReader]) -> Result<()> {
    let has_heading_as_word = |column: &ColumnReader| {
        column.words.iter().any(|word| spelling_key(word) == spelling_key(&column.heading))
    };
    let is_common = file.header_repeats * MIN_ROWS_PER_HEADER > file.value_rows;
    if is_common || file.header_repeats > 0 && columns.iter().any(has_heading_as_word) {
        let header = shorten(&file.headings.join(","));
        return Err(Error::new(format!(
            "{} may have no header: its first row, `{header}`, comes again",
            file.name
        ))
        .hint("give it a header that is not one of the results, or delete the repeats of its header"));
    }
    Ok(())
}

/// Refuses a first word that may be the header under a title. `lone` has each word that comes once, by row.
fn refuse_title(file: &CsvFile, column: &ColumnReader, lone: &[(u64, &str)]) -> Result<()> {
    let Some(&(1, word)) = lone.first() else { return Ok(()) };
    let is_under_phrase = column.heading.contains(' ') && (lone.len() as u64) < file.value_rows;
    let is_odd = lone.len() == 1 && file.value_rows >= MIN_ROWS_FOR_ODD_FIRST;
    if !is_under_phrase && !is_odd {
        return Ok(());
    }
    let (heading, word) = (shorten(&column.heading), shorten(word));
    let error = Error::new(format!("the header of {} could be `{heading}` or `{word}`", file.name));
    Err(advise_result(error, "start a title with #", &word, column))
}

/// Refuses rows at the foot of the file that are set apart, and that share no word with another row.
fn refuse_note(file: &CsvFile, column: &ColumnReader, lone: &[(u64, &str)]) -> Result<()> {
    let is_double_spaced = file.gaps > 1 && 2 * file.gaps > file.value_rows;
    if file.row_after_gap <= 1 || is_double_spaced {
        return Ok(());
    }
    let foot = lone.iter().filter(|&&(row, _)| row >= file.row_after_gap).collect_vec();
    if file.row_after_gap + foot.len() as u64 <= file.value_rows {
        return Ok(());
    }
    let word = shorten(foot[0].1);
    let error = Error::new(format!(
        "in {}, `{word}` is set apart from the rows above it, so it may be a note",
        file.name
    ));
    Err(advise_result(error, IF_NO_TRIAL, &word, column))
}

fn advise_result(error: Error, other_advice: &str, word: &str, column: &ColumnReader) -> Error {
    let advice = format!("{other_advice}; or, if `{word}` is a result,");
    error
        .hint(format!("{advice} make the column a result"))
        .app_hint(format!("{advice} {}", set_column(&column.heading, RESULT)))
        .command_hint(format!("{advice} add --result {}", column.flag_value))
}
