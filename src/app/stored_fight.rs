//! A fight as the app stores it: a set-up, a seed and a list of orders. Each call replays the fight from
//! these, so the app can undo an order by dropping it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::dice::{Choice, Seed};
use crate::game::{Metric, Position};

/// The order that fights one round.
pub const NEXT: &str = "next";
/// The order that fights to the end.
pub const RUN: &str = "run";
/// The verb of the order that gives the player a side's choices. It counts only before all other orders.
const PLAY: &str = "play";
/// The order that fights to the end, and leaves the player's choices to the game's own play.
pub const FINISH: &str = "finish";
/// The verb of the order that answers a choice.
const CHOOSE: &str = "choose";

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
    /// That of the map which a war is fought on.
    #[cfg_attr(test, ts(optional))]
    pub checksum: Option<u32>,
    /// Whether the player has just given the last order. It is not stored.
    #[cfg_attr(test, ts(optional))]
    pub has_new_order: Option<bool>,
}

pub type ValuesByMetric = BTreeMap<String, i64>;

fn verb(order: &str) -> &str {
    order.split(' ').next().unwrap_or_default()
}

/// It has the option's place and its name, so that it fits no choice whose options have changed.
pub fn order_to_choose(choice: &Choice, option: usize) -> String {
    format!("{CHOOSE} {} {}", option + 1, choice.options[option].name)
}

pub fn is_answer(order: &str) -> bool {
    verb(order) == CHOOSE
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
    pub fn is_left_over(&self, index: usize, position: &dyn Position) -> bool {
        let is_just_given = self.has_new_order == Some(true) && index + 1 == self.orders.len();
        if position.can_go_on() || is_just_given {
            return false;
        }
        let order = &self.orders[index];
        let dice = &mut Seed::new(self.seed).trial(1);
        order == NEXT
            || order != RUN && order != FINISH && position.after_order(order, dice, &mut |_| {}).is_err()
    }

    /// The sides whose choices the player makes. Each has one of the first orders.
    pub fn sides_played(&self) -> Vec<&str> {
        self.orders.iter().map_while(|order| order.strip_prefix(PLAY)?.strip_prefix(' ')).collect()
    }
}
