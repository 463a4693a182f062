//! Titles, headers, notes and the other rows that are not trials.

use super::*;

pub const TRIALS: &str = "tons,ships\n4,2\n8,3\n4,2\n4,3\n";
pub const ODDS: &str = "4: tons 4=75 8=25, ships 2=50 3=50";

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
fn a_title_a_note_or_a_first_trial_among_words_is_asked_about() {
    let titled = "Club night\nwinner\nred\nblue\nred\n";
    assert_refused(titled, "", &["`Club night` or `winner`", "--result club_night"]);
    assert_read(titled, "--result 1", "4: club_night winner=25 red=50 blue=25");
    assert_read(&format!("# {titled}"), "", "3: winner red=67 blue=33");
    assert_refused(&format!("Results\nwinner\n{}", "red\nblue\n".repeat(10)), "", &["`Results` or `winner`"]);

    for note in ["\nPlayed today\n", "\r\nPlayed today\nAt the club\n"] {
        assert_refused(
            &format!("winner\nred\nblue\nred\n{note}"),
            "",
            &["`Played today`", "--result winner"],
        );
    }
    for file in ["red\nblue\nred\nblue\n", "red,won\nblue,lost\nred,won\n"] {
        assert_refused(file, "", &["may have no header"]);
    }
    for file in ["winner\nred\nblue\n\nred\ndraw\n", "winner\n\nred\n\nblue\n\nred\n\ndraw\n"] {
        assert_read(file, "", "4: winner red=50 blue=25 draw=25");
    }
    assert_read(&format!("winner\n{}", "red\nblue\n".repeat(10)).repeat(2), "", "40: winner red=50 blue=50");
    assert_read("winner\ndraw\nred\nred\nred\n", "", "4: winner draw=25 red=75");
}

#[test]
fn a_markdown_table_is_read() {
    for table in
        ["| hits | count |\n|---|--:|\n| 0 | 3 |\n| 2 | 1 |\n", "hits | count\n:-: | ---\n0 | 3\n2 | 1\n"]
    {
        assert_read(table, "", "4: hits 0=75 2=25");
    }
}

#[test]
fn a_thousands_mark_that_may_separate_cells_is_named() {
    assert_refused("hits count\n1 500\n2 300\n", "", &["`1 500`", "put commas"]);
    assert_read("tons\n1 500\n2 300\n", "", "2: tons 1500=50 2300=50");
    assert_read("tons sunk\n1 500\n300\n", "", "2: tons_sunk 300=50 1500=50");
    for rows in ["1,200,1\n3,400,2\n", "1,200,1\n5,2\n6,2\n"] {
        assert_refused(&format!("tons,ships\n{rows}"), "", &["thousands comma"]);
    }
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
