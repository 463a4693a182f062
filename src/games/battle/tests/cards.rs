//! Withdrawing by a card.

use super::*;
use crate::game::{Doctrines, LineScope};

const ATTACKERS_LEAVE: &str = "defenders by withdrawal";

fn card(side: &str, line: &str) -> String {
    format!("play_by.{side} = [\"{line}\"]")
}

/// How the battle stands once it has opened with these dice.
fn at_the_opening(keys: &str, [attackers, defenders]: [i32; 2]) -> String {
    let game = battle(keys);
    let script = format!("attackers={attackers}; defenders={defenders}");
    let state = scripted(&script, |dice| game.start(dice, &mut |_: Line| {}));
    TestBattle { game, state }.end()
}

#[test]
fn a_side_may_withdraw_before_any_fighting_by_its_die_or_its_strength() {
    for (line, leaves_at, stays_at) in [
        ("Withdraw if your die is 2 or more below the enemy's.", [3, 5], [4, 5]),
        ("Withdraw unless your die is 2 or more above the enemy's.", [4, 3], [5, 3]),
        (
            "Withdraw if your strength is under 75% of the enemy's, each times its die's factor.",
            [3, 6],
            [4, 6],
        ),
    ] {
        let ends = [leaves_at, stays_at].map(|dice| at_the_opening(&card("attackers", line), dice));
        assert_eq!(ends, [ATTACKERS_LEAVE, ""], "{line}");
    }
}

#[test]
fn if_both_sides_withdraw_neither_wins() {
    let [attackers, defenders] = Side::WORDS.map(|side| card(side, "Withdraw at once, before any fighting."));
    assert_eq!(at_the_opening(&defenders, [6, 6]), "attackers by withdrawal");
    assert_eq!(at_the_opening(&format!("{attackers}; {defenders}"), [6, 6]), "neither by withdrawal");
}

/// One iteration of melee that costs each side 5%, and 6 of its morale.
fn after_an_iteration(keys: &str, attackers_morale: i32, script: &str) -> String {
    let mut fight = open(keys, "");
    fight.set_phases(Phase::Melee, Phase::Melee).order(&format!("morale attackers {attackers_morale}"), "");
    fight.step(&format!("0.5; {script}")).end()
}

#[test]
fn a_side_withdraws_by_its_morale_its_losses_or_the_time() {
    // The attackers' morale is then 44, and the defenders' 94.
    for (line, leaves_at, stays_at) in [
        ("Withdraw if your morale is # or more below the enemy's.", 50, 51),
        ("Withdraw if your morale is # or less, and 50 or more below the enemy's.", 44, 43),
        ("Withdraw if your morale is 44 or less, and # or more below the enemy's.", 50, 51),
        ("Withdraw once you have lost #%.", 5, 6),
        ("Withdraw after iteration #.", 1, 2),
    ] {
        let keys = |number: i32| card("attackers", &line.replace('#', &number.to_string()));
        let ends = [leaves_at, stays_at].map(|number| after_an_iteration(&keys(number), 50, ""));
        assert_eq!(ends, [ATTACKERS_LEAVE, ""], "{line}");
    }
}

#[test]
fn a_side_withdraws_in_place_of_a_retreat() {
    let keys = card("attackers", "Withdraw if your side is about to retreat, flee or surrender.");
    assert_eq!(["yes", "no"].map(|breaks| after_an_iteration(&keys, 20, breaks)), [ATTACKERS_LEAVE, ""]);
}

#[test]
fn a_card_keeps_withdraw_at_unless_it_speaks_of_losses() {
    let end = |line| {
        after_an_iteration(&format!("withdraw_at.attackers = '5%'; {}", card("attackers", line)), 50, "")
    };
    assert_eq!(end("Withdraw after iteration 9."), ATTACKERS_LEAVE);
    assert_eq!(end("Fight on, unless this card says to withdraw."), "");
}

#[test]
fn every_line_that_is_searched_is_read_back() {
    for line in battle("").topics(1, LineScope::All).into_iter().flat_map(|topic| topic.lines) {
        assert!(try_battle(&card("defenders", &line), "").is_ok(), "{line}");
    }
}
