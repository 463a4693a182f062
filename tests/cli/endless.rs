//! Fights that may never end.

use super::*;

/// Each round, a d6 up to `jam` jams the fight for ever, and otherwise a 5 or 6 ends it with that score.
const JAM: &str = r#"
const JAM = input("jam", 1, 0..=6, "");
metric("score", "");
fn start() { #{ score: 0 } }
fn one_round(fight) {
    if fight.score == 0 {
        let face = roll(d6);
        fight.score = if face <= JAM { -1 } else if face >= 5 { face } else { 0 };
    }
    fight
}
fn is_over(fight) { fight.score > 0 }
fn outcome(fight) { fight }
"#;

const SAMPLED: &str = "--sample --seed 1 --trials 600 --limit rounds=30";

fn folder() -> TestFolder {
    let folder = TestFolder::new();
    folder.write("jam.rhai", JAM);
    folder
}

fn assert_near(figure: &Value, wanted: f64, margin: f64) {
    assert!((figure.as_f64().unwrap() - wanted).abs() < margin, "{figure} is not {wanted}");
}

#[test]
fn exact_odds_give_the_chance_of_no_end_and_the_metrics_of_the_rest() {
    let folder = folder();
    let odds = folder.json("odds jam.rhai");
    assert_near(&odds["endless"], 1.0 / 3.0, 1e-12);
    assert_near(&odds["metrics"]["score"]["distribution"]["6"], 0.5, 1e-12);
    assert_near(&odds["rounds"]["mean"], 2.0, 1e-12);
    for format in ["text", "html", "markdown", "latex"] {
        assert!(folder.run(&format!("odds jam.rhai --format {format}")).contains("never ends: 33.33"));
    }
    assert!(folder.run("odds jam.rhai --format csv").contains("(endless),,0.3333"));
    assert!(folder.json("odds jam.rhai --set jam=0").get("endless").is_none());
}

#[test]
fn trials_that_are_cut_off_keep_their_numbers() {
    let folder = folder();
    let report = folder.run(&format!("odds jam.rhai {SAMPLED} -o trials.csv"));
    assert!(report.contains("cut off at the limit on rounds"), "{report}");
    let trials = folder.read("trials.csv");
    let rows: Vec<_> = trials.lines().skip(1).map(|row| row.split_once(',').unwrap()).collect();
    assert!(rows.iter().map(|(trial, _)| trial.parse::<u64>().unwrap()).eq(1..=600));

    let odds = folder.json(&format!("odds jam.rhai {SAMPLED}"));
    let cut_off = rows.iter().filter(|(_, score)| *score == "(endless)").count();
    assert_near(&odds["endless"], cut_off as f64 / 600.0, 1e-12);
    assert_near(&odds["endless"], 1.0 / 3.0, 0.06);
    let first = |wanted: &str| rows.iter().find(|(_, score)| *score == wanted).unwrap().0;
    assert_eq!(odds["metrics"]["score"]["highest"]["trial"].to_string(), first("6"));
    let replay = |trial| format!("resolve jam.rhai --limit rounds=30 --seed 1 --trial {trial}");
    assert_eq!(folder.json(&replay(first("5")))["outcome"]["score"], 5);
    folder.assert_refused(&replay(first("(endless)")), "limit of 30 rounds");
}

#[test]
fn trials_that_were_cut_off_are_read_back() {
    let folder = folder();
    folder.run(&format!("odds jam.rhai {SAMPLED} -o trials.csv"));
    for given in ["", "--given score=6"] {
        let fought = folder.json(&format!("odds jam.rhai {SAMPLED} {given}"));
        let read = folder.json(&format!("odds trials.csv {given}"));
        for key in ["trials", "endless", "endless_interval", "given"] {
            assert_eq!(read[key], fought[key], "{key}");
        }
        assert_eq!(read["metrics"]["score"]["distribution"], fought["metrics"]["score"]["distribution"]);
    }
    assert!(folder.run("tables trials.csv").contains("never ends is up to 3"));
    folder.run(&format!("odds jam.rhai --set jam=0 {SAMPLED} -o unjammed.csv"));
    assert!(folder.run("compare unjammed.csv trials.csv").contains("Never ends"));

    folder.run("odds jam.rhai -o exact.csv");
    folder.assert_refused("odds exact.csv", "holds odds, and not trials");
}

#[test]
fn only_a_row_marked_in_every_result_is_endless() {
    let folder = TestFolder::new();
    let with_row =
        |row: &str| folder.write("own.csv", format!("trial,side,hits\n1,{row}\n2,red,3\n3,blue,4\n"));
    with_row("(endless),(endless)");
    let odds = folder.json("odds own.csv");
    assert_near(&odds["endless"], 1.0 / 3.0, 1e-12);
    assert_eq!(odds["metrics"]["hits"]["highest"]["trial"], 3);
    assert!(folder.run("odds own.csv --axis side").contains("`Side (endless)` is left out"));
    for row in [",", "(endless),"] {
        with_row(row);
        folder.assert_refused("odds own.csv", "this cell is empty");
    }
    folder.write("own.csv", "hits\n(endless)\n");
    folder.assert_refused("odds own.csv", "no trial in own.csv ever ended");
}

#[test]
fn a_fight_that_never_ends_is_an_error() {
    let folder = folder();
    folder.assert_refused("odds jam.rhai --set jam=6", "never ends");
    folder.assert_refused("odds jam.rhai --set jam=6 --sample --trials 1e9", "never ends");
    folder.assert_refused("compare jam.rhai --vary jam=1,6", "jam=6: ");
}

#[test]
fn comparisons_searches_and_tables_say_how_many_never_end() {
    let folder = folder();
    for (flags, margin) in [("", 1e-12), (SAMPLED, 0.06)] {
        let line = format!("compare jam.rhai --vary jam=0,2 {flags}");
        let scenarios = &folder.json(&line)["scenarios"];
        assert!(scenarios[0].get("endless").is_none());
        assert_near(&scenarios[1]["endless"], 0.5, margin);
        assert_near(&scenarios[1]["differences"]["score"]["difference"], 0.0, 2.0 * margin);
        assert!(folder.run(&line).contains("Never ends"));
    }

    let line = "find jam.rhai --least jam=1..2 --goal score=6 --chance 45%";
    let search = folder.json(line);
    assert_eq!(search["least"], Value::Null);
    assert_near(&search["tried"][0]["figure"], 1.0 / 3.0, 1e-12);
    assert!(folder.run(line).contains("Never ends"));

    assert!(folder.run("tables jam.rhai --vary jam=0..2").contains("never ends is up to 50.0%"));
}
