//! The sequence of a war: its opening, and the days of a season.

use super::calendar::{DAYS_IN_WEEK, Date, Season};
use super::force::Task;
use super::record::{Advance, Event, Record};
use super::setup::War;
use super::situation::Situation;
use super::state::{SideState, WarState};
use super::story::Narrator;
use crate::dice::Dice;
use crate::game::{Level, Log};
use crate::games::battle::{BySide, Side};
use crate::world::BurgId;

/// A war, with all that its rules need to fight a day.
pub struct Fighting<'a, D, L> {
    pub war: &'a War,
    pub state: &'a mut WarState,
    pub dice: &'a mut D,
    pub log: &'a mut L,
}

/// The war on the day that it is declared.
pub fn open(war: &War, dice: &mut impl Dice, log: &mut impl Log) -> WarState {
    let towns = &war.theatre.towns;
    let mut state = WarState {
        today: war.start,
        season: war.start.season(war.is_southern),
        armies: Vec::new(),
        fleets: Vec::new(),
        last_id: 0,
        holders: towns.iter().map(|town| town.owner).collect(),
        has_fallen: vec![false; towns.len()],
        garrisons: Default::default(),
        sieges: Vec::new(),
        sides: BySide::from_fn(|_| SideState { confidence: 1.0, ..SideState::default() }),
        battles: 0,
        sieges_laid: 0,
        last_action: war.start,
        treaty: None,
        record: Record::default(),
    };
    for first in &war.muster.forces {
        let mut force = state.new_force(first.side, first.state, first.cell, first.troops.clone());
        force.is_fleet = first.is_fleet;
        if let Some((home, route)) = &first.way_home {
            (force.task, force.route) = (Task::GoHome(*home), route.clone());
        }
        if first.is_fleet { &mut state.fleets } else { &mut state.armies }.push(force);
    }
    let mut fighting = Fighting { war, state: &mut state, dice, log };
    fighting.draw_resolve();
    fighting.add_extra_troops();
    fighting.tell(|story| story.declaration());
    state
}

impl<D: Dice, L: Log> Fighting<'_, D, L> {
    pub fn now(&self) -> Situation<'_> {
        Situation { war: self.war, state: self.state }
    }

    /// A number that is `spread` or less away from 1.
    pub fn vary(&mut self, spread: f64) -> f64 {
        1.0 + spread * (2.0 * self.dice.fraction() - 1.0)
    }

    /// Adds an event to the log and to the record. A war with no log does neither.
    pub fn tell(&mut self, event: impl FnOnce(Narrator) -> Event) {
        if !L::IS_READ {
            return;
        }
        self.end_advances();
        self.write_heading();
        let event = event(Narrator(self.now()));
        self.write_event(event);
    }

    /// Open burgs that a state takes one after another are told as one event, so each waits for what comes next.
    pub fn tell_advance(&mut self, army: usize, burgs: Vec<BurgId>) {
        if !L::IS_READ {
            return;
        }
        // A burg that changes hands again is told of twice, and in that order.
        if self
            .state
            .record
            .advances
            .iter()
            .flat_map(|earlier| &earlier.burgs)
            .any(|burg| burgs.contains(burg))
        {
            self.end_advances();
        }
        self.write_heading();
        let (state, is_won_back) = (self.state.armies[army].state, !self.now().is_occupied(burgs[0]));
        let is_same = |earlier: &mut Advance| earlier.state == state && earlier.is_won_back == is_won_back;
        let (began, burgs) = match self.state.record.advances.extract_if(.., is_same).next() {
            Some(earlier) => (earlier.began, [earlier.burgs, burgs].concat()),
            None => (self.state.today, burgs),
        };
        let event = Narrator(self.now()).advance(army, &burgs, began);
        self.state.record.advances.push(Advance { state, is_won_back, began, burgs, event });
    }

    fn end_advances(&mut self) {
        for advance in std::mem::take(&mut self.state.record.advances) {
            self.write_event(advance.event);
        }
    }

    fn write_heading(&mut self) {
        let heading = Narrator(self.now()).season_heading();
        if self.state.record.heading != heading {
            self.log.write(|| Level::Heading.line(&heading));
            self.state.record.heading = heading;
        }
    }

    fn write_event(&mut self, event: Event) {
        self.log.write(|| event.line());
        self.state.record.events.push(event);
    }

    pub fn fight_season(&mut self) {
        let end: Date = self.state.today.next_season();
        for side in Side::ALL {
            self.state.sides[side].confidence = self.vary(self.war.rules.numbers.strategy.misjudgement);
        }
        self.recruit();
        let first_day = self.state.today;
        while self.state.today < end && self.state.treaty.is_none() {
            self.fight_day(self.state.today == first_day);
        }
        self.end_advances();
    }

    fn fight_day(&mut self, is_first_of_season: bool) {
        let is_first_of_week = (self.state.today - self.war.start) % DAYS_IN_WEEK == 0;
        if is_first_of_week || is_first_of_season {
            self.gather_armies();
            self.plan_armies();
            self.plan_fleets();
            self.fight_where_enemies_stand();
        }
        self.march();
        self.sail();
        self.press_sieges(is_first_of_week);
        if is_first_of_week {
            self.wear_down();
        }
        self.state.armies.retain(|army| !army.troops.is_empty());
        self.state.fleets.retain(|fleet| !fleet.troops.is_empty());

        let tomorrow = self.state.today + 1;
        let season = tomorrow.season(self.war.is_southern);
        if season == Season::Spring && self.state.season == Season::Winter {
            self.tell(|story| story.year_in_review());
        }
        (self.state.today, self.state.season) = (tomorrow, season);
        if let Some(ending) = self.ending() {
            self.make_peace(ending);
        }
    }
}
