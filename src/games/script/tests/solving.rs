//! The solver on scripts that have too many ways to try one by one, against answers worked out by other means.

use super::*;
use crate::game::{ExactOutcomes, NoProgress, Solution, SolveBudget};

/// A game whose fight starts as `start`, and whose metric is `result`.
fn game(top: &str, start: &str, round: &str, is_over: &str, result: &str) -> String {
    format!(
        r#"metric("result", ""); {top}
fn start() {{ #{{ {start} }} }}
fn one_round(fight) {{
{round}
fight }}
fn is_over(fight) {{ {is_over} }}
fn outcome(fight) {{ #{{ result: {result} }} }}"#
    )
}

fn solution(script: &str) -> Solution {
    let game = set_up(script, json!({})).unwrap_or_else(|error| panic!("{error}"));
    game.solve(SolveBudget::Full, &NoProgress).unwrap_or_else(|error| panic!("{error}"))
}

fn exact(script: &str) -> ExactOutcomes {
    match solution(script) {
        Solution::Exact(outcomes) => outcomes,
        Solution::TooLarge(cause) => panic!("{cause}"),
        Solution::NotExact => unreachable!(),
    }
}

fn mean(odds: &ExactOutcomes) -> f64 {
    odds.outcomes.iter().map(|(values, chance)| values[0] as f64 * chance).sum()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-10, "{found} for {expected}");
}

#[test]
fn dice_that_are_rolled_one_by_one_are_merged_as_they_go() {
    let listed = "let dice = []; for i in 0..20 { dice.push(roll(d6)); }";
    for (body, expected) in [
        ("let hits = 0; for shot in 0..200 { if roll(d6) >= 5 { hits += 1; } } hits".to_owned(), 200.0 / 3.0),
        ("let hits = 0; for shot in 0..roll(10 * d6) { hits += roll(d2) - 1; } hits".to_owned(), 17.5),
        (format!("{listed} total(dice)"), 70.0),
        (
            format!("{listed} let sixes = 0; for die in dice {{ if die == 6 {{ sixes += 1; }} }} sixes"),
            20.0 / 6.0,
        ),
        (format!("{listed} dice.filter(|die| die == 6).len()"), 20.0 / 6.0),
        (listed.replace("d6", "d2") + "dice.sort(); dice[0]", 1.0 + 0.5_f64.powi(20)),
    ] {
        assert_near(mean(&exact(&one_round("", &body))), expected);
    }
}

#[test]
fn a_loop_with_no_bound_is_followed_until_nothing_is_left() {
    let until_no_one = exact(&one_round("", "let die = 1; while die == 1 { die = roll(d6); } die"));
    assert!(!until_no_one.is_truncated);
    assert_near(mean(&until_no_one), 4.0);
    let tries = exact(&one_round("", "let tries = 1; while roll(d20) > 1 { tries += 1; } tries"));
    assert!(tries.is_truncated);
    assert_near(mean(&tries), 20.0);
    let walk = "let place = 3; while place > 0 && place < 100 { place += 2 * roll(d2) - 3; } place";
    assert_near(mean(&exact(&one_round("", walk))), 3.0);
    // The first roll stays tied to how many turns the loop takes.
    let tied =
        "let first = roll(d2); let turns = 0; while roll(d(first + 1)) > 1 { turns += 1; } first * turns";
    assert_near(mean(&exact(&one_round("", tied))), 2.5);
}

const DUEL: &str = "let die = roll(d6); if die == 1 { fight.red -= 1; } if die >= 5 { fight.blue -= 1; }";

fn duel(counting: &str, result: &str) -> ExactOutcomes {
    exact(&game(
        "",
        "red: 3, blue: 3, turn: 0, seen: []",
        &format!("{counting} {DUEL}"),
        "fight.red == 0 || fight.blue == 0",
        result,
    ))
}

#[test]
fn a_count_of_turns_costs_no_exactness() {
    let plain = duel("", "fight.red > 0");
    assert_near(mean(&plain), 64.0 / 81.0);
    for counting in [
        "fight.turn += 1; say(`Turn ${fight.turn}`);",
        "fight.turn = fight.turn + 1;",
        "fight.turn += 1; if fight.turn % 2 == 0 { say(1); } fight.seen.push(fight.red); say(fight.seen);",
        "fight.turn += 1; if fight.turn == 2 || 4 < fight.turn { fight.red += 0; }",
    ] {
        let counted = duel(counting, "fight.red > 0");
        assert_near(mean(&counted), 64.0 / 81.0);
        assert!(!counted.is_truncated && counted.operations < 10 * plain.operations, "{counting}");
    }
    assert_near(mean(&duel("fight.turn += 1;", "fight.turn")), plain.rounds.unwrap());
}

#[test]
fn a_counter_that_is_read_after_all_keeps_its_value() {
    let rounds = duel("", "0").rounds.unwrap();
    for result in [
        "total(fight.values().extract(0, 3)) - fight.red - fight.blue",
        r#"fight["tu" + "rn"]"#,
        "fight.values()[2]",
    ] {
        assert_near(mean(&duel("fight.turn += 1;", result)), rounds);
    }
    let up_and_down = game(
        "",
        "turn: 0, left: 2",
        "fight.turn += if fight.left == 2 { 5 } else { -5 }; fight.left -= 1;",
        "fight.left == 0",
        "fight.turn == 0",
    );
    assert_near(mean(&exact(&up_and_down)), 1.0);
}

#[test]
fn what_is_only_added_to_keeps_its_first_value() {
    for (body, expected) in [
        ("let sum = 5; for i in 0..2 { if roll(d2) == 2 { sum += 1 / 2; } } round_down(2 * sum)", 11.0),
        ("let all = [5, 7]; for i in 0..2 { all[0] -= roll(d2); all[fight] += all[1]; } all[0]", 16.0),
        (r#"let name = 5; if roll(d2) == 2 { name += "th"; } if `${name}` == "5th" { 1 } else { 0 }"#, 0.5),
    ] {
        assert_near(mean(&exact(&one_round("", body))), expected);
    }
}

#[test]
fn a_rule_for_one_turn_holds_in_that_turn_alone() {
    let round =
        "fight.turn += 1; if fight.turn == 2 { fight.score += 10; } if roll(d2) == 1 { fight.done = true; }";
    assert_near(
        mean(&exact(&game("", "turn: 0, score: 0, done: false", round, "fight.done", "fight.score"))),
        5.0,
    );
}

/// Two sides of 30 that fire at once, by a table of the states.
fn firefight_by_hand() -> f64 {
    let hits = |dice: usize| {
        (0..dice).fold(vec![1.0], |so_far, _| {
            (0..=so_far.len())
                .map(|hits| {
                    so_far.get(hits).unwrap_or(&0.0) * 2.0 / 3.0
                        + hits.checked_sub(1).map_or(0.0, |fewer| so_far[fewer] / 3.0)
                })
                .collect()
        })
    };
    let mut left = [[0.0; 31]; 31];
    for (red, blue) in itertools::iproduct!(1..=30, 0..=30) {
        let (by_red, by_blue) = (hits(red), hits(blue));
        let ways = itertools::iproduct!(0..=red, 0..=blue).skip(1);
        let onward: f64 = ways
            .map(|(ours, theirs)| {
                by_red[ours] * by_blue[theirs] * left[red.saturating_sub(theirs)][blue.saturating_sub(ours)]
            })
            .sum();
        left[red][blue] = if blue == 0 { red as f64 } else { onward / (1.0 - by_red[0] * by_blue[0]) };
    }
    left[30][30]
}

#[test]
fn two_sides_stay_independent_however_the_round_is_written() {
    let top = "fn fire(n) { hits(at_least(5, n * d6)) }
fn hurt(fight, side, hits) { fight.sides[side] = max(0, fight.sides[side] - hits); fight }
fn casualties(fight, hits) { hurt(hurt(fight, 0, hits[1]), 1, hits[0]) }";
    let volleys = "let hits = [fire(fight.sides[0]), fire(fight.sides[1])];";
    let expected = firefight_by_hand();
    for round in [
        format!("{volleys} for side in 0..2 {{ fight.sides[side] = max(0, fight.sides[side] - hits[1 - side]); }}"),
        format!("{volleys} fight = casualties(fight, hits);"),
        format!("{volleys} fight = casualties(fight, hits); if total(fight.sides) == 0 {{ fight.sides[1] = 0; }}"),
        "let hits = fight.sides.map(fire); fight = casualties(fight, hits);".to_owned(),
        "let hits = [0, 0]; for side in 0..2 { for man in 0..fight.sides[side] { if roll(d6) > 4 { hits[side] += 1; } } }
         fight = casualties(fight, hits);".to_owned(),
    ] {
        let odds = exact(&game(top, "sides: [30, 30]", &round, "0 in fight.sides", "fight.sides[0]"));
        assert_near(mean(&odds), expected);
        // Listing the 180,000 pairs of hits would take more than this.
        assert!(odds.operations < 5_000_000, "{} operations for {round}", odds.operations);
    }
}

#[test]
fn states_that_all_lead_back_to_one_another_are_solved_at_any_size() {
    for size in [20, 300] {
        let round = "fight.place += 2 * roll(d2) - 3;";
        let odds = exact(&game(
            "",
            &format!("place: {}", size - 1),
            round,
            &format!("fight.place % {size} == 0"),
            "fight.place > 0",
        ));
        assert_near(mean(&odds), 1.0 - 1.0 / f64::from(size));
    }
    let round_a_track = "fight.place = (fight.place + 1 + roll(d2) * 97) % 2500; fight.done = roll(d6) == 6;";
    let odds = exact(&game("", "place: 0, done: false", round_a_track, "fight.done", "fight.place % 2"));
    assert_near(mean(&odds), 0.5);
    assert_near(odds.rounds.unwrap(), 6.0);
}

#[test]
fn a_fight_that_may_never_end_has_that_chance() {
    for (counting, result) in [("", "fight.die"), ("fight.turn += 1;", "fight.die + fight.turn - 1")] {
        let round = format!("{counting} if fight.die == 0 {{ fight.die = roll(d6); }}");
        let odds = exact(&game("", "die: 0, turn: 0", &round, "fight.die > 2", result));
        assert_near(odds.endless, 1.0 / 3.0);
        assert_eq!(odds.is_cut_off, !counting.is_empty());
        assert_near(mean(&odds), 4.5);
        assert_near(odds.rounds.unwrap(), 1.0);
    }
}

#[test]
fn a_solve_that_gives_up_names_the_cause_and_its_line() {
    let wide = game(
        "",
        "code: 0, left: 9",
        "fight.left -= 1;\nfight.code = 10 * fight.code + roll(d10);",
        "fight.left == 0",
        "fight.code",
    );
    for (script, place, cause) in [
        (wide, "5:", "more states than the limit of 20,000; `fight.code` varies most"),
        (
            one_round("", "let dice = highest(30, 30 * d20); dice[7]"),
            "3:12",
            "this roll can fall in too many ways",
        ),
        (one_round("", "let a = roll(d10000);\nlet b = roll(d10000); a * b"), "4:25", "100,000,000 ways"),
        (
            one_round("fn flips() { if roll(d(20)) > 5 { 1 + flips() } else { 0 } }", "flips()"),
            "2:",
            "deeper than the limit of 24",
        ),
    ] {
        let Solution::TooLarge(error) = solution(&script) else { panic!("{script}") };
        let error = error.to_string();
        assert!(error.contains(&format!("game.rhai:{place}")) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_fault_that_is_too_rare_to_sample_is_found_by_the_solve() {
    for (body, cause) in [
        ("if roll(20 * d6) == 20 { [1][2] } else { 0 }", "no item 2"),
        ("if roll(20 * d6) == 20 { loop { } } 0", "limit of 50,000 operations"),
        ("if roll(20 * d6) == 20 { loop { roll(d6); } } 0", "limit of 50,000 operations"),
        ("if roll(20 * d6) == 20 { while roll(d6) < 7 { } } 0", "limit of 50,000 operations"),
    ] {
        let error = solve(&*set_up(&one_round("", body), json!({})).unwrap()).unwrap_err().to_string();
        assert!(error.contains("game.rhai:3:") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_shortcut_hides_no_fault_and_makes_none() {
    for step in ["fight.turn /= roll(20 * d6) - 20;", "if roll(20 * d6) == 20 { fight.turn += d6; }"] {
        let script = game("stop_after(1);", "turn: 1", step, "false", "0");
        assert!(solve(&*set_up(&script, json!({})).unwrap()).is_err(), "{step}");
    }
    let round = "fight.turn += 1; if fight.turn == 1 { fight.high = 9; }";
    assert_near(
        mean(&exact(&game(
            "stop_after(3);",
            "turn: 0, low: 1, high: 0",
            round,
            "false",
            "fight.values().order()[1]",
        ))),
        3.0,
    );
}
