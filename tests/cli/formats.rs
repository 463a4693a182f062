//! The output formats, and the files of earlier versions.

use std::collections::BTreeSet;

use super::*;

#[test]
fn each_commands_help_offers_exactly_the_formats_that_it_writes() {
    let folder = TestFolder::new();
    let formats = ["text", "json", "html", "markdown", "latex", "csv", "foundry-v12", "foundry-v13"];
    for (command, last_format) in [("resolve", "latex"), ("odds", "csv"), ("tables", "foundry-v13")] {
        let help = folder.run(&format!("{command} -h"));
        let (_, offered) = help.split_once("--format").unwrap();
        let (offered, _) = offered.split_once("--output").unwrap();
        let trials = if command == "resolve" { "" } else { "--trials 50" };
        let supported = formats.iter().position(|&format| format == last_format).unwrap() + 1;
        for (index, format) in formats.into_iter().enumerate() {
            let result = folder.run_with_input(&format!("{command} loners {trials} --format {format}"), "");
            let expected = index < supported;
            assert_eq!(
                [offered.contains(format), result.status == Some(0)],
                [expected; 2],
                "{command} {format}"
            );
        }
    }
    folder.assert_refused("resolve loners -o fight.csv", "cannot write csv");
}

#[test]
fn a_users_text_is_escaped_in_every_format() {
    let folder = TestFolder::new();
    let name = r#""<b>*U*|[x](y)\u001b[2J""#;
    let starter = folder.run("new convoy");
    folder.write(
        "odd.toml",
        starter
            .replace(r#"# name = "U-48""#, &format!("name = {name}"))
            .replace("# title = ", &format!("title = {name} #")),
    );
    for command in [
        "resolve odd.toml",
        "odds odd.toml --trials 100",
        "compare odd.toml loners --trials 100",
        "tables odd.toml --trials 100",
    ] {
        let [text, html, markdown] =
            ["text", "html", "markdown"].map(|format| folder.run(&format!("{command} --format {format}")));
        assert!(text.contains(r"<b>*U*|[x](y)\u{1b}[2J") && !text.contains('\x1b'), "{command}");
        assert!(html.contains("&lt;b&gt;*U*") && !html.contains("<b>*U*"), "{command}");
        assert!(markdown.contains(r"\<b\>\*U\*\|\[x\](y)") && !markdown.contains("<b>"), "{command}");
    }
}

#[test]
fn the_booklet_is_one_file_whose_contents_reach_every_table() {
    let html = TestFolder::new().run("tables booklet --trials 500 --format html");
    for table in 1..=4 {
        assert!(
            html.contains(&format!(r##"href="#table-{table}""##))
                && html.contains(&format!(r#"id="table-{table}""#))
        );
    }
    assert!(["How to use a table", "A worked example", "Marcello"].iter().all(|part| html.contains(part)));
    assert!(["<script", "<link", "src=", "url(", "http"].iter().all(|outside| !html.contains(outside)));
}

/// The files in `fixtures/v1` are exactly as version 1 wrote them. They are never edited.
#[test]
fn files_of_version_1_open_with_nothing_lost() {
    let folder = TestFolder::new();
    for name in ["scenario.toml", "rules.toml", "booklet.toml", "tables.json", "percentile.json"] {
        std::fs::copy(project("tests/fixtures/v1").join(name), folder.path(name)).unwrap();
    }
    assert_eq!(
        folder.json("resolve scenario.toml")["summary"],
        "One IXC/40 (6-3-3, skipper +2, spotted, damaged) called U-1 and 2 × 3-3-2 (skipper +0) \
         against a small convoy (C1), \
         war period 2, torpedo +1, red boxes 2, general ASW 0, published rules, disengage_when_spotted = true, \
         disengage_when_damaged = false, max_rounds = 2, parcel = 3, move_inward = true, target_defense = true, \
         divide_attack = true, reattack_bonus = 2, with house rules (rules.toml)."
    );
    std::fs::copy(project("tests/fixtures/v1/battle.toml"), folder.path("battle.toml")).unwrap();
    std::fs::copy(project("tests/fixtures/v1/battle-rules.toml"), folder.path("battle-rules.toml")).unwrap();
    assert_eq!(
        folder.json("resolve battle.toml")["summary"],
        "Navy and Marines (530 strong) against Watch of Avaria (900 strong) at Ald, walls, a citadel, taiga, app rules, \
         rout_iterations = 3, max_iterations = 50, dice rolled for each iteration, attackers withdraw at 40% lost, \
         defenders' strength × 1.5, with house rules (battle-rules.toml)."
    );
    assert_eq!(folder.json("roll percentile.json --dice 0,0,0,1")["outcome"]["result"], "failed");
    let saved: Value = serde_json::from_str(&folder.read("tables.json")).unwrap();
    assert_eq!(folder.json("tables booklet.toml --trials 100")["axes"], saved["axes"]);
    assert_eq!(
        folder.json("roll tables.json --at class=IXB --at pack=3 --dice 9,3")["outcome"].to_string(),
        r#"{"tons":61,"ships_sunk":9,"boats_spotted":0,"boats_damaged":2,"boats_rtb":0,"boats_sunk":0,"boats_promoted":1}"#
    );
}

/// The same for `fixtures/v2`.
#[test]
fn tables_of_version_2_open_with_nothing_lost() {
    let folder = TestFolder::new();
    for name in ["classic.json", "crt.json", "cards.json"] {
        std::fs::copy(project("tests/fixtures/v2").join(name), folder.path(name)).unwrap();
        let saved: Value = serde_json::from_str(&folder.read(name)).unwrap();
        assert_eq!(folder.json(&format!("tables {name}"))["pages"], saved["pages"]);
    }
    for (roll, outcome) in [
        ("classic.json --dice 7,1", r#"{"profit":6,"seam":"yes","flooded":"yes"}"#),
        ("classic.json --dice 8,9", r#"{"profit":-4,"seam":"no","flooded":"no"}"#),
        ("classic.json --dice 0,0,4,5", r#"{"profit":300,"seam":"yes","flooded":"no"}"#),
        ("classic.json --dice 0,0,4,6", r#"{"profit":-4,"seam":"no","flooded":"no"}"#),
        ("crt.json --dice 6,1,2,2", r#"{"profit":300,"seam":"yes","flooded":"no"}"#),
        ("crt.json --dice 6,1,2,3", r#"{"profit":6,"seam":"yes","flooded":"yes"}"#),
    ] {
        assert_eq!(folder.json(&format!("roll {roll}"))["outcome"].to_string(), outcome, "{roll}");
    }
}

#[test]
fn a_promotion_saved_in_version_1_stays_on_the_same_rolls() {
    let folder = TestFolder::new();
    std::fs::copy(project("tests/fixtures/v1/tables.json"), folder.path("old.json")).unwrap();
    folder.run("tables old.json -o new.json");
    let old: Value = serde_json::from_str(&folder.read("old.json")).unwrap();
    let page = old["pages"].as_array().unwrap().last().unwrap();
    let row = page["rows"].as_array().unwrap().last().unwrap();
    let variant = row["variants"].as_array().unwrap().last().unwrap();
    let at = [page, row, variant].map(|part| part["at"].as_object().unwrap());
    let at: String = at
        .into_iter()
        .flatten()
        .map(|(axis, value)| format!(" --at {axis}={}", value.as_str().unwrap()))
        .collect();

    // Version 1 read a promotion with the first throw in front.
    let ranges = variant["effects"]["boats_promoted"].as_array().unwrap();
    assert!(!ranges.is_empty());
    for number in [9, 19, 29, 69, 79, 80, 89, 90, 91, 92, 96, 99] {
        let holds = |range: &&Value| {
            (range["from"].as_i64().unwrap()..=range["to"].as_i64().unwrap()).contains(&number)
        };
        let promoted = ranges.iter().find(holds).map_or(0.into(), |range| range["value"].clone());
        let rolled = folder.json(&format!("roll new.json{at} --dice {},{}", number / 10, number % 10));
        assert_eq!(rolled["outcome"]["boats_promoted"], promoted, "{number}");
    }
    assert!(folder.run("tables new.json").contains("saved without a check"));
}

/// Adds the path of every value within `value`. List items, numbered keys and names each share one path.
fn collect_paths(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    /// The objects whose keys are the names of metrics or units.
    const KEYED_BY_NAME: [&str; 9] =
        ["metrics", "means", "source", "effects", "cells", "differences", "entered", "survivors", "units"];
    match value {
        Value::Object(entries) => {
            let is_keyed_by_name = KEYED_BY_NAME.iter().any(|name| path.ends_with(name));
            for (key, inner) in entries {
                let key = match key.parse::<i64>() {
                    _ if is_keyed_by_name => "NAME",
                    Ok(_) => "N",
                    Err(_) => key,
                };
                collect_paths(inner, &format!("{path}.{key}"), found);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for item in items {
                collect_paths(item, &format!("{path}[]"), found);
            }
        }
        _ => {
            found.insert(path.to_owned());
        }
    }
}

#[test]
fn json_keeps_its_keys() {
    let (folder, mut found) = (TestFolder::with_map_and_save(), Default::default());
    folder.run("tables loners --trials 500 -o one.json");
    for line in [
        "resolve convoy",
        "odds convoy --trials 500",
        "compare convoy loners --trials 500",
        "roll one.json",
        "tables loners --trials 500",
        "tables reinforcement --vary target=3",
        "map list world.map --name Guard",
        "find convoy --least pack --goal tons>=9 --trials 500",
        "resolve siege --seed 1",
    ] {
        collect_paths(&folder.json(line), line.split(' ').next().unwrap(), &mut found);
    }
    insta::assert_snapshot!(Vec::from_iter(found).join("\n"));
}
