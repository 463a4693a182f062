//! Which of the things that happen are worth a line in the chronicle. None of this decides anything.

use super::force::Force;
use super::record::{Event, EventKind};
use super::situation::Situation;
use crate::games::battle::Side;
use crate::world::BurgId;

/// The comings and goings of a force with less than this share of its side's strength are not told.
const NOTABLE_SHARE: f64 = 0.2;

/// A week that takes this share of an army is told.
const GRAVE_ATTRITION: f64 = 0.03;

/// The same thing is not told of a side twice within so many days.
const QUIET_DAYS: i64 = 150;

impl Situation<'_> {
    fn is_notable(self, force: &Force) -> bool {
        let all = if force.is_fleet { &self.state.fleets } else { &self.state.armies };
        self.power(force)
            >= NOTABLE_SHARE * self.total_power(all.iter().filter(|other| other.side == force.side))
    }

    fn has_told_lately(self, kind: EventKind, side: Side, burg: Option<BurgId>) -> bool {
        let lately = self
            .state
            .record
            .events
            .iter()
            .rev()
            .take_while(|event| self.state.today - event.date < QUIET_DAYS);
        let is_same = |event: &Event| {
            event.kind == kind && event.side == Some(side) && burg.is_none_or(|_| event.burg == burg)
        };
        lately.into_iter().any(is_same)
    }

    pub fn is_news_of_invasion(self, army: &Force) -> bool {
        self.is_notable(army) && !self.has_told_lately(EventKind::Invasion, army.side, None)
    }

    pub fn is_news_of_hardship(self, army: &Force) -> bool {
        let is_grave = !army.troops.is_empty() && self.attrition(army) >= GRAVE_ATTRITION;
        is_grave && self.is_notable(army) && !self.has_told_lately(EventKind::Hardship, army.side, None)
    }

    pub fn is_news_of_weakness(self, side: Side, burg: BurgId) -> bool {
        !self.has_told_lately(EventKind::Order, side, Some(burg))
    }

    pub fn is_news_of_relief(self, burg: BurgId) -> bool {
        let siege = self.state.siege_of(burg).filter(|_| self.is_fortress(burg));
        siege.is_some_and(|siege| !self.has_told_lately(EventKind::Relief, siege.side.enemy(), Some(burg)))
    }

    /// An army that leaves a siege is told of with the siege.
    pub fn is_news_of_falling_back(self, army: &Force) -> bool {
        let is_at_a_siege = self
            .burg_in(army.cell)
            .is_some_and(|burg| self.is_fortress(burg) && self.state.siege_of(burg).is_some());
        self.is_notable(army)
            && !is_at_a_siege
            && !self.has_told_lately(EventKind::Withdrawal, army.side, None)
    }

    /// A blockade is told once for each port.
    pub fn is_news_of_blockade(self, fleet: &Force, port: BurgId) -> bool {
        let is_same = |event: &Event| {
            event.kind == EventKind::Blockade && event.burg == Some(port) && event.side == Some(fleet.side)
        };
        self.holds(fleet.side.enemy(), port) && !self.state.record.events.iter().any(is_same)
    }
}
