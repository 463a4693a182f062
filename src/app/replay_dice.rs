//! The dice of a replayed fight, which answer the player's choices from its stored orders.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;

use super::stored_fight::order_to_choose;
use crate::dice::{Choice, Dice, Die, Lanes, MadeChoice, SeededDice};
use crate::game::Line;

/// A choice of the player's that the orders do not answer.
pub struct OpenChoice {
    pub choice: Choice,
    /// The index of the order that should have answered it, if there is one and it names no option.
    pub unfit_order: Option<usize>,
    /// The length of the log when it arose.
    pub log_length: usize,
}

/// What the dice carry from round to round.
#[derive(Clone)]
pub struct DiceState {
    generator: SeededDice,
    pub made: Vec<MadeChoice>,
    /// The length of the log when the last of those was made.
    pub log_length_at_last_choice: usize,
}

/// Enough to get an earlier [`DiceState`] back, and cheap enough to take before every round.
pub struct DiceMark {
    generator: SeededDice,
    choices_made: usize,
    log_length_at_last_choice: usize,
}

pub struct ReplayDice<'a> {
    pub state: DiceState,
    log: &'a RefCell<Vec<Line>>,
    /// Those that the player plays.
    sides: Vec<&'a str>,
    /// The orders that answer the next choices, each with its index among all orders.
    pub answers: VecDeque<(usize, &'a str)>,
    /// Whether a choice after those waits for the player. Otherwise it is left to the game's own play.
    pub waits: bool,
    /// The rules cannot be paused, so they finish the round by the game's own play, which is then thrown away.
    pub open: Option<OpenChoice>,
}

impl<'a> ReplayDice<'a> {
    pub fn new(generator: SeededDice, sides: Vec<&'a str>, log: &'a RefCell<Vec<Line>>) -> Self {
        let state = DiceState { generator, made: Vec::new(), log_length_at_last_choice: 0 };
        Self { state, log, sides, answers: VecDeque::new(), waits: false, open: None }
    }

    pub fn mark(&self) -> DiceMark {
        let DiceState { generator, made, log_length_at_last_choice } = &self.state;
        DiceMark {
            generator: generator.clone(),
            choices_made: made.len(),
            log_length_at_last_choice: *log_length_at_last_choice,
        }
    }

    pub fn state_at(
        &self,
        DiceMark { generator, choices_made, log_length_at_last_choice }: DiceMark,
    ) -> DiceState {
        DiceState { generator, made: self.state.made[..choices_made].to_vec(), log_length_at_last_choice }
    }
}

impl Dice for ReplayDice<'_> {
    fn roll(&mut self, die: Die, reason: fmt::Arguments) -> i32 {
        self.state.generator.roll(die, reason)
    }

    fn draw(&mut self, chits: usize, name: &dyn Fn(usize) -> String) -> usize {
        self.state.generator.draw(chits, name)
    }

    fn fraction(&mut self) -> f64 {
        self.state.generator.fraction()
    }

    fn lanes(&mut self) -> Lanes {
        self.state.generator.lanes()
    }

    fn chooses_for(&self, side: &str) -> bool {
        self.open.is_none() && (self.waits || !self.answers.is_empty()) && self.sides.contains(&side)
    }

    fn choose(&mut self, choice: &Choice) -> Option<usize> {
        // The rules may have asked about both sides of a secret choice before the first was left open.
        if !self.chooses_for(&choice.side) {
            return None;
        }
        let log_length = self.log.borrow().len();
        let (index, order) = self.answers.pop_front().unzip();
        let answer =
            (0..choice.options.len()).find(|&option| order == Some(&order_to_choose(choice, option)));
        if answer.is_some() {
            self.state.made.push(MadeChoice { choice: choice.clone(), answer });
            self.state.log_length_at_last_choice = log_length;
        } else {
            self.open = Some(OpenChoice { choice: choice.clone(), unfit_order: index, log_length });
        }
        answer
    }
}
