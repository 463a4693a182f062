use super::*;
use crate::scenario::SAMPLE_MAP;

const MAP: Upload = (1, "world.map", SAMPLE_MAP);

fn war(orders: &[&str]) -> Value {
    json!({"setup": {"game": "war", "map": "any", "attackers": ["Avaria"], "defenders": [2]}, "seed": 1, "orders": orders})
}

#[test]
fn a_war_is_the_commands_own_and_is_shown_only_on_its_own_map() {
    let worker = Worker::default();
    let mut fight = war(&["next", "run"]);
    let view = worker.ask("war", &json!({"fight": fight, "width": 300}), &[MAP]).unwrap();
    let fought = crate::Scenario::bundled("war").unwrap().resolve(1, 1).unwrap();
    assert_eq!(view["seen"]["days"].as_i64(), fought.number("days"));
    let after = make("war_file", &json!({"fight": fight, "format": null}), &[MAP]).unwrap();
    assert!(after.as_bytes() == crate::Map::sample().with_result(&fought).unwrap());

    fight["checksum"] = view["war"]["checksum"].clone();
    let on = |map: Upload| worker.ask("war", &json!({"fight": fight, "width": 300}), &[map]);
    assert!(on((2, "renamed.map", SAMPLE_MAP)).is_ok());
    assert_eq!(on((3, "world.map", &after)).unwrap_err()["cause"], "this was fought on another map");
}

#[test]
fn a_wars_odds_have_each_burgs_unless_they_are_from_its_middle() {
    let odds = |is_begun: bool| {
        let odds = json!({"fight": war(&["next"]), "is_begun": is_begun, "other": null, "trials": 10, "waits_for_exact": false, "bins": 10});
        Worker::default().ask("war_odds", &json!({"odds": odds, "width": 300}), &[MAP]).unwrap()
    };
    assert!(odds(false)["json"]["burgs"][0]["falls"].is_number() && odds(true)["json"]["burgs"].is_null());
}

#[test]
fn a_saved_war_names_its_map_and_opens_without_it() {
    let saved = make("save_war", &war(&[])["setup"], &[MAP]).unwrap();
    assert!(saved.contains("map = \"world.map\""));
    let opened = Worker::default().ask("open", &Value::Null, &[(2, "war.toml", &saved)]).unwrap();
    assert_eq!(opened["defenders"], json!([2]));
}

#[test]
fn a_history_that_comes_out_otherwise_than_it_was_stored_says_so() {
    let view = |seen: &Value| {
        let fight = json!({"setup": {"game": "war", "years": 30}, "seed": 1, "orders": [], "seen": seen});
        Worker::default().ask("history", &json!({"fight": fight, "width": 300}), &[MAP]).unwrap()
    };
    assert_eq!(view(&view(&Value::Null)["seen"])["has_changed"], false);
    assert_eq!(view(&json!({"wars": 999}))["has_changed"], true);
}
