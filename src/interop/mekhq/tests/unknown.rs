//! Values that are missing or not understood, which give a range of odds or no figure.

use super::newest::NEWEST;
use super::*;

const CHANCES: [&str; 5] = ["arrived", "delayed", "intercepted", "failed", "in_time"];

fn lion(save: &str, settings: &[&str]) -> Value {
    force(&advice(save, settings), "Lion").clone()
}

#[test]
fn a_range_runs_from_the_least_to_the_most_that_any_value_gives() {
    let words =
        |key: &str| allowed_words(key).iter().filter(|&word| word != "reserve").cloned().collect_vec();
    let numbers = |range: std::ops::RangeInclusive<i32>| range.map(|number| number.to_string()).collect_vec();
    for (key, saved, values) in [
        ("morale", "DOMINATING", words("morale")),
        ("command_rights", "STEP_TEN", words("command_rights")),
        ("enemy_skill", "GREEN", words("enemy_skill")),
        ("role", "PATROL", words("role")),
        ("admin_experience", "<regLvl>2", words("admin_experience")),
        ("tactics", "Tactics/Any</type><level>3", numbers(-5..=9)),
        ("scenario_chance", "<scenarioOdds>20", ["0", "50", "100"].map(String::from).to_vec()),
        ("support_points", "<supportPoints>3", numbers(-1..=2)),
    ] {
        let found = lion(&edited(NEWEST, saved, &format!("{saved}?")), &[]);
        assert_eq!(found["depends_on"], json!([key]));
        let settings = values.iter().map(|value| format!("{key}={value}"));
        let each = settings.map(|setting| lion(NEWEST, &[&setting])["odds"].clone()).collect_vec();
        for figure in CHANCES {
            // A call that cannot be made has no odds, and fails.
            let chances =
                each.iter().map(|odds| odds[figure].as_f64().unwrap_or(f64::from(figure == "failed")));
            let (least, most) = chances.minmax().into_option().unwrap();
            for (end, expected) in [("least", least), ("most", most)] {
                let chance = found["range"][end][figure].as_f64().unwrap();
                assert!(
                    (chance - expected).abs() < 1e-9,
                    "{key}: the {end} {figure} is {chance}, not {expected}"
                );
            }
            assert_eq!(found["odds"][figure].is_null(), most - least > 1e-9, "{key}: {figure}");
        }
    }
}

#[test]
fn a_value_that_makes_no_difference_or_is_set_leaves_one_figure() {
    let whole = lion(NEWEST, &[]);
    assert_eq!(json!([whole["range"], whole["depends_on"]]), json!([null, []]));
    assert_eq!(lion(&edited(NEWEST, "<forceSkill>VETERAN", "<forceSkill>"), &[]), whole);
    assert_eq!(lion(&edited(NEWEST, "DOMINATING", ""), &["morale=dominating"]), whole);
}

#[test]
fn a_word_that_is_not_understood_is_quoted() {
    let advice = advice(&edited(NEWEST, "DOMINATING", "SMUG"), &[]);
    let scenario = &advice["scenarios"][0];
    assert_eq!(
        scenario["values"]["morale"],
        json!({"value": null, "from": "not understood", "saved": "SMUG"})
    );
    assert_eq!(
        json!([scenario["check"]["target"], scenario["check"]["target_range"]]),
        json!([null, [2, 8]])
    );
}

#[test]
fn there_is_no_figure_without_a_value_that_has_no_bound() {
    for (saved, edit, settings, key) in [
        (" version=\"0.51.01\"", "", &[][..], "rules"),
        ("TargetNumber>6", "TargetNumber>six", &[], "options.base_target"),
        ("TargetNumber>6", "TargetNumber>99999999999", &[], "options.base_target"),
        ("<level>2</level><aging", "<level>500</level><aging", &["rules=amended"], "administration"),
        ("<primaryRole>ADMINISTRATOR</primaryRole>", "", &["rules=amended"], "administration"),
    ] {
        let found = lion(&edited(NEWEST, saved, edit), settings);
        assert_eq!(found["depends_on"], json!([key]));
        assert!(found["odds"].as_object().unwrap().values().all(Value::is_null), "{key}");
    }
}

#[test]
fn there_is_no_turn_without_the_strategy_or_one_of_the_units() {
    for (saved, edit) in [
        ("<formationCommanderID>chief", "<formationCommanderID>gone"),
        ("DelayReduction>1", "DelayReduction>one"),
        ("<unit id=\"tank\"/>", "<unit id=\"tank\"/><unit id=\"gone\"/>"),
    ] {
        let odds = &lion(&edited(NEWEST, saved, edit), &[])["odds"];
        assert_eq!(json!([odds["target"], odds["turn"], odds["in_time"]]), json!([7, null, null]), "{edit}");
    }
}

#[test]
fn a_leader_who_is_not_in_the_save_may_have_any_tactics() {
    let found = lion(&edited(NEWEST, "<commanderId>scout", "<commanderId>gone"), &[]);
    assert_eq!(found["depends_on"], json!(["tactics"]));
    assert!(found["odds"]["arrived"].is_number() && found["odds"]["failed"].is_null());
}

#[test]
fn odds_that_rest_on_an_assumption_say_so() {
    let has_assumptions =
        |save: &str, settings: &[&str]| advice(save, settings)["scenarios"][0]["has_assumptions"] == true;
    let no_effect = edited(NEWEST, "<scenarioOddsModifier>0</scenarioOddsModifier>", "");
    assert!(!has_assumptions(NEWEST, &[]) && !has_assumptions(&no_effect, &["scenario_chance=20"]));
    for save in [
        no_effect,
        edited(NEWEST, "<willpower>6</willpower>", ""),
        edited(NEWEST, "TargetNumber>6", "TargetNumber>"),
        edited(NEWEST, "\"0.51.01", "\"0.52.00"),
        edited(NEWEST, "NORMAL", "SINGLES"),
    ] {
        assert!(has_assumptions(&save, &[]));
    }
}
