//! Fights and their odds. A fight is replayed from its seed and its orders each time, which makes undo a
//! matter of dropping the last order.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{CallContext, setups};
use crate::analysis::{self, NamedScenario};
use crate::dice::Seed;
use crate::game::board::Board;
use crate::game::{AnyGame, Line, Metric, MetricRole, Position, SolveBudget};
use crate::input::{Error, Result};
use crate::odds::{Luck, Odds, SampleSize, Sampler};
use crate::report::{self, Block, Charts, fight, html, json};
use crate::text::capital;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fight {
    pub setup: Value,
    pub seed: u64,
    /// `next` fights a round, and `run` fights to the end. Any other is the game's own.
    pub orders: Vec<String>,
    /// How it stood when it was fought. Another release may fight the same seed otherwise.
    #[cfg_attr(test, ts(optional))]
    pub seen: Option<Seen>,
}

type Seen = BTreeMap<String, i64>;

impl Fight {
    pub fn has_drifted(&self, metrics: &[Metric], outcome: &[i64]) -> bool {
        let was = |metric: &Metric| self.seen.as_ref()?.get(&metric.name);
        metrics.iter().zip(outcome).any(|(metric, now)| was(metric).is_some_and(|was| was != now))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figure {
    name: String,
    heading: String,
    text: String,
    /// None for a word.
    number: Option<i64>,
    /// Whether it is worth a mention.
    is_told: bool,
    is_loss: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fought {
    summary: String,
    outcome: Vec<Figure>,
    verdict: String,
    /// To read aloud.
    story: Option<String>,
    luck: Option<String>,
    /// As HTML.
    log: String,
    /// The table at the start and after each of the last order's rounds.
    boards: Vec<Board>,
    rounds: u32,
    is_over: bool,
    can_go_on: bool,
    seen: Seen,
    warnings: Vec<String>,
}

pub struct Replay {
    pub position: Box<dyn Position>,
    log: Vec<Line>,
    boards: Vec<Board>,
    rounds: u32,
}

pub fn replay(game: &Arc<dyn AnyGame>, seed: u64, orders: &[String]) -> Result<Replay> {
    /// Only the last rounds are kept for looking back at.
    const BOARDS: usize = 4;
    let (mut dice, mut log, mut rounds) = (Seed::new(seed).trial(1), Vec::new(), 0);
    let placed = |error: Error| error.in_trial(seed, 1);
    let mut write = |line| log.push(line);
    let mut positions = vec![game.clone().begin(&mut dice, &mut write).map_err(placed)?];
    for order in orders {
        positions.drain(..positions.len() - 1);
        loop {
            let now = &positions[positions.len() - 1];
            let next = match order.as_str() {
                "run" if now.is_over() => break,
                "next" if !now.can_go_on() => return Err(Error::new("the fight is over")),
                "run" | "next" => now.next(&mut dice, &mut write).map_err(placed)?,
                _ => now.after_order(order, &mut dice, &mut write)?,
            };
            rounds += u32::from(order == "run" || order == "next");
            positions.push(next);
            positions.drain(..positions.len().saturating_sub(BOARDS));
            if order != "run" {
                break;
            }
        }
    }
    let boards = positions.iter().filter_map(|position| position.board()).collect();
    Ok(Replay { position: positions.swap_remove(positions.len() - 1), log, boards, rounds })
}

pub fn fight(asked: Fight, context: &CallContext) -> Result<Fought> {
    const DRIFT: &str = "This was first fought in another version of Sandtable, where it came out otherwise.";
    let (scenario, seed, orders) = (setups::scenario(&asked.setup, context)?, asked.seed, &asked.orders);
    let (game, metrics) = (&*scenario.game, scenario.game.metrics());
    let Replay { position, log, boards, rounds } = replay(&scenario.game, seed, orders)?;
    let (outcome, is_over) = (position.outcome(), position.is_over());
    let is_untouched = is_over && orders.iter().all(|order| order == "run" || order == "next");
    let luck = is_untouched.then(|| Luck::of(outcome[0], game, seed)).transpose()?;
    let figure = |(metric, &value): (&Metric, &i64)| Figure {
        name: metric.name.clone(),
        heading: metric.heading.clone(),
        text: capital(&metric.show(value)),
        number: metric.is_number().then_some(value),
        is_told: value != 0 || !metric.is_number(),
        is_loss: metric.role == MetricRole::Loss,
    };
    let seen = metrics.iter().zip(&outcome).filter(|(metric, _)| !metric.is_minor);
    Ok(Fought {
        seen: seen.map(|(metric, &value)| (metric.name.clone(), value)).collect(),
        warnings: asked.has_drifted(metrics, &outcome).then(|| DRIFT.to_owned()).into_iter().collect(),
        summary: scenario.summary(),
        outcome: metrics.iter().zip(&outcome).map(figure).collect(),
        verdict: fight::outcome(metrics.iter().zip(outcome)),
        story: position.account().filter(|_| is_over).map(|account| account.story),
        luck: luck.map(|luck| fight::luck(&metrics[0], &luck, game.noun())),
        log: html::fragment(
            &fight::log(&log).into_iter().chain(fight::curves(&log).map(Block::Curves)).collect_vec(),
        ),
        boards,
        rounds,
        is_over,
        can_go_on: position.can_go_on(),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    fight: Fight,
    /// Whether the odds are from where the orders leave the fight, or from before its first roll.
    is_begun: bool,
    /// A set-up to hold it against.
    other: Option<Value>,
    trials: u64,
    /// Whether to wait for exact odds that take long.
    is_patient: bool,
    /// About how many bars a chart has room for.
    bins: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Answer {
    /// As HTML.
    report: String,
    /// The chance of each word of the first metric, if it has words.
    chances: Vec<(String, f64)>,
    /// The rest in a line.
    expected: String,
    is_exact: bool,
    /// As the command gives it.
    json: Value,
}

pub fn odds(
    Question { fight, is_begun, other, trials, is_patient, bins }: Question,
    context: &CallContext,
) -> Result<Answer> {
    let scenario = setups::scenario(&fight.setup, context)?;
    let budget = if is_patient { SolveBudget::Full } else { SolveBudget::Brief };
    let (game, sampler, size) =
        (&*scenario.game, Sampler { budget, ..context.sampler(fight.seed) }, SampleSize::Trials(trials));
    let metrics = game.metrics().iter().positions(|metric| !metric.is_minor).take(3).collect_vec();
    let charts = Charts { metrics, bins: bins.clamp(4, 40), has_words: other.is_some() };
    let answer = |odds: &Odds, mut blocks: Vec<Block>, json| {
        // The charts lead, since they are what a small screen has room for.
        blocks.sort_by_key(|block| !matches!(block, Block::Histogram(_)));
        let (metric, all) = odds.headline();
        let chances = (0..metric.words.len() as i64)
            .map(|word| (capital(&metric.show(word)), all.chance(|value| value == word).value));
        Answer {
            report: html::fragment(&blocks),
            chances: chances.collect(),
            expected: fight::expected(odds, 2),
            is_exact: odds.is_exact(),
            json,
        }
    };
    if let Some(other) = other {
        let contender = |name: &str, scenario| NamedScenario { name: name.to_owned(), scenario };
        let pair =
            [contender("Pinned", setups::scenario(&other, context)?), contender("Present", scenario.clone())];
        let comparison = analysis::compare(&pair, sampler, size, true)?;
        let blocks = report::compare::document(&pair, &comparison, &charts).blocks;
        return Ok(answer(&comparison.odds[1], blocks, json::comparison(&pair, &comparison)));
    }
    let odds = match is_begun {
        false => sampler.best(game, size)?,
        true => sampler.best(&*replay(&scenario.game, fight.seed, &fight.orders)?.position, size)?,
    };
    let blocks = report::odds::document(&(&scenario).into(), &odds, &charts, None).blocks;
    Ok(answer(&odds, blocks, json::odds(&(&scenario).into(), &odds)))
}
