//! Armies on the move: taking up their tasks, marching, and gathering.

use super::fighting::Fighting;
use super::force::{Force, Task};
use super::record::Move;
use super::routes::HOURS_IN_DAY;
use super::state::WarState;
use super::strategy::{Commander, Decision};
use crate::dice::Dice;
use crate::game::Log;
use crate::world::BurgId;

/// Takes the next step of a force's route, if it has been on its way for long enough.
pub fn take_step<L: Log>(state: &mut WarState, pick: impl Fn(&mut WarState) -> &mut Force) -> bool {
    let today = state.today;
    let force = pick(state);
    let hours = force.hours;
    let Some(step) = force.route.pop_if(|step| step.hours <= hours) else { return false };
    force.hours = if force.route.is_empty() { 0.0 } else { hours - step.hours };
    let made = Move::of(force, step.cell, today);
    (force.cell, force.arrived) = (step.cell, today);
    if L::IS_READ {
        state.record.moves.push(made);
    }
    true
}

impl<D: Dice, L: Log> Fighting<'_, D, L> {
    /// The strongest decide first, so that the others can go by what they do.
    pub fn plan_armies(&mut self) {
        self.state.armies.sort_by(|a, b| b.troops.strength().total_cmp(&a.troops.strength()));
        (0..self.state.armies.len()).for_each(|index| self.plan_army(index));
    }

    pub fn plan_army(&mut self, index: usize) {
        let army = &self.state.armies[index];
        if !army.is_in_play() || army.is_under_orders {
            return;
        }
        match Commander::new(self.now(), army).decide() {
            Decision::Do(task) => self.assign(index, task),
            Decision::FallBack(refuge) => self.give_ground(index, refuge),
        }
    }

    /// Gives an army a task, and its route for that.
    pub fn assign(&mut self, index: usize, task: Task) {
        let (now, army) = (self.now(), &self.state.armies[index]);
        let destination = match task {
            Task::March(burg) | Task::Meet(burg) | Task::Take(burg) | Task::Retreat(burg) => {
                now.cell_of(burg)
            }
            Task::Embark(crossing) => now.cell_of(crossing.port),
            Task::Join(id) => {
                let leader = self.state.armies.iter().find(|other| other.id == id);
                leader.map_or(army.cell, |leader| Commander::new(now, leader).meeting_place())
            }
            _ => army.cell,
        };
        let is_new = task != army.task;
        let needs_garrison =
            |&burg: &BurgId| self.war.is_goal[burg] || self.war.theatre.towns[burg].is_capital;
        let left_behind = now.shelter_of(army).filter(|_| destination != army.cell).filter(needs_garrison);
        if let Some(burg) = left_behind {
            self.leave_garrison(index, burg);
        }
        let army = &mut self.state.armies[index];
        army.task = task;
        army.head_for(destination, &self.war.theatre.land);
        if let Task::Meet(burg) = task
            && is_new
            && L::IS_READ
            && self.now().is_news_of_relief(burg)
        {
            self.tell(|story| story.relief_sets_out(index, burg));
        }
    }

    /// An army falls back in good order, before the enemy is upon it.
    fn give_ground(&mut self, index: usize, refuge: BurgId) {
        let army = &self.state.armies[index];
        if army.task == Task::March(refuge) {
            return;
        }
        if L::IS_READ && self.now().is_news_of_falling_back(army) {
            self.tell(|story| story.falls_back(index, refuge));
        }
        self.assign(index, Task::March(refuge));
        self.state.armies[index].rests_until = self.state.today + self.war.rules.numbers.battles.rest_days;
    }

    pub fn march(&mut self) {
        for index in 0..self.state.armies.len() {
            let army = &self.state.armies[index];
            if !army.is_moving() || army.troops.is_empty() {
                continue;
            }
            let slowing = (1.0 - self.war.rules.numbers.march.winter) * self.now().winter(army.cell).min(1.0);
            self.state.armies[index].hours += HOURS_IN_DAY * (1.0 - slowing);
            while !self.halts_before_enemy(index)
                && take_step::<L>(self.state, |state| &mut state.armies[index])
            {
                self.arrive(index);
            }
        }
    }

    /// An army does not walk into one that it could not hope to beat, unless it has been ordered to.
    fn halts_before_enemy(&mut self, index: usize) -> bool {
        let (now, army) = (self.now(), &self.state.armies[index]);
        let Some(next) = army.route.last().filter(|step| step.hours <= army.hours) else { return false };
        let own = now.power(army) + now.total_power(now.armies_in(army.side, next.cell));
        let enemy = now.total_power(now.armies_in(army.side.enemy(), next.cell));
        let halts = army.is_in_play()
            && !army.is_under_orders
            && own < enemy * now.numbers().battles.slips_away_under;
        if halts {
            self.state.armies[index].halt();
        }
        halts
    }

    /// All that follows from an army's coming into a cell.
    pub fn arrive(&mut self, index: usize) {
        let army = &self.state.armies[index];
        let (side, cell, task, is_there) = (army.side, army.cell, army.task, !army.is_moving());
        let home_side = self.war.theatre.sides[self.war.politics.owners[cell]];
        if home_side == Some(side.enemy()) && !army.is_abroad && matches!(task, Task::Take(_)) {
            self.state.armies[index].is_abroad = true;
            if L::IS_READ && self.now().is_news_of_invasion(&self.state.armies[index]) {
                self.tell(|story| story.invasion(index));
            }
        } else if home_side == Some(side) && is_there {
            self.state.armies[index].is_abroad = false;
        }

        if is_there && matches!(task, Task::Retreat(_) | Task::GoHome(_) | Task::March(_)) {
            let army = &mut self.state.armies[index];
            army.halt();
            if matches!(task, Task::Retreat(_)) {
                army.rests_until = self.state.today + self.war.rules.numbers.battles.rest_days;
            }
        }
        if self.state.armies[index].is_in_play() {
            self.fight_in(cell, side, None);
        }
        self.gather_with(index);
    }

    pub fn gather_armies(&mut self) {
        (0..self.state.armies.len()).for_each(|index| self.gather_with(index));
    }

    /// Makes one army of this and each friend in its cell that is going its way. One that is under orders keeps
    /// its name and its task, and otherwise the stronger does.
    fn gather_with(&mut self, index: usize) {
        for other in 0..self.state.armies.len() {
            let Ok([one, another]) = self.state.armies.get_disjoint_mut([index, other]) else { continue };
            if one.cell != another.cell
                || one.side != another.side
                || !one.is_in_play()
                || !another.is_in_play()
            {
                continue;
            }
            let rank = |army: &Force| {
                (army.is_under_orders, !matches!(army.task, Task::Join(_)), army.troops.heads())
            };
            let (stays, joins) = if rank(one) >= rank(another) { (one, another) } else { (another, one) };
            let goes_along = joins.task == Task::Join(stays.id) || joins.destination() == stays.destination();
            if goes_along && !joins.is_under_orders && !matches!(joins.task, Task::Embark(_)) {
                // Those who join have not yet marched any of the way to the next cell.
                stays.hours = stays.hours.min(joins.hours);
                stays.absorb(std::mem::take(&mut joins.troops), joins.vigor);
            }
        }
    }
}
