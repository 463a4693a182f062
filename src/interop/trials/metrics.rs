//! Works out what metric each column of a CSV file is, and what role it should have in a table.

use itertools::Itertools;

use super::case::MetricColumn;
use super::column::ColumnReader;
use crate::game::{GameKind, Metric, MetricRole};
use crate::games::GAMES;
use crate::input::argument;
use crate::odds::Distribution;
use crate::scenario::{Draft, NoFiles};
use crate::sorting::{SharedSort, SharedSorted};
use crate::text::{capital, fold};

/// With fewer columns, their names could match a game's by chance.
const MIN_MATCHING_COLUMNS: usize = 3;

/// A count above 1 is still an effect if it never exceeds this, and is 0 at least this often.
const MAX_EFFECT_COUNT: i64 = 5;
const MIN_EFFECT_ZERO_CHANCE: f64 = 0.75;

/// The built-in game that has every one of these columns and words, and its metrics for them.
pub fn of_known_game(columns: &[&ColumnReader]) -> Option<(&'static GameKind, Vec<Metric>)> {
    let is_match = |column: &ColumnReader, metric: &Metric| {
        column.name == metric.name
            && column.words.is_empty() == metric.is_number()
            && column.words.iter().all(|word| metric.words.contains(&fold(word)))
    };
    GAMES.iter().find_map(|&kind| {
        let game = Draft::open(kind.name, None, &NoFiles).ok()?.build(&NoFiles).ok()?.game;
        let mut metrics = game.metrics().to_vec();
        metrics.retain(|metric| columns.iter().any(|column| is_match(column, metric)));
        let has_result = metrics.iter().any(|metric| metric.role == MetricRole::Result);
        let is_this_game =
            has_result && metrics.len() == columns.len() && metrics.len() >= MIN_MATCHING_COLUMNS;
        is_this_game.then_some((kind, metrics))
    })
}

/// Metrics for the columns of an unknown game. `distributions` is by case, and then by column.
pub fn infer(columns: &[ColumnReader], distributions: &[Vec<Distribution>]) -> Vec<Metric> {
    let mut metrics = Vec::new();
    for (index, column) in columns.iter().enumerate().filter(|(_, column)| !column.is_row_id()) {
        let by_case = distributions.iter().map(|by_column| &by_column[index]).collect_vec();
        metrics.push(infer_one(column, &by_case));
    }
    // The main result is the first number, or else the first metric of words, or else the first effect.
    let is_effect = |metric: &Metric| metric.role == MetricRole::Effect;
    let result = metrics.iter().position_min_by_key(|metric| (is_effect(metric), !metric.is_number()));
    metrics[result.unwrap_or(0)].role = MetricRole::Result;
    // A table's columns are sorted by the first metric, so effects go last.
    metrics.shared_sort_by_key(is_effect);
    metrics
}

fn infer_one(column: &ColumnReader, by_case: &[&Distribution]) -> Metric {
    let prose = column.heading.replace('_', " ");
    let with_role = |role| Metric::number(&column.name, &prose, &capital(&prose), role);
    if column.words.is_empty() {
        let is_effect = by_case.iter().all(|distribution| looks_like_effect(distribution));
        return with_role(if is_effect { MetricRole::Effect } else { MetricRole::Follower });
    }
    let answers: Option<Vec<i64>> = column.words.iter().map(|word| yes_or_no(word)).collect();
    if answers.is_some_and(|answers| answers.iter().all_unique()) {
        return with_role(MetricRole::Effect);
    }
    Metric { words: ordered_words(column, by_case), ..with_role(MetricRole::Follower) }
}

/// An effect is 0 or 1, or else a small count that is usually 0.
fn looks_like_effect(distribution: &Distribution) -> bool {
    let ((lowest, _), (highest, _)) = (distribution.lowest(), distribution.highest());
    let is_usually_zero = distribution.chance(|value| value == 0).value >= MIN_EFFECT_ZERO_CHANCE;
    lowest >= 0 && (highest <= 1 || highest <= MAX_EFFECT_COUNT && is_usually_zero)
}

/// Sorts a column's words by the mean position of the cases in which they occur. If the cases run from the
/// worst odds to the best, the words then run from the worst result to the best. Ties keep the order
/// of the file.
fn ordered_words(column: &ColumnReader, by_case: &[&Distribution]) -> Vec<String> {
    let mean_case_in_millionths = |word: usize| {
        let chances =
            by_case.iter().map(|distribution| distribution.chance(|value| value == word as i64).value);
        let weighted: f64 = chances.clone().zip(0..).map(|(chance, case)| chance * f64::from(case)).sum();
        (1e6 * weighted / chances.sum::<f64>()).round() as i64
    };
    let words = column.words.iter().enumerate();
    let sorted = words.shared_sorted_by_cached_key(|&(index, _)| mean_case_in_millionths(index));
    sorted.map(|(_, word)| word.clone()).collect()
}

/// 1 or 0, for a word that says yes or no.
pub fn yes_or_no(word: &str) -> Option<i64> {
    argument("", "", word).flag().ok().map(i64::from)
}

/// Finds the column that a metric was made from.
pub fn locate(metric: &Metric, columns: &[ColumnReader]) -> MetricColumn {
    let column = columns.iter().position(|column| column.name == metric.name).unwrap_or(0);
    let value_of = |word: &String| match metric.words.iter().position(|other| fold(other) == fold(word)) {
        Some(index) => index as i64,
        None => yes_or_no(word).unwrap_or(0),
    };
    MetricColumn { column, word_values: columns[column].words.iter().map(value_of).collect() }
}
