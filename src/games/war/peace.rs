//! When a war ends: with its goal reached, or with a side too weary to go on.

use serde::Serialize;

use super::calendar::DAYS_IN_YEAR;
use super::fighting::Fighting;
use super::force::Task;
use super::goal::Ambition;
use super::situation::Situation;
use super::treaty::Treaty;
use crate::dice::Dice;
use crate::game::Log;
use crate::games::battle::{BySide, Side};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    GoalReached,
    DefendersWeary,
    AttackersWeary,
    BothWeary,
    Stalemate,
    Time,
    /// A player has made peace, as things stand.
    Ordered,
    /// A player has made peace, and all land is given back.
    WhitePeace,
}

impl Situation<'_> {
    pub fn has_lost_capital(self, side: Side) -> bool {
        !self.holds(side, self.war.politics.states[self.war.coalitions.leader(side)].capital)
    }

    /// The people of the enemy's districts that a side holds.
    pub fn people_occupied_by(self, side: Side) -> f64 {
        let occupied = self.held_by(side).filter(|&burg| self.is_occupied(burg));
        occupied.map(|burg| self.war.theatre.towns[burg].people).sum()
    }

    pub fn weariness(self, side: Side) -> f64 {
        let (war, rule, own) = (self.war, &self.numbers().peace, &self.state.sides[side]);
        let (leader, towns) = (war.coalitions.leader(side), &war.theatre.towns);
        let of_leader = war.theatre.burgs.iter().copied().filter(|&burg| towns[burg].owner == leader);
        let people =
            |burgs: &mut dyn Iterator<Item = usize>| burgs.map(|burg| towns[burg].people).sum::<f64>();
        let occupied = people(&mut of_leader.clone().filter(|&burg| self.is_occupied(burg)));
        let armies = |side: Side| self.total_power(self.state.all_armies().filter(|army| army.side == side));
        let is_blockaded = self
            .state
            .fleets_of(side.enemy())
            .any(|fleet| matches!(fleet.task, Task::Blockade(_)) && !fleet.is_moving());
        [
            rule.a_year * (self.state.today - war.start) as f64 / DAYS_IN_YEAR as f64,
            rule.losses * own.dead() as f64 / (war.muster.heads(side) + own.raised).max(1) as f64,
            rule.occupied * occupied / people(&mut of_leader.clone()).max(1.0),
            rule.capital_lost * f64::from(self.has_lost_capital(side)),
            rule.blockaded * f64::from(is_blockaded),
            rule.outmatched * f64::from(armies(side.enemy()) > armies(side) * rule.outmatched_at),
        ]
        .iter()
        .sum()
    }

    pub fn is_goal_held(self) -> bool {
        self.war.goal.burgs.iter().all(|&burg| self.holds(Side::Attackers, burg))
    }

    /// Whether the defenders are on their way to win back some of the goal.
    fn is_goal_contested(self) -> bool {
        self.state
            .armies_of(Side::Defenders)
            .any(|army| matches!(army.task, Task::Take(burg) if self.war.is_goal[burg]))
    }
}

impl<D: Dice, L: Log> Fighting<'_, D, L> {
    pub fn draw_resolve(&mut self) {
        let rule = &self.war.rules.numbers.peace;
        let stakes = if self.war.goal.ambition == Ambition::Conquest { rule.conquest_resolve } else { 1.0 };
        for side in Side::ALL {
            self.state.sides[side].resolve = stakes * self.vary(rule.resolve_spread);
        }
    }

    /// How the war ends today, if it does. Envoys meet on the first day of each month.
    pub fn ending(&mut self) -> Option<Ending> {
        let (war, today, rule) = (self.war, self.state.today, &self.war.rules.numbers.peace);
        let is_time_up = today >= war.deadline;
        if !is_time_up && !today.is_first_of_month() {
            return None;
        }
        let now = self.now();
        let is_conquest = war.goal.ambition == Ambition::Conquest;
        let mut is_weary = BySide::from_fn(|side| now.weariness(side) >= now.state.sides[side].resolve);
        // A state that fights for its life gives up only with its capital.
        is_weary.defenders &= !is_conquest || now.has_lost_capital(Side::Defenders);
        if now.is_goal_held() {
            let (is_forced, may_concede) =
                (is_conquest || is_weary.defenders || is_time_up, !now.is_goal_contested());
            let willingness = now.weariness(Side::Defenders) / now.state.sides.defenders.resolve;
            let is_quiet = today - now.state.last_action >= rule.concedes_after_days;
            if is_forced || may_concede && (is_quiet || self.dice.chance(rule.concedes * willingness)) {
                return Some(Ending::GoalReached);
            }
        }
        match (is_weary.attackers, is_weary.defenders) {
            (true, true) => Some(Ending::BothWeary),
            (true, false) => Some(Ending::AttackersWeary),
            (false, true) => Some(Ending::DefendersWeary),
            _ if is_time_up => Some(Ending::Time),
            _ => (today - self.state.last_action >= rule.stalemate_days).then_some(Ending::Stalemate),
        }
    }

    pub fn make_peace(&mut self, ending: Ending) {
        let treaty = Treaty::draw_up(self.now(), ending);
        self.tell(|story| story.peace(&treaty));
        self.state.treaty = Some(treaty);
    }
}
