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
