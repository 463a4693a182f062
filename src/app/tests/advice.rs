//! The app's advice names its own controls, and never a flag or a command.

use std::fs;
use std::path::{Path, PathBuf};

use super::tables::build;
use super::*;

fn names_a_flag_or_command(text: &str) -> bool {
    let has_flag = text.split("--").skip(1).any(|after| after.starts_with(char::is_alphabetic));
    has_flag || text.contains("sandtable ") || text.contains("`campaign ")
}

#[test]
fn advice_names_the_apps_controls() {
    let hint = |csv: &str| build(json!({}), &[(1, "a.csv", csv)]).unwrap_err()["hint"].to_string();
    let fractions = hint("Hits\n1.5\n2.5\n");
    assert!(
        fractions.contains("“Round fractions”") && fractions.contains("`Hits` to “Leave out”"),
        "{fractions}"
    );
    assert!(hint("Hits\n1\n1R\n").contains("“A result in words”"));
    assert!(hint("hits,count\n1,5\n1,6\n").contains("“The weight: how often”"));
    for empty in ["", " \n", "// Nothing yet"] {
        let problem = ask("form", &empty.into()).unwrap_err();
        assert!(problem["hint"].to_string().contains("“Change game”"), "{problem}");
    }
}

#[test]
fn no_call_advises_a_flag_or_command_for_a_file_of_another_kind() {
    let files = [
        ("a.toml", ""),
        ("a.toml", "game = 'convoy'"),
        ("a.toml", "title = 'x'"),
        ("a.rhai", "fn start() { 0 }"),
        ("a.csv", "hits\n1\n"),
        ("a.json", "{}"),
        ("a.json", include_str!("../../../tests/fixtures/v1/campaign.json")),
        ("a.cpnx", include_str!("../../../tests/fixtures/raid.cpnx")),
        ("a.map", include_str!("../../../tests/fixtures/isles.map")),
    ];
    let calls = [
        ("open", Value::Null),
        ("mekhq", json!("")),
        ("journal", json!(30)),
        ("campaign", json!({"do": "look"})),
        ("campaign", json!({"do": "new", "seed": 1, "settings": []})),
        ("survey", json!({"from": "files"})),
        ("look", json!({"at": [], "seed": null, "dice": ""})),
    ];
    for (name, text) in files {
        for (call, request) in &calls {
            let reply =
                Worker::default().ask(call, request, &[(1, name, text)]).unwrap_or_else(|problem| problem);
            assert!(!names_a_flag_or_command(&reply.to_string()), "{call} on {name}: {reply}");
        }
    }
}

/// The Rust files that the app is built from.
fn source_files(path: &Path) -> Vec<PathBuf> {
    if path.file_stem().is_some_and(|name| name == "tests" || name == "cli") {
        return Vec::new();
    }
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| source_files(&entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(path.extension().filter(|&extension| extension == "rs").map(|_| path.into()))
        }
    }
}

/// The text up to the bracket that closes a call.
fn arguments(after_opening: &str) -> &str {
    let mut depth = 1;
    let closes = |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0
    };
    after_opening.split(closes).next().unwrap()
}

#[test]
fn no_cause_or_hint_in_the_source_names_a_flag_or_command() {
    let mut messages = 0;
    for file in source_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let source = fs::read_to_string(&file).unwrap();
        for opening in ["Error::new(", "error(", ".hint(", ".app_hint(", ".misplaced("] {
            for message in source.split(opening).skip(1).map(arguments) {
                assert!(!names_a_flag_or_command(message), "{file:?}: {message}");
                messages += 1;
            }
        }
    }
    assert!(messages > 300);
}
