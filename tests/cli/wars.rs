//! Wars, histories and a game master's own changes, on the sample map.

use super::*;

const WAR: &str = "--attacker Avaria --defender Belmont --seed 1";

fn with_world() -> TestFolder {
    let folder = TestFolder::new();
    std::fs::copy(project("scenarios/sample.map"), folder.path("world.map")).unwrap();
    folder
}

fn states(folder: &TestFolder, map: &str) -> Vec<Value> {
    folder.json(&format!("map states {map}"))["states"].as_array().unwrap().clone()
}

fn figure(folder: &TestFolder, map: &str, state: usize, name: &str) -> i64 {
    states(folder, map)[state - 1][name].as_i64().unwrap()
}

fn regiment(folder: &TestFolder, map: &str, state: u64, id: u64) -> Value {
    let all = folder.json(&format!("map list {map}"))["regiments"].as_array().unwrap().clone();
    all.into_iter().find(|regiment| regiment["state"] == state && regiment["id"] == id).unwrap()
}

#[test]
fn the_states_are_listed_with_their_strength_neighbours_and_relations() {
    let folder = with_world();
    let all = states(&folder, "world.map");
    assert_eq!(
        (&all[0]["neighbours"], &all[0]["relations"]["2"]),
        (&serde_json::json!([2, 3, 4]), &"Rival".into())
    );
    let burgs = folder.json("map states sample --burgs")["burgs"].as_array().unwrap().clone();
    assert!(burgs.iter().any(|burg| burg["name"] == "Ashmoor" && burg["province"] == "Thornmere County"));
    assert!(folder.run("map states sample").contains("Farrow: Borders no other state. Rival of Belmont."));
}

#[test]
fn the_written_map_has_what_the_chronicle_tells() {
    let folder = with_world();
    folder.run(&format!("war fight world.map {WAR} --set strength_factor.attackers=3 -o after.map -o war.json -o war.md -o war.html"));
    let result: Value = serde_json::from_str(&folder.read("war.json")).unwrap();
    let outcome = |name: &str| result["outcome"][name].as_i64().unwrap();
    let change =
        |state, name| figure(&folder, "after.map", state, name) - figure(&folder, "world.map", state, name);
    assert!(outcome("burgs_taken") > 0);
    assert_eq!([change(1, "burgs"), change(1, "cells")], [outcome("burgs_taken"), outcome("cells_taken")]);
    assert_eq!(change(1, "troops"), outcome("attacker_raised") - outcome("attacker_dead"));
    assert_eq!(change(2, "troops"), outcome("defender_raised") - outcome("defender_dead"));
    assert!(
        folder.read("war.md").contains("Spring 412 LW") && folder.read("war.html").contains("type=\"range\"")
    );

    // The next war follows this one.
    let next = folder.json(&format!("war fight after.map {WAR}"));
    assert!(next["details"]["start"].as_str() > result["details"]["end"].as_str());
}

#[test]
fn a_saved_war_is_a_scenario_like_any_other() {
    let folder = with_world();
    folder.write("wars/.keep", "");
    folder.run("war new world.map --attacker 1 --defender belmont -o wars/war.toml");
    let odds = folder.json("odds wars/war.toml --seed 1 --trials 20");
    assert_eq!(odds, folder.json(&format!("war odds world.map {WAR} --trials 20")));
    assert!(odds["burgs"][0]["falls"].as_f64().unwrap() > 0.0);
    folder.run("compare wars/war.toml --vary goal=border,conquest --trials 10");
    let found = folder.run("find wars/war.toml --least extra_troops.attackers=0,100000 --goal winner=attackers --chance 90% --trials 20 --seed 1");
    assert!(found.contains("100,000") || found.contains("100000"), "{found}");
}

#[test]
fn a_war_stops_each_season_for_orders_which_can_be_taken_back() {
    let folder = with_world();
    let played = |orders: &str| {
        let result =
            folder.run_with_input(&format!("war fight world.map {WAR} --step -o war.json --force"), orders);
        assert_eq!(result.status, Some(0), "{}", result.errors);
        serde_json::from_str::<Value>(&folder.read("war.json")).unwrap()["outcome"].clone()
    };
    assert_eq!(
        played("hold 1\n\nundo\nundo\nrun\n"),
        folder.json(&format!("war fight world.map {WAR}"))["outcome"]
    );
    let peace = played("\nmake white peace\n");
    assert_eq!((&peace["days"], &peace["winner"]), (&92.into(), &"neither".into()));
}

#[test]
fn a_history_is_told_and_written() {
    let folder = with_world();
    folder.run("war history world.map --years 80 --seed 1 -o past.json -o past.html -o after.map");
    let history: Value = serde_json::from_str(&folder.read("past.json")).unwrap();
    let name = history["wars"][0]["name"].as_str().unwrap();
    assert!(
        folder.read("after.map").contains(name)
            && folder.read("past.html").contains("The borders through time")
    );
    folder.assert_refused("war history world.map --years 1001", "from 1 to 1000");
    assert!(folder.json("war history after.map --years 5")["first_year"] == 412);
    folder.assert_refused("war history world.map --years 5 --set years=9", "given twice");
    folder.assert_refused("war history world.map --set goal=conquest", "goal");
}

#[test]
fn names_on_the_map_stay_text() {
    let folder = with_world();
    let map = folder.read("world.map").replace("Belmont", "<b>Bel*mont</b>").replace("#85c7b3", "\\\"><b>");
    folder.write("world.map", map);
    folder.run("war fight world.map --attacker 1 --defender 2 --seed 1 -o war.html -o war.md -o after.map");
    folder.run("war odds world.map --attacker 1 --defender 2 --trials 5 -o odds.html");
    folder.run("war history world.map --years 200 --seed 1 -o past.html");
    for page in ["war.html", "odds.html", "past.html"] {
        assert!(!folder.read(page).contains("<b>Bel") && !folder.read(page).contains("\"\"><b>"), "{page}");
    }
    assert!(!folder.read("war.md").contains("Bel*mont"));
    let count = |map: &str| folder.read(map).matches("<b>Bel").count();
    assert_eq!(count("after.map"), count("world.map"));
}

#[test]
fn a_game_master_moves_a_regiment_takes_its_losses_and_hands_over_a_burg() {
    let folder = with_world();
    let before = regiment(&folder, "world.map", 1, 0);
    folder.run("map move world.map --regiment 1:0 --to 300,190 -o moved.map");
    let moved = regiment(&folder, "moved.map", 1, 0);
    assert_eq!([&moved["x"], &moved["y"]].map(Value::as_f64), [Some(300.0), Some(190.0)]);
    folder.assert_refused("map move world.map --regiment 1:0 --to 5,5 -o wet.map", "in the water");

    folder.write("losses.csv", "Losses at the ford\n\nRegiment;Infantry;Cavalry\n1:0;1,200;50%\n");
    folder.run("map losses world.map --from losses.csv -o listed.map");
    folder.run("map losses world.map '1:0=1200 infantry, 50% cavalry' -o typed.map");
    assert_eq!(folder.read("listed.map"), folder.read("typed.map"));
    let total = |regiment: Value| regiment["total"].as_i64().unwrap();
    assert_eq!(total(before) - total(regiment(&folder, "typed.map", 1, 0)), 1200 + 320);
    folder.assert_refused("map losses world.map 1:0=99999 -o none.map", "cannot lose 99,999");

    let capital = figure(&folder, "world.map", 2, "capital");
    folder.run(&format!("map give world.map --burg {capital} --to Avaria -o given.map"));
    assert_eq!(figure(&folder, "given.map", 1, "burgs"), figure(&folder, "world.map", 1, "burgs") + 1);
    assert_ne!(figure(&folder, "given.map", 2, "capital"), capital);
}

#[test]
fn a_battle_is_fought_where_the_game_master_says_and_its_winner_takes_the_burg() {
    let folder = with_world();
    let burg = figure(&folder, "world.map", 2, "capital") + 1;
    let sides = "--attacker 1:0 --attacker 1:1 --defender 2:0 --set rules=historical --set strength_factor.attackers=9";
    let result =
        folder.json(&format!("map fight world.map {sides} --at {burg} --capture --seed 1 -o after.map"));
    assert_eq!(result["outcome"]["winner"], "attackers");
    assert_eq!(figure(&folder, "after.map", 1, "burgs"), figure(&folder, "world.map", 1, "burgs") + 1);
    assert_ne!(regiment(&folder, "after.map", 1, 0)["x"], regiment(&folder, "world.map", 1, 0)["x"]);
}

/// They are never edited.
#[test]
fn a_war_and_its_rules_of_version_1_open_with_nothing_lost() {
    let folder = with_world();
    for name in ["war.toml", "war-rules.toml"] {
        std::fs::copy(project("tests/fixtures/v1").join(name), folder.path(name)).unwrap();
    }
    let result = folder.json("resolve war.toml");
    assert_eq!(result["details"]["start"], "500-03-01");
    let summary = result["summary"].as_str().unwrap();
    for part in [
        "Avaria and Dunmark",
        "conquest of Belmont",
        "wiki rules",
        "no allies",
        "no recruiting",
        "max_years = 3",
        "× 1.5",
        "700 extra",
        "war-rules.toml",
    ] {
        assert!(summary.contains(part), "{summary}");
    }
}
