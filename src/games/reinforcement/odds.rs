//! A call's exact odds, in the terms by which a player picks a force.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use serde::Serialize;

use super::setup::Call;
use super::terms::CallResult;
use crate::dice::enumerate_rolls;
use crate::game::Silent;

/// Its JSON is a promise: add, but never rename or remove.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CallOdds {
    pub target: Option<i32>,
    /// The support points that it takes. With none in hand, one of them may be a victory point.
    pub cost: i32,
    pub takes_victory_point: bool,
    pub arrived: f64,
    pub delayed: f64,
    pub intercepted: f64,
    pub failed: f64,
    /// The chance of being there by the turn that was asked about. Like the turns, it needs a known speed.
    pub in_time: Option<f64>,
    pub turn: Option<i32>,
    pub delayed_turns: BTreeSet<i32>,
}

impl CallOdds {
    /// The turn after which a force is usually too late to matter.
    pub const USUAL_TURN: i32 = 10;

    /// With no turn to be there `by`, the speed is taken as unknown.
    pub fn of(attempt: &Call, by: Option<i32>) -> Self {
        let mut all = Self {
            target: attempt.target().map(|target| target.total()),
            in_time: by.map(|_| 0.0),
            ..Self::default()
        };
        for (reply, chance) in enumerate_rolls(|dice| attempt.make(dice, &mut Silent)) {
            (all.cost, all.takes_victory_point) = (reply.support_spent, reply.converted);
            *[&mut all.arrived, &mut all.delayed, &mut all.intercepted, &mut all.failed]
                [reply.answer as usize] += chance;
            let Some(by) = by.filter(|_| reply.turn > 0) else { continue };
            all.in_time = all.in_time.map(|so_far| so_far + if reply.turn <= by { chance } else { 0.0 });
            match reply.answer {
                CallResult::Delayed => drop(all.delayed_turns.insert(reply.turn)),
                _ => all.turn = Some(reply.turn),
            }
        }
        all
    }

    /// Best first: the likelier to be in time, then the less likely to be intercepted, then the sooner.
    pub fn rank(&self, other: &Self) -> Ordering {
        let fine = |chance: f64| (chance * 1e9).round() as i64;
        let key = |one: &Self| {
            (-fine(one.in_time.unwrap_or(one.arrived)), fine(one.intercepted), one.turn.unwrap_or(i32::MAX))
        };
        key(self).cmp(&key(other))
    }
}
