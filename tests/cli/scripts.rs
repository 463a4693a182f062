//! Games that users write.

use super::*;

/// A script whose rounds run the code in `round` until the condition `is_over` holds.
fn game(round: &str, is_over: &str) -> String {
    format!(
        "metric(\"steps\", \"\");\nfn start() {{ #{{ steps: 0 }} }}\nfn one_round(fight) {{\n{round};\nfight }}\n\
         fn is_over(fight) {{ {is_over} }}\nfn outcome(fight) {{ fight }}\nfn down(n) {{ down(n + 1) }}"
    )
}

#[test]
fn a_script_of_version_1_gives_the_odds_that_it_always_has() {
    let folder = TestFolder::new();
    for name in ["script.rhai", "scripted.toml"] {
        folder
            .write(&format!("games/{name}"), std::fs::read(project("tests/fixtures/v1").join(name)).unwrap());
    }
    // These figures come from enumerating every roll of the dice.
    let metrics = &folder.json("odds games/scripted.toml")["metrics"];
    assert!((metrics["left"]["mean"].as_f64().unwrap() - 2.455_772_175_917_628).abs() < 1e-12);
    assert!(
        (metrics["horse"]["distribution"]["yes"].as_f64().unwrap() - 0.907_860_992_275_057_6).abs() < 1e-12
    );
}

#[test]
fn a_rare_fault_names_a_trial_that_reproduces_it() {
    let folder = TestFolder::new();
    folder
        .write("rare.rhai", game("fight.steps = 1 + round_down(9 / (roll(3 * d6) - 3))", "fight.steps > 0"));
    for line in ["odds rare.rhai", "odds rare.rhai --sample --seed 8"] {
        let errors = folder.run_with_input(line, "").errors;
        assert!(errors.contains("rare.rhai:4:32") && errors.contains("divides by 0"), "{errors}");
        let replay =
            errors[errors.find("--seed").expect(&errors)..].split_whitespace().take(4).collect::<Vec<_>>();
        folder.assert_refused(&format!("resolve rare.rhai {}", replay.join(" ")), "divides by 0");
    }
}

#[test]
fn too_many_states_are_sampled_and_the_limit_can_be_raised() {
    let folder = TestFolder::new();
    let sampled = folder.json("odds risk --limit states=20 --trials 300");
    assert_eq!((&sampled["exact"], &sampled["trials"]), (&false.into(), &300.into()));
    let report = folder.run("odds risk --limit states=20 --trials 300");
    assert!(
        report.matches("too large to work out exactly").count() == 1 && report.contains("--limit states=N"),
        "{report}"
    );

    folder.write("long.rhai", game("fight.steps += 1", "fight.steps == 10001"));
    folder.assert_refused("resolve long.rhai", "limit of 10,000 rounds");
    assert_eq!(folder.json("resolve long.rhai --limit rounds=20000")["outcome"]["steps"], 10001);
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_script_is_stopped_within_500_mb() {
    let folder = TestFolder::new();
    for (round, limit) in [
        ("loop {}", "operations in a round"),
        ("loop { say(\"again\") }", "operations in a round"),
        ("fight.steps = 0", "never ends"),
        ("down(0)", "limit of 24"),
        ("let a = [1]; loop { a += a; }", "2,000 items"),
        ("let a = \"x\"; loop { a += a; }", "10,000 letters"),
        ("let a = #{}; loop { a.x = a; a.y = a; }", "2,000 items"),
        ("fight.steps = [fight.steps, fight.steps]", "2,000 items"),
    ] {
        folder.write("runaway.rhai", game(round, "false"));
        let finished = Command::new("sh")
            .args([
                "-c",
                "ulimit -d 500000 && exec \"$0\" odds runaway.rhai --threads 2",
                env!("CARGO_BIN_EXE_sandtable"),
            ])
            .current_dir(folder.0.path())
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&finished.stderr);
        assert!(finished.status.code() == Some(2) && errors.contains(limit), "{round}: {errors}");
    }
}

#[test]
fn a_script_gives_the_same_odds_however_it_was_saved() {
    let folder = TestFolder::new();
    let script = folder.run("new script");
    folder.write("plain.rhai", &script);
    let utf16: Vec<u8> = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", script.replace('\n', "\r\n")).into_bytes();
    for bytes in [utf16, windows, script.replace("    ", "\u{a0}\t").into_bytes()] {
        folder.write("SAVED.RHAI", bytes);
        assert_eq!(folder.run("odds SAVED.RHAI"), folder.run("odds plain.rhai"));
    }
}

#[test]
fn each_bundled_script_has_a_booklet_whose_odds_are_exact() {
    let folder = TestFolder::new();
    for name in ["risk", "axis-and-allies", "space-battle", "bomber-raid"] {
        let tables = folder.json(&format!("tables {name}"));
        assert_eq!(tables["pages"][0]["rows"][0]["variants"][0]["error"]["trials"], 0, "{name}");
    }
}

#[test]
fn a_scripts_words_are_escaped() {
    let folder = TestFolder::new();
    let round = r#"say("<img src=x> \x1b[31m"); fight.steps = 1"#;
    folder.write("marked.rhai", format!("title(\"<img src=x>\");\n{}", game(round, "fight.steps > 0")));
    assert!(!folder.run("resolve marked.rhai").contains('\x1b'));
    for command in ["resolve", "odds", "tables"] {
        let page = folder.run(&format!("{command} marked.rhai --format html"));
        assert!(page.contains("&lt;img src=x") && !page.contains("<img"), "{command}");
    }
}

#[test]
fn a_script_may_end_in_rhai_txt_and_is_suggested_if_its_extension_is_left_out() {
    let folder = TestFolder::new();
    folder.run("new risk -o ridge.rhai");
    folder.write("ridge.rhai.txt", folder.read("ridge.rhai"));
    assert_eq!(folder.json("odds ridge.rhai.txt")["metrics"], folder.json("odds risk")["metrics"]);
    folder.assert_refused("odds ridge", "did you mean `ridge.rhai`?");
}
