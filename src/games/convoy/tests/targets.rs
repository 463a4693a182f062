//! Which ships a boat fires at, and with how many points.

use proptest::prelude::*;

use super::*;
use crate::games::convoy::display::CombatDisplay;
use crate::games::convoy::numbers::Counter;

/// One boat's shots at some ships, all of which miss.
fn shots(rating: &str, doctrine: &str, ships: &[&str], markers: &[i32], shots: usize) -> String {
    let ships = ships.iter().map(|ship| format!("ship {ship}-0")).join(";");
    let markers = markers.iter().map(|marker| format!("marker {marker}")).join(";");
    let keys = format!(r#"torpedo = -1; boats = [{{ rating = "{rating}" }}]; {doctrine}"#);
    play(&keys, &format!("entry=0; {ships}; {markers}; {}", "hit=9;".repeat(shots))).shots()
}

#[test]
fn tonnage_comes_first_then_lower_defense_whatever_the_markers() {
    assert_eq!(shots("9-2-3", "", &["5-0", "7-3", "7-2"], &[4, 0, -4], 3), "4#3 4#2 1#1");
}

#[test]
fn the_lower_marker_decides_between_equal_ships_and_a_tie_keeps_their_order() {
    assert_eq!(shots("9-2-3", "", &["5-1"; 3], &[1, -1, 1], 3), "4#2 4#1 1#3");
    assert_eq!(shots("4-2-3", "", &["5-1"; 3], &[1, 0, -1], 1), "4#3");
}

#[test]
fn attack_points_go_out_in_parcels_and_the_last_ship_kept_takes_the_rest() {
    assert_eq!(shots("3-2-2", "", &["7-1", "5-1"], &[0], 1), "3#1");
    assert_eq!(shots("5-2-2", "", &["7-1", "5-1"], &[0, 0], 2), "4#1 1#2");
    assert_eq!(shots("6-2-2", "", &["7-1", "5-1"], &[0, 0], 2), "4#1 2#2");
    assert_eq!(shots("6-2-1", "", &["7-1"], &[0], 1), "6#1");
    assert_eq!(shots("9-2-2", "", &["7-1", "5-1"], &[0, 0], 2), "4#1 5#2");
    assert_eq!(shots("5-2-3", "doctrine.parcel = 2", &["7-1", "5-1", "3-1"], &[0; 3], 3), "2#1 2#2 1#3");
}

#[test]
fn an_undivided_attack_fires_at_the_same_ships_with_the_full_rating() {
    let doctrine = "doctrine.divide_attack = false";
    assert_eq!(shots("5-2-3", doctrine, &["7-1", "5-1", "3-1"], &[0, 0], 2), "5#1 5#2");
}

#[test]
fn a_boat_keeps_no_more_ships_than_its_tactical_rating() {
    let played = play(
        r#"boats = [{ rating = "1-2-2" }, { rating = "8-2-1" }]"#,
        "entry=0; entry=0; ship 7-1-0; ship 5-1-0; marker 0; hit=9; ship 6-1-0; marker 4; hit=9",
    );
    assert_eq!(played.shots(), "1#1 8#1");
}

#[test]
fn between_equal_ships_it_keeps_the_damaged_then_its_own_column_then_the_earlier() {
    let pair = r#"boats = [{ rating = "4-2-1", count = 2 }]"#;
    let second_shot = |entries: &str, first_shot: &str| {
        let script = format!("{entries}; ship 5-1-0; marker 0; {first_shot}; ship 5-1-0; marker 0; hit=9");
        play(pair, &script).shots()
    };
    assert_eq!(second_shot("entry=7; entry=0", "hit=0; damage=2"), "4#1 4#1");
    assert_eq!(second_shot("entry=7; entry=0", "hit=9"), "4#1 4#2");
    assert_eq!(second_shot("entry=0; entry=0", "hit=9"), "4#1 4#1");
}

#[test]
fn sunk_ships_and_those_two_columns_away_are_no_targets() {
    let pair = r#"boats = [{ rating = "4-2-1", count = 2 }]"#;
    assert_eq!(play(pair, "entry=0; entry=0; ship 5-1-0; marker 0; hit=0; damage=9; blank").shots(), "4#1");
    assert_eq!(play(pair, "entry=9; entry=0; ship 5-1-0; marker 0; hit=9; blank").shots(), "4#1");
}

#[test]
fn a_reattack_lowers_each_marker_but_not_below_minus_4() {
    let markers = |bonus: i32, marker: i32| {
        let keys = format!("doctrine = {{ max_rounds = 2, move_inward = false, reattack_bonus = {bonus} }}");
        let script = format!(
            "entry=0; ship 30-1-0; marker {marker}; hit=0; damage=0; straggle=5;
             blank; marker {marker}; hit=0; damage=0"
        );
        play(&keys, &script).totals("Hit number").iter().map(|number| 5 - number).collect_vec()
    };
    assert_eq!(
        [markers(1, 2), markers(1, -4), markers(0, 2), markers(3, -2)],
        [[2, 1], [-4, -4], [2, 2], [-2, -4]]
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    /// The packed, branch-free lists against a plain sort.
    #[test]
    fn the_display_ranks_ships_as_a_plain_sort_does(
        counters in prop::collection::vec((prop::sample::select(vec![0u8, 1, 2, 127, 128, 255]), 0..3u8), 0..=18),
    ) {
        let mut display = CombatDisplay::new(&set_up("", "").unwrap().formation, true);
        let mut afloat = Vec::new();
        for (number, &(worth, _)) in counters.iter().enumerate() {
            display.turn_up(1 + number % 3, 0, Counter { worth, ..Counter::default() }, false);
        }
        for (number, &(worth, hits)) in counters.iter().enumerate().filter(|counter| counter.1.0 > 0) {
            for hit in 0..hits {
                let target = display.targets(2).find(|ship| ship.number() == number).unwrap();
                display.strike(target, hit == 1);
            }
            afloat.extend((hits < 2).then_some((worth, hits == 1, number % 3 == 1, std::cmp::Reverse(number))));
        }
        let expected = afloat.into_iter().sorted().rev().map(|ship| ship.3.0).collect_vec();
        prop_assert_eq!(display.targets(2).map(|ship| ship.number()).collect_vec(), expected);
    }
}
