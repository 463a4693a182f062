//! StratCon: calls for reinforcements, campaigns and their saves, and MekHQ's saves.

use super::*;

/// A campaign with one support point in hand.
fn on_day_of_first_battle() -> TestFolder {
    let folder = TestFolder::new();
    for order in ["new --seed 3", "deploy able 1", "advance --days 7"] {
        folder.run(&format!("campaign {order}"));
    }
    folder
}

fn journal_length(folder: &TestFolder) -> usize {
    folder.json("campaign log")["journal"].as_array().unwrap().len()
}

#[test]
fn exact_odds_say_so_and_can_be_sampled_instead() {
    let folder = TestFolder::new();
    assert_eq!(
        [
            &folder.json("odds reinforcement")["exact"],
            &folder.json("odds reinforcement --sample --trials 100")["exact"]
        ],
        [true, false]
    );
    insta::assert_snapshot!("call", folder.run("resolve reinforcement --seed 1 --dice 5,6,12,9,2"));
    insta::assert_snapshot!("compared", folder.run("compare reinforcement base-nine"));
    folder.assert_refused("resolve reinforcement --dice 1", "2d6 reads 2 to 12");
}

#[test]
fn a_call_is_ranked_made_with_own_dice_and_journalled() {
    let folder = on_day_of_first_battle();
    insta::assert_snapshot!("status", folder.run("campaign status") + &folder.run("campaign reinforce 1"));
    assert_eq!(folder.run("campaign status --format html").matches("<path").count(), 16 * 15 + 9 * 9);
    let asked = folder.run_with_input("campaign reinforce 1 Baker --ask", "11\n4\n");
    assert!(
        asked.errors.contains("Roll 2d6 for the check") && asked.errors.contains("arrives on turn 2"),
        "{}",
        asked.errors
    );
    assert_eq!(
        folder.json("campaign log --last 1")["journal"][0]["rolls"],
        "2d6 for the check: 11; 2d6 for the second try at the check: 4"
    );
}

#[test]
fn a_refused_or_cancelled_order_and_a_refused_file_change_nothing() {
    let folder = on_day_of_first_battle();
    let saved = folder.read("campaign.json");
    for (order, cause) in [
        ("deploy Baker 1", "one primary force"),
        ("advance", "fight it"),
        ("reinforce 1 Bakr", "did you mean `Baker`?"),
        ("reinforce 1 Baker --dice 13", "2 to 12"),
        ("new", "--force"),
        ("undo 9", "only 2 orders"),
        ("status -o campaign.json", "is an input"),
    ] {
        folder.assert_refused(&format!("campaign {order}"), cause);
    }
    folder.run_with_input("campaign reinforce 1 Baker --ask", "7\nq\n");
    assert_eq!(folder.read("campaign.json"), saved);
    let newer = saved.replacen("\"version\": 2", "\"version\": 3", 1);
    folder.write("campaign.json", &newer);
    folder.assert_refused("campaign fight 1", "later Sandtable");
    assert_eq!(folder.read("campaign.json"), newer);
}

#[test]
fn concurrent_commands_each_get_their_order_saved() {
    let folder = on_day_of_first_battle();
    let before = journal_length(&folder);
    let children: Vec<_> =
        (0..8).map(|_| folder.command("campaign assign Dagger scout").spawn().unwrap()).collect();
    assert!(children.into_iter().all(|child| child.wait_with_output().unwrap().status.success()));
    assert_eq!(journal_length(&folder), before + 8);
}

#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_during_a_save_loses_nothing() {
    on_day_of_first_battle().assert_a_failed_save_loses_nothing("campaign fight 1", "campaign.json");
}

#[test]
fn the_advised_order_can_be_typed_as_it_is_and_advice_changes_nothing() {
    let folder = TestFolder::new();
    folder.run("campaign new --seed 3");
    let saved = folder.read("campaign.json");
    insta::assert_snapshot!("order_advice", folder.run("campaign advise"));
    let order = folder.json("campaign advise 1")["advice"][0]["order"].take();
    assert_eq!(folder.read("campaign.json"), saved);

    folder.run(&format!("campaign {}", order.as_str().unwrap()));
    assert_eq!(folder.json("campaign status")["status"]["scenarios"][0]["primary"], "Able");
}

#[test]
fn with_no_scenario_open_the_advice_is_about_an_objective_and_a_rout_replaces_the_goals() {
    let folder = on_day_of_first_battle();
    assert!(folder.run("campaign record 1 win").contains("to the facility at Alpha C10"));
    let status = folder.run("campaign status");
    assert!(status.contains("3 steps away") && status.contains("2 left"), "{status}");
    folder.run("campaign new --force --set opening.morale=routed");
    let status = folder.run("campaign status");
    assert!(status.contains("won, by routing the enemy") && !status.contains("2 left"), "{status}");
}

#[test]
fn the_last_day_to_deploy_is_announced() {
    let folder = TestFolder::new();
    assert!(!folder.run("campaign new --seed 3").contains("last day"));
    assert!(folder.run("campaign advance --days 7").contains("last day"));
    assert!(folder.run("campaign status").contains("last day"));
}

#[test]
fn a_campaign_from_a_mekhq_save_has_its_target_number_and_may_have_other_forces() {
    let folder = TestFolder::with_map_and_save();
    assert!(folder.run("campaign new my.cpnx").contains("The save does not give the width of North"));
    let targets = |forces: &Value| {
        let baker = forces.as_array().unwrap().iter().find(|force| force["force"] == "Baker").unwrap();
        [baker["odds"]["target"].clone(), baker["odds"]["turn"].clone()]
    };
    let in_the_save = folder.json("mekhq my.cpnx --set morale=stalemate");
    assert_eq!(
        targets(&folder.json("campaign reinforce 1")["forces"]),
        targets(&in_the_save["save"]["scenarios"][0]["forces"])
    );

    folder.write("mine.toml", "[[forces]]\nname = 'Mine'\nunits.walk = 5");
    folder.run("campaign new my.cpnx --forces mine.toml --force");
    assert_eq!(folder.json("campaign status")["status"]["forces"][0]["name"], "Mine");
    folder.assert_refused("campaign new my.cpnx --file my.cpnx --force", "is an input");
}

#[test]
fn a_save_needs_no_other_file_and_version_1_still_opens() {
    let folder = TestFolder::new();
    folder.write("mine.toml", "rule_sets.amended.arrival_scale = 60");
    folder.run("campaign new --seed 3 --set house_rules.reinforcement=mine.toml");
    std::fs::remove_file(folder.path("mine.toml")).unwrap();
    assert_eq!(folder.json("campaign reinforce 1")["forces"][0]["odds"]["turn"], 10);

    let saved = std::fs::read_to_string(project("tests/fixtures/v1/campaign.json")).unwrap();
    folder.write("campaign.json", &saved);
    let (status, state) =
        (&folder.json("campaign status")["status"], &serde_json::from_str::<Value>(&saved).unwrap()["state"]);
    for key in ["today", "morale", "support_points", "victory_points"] {
        assert_eq!(status[key], state[key]);
    }
    folder
        .assert_refused("campaign study --contracts 5 -o campaign.json", "is a campaign, and would be lost");
    folder.run(&format!("campaign undo {}", journal_length(&folder) - 1));
    assert_eq!(folder.json("campaign status")["status"]["today"], "3025-01-03");
    for (name, command) in [("starter.toml", "campaign new --force"), ("reinforcement.toml", "odds")] {
        folder.write(name, std::fs::read(project("tests/fixtures/v1").join(name)).unwrap());
        folder.run(&format!("{command} {name}"));
    }
}

#[test]
fn names_are_escaped_in_a_campaign_and_a_save() {
    let folder = TestFolder::with_map_and_save();
    folder.run("campaign new --set forces.0.name=<b>A --set sectors.name=<i>S");
    let pages = folder.run("campaign status --format html") + &folder.run("mekhq my.cpnx --format html");
    assert!(
        ["&lt;b&gt;A", "&lt;i&gt;S", "&lt;Sons&gt;"].iter().all(|name| pages.contains(name))
            && !pages.contains("<i>")
    );
    insta::assert_snapshot!("mekhq", folder.run("mekhq my.cpnx"));
    folder.assert_refused("mekhq my.cpnx -o my.cpnx --format text", "is an input");
}

#[test]
fn a_save_with_no_scenario_and_no_team_gives_its_contracts_and_offers() {
    let folder = TestFolder::new();
    let save = include_str!("../fixtures/siege-0.51.01.cpnx")
        .replace("<cloaked>false", "<cloaked>true")
        .replace("combatTeams", "other")
        .replace("<level>2</level><aging", "<level>10</level><aging")
        .replace("<obfuscatedIntel/>", "<obfuscatedIntel>THREAT,OPPOSITION</obfuscatedIntel>");
    folder.write("quiet.cpnx", &save);
    insta::assert_snapshot!("mekhq_quiet", folder.run("mekhq quiet.cpnx"));
}

#[test]
fn a_campaign_itemises_the_target_before_a_force_is_called() {
    let ranking = on_day_of_first_battle().run("campaign reinforce 1");
    assert!(ranking.contains("Target number") && ranking.contains(" Administration "), "{ranking}");

    let folder = TestFolder::new();
    folder.run("campaign new --set staff.0.administration=-2");
    assert!(folder.run("campaign status").contains("target −2"));
}
