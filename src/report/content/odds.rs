//! The odds of one scenario.

use super::histogram::histogram;
use super::{ReportSubject, method};
use crate::game::{Metric, TextGrid};
use crate::interop::trials::RecordedTrials;
use crate::odds::{Distribution, Odds, Percentile};
use crate::report::{Block, Document};
use crate::text::{capital, minus};

pub const PERCENTILES: [u8; 5] = [5, 25, 50, 75, 95];

/// What a report draws.
pub struct Charts<'a> {
    /// The metrics to chart, by position. The first is the one that the report dwells on.
    pub metrics: &'a [usize],
    /// About how many bars a histogram has room for.
    pub bins: i64,
    /// Whether to chart words too, whose chances a grid has given already.
    pub has_words: bool,
}

impl Charts<'_> {
    pub fn histograms(&self, odds: &Odds) -> impl Iterator<Item = usize> {
        self.metrics.iter().copied().filter(|&metric| self.has_words || odds.metrics[metric].0.is_number())
    }
}

/// `replay` is the command that resolves the scenario with this seed.
pub fn document(subject: &ReportSubject, odds: &Odds, charts: &Charts, replay: Option<&str>) -> Document {
    let mut blocks = subject.introduction();
    blocks.extend(method(odds, (!subject.is_recorded).then_some("")));
    let (numbers, words): (Vec<_>, Vec<_>) = odds.metrics.iter().partition(|metric| metric.0.is_number());
    blocks.extend(words.into_iter().map(|(metric, all)| Block::Grid(word_chances(metric, all))));
    if !numbers.is_empty() {
        blocks.push(Block::Grid(statistics(&numbers)));
        blocks.push(Block::Grid(percentiles(&numbers)));
    }
    blocks.extend(odds.rounds.map(|rounds| Block::Text(format!("Rounds fought, on average: {rounds}."))));
    for metric in charts.histograms(odds) {
        let (metric, all) = &odds.metrics[metric];
        blocks.push(Block::Histogram(histogram(metric, &[("", all)], charts.bins)));
    }

    let charted = charts.metrics.iter().map(|&metric| &odds.metrics[metric]);
    let (metric, all) = charted.into_iter().find(|metric| metric.0.is_number()).unwrap_or(odds.headline());
    let extremes = [("Highest", all.highest()), ("Lowest", all.lowest())];
    blocks.extend(extremes.into_iter().filter(|_| metric.is_number() && !odds.is_exact()).map(
        |(which, (value, trial))| {
            let what = format!("{which} {}: {}, in trial {trial}", metric.prose, minus(value));
            replay.map_or(Block::Text(format!("{what}.")), |replay| {
                Block::Command(what, format!("{replay} --trial {trial}"))
            })
        },
    ));
    Document { title: subject.title("odds"), blocks }
}

/// The odds of each case in a file of trials.
pub fn recorded(recorded: &RecordedTrials, charts: &Charts) -> Document {
    let mut cases = recorded
        .odds()
        .map(|(case, odds)| (document(&ReportSubject::recorded(recorded, &case), &odds, charts, None), case));
    let mut all = cases.next().map_or(Document { title: String::new(), blocks: Vec::new() }, |first| first.0);
    for (document, case) in cases {
        all.blocks.push(Block::Heading(case));
        all.blocks.extend(document.blocks.into_iter().skip(1 + recorded.notes.len()));
    }
    all
}

fn word_chances(metric: &Metric, all: &Distribution) -> TextGrid {
    let row = |word| vec![metric.show(word), all.chance(|value| value == word).percent().with_unit("%")];
    TextGrid {
        head: vec![capital(&metric.prose), "Chance".to_owned()],
        rows: (0..metric.words.len() as i64)
            .filter(|&word| !metric.is_minor || all.chance(|value| value == word).value > 0.0)
            .map(row)
            .collect(),
        words: vec![0],
        tones: Vec::new(),
    }
}

fn statistics(numbers: &[&(Metric, Distribution)]) -> TextGrid {
    // It says nothing where there is all but always some of everything.
    let columns = if numbers.iter().any(|(_, all)| all.percentile(5.0).value == 0) { 4 } else { 3 };
    let row = |(metric, all): &&(Metric, Distribution)| {
        let any = all.chance(|value| value != 0).percent().with_unit("%");
        [capital(&metric.prose), all.mean().to_string(), all.sd().to_string(), any][..columns].to_vec()
    };
    TextGrid::new(&["", "Mean", "Std deviation", "Chance of any"][..columns], numbers.iter().map(row), [0])
}

fn percentiles(numbers: &[&(Metric, Distribution)]) -> TextGrid {
    let names =
        PERCENTILES.map(|percent| if percent == 50 { "Median".to_owned() } else { format!("{percent}%") });
    let row = |(metric, all): &&(Metric, Distribution)| {
        let inner = PERCENTILES.map(|percent| percentile(all.percentile(percent.into())));
        [&[capital(&metric.prose), minus(all.lowest().0)], &inner[..], &[minus(all.highest().0)]].concat()
    };
    let head =
        [&["Percentiles".to_owned(), "Lowest".to_owned()], &names[..], &["Highest".to_owned()]].concat();
    TextGrid { head, rows: numbers.iter().map(row).collect(), words: vec![0], tones: Vec::new() }
}

/// One number where the trials settle it, and its interval where they do not.
pub(super) fn percentile(percentile: Percentile) -> String {
    let Percentile { low, high, .. } = percentile;
    if low == high { minus(low) } else { format!("{}–{}", minus(low), minus(high)) }
}
