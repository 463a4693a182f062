//! A finished import of trials: its metrics and cases, and the odds and tables that are made from them.

use itertools::Itertools;

use super::case::{self, CaseRows, MetricColumn, RecordedCase};
use super::weight::WeightKind;
use super::{CsvImport, anydice, metrics, misspellings, unmarked_tally};
use crate::game::{GameKind, Label, Metric};
use crate::input::{Error, Node, Result};
use crate::odds::{Given, JointCoverage, Odds};
use crate::scenario::file_name;
use crate::tables::{
    Arrangement, CaseDescription, Outline, SourceOdds, TableStyle, Tables, compile, metric_positions,
};
use crate::text::{count, join, shorten};

/// A case with so few rows may be a typing mistake, if another case has at least `LARGE_CASE_ROWS`.
const TINY_CASE_ROWS: u64 = 2;
const LARGE_CASE_ROWS: u64 = 50;

/// The most notes of one kind.
const MAX_NOTES_ON_CASES: usize = 3;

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
    /// Each case's odds, if they are conditional.
    conditional_odds: Vec<Odds>,
}

/// Notes on cases that may be typing mistakes.
fn tiny_cases(cases: &[RecordedCase]) -> Vec<String> {
    let counted = cases.iter().filter_map(|case| Some((case, case.trials()?)));
    if counted.clone().all(|(_, trials)| trials < LARGE_CASE_ROWS) {
        return Vec::new();
    }
    let tiny = counted.filter(|&(_, trials)| trials <= TINY_CASE_ROWS).take(MAX_NOTES_ON_CASES);
    tiny.map(|(case, trials)| {
        format!("{} has only {}; is it mistyped?", shorten(&case.name()), count(trials, "trial"))
    })
    .collect()
}

/// Checks the weights of the cases that are tallies, and gives notes on how they were read.
fn check_weights(cases: &[RecordedCase]) -> Result<Vec<String>> {
    let tallies = cases.iter().filter_map(|case| match &case.rows {
        CaseRows::Weighted(outcomes) => Some((case, outcomes)),
        CaseRows::Trials(_) => None,
    });
    // A pivot table may give each row's share of all the cases together.
    let sum = tallies.clone().map(|(_, outcomes)| outcomes.total()).sum();
    let (mut notes, mut scalings) = (Vec::new(), Vec::new());
    for (case, outcomes) in tallies {
        scalings.extend(outcomes.check(&case.name(), outcomes.column.is_whole(sum))?);
        let meaning = match outcomes.column.kind {
            WeightKind::Count => "how many trials gave each row",
            WeightKind::Chance => "each row's chance",
            WeightKind::Relative => "each row's share of the chances",
        };
        notes.push(format!("The column `{}` is read as {meaning}.", outcomes.column.heading));
    }
    notes.extend(scalings.into_iter().take(MAX_NOTES_ON_CASES));
    Ok(notes)
}

/// Takes out the cases in which no trial ended, since they have no results, and gives a note on each.
fn remove_endless_cases(cases: &mut Vec<RecordedCase>) -> Vec<String> {
    let removed = cases.extract_if(.., |case| case.endless_trials() > 0 && case.trials() == Some(0));
    let note = |case: RecordedCase| {
        let (name, trials) = (shorten(&case.name()), count(case.endless_trials(), "trial"));
        format!("The case `{name}` is left out, since its {trials} never ended.")
    };
    removed.map(note).collect()
}

/// AnyDice's outputs are an axis of every case if any file has several, and otherwise of none.
fn settle_outputs(cases: &mut [RecordedCase], has_several_outputs: bool) {
    for case in cases {
        if has_several_outputs {
            let first = Label::new(anydice::FIRST_OUTPUT, anydice::FIRST_OUTPUT);
            case.labels.entry(anydice::AXIS.to_owned()).or_insert(first);
        } else if matches!(&case.rows, CaseRows::Weighted(outcomes) if outcomes.column.is_from_anydice) {
            case.labels.shift_remove(anydice::AXIS);
        }
    }
}

impl CsvImport {
    pub fn finish(mut self) -> Result<RecordedTrials> {
        let origin = match &self.files[..] {
            files @ ([_] | [_, _]) => join(files.iter().map(|file| file_name(file)), "and"),
            files => count(files.len() as u64, "file"),
        };
        let mut cases = self.cases.into_values().collect_vec();
        self.notes.extend(remove_endless_cases(&mut cases));
        if cases.is_empty() {
            return Err(
                Error::new(format!("no trial in {origin} ever ended")).hint("give some that have results")
            );
        }
        let (row_ids, results): (Vec<_>, Vec<_>) = self.columns.iter().partition(|column| column.is_row_id());
        if results.is_empty() {
            return Err(Error::new("every column only names or numbers the rows")
                .hint("a result is a whole number, or one of up to 100 words"));
        }
        for column in row_ids {
            let heading = shorten(&column.heading);
            self.notes
                .push(format!("The column `{heading}` is left out, since it only tells the rows apart."));
        }
        settle_outputs(&mut cases, self.has_several_outputs);
        case::sort(&mut cases);

        results.iter().try_for_each(|column| column.refuse_units(&origin))?;
        if !self.has_trial_column && !self.is_original {
            unmarked_tally::refuse(&origin, &self.columns, &cases)?;
        }
        results.iter().try_for_each(|column| column.refuse_row_numbers(&origin))?;
        unmarked_tally::refuse_second_weight(&origin, &self.columns, &cases)?;
        self.notes.extend(check_weights(&cases)?);
        self.notes.extend(tiny_cases(&cases));
        self.notes.extend(misspellings::notes(&self.columns, &cases));

        let (kind, metrics) = match metrics::of_known_game(&results) {
            Some((kind, metrics)) => (Some(kind), metrics),
            None => {
                let distributions =
                    cases.iter().map(|case| case.column_distributions(self.columns.len())).collect_vec();
                (None, metrics::infer(&self.columns, &distributions))
            }
        };
        Ok(RecordedTrials {
            origin,
            kind,
            columns: metrics.iter().map(|metric| metrics::locate(metric, &self.columns)).collect(),
            metrics,
            notes: self.notes.into_iter().unique().collect(),
            cases,
            is_original: self.is_original,
            conditional_odds: Vec::new(),
        })
    }
}

impl RecordedTrials {
    /// Whether any case was given as chances, and not as trials.
    pub fn has_chances(&self) -> bool {
        self.cases.iter().any(|case| case.trials().is_none())
    }

    pub fn case_names(&self) -> impl ExactSizeIterator<Item = String> {
        self.cases.iter().map(RecordedCase::name)
    }

    /// Each case's name, which is empty if there are no axes, and its odds.
    pub fn odds(&self) -> impl Iterator<Item = (String, Odds)> {
        self.cases.iter().enumerate().map(|(index, case)| {
            if let Some(odds) = self.conditional_odds.get(index) {
                return (case.name(), odds.clone());
            }
            let distributions = case.metric_distributions(&self.columns);
            let metrics = self.metrics.iter().cloned().zip(distributions).collect();
            let trials = case.trials().unwrap_or(0) + case.endless_trials();
            (case.name(), Odds { endless: case.endless(), ..Odds::counted(0, trials, metrics) })
        })
    }

    /// Makes [`Self::odds`] those among the rows that meet some conditions.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn restrict(&mut self, given: &Given) -> Result<()> {
        if given.is_nothing() {
            return Ok(());
        }
        let mut is_sampled = false;
        for case in &self.cases {
            let joint = case.joint_odds(&self.columns);
            is_sampled |= matches!(joint.coverage(), JointCoverage::Sample { .. });
            let odds = joint.odds_given(&self.metrics, given).map_err(|error| error.about(&case.name()))?;
            let trials = odds.trials + case.endless_trials();
            self.conditional_odds.push(Odds { trials, endless: case.endless(), ..odds });
        }
        if is_sampled {
            let note =
                "There are too many different rows to keep, so these odds are from a fair sample of them.";
            self.notes.push(note.to_owned());
        }
        Ok(())
    }

    /// One case's odds, with its whole outcomes. Cases are numbered from 0, in the order of [`Self::odds`].
    pub fn source_odds(&self, case: usize) -> SourceOdds {
        let case = &self.cases[case];
        SourceOdds {
            distributions: case.metric_distributions(&self.columns),
            joint: case.joint_odds(&self.columns),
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
