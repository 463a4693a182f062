//! What an army's commander decides each week. The first of these that applies is done: fall back from a stronger
//! enemy, guard the capital, meet an invader, join a larger army, wait, take a burg, or stand guard.

use super::force::{Force, Task};
use super::numbers::StrategyRules;
use super::situation::{Situation, least_by};
use crate::games::battle::Side;
use crate::world::{BurgId, CellId};

/// A siege that has come this far is not broken off to chase an enemy.
const SIEGE_NEARLY_DONE: f64 = 0.5;

/// An invader with less than this share of an army's strength is left to others, unless it lays a siege.
const NEGLIGIBLE: f64 = 0.1;

/// It is also left to them if they have this many times the strength that it takes to meet it.
const AMPLE: f64 = 2.0;

/// In distances of alarm: how near an enemy must be to bar a retreat, and how much further an army will go to find a
/// refuge that is not exposed, that is not past an enemy, or that is a fortress.
const BARS_RETREAT_WITHIN: f64 = 2.0;
const DETOUR_FOR_SAFETY: f64 = 6.0;
const DETOUR_ROUND_ENEMY: f64 = 2.0;
const DETOUR_FOR_FORTRESS: f64 = 1.0;

pub enum Decision {
    Do(Task),
    FallBack(BurgId),
}

pub struct Commander<'a> {
    pub now: Situation<'a>,
    pub army: &'a Force,
    /// The army's strength, as its side judges it.
    pub judged: f64,
}

impl<'a> Commander<'a> {
    pub fn new(now: Situation<'a>, army: &'a Force) -> Self {
        Self { now, army, judged: now.power(army) * now.state.sides[army.side].confidence }
    }

    pub(super) fn rule(&self) -> &'a StrategyRules {
        &self.now.numbers().strategy
    }

    pub(super) fn enemies(&self) -> impl Iterator<Item = &'a Force> + Clone + use<'a> {
        self.now.state.armies_of(self.army.side.enemy())
    }

    pub(super) fn friends(&self) -> impl Iterator<Item = &'a Force> + Clone + use<'a> {
        let id = self.army.id;
        self.now.state.armies_of(self.army.side).filter(move |other| other.id != id)
    }

    pub(super) fn days(&self, from: CellId, to: BurgId) -> f64 {
        self.now.war.theatre.land.days(from, self.now.cell_of(to))
    }

    pub(super) fn can_march_to(&self, cell: CellId) -> bool {
        self.now.war.theatre.land.connects(self.army.cell, cell)
    }

    pub fn decide(&self) -> Decision {
        let (now, army) = (self.now, self.army);
        if now.is_besieged(army) {
            return Decision::Do(Task::Hold);
        }
        if self.is_in_danger() {
            match self.refuge() {
                Some(refuge) if now.cell_of(refuge) == army.cell => return Decision::Do(Task::Hold),
                Some(refuge) => return Decision::FallBack(refuge),
                None => {}
            }
        }
        if now.state.today < army.rests_until && !matches!(army.task, Task::Take(_)) {
            return Decision::Do(if army.is_moving() { army.task } else { Task::Hold });
        }
        let task = (self.guard_capital())
            .or_else(|| self.meet_invader())
            .or_else(|| self.join(self.rule().joins_under))
            .or_else(|| self.wait())
            .or_else(|| self.attack())
            .or_else(|| self.join(1.0))
            .or_else(|| self.stand_guard());
        Decision::Do(task.unwrap_or_else(|| self.go_into_quarters()))
    }

    /// The strength of those of the `forces` that are within the distance of alarm from a cell, or next to it.
    fn power_near(&self, forces: impl Iterator<Item = &'a Force>, cell: CellId) -> f64 {
        let war = self.now.war;
        let is_near = |force: &&Force| {
            let is_close = war.rules.miles(force.cell, cell) <= self.rule().alarm_miles
                || war.atlas().graph.neighbours(cell).any(|next| next == force.cell);
            is_close && war.theatre.land.connects(force.cell, cell)
        };
        self.now.total_power(forces.filter(is_near))
    }

    fn is_outmatched_at(&self, cell: CellId) -> bool {
        let enemy = self.power_near(self.enemies(), cell) * self.rule().falls_back_under;
        enemy > self.judged && enemy > self.judged + self.power_near(self.friends(), cell)
    }

    fn is_in_danger(&self) -> bool {
        self.is_outmatched_at(self.army.cell)
    }

    /// Whether the army can march to a burg without passing a much stronger enemy.
    pub(super) fn is_way_safe(&self, burg: BurgId) -> bool {
        let has_match = self.now.total_power(self.enemies()) * self.rule().falls_back_under > self.judged;
        let mut steps = self.now.war.theatre.land.steps(self.army.cell, self.now.cell_of(burg));
        !has_match || steps.all(|step| !self.is_outmatched_at(step.cell))
    }

    /// The friendly burg to fall back on: a near one, away from the enemy, and a fortress or a friend's camp if it can be.
    /// The army stays in a fortress only if that is the capital, or can hold the enemy off.
    pub fn refuge(&self) -> Option<BurgId> {
        let (now, army, rules) = (self.now, self.army, &self.now.war.rules);
        let alarm = self.rule().alarm_miles;
        let cost = |&burg: &BurgId| {
            let cell = now.cell_of(burg);
            let enemy = self.power_near(self.enemies(), cell);
            let holds_out =
                (now.own_defence(burg) + now.power(army)) * now.numbers().sieges.needs_odds > enemy;
            let is_shelter = now.is_fortress(burg) && (holds_out || now.war.theatre.towns[burg].is_capital);
            let is_exposed = enemy > now.power(army) + self.power_near(self.friends(), cell) && !is_shelter;
            let is_past_enemy = self.enemies().any(|other| {
                other.cell != army.cell
                    && rules.miles(other.cell, army.cell) <= BARS_RETREAT_WITHIN * alarm
                    && rules.miles(other.cell, cell) < rules.miles(army.cell, cell)
            });
            let drawbacks = DETOUR_FOR_SAFETY * f64::from(is_exposed)
                + DETOUR_ROUND_ENEMY * f64::from(is_past_enemy)
                + DETOUR_FOR_FORTRESS * f64::from(!now.is_fortress(burg));
            rules.miles(army.cell, cell) + drawbacks * alarm
        };
        let is_open = |&burg: &BurgId| {
            let is_here = now.cell_of(burg) == army.cell;
            let is_free = if is_here { now.is_fortress(burg) } else { now.state.siege_of(burg).is_none() };
            is_free && self.can_march_to(now.cell_of(burg))
        };
        least_by(now.held_by(army.side).filter(is_open), cost)
    }

    /// Whether an enemy army is in this side's land, or is marching on one of its burgs.
    fn is_invader(&self, enemy: &Force) -> bool {
        let side = self.army.side;
        self.now.holds_land(side, enemy.cell)
            || matches!(enemy.task, Task::Take(burg) if self.now.holds(side, burg))
    }

    /// A state's strongest army does not leave its capital open to an invader that is nearer to it.
    fn guard_capital(&self) -> Option<Task> {
        let (now, army) = (self.now, self.army);
        let capital = now.war.politics.states[army.state].capital;
        let has_stronger_friend =
            self.friends().any(|other| other.state == army.state && now.power(other) > now.power(army));
        if has_stronger_friend || !now.holds(army.side, capital) || now.state.siege_of(capital).is_some() {
            return None;
        }
        let own_days = self.days(army.cell, capital);
        // An army that is already on its way back keeps on until the danger is over.
        let is_guarding = army.task == Task::March(capital) || army.cell == now.cell_of(capital);
        let is_threat = |enemy: &Force| {
            let days = self.days(enemy.cell, capital);
            let can_take = now.power(enemy) >= now.own_defence(capital) * now.numbers().sieges.needs_odds;
            let is_coming = enemy.task == Task::Take(capital);
            let is_nearer = days <= own_days || is_guarding;
            can_take
                && (is_coming || self.is_invader(enemy) && is_nearer)
                && days <= self.rule().guards_within_days
        };
        let threat = now.total_power(self.enemies().filter(|enemy| is_threat(enemy)));
        let is_guarded = now
            .total_power(self.friends().filter(|other| other.destination() == now.cell_of(capital)))
            >= threat;
        if is_guarded || own_days.is_infinite() {
            return None;
        }
        // An army that can beat the invader does better to meet it.
        self.meet_invader().or_else(|| self.is_way_safe(capital).then_some(Task::March(capital)))
    }

    /// The burg at which a force stands, or to which it is going.
    fn rendezvous(&self, force: &Force) -> BurgId {
        self.now.burg_in(force.destination()).unwrap_or_else(|| self.now.burg_near(force.cell))
    }

    /// The strength of the enemies that can be at a burg within so many days. Those shut up in another do not count.
    pub(super) fn opposition(&self, burg: BurgId, days: f64) -> f64 {
        let is_free = |enemy: &Force| enemy.cell == self.now.cell_of(burg) || !self.now.is_besieged(enemy);
        self.now
            .total_power(self.enemies().filter(|enemy| self.days(enemy.cell, burg) <= days && is_free(enemy)))
    }

    /// The army's own strength, with that of the friends who are at a burg or will be there as soon.
    pub(super) fn strength_at(&self, burg: BurgId, days: f64) -> f64 {
        let is_there = |other: &&Force| {
            other.destination() == self.now.cell_of(burg) && self.days(other.cell, burg) <= days
        };
        self.judged + self.now.total_power(self.friends().filter(is_there))
    }

    /// Marches to where an invader is or is going, if the odds are good enough.
    fn meet_invader(&self) -> Option<Task> {
        let (now, army, rule) = (self.now, self.army, self.rule());
        let own_siege = now.state.sieges.iter().find(|siege| army.task == Task::Take(siege.burg));
        let is_committed =
            own_siege.is_some_and(|siege| siege.progress >= SIEGE_NEARLY_DONE || now.war.is_goal[siege.burg]);
        let chance_to_meet = |enemy: &Force| {
            let burg = self.rendezvous(enemy);
            let is_besieging = now.state.siege_of(burg).is_some() && now.holds(army.side, burg);
            let is_capital = now.war.theatre.towns[burg].is_capital;
            let is_worth_it = is_besieging || now.power(enemy) >= NEGLIGIBLE * now.power(army);
            let is_near = now.war.rules.rough_days(army.cell, now.cell_of(burg)) <= rule.meets_within_days;
            if !is_worth_it || !is_near || !now.holds(army.side, burg) || is_committed && !is_capital {
                return None;
            }
            let days = self.days(army.cell, burg);
            let is_vital = is_besieging && (is_capital || now.war.is_goal[burg]);
            let needed = self.opposition(burg, days).max(now.power(enemy))
                * if is_vital { rule.relieves_at } else { rule.attacks_at };
            let is_left_to_others = self.strength_at(burg, days) - self.judged >= AMPLE * needed;
            let goes = days <= rule.meets_within_days
                && self.strength_at(burg, days) >= needed
                && !is_left_to_others;
            (goes && self.is_way_safe(burg)).then_some((burg, days))
        };
        let chances = self.enemies().filter(|enemy| self.is_invader(enemy)).filter_map(chance_to_meet);
        least_by(chances, |&(_, days)| days).map(|(burg, _)| Task::Meet(burg))
    }

    /// Goes to the nearest friend of whose strength it has less than this `share`.
    fn join(&self, share: f64) -> Option<Task> {
        let (now, army, rules) = (self.now, self.army, &self.now.war.rules);
        if matches!(army.task, Task::Take(burg) if now.state.siege_of(burg).is_some()) {
            return None;
        }
        let rough_days = |other: &&Force| rules.rough_days(army.cell, other.cell);
        let is_leader = |other: &&Force| {
            let is_near = other.state == army.state || rough_days(other) <= self.rule().joins_within_days;
            let is_larger = now.power(army) < share * now.power(other);
            is_larger && is_near && !matches!(other.task, Task::Join(_)) && self.can_march_to(other.cell)
        };
        let current = self.friends().filter(is_leader).find(|other| army.task == Task::Join(other.id));
        let leader = current.or_else(|| least_by(self.friends().filter(is_leader), rough_days))?;
        let burg = self.rendezvous(leader);
        (self.can_march_to(now.cell_of(burg)) && self.is_way_safe(burg)).then_some(Task::Join(leader.id))
    }

    /// The cell to which an army must go to join this one.
    pub fn meeting_place(&self) -> CellId {
        self.now.cell_of(self.rendezvous(self.army))
    }

    /// An army in its own land waits for friends who are near, and for the end of a hard winter.
    fn wait(&self) -> Option<Task> {
        let (now, army, rule) = (self.now, self.army, self.rule());
        if matches!(army.task, Task::Take(burg) if now.state.siege_of(burg).is_some()) {
            return None;
        }
        let is_coming = |other: &&Force| {
            other.task == Task::Join(army.id)
                && now.war.rules.rough_days(other.cell, army.cell) <= rule.waits_days
        };
        let is_gathering = !matches!(army.task, Task::Take(_))
            && now.total_power(self.friends().filter(is_coming)) >= rule.waits_for * now.power(army);
        let is_winter = now.winter(army.cell) >= now.numbers().winter.quarters_from;
        let quarters = self.go_into_quarters();
        ((is_gathering || is_winter) && (quarters != Task::Hold || now.is_in_quarters(army)))
            .then_some(quarters)
    }

    /// Goes to the friendly burg that is nearest to what the war is about, if that is safe.
    fn stand_guard(&self) -> Option<Task> {
        let (now, army) = (self.now, self.army);
        let front = now.cell_of(now.war.goal.burgs[0]);
        let is_post =
            |&burg: &BurgId| self.can_march_to(now.cell_of(burg)) && now.state.siege_of(burg).is_none();
        let is_at_stake = army.side == Side::Attackers || now.holds(army.side, now.war.goal.burgs[0]);
        let is_ally = !now.war.coalitions.named(army.side).contains(&army.state);
        let post = now.war.atlas().nearest_burg(now.held_by(army.side).filter(is_post), front)?;
        let is_too_far = is_ally && self.days(army.cell, post) > self.rule().joins_within_days;
        let is_safe = || {
            self.opposition(post, self.days(army.cell, post)) * self.rule().falls_back_under <= self.judged
        };
        let goes =
            is_at_stake && self.can_march_to(front) && !is_too_far && is_safe() && self.is_way_safe(post);
        goes.then_some(if now.cell_of(post) == army.cell { Task::Hold } else { Task::March(post) })
    }

    /// Stays in a friendly burg, or goes to the nearest.
    fn go_into_quarters(&self) -> Task {
        let (now, army) = (self.now, self.army);
        if now.burg_in(army.cell).is_some_and(|burg| now.holds(army.side, burg)) {
            return Task::Hold;
        }
        let is_open =
            |&burg: &BurgId| self.can_march_to(now.cell_of(burg)) && now.state.siege_of(burg).is_none();
        match army.task {
            Task::March(burg) if now.holds(army.side, burg) && is_open(&burg) => army.task,
            _ => now
                .war
                .atlas()
                .nearest_burg(now.held_by(army.side).filter(is_open), army.cell)
                .map_or(Task::Hold, Task::March),
        }
    }
}
