//! Reads results that any simulator has written as CSV: a row for each trial, or a tally with a row for each
//! outcome. Trials are streamed, so memory grows with the number of cases and not with the rows.

mod anydice;
mod app_choices;
mod case;
mod case_tally;
mod cell;
mod column;
mod csv_file;
mod dialect;
mod exported;
mod header;
mod last_row;
mod metrics;
mod misspellings;
mod numbering;
mod original;
mod recorded;
mod roles;
mod rows;
mod summary_label;
#[cfg(test)]
mod tests;
mod totals;
mod two_way;
mod unmarked_tally;
mod weight;
mod weighted_outcomes;
mod word_list;

use std::io::Read;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::game::Label;
use crate::input::{Error, FileKind, Result};
use crate::scenario::file_name;
use crate::text::{fold, join, shorten};
use case::RecordedCase;
use column::ColumnReader;
use csv_file::CsvFile;
pub use exported::{COMPARISON_COLUMNS, DISTRIBUTION_COLUMNS, ENDLESS};
pub use recorded::RecordedTrials;
pub use roles::ColumnChoices;
use roles::Roles;
use rows::RowReader;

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
    /// Whether a file numbers its rows as trials, and so is no tally.
    has_trial_column: bool,
    /// Whether a file from AnyDice has more than one output.
    has_several_outputs: bool,
    /// How many values the outcomes of all tallies have.
    tally_values: u64,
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
            has_trial_column: false,
            has_several_outputs: false,
            tally_values: 0,
            notes: Vec::new(),
        }
    }

    pub fn read(&mut self, name: &str, bytes: impl Read) -> Result<()> {
        let mut file = CsvFile::open(name, bytes)?;
        let translated = original::headings(&file.headings);
        self.is_original |= translated.is_some();
        let file_labels = self.labels_from_name(name, translated.is_some())?;
        let headings = translated.unwrap_or_else(|| file.headings.clone());
        let mut roles = Roles::of(&file, &headings, &self.choices)?;
        let result_columns = self.result_columns(&file, &roles)?;
        file.ignored.clone_from(&roles.ignored);
        self.files.push(name.to_owned());
        self.notes.append(&mut roles.notes);
        self.has_trial_column |= roles.trial_column.is_some();
        self.columns.iter_mut().for_each(|column| column.start_file(roles.weight.is_some()));
        RowReader::new(self, file, roles, file_labels, result_columns).read_all()
    }

    /// The labels that a file's name gives to all of its rows.
    fn labels_from_name(&mut self, name: &str, is_original: bool) -> Result<IndexMap<String, Label>> {
        let base_name = file_name(name);
        let stem = match FileKind::named(base_name) {
            Some(_) => FileKind::stem(base_name),
            None => base_name.rsplit_once('.').map_or(base_name, |(stem, _)| stem),
        };
        if is_original {
            return original::labels(name, stem, self.is_case_per_file, &mut self.notes);
        }
        if !self.is_case_per_file {
            return Ok(IndexMap::new());
        }
        let is_taken = self.cases.keys().any(|key| key[0] == cell::spelling_key(stem));
        let label = if is_taken { name } else { stem };
        Ok(IndexMap::from([("file".to_owned(), Label::new(label, label))]))
    }

    /// This file's column for each metric. The first file decides what the metrics are.
    fn result_columns(&mut self, file: &CsvFile, roles: &Roles) -> Result<Vec<usize>> {
        if self.files.is_empty() {
            self.columns = roles.results.iter().map(|column| ColumnReader::new(file, column)).collect();
        }
        let found: IndexMap<_, _> =
            roles.results.iter().map(|column| (fold(&column.heading), column.index)).collect();
        let expected = self.columns.iter().map(|column| &column.name).collect_vec();
        let extra = found.keys().filter(|name| !expected.contains(name));
        let missing = expected.iter().copied().filter(|name| !found.contains_key(*name));
        let mismatched = extra.chain(missing).collect_vec();
        if !mismatched.is_empty() {
            let (first_file, names) = (&self.files[0], shorten(&join(mismatched, "and")));
            return Err(Error::new(format!("only one of {first_file} and {} has {names}", file.name))
                .hint("give every file the same columns"));
        }
        Ok(expected.into_iter().map(|name| found[name]).collect())
    }
}

/// The headings of the columns that a user may choose a use for.
pub fn columns(name: &str, bytes: impl Read) -> Result<Vec<String>> {
    let headings = CsvFile::open(name, bytes)?.headings;
    let is_original = original::headings(&headings).is_some();
    Ok(headings.into_iter().filter(|heading| !is_original && !heading.is_empty()).collect())
}
