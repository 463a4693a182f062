mod choices;
mod corpus;
mod dice;
mod faults;
mod functions;
mod games;
mod inputs;
mod oracle;
mod programs;
mod ready_made;
mod slips;
mod solving;
mod waves;

use super::*;
use crate::dice::{ScriptedDice, Seed};
use crate::odds::{NoProgress, Odds, Sampler};
use serde_json::{Value, json};

/// Small enough for a runaway to meet them at once.
const LIMITS: Limits =
    Limits { operations: 50_000, rounds: 200, states: 20_000, states_with_choices: 20_000 };

fn set_up(script: &str, inputs: Value) -> Result<Arc<dyn AnyGame>> {
    Scripts::new(LIMITS).set_up(
        Source::new("game.rhai", script),
        &Node::from_json("inputs", "", &inputs),
        &[],
    )
}

/// A fight of one round, whose metric is what `body` gives. `top` is on line 2, and `body` on line 3.
fn one_round(top: &str, body: &str) -> String {
    format!(
        r#"metric("result", ""); stop_after(1); fn start() {{ 0 }} fn is_over(fight) {{ false }} fn outcome(fight) {{ #{{ result: fight }} }}
{top} fn one_round(fight) {{
{body}
}}"#
    )
}

/// The outcome and the log.
fn fight(game: &Arc<dyn AnyGame>, dice: &str) -> Result<(Vec<i64>, Vec<String>)> {
    let (mut dice, mut log) = (ScriptedDice::new(dice), Vec::new());
    let mut position = game.clone().begin(&mut dice, &mut |line| log.push(line.text))?;
    while !position.is_over() {
        position = position.next(&mut dice, &mut |line| log.push(line.text))?;
    }
    assert_eq!(dice.left(), [""; 0]);
    Ok((position.outcome(), log))
}

/// The outcome and the log of a seed's first trial.
fn logged_fight(game: &Arc<dyn AnyGame>, seed: u64) -> Result<(Vec<i64>, Vec<String>)> {
    let (mut dice, mut log) = (Seed::new(seed).trial(1), Vec::new());
    let mut position = game.clone().begin(&mut dice, &mut |line| log.push(line.indented()))?;
    while !position.is_over() {
        position = position.next(&mut dice, &mut |line| log.push(line.indented()))?;
    }
    Ok((position.outcome(), log))
}

fn solve(game: &dyn AnyGame) -> Result<Option<Odds>> {
    Ok(Sampler::new(1, &NoProgress).solve(game)?.solved())
}
