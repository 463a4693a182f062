//! The sequence of a combat: who takes a turn, where, and what happens between rounds.

use std::hint::select_unpredictable;

use super::display::CombatDisplay;
use super::numbers::Formation;
use super::setup::{Convoy, Target};
use super::state::{BoatSet, CombatState, NO_COLUMN};
use super::story;
use super::turn::Turn;
use crate::dice::{D10, Dice};
use crate::game::{Level, Log, Sum};
use crate::input::{Error, Result};

/// Loners are laid out as a formation of one column.
const LONERS_COLUMN: usize = 1;

/// A combat, with all that its rules need to fight a round.
pub struct Combat<'a, D, L> {
    pub game: &'a Convoy,
    pub state: &'a mut CombatState,
    pub dice: &'a mut D,
    pub log: &'a mut L,
}

/// Sets out the combat, and draws the red boxes and the general ASW unless the scenario gives them.
#[inline(always)]
pub fn open(game: &Convoy, dice: &mut impl Dice, log: &mut impl Log) -> CombatState {
    let mut given_or_drawn = |given: Option<i32>, chits: &[i32], what: &str| {
        given.unwrap_or_else(|| chits[dice.draw(chits.len(), &|chit| format!("{what} {}", chits[chit]))])
    };
    let red_boxes = given_or_drawn(game.red_boxes, &game.numbers.period.red_boxes, "red boxes");
    let general_asw = given_or_drawn(game.general_asw, &game.numbers.period.general_asw, "general ASW");
    log.write(|| Level::Heading.line("Conditions"));
    log.write(|| story::conditions(game, red_boxes, general_asw));
    if game.doctrine.shared_spotting && game.pack > 1 && game.fresh.boats[0].spotted {
        log.write(story::pack_spotted);
    }
    CombatState { red_boxes, general_asw, ..game.fresh }
}

impl<D: Dice, L: Log> Combat<'_, D, L> {
    /// `TACTICS` may be false only if the boats have none, and no orders to move or hold.
    #[inline(always)]
    pub fn round<const TACTICS: bool>(&mut self) {
        let game = self.game;
        self.state.round += 1;
        if game.target == Target::Loners {
            self.log.write(|| Level::Heading.line("The attack"));
            self.turn(0, LONERS_COLUMN, &game.formation).against_loners();
            self.state.over = true;
        } else if self.scatters() {
            self.attack_scattered_ships();
            self.state.over = true;
        } else {
            self.convoy_round::<TACTICS>();
            if TACTICS && self.state.round < game.max_rounds {
                self.break_off_on_margins();
            }
            self.state.over = self.state.round >= game.max_rounds || !self.anyone_stays();
        }
    }

    /// Calls boats off between rounds.
    pub fn recall(&mut self, boats: &[usize]) {
        for &number in boats {
            self.log.write(|| story::recalled(self.game, number));
            self.state.remove(&self.game.formation, number);
        }
        self.state.over = self.state.remaining().is_empty();
    }

    /// Orders boats to move inward before the next round, or else to hold their columns.
    pub fn order_movement(&mut self, boats: &[usize], is_inward: bool) -> Result<()> {
        let in_columns = self.state.in_columns;
        if !boats.iter().any(|&number| in_columns.contains(number)) {
            return Err(Error::new("only a boat that is in a column can move or hold")
                .hint("give this order once the boat has entered the convoy"));
        }
        for &number in boats.iter().filter(|&&number| in_columns.contains(number)) {
            self.log.write(|| story::ordered_to_move(self.game, number, is_inward));
            self.state.ordered_inward.set(number, is_inward);
            self.state.ordered_to_hold.set(number, !is_inward);
        }
        Ok(())
    }

    #[inline(always)]
    fn convoy_round<const TACTICS: bool>(&mut self) {
        let game = self.game;
        self.log.write(|| Level::Heading.line(format!("Round {}", self.state.round)));
        if self.state.round > 1 {
            self.straggle();
            if TACTICS || game.doctrine.move_inward {
                for number in self.state.in_columns {
                    if !TACTICS || self.wants_to_move_inward(number) {
                        self.move_inward(number);
                    }
                }
            }
            if TACTICS {
                (self.state.ordered_inward, self.state.ordered_to_hold) = (BoatSet::EMPTY, BoatSet::EMPTY);
            }
        }
        self.state.hits = 0;
        for number in self.state.in_reserve {
            self.enter(number);
        }
        for number in self.state.in_columns {
            let column = self.state.boats[number].column.into();
            // An earlier boat's turn may have put this one out.
            if column != NO_COLUMN {
                self.turn(number, column, &game.formation).against_convoy::<TACTICS>();
                self.leave_if_out(number);
            }
        }
    }

    #[inline(always)]
    fn turn<'t>(&'t mut self, number: usize, column: usize, formation: &'t Formation) -> Turn<'t, D, L> {
        // Loner combats count as round 1, those after a scatter too.
        let is_reattack = self.state.round > 1 && !formation.is_loners;
        let straggle = if formation.is_loners { 0 } else { self.state.straggle };
        self.state.is_spared = self.game.doctrine.counterattack_needs_threat && !is_reattack;
        let Self { game, state, dice, log } = self;
        Turn { game, state, dice, log, formation, number, column, is_reattack, straggle }
    }

    /// A boat in reserve rolls for the best column with a free berth. If it gets none, it stays in reserve.
    #[inline(always)]
    fn enter(&mut self, number: usize) {
        let (game, boat) = (self.game, &self.state.boats[number]);
        let die = self.dice.roll(D10, format_args!("entry of {}", story::BoatName(game, number)));
        let roll = Sum([(die, ""), (boat.rating.tactical, "tactical"), (boat.skipper, "skipper")]);
        let column = game.formation.first_of(game.formation.met_by(roll.total()) & self.state.open);
        self.log.write(|| story::entry(game, number, roll, column));
        self.state.in_reserve.set(number, column == NO_COLUMN);
        self.state.place(&game.formation, number, column);
    }

    #[inline(always)]
    fn leave_if_out(&mut self, number: usize) {
        let (boat, doctrine) = (&self.state.boats[number], &self.game.doctrine);
        let leaves = boat.out
            | (boat.spotted & doctrine.disengage_when_spotted)
            | (boat.is_damaged() & doctrine.disengage_when_damaged);
        if leaves {
            if !boat.sunk {
                self.log.write(|| story::breaks_off(boat));
            }
            self.state.place(&self.game.formation, number, NO_COLUMN);
        }
    }

    /// Sends away the boats that may not fight the next round, and says whether any is left.
    #[inline(always)]
    fn anyone_stays(&mut self) -> bool {
        let game = self.game;
        let is_pack = game.pack > 1;
        if self.state.round == 2 {
            for number in self.state.remaining() {
                if !self.stays_for_round_3(number) {
                    self.state.remove(&game.formation, number);
                }
            }
        } else if game.doctrine.second_round_roll && is_pack {
            for number in self.state.remaining() {
                if !self.rolls_for_round_2(number) {
                    self.state.remove(&game.formation, number);
                }
            }
        }
        !self.state.remaining().is_empty()
    }

    #[inline(always)]
    fn rolls_for_round_2(&mut self, number: usize) -> bool {
        let (game, boat) = (self.game, &self.state.boats[number]);
        let die = self.dice.roll(D10, format_args!("round 2 of {}", story::BoatName(game, number)));
        let damaged = game.numbers.rounds.second_round_damaged * i32::from(boat.is_damaged());
        let roll = Sum([(die, ""), (damaged, "damaged")]);
        let most = boat.rating.tactical + boat.skipper;
        let stays = roll.total() <= most;
        self.log.write(|| story::roll_to_stay(game, number, 2, roll, most, stays));
        stays
    }

    /// The roll of `third_round_roll` is a further condition: a lesser skipper leaves without it.
    #[inline(always)]
    fn stays_for_round_3(&mut self, number: usize) -> bool {
        let (game, skipper) = (self.game, self.state.boats[number].skipper);
        if skipper < game.numbers.rounds.third_round_skipper {
            self.log.write(|| story::no_third_round(game, number));
            return false;
        }
        if !game.doctrine.third_round_roll || game.pack > 1 {
            return true;
        }
        let die = self.dice.roll(D10, format_args!("round 3 of {}", story::BoatName(game, number)));
        let stays = die <= skipper;
        self.log.write(|| story::roll_to_stay(game, number, 3, die, skipper, stays));
        stays
    }

    #[inline(always)]
    fn scatters(&self) -> bool {
        let (state, rule) = (&self.state, &self.game.numbers.scatter);
        state.ships_sunk >= rule.ships_sunk
            && state.straggle >= rule.straggle
            && state.round > 1
            && self.game.formation.scatters
    }

    /// After a scatter, each boat that is left attacks loners of its own, from full cups.
    #[inline(always)]
    fn attack_scattered_ships(&mut self) {
        let numbers = &self.game.numbers;
        self.log.write(|| Level::Heading.line("The convoy scatters"));
        self.log.write(|| story::scatter(self.state));
        for number in self.state.remaining() {
            self.state.cups = numbers.period.cups;
            self.state.display = CombatDisplay::new(&numbers.scatter.loners, false);
            self.turn(number, LONERS_COLUMN, &numbers.scatter.loners).against_loners();
        }
    }

    /// Rolls for the straggle level. Hits in the last round make it likelier to rise.
    #[inline(always)]
    fn straggle(&mut self) {
        let rule = &self.game.numbers.straggle;
        let (before, hits) = (self.state.straggle, self.state.hits);
        let die = self.dice.roll(D10, format_args!("straggle"));
        let rises = (die < hits) | (die <= rule.rises_on);
        let after =
            select_unpredictable(die >= rule.falls_on, (before - 1).max(0), before + i32::from(rises));
        self.state.straggle = after;
        self.log.write(|| story::straggle(die, hits, before, after));
    }

    #[inline(always)]
    fn move_inward(&mut self, number: usize) {
        let game = self.game;
        let to = self.state.inward_column(&game.formation, number);
        if to != NO_COLUMN {
            self.log.write(|| story::moves(game, number, to));
            self.state.place(&game.formation, number, to);
        }
    }
}
