//! Fights a flotilla's attack as far as the player's answers go: their own rolls, and their orders between rounds.
//!
//! Rules cannot be paused. So the first roll that has no answer is noted, and whatever follows it is thrown away.

use std::cell::RefCell;
use std::fmt;

use serde::Serialize;

use super::flotilla::AttackPlan;
use super::forms::Choices;
use crate::dice::{Dice, Die, Lanes, Seed, SeededDice};
use crate::flotilla::{Engagement, Method};
use crate::game::{Line, Position};
use crate::input::{Result, whole_number};
use crate::report::{Block, fight, html};

/// The answer that leaves one roll to the generator, or that fights the next round.
const NEXT: &str = "next";
/// The answer that leaves all the rest to the generator and the doctrine.
const FINISH: &str = "finish";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    text: String,
    /// The faces of the die that is to be rolled. Each is an answer.
    faces: Vec<String>,
    /// The other answers, each with its label.
    others: Choices,
    /// As HTML: what has happened since the last answer, and all that has.
    news: String,
    log: String,
}

pub enum Stepped {
    Asking(Question),
    Over { method: Method, position: Box<dyn Position>, log: Vec<Line> },
}

struct AnsweringDice<'a> {
    generator: SeededDice,
    answers: std::slice::Iter<'a, String>,
    asks: bool,
    is_finishing: bool,
    has_own_roll: bool,
    log: &'a RefCell<Vec<Line>>,
    log_length_at_last_answer: usize,
    open: Option<Question>,
}

impl<'a> AnsweringDice<'a> {
    /// The next answer. If there is none, it is [`NEXT`], and the question is kept.
    fn answer(&mut self, question: impl FnOnce() -> (String, Vec<String>, Choices, Vec<Block>)) -> &'a str {
        if self.is_finishing || self.open.is_some() {
            return NEXT;
        }
        let log = self.log.borrow();
        if let Some(answer) = self.answers.next() {
            self.log_length_at_last_answer = log.len();
            self.is_finishing = answer == FINISH;
            return if self.is_finishing { NEXT } else { answer };
        }
        let (text, faces, mut others, standing) = question();
        others.push((FINISH.to_owned(), "Finish it for me".to_owned()));
        let mut news = standing;
        news.extend(fight::log(&log[self.log_length_at_last_answer..]));
        self.open = Some(Question {
            text,
            faces,
            others,
            news: html::fragment(&news),
            log: html::fragment(&fight::log(&log)),
        });
        NEXT
    }
}

impl Dice for AnsweringDice<'_> {
    /// The generator rolls even when the player does, so that an answer changes no later draw.
    fn roll(&mut self, die: Die, reason: fmt::Arguments) -> i32 {
        let generated = self.generator.roll(die, reason);
        if !self.asks {
            return generated;
        }
        let answer = self.answer(|| {
            let faces = die.faces().map(|face| face.to_string()).collect();
            (
                format!("Roll a {die} for {reason}."),
                faces,
                vec![(NEXT.to_owned(), "Roll it for me".to_owned())],
                Vec::new(),
            )
        });
        let own = whole_number(answer).and_then(|number| die.face_called(number));
        self.has_own_roll |= own.is_some();
        own.unwrap_or(generated)
    }

    fn draw(&mut self, chits: usize, name: &dyn Fn(usize) -> String) -> usize {
        self.generator.draw(chits, name)
    }

    fn fraction(&mut self) -> f64 {
        self.generator.fraction()
    }

    fn lanes(&mut self) -> Lanes {
        self.generator.lanes()
    }
}

/// The orders that the player may give between two rounds.
fn orders(position: &dyn Position) -> Choices {
    let mut orders = vec![(NEXT.to_owned(), "Next round".to_owned())];
    for control in position.board().into_iter().flat_map(|board| board.controls) {
        let (order, name) = (&control.order, &control.name);
        orders.extend(
            control
                .options
                .iter()
                .map(|(number, boat)| (format!("{order} {number}"), format!("{name} {boat}"))),
        );
    }
    orders
}

pub fn replay(engagement: &Engagement, plan: &AttackPlan) -> Result<Stepped> {
    let log = RefCell::new(Vec::new());
    let write = &mut |line| log.borrow_mut().push(line);
    let dice = &mut AnsweringDice {
        generator: Seed::new(engagement.seed).trial(1),
        answers: plan.steps.iter(),
        asks: plan.has_own_dice,
        is_finishing: false,
        has_own_roll: false,
        log: &log,
        log_length_at_last_answer: 0,
        open: None,
    };
    let mut position = engagement.scenario.game.clone().begin(dice, write)?.next(dice, write)?;
    while !position.is_over() && dice.open.is_none() {
        let question = || {
            let standing = position.screen().into_iter().map(Block::Grid).collect();
            ("The attack can go on.".to_owned(), Vec::new(), orders(&*position), standing)
        };
        position = match if plan.is_by_rounds { dice.answer(question) } else { NEXT } {
            NEXT => position.next(dice, write)?,
            order => position.after_order(order, dice, write)?,
        };
    }
    let method = if dice.has_own_roll { Method::OwnDice } else { Method::Resolved };
    Ok(match dice.open.take() {
        Some(question) => Stepped::Asking(question),
        None => Stepped::Over { method, position, log: log.take() },
    })
}
