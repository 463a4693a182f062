//! Breaking off and moving, by a card and by order.

use super::*;
use crate::game::{Doctrines, LineScope, Position};

fn by_card(line: &str, script: &str) -> Played {
    play(&format!("doctrine.max_rounds = 2; play_by.boats = ['{line}']"), script)
}

/// A first round that ends at a counterattack margin of 1, with this roll for the counterattack.
fn escorted(counterattack: i32) -> String {
    format!("entry=0; ship 1-0-3; marker 0; hit=9; counterattack={counterattack}")
}

const SECOND_ROUND: &str = "straggle=5; blank; marker 0; hit=9; counterattack=0";

#[test]
fn a_boat_breaks_off_at_the_cards_margin_and_not_under_it() {
    let line =
        |margin| format!("After a round, break off any boat whose counterattack margin is {margin} or more");
    assert_eq!(by_card(&line(1), &escorted(0)).turns(), "1");
    assert_eq!(by_card(&line(2), &format!("{}; {SECOND_ROUND}", escorted(0))).turns(), "1 2");
}

#[test]
fn a_spotted_or_damaged_boat_presses_on_only_under_its_own_margin() {
    for (mark, roll) in [("spotted", 8), ("damaged", 9)] {
        let line =
            |margin| format!("When {mark}, press on only if the counterattack margin is under {margin}");
        let two_rounds = |roll| format!("{}; {SECOND_ROUND}", escorted(roll));
        assert_eq!(by_card(&line(1), &escorted(roll)).turns(), "1");
        assert_eq!(by_card(&line(1), &two_rounds(0)).turns(), "1 2");
        assert_eq!(by_card(&line(2), &two_rounds(roll)).turns(), "1 2");
        assert_eq!(by_card(&format!("Press on when {mark}"), &two_rounds(roll)).turns(), "1 2");
        assert_eq!(by_card(&format!("Break off when {mark}"), &escorted(roll)).turns(), "1");
    }
}

#[test]
fn a_card_can_end_the_attack_early_but_gives_a_pack_no_third_round() {
    assert_eq!(by_card("Break off after round 1", "entry=0; blank").turns(), "1");
    let pack = "boats = [{ rating = '4-2-1', count = 2 }]; play_by.boats = ['Break off after round 3']";
    assert!(set_up(pack, "").err().unwrap().cause().contains("only 2 rounds"));
}

#[test]
fn a_careful_boat_holds_its_column_only_if_the_next_has_more_escorts() {
    // Boat 1 takes column 3 and finds an escort there, which is two columns from boat 2.
    let keys = "boats = [{ rating = '4-9-1', count = 2 }]; doctrine = { max_rounds = 2, screening = false }
        play_by.boats = ['Move inward, unless the boat would face more escorts there']";
    let escorted =
        "entry=9; entry=0; ship 1-0-3; marker 0; hit=9; blank; straggle=5; blank; marker 0; hit=9; blank";
    assert_eq!(play(keys, escorted).turns(), "3 1 3 1");
    assert_eq!(play(keys, "entry=9; entry=0; blank; blank; straggle=5; blank; blank").turns(), "3 1 3 2");
}

fn next(position: &dyn Position, script: &str) -> Box<dyn Position> {
    position.next(&mut ScriptedDice::new(script), &mut |_| {}).unwrap()
}

#[test]
fn an_order_to_hold_or_to_move_overrules_the_doctrine_for_one_round() {
    for (moves, order, places) in
        [(true, "hold", ["Column 1", "Column 2"]), (false, "inward 1", ["Column 2"; 2])]
    {
        let keys = format!(
            "boats = [{{ rating = '4-2-1', skipper = 1 }}]; doctrine = {{ max_rounds = 3, move_inward = {moves} }}"
        );
        let mut dice = ScriptedDice::new("");
        let start =
            std::sync::Arc::new(set_up(&keys, BLANKS).unwrap()).begin(&mut dice, &mut |_| {}).unwrap();
        assert!(start.after_order(order, &mut dice, &mut |_| {}).is_err());

        let first = next(&*start, "entry=0; blank");
        assert_eq!(first.options(0).unwrap().options[1].1, [order.trim_end_matches(" 1")]);
        let second = next(&*first.after_order(order, &mut dice, &mut |_| {}).unwrap(), "straggle=5; blank");
        let third = next(&*second, "straggle=5; blank");
        assert_eq!([second, third].map(|position| position.screen()[0].rows[0][2].clone()), places);
    }
}

#[test]
fn every_line_that_is_searched_is_read_back_and_none_changes_a_rule() {
    for keys in ["", "rules = 'published'", "target = 'loners'", "boats = [{ class = 'XXI', count = 3 }]"] {
        let game = set_up(keys, "").unwrap();
        for line in game.topics(0, LineScope::All).into_iter().flat_map(|topic| topic.lines) {
            let changed = set_up(&format!("{keys}; play_by.boats = ['{line}']"), "").unwrap();
            assert!(changed.pack == 1 || changed.max_rounds <= 2, "{line}");
            assert!(changed.doctrine.divide_attack || changed.doctrine.parcel == 4, "{line}");
        }
    }
}
