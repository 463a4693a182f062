//! A word or an id that is not understood is named, and no odds that depend on it are called exact.

use super::newest::NEWEST;
use super::*;

fn is_exact(advice: &Value) -> bool {
    advice["scenarios"][0]["has_assumptions"] == false && force(advice, "Lion")["depends_on"] == json!([])
}

fn messages(advice: &Value) -> String {
    json!([advice["missing"], advice["warnings"], advice["scenarios"][0]["notes"]]).to_string()
}

/// The save with one more person, Max, who has these children and perhaps the Administration skill.
fn with_max(save: &str, children: &str, is_skilled: bool) -> String {
    let skill = if is_skilled { "<skill><type>Administration</type><level>1</level></skill>" } else { "" };
    let max = format!("<person id=\"max\"><givenName>Max</givenName>{children}{skill}</person></personnel>");
    edited(save, "</personnel>", &max)
}

#[test]
fn nobody_is_known_to_lack_a_skill_that_the_table_lacks() {
    for (name, other, key, message) in [
        ("Administration", "Administration/Any", "admin_experience", "(the save has `Administration/Any`"),
        ("Administration", "Paperwork", "admin_experience", "Administration in the table of skills"),
        (
            "Tactics/Any",
            "Tactics/Land",
            "tactics",
            "Tactics in the table of skills (the save has `Tactics/Land`",
        ),
        ("Strategy", "Planning", "strategy", "Strategy in the table of skills"),
    ] {
        let advice = advice(&NEWEST.replace(name, other), &[]);
        assert_eq!(force(&advice, "Lion")["depends_on"], json!([key]));
        assert!(messages(&advice).contains(message), "{}", messages(&advice));
        assert_eq!(advice["missing"].as_array().unwrap().len(), 1, "{other}");
    }
    let untrained = advice(&edited(NEWEST, "<type>Tactics/Any", "<type>Gunnery"), &[]);
    assert!(is_exact(&untrained) && untrained["team_values"][0]["tactics"]["value"] == "none");
}

#[test]
fn the_value_at_fault_is_named_and_the_odds_are_not_exact() {
    assert!(is_exact(&advice(NEWEST, &[])));
    let in_the_field =
        "<assignedForceCoords><entry><key>two</key></entry></assignedForceCoords><trackFacilities>";
    let failed = "<failedReinforcements>two</failedReinforcements><actionDate>";
    let gone = "<formationCommanderID>gone</formationCommanderID><name>Lion";
    for (saved, edit, message) in [
        ("<intelligence>4", "<intelligence>high", "Ida's Intelligence (the save has `high`"),
        (
            "<agingModifier>0",
            "<agingModifier>1.5",
            "Ida's modifier for age in Administration (the save has `1.5`",
        ),
        ("<level>3", "<bonus>x</bonus><level>3", "Lev's bonus in Tactics (the save has `x`"),
        ("<level>3</level>", "", "Lev's level in Tactics"),
        ("<type>Tactics/Any", "<type>Tactics/Land", "Lev's skill in Tactics (the save has `Tactics/Land`"),
        ("<type>Tactics/Any</type>", "", "Lev's skill in Tactics"),
        (
            "<willpower>4",
            "<currentEdge>x</currentEdge><willpower>4",
            "Lev's points of Edge (the save has `x`",
        ),
        (
            ">WILLPOWER",
            ">WITS",
            "the attributes of Administration in the table of skills (the save has `WITS`",
        ),
        (">WILLPOWER", ">BODY", "Ida's Body, so 5 is used"),
        ("9</target><isCountUp>false", "9</target><isCountUp>no", "the target number of Tactics"),
        (">ADMINISTRATOR<", ">ADMIN_CHIEF<", "Ida's role (the save has `ADMIN_CHIEF`"),
        (">ADMINISTRATOR<", ">CLERK<", "Ida's role (the save has `CLERK`"),
        ("<status>ACTIVE", "<status>ON_DUTY", "Ida's status (the save has `ON_DUTY`"),
        ("<status>ACTIVE</status>", "", "Ida's status, so they are taken as active"),
        ("<rank>", "<prisonerStatus>PAROLED</prisonerStatus><rank>", "Ida's prisoner status"),
        ("<missionStatus>ACTIVE", "<missionStatus>ONGOING", "contract Siege of Oak is `ONGOING`"),
        ("<missionStatus>ACTIVE", "<missionStatus>", "contract Siege of Oak is not found"),
        ("<scenarioId>-1", "<scenarioId>abc", "Lion's scenario is `abc`"),
        ("<entity ", "<scenarioId>abc</scenarioId><entity ", "Lion's scenario is `abc`"),
        ("<name>Lion<", &format!("{gone}<"), "The commander that Lion's force names is not found"),
        ("AWAITING_REINFORCEMENTS", "ENGAGED", "Its state is `ENGAGED`"),
        ("<status>CURRENT", "<status>PENDING", "Its status is `PENDING`"),
        ("<primaryForceID>1</primaryForceID>", "", "The force that is committed to it is not found"),
        (
            "</primaryForceIDs>",
            "<primaryForceID>two</primaryForceID></primaryForceIDs>",
            "primary force is `two`",
        ),
        ("<actionDate>", failed, "failed a call is `two`"),
        ("<trackFacilities>", in_the_field, "in the field is `two`"),
        ("<scenarioOdds>20", "<scenarioOdds>-5", "adds up to -5%"),
    ] {
        let advice = advice(&edited(NEWEST, saved, edit), &[]);
        assert!(messages(&advice).contains(message), "{edit}: {}", messages(&advice));
        assert!(!messages(&advice).contains("level in Administration") && !is_exact(&advice), "{edit}");
    }
}

#[test]
fn a_team_whose_id_is_no_number_may_be_in_the_field() {
    let save = edited(&edited(NEWEST, "id=\"2\"", "id=\"b\""), "<formationId>2", "<formationId>b");
    let advice = advice(&save, &[]);
    assert!(messages(&advice).contains("Lion's id is `b`") && !is_exact(&advice));
}

#[test]
fn an_unknown_role_or_status_matters_only_if_the_person_could_be_senior() {
    let no_administrator = edited(NEWEST, ">ADMINISTRATOR<", ">MEK_TECH<");
    for (save, role, status, rank, is_skilled, matters) in [
        (NEWEST, "CLERK", "ACTIVE", 13, true, true),
        (NEWEST, "ADMIN_CHIEF", "ACTIVE", 13, false, true),
        (NEWEST, "ADMINISTRATOR", "ON_DUTY", 13, false, true),
        (&no_administrator, "CLERK", "ACTIVE", 0, true, true),
        (NEWEST, "CLERK", "ACTIVE", 11, true, false),
        (NEWEST, "CLERK", "ACTIVE", 12, true, false),
        (NEWEST, "CLERK", "RETIRED", 13, true, false),
        (NEWEST, "DOCTOR", "ON_DUTY", 13, true, false),
        (&no_administrator, "JUGGLER", "ACTIVE", 13, false, false),
        (&no_administrator, "ADMINISTRATOR", "KIA", 13, true, false),
    ] {
        let max = format!("<primaryRole>{role}</primaryRole><status>{status}</status><rank>{rank}</rank>");
        let advice = advice(&with_max(save, &max, is_skilled), &[]);
        assert_eq!([!is_exact(&advice), messages(&advice).contains("Max")], [matters; 2], "{max}");
    }
    let unknown = edited(NEWEST, ">ADMINISTRATOR<", ">CLERK<");
    assert!(is_exact(&advice(&unknown, &["administration=6", "coordinator=false"])));
}

#[test]
fn a_rank_that_is_not_understood_is_named() {
    let save = with_max(NEWEST, "<primaryRole>ADMINISTRATOR</primaryRole><rank>top</rank>", true);
    let advice = advice(&save, &[]);
    assert!(messages(&advice).contains("Max's rank (the save has `top`") && !is_exact(&advice));
}

#[test]
fn what_is_known_to_be_over_is_left_out_without_a_word() {
    for (saved, edit) in [("<missionStatus>ACTIVE", "<missionStatus>BREACH"), (">CURRENT", ">DRAW")] {
        let found = advice(&edited(NEWEST, saved, edit), &[]);
        assert_eq!(json!([found["scenarios"], found["missing"]]), json!([[], []]));
        assert_eq!(found["warnings"], advice(NEWEST, &[])["warnings"]);
    }
}

#[test]
fn a_scenario_that_may_be_hidden_is_left_out_with_a_word() {
    for (saved, edit) in [("<cloaked>false", "<cloaked>no"), ("3061-05-06", "")] {
        let advice = advice(&edited(NEWEST, saved, edit), &[]);
        assert!(messages(&advice).contains("whether you have found a scenario"));
        assert!(!advice.to_string().contains("Gatehouse"));
    }
}

#[test]
fn a_mission_with_stratcon_state_is_a_contract_whatever_its_type() {
    assert_eq!(advice(&edited(RAID, "AtBContract", "NewContract"), &[]), advice(RAID, &[]));
}

#[test]
fn an_unknown_owner_matters_only_where_facilities_count() {
    let save = edited(NEWEST, "<owner>Allied", "<owner>Neutral");
    assert!(is_exact(&advice(&save, &[])));
    let check = &advice(&save, &["rules=amended"])["scenarios"][0]["check"];
    assert_eq!(
        json!([check["target_range"], check["depends_on"]]),
        json!([null, ["allied_facilities", "enemy_facilities"]])
    );
}

#[test]
fn an_unknown_rating_method_leaves_the_own_skill_unknown() {
    for (method, keys) in [("STARS", json!(["own_skill"])), ("", json!(["own_skill"])), ("NONE", json!([]))] {
        let advice = advice(&edited(RAID, "CAMPAIGN_OPS", method), &[]);
        assert_eq!(advice["scenarios"][0]["check"]["depends_on"], keys, "{method}");
    }
}

#[test]
fn a_base_target_is_only_assumed_in_a_save_of_no_known_version() {
    let save = edited(&edited(NEWEST, "\"0.51.01", "\""), "TargetNumber>6", "TargetNumber>");
    assert_eq!(advice(&save, &["rules=current"])["values"]["options.base_target"]["from"], "assumed");
}

#[test]
fn every_long_name_is_cut_but_a_long_list_of_advantages_is_read_whole() {
    let long = "ж".repeat(5000);
    let mut save =
        edited(NEWEST, "<rank>", &format!("<advantages>{long}::admin_coordinator</advantages><rank>"));
    for text in [
        "Lion",
        "Ida",
        "Ram",
        "Siege",
        "Gatehouse",
        "West",
        "Hunt",
        "PATROL",
        "3061-05",
        "aaaa-02",
        "0.51.01",
    ] {
        save = save.replace(text, &format!("{text}{long}"));
    }
    let advice = advice(&save, &[]);
    assert!(!advice.to_string().to_lowercase().contains(&"ж".repeat(1000)));
    assert_eq!(advice["combat_teams"][0]["name"], format!("Lion{}…", "ж".repeat(995)));
    assert_eq!(advice["values"]["coordinator"]["value"], true);
}
