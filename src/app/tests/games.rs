//! The ready-made games' forms, their swap of sides, and their armies.

use super::*;
use crate::scenario::{Bundled, BundledKind};

fn text(name: &str) -> &'static str {
    Bundled::find(name, BundledKind::Script).unwrap().text
}

fn setup(name: &str, mut inputs: Value) -> Value {
    (inputs["game"], inputs["script"]) = ("script".into(), text(name).into());
    inputs
}

#[test]
fn a_form_has_sections_and_a_widget_for_each_kind_of_input() {
    let form = ask("form", &text("wh40k").into()).unwrap();
    let (attacks, weapons) = (&form["sections"][0]["items"][1], &form["sections"][3]["items"][0]);
    assert_eq!((&attacks["label"], &attacks["input"]["kind"]), (&json!("Attacks for each"), &json!("dice")));
    assert_eq!(
        (&weapons["is"], &weapons["most"], &weapons["items"][1]),
        (&json!("list"), &json!(11), attacks)
    );

    let form = ask("form", &text("twilight-imperium").into()).unwrap();
    assert_eq!(
        (&form["sides"], &form["sequels"]),
        (&json!(["attackers", "defenders"]), &json!(["waves", "counterattack"]))
    );
    assert_eq!(form["sections"][0]["items"][0]["kinds"][6]["label"], "War suns");
    assert_eq!(form["sections"][1]["items"][0]["input"]["options"][5], json!(["pds", "PDS"]));
}

#[test]
fn a_swap_moves_the_armies_and_what_was_changed_and_says_what_it_drops() {
    let inputs = json!({"defenders": {"tank": 1, "aa_gun": 2}, "defenders_lose": ["tank", "aa_gun"], "must_take": true});
    let swapped = ask("swap", &setup("axis-and-allies-1942", inputs)).unwrap();
    let summary = ask("check", &swapped["setup"]).unwrap()["summary"].take();
    let expected = "attackers 1 tank; defenders 3 infantry, 1 artillery, 2 tanks, 1 fighter; must take; attackers lose tank, infantry,";
    assert!(
        summary.as_str().unwrap().contains(expected) && swapped["setup"].get("defenders_lose").is_none(),
        "{summary}"
    );
    assert_eq!(swapped["dropped"], json!(["2 AA guns"]));

    let ordered = ask("swap", &setup("axis-and-allies-1942", json!({"attackers_lose": ["tank"]}))).unwrap();
    assert_eq!(ordered["setup"]["defenders_lose"].as_array().unwrap()[..2], ["aa_gun", "tank"]);

    let risk = ask("swap", &setup("risk-variants", json!({"attackers": 4, "defenders_d8": 1}))).unwrap();
    assert_eq!(
        ask("check", &risk["setup"]).unwrap()["summary"],
        "Risk and its variants: attackers 10; defenders 4; attackers' d8 1."
    );
}

#[test]
fn advice_is_offered_for_choices_that_are_off_and_an_army_can_be_bought() {
    let land = setup("axis-and-allies-1942", json!({"defenders": {"infantry": 2}}));
    let summary = ask("check", &land).unwrap();
    assert_eq!(
        (&summary["players"][0]["side"], &summary["can_be_played"]),
        (&json!("attackers"), &json!(false))
    );
    let mut request = json!({"setup": land, "army": "attackers", "points": "10", "chance": "", "aim": "", "costs": "", "tries_all": false});
    assert_eq!(
        ask("buy", &request).unwrap()["bought"],
        json!(["attackers", {"infantry": 2, "artillery": 1}])
    );
    request["points"] = "ten".into();
    assert_eq!(ask("buy", &request).unwrap_err()["key"], "points");
}
