//! The dice that real games use, as a script writes them. The pools' own tests cover their odds in depth.

use super::faults::check;
use super::functions::{chances, run};
use super::*;
use crate::dice::enumerate_rolls;

const TOP: &str = r#"const RED = die(#{ hit: 3, crit: 1, blank: 2 }); const BOOST = die([[], ["hit", "hit"], ["hit", "surge"]]);
const AVERAGE = die([2, 3, 3, 4, 4, 5]); const DECK = #{ attack: 3, guard: 2 };"#;

const RULES: [(&str, &str, i64); 19] = [
    ("roll(2 * d6 + d8)", "=7; =8", 15),
    ("roll([d4, d10])", "=3; =10", 13),
    (
        "let sums = count(3 * d6, #{ hits: 4..=6, sixes: 6, odd: [1, 3, 5] }); 100 * sums.hits + 10 * sums.sixes + sums.odd",
        "=6; =5; =2",
        211,
    ),
    ("let all = faces(3 * d6); 100 * all[0] + 10 * all[1] + all[2]", "=2; =6; =4", 642),
    ("hits(showing([1, 6], 3 * d6))", "=1; =3; =6", 2),
    ("roll(reroll(1, 2 * d6))", "=1; =4; =1", 5),
    ("roll(reroll_always(1..=2, d6))", "=1; =2; =5", 5),
    ("roll(reroll(1..=3, 3 * d4, 1))", "=3; =1; =4; =2", 9),
    ("hits(reroll_misses(at_least(4, 2 * d6)))", "=4; =3; =6", 2),
    ("hits(reroll_misses([at_least(4, d4), at_least(2, d4)], 1))", "=1; =1; =2", 1),
    ("roll(keep_highest(2, 3 * d6))", "=2; =6; =4", 10),
    ("roll(keep_lowest(1, d4 + d6))", "=3; =2", 2),
    ("roll(drop_lowest(1, 3 * d4))", "=1; =2; =3", 5),
    ("roll(drop_highest(1, 3 * d4))", "=1; =2; =3", 3),
    ("highest(1, d4 + d8)[0]", "=4; =3", 4),
    ("deal(DECK, 2).attack", "attack; guard", 1),
    ("without(DECK, deal(DECK, 3)).guard", "guard; attack; guard", 0),
    ("let deck = [1, 2, 4]; total(without(deck, deal(deck, 2)))", "4; 1", 2),
    ("roll(explode(d6)) + hits(at_least(5, explode(5..=6, d6)))", "=6; =2; =5; =6; =1", 10),
];

#[test]
fn each_way_of_rolling_gives_what_its_dice_show() {
    for (body, dice, result) in RULES {
        assert_eq!(run(TOP, body, dice).0, result, "{body}");
    }
}

#[test]
fn the_odds_are_those_of_every_fall_of_the_same_dice() {
    let custom = [
        "roll(2 * AVERAGE)",
        r#"hits(showing(["hit", "crit"], reroll("blank", 2 * RED, 1)))"#,
        "let got = count(RED + 2 * BOOST); 100 * got.hit + 10 * got.surge + got.crit",
        r#"count(2 * RED, #{ damage: ["hit", "crit"] }).damage"#,
        r#"faces(2 * RED).filter(|face| face == "hit").len()"#,
    ];
    let with_an_end =
        RULES.iter().map(|rule| rule.0).filter(|body| !body.contains("explode") && !body.contains("always"));
    for body in with_an_end.chain(custom) {
        let game = set_up(&one_round(TOP, body), json!({})).unwrap_or_else(|error| panic!("{error}"));
        let ways = enumerate_rolls(|dice| {
            game.clone().begin(dice, &mut drop).unwrap().next(dice, &mut drop).unwrap().outcome()[0]
        });
        for (result, chance) in chances(TOP, body) {
            let counted: f64 = ways.iter().filter(|way| way.0 == result).map(|way| way.1).sum();
            assert!((chance - counted).abs() < 1e-12, "{body}: {result}");
        }
        assert_eq!(game.run(Seed::new(3), 1..2).unwrap().values, logged_fight(&game, 3).unwrap().0, "{body}");
    }
}

#[test]
fn dice_that_cannot_be_rolled_so_are_errors() {
    check(&[
        (TOP, "roll(RED)", "4:1", "symbol"),
        (TOP, r#"hits(showing("hti", RED))"#, "4:6", "`hit`"),
        (TOP, "count(3 * d6)", "4:1", "no symbols"),
        (TOP, "deal(DECK, 6)", "4:1", "5"),
        (TOP, "without(DECK, #{ guard: 3 })", "4:1", "too few of `guard`"),
        (TOP, "die([1.5])", "4:1", "a face of this die"),
        (TOP, "roll(at_least(4, d6))", "4:1", "dice with a target"),
        (TOP, "roll(reroll(1..3, d6))", "4:6", "write ..="),
    ]);
}

#[test]
fn a_scripts_own_names_win_over_ours() {
    let top =
        "fn count(n) { n + 1 } fn explode(n) { 10 * n } fn total(a) { 7 } fn say(n) { n } const d6 = 100;";
    assert_eq!(run(top, "let deal = 2; count(explode(deal)) + total([]) + d6 + say(1000)", "").0, 1128);
}

#[test]
fn a_map_keeps_the_order_in_which_it_was_written() {
    let top = r#"const ARMY = input("army", #{ tanks: 1, guns: 2 }, 0..=9, "");"#;
    let body = r#"let army = ARMY; army["aces"] = 3; say(army); say(army.keys()); army.values()[0]"#;
    assert_eq!(run(top, body, ""), (1, "1 tanks, 2 guns, 3 aces | tanks, guns, aces".to_owned()));
}

#[test]
fn a_function_of_a_list_can_read_the_variables_around_it() {
    assert_eq!(
        run("fn twice(n) { 2 * n }", "let least = 3; total([1, 2, 3].map(twice).filter(|n| n > least))", "")
            .0,
        10
    );
}

#[test]
fn a_hand_from_a_list_is_in_the_order_dealt() {
    assert_eq!(
        run("", "let hand = deal([1, 2, 2], 2); 10 * hand[0] + hand[1]", "2; 1"),
        (21, "a hand of 2 from 3 cards is 2, 1".to_owned())
    );
    assert_eq!(
        chances("", "let hand = deal([1, 2, 3, 4], 2); if hand[0] > hand[1] { 1 } else { 0 }"),
        [(0, 0.5), (1, 0.5)]
    );
    assert_eq!(chances("", "shuffle([1, 0, 0, 0])[0]"), [(0, 0.75), (1, 0.25)]);
    assert_eq!(
        chances("", "let hand = deal([1, 2], 2); let first = hand[0]; hand.sort(); first"),
        [(1, 0.5), (2, 0.5)]
    );
    // In order, these hands have far too many ways.
    let deck = "let deck = []; for card in 1..=14 { deck.push(card); } const DECK = deck;";
    for body in ["min(deal(DECK, 12))", "let hand = deal(DECK, 12); say(hand); hand.sort(); hand[0]"] {
        assert!((chances(deck, body)[2].1 - 1.0 / 91.0).abs() < 1e-12, "{body}");
    }
}
