//! What a fleet's admiral decides each week. The first of these that applies is done: fetch an army, join a larger
//! fleet, attack a weaker one, blockade a port, or go into harbour.

use super::force::{Force, Task};
use super::situation::{Situation, least_by};
use crate::world::{BurgId, CellId};

pub struct Admiral<'a> {
    pub now: Situation<'a>,
    pub fleet: &'a Force,
}

impl<'a> Admiral<'a> {
    pub fn decide(&self) -> Task {
        let task = self.fetch().or_else(|| self.join()).or_else(|| self.hunt()).or_else(|| self.blockade());
        task.unwrap_or_else(|| self.nearest_port().map_or(Task::Hold, |(port, _)| Task::March(port)))
    }

    fn is_in_same_water(&self, other: &Force) -> bool {
        self.now.war.rules.sea().connects(self.fleet.cell, other.cell)
    }

    fn judged_power(&self) -> f64 {
        self.now.power(self.fleet) * self.now.state.sides[self.fleet.side].confidence
    }

    fn dares(&self) -> bool {
        let enemy = self.now.sea_power(self.fleet.side.enemy(), self.fleet.cell);
        self.judged_power() >= enemy * self.now.numbers().sea.dares_at
    }

    /// With its haven.
    pub fn nearest_port(&self) -> Option<(BurgId, CellId)> {
        let (now, fleet) = (self.now, self.fleet);
        let ports = now.ports(fleet.side, fleet.cell);
        let chosen = ports.clone().find(|&(port, _)| fleet.task == Task::March(port));
        chosen.or_else(|| least_by(ports, |&(_, haven)| now.war.rules.miles(fleet.cell, haven)))
    }

    fn fetch(&self) -> Option<Task> {
        self.now.state.armies_of(self.fleet.side).find_map(|army| match army.task {
            Task::Embark(crossing) if crossing.fleet == self.fleet.id => Some(Task::Fetch(crossing.port)),
            _ => None,
        })
    }

    fn join(&self) -> Option<Task> {
        let rank = |fleet: &Force| (fleet.troops.heads(), fleet.id);
        let friends = self.now.state.fleets_of(self.fleet.side).filter(|other| self.is_in_same_water(other));
        let flagship = friends.max_by_key(|other| rank(other)).filter(|other| other.id != self.fleet.id)?;
        let is_watched =
            |enemy: &Force| enemy.destination() == flagship.destination() || enemy.cell == self.fleet.cell;
        let watchers = self
            .now
            .total_power(self.now.state.fleets_of(self.fleet.side.enemy()).filter(|enemy| is_watched(enemy)));
        (watchers <= self.judged_power()).then_some(Task::Join(flagship.id))
    }

    /// Sails for where an enemy that is out of harbour lies, or is bound.
    fn hunt(&self) -> Option<Task> {
        let (now, fleet) = (self.now, self.fleet);
        let enemies = now.state.fleets_of(fleet.side.enemy()).filter(|enemy| self.is_in_same_water(enemy));
        let is_prey = |enemy: &&Force| {
            let is_at_work = matches!(enemy.task, Task::Blockade(_) | Task::Carry(_))
                && now.state.today >= enemy.rests_until;
            is_at_work && self.judged_power() >= now.power(enemy) * now.numbers().strategy.attacks_at
        };
        let prey =
            least_by(enemies.filter(is_prey), |enemy| now.war.rules.miles(fleet.cell, enemy.destination()));
        prey.map(|enemy| Task::Hunt(enemy.destination()))
    }

    /// A port that its side's armies are going for, or else the largest of the enemy leader's.
    fn blockade(&self) -> Option<Task> {
        let (now, fleet) = (self.now, self.fleet);
        let enemy_leader = now.war.coalitions.leader(fleet.side.enemy());
        let is_target = |port: BurgId| {
            now.is_fortress(port) && now.state.armies_of(fleet.side).any(|army| army.task == Task::Take(port))
        };
        let ports = now.ports(fleet.side.enemy(), fleet.cell).map(|(port, _)| port);
        let ports =
            ports.filter(|&port| now.war.theatre.towns[port].owner == enemy_leader || is_target(port));
        let rank = |&port: &BurgId| {
            (is_target(port), fleet.task == Task::Blockade(port), now.war.atlas().townspeople(port) as u64)
        };
        // A fleet that is already on station stays until it is driven off.
        let is_bold = self.dares() || matches!(fleet.task, Task::Blockade(_)) && !fleet.is_moving();
        ports.max_by_key(rank).filter(|_| is_bold && fleet.troops.ships() > 0).map(Task::Blockade)
    }
}
