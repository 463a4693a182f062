//! Files with a row for each outcome.

use super::*;

const CHANCES: &str = "exact: hits 0=50 1=25 2=25";
const COUNTS: &str = "40: hits 0=50 1=25 2=25";

#[test]
fn counts_are_a_sample_of_that_many_trials() {
    for heading in
        ["count", "#", "Frequency", "Times rolled", "Count of hits", "COUNTA of hits", "Count - hits"]
    {
        assert_read(&format!("hits,{heading}\n0,20\n1,10\n2,10\n3,0\n"), "", COUNTS);
    }
    assert_read("count,hits\n10,2\n20,0\n10,1\n", "", COUNTS);
    assert_read(",hits,count\n0,0,20\n1,1,10\n2,2,10\n", "", COUNTS);
    assert_read("hits,count\n0,20\n1,10\n2,10\nGrand Total,40\n", "", COUNTS);
    assert_read(
        "hits,%,count,Cumulative %\n0,50,20,50\n1,25,10,75\n2,25,10,100\nTotal,100,40,\n",
        "",
        COUNTS,
    );
}

#[test]
fn chances_have_no_trials_behind_them() {
    for file in [
        "hits,percent\n0,50\n1,25\n2,25\n",
        "hits,%\n0,50%\n1,25%\n2,25 %\nTotal,100%\n",
        "hits;Chance (%)\n0;50,000\n1;25,000\n2;25,000\n",
        "hits,probability\n0,0.5\n1,.25\n2,2.5e-1\n",
        "hits,probability\n0,1/2\n1,1/4\n2,1/4\n",
        "hits,frequency\n0,0.5\n1,0.25\n2,0.25\n",
        "hits,ways\n0,2\n1,1\n2,1\n",
        "hits,ways,chance\n0,2,50\n1,1,25\n2,1,25\n",
    ] {
        assert_read(file, "", CHANCES);
    }
    assert_read("hits,x\n0,3\n1,1.5\n2,1.5\n", "--weight x", CHANCES);
    assert_read("hits,%\n0,33\n1,33\n2,33\n", "", "exact: hits 0=33 1=33 2=33");
}

#[test]
fn each_case_has_its_own_weights() {
    let expected = "Ground hill exact: hits 2=75 3=25; Ground wood exact: hits 2=100";
    assert_read("ground,hits,%\nhill,2,75\nhill,3,25\nwood,2,100\n", "--axis ground", expected);
    assert_read("ground,hits,%\nhill,2,30\nhill,3,10\nwood,2,60\n", "--axis ground", expected);
    assert_refused("ground,hits,%\nhill,2,75\nhill,3,25\nwood,2,100\n", "", &["adds up to 200", "axis"]);
}

#[test]
fn a_tally_keeps_its_whole_outcomes() {
    let recorded = read_all(&[("a.csv", b"hits,lost,count\n2,1,30\n5,0,10\n")], &[], false).unwrap();
    let joint = recorded.source_odds(0).joint;
    assert_eq!(joint.coverage(), JointCoverage::AllTrials(40));
    assert_eq!(joint.outcomes().collect_vec(), [(&[2, 1][..], 0.75), (&[5, 0], 0.25)]);
}

#[test]
fn counts_add_up_over_files_and_chances_do_not() {
    let read = |second: &str| {
        read_all(&[("a.csv", b"side,hits,count\nred,2,30\n"), ("b.csv", second.as_bytes())], &["side"], false)
    };
    assert_eq!(read("side,hits,count\nred,2,10\n").unwrap().odds().next().unwrap().1.trials, 40);
    for other in ["side,hits,%\nred,2,100\n", "side,hits\nred,2\n"] {
        assert!(read(other).err().unwrap().cause().contains("cannot be added"), "{other}");
    }
}

#[test]
fn anydice_gives_a_case_for_each_output() {
    let one = "\"output 1\",1,0.7,0,2\n#,%\n0,25\n1,50\n2,25\n";
    assert_read(one, "", "exact: result 0=25 1=50 2=25");
    assert_read(one.split_once('\n').unwrap().1, "", "exact: result 0=25 1=50 2=25");
    assert_read(
        &format!("{one}\n\"axe\",3,0,3,3\n#,%\n3,100\n\n\"axe\",4,0,4,4\n#,%\n4,100\n"),
        "",
        "output 1 exact: result 0=25 1=50 2=25; axe exact: result 3=100; axe (3) exact: result 4=100",
    );
    assert_refused("#,%\n0,100\n1,75\n2,25\n", "", &["adds up to 200", "at least"]);
}

#[test]
fn a_column_that_may_be_a_weight_or_a_result_is_asked_about() {
    for (file, column) in [
        ("hits,n\n1,10\n0,20\n2,10\n", "n"),
        ("hits,Anzahl\n0,20\n1,10\n2,10\n", "anzahl"),
        ("hits,lost,x\n1,0,250\n0,1,750\n", "x"),
        ("hits,count\n0,20\n1,10\n0,10\n", "count"),
        ("run,hits,count\n1,0,20\n2,1,10\n3,0,10\n", "count"),
        ("hits,n,%\n0,20,50\n1,10,25\n2,10,25\n", "n"),
    ] {
        assert_refused(file, "", &[&format!("--weight {column} "), &format!("--result {column} ")]);
    }
    assert_read("hits,n\n1,10\n0,20\n2,10\n", "--weight n", COUNTS);
    assert_read("hits,count\n0,15\n1,10\n2,10\n0,5\n", "--weight 2", COUNTS);
    assert_read("hits,count\n2,3\n4,5\n", "--result count", "2: hits 2=50 4=50, count 3=50 5=50");
    assert_read("trial,hits,count\n1,2,3\n2,4,5\n", "", "2: hits 2=50 4=50, count 3=50 5=50");
}

#[test]
fn bad_weights_are_refused() {
    for (rows, message) in [
        ("0,-1\n1,5\n", "row 2, column 2 (`count`): `-1` is not a count"),
        ("0,\n1,5\n", "row 2, column 2 (`count`): this cell is empty"),
        ("0,0\n1,0\n", "adds up to 0"),
        ("0,9e14\n1,9e14\n", "limit of 15 digits"),
        ("0,2.5\n1,4\n", "adds up to 6.5"),
    ] {
        assert_refused(&format!("hits,count\n{rows}"), "", &[message]);
    }
    assert_refused("hits,At least\n0,100\n1,25\n", "--weight 2", &["running total"]);
    assert_refused("hits,count,freq\n0,1,1\n1,2,2\n", "", &["`count` or `freq`", "--weight count"]);
    assert_refused("hits,count\n0,1\n", "--weight count --axis count", &["two uses"]);
}

#[test]
fn a_tally_is_noticed_in_any_order_of_rows_and_columns() {
    for file in [
        "seen,end\n61,won\n35,lost\n5,draw\n",
        "end,seen\nwon,37\nlost,51\n",
        "hits,seen\n2,37\n0,510\n1,300\n3,4\n",
        "seen,hits\n37,2\n510,0\n300,1\n",
        "hits,seen,label\n0,51,miss\n1,30,graze\n2,22,kill\n",
        "tons,seen\n12,510\n0,300\n30,21\n7,3\n",
        "seen,tons\n510,12\n300,0\n21,30\n3,7\n",
    ] {
        assert_refused(file, "", &["--weight seen ", "--result seen "]);
        for flags in ["--weight seen", "--result seen"] {
            assert!(chances(file, flags).is_ok(), "{file} {flags}");
        }
    }
}

#[test]
fn short_files_of_trials_are_not_taken_for_tallies() {
    for file in [
        "boat,tons,ships\na,5,1\nb,12,3\nc,7,2\n",
        "battle,winner,tons\n1,red,5\n2,blue,9\n3,red,4\n",
        "battle,tons,ships\n1,5,2\n2,9,4\n3,4,2\n",
        "tons,ships\n12,2\n5,1\n31,4\n9,2\n",
    ] {
        assert!(chances(file, "").is_ok(), "{file}");
    }
}

#[test]
fn a_result_is_not_dropped_for_a_part_of_its_heading() {
    assert_read(
        "hits,cumulative damage,count\n0,0,3\n6,7,1\n",
        "",
        "4: hits 0=75 6=25, cumulative_damage 0=75 7=25",
    );
    assert_read(
        "tons,at least one sunk,count\n0,0,3\n9,1,1\n",
        "",
        "4: tons 0=75 9=25, at_least_one_sunk 0=75 1=25",
    );
    assert_read("hits,count,At least\n0,20,40\n1,10,20\n2,10,10\n", "", COUNTS);
    for column in ["20,30,40", "100,50,25"] {
        let rows =
            ["0,20", "1,10", "2,10"].iter().zip(column.split(',')).map(|(row, sum)| format!("{row},{sum}\n"));
        let file = format!("hits,count,so far\n{}", rows.format(""));
        assert_refused(&file, "", &["running total", "--ignore so_far"]);
        assert_read(&file, "--ignore so_far", COUNTS);
    }
}

#[test]
fn a_column_called_weight_may_say_how_heavy() {
    let file = "hits,weight\n0,12\n1,6\n2,6\n";
    assert_refused(file, "", &["--weight weight", "--result weight"]);
    assert_read(file, "--weight weight", CHANCES);
    for rows in ["0,50\n1,25\n2,25\n", "0,.5\n1,.25\n2,.25\n"] {
        assert_read(&format!("hits,weight\n{rows}"), "", CHANCES);
    }
}

#[test]
fn percent_signs_are_believed() {
    assert_refused("hits,chance\n0,0.5%\n1,0.25%\n2,0.25%\n", "", &["adds up to 1%, not 100%"]);
}

#[test]
fn a_two_way_table_is_named_and_one_of_its_columns_can_be_read() {
    let pivot = "hits,few,many,Grand Total\n0,20,5,25\n1,10,7,17\n2,10,9,19\nGrand Total,40,21,61\n";
    assert_refused(pivot, "", &["two-way", "--weight few --ignore many,grand_total"]);
    assert_refused(pivot, "--weight few", &["two-way"]);
    assert_read(pivot, "--weight few --ignore many --ignore grand_total", COUNTS);
    let shares = "hits,few,many\n0,20%,50%\n1,30%,25%\n2,50%,25%\n";
    assert_refused(shares, "--weight many", &["two-way", "--weight many --ignore few"]);
    assert_read(shares, "--weight many --ignore few", CHANCES);
    let counts = "hits,red,blue\n0,50,20\n1,30,31\n2,21,55\n";
    assert_refused(counts, "", &["two-way", "--result blue"]);
    assert!(chances(counts, "--result blue").is_ok());
}
