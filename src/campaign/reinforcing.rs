//! Makes a call for reinforcements, and applies its outcome to the campaign.

use super::state::Arrival;
use super::{CampaignSetup, Play, event};
use crate::dice::{D6, Dice};
use crate::game::{Level, Log, Sum};
use crate::games::reinforcement::{Call, CallOutcome, CallResult, Tactics};

/// Makes a call to the scenario of a `primary` force. Also says whether the battle gains a complication, which is
/// the risk of a force that comes for nothing.
pub fn roll_call(
    setup: &CampaignSetup,
    primary: usize,
    call: &Call,
    dice: &mut impl Dice,
    log: &mut impl Log,
) -> (CallOutcome, bool) {
    let outcome = call.make(dice, log);
    let comes = matches!(outcome.result, CallResult::Arrived | CallResult::Delayed);
    if !comes || outcome.support_spent > 0 {
        return (outcome, false);
    }
    let tactics = if let Tactics::Level(level) = setup.forces[primary].tactics { level } else { 0 };
    let roll = Sum([(dice.total(2, D6, format_args!("a complication")), ""), (tactics, "Tactics")]);
    let gains_one = roll.total() <= setup.numbers.battles.complication_on;
    event(log, || {
        format!("Complication roll {roll}: {}", if gains_one { "the battle gains one" } else { "none" })
    });
    (outcome, gains_one)
}

impl<D: Dice, L: Log> Play<'_, D, L> {
    /// Calls one force to the scenario at this index.
    pub(super) fn make_call(&mut self, index: usize, force: usize, call: &Call) {
        self.log.write(|| Level::Heading.line(format!("The call for {}", self.state.forces[force].name)));
        let primary = self.state.scenarios[index].primary.expect("a call needs a primary force");
        let (outcome, gains_complication) = roll_call(self.setup, primary, call, self.dice, self.log);
        if outcome.converted {
            self.convert_victory_point();
        }
        let state = &mut *self.state;
        state.support_points -= outcome.support_spent;
        state.totals.support_spent += outcome.support_spent as u32;
        state.forces[force].fatigue += outcome.fatigue;
        state.forces[force].edge -= i32::from(outcome.used_edge);
        match outcome.result {
            CallResult::Arrived | CallResult::Delayed => {
                state.forces[force].post = None;
                state.scenarios[index].reinforcements.push(Arrival { force, turn: outcome.turn as u32 });
                state.scenarios[index].complications += u8::from(gains_complication);
            }
            CallResult::Intercepted => self.intercept(index, force),
            CallResult::Failed => state.scenarios[index].failed.push(force),
        }
    }

    /// The force becomes the primary force of a new scenario in the same sector, to be fought today.
    fn intercept(&mut self, index: usize, force: usize) {
        let sector = self.state.scenarios[index].sector;
        let hex = self.draw_scenario_hex(sector, false);
        if hex.is_none() || !self.setup.rule_set.call_again {
            self.state.scenarios[index].failed.push(force);
        }
        let Some(hex) = hex else {
            return event(self.log, || "No hex is free for that battle, so the call simply fails".to_owned());
        };
        let interception = self.open_scenario(sector, hex, true);
        self.state.scenarios[interception].primary = Some(force);
        self.state.forces[force].post = None;
    }
}
