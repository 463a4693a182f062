//! Trials that have all been read: their metrics and cases, and the odds and tables of those.

use indexmap::IndexMap;
use itertools::Itertools;

use super::CsvImport;
use super::column::Column;
use super::ledger::Ledger;
use crate::game::{GameKind, Label, Metric, MetricRole};
use crate::games::GAMES;
use crate::input::{Error, Node, Result, argument, number};
use crate::odds::{Distribution, Odds};
use crate::scenario::{Draft, NoFiles};
use crate::tables::{Arrangement, CaseDescription, Outline, TableStyle, Tables, chosen, compile};
use crate::text::{capital, count, fold, join, shorten};

type Case = (IndexMap<String, Label>, Ledger);

pub struct RecordedTrials {
    /// The files, in words.
    pub origin: String,
    /// The game whose metrics these are, if it is a known one.
    pub kind: Option<&'static GameKind>,
    pub metrics: Vec<Metric>,
    /// What the user should know of how the files were read.
    pub notes: Vec<String>,
    /// For each metric: its column, and the new number of each of its words.
    columns: Vec<(usize, Vec<i64>)>,
    cases: Vec<Case>,
    is_original: bool,
}

/// The game that has every one of these columns and words, with its metrics for them.
fn game_of(columns: &[&Column]) -> Option<(&'static GameKind, Vec<Metric>)> {
    GAMES.iter().find_map(|&kind| {
        let game = Draft::open(kind.name, None, &NoFiles).ok()?.build(&NoFiles).ok()?.game;
        let fits = |metric: &&Metric| {
            columns.iter().any(|column| {
                column.name == metric.name
                    && column.words.is_empty() == metric.is_number()
                    && column.words.iter().all(|word| metric.words.contains(&fold(word)))
            })
        };
        let metrics = game.metrics().iter().filter(fits).cloned().collect_vec();
        (metrics.len() == columns.len()
            && metrics.len() >= 3
            && metrics.iter().any(|metric| metric.role == MetricRole::Result))
        .then_some((kind, metrics))
    })
}

/// Numbers and ratios go in their order, and words as they were met, each in the first of its spellings.
fn put_in_order(cases: &mut [Case]) {
    let mut spellings: IndexMap<(String, String), Label> = IndexMap::new();
    for (axis, label) in cases.iter_mut().flat_map(|case| &mut case.0) {
        *label = spellings
            .entry((axis.clone(), label.value.to_lowercase()))
            .or_insert_with(|| label.clone())
            .clone();
    }
    let rank = |(axis, label): (&String, &Label)| match label
        .value
        .split_once(':')
        .map_or(number(&label.value), |(ours, theirs)| Some(number(ours)? / number(theirs)?))
    {
        Some(number) => (0, (number * 1e6) as i64),
        None => (1, spellings.get_index_of(&(axis.clone(), label.value.to_lowercase())).unwrap_or(0) as i64),
    };
    cases.sort_by_cached_key(|case| case.0.iter().map(rank).collect_vec());
}

/// What looks like a mistake, but may not be one.
fn doubts(columns: &[&Column], cases: &[Case]) -> Vec<String> {
    let is_a_tally = |column: &&&Column| {
        ["count", "frequency", "freq", "weight", "probability"].contains(&column.name.as_str())
    };
    let tallies = columns.iter().filter(is_a_tally).map(|column| {
        format!("Each row counts as one trial, so `{}` is taken as a result, not a weight.", column.heading)
    });
    let most = cases.iter().map(|case| case.1.rows).max().unwrap_or(0);
    let strays =
        cases.iter().filter(|case| case.1.rows <= 2 && most >= 50).take(3).map(|(labels, ledger)| {
            format!(
                "{} has only {}; is it mistyped?",
                shorten(&labels.values().map(|label| &label.text).join(" · ")),
                count(ledger.rows, "trial")
            )
        });
    tallies.chain(strays).collect()
}

/// 1 or 0, for a word that says yes or no.
fn answer(word: &str) -> Option<i64> {
    argument("", "", word).flag().ok().map(i64::from)
}

/// What a column is, going by its tally in each case.
fn metric(column: &Column, tallies: &[&Distribution]) -> Metric {
    let prose = column.heading.replace('_', " ");
    let plain = |role| Metric::number(&column.name, &prose, &capital(&prose), role);
    if column.words.is_empty() {
        // An effect is something that happens or does not, or seldom happens and then to a few.
        let is_an_effect = |all: &&Distribution| {
            all.lowest().0 >= 0
                && (all.highest().0 <= 1
                    || all.highest().0 <= 5 && all.chance(|value| value == 0).value >= 0.75)
        };
        return plain(if tallies.iter().all(is_an_effect) {
            MetricRole::Effect
        } else {
            MetricRole::Follower
        });
    }
    if column
        .words
        .iter()
        .map(|word| answer(word))
        .collect::<Option<Vec<_>>>()
        .is_some_and(|answers| answers.iter().all_unique())
    {
        return plain(MetricRole::Effect);
    }
    // Words go in the order in which they take over from case to case, as from the worst odds to the best.
    let centre = |word: usize| {
        let shares = tallies.iter().map(|all| all.chance(|value| value == word as i64).value);
        (1e6 * shares.clone().zip(0..).map(|(share, case)| share * f64::from(case)).sum::<f64>()
            / shares.sum::<f64>())
        .round() as i64
    };
    let words =
        column.words.iter().enumerate().sorted_by_cached_key(|(number, word)| (centre(*number), fold(word)));
    Metric { words: words.map(|word| word.1.clone()).collect(), ..plain(MetricRole::Follower) }
}

impl CsvImport {
    pub fn finish(mut self) -> Result<RecordedTrials> {
        let (labels, columns): (Vec<_>, Vec<_>) = self.columns.iter().partition(|column| column.is_label());
        let labels = labels.iter().filter(|column| column.name != "trial" || !column.words.is_empty());
        self.notes.extend(labels.map(|column| {
            format!(
                "The column `{}` is left out, since it only tells the rows apart.",
                shorten(&column.heading)
            )
        }));
        if columns.is_empty() {
            return Err(Error::new("every column only names or numbers the rows")
                .hint("a result is a whole number, or one of up to 100 words"));
        }
        let mut cases = self.cases.into_values().collect_vec();
        put_in_order(&mut cases);
        self.notes.extend(doubts(&columns, &cases));
        let place = |name: &str| self.columns.iter().position(|column| column.name == name).unwrap_or(0);
        let tallies = cases.iter().map(|case| case.1.distributions()).collect_vec();
        let own = |column: &&Column| {
            metric(column, &tallies.iter().map(|all| &all[place(&column.name)]).collect_vec())
        };
        let (kind, metrics) = game_of(&columns).unzip();
        let metrics = metrics.unwrap_or_else(|| {
            let mut metrics = columns.iter().map(own).collect_vec();
            let result = metrics
                .iter()
                .position_min_by_key(|metric| (metric.role == MetricRole::Effect, !metric.is_number()))
                .unwrap_or(0);
            metrics[result].role = MetricRole::Result;
            // Columns of outcomes rise by the first metric, which a flag should not be.
            metrics.sort_by_key(|metric| metric.role == MetricRole::Effect);
            metrics
        });
        let column = |metric: &Metric| {
            let renumbered = |word: &String| {
                metric
                    .words
                    .iter()
                    .position(|other| fold(other) == fold(word))
                    .map_or_else(|| answer(word).unwrap_or(0), |place| place as i64)
            };
            (place(&metric.name), self.columns[place(&metric.name)].words.iter().map(renumbered).collect())
        };
        let columns = metrics.iter().map(column).collect();

        let origin = match &self.files[..] {
            files @ ([_] | [_, _]) => {
                join(files.iter().map(|file| file.rsplit(['/', '\\']).next().unwrap_or(file)), "and")
            }
            files => count(files.len() as u64, "file"),
        };
        Ok(RecordedTrials {
            origin,
            kind,
            metrics,
            notes: self.notes.into_iter().unique().collect(),
            columns,
            cases,
            is_original: self.is_original,
        })
    }
}

impl RecordedTrials {
    /// Each case's name, which is empty if there are no axes, and its odds.
    pub fn odds(&self) -> impl Iterator<Item = (String, Odds)> {
        self.cases.iter().map(|(labels, ledger)| {
            let metrics =
                self.metrics.iter().cloned().zip(ledger.truth(&self.columns).distributions).collect();
            (labels.values().map(|label| &label.text).join(" · "), Odds::counted(0, ledger.rows, metrics))
        })
    }

    /// The last axis gives the modifiers or the columns, and the one before it the rows.
    pub fn tables(&self, style: &TableStyle, metrics: &[Node]) -> Result<Tables> {
        let (metrics, axes) = (chosen(metrics, &self.metrics)?, self.cases[0].0.keys().collect_vec());
        let section = |title: &str, rows: Option<&str>, variants: Option<&str>| Arrangement {
            title: title.to_owned(),
            note: None,
            rows: rows.map(str::to_owned),
            variants: variants.map(str::to_owned),
            metrics: metrics.clone(),
        };
        let last = |back: usize| axes.iter().rev().nth(back).map(|axis| axis.as_str());
        let sections = match self.is_original {
            true => vec![
                section("Single boat", Some("rating"), Some("skipper")),
                section("Wolfpack", Some("rating"), Some("pack")),
            ],
            false => vec![section("", last(1), last(0))],
        };
        let mut outline =
            Outline::new(format!("Tables from {}", self.origin), self.metrics.clone(), sections);
        (outline.kind, outline.noun, outline.assumptions) =
            (self.kind, "trial".to_owned(), self.notes.clone());
        for (labels, _) in &self.cases {
            let is_a_pack = self.is_original && labels.get("pack").is_some_and(|pack| pack.value != "1");
            outline.add(CaseDescription {
                section: is_a_pack.into(),
                labels: labels.clone(),
                ..CaseDescription::default()
            });
        }
        compile(&outline, style, None, |case, _| Ok(self.cases[case].1.truth(&self.columns)))
    }
}
