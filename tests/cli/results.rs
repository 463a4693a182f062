//! Fights, odds and rolls: repeatable from a seed, and consistent between commands.

use super::*;

#[test]
fn a_seed_gives_the_same_results_on_any_number_of_threads() {
    let folder = TestFolder::new();
    for command in [
        "odds wolfpack --trials 70000 --format json",
        "odds convoy --trials 70000 --format csv",
        "compare convoy loners --precision 0.05",
        "odds siege --trials 20000 --format json",
        "tables loners --vary skipper=0..2 --trials 5000 --format html",
    ] {
        let on = |threads| folder.run(&format!("{command} --seed 9 --threads {threads}"));
        assert!(on(1) == on(3), "{command}");
    }
}

/// Players note seeds, so a change here belongs in a new release.
#[test]
fn a_seed_gives_a_known_fight() {
    insta::assert_snapshot!(TestFolder::new().run("resolve wolfpack --seed 3 --set max_rounds=2"));
}

#[test]
fn the_terminal_reports_keep_their_layout() {
    let folder = TestFolder::new();
    insta::assert_snapshot!("odds", folder.run("odds convoy --seed 1 --trials 20000"));
    insta::assert_snapshot!("pair", folder.run("compare convoy loners --seed 1 --trials 20000"));
    insta::assert_snapshot!(
        "several",
        folder.run("compare convoy --vary skipper=0..2 --seed 1 --trials 20000")
    );
    insta::assert_snapshot!("tables", folder.run("tables convoy --vary red_boxes=1 --vary war_period=1 --vary torpedo=0 --vary target=c1 --vary rating=4-2-3 --vary skipper=1 --trials 20000"));
}

#[test]
fn the_csv_the_odds_and_a_replay_agree_on_the_best_trial() {
    let folder = TestFolder::new();
    folder.run("odds wolfpack --seed 5 --trials 3,000 -o trials.csv -o odds.json");
    let odds: Value = serde_json::from_str(&folder.read("odds.json")).unwrap();
    let (tons, csv) = (&odds["metrics"]["tons"], folder.read("trials.csv"));
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((rows.len(), &odds["trials"], &odds["exact"]), (3001, &3000.into(), &false.into()));
    assert_eq!(
        tons["mean"],
        rows[1..].iter().map(|row| row[1].parse::<f64>().unwrap()).sum::<f64>() / 3000.0
    );

    let best = tons["highest"]["trial"].as_u64().unwrap();
    let outcome = &folder.json(&format!("resolve wolfpack --seed 5 --trial {best}"))["outcome"];
    assert_eq!(outcome["tons"], tons["highest"]["value"]);
    let replayed: Vec<String> = rows[0][1..].iter().map(|metric| outcome[metric].to_string()).collect();
    assert_eq!(replayed, rows[best as usize][1..]);
}

#[test]
fn the_printed_command_replays_a_fight_with_the_players_own_dice() {
    let folder = TestFolder::new();
    let asked = folder.run_with_input(
        "resolve convoy --ask --set 'class=type ixb'",
        &format!("12\n9\n{}", "\n".repeat(60)),
    );
    assert!(
        asked.errors.starts_with("Roll a d10 for entry of the boat: 12\nA d10 reads 0 to 9"),
        "{}",
        asked.errors
    );
    assert!(asked.output.contains("9 + 3 tactical + 1 skipper = 13"));
    let again = folder.run(asked.output.lines().last().unwrap().trim().strip_prefix("sandtable ").unwrap());
    assert_eq!(again.split_once("Conditions").unwrap().1, asked.output.split_once("Conditions").unwrap().1);
}

#[test]
fn stepping_and_undoing_end_in_the_same_fight() {
    let folder = TestFolder::new();
    let stepped = folder.run_with_input("resolve wolfpack --seed 3 --step --format json", "u\n\nu\n\nr\n");
    assert!(stepped.errors.contains("Expected at the end") && stepped.errors.contains("taken back"));
    assert_eq!(stepped.output, folder.run("resolve wolfpack --seed 3 --format json"));
}

#[test]
fn the_short_form_is_the_same_result_with_no_log() {
    let folder = TestFolder::new();
    insta::assert_snapshot!("short", folder.run("resolve wolfpack --seed 3 --short"));
    for scenario in ["wolfpack", "battle", "reinforcement", "risk"] {
        let mut whole = folder.json(&format!("resolve {scenario} --seed 3"));
        assert_ne!(std::mem::take(whole["log"].as_array_mut().unwrap()).len(), 0);
        assert_eq!(folder.json(&format!("resolve {scenario} --seed 3 --short")), whole);
    }
    folder.assert_refused("resolve wolfpack --short --step", "cannot be used with");
}

#[test]
fn a_boat_that_is_ordered_to_leave_keeps_what_it_has_sunk() {
    let folder = TestFolder::new();
    let stepped =
        folder.run_with_input("resolve wolfpack --seed 3 --step --format json", "\nleave U-124\nr\n");
    let (_, later) = stepped.errors.split_once("U-124 is ordered to break off").unwrap();
    assert!(later.contains("Round 2") && !later.contains("U-124 attacks"));
    let result: Value = serde_json::from_str(&stepped.output).unwrap();
    let one_round = folder.json("resolve wolfpack --seed 3 --set max_rounds=1");
    assert_eq!(result["details"]["boats"][0], one_round["details"]["boats"][0]);
}

#[test]
fn roll_takes_the_dice_given_and_rolls_the_rest() {
    let folder = TestFolder::new();
    folder.run("tables loners --trials 2000 -o one.json");
    let cells =
        &serde_json::from_str::<Value>(&folder.read("one.json")).unwrap()["pages"][0]["rows"][0]["cells"];
    let rolled = folder.json("roll one.json --dice 8 --seed 1");
    assert_eq!((&rolled["dice"][0], &rolled["outcome"]["tons"]), (&8.into(), &cells["tons"][8]));
    assert_eq!(folder.json("roll one.json --dice ,4")["dice"][1], 4);
    assert_eq!(folder.json("roll one.json --dice 10,1")["dice"][0], 0);
    folder.assert_refused("roll one.json --dice 11,1", "d10 reads 0 to 9");
    folder.assert_refused("roll one.json --dice 1,2,3", "too many rolls");
}

#[test]
fn bad_arguments_get_status_2_and_a_hint() {
    let folder = TestFolder::new();
    for (line, cause) in [
        ("resolve convoy --skipper 2", "--set KEY=VALUE"),
        ("tables convoy --set boats=[{}]", "would overrule"),
        ("odds convoy --trials 0", "from 1 to the limit"),
        ("odds convoy --trials 1e12", "limit of 100,000,000,000"),
        ("odds convoy --trials 100.000", "whole number"),
        ("odds convoy --precision 0", "above 0"),
        ("odds convoy --metric ton", "did you mean `tons`?"),
        ("odds convoy -o odds.pdf", "print it from a browser"),
        ("odds booklet", "sandtable tables"),
        ("resolve convoy --trial 5", "--seed"),
        ("resolve convoy --ask --format json", "the input ended"),
        ("compare convoy", "only one scenario"),
        ("compare convoy --vary skipper=0,1 --vary boats.0.skipper=2", "varied twice"),
        ("compare convoy --vary torpedo=1..999", "limit of 200"),
        ("tables convoy --trials 1e9", "limit of 100,000,000,000"),
        ("tables convoy --vary torpedo=7", "from -1 to 2"),
        ("tables convoy -o nowhere/tables.html", "folder does not exist"),
        ("roll convoy", "save tables first"),
        ("new convoi", "did you mean `convoy`?"),
        ("rules chess", "convoy"),
    ] {
        folder.assert_refused(line, cause);
    }
}
