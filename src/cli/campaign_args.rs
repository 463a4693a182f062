//! The grammar and help of `sandtable campaign`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::options::{InTimeArgs, RunArgs, seed, trials};
use super::output_args::OutputArgs;

pub const DEFAULT_FILE: &str = "campaign.json";

#[derive(Args)]
pub struct CampaignArgs {
    /// The campaign's save [default: campaign.json]
    #[arg(short, long, global = true)]
    pub file: Option<PathBuf>,
    #[command(subcommand)]
    pub command: CampaignCommand,
}

#[derive(Subcommand)]
pub enum CampaignCommand {
    /// Start a campaign
    #[command(after_help = "\
Examples:
  sandtable campaign new --set rules=current --set contract.months=12
  sandtable campaign new my.cpnx.gz
  sandtable campaign new my.cpnx.gz --contract 2 --forces lances.toml")]
    New(NewCampaignArgs),
    /// Show the sectors, forces and scenarios
    #[command(after_help = "Example:\n  sandtable campaign status -o status.html")]
    Status(OutputArgs),
    /// Give the chance to win with each force and each call, and recommend an order
    #[command(
        after_help = "Examples:\n  sandtable campaign advise\n  sandtable campaign advise 1\n  sandtable campaign advise Alpha:C4",
        alias = "advice"
    )]
    Advise {
        /// A scenario's number, or the hex of an enemy facility [default: every open scenario, and an objective]
        #[arg(value_name = "WHERE")]
        place: Vec<String>,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Show the journal
    #[command(after_help = "Example:\n  sandtable campaign log --last 5 --rolls")]
    Log {
        /// Only this many of the latest orders
        #[arg(long, value_name = "N")]
        last: Option<usize>,
        /// With every roll
        #[arg(long)]
        rolls: bool,
        #[command(flatten)]
        output: OutputArgs,
    },
    #[command(flatten)]
    Order(OrderCommand),
    /// Take the last order back
    #[command(after_help = "Example:\n  sandtable campaign undo 2")]
    Undo {
        /// How many orders
        #[arg(default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
        orders: u32,
    },
    /// Let the study's policy give the orders for some days
    #[command(after_help = "Example:\n  sandtable campaign auto --days 14")]
    Auto {
        #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(i32).range(1..=40_000))]
        days: i32,
    },
    /// Play a starter's contract thousands of times under each rule set
    #[command(after_help = "Example:\n  sandtable campaign study --rules legacy,current -o study.html")]
    Study(StudyArgs),
}

#[derive(Subcommand)]
pub enum OrderCommand {
    /// Commit a primary force to a scenario, attack a facility, or send a force into the field
    #[command(after_help = "Example:\n  sandtable campaign deploy Able 1")]
    Deploy {
        /// Its name, or the start of it
        force: String,
        /// A scenario's number, or a sector and a hex: Alpha:C4
        #[arg(required = true, value_name = "WHERE")]
        place: Vec<String>,
    },
    /// Call forces to a scenario, or with none named, rank them
    #[command(after_help = "Example:\n  sandtable campaign reinforce 1 Baker --ask")]
    Reinforce(ReinforceArgs),
    /// Fight today's battle of a scenario, by the battle game
    #[command(after_help = "Example:\n  sandtable campaign fight 1")]
    Fight {
        /// Its number
        scenario: String,
    },
    /// Give the result of a battle that you played in MegaMek or on a table
    #[command(after_help = "Example:\n  sandtable campaign record 1 pyrrhic-win --lost Able=30%")]
    Record {
        /// Its number
        scenario: String,
        /// decisive-win, win, pyrrhic-win, draw, loss or decisive-loss
        #[arg(required = true)]
        result: Vec<String>,
        /// The share of its troops that a force lost, as in Able=30%
        #[arg(long, value_name = "FORCE=SHARE")]
        lost: Vec<String>,
    },
    /// Go on to the next day
    #[command(after_help = "Example:\n  sandtable campaign advance --days 7")]
    Advance {
        /// Up to this many days. It stops at a new scenario, a last day to deploy, or a battle
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
        days: u32,
    },
    /// Turn a victory point into a support point (legacy and proposed rules)
    Convert,
    /// Give a force at home another role
    #[command(after_help = "Example:\n  sandtable campaign assign Baker scout")]
    Assign {
        /// Its name, or the start of it
        force: String,
        /// fight, defend, scout, training, auxiliary or reserve
        role: String,
    },
}

#[derive(Args)]
pub struct StarterArgs {
    /// A starter, as `sandtable new campaign` prints one, or a MekHQ save
    #[arg(default_value = "campaign")]
    pub starter: String,
    /// Which of a MekHQ save's contracts: its number, or a part of its name [default: the first]
    #[arg(long, value_name = "NAME")]
    pub contract: Option<String>,
    /// Take the forces of this starter in place of a MekHQ save's teams. `campaign` is the bundled one
    #[arg(long, value_name = "STARTER")]
    pub forces: Option<String>,
}

#[derive(Args)]
pub struct NewCampaignArgs {
    #[command(flatten)]
    pub start: StarterArgs,
    /// Change one of its keys: rules=current, contract.months=12
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Make the campaign's rolls repeatable
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<u64>,
    /// Replace the save if it is already there
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct StudyArgs {
    #[command(flatten)]
    pub start: StarterArgs,
    /// How many under each rule set
    #[arg(long, alias = "trials", value_name = "N", default_value_t = 10_000, value_parser = trials)]
    pub contracts: u64,
    /// The rule sets
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        default_value = "legacy,proposed,amended,current"
    )]
    pub rules: Vec<String>,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct ReinforceArgs {
    /// Its number
    pub scenario: String,
    /// Each pays and rolls for itself, in turn
    pub forces: Vec<String>,
    /// More points for each call, each -2 on its target (current rules)
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(i32).range(0..=1000))]
    pub extra_support: i32,
    /// One more point, to arrive on turn 1 (current rules)
    #[arg(long)]
    pub instant: bool,
    /// Roll your own dice, and be asked for each by name
    #[arg(long, requires = "forces")]
    pub ask: bool,
    /// Your own first throws, in the order of the log. Give 2d6 as its total, or as 5+6
    #[arg(long, value_name = "A,B,...", requires = "forces")]
    pub dice: Option<String>,
    #[command(flatten)]
    pub in_time: InTimeArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}
