//! Users' names: how long they may be, and the characters in them that must not reach an output.

use super::*;

const UNPRINTABLE: [char; 4] = ['\u{1b}', '\u{7f}', '\u{9b}', '\u{202e}'];

#[test]
fn no_format_passes_a_control_character_or_a_direction_override() {
    let folder = TestFolder::new();
    let name = format!("a{}b", String::from_iter(UNPRINTABLE));
    folder.write("odd.csv", format!("side,{name},end\n{name},2,{name}\n{name},3,lost\nx,3,lost\nx,3,lost\n"));
    let reports = ["text", "json", "html", "markdown", "latex"];
    for (command, more_formats) in [
        ("odds odd.csv --axis side".to_owned(), &["csv"][..]),
        ("compare odd.csv --axis side".to_owned(), &["csv"]),
        ("tables odd.csv --axis side".to_owned(), &["csv"]),
        ("tables odd.csv --ignore side".to_owned(), &["foundry"]),
        (format!("resolve battle --short --set title={name} --set attackers.0.name={name}"), &[]),
    ] {
        for format in reports.iter().chain(more_formats) {
            let result = folder.run_with_input(&format!("{command} --format {format}"), "");
            assert_eq!(result.status, Some(0), "{command}: {}", result.errors);
            assert!(result.output.contains("202e"), "{command} {format}");
            assert!(!(result.output + &result.errors).contains(UNPRINTABLE), "{command} {format}");
        }
    }
    assert!(folder.json("odds odd.csv --ignore side")["metrics"]["end"]["distribution"][&name].is_number());
    folder.run(&format!("campaign new --set title={name} --file war.json"));
    assert!(!folder.read("war.json").contains(UNPRINTABLE));
}

#[test]
fn a_name_over_the_limit_is_refused_in_every_game() {
    let folder = TestFolder::new();
    let long = "x".repeat(1001);
    folder.write("rules.toml", format!("[roster.{long}]\ntype = 'melee'\npower = 1\n"));
    for command in [
        format!("resolve battle --set attackers.0.name={long}"),
        format!("resolve battle --set attackers.0.state={long}"),
        "resolve battle --set house_rules=rules.toml".to_owned(),
        format!("resolve convoy --set name={long}"),
        format!("resolve reinforcement --set title={long}"),
        format!("campaign new --set forces.0.name={long}"),
    ] {
        folder.assert_refused(&command, "limit of 1,000 characters");
    }
    for declaration in ["title(\"@\");", "metric(\"@\", \"\");", "metric(\"end\", [\"@\"], \"\");"] {
        folder.write("long.rhai", declaration.replace('@', &long));
        folder.assert_refused("odds long.rhai", "limit of 1,000 characters");
    }
    folder.run(&format!("resolve convoy --set name={}", "é".repeat(1000)));
}

#[test]
fn one_long_name_does_not_widen_the_other_rows() {
    let long = "x".repeat(200);
    let report =
        TestFolder::new().run(&format!("resolve battle --short --seed 1 --set attackers.0.name={long}"));
    assert!(report.contains(&long));
    assert!(
        report.lines().filter(|line| !line.contains(&long)).all(|line| line.chars().count() <= 100),
        "{report}"
    );
}
