//! The grammar and help of `sandtable flotilla`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::options::{RunArgs, seed};
use super::output_args::{OutputArgs, WritesReportOrSheet};

pub const DEFAULT_FILE: &str = "flotilla.json";

#[derive(Args)]
pub struct FlotillaArgs {
    /// The flotilla's save [default: flotilla.json]
    #[arg(short, long, global = true)]
    pub file: Option<PathBuf>,
    #[command(subcommand)]
    pub command: FlotillaCommand,
}

#[derive(Subcommand)]
pub enum FlotillaCommand {
    /// Start a flotilla
    #[command(
        after_help = "Examples:\n  sandtable flotilla new\n  sandtable flotilla new boats.csv --set date=1941-03-01 --set war_period=2"
    )]
    New(NewFlotillaArgs),
    /// Show the boats and the score
    #[command(after_help = "Example:\n  sandtable flotilla status -o roster.csv", alias = "roster")]
    Status(OutputArgs<WritesReportOrSheet>),
    /// Resolve an attack in full
    #[command(
        after_help = "Examples:\n  sandtable flotilla attack U-47\n  sandtable flotilla attack U-47 U-48 --target c1 --set red_boxes=2\n  sandtable flotilla attack U-99 --target loners --ask"
    )]
    Attack(AttackArgs),
    /// Settle an attack by one roll on a table
    #[command(
        after_help = "Examples:\n  sandtable flotilla roll U-47 U-48\n  sandtable flotilla roll U-47 --tables convoy.json --dice 7,3"
    )]
    Roll(TableRollArgs),
    /// Enter an attack that you played on the board
    #[command(after_help = "\
Examples:
  sandtable flotilla record U-47=\"3 ships, 23 tons, damaged\"
  sandtable flotilla record U-47=7+5+11 U-48=sunk U-99=nothing --target c1
  sandtable flotilla record U-47 U-48 U-99 --total \"5 ships, 31 tons, 1 damaged\"")]
    Record(RecordArgs),
    #[command(flatten)]
    Order(FlotillaOrder),
    /// Write the war diary
    #[command(after_help = "Example:\n  sandtable flotilla diary -o diary.html -o diary.csv")]
    Diary(OutputArgs<WritesReportOrSheet>),
    /// Show the journal, with each attack's log
    #[command(after_help = "Example:\n  sandtable flotilla log --last 1")]
    Log {
        /// Only this many of the latest orders
        #[arg(long, value_name = "N")]
        last: Option<usize>,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Take the last order back
    #[command(after_help = "Example:\n  sandtable flotilla undo 2")]
    Undo {
        /// How many orders
        #[arg(default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
        orders: u32,
    },
}

#[derive(Subcommand)]
pub enum FlotillaOrder {
    /// Change some boats' results in an attack
    #[command(
        after_help = "Examples:\n  sandtable flotilla correct U-47=unharmed U-48=damaged\n  sandtable flotilla correct --attack 3 U-47=\"2 ships, 14 tons\""
    )]
    Correct {
        #[arg(required = true, value_name = "BOAT=RESULT")]
        results: Vec<String>,
        /// Its number in the diary [default: the last]
        #[arg(long, value_name = "N")]
        attack: Option<String>,
    },
    /// Make boats that are damaged or returning ready again
    #[command(after_help = "Examples:\n  sandtable flotilla repair U-47\n  sandtable flotilla repair --all")]
    Repair {
        #[arg(required_unless_present = "all", value_name = "BOAT")]
        boats: Vec<String>,
        /// Every boat that needs it
        #[arg(long, conflicts_with = "boats")]
        all: bool,
    },
    /// Add a boat
    #[command(after_help = "Example:\n  sandtable flotilla add U-552 class=VIIC skipper=1 crew=green")]
    Add {
        name: String,
        #[command(flatten)]
        keys: KeyArgs,
    },
    /// Change a boat's name, class, rating, skipper, commander, crew, state, tons, ships_sunk or notes
    #[command(after_help = "Example:\n  sandtable flotilla change U-96 skipper=1 crew=regular")]
    Change {
        boat: String,
        #[command(flatten)]
        keys: KeyArgs,
    },
    /// Take a boat that has never attacked out of the roster
    Remove { boat: String },
    /// Add or change boats from a spreadsheet's CSV
    #[command(after_help = "Example:\n  sandtable flotilla import boats.csv")]
    Import {
        /// It has a row for each boat, under headings such as name, class, skipper, crew, state
        roster: PathBuf,
    },
    /// Change the date, the war period, the torpedo value, the rules, or the usual target
    #[command(after_help = "Example:\n  sandtable flotilla set date=1941-04-01 war_period=2 torpedo=1")]
    Set(KeyArgs),
    /// Move the date on
    #[command(after_help = "Example:\n  sandtable flotilla advance --days 14")]
    Advance {
        #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
        days: u16,
    },
}

#[derive(Args)]
pub struct KeyArgs {
    /// Each key, with its new value
    #[arg(value_name = "KEY=VALUE", required_unless_present = "set")]
    pub keys: Vec<String>,
    /// The same, as other commands take it
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

#[derive(Args)]
pub struct NewFlotillaArgs {
    /// A starter, as `sandtable new flotilla` prints one, or a roster as CSV
    #[arg(default_value = "flotilla")]
    pub starter: String,
    /// Change one of its keys: date=1941-03-01, war_period=2
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Make the flotilla's rolls repeatable
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
    /// Replace the save if it is already there
    #[arg(long)]
    pub force: bool,
}

/// What every way of settling an attack has.
#[derive(Args)]
#[command(
    mut_arg("set", |set| set.help("Change one key for this attack only: red_boxes=2, spotted=true. A date is kept")),
    mut_arg("seed", |seed| seed.help("Roll by this seed [default: the flotilla's own dice]")),
    mut_arg("limit", |limit| limit.hide(true))
)]
pub struct EngagementArgs {
    /// loners, c1 or c2 [default: the flotilla's usual target]
    #[arg(long)]
    pub target: Option<String>,
    /// Give only the result, with no log
    #[arg(long)]
    pub short: bool,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct AttackArgs {
    /// The boats, in the order in which they act. A number alone will do for U-47
    #[arg(required = true, value_name = "BOAT")]
    pub boats: Vec<String>,
    /// Roll your own dice, and be asked for each by name
    #[arg(long)]
    pub ask: bool,
    /// Your own first throws, in the order of the log
    #[arg(long, value_name = "A,B,...")]
    pub dice: Option<String>,
    /// Stop after each round, to break boats off or give other orders
    #[arg(long)]
    pub step: bool,
    #[command(flatten)]
    pub common: EngagementArgs,
}

#[derive(Args)]
pub struct TableRollArgs {
    #[arg(required = true, value_name = "BOAT")]
    pub boats: Vec<String>,
    /// Saved tables, from `sandtable tables convoy -o FILE.json` [default: a table made for this attack]
    #[arg(long, value_name = "FILE")]
    pub tables: Option<String>,
    /// Read the tables at another value than the attack's own, as in rating=4-2-3
    #[arg(long, value_name = "AXIS=VALUE", requires = "tables")]
    pub at: Vec<String>,
    /// Your own dice, as first,second
    #[arg(long, value_name = "A,B")]
    pub dice: Option<String>,
    #[command(flatten)]
    pub common: EngagementArgs,
}

#[derive(Args)]
pub struct RecordArgs {
    /// Each boat with its result, or with --total only the boats
    #[arg(required = true, value_name = "BOAT=RESULT")]
    pub boats: Vec<String>,
    /// The whole pack's result, for the dice to share among its boats
    #[arg(long, value_name = "RESULT")]
    pub total: Option<String>,
    #[command(flatten)]
    pub common: EngagementArgs,
}
