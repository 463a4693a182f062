//! Attacks on loners, and a skipper's promotion.

use super::*;

const LONERS: &str = "target = 'loners'; doctrine.max_rounds = 3";

#[test]
fn every_loner_gets_a_full_shot_by_tonnage_defense_and_order_in_a_single_round() {
    let played = play(
        LONERS,
        "ship 3-1-0; ship 5-2-0; ship 5-1-0; ship 3-1-0;
         marker 2; hit=9; marker 1; hit=9; marker 0; hit=9; marker -1; hit=9",
    );
    assert_eq!(played.shots(), "4#3 4#2 4#1 4#4");
    assert_eq!(played.totals("Hit number"), [2, 3, 4, 5]);
}

#[test]
fn the_groups_asw_is_worked_out_afresh_and_there_is_one_counterattack() {
    let played = play(
        LONERS,
        "light cruiser; aircraft; aircraft=0; armed auxiliary; blank;
         marker 0; hit=0; damage=2; marker 0; hit=9; counterattack=9",
    );
    assert_eq!(played.totals("Escort strength"), [3, 2, 2]);
    assert_eq!(played.outcome, "ships_damaged 1, boats_spotted 1");
}

#[test]
fn a_boat_put_out_while_revealing_loners_fires_nothing() {
    let played = play(LONERS, "ship 5-1-0; diligent destroyer; 2 t; dive=9; attack=7");
    assert_eq!((played.shots().as_str(), played.outcome.as_str()), ("", "boats_damaged 1"));
}

#[test]
fn an_explosion_stops_the_shots_only_if_it_sinks_the_boat() {
    let blast = "ship 5-1-0; ship 3-1-0; blank; blank; marker 0; hit=0; damage=7; explosion=9";
    assert_eq!(play(LONERS, &format!("{blast}; grave=9")).shots(), "4#1");
    assert_eq!(play(LONERS, &format!("{blast}; grave=0; marker 0; hit=9")).shots(), "4#1 4#2");
}

#[test]
fn the_scenario_may_say_how_many_loners_there_are() {
    for loners in 1..=4 {
        let script = "ship 3-1-0;".repeat(loners) + &"marker 0; hit=9;".repeat(loners);
        let played = play_with(&format!("{LONERS}; loners = {loners}"), "loners.counters = 2", &script);
        assert_eq!(played.totals("Hit number").len(), loners);
    }
}

#[test]
fn a_number_of_loners_against_a_convoy_is_noted_as_idle() {
    assert!(set_up("loners = 2", "").unwrap().notes().concat().contains("no effect"));
    assert!(set_up(&format!("{LONERS}; loners = 2"), "").unwrap().notes().is_empty());
}

fn is_promoted(skipper: i32, tons: &[i32], counterattack: i32) -> bool {
    let keys = format!(
        "{LONERS}; red_boxes = 3; general_asw = 3; boats = [{{ rating = '4-1-1', skipper = {skipper} }}]"
    );
    let ships =
        tons.iter().map(|tons| format!("ship {tons}-1-0")).pad_using(4, |_| "blank".to_owned()).join(";");
    let (shots, grave) =
        ("marker 0; hit=0; damage=9;".repeat(tons.len()), if counterattack == 9 { "grave=9" } else { "" });
    play(&keys, &format!("{ships}; {shots} counterattack={counterattack}; {grave}"))
        .outcome
        .contains("promoted")
}

#[test]
fn promotion_takes_three_ships_of_23_tons_a_skipper_under_2_and_a_boat_afloat() {
    assert!(is_promoted(0, &[8, 8, 7], 0));
    assert!(is_promoted(1, &[8, 8, 7], 0));
    assert!(is_promoted(0, &[8, 8, 7], 8), "a boat that must return to base");
    assert!(!is_promoted(2, &[8, 8, 7], 0));
    assert!(!is_promoted(0, &[8, 7, 7], 0));
    assert!(!is_promoted(0, &[20, 20], 0));
    assert!(!is_promoted(0, &[8, 8, 7], 9), "a boat that is lost");
}

#[test]
fn a_packs_sinkings_do_not_add_up_to_a_promotion() {
    let turn = "ship 10-1-0; marker 0; hit=0; damage=9;";
    let played = play("boats = [{ rating = '4-2-1', count = 3 }]", &("entry=0;".repeat(3) + &turn.repeat(3)));
    assert_eq!(played.outcome, "tons 30, ships_sunk 3");
}
