//! A player's own dice, as they are really typed.

use super::layouts::make_tables;
use super::*;
use crate::dice::Seed;
use crate::input::argument;

/// The numbers of the throws that were read, or the error.
fn read(keys: &str, typed: &str) -> String {
    let tables = make_tables(keys, 300).unwrap();
    let case = tables.cases().next().unwrap();
    let given = typed.split(',').map(|die| argument("", "die", die)).collect_vec();
    match case.roll(&given, &mut Seed::new(1).trial(1)) {
        Ok(TypedRoll { roll, .. }) => {
            roll.faces[..case.reader().throws(roll)].iter().map(|&face| case.dice.number(face)).join(" ")
        }
        Err(error) => error.to_string(),
    }
}

const CALL: &str = "scenario = 'reinforcement'; vary.tactics = 2; metrics = 'arrival_turn'; ";

#[test]
fn a_d10_may_be_marked_0_or_10() {
    assert_eq!(read("scenario = 'loners'", "10,7"), "0 7");
    assert_eq!(read("scenario = 'loners'", "3 10"), "3 0");
    assert!(read("scenario = 'loners'", "11,7").contains("d10 reads 0 to 9"));
    assert_eq!(read("scenario = 'loners'; dice = '2d10'", "0+3,10+0"), "13 20");
}

#[test]
fn percentile_dice_are_read_as_they_are_marked() {
    let keys = format!("{CALL}layout = 'percentile'");
    for (typed, number) in
        [("73", "73"), ("7,3", "73"), ("70,3", "73"), ("7,10", "70"), ("00,9", "9"), ("7 3", "73")]
    {
        assert_eq!(read(&keys, typed), number, "{typed}");
    }
    assert!(["00", "100", "0,0"].iter().map(|typed| read(&keys, typed)).all_equal());
    assert!(read(&keys, "100").starts_with('0'));
    for typed in ["10,3", "10,10"] {
        assert!(read(&keys, typed).contains("10 could be"), "{typed}");
    }
}

#[test]
fn the_dice_of_a_throw_may_be_given_one_by_one_unless_that_is_ambiguous() {
    let crt = format!("{CALL}layout = 'crt'; dice = '2d6'");
    for typed in ["7", "3+4", "3 + 4", "3,4", "3 4", "1,6"] {
        assert_eq!(read(&crt, typed), "7", "{typed}");
    }
    assert!(read(&crt, "7,8").contains("too many rolls"));
    assert!(read(&crt, "3+4+2").contains("2d6 reads 2 to 12") && read(&crt, "1+7").contains("2d6 reads"));
    assert_eq!(read(&format!("{CALL}layout = 'crt'; dice = 'd66'"), "3,4"), "34");

    let classic = "scenario = 'loners'; dice = '2d6'";
    assert_eq!(
        [read(classic, "3,4"), read(classic, "3,4,5,6"), read(classic, "3 4, 5 6")],
        ["3 4", "7 11", "7 11"]
    );
    assert!(read(classic, "3 4").contains("give 3+4 for one throw, or 3,4 for two"));
}
