//! Breaking off by order.

use super::*;
use crate::game::Position;

const PACK: &str = "doctrine.max_rounds = 2; boats = [{ name = 'U-124', rating = '4-2-1' }, \
    { name = 'Wolf', rating = '4-2-1', count = 2 }, { rating = '4-2-1' }, { name = '47', rating = '4-2-1' }]";

fn after(orders: &[&str]) -> Result<Box<dyn Position>> {
    let mut dice = ScriptedDice::new("");
    let start = std::sync::Arc::new(set_up(PACK, "")?).begin(&mut dice, &mut |_| {})?;
    orders.iter().try_fold(start, |position, order| position.after_order(order, &mut dice, &mut |_| {}))
}

/// The numbers of the boats that the app still offers to break off.
fn remaining(orders: &[&str]) -> String {
    let board = after(orders).unwrap().board().unwrap();
    board.controls.iter().flat_map(|control| &control.options).map(|(number, _)| number).join("")
}

#[test]
fn a_boat_is_called_by_its_name_in_any_spelling_or_by_its_number() {
    for order in ["leave U-124", "leave u124", "leave U 124", "leave 124", "leave 1"] {
        assert_eq!(remaining(&[order]), "2345", "{order}");
    }
    assert_eq!(remaining(&["leave Wolf (boat 3)"]), "1245");
    assert_eq!(remaining(&["leave boat 4"]), "1235");
    assert_eq!(remaining(&["leave 47"]), "1234");
    assert_eq!(remaining(&["leave 2", "leave wolf"]), "145");
}

#[test]
fn a_boat_is_called_with_either_apostrophe() {
    let game = set_up("boats = [{ name = \"Neptune's Own\", rating = '4-2-1' }]", "").unwrap();
    let mut dice = ScriptedDice::new("");
    let start = std::sync::Arc::new(game).begin(&mut dice, &mut |_| {}).unwrap();
    assert!(start.after_order("leave Neptune’s Own", &mut dice, &mut |_| {}).unwrap().is_over());
}

#[test]
fn an_order_that_names_no_single_boat_in_the_combat_is_refused() {
    for (orders, cause) in [
        (&["leave U-142"][..], "did you mean `U-124`?"),
        (&["leave 6"], "cannot be `6`"),
        (&["leave Wolf"], "give a number: 2 or 3"),
        (&["leave 1", "leave U-124"], "U-124 has left the combat already"),
        (&["leave", "leave"], "the attack is over"),
    ] {
        let error = after(orders).err().unwrap().to_string();
        assert!(error.contains(cause), "{orders:?}: {error}");
    }
}

#[test]
fn the_others_fight_on_until_all_are_called_off() {
    let mut dice = ScriptedDice::new("entry of boat 4=0; blank");
    let one_left = after(&["leave 1", "leave 2", "leave 3", "leave 5"]).unwrap();
    let later = one_left.next(&mut dice, &mut |_| {}).unwrap();
    let places = later.screen()[0].rows.iter().map(|row| &row[2]).join(", ");
    assert_eq!(places, "Gone, Gone, Gone, Column 1, Gone");
    assert!(!later.is_over() && later.after_order("leave", &mut dice, &mut |_| {}).unwrap().is_over());
}
