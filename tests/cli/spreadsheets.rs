//! Odds and comparisons as CSV.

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
