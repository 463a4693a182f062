//! What a column is taken for, and how its cells are read.

use super::*;

fn rows(count: i64, row: impl Fn(i64) -> String) -> String {
    (1..=count).map(|number| row(number) + "\n").collect()
}

#[test]
fn numbers_are_read_as_spreadsheets_write_them() {
    for cell in ["1 200", "1\u{202f}200", "1'200", "\"$1,200.00\"", "1200 €", "1.2E+03", "１２００", "+1200"]
    {
        assert_read(&format!("loot,side\n{cell},a\n"), "", "1: loot 1200=100, side a=100");
    }
    for cell in ["-$12", "$-12", "($12)", "− 12"] {
        assert_read(&format!("loot\n{cell}\n"), "", "1: loot -12=100");
    }
    assert_refused("loot\n5\n(12)\n", "", &["`(12)`", "minus sign"]);
    assert_read("loot;cost\n1.200;2,0\n", "", "1: loot 1200=100, cost 2=100");
    assert_read("loot\tcost\n1,200\t2.0\n", "", "1: loot 1200=100, cost 2=100");
}

#[test]
fn two_numbers_in_a_cell_are_not_joined() {
    for file in ["hits\n1\n3 4\n", "hits ships\n3 4\n3 4\n"] {
        assert_refused(file, "", &["`3 4` is more than one number"]);
    }
}

#[test]
fn combat_results_are_read_as_words_on_request_and_keep_the_files_order() {
    for file in ["result\n1/0\n1R\n2\n2\n", "result\n2\n1R\n"] {
        assert_refused(file, "", &["--words result"]);
    }
    assert_read("result\n1/0\n2\n1R\n2\n", "--words result", "4: result 1/0=25 2=50 1R=25");
}

#[test]
fn a_word_is_the_same_in_any_spelling() {
    assert_read("winner\nRed.\nRed\nＲｅｄ\nm²\n", "", "4: winner Red=75 m²=25");
    assert_read("side, hits\nRed., 2\n \"Red\", 2\n", "--axis side", "Side Red 2: hits 2=100");
}

#[test]
fn no_column_is_dropped_for_its_cells_alone() {
    let faces = format!("damage,caught\n{}", rows(20, |face| format!("{face},{}", face / 11)));
    assert_refused(&faces, "", &["--result damage", "--ignore damage"]);
    assert!(chances(&faces, "--result damage").unwrap().starts_with("20: damage 1=5 2=5 "));
    assert_read(&faces, "--ignore damage", "20: caught 0=50 1=50");

    for count in [3, 200] {
        assert_refused(
            &format!("tons\n{}", rows(count, |tons| format!("{tons} t"))),
            "",
            &["`tons`", "`1 t`"],
        );
    }
    let boats = format!("boat,lost\n{}", rows(200, |boat| format!("U-{boat},0")));
    assert_refused(&boats, "", &["limit of 100", "--ignore boat"]);
    assert_refused(",loot\nred,4\nblue,8\n", "", &["column 1: this column has no heading", "--ignore 1"]);
    assert_refused("#,loot\n7,4\n2,8\n", "", &["column 1", "does not number the rows"]);
}

#[test]
fn notes_are_left_out_by_their_heading_or_on_request() {
    const ODDS: &str = "4: loot 0=25 40=75";
    let diary = |heading: &str| format!("loot,{heading}\n40,\n0,the guard woke\n40,\n40,\n");
    assert_read(&diary("Notes"), "", ODDS);
    assert_refused(&diary("story"), "", &["--ignore story"]);
    assert_refused(&diary("What happened?"), "", &["--ignore 2"]);
    assert_refused(&diary("Story - short"), "", &["--ignore 2"]);
    assert_refused(&diary(""), "", &["`the guard woke`", "--ignore 2"]);
    assert_read(&diary(""), "--ignore 2", ODDS);
    assert_read("note\n2\n", "--result note", "1: note 2=100");
}

#[test]
fn headings_words_and_cases_are_within_the_limit_on_names() {
    let long = "x".repeat(1001);
    for (file, flags) in [
        (format!("{long}\n2\n"), ""),
        (format!("end\n{long}\n"), ""),
        (format!("side,hits\n{long},2\n"), "--axis side"),
    ] {
        assert_refused(&file, flags, &["limit of 1,000 characters"]);
    }
}

#[test]
fn a_rare_word_that_is_nearly_a_common_one_gets_a_note() {
    let has_note = |common: &str, rare: &str| {
        let csv = format!("hits,end\n{}2,{rare}\n0,other\n", format!("1,{common}\n0,other\n").repeat(4));
        let notes = read_all(&[("a.csv", csv.as_bytes())], &[], false).unwrap().notes;
        notes
            .iter()
            .any(|note| note.contains(&format!("`{rare}` is in only 1 trial; is it a slip for `{common}`?")))
    };
    for (common, rare) in
        [("yes", "yse"), ("no", "np"), ("yes", "y"), ("yes", "true"), ("Red wins", "Red wnis")]
    {
        assert!(has_note(common, rare), "{rare}");
    }
    for (common, rare) in
        [("no", "yes"), ("AE", "DE"), ("Side A", "Side B"), ("hit1", "hit2"), ("minor", "major")]
    {
        assert!(!has_note(common, rare), "{rare}");
    }
}

#[test]
fn the_library_names_none_of_the_apps_controls() {
    let error = chances("hits\n1.5\n2.5\n", "").unwrap_err();
    assert!(
        !error.to_string().contains("Round fractions") && !error.for_command().contains("Round fractions")
    );
    assert!(error.for_app().to_string().contains("Round fractions"));
}
