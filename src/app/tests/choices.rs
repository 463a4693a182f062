//! A player's own choices in a stored fight, and the calls that advise.

use itertools::Itertools;

use super::*;
use crate::scenario::scenario_with_script;

const SECOND_CHANCE: &str = include_str!("../../../tests/scripts/second-chance.rhai");
const HIDE_AND_SEEK: &str = include_str!("../../../tests/scripts/hide-and-seek.rhai");

fn fight(script: &str, orders: &[&str]) -> Value {
    ask("fight", &json!({"setup": scenario_with_script(script), "seed": 1, "orders": orders})).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn a_fight_stops_at_each_choice_and_its_log_tells_nothing_beyond() {
    let first = fight(SECOND_CHANCE, &["play thrower", "run"]);
    assert_eq!((&first["is_over"], &first["outcome"]), (&json!(false), &json!([])));
    assert_eq!(first["open_choice"]["choice"]["options"][1]["orders"], json!(["choose 2 roll again"]));
    assert!(text(&first["log"]).contains("The throw") && !text(&first["log"]).contains("Round 2"), "{first}");

    let second = fight(SECOND_CHANCE, &["play thrower", "run", "choose 2 roll again"]);
    let news = text(&second["open_choice"]["news"]);
    assert!(
        news.contains("The second chance") && news.contains("Round 2") && !news.contains("Round 1"),
        "{news}"
    );

    let end = fight(SECOND_CHANCE, &["play thrower", "run", "choose 2 roll again", "choose 1 keep"]);
    assert!(end["is_over"] == true && end["open_choice"].is_null() && end["luck"].is_string(), "{end}");
    assert!(text(&end["costs"]).contains("You made 2 choices for thrower"), "{end}");
}

#[test]
fn a_workers_checkpoints_change_no_reply() {
    let longer = scenario_with_script(&SECOND_CHANCE.replace("throws == 2", "throws == 9"));
    let mut pack = ask("catalog", &Value::Null).unwrap()["starters"]["convoy"].clone();
    pack["boats"][0]["count"] = 4.into();
    pack["doctrine"] = json!({"best_sharing": true});
    let worker = Worker::default();
    // An order of the game's own spares these attacks the trials that say how lucky they were.
    let games: [(_, &[&str]); 3] = [
        (&longer, &["play thrower", "run"]),
        (&pack, &["play boats", "leave 4", "run"]),
        (&pack, &["play boats", "leave 4", "next"]),
    ];
    for ((setup, opening), seed) in games.into_iter().cartesian_product(1..=2) {
        let view = |orders: &[Value]| {
            let fight = json!({"setup": setup, "seed": seed, "orders": orders});
            let view = worker.ask("fight", &fight, &[]).unwrap();
            assert_eq!(view, ask("fight", &fight).unwrap(), "{orders:?}");
            view
        };
        let mut orders = opening.iter().map(|&order| Value::from(order)).collect_vec();
        for _ in 0..4 {
            let now = view(&orders);
            let Some(options) = now["open_choice"]["choice"]["options"].as_array() else {
                orders.push("next".into());
                continue;
            };
            // Each of these is taken back.
            for other in [&options[0]["orders"][0], &json!("next"), &json!("choose 9 nothing")] {
                view(&[&orders[..], std::slice::from_ref(other)].concat());
            }
            orders.push(options[1]["orders"][0].clone());
        }
    }
    assert!(!worker.cache.checkpoints.values().is_empty());
}

#[test]
fn finishing_leaves_the_rest_to_the_games_own_play() {
    let (plain, finished) =
        (fight(SECOND_CHANCE, &["run"]), fight(SECOND_CHANCE, &["play thrower", "run", "finish"]));
    assert_eq!((&finished["log"], &finished["costs"]), (&plain["log"], &Value::Null));
    let half = fight(SECOND_CHANCE, &["play thrower", "run", "choose 1 keep", "finish"]);
    assert!(text(&half["costs"]).contains("You made 1 choice for"), "{half}");
}

#[test]
fn a_stored_fight_whose_choices_no_longer_fit_opens_at_the_first_that_does_not() {
    let opened =
        fight(SECOND_CHANCE, &["play thrower", "run", "choose 1 keep", "choose 1 pass", "choose 1 keep"]);
    assert_eq!(opened["open_choice"]["orders_kept"], 3);
    assert!(text(&opened["warnings"][0]).contains("no longer fit"), "{opened}");
    let too_many = [&["play thrower", "run"][..], &["choose 1 keep"; 5], &["finish"]].concat();
    for orders in [&too_many[..], &["play nobody", "run", "choose 1 keep"]] {
        assert_eq!(fight(SECOND_CHANCE, orders)["is_over"], true);
    }
}

#[test]
fn a_choice_before_the_first_round_is_the_players_too() {
    let script = SECOND_CHANCE.replace("score: 0,", "score: choose(\"thrower\", [0, 100]),");
    let open = fight(&script, &["play thrower", "run"]);
    assert_eq!(open["open_choice"]["choice"]["ranking"], json!([1, 0]));
    let end = fight(&script, &["play thrower", "run", "choose 1 0", "finish"]);
    assert!(
        end["outcome"][0]["number"].as_i64().unwrap() <= 12 && text(&end["costs"]).contains("cost 100"),
        "{end}"
    );
}

#[test]
fn a_secret_choice_gives_the_mix_and_hides_what_the_other_side_took() {
    let first = fight(HIDE_AND_SEEK, &["play hider", "run"]);
    let option = &first["open_choice"]["choice"]["options"][0];
    assert_eq!((text(&option["worth"]), text(&option["remark"])), ("66.67%", "Take it 33% of the time"));
    let second = fight(HIDE_AND_SEEK, &["play seeker", "play hider", "run", "choose 1 barn"]);
    assert_eq!(second["open_choice"]["choice"]["side"], "Hider");
    assert!(
        ![first, second]
            .iter()
            .any(|view| ["barn", "wood"].iter().any(|place| text(&view["log"]).contains(place)))
    );
}

#[test]
fn an_advised_card_can_be_played_by_saved_and_opened_again() {
    let mut setup = scenario_with_script(SECOND_CHANCE);
    setup["aims"] = json!({"thrower": "least score"});
    let advise = |lines: &str| ask("advise", &json!({"setup": setup, "side": "thrower", "lines": lines}));
    assert_eq!(advise("0").unwrap_err()["key"], "lines");
    let advice = advise("").unwrap();
    let file: Value = serde_json::from_str(text(&advice["json"])).unwrap();
    assert!((file["sides"]["thrower"]["best"].as_f64().unwrap() - 5.5).abs() < 1e-9, "{file}");

    setup["play_by"] = json!({"thrower": advice["card"]});
    assert_eq!(
        ask("check", &setup).unwrap()["players"][0]["card"],
        file["sides"]["thrower"]["card"]["lines"]
    );
    let saved = make("save", &setup, &[]).unwrap().replace("\nthrower =", "\nThrower =");
    assert_eq!(Worker::default().ask("open", &Value::Null, &[(1, "a.toml", &saved)]).unwrap(), setup);
}

#[test]
fn a_side_with_no_aim_is_told_where_to_give_one() {
    let mut setup = scenario_with_script(SECOND_CHANCE);
    setup["aims"] = json!({"thrower": "first"});
    let problem = ask("advise", &json!({"setup": setup, "side": "thrower", "lines": ""})).unwrap_err();
    assert!(text(&problem["hint"]).contains("“Aim”"), "{problem}");
}

#[test]
fn every_ranked_option_can_be_carried_out_and_moves_the_fight_on() {
    let starters = &ask("catalog", &Value::Null).unwrap()["starters"];
    for (game, side) in [("convoy", Value::Null), ("battle", json!("defenders"))] {
        let fight =
            |orders| json!({"setup": starters[game], "seed": 1, "orders": orders, "has_new_order": true});
        let ranked = ask("rank", &json!({"fight": fight(json!([])), "side": side})).unwrap();
        let options = ranked["choice"]["options"].as_array().unwrap();
        assert!(options.len() > 1 && (side.is_null() || ranked["side"] == side), "{ranked}");
        for option in options {
            let after = ask("fight", &fight(option["orders"].clone())).unwrap();
            assert!(after["is_over"] == true || after["rounds"] == 1, "{option}");
        }
    }
}
