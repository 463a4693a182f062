//! Reading a real MekHQ save, and the example in the description of its format.

use super::*;

#[test]
fn the_sample_save_reads_as_expected() {
    let expected = std::fs::read(sample("mekhq/learning-ropes.expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    let found = &sandtable(&format!("mekhq {}", quoted(&sample("mekhq/learning-ropes.cpnx.gz"))))["save"];
    for (key, expected) in expected.as_object().unwrap() {
        assert!(holds(&found[key], expected), "{key}: {} against {expected}", found[key]);
    }
}

#[test]
fn the_example_in_the_format_description_gives_its_stated_odds() {
    let description = std::fs::read_to_string(sample("../formats/mekhq-save.md")).unwrap();
    let (_, from_example) = description.split_once("```xml").unwrap();
    let (example, _) = from_example.split_once("```").unwrap();
    let save = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&save, example).unwrap();
    let odds_of_baker = |settings: &str| {
        let mut report = sandtable(&format!("mekhq {} {settings}", quoted(save.path())));
        report["save"]["scenarios"][0]["forces"][0]["odds"].take()
    };

    let odds = odds_of_baker("");
    let percentages = ["arrived", "delayed", "intercepted", "failed"]
        .map(|result| format!("{:.2}", 100.0 * odds[result].as_f64().unwrap()));
    assert_eq!(percentages, ["47.84", "43.40", "8.68", "0.08"]);
    assert_eq!(odds["target"], 9);
    assert_eq!(odds["turn"], Value::Null);

    let with_movement = odds_of_baker("--set Baker.walk=5 --set Baker.jump=5");
    assert_eq!(format!("{} {}", with_movement["turn"], with_movement["delayed_turns"]), "3 [7,11]");
}

#[test]
fn the_save_with_an_active_contract_gives_its_target_and_odds() {
    let expected = std::fs::read(sample("mekhq/helix.expected.json")).unwrap();
    let mut expected: Value = serde_json::from_slice(&expected).unwrap();
    // Under these rules the balance of facilities changes nothing, and would only give a hidden one away.
    expected["active_contracts"][0]["sectors"][0]
        .as_object_mut()
        .unwrap()
        .remove("allied_less_enemy_facilities");
    let command = format!("mekhq {}", quoted(&sample("mekhq/helix.cpnx.gz")));
    let found = &sandtable(&command)["save"];
    for (key, expected) in expected.as_object().unwrap() {
        assert!(holds(&found[key], expected), "{key}: {} against {expected}", found[key]);
    }

    let report = String::from_utf8(run(&command)).unwrap();
    for shown in ["no combat team", "83.33%", "13.89%", "97.22%", "2.70%", "Interception chance 15%"] {
        assert!(report.contains(shown), "{shown}");
    }
    for hidden in ["DropShip Raid", "Early Warning", "_facilities"] {
        assert!(!report.contains(hidden) && !found.to_string().contains(hidden), "{hidden}");
    }
}

#[test]
fn the_made_up_save_of_the_newest_version_gives_its_stated_targets() {
    let found = &sandtable(&format!("mekhq {}", quoted(&sample("mekhq/made-up-0.51.01.cpnx"))))["save"];
    let scenario = &found["scenarios"][0];
    assert_eq!(
        [&scenario["forces"][0]["odds"]["target"], &found["contract_offers"][0]["target_if_accepted"]],
        [9, 9]
    );
    assert!(scenario["notes"].to_string().contains("must first be assigned"));
}

#[test]
fn each_sample_save_starts_a_campaign_that_can_be_played_to_its_end() {
    for name in ["helix.cpnx.gz", "learning-ropes.cpnx.gz", "made-up-0.51.01.cpnx"] {
        let folder = tempfile::tempdir().unwrap();
        let file = format!("--file {}", quoted(&folder.path().join("campaign.json")));
        run(&format!("campaign new {} --seed 1 {file}", quoted(&sample(&format!("mekhq/{name}")))));
        run(&format!("campaign auto --days 3000 {file}"));
        assert!(sandtable(&format!("campaign status {file}"))["status"]["success"].is_boolean(), "{name}");
    }
}
