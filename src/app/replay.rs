//! A fight as the app stores it: a set-up, a seed and a list of orders. Each call replays the fight from
//! these, so the app can undo an order by dropping it.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::replay_dice::{CHOOSE, OpenChoice, ReplayDice};
use crate::dice::{MadeChoice, Seed};
use crate::game::board::Board;
use crate::game::{AnyGame, Line, Metric, Position};
use crate::input::{Error, Result};

/// The order that fights one round.
pub const NEXT: &str = "next";
/// The order that fights to the end.
const RUN: &str = "run";
/// The verb of the order that gives the player a side's choices. It counts only before all other orders.
const PLAY: &str = "play";
/// The order that fights to the end, and leaves the player's choices to the game's own play.
const FINISH: &str = "finish";
/// How many of the latest boards a player can look back at.
const BOARDS_KEPT: usize = 4;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoredFight {
    pub setup: Value,
    pub seed: u64,
    /// `next` fights a round, and `run` fights to the end. `play SIDE` stops the fight at that side's choices,
    /// `choose` answers one, and `finish` leaves the rest to the game. Any other is the game's own.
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
    /// With an open choice, it is from before that choice's round.
    pub position: Box<dyn Position>,
    pub log: Vec<Line>,
    /// From before the last order, and from after each of its rounds.
    pub boards: Vec<Board>,
    pub rounds: u32,
    pub made: Vec<MadeChoice>,
    /// Where in the log the last of those was made.
    pub log_length_at_last_choice: usize,
    /// The fight and its log stop there.
    pub open: Option<OpenChoice>,
}

fn verb(order: &str) -> &str {
    order.split(' ').next().unwrap_or_default()
}

fn side_to_play(order: &str) -> Option<&str> {
    order.strip_prefix(PLAY)?.strip_prefix(' ')
}

impl StoredFight {
    /// Whether the fight now has another outcome than when it was stored.
    pub fn outcome_has_changed(&self, metrics: &[Metric], outcome: &[i64]) -> bool {
        let stored = |metric: &Metric| self.seen.as_ref()?.get(&metric.name);
        metrics.iter().zip(outcome).any(|(metric, now)| stored(metric).is_some_and(|stored| stored != now))
    }

    /// Whether the player has changed the fight, and not only fought its rounds and made its choices.
    pub fn is_overruled(&self) -> bool {
        self.orders.iter().any(|order| ![NEXT, RUN, PLAY, CHOOSE, FINISH].contains(&verb(order)))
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
        order == NEXT
            || order != RUN && order != FINISH && position.after_order(order, dice, &mut |_| {}).is_err()
    }

    /// Gives the dice the `choose` orders that follow the order at this index, which answer the choices that it meets.
    fn prepare_answers<'a>(&'a self, index: usize, dice: &mut ReplayDice<'a>) {
        let later = self.orders.iter().map(String::as_str).enumerate().skip(index + 1);
        dice.answers = later.take_while(|(_, order)| verb(order) == CHOOSE).collect();
        let is_last = index + 1 + dice.answers.len() >= self.orders.len();
        dice.waits = is_last && self.orders.get(index).is_none_or(|order| order != FINISH);
    }

    /// `game` is the one that the set-up gives.
    pub fn replay(&self, game: &Arc<dyn AnyGame>) -> Result<Replay> {
        let log = RefCell::new(Vec::new());
        let mut write = |line| log.borrow_mut().push(line);
        let with_trial = |error: Error| error.in_trial(self.seed, 1);
        let sides: Vec<&str> = self.orders.iter().map_while(|order| side_to_play(order)).collect();
        let first_order = sides.len();
        let mut dice = ReplayDice::new(Seed::new(self.seed).trial(1), sides, &log);

        // A choice before the first round counts as one that the first order meets.
        self.prepare_answers(first_order, &mut dice);
        let mut position = game.clone().begin(&mut dice, &mut write).map_err(with_trial)?;
        let mut earlier = VecDeque::new();
        let mut rounds = 0;
        for (index, order) in self.orders.iter().enumerate().skip(first_order) {
            if dice.open.is_some() || verb(order) == CHOOSE || self.is_left_over(index, &*position) {
                continue;
            }
            if index > first_order {
                self.prepare_answers(index, &mut dice);
            }
            earlier.clear();
            let runs = order == RUN || order == FINISH;
            while !(runs && position.is_over()) {
                let is_round = runs || order == NEXT;
                let next = match is_round {
                    true if !runs && !position.can_go_on() => return Err(Error::new("the fight is over")),
                    true => position.next(&mut dice, &mut write).map_err(with_trial),
                    false => position.after_order(order, &mut dice, &mut write),
                };
                if dice.open.is_some() {
                    break;
                }
                rounds += u32::from(is_round);
                earlier.push_back(std::mem::replace(&mut position, next?));
                if earlier.len() == BOARDS_KEPT {
                    earlier.pop_front();
                }
                if !runs {
                    break;
                }
            }
        }
        let boards = earlier.iter().chain([&position]).filter_map(|position| position.board()).collect();
        let ReplayDice { made, log_length_at_last_choice, open, .. } = dice;
        let mut log = log.take();
        log.truncate(open.as_ref().map_or(usize::MAX, |open| open.log_length));
        Ok(Replay { position, log, boards, rounds, made, log_length_at_last_choice, open })
    }
}
