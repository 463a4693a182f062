//! The flags that commands share, and how their values are read.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::failure::{CommandResult, Failure};
use crate::game::Metric;
use crate::game::procedure::Limits;
use crate::games::reinforcement::CallOdds;
use crate::input::{Node, Result, argument, whole_number};
use crate::odds::{Precision, SampleSize, TRIAL_LIMIT};
use crate::report::{ChartChoice, formats};
use crate::scenario::{Setting, Variation};
use crate::text::thousands;

/// The player's part in one fight.
#[derive(Args)]
pub struct PlayArgs {
    /// Replay this trial of a run, given the run's seed
    #[arg(long, value_name = "N", default_value = "1", value_parser = trials, requires = "seed", allow_negative_numbers = true)]
    pub trial: u64,
    /// Roll your own dice, and be asked for each by name
    #[arg(long)]
    pub ask: bool,
    /// Your own first rolls, in the order of the log
    #[arg(long, value_name = "A,B,...", allow_hyphen_values = true)]
    pub dice: Option<String>,
    /// Stop after each round, with the odds from there, to undo or give orders
    #[arg(long)]
    pub step: bool,
    /// Give only the result, with no log
    #[arg(long, conflicts_with_all = ["ask", "step"])]
    pub short: bool,
}

#[derive(Args)]
pub struct InTimeArgs {
    /// A force is in time if it is there by this turn
    #[arg(long, value_name = "TURN", default_value_t = CallOdds::USUAL_TURN, value_parser = clap::value_parser!(i32).range(1..))]
    pub by_turn: i32,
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
}

#[derive(Args)]
pub struct SamplingArgs {
    /// How many fights to simulate
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TRIALS, value_parser = trials, allow_negative_numbers = true)]
    pub trials: u64,
    /// Run until every mean is known this closely: a margin such as 0.02, or a share such as 0.5%
    #[arg(long, value_name = "P", conflicts_with = "trials", allow_negative_numbers = true)]
    pub precision: Option<Precision>,
    /// Simulate, even where a game's odds can be worked out exactly
    #[arg(long)]
    pub sample: bool,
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

pub fn flag_values(name: &str, texts: &[String]) -> Vec<Node> {
    texts.iter().map(|text| flag_value(name, text)).collect()
}

/// Reads each `KEY=VALUE` that was given to `flag`.
pub fn settings(flag: &str, arguments: &[String]) -> Result<Vec<Setting>> {
    arguments.iter().map(|argument| Setting::parse(flag, argument)).collect()
}

pub fn variations(arguments: &[String]) -> Result<Vec<Variation>> {
    arguments.iter().map(|argument| Variation::parse("--vary", argument)).collect()
}

/// Quotes a word for the user's shell, if it needs that.
fn shell_quoted(word: &str) -> String {
    if word.chars().all(|character| character.is_alphanumeric() || "=+-_./,:".contains(character)) {
        word.to_owned()
    } else if cfg!(windows) {
        // Both cmd and PowerShell take these quotes, and neither treats a backslash as an escape.
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into)
    }
}

impl SaveArgs {
    /// Whether the file's name asks for JSON.
    pub fn is_json(&self) -> bool {
        let extension = self.output.as_ref().and_then(|path| path.extension());
        extension.is_some_and(|extension| extension.eq_ignore_ascii_case(formats::json::JSON.extension))
    }
}

impl RunArgs {
    pub fn limits(&self) -> Result<Limits> {
        const MAX_LIMIT: u64 = 1_000_000_000_000;
        let mut limits = Limits::default();
        for typed in &self.limit {
            let Setting { key, value } = Setting::parse("--limit", typed)?;
            let name = argument(&format!("--limit {typed}"), "limit", &key);
            let limit = match name.word(["operations", "rounds", "states"])? {
                0 => &mut limits.operations,
                1 => &mut limits.rounds,
                _ => &mut limits.states,
            };
            *limit = count_up_to(value.text()?, MAX_LIMIT).map_err(|hint| value.refusal().hint(hint))?;
        }
        Ok(limits)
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

    /// The command line of these `words`, followed by this run's settings and limits, and the seed.
    pub fn replay(&self, words: &[&str], seed: u64) -> String {
        let mut words = words.to_vec();
        for (flag, values) in [("--set", &self.set), ("--limit", &self.limit)] {
            for value in values {
                words.extend([flag, value]);
            }
        }
        format!("sandtable {} --seed {seed}", words.into_iter().map(shell_quoted).join(" "))
    }
}

impl SamplingArgs {
    pub fn size(&self) -> SampleSize {
        self.precision.map_or(SampleSize::Trials(self.trials), SampleSize::Precision)
    }

    pub fn charts(&self, metrics: &[Metric]) -> Result<ChartChoice> {
        ChartChoice::read(&flag_values("metric", &self.metric), metrics)
    }
}
