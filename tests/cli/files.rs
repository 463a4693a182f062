use std::io::{BufRead, BufReader};

use super::*;

#[test]
fn a_file_gives_the_same_odds_however_it_was_saved() {
    let desk = Desk::new();
    let odds = |name: &str| desk.json(&format!("odds {name} --seed 1 --trials 500"))["metrics"].take();
    let starter = desk.run("new convoy");
    desk.write("windows.toml", format!("\u{feff}{}", starter.replace('\n', "\r\n")));
    desk.write(
        "utf16.toml",
        format!("\u{feff}{starter}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    desk.write("loud.toml", starter.to_uppercase());
    desk.write(
        "loose.txt",
        r#"// A note
        {"Game": "Convoy", "target": "C2", "war period": "1", "torpedo": -1.0, "boats": {"class": "viic", "skipper": "+1"},}"#,
    );
    for name in ["windows.toml", "utf16.toml", "loud.toml", "loose.txt"] {
        assert_eq!(odds(name), odds("convoy"), "{name}");
    }
    desk.write("latin.toml", b"game = 'convoy'\ntitle = 'Kr\xe4he'");
    desk.refuses("odds latin.toml", "latin.toml:2:12: this is not UTF-8");
    desk.write("huge.toml", "#".repeat(5 << 20));
    desk.refuses("odds huge.toml", "limit of 4 MiB");
}

#[test]
fn house_rules_are_found_beside_their_scenario_and_the_printed_rules_change_nothing() {
    let desk = Desk::new();
    desk.write("games/attack.toml", desk.run("new convoy").replace("# house_rules", "house_rules"));
    desk.run("rules convoy -o games/my-rules.toml");
    let odds = |name: &str| desk.json(&format!("odds {name} --seed 1 --trials 500"))["metrics"].take();
    assert_eq!(odds("games/attack.toml"), odds("convoy"));
    desk.write("games/my-rules.toml", "promotion = { ships = 1, tons = 1 }");
    let easy = odds("games/attack.toml");
    assert!(easy["boats_promoted"]["mean"].as_f64().unwrap() > 0.5);
}

#[test]
fn nothing_is_written_over_an_input_or_an_edited_starter() {
    let desk = Desk::new();
    let scenario =
        r#"{"game": "convoy", "target": "c1", "war_period": 1, "torpedo": 0, "boats": [{"class": "IIC"}]}"#;
    desk.write("attack.json", scenario);
    desk.refuses("odds attack.json -o ./attack.json", "is an input");
    desk.refuses("tables attack.json -o attack.json", "is an input");
    assert_eq!(desk.read("attack.json"), scenario);

    desk.write("mine.toml", "edited");
    desk.refuses("new convoy -o mine.toml", "--force");
    assert_eq!(desk.read("mine.toml"), "edited");
    desk.run("new convoy -o mine.toml --force");
    assert_eq!(desk.read("mine.toml"), desk.run("new convoy"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let desk = Desk::new();
    let mut child = desk.command("odds convoy --seed 1 --trials 1e10 --format csv").spawn().unwrap();
    assert!(
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .starts_with("trial,tons")
    );
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_old_file_and_leaves_no_other() {
    let desk = Desk::new();
    desk.write("trials.csv", "old");
    let mut child = desk.command("odds convoy --trials 1e10 -o trials.csv").spawn().unwrap();
    let sizes = || {
        std::fs::read_dir(desk.path("")).unwrap().filter_map(|file| Some(file.ok()?.metadata().ok()?.len()))
    };
    while sizes().all(|size| size < 1000) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(130), vec![]));
    assert_eq!((sizes().count(), desk.read("trials.csv").as_str()), (1, "old"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_status_1() {
    let ran = Desk::new().answering("odds convoy --trials 10 -o /dev/full", "");
    assert!(ran.status == Some(1) && ran.errors.contains("could not write"), "{}", ran.errors);
}
