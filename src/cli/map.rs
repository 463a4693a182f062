//! `sandtable map`

use std::path::Path;

use super::failure::{CommandResult, note};
use super::files::Files;
use super::map_args::{self as args, MapCommand, Sides};
use super::map_output::MapOutput;
use super::options::{RunArgs, seed_or_new};
use super::output::write_report;
use super::resolve::FightRun;
use super::session::SessionHooks;
use super::{odds, starters};
use crate::games::battle::{BattleRecord, BySide};
use crate::input::{Error, Result, Source, argument, parse};
use crate::interop::fmg::{Engagement, MapFile, World};
use crate::report::{OutputKind, RegimentsReport};
use crate::scenario::{Draft, Scenario};
use crate::text::{count, fold};

pub fn run(command: &MapCommand) -> CommandResult {
    let files = Files::default();
    match command {
        MapCommand::List(args) => list(args, &files),
        MapCommand::Odds(args) => args.sides.engage(&files, |engagement| {
            let (scenario, seed) = (scenario(engagement, &args.run, &files)?, seed_or_new(args.run.seed)?);
            let replay = args.sides.replay(&args.sides.map, &args.run, seed);
            odds::report(&scenario, &args.sampling, &args.run, &args.output, &files, seed, &replay)
        }),
        MapCommand::Fight(args) => args.sides.engage(&files, |engagement| fight(args, engagement, &files)),
        MapCommand::Scenario(args) => args.sides.engage(&files, |engagement| {
            let is_json = args.save.is_json();
            args.save
                .output
                .iter()
                .try_for_each(|path| files.check_not_an_input(path, "write to another file"))?;
            let text =
                if is_json { format!("{:#}\n", engagement.scenario()?) } else { scenario_text(engagement)? };
            starters::save(&text, &args.save)
        }),
        MapCommand::Repair(args) => repair(args, &files),
    }
}

fn open(path: &Path, files: &Files) -> Result<MapFile> {
    MapFile::open(&path.display().to_string(), files.whole(path)?)
}

fn read(file: &MapFile) -> Result<World<'_>> {
    let world = World::read(file)?;
    world.warnings().iter().for_each(|warning| note(warning));
    Ok(world)
}

fn list(args: &args::List, files: &Files) -> CommandResult {
    let file = open(&args.map, files)?;
    let world = read(&file)?;
    let states: Vec<_> =
        args.state.iter().map(|state| argument(&format!("--state {state}"), "state", state)).collect();
    let regiments = world.filtered(&states, args.name.as_deref())?;
    write_report(&args.output.outputs(files)?, &RegimentsReport { world: &world, regiments: &regiments })
}

impl Sides {
    fn flags(&self) -> BySide<(&'static str, &[String])> {
        BySide::new(("--attacker", &self.attacker), ("--defender", &self.defender))
    }

    fn engage(&self, files: &Files, work: impl FnOnce(&Engagement) -> CommandResult) -> CommandResult {
        let file = open(&self.map, files)?;
        let typed = BySide::from_fn(|side| {
            let (flag, names) = self.flags()[side];
            let are_codes =
                |name: &str| name.chars().all(|mark| mark.is_ascii_digit() || ":, ".contains(mark));
            let each =
                names.iter().flat_map(|name| name.splitn(if are_codes(name) { usize::MAX } else { 1 }, ','));
            each.map(|name| argument(&format!("{flag} {name}"), "regiment", name)).collect()
        });
        work(&Engagement::new(&read(&file)?, &typed)?)
    }

    /// The command that fights this battle on a map, and writes nothing.
    fn replay(&self, map: &Path, run: &RunArgs, seed: u64) -> String {
        let (map, BySide { attackers, defenders }) = (map.to_string_lossy(), self.flags());
        let sides = [attackers, defenders]
            .into_iter()
            .flat_map(|(flag, names)| names.iter().flat_map(move |name| [flag, name]));
        run.replay(&["map", "fight", &map].into_iter().chain(sides).collect::<Vec<_>>(), seed)
    }
}

fn scenario_text(engagement: &Engagement) -> Result<String> {
    let keys = toml::to_string(&engagement.scenario()?);
    let keys = keys.map_err(|_| {
        Error::new("a unit in this map's roster has no power")
            .hint("set it in the generator's military options")
    })?;
    Ok(format!("# A battle from a map. `sandtable new battle` explains every key.\n\n{keys}"))
}

/// The battle goes through the very text that `map scenario` saves, so the two cannot differ.
fn scenario(engagement: &Engagement, run: &RunArgs, files: &Files) -> Result<Scenario> {
    let mut draft = Draft::new(parse(Source::new("the map's battle", scenario_text(engagement)?))?);
    for setting in run.settings()? {
        if setting.key.rsplit('.').next().map(fold).as_deref() == Some("id") {
            return Err(setting
                .value
                .error("a regiment's id comes from the map")
                .hint("choose it with --attacker or --defender"));
        }
        draft.set(&setting, files)?;
    }
    draft.build(files)
}

fn fight(args: &args::Fight, engagement: &Engagement, files: &Files) -> CommandResult {
    let input = &args.sides.map;
    let scenario = scenario(engagement, &args.run, files)?;
    let (reports, copies): (Vec<_>, Vec<_>) = args.output.output.iter().cloned().partition(|path| {
        // A slip in a report's extension must not fetch a whole map.
        let is_a_map = path
            .extension()
            .is_none_or(|end| ["map", "gz", "bak"].iter().any(|one| end.eq_ignore_ascii_case(one)));
        path == Path::new("-") || !is_a_map && !files.has_read(path)
    });
    let outputs = args.output.outputs_of(&[OutputKind::Report], &reports, files)?;
    let mut saving = MapOutput::new(input, &copies, args.in_place, files)?;
    let seed = seed_or_new(args.run.seed)?;
    args.run.start_threads()?;

    let resolution = FightRun { scenario: &scenario, play: &args.play, outputs: &outputs };
    let host = SessionHooks {
        translate: &|order| engagement.translate(order),
        help: "A regiment of the map is added by its id or name, as in: add attackers 3:1",
        changes_files: !saving.maps.is_empty(),
    };
    let fought = resolution.fight(seed, host)?;
    let record = fought.account.as_ref().and_then(|account| account.details::<BattleRecord>());
    let record = record.ok_or_else(|| Error::new("only a battle can be fought on a map"))?;
    // The map comes first: a reader who closes the pipe must not cost the user the result.
    if !host.changes_files && args.play.step {
        saving = MapOutput::asked(input, files)?;
    }
    if !saving.maps.is_empty() {
        saving.save(&engagement.apply(record)?)?;
    }
    let before = saving.backup.as_ref().and_then(|backup| backup.path.as_ref()).unwrap_or(input);
    resolution.write_reports(&fought, &args.sides.replay(before, &args.run, seed))?;
    if saving.maps.is_empty() {
        let again = if fought.luck.is_some() {
            "; to keep this result, give the same seed and add -o NEW.map or --in-place"
        } else {
            ""
        };
        note(&format!("the map is unchanged{again}"));
    }
    Ok(())
}

fn repair(args: &args::Repair, files: &Files) -> CommandResult {
    let file = open(&args.map, files)?;
    let mut saving = MapOutput::new(&args.map, args.output.as_slice(), args.in_place, files)?;
    match file.changed_line_ends() {
        0 => note("this map's line ends are as they should be"),
        changed => note(&format!("mending {}", count(changed as u64, "line end"))),
    }
    if args.in_place && file.changed_line_ends() == 0 { Ok(()) } else { saving.save(&file.repaired()) }
}
