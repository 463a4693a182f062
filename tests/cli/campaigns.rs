use super::*;

/// On the day of its first battle, with one support point.
fn on_the_eve() -> Desk {
    let desk = Desk::new();
    for order in ["new --seed 3", "deploy able 1", "advance --days 7"] {
        desk.run(&format!("campaign {order}"));
    }
    desk
}

fn orders(desk: &Desk) -> usize {
    desk.json("campaign log")["journal"].as_array().unwrap().len()
}

#[test]
fn exact_odds_say_so_and_can_be_sampled_instead() {
    let desk = Desk::new();
    assert_eq!(
        [
            &desk.json("odds reinforcement")["exact"],
            &desk.json("odds reinforcement --sample --trials 100")["exact"]
        ],
        [true, false]
    );
    insta::assert_snapshot!("call", desk.run("resolve reinforcement --seed 1 --dice 5,6,12,9,2"));
    insta::assert_snapshot!("compared", desk.run("compare reinforcement base-nine"));
    desk.refuses("resolve reinforcement --dice 1", "2d6 reads 2 to 12");
}

#[test]
fn a_call_is_ranked_made_with_own_dice_and_journalled() {
    let desk = on_the_eve();
    insta::assert_snapshot!("status", desk.run("campaign status") + &desk.run("campaign reinforce 1"));
    assert_eq!(desk.run("campaign status --format html").matches("<path").count(), 16 * 15 + 9 * 9);
    let asked = desk.answering("campaign reinforce 1 Baker --ask", "11\n4\n");
    assert!(
        asked.errors.contains("Roll 2d6 for the check") && asked.errors.contains("arrives on turn 2"),
        "{}",
        asked.errors
    );
    assert_eq!(
        desk.json("campaign log --last 1")["journal"][0]["rolls"],
        "2d6 for the check: 11; 2d6 for the second try at the check: 4"
    );
}

#[test]
fn a_refused_or_cancelled_order_and_a_refused_file_change_nothing() {
    let desk = on_the_eve();
    let saved = desk.read("campaign.json");
    for (order, cause) in [
        ("deploy Baker 1", "one primary force"),
        ("advance", "fight it"),
        ("reinforce 1 Bakr", "did you mean `Baker`?"),
        ("reinforce 1 Baker --dice 13", "2 to 12"),
        ("new", "--force"),
        ("undo 9", "only 2 orders"),
        ("status -o campaign.json", "is an input"),
    ] {
        desk.refuses(&format!("campaign {order}"), cause);
    }
    desk.answering("campaign reinforce 1 Baker --ask", "7\nq\n");
    assert_eq!(desk.read("campaign.json"), saved);
    let newer = saved.replacen("\"version\": 1", "\"version\": 2", 1);
    desk.write("campaign.json", &newer);
    desk.refuses("campaign fight 1", "later Sandtable");
    assert_eq!(desk.read("campaign.json"), newer);
}

#[test]
fn commands_at_once_take_turns() {
    let desk = on_the_eve();
    let before = orders(&desk);
    let children: Vec<_> =
        (0..8).map(|_| desk.command("campaign assign Dagger scout").spawn().unwrap()).collect();
    assert!(children.into_iter().all(|child| child.wait_with_output().unwrap().status.success()));
    assert_eq!(orders(&desk), before + 8);
}

/// A limit on the size of files stops the save partway: with a fatal signal, or else as a full disk does.
#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_during_a_save_loses_nothing() {
    let desk = on_the_eve();
    let saved = desk.read("campaign.json");
    for (trap, status) in [("", None), ("trap '' XFSZ;", Some(1))] {
        let line = format!("{trap} ulimit -c 0; ulimit -f 2; exec \"$0\" campaign fight 1");
        let done = Command::new("sh")
            .args(["-c", &line, env!("CARGO_BIN_EXE_sandtable")])
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        assert_eq!(
            (done.status.code(), done.stdout.len(), desk.read("campaign.json")),
            (status, 0, saved.clone())
        );
    }
    desk.run("campaign fight 1");
}

#[test]
fn a_save_needs_no_other_file_and_version_1_opens_whole() {
    let desk = Desk::new();
    desk.write("mine.toml", "rule_sets.amended.arrival_scale = 60");
    desk.run("campaign new --seed 3 --set house_rules.reinforcement=mine.toml");
    std::fs::remove_file(desk.path("mine.toml")).unwrap();
    assert_eq!(desk.json("campaign reinforce 1")["forces"][0]["odds"]["turn"], 10);

    let saved = std::fs::read_to_string(project("tests/fixtures/v1/campaign.json")).unwrap();
    desk.write("campaign.json", &saved);
    let (status, state) =
        (&desk.json("campaign status")["status"], &serde_json::from_str::<Value>(&saved).unwrap()["state"]);
    for key in ["today", "morale", "support_points", "victory_points"] {
        assert_eq!(status[key], state[key]);
    }
    desk.refuses("campaign study --contracts 5 -o campaign.json", "is a campaign, and would be lost");
    desk.run(&format!("campaign undo {}", orders(&desk) - 1));
    assert_eq!(desk.json("campaign status")["status"]["today"], "3025-01-03");
    for (name, command) in [("starter.toml", "campaign new --force"), ("reinforcement.toml", "odds")] {
        desk.write(name, std::fs::read(project("tests/fixtures/v1").join(name)).unwrap());
        desk.run(&format!("{command} {name}"));
    }
}

#[test]
fn names_stay_text_in_a_campaign_and_a_save() {
    let desk = Desk::with_files();
    desk.run("campaign new --set forces.0.name=<b>A --set sectors.name=<i>S");
    let pages = desk.run("campaign status --format html") + &desk.run("mekhq my.cpnx --format html");
    assert!(
        ["&lt;b&gt;A", "&lt;i&gt;S", "&lt;Sons&gt;"].iter().all(|name| pages.contains(name))
            && !pages.contains("<i>")
    );
    insta::assert_snapshot!("mekhq", desk.run("mekhq my.cpnx"));
    desk.refuses("mekhq my.cpnx -o my.cpnx --format text", "is an input");
}
