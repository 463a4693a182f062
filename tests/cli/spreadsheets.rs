//! Odds and comparisons as CSV, and CSV files as their source.

use super::*;

const DUEL: &str = "risk --set attackers=1 --set defenders=1";

fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().map(|line| line.split(',').collect()).collect()
}

fn number(cell: &str) -> f64 {
    cell.parse().unwrap()
}

#[test]
fn exact_odds_are_written_as_chances() {
    let csv = TestFolder::new().run(&format!("odds {DUEL} --format csv"));
    let rows = rows(&csv);
    assert_eq!(rows[0], ["metric", "value", "chance", "margin"]);
    let won = rows.iter().find(|row| row[..2] == ["winner", "attackers"]).unwrap();
    assert!((number(won[2]) - 15.0 / 36.0).abs() < 1e-12 && won[3] == "0", "{won:?}");
}

#[test]
fn a_file_of_trials_leaves_the_other_outputs_exact() {
    let folder = TestFolder::new();
    for (flags, is_exact) in [("--trials 50", true), ("--trials 50 --sample", false)] {
        folder.run(&format!("odds {DUEL} {flags} -o trials.csv -o odds.json"));
        assert_eq!(serde_json::from_str::<Value>(&folder.read("odds.json")).unwrap()["exact"], is_exact);
        assert_eq!(folder.json("odds trials.csv")["trials"], 50);
    }
}

#[test]
fn a_comparison_has_the_figures_of_its_json() {
    let folder = TestFolder::new();
    folder.run("compare loners --vary skipper=0,2 --trials 500 -o both.csv -o both.json");
    let (csv, json) =
        (folder.read("both.csv"), serde_json::from_str::<Value>(&folder.read("both.json")).unwrap());
    let (rows, second) = (rows(&csv), &json["scenarios"][1]);
    let tons = rows.iter().find(|row| row[..3] == ["skipper=2", "tons", "mean"]).unwrap();
    for (cell, figure) in
        [(4, &second["metrics"]["tons"]["mean"]), (6, &second["differences"]["tons"]["difference"])]
    {
        assert!((number(tons[cell]) - figure.as_f64().unwrap()).abs() < 1e-12, "{tons:?}");
    }
}

#[test]
fn the_odds_of_a_file_of_trials_are_written_case_by_case() {
    let folder = TestFolder::new();
    folder.write("runs.csv", "side,hits\n=a,1\n=a,1\n=a,1\n=a,2\nb,2\n");
    let csv = folder.run("odds runs.csv --axis side --format csv");
    let rows = rows(&csv);
    assert_eq!((rows.len(), rows[0][0]), (4, "case"));
    assert_eq!(rows[1][1..4], ["hits", "1", "0.75"]);
    assert!(!rows[1][0].starts_with('='), "{csv}");
}

#[test]
fn a_spreadsheet_of_results_is_never_taken_for_trials() {
    let folder = TestFolder::new();
    for line in [
        "odds reinforcement",
        "compare reinforcement base-nine",
        "tables loners --trials 200",
        "tables loners --trials 200 --layout percentile",
    ] {
        folder.run(&format!("{line} -o results.csv"));
        folder.write("resaved.csv", folder.read("results.csv").replace(',', ";").replace('.', ","));
        for command in ["odds results.csv", "tables results.csv --round", "odds resaved.csv --round"] {
            folder.assert_refused(command, "and not trials");
        }
    }
}

const TALLY: &str = "hits,count\n0,2000\n1,1000\n5,1000\n";
const PERCENTAGES: &str = "hits,%\n0,20\n1,30\n5,50\n";

#[test]
fn a_tally_has_the_odds_of_the_trials_that_it_counts() {
    let folder = TestFolder::new();
    folder.write("tally.csv", TALLY);
    folder.write("trials.csv", format!("hits\n{}", "0\n0\n1\n5\n".repeat(1000)));
    let (tally, trials) = (folder.json("odds tally.csv"), folder.json("odds trials.csv"));
    assert_eq!((&tally["trials"], &tally["exact"]), (&4000.into(), &false.into()));
    for figure in ["distribution", "mean", "mean_interval", "percentile_intervals"] {
        assert_eq!(tally["metrics"]["hits"][figure], trials["metrics"]["hits"][figure], "{figure}");
    }
    assert!(tally["metrics"]["hits"]["highest"]["trial"].is_null());
    assert!(!folder.run("odds tally.csv").contains("in trial"));
    assert_eq!(folder.json("tables tally.csv")["pages"], folder.json("tables trials.csv")["pages"]);
}

#[test]
fn percentages_are_not_a_sample() {
    let folder = TestFolder::new();
    folder.write("chances.csv", PERCENTAGES);
    let odds = folder.json("odds chances.csv");
    assert_eq!((&odds["trials"], &odds["metrics"]["hits"]["mean"]), (&0.into(), &2.8.into()));
    assert!(!folder.run("odds chances.csv").contains('±'));
    let tables = folder.run("tables chances.csv -o t.json -o -");
    assert!(tables.contains("chances that were given") && !tables.contains("too few"), "{tables}");
    let hits = |die| folder.json(&format!("roll t.json --dice {die}"))["outcome"]["hits"].as_i64().unwrap();
    assert_eq!([0, 1, 2, 4, 5, 9].map(hits), [0, 0, 1, 1, 5, 5]);
}

#[test]
fn files_and_their_cases_are_compared() {
    let folder = TestFolder::new();
    folder.write("old.csv", TALLY);
    folder.write("new.csv", PERCENTAGES);
    let both = folder.json("compare old.csv new.csv");
    let (old, new) = (&both["scenarios"][0], &both["scenarios"][1]);
    assert_eq!((&old["name"], &old["trials"], &new["exact"]), (&"old".into(), &4000.into(), &true.into()));
    // The percentages add no noise, so the difference has the margin of the counts' mean.
    let upper_end = |interval: &Value| interval[1].as_f64().unwrap();
    let margin = upper_end(&old["metrics"]["hits"]["mean_interval"]) - 1.5;
    assert!((upper_end(&new["differences"]["hits"]["interval"]) - (1.3 + margin)).abs() < 1e-9, "{new}");

    folder.write("sides.csv", "side,end,n\na,won,30\na,lost,10\nb,won,10\nb,lost,30\n");
    let sides = folder.json("compare sides.csv --axis side --weight n");
    assert_eq!(sides["scenarios"][1]["differences"]["end.won"]["difference"], -0.5);
    folder.assert_refused("compare old.csv", "only one case");
    folder.assert_refused("compare old.csv risk", "not a CSV file");
    folder.assert_refused("compare old.csv new.csv --seed 1", "--seed does nothing");
    for command in ["odds risk", "compare convoy loners", "tables risk"] {
        folder.assert_refused(&format!("{command} --weight n"), "--weight does nothing");
    }
}

#[test]
fn a_packed_file_is_named_without_its_extensions() {
    let folder = TestFolder::new();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(TALLY.as_bytes()).unwrap();
    folder.write("old.csv.gz", packed.finish().unwrap());
    folder.write("new.csv", TALLY);
    let first = &folder.json("compare old.csv.gz new.csv")["scenarios"][0];
    assert_eq!((&first["name"], &first["trials"]), (&"old".into(), &4000.into()));
}

#[test]
fn the_advised_trials_are_a_number_that_can_be_run() {
    let folder = TestFolder::new();
    let advice = |rows: &str| {
        folder.write("few.csv", rows);
        folder.run_with_input("tables few.csv --format json", "").errors
    };
    assert!(advice("m\n900000000\n-900000000\n").contains("About 3,000 trials"));
    // A deviation of 50 needs (1.96 × 50 / 1.5)² trials for a margin of 3% of the mean.
    assert!(advice("m\n0\n100\n").contains("About 5,000 trials"));
    let beyond_limit = advice("m,count\n0,9e11\n9e14,1\n");
    assert!(beyond_limit.contains("too few trials") && !beyond_limit.contains("About"), "{beyond_limit}");
}
