//! Hit numbers, damage, explosions and escort strength.

use super::*;

#[test]
fn a_shot_hits_on_its_number_or_less_with_no_automatic_result() {
    assert_eq!(play("", "entry=0; ship 3-1-0; marker 0; hit=5; damage=9").outcome, "tons 3, ships_sunk 1");
    assert_eq!(play("", "entry=0; ship 3-1-0; marker 0; hit=6").outcome, "");
    assert_eq!(play("", "entry=0; ship 3-1-0; marker -4; hit=9; damage=9").outcome, "tons 3, ships_sunk 1");
    assert_eq!(play(r#"boats = [{ rating = "1-2-1" }]"#, "entry=0; ship 3-1-0; marker 3; hit=0").outcome, "");
}

#[test]
fn the_hit_number_names_every_modifier() {
    let played = play(
        r#"torpedo = 2; doctrine.target_defense = true
           boats = [{ rating = "4-9-1" }, { rating = "7-9-1", skipper = 2 }]"#,
        "entry=7; entry=0; ship 12-3-0; marker 0; hit=0; damage=1; ship 1-1-4; marker 3; hit=9",
    );
    assert_eq!(
        played.after("Hit number ", &[])[1],
        "7 attack + 2 skipper + 2 torpedo + 1 straggle − 4 escorts − 3 TDC − 1 adjacent column \
         + 1 damaged target − 3 target's defense = 2"
    );
}

#[test]
fn a_ships_defense_counts_only_when_the_doctrine_says_so() {
    let script = "entry=0; ship 3-4-0; marker 0; hit=9";
    assert_eq!(play("", script).totals("Hit number"), [5]);
    assert_eq!(play("doctrine.target_defense = true", script).totals("Hit number"), [1]);
}

#[test]
fn every_row_of_the_damage_table_at_both_ends() {
    let rows = [
        (1, 4, 1, 2),
        (5, 9, 2, 3),
        (10, 17, 3, 5),
        (18, 28, 4, 6),
        (29, 36, 5, 7),
        (37, 55, 6, 8),
        (56, 99, 7, 9),
    ];
    for (lightest, heaviest, damaged, sunk) in rows {
        for (tons, roll) in [lightest, heaviest].into_iter().cartesian_product(damaged - 1..=sunk) {
            let played = play("", &format!("entry=0; ship {tons}-1-0; marker 0; hit=0; damage={roll}"));
            let expected = match roll {
                _ if roll == sunk => format!("tons {tons}, ships_sunk 1"),
                _ if roll >= damaged => "ships_damaged 1".to_owned(),
                _ => String::new(),
            };
            assert_eq!(played.outcome, expected, "{tons} t, roll {roll}");
        }
    }
}

#[test]
fn the_torpedo_value_is_added_to_the_damage_roll() {
    let script = "entry=0; ship 5-1-0; marker 0; hit=0; damage=2";
    let outcomes = [-1, 0, 1].map(|torpedo| play(&format!("torpedo = {torpedo}"), script).outcome);
    assert_eq!(outcomes, ["", "ships_damaged 1", "tons 5, ships_sunk 1"]);
}

#[test]
fn damage_sinks_a_damaged_ship_and_the_boat_that_sinks_it_gets_the_credit() {
    let second = |roll| {
        play(
            r#"boats = [{ rating = "4-2-1", count = 2 }]"#,
            &format!(
                "entry=0; entry=0; ship 12-1-0; marker 0; hit=0; damage=3; blank; marker 0; hit=0; damage={roll}"
            ),
        )
    };
    assert_eq!(second(2).outcome, "ships_damaged 1");
    assert_eq!(second(3).outcome, "tons 12, ships_sunk 1");
    assert_eq!(
        second(3).boats.iter().map(|boat| (boat.ships_sunk, boat.tons)).collect_vec(),
        [(0, 0), (1, 12)]
    );
}

#[test]
fn a_ship_of_5_to_9_tons_explodes_on_a_modified_7() {
    let fire = |torpedo: i32, tons: i32, rest: &str| {
        play(&format!("torpedo = {torpedo}"), &format!("entry=0; ship {tons}-1-0; marker 0; hit=0; {rest}"))
            .outcome
    };
    assert_eq!(fire(0, 5, "damage=7; explosion=7"), "tons 5, ships_sunk 1");
    assert_eq!(fire(0, 9, "damage=7; explosion=8"), "tons 9, ships_sunk 1, boats_damaged 1");
    assert_eq!(fire(1, 9, "damage=6; explosion=9; grave=7"), "tons 9, ships_sunk 1, boats_sunk 1");
    for (torpedo, tons, roll) in [(0, 4, 7), (0, 10, 7), (0, 7, 6), (0, 7, 8), (1, 7, 7)] {
        assert_eq!(fire(torpedo, tons, &format!("damage={roll}")), format!("tons {tons}, ships_sunk 1"));
    }
}

#[test]
fn a_boat_that_survives_an_explosion_finishes_its_turn_and_one_that_sinks_does_not() {
    let blast = |rest: &str| {
        play(
            r#"red_boxes = 2; boats = [{ rating = "8-2-2" }]"#,
            &format!(
                "entry=0; ship 7-1-0; ship 3-1-0; marker 0; marker 0; hit=0; damage=7; explosion=9; {rest}"
            ),
        )
    };
    let survivor = blast("grave=6; hit=0; damage=9; counterattack=0");
    assert_eq!(survivor.outcome, "tons 10, ships_sunk 2, boats_damaged 1, boats_rtb 1");
    assert_eq!(blast("grave=7").shots(), "4#1");
}

#[test]
fn escort_strength_rounds_the_total_up_and_is_worked_out_afresh() {
    let played = play(
        r#"boats = [{ rating = "9-9-3" }]"#,
        "entry=0; ship 4-1-1.5; ship 3-1-0.5; ship 2-1-0.5; marker 0; marker 0; marker 0;
         hit=0; damage=1; hit=0; damage=9; hit=9",
    );
    assert_eq!(played.totals("Escort strength"), [3, 1, 1, 1]);
}

#[test]
fn a_ship_loses_its_asw_only_once() {
    let played = play(
        r#"boats = [{ rating = "4-9-2" }, { rating = "4-9-1" }]"#,
        "entry=0; entry=0; ship 4-1-1; ship 1-1-2; marker 0; hit=0; damage=1; blank; marker 0; hit=0; damage=1",
    );
    assert_eq!(played.totals("Escort strength"), [3, 2, 2, 2]);
}

#[test]
fn another_boat_screens_an_adjacent_column_until_it_leaves() {
    let second_boat = |counterattack: i32| {
        let played = play(
            r#"boats = [{ rating = "4-2-1" }, { rating = "4-9-1" }]"#,
            &format!(
                "entry=7; entry=0; ship 1-1-2; marker 0; hit=9; counterattack={counterattack}; blank; marker 0; hit=9"
            ),
        );
        (played.totals("Hit number")[1], played.totals("Margin")[1])
    };
    assert_eq!(second_boat(0), (4, -9));
    assert_eq!(second_boat(9), (2, -7));
}

#[test]
fn without_screening_an_adjacent_columns_escorts_count_though_a_boat_is_in_it() {
    for keys in ["doctrine.screening = false", "rules = 'published'"] {
        let played = play(
            &format!("boats = [{{ rating = '4-9-1', count = 2 }}]; {keys}"),
            "entry=7; entry=0; ship 1-1-2; marker 0; hit=9; blank; marker 0; hit=9",
        );
        assert_eq!((played.totals("Hit number")[1], played.totals("Margin")[1]), (2, -7));
        assert!(played.after("screens", &[]).is_empty());
    }
}

#[test]
fn a_boat_in_the_same_column_screens_nothing_and_a_distant_escort_adds_nothing() {
    let pair = r#"boats = [{ rating = "4-9-1", count = 2 }]"#;
    let beside = play(pair, "entry=0; entry=0; ship 1-1-2; marker 0; hit=9; blank; marker 0; hit=9");
    assert_eq!(beside.totals("Margin"), [-7, -7]);
    assert_eq!(play(pair, "entry=9; entry=0; ship 1-1-2; marker 0; hit=9; blank").totals("Margin"), [-7, -9]);
}

#[test]
fn aircraft_and_intact_carriers_count_from_any_column() {
    let pair = r#"boats = [{ rating = "4-9-1", count = 2 }]"#;
    let aircraft = play(&format!("{pair}; war_period = 3"), "entry=9; entry=0; aircraft; aircraft=0; blank");
    assert_eq!(aircraft.totals("Escort strength"), [1, 1]);

    let carrier = |shot: &str| {
        let script = format!("entry=0; entry=9; escort carrier B; marker 0; {shot}; blank");
        play(&format!("{pair}; war_period = 4; general_asw = 0"), &script).totals("Margin")
    };
    assert_eq!(carrier("hit=9"), [-8, -8]);
    assert_eq!(carrier("hit=0; damage=4"), [-9, -9]);
}
