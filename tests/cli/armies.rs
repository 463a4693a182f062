//! The ready-made games, `buy`, `balance`, and goals that compare two metrics.

use serde_json::json;

use super::*;

const LAND: &str = "axis-and-allies-1942 --set 'defenders=2 infantry'";

#[test]
fn every_game_in_the_help_gives_its_odds() {
    let folder = TestFolder::new();
    let help = folder.run("--help");
    let lines = help
        .lines()
        .skip_while(|line| *line != "The odds for your game:")
        .filter_map(|line| line.strip_prefix("  sandtable odds "));
    let scripts: Vec<&str> = lines.filter(|line| line.contains("--set")).collect();
    assert_eq!(scripts.len(), 5);
    for arguments in scripts {
        assert_eq!(folder.json(&format!("odds {arguments}"))["exact"], true, "{arguments}");
    }
}

#[test]
fn one_part_of_an_input_is_set_under_either_name_and_before_the_rest_agrees() {
    let folder = TestFolder::new();
    let summary =
        |arguments: &str| folder.json(&format!("odds {arguments}"))["summary"].as_str().unwrap().to_owned();
    assert!(
        summary("axis-and-allies-1942 --set attackers.Tanks=5")
            .contains("3 infantry, 1 artillery, 5 tanks, 1 fighter;")
    );
    assert!(summary(&format!("{LAND} --set defenders.tank=1")).contains("defenders 2 infantry, 1 tank."));
    let at_sea = "--set 'attackers=1 cruiser' --set defenders.infantry=0 --set defenders.tanks=0 --set defenders.carrier=1";
    assert!(summary(&format!("axis-and-allies-1942 {at_sea}")).ends_with("defenders 1 fighter, 1 carrier."));
    assert!(summary("wh40k --set more_weapons.0.damage=d3").contains("damage D3)"));
    assert!(
        summary(&format!("{LAND} --set waves.0.attackers.tanks=2"))
            .ends_with("then wave 2 (attackers 2 tanks).")
    );
}

#[test]
fn every_kind_of_input_can_be_varied() {
    let folder = TestFolder::new();
    for (arguments, names) in [
        ("wh40k --vary damage=2,D3,d6+1", "damage=2|damage=D3|damage=d6+1"),
        ("wh40k --vary more_weapons.0.attacks=1..2", "more_weapons.0.attacks=1|more_weapons.0.attacks=2"),
        ("hex-and-counter --vary attack=5.5..6:0.5", "attack=5.5|attack=6"),
        (
            "twilight-imperium --vary attackers_upgrades=none,fighter+cruiser",
            "attackers_upgrades=none|attackers_upgrades=fighter+cruiser",
        ),
        (
            "axis-and-allies-1942 --vary attackers_lose=infantry,fighter+tank",
            "attackers_lose=infantry|attackers_lose=fighter+tank",
        ),
        (
            "axis-and-allies-1942 --vary 'attackers=4 tanks,4 infantry + 3 artillery'",
            "attackers=4 tanks|attackers=4 infantry + 3 artillery",
        ),
    ] {
        let compared = folder.json(&format!("compare {arguments}"));
        let scenarios = compared["scenarios"].as_array().unwrap();
        assert_eq!(
            scenarios.iter().map(|one| one["name"].as_str().unwrap()).collect::<Vec<_>>().join("|"),
            names
        );
        assert_ne!(scenarios[0]["metrics"], scenarios[1]["metrics"], "{arguments}");
    }
}

#[test]
fn the_army_that_is_bought_has_the_odds_that_are_given_for_it() {
    let folder = TestFolder::new();
    let bought = folder.json(&format!("buy {LAND} --army attackers --points 10 --aim taken=yes"));
    assert_eq!((&bought["army"], &bought["cost"]), (&json!({"infantry": 2, "artillery": 1}), &json!(10)));
    assert_eq!((&bought["exhaustive"], bought["runners_up"].as_array().unwrap().len()), (&json!(true), 4));
    let odds = folder.json(&format!("odds {LAND} --set 'attackers=2 infantry, 1 artillery'"));
    assert_near(&bought["figure"], odds["metrics"]["taken"]["distribution"]["yes"].as_f64().unwrap());

    let tanks = folder.json(&format!("buy {LAND} --chance 90% --cost tanks=2.5"));
    assert_eq!((&tanks["army"], &tanks["cost"]), (&json!({"tank": 3}), &json!(7.5)));
    assert!(
        folder
            .run(&format!("buy {LAND} --points 6 --format csv"))
            .starts_with("infantry,artillery,tank,fighter,bomber,cost,figure,margin")
    );
}

#[test]
fn a_regiment_is_bought_by_trials_whatever_the_threads() {
    let folder = TestFolder::new();
    let buy = "buy battle --army defenders.0.units --points 3000 --cost infantry=1 --cost archers=2 --seed 1 --trials 2000";
    let bought = folder.json(buy);
    assert_eq!(
        (&bought["exact"], &bought["exhaustive"], &bought["aim"]),
        (&json!(false), &json!(false), &json!("winner=defenders"))
    );
    assert_eq!(folder.json(&format!("{buy} --threads 1")), bought);
    let odds = folder
        .json(&format!("odds battle --set 'defenders.0.units={}' --seed 1 --trials 2000", bought["army"]));
    assert_near(&bought["figure"], odds["metrics"]["winner"]["distribution"]["defenders"].as_f64().unwrap());
    assert!(folder.run(buy).contains("There are too many armies to try all"));

    folder.assert_refused("buy battle --points 100", "--cost infantry=1");
    folder.assert_refused("buy battle --points 100 --cost dragons=1", "dragons");
    folder.assert_refused("buy convoy --points 100", "no army to buy");
    folder.assert_refused("buy risk --points 100", "`sandtable find`");
    folder.assert_refused("buy axis-and-allies-1942 --points 2000 --all", "more armies than the limit");
}

#[test]
fn the_balance_is_a_shaded_grid_of_both_roles() {
    let folder = TestFolder::new();
    let command = "balance axis-and-allies-1942 --kinds infantry,tanks --points 6";
    let balance = folder.json(command);
    let odds = folder.json(&format!("odds {LAND} --set 'attackers=1 tank'"));
    let chance = |winner: &str| odds["metrics"]["winner"]["distribution"][winner].as_f64().unwrap();
    assert_near(&balance["chances"]["tank"]["infantry"], chance("attackers") + chance("neither") / 2.0);
    assert_near(
        &folder.json(&format!("{command} --aim taken=yes"))["chances"]["tank"]["infantry"],
        chance("attackers"),
    );
    assert!(folder.run(&format!("{command} --format html")).contains(r#"data-shade="-2""#));
    folder.assert_refused("balance axis-and-allies-1942 --points 5", "use 12 to 600");
    folder.assert_refused("balance axis-and-allies-1942 --kinds tank", "two kinds");
}

#[test]
fn a_goal_can_compare_two_metrics() {
    let folder = TestFolder::new();
    let profit = &folder.json("odds axis-and-allies-1942")["metrics"]["profit"];
    let chances = profit["distribution"].as_object().unwrap().iter();
    let gain: f64 = chances
        .filter(|(profit, _)| profit.parse::<i64>().unwrap() > 0)
        .map(|(_, chance)| chance.as_f64().unwrap())
        .sum();
    assert_near(
        &folder.json("odds axis-and-allies-1942 --given 'defenders_ipc>attackers_ipc'")["given"]["chance"],
        gain,
    );

    let find = "find axis-and-allies-1942 --least attackers.tank=2..6";
    for more in ["", "--chance 60%"] {
        let [two, one] = ["attackers_ipc < defenders_ipc", "profit>0"]
            .map(|goal| folder.json(&format!("{find} --goal '{goal}' {more}")));
        assert_eq!(two["least"], one["least"]);
        assert_near(
            &json!(two["tried"][0]["figure"].as_f64().unwrap().abs()),
            one["tried"][0]["figure"].as_f64().unwrap().abs(),
        );
    }
    folder.assert_refused(&format!("{find} --goal 'profit>atackers_ipc'"), "did you mean `attackers_ipc`");
}

#[test]
fn advice_turns_a_games_choices_on_and_so_does_its_card() {
    let folder = TestFolder::new();
    folder.run("advise axis-and-allies-1942 -o card.json");
    let advice: Value = serde_json::from_str(&folder.read("card.json")).unwrap();
    let attackers = &advice["sides"]["attackers"];
    let profit = |more: &str| {
        folder.json(&format!("odds axis-and-allies-1942 {more}"))["metrics"]["profit"]["mean"]
            .as_f64()
            .unwrap()
    };
    assert_near(&attackers["first"], profit(""));
    assert_near(&attackers["card"]["figure"], profit("--card card.json"));
    assert!(
        folder
            .run("resolve axis-and-allies-1942 --seed 1 --side attackers --choose retreat")
            .contains("Winner: undecided")
    );
    folder.assert_refused("advise axis-and-allies-1942 --set 'waves=[{}]'", "advice is for one fight");
}

#[test]
fn an_army_for_the_counterattack_is_bought_to_win_that() {
    let counterattack = "--set 'counterattack.attackers=1 tank' --army Counterattack.Attackers";
    let bought = TestFolder::new().json(&format!("buy {LAND} {counterattack} --points 6"));
    assert_eq!([&bought["aim"], &bought["key"]], ["counter_winner=attackers", "counterattack.attackers"]);
}

#[test]
fn an_army_cannot_fight_itself_or_be_bought_with_a_least_count() {
    let folder = TestFolder::new();
    let errors = |command: &str| folder.run_with_input(command, "").errors;
    assert!(errors(&format!("balance {LAND} --against ATTACKERS")).contains("cannot fight itself"));
    folder.write("least.rhai", r#"input("army", #{ tank: 1 }, 1..=9, ""); costs(#{ tank: 1 });"#);
    assert!(errors("buy least.rhai --points 3").contains("must have some of every kind"));
}

#[test]
fn a_balance_leaves_out_other_regiments_and_fights_that_the_scenario_cannot_have() {
    let folder = TestFolder::new();
    let battle = folder.json("balance battle --cost infantry=1 --cost cavalry=3 --seed 1");
    let mirror = battle["chances"]["infantry"]["infantry"].as_f64().unwrap();
    assert!(battle["points"] == 3000 && (0.2..0.8).contains(&mirror), "{battle}");
    let sea = "--set 'attackers=1 cruiser' --set 'defenders=1 cruiser' --points 20";
    let chances = &folder.json(&format!("balance axis-and-allies-1942 {sea}"))["chances"];
    assert!(chances["bomber"]["fighter"].is_number() && chances["fighter"]["bomber"].is_null());
    assert!(
        folder
            .run(&format!("balance {LAND} --kinds infantry,tank --aim 'profit>1000'"))
            .contains("say little")
    );
}

#[test]
fn a_hopeless_purchase_says_so_and_a_loss_is_no_profit() {
    let folder = TestFolder::new();
    assert!(
        folder
            .run(&format!("buy {LAND} --points 10 --cost fighter=10 --aim taken=yes"))
            .contains("No army has a chance.")
    );
    // An infantry that has one shot at a tank comes out ahead only if it hits.
    let odds = folder.run("odds axis-and-allies-1942 --set 'attackers=1 infantry' --set 'defenders=1 tank' --set retreat_after=1");
    let profit = odds.lines().find(|line| line.starts_with("Attackers' profit")).unwrap();
    assert!(profit.ends_with("16.67%"), "{profit}");
}
