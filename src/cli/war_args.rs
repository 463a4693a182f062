//! The arguments and help of `sandtable war`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::options::{PlayArgs, RunArgs, SamplingArgs, SaveArgs, seed};
use super::output_args::{OutputArgs, WritesReportOrTrials};

#[derive(Subcommand)]
pub enum WarCommand {
    /// Give a war's odds: who wins, how long it takes, what it costs, and which burgs fall
    #[command(
        after_help = "Example:\n  sandtable war odds sample --attacker Avaria --defender Belmont -o odds.html"
    )]
    Odds(WarOddsArgs),
    /// Fight a war, and write its chronicle and the changed map
    #[command(after_help = "\
Each -o that ends in .map or .gz gets the map, and each that ends in .html, .md, .json or .txt the chronicle.

Examples:
  sandtable war fight sample --attacker Avaria --defender Belmont -o war.html
  sandtable war fight world.map --attacker 1 --defender 17 --set goal=conquest -o after.map
  sandtable war fight war.toml --step")]
    Fight(WarFightArgs),
    /// Save a war as a scenario, to edit, and for `compare` and `find`
    #[command(
        after_help = "Example:\n  sandtable war new world.map --attacker Avaria --defender Belmont -o war.toml"
    )]
    New(WarNewArgs),
    /// Give a world a past: years of wars between its states
    #[command(
        after_help = "Example:\n  sandtable war history sample --years 50 -o history.html -o after.map"
    )]
    History(WarHistoryArgs),
}

#[derive(Args)]
pub struct WarSides {
    /// A .map file, `sample` for the small world that is built in, or a scenario from `war new`
    pub file: String,
    /// A state's name or number. Give it again for more; the first leads
    #[arg(long, alias = "attackers", value_name = "STATE")]
    pub attacker: Vec<String>,
    /// Named as an attacker is
    #[arg(long, alias = "defenders", value_name = "STATE")]
    pub defender: Vec<String>,
    /// border, conquest, or the name of a burg or a province [default: border]
    #[arg(long)]
    pub goal: Option<String>,
}

#[derive(Args)]
pub struct WarOddsArgs {
    #[command(flatten)]
    pub sides: WarSides,
    #[command(flatten)]
    pub sampling: SamplingArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub output: OutputArgs<WritesReportOrTrials>,
}

#[derive(Args)]
pub struct WarFightArgs {
    #[command(flatten)]
    pub sides: WarSides,
    /// Replace the map itself, and keep a backup beside it
    #[arg(long)]
    pub in_place: bool,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct WarNewArgs {
    #[command(flatten)]
    pub sides: WarSides,
    #[command(flatten)]
    pub save: SaveArgs,
}

#[derive(Args)]
pub struct WarHistoryArgs {
    /// A .map file, or `sample` for the small world that is built in
    pub map: PathBuf,
    /// How many years, up to 1,000 [default: 50]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub years: Option<String>,
    /// Change one key: year (the first), allies, recruiting, max_years, rules or house_rules
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Make the run repeatable [default: a new seed each time]
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Accepted as other commands take it. A history uses one thread
    #[arg(long, value_name = "N", hide = true)]
    pub threads: Option<u64>,
    /// Replace the map itself, and keep a backup beside it
    #[arg(long)]
    pub in_place: bool,
    #[command(flatten)]
    pub output: OutputArgs,
}
