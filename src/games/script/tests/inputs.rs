//! What a script declares for those who set it up.

use super::*;

fn result(top: &str, body: &str, inputs: Value, dice: &str) -> Result<(i64, Vec<String>)> {
    fight(&set_up(&one_round(top, body), inputs)?, dice).map(|(outcome, log)| (outcome[0], log))
}

fn cause(top: &str, inputs: Value) -> String {
    set_up(&one_round(top, "0"), inputs).err().expect("it is refused").cause().to_owned()
}

#[test]
fn dice_with_a_modifier_are_rolled_and_solved_alike() {
    let top = r#"const DAMAGE = input("damage", d6 + 1, dice_or(0..=9), "");"#;
    let (total, log) = result(top, r#"roll(2 * DAMAGE - 5, "damage")"#, json!({}), "damage=7").unwrap();
    assert_eq!(
        (total, &log[1..]),
        (4, &["Damage: 2d6 rolls 7".to_owned(), "Damage: with −3, that makes 4".to_owned()][..])
    );
    assert_eq!(
        result(top, "roll(2 * DAMAGE)", json!({"damage": 4}), "").unwrap(),
        (8, vec!["Round 1".to_owned()])
    );
    let game = set_up(&one_round(top, "roll(DAMAGE + d4)"), json!({"damage": "2d3-1"})).unwrap();
    assert!((solve(&*game).unwrap().unwrap().headline().1.mean().value - 5.5).abs() < 1e-12);
    for misuse in [
        "hits(at_least(4, d6 + 1))",
        "highest(1, 2 * d6 + 1)[0]",
        "roll(reroll(1, d6 + 1))",
        "faces(d6 + 1)[0]",
    ] {
        assert!(
            result("", misuse, json!({}), "").unwrap_err().cause().contains("can only be added up"),
            "{misuse}"
        );
    }
}

#[test]
fn records_lists_sets_and_decimals_reach_the_rules() {
    let top = r#"const GUN = #{ shots: field(1, dice_or(1..=9), ""), weight: field(0.5, decimal(0, 9), "") };
        const MAIN = inputs(GUN); const SPARE = input("spare", GUN, ""); const MORE = input("more", [#{ shots: 2 }], list_of(GUN, 0..=3), "");
        const EXTRAS = input("extras", [], any_of(["radar", "armour"]), ""); const COST = input("cost", #{ gun: 2, shell: 0.25 }, decimal(0, 9), "");"#;
    let body = r#"let sum = 0; for gun in [MAIN, SPARE] + MORE { sum += roll(gun.shots) * gun.weight; }
        4 * (sum + COST.gun + COST.shell) + if "radar" in EXTRAS { 100 } else { 0 }"#;
    assert_eq!(result(top, body, json!({}), "").unwrap().0, 17);
    let inputs =
        json!({"shots": "d6", "spare": {"weight": 2}, "more": [], "extras": "radar", "cost": {"shell": 1.5}});
    assert_eq!(result(top, body, inputs, "fight=3").unwrap().0, 128);
}

#[test]
fn a_faulty_declaration_says_what_is_wrong() {
    for (top, expected) in [
        (r#"input("cost", 2.5, 0..=9, "");"#, "a range allows only whole numbers"),
        (r#"input("damage", d6, 0..=9, "");"#, "a range allows no dice"),
        (
            r#"input("cost", 12, decimal(0, 9), "");"#,
            "the default of `cost` is not among the values that it allows",
        ),
        (r#"input("gun", #{ shots: 1 }, "");"#, "`shots` does not say which values it allows"),
        (r#"input("gun", #{ shots: field(1, "") }, "");"#, "`field` cannot be used with these values"),
        (r#"input("a", 1, dice_or(1..=2, #{ side: 6 }), "");"#, "dice have no limit called `side`"),
        (r#"require(true, "army", "");"#, "there is no input `army` above this line"),
        (r#"add_up(["results"]);"#, "no metric above this line is a number called `results`"),
        ("costs(#{ tank: 0 });", "the cost of `tank` is not a number above 0"),
        (
            r#"input("a", #{ tank: 1 }, 0..=9, ""); costs(#{ tanks: 1, gun: 2 });"#,
            "no army above this line has the kind `gun`",
        ),
        (
            r#"input("a", true, ""); input("b", 1, 0..=2, ""); sides("a", "b");"#,
            "the sides must be two inputs that are armies",
        ),
    ] {
        assert_eq!(cause(top, json!({})), expected);
    }
}

#[test]
fn a_failed_requirement_points_at_its_input_and_an_unknown_key_comes_first() {
    let top = r#"const A = input("a", 1, 0..=9, ""); require(A > 0, "a", "it is empty", "fill it"); const B = 6 / A;"#;
    let error = set_up(&one_round(top, "0"), json!({"a": 0})).err().unwrap();
    assert_eq!((error.to_string().as_str(), error.is_clash()), ("a: it is empty\n  hint: fill it", true));
    assert_eq!(
        cause(r#"require(input("army", 0, 0..=9, "") > 0, "army", "it is empty");"#, json!({"armi": 1})),
        "unknown key `armi`"
    );
}

#[test]
fn labels_word_the_log_and_the_summary_and_a_section_is_mentioned_only_if_it_is_changed() {
    let top = r#"labels(#{ aa_gun: ["AA gun", "AA guns"], ap: "AP" });
        const ARMY = input("army", #{ aa_gun: 2, big_tank: 1 }, 0..=9, ""); section("More"); input("ap", 1, 0..=9, "");"#;
    let script =
        one_round(top, r#"say(`${ARMY}; ${label("aa_gun")}`); count(2 * d6, #{ aa_gun: 5..=6 }).aa_gun"#);
    let game = set_up(&script, json!({})).unwrap();
    assert_eq!(game.summary(), "Game: army 2 AA guns, 1 big tank");
    assert_eq!(
        fight(&game, "fight=5; fight=1").unwrap().1[1..],
        ["2 AA guns, 1 big tank; AA gun", "2d6 rolls 5, 1, for 1 AA gun"]
    );
    assert_eq!(
        set_up(&script, json!({"army": "1 AA gun", "ap": 2})).unwrap().summary(),
        "Game: army 1 AA gun; AP 2"
    );
}

#[test]
fn a_choice_that_the_inputs_rule_out_is_none_until_an_aim_or_a_card_asks_for_it() {
    let top = r#"const CHOOSES = input("chooses", false, ""); for_advice(#{ chooses: true }); aim("red", "most result");"#;
    let script = one_round(top, r#"if !CHOOSES { return 1; } choose("red", [1, 2])"#);
    let played = |inputs| {
        let game = set_up(&script, inputs).unwrap();
        (game.players().len(), game.play_notes().summary.is_empty(), fight(&game, "").unwrap().0[0])
    };
    assert_eq!(played(json!({})), (0, true, 1));
    assert_eq!(played(json!({"chooses": true})), (1, false, 2));
    assert_eq!(played(json!({"aims": {"red": "result=2"}})), (1, false, 2));
}
