//! The command line's grammar and help.

use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use super::armies::{BalanceArgs, BuyArgs};
use super::campaign_args::CampaignArgs;
use super::flotilla_args::FlotillaArgs;
use super::map_args::MapCommand;
use super::options::{CardSideArgs, InTimeArgs, PlayArgs, RunArgs, SamplingArgs, SaveArgs, trials};
use super::output_args::{OutputArgs, WritesReportOrSheet, WritesReportOrTrials};
use super::tables_args::{ColumnArgs, RollArgs, TablesArgs};
use super::war_args::WarCommand;
use crate::game::AdviceTerms;
use crate::scenario::BUNDLED;
use crate::tables::Layout;

/// Resolves wargame combat, gives its odds, and compiles it into dice tables.
#[derive(Parser)]
#[command(
    name = "sandtable",
    version,
    args_override_self = true,
    after_help = "\
The odds for your game:
  sandtable odds axis-and-allies-1942 --set attackers=\"4 infantry, 2 tanks\"
  sandtable odds wh40k --set attacks=2D6 --set strength=5
  sandtable odds twilight-imperium --set defenders=\"4 cruisers\"
  sandtable odds risk-variants --set attackers=12 --set defenders=9
  sandtable odds hex-and-counter --set attack=14 --set defence=4
  sandtable odds convoy                      Steel Wolves
  sandtable odds battle                      Fantasy Map Generator
  sandtable odds reinforcement               MekHQ
  sandtable keys wh40k                       all that can be set in a game

Examples:
  sandtable tables convoy -o convoy.html     a booklet to print
  sandtable resolve convoy                   one attack, with its log
  sandtable flotilla new                     boats that remember their attacks
  sandtable resolve battle --step            a battle, an iteration at a time
  sandtable resolve war -o war.html          a war, with its map and chronicle
  sandtable odds \"4d6kh3 + 2\"                the odds of some dice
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
            let is_flag =
                error.get(ContextKind::InvalidArg).is_some_and(|word| word.to_string().starts_with("--"));
            if error.kind() == ErrorKind::UnknownArgument && is_flag {
                let tip = "a scenario's own keys are changed with --set KEY=VALUE";
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            if let Some(word) = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string)
                && std::env::args_os().nth(1).is_some_and(|first| first == *word)
                && let meant @ [_, ..] = &Self::commands_meant_by(&word.to_lowercase())[..]
            {
                error.insert(ContextKind::SuggestedSubcommand, ContextValue::Strings(meant.to_vec()));
            }
            error.exit()
        })
    }

    /// The commands that do what a word says, or that have it as a subcommand of their own.
    fn commands_meant_by(word: &str) -> Vec<String> {
        let synonym = match word {
            "fight" | "battle" | "attack" | "play" | "run" => Some("resolve".to_owned()),
            "advice" | "best" | "card" => Some("advise".to_owned()),
            "army" | "purchase" => Some("buy".to_owned()),
            "cost" | "costs" | "fair" => Some("balance".to_owned()),
            "calc" | "calculate" | "simulate" | "chances" => Some("odds".to_owned()),
            _ => None,
        };
        let command = Self::command();
        let parents = command.get_subcommands().filter(|parent| parent.find_subcommand(word).is_some());
        synonym.into_iter().chain(parents.map(|parent| format!("{} {word}", parent.get_name()))).collect()
    }

    /// The script with which a shell completes the commands and flags.
    pub fn completions(shell: Shell) -> String {
        // The parser accepts many spellings of these words, so their lists are added only for completion.
        let with_words = |command: clap::Command, subcommand, argument, words: Vec<&'static str>| {
            command.mut_subcommand(subcommand, |subcommand| {
                subcommand.mut_arg(argument, |argument| argument.value_parser(words))
            })
        };
        let mut command = Self::command();
        command = with_words(command, "new", "name", BUNDLED.iter().map(|bundled| bundled.name).collect());
        command = with_words(command, "tables", "layout", Layout::WORDS.to_vec());
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, "sandtable", &mut script);
        String::from_utf8(script).expect("clap writes text")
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
  sandtable resolve dutch-risk --side defenders
  sandtable resolve convoy --seed 7 --trial 4711")]
    Resolve(ResolveArgs),
    /// Give the odds of every result
    #[command(after_help = "\
Examples:
  sandtable odds convoy --precision 0.02
  sandtable odds wolfpack -o odds.html
  sandtable odds risk -o odds.csv                      exact odds, for a spreadsheet
  sandtable odds convoy --trials 5000 -o trials.csv    a row for each trial")]
    Odds(OddsArgs),
    /// Set odds side by side
    #[command(after_help = "\
Examples:
  sandtable compare convoy loners
  sandtable compare convoy --vary skipper=0..2
  sandtable compare convoy --vary class=VIIC,IXB --vary pack=2..6:2 -o packs.csv")]
    Compare(CompareArgs),
    /// Find the least value of a key that reaches a goal
    #[command(after_help = "\
Examples:
  sandtable find battle --least attackers.0.units.infantry --goal winner=attackers --chance 80%
  sandtable find siege --least strength_factor.defenders=1..3:0.05 --goal winner=defenders --chance 50%
  sandtable find convoy --least pack --goal \"tons>=30\" --goal \"boats_sunk<=0.2\"")]
    Find(FindArgs),
    /// Find the best play, and put it on a card of a few lines
    #[command(after_help = "\
Examples:
  sandtable advise convoy --aim \"most tons - 60*boats_sunk\"
  sandtable advise dutch-risk -o card.html -o card.json
  sandtable odds dutch-risk --card card.json              the odds of playing by it")]
    Advise(AdviseArgs),
    /// Find the best army for a budget, or the cheapest that reaches a chance
    #[command(after_help = "\
Examples:
  sandtable buy axis-and-allies-1942 --points 40 --aim taken=yes
  sandtable buy axis-and-allies-1942 --army defenders --chance 90%
  sandtable buy battle --points 4000 --cost infantry=1 --cost archers=1.5 --cost cavalry=3")]
    Buy(BuyArgs),

    /// Fight every kind of unit against every other at equal points, and find fair costs
    #[command(after_help = "\
Examples:
  sandtable balance axis-and-allies-1942 -o balance.html
  sandtable balance axis-and-allies-1942 --kinds infantry,artillery,tank --cost tank=5
  sandtable balance twilight-imperium --points 12 --aim \"attackers_left>defenders_left\"")]
    Balance(BalanceArgs),

    /// Fight battles on a Fantasy Map Generator map
    #[command(
        subcommand,
        after_help = "\
Examples:
  sandtable map list world.map
  sandtable map fight world.map --attacker 1:0 --defender 17:2 -o after.map"
    )]
    Map(MapCommand),
    /// Fight wars across a Fantasy Map Generator world, with a chronicle and new borders
    #[command(
        subcommand,
        after_help = "\
Examples:
  sandtable map states world.map
  sandtable war odds world.map --attacker Avaria --defender Belmont
  sandtable war fight world.map --attacker Avaria --defender Belmont -o war.html -o after.map
  sandtable war history world.map --years 50 -o history.html

With no map of your own, put `sample` in place of world.map."
    )]
    War(WarCommand),
    /// Keep a Steel Wolves flotilla: its boats, their attacks and the war diary
    #[command(after_help = "\
Examples:
  sandtable flotilla new
  sandtable flotilla attack U-47 U-48 --target c1
  sandtable flotilla repair --all
  sandtable flotilla diary -o diary.html")]
    Flotilla(FlotillaArgs),
    /// Play a StratCon campaign, or study thousands of them
    #[command(after_help = "\
Examples:
  sandtable campaign new
  sandtable campaign new my.cpnx.gz      from a MekHQ save
  sandtable campaign advise
  sandtable campaign advance --days 7
  sandtable campaign deploy Able 1
  sandtable campaign reinforce 1
  sandtable campaign study -o study.html")]
    Campaign(CampaignArgs),
    /// Rank the forces that could reinforce each open scenario of a MekHQ save
    #[command(after_help = "\
Examples:
  sandtable mekhq my.cpnx.gz
  sandtable mekhq my.cpnx.gz --set support_points=3 --set Baker.walk=5 --set Baker.jump=5")]
    Mekhq(MekhqArgs),
    /// Compile fights into dice tables, and measure their error
    #[command(after_help = "\
Examples:
  sandtable tables convoy -o convoy.html -o convoy.json
  sandtable tables convoy --vary war_period=1 --vary torpedo=0 --layout percentile
  sandtable tables siege --layout crt --dice 2d6 -o siege.tex
  sandtable tables trials.csv --axis terrain,odds --budget chance=3%
  sandtable tables convoy.json --format foundry -o foundry
  sandtable tables loners --vary class=IIC,VIIC --vary skipper=0..2")]
    Tables(TablesArgs),
    /// Read a result off saved tables
    #[command(after_help = "\
Example:
  sandtable roll convoy.json --at war_period=1 --at torpedo=0 --at target=c2 \\
      --at rating=4-2-3 --at skipper=1 --dice 7,3")]
    Roll(RollArgs),
    /// Print a commented scenario, booklet or script to start from, or list them
    #[command(after_help = "Examples:\n  sandtable new\n  sandtable new wolfpack -o pack.toml")]
    New(NewArgs),
    /// List all that can be set in a game, with its values and its default
    #[command(after_help = "Examples:\n  sandtable keys wh40k\n  sandtable keys convoy")]
    Keys {
        /// A game, a script, or a scenario of either
        game: String,
    },

    /// Print a game's numbers, ready to be edited into house rules
    #[command(after_help = "Example:\n  sandtable rules convoy -o house.toml")]
    Rules(RulesArgs),
    /// Print a JSON Schema, with which an editor completes and checks your files
    #[command(after_help = "\
Examples:
  sandtable schema convoy -o convoy.schema.json
  sandtable schema convoy-rules -o rules.schema.json")]
    Schema(SchemaArgs),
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
pub struct ResolveArgs {
    /// A TOML or JSON file, the name of a bundled scenario, or dice in quotes, such as "4d6kh3 + 2"
    pub scenario: String,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct OddsArgs {
    /// A TOML or JSON file, the name of a bundled scenario, a CSV file of trials, or dice in quotes, such as "4d6kh3 + 2"
    pub scenario: String,
    #[command(flatten)]
    pub sampling: SamplingArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub cards: CardSideArgs,
    #[command(flatten)]
    pub output: OutputArgs<WritesReportOrTrials>,
    #[command(flatten)]
    pub columns: ColumnArgs,
}

#[derive(Args)]
pub struct CompareArgs {
    /// Files, bundled names or dice in quotes, or else CSV files of trials. Differences are from the first
    #[arg(required = true, value_name = "SCENARIO")]
    pub scenarios: Vec<String>,
    /// Try each of these values: a list (c1,c2), a range (0..2) or every second of one (2..10:2)
    #[arg(long, value_name = "KEY=VALUES")]
    pub vary: Vec<String>,
    #[command(flatten)]
    pub sampling: SamplingArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub cards: CardSideArgs,
    #[command(flatten)]
    pub output: OutputArgs<WritesReportOrSheet>,
    #[command(flatten)]
    pub columns: ColumnArgs,
}

#[derive(Args)]
pub struct FindArgs {
    /// A TOML or JSON file, or the name of a bundled scenario
    pub scenario: String,
    /// The key to raise. Without a list or a range, it goes through the numbers that it can be
    #[arg(long, value_name = "KEY[=VALUES]")]
    pub least: String,
    /// Such as winner=attackers, or in quotes "tons>=20" or "attacker_losses<=30". Give it again for another condition
    #[arg(long, required = true)]
    pub goal: Vec<String>,
    /// How often a fight must meet all the goals, such as 80%. Or give one for each goal [default: the goals are about means]
    #[arg(long, value_name = "P")]
    pub chance: Vec<String>,
    /// The most trials for each value [default: 100000, or 2000 for a war]
    #[arg(long, value_name = "N", value_parser = trials, allow_negative_numbers = true)]
    pub trials: Option<u64>,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub cards: CardSideArgs,
    #[command(flatten)]
    pub output: OutputArgs<WritesReportOrSheet>,
}

#[derive(Args)]
pub struct AdviseArgs {
    /// A TOML or JSON file, a script, or the name of a bundled scenario
    pub scenario: String,
    /// What the side wants: a chance such as winner=attackers, or in quotes a mean such as "most tons - 60*boats_sunk"
    #[arg(long, value_name = "GOAL")]
    pub aim: Option<String>,
    /// Advise only this side [default: each that has choices]
    #[arg(long)]
    pub side: Option<String>,
    #[arg(long, value_name = "N", allow_negative_numbers = true, help = format!("The most lines on a card [default: {}]", AdviceTerms::USUAL_LINES))]
    pub lines: Option<String>,
    /// The trials for each figure that cannot be worked out exactly [default: 100000]
    #[arg(long, value_name = "N", value_parser = trials, allow_negative_numbers = true)]
    pub trials: Option<u64>,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct MekhqArgs {
    /// A .cpnx or .cpnx.gz file. It is never written to
    pub save: PathBuf,
    /// Override a value for every team, as in morale=advancing, or for one, as in Baker.tactics=3
    #[arg(long, value_name = "[TEAM.]KEY=VALUE")]
    pub set: Vec<String>,
    #[command(flatten)]
    pub in_time: InTimeArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct NewArgs {
    /// Which starter. Leave it out to list them
    pub name: Option<String>,
    #[command(flatten)]
    pub save: SaveArgs,
}

#[derive(Args)]
pub struct RulesArgs {
    /// convoy, battle, reinforcement, campaign or a bundled script
    pub game: String,
    #[command(flatten)]
    pub save: SaveArgs,
}

#[derive(Args)]
pub struct SchemaArgs {
    /// A game, a script, campaign, flotilla or booklet; or for house rules, convoy-rules, battle-rules, reinforcement-rules or campaign-rules
    pub name: String,
    #[command(flatten)]
    pub save: SaveArgs,
}
