//! The [`Roller`] of a single fight, which rolls each die and writes it in the log.

use super::roller::{Roller, RuleResult};
use crate::dice::Dice;
use crate::dice::pool::{self, Pool, Reading};
use crate::game::{Level, Line};

pub struct RandomRoller<'a> {
    pub dice: &'a mut dyn Dice,
    pub log: Option<&'a mut dyn FnMut(Line)>,
}

impl RandomRoller<'_> {
    /// Runs an action with the dice, and with a log that takes its lines.
    fn act<T>(&mut self, action: impl FnOnce(&mut dyn Dice, Option<&mut dyn FnMut(String)>) -> T) -> T {
        match &mut self.log {
            Some(log) => action(self.dice, Some(&mut |text| log(Level::Action.line(text)))),
            None => action(self.dice, None),
        }
    }
}

impl Roller for RandomRoller<'_> {
    fn throw(&mut self, pool: &Pool, reading: &Reading, reason: &str) -> RuleResult<Vec<i64>> {
        Ok(self.act(|dice, log| pool.throw(reading, dice, reason, log))?)
    }

    fn deal(
        &mut self,
        deck: &[u32],
        cards: u32,
        name: &dyn Fn(usize) -> String,
        reason: &str,
    ) -> RuleResult<Vec<u32>> {
        Ok(self.act(|dice, log| pool::deal(deck, cards, dice, reason, name, log))?)
    }

    fn draw(&mut self, cup: &[u32], name: &dyn Fn(usize) -> String, reason: &str) -> RuleResult<usize> {
        Ok(self.act(|dice, log| pool::draw(cup, dice, reason, name, log)))
    }

    fn is_read(&self) -> bool {
        self.log.is_some()
    }

    fn say(&mut self, text: String) {
        if let Some(log) = &mut self.log {
            log(Level::Event.line(text));
        }
    }
}
