//! `sandtable flotilla attack`, `roll` and `record`: the three ways of settling an attack.

use std::path::Path;

use itertools::Itertools;

use super::failure::CommandResult;
use super::files::Files;
use super::flotilla_args::{AttackArgs, EngagementArgs, RecordArgs, TableRollArgs};
use super::options::{PlayArgs, flag_value, positional, settings};
use super::output::{Output, write_each};
use super::resolve::FightRun;
use super::session::SessionHooks;
use super::{given_rolls, progress, save_file};
use crate::flotilla::{
    Engagement, Flotilla, FlotillaSetup, FlotillaState, Method, Order, TableRequest, TypedResult,
};
use crate::input::{Error, Result, argument};
use crate::report::tables::reading;
use crate::report::{AttackReport, FightResult};
use crate::scenario::{Setting, refuse_overruled};
use crate::text::shorten;

pub fn attack(args: &AttackArgs, path: &Path, files: &Files) -> CommandResult {
    let play = PlayArgs {
        trial: 1,
        ask: args.ask,
        dice: args.dice.clone(),
        side: Vec::new(),
        choose: None,
        step: args.step,
        short: false,
    };
    let is_watched = args.ask || args.step;
    enter(&args.common, is_watched, path, files, |flotilla, outputs| {
        let engagement = engage(&args.common, flotilla, &boats_named(&args.boats, flotilla.state())?, files)?;
        let hooks = SessionHooks { changes_files: true, ..SessionHooks::NONE };
        let fight = FightRun::new(&engagement.scenario, &play, outputs)?.fight(engagement.seed, hooks)?;
        let FightResult { own_rolls, outcome, account, log, .. } = fight;
        let method = if own_rolls.is_some() { Method::OwnDice } else { Method::Resolved };
        Ok(engagement.fought(method, &outcome, account, log)?)
    })
}

pub fn roll(args: &TableRollArgs, path: &Path, files: &Files) -> CommandResult {
    let tables = args.tables.as_ref().map(|name| files.tables(name)).transpose()?;
    enter(&args.common, false, path, files, |flotilla, _| {
        let engagement = engage(&args.common, flotilla, &boats_named(&args.boats, flotilla.state())?, files)?;
        let (at, own_dice) = (&settings("--at", &args.at)?, &given_rolls::split(args.dice.as_deref()));
        let request = TableRequest { tables: tables.as_ref(), at, own_dice, explain: reading::account };
        Ok(progress::with_bar("Making the table", engagement.seed, |sampler| {
            engagement.roll_on_tables(request, sampler, files)
        })?)
    })
}

pub fn record(args: &RecordArgs, path: &Path, files: &Files) -> CommandResult {
    enter(&args.common, false, path, files, |flotilla, _| {
        let state = flotilla.state();
        let Some(total) = &args.total else {
            let (boats, results): (Vec<_>, Vec<_>) =
                args.boats.iter().map(|typed| boat_and_result(typed, state)).collect::<Result<_>>()?;
            return Ok(engage(&args.common, flotilla, &boats, files)?.recorded(&results, Vec::new())?);
        };
        if args.boats.iter().any(|boat| boat.contains('=')) {
            return Err(Error::new("both a boat's own result and --total are given")
                .hint("give each boat's result, or only the boats and their total")
                .into());
        }
        let engagement = engage(&args.common, flotilla, &boats_named(&args.boats, state)?, files)?;
        Ok(engagement.recorded_as_totals(&TypedResult::read(&flag_value("total", total))?, Vec::new())?)
    })
}

/// Reads `BOAT=RESULT`.
pub fn boat_and_result(typed: &str, state: &FlotillaState) -> Result<(usize, TypedResult)> {
    let Some((boat, result)) = typed.rsplit_once('=') else {
        let hint =
            "write each as in U-47=\"3 ships, 23 tons, damaged\", with the quotation marks, or U-47=nothing";
        return Err(Error::new(format!("`{}` is not a boat with its result", shorten(typed))).hint(hint));
    };
    Ok((
        state.boat_named(&positional("boat", boat))?,
        TypedResult::read(&argument(typed, "the result", result))?,
    ))
}

/// Commas may stand between the names.
fn boats_named(typed: &[String], state: &FlotillaState) -> Result<Vec<usize>> {
    let boats_in = |text: &String| {
        let whole = positional("boat", text);
        state
            .boat_named(&whole)
            .map(|boat| vec![boat])
            .or_else(|_| whole.comma_separated().iter().map(|name| state.boat_named(name)).collect())
    };
    typed.iter().map(boats_in).flatten_ok().collect()
}

fn engage(args: &EngagementArgs, flotilla: &Flotilla, boats: &[usize], files: &Files) -> Result<Engagement> {
    let mut settings = files.settings(&args.run)?;
    settings.extend(
        args.target
            .iter()
            .map(|target| Setting { key: "target".to_owned(), value: flag_value("target", target) }),
    );
    refuse_overruled(&settings, &[], None, None)?;
    Engagement::new(flotilla.state(), boats, &settings, args.run.seed.unwrap_or(flotilla.next_seed()), files)
}

/// Has `settle` give an attack's order, saves that, and reports it. If it `is_watched`, the screen has shown its log.
fn enter(
    args: &EngagementArgs,
    is_watched: bool,
    path: &Path,
    files: &Files,
    settle: impl FnOnce(&Flotilla, &[Output]) -> CommandResult<Order>,
) -> CommandResult {
    args.run.refuse_limits("a flotilla")?;
    args.run.start_threads()?;
    let (flotilla, (order, outputs)) = save_file::change(path, files, |flotilla: &mut Flotilla| {
        let order = settle(flotilla, &args.output.outputs(files)?)?;
        flotilla.order(&order)?;
        // Settling it may have read files, which no output may replace.
        Ok((order, args.output.outputs(files)?))
    })?;
    let state = flotilla.state();
    save_file::after_saving::<FlotillaSetup>(write_each(&outputs, |output| {
        let has_log = !(args.short || is_watched && output.is_screen());
        let log = if has_log { order.log() } else { &[] };
        output.write_report(&AttackReport { state, index: state.attacks.len() - 1, log })
    }))
}
