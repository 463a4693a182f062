//! Best play and its cards in games with loops, free waits, counters and awkward names.

use serde_json::json;

use super::*;

/// A game that is over once `fight.done`, in which side "a" wants the most `fight.score`.
fn game(top: &str, start: &str, round: &str) -> TestFolder {
    let folder = TestFolder::new();
    let script = format!(
        r#"metric("score", "Points"); aim("a", "most score"); {top}
        fn start() {{ #{{ score: 0, done: false, {start} }} }}
        fn one_round(fight) {{ {round}
            fight }}
        fn is_over(fight) {{ fight.done }}
        fn outcome(fight) {{ #{{ score: fight.score }} }}"#
    );
    folder.write("game.rhai", script);
    folder
}

#[track_caller]
fn assert_exact_mean(folder: &TestFolder, flags: &str, expected: f64) {
    let odds = folder.json(&format!("odds game.rhai {flags}"));
    assert_eq!(odds["exact"], true);
    assert!(odds["endless"].as_f64().is_none_or(|endless| endless == 0.0), "{}", odds["endless"]);
    assert_near(&odds["metrics"]["score"]["mean"], expected);
}

/// The saved card makes what the advice says that it does. It gives that side's advice.
#[track_caller]
fn advice_that_holds(folder: &TestFolder) -> Value {
    folder.run("advise game.rhai -o card.json");
    let advice: Value = serde_json::from_str(&folder.read("card.json")).unwrap();
    let side = advice["sides"].as_object().unwrap().values().next().unwrap().clone();
    assert_exact_mean(folder, "--card card.json", side["card"]["figure"].as_f64().unwrap());
    side
}

#[test]
fn a_loop_of_rerolls_inside_one_round_is_solved() {
    let rerolls = |cost: u32| {
        let round = format!(
            r#"let die = roll(d6); let paid = 0;
            while paid < 20 && choose("a", ["keep", "again"]) == "again" {{ die = roll(d6); paid += {cost}; }}
            fight.score = die - paid; fight.done = true;"#
        );
        game("", "", &round)
    };
    assert_exact_mean(&rerolls(0), "", 6.0);
    // Keeping a 3 or more makes v = (3 + 4 + 5 + 6 + 2 (v − 1)) / 6.
    assert_exact_mean(&rerolls(1), "", 4.0);
}

#[test]
fn a_roll_that_only_the_log_reads_changes_nothing() {
    let round = r#"fight.score = choose("a", [1, 2]); let die = roll(d6); say(`${die}`); fight.done = true;"#;
    assert_exact_mean(&game("", "", round), "", 2.0);
}

#[test]
fn a_side_takes_the_worst_outcome_before_it_waits_for_ever() {
    let round =
        r#"if choose("a", ["wait", "take"]) == "take" { fight.score = fight.die; fight.done = true; }"#;
    let folder = game("", "die: roll(d6)", round);
    assert_exact_mean(&folder, "", 3.5);
    assert_near(&advice_that_holds(&folder)["card"]["figure"], 3.5);
}

#[test]
fn a_card_does_not_wait_for_ever_where_waiting_is_free() {
    for options in [r#"["wait", "sail"]"#, r#"["sail", "wait"]"#] {
        let round = format!(
            r#"let weather = roll(d6);
            if choose("a", {options}) == "sail" {{ fight.score = weather + roll(d6); fight.done = true; }}"#
        );
        assert_near(&advice_that_holds(&game("", "", &round))["card"]["figure"], 9.5);
    }
}

#[test]
fn advice_counts_a_fight_that_never_ends_as_the_worst_outcome_of_a_mean() {
    let round = r#"if fight.stuck { return fight; }
        let plan = choose("a", ["gamble", "safe", "ruin"]);
        if plan == "gamble" && roll(d6) == 1 { fight.stuck = true; return fight; }
        fight.score = if plan == "gamble" { 10 } else if plan == "safe" { 5 } else { -50 };
        fight.done = true;"#;
    let side = advice_that_holds(&game("", "stuck: false", round));
    assert_near(&side["best"], 5.0);
    assert_near(&side["first"], (5.0 * 10.0 - 50.0) / 6.0);
}

#[test]
fn a_card_may_test_the_total_of_counters_that_the_rules_hardly_read() {
    let round = r#"if !fight.has_rolled { fight.hits.left += roll(d6); fight.hits.right += 1; fight.has_rolled = true; return fight; }
        fight.score = choose("a", [0, 1]) + if fight.hits.left >= 1 { 0 } else { 100 };
        fight.done = true;"#;
    let folder = game("", "has_rolled: false, hits: #{ left: 0, right: 0 }", round);
    assert_exact_mean(&folder, "--set 'play_by.a=1 if total hits is 6 or more'", 2.0 / 6.0);
}

#[test]
fn a_cards_names_mean_the_same_when_it_is_read_again() {
    let own_round = r#"let die = roll(d6);
        if choose("a", ["go on", "take"], "This turn?") == "take" { fight.score = die; fight.done = true; }
        say(`${fight.round}`); fight.round += 1; fight.turn += 1;"#;
    let side = advice_that_holds(&game("stop_after(5);", "round: 0, turn: 0", own_round));
    assert!(side["card"]["lines"].to_string().contains("round number"), "{side}");

    let keep = r#"if choose("a", ["keep", "swap"], "This turn?") == "keep""#;
    let shadowed = format!(
        "let bonus = roll(d6); fight.score = {keep} {{ bonus }} else {{ 3 }}; fight.bonus += 1; fight.done = true;"
    );
    assert_near(&advice_that_holds(&game("", "bonus: 0", &shadowed))["card"]["figure"], 4.0);

    let numbered = format!(r#"fight.score = {keep} {{ fight["1"] }} else {{ 3 }}; fight.done = true;"#);
    assert_near(&advice_that_holds(&game("", r#""1": roll(d6)"#, &numbered))["card"]["figure"], 4.0);

    let alike =
        r#"fight.score = choose("a", [1, 2], "Fire?") - choose("a", [2, 1], "fire?"); fight.done = true;"#;
    advice_that_holds(&game("", "", alike));
    let cased = r#"let die = roll(d6); fight.score = if choose("a", ["go", "Go"]) == "go" { die } else { 3 }; fight.done = true;"#;
    advice_that_holds(&game("", "", cased));
}

#[test]
fn a_card_may_test_that_two_numbers_are_equal() {
    let round = r#"let red = roll(d6); let blue = roll(d6);
        fight.score = choose("a", [0, 1]) * (red + blue); fight.done = true;"#;
    let folder = game("", "", round);
    assert_exact_mean(&folder, "--set 'play_by.a=1 if red is blue'", 7.0 / 6.0);
    assert_exact_mean(&folder, "--set 'play_by.a=1 if red is not blue'", 35.0 / 6.0);
}

#[test]
fn a_side_may_have_dots_in_its_name() {
    let folder = game("", "", r#"fight.score = choose("a", [1, 2]); fight.done = true;"#);
    folder.write("game.rhai", folder.read("game.rhai").replace(r#""a""#, r#""U.S.""#));
    assert_near(&advice_that_holds(&folder)["best"], 2.0);
    assert_near(&folder.json("advise game.rhai --aim 'least score'")["sides"]["U.S."]["best"], 1.0);
    assert_near(
        &folder.json("advise game.rhai --card card.json")["sides"]["U.S."]["given_card"]["figure"],
        2.0,
    );
}

#[test]
fn a_person_who_plays_a_side_with_no_aim_still_meets_a_good_reply() {
    let round = r#"let guard = choose("b", [1, 2, 3]); let die = roll(d6);
        fight.score = if choose("a", [1, 2, 3]) == guard { 10 * die } else { 3 }; fight.done = true;"#;
    let folder = game("", "", round);
    let flags = "resolve game.rhai --side b --choose 3 --dice 2";
    assert_eq!(folder.json(flags)["outcome"], json!({"score": 20}));
    assert!(folder.run(flags).contains("this choice is an estimate"));
}

#[test]
fn a_vast_penalty_does_not_hide_the_best_option_unless_it_spoils_a_secret_mix() {
    let folder = game("", "", r#"fight.score = choose("a", [1, 2, -10000000000000]); fight.done = true;"#);
    assert_exact_mean(&folder, "", 2.0);
    assert_near(&advice_that_holds(&folder)["card"]["figure"], 2.0);

    let round = r#"let picks = choose_in_secret("a", [0, 1, 2], "b", [0, 1]); fight.done = true;
        fight.score = [[1, -1], [0, 1], [-10000000000000, -10000000000000]][picks[0]][picks[1]];"#;
    let result = game(r#"aim("b", "least score");"#, "", round).run_with_input("odds game.rhai", "");
    assert!(
        result.errors.contains("the stakes of this secret choice differ too widely"),
        "{}",
        result.errors
    );
}
