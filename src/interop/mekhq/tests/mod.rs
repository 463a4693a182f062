//! Reading a small made-up save, and the odds that come from it.

mod lookups;
mod newest;
mod starter;
mod unknown;

use itertools::Itertools;
use serde_json::{Value, json};

use super::*;
use crate::input::Result;
use crate::scenario::Setting;

const RAID: &str = include_str!("../../../../tests/fixtures/raid.cpnx");

fn try_advice(save: impl Into<Vec<u8>>, settings: &[&str]) -> Result<Value> {
    let settings: Vec<Setting> =
        settings.iter().map(|setting| Setting::parse("--set", setting)).try_collect()?;
    Ok(serde_json::to_value(Advice::new("raid.cpnx", save.into(), &settings, 10)?).unwrap())
}

fn advice(save: &str, settings: &[&str]) -> Value {
    try_advice(save, settings).unwrap_or_else(|error| panic!("{error}"))
}

/// The save with the first `old` replaced.
fn edited(save: &str, old: &str, new: &str) -> String {
    assert!(save.contains(old), "{old}");
    save.replacen(old, new, 1)
}

fn force<'a>(advice: &'a Value, name: &str) -> &'a Value {
    advice["scenarios"][0]["forces"].as_array().unwrap().iter().find(|force| force["force"] == name).unwrap()
}

#[test]
fn a_call_is_made_from_the_saves_own_values() {
    let advice = advice(RAID, &["morale=stalemate"]);
    assert_eq!(
        [&advice["name"], &advice["rules"], &advice["senior_admin_command"]["name"]],
        ["Smith & <Sons>", "amended", "Sam Voss"]
    );
    // Administration 7, one more enemy facility than allied, a veteran enemy against an elite command.
    let odds = &force(&advice, "Baker")["odds"];
    assert_eq!(
        [&odds["target"], &odds["turn"], &odds["delayed_turns"]],
        [&json!(7), &json!(4), &json!([8, 12])]
    );
    // 224 of 1,296 double rolls miss 7, a quarter meet the enemy, and 10 in 36 fail to evade on 6.
    assert!((odds["intercepted"].as_f64().unwrap() - 224.0 / 1296.0 * 0.25 * 10.0 / 36.0).abs() < 1e-12);
}

#[test]
fn each_team_that_cannot_go_has_its_reason() {
    let reasons = |advice: &Value| {
        ["Able", "Baker", "Dog", "Easy", "Fox", "George"]
            .map(|name| force(advice, name)["barred"].as_str().unwrap_or("").to_owned())
    };
    let expected = [
        "it is committed to a scenario",
        "",
        "it has failed a call to this scenario",
        "it is in the field in another sector",
        "it is in reserve",
        "it has no units",
    ];
    assert_eq!(reasons(&advice(RAID, &[])), expected);
    assert_eq!(reasons(&advice(RAID, &["rules=current"]))[1], "it is in the field");
}

#[test]
fn a_missing_value_is_reported_and_any_value_can_be_set() {
    let as_saved = advice(RAID, &[]);
    assert_eq!(as_saved["scenarios"][0]["values"]["morale"], json!({"value": null, "from": "not found"}));
    assert!(
        as_saved["missing"].to_string().contains("movement of Charlie")
            && force(&as_saved, "Charlie")["odds"]["turn"].is_null()
    );
    assert!(
        as_saved["warnings"].to_string().contains("RAIDING")
            && as_saved["scenarios"][0]["notes"].to_string().contains("must first be assigned")
    );

    let set = advice(RAID, &["morale=routed", "charlie.walk=10", "2.tactics=0", "administration=9"]);
    assert_eq!(set["scenarios"][0]["values"]["morale"], json!({"value": "routed", "from": "--set"}));
    assert_eq!(
        [
            &force(&set, "Charlie")["odds"]["turn"],
            &force(&set, "Baker")["odds"]["target"],
            &set["team_values"][1]["tactics"]["value"]
        ],
        [1, 9, 0]
    );
    for mistake in ["moral=routed", "Zebra.walk=3", "Baker.walk=fast"] {
        assert!(try_advice(RAID, &[mistake]).is_err(), "{mistake}");
    }
}

#[test]
fn nothing_that_mekhq_hides_is_shown() {
    let advice = advice(RAID, &[]);
    assert!(
        ["Hidden", "DataCenter", "Secret", "Old fight"]
            .iter()
            .all(|secret| !advice.to_string().contains(secret))
    );
    let values = &advice["scenarios"][0]["values"];
    assert_eq!(
        ["allied_facilities", "enemy_facilities", "scenario_chance"].map(|key| &values[key]["value"]),
        [0, 1, 25]
    );
}

#[test]
fn attributes_and_flaws_count_only_under_the_current_rules() {
    let total = |save: &str| advice(save, &[])["senior_admin_command"]["administration"]["total"].clone();
    let current = RAID.replace("0.50.03", "0.50.10-SNAPSHOT");
    assert_eq!(
        [
            total(RAID),
            total(&current),
            total(&current.replace("small_pilot", "flaw_illiterate::unofficial_loses_paperwork"))
        ],
        [3, 6, 0]
    );
    assert_eq!(
        [0, 1, 3, 4, 6, 9, 10, 11, 12, 99].map(skills::attribute_modifier),
        [-4, -2, -1, 0, 0, 1, 2, 3, 4, 5]
    );
    let rules = ["0.49.19", "0.50.01", "0.50.02", "0.50.04", "0.50.05", "0.50.07", "1.0"]
        .map(|text| version::MekhqVersion::parse(text).unwrap())
        .map(|version| (version.rules(), version.had_other_numbers()));
    assert_eq!(
        rules,
        [
            ("legacy", false),
            ("legacy", false),
            ("amended", true),
            ("amended", true),
            ("current", true),
            ("current", false),
            ("current", false)
        ]
    );
}

#[test]
fn the_newest_spelling_of_a_contract_is_read_too() {
    let newest = RAID
        .replace("<missions><mission id=\"9\" type=\"mekhq.campaign.mission.AtBContract\">", "<somewhere><contract>")
        .replace("</mission></missions>", "</contract></somewhere>")
        .replace("<status>ACTIVE</status><commandRights>INDEPENDENT</commandRights><allySkill>GREEN</allySkill><enemySkill>VETERAN</enemySkill>",
                 "<MISSIONSTATUS>active</MISSIONSTATUS><contractTerms><commandRights>STEP_2</commandRights></contractTerms><enemyData><forceSkill>ELITE</forceSkill></enemyData>");
    let values = &advice(&newest, &[])["scenarios"][0]["values"];
    assert_eq!(
        [&values["enemy_skill"]["value"], &values["command_rights"]["from"]],
        ["elite", "not understood"]
    );
}

#[test]
fn an_invalid_file_is_refused_with_its_cause() {
    for (save, cause) in [
        (RAID[..RAID.len() / 2].to_owned(), "cut off"),
        ("<map/>".to_owned(), "not a MekHQ campaign save"),
        (String::new(), "not a MekHQ campaign save"),
        (RAID.replace("</info>", "</inf>"), "damaged at line 5"),
        (format!("<campaign>{}", "<a>".repeat(100_000)), "limit of 200"),
    ] {
        let error = try_advice(save, &[]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
