//! A finished import of trials: its metrics and cases, and the odds and tables that are made from them.

use indexmap::IndexMap;
use itertools::Itertools;

use super::case_tally::MetricColumn;
use super::column::ColumnReader;
use super::{CsvImport, RecordedCase, metrics, without_folders};
use crate::game::{GameKind, Label, Metric};
use crate::input::{Error, Node, Result, number};
use crate::odds::Odds;
use crate::tables::{
    Arrangement, CaseDescription, Outline, SourceOdds, TableStyle, Tables, compile, metric_positions,
};
use crate::text::{count, join, shorten};

/// A column with one of these names was probably meant as each row's weight.
const WEIGHT_NAMES: [&str; 5] = ["count", "frequency", "freq", "weight", "probability"];

/// A case with so few rows may be a typing mistake, if another case has at least `LARGE_CASE_ROWS`.
const TINY_CASE_ROWS: u64 = 2;
const LARGE_CASE_ROWS: u64 = 50;
const MAX_TINY_CASE_NOTES: usize = 3;

pub struct RecordedTrials {
    /// The files' names, or how many there are, for a title.
    pub origin: String,
    /// The game whose metrics these are, if it is a known one.
    pub kind: Option<&'static GameKind>,
    pub metrics: Vec<Metric>,
    /// What the user should know about how the files were read.
    pub notes: Vec<String>,
    /// By metric.
    columns: Vec<MetricColumn>,
    cases: Vec<RecordedCase>,
    is_original: bool,
}

impl RecordedCase {
    /// Empty if there are no axes.
    fn name(&self) -> String {
        self.labels.values().map(|label| &label.text).join(" · ")
    }
}

/// The value of a number, or of a ratio such as `3:2`.
fn numeric_value(text: &str) -> Option<f64> {
    match text.split_once(':') {
        Some((ours, theirs)) => Some(number(ours)? / number(theirs)?),
        None => number(text),
    }
}

/// Gives each axis value the spelling in which it was first met, and sorts the cases. On each axis, numbers
/// and ratios come first in ascending order, and then words in the order met.
fn sort_cases(cases: &mut [RecordedCase]) {
    let key = |axis: &str, label: &Label| (axis.to_owned(), label.value.to_lowercase());
    let mut spellings: IndexMap<(String, String), Label> = IndexMap::new();
    for (axis, label) in cases.iter_mut().flat_map(|case| &mut case.labels) {
        *label = spellings.entry(key(axis, label)).or_insert_with(|| label.clone()).clone();
    }
    let rank = |(axis, label): (&String, &Label)| match numeric_value(&label.value) {
        // In millionths, since floats cannot be sort keys.
        Some(number) => (0, (number * 1e6) as i64),
        None => (1, spellings.get_index_of(&key(axis, label)).unwrap_or(0) as i64),
    };
    cases.sort_by_cached_key(|case| case.labels.iter().map(rank).collect_vec());
}

/// Notes on what looks like a mistake, but may not be one.
fn possible_mistakes(columns: &[&ColumnReader], cases: &[RecordedCase]) -> Vec<String> {
    let mut notes = Vec::new();
    for column in columns.iter().filter(|column| WEIGHT_NAMES.contains(&column.name.as_str())) {
        let heading = &column.heading;
        notes.push(format!(
            "Each row counts as one trial, so `{heading}` is taken as a result, not a weight."
        ));
    }
    if cases.iter().any(|case| case.tally.rows >= LARGE_CASE_ROWS) {
        for case in cases.iter().filter(|case| case.tally.rows <= TINY_CASE_ROWS).take(MAX_TINY_CASE_NOTES) {
            let (name, trials) = (shorten(&case.name()), count(case.tally.rows, "trial"));
            notes.push(format!("{name} has only {trials}; is it mistyped?"));
        }
    }
    notes
}

impl CsvImport {
    pub fn finish(mut self) -> Result<RecordedTrials> {
        let (row_ids, results): (Vec<_>, Vec<_>) = self.columns.iter().partition(|column| column.is_row_id());
        if results.is_empty() {
            return Err(Error::new("every column only names or numbers the rows")
                .hint("a result is a whole number, or one of up to 100 words"));
        }
        // Sandtable's own files number their rows under `trial`, which needs no note.
        for column in row_ids.iter().filter(|column| column.name != "trial" || !column.words.is_empty()) {
            let heading = shorten(&column.heading);
            self.notes
                .push(format!("The column `{heading}` is left out, since it only tells the rows apart."));
        }
        let mut cases = self.cases.into_values().collect_vec();
        sort_cases(&mut cases);
        self.notes.extend(possible_mistakes(&results, &cases));

        let (kind, metrics) = match metrics::of_known_game(&results) {
            Some((kind, metrics)) => (Some(kind), metrics),
            None => {
                let distributions = cases.iter().map(|case| case.tally.column_distributions()).collect_vec();
                (None, metrics::infer(&self.columns, &distributions))
            }
        };
        let origin = match &self.files[..] {
            files @ ([_] | [_, _]) => join(files.iter().map(|file| without_folders(file)), "and"),
            files => count(files.len() as u64, "file"),
        };
        Ok(RecordedTrials {
            origin,
            kind,
            columns: metrics.iter().map(|metric| metrics::locate(metric, &self.columns)).collect(),
            metrics,
            notes: self.notes.into_iter().unique().collect(),
            cases,
            is_original: self.is_original,
        })
    }
}

impl RecordedTrials {
    /// Each case's name, which is empty if there are no axes, and its odds.
    pub fn odds(&self) -> impl Iterator<Item = (String, Odds)> {
        self.cases.iter().map(|case| {
            let distributions = case.tally.metric_distributions(&self.columns);
            let metrics = self.metrics.iter().cloned().zip(distributions).collect();
            (case.name(), Odds::counted(0, case.tally.rows, metrics))
        })
    }

    /// One case's odds, with its whole outcomes. Cases are numbered from 0, in the order of [`Self::odds`].
    pub fn source_odds(&self, case: usize) -> SourceOdds {
        let tally = &self.cases[case].tally;
        SourceOdds {
            distributions: tally.metric_distributions(&self.columns),
            joint: tally.joint_odds(&self.columns),
        }
    }

    /// The last axis gives the modifiers or the columns, and the one before it the rows.
    pub fn tables(&self, style: &TableStyle, metrics: &[Node]) -> Result<Tables> {
        let (metrics, axes) =
            (metric_positions(metrics, &self.metrics)?, self.cases[0].labels.keys().collect_vec());
        let section = |title: &str, rows: Option<&str>, variants: Option<&str>| Arrangement {
            title: title.to_owned(),
            rows: rows.map(str::to_owned),
            variants: variants.map(str::to_owned),
            metrics: metrics.clone(),
            ..Arrangement::default()
        };
        let axis_from_end = |back: usize| axes.iter().rev().nth(back).map(|axis| axis.as_str());
        let sections = match self.is_original {
            true => vec![
                section("Single boat", Some("rating"), Some("skipper")),
                section("Wolfpack", Some("rating"), Some("pack")),
            ],
            false => vec![section("", axis_from_end(1), axis_from_end(0))],
        };
        let mut outline =
            Outline::new(format!("Tables from {}", self.origin), self.metrics.clone(), sections);
        outline.kind = self.kind;
        outline.noun = "trial".to_owned();
        outline.assumptions = self.notes.clone();
        for RecordedCase { labels, .. } in &self.cases {
            let is_a_pack = self.is_original && labels.get("pack").is_some_and(|pack| pack.value != "1");
            outline.add(CaseDescription {
                section: is_a_pack.into(),
                labels: labels.clone(),
                ..CaseDescription::default()
            });
        }
        compile(&outline, style, None, |case, _| Ok(self.source_odds(case)))
    }
}
