//! Entry, later rounds, straggling and scattering.

use super::*;

/// The columns that boats of tactical rating 1 take, all on one entry roll.
fn berths(target: &str, boats: usize, die: i32, berthed: usize) -> String {
    let keys = format!(r#"target = "{target}"; boats = [{{ rating = "4-2-1", count = {boats} }}]"#);
    play(&keys, &(format!("entry={die};").repeat(boats) + &"blank;".repeat(berthed))).turns()
}

#[test]
fn boats_fill_the_berths_that_their_roll_allows_in_order_and_the_rest_wait() {
    assert_eq!(berths("c2", 13, 9, 12), "3 4 2 2 5 5 1 1 1 6 6 6");
    assert_eq!(berths("c2", 11, 8, 10), "2 2 5 5 1 1 1 6 6 6");
    assert_eq!(berths("c2", 1, 7, 1), "2");
    assert_eq!(berths("c2", 7, 6, 6), "1 1 1 6 6 6");
    assert_eq!(berths("c1", 7, 9, 6), "2 3 1 1 4 4");
    assert_eq!(berths("c1", 5, 8, 4), "1 1 4 4");
}

#[test]
fn entry_adds_the_tactical_rating_and_the_skipper() {
    let played = play(r#"boats = [{ rating = "4-2-2", skipper = 2 }]"#, "entry=6; blank; blank");
    assert_eq!(
        played.after("entry, ", &[]),
        ["6 + 2 tactical + 2 skipper = 10: column 3 (center starboard)"]
    );
}

#[test]
fn only_a_skipper_of_1_or_more_fights_round_3() {
    let keys = |skipper, rounds| {
        format!("boats = [{{ rating = '4-2-1', skipper = {skipper} }}]; doctrine.max_rounds = {rounds}")
    };
    let two = "entry=0; blank; straggle=5; blank";
    assert_eq!(play(&keys(0, 3), two).turns(), "1 2");
    assert_eq!(play(&keys(1, 2), two).turns(), "1 2");
    assert_eq!(play(&keys(1, 3), &format!("{two}; straggle=5; blank")).turns(), "1 2 3");
}

#[test]
fn a_pack_fights_two_rounds_and_one_boat_three_unless_the_doctrine_or_house_rules_say_otherwise() {
    let rounds = |boats: usize, keys: &str, house_rules: &str| {
        let scenario = toml(&format!(
            "target = 'c2'; war_period = 1; torpedo = 0; red_boxes = 0
             boats = [{{ rating = '4-2-1', skipper = 1, count = {boats} }}]; {keys}"
        ));
        let rules = laid_over(KIND.numbers.clone(), &format!("{house_rules}; {BLANKS}"));
        let game = std::sync::Arc::new(Convoy::read(checked(&scenario, &KIND).unwrap(), &rules).unwrap());
        let round = "blank;".repeat(boats);
        let mut dice = ScriptedDice::new(&("entry=0;".repeat(boats) + &[&*round; 3].join("straggle=5;")));
        let start = game.begin(&mut dice, &mut |_| {}).unwrap();
        let positions = std::iter::successors(Some(start), |position| {
            (!position.is_over()).then(|| position.next(&mut dice, &mut |_| {}).unwrap())
        });
        positions.count() - 1
    };
    assert_eq!([1, 2].map(|boats| rounds(boats, "", "")), [3, 2]);
    assert_eq!([1, 2].map(|boats| rounds(boats, "rules = 'published'", "")), [3, 2]);
    assert_eq!([1, 2].map(|boats| rounds(boats, "doctrine.max_rounds = 3", "")), [3, 3]);
    assert_eq!([1, 2].map(|boats| rounds(boats, "", "rule_sets.standard.max_rounds = 3")), [3, 3]);
    assert_eq!([1, 2].map(|boats| rounds(boats, "", "rounds = { one_boat = 2, pack = 1 }")), [2, 1]);
}

#[test]
fn before_round_3_a_skipper_of_0_leaves_the_reserve_too_and_a_freed_berth_is_taken() {
    let played = play(
        r#"target = "c1"; doctrine = { max_rounds = 3, move_inward = false }
           boats = [{ rating = "4-2-1", count = 5 }, { rating = "4-2-1", skipper = 1 }]"#,
        &format!(
            "{} {blanks} straggle=5; entry=0; entry=0; {blanks} straggle=5; entry of boat 6=0; blank",
            "entry=0;".repeat(6),
            blanks = "blank;".repeat(4)
        ),
    );
    assert_eq!(played.turns(), "1 1 4 4 1 1 4 4 1");
}

#[test]
fn boats_move_one_column_inward_in_boat_order_while_there_is_room() {
    let moves = |target: &str, dice: &[i32]| {
        let keys = format!(
            "target = '{target}'; doctrine.max_rounds = 2; boats = [{{ rating = '4-2-1', count = {} }}]",
            dice.len()
        );
        let (entries, blanks) =
            (dice.iter().map(|die| format!("entry={die}")).join(";"), "blank;".repeat(dice.len()));
        play(&keys, &format!("{entries}; {blanks} straggle=5; {blanks}")).turns()
    };
    assert_eq!(moves("c1", &[0, 0, 0]), "1 1 4 2 1 3");
    assert_eq!(moves("c1", &[9]), "2 2");
    assert_eq!(moves("c2", &[0, 0, 0, 0]), "1 1 1 6 2 2 1 5");
    assert_eq!(moves("c2", &[7, 7, 7, 0]), "2 2 5 1 3 2 4 2");
    assert_eq!(moves("c2", &[0, 7, 7]), "1 2 2 1 3 2");
    assert_eq!(moves("c2", &[9]), "3 3");
}

#[test]
fn reserves_enter_after_the_moves_and_take_the_rounds_modifiers() {
    let played = play(
        r#"target = "c1"; doctrine.max_rounds = 2; boats = [{ rating = "4-2-1", count = 5 }]"#,
        &format!(
            "{} {blanks} straggle=5; entry=9; {blanks} ship 3-1-0; marker 0; hit=9",
            "entry=0;".repeat(5),
            blanks = "blank;".repeat(4)
        ),
    );
    assert_eq!((played.turns().as_str(), played.totals("Hit number")), ("1 1 4 4 2 1 3 4 1", vec![6]));
}

#[test]
fn straggle_rises_on_a_roll_under_last_rounds_hits_or_a_0_and_falls_on_a_9() {
    // A miss and a hit with no effect do not count; a sinking and damage do.
    let level = |shots: &str, die: i32| {
        let played = play(
            "boats = [{ rating = '2-2-2' }]; doctrine = { max_rounds = 2, parcel = 1 }",
            &format!(
                "entry=0; ship 4-1-0; ship 3-1-0; marker 0; marker 0; {shots}; straggle={die};
                      ship 9-1-0; ship 8-1-0; marker 1; marker 1; hit=9; hit=9"
            ),
        );
        played.totals("Hit number")[2] - 1
    };
    let (none, two) = ("hit=9; hit=0; damage=0", "hit=0; damage=9; hit=0; damage=1");
    assert_eq!([0, 1, 8, 9].map(|die| level(none, die)), [2, 1, 1, 0]);
    assert_eq!([0, 1, 2, 9].map(|die| level(two, die)), [2, 2, 1, 0]);
}

#[test]
fn straggle_never_falls_below_0_and_counts_only_the_last_round() {
    let levels = |second: i32, third: i32| {
        let played = play(
            "boats = [{ rating = '8-2-2', skipper = 1 }]; doctrine.max_rounds = 3",
            &format!(
                "entry=0; ship 4-1-0; ship 3-1-0; marker 0; marker 0; hit=0; damage=9; hit=0; damage=9;
                      straggle={second}; blank; blank; straggle={third}; blank; blank"
            ),
        );
        played.after("the level ", &[]).join(", ")
    };
    assert_eq!(levels(9, 9), "falls to 0, stays at 0");
    assert_eq!(levels(1, 1), "rises to 2, stays at 2");
}

/// Two boats that sink `sunk` of twelve ships in round 1, and then go on as `rest` says.
fn after_sinking(target: &str, house_rules: &str, sunk: usize, rest: &str) -> Played {
    let keys = format!(
        "target = '{target}'; boats = [{{ rating = '6-2-6', count = 2 }}]; doctrine = {{ max_rounds = 2, parcel = 1 }}"
    );
    let turn = |sunk: usize| {
        "ship 2-1-0;".repeat(6)
            + &"marker 0;".repeat(6)
            + &"hit=0; damage=9;".repeat(sunk)
            + &"hit=0; damage=1;".repeat(6 - sunk)
    };
    play_with(&keys, house_rules, &format!("entry=9; entry=9; {} {} {rest}", turn(6), turn(sunk - 6)))
}

#[test]
fn a_large_convoy_scatters_after_twelve_losses_and_each_boat_meets_three_loners_from_a_fresh_inner_cup() {
    // The inner cup holds one such ship, and no other cup has any.
    let loners = "capital ship B; blank; blank; marker 0; hit=0;";
    let played = after_sinking("c2", "", 12, &format!("{loners} damage=3; {loners} damage=9"));
    assert_eq!(played.outcome, "tons 34, ships_sunk 13, ships_damaged 1");
    assert_eq!(played.totals("Hit number")[12..], [5, 5], "full attack, no straggle, no re-attack bonus");
}

#[test]
fn no_scatter_at_eleven_losses_from_a_small_convoy_or_at_straggle_0() {
    let blanks = "blank;".repeat(6);
    let at_the_cripple = format!("{blanks} marker 4; hit=9;");
    assert_eq!(
        after_sinking("c2", "", 11, &format!("straggle=5; {at_the_cripple} {at_the_cripple}")).turns(),
        "3 4 3 4"
    );
    assert_eq!(after_sinking("c1", "", 12, &format!("straggle=5; {blanks} {blanks}")).turns(), "2 3 2 3");
    assert_eq!(
        after_sinking("c2", "straggle.start = 0", 12, &format!("straggle=5; {blanks} {blanks}")).turns(),
        "3 4 3 4"
    );
}

#[test]
fn after_a_scatter_reserves_hunt_too_and_the_convoys_escorts_and_the_round_count_for_nothing() {
    let played = play_with(
        "red_boxes = 2; boats = [{ rating = '4-2-1', count = 2 }]; doctrine.max_rounds = 3",
        "scatter.ships_sunk = 0; c2.columns = [{ name = 'only', cup = 'inner', entry = 0, berths = 1 }]",
        "entry=0; entry=0; ship 4-1-3; marker 0; hit=0; damage=0; counterattack=0;
         diligent destroyer; 2 t; dive=9; attack=9; blank; blank; blank; counterattack=9",
    );
    assert_eq!((played.totals("Margin"), played.totals("Counterattack roll")), (vec![3, 0], vec![0, 9]));
    assert_eq!(played.outcome, "boats_spotted 1, boats_sunk 1");
}
