mod advice;
mod campaigns;
mod choices;
mod flotilla;
mod games;
mod labels;
mod tables;
mod wars;

use std::io::Read;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::*;
use crate::games::script::Scripts;

/// A file that comes with a call: its id, its name and its text.
type Upload<'a> = (u64, &'a str, &'a str);

#[derive(Default)]
struct Worker {
    cache: Cache,
    files: Mutex<Vec<String>>,
    reads: AtomicUsize,
    /// The last file that a call made.
    made: Mutex<String>,
    /// One for each time that a script's game is built.
    script_requests: AtomicUsize,
}

impl Host for Worker {
    fn read(&self, file: usize, offset: u64, buffer: &mut [u8]) -> usize {
        self.reads.fetch_add(1, Ordering::Relaxed);
        (&self.files.lock().unwrap()[file].as_bytes()[offset as usize..]).read(buffer).unwrap()
    }

    fn give(&self, bytes: &[u8]) {
        *self.made.lock().unwrap() = String::from_utf8_lossy(bytes).into_owned();
    }

    fn progress(&self, _: f64) {}

    fn scripts(&self) -> Option<Scripts> {
        self.script_requests.fetch_add(1, Ordering::Relaxed);
        Some(Scripts::default())
    }

    fn cache(&self) -> &Cache {
        &self.cache
    }
}

impl Worker {
    fn ask(&self, name: &str, ask: &Value, files: &[Upload]) -> std::result::Result<Value, Value> {
        *self.files.lock().unwrap() = files.iter().map(|(.., text)| text.to_string()).collect();
        let infos: Value = files
            .iter()
            .map(|(id, name, text)| json!({"id": id, "name": name, "size": text.len()}))
            .collect();
        let call = |part: &Part| part.call(name, &ask.to_string(), &infos.to_string(), self);
        let parse = |text: String| serde_json::from_str(&text).unwrap();
        [FIGHTS, FILES].iter().find_map(call).unwrap().map(parse).map_err(parse)
    }

    /// How many reads from files there have been since this was last asked.
    fn new_reads(&self) -> usize {
        self.reads.swap(0, Ordering::Relaxed)
    }
}

fn ask(name: &str, ask: &Value) -> std::result::Result<Value, Value> {
    Worker::default().ask(name, ask, &[])
}

/// The file that a call makes.
fn make(name: &str, ask: &Value, files: &[Upload]) -> std::result::Result<String, Value> {
    let worker = Worker::default();
    worker.ask(name, ask, files)?;
    Ok(worker.made.into_inner().unwrap())
}

#[test]
fn a_worker_builds_a_game_once_for_a_set_up() {
    let worker = Worker::default();
    let builds = || worker.script_requests.load(Ordering::Relaxed);
    let mut setup = ask("catalog", &Value::Null).unwrap()["starters"]["script"].take();

    let first = worker.ask("check", &setup, &[]).unwrap();
    assert_eq!(builds(), 1);
    assert_eq!(worker.ask("check", &setup, &[]).unwrap(), first);
    assert_eq!(builds(), 1);

    setup["script"] = "not a script".into();
    assert!(worker.ask("check", &setup, &[]).is_err());
}

#[test]
fn a_set_up_holds_its_house_rules_and_needs_no_file() {
    let worker = Worker::default();
    let mut setup = ask("catalog", &Value::Null).unwrap()["starters"]["convoy"].take();
    setup["house_rules"] = "rules.toml".into();
    assert_eq!(ask("check", &setup).unwrap_err()["cause"], "there is no file `rules.toml`");

    let files = [(1, "a.json", &*setup.to_string()), (2, "rules.toml", "promotion.tons = 30")];
    let opened = worker.ask("open", &Value::Null, &files).unwrap();
    assert_eq!(opened["house_rules"], json!({"promotion": {"tons": 30}}));
    ask("check", &opened).unwrap();
}

#[test]
fn a_worker_reads_a_map_once_and_never_mistakes_another_for_it() {
    let worker = Worker::default();
    let map = include_str!("../../tests/fixtures/isles.map");
    let listed = worker.ask("regiments", &Value::Null, &[(1, "a.map", map)]).unwrap();
    assert!(worker.new_reads() > 0);
    worker.ask("engage", &json!({"attackers": ["1:0"], "defenders": ["3:0"]}), &[(1, "a.map", map)]).unwrap();
    assert_eq!(worker.new_reads(), 0);

    let edited = map.replace("Guard", "Gourd");
    assert_ne!(worker.ask("regiments", &Value::Null, &[(2, "a.map", &edited)]).unwrap(), listed);
}

#[test]
fn a_battle_belongs_to_any_map_that_has_its_regiments_as_they_entered_it() {
    let map = include_str!("../../tests/fixtures/isles.map");
    let on_map = |name: &str, ask: &Value| Worker::default().ask(name, ask, &[(1, "a.map", map)]);
    let setup = on_map("engage", &json!({"attackers": ["1:0"], "defenders": ["3:0"]})).unwrap();
    let check = |setup: &Value, orders: &[&str]| {
        on_map("writable", &json!({"setup": setup, "seed": 1, "orders": orders}))
    };
    assert_eq!(check(&setup, &[]).unwrap(), json!({"on_map": ["1:0", "3:0"], "made_up": []}));
    assert_eq!(check(&setup, &["add attackers Levy infantry=9"]).unwrap()["made_up"], json!(["Levy"]));

    let cause = |setup: &Value| check(setup, &[]).unwrap_err()["cause"].to_string();
    let mut recounted = setup.clone();
    recounted["attackers"][0]["units"]["infantry"] = 9000.into();
    assert!(cause(&recounted).contains("has other units"));
    let mut replaced = setup;
    replaced["defenders"] = json!([{"name": "Levy", "units": {"infantry": 9}}]);
    assert!(cause(&replaced).contains("none of the defenders is from this map"));
}

#[test]
fn an_opened_scenario_is_spelled_as_the_forms_know_it() {
    let open = |text| Worker::default().ask("open", &Value::Null, &[(1, "a.toml", text)]).unwrap();
    let convoy = "Game = 'Convoy'\nTarget = 'c1'\n'War period' = 2\ntorpedo = 0\n[Boats]\nRating = '4-2-3'";
    assert_eq!(
        open(convoy),
        json!({"game": "convoy", "target": "c1", "war_period": 2, "torpedo": 0, "boats": [{"class": "4-2-3"}]})
    );
    let battle = "game = 'battle'\nattackers = { Name = 'A', Units = { Infantry = 5 } }\n\
        defenders = [{ name = 'D', units = { archers = 5 } }]\nterrain.Walls = true";
    assert_eq!(open(battle)["attackers"], json!([{"name": "A", "units": {"Infantry": 5}}]));
    assert_eq!(open(battle)["terrain"], json!({"walls": true}));
}

#[test]
fn an_opened_scenario_has_the_values_that_the_forms_list() {
    let open = |text: &str| Worker::default().ask("open", &Value::Null, &[(1, "a.toml", text)]).unwrap();
    let armies =
        "attackers = { name = 'A', units.infantry = 5 }\ndefenders = { name = 'D', units.archers = 5 }";
    let terrain =
        |keys: &str| open(&format!("game = 'battle'\n{armies}\nterrain = {{ {keys} }}"))["terrain"].take();
    assert_eq!(
        terrain("biome = 6, walls = 'yes'"),
        json!({"biome": "temperate_deciduous_forest", "walls": true})
    );
    assert_eq!(terrain("biome = 13"), json!({"biome": 13}));
    let call = open("game = 'reinforcement'\nrole = 'Patrol'\nunits.walk = '+5'");
    assert_eq!((&call["role"], &call["units"][0]["walk"]), (&json!("scout"), &json!(5)));
}

#[test]
fn a_boats_name_is_in_the_summary_in_its_result_and_on_its_counter() {
    let mut setup = ask("catalog", &Value::Null).unwrap()["starters"]["convoy"].take();
    setup["boats"][0]["name"] = "U-96".into();
    let fight = ask("fight", &json!({"setup": setup, "seed": 1, "orders": ["next"]})).unwrap();
    assert!(
        fight["summary"].as_str().unwrap().starts_with("One VIIC (4-2-3, skipper +1) called U-96 against")
    );
    assert_eq!(fight["boats"][0]["name"], "U-96");
    let columns = fight["boards"][1]["panels"].as_array().unwrap();
    let mut counters = columns.iter().flat_map(|column| column["counters"].as_array().unwrap());
    assert_eq!(counters.find(|counter| counter["is_own"] == true).unwrap()["name"], "U-96");
}

#[test]
fn a_stored_fight_that_is_now_decided_sooner_still_opens() {
    let army = |infantry: u32| json!([{"name": "R", "units": {"infantry": infantry}}]);
    let setup =
        json!({"game": "battle", "rout_iterations": 99, "attackers": army(1000), "defenders": army(1)});
    let orders = ["run", "next", "rename Long Day", "morale d 5"];
    let stored = json!({"setup": setup, "seed": 1, "orders": orders, "seen": {"iterations": 99}});
    let fight = ask("fight", &stored).unwrap();
    assert_eq!((&fight["can_go_on"], &fight["boards"][1]["title"]), (&json!(false), &json!("Long Day")));
    assert!(fight["warnings"][0].as_str().unwrap().contains("another version"));
    let undone = ask("fight", &json!({"setup": setup, "seed": 1, "orders": orders[..2]})).unwrap();
    assert_eq!(undone["rounds"], fight["rounds"]);
    let just_given =
        ask("fight", &json!({"setup": setup, "seed": 1, "orders": orders, "has_new_order": true}));
    assert!(just_given.unwrap_err().to_string().contains("wiped out"));
}

#[test]
fn every_option_of_every_form_is_one_that_its_game_takes() {
    let catalog = ask("catalog", &Value::Null).unwrap();
    for (form, game, within) in [
        ("convoy", "convoy", ""),
        ("boat", "convoy", "/boats/0"),
        ("battle", "battle", ""),
        ("regiment", "battle", "/defenders/1"),
        ("call", "reinforcement", ""),
        ("unit", "reinforcement", "/units/0"),
    ] {
        let fields = ["main", "more"].map(|part| catalog["forms"][form][part].as_array().unwrap());
        // A force of one unit cannot have it carried.
        for field in fields.into_iter().flatten().filter(|field| field["key"] != "carried") {
            let input = &field["input"];
            let values = match input["kind"].as_str().unwrap() {
                "choice" => {
                    input["options"].as_array().unwrap().iter().map(|option| option[0].clone()).collect()
                }
                "whole" => vec![input["least"].clone()],
                "flag" => vec![true.into()],
                _ => vec!["2".into()],
            };
            for value in values.into_iter().filter(|value| value != "") {
                let mut setup = catalog["starters"][game].clone();
                *field["key"]
                    .as_str()
                    .unwrap()
                    .split('.')
                    .fold(setup.pointer_mut(within).unwrap(), |table, key| &mut table[key]) = value;
                assert!(ask("check", &setup).is_ok(), "{setup}");
            }
        }
    }
}

#[test]
fn a_field_that_inherits_its_value_says_which_and_steps_from_it() {
    let catalog = ask("catalog", &Value::Null).unwrap();
    let field = |form: &str, key: &str| {
        catalog["forms"][form]["more"].as_array().unwrap().iter().find(|field| field["key"] == key).unwrap()
    };
    assert_eq!(field("battle", "max_iterations")["input"]["start"], 100);
    assert_eq!(field("convoy", "doctrine.parcel")["input"]["start"], 4);
    assert!(field("convoy", "doctrine.target_defense")["help"].as_str().unwrap().ends_with(": No."));
}

#[test]
fn a_problem_names_its_field() {
    let mut setup = ask("catalog", &Value::Null).unwrap()["starters"]["battle"].take();
    setup["defenders"][1]["units"]["cavalry"] = "lots".into();
    assert_eq!(ask("check", &setup).unwrap_err()["key"], "defenders.1.units.cavalry");
}
