//! Holds the command against the original programs' own results, which lie outside the project.

mod convoy;
mod history;
#[path = "../worlds/integrity.rs"]
mod integrity;
mod maps;
mod mekhq;
mod scripts;
mod wars;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn sample(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../shared/samples", name].iter().collect()
}

fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

fn run(line: &str) -> Vec<u8> {
    let done =
        Command::new(env!("CARGO_BIN_EXE_sandtable")).args(shlex::split(line).unwrap()).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    done.stdout
}

fn sandtable(line: &str) -> Value {
    serde_json::from_slice(&run(&format!("{line} --format json"))).unwrap()
}

/// Whether all that is `expected` is found, with `1` and `1.0` alike.
fn holds(found: &Value, expected: &Value) -> bool {
    match expected {
        Value::Object(keys) => keys.iter().all(|(key, value)| holds(&found[key], value)),
        Value::Array(items) => found.as_array().is_some_and(|found| {
            found.len() == items.len() && found.iter().zip(items).all(|(a, b)| holds(a, b))
        }),
        Value::Number(number) => found.as_f64() == number.as_f64(),
        _ => found == expected,
    }
}
