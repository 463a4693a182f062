use itertools::Itertools;

use super::*;

pub fn run(top: &str, body: &str, dice: &str) -> (i64, String) {
    let game = set_up(&one_round(top, body), json!({})).unwrap_or_else(|error| panic!("{error}"));
    let (outcome, log) = fight(&game, dice).unwrap_or_else(|error| panic!("{error}"));
    (outcome[0], log[1..].join(" | "))
}

pub fn chances(top: &str, body: &str) -> Vec<(i64, f64)> {
    let odds = solve(&*set_up(&one_round(top, body), json!({})).unwrap()).unwrap().expect("it is small");
    odds.headline().1.shares().collect()
}

#[test]
fn each_roll_has_its_result_and_its_line() {
    let cases = [
        (r#"roll(d10, "morale")"#, "morale=10", 10, "Morale: d10 rolls 10"),
        ("roll(3 * d(4)) + 1", "=7", 8, "3d4 rolls 7"),
        ("roll(0 * d6)", "", 0, ""),
        (
            "let two = highest(2, 3 * d6); 10 * two[0] + two[1]",
            "=2; =6; =4",
            64,
            "3d6 rolls 6, 4, dropping 2",
        ),
        ("let two = lowest(2, 3 * d6); 10 * two[0] + two[1]", "=2; =6; =4", 24, "3d6 rolls 2, 4, dropping 6"),
        ("highest(3, d6).len()", "=5", 1, "d6 rolls 5"),
        ("hits(at_least(5, 3 * d6))", "=4; =5; =6", 2, "3d6 needing 5 or more rolls 4, 5, 6, for 2 hits"),
        (
            "hits([at_most(2, 2 * d6), at_most(4, 0 * d6), at_least(9, d10)])",
            "=2; =3; =9",
            2,
            "2d6 needing 2 or less rolls 2, 3, for 1 hit | d10 needing 9 or more rolls 9, for 1 hit",
        ),
        (
            r#"if draw(#{ hit: 1, miss: 3, dud: 0 }) == "hit" { 1 } else { 0 }"#,
            "hit",
            1,
            "hit is drawn from 4 chits",
        ),
        ("draw([3, 5, 5])", "5", 5, "5 is drawn from 3 chits"),
        (r#"say("Left: " + #{ tanks: 2, guns: 0 }); say(2 + " up"); 0"#, "", 0, "Left: 2 tanks | 2 up"),
    ];
    for (body, dice, result, log) in cases {
        assert_eq!(run("", body, dice), (result, log.to_owned()), "{body}");
    }
}

#[test]
fn tables_losses_and_sums_come_out_as_a_player_would_have_them() {
    let top = r#"const T = [[2..=4, 10], [5, 20], [6..=7, 30]]; let army = #{ foot: 2, horse: 3, guns: 1 }; const ORDER = ["horse", "foot"];"#;
    let cases = [
        ("look_up(T, -3)", 10),
        ("look_up(T, 4)", 10),
        ("look_up(T, 5)", 20),
        ("look_up(T, 99)", 30),
        ("let left = lose(army, 4, ORDER); 10 * left.foot + left.horse", 10),
        ("total(lose(army, 40, ORDER))", 1),
        ("total(lose(army, -1, ORDER))", 6),
        ("total([1, 2, 3])", 6),
        ("round_up(7 / 2)", 4),
        ("round_down(7 / 2)", 3),
        ("round_down(-7 / 2)", -4),
        ("7 / 2 * 2", 7),
        ("[5, 6, 7][4 / 2]", 7),
        ("if 7 / 2 > 3 { 1 } else { 0 }", 1),
        ("1 + 12 / 2 / 3", 3),
    ];
    for (body, result) in cases {
        assert_eq!(run(top, body, "").0, result, "{body}");
    }
}

#[test]
fn a_cup_is_drawn_from_by_its_counts() {
    assert_eq!(chances("", r#"#{ a: 1, b: 2, c: 3 }[draw(#{ a: 1, b: 0, c: 3 })]"#), [(1, 0.25), (3, 0.75)]);
}

#[test]
fn a_function_that_is_remembered_rolls_afresh_each_time() {
    assert_eq!(chances("fn coin() { roll(d2) }", "coin() + coin()"), [(2, 0.25), (3, 0.5), (4, 0.25)]);
    assert_eq!(chances("fn die(n) { roll(d(n)) }", "die(1) + 10 * die(2)"), [(11, 0.5), (21, 0.5)]);
}

#[test]
fn a_function_is_worked_out_once_for_its_arguments() {
    // Tried die by die, this has 6 to the 12th ways.
    let top = "fn two() { roll(d6) + roll(d6) } fn six() { two() + two() + two() }";
    let all = chances(top, "six() + six()");
    assert_eq!((all.len(), all[0].0), (61, 12));
    assert!((all[0].1 - 6_f64.powi(-12)).abs() < 1e-12);
}

#[test]
fn a_die_that_is_rolled_again_without_end_still_has_exact_odds() {
    let looped = "let sum = 0; loop { let face = roll(d6); sum += face; if face < 6 { break; } } sum";
    let recursive = "fn open() { let face = roll(d6); if face == 6 { 6 + open() } else { face } }";
    for all in [chances("", looped), chances(recursive, "open()")] {
        assert!((all.iter().map(|&(sum, chance)| sum as f64 * chance).sum::<f64>() - 4.2).abs() < 1e-9);
    }
}

#[test]
fn a_fight_keeps_every_kind_of_value_from_round_to_round() {
    let script = r#"metric("same", "");
const ALL = [0, 239, 240, -1, 1.5, "é", "", true, false, (), [], #{ a: [#{}] }];
fn start() { #{ all: ALL, dice: 2 * d8, shots: at_least(3, d4), hits: -1 } }
fn one_round(fight) { fight.hits = roll(fight.dice) + hits(fight.shots); fight }
fn is_over(fight) { fight.hits >= 0 }
fn outcome(fight) { #{ same: if fight.all == ALL { fight.hits } else { 0 } } }"#;
    assert_eq!(fight(&set_up(script, json!({})).unwrap(), "=16; =3").unwrap().0, [17]);
}

#[test]
fn inputs_are_read_as_players_type_them() {
    let top = r#"const N = input("count", 1, 0..=9, ""); const G = input("ground", "clear", ["clear", "Deep woods"], "");
const F = input("night", false, ""); const A = input("army", #{ foot: 2, horse: 3 }, 0..=9, ""); const O = input("order", ["a", "b", "c"], "");"#;
    let script = one_round(top, r#"say(`${N} ${G} ${F} ` + A + " " + O); 0"#);
    let said = |inputs| fight(&set_up(&script, inputs).unwrap(), "").unwrap().1.into_iter().skip(1).join("");
    assert_eq!(said(json!({})), "1 clear false 2 foot, 3 horse a, b, c");
    let typed =
        json!({"Count": "7", "ground": "deep_Woods", "night": "yes", "army": {"Horse": 1}, "order": "c, A"});
    assert_eq!(said(typed), "7 Deep woods true 1 horse c, a, b");
    for (inputs, cause) in [
        (json!({"count": 10}), "0 to 9"),
        (json!({"cuont": 1}), "`count`"),
        (json!({"army": {"hrose": 1}}), "`horse`"),
        (json!({"ground": "claer"}), "`clear`"),
        (json!({"order": ["a", "a"]}), "twice"),
    ] {
        let error = set_up(&script, inputs).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_fight_and_the_odds_agree_on_the_corners_of_the_language() {
    let down = "fn down(n) { if n == 0 { 7 } else { down(n - 1) } }";
    for (top, body, result) in [
        ("fn outcome(a, b) { #{ result: 99 } } fn is_over(a, b) { true }", "4", 4),
        (
            "fn band(n) { [1..=n, 1..n] }",
            "let sum = 0; for range in band(3) { for n in range { sum += n; } } sum",
            9,
        ),
        (
            "",
            "let list = [21, 13, 11, 22]; list.sort(|a, b| round_down(a / 10) - round_down(b / 10)); list[0] * 100 + list[3]",
            1322,
        ),
        ("", "[1, 3, 2].order(|a, b| a > b)[1]", 2),
        (down, "let plain = down(22); plain + down(22)", 14),
    ] {
        assert_eq!((run(top, body, "").0, chances(top, body)), (result, vec![(result, 1.0)]), "{body}");
    }
}

#[test]
fn fractions_round_and_read_as_on_paper() {
    assert_eq!(run("", "10 * round_down((14 * 5 / 6) / (7 * 1 / 3)) + round_up(0.1 * 3 * 10)", "").0, 53);
    assert_eq!(run("", "10 * round_down(4.999999) + round_up(2.000001)", "").0, 43);
    assert!(
        run("", r#"say(`${4 / 3} and ` + 5 / 2 + " and " + 1 / 200); 0"#, "")
            .1
            .contains("1.33 and 2.5 and 0.005")
    );
}
