//! Hands libFuzzer's bytes to the reader that `READER` names. A reader may refuse them, but must not panic or hang.

#![no_main]

mod mutate;

use std::sync::{LazyLock, Mutex};

use sandtable::Scenario;
use sandtable::unstable::app::{Cache, FIGHTS, FILES, Host, Scripts};
use serde_json::{Value, json};

const TRIALS: &str = "odds,hits,result\n1:1,0,held\n1:1,2,fell\n2:1,3,fell\n2:1,1,held\n";

/// Stands in for the app: it offers one file, and keeps the file that the last call wrote.
struct FuzzHost<'a> {
    name: &'a str,
    bytes: &'a [u8],
    output: Mutex<Vec<u8>>,
    cache: Cache,
}

impl Host for FuzzHost<'_> {
    fn read(&self, _: usize, at: u64, buffer: &mut [u8]) -> usize {
        std::io::Read::read(&mut &self.bytes[at as usize..], buffer).unwrap()
    }

    fn give(&self, bytes: &[u8]) {
        *self.output.lock().unwrap() = bytes.to_vec();
    }

    fn progress(&self, _: f64) {}

    fn scripts(&self) -> Option<Scripts> {
        Some(Scripts::default())
    }

    fn cache(&self) -> &Cache {
        &self.cache
    }
}

impl<'a> FuzzHost<'a> {
    fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, output: Mutex::default(), cache: Cache::default() }
    }

    fn call(&self, name: &str, request: Value) -> Option<Value> {
        let files = json!([{"id": 0, "name": self.name, "size": self.bytes.len()}]).to_string();
        let answer =
            [FIGHTS, FILES].iter().find_map(|part| part.call(name, &request.to_string(), &files, self));
        match answer.expect("the call exists") {
            Ok(reply) => Some(serde_json::from_str(&reply).unwrap_or_default()),
            Err(problem) => {
                assert!(!problem.contains("not what the app stores"), "{name} was asked wrongly: {problem}");
                None
            }
        }
    }

    /// Checks that `call` accepts the file that the last call wrote.
    fn reopen(&self, call: &str, request: Value) -> Option<()> {
        let output = self.output.lock().unwrap();
        assert!(
            FuzzHost::new("made", &output).call(call, request).is_some(),
            "{call} refuses what was written"
        );
        Some(())
    }

    fn build(&self, layout: &str, dice: &str) -> Option<()> {
        let request = json!({"origin": {"from": "files"}, "layout": layout, "dice": dice, "budget": "", "trials": 1,
            "only": {}, "vary": [], "axes": [], "ignore": [], "results": [], "words": [], "round": true});
        self.call("build", request)?;
        self.reopen("look", look())
    }
}

fn look() -> Value {
    json!({"at": [], "seed": 1, "dice": []})
}

fn fight(setup: Value) -> Value {
    json!({"setup": setup, "seed": 1, "orders": ["run"]})
}

/// A bundled scenario's name, and then a `KEY=VALUE` on each line.
fn overrides(bytes: &[u8]) -> Option<()> {
    /// Each one rebuilds the scenario, so more would slow the fuzzing.
    const MAX_OVERRIDES: usize = 6;
    let mut lines = str::from_utf8(bytes).ok()?.lines();
    let mut scenario = Scenario::bundled(lines.next()?).ok()?;
    for (key, value) in lines.take(MAX_OVERRIDES).filter_map(|line| line.split_once('=')) {
        scenario = scenario.with(key, value).unwrap_or(scenario);
    }
    scenario.resolve(1, 1).ok().map(|fight| drop(fight.log()))
}

/// Dice notation. Whatever is accepted can be rolled, and a roll is a result that the exact odds have.
fn notation(bytes: &[u8]) -> Option<()> {
    let text = str::from_utf8(bytes).ok()?;
    drop(Scenario::bundled(text));
    let setup = json!({"game": "dice", "roll": text});
    let request = json!({"fight": fight(setup), "is_begun": false, "other": null, "trials": 1,
        "waits_for_exact": false, "bins": 10});
    let odds = FuzzHost::new("", &[]).call("odds", request)?;
    let rolled = Scenario::dice(text).expect("the app took it").resolve(1, 1).ok()?.number("result")?;
    if odds["is_exact"] == true {
        let chance = &odds["json"]["metrics"]["result"]["distribution"][rolled.to_string()];
        assert!(chance.is_number(), "{text} rolls {rolled}");
    }
    Some(())
}

fn scenario(file: FuzzHost) -> Option<()> {
    file.call("fight", fight(file.call("open", Value::Null)?)).map(drop)
}

/// Through the compiler, a logged fight, a brief solve, and trials if that gives up.
fn script(file: FuzzHost) -> Option<()> {
    let fight = fight(file.call("open", Value::Null)?);
    file.call("fight", fight.clone());
    let request =
        json!({"fight": fight, "is_begun": false, "trials": 3, "waits_for_exact": false, "bins": 10});
    file.call("odds", request).map(drop)
}

fn tables(file: FuzzHost) -> Option<()> {
    let view = file.call("look", look())?;
    let export = |format: &Value| file.call("export", json!({"format": format, "at": []}));
    for name_and_label in view["formats"].as_array().expect("the view lists the formats") {
        export(&name_and_label[0])?;
    }
    export(&"json".into())?;
    file.reopen("look", look())
}

fn map(file: FuzzHost) -> Option<()> {
    let listing = file.call("regiments", Value::Null)?;
    let regiments = listing["regiments"].as_array()?;
    let sides = json!({"attackers": [regiments.first()?["id"]], "defenders": [regiments.last()?["id"]]});
    file.call("apply", fight(file.call("engage", sides)?))?;
    file.reopen("regiments", Value::Null)
}

fn campaign(file: FuzzHost) -> Option<()> {
    file.call("campaign", json!({"do": "look"}))?;
    for order in [
        json!({"do": "advance", "days": 40}),
        json!({"do": "deploy", "force": "Charlie", "place": "Alpha:B2"}),
        json!({"do": "reinforce", "scenario": 1, "force": "Baker", "extra_support": 0, "instant": false}),
        json!({"do": "fight", "scenario": 1}),
        json!({"do": "undo"}),
    ] {
        file.call("campaign", order).and_then(|_| file.reopen("campaign", json!({"do": "look"})));
    }
    Some(())
}

/// The file is a save, a starter or a roster.
fn flotilla(file: FuzzHost) -> Option<()> {
    file.call("flotilla", json!({"do": "new", "seed": 1}))?;
    let save = file.output.lock().unwrap().clone();
    let file = FuzzHost::new("flotilla.json", &save);
    file.call("flotilla_report", json!("diary_page"));
    let plan = json!({"boats": ["U-1"], "keys": {}, "seed": 1, "has_own_dice": false, "is_by_rounds": false, "steps": []});
    for order in [
        json!({"do": "attack", "plan": plan}),
        json!({"do": "correct", "attack": 1, "results": [["U-1", "7+5+11, damaged"]]}),
        json!({"do": "undo"}),
    ] {
        file.call("flotilla", order).and_then(|_| file.reopen("flotilla", json!({"do": "look"})));
    }
    Some(())
}

fn read(bytes: &[u8]) -> Option<()> {
    static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER is set"));
    let layout = ["classic", "percentile", "crt"][bytes.len() % 3];
    match READER.as_str() {
        "overrides" => overrides(bytes),
        "scenarios" => scenario(FuzzHost::new("scenario.toml", bytes)),
        "scripts" => script(FuzzHost::new("game.rhai", bytes)),
        "dice" => FuzzHost::new("trials.csv", TRIALS.as_bytes()).build(layout, str::from_utf8(bytes).ok()?),
        "notation" => notation(bytes),
        "tables" => tables(FuzzHost::new("tables.json", bytes)),
        "maps" => map(FuzzHost::new("world.map", bytes)),
        "mekhq" => FuzzHost::new("save.cpnx", bytes).call("mekhq", json!([])).map(drop),
        "campaigns" => campaign(FuzzHost::new("campaign.json", bytes)),
        "flotillas" => flotilla(FuzzHost::new("flotilla", bytes)),
        "csv" => FuzzHost::new("trials.csv", bytes).build(layout, ""),
        other => panic!("there is no reader `{other}`"),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes);
});

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match mutate::mutated(&bytes[..size], seed as usize).filter(|new| new.len() <= max_size.min(bytes.len()))
    {
        Some(new) => {
            bytes[..new.len()].copy_from_slice(&new);
            new.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(bytes, size, max_size),
    }
});
