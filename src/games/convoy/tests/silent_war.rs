//! The options of the rule set `silent-war`, each by itself.

use super::*;

const STAYS: &str = "doctrine.disengage_when_spotted = false; doctrine.disengage_when_damaged = false";

#[test]
fn the_rule_set_turns_on_all_seven_options_and_the_others_none() {
    let options = |rules: &str| {
        let doctrine = set_up(&format!("rules = '{rules}'"), "").unwrap().doctrine;
        [
            doctrine.target_defense,
            doctrine.third_round_roll,
            doctrine.second_round_roll,
            doctrine.shared_spotting,
            doctrine.counterattack_needs_threat,
            doctrine.cumulative_damage,
            doctrine.random_diligent_target,
        ]
    };
    assert_eq!(["silent-war", "standard", "published"].map(options), [[true; 7], [false; 7], [false; 7]]);
}

#[test]
fn a_single_boat_fights_round_3_only_on_a_roll_of_its_skipper_or_less() {
    let turns = |skipper: i32, rest: &str| {
        let keys = format!(
            "boats = [{{ rating = '4-2-1', skipper = {skipper} }}]; doctrine = {{ max_rounds = 3, third_round_roll = true }}"
        );
        play(&keys, &format!("entry=0; blank; straggle=5; blank; {rest}")).turns()
    };
    for skipper in [1, 2] {
        assert_eq!(turns(skipper, &format!("round 3={skipper}; straggle=5; blank")), "1 2 3");
        assert_eq!(turns(skipper, &format!("round 3={}", skipper + 1)), "1 2");
    }
    assert_eq!(turns(0, ""), "1 2", "a skipper of 0 leaves with no roll");
}

#[test]
fn a_pack_does_not_roll_for_round_3_nor_a_single_boat_for_round_2() {
    let pack = "boats = [{ rating = '4-2-1', skipper = 1, count = 2 }]
        doctrine = { max_rounds = 3, third_round_roll = true, move_inward = false }";
    let script = format!("entry=0; entry=0; {}", ["blank; blank;"; 3].join("straggle=5;"));
    assert_eq!(play(pack, &script).turns(), "1 1 1 1 1 1");
    let alone = "doctrine = { max_rounds = 2, second_round_roll = true }";
    assert_eq!(play(alone, "entry=0; blank; straggle=5; blank").turns(), "1 2");
}

#[test]
fn a_boat_of_a_pack_fights_round_2_only_on_its_tactical_rating_plus_skipper_with_2_added_if_damaged() {
    let keys = format!(
        "boats = [{{ rating = '4-2-1', skipper = 2 }}, {{ rating = '4-2-1', skipper = 2, damaged = true }}]
         doctrine.max_rounds = 2; doctrine.second_round_roll = true; {STAYS}"
    );
    let round_2 = |rest: &str| {
        let played = play(&keys, &format!("entry=0; entry=0; blank; blank; {rest}"));
        let turns = played.log.iter().filter_map(|line| line.split_once(" attacks from"));
        turns.skip(2).map(|(boat, _)| boat).join(", ")
    };
    assert_eq!(round_2("round 2=3; round 2=1; straggle=5; blank; blank"), "Boat 1, Boat 2");
    assert_eq!(round_2("round 2=3; round 2=2; straggle=5; blank"), "Boat 1");
    assert_eq!(round_2("round 2=4; round 2=1; straggle=5; blank"), "Boat 2");
    assert_eq!(round_2("round 2=4; round 2=2"), "");
}

/// A convoy with room for two boats, so that a third waits in reserve.
const TWO_BERTHS: &str = "c2.columns = [{ name = 'a', cup = 'inner', entry = 0, berths = 1 }, \
    { name = 'b', cup = 'inner', entry = 0, berths = 1 }]";
const THREE_ENTER: &str = "entry=0; entry=0; entry=0";

#[test]
fn a_reserve_rolls_for_round_2_as_well_and_may_take_a_berth_that_is_freed() {
    let played = play_with(
        "boats = [{ rating = '4-2-1', count = 3 }]; doctrine = { max_rounds = 2, second_round_roll = true }",
        TWO_BERTHS,
        &format!(
            "{THREE_ENTER}; blank; blank; round 2=2; round 2=2; round 2 of boat 3=1; straggle=5; entry=0; blank"
        ),
    );
    assert_eq!(played.turns(), "1 2 1");
}

const SHARED: &str =
    "red_boxes = 2; boats = [{ rating = '4-2-1', count = 3 }]; doctrine.shared_spotting = true";

#[test]
fn when_one_boat_is_spotted_the_pack_breaks_off_at_once_reserves_too() {
    let keys = format!("{SHARED}; doctrine.max_rounds = 2");
    let played = play_with(&keys, TWO_BERTHS, &format!("{THREE_ENTER}; blank; counterattack=9"));
    assert_eq!((played.turns().as_str(), played.outcome.as_str()), ("1", "boats_spotted 3"));
}

#[test]
fn a_spotted_pack_that_stays_adds_1_to_each_counterattack_and_damage_is_not_shared() {
    let played = play(
        &format!("{SHARED}; {STAYS}"),
        &format!("{THREE_ENTER}; blank; counterattack=9; blank; counterattack=9; blank; counterattack=0"),
    );
    assert_eq!(played.totals("Counterattack roll"), [9, 10, 1]);
    assert_eq!(played.fates(), "Spotted, Damaged, Spotted");
}

#[test]
fn a_pack_with_a_boat_that_starts_spotted_all_starts_so_and_takes_one_turn() {
    let played = play(
        "boats = [{ rating = '4-2-1' }, { rating = '4-2-1', spotted = true }]
         doctrine = { max_rounds = 2, shared_spotting = true }",
        "entry=0; entry=0; blank; blank",
    );
    assert_eq!(played.fates(), "Spotted, Spotted");
}

#[test]
fn after_a_scatter_each_boat_is_attacked_and_spotted_alone() {
    let played = play_with(
        "boats = [{ rating = '4-2-1', count = 2 }]
         doctrine = { max_rounds = 2, shared_spotting = true, random_diligent_target = true }",
        "scatter.ships_sunk = 0",
        "entry=0; entry=0; blank; blank; diligent destroyer; 2 t; dive=0; attack=9; blank; blank; blank",
    );
    assert_eq!(played.fates(), "Spotted, Unharmed");
}

const THREAT: &str = "red_boxes = 2; doctrine.counterattack_needs_threat = true";

#[test]
fn round_1_has_no_counterattack_if_no_shot_could_have_hit() {
    // The hit number is 4 attack + 1 straggle − 2 escorts − the marker.
    let margins = |keys: &str, rest: &str| {
        play(&format!("{THREAT}; {keys}"), &format!("entry=0; ship 1-1-2; {rest}")).totals("Margin").len()
    };
    assert_eq!(margins("", "marker 3; hit=9; counterattack=0"), 1);
    assert_eq!(margins("", "marker 4; hit=0"), 0);
    let green = "boats = [{ rating = '4-2-1', green = true }]";
    assert_eq!(margins(green, "marker 2; hit=9; counterattack=0"), 1);
    assert_eq!(margins(green, "marker 3; hit=0"), 0);
}

#[test]
fn one_shot_with_a_chance_brings_the_counterattack_against_a_convoy_or_loners() {
    let convoy = play(
        &format!("{THREAT}; boats = [{{ rating = '5-2-2' }}]"),
        "entry=0; ship 5-1-0; ship 3-1-0; marker 0; marker 4; hit=9; hit=9; counterattack=9",
    );
    assert_eq!((convoy.totals("Hit number"), convoy.fates().as_str()), (vec![5, -2], "Spotted"));
    let loners = |shots: &str| {
        let keys = format!("{THREAT}; target = 'loners'; loners = 2");
        play(&keys, &format!("ship 5-1-1; ship 3-1-0; {shots}")).fates()
    };
    assert_eq!(loners("marker 3; hit=9; marker 4; hit=9; counterattack=8"), "Spotted");
    assert_eq!(loners("marker 4; hit=9; marker 4; hit=9"), "Unharmed");
}

#[test]
fn a_boat_with_nothing_to_fire_at_is_spared_in_round_1_only() {
    let played = play(
        &format!("{THREAT}; doctrine.max_rounds = 2"),
        "entry=0; blank; straggle=5; blank; counterattack=0",
    );
    assert_eq!(played.totals("Counterattack roll"), [1]);
}

#[test]
fn each_point_of_damage_adds_1_to_the_counterattack_and_the_third_sinks_with_no_roll() {
    let keys = format!(
        "red_boxes = 3; general_asw = 3; boats = [{{ rating = '4-1-1', skipper = 1 }}]
         doctrine.max_rounds = 3; doctrine.cumulative_damage = true; {STAYS}"
    );
    let script = |last: i32| {
        format!(
            "entry=0; blank; counterattack=8; straggle=5; blank; counterattack=6; straggle=5; blank; counterattack={last}"
        )
    };
    let holds = play(&keys, &script(0));
    assert_eq!((holds.totals("Counterattack roll"), holds.fates().as_str()), (vec![8, 8, 3], "Damaged"));
    assert_eq!(play(&keys, &script(5)).fates(), "Sunk");
    assert_eq!(play_with(&keys, "cumulative_damage.sinks_at = 4", &script(5)).fates(), "Damaged");
}

#[test]
fn a_boat_that_starts_damaged_has_one_point() {
    let played = play(
        "red_boxes = 3; boats = [{ rating = '4-2-1', damaged = true }]; doctrine.cumulative_damage = true",
        "entry=0; ship 7-1-0; marker 0; hit=0; damage=7; explosion=8; counterattack=7",
    );
    assert_eq!((played.totals("Counterattack roll"), played.fates().as_str()), (vec![9], "Sunk"));
}

/// Boat 1 reveals a diligent destroyer. Boat 2, which has a skipper of +2, is beside it, and boat 3 in reserve.
fn diligent(keys: &str, rest: &str) -> Played {
    play_with(
        &format!(
            "boats = [{{ rating = '4-9-1' }}, {{ rating = '4-9-1', skipper = 2 }}, {{ rating = '4-9-1' }}]
             doctrine.random_diligent_target = true; {keys}"
        ),
        TWO_BERTHS,
        &format!("{THREE_ENTER}; diligent destroyer; 2 t; {rest}"),
    )
}

#[test]
fn a_diligent_ship_attacks_a_random_boat_in_the_columns_which_makes_its_own_crash_dive() {
    let other = diligent("", "boat 2; dive=3; attack=9; marker 0; hit=9");
    assert_eq!(other.after("Its target is drawn from ", &[]), ["2 boats: boat 2"]);
    assert_eq!((other.turns().as_str(), other.fates().as_str()), ("1", "Unharmed, Spotted, Unharmed"));
    let itself = diligent("", "boat 1; dive=3; attack=9; blank; marker 0; hit=9");
    assert_eq!((itself.turns().as_str(), itself.fates().as_str()), ("1 2", "Sunk, Unharmed, Unharmed"));
}

#[test]
fn a_boat_that_a_diligent_ship_does_not_put_out_still_takes_its_turn() {
    let played = diligent(STAYS, "boat 2; dive=9; attack=7; marker 0; hit=9; blank; marker 0; hit=9");
    assert_eq!((played.turns().as_str(), played.fates().as_str()), ("1 2", "Unharmed, Damaged, Unharmed"));
}

#[test]
fn a_boat_that_is_put_out_in_anothers_turn_stops_screening_at_once() {
    let played = play(
        "boats = [{ rating = '4-9-1', count = 2 }]; doctrine.random_diligent_target = true",
        "entry=0; entry=7; ship 1-1-4; marker 0; hit=9;
         diligent destroyer; 2 t, defense 1, ASW 1; boat 1; dive=9; attack=9; marker 0; hit=9",
    );
    assert_eq!(played.totals("Escort strength"), [4, 4, 5, 5]);
}

#[test]
fn spotting_another_boat_ends_the_turn_of_the_one_that_revealed_the_ship_if_spotting_is_shared() {
    let played = diligent("doctrine.shared_spotting = true", "boat 2; dive=0; attack=9");
    assert_eq!((played.shots().as_str(), played.outcome.as_str()), ("", "boats_spotted 3"));
}
