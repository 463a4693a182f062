//! What fits the command into a user's shell and editor.

use super::*;

#[test]
fn each_command_shows_an_example_in_its_help_and_is_completed() {
    let desk = Desk::new();
    let (help, completions) = (desk.run("--help"), desk.run("completions bash"));
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.len() > 10 && completions.contains("wolfpack") && completions.contains("percentile"));
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        let help = desk.run(&format!("{command} --help"));
        assert!(help.split_once("Example").unwrap().1.contains(&format!("sandtable {command}")), "{command}");
        assert!(completions.contains(&format!("sandtable,{command})")), "{command}");
    }
}

#[test]
fn no_color_outranks_a_terminal_that_wants_colour() {
    let desk = Desk::new();
    for line in ["resolve convoy --seed 5", "odds convoy --set skiper=1", "--help"] {
        let has_colour = |no_color| {
            let done =
                desk.command(line).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
            [done.stdout, done.stderr].concat().contains(&0x1b)
        };
        assert!(has_colour("") && !has_colour("1"), "{line}");
    }
}

#[test]
fn a_scripts_schema_has_its_inputs_and_a_file_may_name_it() {
    let desk = Desk::new();
    desk.run("schema risk -o risk.schema.json");
    let schema: Value = serde_json::from_str(&desk.read("risk.schema.json")).unwrap();
    assert_eq!(schema["properties"]["attackers"]["maximum"], 1000);
    desk.write("fight.json", r#"{"$schema": "risk.schema.json", "game": "risk", "attackers": 3}"#);
    assert_eq!(desk.json("odds fight.json")["metrics"], desk.json("odds risk --set attackers=3")["metrics"]);
    desk.refuses("schema convoi", "convoy");
}
