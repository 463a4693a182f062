//! Dice in place of a scenario.

use super::*;

fn mean(odds: &Value) -> f64 {
    odds["metrics"]["result"]["mean"].as_f64().unwrap()
}

#[test]
fn dice_have_exact_odds_with_no_file() {
    let odds = TestFolder::new().json("odds '4d6kh3 + 2'");
    assert_eq!((&odds["game"], &odds["exact"]), (&"dice".into(), &true.into()));
    assert!(
        (odds["metrics"]["result"]["distribution"]["20"].as_f64().unwrap() - 21.0 / 1296.0).abs() < 1e-12
    );
}

#[test]
fn equal_chances_are_printed_alike() {
    for question in ["odds d12", "compare 2d6 d12"] {
        let report = TestFolder::new().run(question);
        assert!(report.contains("8.3%") && !report.contains("8.4%") && !report.contains("5.5%"), "{report}");
    }
}

#[test]
fn a_comparison_names_each_by_its_dice() {
    let report = TestFolder::new().run("compare 2d6 'floor(d100/8)' '/r d12'");
    assert!(report.contains("floor(d100/8)") && report.contains("/r d12"), "{report}");
}

#[test]
fn real_dice_are_asked_for_and_logged() {
    let result =
        TestFolder::new().run_with_input("resolve '2d6r1x[Fire] + dF - 2' --ask", "1\n3\n6\n2\n-1\n");
    assert!(result.errors.contains("Roll a d6 for Fire, re-rolling the 1"), "{}", result.errors);
    let story = "Fire: 2d6 rolls 1, 3; re-rolls 1 as 6; 6 explodes and adds 2; ends with 6, 3, 2, for 11";
    assert!(result.output.contains(story) && result.output.contains("11 + −1 − 2 = 8"), "{}", result.output);
}

#[test]
fn a_table_stands_in_for_the_dice() {
    let folder = TestFolder::new();
    folder.run("tables '20d6cs>=5' --layout percentile -o hits.json");
    let hits = folder.json("roll hits.json --dice 5,0")["outcome"]["result"].as_i64().unwrap();
    assert!((6..=7).contains(&hits));
}

#[test]
fn a_file_wins_and_a_mistyped_name_is_still_a_file() {
    let folder = TestFolder::new();
    folder.write("d6", "game = 'dice'\nroll = 'd20'");
    assert!((mean(&folder.json("odds d6")) - 10.5).abs() < 1e-12);
    folder.assert_refused("odds 2d6.toml", "there is no file `2d6.toml`");
    folder.assert_refused("odds d20-attack", "there is no file");
}

#[test]
fn a_mistake_is_shown_at_its_column() {
    let folder = TestFolder::new();
    folder.assert_refused("odds '2d6 + 3d'", "dice:1:9: the number of sides is missing");
    folder.write("bad.toml", "game = 'dice'\nroll = '2d6/2'");
    folder.assert_refused("odds bad.toml", "at character 4 of the dice");
}

#[test]
fn a_comparison_gives_the_chances_of_at_least_and_at_most() {
    let folder = TestFolder::new();
    let report = folder.run("compare 2d6 1d12 --format markdown").replace(' ', "");
    let (_, grids) = report.split_once("Result:atleast|2d6|1d12|").expect(&report);
    let (at_least, at_most) = grids.split_once("Result:atmost|2d6|1d12|").expect(&report);
    assert!(at_least.contains("|2|100%|91.7%|") && at_least.contains("|10|16.7%|25.0%|"), "{at_least}");
    assert!(at_most.contains("|1|0%|8.3%|") && at_most.contains("|7|58.3%|58.3%|"), "{at_most}");

    assert!(folder.run("compare 2d6 1d12 3d4").contains("at least"));
    assert!(!folder.run("compare risk --vary attackers=2,3").contains("at least"));
    assert!(folder.run("compare risk --vary attackers=2,3 --metric attackers_left").contains("at least"));
}
