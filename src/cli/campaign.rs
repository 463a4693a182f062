//! `sandtable campaign`: starts a campaign, gives its orders, reports on it, and studies many.

use std::cell::RefCell;
use std::path::Path;

use itertools::Itertools;

use super::campaign_args::{
    CampaignArgs, CampaignCommand, DEFAULT_FILE, NewCampaignArgs, OrderCommand, ReinforceArgs, StarterArgs,
    StudyArgs,
};
use super::destination::terminal;
use super::failure::{CommandResult, Failure, note, print_stderr};
use super::files::Files;
use super::given_rolls::GivenRolls;
use super::options::{given_flags, optional_flag_value, positional, refuse_flags, seed_or_new, settings};
use super::output::write_report;
use super::output_args::OutputArgs;
use super::player::PlayerDice;
use super::save_file::{self, open};
use super::{interrupt, progress};
use crate::analysis::{SaveChoices, Study, starter_from_save};
use crate::campaign::{Campaign, CampaignSetup, CampaignState, Grade, Order, OrderAdvice, Starter};
use crate::game::Line;
use crate::games::reinforcement::Role;
use crate::input::{Error, FileKind, Node, Result, number};
use crate::journal::dates::days_after;
use crate::odds::{Progress, Sampler};
use crate::report::{self, Block, CallRankingReport, CampaignStatusReport, JournalReport, OrderAdviceReport};
use crate::scenario::Setting;
use crate::text::fold;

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
        CampaignCommand::Advise { place, output } => advise(&open(file, &files)?, place, output, &files),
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
        CampaignCommand::Undo { orders } => {
            change(file, &files, |campaign| save_file::undo(campaign, *orders))
        }
        CampaignCommand::Auto { days } => auto(*days, file, &files),
        CampaignCommand::Study(args) => study(args, &files),
    }
}

fn open_starter(args: &StarterArgs, settings: &[Setting], files: &Files) -> Result<Starter> {
    let name = &args.starter;
    if files.kind(name) != FileKind::MekhqSave {
        let for_saves = [("--contract", args.contract.is_some()), ("--forces", args.forces.is_some())];
        refuse_flags(&given_flags(&for_saves), "a starter, and is for a MekHQ save")?;
        return Starter::open(name, settings, files);
    }
    let choices = SaveChoices {
        contract: optional_flag_value("contract", &args.contract),
        forces: args.forces.as_deref(),
    };
    starter_from_save(name, files.whole(Path::new(name), FileKind::MekhqSave)?, choices, settings, files)
}

fn start(args: &NewCampaignArgs, path: &Path, files: &Files) -> CommandResult {
    let starter = open_starter(&args.start, &settings("--set", &args.set)?, files)?;
    let (campaign, lines) = Campaign::new(&starter, seed_or_new(args.seed)?)?;
    save_file::create(&campaign, path, args.force, files, "draws its sectors")?;
    print_news(&campaign, &lines, report::campaign::notes(&campaign))
}

fn advise(campaign: &Campaign, place: &[String], output: &OutputArgs, files: &Files) -> CommandResult {
    let (setup, state, outputs) = (&campaign.setup, campaign.state(), output.outputs(files)?);
    let places = if place.is_empty() {
        state.places_to_advise_on().collect()
    } else {
        vec![state.place_named(&positional("place", &place.join(" ")))?]
    };
    let advice = progress::with_bar("Advising", 0, |Sampler { progress, .. }| {
        progress.expect(places.len() as u64);
        let for_each = places.iter().map(|&(sector, hex)| OrderAdvice::new(setup, state, sector, hex));
        for_each.inspect(|_| progress.advance(1)).collect::<Result<Vec<_>>>()
    })?;
    write_report(&outputs, &OrderAdviceReport { campaign, advice: &advice })
}

fn rank_forces(args: &ReinforceArgs, campaign: &Campaign, files: &Files) -> CommandResult {
    let (state, by_turn) = (campaign.state(), args.in_time.by_turn());
    let scenario_id = state.scenario_named(&positional("scenario", &args.scenario))?;
    let candidates =
        state.ranking(&campaign.setup, scenario_id, args.extra_support, args.instant, by_turn)?;
    let scenario = &state.scenarios[state.scenario_index(scenario_id)?];
    let report = CallRankingReport {
        scenario_id,
        support_points: state.support_points,
        candidates: &candidates,
        by_turn,
        advice: OrderAdviceReport {
            campaign,
            advice: &[OrderAdvice::new(&campaign.setup, state, scenario.sector, scenario.hex)?],
        },
    };
    write_report(&args.output.outputs(files)?, &report)
}

/// Lets `work` change the saved campaign. What it logs is printed only once the change is saved.
fn change(
    path: &Path,
    files: &Files,
    work: impl FnOnce(&mut Campaign) -> CommandResult<Vec<Line>>,
) -> CommandResult {
    let (campaign, lines) = save_file::change(path, files, work)?;
    print_news(&campaign, &lines, Vec::new())
}

/// Prints what has just happened and been saved, then the `notes`, and then what to do next.
fn print_news(campaign: &Campaign, lines: &[Line], mut notes: Vec<Block>) -> CommandResult {
    match what_next(campaign) {
        Ok(next) => notes.extend(next),
        Err(error) => return save_file::after_saving::<CampaignSetup>(Err(error.into())),
    }
    save_file::print_news::<CampaignSetup>(lines, notes)
}

/// What each scenario needs, and the advice for the most urgent battle.
fn what_next(campaign: &Campaign) -> Result<Vec<Block>> {
    let mut blocks = report::campaign::next_steps(campaign);
    if let Some((sector, hex)) = campaign.state().places_to_advise_on().next() {
        let advice = OrderAdvice::new(&campaign.setup, campaign.state(), sector, hex)?;
        blocks.push(Block::Heading("Advice".to_owned()));
        blocks.extend(report::order_advice::verdict(campaign, &advice));
        blocks.push(Block::Aside("`advise` gives the chance to win with every force.".to_owned()));
    }
    Ok(blocks)
}

/// An interruption ends it at the close of a day, and the days that have been played are saved.
fn auto(days: i32, path: &Path, files: &Files) -> CommandResult {
    let mut no_deadline = None;
    let (campaign, lines) = save_file::change(path, files, |campaign| {
        no_deadline = Some(interrupt::NoDeadline::begin());
        progress::with_bar("Playing", 0, |sampler| play_by_policy(campaign, days, sampler.progress))
    })?;
    drop(no_deadline);
    if interrupt::has_stopped_trials() {
        note(&format!("interrupted: the days that were played are saved, up to {}", campaign.state().today));
        return Err(Failure::Interrupted);
    }
    print_news(&campaign, &lines, Vec::new())
}

/// Gives the orders that the study's policy advises, until `days` have passed or the contract ends.
fn play_by_policy(campaign: &mut Campaign, days: i32, progress: &dyn Progress) -> CommandResult<Vec<Line>> {
    let first_day = campaign.state().today;
    let last_day = days_after(first_day, days);
    progress.expect((last_day.min(campaign.setup.contract.end) - first_day).get_days().unsigned_abs().into());
    let mut lines = Vec::new();
    loop {
        let order = campaign.order_by_policy();
        lines.extend(campaign.give(&order, &mut campaign.dice(), &mut |_| {})?);
        if campaign.state().today >= last_day || campaign.state().success.is_some() {
            return Ok(lines);
        }
        if matches!(order, Order::Advance { .. }) {
            progress.advance(1);
            if progress.is_interrupted() {
                return Ok(lines);
            }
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
    let starter = open_starter(&args.start, &settings, files)?;
    let setups: Vec<_> = args.rules.iter().map(|rule_set| starter.under(rule_set)).try_collect()?;
    let outputs = args.output.outputs(files)?;
    args.run.start_threads()?;
    let seed = seed_or_new(args.run.seed)?;
    let study = progress::with_bar("Playing", seed, |sampler| Study::run(&setups, sampler, args.contracts))?;
    write_report(&outputs, &study)
}
