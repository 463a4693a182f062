use super::*;

fn fault(script: &str) -> String {
    let run = set_up(script, json!({})).and_then(|game| game.run(Seed::new(1), 1..2));
    run.err().unwrap_or_else(|| panic!("nothing is wrong with {script}")).to_string()
}

pub fn check(cases: &[(&str, &str, &str, &str)]) {
    let misses = cases.iter().filter_map(|(top, body, place, words)| {
        let error = fault(&one_round(top, body));
        (!error.contains(&format!("game.rhai:{place}")) || !error.contains(words))
            .then(|| format!("{top} {body}\n{error}\n"))
    });
    let misses: String = misses.collect();
    assert!(misses.is_empty(), "{misses}");
}

#[test]
fn a_slip_is_named_with_its_place_and_its_cure() {
    check(&[
        ("", "roll(2d6)", "3:", "write 2 * d6"),
        ("", "let a = 1\nlet b = 2", "4:1", "missing ;"),
        ("", "if true and true { 1 }", "3:9", "write && for and"),
        ("", "say(“hit”)", "3:5", "straight double quotes"),
        ("", "  rol(d6)", "3:3", "did you mean `roll`?"),
        ("", "roll(6)", "3:1", "write roll(2 * d6)"),
        ("", "# a comment", "3:1", "starts with //"),
        ("", "let unit = { steps: 1 }; 0", "3:", "starts with #{"),
        ("", "if true { 1 \nfn other() { 0 }", "4:1", "missing }"),
        ("", "look_up([[1, 0]], d6)", "3:1", "roll the dice first"),
        ("", "[1, 2][3 / 2]", "3:", "round_down"),
        ("", "floor(3)", "3:1", "round_down"),
        ("", "roll(d66)", "3:6", "10 * roll(d6)"),
        ("", r#"if true == "yes" { 1 } else { 0 }"#, "3:", "test it by itself"),
        ("", "if 1 == true { 1 } else { 0 }", "3:", "test it by itself"),
        ("", "d6 - d6", "3:4", "roll the dice first"),
        ("", "roll((7 / 2) * d6)", "3:", "round_down"),
        ("", "roll(-1 * d6)", "3:", "there cannot be -1 dice"),
        ("const TANKS = 1;", "TANK", "3:1", "did you mean `TANKS`?"),
        ("const TANKS = #{ n: 1 };", "TANKS.n = 2; 0", "3:", "cannot be changed"),
        ("let tanks = [1];", "tanks.push(2); 0", "3:", "cannot be changed"),
        ("let tanks = 1;", "tanks += 2; 0", "3:", "cannot be changed"),
        ("", "#{ steps: 1 }.step", "3:15", "did you mean `steps`?"),
        ("", "[1][1]", "3:5", "a list of 1 has no item 1"),
        ("", "1 / 0", "3:3", "divides by 0"),
        ("", "7 / 2", "1:", "`outcome` gives 3.5 for `result`"),
        ("", "let a = 1;", "2:", "`one_round` gives no fight back"),
        ("", "draw(#{ a: 0 })", "3:1", "the cup is empty"),
        ("", "look_up([[1..=2, 0], [4, 1]], 3)", "3:1", "no row for 3"),
        ("", "look_up([[1..=3, 0], [3, 1]], 3)", "3:1", "two rows for 3"),
        ("", "look_up([[1..3, 0]], 3)", "3:1", "write ..="),
        ("", r#"lose(#{ foot: 1 }, 1, ["fot"])"#, "3:1", "`foot`"),
        ("", r#"if roll(d6) == "6" { 1 } else { 0 }"#, "3:", "cannot be compared"),
        ("", "if d6 >= 5 { 1 } else { 0 }", "3:7", "roll them first"),
        ("", "if highest(1, 2 * d6) == 6 { 1 } else { 0 }", "3:", "its first item"),
        ("", r#"throw "no such ground""#, "3:1", "no such ground"),
        ("const N = roll(d6);", "0", "2:11", "dice cannot be rolled in the top"),
        ("", r#"input("late", true, "")"#, "3:1", "move it to the top"),
        (r#"input("n", 9, 1..=3, "");"#, "0", "2:1", "the default of `n`"),
        (r#"metric("result", "");"#, "0", "2:1", "is taken"),
        ("version(2);", "0", "2:1", "version 2"),
    ]);
}

#[test]
fn a_script_reaches_nothing_outside_itself() {
    check(&[
        ("", r#"import "other" as other; 0"#, "3:1", "import"),
        ("", "timestamp()", "3:1", "no function `timestamp`"),
        ("", "sleep(100)", "3:1", "no function `sleep`"),
        ("", r#"eval("1")"#, "3:1", "scripts have no `eval`"),
        ("", "print(1)", "3:1", "use say"),
    ]);
}

#[test]
fn a_runaway_meets_a_limit_that_is_named() {
    check(&[
        ("", "loop {}", "3:6", "limit of 50,000 operations"),
        ("", "let n = 0; while n >= 0 { n += 1; }", "3:", "limit of 50,000 operations"),
        ("", "for n in 0..9999999999 {}", "3:", "limit of 50,000 operations"),
        ("loop {}", "0", "2:", "limit of 50,000 operations"),
        ("fn down(n) { down(n + 1) }", "down(0)", "3:1", "limit of 24"),
        ("", "let a = [1]; loop { a += a; }", "3:", "limit of 2,000 items"),
        ("", r#"let a = "x"; loop { a += a; }"#, "3:", "10,000 letters"),
        ("", "let a = #{}; loop { a.x = a; a.y = a; }", "3:", "limit of 2,000 items"),
        ("", "let a = []; a.pad(999999999, 0)", "", "limit of 2,000 items"),
        ("", "roll(999999999 * d6)", "3:", "limit of 10,000"),
        ("", &format!("{}1{}", "(".repeat(500), ")".repeat(500)), "3:", "limit of 48"),
    ]);
    assert!(fault(&" ".repeat(60_001)).contains("limit of 60 kB"));
}

fn with_round(round: &str, is_over: &str) -> String {
    format!(
        r#"metric("steps", ""); fn start() {{ #{{ steps: 0 }} }} fn outcome(fight) {{ fight }}
fn one_round(fight) {{ {round}; fight }}
fn is_over(fight) {{ {is_over} }}"#
    )
}

#[test]
fn a_fight_that_cannot_end_shows_where_it_stands() {
    let endless = set_up(&with_round("fight.steps += 1", "false"), json!({})).unwrap();
    let error = fight(&endless, "").unwrap_err().to_string();
    assert!(
        error.contains("game.rhai:3:")
            && error.contains(r#"limit of 200 rounds: it stands at #{"steps": 200}"#),
        "{error}"
    );

    // Too rare for any sample to meet.
    let stuck = with_round("if fight.steps == 0 { fight.steps = roll(20 * d6) }", "fight.steps > 20");
    let endless = solve(&*set_up(&stuck, json!({})).unwrap()).unwrap().unwrap().endless.unwrap();
    assert!((endless.value * 6_f64.powi(20) - 1.0).abs() < 1e-9, "{endless:?}");
}

#[test]
fn the_fight_keeps_its_keys_and_only_rounds_roll() {
    assert!(fault(&with_round("fight.stesp = 1", "false")).contains("`steps`"));
    assert!(fault(&with_round("", "roll(d6) > 3")).contains("dice cannot be rolled in `is_over`"));
    assert!(fault(&with_round("", "1")).contains("neither true nor false"));
    assert!(fault("metric(\"a\", \"\");").contains("no `fn start()`"));
}

#[test]
fn too_many_states_give_no_exact_odds() {
    let wide = with_round("fight.steps = 100 * fight.steps + roll(d100)", "fight.steps > 999999");
    assert!(solve(&*set_up(&wide, json!({})).unwrap()).unwrap().is_none());
}

#[test]
fn what_would_part_the_odds_from_the_fight_is_refused() {
    let down = "fn down(n) { if n == 0 { 7 } else { down(n - 1) } }";
    check(&[
        ("fn peek() { k }", "let k = roll(d2); [0].get(peek!())", "3:", "no `!`"),
        ("", "say({ return 1; }); 2", "3:", "cannot end anything"),
        (
            "",
            "let list = [#{ spd: 2 }, #{ spd: 1 }]; list.sort(|a, b| a.speed - b.speed); 0",
            "3:",
            "no `speed`",
        ),
        ("", "let list = [2, 1]; list.dedup(|a, b| a.speed); 0", "3:", "takes no function"),
        (down, "let plain = down(23); plain", "3:", "limit of 24"),
        (down, "down(23)", "3:", "limit of 24"),
    ]);
}

#[test]
fn a_name_of_the_top_cannot_hold_texts_without_end() {
    let top = r#"let text = "x"; for i in 0..13 { text += text; } let texts = []; texts.pad(1990, text);"#;
    check(&[(top, "0", "1:1", "`texts` is over the limit of 100,000 letters")]);
}
