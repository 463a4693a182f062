//! Trials that have all been read: their metrics and cases, and the odds and tables of those.

use indexmap::IndexMap;
use itertools::Itertools;

use super::Import;
use super::column::Column;
use super::ledger::Ledger;
use crate::game::{GameKind, Label, Metric, Role};
use crate::games::GAMES;
use crate::input::{Error, Node, Result, number};
use crate::odds::Odds;
use crate::scenario::{Draft, NoFiles};
use crate::tables::{Arrangement, Description, Outline, Style, Tables, chosen, compile};
use crate::text::{capital, count, fold, join, shorten};

pub struct Recorded {
    /// The files, in words.
    pub origin: String,
    /// The game whose metrics these are, if it is a known one.
    pub kind: Option<&'static GameKind>,
    pub metrics: Vec<Metric>,
    /// What the user should know of how the files were read.
    pub notes: Vec<String>,
    /// For each metric: its column, and the new number of each of its words.
    columns: Vec<(usize, Vec<i64>)>,
    cases: Vec<(IndexMap<String, Label>, Ledger)>,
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
            && metrics.iter().any(|metric| metric.role == Role::Result))
        .then_some((kind, metrics))
    })
}

impl Import {
    pub fn finish(mut self) -> Result<Recorded> {
        let (labels, columns): (Vec<_>, Vec<_>) = self.columns.iter().partition(|column| column.is_label());
        let labels = labels.iter().filter(|column| column.name != "trial");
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
        let place = |name: &str| self.columns.iter().position(|column| column.name == name).unwrap_or(0);
        let own = |column: &&Column| {
            // A column of only 0 and 1 says whether something happened.
            let is_a_flag = self.cases.values().all(|case| case.1.is_flag(place(&column.name)));
            let prose = column.heading.replace('_', " ");
            Metric {
                words: column.words.iter().cloned().sorted_by_key(|word| fold(word)).collect(),
                ..Metric::number(
                    &column.name,
                    &prose,
                    &capital(&prose),
                    if is_a_flag && column.words.is_empty() { Role::Effect } else { Role::Follower },
                )
            }
        };
        let (kind, metrics) = game_of(&columns).unzip();
        let metrics = metrics.unwrap_or_else(|| {
            let mut metrics = columns.iter().map(own).collect_vec();
            let result = metrics
                .iter()
                .position_min_by_key(|metric| (metric.role == Role::Effect, !metric.is_number()))
                .unwrap_or(0);
            metrics[result].role = Role::Result;
            // Columns of outcomes rise by the first metric, which a flag should not be.
            metrics.sort_by_key(|metric| metric.role == Role::Effect);
            metrics
        });
        let column = |metric: &Metric| {
            let renumbered = |word: &String| {
                metric.words.iter().position(|other| fold(other) == fold(word)).unwrap_or(0) as i64
            };
            (place(&metric.name), self.columns[place(&metric.name)].words.iter().map(renumbered).collect())
        };
        let columns = metrics.iter().map(column).collect();

        // Numbers go in their order, and words as they were met, whatever the order of the rows or files.
        let mut cases = self.cases.into_values().collect_vec();
        let mut spellings: IndexMap<(String, String), Label> = IndexMap::new();
        for (axis, label) in cases.iter_mut().flat_map(|case| &mut case.0) {
            *label = spellings
                .entry((axis.clone(), label.value.to_lowercase()))
                .or_insert_with(|| label.clone())
                .clone();
        }
        let rank = |(axis, label): (&String, &Label)| match number(&label.value) {
            Some(number) => (0, (number * 1e6) as i64),
            None => {
                (1, spellings.get_index_of(&(axis.clone(), label.value.to_lowercase())).unwrap_or(0) as i64)
            }
        };
        cases.sort_by_cached_key(|case| case.0.iter().map(rank).collect_vec());
        let origin = match &self.files[..] {
            files @ ([_] | [_, _]) => {
                join(files.iter().map(|file| file.rsplit(['/', '\\']).next().unwrap_or(file)), "and")
            }
            files => count(files.len() as u64, "file"),
        };
        Ok(Recorded {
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

impl Recorded {
    /// Each case's name, which is empty if there are no axes, and its odds.
    pub fn odds(&self) -> impl Iterator<Item = (String, Odds)> {
        self.cases.iter().map(|(labels, ledger)| {
            let metrics =
                self.metrics.iter().cloned().zip(ledger.truth(&self.columns).distributions).collect();
            (
                labels.values().map(|label| &label.text).join(" · "),
                Odds { seed: 0, trials: ledger.rows, metrics },
            )
        })
    }

    /// The last axis gives the modifiers or the columns, and the one before it the rows.
    pub fn tables(&self, style: &Style, metrics: &[Node]) -> Result<Tables> {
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
            outline.add(Description {
                section: is_a_pack.into(),
                labels: labels.clone(),
                ..Description::default()
            });
        }
        compile(&outline, style, None, |case, _| Ok(self.cases[case].1.truth(&self.columns)))
    }
}
