//! What reports and errors must not show: the user's folders, and files that a stranger's scenario names.

use super::*;

#[test]
fn a_report_names_files_without_their_folders() {
    let folder = TestFolder::with_map_and_save();
    let path = |name: &str| shlex::try_quote(folder.path(name).to_str().unwrap()).unwrap().into_owned();
    folder.write("secret/house.toml", "promotion.tons = 30");
    folder.write("secret/duel.rhai", folder.run("new risk"));
    folder.write("secret/world.map", folder.read("world.map"));
    folder.write("secret/runs.csv", "hits\n1\n2\n1\n");
    let named = format!("house_rules = '{}'\n", folder.path("secret/house.toml").display());
    folder.write("secret/attack.toml", named + &folder.run("new loners").replacen("title =", "#", 1));
    let (house, attack) = (path("secret/house.toml"), path("secret/attack.toml"));
    for (line, name) in [
        (format!("resolve {attack}"), "house.toml"),
        (format!("odds loners --trials 10 --set house_rules={house}"), "house.toml"),
        (format!("compare loners --trials 10 --vary house_rules=none,{house}"), "house.toml"),
        (format!("compare loners {attack} --trials 10"), "attack.toml"),
        (format!("tables loners --trials 100 --vary house_rules=none,{house}"), "house.toml"),
        (format!("resolve {}", path("secret/duel.rhai")), "duel"),
        (format!("tables {}", path("secret/runs.csv")), "hits"),
        (format!("odds {}", path("secret/runs.csv")), "hits"),
        (format!("map fight {} --attacker 1:0 --defender 3:0", path("secret/world.map")), "Stonegate"),
    ] {
        folder.run(&format!("{line} -o a.html -o a.json -o a.md -o a.txt"));
        for report in ["a.html", "a.json", "a.md", "a.txt"].map(|name| folder.read(name)) {
            assert!(!report.contains("secret") && report.contains(name), "{line}: {report}");
        }
    }
    assert!(!folder.run(&format!("resolve loners --set house_rules={house}")).contains("secret"));

    folder.write("other/house.toml", "promotion.tons = 10");
    let both =
        folder.json(&format!("compare loners --trials 10 --vary house_rules={house},other/house.toml"));
    assert_eq!(both["scenarios"][1]["name"], "house_rules=other/house.toml");
}

#[test]
fn no_error_quotes_a_file_from_outside_the_folder_of_the_one_that_names_it() {
    let folder = TestFolder::new();
    let scenario = folder.run("new loners");
    let starter = folder.run("new campaign");
    for content in [
        &b"my hunter2"[..],
        b"key = hunter2",
        b"hunter2 = 1",
        b"promotion.tons = 'hunter2'",
        b"hunter2 \xff.",
        b"{\"hunter2\" 1}",
    ] {
        folder.write("private.txt", content);
        folder.write("private.rhai", content);
        for (command, file) in [
            ("odds", format!("house_rules = '../private.txt'\n{scenario}")),
            ("odds", format!("house_rules = '{}'\n{scenario}", folder.path("private.txt").display())),
            (
                "odds --set house_rules.promotion.ships=2",
                format!("house_rules = '../private.txt'\n{scenario}"),
            ),
            ("tables --vary skipper=0,1", format!("house_rules = '../private.txt'\n{scenario}")),
            ("odds", "game = '../private.rhai'".to_owned()),
            ("tables", "scenario = '../private.txt'".to_owned()),
            ("tables", "scenario = '../private.rhai'".to_owned()),
            ("tables", "scenario = 'loners'\nvary.house_rules = ['../private.txt']".to_owned()),
            ("campaign new", format!("house_rules.battle = '../private.txt'\n{starter}")),
        ] {
            folder.write("theirs/file.toml", &file);
            let result = folder.run_with_input(&format!("{command} theirs/file.toml"), "");
            assert_eq!(result.status, Some(2), "{file}");
            assert!(
                result.errors.contains("private.") && !result.errors.contains("hunter2"),
                "{}",
                result.errors
            );
        }
    }
}

#[test]
fn a_file_that_the_user_names_or_that_lies_inside_is_quoted_and_good_rules_work_from_anywhere() {
    let folder = TestFolder::new();
    let naming = |rules: &str| format!("house_rules = '{rules}'\n{}", folder.run("new loners"));
    folder.write("slip.toml", "promotion.tons = 'lots'");
    folder.write("games/rules/slip.toml", folder.read("slip.toml"));
    folder.write("games/attack.toml", naming("rules/slip.toml"));
    folder.assert_refused("resolve games/attack.toml", "cannot be `lots`");
    folder.assert_refused("resolve games/attack.toml --set house_rules=slip.toml", "cannot be `lots`");
    folder.write("house.toml", "promotion.tons = 30");
    folder.write("games/attack.toml", naming("../house.toml"));
    assert!(folder.run("resolve games/attack.toml").contains("(house.toml)"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../slip.toml", folder.path("games/link.toml")).unwrap();
        folder.write("games/attack.toml", naming("link.toml"));
        folder.assert_refused("resolve games/attack.toml", "is not shown");
    }
}
