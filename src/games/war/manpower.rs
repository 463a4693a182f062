//! The men that armies lose without fighting, and the men that states raise.

use super::fighting::Fighting;
use super::force::{Force, Task};
use super::muster::Establishment;
use super::situation::Situation;
use super::troops::Troops;
use crate::dice::Dice;
use crate::game::Log;
use crate::games::battle::Side;
use crate::world::{CellId, StateId};

impl Situation<'_> {
    /// The share of an army that this week takes.
    pub fn attrition(self, army: &Force) -> f64 {
        let (rule, rules) = (&self.numbers().attrition, &self.war.rules);
        let is_besieging =
            matches!(army.task, Task::Take(burg) if self.state.siege_of(burg).is_some() && !army.is_moving());
        let base = match () {
            _ if is_besieging || self.is_besieged(army) => rule.in_a_siege,
            _ if self.is_in_quarters(army) => return rule.in_quarters,
            _ => rule.in_the_field,
        };
        let is_supplied = self.holds_land(army.side, army.cell) || matches!(army.task, Task::GoHome(_));
        let depot =
            (!is_supplied).then(|| rules.atlas.nearest_burg(self.held_by(army.side), army.cell)).flatten();
        let miles = depot.map_or(0.0, |burg| rules.miles(army.cell, self.cell_of(burg)));
        let (country, season) = (self.harshness_of_country(army.cell), self.harshness_of_season(army.cell));
        ((base + rule.per_100_miles * miles / 100.0) * country * season).clamp(0.0, rule.most)
    }

    /// These two multiply attrition.
    pub fn harshness_of_country(self, cell: CellId) -> f64 {
        self.numbers().biome(self.war.atlas().cells[cell].biome).attrition
    }

    pub fn harshness_of_season(self, cell: CellId) -> f64 {
        1.0 + (self.numbers().attrition.winter - 1.0) * self.winter(cell)
    }

    /// The heads of a state's regiments that are in armies and garrisons.
    fn soldiers_of(self, state: StateId) -> u64 {
        let troops = self.state.all_armies().map(|army| &army.troops).chain(self.state.garrisons.values());
        let own = troops
            .flat_map(Troops::stacks)
            .filter(|stack| self.war.politics.regiments[stack.regiment].state == state);
        own.map(|stack| stack.count).sum()
    }

    /// How many a state raises this season.
    fn levy(self, establishment: &Establishment) -> u64 {
        let (rule, towns) = (&self.numbers().recruiting, &self.war.theatre.towns);
        let &Establishment { state, side, heads, people, .. } = establishment;
        let free =
            self.held_by(side).filter(|&burg| towns[burg].owner == state).map(|burg| towns[burg].people);
        let most = (heads as f64 * rule.most_of_army).max(people * rule.most_of_people) as u64;
        let wanted = most.min(crate::games::battle::UNIT_LIMIT).saturating_sub(self.soldiers_of(state));
        wanted.min((free.sum::<f64>() * rule.a_season) as u64)
    }
}

impl<D: Dice, L: Log> Fighting<'_, D, L> {
    /// A week's attrition, and a week's recovery from battle.
    pub fn wear_down(&mut self) {
        for index in 0..self.state.armies.len() {
            if L::IS_READ && self.now().is_news_of_hardship(&self.state.armies[index]) {
                self.tell(|story| story.hardship(index));
            }
            let army = &self.state.armies[index];
            let expected = army.troops.heads() as f64 * self.now().attrition(army);
            let heads = (expected + self.dice.fraction()) as u64;
            let army = &mut self.state.armies[index];
            if heads > 0 {
                self.state.sides[army.side].lost_to_attrition +=
                    army.troops.detach(heads, self.dice.fraction()).heads();
            }
        }
        for force in self.state.armies.iter_mut().chain(&mut self.state.fleets) {
            force.vigor = (force.vigor + self.war.rules.numbers.battles.recovery_a_week).min(1.0);
        }
    }

    pub fn recruit(&mut self) {
        for establishment in
            self.war.muster.establishments.iter().filter(|_| self.war.rules.options.recruiting)
        {
            let heads = self.now().levy(establishment);
            self.raise(establishment, heads);
        }
    }

    pub fn add_extra_troops(&mut self) {
        for side in Side::ALL {
            let leader =
                self.war.muster.establishments.iter().find(|establishment| establishment.side == side);
            self.raise(leader.expect("each side has a leader"), self.war.extra_troops[side]);
        }
    }

    /// Recruits join their state's largest army that is in the state's own free land. If it has none, they make a
    /// new army in its capital, or else in the largest burg that is left to it.
    fn raise(&mut self, &Establishment { state, side, ref pattern, .. }: &Establishment, heads: u64) {
        let recruits = pattern.scaled_to(heads);
        if recruits.is_empty() {
            return;
        }
        let (now, war, heads) = (self.now(), self.war, recruits.heads());
        let is_at_home = |army: &Force| {
            let is_in_own_land = war.politics.owners[army.cell] == state && now.holds_land(side, army.cell);
            army.side == side && army.is_in_play() && is_in_own_land && !now.is_besieged(army)
        };
        let at_home = self.state.armies.iter().enumerate().filter(|(_, army)| is_at_home(army));
        let is_free =
            |&burg: &usize| war.theatre.towns[burg].owner == state && now.state.siege_of(burg).is_none();
        let rank = |&burg: &usize| (war.theatre.towns[burg].is_capital, war.atlas().townspeople(burg) as u64);
        let depot = now.held_by(side).filter(is_free).max_by_key(rank);
        match (at_home.max_by_key(|(_, army)| army.troops.heads()).map(|(index, _)| index), depot) {
            (Some(index), _) => self.state.armies[index].absorb(recruits, 1.0),
            (None, Some(burg)) => {
                let army = self.state.new_force(side, state, war.atlas().burg(burg).cell, recruits);
                self.state.armies.push(army);
            }
            (None, None) => return,
        }
        self.state.sides[side].raised += heads;
    }
}
