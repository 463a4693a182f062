//! The flags that commands share, and how their values are read.

use std::path::PathBuf;

use clap::Args;

use super::failure::{Failure, Outcome};
use super::format::Format;
use crate::game::procedure::Limits;
use crate::games::reinforcement::CallOdds;
use crate::input::{Result, argument, whole_number};
use crate::odds::{Precision, SampleSize, TRIAL_LIMIT};
use crate::scenario::{Setting, Variation};
use crate::text::thousands;

/// The player's part in one fight.
#[derive(Args)]
pub struct Play {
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
}

#[derive(Args)]
pub struct InTime {
    /// A force is in time if it is there by this turn
    #[arg(long, value_name = "TURN", default_value_t = CallOdds::USUAL_TURN, value_parser = clap::value_parser!(i32).range(1..))]
    pub by_turn: i32,
}

/// Where a file that the user will edit goes.
#[derive(Args)]
pub struct Save {
    /// Write to this file instead of printing
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace the file if it is already there
    #[arg(long, requires = "output")]
    pub force: bool,
}

#[derive(Args)]
pub struct Run {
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
pub struct Sampling {
    /// How many fights to simulate
    #[arg(long, value_name = "N", default_value_t = USUAL_TRIALS, value_parser = trials, allow_negative_numbers = true)]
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

#[derive(Args)]
pub struct Output {
    /// [default: by the file's extension, or text]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    /// Write to this file. Give it again for the same results in another format
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
}

pub const USUAL_TRIALS: u64 = 100_000;

/// Bytes for each thread. A script at every limit of depth takes several MB.
pub const STACK: usize = 16 << 20;

/// A count as people write it: 100000, 100,000, 100_000 or 1e5.
fn count_up_to(text: &str, limit: u64) -> std::result::Result<u64, String> {
    let is_grouped = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    let number = whole_number(&text.replace([',', '_'], ""))
        .filter(|_| is_grouped && !text.trim_end().ends_with(".000"));
    let number =
        number.and_then(|number| u64::try_from(number).ok()).filter(|number| (1..=limit).contains(number));
    number.ok_or_else(|| format!("use a whole number from 1 to the limit of {}", thousands(limit)))
}

pub fn trials(text: &str) -> std::result::Result<u64, String> {
    count_up_to(text, TRIAL_LIMIT)
}

fn threads(text: &str) -> std::result::Result<u64, String> {
    count_up_to(text, 1024)
}

pub fn seed(text: &str) -> std::result::Result<u64, String> {
    text.trim().parse().map_err(|_| format!("use a whole number from 0 to {}", u64::MAX))
}

/// The seed that was given, or a new one that is short enough to type back.
pub fn seed_or_new(seed: Option<u64>) -> Outcome<u64> {
    let new = || getrandom::u32().map(|random| u64::from(random) % 1_000_000_000);
    seed.map_or_else(new, Ok)
        .map_err(|error| Failure::system("pick a seed", std::io::Error::other(error.to_string())))
}

pub fn variations(arguments: &[String]) -> Result<Vec<Variation>> {
    arguments.iter().map(|argument| Variation::parse("--vary", argument)).collect()
}

impl Run {
    pub fn limits(&self) -> Result<Limits> {
        let mut limits = Limits::default();
        for typed in &self.limit {
            let Setting { key, value } = Setting::parse("--limit", typed)?;
            let which = argument(&format!("--limit {typed}"), "limit", &key).word([
                "operations",
                "rounds",
                "states",
            ])?;
            let most =
                count_up_to(value.text()?, 1_000_000_000_000).map_err(|hint| value.refusal().hint(hint))?;
            *[&mut limits.operations, &mut limits.rounds, &mut limits.states][which] = most;
        }
        Ok(limits)
    }

    pub fn settings(&self) -> Result<Vec<Setting>> {
        self.set.iter().map(|argument| Setting::parse("--set", argument)).collect()
    }

    pub fn start_threads(&self) -> Outcome {
        let pool =
            rayon::ThreadPoolBuilder::new().stack_size(STACK).num_threads(self.threads.unwrap_or(0) as usize);
        pool.build_global()
            .map_err(|error| Failure::system("start the threads", std::io::Error::other(error)))
    }

    /// The command of these `words`, as this run has it.
    pub fn replay(&self, words: &[&str], seed: u64) -> String {
        let quote =
            |word: &str| match word.chars().all(|mark| mark.is_alphanumeric() || "=+-_./,:".contains(mark)) {
                true => word.to_owned(),
                // Both of its shells take these quotes, and neither doubles a backslash.
                false if cfg!(windows) => format!("\"{}\"", word.replace('"', "\"\"")),
                false => shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into),
            };
        let flags = [("set", &self.set), ("limit", &self.limit)].into_iter();
        let settings: String = flags
            .flat_map(|(flag, values)| values.iter().map(move |value| format!(" --{flag} {}", quote(value))))
            .collect();
        format!(
            "sandtable {}{settings} --seed {seed}",
            words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")
        )
    }
}

impl Sampling {
    pub fn size(&self) -> SampleSize {
        self.precision.map_or(SampleSize::Trials(self.trials), SampleSize::Precision)
    }
}
