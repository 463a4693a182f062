//! A call's exact odds, in the terms by which a player picks a force.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeSet;

use serde::Serialize;

use super::setup::Call;
use super::terms::CallResult;
use crate::dice::{enumerate_rolls, exact_chance};
use crate::game::Silent;

/// Users rely on its JSON: add keys, but never rename or remove one.
#[derive(Clone, Debug, Default, Serialize)]
pub struct CallOdds {
    /// The check's target number, if there is a check.
    pub target: Option<i32>,
    /// The same, term by term.
    pub target_sum: Option<String>,
    /// The support points that it takes. With none in hand, one of them may be a victory point.
    pub cost: i32,
    pub takes_victory_point: bool,
    /// This and the next three are the chances of each result.
    pub arrived: f64,
    pub delayed: f64,
    pub intercepted: f64,
    pub failed: f64,
    /// The chance of being there by the turn that was asked about. Like the turns, it needs a known speed.
    pub in_time: Option<f64>,
    /// The turn on which it arrives if it is not delayed.
    pub turn: Option<i32>,
    /// The turns on which it may arrive if it is.
    pub delayed_turns: BTreeSet<i32>,
}

/// The chance of each result of the check alone. Users rely on its JSON too.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct CheckOdds {
    pub passed: f64,
    pub missed: f64,
    pub critical_failure: f64,
}

impl Call {
    /// `None` if there is no check that can be made.
    pub fn check_odds(&self, rolls_twice: bool) -> Option<CheckOdds> {
        let target = self.target()?.total();
        let mut odds = CheckOdds::default();
        for (passes, chance) in
            enumerate_rolls(|dice| self.roll_check(target, rolls_twice, dice, &mut Silent))
        {
            match passes {
                Some(true) => odds.passed += chance,
                Some(false) => odds.missed += chance,
                None => odds.critical_failure += chance,
            }
        }
        Some(odds)
    }
}

impl CallOdds {
    /// The turn after which a force is usually too late to matter.
    pub const USUAL_TURN: i32 = 10;

    /// `by_turn` is the last turn that is in time. Pass `None` if the force's speed is not known.
    pub fn of(call: &Call, by_turn: Option<i32>) -> Self {
        let target = call.target().map(|target| target.total());
        let mut odds = Self { target, target_sum: call.target_text(), ..Self::default() };
        let (mut in_time, mut not_in_time) = (0.0, 0.0);
        for (outcome, chance) in enumerate_rolls(|dice| call.make(dice, &mut Silent)) {
            // The payment comes before any roll, so it is the same in every outcome.
            odds.cost = outcome.support_spent;
            odds.takes_victory_point = outcome.converted;
            match outcome.result {
                CallResult::Arrived => odds.arrived += chance,
                CallResult::Delayed => odds.delayed += chance,
                CallResult::Intercepted => odds.intercepted += chance,
                CallResult::Failed => odds.failed += chance,
            }
            if by_turn.is_some_and(|by_turn| (1..=by_turn).contains(&outcome.turn)) {
                in_time += chance;
            } else {
                not_in_time += chance;
            }
            if by_turn.is_some() && outcome.turn > 0 {
                if outcome.result == CallResult::Delayed {
                    odds.delayed_turns.insert(outcome.turn);
                } else {
                    odds.turn = Some(outcome.turn);
                }
            }
        }
        odds.in_time = by_turn.map(|_| exact_chance(in_time, not_in_time));
        let total = odds.arrived + odds.delayed + odds.intercepted + odds.failed;
        for chance in [&mut odds.arrived, &mut odds.delayed, &mut odds.intercepted, &mut odds.failed] {
            *chance = exact_chance(*chance, total - *chance);
        }
        odds
    }

    /// Best first: the likelier to be in time, then the less likely to be intercepted, then the sooner.
    pub fn rank(&self, other: &Self) -> Ordering {
        // Chances that differ only by floating-point error must tie.
        let billionths = |chance: f64| (chance * 1e9).round() as i64;
        let key = |odds: &Self| {
            let in_time = odds.in_time.unwrap_or(odds.arrived);
            (Reverse(billionths(in_time)), billionths(odds.intercepted), odds.turn.unwrap_or(i32::MAX))
        };
        key(self).cmp(&key(other))
    }
}
