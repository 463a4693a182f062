//! Files of the wrong kind, and saves that have been edited.

use super::*;

#[test]
fn a_file_of_the_wrong_kind_is_named_with_the_command_that_takes_it() {
    let folder = TestFolder::with_map_and_save();
    for line in [
        "new loners -o attack.toml",
        "new risk -o duel.rhai",
        "rules convoy -o house.toml",
        "new campaign -o start.toml",
        "campaign new",
        "new flotilla -o boats.toml",
        "flotilla new",
        "tables loners --trials 100 -o tables.json",
        "odds loners --trials 10 -o runs.csv -o odds.json",
    ] {
        folder.run(line);
    }
    folder.write("booklet.toml", "scenario = 'loners'");
    folder.write("saves/a", "");
    folder.write("large", folder.read("world.map") + &" ".repeat(5 << 20));
    // Each file, what it is, who takes it, and the commands below that do so.
    let files: [(&str, &str, &str, &[&str]); 15] = [
        ("world.map", "a map", "sandtable map list", &["map list"]),
        ("large", "a map", "sandtable map list", &["map list"]),
        ("my.cpnx", "a MekHQ save", "sandtable mekhq", &["mekhq", "campaign new"]),
        ("attack.toml", "a scenario", "sandtable resolve", &["resolve", "tables"]),
        ("duel.rhai", "a script", "sandtable resolve", &["resolve", "tables"]),
        ("house.toml", "a file of house rules", "--set house_rules", &["resolve loners --set house_rules="]),
        ("start.toml", "a campaign's starter", "sandtable campaign new", &["campaign new"]),
        ("booklet.toml", "a booklet", "sandtable tables", &["tables"]),
        ("campaign.json", "a campaign", "sandtable campaign status", &["campaign advance -f"]),
        ("boats.toml", "a flotilla's starter", "sandtable flotilla new", &["flotilla new"]),
        ("flotilla.json", "a flotilla", "sandtable flotilla status", &["flotilla advance -f"]),
        ("tables.json", "a file of saved tables", "sandtable roll", &["roll", "tables"]),
        ("runs.csv", "a file of trials", "sandtable tables", &["tables", "tables runs.csv", "flotilla new"]),
        ("odds.json", "a report", "choose", &[]),
        ("saves", "a folder", "a file in it", &[]),
    ];
    let commands = [
        "resolve",
        "tables",
        "tables runs.csv",
        "roll",
        "map list",
        "mekhq",
        "campaign new",
        "campaign advance -f",
        "flotilla new",
        "flotilla advance -f",
        "resolve loners --set house_rules=",
    ];
    for (file, kind, advice, takers) in files {
        for command in commands.iter().filter(|command| !takers.contains(command)) {
            let line = format!("{command} {file}").replace("= ", "=");
            let CommandOutput { status, errors, .. } = folder.run_with_input(&line, "");
            assert!(
                status == Some(2) && errors.contains(&format!("is {kind}, not")) && errors.contains(advice),
                "{line}: {errors}"
            );
        }
    }
}

#[test]
fn an_edited_save_is_explained_without_the_names_of_types() {
    let folder = TestFolder::new();
    folder.run("campaign new --seed 1");
    folder.run("tables loners --trials 100 -o tables.json");
    let (campaign, tables) = (("campaign status -f", "campaign.json"), ("roll", "tables.json"));
    for ((command, file), pointer, value, cause) in [
        (campaign, "/state/support_points", r#""many""#, "should be a whole number"),
        (campaign, "/state/support_points", "1.5", "should be a whole number"),
        (campaign, "/state/support_points", "99999999999", "is too large"),
        (campaign, "/seed", "-1", "should be a whole number of 0 or more"),
        (campaign, "/state", "3", "should be a group of keys"),
        (campaign, "/state", "[]", "cannot be a list of 0"),
        (campaign, "/state/forces", "{}", "should be a list"),
        (tables, "/version", r#""2""#, "damaged: this should be a whole number"),
        (tables, "/pages/0", "7", "should be a group of keys"),
        (tables, "/title", "7", "should be text in quotes"),
    ] {
        let mut saved: Value = serde_json::from_str(&folder.read(file)).unwrap();
        *saved.pointer_mut(pointer).unwrap() = serde_json::from_str(value).unwrap();
        folder.write("edited.json", format!("{saved:#}"));
        folder.assert_refused(&format!("{command} edited.json"), cause);
    }
}
