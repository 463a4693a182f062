//! Reads trials that any simulator has written as CSV, one to a row. They are streamed, so memory grows
//! with the number of cases and not with the rows.

mod case_tally;
mod cell;
mod column;
mod csv_file;
mod dialect;
mod exported;
mod metrics;
mod original;
mod recorded;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::io::Read;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::game::Label;
use crate::input::{Error, Node, Result};
use crate::scenario::Variation;
use crate::text::{fold, join, shorten, thousands};
use case_tally::CaseTally;
use column::ColumnReader;
use csv_file::CsvFile;
pub use exported::{COMPARISON_COLUMNS, DISTRIBUTION_COLUMNS};
pub use recorded::RecordedTrials;

/// An axis with one of these values marks a spreadsheet's row of totals.
const SUMMARY_WORDS: [&str; 5] = ["total", "totals", "sum", "grand_total", "average"];

/// Ends each cell in the key of a case. It cannot occur in UTF-8.
const KEY_SEPARATOR: u8 = 0xff;

/// How the user wants the columns read.
#[derive(Default)]
pub struct ColumnChoices {
    /// The columns that tell cases apart.
    pub axes: Vec<Node>,
    pub ignored: Vec<Node>,
    /// Whether to round fractions to whole numbers.
    pub rounds: bool,
}

/// The rows that have the same value on every axis.
struct RecordedCase {
    /// By axis.
    labels: IndexMap<String, Label>,
    tally: CaseTally,
}

/// An import in progress. Read each file into it, and then finish it.
pub struct CsvImport {
    choices: ColumnChoices,
    /// Whether each file is a case of its own. It is if there are several, and no column is an axis.
    is_case_per_file: bool,
    files: Vec<String>,
    columns: Vec<ColumnReader>,
    /// By their values on the axes, in lower case.
    cases: IndexMap<Vec<String>, RecordedCase>,
    /// Whether the files are from the original convoy program.
    is_original: bool,
    notes: Vec<String>,
}

impl CsvImport {
    pub fn new(choices: ColumnChoices, files: usize) -> Self {
        Self {
            is_case_per_file: files > 1 && choices.axes.is_empty(),
            choices,
            files: Vec::new(),
            columns: Vec::new(),
            cases: IndexMap::new(),
            is_original: false,
            notes: Vec::new(),
        }
    }

    pub fn read(&mut self, name: &str, bytes: impl Read) -> Result<()> {
        let mut file = CsvFile::open(name, bytes)?;
        let translated = original::headings(&file.headings);
        self.is_original |= translated.is_some();
        let file_labels = self.labels_from_name(name, translated.is_some())?;
        let headings = translated.unwrap_or_else(|| file.headings.clone());
        let axes = find_columns(&self.choices.axes, &headings, name)?;
        let metric_columns = self.metric_columns(name, &headings, &axes)?;
        self.files.push(name.to_owned());

        // Working out a row's labels is slow, so its case is looked up by the raw bytes of its axes. Most
        // rows have the same case as the row before, which saves even that.
        let mut case_by_key = HashMap::<Vec<u8>, usize>::new();
        let mut previous: Option<(Vec<u8>, usize)> = None;
        let (mut key, mut outcome) = (Vec::new(), vec![0; metric_columns.len()]);
        while file.next_trial()? {
            key.clear();
            for &axis in &axes {
                key.extend(file.cell(axis));
                key.push(KEY_SEPARATOR);
            }
            let case = match &previous {
                Some((previous_key, case)) if *previous_key == key => *case,
                _ => {
                    if !case_by_key.contains_key(&key) {
                        case_by_key.insert(key.clone(), self.case_of_row(&file, &axes, &file_labels)?);
                    }
                    let case = case_by_key[&key];
                    previous = Some((key.clone(), case));
                    case
                }
            };
            for ((reader, &column), value) in self.columns.iter_mut().zip(&metric_columns).zip(&mut outcome) {
                *value = reader.read(&file, column, self.choices.rounds)?;
            }
            let cases = self.cases.len();
            self.cases[case].tally.add(&outcome, cases, |column| self.columns[column].count_new_value());
        }
        if previous.is_none() {
            return Err(
                Error::new(format!("{name} has a header, and no trials")).hint("give a row for each trial")
            );
        }
        Ok(())
    }

    /// The labels that a file's name gives to all of its rows.
    fn labels_from_name(&mut self, name: &str, is_original: bool) -> Result<IndexMap<String, Label>> {
        let base_name = without_folders(name);
        let stem = base_name.rsplit_once('.').map_or(base_name, |(stem, _)| stem);
        if is_original {
            return original::labels(name, stem, self.is_case_per_file, &mut self.notes);
        }
        if !self.is_case_per_file {
            return Ok(IndexMap::new());
        }
        let is_taken = self.cases.keys().any(|key| key[0] == stem.to_lowercase());
        let label = if is_taken { name } else { stem };
        Ok(IndexMap::from([("file".to_owned(), Label::new(label, label))]))
    }

    /// This file's column for each metric. The first file decides what the metrics are.
    fn metric_columns(&mut self, name: &str, headings: &[String], axes: &[usize]) -> Result<Vec<usize>> {
        let ignored = find_columns(&self.choices.ignored, headings, name)?;
        let mut found = IndexMap::new();
        for (column, heading) in headings.iter().enumerate() {
            if !heading.is_empty() && !axes.contains(&column) && !ignored.contains(&column) {
                found.insert(fold(heading), column);
            }
        }
        if found.is_empty() {
            return Err(Error::new(format!("{name} has no column of results"))
                .hint("leave at least one that is not an axis, and not ignored"));
        }
        if self.files.is_empty() {
            self.columns = found.values().map(|&column| ColumnReader::new(&headings[column])).collect();
        }
        let expected = self.columns.iter().map(|column| &column.name).collect_vec();
        let extra = found.keys().filter(|name| !expected.contains(name));
        let missing = expected.iter().copied().filter(|name| !found.contains_key(*name));
        let mismatched = extra.chain(missing).collect_vec();
        if !mismatched.is_empty() {
            let (first_file, names) = (&self.files[0], shorten(&join(mismatched, "and")));
            return Err(Error::new(format!("only one of {first_file} and {name} has {names}"))
                .hint("give every file the same columns"));
        }
        Ok(expected.into_iter().map(|name| found[name]).collect())
    }

    /// The index of the current row's case, which is added if it is new.
    fn case_of_row(
        &mut self,
        file: &CsvFile<impl Read>,
        axes: &[usize],
        file_labels: &IndexMap<String, Label>,
    ) -> Result<usize> {
        let mut labels = file_labels.clone();
        for &axis in axes {
            let (heading, text) = (&file.headings[axis], file.text(axis)?);
            if SUMMARY_WORDS.contains(&fold(text).as_str()) {
                return Err(file
                    .error(axis, "this row is a summary of the others, not a trial")
                    .hint("delete it"));
            }
            labels.insert(fold(heading), cell::label(heading, text));
        }
        let key = labels.values().map(|label| label.value.to_lowercase()).collect_vec();
        if self.cases.len() == Variation::LIMIT && !self.cases.contains_key(&key) {
            let limit = thousands(Variation::LIMIT as u64);
            return Err(Error::new(format!("these axes make more cases than the limit of {limit}"))
                .hint("an axis is a column that many rows share, not one that numbers them"));
        }
        let entry = self.cases.entry(key);
        let index = entry.index();
        entry.or_insert_with(|| RecordedCase { labels, tally: CaseTally::new(self.columns.len()) });
        Ok(index)
    }
}

/// The headings of the columns that a user may make axes of, or ignore.
pub fn columns(name: &str, bytes: impl Read) -> Result<Vec<String>> {
    let headings = CsvFile::open(name, bytes)?.headings;
    let is_original = original::headings(&headings).is_some();
    Ok(headings.into_iter().filter(|heading| !is_original && !heading.is_empty()).collect())
}

/// The indices of the columns that the user has named, each once.
fn find_columns(names: &[Node], headings: &[String], file: &str) -> Result<Vec<usize>> {
    let find = |name: &Node| {
        let typed = name.text()?;
        headings.iter().position(|heading| fold(heading) == fold(typed)).ok_or_else(|| {
            let known = headings.iter().filter(|heading| !heading.is_empty()).map(String::as_str);
            name.error(format!("{file} has no column `{}`", shorten(typed))).choices(typed, known)
        })
    };
    let columns: Vec<usize> = names.iter().map(find).collect::<Result<_>>()?;
    Ok(columns.into_iter().unique().collect())
}

fn without_folders(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
