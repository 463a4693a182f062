//! Which of the enemy's burgs an army goes for, by land or over the water.

use itertools::Itertools;

use super::force::{Crossing, Force, Task};
use super::situation::least_by;
use super::strategy::Commander;
use crate::games::battle::Side;
use crate::world::BurgId;

/// So many of the burgs that look best as the crow flies have their routes worked out.
const SHORTLIST: usize = 4;

/// Added to the days that any burg takes, so that a trifle next door does not outrank the goal of the war.
const DAYS_TO_PREPARE: f64 = 30.0;

impl Commander<'_> {
    /// Keeps to its target while that can still be taken, and otherwise picks the best.
    pub(super) fn attack(&self) -> Option<Task> {
        let (now, army) = (self.now, self.army);
        let current = match army.task {
            Task::Take(burg) if now.state.siege_of(burg).is_some() && army.cell == now.cell_of(burg) => {
                return Some(army.task);
            }
            Task::Take(burg) | Task::Embark(Crossing { target: burg, .. }) => Some(burg),
            _ => None,
        };
        let is_hostile = |&burg: &BurgId| now.holds(army.side.enemy(), burg);
        if let Some((task, _)) = current.filter(is_hostile).and_then(|burg| self.plan_against(burg)) {
            return Some(task);
        }
        let has_fleet = now.state.fleets_of(army.side).next().is_some();
        let candidates = now.held_by(army.side.enemy()).filter(|&burg| self.is_candidate(burg, has_fleet));
        let rough = |burg: BurgId| {
            (burg, self.days_per_worth(burg, now.war.rules.rough_days(army.cell, now.cell_of(burg))))
        };
        let by_promise =
            candidates.map(rough).sorted_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(burg, _)| burg);
        // Burgs over the water must not crowd out those that can be marched on, nor the other way round.
        let (by_land, by_sea): (Vec<_>, Vec<_>) =
            by_promise.partition(|&burg| self.can_march_to(now.cell_of(burg)));
        let shortlist = by_land.into_iter().take(SHORTLIST).chain(by_sea.into_iter().take(SHORTLIST));
        let plans = shortlist.filter_map(|burg| Some((burg, self.plan_against(burg)?)));
        least_by(plans, |&(burg, (_, days))| self.days_per_worth(burg, days)).map(|(_, (task, _))| task)
    }

    fn worth(&self, burg: BurgId) -> f64 {
        let (war, worth) = (self.now.war, &self.rule().worth);
        let town = &war.theatre.towns[burg];
        match () {
            _ if self.now.is_occupied(burg) => worth.lost,
            _ if war.is_goal[burg] => worth.goal,
            _ if town.is_capital => worth.capital,
            _ if town.is_seat => worth.seat,
            _ => worth.other,
        }
    }

    fn days_per_worth(&self, burg: BurgId, days_to_it: f64) -> f64 {
        (DAYS_TO_PREPARE + days_to_it + self.now.days_to_take(burg)) / self.worth(burg)
    }

    /// An army goes for the goal, for a burg that its side has lost, or for one at the front. It lands only for the
    /// first two, or on the way to them.
    fn is_candidate(&self, burg: BurgId, has_fleet: bool) -> bool {
        let (now, army, theatre) = (self.now, self.army, &self.now.war.theatre);
        let town = &theatre.towns[burg];
        let is_wanted =
            |burg: BurgId| now.is_occupied(burg) || now.war.is_goal[burg] && army.side == Side::Attackers;
        let is_in_reach = if self.can_march_to(now.cell_of(burg)) {
            is_wanted(burg)
                || theatre.districts[army.cell] == burg
                || town.neighbours.iter().any(|&next| now.holds(army.side, next))
        } else {
            let lost = now.war.goal.burgs.iter().filter(|&&goal| now.holds(army.side.enemy(), goal));
            let leads_to_goal =
                || lost.clone().any(|&goal| theatre.land.connects(now.cell_of(burg), now.cell_of(goal)));
            has_fleet
                && !town.landings.is_empty()
                && (is_wanted(burg) || army.side == Side::Attackers && leads_to_goal())
        };
        let is_taken_on = || self.friends().any(|other| other.task == Task::Take(burg));
        is_in_reach
            && now.power(army) >= now.defence(burg) * now.numbers().sieges.needs_odds
            && !is_taken_on()
    }

    /// How the army would go against a burg, and the days to get there. `None` if that would be rash.
    fn plan_against(&self, burg: BurgId) -> Option<(Task, f64)> {
        let (now, army, rule) = (self.now, self.army, self.rule());
        let is_strong_enough = |share: f64, days: f64| {
            let enemy = self.opposition(burg, days + rule.reaction_days);
            // An army that has set out is slower to turn back than it would be to stay at home.
            let odds = if army.task == Task::Take(burg) { rule.falls_back_under } else { rule.attacks_at };
            let own = self.strength_at(burg, days) - (1.0 - share) * self.judged;
            own >= enemy * odds
                && share * now.power(army) >= now.own_defence(burg) * now.numbers().sieges.needs_odds
        };
        if self.can_march_to(now.cell_of(burg)) {
            let days = self.days(army.cell, burg);
            let is_foiled = army.cell == now.cell_of(burg)
                && now.power(army) < now.defence(burg) * now.numbers().sieges.needs_odds;
            return (is_strong_enough(1.0, days) && !is_foiled && self.is_way_safe(burg))
                .then_some((Task::Take(burg), days));
        }
        let (crossing, fleet, days) = self.crossing_to(burg)?;
        let own_sea_power = now.power(fleet) * now.state.sides[army.side].confidence;
        let dares =
            own_sea_power >= now.sea_power(army.side.enemy(), fleet.cell) * now.numbers().sea.dares_at;
        let share_carried = (now.capacity(fleet) as f64 / army.troops.heads() as f64).min(1.0);
        // The enemy cannot tell where a fleet will land, so it starts to march only then.
        let goes = dares && is_strong_enough(share_carried, 0.0) && self.is_way_safe(crossing.port);
        goes.then_some((Task::Embark(crossing), days))
    }

    /// The quickest way over the water to a burg's district, with the fleet for it and about how many days it takes.
    pub fn crossing_to(&self, target: BurgId) -> Option<(Crossing, &Force, f64)> {
        let (now, army, rules) = (self.now, self.army, &self.now.war.rules);
        let is_free = |fleet: &&Force| {
            let is_promised = self
                .friends()
                .any(|other| matches!(other.task, Task::Embark(theirs) if theirs.fleet == fleet.id));
            let is_at_hand =
                fleet.cargo.is_none() && !fleet.is_under_orders && now.state.today >= fleet.rests_until;
            is_at_hand && !is_promised && now.capacity(fleet) > 0
        };
        let fleets = now.state.fleets_of(army.side).filter(is_free);
        let with_landing =
            fleets.filter_map(|fleet| Some((fleet, now.war.theatre.landing(rules, target, fleet.cell)?)));
        let (fleet, landing) = least_by(with_landing, |(fleet, _)| -now.power(fleet))?;
        let days_from = |&(port, haven): &(BurgId, _)| {
            rules.rough_days(army.cell, now.cell_of(port))
                + rules.miles(haven, landing.water) / rules.numbers.sea.miles_a_day
        };
        let ports =
            now.ports(army.side, fleet.cell).filter(|&(port, _)| self.can_march_to(now.cell_of(port)));
        let chosen =
            ports.clone().find(|&(port, _)| matches!(army.task, Task::Embark(own) if own.port == port));
        let port = chosen.or_else(|| least_by(ports, days_from))?;
        Some((Crossing { fleet: fleet.id, port: port.0, landing, target }, fleet, days_from(&port)))
    }
}
