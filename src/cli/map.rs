//! `sandtable map`: lists a map's regiments, fights battles between them, and repairs its line ends.

use std::path::Path;
use std::sync::Arc;

use super::failure::{CommandResult, note};
use super::files::Files;
use super::map_args::{
    MapCommand, MapFightArgs, MapListArgs, MapOddsArgs, MapRepairArgs, MapScenarioArgs, MapSides,
    MapStatesArgs,
};
use super::map_output::{InPlace, MapOutput, maps_and_reports};
use super::options::{RunArgs, flag_value, flag_values, refuse_flags, seed_or_new};
use super::output::write_report;
use super::replay::Replay;
use super::resolve::FightRun;
use super::session::SessionHooks;
use super::{map_by_hand, odds, starters};
use crate::games::battle::{BySide, Side};
use crate::input::{FileKind, Node, Result, argument};
use crate::interop::fmg::{MapBattle, battle_record, count_changed_line_ends, repair_line_ends};
use crate::report::{OutputKind, RegimentsReport, StatesReport};
use crate::scenario::Scenario;
use crate::text::{count, printable_json};
use crate::world::LoadedMap;
use crate::world::{MapFile, World};

pub fn run(command: &MapCommand) -> CommandResult {
    let files = Files::default();
    match command {
        MapCommand::List(args) => list(args, &files),
        MapCommand::States(args) => list_states(args, &files),
        MapCommand::Move(args) => map_by_hand::move_regiments(args, &files),
        MapCommand::Give(args) => map_by_hand::give_burgs(args, &files),
        MapCommand::Losses(args) => map_by_hand::take_losses(args, &files),
        MapCommand::Odds(args) => report_odds(args, &files),
        MapCommand::Fight(args) => fight(args, &files),
        MapCommand::Scenario(args) => save_scenario(args, &files),
        MapCommand::Repair(args) => repair(args, &files),
    }
}

/// Reads a map, and prints its warnings.
pub fn load_map(path: &Path, files: &Files) -> Result<Arc<LoadedMap>> {
    let map = files.map_at(path)?;
    for warning in map.warnings() {
        match warning.command_hint {
            Some(hint) => note(&format!("{}; {hint}", warning.message)),
            None => note(&warning.message),
        }
    }
    Ok(map)
}

fn list(args: &MapListArgs, files: &Files) -> CommandResult {
    let map = load_map(&args.map, files)?;
    let world = map.world();
    let regiments = world.filter_regiments(&flag_values("state", &args.state), args.name.as_deref())?;
    write_report(&args.output.outputs(files)?, &RegimentsReport { world, regiments: &regiments })
}

fn list_states(args: &MapStatesArgs, files: &Files) -> CommandResult {
    let map = load_map(&args.map, files)?;
    let outputs = args.output.outputs(files)?;
    if args.cells && outputs.iter().all(|output| output.format.is_for_people) {
        refuse_flags(&["--cells"], "a report that is not JSON")?;
    }
    write_report(
        &outputs,
        &StatesReport { atlas: map.atlas()?, with_cells: args.cells, with_burgs: args.burgs },
    )
}

/// Such as `1:0`, or `1:0b` where two regiments share that id.
fn looks_like_an_id(text: &str) -> bool {
    let numbers = text.trim().trim_end_matches(|letter: char| letter.is_ascii_lowercase());
    numbers.contains(':')
        && numbers.chars().all(|character| character.is_ascii_digit() || ": ".contains(character))
}

impl MapSides {
    /// A side's flag, and the values that were given for it.
    fn flag_and_values(&self, side: Side) -> (&'static str, &[String]) {
        match side {
            Side::Attackers => ("--attacker", &self.attacker),
            Side::Defenders => ("--defender", &self.defender),
        }
    }

    fn typed_regiments(&self, side: Side) -> Vec<Node> {
        let (flag, values) = self.flag_and_values(side);
        let mut regiments = Vec::new();
        for value in values {
            // Commas separate ids, as in `1:0,1:2`. A name may have a comma of its own, so it is not split.
            let is_ids = value.split(',').all(looks_like_an_id);
            let names = if is_ids { value.split(',').collect() } else { vec![value.as_str()] };
            regiments
                .extend(names.into_iter().map(|name| argument(&format!("{flag} {name}"), "regiment", name)));
        }
        regiments
    }

    fn battle(&self, files: &Files) -> Result<MapBattle> {
        let battle =
            MapBattle::new(load_map(&self.map, files)?, &BySide::from_fn(|side| self.typed_regiments(side)))?;
        match &self.at {
            Some(place) => battle.fought_at(&flag_value("at", place)),
            None => Ok(battle),
        }
    }

    /// The command that fights this battle again on `map`, without writing anything.
    fn replay(&self, map: &Path, run: &RunArgs, seed: u64) -> Replay {
        let mut words = Vec::new();
        for side in Side::ALL {
            let (flag, values) = self.flag_and_values(side);
            for value in values {
                words.extend([flag, value]);
            }
        }
        words.extend(self.at.iter().flat_map(|place| ["--at", place]));
        Replay::new("map fight", &map.to_string_lossy(), &words, run, seed)
    }
}

fn scenario_of(battle: &MapBattle, run: &RunArgs, files: &Files) -> Result<Scenario> {
    let draft = battle.draft_with(&files.settings(run)?, files)?;
    run.check_for(&draft, &[])?;
    draft.build(files)
}

fn report_odds(args: &MapOddsArgs, files: &Files) -> CommandResult {
    let scenario = scenario_of(&args.sides.battle(files)?, &args.run, files)?;
    let seed = seed_or_new(args.run.seed)?;
    let replay = args.sides.replay(&args.sides.map, &args.run, seed);
    odds::report(&scenario, &args.sampling, &args.run, &args.output, files, seed, &replay)
}

fn save_scenario(args: &MapScenarioArgs, files: &Files) -> CommandResult {
    let battle = args.sides.battle(files)?;
    if let Some(path) = &args.save.output {
        files.check_not_an_input(path, "write to another file")?;
    }
    let text = if args.save.is_json() {
        printable_json(format!("{:#}\n", battle.scenario_json()?))
    } else {
        battle.scenario_toml()?
    };
    starters::save_keys(&text, &args.save)
}

fn fight(args: &MapFightArgs, files: &Files) -> CommandResult {
    let input = &args.sides.map;
    let in_place = InPlace::lock(input, args.in_place)?;
    let battle = args.sides.battle(files)?;
    let scenario = scenario_of(&battle, &args.run, files)?;
    let (copies, reports) = maps_and_reports(&args.output.output, files);
    let outputs = args.output.outputs_of(&[OutputKind::Report], &reports, files)?;
    let mut map_output = MapOutput::new(input, &copies, in_place, args.output.force, files)?;
    let is_writable = can_write_result(&battle, &scenario, map_output.is_wanted, args.play.step)?;
    if args.capture {
        battle.map().atlas()?;
    }
    let seed = seed_or_new(args.run.seed)?;
    args.run.start_threads()?;

    let run = FightRun::new(&scenario, &args.play, &outputs)?;
    let hooks = SessionHooks {
        translate: &|order| battle.expand_order(order),
        help: "A regiment of the map is added by its id or name, as in: add attackers 3:1",
        changes_files: map_output.is_wanted,
    };
    let result = run.fight(seed, hooks)?;
    let record = battle_record(result.account.as_ref())?;
    // The map is saved before the report is printed, so that a closed pipe cannot lose the result.
    if !hooks.changes_files && args.play.step && is_writable {
        map_output = MapOutput::asked(input, files)?;
    }
    if map_output.is_wanted && args.capture {
        let changes = battle.with_field_taken(record)?;
        map_output.save(&changes.write()?)?;
        map_by_hand::tell(&changes);
    } else if map_output.is_wanted {
        map_output.save(&battle.write_result(record)?)?;
    }
    let original = map_output.backup.as_ref().unwrap_or(input);
    run.write_reports(&result, &args.sides.replay(original, &args.run, seed))?;
    // A fight with orders in it has no luck figure, and its seed alone would not repeat it.
    map_output.note_if_unchanged(result.luck.is_some() && is_writable);
    Ok(())
}

/// Whether the result can be written. If not, that is an error when a map was asked for, and is said at once
/// to a player who would otherwise be asked for one at the end.
fn can_write_result(
    battle: &MapBattle,
    scenario: &Scenario,
    is_asked_for: bool,
    is_stepped: bool,
) -> Result<bool> {
    match battle.check_writable(scenario) {
        Ok(()) => Ok(true),
        Err(error) if is_asked_for => Err(error),
        Err(error) => {
            if is_stepped {
                note(error.cause());
            }
            Ok(false)
        }
    }
}

/// It works even on a map that has no regiments.
fn repair(args: &MapRepairArgs, files: &Files) -> CommandResult {
    let in_place = InPlace::lock(&args.map, args.write.in_place)?;
    let file = MapFile::open(&args.map.display().to_string(), files.whole(&args.map, FileKind::Map)?)?;
    if file.is_newer_than_known() {
        // Only a world that can be read shows that the sections are where they were.
        World::read(&file)?;
    }
    let mut map_output =
        MapOutput::new(&args.map, args.write.output.as_slice(), in_place, args.write.force, files)?;
    let changed = count_changed_line_ends(&file);
    match changed {
        0 => note("this map's line ends are as they should be"),
        _ => note(&format!("repairing {}", count(changed as u64, "line end"))),
    }
    if args.write.in_place && changed == 0 { Ok(()) } else { map_output.save(&repair_line_ends(&file)) }
}
