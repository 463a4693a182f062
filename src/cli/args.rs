//! The command line's grammar and help.

use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use super::campaign_args::Campaign;
use super::failure::{Failure, Outcome};
use super::map_args::MapCommand;
use super::output::Format;
use super::tables_args::{Columns, Roll, Tables};
use crate::game::procedure::Limits;
use crate::games::reinforcement::Prospect;
use crate::input::{Result, argument, whole_number};
use crate::odds::{Effort, Precision, TRIAL_LIMIT};
use crate::scenario::{Setting, Variation};
use crate::text::thousands;

/// Resolves wargame combat, gives its odds, and compiles it into dice tables.
#[derive(Parser)]
#[command(
    name = "sandtable",
    version,
    args_override_self = true,
    after_help = "\
Examples:
  sandtable tables convoy -o convoy.html     a booklet to print
  sandtable resolve convoy                   one attack, with its log
  sandtable resolve battle --step            a battle, an iteration at a time
  sandtable new convoy -o attack.toml        a scenario of your own
  sandtable odds attack.toml                 its odds"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

impl Arguments {
    /// Parses the command line, or explains it and ends the program.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|mut error| {
            let is_a_flag =
                error.get(ContextKind::InvalidArg).is_some_and(|word| word.to_string().starts_with("--"));
            if error.kind() == ErrorKind::UnknownArgument && is_a_flag {
                let tip = "a scenario's own keys are changed with --set KEY=VALUE";
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            error.exit()
        })
    }

    /// The script with which a shell completes the commands and flags.
    pub fn completions(shell: Shell) -> String {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Self::command(), "sandtable", &mut script);
        String::from_utf8_lossy(&script).into_owned()
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Fight once, with a log to check against the rulebook
    #[command(after_help = "\
Examples:
  sandtable resolve convoy --set class=IXB --set skipper=2
  sandtable resolve wolfpack --ask
  sandtable resolve battle --step
  sandtable resolve convoy --seed 7 --trial 4711")]
    Resolve(Resolve),
    /// Give the odds of every result
    #[command(after_help = "\
Examples:
  sandtable odds convoy --precision 0.02
  sandtable odds wolfpack -o odds.html
  sandtable odds convoy --trials 5000 -o trials.csv")]
    Odds(Odds),
    /// Set odds side by side
    #[command(after_help = "\
Examples:
  sandtable compare convoy loners
  sandtable compare convoy --vary skipper=0..2
  sandtable compare convoy --vary class=VIIC,IXB --vary pack=2..6:2")]
    Compare(Compare),
    /// Find the least value of a key that reaches a goal
    #[command(after_help = "\
Examples:
  sandtable find battle --least attackers.0.units.infantry --goal winner=attackers --chance 80%
  sandtable find siege --least strength_factor.defenders=1..3:0.05 --goal winner=defenders --chance 50%
  sandtable find convoy --least pack --goal \"tons>=30\"")]
    Find(Find),
    /// Fight battles on a Fantasy Map Generator map
    #[command(
        subcommand,
        after_help = "\
Examples:
  sandtable map list world.map
  sandtable map fight world.map --attacker 1:0 --defender 17:2 -o after.map"
    )]
    Map(MapCommand),
    /// Play a StratCon campaign, or study thousands of them
    #[command(after_help = "\
Examples:
  sandtable campaign new
  sandtable campaign advance --days 7
  sandtable campaign deploy Able 1
  sandtable campaign reinforce 1
  sandtable campaign study -o study.html")]
    Campaign(Campaign),
    /// Rank the forces that could reinforce each open scenario of a MekHQ save
    #[command(after_help = "\
Examples:
  sandtable mekhq my.cpnx.gz
  sandtable mekhq my.cpnx.gz --set support_points=3 --set Baker.walk=5 --set Baker.jump=5")]
    Mekhq(Mekhq),
    /// Compile fights into dice tables, and measure their error
    #[command(after_help = "\
Examples:
  sandtable tables convoy -o convoy.html -o convoy.json
  sandtable tables convoy --vary war_period=1 --vary torpedo=0 --layout percentile
  sandtable tables siege --layout crt --dice 2d6 -o siege.tex
  sandtable tables trials.csv --axis terrain,odds --budget chance=3%
  sandtable tables convoy.json --format foundry -o foundry
  sandtable tables loners --vary class=IIC,VIIC --vary skipper=0..2")]
    Tables(Tables),
    /// Read a result off saved tables
    #[command(after_help = "\
Example:
  sandtable roll convoy.json --at war_period=1 --at torpedo=0 --at target=c2 \\
      --at rating=4-2-3 --at skipper=1 --dice 7,3")]
    Roll(Roll),
    /// Print a commented scenario, booklet or script to start from, or list them
    #[command(after_help = "Examples:\n  sandtable new\n  sandtable new wolfpack -o pack.toml")]
    New(New),
    /// Print a game's numbers, ready to be edited into house rules
    #[command(after_help = "Example:\n  sandtable rules convoy -o house.toml")]
    Rules(Rules),
    /// Print a JSON Schema, with which an editor completes and checks your files
    #[command(after_help = "Example:\n  sandtable schema convoy -o convoy.schema.json")]
    Schema(Schema),
    /// Print the script with which your shell completes these commands
    #[command(after_help = "\
Examples:
  source <(sandtable completions bash)                              in .bashrc
  source <(sandtable completions zsh)                               in .zshrc
  sandtable completions fish | source                               in config.fish
  sandtable completions powershell | Out-String | Invoke-Expression in $PROFILE")]
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

#[derive(Args)]
pub struct Resolve {
    /// A TOML or JSON file, or the name of a bundled scenario
    pub scenario: String,
    #[command(flatten)]
    pub play: Play,
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    pub output: Output,
}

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
pub struct Odds {
    /// A TOML or JSON file, the name of a bundled scenario, or a CSV file of trials
    pub scenario: String,
    #[command(flatten)]
    pub sampling: Sampling,
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub columns: Columns,
}

#[derive(Args)]
pub struct Compare {
    /// Files or bundled names. Differences are from the first
    #[arg(required = true, value_name = "SCENARIO")]
    pub scenarios: Vec<String>,
    /// Try each of these values: a list (c1,c2), a range (0..2) or every second of one (2..10:2)
    #[arg(long, value_name = "KEY=VALUES")]
    pub vary: Vec<String>,
    #[command(flatten)]
    pub sampling: Sampling,
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Find {
    /// A TOML or JSON file, or the name of a bundled scenario
    pub scenario: String,
    /// The key to raise. Without a list or a range, it goes through the numbers that it can be
    #[arg(long, value_name = "KEY[=VALUES]")]
    pub least: String,
    /// Such as winner=attackers, or in quotes "tons>=20" or "attacker_losses<=30"
    #[arg(long)]
    pub goal: String,
    /// How often the goal must hold, such as 80% [default: the goal is about the mean]
    #[arg(long, value_name = "P")]
    pub chance: Option<String>,
    /// Trials for each value
    #[arg(long, value_name = "N", default_value_t = USUAL_TRIALS, value_parser = trials, allow_negative_numbers = true)]
    pub trials: u64,
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Mekhq {
    /// A .cpnx or .cpnx.gz file. It is never written to
    pub save: PathBuf,
    /// Override a value for every team, as in morale=advancing, or for one, as in Baker.tactics=3
    #[arg(long, value_name = "[TEAM.]KEY=VALUE")]
    pub set: Vec<String>,
    #[command(flatten)]
    pub in_time: InTime,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct InTime {
    /// A force is in time if it is there by this turn
    #[arg(long, value_name = "TURN", default_value_t = Prospect::USUAL_TURN, value_parser = clap::value_parser!(i32).range(1..))]
    pub by_turn: i32,
}

#[derive(Args)]
pub struct New {
    /// Which starter. Leave it out to list them
    pub name: Option<String>,
    #[command(flatten)]
    pub save: Save,
}

#[derive(Args)]
pub struct Rules {
    /// convoy, battle, reinforcement, campaign or a bundled script
    pub game: String,
    #[command(flatten)]
    pub save: Save,
}

#[derive(Args)]
pub struct Schema {
    /// A game, a script, campaign or booklet
    pub name: String,
    #[command(flatten)]
    pub save: Save,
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
    /// Change one key: torpedo=1, boats.0.skipper=2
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
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0) as usize);
        pool.build_global()
            .map_err(|error| Failure::system("start the threads", std::io::Error::other(error)))
    }

    /// The command of these `words`, as this run has it.
    pub fn replay(&self, words: &[&str], seed: u64) -> String {
        let quote =
            |word: &str| match word.chars().all(|mark| mark.is_alphanumeric() || "=+-_./,:".contains(mark)) {
                true => word.to_owned(),
                false => shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into),
            };
        let settings: String = self.set.iter().map(|setting| format!(" --set {}", quote(setting))).collect();
        format!(
            "sandtable {}{settings} --seed {seed}",
            words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")
        )
    }
}

impl Sampling {
    pub fn effort(&self) -> Effort {
        self.precision.map_or(Effort::Trials(self.trials), Effort::Precision)
    }
}
