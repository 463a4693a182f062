//! `sandtable war`: the odds of a war on a map, one war with its chronicle, and years of them.

use std::path::{Component, Path, PathBuf};

use itertools::Itertools;
use serde_json::{Value, json};

use super::failure::{CommandResult, note, print_stderr};
use super::files::Files;
use super::map::load_map;
use super::map_output::{InPlace, MapOutput, maps_and_reports};
use super::options::{RunArgs, flag_value, flag_values, seed_or_new, settings};
use super::output::write_each;
use super::replay::Replay;
use super::resolve::FightRun;
use super::session::SessionHooks;
use super::war_args::{WarCommand, WarFightArgs, WarHistoryArgs, WarNewArgs, WarOddsArgs, WarSides};
use super::{odds, starters};
use crate::analysis;
use crate::games::battle::Side;
use crate::games::war::{self, Chronicle, MAP_KEY, War};
use crate::input::{Error, FileKind, Node, Result, to_toml};
use crate::interop::fmg::{check_writable, write_chronicle};
use crate::report::{HistoryReport, OutputKind};
use crate::scenario::{Draft, SAMPLE_MAP_NAME, Scenario, Setting};
use crate::schema;
use crate::text::{count, fold, printable_json};

pub fn run(command: &WarCommand) -> CommandResult {
    let files = Files::default();
    match command {
        WarCommand::Odds(args) => report_odds(args, &files),
        WarCommand::Fight(args) => fight(args, &files),
        WarCommand::New(args) => save_scenario(args, &files),
        WarCommand::History(args) => history(args, &files),
    }
}

impl WarSides {
    fn flag_and_values(&self, side: Side) -> (&'static str, &[String]) {
        match side {
            Side::Attackers => ("attacker", &self.attacker),
            Side::Defenders => ("defender", &self.defender),
        }
    }

    /// Whether the file holds keys, or is the bundled scenario, and so is no map.
    fn is_scenario(&self, files: &Files) -> bool {
        let is_bundled = !Path::new(&self.file).exists() && fold(&self.file) == war::KIND.name;
        is_bundled
            || files.kind(&self.file) == FileKind::Keys && FileKind::named(&self.file) == Some(FileKind::Keys)
    }

    /// The scenario, or one that names the map, with what the flags give.
    fn draft(&self, files: &Files) -> Result<Draft> {
        let mut draft = if self.is_scenario(files) {
            Draft::open(&self.file, None, files)?
        } else {
            load_map(Path::new(&self.file), files)?;
            if let Some(side) = Side::ALL.into_iter().find(|&side| self.flag_and_values(side).1.is_empty()) {
                return Err(Error::new(format!("a war needs --{}", self.flag_and_values(side).0))
                    .hint("give a state's name or number; `sandtable map states` lists them"));
            }
            Draft::new(Node::from_json("the war", "", &json!({"game": war::KIND.name, MAP_KEY: self.file})))
        };
        if draft.kind()?.name != war::KIND.name {
            return Err(Error::new(format!("{} is not a war", self.file))
                .hint("name a map, or a scenario from `sandtable war new`"));
        }
        for side in Side::ALL {
            let (flag, values) = self.flag_and_values(side);
            if let Some(value) = Node::list_of(flag_values(flag, values)) {
                draft.set(&Setting { key: side.word().to_owned(), value }, files)?;
            }
        }
        if let Some(goal) = &self.goal {
            draft.set(&Setting { key: "goal".to_owned(), value: flag_value("goal", goal) }, files)?;
        }
        Ok(draft)
    }

    fn draft_for(&self, run: &RunArgs, files: &Files) -> Result<Draft> {
        let mut draft = self.draft(files)?;
        let given = [
            ("attackers", !self.attacker.is_empty()),
            ("defenders", !self.defender.is_empty()),
            ("goal", self.goal.is_some()),
        ];
        for setting in files.settings(run)? {
            let is_given_twice = given.contains(&(&fold(&setting.key), true))
                || fold(&setting.key) == MAP_KEY && !self.is_scenario(files);
            if is_given_twice {
                return Err(given_twice(&setting));
            }
            draft.set(&setting, files)?;
        }
        run.check_for(&draft, &[])?;
        Ok(draft)
    }

    /// The command that fights this war again from `file`, without writing anything.
    fn replay(&self, file: &str, run: &RunArgs, seed: u64) -> Replay {
        let sides = Side::ALL.map(|side| self.flag_and_values(side));
        let flags = sides.iter().flat_map(|(flag, values)| values.iter().map(move |value| (*flag, value)));
        let words = flags
            .chain(self.goal.iter().map(|goal| ("goal", goal)))
            .flat_map(|(flag, value)| [format!("--{flag}"), value.clone()]);
        Replay::new(
            "war fight",
            file,
            &words.collect_vec().iter().map(String::as_str).collect_vec(),
            run,
            seed,
        )
    }
}

fn given_twice(setting: &Setting) -> Error {
    setting.value.error(format!("`{}` is given twice", setting.key)).hint("leave out this --set")
}

fn war_of(scenario: &Scenario) -> &War {
    War::of(&*scenario.game).expect("its game has been checked")
}

/// The path of the map that a war's scenario names.
fn map_path(draft: &Draft) -> PathBuf {
    let name = draft.node().entry(MAP_KEY);
    let folder = name.and_then(|name| Path::new(name.place().file()?).parent()).unwrap_or(Path::new(""));
    folder.join(name.and_then(Node::as_text).unwrap_or_default())
}

fn report_odds(args: &WarOddsArgs, files: &Files) -> CommandResult {
    let scenario = args.sides.draft_for(&args.run, files)?.build(files)?;
    let seed = seed_or_new(args.run.seed)?;
    let replay = args.sides.replay(&args.sides.file, &args.run, seed);
    odds::report(&scenario, &args.sampling, &args.run, &args.output, files, seed, &replay)
}

fn fight(args: &WarFightArgs, files: &Files) -> CommandResult {
    let is_scenario = args.sides.is_scenario(files);
    let input = if is_scenario {
        map_path(&args.sides.draft_for(&args.run, files)?)
    } else {
        PathBuf::from(&args.sides.file)
    };
    let in_place = InPlace::lock(&input, args.in_place)?;
    let scenario = args.sides.draft_for(&args.run, files)?.build(files)?;
    let (maps, reports) = maps_and_reports(&args.output.output, files);
    let outputs = args.output.outputs_of(&[OutputKind::Report], &reports, files)?;
    let mut map_output = MapOutput::new(&input, &maps, in_place, args.output.force, files)?;
    let is_writable = match check_writable(&war_of(&scenario).rules.map) {
        Err(error) if map_output.is_wanted => return Err(error.into()),
        checked => checked.is_ok(),
    };
    let seed = seed_or_new(args.run.seed)?;
    args.run.start_threads()?;

    let run = FightRun::new(&scenario, &args.play, &outputs)?;
    let hooks = SessionHooks { changes_files: map_output.is_wanted, ..SessionHooks::NONE };
    let result = run.fight(seed, hooks)?;
    // The map is saved before the report is printed, so that a closed pipe cannot lose the result.
    if !hooks.changes_files && args.play.step && is_writable {
        map_output = MapOutput::asked(&input, files)?;
    }
    if map_output.is_wanted {
        let chronicle = result.account.as_ref().and_then(|account| account.details::<Chronicle>());
        map_output.save(&write_chronicle(chronicle.expect("a war has one"))?)?;
    }
    let backup = map_output.backup.as_ref().map(|backup| backup.to_string_lossy());
    let replay = match backup {
        Some(backup) if is_scenario => {
            args.sides.replay(&args.sides.file, &args.run, seed).with_setting(MAP_KEY, &backup)
        }
        backup => args.sides.replay(backup.as_deref().unwrap_or(&args.sides.file), &args.run, seed),
    };
    run.write_reports(&result, &replay)?;
    map_output.note_if_unchanged(result.luck.is_some() && is_writable);
    Ok(())
}

fn save_scenario(args: &WarNewArgs, files: &Files) -> CommandResult {
    if args.sides.is_scenario(files) {
        return Err(Error::new(format!("{} is a scenario already", args.sides.file))
            .hint("name a map")
            .into());
    }
    let scenario = args.sides.draft(files)?.build(files)?;
    let war = war_of(&scenario);
    let folder = args.save.output.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let mut keys = json!({"version": 1, "game": war::KIND.name, MAP_KEY: path_from(folder, Path::new(&args.sides.file))});
    for side in Side::ALL {
        keys[side.word()] = war
            .coalitions
            .named(side)
            .iter()
            .map(|&state| war.atlas().world.state_reference(state))
            .collect::<Value>();
    }
    if let Some(goal) = &args.sides.goal {
        keys["goal"] = goal.as_str().into();
    }
    if let Some(path) = &args.save.output {
        files.check_not_an_input(path, "write to another file")?;
    }
    let text = if args.save.is_json() {
        printable_json(format!("{keys:#}\n"))
    } else {
        let values = to_toml(&keys).expect("it has no null");
        schema::explained(&format!("# A war on a map.\n\n{values}"), &war::KIND)
    };
    starters::save_keys(&text, &args.save)
}

/// How a file in `folder` must name the `map`. It has `/` between its parts, which every system reads.
fn path_from(folder: &Path, map: &Path) -> String {
    let (Ok(folder), Ok(map)) = (folder.join(".").canonicalize(), map.canonicalize()) else {
        return if map.exists() { map.to_string_lossy().into_owned() } else { SAMPLE_MAP_NAME.to_owned() };
    };
    let shared = folder.components().zip(map.components()).take_while(|(one, other)| one == other).count();
    if shared == 0 {
        return map.to_string_lossy().into_owned();
    }
    let steps =
        folder.components().skip(shared).map(|_| Component::ParentDir).chain(map.components().skip(shared));
    steps.map(|step| step.as_os_str().to_string_lossy()).join("/")
}

fn history(args: &WarHistoryArgs, files: &Files) -> CommandResult {
    let in_place = InPlace::lock(&args.map, args.in_place)?;
    let map = load_map(&args.map, files)?;
    let years =
        args.years.iter().map(|years| Setting { key: "years".to_owned(), value: flag_value("years", years) });
    let given = years.chain(settings("--set", &args.set)?).collect_vec();
    if let Some(again) =
        given.iter().skip(1).find(|setting| args.years.is_some() && fold(&setting.key) == "years")
    {
        return Err(given_twice(again).into());
    }
    let plan = analysis::HistoryPlan::read(&given, files)?;
    let (maps, reports) = maps_and_reports(&args.output.output, files);
    let outputs = args.output.outputs_of(&[OutputKind::Report], &reports, files)?;
    let mut map_output = MapOutput::new(&args.map, &maps, in_place, args.output.force, files)?;
    if map_output.is_wanted {
        check_writable(&map)?;
    }
    let seed = seed_or_new(args.seed)?;
    let history = super::progress::with_bar("Fighting", seed, |sampler| plan.run(map, sampler))?;
    if map_output.is_wanted {
        map_output.save(&write_chronicle(&history.chronicle)?)?;
    }

    let years = args.years.iter().flat_map(|years| ["--years", years]).collect_vec();
    let run =
        RunArgs { set: args.set.clone(), seed: None, threads: None, limit: Vec::new(), card: Vec::new() };
    let replay = Replay::new(
        "war history",
        &map_output.backup.as_ref().unwrap_or(&args.map).to_string_lossy(),
        &years,
        &run,
        seed,
    );
    write_each(&outputs, |output| {
        output.write_report(&HistoryReport {
            history: &history,
            seed,
            replay: Some(replay.for_output(output)),
        })
    })?;
    if !outputs.iter().any(|output| output.is_stream()) {
        print_stderr(&format!(
            "{} in {}.\n",
            count(history.chronicle.wars.len() as u64, "war"),
            count(history.years() as u64, "year")
        ));
    }
    if !outputs.iter().any(|output| output.format.is_for_people) {
        history.notes.iter().for_each(|message| note(message));
    }
    map_output.note_if_unchanged(true);
    Ok(())
}
