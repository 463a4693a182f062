//! The flags that commands share, and how their values are read.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::destination::extension;
use super::failure::{CommandResult, Failure, note};
use super::output::Output;
use crate::game::procedure::Limits;
use crate::game::{GameKind, Metric};
use crate::games::reinforcement::CallOdds;
use crate::games::script;
use crate::input::{Error, Node, Result, argument, whole_number};
use crate::odds::{Given, Precision, SampleSize, TRIAL_LIMIT};
use crate::report::{ChartChoice, formats};
use crate::scenario::{Draft, Setting, Variation, refuse_overruled};
use crate::text::{fold, join, thousands};

/// The player's part in one fight.
#[derive(Args)]
pub struct PlayArgs {
    /// Replay this trial of a run, given the run's seed
    #[arg(long, value_name = "N", default_value = "1", value_parser = trials, requires = "seed", allow_negative_numbers = true)]
    pub trial: u64,
    /// Roll your own dice, and be asked for each by name. In a game with choices, play a side too
    #[arg(long)]
    pub ask: bool,
    /// Your own first throws, in the order of the log. Give 2d6 as its total, or as 5+6
    #[arg(long, value_name = "A,B,...", allow_hyphen_values = true)]
    pub dice: Option<String>,
    /// Make this side's choices yourself. Give it again for two players [default with --ask: the first side with an aim]
    #[arg(long)]
    pub side: Vec<String>,
    /// Your own first choices, in the order of the log. An empty one is left to the game
    #[arg(long, value_name = "A,B,...", allow_hyphen_values = true)]
    pub choose: Option<String>,
    /// Stop after each round, with the odds from there, to undo or give orders
    #[arg(long)]
    pub step: bool,
    /// Give only the result, with no log
    #[arg(long, conflicts_with_all = ["ask", "step"])]
    pub short: bool,
}

#[derive(Args)]
pub struct InTimeArgs {
    #[arg(
        long,
        value_name = "TURN",
        value_parser = clap::value_parser!(i32).range(1..),
        help = format!("A force is in time if it is there by this turn [default: {}]", CallOdds::USUAL_TURN)
    )]
    by_turn: Option<i32>,
}

impl InTimeArgs {
    pub fn by_turn(&self) -> i32 {
        self.by_turn.unwrap_or(CallOdds::USUAL_TURN)
    }

    pub fn is_given(&self) -> bool {
        self.by_turn.is_some()
    }
}

/// Where a file that the user will edit goes.
#[derive(Args)]
pub struct SaveArgs {
    /// Write to this file instead of printing
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace the file if it is already there
    #[arg(long, requires = "output")]
    pub force: bool,
}

#[derive(Args)]
pub struct RunArgs {
    /// Change one key, with dots between its parts: skipper=2, attackers.0.units.archers=50
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Make the run repeatable [default: a new seed each time, and 1 for tables]
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// How many threads to use. The results are the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<u64>,
    /// Raise a limit on scripts: operations=N (in a round), rounds=N or states=N (for exact odds)
    #[arg(long, value_name = "NAME=N")]
    pub limit: Vec<String>,
    /// Play by the cards in this file, which `advise -o FILE.json` writes
    #[arg(long, value_name = "FILE")]
    pub card: Vec<String>,
}

#[derive(Args)]
pub struct CardSideArgs {
    /// Take only this side's card. The others play their best [default: every card]
    #[arg(long, requires = "card")]
    pub side: Vec<String>,
}

#[derive(Args)]
pub struct SamplingArgs {
    /// How many fights to simulate [default: 100000, or about ten seconds' worth if that is fewer]
    #[arg(long, value_name = "N", value_parser = trials, allow_negative_numbers = true)]
    trials: Option<u64>,
    /// Run until every mean is known this closely: a margin such as 0.02, or a share such as 0.5%
    #[arg(long, value_name = "P", conflicts_with = "trials", allow_negative_numbers = true)]
    pub precision: Option<Precision>,
    /// Simulate, even where a game's odds can be worked out exactly
    #[arg(long)]
    pub sample: bool,
    /// Count only the fights that meet this, such as winner=attackers, or in quotes "tons>=20". Give it again for another condition
    #[arg(long, value_name = "CONDITION")]
    given: Vec<String>,
    /// Chart this metric, and name the trials behind its extremes [default: the game's main one]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub metric: Vec<String>,
}

pub const DEFAULT_TRIALS: u64 = 100_000;

/// A count as people write it: 100000, 100,000, 100_000 or 1e5.
fn count_up_to(text: &str, limit: u64) -> std::result::Result<u64, String> {
    let has_groups_of_three = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    // In much of Europe this marks thousands, so it must not be read as a decimal point.
    let is_ambiguous = text.trim_end().ends_with(".000");
    let count = whole_number(&text.replace([',', '_'], "")).and_then(|number| u64::try_from(number).ok());
    match count {
        Some(count) if has_groups_of_three && !is_ambiguous && (1..=limit).contains(&count) => Ok(count),
        _ => Err(format!("use a whole number from 1 to the limit of {}", thousands(limit))),
    }
}

pub fn trials(text: &str) -> std::result::Result<u64, String> {
    count_up_to(text, TRIAL_LIMIT)
}

fn threads(text: &str) -> std::result::Result<u64, String> {
    const MAX_THREADS: u64 = 1024;
    count_up_to(text, MAX_THREADS)
}

pub fn seed(text: &str) -> std::result::Result<u64, String> {
    text.trim().parse().map_err(|_| format!("use a whole number from 0 to {}", u64::MAX))
}

/// The seed that was given, or a new one.
pub fn seed_or_new(seed: Option<u64>) -> CommandResult<u64> {
    /// A new seed has at most nine digits, so that it is easy to type back.
    const NEW_SEEDS: u64 = 1_000_000_000;
    if let Some(seed) = seed {
        return Ok(seed);
    }
    let failed =
        |error: getrandom::Error| Failure::system("pick a seed", std::io::Error::other(error.to_string()));
    Ok(u64::from(getrandom::u32().map_err(failed)?) % NEW_SEEDS)
}

/// The `text` that was given to `--name`, as a value whose errors quote the flag.
pub fn flag_value(name: &str, text: &str) -> Node {
    argument(&format!("--{name} {text}"), name, text)
}

/// An argument without a flag, which errors call `name`.
pub fn positional(name: &str, text: &str) -> Node {
    argument(text, name, text)
}

pub fn flag_values(name: &str, texts: &[String]) -> Vec<Node> {
    texts.iter().map(|text| flag_value(name, text)).collect()
}

pub fn optional_flag_value(name: &str, text: &Option<String>) -> Option<Node> {
    text.as_ref().map(|text| flag_value(name, text))
}

/// Reads each `KEY=VALUE` that was given to `flag`, and refuses one that a later one would undo.
pub fn settings(flag: &str, arguments: &[String]) -> Result<Vec<Setting>> {
    let settings: Vec<_> = arguments.iter().map(|argument| Setting::parse(flag, argument)).try_collect()?;
    refuse_overruled(&settings, &[], None, None)?;
    Ok(settings)
}

/// The names of the flags that were given.
pub fn given_flags<'a>(flags: &[(&'a str, bool)]) -> Vec<&'a str> {
    flags.iter().filter(|&&(_, is_given)| is_given).map(|&(flag, _)| flag).collect()
}

/// Refuses any of these flags, which would have no effect on `subject`.
pub fn refuse_flags(given: &[&str], subject: &str) -> Result<()> {
    match given.first() {
        Some(flag) => Err(Error::new(format!("{flag} does nothing to {subject}")).hint("leave it out")),
        None => Ok(()),
    }
}

/// Says that these flags for sampling were not needed. They are no mistake, since only a run shows whether
/// a fight is small enough to solve.
fn note_unused_by_exact_odds(given: &[&str], advice: &str) {
    if !given.is_empty() {
        note(&format!("the odds are exact, so {} had no effect{advice}", join(given, "and")));
    }
}

pub fn variations(arguments: &[String]) -> Result<Vec<Variation>> {
    arguments.iter().map(|argument| Variation::parse("--vary", argument)).collect()
}

impl SaveArgs {
    /// Whether the file's name asks for JSON.
    pub fn is_json(&self) -> bool {
        self.output
            .as_deref()
            .and_then(extension)
            .is_some_and(|ending| ending == formats::json::JSON.extension)
    }
}

impl RunArgs {
    pub fn limits(&self) -> Result<Limits> {
        const MAX_LIMIT: u64 = 1_000_000_000_000;
        let mut limits = Limits::default();
        for (Setting { key, value }, typed) in settings("--limit", &self.limit)?.into_iter().zip(&self.limit)
        {
            let name = argument(&format!("--limit {typed}"), "limit", &key);
            let which = name.word(["operations", "rounds", "states"])?;
            let limit = count_up_to(value.text()?, MAX_LIMIT).map_err(|hint| value.refusal().hint(hint))?;
            match which {
                0 => limits.operations = limit,
                1 => limits.rounds = limit,
                _ => (limits.states, limits.states_with_choices) = (limit, limit),
            }
        }
        Ok(limits)
    }

    /// For a command with no `--sample`, whose odds all came out exact.
    pub fn note_unused_sampling(&self, trials: Option<u64>) {
        let flags = [("--trials", trials.is_some()), ("--seed", self.seed.is_some())];
        note_unused_by_exact_odds(&given_flags(&flags), "");
    }

    /// For a `subject` that runs no script.
    pub fn refuse_limits(&self, subject: &str) -> Result<()> {
        refuse_flags(&given_flags(&[("--limit", !self.limit.is_empty())]), subject)
    }

    /// Refuses `--limit` unless the game is a script, and a `--set` that one of the `varied` keys or
    /// another `--set` would undo.
    pub fn check_for_game(&self, kind: &GameKind, draft: Option<&Draft>, varied: &[Setting]) -> Result<()> {
        if kind.name != script::KIND.name {
            self.refuse_limits("a game that is not a script")?;
        }
        refuse_overruled(&self.settings()?, varied, Some(kind), draft)
    }

    pub fn check_for(&self, draft: &Draft, varied: &[Setting]) -> Result<()> {
        self.check_for_game(draft.kind()?, Some(draft), varied)
    }

    /// As [`Self::check_for`], for a search through `KEY` or `KEY=VALUES`.
    pub fn check_for_search(&self, draft: &Draft, least: &str) -> Result<()> {
        let key = least.split_once('=').map_or(least, |(key, _)| key);
        self.check_for(draft, &[Setting { key: key.trim().to_owned(), value: flag_value("least", least) }])
    }

    pub fn settings(&self) -> Result<Vec<Setting>> {
        settings("--set", &self.set)
    }

    pub fn start_threads(&self) -> CommandResult {
        // Rayon takes 0 for one thread on each core.
        let threads = self.threads.unwrap_or(0) as usize;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build_global()
            .map_err(|error| Failure::system("start the threads", std::io::Error::other(error)))
    }
}

impl SamplingArgs {
    pub fn size(&self) -> SampleSize {
        let asked_for = self.precision.map(SampleSize::Precision).or(self.trials.map(SampleSize::Trials));
        asked_for.unwrap_or(SampleSize::up_to(DEFAULT_TRIALS))
    }

    pub fn given(&self, metrics: &[Metric]) -> Result<Given> {
        Given::parse("--given", &self.given, metrics)
    }

    /// The flags that were given and that matter only to trials.
    pub fn flags_for_trials(&self, run: &RunArgs) -> Vec<&'static str> {
        given_flags(&[
            ("--trials", self.trials.is_some()),
            ("--precision", self.precision.is_some()),
            ("--sample", self.sample),
            ("--seed", run.seed.is_some()),
        ])
    }

    /// Refuses the flags that matter only where fights are run, and not read from a file.
    pub fn refuse_for_recorded(&self, run: &RunArgs) -> Result<()> {
        let mut unused = given_flags(&[
            ("--set", !run.set.is_empty()),
            ("--limit", !run.limit.is_empty()),
            ("--card", !run.card.is_empty()),
        ]);
        unused.extend(self.flags_for_trials(run));
        refuse_flags(&unused, "a file of trials")
    }

    /// Refuses a limit on exact odds where none will be worked out.
    pub fn check_limits(&self, run: &RunArgs) -> Result<()> {
        let limits_states = settings("--limit", &run.limit)?.iter().any(|limit| fold(&limit.key) == "states");
        refuse_flags(&given_flags(&[("--limit states", self.sample && limits_states)]), "a run with --sample")
    }

    /// For a run whose odds came out exact.
    pub fn note_unused(&self, run: &RunArgs) {
        note_unused_by_exact_odds(&self.flags_for_trials(run), "; add --sample to run trials");
    }

    /// Says so if `--metric` was given and no output has charts.
    pub fn note_uncharted(&self, outputs: &[Output]) {
        if !self.metric.is_empty() && !outputs.iter().any(|output| output.format.is_for_people) {
            note("--metric chooses what is charted, and this output has no charts; it gives every metric");
        }
    }

    pub fn charts(&self, metrics: &[Metric]) -> Result<ChartChoice> {
        ChartChoice::read(&flag_values("metric", &self.metric), metrics)
    }
}
