//! Counterattacks, and what their results do to a boat.

use super::*;

/// A counterattack on a boat of defense 2, at a margin of the ASW less 2.
fn counterattack(boat: &str, house_rules: &str, margin: i32, rolls: &str) -> Played {
    let keys = format!(r#"boats = [{{ rating = "4-2-1", {boat} }}]"#);
    play_with(&keys, house_rules, &format!("entry=0; ship 1-1-{}; marker 0; hit=9; {rolls}", margin + 2))
}

#[test]
fn every_cell_of_the_counterattack_table() {
    // For rolls 0 to 12: nothing, Spotted, Damage, damage and RTB, Grave, dIre, sunK.
    let rows = [
        (0..=0, ".........SDRK"),
        (1..=2, "........SDDGK"),
        (3..=4, ".......SDDGKK"),
        (5..=6, "....SSDDRGIKK"),
        (7..=7, "...SSDDRGIKKK"),
        (8..=12, "..SSDDGGIKKKK"),
    ];
    for (margins, results) in rows {
        for (margin, (roll, result)) in margins.cartesian_product((0..).zip(results.chars())) {
            let (name, survival) = match result {
                '.' => ("no effect", ""),
                'S' => ("spotted", ""),
                'D' => ("damage", ""),
                'R' => ("damage and RTB", ""),
                'G' => ("grave", "grave=0"),
                'I' => ("dire", "dire=0"),
                _ => ("the boat is sunk", ""),
            };
            let die = roll.min(9);
            let bonus = format!("counterattack.spotted = {}", roll - die);
            let played =
                counterattack("spotted = true", &bonus, margin, &format!("counterattack={die}; {survival}"));
            let told = played.after("Counterattack roll ", &[])[0].split_once(": ").unwrap().1;
            assert_eq!(told, name, "margin {margin}, roll {roll}");
        }
    }
}

#[test]
fn a_negative_margin_brings_no_counterattack() {
    assert_eq!(counterattack("", "", -1, "").totals("Margin"), [-1]);
}

#[test]
fn the_margin_names_every_term_and_needs_no_target() {
    let played = play(
        r#"red_boxes = 3; general_asw = 2; boats = [{ rating = "4-4-1", skipper = 1 }]"#,
        "entry=7; aircraft; aircraft=0; counterattack=8",
    );
    assert_eq!(
        played.after("Margin ", &[]),
        ["1 escorts + 3 red boxes + 2 general ASW − 4 defense − 1 skipper = 1"]
    );
    assert_eq!(played.outcome, "boats_spotted 1");
}

#[test]
fn the_roll_gains_1_each_for_a_later_round_a_spotting_and_damage() {
    let played = play(
        r#"red_boxes = 3; boats = [{ rating = "4-2-1", skipper = 1 }]
           doctrine = { max_rounds = 3, disengage_when_spotted = false, disengage_when_damaged = false }"#,
        "entry=0; blank; counterattack=9; straggle=5; blank; counterattack=8; straggle=5; blank; counterattack=0",
    );
    assert_eq!(played.totals("Counterattack roll"), [9, 10, 3]);
    assert_eq!(played.outcome, "boats_spotted 1, boats_damaged 1");
}

#[test]
fn each_result_leaves_its_marks_and_damage_does_not_spot() {
    let outcome = |margin, die| counterattack("", "", margin, &format!("counterattack={die}")).outcome;
    assert_eq!(outcome(5, 0), "");
    assert_eq!(outcome(5, 4), "boats_spotted 1");
    assert_eq!(outcome(5, 6), "boats_damaged 1");
    assert_eq!(outcome(5, 8), "boats_damaged 1, boats_rtb 1");
    assert_eq!(outcome(8, 9), "boats_sunk 1");
}

#[test]
fn grave_sinks_on_7_and_dire_on_4() {
    for ((name, roll, sinks_on), die) in
        [("grave", 6, 7), ("dire", 8, 4)].into_iter().cartesian_product(0..10)
    {
        let played = counterattack("", "", 8, &format!("counterattack={roll}; {name}={die}"));
        let expected = if die >= sinks_on { "boats_sunk 1" } else { "boats_damaged 1, boats_rtb 1" };
        assert_eq!(played.outcome, expected, "{name} {die}");
    }
}

#[test]
fn repeated_damage_sinks_on_a_roll_over_the_defense_with_no_help_from_the_skipper() {
    let again = |rolls: &str| counterattack("damaged = true, skipper = 2", "", 7, rolls).outcome;
    assert_eq!(again("counterattack=5; repeated=2"), "boats_damaged 1");
    assert_eq!(again("counterattack=5; repeated=3"), "boats_sunk 1");
    assert_eq!(again("counterattack=7; repeated=2"), "boats_damaged 1, boats_rtb 1");
    assert_eq!(again("counterattack=8; grave=0; repeated=3"), "boats_sunk 1");
    assert_eq!(again("counterattack=3"), "boats_spotted 1, boats_damaged 1");
}

#[test]
fn damage_taken_in_the_same_turn_counts_as_the_first() {
    let played = play(
        "red_boxes = 3",
        "entry=0; ship 7-1-0; marker 0; hit=0; damage=7; explosion=8; counterattack=8; repeated=9",
    );
    assert_eq!(played.outcome, "tons 7, ships_sunk 1, boats_sunk 1");
}

#[test]
fn a_lost_boat_has_no_other_mark() {
    assert_eq!(
        counterattack("spotted = true, damaged = true", "", 8, "counterattack=9").outcome,
        "boats_sunk 1"
    );
}

#[test]
fn doctrine_decides_whether_a_marked_boat_stays_but_rtb_always_leaves() {
    let turns = |doctrine: &str, die: i32, rest: &str| {
        let keys = format!(
            "red_boxes = 3; general_asw = 3; boats = [{{ rating = '4-1-1' }}]; doctrine.max_rounds = 2; {doctrine}"
        );
        play(&keys, &format!("entry=0; blank; counterattack={die}; {rest}")).turns()
    };
    let again = "straggle=5; blank; counterattack=0";
    let (brave, tough) =
        ("doctrine.disengage_when_spotted = false", "doctrine.disengage_when_damaged = false");
    assert_eq!([turns(tough, 4, ""), turns(brave, 4, again)], ["1", "1 2"]);
    assert_eq!([turns(brave, 6, ""), turns(tough, 6, again)], ["1", "1 2"]);
    assert_eq!(turns(&format!("{brave}; {tough}"), 8, ""), "1");
}

#[test]
fn a_boat_that_starts_marked_gets_one_whole_turn() {
    for (mark, metric) in [("spotted", "boats_spotted"), ("damaged", "boats_damaged")] {
        let played = play(
            &format!(r#"boats = [{{ rating = "4-2-2", {mark} = true }}]; doctrine.max_rounds = 3"#),
            "entry=0; blank; ship 3-1-0; marker 0; hit=0; damage=9",
        );
        assert_eq!(played.outcome, format!("tons 3, ships_sunk 1, {metric} 1"));
    }
}

#[test]
fn a_marked_boat_in_reserve_waits_for_its_turn() {
    let played = play(
        r#"target = "c1"; boats = [{ rating = "4-2-1", count = 5, spotted = true }]; doctrine.max_rounds = 2"#,
        &format!("{} {} straggle=5; entry=0; blank", "entry=0;".repeat(5), "blank;".repeat(4)),
    );
    assert_eq!(played.turns(), "1 1 4 4 1");
}
