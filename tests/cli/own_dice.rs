//! A player's own dice are read as meant, or refused before anything is saved.

use super::*;

/// A folder with `score.rhai`, whose score is this expression.
fn scoring(expression: &str) -> TestFolder {
    let folder = TestFolder::new();
    let script = format!(
        "metric(\"score\", \"Score\");
        stop_after(1);
        fn start() {{ #{{ score: 0 }} }}
        fn one_round(fight) {{ fight.score = {expression}; fight }}
        fn is_over(fight) {{ false }}
        fn outcome(fight) {{ #{{ score: fight.score }} }}"
    );
    folder.write("score.rhai", script);
    folder
}

fn score(folder: &TestFolder, dice: &str) -> Value {
    folder.json(&format!("resolve score.rhai --dice '{dice}'"))["outcome"]["score"].clone()
}

#[test]
fn a_throw_is_its_total_or_the_sum_of_its_dice() {
    let folder = scoring("roll(2 * d6)");
    for dice in ["11", "5+6", "5 + 6", "5 6,", "2d6=11"] {
        assert_eq!(score(&folder, dice), 11, "{dice}");
    }
    for (dice, cause) in
        [("5,6", "write 5+6"), ("9,9", "1 roll left over"), ("1,4", "6+6"), ("3d6=9", "2 to 12")]
    {
        folder.assert_refused(&format!("resolve score.rhai --dice {dice} -o fight.json"), cause);
        assert!(!folder.path("fight.json").exists());
    }
    let asked = folder.run_with_input("resolve score.rhai --ask --format json", "5 7\n5,6\n");
    assert!(
        asked.errors.contains("2d6 reads 2 to 12") && asked.output.contains("\"score\":11"),
        "{}",
        asked.errors
    );
}

#[test]
fn low_totals_stay_totals() {
    let folder = scoring("100 * roll(2 * d6) + roll(2 * d6)");
    assert_eq!(score(&folder, "5,6"), 506);
    let notes = |dice| folder.run_with_input(&format!("resolve score.rhai --dice {dice}"), "").errors;
    assert!(notes("5,6").contains("write 5+6"));
    assert_eq!([notes("5,9"), notes("2d6=5,6"), notes("5+6,3+4")], [""; 3]);
}

#[test]
fn zeros_and_tens_are_the_faces_that_players_mean() {
    assert_eq!(score(&scoring("roll(d10)"), "0"), 10);
    assert_eq!(score(&scoring("roll(d100)"), "00"), 100);
    let convoy = |dice| TestFolder::new().run(&format!("resolve loners --seed 1 --dice {dice}"));
    assert_eq!(convoy("10"), convoy("0"));
}

#[test]
fn a_campaign_saves_nothing_from_dice_that_are_left_over_or_unclear() {
    let folder = TestFolder::new();
    for order in ["new --seed 3", "deploy able 1", "advance --days 7"] {
        folder.run(&format!("campaign {order}"));
    }
    let saved = folder.read("campaign.json");
    folder.assert_refused("campaign reinforce 1 Baker --dice 5,6", "could be the dice of one 2d6");
    folder.assert_refused("campaign reinforce 1 Baker --dice 11,9,8", "left over");
    let cancelled = folder.run_with_input("campaign reinforce 1 Baker --ask", "5\nq\n");
    assert!(cancelled.errors.contains("--dice 2d6=5"), "{}", cancelled.errors);
    assert_eq!(folder.read("campaign.json"), saved);

    for (dice, totals) in [("5+6,4", [11, 4]), ("11,4", [11, 4]), ("2d6=5,6", [5, 6])] {
        folder.write("campaign.json", &saved);
        folder.run(&format!("campaign reinforce 1 Baker --dice {dice}"));
        let rolls = folder.json("campaign log --last 1")["journal"][0]["rolls"].to_string();
        let [first, second] = totals;
        assert!(
            rolls.contains(&format!("check: {first}; 2d6 for the second try at the check: {second}")),
            "{rolls}"
        );
    }
}

#[test]
fn a_map_is_not_written_when_dice_are_left_over() {
    let folder = TestFolder::with_map_and_save();
    let dice = ["3"; 200].join(",");
    let fight = "map fight world.map --attacker 1:0 --defender 3:0 --seed 1 -o after.map";
    folder.assert_refused(&format!("{fight} --dice {dice}"), "left over");
    assert!(!folder.path("after.map").exists());
}
