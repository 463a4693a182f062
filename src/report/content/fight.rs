//! One fight, told.

use indexmap::IndexMap;
use itertools::Itertools;

use super::ReportSubject;
use crate::game::{Account, Line, Metric, TextGrid};
use crate::odds::{Estimate, Luck, Odds};
use crate::report::document::Curves;
use crate::report::{Block, Document};
use crate::scenario::Scenario;
use crate::text::capital;

/// A fight that has ended.
pub struct FightResult {
    pub seed: u64,
    pub trial: u64,
    /// Every roll, if the player made any of them.
    pub own_rolls: Option<Vec<i32>>,
    pub log: Vec<Line>,
    pub outcome: Vec<i64>,
    pub account: Option<Account>,
    /// `None` once the player's orders have made it another fight than the scenario's.
    pub luck: Option<Luck>,
}

/// What comes before the log.
pub fn opening(scenario: &Scenario, seed: u64, trial: u64) -> Document {
    let subject = ReportSubject::from(scenario);
    let mut blocks = subject.introduction();
    blocks.push(Block::Aside(format!("Seed {seed}, trial {trial}.")));
    let noun = scenario.game.noun();
    Document { title: subject.title(if noun == scenario.kind.name { "report" } else { noun }), blocks }
}

/// What comes after it. `replay` is the command that resolves the scenario with this seed.
pub fn closing(scenario: &Scenario, fought: &FightResult, replay: &str) -> Vec<Block> {
    let metrics = scenario.game.metrics();
    let mut command = replay.to_owned();
    if fought.trial != 1 {
        command += &format!(" --trial {}", fought.trial);
    }
    if let Some(rolls) = &fought.own_rolls {
        command += &format!(" --dice {}", rolls.iter().join(","));
    }
    let mut blocks = Vec::new();
    if let Some(account) = &fought.account {
        blocks.extend([
            Block::Heading("To read aloud".to_owned()),
            Block::Text(format!("{}. {}", account.title, account.story)),
        ]);
        blocks.extend(account.grids.iter().cloned().map(Block::Grid));
    }
    // An account has given the figures already.
    let values = metrics.iter().zip(fought.outcome.iter().copied());
    blocks.push(Block::Verdict(outcome(
        values.filter(|(metric, _)| fought.account.is_none() || !metric.is_number()),
    )));
    match &fought.luck {
        Some(shares) => blocks.extend([
            Block::Text(luck(&metrics[0], shares, scenario.game.noun())),
            Block::Command("To see it again".to_owned(), command),
        ]),
        None => blocks
            .push(Block::Aside("It was changed by hand, so the seed alone will not replay it.".to_owned())),
    }
    blocks
}

pub fn document(scenario: &Scenario, fought: &FightResult, replay: &str) -> Document {
    let mut document = opening(scenario, fought.seed, fought.trial);
    if let (None, Some(account)) = (&scenario.title, &fought.account) {
        document.title = account.title.clone();
    }
    document.blocks.extend(log(&fought.log));
    document.blocks.extend(curves(&fought.log).map(Block::Curves));
    document.blocks.extend(closing(scenario, fought, replay));
    document
}

/// Lines that are rows go together into grids.
pub fn log(lines: &[Line]) -> Vec<Block> {
    let runs = lines.chunk_by(|a, b| a.cells.is_empty() == b.cells.is_empty());
    let block = |run: &[Line]| match run[0].cells.as_slice() {
        [] => Block::Log(run.to_vec()),
        first => Block::Grid(TextGrid {
            tones: first.iter().map(|cell| cell.tone).enumerate().collect(),
            ..TextGrid::new(
                first.iter().map(|cell| cell.heading),
                run.iter().map(|line| line.cells.iter().map(|cell| cell.text.clone()).collect()),
                first.iter().positions(|cell| cell.is_word),
            )
        }),
    };
    runs.map(block).collect()
}

pub fn curves(lines: &[Line]) -> impl Iterator<Item = Curves> {
    let along = lines.iter().find_map(|line| line.cells.first()).map_or("", |cell| cell.heading);
    let mut charts: IndexMap<&str, IndexMap<String, Vec<f64>>> = IndexMap::new();
    for cell in lines.iter().flat_map(|line| &line.cells) {
        if let Some((series, value)) = cell.plot {
            charts.entry(cell.heading).or_default().entry(series.to_owned()).or_default().push(value);
        }
    }
    charts.into_iter().map(move |(title, series)| Curves {
        title: title.to_owned(),
        along: along.to_owned(),
        series: series.into_iter().collect(),
    })
}

/// The headline metric, and any other that is not 0.
pub fn outcome<'a>(values: impl Iterator<Item = (&'a Metric, i64)>) -> String {
    let notable = values
        .enumerate()
        .filter(|(place, (metric, value))| *place == 0 || *value != 0 || !metric.is_number());
    notable
        .map(|(_, (metric, value))| format!("{}: {}.", capital(&metric.prose), metric.show(value)))
        .join(" ")
}

pub fn luck(metric: &Metric, luck: &Luck, noun: &str) -> String {
    let what = &metric.prose;
    let [below, level, above] = [luck.below, luck.level, luck.above].map(whole_percent);
    match (luck.below.value > 0.0, luck.above.value > 0.0) {
        _ if !metric.is_number() => format!("{} of such {noun}s have that {what}.", capital(&level)),
        (true, true) => format!("That is more {what} than {below} of such {noun}s, and fewer than {above}."),
        (true, false) => format!("That is more {what} than {below} of such {noun}s."),
        (false, true) => {
            format!("{} of such {noun}s do no better; {above} bring more {what}.", capital(&level))
        }
        (false, false) => format!("Such {noun}s all but always end so."),
    }
}

fn whole_percent(share: Estimate) -> String {
    match 100.0 * share.value {
        percent if share.margin > 0.01 => format!("about {percent:.0}%"),
        ..0.5 => "under 1%".to_owned(),
        99.5.. => "over 99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// The odds from the middle of a fight, in a line or two.
pub fn prospects(odds: &Odds) -> Vec<Block> {
    let words = odds.metrics.iter().filter(|metric| !metric.0.is_minor && !metric.0.is_number());
    let chances = words.map(|(metric, all)| {
        let chance =
            |(word, _)| format!("{} {}", metric.show(word), whole_percent(all.chance(|value| value == word)));
        format!("{} from here: {}.", capital(&metric.prose), all.shares().map(chance).format(", "))
    });
    let mut lines = chances.chain([expected(odds, usize::MAX)]);
    lines.next().map(Block::Verdict).into_iter().chain(lines.map(Block::Text)).collect()
}

pub fn expected(odds: &Odds, most: usize) -> String {
    let means = odds.metrics.iter().filter(|metric| !metric.0.is_minor && metric.0.is_number()).map(
        |(metric, all)| {
            let mean = all.mean();
            let brief = Estimate { margin: mean.margin.max(mean.value.abs() / 20.0).max(0.01), ..mean };
            format!("{} {}", metric.prose, brief.rounded())
        },
    );
    format!("Expected at the end: {}.", means.take(most).format(", "))
}
