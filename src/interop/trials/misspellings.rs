//! Finds the words of a column that are probably typing mistakes for another of its words.

use itertools::Itertools;

use super::case::RecordedCase;
use super::column::ColumnReader;
use super::metrics::yes_or_no;
use crate::text::{count, fold, shorten};

/// A word is rare if it is in this few trials, or if another is `RARITY` times as common.
const FEW_TRIALS: u64 = 2;
const RARITY: u64 = 10;

/// Shorter words, such as the combat results AE and DE, often differ in one letter on purpose.
const SHORTEST_WORD: usize = 3;

/// A word, with the number of trials that have it.
#[derive(Clone, Copy)]
struct CountedWord<'a> {
    text: &'a str,
    trials: u64,
}

/// A note for each such word. Cases that are given as chances have no trials to count, and are passed over.
pub fn notes(columns: &[ColumnReader], cases: &[RecordedCase]) -> Vec<String> {
    let mut notes = Vec::new();
    for (column, words) in columns.iter().zip(count_words(columns, cases)) {
        if column.is_row_id() {
            continue;
        }
        for &word in &words {
            let candidates = words.iter().filter(|&&other| may_stand_for(word, other));
            let Some(meant) = candidates.max_by_key(|other| other.trials) else { continue };
            notes.push(format!(
                "In the column `{}`, `{}` is in only {}; is it a slip for `{}`? It is counted as a result of its own.",
                shorten(&column.heading),
                shorten(word.text),
                count(word.trials, "trial"),
                shorten(meant.text)
            ));
        }
    }
    notes
}

/// Each column's words, counted over all the cases.
fn count_words<'a>(columns: &'a [ColumnReader], cases: &[RecordedCase]) -> Vec<Vec<CountedWord<'a>>> {
    let uncounted = |text: &'a String| CountedWord { text, trials: 0 };
    let mut by_column =
        columns.iter().map(|column| column.words.iter().map(uncounted).collect_vec()).collect_vec();
    for case in cases {
        let Some(trials) = case.trials() else { continue };
        let distributions = case.column_distributions(columns.len());
        for (words, distribution) in
            by_column.iter_mut().zip(distributions).filter(|(words, _)| !words.is_empty())
        {
            for (word, share) in distribution.shares() {
                let word = &mut words[word as usize];
                word.trials = word.trials.saturating_add((share * trials as f64).round() as u64);
            }
        }
    }
    by_column
}

fn may_stand_for(word: CountedWord, other: CountedWord) -> bool {
    let is_rare = word.trials > 0 && (word.trials <= FEW_TRIALS || word.trials <= other.trials / RARITY);
    if !is_rare {
        return false;
    }
    let is_rarer = word.trials <= other.trials / 2;
    let (typed, meant) = (fold(word.text), fold(other.text));
    match (yes_or_no(&typed), yes_or_no(&meant)) {
        // `true` among `yes` and `no`.
        (Some(answer), Some(other_answer)) => is_rarer && answer == other_answer,
        // Yes and no are known to be spelled right, however few trials have them.
        (None, Some(_)) => meant.starts_with(&typed) || strsim::damerau_levenshtein(&typed, &meant) == 1,
        (Some(_), None) => false,
        (None, None) => is_rarer && differ_by_one_letter(&typed, &meant),
    }
}

/// Takes folded words. It is false for those that a number or a short word tells apart, as `Side A` and `Side B`.
fn differ_by_one_letter(one: &str, other: &str) -> bool {
    let digits = |word: &str| word.matches(char::is_numeric).join("");
    let is_short = |part: &str| part.chars().count() < SHORTEST_WORD;
    let mut parts = one.split('_').zip(other.split('_'));
    let differs_in_short_part = parts.any(|(one, other)| one != other && is_short(one) && is_short(other));
    !differs_in_short_part && digits(one) == digits(other) && strsim::damerau_levenshtein(one, other) == 1
}
