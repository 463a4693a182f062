//! Advice for the built-in games, and playing by its cards.

use serde_json::json;

use super::*;

const RUN: &str = "--seed 1 --trials 3000";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

fn lines(advice: &Value) -> Vec<&str> {
    advice["card"]["lines"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect()
}

/// The metrics of a bundled scenario, with the cards of this advice.
fn metrics_by_cards(folder: &TestFolder, scenario: &str, advice: &Value, flags: &str) -> Value {
    let text = std::fs::read_to_string(project(&format!("scenarios/{scenario}.toml"))).unwrap();
    let mut keys: Value = toml::from_str(&text).unwrap();
    keys["play_by"] = json!({});
    for (side, own) in advice["sides"].as_object().unwrap() {
        keys["play_by"][side] = own["card"]["lines"].clone();
    }
    folder.write("carded.json", keys.to_string());
    folder.json(&format!("odds carded.json {flags}"))["metrics"].take()
}

#[track_caller]
fn assert_same(figure: &Value, expected: f64) {
    assert!((number(figure) - expected).abs() < 1e-6, "{figure} is not {expected}");
}

#[test]
fn a_convoys_card_beats_its_doctrine_and_the_odds_give_both_figures() {
    let folder = TestFolder::new();
    let advice = folder.json(&format!("advise convoy {RUN}"));
    let boats = &advice["sides"]["boats"];
    let figure =
        |metrics: &Value| number(&metrics["tons"]["mean"]) - 60.0 * number(&metrics["boats_sunk"]["mean"]);
    assert_same(&boats["first"], figure(&folder.json(&format!("odds convoy {RUN}"))["metrics"]));
    assert_same(&boats["card"]["figure"], figure(&metrics_by_cards(&folder, "convoy", &advice, RUN)));
    assert!(number(&boats["card"]["interval"][0]) > number(&boats["first_interval"][1]) + 2.0);
    assert!(number(&boats["best"]) >= number(&boats["card"]["figure"]));
    assert!(boats["findings"].to_string().contains("Fixed parcels of 4 give away 4."), "{boats}");
    assert!(!lines(boats).iter().any(|line| line.contains("expected tons")));
}

#[test]
fn the_aim_decides_the_card_and_a_shorter_card_gives_something_away() {
    let folder = TestFolder::new();
    let boats = |flags: &str| folder.json(&format!("advise {flags} {RUN}"))["sides"]["boats"].take();
    let timid = boats("convoy --aim 'least boats_damaged' --lines 1");
    assert_eq!(lines(&timid), ["Break off after round 1."]);

    let [short, long] =
        [1, 6].map(|most| boats(&format!("convoy --set general_asw=3 --aim 'most tons' --lines {most}")));
    assert_eq!(lines(&short).len(), 1);
    assert!(number(&long["card"]["figure"]) > number(&short["card"]["interval"][1]));
    assert!(number(&short["best"]) > number(&short["card"]["interval"][1]));
}

#[test]
fn advice_is_the_same_on_any_number_of_threads() {
    let folder = TestFolder::new();
    let [one, three] = [1, 3].map(|threads| folder.json(&format!("advise convoy {RUN} --threads {threads}")));
    assert_eq!(one, three);
}

#[test]
fn both_sides_of_a_battle_get_cards_whose_figures_the_odds_give() {
    let folder = TestFolder::new();
    let advice = folder.json(&format!("advise battle {RUN}"));
    let metrics = metrics_by_cards(&folder, "battle", &advice, RUN);
    for (side, losses) in [("attackers", "attacker_losses"), ("defenders", "defender_losses")] {
        let own = &advice["sides"][side];
        let wins = number(&metrics["winner"]["distribution"][side]);
        assert_same(&own["card"]["figure"], 100.0 * wins - number(&metrics[losses]["mean"]));
        assert!(number(&own["card"]["interval"][0]) > number(&own["first_interval"][1]));
    }
}

#[test]
fn sides_that_each_gain_by_holding_out_are_told_what_both_cards_make() {
    let advice = TestFolder::new().json("advise battle --set reroll_dice=true --seed 1 --trials 1000");
    let findings = advice["sides"]["attackers"]["findings"].to_string();
    assert!(findings.contains("If both sides play by their cards, this one makes"), "{findings}");
}

#[test]
fn an_aim_alone_finds_its_side_which_meets_a_reply_only_if_the_other_has_an_aim() {
    let folder = TestFolder::new();
    let sides = |flags: &str| folder.json(&format!("advise battle {RUN} {flags}"))["sides"].take();
    for (aim, side) in [("least defender_losses", "defenders"), ("most defender_losses", "attackers")] {
        assert!(sides(&format!("--aim '{aim}'")).as_object().unwrap().keys().eq([side]), "{aim}");
    }
    let alone = &sides("--aim winner=defenders")["defenders"];
    let odds = folder.json(&format!("odds battle {RUN}"));
    assert_same(&alone["best"], number(&odds["metrics"]["winner"]["distribution"]["defenders"]));
    assert_eq!(lines(alone), ["Fight on, unless this card says to withdraw."]);
    assert!(alone["findings"][0].as_str().unwrap().contains("taken to be the defenders'"));

    let answered = sides("--aim winner=defenders --set 'aims.attackers=least attacker_losses'");
    assert_same(&answered["defenders"]["first"], 1.0);
}

#[test]
fn a_call_is_advised_exactly_or_told_that_there_is_nothing_to_pay_for() {
    let folder = TestFolder::new();
    assert!(folder.run("advise reinforcement").contains("The amended rules offer nothing to pay for"));
    let current = "--set rules=current --set support_points=5";
    let advice = folder.json(&format!("advise reinforcement {current} --aim result=arrived"));
    let metrics = metrics_by_cards(&folder, "reinforcement", &advice, current);
    assert_eq!(advice["exact"], true);
    assert_same(&advice["sides"]["player"]["card"]["figure"], 1295.0 / 1296.0);
    assert_same(&metrics["result"]["distribution"]["arrived"], 1295.0 / 1296.0);
}

#[test]
fn a_bad_card_or_aim_is_refused_with_a_likely_fix() {
    let folder = TestFolder::new();
    for (setting, hint) in [
        ("play_by.boats=Press on if spotted", "did you mean `Press on when spotted.`?"),
        ("play_by.boats=Break off after round 7", "from 1 to 3"),
        ("play_by.boat=Press on when spotted", "did you mean `boats`?"),
        ("aims.boats=tons", "`most tons`"),
    ] {
        folder.assert_refused(&format!("odds convoy --set '{setting}'"), hint);
    }
    folder.assert_refused("advise convoy --aim first", "has no aim");
}

/// The first option in each ranking that these answers bring up.
fn best_options(command: &str, answers: &str) -> Vec<String> {
    let result = TestFolder::new().run_with_input(&format!("resolve {command} --step --seed 1"), answers);
    assert_eq!(result.status, Some(0), "{}", result.errors);
    let first_row = |ranking: &str| ranking.lines().nth(1).unwrap().split("  ").next().unwrap().to_owned();
    result.output.split("Best first").skip(1).map(first_row).collect()
}

#[test]
fn a_stepped_fight_ranks_the_options_from_where_it_stands() {
    assert_eq!(best_options("battle", "die a 1\ndie d 6\nw\n"), ["Withdraw now", "Fight on"]);
    assert_eq!(best_options("battle", "die a 6\ndie d 1\nw\n"), ["Fight on", "Withdraw now"]);
    assert_eq!(best_options("convoy", "w\n"), ["Attack"]);
    assert_eq!(best_options("convoy --set 'aims.boats=most tons - 9000*boats_sunk'", "w\n"), ["Break off"]);
}

#[test]
fn fighting_on_is_valued_with_a_later_withdrawal() {
    // One iteration makes 100 and withdrawing now 0, but fighting to the end makes less than 0.
    let aim = "--set 'aims.attackers=most 100*(iterations>0) - 100*(attacker_losses>15) - 50*(ending=rout)'";
    assert_eq!(best_options(&format!("battle {aim}"), "die a 1\ndie d 6\nw\n")[0], "Fight on");
}
