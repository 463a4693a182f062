//! A Steel Wolves flotilla, from its roster to its diary.

use super::*;

fn with_six_boats() -> TestFolder {
    let folder = TestFolder::new();
    folder.run("flotilla new --seed 1");
    folder
}

fn boat(folder: &TestFolder, name: &str) -> Value {
    let status = folder.json("flotilla status");
    status["boats"].as_array().unwrap().iter().find(|boat| boat["name"] == name).unwrap().clone()
}

#[test]
fn the_roster_is_the_sum_of_its_attacks_however_they_were_settled() {
    let folder = with_six_boats();
    folder.run("tables convoy --only war_period=1 --only torpedo=0 --only target=c2 --only red_boxes=unknown --only rating=4-2-3 --trials 2000 -o t.json");
    let attacks = [
        "attack U-47 U-48",
        "attack 96 --dice 0 --target loners",
        "roll U-103 U-124",
        "roll U-99 --tables t.json --dice 9,0",
        "record U-47 U-99 --total '4 ships, 21 tons'",
    ];
    let mut parts = Vec::new();
    for attack in attacks {
        parts.extend(
            folder.json(&format!("flotilla {attack}"))["details"]["boats"].as_array().unwrap().clone(),
        );
    }
    let status = folder.json("flotilla status");
    let sum = |boats: &mut dyn Iterator<Item = &Value>, key: &str| {
        boats.map(|boat| boat[key].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!(status["tons"], sum(&mut parts.iter(), "tons"));
    for boat in status["boats"].as_array().unwrap() {
        for key in ["tons", "ships_sunk"] {
            assert_eq!(boat[key], sum(&mut parts.iter().filter(|part| part["name"] == boat["name"]), key));
        }
    }
}

#[test]
fn the_diary_tells_the_war_and_its_sheet_has_a_row_for_each_boat_in_each_attack() {
    let folder = with_six_boats();
    for order in [
        "change U-47 commander=Holm",
        "record U-47=7+5+11 U-96='1 ship, 4 tons, damaged' --target c1",
        "advance --days 40",
        "record U-96=sunk",
    ] {
        folder.run(&format!("flotilla {order}"));
    }
    let reports =
        ["status", "diary", "diary --format csv"].map(|report| folder.run(&format!("flotilla {report}")));
    insta::assert_snapshot!("diary", reports.join("\n"));
}

#[test]
fn a_roster_that_is_written_reads_back_whole_and_its_text_stays_text() {
    let folder = with_six_boats();
    folder.run("flotilla add '=<b>U' rating=5-2-3 'commander=@x, \"y\"' notes=-1 tons=9 ships_sunk=2");
    folder.run("flotilla record U-47=7+5+11,returning");
    folder.run("flotilla status -o roster.csv");
    assert!(folder.read("roster.csv").contains("'=<b>U"));
    assert!(!folder.run("flotilla diary --format html").contains("<b>U"));

    folder.run("flotilla new roster.csv --file copy.json");
    assert_eq!(folder.run("flotilla status --format csv --file copy.json"), folder.read("roster.csv"));
}

#[test]
fn a_refused_or_cancelled_order_changes_nothing() {
    let folder = with_six_boats();
    folder.run("flotilla record U-47=sunk");
    let saved = folder.read("flotilla.json");
    for (order, cause) in [
        ("attack U-48 U-47", "has been sunk"),
        ("attack U-49", "no boat `U-49`"),
        ("attack U-48 --set skipper=2", "belongs to a boat"),
        ("attack U-48 --dice 12", "0 to 9"),
        ("attack U-48 -o flotilla.json", "is an input"),
        ("set war_perod=2", "did you mean `war_period`"),
        ("new", "--force"),
        ("undo 2", "only 1 order"),
    ] {
        folder.assert_refused(&format!("flotilla {order}"), cause);
    }
    folder.run_with_input("flotilla attack U-48 --ask", "7\nq\n");
    assert_eq!(folder.read("flotilla.json"), saved);
}

#[test]
fn concurrent_commands_each_get_their_attack_saved() {
    let folder = with_six_boats();
    let children: Vec<_> =
        (0..6).map(|_| folder.command("flotilla record U-47='1 ship, 3 tons'").spawn().unwrap()).collect();
    assert!(children.into_iter().all(|child| child.wait_with_output().unwrap().status.success()));
    assert_eq!(boat(&folder, "U-47")["tons"], 18);
}

#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_during_a_save_loses_nothing() {
    with_six_boats().assert_a_failed_save_loses_nothing("flotilla attack U-47", "flotilla.json");
}

#[test]
fn the_version_1_starter_and_save_open_whole() {
    let folder = TestFolder::new();
    for name in ["flotilla.toml", "flotilla.json"] {
        std::fs::copy(project("tests/fixtures/v1").join(name), folder.path(name)).unwrap();
    }
    assert_eq!([&boat(&folder, "U-1")["commander"], &boat(&folder, "U-3")["state"]], ["Holm", "sunk"]);
    folder.run("flotilla undo 9");
    folder.run("flotilla new flotilla.toml --file new.json");
    assert_eq!(folder.json("flotilla status --file new.json"), folder.json("flotilla status"));
}
