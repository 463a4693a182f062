//! Where support points come from: negotiation, allied facilities, and victory points.

use super::hex::Owner;
use super::numbers::{Negotiation, Per};
use super::{Play, event};
use crate::dice::{D6, Dice};
use crate::game::Log;
use crate::games::reinforcement::Administration;
use crate::text::count;

impl<D: Dice, L: Log> Play<'_, D, L> {
    /// The transport staff roll in turn, a point for each success, until the pool reaches the rule's cap.
    pub(super) fn negotiate(&mut self, rule: &Negotiation) {
        let cap = match rule.per {
            Per::Sector => self.state.support_points + rule.points * self.state.sectors.len() as i32,
            Per::Force => rule.points * self.setup.contract.required_forces,
        };
        for person in &self.setup.transport {
            let Administration::Target(target) = person.administration else { continue };
            for _ in 0..rule.rolls {
                if self.state.support_points >= cap {
                    return;
                }
                let roll = self.dice.total(2, D6, format_args!("negotiation by {}", person.name));
                let succeeds = roll >= target;
                self.earn(succeeds.into());
                event(self.log, || {
                    let result = if succeeds { "a support point" } else { "nothing" };
                    format!("{} negotiates, rolling {roll} against {target}: {result}", person.name)
                });
            }
        }
    }

    pub(super) fn collect_from_facilities(&mut self) {
        let facilities = self.state.sectors.iter().flat_map(|sector| &sector.facilities);
        let allied = facilities.filter(|facility| facility.owner == Owner::Allied);
        let points = allied.map(|facility| self.setup.numbers.facilities[&facility.kind].support).sum();
        self.earn(points);
        if points > 0 {
            event(self.log, || format!("Allied facilities give {}", count(points as u32, "support point")));
        }
    }

    fn earn(&mut self, points: i32) {
        self.state.support_points += points;
        self.state.totals.support_earned += points as u32;
    }

    pub(super) fn convert_victory_point(&mut self) {
        self.state.victory_points -= 1;
        self.state.support_points += 1;
        self.state.totals.converted += 1;
    }
}
