//! The opening of a report: what it is about, and how its odds were found.

use crate::analysis::NamedScenario;
use crate::interop::trials::RecordedTrials;
use crate::odds::{EarlyStop, Odds, TooLarge};
use crate::report::Block;
use crate::report::document::Audience;
use crate::scenario::Scenario;
use crate::text::{capital, count};

/// What a report is about: a scenario, or a file of trials.
#[derive(Clone, Debug)]
pub struct ReportSubject {
    pub title: Option<String>,
    pub game: Option<String>,
    /// The game's name in a heading.
    pub(super) heading: String,
    pub summary: String,
    pub notes: Vec<String>,
    /// How the sides make their choices. It is empty if there is nothing to say.
    pub play: String,
    /// The sums that a player would work out before rolling.
    workings: Vec<String>,
    /// Whether its trials were read from a file, and so have no seed.
    pub is_recorded: bool,
}

impl From<&Scenario> for ReportSubject {
    fn from(scenario: &Scenario) -> Self {
        let play = scenario.game.play_notes();
        Self {
            title: scenario.title.clone(),
            game: Some(scenario.name.clone()),
            heading: scenario.heading().to_owned(),
            summary: scenario.summary(),
            notes: [scenario.game.notes(), play.warnings].concat(),
            play: play.summary,
            workings: scenario.game.workings(),
            is_recorded: false,
        }
    }
}

impl ReportSubject {
    /// One case in a file of trials. `case` is empty if the file has only one.
    pub fn recorded(trials: &RecordedTrials, case: &str) -> Self {
        let separator = if case.is_empty() { "" } else { ": " };
        let content = if trials.has_chances() { "results" } else { "trials" };
        Self {
            title: None,
            game: trials.kind.map(|kind| kind.name.to_owned()),
            heading: trials.kind.map_or("", |kind| kind.name).to_owned(),
            summary: format!("The {content} in {}{separator}{case}.", trials.origin),
            notes: trials.notes.clone(),
            play: String::new(),
            workings: Vec::new(),
            is_recorded: true,
        }
    }

    /// The scenario's own title, or else the game's name and `noun`, as in "Convoy odds".
    pub(super) fn title(&self, noun: &str) -> String {
        self.title.clone().unwrap_or_else(|| capital(format!("{} {noun}", self.heading).trim()))
    }

    pub(super) fn summary_with_play(&self) -> String {
        format!("{} {}", self.summary, self.play).trim_end().to_owned()
    }

    pub(super) fn introduction(&self) -> Vec<Block> {
        let mut blocks = vec![Block::Text(self.summary_with_play())];
        blocks.extend(self.notes.iter().cloned().map(Block::Warning));
        blocks
    }

    pub(super) fn workings(&self) -> impl Iterator<Item = Block> {
        self.workings.iter().map(|sum| Block::Aside(format!("{sum}.")))
    }
}

/// One of the things that a comparison is about, under the name that tells it from the others.
pub struct NamedSubject {
    pub name: String,
    pub subject: ReportSubject,
}

impl NamedSubject {
    pub fn of_scenarios(scenarios: &[NamedScenario]) -> Vec<Self> {
        scenarios
            .iter()
            .map(|named| Self { name: named.name.clone(), subject: (&named.scenario).into() })
            .collect()
    }

    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn of_cases(trials: &RecordedTrials) -> Vec<Self> {
        trials
            .case_names()
            .map(|name| Self { subject: ReportSubject::recorded(trials, &name), name })
            .collect()
    }
}

/// Where a report's trials came from.
#[derive(Clone, Copy)]
pub(super) enum TrialOrigin {
    File,
    OneRun,
    RunPerScenario,
    RunPerValue,
}

/// Says whether the odds are exact or sampled, and warns of what makes a sample less reliable.
/// `all` are the odds of the scenarios of one run, each with its name if there are several.
pub(super) fn method(all: &[(&str, &Odds)], origin: TrialOrigin) -> Vec<Block> {
    /// With fewer trials than this, the intervals of rare results are too narrow.
    const MIN_RELIABLE_TRIALS: u64 = 1000;

    let (_, odds) = all[0];
    if odds.is_exact() {
        let text = match origin {
            TrialOrigin::File => "The file gives chances, not trials, so these odds have no margins.",
            _ => "These odds are exact.",
        };
        return vec![Block::Aside(text.to_owned())];
    }
    let (trials, seed) = (count(odds.trials, "trial"), odds.seed);
    let sample = match origin {
        TrialOrigin::File => trials,
        TrialOrigin::OneRun => format!("{trials}, seed {seed}"),
        TrialOrigin::RunPerScenario => format!("{trials} each, seed {seed}"),
        TrialOrigin::RunPerValue => format!("Up to {trials} for each value, seed {seed}"),
    };
    let mut blocks = vec![Block::Aside(format!("{sample}. ± is a 95% confidence interval."))];
    for (name, odds) in all {
        blocks.extend(odds.too_large.iter().flat_map(|reason| why_sampled(name, reason)));
    }
    blocks.extend(odds.early_stop.iter().flat_map(|&stop| early_stop(stop, odds)));
    if all.iter().any(|(_, odds)| odds.counted_trials() < MIN_RELIABLE_TRIALS) {
        blocks.push(Block::Warning("With so few trials, rare results may be missing.".to_owned()));
    }
    blocks
}

/// The warning that a solve gave up, followed by what the command and the app show in its place.
fn why_sampled(name: &str, reason: &TooLarge) -> [Block; 3] {
    let subject = if name.is_empty() { "This fight" } else { name };
    let place = reason.line.map(|line| format!(" (line {line} of the script)")).unwrap_or_default();
    let cause =
        format!("{subject} is too large to work out exactly, so it was sampled: {}{place}.", reason.cause);
    let warning = |hint: &Option<String>| match hint {
        Some(hint) => Block::Warning(format!("{cause} {}.", capital(hint))),
        None => Block::Warning(cause.clone()),
    };
    let for_host = |host, hint| Block::ForHost(host, Box::new(warning(hint)));
    [
        warning(&reason.hint),
        for_host(Audience::Command, &reason.command_hint),
        for_host(Audience::App, &reason.app_hint),
    ]
}

fn early_stop(stop: EarlyStop, &Odds { trials, seed, .. }: &Odds) -> [Block; 2] {
    let so_many = count(trials, "trial");
    let (cause, advice) = match stop {
        EarlyStop::WorkLimit => (
            format!("These fights take long, so the run stopped after {so_many}."),
            "For narrower margins, ask for more with --trials N.".to_owned(),
        ),
        EarlyStop::Interrupted => (
            format!("Interrupted: these are the odds so far, from the first {so_many}."),
            format!("--seed {seed} --trials {trials} gives them again."),
        ),
    };
    let with_advice = Block::Warning(format!("{cause} {advice}"));
    Block::Warning(cause).or_for_command(with_advice)
}
