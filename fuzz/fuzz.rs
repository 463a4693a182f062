//! Hands libFuzzer's bytes to the reader that `READER` names. Any answer will do but a panic or a hang.

#![no_main]

mod mangle;

use std::sync::{LazyLock, Mutex};

use sandtable::Scenario;
use sandtable::unstable::app::{Cache, FIGHTS, FILES, Host, Scripts};
use serde_json::{Value, json};

const TRIALS: &str = "odds,hits,result\n1:1,0,held\n1:1,2,fell\n2:1,3,fell\n2:1,1,held\n";

/// A file, and what the last call has made of it.
struct Upload<'a> {
    name: &'a str,
    bytes: &'a [u8],
    made: Mutex<Vec<u8>>,
    cache: Cache,
}

impl Host for Upload<'_> {
    fn read(&self, _: usize, at: u64, buffer: &mut [u8]) -> usize {
        std::io::Read::read(&mut &self.bytes[at as usize..], buffer).unwrap()
    }

    fn give(&self, bytes: &[u8]) {
        *self.made.lock().unwrap() = bytes.to_vec();
    }

    fn progress(&self, _: f64) {}

    fn scripts(&self) -> Option<Scripts> {
        Some(Scripts::default())
    }

    fn cache(&self) -> &Cache {
        &self.cache
    }
}

impl<'a> Upload<'a> {
    fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, made: Mutex::default(), cache: Cache::default() }
    }

    fn call(&self, name: &str, ask: Value) -> Option<Value> {
        let files = json!([{"id": 0, "name": self.name, "size": self.bytes.len()}]).to_string();
        let answer = [FIGHTS, FILES].iter().find_map(|part| part.call(name, &ask.to_string(), &files, self));
        match answer.expect("the call exists") {
            Ok(reply) => Some(serde_json::from_str(&reply).unwrap_or_default()),
            Err(problem) => {
                assert!(!problem.contains("not what the app stores"), "{name} was asked wrongly: {problem}");
                None
            }
        }
    }

    /// What Sandtable writes, it must read.
    fn reopen(&self, call: &str, ask: Value) -> Option<()> {
        let made = self.made.lock().unwrap();
        assert!(Upload::new("made", &made).call(call, ask).is_some(), "{call} refuses what was written");
        Some(())
    }

    fn build(&self, layout: &str, dice: &str) -> Option<()> {
        let ask = json!({"origin": {"from": "trials"}, "layout": layout, "dice": dice, "budget": "", "trials": 1,
            "only": {}, "vary": [], "axes": [], "ignore": [], "round": true});
        self.call("build", ask)?;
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
    let mut lines = str::from_utf8(bytes).ok()?.lines();
    let mut scenario = Scenario::bundled(lines.next()?).ok()?;
    for (key, value) in lines.take(6).filter_map(|line| line.split_once('=')) {
        scenario = scenario.with(key, value).unwrap_or(scenario);
    }
    scenario.resolve(1, 1).ok().map(|fight| drop(fight.log()))
}

fn scenario(file: Upload) -> Option<()> {
    file.call("fight", fight(file.call("open", Value::Null)?)).map(drop)
}

fn tables(file: Upload) -> Option<()> {
    file.call("look", look())?;
    for format in ["html", "markdown", "csv", "latex", "text", "foundry13", "json"] {
        file.call("export", json!({"format": format, "at": []}))?;
    }
    file.reopen("look", look())
}

fn map(file: Upload) -> Option<()> {
    let muster = file.call("regiments", Value::Null)?;
    let regiments = muster["regiments"].as_array()?;
    let sides = json!({"attackers": [regiments.first()?["id"]], "defenders": [regiments.last()?["id"]]});
    file.call("apply", fight(file.call("engage", sides)?))?;
    file.reopen("regiments", Value::Null)
}

fn campaign(file: Upload) -> Option<()> {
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

fn read(bytes: &[u8]) -> Option<()> {
    static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER is set"));
    let layout = ["classic", "percentile", "crt"][bytes.len() % 3];
    match READER.as_str() {
        "overrides" => overrides(bytes),
        "scenarios" => scenario(Upload::new("scenario.toml", bytes)),
        "scripts" => scenario(Upload::new("game.rhai", bytes)),
        "dice" => Upload::new("trials.csv", TRIALS.as_bytes()).build(layout, str::from_utf8(bytes).ok()?),
        "tables" => tables(Upload::new("tables.json", bytes)),
        "maps" => map(Upload::new("world.map", bytes)),
        "mekhq" => Upload::new("save.cpnx", bytes).call("mekhq", json!([])).map(drop),
        "campaigns" => campaign(Upload::new("campaign.json", bytes)),
        "csv" => Upload::new("trials.csv", bytes).build(layout, ""),
        other => panic!("there is no reader `{other}`"),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes);
});

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    match mangle::mangled(&bytes[..size], seed as usize).filter(|new| new.len() <= most.min(bytes.len())) {
        Some(new) => {
            bytes[..new.len()].copy_from_slice(&new);
            new.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(bytes, size, most),
    }
});
