use super::*;

#[test]
fn the_sample_save_reads_as_expected() {
    let expected: Value =
        serde_json::from_slice(&std::fs::read(sample("mekhq/learning-ropes.expected.json")).unwrap())
            .unwrap();
    let found = &sandtable(&format!("mekhq {}", quoted(&sample("mekhq/learning-ropes.cpnx.gz"))))["save"];
    for (key, expected) in expected.as_object().unwrap() {
        assert!(holds(&found[key], expected), "{key}: {} against {expected}", found[key]);
    }
}

#[test]
fn the_format_sheets_example_gives_its_stated_odds() {
    let sheet = std::fs::read_to_string(sample("../formats/mekhq-save.md")).unwrap();
    let save = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&save, sheet.split("```xml").nth(1).unwrap().split("```").next().unwrap()).unwrap();
    let baker = |settings: &str| {
        sandtable(&format!("mekhq {} {settings}", quoted(save.path())))["save"]["scenarios"][0]["forces"][0]["odds"].take()
    };
    let odds = baker("");
    let chances = ["arrived", "delayed", "intercepted", "failed"]
        .map(|answer| format!("{:.2}", 100.0 * odds[answer].as_f64().unwrap()));
    assert_eq!(
        (chances, &odds["target"], &odds["turn"]),
        (["47.84", "43.40", "8.68", "0.08"].map(String::from), &9.into(), &Value::Null)
    );
    let moving = baker("--set Baker.walk=5 --set Baker.jump=5");
    assert_eq!(format!("{} {}", moving["turn"], moving["delayed_turns"]), "3 [7,11]");
}
