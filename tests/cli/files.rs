//! Reading users' files, and writing results without losing anything.

use std::io::{BufRead, BufReader};

use super::*;

#[test]
fn a_file_gives_the_same_odds_however_it_was_saved() {
    let folder = TestFolder::new();
    let odds = |name: &str| folder.json(&format!("odds {name} --seed 1 --trials 500"))["metrics"].take();
    let starter = folder.run("new convoy");
    folder.write("windows.toml", format!("\u{feff}{}", starter.replace('\n', "\r\n")));
    folder.write(
        "utf16.toml",
        format!("\u{feff}{starter}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    folder.write("loud.toml", starter.to_uppercase());
    folder.write(
        "loose.txt",
        r#"// A note
        {"Game": "Convoy", "target": "C2", "war period": "1", "torpedo": -1.0, "boats": {"class": "viic", "skipper": "+1"},}"#,
    );
    for name in ["windows.toml", "utf16.toml", "loud.toml", "loose.txt"] {
        assert_eq!(odds(name), odds("convoy"), "{name}");
    }
    folder.write("latin.toml", b"game = 'convoy'\ntitle = 'Kr\xe4he'");
    folder.assert_refused("odds latin.toml", "latin.toml:2:12: this is not UTF-8");
    folder.write("huge.toml", "#".repeat(5 << 20));
    folder.assert_refused("odds huge.toml", "limit of 4 MiB");
}

#[test]
fn house_rules_are_found_beside_their_scenario_and_the_printed_rules_change_nothing() {
    let folder = TestFolder::new();
    folder.write("games/attack.toml", folder.run("new convoy").replace("# house_rules", "house_rules"));
    folder.run("rules convoy -o games/my-rules.toml");
    let odds = |name: &str| folder.json(&format!("odds {name} --seed 1 --trials 500"))["metrics"].take();
    assert_eq!(odds("games/attack.toml"), odds("convoy"));
    folder.write("games/my-rules.toml", "promotion = { ships = 1, tons = 1 }");
    let easy = odds("games/attack.toml");
    assert!(easy["boats_promoted"]["mean"].as_f64().unwrap() > 0.5);
}

#[test]
fn nothing_is_written_over_an_input_or_an_edited_starter() {
    let folder = TestFolder::new();
    let scenario =
        r#"{"game": "convoy", "target": "c1", "war_period": 1, "torpedo": 0, "boats": [{"class": "IIC"}]}"#;
    folder.write("attack.json", scenario);
    folder.assert_refused("odds attack.json -o ./attack.json", "is an input");
    folder.assert_refused("tables attack.json -o attack.json", "is an input");
    assert_eq!(folder.read("attack.json"), scenario);

    folder.write("mine.toml", "edited");
    folder.assert_refused("new convoy -o mine.toml", "--force");
    assert_eq!(folder.read("mine.toml"), "edited");
    folder.run("new convoy -o mine.toml --force");
    assert_eq!(folder.read("mine.toml"), folder.run("new convoy"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = TestFolder::new();
    let mut child = folder.command("odds convoy --seed 1 --trials 1e10 --format csv").spawn().unwrap();
    assert!(
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .starts_with("trial,tons")
    );
    let finished = child.wait_with_output().unwrap();
    assert_eq!((finished.status.code(), finished.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_old_file_and_leaves_no_other() {
    let folder = TestFolder::new();
    folder.write("trials.csv", "old");
    let mut child = folder.command("odds convoy --trials 1e10 -o trials.csv").spawn().unwrap();
    let sizes = || {
        std::fs::read_dir(folder.path("")).unwrap().filter_map(|file| Some(file.ok()?.metadata().ok()?.len()))
    };
    while sizes().all(|size| size < 1000) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let finished = child.wait_with_output().unwrap();
    assert_eq!(finished.status.code(), Some(130));
    assert_eq!(finished.stderr, b"note: the run was interrupted, so trials.csv was not written\n");
    assert_eq!((sizes().count(), folder.read("trials.csv").as_str()), (1, "old"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_status_1() {
    let result = TestFolder::new().run_with_input("odds convoy --trials 10 -o /dev/full", "");
    assert!(result.status == Some(1) && result.errors.contains("could not write"), "{}", result.errors);
}
