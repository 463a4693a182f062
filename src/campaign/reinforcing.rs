//! Makes a call for reinforcements, and applies its outcome to the campaign.

use super::state::Arrival;
use super::{Play, event};
use crate::dice::{D6, Dice};
use crate::game::{Level, Log, Sum};
use crate::games::reinforcement::{Call, CallResult, Tactics};

impl<D: Dice, L: Log> Play<'_, D, L> {
    /// Calls one force to the scenario at this index.
    pub(super) fn make_call(&mut self, index: usize, force: usize, call: &Call) {
        self.log.write(|| Level::Heading.line(format!("The call for {}", self.state.forces[force].name)));
        let outcome = call.make(self.dice, self.log);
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
                if outcome.support_spent == 0 {
                    self.roll_for_complication(index);
                }
            }
            CallResult::Intercepted => self.intercept(index, force),
            CallResult::Failed => state.scenarios[index].failed.push(force),
        }
    }

    /// The risk of a call that cost nothing. The roll adds the Tactics of the primary force's leader.
    fn roll_for_complication(&mut self, index: usize) {
        let scenario = &mut self.state.scenarios[index];
        let tactics = match scenario.primary.map(|primary| self.setup.forces[primary].tactics) {
            Some(Tactics::Level(level)) => level,
            _ => 0,
        };
        let roll = Sum([(self.dice.total(2, D6, format_args!("a complication")), ""), (tactics, "Tactics")]);
        let gains_one = roll.total() <= self.setup.numbers.battles.complication_on;
        scenario.complications += u8::from(gains_one);
        event(self.log, || {
            format!("Complication roll {roll}: {}", if gains_one { "the battle gains one" } else { "none" })
        });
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
