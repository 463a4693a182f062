//! One fight, told.

use itertools::Itertools;

use super::{introduction, title};
use crate::game::{Line, Metric};
use crate::odds::{Estimate, Luck, Odds};
use crate::report::{Block, Document};
use crate::scenario::Scenario;
use crate::text::capital;

/// A fight that has ended.
pub struct Fought {
    pub seed: u64,
    pub trial: u64,
    /// Every roll, if the player made any of them.
    pub own_rolls: Option<Vec<i32>>,
    pub log: Vec<Line>,
    pub outcome: Vec<i64>,
    pub luck: Luck,
}

/// What comes before the log.
pub fn opening(scenario: &Scenario, seed: u64, trial: u64) -> Document {
    let mut blocks = introduction(scenario);
    blocks.push(Block::Aside(format!("Seed {seed}, trial {trial}.")));
    Document { title: title(scenario, scenario.game.noun()), blocks }
}

/// What comes after it. `replay` is the command that resolves the scenario with this seed.
pub fn closing(scenario: &Scenario, fought: &Fought, replay: &str) -> Vec<Block> {
    let metrics = scenario.game.metrics();
    let mut command = replay.to_owned();
    if fought.trial != 1 {
        command += &format!(" --trial {}", fought.trial);
    }
    if let Some(rolls) = &fought.own_rolls {
        command += &format!(" --dice {}", rolls.iter().join(","));
    }
    vec![
        Block::Verdict(outcome(metrics.iter().zip(fought.outcome.iter().copied()))),
        Block::Text(luck(&metrics[0], &fought.luck, scenario.game.noun())),
        Block::Command("To see it again".to_owned(), command),
    ]
}

pub fn document(scenario: &Scenario, fought: &Fought, replay: &str) -> Document {
    let mut document = opening(scenario, fought.seed, fought.trial);
    document.blocks.push(Block::Log(fought.log.clone()));
    document.blocks.extend(closing(scenario, fought, replay));
    document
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

fn luck(metric: &Metric, luck: &Luck, noun: &str) -> String {
    let what = &metric.prose;
    let [below, level, above] = [luck.below, luck.level, luck.above].map(whole_percent);
    match (luck.below.value > 0.0, luck.above.value > 0.0) {
        _ if !metric.is_number() => format!("That is the {what} in {level} of such {noun}s."),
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
        ..0.5 => "under 1%".to_owned(),
        99.5.. => "over 99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// The odds from the middle of a fight, in a line.
pub fn prospects(odds: &Odds) -> String {
    let figures = odds.metrics.iter().map(|(metric, all)| match metric.is_number() {
        true => {
            let mean = all.mean();
            format!(
                "{} {}",
                metric.prose,
                Estimate { margin: if mean.margin > 0.0 { mean.margin.max(0.01) } else { 0.0 }, ..mean }
                    .rounded()
            )
        }
        false => {
            let chances = all.shares().map(|(word, _)| {
                format!("{} {}", metric.show(word), whole_percent(all.chance(|value| value == word)))
            });
            format!("{} {}", metric.prose, chances.format(" / "))
        }
    });
    format!("Expected from here: {}.", figures.format(", "))
}
