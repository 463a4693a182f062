//! The sequence of a combat: who takes a turn, where, and what happens between rounds.

use super::display::Display;
use super::numbers::Formation;
use super::setup::{Convoy, Target};
use super::state::{State, Station};
use super::story;
use super::turn::Turn;
use crate::dice::{D10, Dice};
use crate::game::{Level, Log, Sum};

/// A combat in the hands of some dice and a log.
pub struct Combat<'a, D, L> {
    pub game: &'a Convoy,
    pub state: &'a mut State,
    pub dice: &'a mut D,
    pub log: &'a mut L,
}

impl<'a, D: Dice, L: Log> Combat<'a, D, L> {
    /// Settles the sea area's danger, where the scenario has not.
    #[inline(always)]
    pub fn open(&mut self) {
        let Self { game, state, dice, log } = self;
        let mut given_or_drawn = |given: Option<i32>, chits: &[i32], what: &str| {
            given.unwrap_or_else(|| chits[dice.draw(chits.len(), &|chit| format!("{what} {}", chits[chit]))])
        };
        state.red_boxes = given_or_drawn(game.red_boxes, &game.numbers.period.red_boxes, "red boxes");
        state.general_asw = given_or_drawn(game.general_asw, &game.numbers.period.general_asw, "general ASW");
        log.write(|| Level::Heading.line("Conditions"));
        log.write(|| story::conditions(game, state));
    }

    #[inline(always)]
    pub fn round(&mut self) {
        let game = self.game;
        self.state.round += 1;
        if game.target == Target::Loners {
            self.log.write(|| Level::Heading.line("The attack"));
            self.turn(0, 1, &game.formation).against_loners();
            self.state.over = true;
        } else if self.scatters() {
            self.hunt_the_scattered();
            self.state.over = true;
        } else {
            self.convoy_round();
            self.state.over = self.state.round == game.doctrine.max_rounds || !self.anyone_stays();
        }
        if self.state.over {
            self.log.write(|| Level::Heading.line("Summary"));
            for number in 0..self.state.boats.len() {
                self.log.write(|| story::summary(game, number, &self.state.boats[number]));
            }
        }
    }

    #[inline(always)]
    fn convoy_round(&mut self) {
        let game = self.game;
        self.log.write(|| Level::Heading.line(format!("Round {}", self.state.round)));
        if self.state.round > 1 {
            self.straggle();
            if game.doctrine.move_inward {
                (0..self.state.boats.len()).for_each(|number| self.move_inward(number));
            }
        }
        self.state.hits = 0;
        for number in 0..self.state.boats.len() {
            if self.state.boats[number].station == Station::Reserve {
                self.enter(number);
            }
        }
        for number in 0..self.state.boats.len() {
            if let Station::Column(column) = self.state.boats[number].station {
                self.turn(number, column.into(), &game.formation).against_convoy();
                self.leave_if_out(number);
            }
        }
    }

    #[inline(always)]
    fn turn<'t>(&'t mut self, number: usize, column: usize, formation: &'t Formation) -> Turn<'t, D, L> {
        // Loner combats count as round 1, those after a scatter too.
        let is_reattack = self.state.round > 1 && !formation.is_loners;
        let straggle = if formation.is_loners { 0 } else { self.state.straggle };
        let Self { game, state, dice, log } = self;
        Turn { game, state, dice, log, formation, number, column, is_reattack, straggle }
    }

    #[inline(always)]
    fn enter(&mut self, number: usize) {
        let (game, boat) = (self.game, &self.state.boats[number]);
        let die = self.dice.roll(D10, format_args!("entry of {}", story::BoatName(game, number)));
        let roll = Sum([(die, ""), (boat.rating.tactical, "tactical"), (boat.skipper, "skipper")]);
        let open =
            |&column: &usize| roll.total() >= game.formation.columns[column].entry && self.has_berth(column);
        let column = game.formation.entry_order.iter().copied().find(open);
        self.log.write(|| story::entry(game, number, roll, column));
        if let Some(column) = column {
            self.place(number, Station::Column(column as u8));
        }
    }

    #[inline(always)]
    fn has_berth(&self, column: usize) -> bool {
        self.state.display.boats[column] < self.game.formation.columns[column].berths
    }

    #[inline(always)]
    fn place(&mut self, number: usize, station: Station) {
        let State { boats, display, .. } = self.state;
        if let Station::Column(left) = std::mem::replace(&mut boats[number].station, station) {
            display.boats[usize::from(left)] -= 1;
        }
        if let Station::Column(entered) = station {
            display.boats[usize::from(entered)] += 1;
        }
    }

    #[inline(always)]
    fn leave_if_out(&mut self, number: usize) {
        let (boat, doctrine) = (&self.state.boats[number], &self.game.doctrine);
        let by_doctrine =
            boat.spotted & doctrine.disengage_when_spotted | boat.damaged & doctrine.disengage_when_damaged;
        if boat.out | by_doctrine {
            if !boat.sunk {
                self.log.write(|| story::breaks_off(boat));
            }
            self.place(number, Station::Gone);
        }
    }

    /// Sends away the boats that may not fight the next round, and says whether any is left.
    #[inline(always)]
    fn anyone_stays(&mut self) -> bool {
        let game = self.game;
        if self.state.round == 2 {
            for number in 0..self.state.boats.len() {
                let boat = &self.state.boats[number];
                if boat.skipper < game.numbers.third_round_skipper && boat.station != Station::Gone {
                    self.log.write(|| story::no_third_round(game, number));
                    self.place(number, Station::Gone);
                }
            }
        }
        self.state.boats.iter().any(|boat| boat.station != Station::Gone)
    }

    #[inline(always)]
    fn scatters(&self) -> bool {
        let (state, rule) = (&self.state, &self.game.numbers.scatter);
        state.ships_sunk >= rule.ships_sunk
            && state.straggle >= rule.straggle
            && state.round > 1
            && self.game.formation.scatters
    }

    #[inline(always)]
    fn hunt_the_scattered(&mut self) {
        let numbers = &self.game.numbers;
        self.log.write(|| Level::Heading.line("The convoy scatters"));
        self.log.write(|| story::scatter(self.state));
        for number in 0..self.state.boats.len() {
            if self.state.boats[number].station != Station::Gone {
                self.state.cups = numbers.period.cups;
                self.state.display = Display::new(&numbers.scatter.loners);
                self.turn(number, 1, &numbers.scatter.loners).against_loners();
            }
        }
    }

    #[inline(always)]
    fn straggle(&mut self) {
        let rule = &self.game.numbers.straggle;
        let (before, hits) = (self.state.straggle, self.state.hits);
        let die = self.dice.roll(D10, format_args!("straggle"));
        let after = match die >= rule.falls_on {
            true => (before - 1).max(0),
            false => before + i32::from((die < hits) | (die <= rule.rises_on)),
        };
        self.state.straggle = after;
        self.log.write(|| story::straggle(die, hits, before, after));
    }

    #[inline(always)]
    fn move_inward(&mut self, number: usize) {
        let Station::Column(from) = self.state.boats[number].station else { return };
        let game = self.game;
        let columns = &game.formation.columns;
        let here = &columns[usize::from(from)];
        if let Some(to) =
            here.neighbours.into_iter().find(|&to| columns[to].entry > here.entry && self.has_berth(to))
        {
            self.log.write(|| story::moves(game, number, to));
            self.place(number, Station::Column(to as u8));
        }
    }
}
