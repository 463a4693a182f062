//! `sandtable buy` and `balance`: the best army for the money, and what each kind of unit should cost.

use clap::Args;

use super::failure::CommandResult;
use super::files::Files;
use super::options::{
    CardSideArgs, DEFAULT_TRIALS, RunArgs, flag_values, optional_flag_value, seed_or_new, trials,
};
use super::output::write_report;
use super::output_args::{OutputArgs, WritesReportOrSheet};
use super::progress;
use crate::analysis::{Balance, BalanceRequest, Purchase, PurchaseRequest};

#[derive(Args)]
pub struct BuyArgs {
    /// A TOML or JSON file, a script, or the name of a bundled scenario
    scenario: String,
    /// The army to replace. In a battle it is a regiment's units, such as defenders.0.units [default: the attackers]
    #[arg(long, value_name = "KEY")]
    army: Option<String>,
    /// The most to spend
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    points: Option<String>,
    /// Find the cheapest army that reaches this chance, such as 80%
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    chance: Option<String>,
    /// What the army is for: a chance such as taken=yes, or in quotes a mean such as "most profit" [default: to win]
    #[arg(long, value_name = "GOAL")]
    aim: Option<String>,
    /// What a kind costs. Give it for each kind that may be bought [default: the game's costs]
    #[arg(long, value_name = "KIND=N")]
    cost: Vec<String>,
    /// Try every army, however long that takes
    #[arg(long)]
    all: bool,
    /// The trials for each figure that cannot be worked out exactly [default: 100000]
    #[arg(long, value_name = "N", value_parser = trials, allow_negative_numbers = true)]
    trials: Option<u64>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    cards: CardSideArgs,
    #[command(flatten)]
    output: OutputArgs<WritesReportOrSheet>,
}

#[derive(Args)]
pub struct BalanceArgs {
    /// A TOML or JSON file, a script, or the name of a bundled scenario
    scenario: String,
    /// What each side spends [default: enough for five of the dearest kind, or in a battle 1,000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    points: Option<String>,
    /// What a kind costs, in place of the game's cost for it
    #[arg(long, value_name = "KIND=N")]
    cost: Vec<String>,
    /// Compare only these kinds [default: all that have a cost, and can be in the scenario's fight]
    #[arg(long, value_name = "A,B,...")]
    kinds: Vec<String>,
    /// What counts as a success for the attackers, such as taken=yes, or in quotes "attackers_left>defenders_left" [default: to win]
    #[arg(long, value_name = "GOAL")]
    aim: Option<String>,
    /// The attacking army [default: the attackers]
    #[arg(long, value_name = "KEY")]
    army: Option<String>,
    /// The defending army [default: the defenders]
    #[arg(long, value_name = "KEY")]
    against: Option<String>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    cards: CardSideArgs,
    #[command(flatten)]
    output: OutputArgs<WritesReportOrSheet>,
}

pub fn buy(args: &BuyArgs) -> CommandResult {
    let files = Files::for_run(&args.run)?.with_cards_of(&args.cards);
    let draft = files.draft(&args.scenario, &args.run)?;
    let request = PurchaseRequest {
        army: optional_flag_value("army", &args.army),
        points: optional_flag_value("points", &args.points),
        chance: optional_flag_value("chance", &args.chance),
        aim: optional_flag_value("aim", &args.aim),
        costs: flag_values("cost", &args.cost),
        tries_all: args.all,
        trials: args.trials.unwrap_or(DEFAULT_TRIALS),
    };
    let outputs = args.output.outputs(&files)?;
    args.run.start_threads()?;
    let purchase = progress::with_bar("Trying armies", seed_or_new(args.run.seed)?, |sampler| {
        Purchase::find(&draft, &files, &request, sampler)
    })?;
    if purchase.is_search_exact {
        args.run.note_unused_sampling(args.trials);
    }
    write_report(&outputs, &purchase)
}

pub fn balance(args: &BalanceArgs) -> CommandResult {
    let files = Files::for_run(&args.run)?.with_cards_of(&args.cards);
    let draft = files.draft(&args.scenario, &args.run)?;
    let request = BalanceRequest {
        armies: [optional_flag_value("army", &args.army), optional_flag_value("against", &args.against)],
        points: optional_flag_value("points", &args.points),
        aim: optional_flag_value("aim", &args.aim),
        costs: flag_values("cost", &args.cost),
        kinds: flag_values("kinds", &args.kinds),
    };
    let outputs = args.output.outputs(&files)?;
    args.run.start_threads()?;
    let balance = progress::with_bar("Fighting", seed_or_new(args.run.seed)?, |sampler| {
        Balance::find(&draft, &files, &request, sampler)
    })?;
    if balance.is_exact {
        args.run.note_unused_sampling(None);
    }
    write_report(&outputs, &balance)
}
