//! Slips that would give wrong odds in silence are errors, and lines that only look like them are not.

use super::faults::check;
use super::*;

/// Each is the top and the round of a script that is sound, with its result.
fn check_sound(cases: &[(&str, &str, i64)]) {
    for (top, body, result) in cases {
        let outcome = set_up(&one_round(top, body), json!({})).and_then(|game| fight(&game, ""));
        assert_eq!(outcome.unwrap_or_else(|error| panic!("{error}")).0, [*result], "{top} {body}");
    }
}

const SIDES: &str = "let all = #{ red: #{ steps: 2, morale: 1 }, units: [#{ steps: 1 }] };";

#[test]
fn a_change_to_a_copy_that_no_rule_reads_is_an_error() {
    let with_sides = |lines: &str| format!("{SIDES}\n{lines} 0");
    check(&[
        (
            "",
            &with_sides("for unit in all.units { unit.steps -= 1; }"),
            "4:25",
            "for (unit, i) in list, and change list[i].steps",
        ),
        ("", &with_sides("let side = all.red; side.steps -= 1;"), "4:21", "`side` is a copy"),
        (
            "",
            &with_sides("let side = all.red; side.steps -= 1; say(side.steps);"),
            "4:21",
            "`side` is a copy",
        ),
        (
            "",
            &with_sides("let side = all.red; side.steps -= 1; all.red.morale = side.morale;"),
            "4:21",
            "`side` is a copy",
        ),
        (
            "",
            &with_sides("let side = all.red; for i in 0..2 { side.steps = max(0, side.steps - 1); }"),
            "4:37",
            "`side` is a copy",
        ),
        (
            "",
            &with_sides("let side = if true { all.red } else { all.units[0] }; side.steps = 0;"),
            "4:55",
            "`side` is a copy",
        ),
        (
            "",
            &with_sides("let side = all.red; if true { side.steps = 0; } else { all.red = side; }"),
            "4:31",
            "`side` is a copy",
        ),
        (
            "",
            &with_sides("let unit = all.units.find(|unit| unit.steps > 0); unit.steps = 0;"),
            "4:51",
            "`unit` is a copy",
        ),
        ("", &with_sides("let steps = all.red.steps; steps -= 1;"), "4:28", "`steps` is a copy"),
        (
            "",
            &with_sides(r#"let side = all.red; side = lose(side, 1, ["steps"]);"#),
            "4:21",
            "`side` is a copy",
        ),
        ("", "for x in [1] { x += 1; } 0", "3:16", "`x` is a copy"),
        ("fn hurt(unit) { unit.steps -= 1; }", "0", "2:17", "end the function with `unit`"),
        ("fn add(list) { list.push(1); }", "0", "2:16", "`list` is a copy"),
        (
            "fn hurt(unit) { unit.steps -= 1; unit }",
            "hurt(#{ steps: 1 }); 0",
            "3:1",
            "`hurt` changes nothing",
        ),
        ("", "lose(#{}, 1, []); 0", "3:1", "`lose` changes nothing"),
        ("", "let list = [1]; list.filter(|x| x > 1); list.len()", "3:22", "`filter` changes nothing"),
        ("", "let dice = 3 * d6; explode(dice); roll(dice)", "3:20", "`explode` changes nothing"),
        ("", "let list = [1]; say(list.pop()); 0", "3:26", "`say` only writes"),
    ]);
    check_sound(&[
        (
            "",
            "let all = []; for unit in [#{ steps: 1 }] { unit.steps -= 1; all.push(unit); } all[0].steps",
            0,
        ),
        ("fn hurt(unit) { unit.steps -= 1; unit }", "hurt(#{ steps: 3 }).steps", 2),
        ("fn count(n) { while n > 0 { n -= 1; } 0 }", "count(2)", 0),
        (
            "fn absorb(hits) { let a = min(hits, 1); hits -= a; let b = min(hits, 1); hits -= b; a + b }",
            "absorb(5)",
            2,
        ),
        ("const DECK = #{ a: 2 };", "let deck = DECK; deck.a -= 1; let left = deck.a; deck.a -= 1; left", 1),
        ("fn last(list) { list.pop() }", "last([1, 2])", 2),
        (
            r#"fn tell(name, list) { name += " has"; list.sort(); say(`${name} ${list}`); }"#,
            r#"tell("Red", [1]); 0"#,
            0,
        ),
        ("", "let tally = #{ hits: 0 }; tally.hits += 1; say(tally); 0", 0),
    ]);
}

#[test]
fn an_index_that_is_worked_out_may_not_be_below_0() {
    let top = "const ROW = [1, 2, 3]; const LEFT = -1;";
    check(&[
        (top, "let column = fight - 1; ROW[column]", "3:29", "this comes to -1"),
        (top, "ROW[LEFT]", "3:5", "max(0, …)"),
        (top, "let row = [1]; row[fight - 1] = 2; row[0]", "3:26", "this comes to -1"),
        (top, "ROW.get(LEFT)", "3:5", "this comes to -1"),
        (top, "ROW[-4]", "3:5", "a list of 3 has no item -4"),
    ]);
    check_sound(&[(top, "ROW[-1]", 3), (top, "let row = [[1], [2]]; row[-2][-1] += 5; row[0][0]", 6)]);
}

#[test]
fn a_word_that_can_never_come_up_is_an_error() {
    let top = r#"const GROUND = input("ground", "clear", ["clear", "woods"], ""); const SKY = input("sky", "rain", ["rain"], "");"#;
    let with = |function: &str| format!("{top} {function}");
    check(&[
        (top, r#"if GROUND == "forest" { 1 } else { 0 }"#, "3:14", r#"`GROUND` is never "forest""#),
        (top, r#"if "rain" != GROUND { 1 } else { 0 }"#, "3:4", r#"`GROUND` is never "rain""#),
        (top, r#"switch GROUND { "wood" => 1, _ => 0 }"#, "3:", "did you mean `woods`?"),
        (top, r#"if GROUND in ["clear", "Woods"] { 1 } else { 0 }"#, "3:24", "is never"),
        (&with(r#"fn cover(on) { on == "rain" }"#), "cover(GROUND); 0", "2:", "is never"),
        ("", r#"if draw(#{ flak: 1 }) == "flack" { 1 } else { 0 }"#, "3:26", r#"did you mean "flak"?"#),
        ("", r#"if "tnaks" in #{ tanks: 1 } { 1 } else { 0 }"#, "3:4", r#"ever "tnaks""#),
    ]);
    check_sound(&[
        (top, r#"switch GROUND { "woods" => 1, _ => 0 }"#, 0),
        (top, r#"if GROUND + " " + SKY == "clear rain" { 1 } else { 0 }"#, 1),
        (top, r#"if `${fight}:1` == "0:1" { 1 } else { 0 }"#, 1),
        (
            &with(r#"fn is_wet(word) { word == "rain" }"#),
            "if is_wet(GROUND) || is_wet(SKY) { 1 } else { 0 }",
            1,
        ),
    ]);
}

#[test]
fn a_dot_adds_a_key_only_where_that_is_plainly_meant() {
    check(&[
        ("", &format!("{SIDES}\nall.red.step = 1; total(all.red)"), "4:9", "did you mean `steps`?"),
        (
            "",
            &format!("{SIDES}\nall.red.step = 1; say(all.red.step); total(all.red)"),
            "4:9",
            "did you mean `steps`?",
        ),
        (
            "fn hurt(unit) { unit.wounds = 1; unit }",
            "hurt(#{ steps: 1 }).steps",
            "2:22",
            r#"write map["wounds"] = …"#,
        ),
    ]);
    check_sound(&[
        ("", r#"let army = #{ foot: 1 }; army["fot"] = 2; total(army)"#, 3),
        ("", "let army = #{}; army.gun1 = 1; army.gun2 = 2; army.horse = 4; total(army)", 7),
        ("fn muster(fleet) { fleet.armour = fleet.ships; fleet }", "muster(#{ ships: 2 }).armour", 2),
    ]);
}

#[test]
fn unlike_things_cannot_be_compared() {
    check(&[
        ("", "if d6 >= 7 / 2 { 1 } else { 0 }", "3:7", "roll them first"),
        ("", "if d6 > d8 { 1 } else { 0 }", "3:7", "roll them first"),
        ("", "if 3 < highest(1, 2 * d6) { 1 } else { 0 }", "3:6", "its first item"),
        ("", "if at_least(5, d6) == true { 1 } else { 0 }", "3:20", "cannot be compared"),
        ("", "switch d6 { 6 => 1, _ => 0 }", "3:8", "roll them first"),
        ("", "switch highest(1, 2 * d6) { 1..=3 => 1, _ => 0 }", "3:8", "its first item"),
        ("", "switch 5 / 2 { 2 => 1, 3 => 2, _ => 0 }", "3:", "round_down"),
        ("", "if d6 in [5, 6] { 1 } else { 0 }", "3:7", "roll them first"),
        ("", "if d6 in 5..=6 { 1 } else { 0 }", "3:7", "roll them first"),
        ("", "if 3 == (1..=3) { 1 } else { 0 }", "3:6", "score in 7..=9"),
        ("fn none() { let x = 1; }", "if none() == 1 { 1 } else { 0 }", "3:11", "gives nothing back"),
        ("", r#"let list = [2, "1"]; list.sort(); 0"#, "3:", "cannot be compared"),
    ]);
    check_sound(&[
        ("", "if [].pop() == () && 1 != () { 1 } else { 0 }", 1),
        ("", r#"if "a" in [1, "a"] { 1 } else { 0 }"#, 1),
    ]);
}

#[test]
fn a_whole_number_is_one_however_it_was_reached() {
    let six = "let six = 3 / 2 + 9 / 2 + fight;";
    check_sound(&[
        ("", &format!("{six} switch six / 2 {{ 3 => 1, _ => 0 }}"), 1),
        ("", &format!("{six} [7, 8][six - 5]"), 8),
        ("", &format!("{six} let list = [7, six, 5 / 2]; list.sort(); list[1]"), 6),
        ("", "let tenth = 0.1; [0, 1, 2, 3][(tenth + 0.2) * 10] + total([2.0])", 5),
        ("", "if 0.1 + 0.2 == 0.3 && 2.5 < 2.6 { 1 } else { 0 }", 1),
    ]);
}

#[test]
fn dice_in_a_variable_are_not_read_in_two_ways() {
    let volley = |lines: &str| format!("let volley = 2 * d6;\n{lines}");
    check(&[
        ("", &volley("hits(at_least(4, volley)) + hits(at_least(6, volley))"), "4:34", "one count(volley, "),
        (
            "",
            &volley("highest(1, volley)[0] - lowest(1, volley)[0]"),
            "4:25",
            "to throw twice, write 1 * volley",
        ),
        (
            "fn spread(pool) { highest(1, pool)[0] - faces(pool)[1] }",
            "0",
            "2:41",
            "`pool` is read here for the second time",
        ),
    ]);
    for lines in [
        "roll(volley) + roll(volley)",
        "hits(at_least(4, volley)) + hits(at_least(6, 1 * volley))",
        r#"hits(at_least(4, volley), "red") + hits(at_least(4, volley), "blue")"#,
        "if fight == 0 { highest(1, volley)[0] } else { lowest(1, volley)[0] }",
        "if fight == 0 { return highest(1, volley)[0]; } lowest(1, volley)[0]",
        "volley = reroll(1, volley); hits(at_least(4, volley))",
        "let sum = 0; for need in 1..3 { sum += hits(at_least(need, volley)); } sum",
    ] {
        set_up(&one_round("", &volley(lines)), json!({})).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn the_only_warning_is_of_text_that_needs_backticks() {
    let warnings = |body: &str| set_up(&one_round("", body), json!({})).unwrap().notes();
    assert_eq!(
        warnings(r#"say("${fight}"); 0"#),
        ["game.rhai:3:5: Only text in `backticks` has its ${…} filled in."]
    );
    assert_eq!(warnings("say(`${fight}`); [1, 2][1 - fight]"), [""; 0]);
}

#[test]
fn a_copy_is_known_however_it_was_made_and_a_say_is_no_rule() {
    let with_sides = |lines: &str| format!("{SIDES}\n{lines} 0");
    check(&[
        (
            "",
            &with_sides("let both = [all.red, all.units[0]]; both[0].steps -= 1;"),
            "4:37",
            "`both` is a copy",
        ),
        (
            "fn pick(all) { all.red }",
            &with_sides("let side = pick(all); side.steps -= 1;"),
            "4:23",
            "`side` is a copy",
        ),
        (
            "",
            &with_sides("let side = all.red; side.steps -= 1; if side.steps < 1 { say(1); }"),
            "4:21",
            "`side` is a copy",
        ),
        ("", &with_sides("all.units.map(|unit| { unit.steps -= 1; unit });"), "4:11", "list = list.map(…)"),
        ("", &with_sides("all.units.find(|unit| true).steps -= 1;"), "4:", "which is a copy"),
        (
            "",
            "let dice = 3 * d6; faces(dice)[0] - faces(dice)[1]",
            "3:37",
            "`dice` is read here for the second time",
        ),
        ("", "let a = d20; let b = d20; if a == b { 1 } else { 0 }", "3:32", "roll them first"),
        ("", r#"let army = #{ tanks: 1 }; army.remove("tnaks"); 0"#, "3:32", "`tanks`"),
        ("", "let list = [1]; list.remove(5); 0", "3:22", "no item 5"),
        ("", "2 ^ 3", "3:3", "2 ** 3"),
    ]);
    check_sound(&[(r#"const GROUND = "clear";"#, r#"if GROUND == "swamp" { 1 } else { 0 }"#, 0)]);
}

#[test]
fn a_line_that_does_nothing_is_an_error() {
    check(&[
        ("", "fight == 2; fight", "3:7", "write = and not =="),
        ("", "fight - roll(d6); fight", "3:7", "+= or -="),
        ("", "max(0, fight); fight", "3:1", "nothing takes"),
        ("", "if roll(d6) > 3 { 1 } 0", "3:19", "write `return`"),
        ("", "let sum = 0; for i in 0..2 { let sum = sum + roll(d6); } sum", "3:30", "leave out `let`"),
    ]);
    check_sound(&[("", "let sum = 0; switch fight { 0 => sum += 2, _ => 0 }; let sum = sum + 1; sum", 3)]);
}
