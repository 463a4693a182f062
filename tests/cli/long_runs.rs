//! Runs that are interrupted.

#![cfg(unix)]

use std::process::{Child, Output};
use std::time::Duration;

use super::*;

fn interrupt(child: Child) -> Output {
    assert!(Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success());
    child.wait_with_output().unwrap()
}

/// Interrupts a run once it has written some trials to a temporary file in the folder.
fn interrupted(folder: &TestFolder, line: &str) -> (Option<i32>, String) {
    let child = folder.command(line).spawn().unwrap();
    let is_begun = || {
        let mut files = std::fs::read_dir(folder.path("")).unwrap().flatten();
        files.any(|file| file.metadata().is_ok_and(|about| about.len() > 1000))
    };
    for _ in 0..3000 {
        if is_begun() {
            break;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    let finished = interrupt(child);
    let report = String::from_utf8(finished.stdout).unwrap();
    (finished.status.code(), report)
}

#[test]
fn an_interrupted_run_prints_the_odds_of_its_first_trials_and_writes_no_file() {
    let folder = TestFolder::new();
    folder.write("trials.csv", "trial,tons\n1,0\n");
    let (status, report) =
        interrupted(&folder, "odds convoy --seed 4 --trials 1e10 -o trials.csv -o odds.html");
    assert_eq!(status, Some(130));
    assert_eq!(folder.read("trials.csv"), "trial,tons\n1,0\n");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);

    let (warning, figures) = report.split_once("again.").expect(&report);
    assert!(warning.contains("Interrupted"), "{warning}");
    let trials = warning.split_whitespace().skip_while(|word| *word != "--trials").nth(1).unwrap();
    let again = folder.run(&format!("odds convoy --seed 4 --trials {trials}"));
    assert!(again.ends_with(figures), "{report}{again}");
}

#[test]
fn an_interrupted_campaign_keeps_the_days_that_were_played() {
    let folder = TestFolder::new();
    let forces: Value =
        (0..200).map(|n| serde_json::json!({"name": format!("F{n}"), "units": {"walk": 5}})).collect();
    let contract = serde_json::json!({"type": "garrison_duty", "start": "3025-01-03", "months": 1200, "required_forces": 100});
    folder.write("long.json", serde_json::json!({"contract": contract, "forces": forces}).to_string());
    folder.run("campaign new long.json --seed 1");
    let before = folder.read("campaign.json");

    // An interruption that comes before the first day changes nothing, so the next one comes later.
    let interrupted_after = |delay| {
        let child = folder.command("campaign auto --days 30000").spawn().unwrap();
        std::thread::sleep(Duration::from_millis(delay));
        interrupt(child)
    };
    let mut runs = (0..8).map(|doublings| interrupted_after(100 << doublings));
    let finished = runs.find(|_| folder.read("campaign.json") != before).expect("some days were saved");

    assert_eq!(finished.status.code(), Some(130));
    let note = String::from_utf8(finished.stderr).unwrap();
    let (_, last_day) = note.trim_end().split_once("are saved, up to ").expect(&note);
    assert!(("3025-01-04".."3100").contains(&last_day), "{last_day}");
    assert_eq!(folder.json("campaign status")["status"]["today"], last_day);
}
