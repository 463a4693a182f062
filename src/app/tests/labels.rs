//! What a script's fields and a fight's chances are shown as.

use itertools::Itertools;

use super::*;

/// The label and help of each input that these lines declare.
fn fields(inputs: &str) -> Vec<String> {
    let script = format!(
        r#"{inputs} metric("loot", "Loot"); fn start() {{ 0 }} fn one_round(loot) {{ 1 }}
        fn is_over(loot) {{ loot > 0 }} fn outcome(loot) {{ #{{ loot: loot }} }}"#
    );
    let form = ask("form", &script.into()).unwrap();
    let show = |field: &Value| ["label", "help"].map(|part| field[part].as_str().unwrap()).join("|");
    form["sections"][0]["items"].as_array().unwrap().iter().map(show).collect()
}

#[test]
fn a_short_description_is_an_inputs_label_and_a_sentence_is_its_help() {
    let inputs = r#"input("atk_bonus", 1, 0..=3, "Attack bonus"); input("night", false, "");
        input("cover", false, "Blue is in cover, and is hit only on a 6");"#;
    assert_eq!(fields(inputs), ["Attack bonus|", "Night|", "Cover|Blue is in cover, and is hit only on a 6"]);
}

#[test]
fn two_inputs_never_share_a_label() {
    let inputs = r#"input("red", 1, 0..=3, "Squads"); input("blue", 1, 0..=3, "squads");
        input("big_guns", 1, 0..=3, "Guns"); input("guns", 1, 0..=3, "");"#;
    assert_eq!(fields(inputs), ["Red|Squads", "Blue|squads", "Big guns|Guns", "Guns|"]);
}

#[test]
fn the_starter_calls_chances_add_up_to_100() {
    let setup = ask("catalog", &Value::Null).unwrap()["starters"]["reinforcement"].take();
    let request = json!({
        "fight": {"setup": setup, "seed": 1, "orders": []},
        "is_begun": false, "other": null, "trials": 100, "waits_for_exact": true, "bins": 10
    });
    let odds = ask("odds", &request).unwrap();
    let shown = odds["chances"].as_array().unwrap().iter().map(|chance| &chance[2]).collect_vec();
    assert_eq!(shown, ["48%", "9%", "6%", "37%"]);
}

#[test]
fn a_later_stage_of_the_odds_still_says_why_they_are_sampled() {
    let setup = ask("catalog", &Value::Null).unwrap()["starters"]["reinforcement"].take();
    let too_large = json!([{
        "cause": "a roll has too many results", "line": 7, "column": 3,
        "hint": null, "command_hint": "raise --limit", "app_hint": "roll fewer dice"
    }]);
    let request = json!({
        "fight": {"setup": setup, "seed": 1, "orders": []}, "too_large": too_large,
        "is_begun": false, "other": null, "trials": 100, "waits_for_exact": false, "bins": 10
    });
    let odds = ask("odds", &request).unwrap();
    let report = odds["report"].as_str().unwrap();
    assert!(report.contains("too many results (line 7 of the script). Roll fewer dice."), "{report}");
    assert!(!report.contains("--limit"), "{report}");
    assert_eq!((&odds["too_large"], &odds["json"]["too_large"]["line"]), (&too_large, &json!(7)));
}
