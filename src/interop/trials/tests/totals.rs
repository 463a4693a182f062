//! Rows of totals and averages.

use super::layout::{ODDS, TRIALS};
use super::*;

#[test]
fn a_row_of_totals_is_left_out_if_it_adds_up_and_is_otherwise_named() {
    let numbered = "trial,tons,ships\n1,4,2\n2,8,3\n3,4,2\n4,4,3\n";
    for totals in ["Total,20,10", "SUM:,20,", "Grand Total,20,10"] {
        assert_read(&format!("{numbered}{totals}\n"), "", ODDS);
    }
    for (rows, label) in
        [("Total,21,10", "`Total`"), ("Average,5,2.5", "`Average`"), ("Total,20,10\n5,4,2", "`Total`")]
    {
        assert_refused(&format!("{numbered}{rows}\n"), "", &[label, "summary"]);
    }
    assert_refused(&format!("{numbered}Mittel,5,3\n"), "", &["`Mittel`", "summary"]);
    assert!(chances("trial,hits\n1,1\n2,1\n3,0\n4,0\n5,0\n6,2\n", "").is_ok());
    for flags in ["", "--axis side", "--ignore side"] {
        assert_refused("side,tons\nred,4\nred,8\nMean,6\n", flags, &["`Mean`", "summary"]);
    }
    assert_refused(&format!("{TRIALS}8,2\n28,12\n"), "", &["last row", "total"]);
}

#[test]
fn a_result_may_be_called_total_or_average() {
    assert_read(
        "win,tons\ntotal,4\nnone,4\ntotal,8\ntotal,4\n",
        "",
        "4: win total=75 none=25, tons 4=75 8=25",
    );
    assert_read("crew,count\npoor,1\naverage,2\ngood,1\n", "", "4: crew poor=25 average=50 good=25");
    assert_refused("win,count\nnone,1\ntotal,3\n", "", &["--result win"]);
    assert_read("win,count\nnone,1\ntotal,3\n", "--result win", "4: win none=25 total=75");
}

#[test]
fn a_row_of_totals_is_known_by_its_numbers_whatever_its_label() {
    for label in ["Total games", "Total (80 games)", "Overall", "Partien"] {
        let tally = format!("end,count\nwon,60\nlost,20\n{label},80\n");
        assert_refused(&tally, "", &[label, "start it with #", "--result end"]);
        assert!(chances(&tally, "--result end").unwrap().starts_with("160: "));
        assert_read(&tally.replace(label, &format!("# {label}")), "", "80: end won=75 lost=25");
        assert_refused(&format!("side,tons\nred,3\nblue,5\nred,3\n{label},11\n"), "", &[label]);
    }
    assert_refused("end,count\nTotal games,80\nwon,60\nlost,20\n", "", &["row 2", "`Total games`"]);
    assert_refused("side,tons\nred,3\nblue,1\nred,3\nAvg tons,2\n", "", &["`Avg tons`", "--result side"]);
    assert_read("hits,count\n0,60\n2,20\nTotal Result,80\n", "", "80: hits 0=75 2=25");
}

#[test]
fn an_ordinary_last_row_is_not_taken_for_totals() {
    assert_read("end,count\nwon,3\nlost,5\ntotal rout,2\n", "", "10: end won=30 lost=50 total rout=20");
    assert_read("end,count\ntotal rout,2\nwon,5\nlost,3\n", "", "10: end total rout=20 won=50 lost=30");
    assert_read("end,%\nwon,25\ndraw,25\nlost,50\n", "", "exact: end won=25 draw=25 lost=50");
    assert_read("sunk\n0\n1\n0\n0\n1\n0\n2\n", "", "7: sunk 0=57 1=29 2=14");
    let by_chance = "sunk\n1\n1\n1\n1\n1\n5\n";
    assert_refused(by_chance, "", &["last row", "--result sunk"]);
    assert_read(by_chance, "--result sunk", "6: sunk 1=83 5=17");
}

#[test]
fn a_note_under_the_table_is_to_be_deleted_or_marked() {
    for (table, note) in [
        ("hits,count\n0,3\n", "(blank),"),
        ("hits\n3\n\n", "Played today"),
        ("end,count\nwon,3\n", "Played today"),
    ] {
        assert_refused(&format!("{table}{note}\n"), "", &["delete it or start it with #"]);
        assert_eq!(chances(&format!("{table}# {note}\n"), "").unwrap(), chances(table, "").unwrap());
    }
}
