//! The monthly roll for the enemy's morale, and what follows a rout.

use super::{Play, event};
use crate::dice::{D6, D100, Dice};
use crate::game::{Log, Sum};
use crate::games::reinforcement::Morale;
use crate::journal::dates::months_after;
use crate::text::count;

/// The steps that morale moves on a roll below every threshold. Each threshold reached adds one.
const LOWEST_SHIFT: i32 = -2;

/// Stops at either end of the scale.
fn shifted(morale: Morale, steps: i32) -> Morale {
    Morale::ALL[(morale as i32 + steps).clamp(0, Morale::COUNT as i32 - 1) as usize]
}

impl<D: Dice, L: Log> Play<'_, D, L> {
    pub(super) fn roll_morale(&mut self) {
        let rule = &self.setup.numbers.morale;
        let contract = &self.setup.contract;
        let state = &mut *self.state;
        let wins = std::mem::take(&mut state.month_wins);
        let losses = std::mem::take(&mut state.month_losses);
        if let Some(return_date) = state.enemy_returns {
            if return_date <= state.today {
                state.enemy_returns = None;
                state.morale = Morale::Stalemate;
                event(self.log, || "The enemy returns, at stalemate".to_owned());
            }
            return;
        }

        let for_battles = if wins > 2 * losses {
            rule.record.triumphant
        } else if wins > losses {
            rule.record.winning
        } else if losses > 2 * wins {
            rule.record.losing
        } else {
            rule.record.even
        };
        let roll = Sum([
            (self.dice.total(2, D6, format_args!("the enemy's morale")), ""),
            (contract.enemy_skill as i32 - contract.employer_skill as i32, "skill"),
            (for_battles, "for the month's battles"),
            (contract.enemy, "for its nature"),
        ]);
        let thresholds_reached = rule.steps.iter().filter(|&&threshold| roll.total() >= threshold).count();
        state.morale = shifted(state.morale, LOWEST_SHIFT + thresholds_reached as i32);
        event(self.log, || format!("The enemy's morale roll is {roll}: {}", state.morale));

        if state.morale == Morale::Routed {
            self.rout_enemy();
        } else if self.dice.roll(D100, format_args!("fresh enemy troops")) <= rule.reinforced {
            state.morale = shifted(state.morale, 1);
            event(self.log, || format!("The enemy is reinforced: {}", state.morale));
        }
    }

    /// A routed enemy offers no more scenarios. Unless that ends the contract, it returns months later.
    pub(super) fn rout_enemy(&mut self) {
        self.state.booked.clear();
        if !self.setup.contract_type().rout_ends_it {
            let roll = self.dice.roll(D6, format_args!("the enemy's absence"));
            let months = (roll + self.setup.numbers.morale.absence).max(1);
            self.state.enemy_returns = Some(months_after(self.state.today, months));
            event(self.log, || format!("The enemy is gone for {}", count(months as u32, "month")));
        }
    }
}
