//! Results as players type them.

use super::*;

#[test]
fn one_result_may_be_spelled_in_many_ways() {
    let expected =
        TypedResult { tons: Some(23), ships_sunk: Some(3), damaged: Some(1), ..TypedResult::default() };
    for typed in
        ["3 ships, 23 tons, damaged", "23t 3 ships; DAMAGED", "3 ships sunk and 23 kt, boat damaged."]
    {
        assert_eq!(result(typed), expected, "{typed}");
    }
}

#[test]
fn ships_may_be_given_one_by_one() {
    let read = result("7 + 5+11 t, returning to base, not promoted");
    assert_eq!((read.tons, read.ships_sunk, read.each_ship), (Some(23), Some(3), vec![7, 5, 11]));
    assert_eq!((read.returning, read.promoted), (Some(1), Some(0)));
}

#[test]
fn a_comma_tells_a_damaged_boat_from_damaged_ships() {
    let (ships, boat) = (result("2 ships damaged"), result("9 tons, 2 ships, damaged"));
    assert_eq!((ships.ships_damaged, ships.damaged, ships.ships_sunk), (Some(2), None, None));
    assert_eq!((boat.ships_damaged, boat.damaged, boat.ships_sunk), (None, Some(1), Some(2)));
}

#[test]
fn nothing_sunk_and_none_damaged_do_the_boat_no_harm() {
    assert_eq!(result("Nothing sunk"), result("nothing"));
    assert_eq!(result("7+5, none damaged"), result("7+5, not damaged"));
}

#[test]
fn what_is_unclear_or_impossible_is_refused() {
    for (typed, cause) in [
        ("23", "could be tons or ships"),
        ("23 tons", "both the ships and their tons"),
        ("3 ships, 23,000 tons", "tons are in thousands"),
        ("3 ships, 2.5 tons", "not a whole number"),
        ("3 ships, -5 tons", "not a whole number"),
        ("3 ships, 2 tons", "cannot make"),
        ("3 ships, 23 tons sunk", "the ships or the boat"),
        ("sunk 2 ships, 12 tons", "the ships or the boat"),
        ("7+5 sunk", "the ships or the boat"),
        ("damaged 2 ships", "the ships or the boat"),
        ("2 ships, 12 tons, 1 damaged", "of boats or of ships"),
        ("7+0", "at least 1 ton"),
        ("nothing, 7+5", "twice"),
        ("unharmed, sunk", "twice"),
        ("torpedoed", "not understood"),
    ] {
        let enter = |read| engage(&start(""), &[0], &[])?.recorded(&[read], Vec::new());
        assert_refused(TypedResult::read(&text(typed)).and_then(enter), cause);
    }
}
