//! `sandtable campaign`: starts a campaign, gives its orders, reports on it, and studies many.

use std::cell::RefCell;
use std::path::Path;

use itertools::Itertools;

use super::campaign_args::{
    CampaignArgs, CampaignCommand, DEFAULT_FILE, NewCampaignArgs, OrderCommand, ReinforceArgs, StudyArgs,
};
use super::campaign_file::{LockedSave, open};
use super::destination::{print, terminal};
use super::failure::{CommandResult, Failure, note, print_stderr};
use super::files::Files;
use super::given_rolls::GivenRolls;
use super::options::{given_flags, refuse_flags, seed_or_new, settings};
use super::output::write_report;
use super::player::PlayerDice;
use super::progress;
use super::replay::shell_quoted;
use crate::analysis::Study;
use crate::campaign::{Campaign, CampaignState, Grade, Order, Starter};
use crate::game::Line;
use crate::games::reinforcement::Role;
use crate::input::{Error, Node, Result, argument, number};
use crate::report::{self, Block, CallRankingReport, CampaignStatusReport, JournalReport, fight};
use crate::scenario::Setting;
use crate::text::{count, fold, printable};

pub fn run(CampaignArgs { file, command }: &CampaignArgs) -> CommandResult {
    let files = Files::default();
    if file.is_some() && matches!(command, CampaignCommand::Study(_)) {
        let error = Error::new("--file does nothing to a study, which plays a starter and not a save");
        return Err(error
            .hint("name the starter, as in `campaign study mine.toml`; -o writes the report")
            .into());
    }
    let file = file.as_deref().unwrap_or(Path::new(DEFAULT_FILE));
    match command {
        CampaignCommand::New(args) => start(args, file, &files),
        CampaignCommand::Status(output) => {
            let campaign = open(file, &files)?;
            write_report(&output.outputs(&files)?, &CampaignStatusReport { campaign: &campaign })
        }
        CampaignCommand::Log { last, rolls, output } => {
            let campaign = open(file, &files)?;
            let report =
                JournalReport { campaign: &campaign, count: last.unwrap_or(usize::MAX), with_rolls: *rolls };
            write_report(&output.outputs(&files)?, &report)
        }
        CampaignCommand::Order(OrderCommand::Reinforce(args)) if args.forces.is_empty() => {
            rank_forces(args, &open(file, &files)?, &files)
        }
        CampaignCommand::Order(command) => change(file, &files, |campaign| give(campaign, command)),
        CampaignCommand::Undo { orders } => change(file, &files, |campaign| undo(campaign, *orders as usize)),
        CampaignCommand::Auto { days } => change(file, &files, |campaign| play_by_policy(campaign, *days)),
        CampaignCommand::Study(args) => study(args, &files),
    }
}

fn start(args: &NewCampaignArgs, path: &Path, files: &Files) -> CommandResult {
    let starter = Starter::open(&args.starter, &settings("--set", &args.set)?, files)?;
    let (campaign, lines) = Campaign::new(&starter, seed_or_new(args.seed)?)?;
    files.check_not_an_input(path, "save the campaign under another name, with --file")?;
    LockedSave::create(path, args.force)?.save(&campaign)?;

    let name = path.display().to_string();
    let flag = if name == DEFAULT_FILE { String::new() } else { format!(" --file {}", shell_quoted(&name)) };
    let (name, flag) = (printable(&name), printable(&flag));
    print_stderr(&format!(
        "The campaign is saved in {name}; `sandtable campaign status{flag}` draws its sectors.\n"
    ));
    print_news(&campaign, &lines)
}

fn rank_forces(args: &ReinforceArgs, campaign: &Campaign, files: &Files) -> CommandResult {
    let (state, by_turn) = (campaign.state(), args.in_time.by_turn());
    let scenario_id = state.scenario_named(&positional("scenario", &args.scenario))?;
    let candidates =
        state.ranking(&campaign.setup, scenario_id, args.extra_support, args.instant, by_turn)?;
    let report = CallRankingReport {
        scenario_id,
        support_points: state.support_points,
        candidates: &candidates,
        by_turn,
    };
    write_report(&args.output.outputs(files)?, &report)
}

/// Lets `work` change the saved campaign. What it logs is printed only once the change is saved.
fn change(
    path: &Path,
    files: &Files,
    work: impl FnOnce(&mut Campaign) -> CommandResult<Vec<Line>>,
) -> CommandResult {
    let (locked, mut campaign) = LockedSave::open(path, files)?;
    let lines = work(&mut campaign)?;
    locked.save(&campaign)?;
    print_news(&campaign, &lines)
}

/// Prints what has just happened and been saved, and what to do next.
fn print_news(campaign: &Campaign, lines: &[Line]) -> CommandResult {
    let mut blocks = fight::log(lines);
    blocks.extend(Block::all_for_command(report::campaign::next_steps(campaign)));
    // A player who took this for a failed order would give it twice.
    print(&terminal().blocks(&blocks)).inspect_err(|failure| {
        if !matches!(failure, Failure::Silent) {
            note(
                "the campaign has been saved with this change, so do not repeat it; `campaign log` shows it",
            );
        }
    })
}

fn undo(campaign: &mut Campaign, orders: usize) -> CommandResult<Vec<Line>> {
    // The journal's first entry is the start of the campaign. If it is the only one, `undo` itself says so.
    let given = campaign.entries().len() - 1;
    if given > 0 && given < orders {
        let error = Error::new(format!("the journal has only {}", count(given as u64, "order")));
        return Err(error.hint(format!("`undo {given}` goes back to the start")).into());
    }
    let mut lines = Vec::new();
    for _ in 0..orders {
        lines.push(report::campaign::undone(&campaign.undo()?.order));
    }
    Ok(lines)
}

/// Gives the orders that the study's policy advises, until `days` have passed or the contract ends.
fn play_by_policy(campaign: &mut Campaign, days: i32) -> CommandResult<Vec<Line>> {
    let last_day = campaign.state().today.saturating_add(jiff::Span::new().days(days));
    let mut lines = Vec::new();
    loop {
        lines.extend(campaign.give(&campaign.advice(), &mut campaign.dice(), &mut |_| {})?);
        if campaign.state().today >= last_day || campaign.state().success.is_some() {
            return Ok(lines);
        }
    }
}

/// Gives an order, and returns those lines of its log that the player has not yet seen.
fn give(campaign: &mut Campaign, command: &OrderCommand) -> CommandResult<Vec<Line>> {
    let order = read_order(command, campaign.state())?;
    let (asks, own_dice) = match command {
        OrderCommand::Reinforce(args) if args.output.format.is_some() || !args.output.output.is_empty() => {
            let error =
                Error::new("a call is reported only as text; other formats are for the ranking of forces");
            return Err(error.hint("after a call, see `campaign log --last 1`").into());
        }
        OrderCommand::Reinforce(args) if args.in_time.is_given() => {
            let error = Error::new("--by-turn does nothing to a call, and is for the ranking of forces");
            return Err(error.hint("leave it out").into());
        }
        OrderCommand::Reinforce(args) => (args.ask, args.dice.as_deref()),
        _ => (false, None),
    };
    let failure = RefCell::new(None);
    let mut dice = PlayerDice::new(campaign.dice(), GivenRolls::new(own_dice), asks, &failure);
    // A player who is asked for a roll must have seen what led to it.
    let mut show_at_once = |line: &Line| {
        if asks && failure.borrow().is_none() {
            print_stderr(&terminal().blocks(&[Block::Log(vec![line.clone()])]));
        }
    };
    let lines = campaign.give(&order, &mut dice, &mut show_at_once)?;
    if let Some(failure) = failure.take() {
        return Err(failure);
    }
    let is_saved = true;
    dice.check_given_rolls("call", is_saved)?;
    Ok(if asks { Vec::new() } else { lines })
}

/// An argument without a flag, which errors call `name`.
fn positional(name: &str, text: &str) -> Node {
    argument(text, name, text)
}

fn read_order(command: &OrderCommand, state: &CampaignState) -> Result<Order> {
    let force_index = |name: &String| state.force_named(&positional("force", name));
    let scenario_id = |typed: &str| state.scenario_named(&positional("scenario", typed));
    Ok(match command {
        OrderCommand::Deploy { force, place } => {
            let (sector, hex) = state.place_named(&positional("place", &place.join(" ")))?;
            Order::Deploy { force: force_index(force)?, sector, hex }
        }
        OrderCommand::Reinforce(args) => Order::Reinforce {
            scenario: scenario_id(&args.scenario)?,
            forces: args.forces.iter().map(force_index).try_collect()?,
            extra_support: args.extra_support,
            instant: args.instant,
        },
        OrderCommand::Fight { scenario } => Order::Fight { scenario: scenario_id(scenario)? },
        OrderCommand::Record { scenario, result, lost } => {
            let loss = |typed: &String| {
                let Setting { key, value } = Setting::parse("--lost", typed)?;
                Ok((force_index(&key)?, share_or_zero(&value)?))
            };
            let result = result.join(" ").to_lowercase().replace("victory", "win").replace("defeat", "loss");
            Order::Record {
                scenario: scenario_id(scenario)?,
                grade: Grade::read(&positional("result", &result))?,
                losses: lost.iter().map(loss).collect::<Result<_>>()?,
            }
        }
        OrderCommand::Advance { days } => Order::Advance { days: *days },
        OrderCommand::Convert => Order::Convert,
        OrderCommand::Assign { force, role } => {
            Order::Assign { force: force_index(force)?, role: Role::named(&positional("role", role))? }
        }
    })
}

/// `Node::share` refuses 0, but a force may have lost nothing.
fn share_or_zero(value: &Node) -> Result<f64> {
    let is_zero = value.as_text().and_then(|text| number(text.trim_end_matches('%'))) == Some(0.0);
    if is_zero { Ok(0.0) } else { value.share() }
}

fn study(args: &StudyArgs, files: &Files) -> CommandResult {
    args.run.refuse_limits("a campaign")?;
    refuse_flags(&given_flags(&[("--card", !args.run.card.is_empty())]), "a campaign")?;
    let settings = args.run.settings()?;
    if let Some(rules) = settings.iter().find(|setting| fold(&setting.key) == "rules") {
        let error = rules.value.error("a study takes its rule sets from --rules");
        return Err(error.hint("write them as in --rules legacy,current").into());
    }
    let starter = Starter::open(&args.starter, &settings, files)?;
    let setups: Vec<_> = args.rules.iter().map(|rule_set| starter.under(rule_set)).try_collect()?;
    let outputs = args.output.outputs(files)?;
    args.run.start_threads()?;
    let seed = seed_or_new(args.run.seed)?;
    let study = progress::with_bar("Playing", seed, |sampler| Study::run(&setups, sampler, args.contracts))?;
    write_report(&outputs, &study)
}
