//! The campaign's journal, and a MekHQ save with settings.

use super::*;

const MEKHQ_SAVE: &str = include_str!("../../../tests/fixtures/raid.cpnx");

fn act(save: &str, action: Value) -> std::result::Result<Value, Value> {
    Worker::default().ask("campaign", &action, &[(1, "c.json", save)])
}

fn play(actions: &[Value]) -> String {
    let start = make("campaign", &json!({"do": "new", "seed": 3, "settings": []}), &[]).unwrap();
    actions.iter().fold(start, |save, action| make("campaign", action, &[(1, "c.json", &save)]).unwrap())
}

fn journal(save: &str, count: usize) -> Value {
    Worker::default().ask("journal", &count.into(), &[(1, "c.json", save)]).unwrap()
}

#[test]
fn every_entry_of_the_journal_can_be_reached_in_plain_words() {
    let mut actions = vec![json!({"do": "advance", "days": 1}); 40];
    actions.push(json!({"do": "advance", "days": 7}));
    let save = play(&actions);
    let headings = |page: &Value| page["html"].as_str().unwrap().matches("<h2>").count();

    let (latest, all) = (journal(&save, 30), journal(&save, 60));
    assert_eq!((headings(&latest), &latest["earlier"]), (30, &json!(12)));
    assert_eq!((headings(&all), &all["earlier"]), (42, &json!(0)));
    let html = all["html"].as_str().unwrap();
    assert!(html.contains("3025-01-03: The contract is signed") && !html.contains("advance"), "{html}");
    assert_eq!(html.matches("pass").count(), 41);
}

#[test]
fn an_order_that_is_taken_back_is_told_in_plain_words() {
    let save = play(&[json!({"do": "advance", "days": 1})]);
    assert!(
        act(&save, json!({"do": "undo"})).unwrap()["news"].to_string().contains("Taken back: A day passes")
    );
}

#[test]
fn a_stored_campaigns_journal_is_in_plain_words() {
    let html = journal(include_str!("../../../tests/fixtures/v1/campaign.json"), 100)["html"].to_string();
    for told in ["Able deploys to Alpha F1", "Charlie is called to scenario 1", "Scenario 2 is fought"] {
        assert!(html.contains(told), "{told}");
    }
}

#[test]
fn a_complaint_about_a_loss_has_its_forces_key() {
    let mut save = play(&[json!({"do": "deploy", "force": "Able", "place": "1"})]);
    while act(&save, json!({"do": "look"})).unwrap()["scenarios"][0]["is_today"] == false {
        save = make("campaign", &json!({"do": "advance", "days": 1}), &[(1, "c.json", &save)]).unwrap();
    }
    let record = |force: &str, lost: &str| {
        act(&save, json!({"do": "record", "scenario": 1, "result": "win", "lost": [[force, lost]]}))
    };
    assert_eq!(record("Able", "120").unwrap_err()["key"], "losses.Able");
    assert_eq!(record("Baker", "20").unwrap_err()["key"], "losses.Baker");
    assert!(record("Able", "20 % ").is_ok());
}

#[test]
fn what_if_takes_names_and_words_with_spaces() {
    let save = MEKHQ_SAVE.replace(">Baker<", ">Kell's Lance 2 (combat)<");
    let report =
        |typed: &str| Worker::default().ask("mekhq", &typed.into(), &[(1, "a.cpnx", &save)]).unwrap();
    let by_id = report("enemy_skill=ultra_green; 2.tactics=3");
    assert!(by_id.to_string().contains("tactics = 3"));
    for typed in [
        "enemy_skill=ultra green Kell's Lance 2 (combat).tactics=3",
        "--set “Kell’s Lance 2 (combat)”.tactics = 3, enemy skill = ‘ultra green’",
    ] {
        assert_eq!(
            report(typed).to_string().replace("ultra green", "ultra_green"),
            by_id.to_string(),
            "{typed}"
        );
    }
}

#[test]
fn the_mekhq_report_names_what_if() {
    let save = MEKHQ_SAVE.replace("<enemySkill>VETERAN</enemySkill>", "<enemySkill>ODD</enemySkill>");
    let report = Worker::default().ask("mekhq", &"".into(), &[(1, "a.cpnx", &save)]).unwrap().to_string();
    assert!(report.contains("enemy_skill=WORD") && report.contains("into “What if”"), "{report}");
    assert!(!report.contains("--set"));
}
