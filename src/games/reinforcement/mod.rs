//! A call for reinforcements, as in MekHQ's StratCon.

mod about;
mod advice;
mod call;
mod card;
mod numbers;
mod odds;
mod setup;
mod speed;
mod story;
mod terms;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock, OnceLock};

pub use advice::with_each_payment;
pub use card::Payment;
use numbers::{CallOptions, Numbers};
pub use numbers::{CallRules, small};
pub use odds::{CallOdds, CheckOdds};
pub use setup::{Administration, CALL_KEYS, Call, POINT_LIMIT, RuleKeys, Situation, Tactics, UnitKeys};
pub use speed::{Unit, speed};
pub use terms::{CallOutcome, CallResult, Morale, Rights, Role, Skill};

use crate::dice::Dice;
use crate::game::{Game, GameKind, Level, Log};
use crate::input::{Source, parse};
use crate::keys;

const RULES_FILE: &str = include_str!("../../../rules/reinforcement.toml");

pub static KIND: GameKind = GameKind {
    name: "reinforcement",
    rules_file: RULES_FILE,
    numbers: LazyLock::new(|| {
        parse(Source::new("the reinforcement rules", RULES_FILE)).expect("the built-in rules parse")
    }),
    rules_keys: keys::rules_keys::<Numbers, CallOptions>,
    keys: LazyLock::new(|| [&CALL_KEYS[..], &card::SIDES.keys()].concat()),
    axes: OnceLock::new(),
    set_up: |scenario, numbers| Ok(Arc::new(Call::read(scenario, numbers)?)),
};

impl Game for Call {
    /// `None` until the call has been made.
    type State = Option<CallOutcome>;

    fn start(&self, _: &mut impl Dice, _: &mut impl Log) -> Option<CallOutcome> {
        None
    }

    fn step(&self, state: &mut Option<CallOutcome>, dice: &mut impl Dice, log: &mut impl Log) {
        log.write(|| Level::Heading.line("The call"));
        *state = Some(self.make(dice, log));
    }

    fn is_over(&self, state: &Option<CallOutcome>) -> bool {
        state.is_some()
    }

    fn outcome(&self, state: &Option<CallOutcome>, values: &mut [i64]) {
        let CallOutcome { result, turn, support_spent, fatigue, .. } = state.unwrap_or(CallOutcome::NONE);
        values.copy_from_slice(&[result as i64, turn.into(), support_spent.into(), fatigue.into()]);
    }
}
