use super::*;

#[test]
fn a_users_text_stays_text_in_every_format() {
    let desk = Desk::new();
    let name = r#""<b>*U*|[x](y)\u001b[2J""#;
    let starter = desk.run("new convoy");
    desk.write(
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
            ["text", "html", "markdown"].map(|format| desk.run(&format!("{command} --format {format}")));
        assert!(text.contains(r"<b>*U*|[x](y)\u{1b}[2J") && !text.contains('\x1b'), "{command}");
        assert!(html.contains("&lt;b&gt;*U*") && !html.contains("<b>*U*"), "{command}");
        assert!(markdown.contains(r"\<b\>\*U\*\|\[x\](y)") && !markdown.contains("<b>"), "{command}");
    }
}

#[test]
fn the_booklet_is_one_file_whose_contents_reach_every_table() {
    let html = Desk::new().run("tables booklet --trials 500 --format html");
    for table in 1..=4 {
        assert!(
            html.contains(&format!(r##"href="#table-{table}""##))
                && html.contains(&format!(r#"id="table-{table}""#))
        );
    }
    assert!(["How to read", "A worked example", "Marcello"].iter().all(|part| html.contains(part)));
    assert!(["<script", "<link", "src=", "url(", "http"].iter().all(|outside| !html.contains(outside)));
}

/// The files in `fixtures/v1` are as version 1 wrote them. They are never edited.
#[test]
fn files_of_version_1_open_whole() {
    let desk = Desk::new();
    for name in ["scenario.toml", "rules.toml", "booklet.toml", "tables.json", "percentile.json"] {
        std::fs::copy(project("tests/fixtures/v1").join(name), desk.path(name)).unwrap();
    }
    assert_eq!(
        desk.json("resolve scenario.toml")["summary"],
        "One IXC/40 (6-3-3, skipper +2, spotted, damaged) and 2 × 3-3-2 (skipper +0) against a small convoy (C1), \
         war period 2, torpedo +1, red boxes 2, general ASW 0, published rules, disengage_when_spotted = true, \
         disengage_when_damaged = false, max_rounds = 2, parcel = 3, move_inward = true, target_defense = true, \
         divide_attack = true, reattack_bonus = 2, with house rules (rules.toml)."
    );
    std::fs::copy(project("tests/fixtures/v1/battle.toml"), desk.path("battle.toml")).unwrap();
    std::fs::copy(project("tests/fixtures/v1/battle-rules.toml"), desk.path("battle-rules.toml")).unwrap();
    assert_eq!(
        desk.json("resolve battle.toml")["summary"],
        "Navy and Marines (530 strong) against Watch of Avaria (900 strong) at Ald, walls, a citadel, taiga, app rules, \
         rout_iterations = 3, max_iterations = 50, dice rolled for each iteration, attackers withdraw at 40% lost, \
         defenders' strength × 1.5, with house rules (battle-rules.toml)."
    );
    assert_eq!(desk.json("roll percentile.json --dice 0,0,0,1")["outcome"]["result"], "failed");
    let saved: Value = serde_json::from_str(&desk.read("tables.json")).unwrap();
    assert_eq!(desk.json("tables booklet.toml --trials 100")["axes"], saved["axes"]);
    assert_eq!(
        desk.json("roll tables.json --at class=IXB --at pack=3 --dice 9,3")["outcome"].to_string(),
        r#"{"tons":61,"ships_sunk":9,"boats_spotted":0,"boats_damaged":2,"boats_rtb":0,"boats_sunk":0,"boats_promoted":1}"#
    );
}

#[test]
fn json_keeps_its_keys() {
    /// Every path to a value, with numbered keys and list items folded into one.
    fn paths(value: &Value, path: &str, found: &mut std::collections::BTreeSet<String>) {
        match value {
            Value::Object(entries) => entries.iter().for_each(|(key, value)| {
                let key = if key.parse::<i64>().is_ok() { "N" } else { key };
                let is_repeat = [
                    "metrics",
                    "means",
                    "source",
                    "effects",
                    "cells",
                    "differences",
                    "entered",
                    "survivors",
                    "units",
                ]
                .iter()
                .any(|end| path.ends_with(end));
                paths(value, &format!("{path}.{}", if is_repeat { "NAME" } else { key }), found);
            }),
            Value::Array(items) if !items.is_empty() => {
                items.iter().for_each(|item| paths(item, &format!("{path}[]"), found))
            }
            _ => drop(found.insert(path.to_owned())),
        }
    }
    let (desk, mut found) = (Desk::with_files(), Default::default());
    desk.run("tables loners --trials 500 -o one.json");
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
        paths(&desk.json(line), line.split(' ').next().unwrap(), &mut found);
    }
    insta::assert_snapshot!(Vec::from_iter(found).join("\n"));
}
