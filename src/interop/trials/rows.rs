//! Reads one file's rows into the cases of an import.

use std::collections::HashMap;

use indexmap::IndexMap;
use itertools::Itertools;

use super::case::{CaseRows, RecordedCase, keep_shorter};
use super::case_tally::CaseTally;
use super::column::VALUE_LIMIT;
use super::csv_file::CsvFile;
use super::numbering::{RowNumbers, TrialNumbers};
use super::roles::Roles;
use super::summary_label::{SummaryLabel, summary_error};
use super::totals::Totals;
use super::weight::WeightKind;
use super::weighted_outcomes::WeightedOutcomes;
use super::{CsvImport, ENDLESS, anydice, cell, last_row, word_list};
use crate::game::Label;
use crate::input::{Error, Result};
use crate::scenario::Variation;
use crate::text::{fold, thousands};

/// Ends each cell in the key of a case. It cannot occur in UTF-8.
const KEY_SEPARATOR: u8 = 0xff;

pub struct RowReader<'a, 'f> {
    import: &'a mut CsvImport,
    file: CsvFile<'f>,
    roles: Roles,
    /// The labels that the file's name gives to all of its rows.
    file_labels: IndexMap<String, Label>,
    /// The file's column for each of the import's.
    result_columns: Vec<usize>,
    row_numbers: Option<RowNumbers>,
    trial_numbers: Option<TrialNumbers>,
    totals: Totals,
    /// Working out a row's labels is slow, so its case is looked up by the raw bytes of its axes.
    case_by_key: HashMap<Vec<u8>, usize>,
    /// Most rows have the same case as the row before, which saves even that.
    previous: Option<(Vec<u8>, usize)>,
    /// These two are reused, so that a row allocates nothing.
    key: Vec<u8>,
    outcome: Vec<i64>,
}

impl<'a, 'f> RowReader<'a, 'f> {
    pub fn new(
        import: &'a mut CsvImport,
        file: CsvFile<'f>,
        roles: Roles,
        file_labels: IndexMap<String, Label>,
        result_columns: Vec<usize>,
    ) -> Self {
        let weight_column = roles.weight.as_ref().map(|weight| weight.index);
        Self {
            totals: Totals::new(result_columns.iter().copied().chain(weight_column).collect()),
            row_numbers: roles.has_row_numbers.then(RowNumbers::default),
            trial_numbers: roles.trial_column.map(TrialNumbers::new),
            case_by_key: HashMap::new(),
            previous: None,
            key: Vec::new(),
            outcome: vec![0; result_columns.len()],
            import,
            file,
            roles,
            file_labels,
            result_columns,
        }
    }

    pub fn read_all(mut self) -> Result<()> {
        while self.file.next_values()? {
            let label_column = self.file.first_filled();
            match SummaryLabel::of(self.file.cell(label_column)) {
                None => self.read_row(None)?,
                Some(label) => self.read_labelled_row(label, label_column)?,
            }
        }
        let name = &self.file.name;
        let Some(&(_, last_case)) = self.previous.as_ref() else {
            return Err(
                Error::new(format!("{name} has a header, and no trials")).hint("give a row for each trial")
            );
        };
        self.import.has_several_outputs |= self.file.output_count() > 1;
        self.totals.refuse_doubts()?;
        let is_last_row_numbered = self.trial_numbers.is_some_and(|numbers| numbers.has_numbers);
        if !is_last_row_numbered {
            last_row::refuse_totals(&self.file, &self.roles, &self.import.columns, &self.totals)?;
        }
        word_list::check(&self.file, &self.import.columns, &self.import.cases[last_case].rows)
    }

    /// A row that starts with a word such as `Total`, which may be a summary or a result.
    #[cold]
    fn read_labelled_row(&mut self, label: SummaryLabel, column: usize) -> Result<()> {
        let reader = self.result_columns.iter().position(|&result| result == column);
        let is_in_words = reader.is_some_and(|position| !self.import.columns[position].has_numbers);
        let is_chosen = is_in_words && self.roles.chosen_results.contains(&column);
        if is_chosen || self.totals.confirm_word(self.file.cell(column)) {
            return self.read_row(None);
        }
        let error = || summary_error(&self.file, column, is_in_words);
        let may_be_word =
            is_in_words || self.roles.axes.contains(&column) || self.roles.ignored.contains(&column);
        let is_among_numbers = reader.is_some() && !is_in_words || self.roles.trial_column == Some(column);
        let is_total = match label {
            SummaryLabel::Total | SummaryLabel::GroupTotal => true,
            SummaryLabel::TotalPhrase => is_among_numbers,
            SummaryLabel::Statistic | SummaryLabel::StatisticPhrase => false,
        };
        if is_total && self.totals.accept_as_totals(&self.file, error) {
            let text = self.file.quoted(column);
            self.import.notes.push(format!("The row `{text}` is left out, since it adds up the others."));
            return Ok(());
        }
        match label {
            SummaryLabel::TotalPhrase | SummaryLabel::StatisticPhrase if !may_be_word => {
                return self.read_row(None);
            }
            SummaryLabel::TotalPhrase if !self.totals.are_in_row(&self.file) => {
                return self.read_total_phrase_as_word(column, error());
            }
            _ if !may_be_word || label == SummaryLabel::GroupTotal => return Err(error()),
            _ => {}
        }
        self.totals.doubt(self.file.cell(column), label, error);
        // A summary often has an empty cell or a fraction, and its label is the better thing to name.
        self.read_row(Some(label))
            .map_err(|error| self.totals.doubt_about(self.file.cell(column)).unwrap_or(error))
    }

    /// Reads a row such as `total defeat`. A first row may yet prove to have the sums of those below it.
    fn read_total_phrase_as_word(&mut self, column: usize, error_if_totals: Error) -> Result<()> {
        self.totals.accept_as_word(self.file.cell(column));
        self.read_row(None)?;
        if self.file.value_rows == 1 {
            self.totals.doubt_first_row(error_if_totals);
        }
        Ok(())
    }

    #[inline]
    fn read_row(&mut self, label: Option<SummaryLabel>) -> Result<()> {
        if let Some(row_numbers) = &mut self.row_numbers {
            row_numbers.check(&self.file)?;
        }
        if let Some(trial_numbers) = &mut self.trial_numbers {
            trial_numbers.check(&self.file)?;
        }
        let case = self.current_case()?;
        if self.is_endless()
            && let CaseRows::Trials(tally) = &mut self.import.cases[case].rows
        {
            tally.endless += 1;
            return Ok(());
        }
        let CsvImport { columns, cases, choices, tally_values, .. } = &mut *self.import;
        for ((reader, &column), value) in columns.iter_mut().zip(&self.result_columns).zip(&mut self.outcome)
        {
            *value = reader.read(&self.file, column, choices.rounds)?;
        }
        let weight = self.roles.weight.as_mut().map(|column| column.read(&self.file)).transpose()?;
        self.totals.add(self.outcome.iter().map(|&value| value as f64).chain(weight), label)?;

        let case_count = cases.len();
        match (&mut cases[case].rows, weight.zip(self.roles.weight.as_ref())) {
            (CaseRows::Trials(tally), None) => {
                tally.add(&self.outcome, case_count, |column| columns[column].count_new_value());
            }
            (CaseRows::Weighted(outcomes), Some((weight, column))) if outcomes.takes(column) => {
                if outcomes.add(&self.outcome, weight, column) {
                    *tally_values += self.outcome.len() as u64;
                }
                if *tally_values > VALUE_LIMIT {
                    let cause =
                        format!("the tally has more values than the limit of {}", thousands(VALUE_LIMIT));
                    return Err(self
                        .file
                        .error(column.index, &cause)
                        .hint("give the results in larger units"));
                }
            }
            _ => return Err(self.mixed_case_error()),
        }
        Ok(())
    }

    /// Whether the current row is a trial that never ended.
    #[inline]
    fn is_endless(&self) -> bool {
        let is_marked = |&column: &usize| self.file.cell(column).eq_ignore_ascii_case(ENDLESS.as_bytes());
        self.roles.weight.is_none() && self.result_columns.iter().all(is_marked)
    }

    #[cold]
    fn mixed_case_error(&self) -> Error {
        let kind = match self.roles.weight.as_ref().map(|weight| weight.kind) {
            None => "single trials",
            Some(WeightKind::Count) => "counts",
            Some(_) => "chances",
        };
        self.file
            .error(0, &format!("these {kind} cannot be added to what an earlier file has for the same case"))
            .hint("give each case in one file, or in files of single trials, or in files of counts")
    }

    #[inline]
    fn current_case(&mut self) -> Result<usize> {
        self.key.clear();
        for &axis in &self.roles.axes {
            self.key.extend(self.file.cell(axis));
            self.key.push(KEY_SEPARATOR);
        }
        if let Some(output) = &self.file.output {
            self.key.extend(output.as_bytes());
        }
        if let Some((_, case)) = self.previous.as_ref().filter(|(key, _)| *key == self.key) {
            return Ok(*case);
        }
        let case = match self.case_by_key.get(&self.key) {
            Some(&case) => case,
            None => {
                let case = self.case_by_labels()?;
                self.case_by_key.insert(self.key.clone(), case);
                case
            }
        };
        self.previous = Some((self.key.clone(), case));
        Ok(case)
    }

    /// The index of the current row's case, which is added if it is new.
    fn case_by_labels(&mut self) -> Result<usize> {
        let mut labels = self.file_labels.clone();
        for &axis in &self.roles.axes {
            let heading = &self.file.headings[axis];
            labels.insert(fold(heading), cell::label(heading, &self.file.name_in(axis)?));
        }
        if let Some(output) = &self.file.output {
            labels.insert(anydice::AXIS.to_owned(), Label::new(output, output));
        }
        let key = labels.values().map(|label| cell::spelling_key(&label.value)).collect_vec();
        let cases = &mut self.import.cases;
        if let Some((index, _, case)) = cases.get_full_mut(&key) {
            case.labels
                .values_mut()
                .zip(labels.values())
                .for_each(|(label, other)| keep_shorter(label, other));
            return Ok(index);
        }
        if cases.len() == Variation::LIMIT {
            let limit = thousands(Variation::LIMIT as u64);
            return Err(Error::new(format!("these axes make more cases than the limit of {limit}"))
                .hint("an axis is a column that many rows share, not one that numbers them"));
        }
        let rows = match &self.roles.weight {
            Some(column) => CaseRows::Weighted(WeightedOutcomes::new(column)),
            None => CaseRows::Trials(CaseTally::new(self.result_columns.len())),
        };
        Ok(cases.insert_full(key, RecordedCase { labels, rows }).0)
    }
}
