//! Revealing counters, with aircraft and diligent escorts.

use super::*;

fn columns(played: &Played) -> String {
    played.after(" in column ", &[':']).concat()
}

#[test]
fn a_boat_reveals_as_many_as_its_tactical_rating() {
    let played = play(r#"boats = [{ rating = "4-2-3", skipper = 2 }]"#, "entry=0; blank; blank; blank");
    assert_eq!(columns(&played), "111");
}

#[test]
fn after_its_own_column_it_takes_the_fuller_neighbour_and_the_inner_of_two_equals() {
    let nine = "blank;".repeat(9);
    assert_eq!(columns(&play(r#"boats = [{ rating = "4-2-9" }]"#, &format!("entry=0; {nine}"))), "222222313");
    assert_eq!(columns(&play(r#"boats = [{ rating = "4-2-9" }]"#, &format!("entry=1; {nine}"))), "333333424");

    // On the port side the inner neighbour has the lower number.
    let port = play(
        r#"boats = [{ rating = "4-2-1", count = 2 }, { rating = "4-2-9" }]"#,
        &format!("entry=7; entry=7; entry=0; blank; blank; {nine}"),
    );
    assert_eq!(columns(&port), "22555555464");
}

#[test]
fn a_reveal_with_no_counter_in_reach_is_lost() {
    let played = play(
        r#"target = "c1"; boats = [{ rating = "4-2-7", count = 2 }]"#,
        &format!("entry=0; entry=0; {}", "blank;".repeat(12)),
    );
    assert_eq!(columns(&played), "111111222222");
    assert_eq!(played.after("Loses ", &[':']), ["2 reveals"]);
}

#[test]
fn an_aircraft_stays_on_0_to_4_and_is_replaced_for_free_on_5_to_9() {
    for die in 0..5 {
        let played = play("", &format!("entry=7; aircraft; aircraft={die}"));
        assert_eq!(played.totals("Escort strength"), [1]);
    }
    for die in 5..10 {
        let played = play("", &format!("entry=7; aircraft; aircraft={die}; blank"));
        assert_eq!((columns(&played), played.totals("Margin")), ("2".to_owned(), vec![-2]));
    }
}

#[test]
#[should_panic(expected = "`aircraft` is not in the cup")]
fn an_absent_aircraft_does_not_go_back_in_the_cup() {
    play("", "entry=7; aircraft; aircraft=5; aircraft");
}

#[test]
#[should_panic(expected = "`torpedo boat` is not in the cup")]
fn both_outer_columns_draw_from_one_cup_without_replacement() {
    play(
        r#"target = "c1"; boats = [{ rating = "4-2-1", count = 3 }]"#,
        "entry=0; entry=0; entry=0; torpedo boat; marker 0; hit=9; blank; marker 0; hit=9; torpedo boat",
    );
}

/// A boat too tough for any counterattack meets a diligent escort.
fn diligent(skipper: i32, dive: i32, attack: i32, rest: &str) -> Played {
    play(
        &format!(r#"boats = [{{ rating = "4-9-1", skipper = {skipper} }}]"#),
        &format!("entry=0; diligent escort; dive={dive}; attack={attack}; {rest}"),
    )
}

#[test]
fn a_crash_dive_succeeds_on_1_or_less_after_the_skipper() {
    for skipper in 0..=2 {
        assert_eq!(diligent(skipper, skipper + 1, 9, "").outcome, "boats_spotted 1");
        assert_eq!(diligent(skipper, skipper + 2, 9, "").outcome, "boats_sunk 1");
    }
}

#[test]
fn a_diligent_ship_attacks_by_its_table_and_a_boat_that_is_out_does_no_more() {
    let failed = ["boats_spotted 1", "boats_damaged 1", "boats_damaged 1, boats_rtb 1", "boats_sunk 1"];
    for (attack, outcome) in (6..).zip(failed) {
        let played = diligent(0, 9, attack, "");
        assert_eq!((played.outcome.as_str(), played.totals("Margin")), (outcome, vec![]));
        assert_eq!(diligent(0, 0, attack, "").outcome, "boats_spotted 1");
    }
    for (dive, attack) in [0, 9].into_iter().cartesian_product(0..=5) {
        assert_eq!(diligent(0, dive, attack, "marker 0; hit=9").outcome, "");
    }
}

#[test]
fn a_diligent_ship_ends_the_reveals_only_of_a_boat_that_is_out() {
    let boat = r#"boats = [{ rating = "4-9-2" }]"#;
    let attack = "entry=0; diligent escort; dive=9; attack=6";
    assert_eq!(columns(&play(boat, attack)), "1");
    let pressing_on = format!("{boat}; doctrine.disengage_when_spotted = false");
    assert_eq!(columns(&play(&pressing_on, &format!("{attack}; blank; marker 0; hit=9"))), "11");
}

#[test]
fn a_diligent_ship_attacks_only_the_boat_that_reveals_it() {
    let played = play(
        r#"boats = [{ rating = "4-9-1", count = 2 }]"#,
        "entry=0; entry=0; diligent escort; dive=9; attack=0; marker 0; hit=9; blank; marker 0; hit=9",
    );
    assert_eq!(played.shots(), "4#1 4#1");
}
