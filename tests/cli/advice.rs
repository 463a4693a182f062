//! Advice for scripts, and playing by its cards.

use super::*;

/// A die may be thrown again once. Keeping 4 or more makes 4.25, and never throwing again 3.5.
fn folder_with_game() -> TestFolder {
    let folder = TestFolder::new();
    std::fs::copy(project("tests/fixtures/v1/choices.rhai"), folder.path("game.rhai")).unwrap();
    folder
}

const CARD: &str = "Keep it? Throw again if first is 3 or less; otherwise keep.";

#[test]
fn advice_gives_best_play_naive_play_and_a_card() {
    let advice = folder_with_game().json("advise game.rhai");
    let thrower = &advice["sides"]["thrower"];
    assert_eq!((&advice["exact"], &thrower["aim"]), (&true.into(), &"most score".into()));
    assert_eq!(thrower["card"]["lines"], serde_json::json!([CARD]));
    assert_near(&thrower["best"], 4.25);
    assert_near(&thrower["first"], 3.5);
    assert_near(&thrower["card"]["figure"], 4.25);
}

#[test]
fn another_aim_gives_another_card() {
    let folder = folder_with_game();
    assert_near(&folder.json("advise game.rhai --aim score=6")["sides"]["thrower"]["best"], 11.0 / 36.0);
    assert_near(&folder.json("advise game.rhai --aim 'least score'")["sides"]["thrower"]["best"], 2.75);
    assert_near(&folder.json("odds game.rhai --set aims.thrower=first")["metrics"]["score"]["mean"], 3.5);
    folder.assert_refused("advise game.rhai --aim 'most scor'", "did you mean `score`");
    folder.assert_refused("advise risk", "choice");
}

#[test]
fn the_card_for_dutch_risk_is_kooles_rule_and_the_odds_by_it_are_its_figure() {
    let folder = TestFolder::new();
    folder.run("advise dutch-risk -o card.json");
    let advice: Value = serde_json::from_str(&folder.read("card.json")).unwrap();
    let defenders = &advice["sides"]["defenders"];
    assert_eq!(
        defenders["card"]["lines"],
        serde_json::json!(["How many dice? 1 if the second attack die is 4 or more; otherwise 2."])
    );
    let chance = |flags: &str| {
        folder.json(&format!("odds dutch-risk {flags}"))["metrics"]["winner"]["distribution"]["defenders"]
            .as_f64()
            .unwrap()
    };
    assert_near(&defenders["card"]["figure"], chance("--card card.json"));
    assert_near(&defenders["best"], chance(""));
    assert!(chance("--card card.json") < chance(""));
}

#[test]
fn a_cards_figure_is_against_the_other_sides_best_reply() {
    let folder = TestFolder::new();
    folder.run("advise feint -o cards.json");
    let advice: Value = serde_json::from_str(&folder.read("cards.json")).unwrap();
    let odds = folder.json("odds feint --card cards.json --side defender");
    let figure = advice["sides"]["defender"]["card"]["figure"].as_f64().unwrap();
    assert_near(&odds["metrics"]["winner"]["distribution"]["defender"], figure);
    assert!(figure < advice["sides"]["defender"]["best"].as_f64().unwrap() - 1e-6);
}

#[test]
fn a_card_of_version_1_is_played_in_every_command() {
    let folder = folder_with_game();
    std::fs::copy(project("tests/fixtures/v1/card.json"), folder.path("card.json")).unwrap();
    // On a d10 the card keeps a 4 and a 5, which best play would not.
    let flags = "game.rhai --set faces=10 --card card.json";
    assert_near(&folder.json(&format!("odds {flags}"))["metrics"]["score"]["mean"], 4.9 + 0.3 * 5.5);
    assert_eq!(folder.json(&format!("resolve {flags} --dice 4"))["outcome"]["score"], 4);
    assert!(folder.run("compare game.rhai --vary faces=6,10 --card card.json").contains("6.55"));
    assert_eq!(folder.json(&format!("tables {flags}"))["pages"][0]["cards"][0]["lines"][0], CARD);
}

#[test]
fn a_card_that_does_not_fit_the_game_is_refused() {
    let folder = folder_with_game();
    folder.run("advise game.rhai -o card.json");
    folder.run("odds game.rhai -o odds.json");
    folder.assert_refused("odds dutch-risk --card card.json", "thrower");
    folder.assert_refused("odds game.rhai --card odds.json", "sandtable advise");
    folder.write("card.json", folder.read("card.json").replace("if first", "if frist"));
    folder.assert_refused("odds game.rhai --card card.json", "did you mean `first`");
}

#[test]
fn a_card_is_printed_in_every_format_of_advice_and_of_saved_tables() {
    let folder = folder_with_game();
    for format in ["text", "json", "html", "markdown", "latex"] {
        assert!(folder.run(&format!("advise game.rhai --format {format}")).contains(CARD), "{format}");
    }
    std::fs::copy(project("tests/fixtures/v2/cards.json"), folder.path("saved.json")).unwrap();
    let line = "Keep it? Throw again if first is 2 or less; otherwise keep.";
    for format in ["text", "json", "html", "markdown", "latex", "csv"] {
        assert!(folder.run(&format!("tables saved.json --format {format}")).contains(line), "{format}");
    }
    assert!(folder.run("tables game.rhai --format foundry-v13").contains(CARD));
}

#[test]
fn a_built_in_games_table_prints_its_card_once() {
    let line = "Break off after round 1.";
    let tables = TestFolder::new()
        .run(&format!("tables wolfpack --trials 200 --format markdown --set 'play_by.boats=[\"{line}\"]'"));
    assert_eq!(tables.matches(line).count(), 1);
}

#[test]
fn past_the_limit_on_states_the_advice_is_called_an_estimate() {
    let advice = TestFolder::new().json("advise assault --limit states=10 --seed 1 --trials 4000");
    let [low, high] = [0, 1].map(|end| advice["sides"]["attackers"]["best_interval"][end].as_f64().unwrap());
    assert_eq!(advice["exact"], false);
    // The exact figures are 3.31 for best play, and 2.63 for never calling it off.
    assert!(2.7 < low && low < 3.31 && high > 3.1, "{low} to {high}");
}

#[test]
fn a_scripts_schema_has_its_sides() {
    let schema: Value = serde_json::from_str(&folder_with_game().run("schema game.rhai")).unwrap();
    assert_eq!(schema["properties"]["aims"]["properties"]["thrower"]["default"], "most score");
    assert!(schema["properties"]["play_by"]["properties"]["thrower"].is_object());
}

#[test]
fn a_given_card_is_measured_beside_best_play() {
    let folder = folder_with_game();
    let advice = folder.json("advise game.rhai --set 'play_by.thrower=throw again if first is 1'");
    assert_near(&advice["sides"]["thrower"]["given_card"]["figure"], (3.5 + 20.0) / 6.0);
    assert_near(&advice["sides"]["thrower"]["best"], 4.25);

    let flags = "loners --seed 1 --trials 500 --set 'play_by.boats=Break off when spotted.'";
    let advice = folder.json(&format!("advise {flags} --aim 'most tons'"));
    let tons = folder.json(&format!("odds {flags} --sample"))["metrics"]["tons"]["mean"].as_f64().unwrap();
    assert_near(&advice["sides"]["boats"]["given_card"]["figure"], tons);
}

#[test]
fn a_line_that_never_applies_gets_a_warning() {
    let notes = |card: &str| {
        folder_with_game().json(&format!("odds game.rhai --set 'play_by.thrower={card}'"))["notes"]
            .to_string()
    };
    assert!(
        notes(r#"["keep if first > 2", "throw again if first > 4"]"#)
            .contains("Line 2 of the card for thrower never applies")
    );
    assert_eq!(notes(r#"["keep if first > 2", "throw again"]"#), "[]");
}

#[test]
fn a_card_may_test_the_round_in_a_game_with_no_last_round() {
    let folder = TestFolder::new();
    let flags =
        "assault --set attackers=30 --set garrison=1 --set 'play_by.attackers=call it off if round is 2'";
    let taken = &folder.json(&format!("odds {flags}"))["metrics"]["taken"]["distribution"]["no"];
    // All 30 miss, and then all that the garrison has left standing.
    let misses = |dice: i32| (5.0_f64 / 6.0).powi(dice);
    assert_near(taken, misses(30) * (misses(30) * 2.0 + misses(29)) / 3.0);
}

#[test]
fn a_card_is_fitted_to_the_positions_that_a_rival_steers_it_to() {
    let folder = TestFolder::new();
    folder.write(
        "bids.rhai",
        r#"metric("winner", ["red", "blue"], "Best of three");
        aim("red", "winner=red");
        aim("blue", "winner=blue");
        fn start() { #{ red: 5, blue: 4, won: 0, lost: 0 } }
        fn one_round(fight) {
            let bids = choose_in_secret("red", 0..=fight.red, "blue", 0..=fight.blue);
            fight.red -= bids[0];
            fight.blue -= bids[1];
            if bids[0] > bids[1] { fight.won += 1; } else { fight.lost += 1; }
            fight
        }
        fn is_over(fight) { fight.won == 2 || fight.lost == 2 }
        fn outcome(fight) { #{ winner: if fight.won == 2 { "red" } else { "blue" } } }"#,
    );
    let red = &folder.json("advise bids.rhai --side red")["sides"]["red"];
    assert_near(&red["best"], 29.0 / 74.0);
    assert!(red["card"]["figure"].as_f64().unwrap() > 0.9 * 29.0 / 74.0);
}

#[test]
fn a_built_in_games_card_has_no_line_that_another_makes_moot() {
    let advice = TestFolder::new()
        .json("advise battle --side defenders --aim 'least defender_losses' --seed 1 --trials 500");
    assert_eq!(
        advice["sides"]["defenders"]["card"]["lines"],
        serde_json::json!(["Withdraw at once, before any fighting."])
    );
}
