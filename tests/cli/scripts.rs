//! Games that users write.

use super::*;

fn game(round: &str, is_over: &str) -> String {
    format!(
        "metric(\"steps\", \"\");\nfn start() {{ #{{ steps: 0 }} }}\nfn one_round(fight) {{\n{round};\nfight }}\n\
         fn is_over(fight) {{ {is_over} }}\nfn outcome(fight) {{ fight }}\nfn down(n) {{ down(n + 1) }}"
    )
}

#[test]
fn a_script_of_version_1_gives_the_odds_that_it_always_has() {
    let desk = Desk::new();
    for name in ["script.rhai", "scripted.toml"] {
        desk.write(&format!("games/{name}"), std::fs::read(project("tests/fixtures/v1").join(name)).unwrap());
    }
    // By counting every fall of the dice.
    let metrics = &desk.json("odds games/scripted.toml")["metrics"];
    assert!((metrics["left"]["mean"].as_f64().unwrap() - 2.455_772_175_917_628).abs() < 1e-12);
    assert!(
        (metrics["horse"]["distribution"]["yes"].as_f64().unwrap() - 0.907_860_992_275_057_6).abs() < 1e-12
    );
}

#[test]
fn a_rare_fault_names_the_trial_that_shows_it_again() {
    let desk = Desk::new();
    desk.write("rare.rhai", game("fight.steps = 1 + round_down(9 / (roll(3 * d6) - 3))", "fight.steps > 0"));
    for line in ["odds rare.rhai", "odds rare.rhai --sample --seed 8"] {
        let errors = desk.answering(line, "").errors;
        assert!(errors.contains("rare.rhai:4:32") && errors.contains("divides by 0"), "{errors}");
        let replay =
            errors[errors.find("--seed").expect(&errors)..].split_whitespace().take(4).collect::<Vec<_>>();
        desk.refuses(&format!("resolve rare.rhai {}", replay.join(" ")), "divides by 0");
    }
}

#[test]
fn too_many_states_are_sampled_and_the_limit_can_be_raised() {
    let desk = Desk::new();
    let sampled = desk.json("odds risk --limit states=20 --trials 300");
    assert_eq!((&sampled["exact"], &sampled["trials"]), (&false.into(), &300.into()));
    assert!(desk.run("odds risk --limit states=20 --trials 300").contains("too many states"));

    desk.write("long.rhai", game("fight.steps += 1", "fight.steps == 10001"));
    desk.refuses("resolve long.rhai", "limit of 10,000 rounds");
    assert_eq!(desk.json("resolve long.rhai --limit rounds=20000")["outcome"]["steps"], 10001);
}

#[cfg(target_os = "linux")]
#[test]
fn a_runaway_is_stopped_within_500_mb() {
    let desk = Desk::new();
    for (round, limit) in [
        ("loop {}", "operations in a round"),
        ("loop { say(\"again\") }", "operations in a round"),
        ("fight.steps = 0", "10,000 rounds"),
        ("down(0)", "limit of 24"),
        ("let a = [1]; loop { a += a; }", "2,000 items"),
        ("let a = \"x\"; loop { a += a; }", "10,000 letters"),
        ("let a = #{}; loop { a.x = a; a.y = a; }", "2,000 items"),
        ("fight.steps = [fight.steps, fight.steps]", "2,000 items"),
    ] {
        desk.write("runaway.rhai", game(round, "false"));
        let done = Command::new("sh")
            .args([
                "-c",
                "ulimit -d 500000 && exec \"$0\" odds runaway.rhai --threads 2",
                env!("CARGO_BIN_EXE_sandtable"),
            ])
            .current_dir(desk.0.path())
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&done.stderr);
        assert!(done.status.code() == Some(2) && errors.contains(limit), "{round}: {errors}");
    }
}

#[test]
fn a_script_gives_the_same_odds_however_it_was_saved() {
    let desk = Desk::new();
    let script = desk.run("new script");
    desk.write("plain.rhai", &script);
    let utf16: Vec<u8> = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", script.replace('\n', "\r\n")).into_bytes();
    for bytes in [utf16, windows, script.replace("    ", "\u{a0}\t").into_bytes()] {
        desk.write("SAVED.RHAI", bytes);
        assert_eq!(desk.run("odds SAVED.RHAI"), desk.run("odds plain.rhai"));
    }
}

#[test]
fn each_bundled_script_has_a_booklet_whose_odds_are_exact() {
    let desk = Desk::new();
    for name in ["risk", "axis-and-allies", "space-battle", "bomber-raid"] {
        let tables = desk.json(&format!("tables {name}"));
        assert_eq!(tables["pages"][0]["rows"][0]["variants"][0]["error"]["trials"], 0, "{name}");
    }
}

#[test]
fn a_scripts_words_stay_text() {
    let desk = Desk::new();
    let round = r#"say("<img src=x> \x1b[31m"); fight.steps = 1"#;
    desk.write("marked.rhai", format!("title(\"<img src=x>\");\n{}", game(round, "fight.steps > 0")));
    assert!(!desk.run("resolve marked.rhai").contains('\x1b'));
    for command in ["resolve", "odds", "tables"] {
        let page = desk.run(&format!("{command} marked.rhai --format html"));
        assert!(page.contains("&lt;img src=x") && !page.contains("<img"), "{command}");
    }
}

#[test]
fn a_script_is_found_under_notepads_name_and_offered_without_its_ending() {
    let desk = Desk::new();
    desk.run("new risk -o ridge.rhai");
    desk.write("ridge.rhai.txt", desk.read("ridge.rhai"));
    assert_eq!(desk.json("odds ridge.rhai.txt")["metrics"], desk.json("odds risk")["metrics"]);
    desk.refuses("odds ridge", "did you mean `ridge.rhai`?");
}
