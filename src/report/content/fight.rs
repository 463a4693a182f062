//! The report of one fight: its log, its outcome, and how lucky that was.

use indexmap::IndexMap;
use itertools::Itertools;

use super::{ReportSubject, choices};
use crate::dice::MadeChoice;
use crate::game::{Account, Line, Metric, Story, TextGrid};
use crate::odds::{Estimate, Luck, Odds, chance_text, chance_texts};
use crate::report::document::{CurveSeries, Curves};
use crate::report::{Block, Document};
use crate::scenario::Scenario;
use crate::text::capital;

/// A fight that has ended.
pub struct FightResult {
    pub seed: u64,
    pub trial: u64,
    /// Every roll, if the player made any of them.
    pub own_rolls: Option<Vec<i32>>,
    /// Those that the player made.
    pub choices: Vec<MadeChoice>,
    /// Empty for the short form of the report.
    pub log: Vec<Line>,
    pub outcome: Vec<i64>,
    pub account: Option<Account>,
    /// `None` if the player gave orders, since the scenario's odds then no longer describe the fight.
    pub luck: Option<Luck>,
}

impl FightResult {
    pub fn story(&self) -> Option<&Story> {
        self.account.as_ref()?.story.as_ref()
    }
}

/// `replay` is the command that resolves the scenario with this seed, if the host has commands.
pub fn document(scenario: &Scenario, fight: &FightResult, replay: Option<&str>) -> Document {
    let mut document = opening(scenario, fight.seed, fight.trial);
    if let (None, Some(story)) = (&scenario.title, fight.story()) {
        document.title = story.title.clone();
    }
    document.blocks.extend(log(&fight.log));
    document.blocks.extend(curves(&fight.log).map(Block::Curves));
    document.blocks.extend(closing(scenario, fight, replay));
    document
}

/// What comes before the log.
pub fn opening(scenario: &Scenario, seed: u64, trial: u64) -> Document {
    let subject = ReportSubject::from(scenario);
    let mut blocks = subject.introduction();
    blocks.push(Block::Aside(format!("Seed {seed}, trial {trial}.")));
    // "Convoy attack", but not "Battle battle".
    let noun = scenario.game.noun();
    Document { title: subject.title(if noun == scenario.kind.name { "report" } else { noun }), blocks }
}

/// The outcome in a line. It leaves the numbers to the fight's story, if there is one.
pub fn result(scenario: &Scenario, fight: &FightResult) -> Block {
    let values = scenario.game.metrics().iter().zip(fight.outcome.iter().copied());
    Block::Verdict(outcome(values.filter(|(metric, _)| fight.story().is_none() || !metric.is_number())))
}

/// The sums behind the rolls, for a player who stops before the first of them.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn workings(scenario: &Scenario) -> Vec<Block> {
    ReportSubject::from(scenario).workings().collect()
}

/// What comes after the log.
pub fn closing(scenario: &Scenario, fight: &FightResult, replay: Option<&str>) -> Vec<Block> {
    let mut blocks = Vec::new();
    if let Some(story) = fight.story() {
        blocks.push(Block::Heading("To read aloud".to_owned()));
        blocks.push(Block::Text(format!("{}. {}", story.title, story.text)));
    }
    blocks.extend(figures(scenario, fight, replay));
    blocks
}

/// The same without the story.
pub(super) fn figures(scenario: &Scenario, fight: &FightResult, replay: Option<&str>) -> Vec<Block> {
    let metrics = scenario.game.metrics();
    let mut blocks = Vec::new();
    if let Some(account) = &fight.account {
        blocks.extend(account.grids.iter().cloned().map(Block::Grid));
    }
    blocks.push(result(scenario, fight));

    blocks.extend(fight.luck.map(|shares| Block::Text(luck(&metrics[0], &shares, scenario.game.noun()))));
    if !fight.choices.is_empty() {
        blocks.push(Block::Heading("What your choices cost".to_owned()));
        blocks.extend(choices::costs(&fight.choices));
    }
    if fight.luck.is_some() {
        blocks.extend(replay.map(|replay| replay_command(fight, replay)));
    } else {
        blocks.push(Block::Aside("It was changed by hand, so the seed alone will not replay it.".to_owned()));
    }
    blocks
}

fn replay_command(fight: &FightResult, replay: &str) -> Block {
    let mut command = replay.to_owned();
    if fight.trial != 1 {
        command += &format!(" --trial {}", fight.trial);
    }
    if let Some(rolls) = &fight.own_rolls {
        command += &format!(" --dice {}", rolls.iter().join(","));
    }
    Block::Command { purpose: "To see it again".to_owned(), command }
}

/// A log as blocks. Consecutive lines that have cells become the rows of one grid.
pub fn log(lines: &[Line]) -> Vec<Block> {
    let runs = lines.chunk_by(|line, next| line.cells.is_empty() == next.cells.is_empty());
    runs.map(
        |run| if run[0].cells.is_empty() { Block::Log(run.to_vec()) } else { Block::Grid(log_grid(run)) },
    )
    .collect()
}

/// The first line's cells give the headings and the colours.
fn log_grid(lines: &[Line]) -> TextGrid {
    let first = &lines[0].cells;
    let head = first.iter().map(|cell| cell.heading);
    let rows = lines.iter().map(|line| line.cells.iter().map(|cell| cell.text.clone()).collect());
    let word_columns = first.iter().positions(|cell| cell.is_word);
    let tones = first.iter().map(|cell| cell.tone).enumerate().collect();
    TextGrid { tones, ..TextGrid::new(head, rows, word_columns) }
}

/// A line chart for each column of the log whose cells are marked for plotting.
pub fn curves(lines: &[Line]) -> impl Iterator<Item = Curves> {
    let x_label = lines.iter().find_map(|line| line.cells.first()).map_or("", |cell| cell.heading);
    let mut charts: IndexMap<&str, IndexMap<String, Vec<f64>>> = IndexMap::new();
    for cell in lines.iter().flat_map(|line| &line.cells) {
        if let Some((series, value)) = cell.plot {
            let chart = charts.entry(cell.heading).or_default();
            chart.entry(series.to_owned()).or_default().push(value);
        }
    }
    charts.into_iter().map(move |(title, series)| Curves {
        title: title.to_owned(),
        x_label: x_label.to_owned(),
        series: series.into_iter().map(|(name, values)| CurveSeries { name, values }).collect(),
    })
}

/// A sentence for the first metric, and for each other that is a word or is not 0.
pub fn outcome<'a>(values: impl Iterator<Item = (&'a Metric, i64)>) -> String {
    let mut sentences = Vec::new();
    for (index, (metric, value)) in values.enumerate() {
        if index == 0 || value != 0 || !metric.is_number() {
            sentences.push(format!("{}: {}.", capital(&metric.prose), metric.show(value)));
        }
    }
    sentences.join(" ")
}

/// Says how a fight ranks among all fights of its scenario. `noun` is what the game calls a fight.
pub fn luck(metric: &Metric, luck: &Luck, noun: &str) -> String {
    let what = &metric.prose;
    let such = format!("such {noun}s{}", if luck.has_endless { " that end" } else { "" });
    let [below, level, above] = [luck.below, luck.level, luck.above].map(whole_percent);
    match (luck.below.value > 0.0, luck.above.value > 0.0) {
        _ if metric.is_yes_or_no() => format!("{} of {such} have that result.", capital(&level)),
        _ if !metric.is_number() => format!("{} of {such} have that {what}.", capital(&level)),
        // A plain result is no amount of anything.
        (true, true) if what == "result" => {
            format!("That is higher than {below} of {such}, and lower than {above}.")
        }
        (true, false) if what == "result" => format!("That is higher than {below} of {such}."),
        (false, true) if what == "result" => {
            format!("{} of {such} are as low; {above} are higher.", capital(&level))
        }
        (true, true) => format!("That is more {what} than {below} of {such}, and fewer than {above}."),
        (true, false) => format!("That is more {what} than {below} of {such}."),
        (false, true) => {
            format!("{} of {such} do no better; {above} bring more {what}.", capital(&level))
        }
        (false, false) => format!("{} all but always end so.", capital(&such)),
    }
}

pub(super) fn whole_percent(share: Estimate) -> String {
    in_prose(share, chance_text(share, 0))
}

/// `text` is the share in whole percent.
fn in_prose(share: Estimate, text: String) -> String {
    const ONE_PERCENT: f64 = 0.01;
    if text.starts_with(['<', '>']) {
        text.replace('<', "under ").replace('>', "over ")
    } else if share.margin > ONE_PERCENT {
        format!("about {text}")
    } else {
        text
    }
}

/// The odds from the middle of a fight, in a line or two. The first line stands out.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn prospects(odds: &Odds) -> Vec<Block> {
    let mut lines = Vec::new();
    if let Some(endless) = odds.endless {
        lines.push(format!("From here, {} of fights never end. Of those that do:", whole_percent(endless)));
    }
    for (metric, distribution) in &odds.metrics {
        if metric.is_minor || metric.is_number() {
            continue;
        }
        let all = distribution.word_chances(metric.words.len());
        let texts = chance_texts(all.clone(), 0);
        let chances = distribution.shares().map(|(word, _)| {
            format!("{} {}", metric.show(word), in_prose(all[word as usize], texts[word as usize].clone()))
        });
        lines.push(format!("{} from here: {}.", capital(&metric.prose), chances.format(", ")));
    }
    lines.push(expected(odds, usize::MAX));

    let mut blocks = vec![Block::Verdict(lines.remove(0))];
    blocks.extend(lines.into_iter().map(Block::Text));
    blocks
}

/// A sentence with the means of at most `max_metrics` major metrics.
pub fn expected(odds: &Odds, max_metrics: usize) -> String {
    // An estimate is rounded to suit its margin. These lower limits on the margin keep it to about two
    // significant digits and two decimals.
    const MEAN_PER_MARGIN: f64 = 20.0;
    const MIN_MARGIN: f64 = 0.01;
    let numbers = odds.metrics.iter().filter(|(metric, _)| !metric.is_minor && metric.is_number());
    let means = numbers.take(max_metrics).map(|(metric, distribution)| {
        let mean = distribution.mean();
        let margin = mean.margin.max(mean.value.abs() / MEAN_PER_MARGIN).max(MIN_MARGIN);
        format!("{} {}", metric.prose, Estimate::new(mean.value, margin).rounded())
    });
    format!("Expected at the end: {}.", means.format(", "))
}
