//! The form of MekHQ 0.51.01, and a contract that has no open scenario.

use super::*;

pub const NEWEST: &str = include_str!("../../../../tests/fixtures/siege-0.51.01.cpnx");

#[test]
fn each_step_gives_its_command_rights() {
    let steps = "ONE THREE FOUR SEVEN EIGHT TEN ELEVEN SEVENTEEN EIGHTEEN".split(' ');
    let rights = steps.map(|step| {
        let save = edited(NEWEST, "STEP_TEN", &format!("STEP_{step}"));
        advice(&save, &[])["scenarios"][0]["values"]["command_rights"]["value"].clone()
    });
    assert_eq!(
        Value::from_iter(rights),
        json!([
            "integrated",
            "integrated",
            "house",
            "house",
            "liaison",
            "liaison",
            "independent",
            "independent",
            null
        ])
    );
}

#[test]
fn a_target_is_given_term_by_term() {
    let advice = advice(NEWEST, &["Lion.extra_support=1"]);
    let sum =
        "Target number 6 base + 1 administrator + 2 enemy's morale − 1 enemy's skill − 1 command rights";
    assert_eq!(advice["scenarios"][0]["check"]["target_sum"], format!("{sum} = 7"));
    assert_eq!(force(&advice, "Lion")["odds"]["target_sum"], format!("{sum} − 2 extra support = 5"));
}

#[test]
fn a_team_is_held_against_its_contracts_uuid() {
    let notes = |save: &str| advice(save, &[])["scenarios"][0]["notes"].to_string();
    let assigned = "<missionId>AAAA-01</missionId>";
    assert!(!notes(NEWEST).contains("must first be assigned"));
    for other in ["<missionId>aaaa-02</missionId>", ""] {
        assert!(
            notes(&edited(NEWEST, assigned, other)).contains("Lion is ranked, but must first be assigned")
        );
    }
}

#[test]
fn only_the_players_delay_reduction_comes_off_the_turn() {
    let turns = |save: &str| {
        let advice = advice(save, &[]);
        let odds = &force(&advice, "Lion")["odds"];
        json!([odds["turn"], odds["delayed_turns"]])
    };
    // 25, 50 and 75 ÷ speed 4, less 2 for Strategy and 1 for the scenario.
    assert_eq!(turns(NEWEST), json!([3, [9, 15]]));
    assert_eq!(turns(&edited(NEWEST, "<primaryForceID>1</primaryForceID>", "")), json!([5, [11, 17]]));
}

#[test]
fn a_skill_counts_age_and_the_attributes_that_its_row_names() {
    let total = |save: &str| advice(save, &[])["senior_admin_command"]["administration"]["total"].clone();
    let aged = edited(NEWEST, "<agingModifier>0<", "<agingModifier>-1<");
    let by_charisma = edited(NEWEST, "<secondAttribute>WILLPOWER", "<secondAttribute>CHARISMA");
    assert_eq!([total(NEWEST), total(&aged), total(&by_charisma)], [2, 1, 4]);
}

#[test]
fn offers_are_read_from_every_section_and_are_not_active() {
    let advice = advice(NEWEST, &[]);
    let offers = advice["contract_offers"].as_array().unwrap().iter();
    assert_eq!(
        Value::from_iter(offers.map(|offer| json!([offer["id"], offer["target_if_accepted"]]))),
        json!([["aaaa-02", 9], ["aaaa-03", 3]])
    );
    assert_eq!(advice["counts"]["active_contracts"], 1);
}

#[test]
fn what_an_offer_hides_changes_nothing_that_is_shown() {
    let hiding = |intel: &str| {
        edited(NEWEST, "<obfuscatedIntel/>", &format!("<obfuscatedIntel>{intel}</obfuscatedIntel>"))
    };
    for (intel, secret, other) in [
        ("ALLIED_COMMAND", "HEROIC", "GREEN"),
        ("MORALE, threat", "ELITE", "REGULAR"),
        ("MORALE", "STALEMATE", "ROUTED"),
        ("OPPOSITION", "Hunt the Red Band", "Hunt the Blue Band"),
        ("SOMETHING_NEW", "ELITE", "REGULAR"),
    ] {
        for rules in ["rules=current", "rules=amended"] {
            let save = hiding(intel);
            assert_eq!(advice(&save, &[rules]), advice(&edited(&save, secret, other), &[rules]), "{intel}");
        }
    }
    // The employer's skill is no part of the target under the current rules.
    let target =
        |intel: &str| advice(&hiding(intel), &[])["contract_offers"][0]["target_if_accepted"].clone();
    assert_eq!([target("ALLIED_COMMAND,OPPOSITION"), target("THREAT")], [json!(9), Value::Null]);
}

#[test]
fn a_sector_has_a_target_and_odds_with_no_scenario_and_no_team() {
    let quiet = edited(NEWEST, "<cloaked>false", "<cloaked>true");
    let with_team = advice(&quiet, &[]);
    let lion = &with_team["active_contracts"][0]["sectors"][0]["forces"][0];
    assert_eq!(json!([lion["force"], lion["odds"]["target"], lion["odds"]["turn"]]), json!(["Lion", 7, 6]));

    let advice = advice(&quiet.replace("combatTeams", "other"), &[]);
    assert!(!advice.to_string().contains("Gatehouse"));
    let contract = &advice["active_contracts"][0];
    let check = &contract["sectors"][0]["check"];
    assert_eq!(json!([contract["target"], check["interception_range"]]), json!([7, [40, 40]]));
    for (rolls, result, chance) in [
        ("one_roll", "passed", 21.0 / 36.0),
        ("one_roll", "missed", 14.0 / 36.0),
        ("best_of_two", "passed", 1071.0 / 1296.0),
        ("best_of_two", "critical_failure", 1.0 / 1296.0),
    ] {
        assert!((check[rolls][0][result].as_f64().unwrap() - chance).abs() < 1e-12, "{rolls} {result}");
    }
}

#[test]
fn a_target_off_the_dice_says_what_it_means() {
    let sum = |base: &str| advice(NEWEST, &[base])["contract_offers"][1]["check"]["target_sum"].to_string();
    assert!(sum("options.base_target=1").contains("= −2: any roll but a 2 passes"));
    assert!(sum("options.base_target=16").contains("= 13: no roll passes"));
}

#[test]
fn extra_support_beyond_the_pool_is_refused_only_for_an_open_scenario() {
    assert!(try_advice(NEWEST, &["extra_support=3"]).is_err());
    let quiet = advice(&edited(NEWEST, "<cloaked>false", "<cloaked>true"), &["extra_support=3"]);
    let barred = &quiet["active_contracts"][0]["sectors"][0]["forces"][0]["barred"];
    assert!(barred.to_string().contains("not enough support points"));
}
