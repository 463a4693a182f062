//! The report of one scenario's odds.

use super::histogram::with_cumulative_chances;
use super::subject::{TrialOrigin, method};
use super::{Charts, ReportSubject, left_out};
use crate::game::{Metric, TextGrid};
use crate::interop::trials::RecordedTrials;
use crate::odds::{Distribution, Odds, Percentile, percents_adding_up};
use crate::report::{Block, Document};
use crate::text::{capital, minus};

pub const PERCENTILES: [u8; 5] = [5, 25, 50, 75, 95];

/// `replay` is the command that resolves the scenario with this seed, if the host has commands.
pub fn document(subject: &ReportSubject, odds: &Odds, charts: &Charts, replay: Option<&str>) -> Document {
    let mut blocks = subject.introduction();
    blocks.extend(subject.workings());
    blocks.extend(figures(subject, odds, charts, replay));
    Document { title: subject.title("odds"), blocks }
}

/// The odds of each case in a file of trials. The introduction names the first, and a heading each other.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn recorded(trials: &RecordedTrials, charts: &Charts) -> Document {
    let mut report = Document { title: String::new(), blocks: Vec::new() };
    for (index, (case, odds)) in trials.odds().enumerate() {
        let subject = ReportSubject::recorded(trials, &case);
        if index == 0 {
            report = document(&subject, &odds, charts, None);
        } else {
            report.blocks.push(Block::Heading(case));
            report.blocks.extend(figures(&subject, &odds, charts, None));
        }
    }
    report
}

/// All that follows the introduction.
fn figures(subject: &ReportSubject, odds: &Odds, charts: &Charts, replay: Option<&str>) -> Vec<Block> {
    let origin = if subject.is_recorded { TrialOrigin::File } else { TrialOrigin::OneRun };
    let mut blocks = method(&[("", odds)], origin);
    blocks.extend(left_out::of_one(odds));
    let (numbers, words): (Vec<_>, Vec<_>) = odds.metrics.iter().partition(|(metric, _)| metric.is_number());
    for (metric, distribution) in words {
        blocks.push(Block::Grid(word_chances(metric, distribution)));
    }
    if !numbers.is_empty() {
        blocks.push(Block::Grid(statistics(&numbers)));
        blocks.push(Block::Grid(percentiles(&numbers)));
    }
    if let Some(rounds) = odds.rounds {
        blocks.push(Block::Text(format!("Rounds fought, on average: {rounds}.")));
    }
    for index in charts.histograms(odds) {
        let (metric, distribution) = &odds.metrics[index];
        blocks.push(Block::Histogram(with_cumulative_chances(metric, distribution, charts.bins)));
    }
    blocks.extend(extremes(odds, charts, replay));
    blocks
}

/// Names the trials that gave the highest and lowest values of the first charted number.
fn extremes(odds: &Odds, charts: &Charts, replay: Option<&str>) -> Vec<Block> {
    let mut charted = charts.metrics.iter().map(|&index| &odds.metrics[index]);
    let (metric, distribution) = charted.find(|(metric, _)| metric.is_number()).unwrap_or(odds.headline());
    if !metric.is_number() || distribution.first_trial(distribution.highest().0).is_none() {
        return Vec::new();
    }
    let block = |which: &str, (value, trial): (i64, u64)| {
        let purpose = format!("{which} {}: {}, in trial {trial}", metric.prose, minus(value));
        match replay {
            Some(replay) => Block::Command { purpose, command: format!("{replay} --trial {trial}") },
            None => Block::Text(format!("{purpose}.")),
        }
    };
    vec![block("Highest", distribution.highest()), block("Lowest", distribution.lowest())]
}

/// The chance of each word. A minor metric lists only the words that came up.
fn word_chances(metric: &Metric, distribution: &Distribution) -> TextGrid {
    let mut rows = Vec::new();
    for (word, chance) in (0..).zip(percents_adding_up(distribution.word_chances(metric.words.len()))) {
        if !metric.is_minor || chance.value > 0.0 {
            rows.push(vec![metric.show(word), chance.with_unit("%")]);
        }
    }
    TextGrid::new([capital(&metric.prose).as_str(), "Chance"], rows, [0])
}

fn statistics(numbers: &[&(Metric, Distribution)]) -> TextGrid {
    // The chance of a value above 0 is of no interest if every metric is nearly always above 0.
    let has_zeros = numbers.iter().any(|(_, distribution)| distribution.percentile(5.0).value == 0);
    let mut head = vec!["", "Mean", "Std deviation"];
    if has_zeros {
        head.push("Chance of any");
    }
    let rows = numbers.iter().map(|(metric, distribution)| {
        let sd = distribution.sd();
        let sd = if sd.is_known() { sd.to_string() } else { "?".to_owned() };
        let mut row = vec![capital(&metric.prose), distribution.mean().to_string(), sd];
        if has_zeros {
            row.push(distribution.chance(|value| value > 0).percent().with_unit("%"));
        }
        row
    });
    TextGrid::new(head, rows, [0])
}

fn percentiles(numbers: &[&(Metric, Distribution)]) -> TextGrid {
    let mut head = vec!["Percentiles".to_owned(), "Lowest".to_owned()];
    head.extend(
        PERCENTILES.map(|percent| if percent == 50 { "Median".to_owned() } else { format!("{percent}%") }),
    );
    head.push("Highest".to_owned());

    let rows = numbers.iter().map(|(metric, distribution)| {
        let ((lowest, _), (highest, _)) = (distribution.lowest(), distribution.highest());
        let mut row = vec![capital(&metric.prose), minus(lowest)];
        row.extend(PERCENTILES.map(|percent| percentile(distribution.percentile(percent.into()))));
        row.push(minus(highest));
        row
    });
    TextGrid::new(head, rows, [0])
}

/// A percentile's confidence interval, as one number if both its ends are the same.
pub(super) fn percentile(percentile: Percentile) -> String {
    let Percentile { low, high, .. } = percentile;
    if low == high { minus(low) } else { format!("{}–{}", minus(low), minus(high)) }
}
