//! The flotilla's calls: attacks by the player's answers, and taking in the evening's list.

use super::*;

fn after(save: &str, action: &Value) -> String {
    make("flotilla", action, &[(1, "f.json", save)]).unwrap()
}

fn state(save: &str) -> Value {
    serde_json::from_str::<Value>(save).unwrap()["state"].take()
}

fn plan(seed: &Value, has_own_dice: bool, steps: &[&str]) -> Value {
    json!({"boats": ["U-47", "U-96"], "keys": {}, "seed": seed, "has_own_dice": has_own_dice, "is_by_rounds": true, "steps": steps})
}

#[test]
fn an_attack_is_entered_only_once_every_question_has_an_answer() {
    let save = make("flotilla", &json!({"do": "new", "seed": 1}), &[]).unwrap();
    let files = [(1, "f.json", save.as_str())];
    let seed = &Worker::default().ask("flotilla", &json!({"do": "look"}), &files).unwrap()["next_seed"];
    let question =
        |steps| Worker::default().ask("flotilla_question", &plan(seed, true, steps), &files).unwrap();
    assert_eq!(question(&[])["faces"].as_array().unwrap().len(), 10);
    assert!(question(&["7"])["news"].as_str().unwrap().contains('7'));
    assert_eq!(question(&["7", "finish"]), Value::Null);

    let attack = |has_own_dice, steps| json!({"do": "attack", "plan": plan(seed, has_own_dice, steps)});
    assert!(make("flotilla", &attack(true, &["7"]), &files).is_err());
    assert_eq!(state(&after(&save, &attack(true, &["7", "finish"])))["attacks"][0]["method"], "own_dice");
    assert_eq!(after(&save, &attack(true, &["finish"])), after(&save, &attack(false, &["next", "finish"])));

    let later = after(&save, &json!({"do": "advance", "days": 1}));
    let stale = make("flotilla", &attack(true, &["7", "finish"]), &[(1, "f.json", &later)]);
    assert!(stale.unwrap_err().to_string().contains("has changed since"));
}

/// An attack of the evening's list whose seed gives another result today.
fn stored_attack(seed: u64, tons: u16, fate: &str) -> Value {
    let setup = json!({"game": "convoy", "target": "c1", "war_period": 2, "torpedo": 1, "boats": [{"name": "U-9", "class": "VIIC"}]});
    json!({
        "fight": {"setup": setup, "seed": seed, "orders": ["run"]},
        "summary": "One VIIC.", "verdict": "Many tons.", "tons": tons, "ships": 2,
        "boats": [{"tons": tons, "ships_sunk": 2, "fate": fate, "spotted": false, "promoted": false}],
    })
}

#[test]
fn the_evening_keeps_its_stored_results_and_is_taken_in_only_once() {
    let attacks =
        [stored_attack(1, 901, "returning"), stored_attack(2, 902, "sunk"), stored_attack(3, 903, "damaged")];
    let action = json!({"do": "take_evening", "seed": 1, "attacks": attacks});
    let save = make("flotilla", &action, &[]).unwrap();
    let view = Worker::default().ask("flotilla", &json!({"do": "look"}), &[(1, "f.json", &save)]).unwrap();
    let boats = view["boats"]
        .as_array()
        .unwrap()
        .iter()
        .map(|boat| json!([boat["name"], boat["tons"], boat["state"]]));
    assert_eq!(boats.collect::<Value>(), json!([["U-9", 1803, "sunk"], ["U-9 (2)", 903, "damaged"]]));
    assert_eq!([&view["keys"]["war_period"], &view["keys"]["torpedo"]], [2, 1]);
    assert_eq!(after(&save, &action), save);
}
