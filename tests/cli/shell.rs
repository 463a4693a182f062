//! Help, completions, colours and schemas: how the command works with a user's shell and editor.

use super::*;

#[test]
fn each_command_shows_an_example_in_its_help_and_is_completed() {
    let folder = TestFolder::new();
    let (help, completions) = (folder.run("--help"), folder.run("completions bash"));
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.len() > 10 && completions.contains("wolfpack") && completions.contains("percentile"));
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        let help = folder.run(&format!("{command} --help"));
        assert!(help.split_once("Example").unwrap().1.contains(&format!("sandtable {command}")), "{command}");
        assert!(completions.contains(&format!("sandtable,{command})")), "{command}");
    }
}

#[test]
fn no_color_overrides_clicolor_force() {
    let folder = TestFolder::new();
    for line in ["resolve convoy --seed 5", "odds convoy --set skiper=1", "--help"] {
        let has_colour = |no_color| {
            let finished =
                folder.command(line).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
            [finished.stdout, finished.stderr].concat().contains(&0x1b)
        };
        assert!(has_colour("") && !has_colour("1"), "{line}");
    }
}

#[test]
fn a_scripts_schema_has_its_inputs_and_a_file_may_name_it() {
    let folder = TestFolder::new();
    folder.run("schema risk -o risk.schema.json");
    let schema: Value = serde_json::from_str(&folder.read("risk.schema.json")).unwrap();
    assert_eq!(schema["properties"]["attackers"]["maximum"], 1000);
    folder.write("fight.json", r#"{"$schema": "risk.schema.json", "game": "risk", "attackers": 3}"#);
    assert_eq!(
        folder.json("odds fight.json")["metrics"],
        folder.json("odds risk --set attackers=3")["metrics"]
    );
    folder.assert_refused("schema convoi", "convoy");
}

#[test]
fn the_schemas_of_house_rules_are_named_in_the_help() {
    let folder = TestFolder::new();
    let help = folder.run("schema --help");
    for name in ["convoy-rules", "battle-rules", "reinforcement-rules", "campaign-rules"] {
        assert!(
            help.contains(name) && folder.run(&format!("schema {name}")).contains("house rules"),
            "{name}"
        );
    }
}

#[test]
fn a_word_that_is_no_command_gets_the_one_that_was_meant() {
    let folder = TestFolder::new();
    folder.assert_refused("fight convoy", "'resolve', 'map fight', 'war fight', 'campaign fight'");
    folder.assert_refused("advance", "'campaign advance'");
    folder.assert_refused("resolv convoy", "'resolve'");
}

#[cfg(unix)]
#[test]
fn the_command_in_a_hint_runs_as_it_is_printed() {
    let folder = TestFolder::new();
    let errors = folder.run_with_input("campaign new -f \"Ann's camp.json\"", "").errors;
    let hinted = errors.split('`').nth(1).unwrap().strip_prefix("sandtable ").unwrap();
    assert!(folder.run(hinted).contains("Support points"), "{hinted}");
}
