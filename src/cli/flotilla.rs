//! `sandtable flotilla`: starts a flotilla, keeps its roster, and reports on it.

use std::path::Path;

use itertools::Itertools;

use super::failure::CommandResult;
use super::files::Files;
use super::flotilla_args::{
    DEFAULT_FILE, FlotillaArgs, FlotillaCommand, FlotillaOrder, KeyArgs, NewFlotillaArgs,
};
use super::flotilla_attacks::{self, boat_and_result};
use super::options::{optional_flag_value, positional, seed_or_new, settings};
use super::output::write_report;
use super::save_file;
use crate::flotilla::{self, Flotilla, FlotillaSetup, FlotillaState, Order};
use crate::game::Line;
use crate::input::{Error, FILE_LIMIT, FileKind, Node, Result, argument};
use crate::interop::roster;
use crate::report::{self, Block, DiaryReport, FlotillaJournalReport, RosterReport};
use crate::text::fold;

pub fn run(FlotillaArgs { file, command }: &FlotillaArgs) -> CommandResult {
    let files = &Files::default();
    let path = file.as_deref().unwrap_or(Path::new(DEFAULT_FILE));
    let open = || save_file::open::<FlotillaSetup>(path, files);
    match command {
        FlotillaCommand::New(args) => start(args, path, files),
        FlotillaCommand::Status(output) => {
            let flotilla = open()?;
            write_report(&output.outputs(files)?, &RosterReport(flotilla.state()))
        }
        FlotillaCommand::Diary(output) => {
            let flotilla = open()?;
            write_report(&output.outputs(files)?, &DiaryReport(flotilla.state()))
        }
        FlotillaCommand::Log { last, output } => {
            let report = FlotillaJournalReport { flotilla: &open()?, count: last.unwrap_or(usize::MAX) };
            write_report(&output.outputs(files)?, &report)
        }
        FlotillaCommand::Attack(args) => flotilla_attacks::attack(args, path, files),
        FlotillaCommand::Roll(args) => flotilla_attacks::roll(args, path, files),
        FlotillaCommand::Record(args) => flotilla_attacks::record(args, path, files),
        FlotillaCommand::Order(command) => change(path, files, |flotilla| {
            Ok(flotilla.order(&read_order(command, flotilla.state(), files)?)?)
        }),
        FlotillaCommand::Undo { orders } => {
            change(path, files, |flotilla| save_file::undo(flotilla, *orders))
        }
    }
}

fn start(args: &NewFlotillaArgs, path: &Path, files: &Files) -> CommandResult {
    let settings = settings("--set", &args.set)?;
    let starter = match files.kind(&args.starter) {
        FileKind::Trials | FileKind::Workbook => {
            flotilla::starter_with_roster(&read_roster(Path::new(&args.starter), files)?, &settings, files)?
        }
        _ => flotilla::open_starter(&args.starter, &settings, files)?,
    };
    let (flotilla, _) = Flotilla::start(&starter, seed_or_new(args.seed)?)?;
    save_file::create(&flotilla, path, args.force, files, "lists its boats")?;
    let mut blocks = report::flotilla::status(flotilla.state()).blocks;
    blocks.push(Block::Text("Next: `attack BOAT`, or `set date=DATE war_period=N torpedo=N`.".to_owned()));
    save_file::print_news::<FlotillaSetup>(&[], blocks)
}

fn read_roster(path: &Path, files: &Files) -> Result<Vec<Node>> {
    if files.kind(path) == FileKind::Workbook {
        return Err(roster::is_a_workbook(&path.display().to_string()));
    }
    let missing =
        || Error::new(format!("there is no file `{}`", path.display())).hint("check the name and the folder");
    roster::read(files.read(path, FileKind::Trials, FILE_LIMIT)?.ok_or_else(missing)?)
}

/// Lets `work` change the saved flotilla. What it logs is printed only once the change is saved.
fn change(
    path: &Path,
    files: &Files,
    work: impl FnOnce(&mut Flotilla) -> CommandResult<Vec<Line>>,
) -> CommandResult {
    let (flotilla, lines) = save_file::change(path, files, work)?;
    save_file::print_news::<FlotillaSetup>(&lines, report::flotilla::standing(flotilla.state()))
}

fn read_order(command: &FlotillaOrder, state: &FlotillaState, files: &Files) -> Result<Order> {
    let boat = |name: &String| state.boat_named(&positional("boat", name));
    Ok(match command {
        FlotillaOrder::Correct { results, attack } => Order::Correct {
            attack: state.attack_numbered(optional_flag_value("attack", attack).as_ref())?,
            results: results.iter().map(|typed| boat_and_result(typed, state)).try_collect()?,
        },
        FlotillaOrder::Repair { boats, .. } => Order::Repair(boats.iter().map(boat).try_collect()?),
        FlotillaOrder::Add { name, keys } => Order::Add(boat_keys(keys, Some(name))?),
        FlotillaOrder::Change { boat: name, keys } => {
            Order::Change { boat: boat(name)?, keys: boat_keys(keys, None)? }
        }
        FlotillaOrder::Remove { boat: name } => Order::Remove(boat(name)?),
        FlotillaOrder::Import { roster } => Order::Import(read_roster(roster, files)?),
        FlotillaOrder::Set(KeyArgs { keys, set }) => {
            let typed = settings("", &[&keys[..], set].concat())?;
            Order::Set(
                typed
                    .into_iter()
                    .map(|setting| flotilla::with_house_rules_inline(setting, files))
                    .try_collect()?,
            )
        }
        FlotillaOrder::Advance { days } => Order::Advance { days: *days },
    })
}

/// Every value is plain text, and an empty one takes its key away. `name` is that of a new boat.
fn boat_keys(KeyArgs { keys, set }: &KeyArgs, name: Option<&String>) -> Result<Node> {
    let mut boat = positional("the boat", name.map_or("", String::as_str)).with_json(&serde_json::json!({}));
    if let Some(name) = name {
        boat.set(&["name".to_owned()], &positional("name", name), &[])?;
    }
    for typed in keys.iter().chain(set) {
        let place = positional("", typed);
        let (key, value) = typed
            .split_once('=')
            .ok_or_else(|| place.error("this has no =").hint("write KEY=VALUE, as in class=VIIC"))?;
        if boat.entry(&fold(key)).is_some() {
            return Err(place.error("this key is given twice").hint("keep one"));
        }
        boat.set(&[key.trim().to_owned()], &argument(typed, key, value), &[])?;
    }
    Ok(boat)
}
