//! Scripts as users have written and stored them, with their odds, logs and errors pinned.

use std::fmt::Write;

use expect_test::expect_file;
use itertools::Itertools;

use super::*;

fn behaviour(script: &str) -> Result<String> {
    let game = set_up(script, json!({}))?;
    let mut text = logged_fight(&game, 1)?.1.join("\n");
    for (metric, distribution) in solve(&*game)?.expect("it is small").metrics {
        let chances =
            distribution.shares().map(|(value, chance)| format!("{} {chance:.10}", metric.spell(value)));
        write!(text, "\n{}: {}", metric.name, chances.format(", ")).unwrap();
    }
    Ok(text)
}

fn report<'a>(scripts: impl Iterator<Item = (&'a str, String)>) -> String {
    let case = |(name, script): (_, String)| {
        format!("> {name}\n{}\n", behaviour(&script).unwrap_or_else(|error| error.to_string()))
    };
    scripts.map(case).join("\n")
}

#[test]
fn rounds_of_one_line_keep_their_behaviour() {
    let scripts = include_str!("corpus/rounds.txt").lines().map(|body| (body, one_round("", body)));
    expect_file!["corpus/rounds.expected.txt"].assert_eq(&report(scripts));
}

#[test]
fn whole_games_keep_their_behaviour() {
    let games = [
        ("axis-and-allies", include_str!("corpus/axis-and-allies.rhai")),
        ("bomber-raid", include_str!("corpus/bomber-raid.rhai")),
        ("risk", include_str!("corpus/risk.rhai")),
        ("script", include_str!("corpus/script.rhai")),
        ("space-battle", include_str!("corpus/space-battle.rhai")),
    ];
    let scripts = games.into_iter().map(|(name, script)| (name, script.to_owned()));
    expect_file!["corpus/games.expected.txt"].assert_eq(&report(scripts));
}
