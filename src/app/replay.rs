//! A fight as the app stores it: a set-up, a seed and a list of orders. Each call replays the fight from
//! these, so the app can undo an order by dropping it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use crate::dice::Seed;
use crate::game::board::Board;
use crate::game::{AnyGame, Line, Metric, Position};
use crate::input::{Error, Result};

/// The order that fights one round.
const NEXT: &str = "next";
/// The order that fights to the end.
const RUN: &str = "run";
/// How many of the latest boards a player can look back at.
const BOARDS_KEPT: usize = 4;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredFight {
    pub setup: Value,
    pub seed: u64,
    /// `next` fights a round, and `run` fights to the end. Any other is the game's own.
    pub orders: Vec<String>,
    /// Its outcome when it was first fought. Another release may give the same seed another one.
    #[cfg_attr(test, ts(optional))]
    pub seen: Option<ValuesByMetric>,
    /// Whether the player has just given the last order. It is not stored.
    #[cfg_attr(test, ts(optional))]
    pub has_new_order: Option<bool>,
}

pub type ValuesByMetric = BTreeMap<String, i64>;

pub struct Replay {
    pub position: Box<dyn Position>,
    pub log: Vec<Line>,
    /// From before the last order, and from after each of its rounds.
    pub boards: Vec<Board>,
    pub rounds: u32,
}

impl StoredFight {
    /// Whether the fight now has another outcome than when it was stored.
    pub fn outcome_has_changed(&self, metrics: &[Metric], outcome: &[i64]) -> bool {
        let stored = |metric: &Metric| self.seen.as_ref()?.get(&metric.name);
        metrics.iter().zip(outcome).any(|(metric, now)| stored(metric).is_some_and(|stored| stored != now))
    }

    /// Whether the player has changed the fight, and not only fought its rounds.
    pub fn is_overruled(&self) -> bool {
        self.orders.iter().any(|order| order != NEXT && order != RUN)
    }

    /// Whether the order at this index no longer applies. With another seed or in another release, a fight
    /// may be decided sooner, and must still open. An order that has just been given is refused instead.
    fn is_left_over(&self, index: usize, position: &dyn Position) -> bool {
        let is_just_given = self.has_new_order == Some(true) && index + 1 == self.orders.len();
        if position.can_go_on() || is_just_given {
            return false;
        }
        let order = &self.orders[index];
        let dice = &mut Seed::new(self.seed).trial(1);
        order == NEXT || order != RUN && position.after_order(order, dice, &mut |_| {}).is_err()
    }

    /// `game` is the one that the set-up gives.
    pub fn replay(&self, game: &Arc<dyn AnyGame>) -> Result<Replay> {
        let mut dice = Seed::new(self.seed).trial(1);
        let with_trial = |error: Error| error.in_trial(self.seed, 1);
        let mut log = Vec::new();
        let mut write = |line| log.push(line);

        let mut position = game.clone().begin(&mut dice, &mut write).map_err(with_trial)?;
        let mut earlier = VecDeque::new();
        let mut rounds = 0;
        for (index, order) in self.orders.iter().enumerate() {
            if self.is_left_over(index, &*position) {
                continue;
            }
            earlier.clear();
            loop {
                let next = match order.as_str() {
                    RUN if position.is_over() => break,
                    NEXT if !position.can_go_on() => return Err(Error::new("the fight is over")),
                    RUN | NEXT => {
                        rounds += 1;
                        position.next(&mut dice, &mut write).map_err(with_trial)?
                    }
                    _ => position.after_order(order, &mut dice, &mut write)?,
                };
                earlier.push_back(std::mem::replace(&mut position, next));
                if earlier.len() == BOARDS_KEPT {
                    earlier.pop_front();
                }
                if order != RUN {
                    break;
                }
            }
        }
        let boards = earlier.iter().chain([&position]).filter_map(|position| position.board()).collect();
        Ok(Replay { position, log, boards, rounds })
    }
}
