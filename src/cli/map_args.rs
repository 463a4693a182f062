//! The arguments and help of `sandtable map`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::options::{PlayArgs, RunArgs, SamplingArgs, SaveArgs};
use super::output_args::{OutputArgs, WritesReportOrTrials};

#[derive(Subcommand)]
pub enum MapCommand {
    /// List a map's regiments
    #[command(after_help = "Example:\n  sandtable map list world.map --state Pathi")]
    List(MapListArgs),
    /// List a map's states, with their strength, neighbours and relations
    #[command(after_help = "Example:\n  sandtable map states world.map -o states.html")]
    States(MapStatesArgs),
    /// Give the odds of a battle between its regiments
    #[command(
        after_help = "Example:\n  sandtable map odds world.map --attacker 1:0 --defender \"Pathi 3rd\""
    )]
    Odds(MapOddsArgs),
    /// Fight a battle, and write the result into a copy of the map
    #[command(after_help = "\
Each -o that ends in .map or .gz gets the map, and each that ends in .html, .md, .json or .txt the report.

Examples:
  sandtable map fight world.map --attacker 1:0 --defender 17:2 -o after.map -o battle.html
  sandtable map fight world.map --attacker 1:0 --defender 17:2 --step --in-place
  sandtable map fight world.map --attacker 1:0 --defender 17:2 --at Stonegate --capture --set morale.attackers=70 --in-place")]
    Fight(MapFightArgs),
    /// Save a battle's inputs as a scenario
    #[command(
        after_help = "Example:\n  sandtable map scenario world.map --attacker 1:0 --defender 17:2 -o battle.toml"
    )]
    Scenario(MapScenarioArgs),
    /// Move a regiment
    #[command(
        after_help = "Example:\n  sandtable map move world.map --regiment 1:0 --to Stonegate --in-place"
    )]
    Move(MapMoveArgs),
    /// Hand a burg, and the land round it, to a state
    #[command(
        after_help = "Example:\n  sandtable map give world.map --burg Stonegate --to Avaria --in-place"
    )]
    Give(MapGiveArgs),
    /// Write in losses that were settled at the table, or by another program
    #[command(after_help = "\
Examples:
  sandtable map losses world.map 1:0=15% \"3:0=200 infantry, 30 archers\" --in-place
  sandtable map losses world.map --from losses.csv -o after.map")]
    Losses(MapLossesArgs),
    /// Repair line ends that git or an editor has changed
    #[command(after_help = "Example:\n  sandtable map repair world.map -o repaired.map")]
    Repair(MapRepairArgs),
}

#[derive(Args)]
pub struct MapListArgs {
    /// A .map file: plain, gzip or base64
    pub map: PathBuf,
    /// Only the regiments of this state, by name or number. May be given again
    #[arg(long)]
    pub state: Vec<String>,
    /// Only the regiments with this in their name
    #[arg(long, value_name = "TEXT")]
    pub name: Option<String>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct MapSides {
    /// A .map file: plain, gzip or base64
    pub map: PathBuf,
    /// STATE:ID, or words of its name and its state's. Give it again for more; the first is the lead
    #[arg(long, alias = "attackers", required = true, value_name = "REGIMENT")]
    pub attacker: Vec<String>,
    /// Named as an attacker is. The battle is fought where the first one stands
    #[arg(long, alias = "defenders", required = true, value_name = "REGIMENT")]
    pub defender: Vec<String>,
    /// Fight here instead: a burg, a regiment's STATE:ID, or X,Y. The defenders are moved there first
    #[arg(long, value_name = "PLACE")]
    pub at: Option<String>,
}

#[derive(Args)]
pub struct MapOddsArgs {
    #[command(flatten)]
    pub sides: MapSides,
    #[command(flatten)]
    pub sampling: SamplingArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub output: OutputArgs<WritesReportOrTrials>,
}

#[derive(Args)]
pub struct MapFightArgs {
    #[command(flatten)]
    pub sides: MapSides,
    /// Replace the map itself, and keep a backup beside it
    #[arg(long)]
    pub in_place: bool,
    /// The winners move onto the battlefield and take the losers' burg there, and the losers fall back
    #[arg(long)]
    pub capture: bool,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct MapScenarioArgs {
    #[command(flatten)]
    pub sides: MapSides,
    #[command(flatten)]
    pub save: SaveArgs,
}

#[derive(Args)]
pub struct MapRepairArgs {
    /// A .map file: plain, gzip or base64
    pub map: PathBuf,
    #[command(flatten)]
    pub write: MapWriteArgs,
}

#[derive(Args)]
pub struct MapStatesArgs {
    /// A .map file: plain, gzip or base64
    pub map: PathBuf,
    /// Add every cell to the JSON, with its centre, height, state and neighbours
    #[arg(long)]
    pub cells: bool,
    /// List every burg too, with its province, its people and its defences
    #[arg(long)]
    pub burgs: bool,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct MapMoveArgs {
    /// A .map file: plain, gzip or base64
    pub map: PathBuf,
    /// STATE:ID, or words of its name and its state's. Give it again for more
    #[arg(long, required = true)]
    pub regiment: Vec<String>,
    /// A burg, another regiment's STATE:ID, or X,Y in the map's pixels
    #[arg(long, value_name = "PLACE")]
    pub to: String,
    #[command(flatten)]
    pub write: MapWriteArgs,
}

#[derive(Args)]
pub struct MapGiveArgs {
    /// A .map file: plain, gzip or base64
    pub map: PathBuf,
    /// Its name or number, or the full name of a whole province. Give it again for more
    #[arg(long, alias = "province", required = true)]
    pub burg: Vec<String>,
    /// The state's name or number
    #[arg(long, value_name = "STATE")]
    pub to: String,
    #[command(flatten)]
    pub write: MapWriteArgs,
}

#[derive(Args)]
pub struct MapLossesArgs {
    /// A .map file: plain, gzip or base64
    pub map: PathBuf,
    /// A regiment and what it has lost: a number, a share, or either for each kind
    #[arg(value_name = "REGIMENT=LOSSES", required_unless_present = "from")]
    pub losses: Vec<String>,
    /// Read them from a CSV, TOML or JSON file
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub write: MapWriteArgs,
}

/// Where a changed map goes.
#[derive(Args)]
pub struct MapWriteArgs {
    /// Write the changed map to this file
    #[arg(short, long, value_name = "FILE", required_unless_present = "in_place")]
    pub output: Option<PathBuf>,
    /// Replace the map itself, and keep a backup beside it
    #[arg(long, conflicts_with = "output")]
    pub in_place: bool,
    /// Let -o replace a save, a scenario or a script
    #[arg(long, requires = "output", conflicts_with = "in_place")]
    pub force: bool,
}
