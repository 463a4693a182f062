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

/// Side "a" picks one of three `rows` of scores, and side "b" one of two columns.
fn secret_game(rows: &str) -> TestFolder {
    let round = format!(
        r#"let picks = choose_in_secret("a", [0, 1, 2], "b", [0, 1]); fight.done = true;
        fight.score = [{rows}][picks[0]][picks[1]];"#
    );
    game(r#"aim("b", "least score");"#, "", &round)
}

#[test]
fn a_penalised_secret_option_does_not_coarsen_the_cards_die() {
    for penalty in ["-1", "-1000", "-10000000000000"] {
        let advice = advice_that_holds(&secret_game(&format!("[7, 0], [0, 3], [{penalty}, {penalty}]")));
        assert_near(&advice["card"]["figure"], 2.1);
    }
}

#[test]
fn a_vast_stake_in_one_question_does_not_crowd_another_off_the_card() {
    let round = r#"let own = roll(d100); let other = roll(d100); fight.done = true;
        fight.score = if choose("a", ["keep", "swap"], "Swap?") == "keep" { own } else { other };
        if choose("a", ["cheat", "honest"], "Cheat?") == "cheat" { fight.score = -1000000000; }"#;
    assert_near(&advice_that_holds(&game("", "", round))["card"]["figure"], 67.165);
}

#[test]
fn a_cards_loss_is_told_however_much_worse_the_first_option_is() {
    let round = r#"let die = roll(d6); let bet = choose("a", ["cheat", "odd", "even"]); fight.done = true;
        fight.score = if bet == "cheat" { -100000000000 } else if (bet == "odd") == (die % 2 == 1) { 10 } else { 0 };"#;
    let advice = game("", "", round).run("advise game.rhai --lines 1");
    assert!(advice.contains("The card gives away 3.3"), "{advice}");
}

#[test]
fn a_vast_penalty_does_not_hide_the_best_option_unless_it_spoils_a_secret_mix() {
    let folder = game("", "", r#"fight.score = choose("a", [1, 2, -10000000000000]); fight.done = true;"#);
    assert_exact_mean(&folder, "", 2.0);
    assert_near(&advice_that_holds(&folder)["card"]["figure"], 2.0);

    let result = secret_game("[1, -1], [0, 1], [5, -10000000000000]").run_with_input("odds game.rhai", "");
    assert!(
        result.errors.contains("the stakes of this secret choice differ too widely"),
        "{}",
        result.errors
    );
}

#[test]
fn a_card_makes_no_threat_that_best_play_would_not_keep() {
    for options in [r#"["fight", "yield"]"#, r#"["yield", "fight"]"#] {
        let folder = TestFolder::new();
        let script = format!(
            r#"metric("red_losses", "Red's"); metric("blue_losses", "Blue's"); stop_after(1);
            aim("red", "least red_losses"); aim("blue", "least blue_losses");
            fn start() {{ #{{ red_losses: 0, blue_losses: 0 }} }}
            fn one_round(fight) {{
                if choose("red", ["attack", "stay"]) == "stay" {{ #{{ red_losses: 3, blue_losses: 0 }} }}
                else if choose("blue", {options}, "Resist?") == "fight" {{ #{{ red_losses: 5, blue_losses: 5 }} }}
                else {{ #{{ red_losses: 0, blue_losses: 2 }} }}
            }}
            fn is_over(fight) {{ false }}
            fn outcome(fight) {{ fight }}"#
        );
        folder.write("game.rhai", script);
        let report = folder.run("advise game.rhai -o - -o cards.json");
        assert!(report.contains("Resist? Yield."), "{report}");
        assert_eq!(
            report.contains("A figure beats best play"),
            options.starts_with(r#"["fight"#),
            "{report}"
        );
        let together = folder.json("odds game.rhai --card cards.json");
        assert_near(&together["metrics"]["red_losses"]["mean"], 0.0);
        assert_near(&together["metrics"]["blue_losses"]["mean"], 2.0);
    }
}

/// A storm scores 6 − 3 × walls, and waiting scores 1. No card can see the walls.
fn walls_game() -> TestFolder {
    let inputs =
        r#"const WALLS = input("walls", 0, 0..=4, "Walls"); const MEN = input("men", 1, 1..=9, "Men");"#;
    let round = r#"let order = choose("a", ["wait", "storm"], "Orders?"); fight.done = true;
        fight.score = MEN + roll(d6) + if order == "storm" { 6 - 3 * WALLS } else { 1 };"#;
    game(inputs, "men: MEN", round)
}

#[test]
fn a_table_that_no_one_card_suits_gets_a_card_for_each_part() {
    let folder = walls_game();
    folder.run("tables game.rhai --vary men=1,2 --vary walls=0..4 -o tables.json");
    let tables: Value = serde_json::from_str(&folder.read("tables.json")).unwrap();
    let cards = tables["pages"][0]["cards"].as_array().unwrap().iter();
    assert_eq!(
        cards.map(|card| json!([card["lines"], card["only"]])).collect::<Vec<_>>(),
        [
            json!([["Orders? Storm."], { "axis": "walls", "values": ["0", "1"] }]),
            json!([["Orders? Wait."], { "axis": "walls", "values": ["2", "3", "4"] }]),
        ]
    );
    for format in ["text", "html", "markdown", "latex"] {
        let printed = folder.run(&format!("tables tables.json --format {format}"));
        assert!(printed.contains("Card for a: Walls 0 or Walls 1"), "{format}: {printed}");
        assert!(printed.contains("follow the first line"), "{format}");
    }
    folder.run("tables tables.json --format foundry-v13 -o foundry");
    let files = std::fs::read_dir(folder.path("foundry")).unwrap();
    let texts = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let mut orders: Vec<_> =
        texts.map(|text| ["1. Orders? Storm.", "1. Orders? Wait."].map(|line| text.contains(line))).collect();
    orders.sort();
    assert_eq!(orders, [vec![[false, true]; 6], vec![[true, false]; 4]].concat());
    let csv = folder.run("tables tables.json --format csv");
    let walls = csv.lines().next().unwrap().split(',').position(|name| name == "walls").unwrap();
    for row in csv.lines().skip(1) {
        let is_low = ["0", "1"].contains(&row.split(',').nth(walls).unwrap());
        assert!(row.ends_with(if is_low { "Storm." } else { "Wait." }), "{row}");
    }
    let alike = folder.json("tables game.rhai --vary walls=2..4");
    assert_eq!(alike["pages"][0]["cards"].as_array().unwrap().len(), 1);
}

#[test]
fn a_card_that_tests_a_constant_is_refused_and_not_read_as_the_fights_own_name() {
    let folder = walls_game();
    folder.assert_refused("odds game.rhai --set 'play_by.a=storm if MEN is 1'", "`MEN` is a constant");
    assert_exact_mean(&folder, "--set 'play_by.a=STORM IF MEN IS 1'", 10.5);
}

#[test]
fn worths_and_advice_say_how_a_given_card_bears_on_them() {
    let folder = walls_game();
    let [log, advice] =
        ["resolve", "advise"].map(|job| folder.run(&format!("{job} game.rhai --set play_by.a=wait")));
    assert!(log.contains("(with later choices by the card): 10.50 with storm"), "{log}");
    assert!(advice.contains("Your own card gives away 5"), "{advice}");
}
