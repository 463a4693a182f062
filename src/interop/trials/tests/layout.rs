//! Titles, headers, totals and the other rows that are not trials.

use super::*;

const TRIALS: &str = "tons,ships\n4,2\n8,3\n4,2\n4,3\n";
const ODDS: &str = "4: tons 4=75 8=25, ships 2=50 3=50";

#[test]
fn a_title_is_a_comment_or_is_narrower_or_is_set_apart() {
    for title in
        ["# Raids, May\n", "Raids\n", "Raids,\n", "Raids, May\n\n", "Date,2024\nBy,me\n,\n", "```csv\n"]
    {
        assert_read(&format!("{title}{TRIALS}"), "", ODDS);
        assert_read(&format!("{title}{TRIALS}").replace('\n', "\r\n"), "", ODDS);
    }
    assert_read(&format!("# {TRIALS}# That is all\n```\n"), "", ODDS);
    assert_read("Raids\n\ntons\n4\n8\n", "", "2: tons 4=50 8=50");
    assert_read("# Raids\nwinner\nRed\nBlue\n", "", "2: winner Red=50 Blue=50");
    assert_read("Raids,\nloot,notes\n4,\n4,\n8,late\n4,\n", "", "4: loot 4=75 8=25");
}

#[test]
fn a_bad_first_row_never_becomes_the_header() {
    for (file, cell) in [
        ("tons,ships\nNA,nan\n1,2\n3,4\n", "`NA`"),
        ("tons,ships\n\nNA,nan\n1,2\n3,4\n", "`NA`"),
        ("# tons,ships\nNA,nan\n1,2\n3,4\n", "`NA`"),
        ("tons,ships\nlots,none\n1,2\n3,4\n", "`lots`"),
        ("tons\nlots\n1\n3\n", "`lots`"),
        ("NA,nan\n1,2\n3,4\n", "`NA`"),
        ("tons,\n1,2\n3,4\n", "a heading for every column"),
        ("Raids\n\nwinner\nRed\nRed\n", "`Raids` or `winner`"),
    ] {
        assert_refused(file, "", &[cell]);
    }
}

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
fn a_very_wide_header_meets_a_stated_limit() {
    let wide = |columns: usize| {
        format!(
            "{}\n{}\n",
            (0..columns).map(|column| format!("result {column}")).join(","),
            vec!["1"; columns].join(",")
        )
    };
    assert!(chances(&wide(250), "").is_ok());
    assert_refused(&wide(20_000), "", &["20,000 columns of results, over the limit of 250"]);
    assert_refused(&wide(100_000), "", &["limit of 1 MiB"]);
}

#[test]
fn a_packed_file_is_read_as_a_plain_one() {
    let packed = crate::input::gzip(CLEAN.as_bytes());
    assert_eq!(describe(&packed).unwrap(), describe(CLEAN).unwrap());
    assert!(describe(&packed[..packed.len() - 9]).unwrap_err().cause().contains("could not read a.csv"));
}
