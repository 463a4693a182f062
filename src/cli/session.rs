//! A fight at the table: the player may roll its dice, go through it a round at a time, and give orders.

use std::cell::RefCell;
use std::sync::Arc;

use super::failure::{Failure, Outcome, aside};
use super::output::{print, terminal};
use super::player::{PlayerDice, ask};
use crate::dice::Dice;
use crate::game::{AnyGame, Line, OrderUsage, Position, TextGrid};
use crate::input::Result;
use crate::odds::Sampler;
use crate::report::{Block, fight};
use crate::text::fold;

/// Where the fight is shown while it goes on, for a player who has a say in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Nobody,
    Output,
    /// Standard error, since the results are going elsewhere or in another format.
    Aside,
}

impl Audience {
    pub fn show(self, blocks: &[Block]) -> Outcome {
        match self {
            Self::Nobody => {}
            Self::Output => print(&terminal().blocks(blocks))?,
            Self::Aside => aside(&terminal().blocks(blocks)),
        }
        Ok(())
    }

    pub fn say(self, text: impl Into<String>) -> Outcome {
        self.show(&[Block::Text(text.into())])
    }
}

/// What a command adds to a session.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    /// Turns an order that names something outside the scenario into one that the game knows.
    pub translate: &'a dyn Fn(&str) -> Result<String>,
    /// What the help should add about that.
    pub help: &'a str,
    /// Whether the result changes something, so that only the player's word may apply it.
    pub is_binding: bool,
}

impl Host<'_> {
    pub const PLAIN: Self = Self { translate: &|order| Ok(order.to_owned()), help: "", is_binding: false };
}

/// The fight between two rounds, with all that undo must put back.
pub struct Moment<'a> {
    pub position: Box<dyn Position>,
    pub dice: PlayerDice<'a>,
    /// Whether the player has done more than roll the dice.
    pub is_by_hand: bool,
    /// How long the log is by now.
    lines: usize,
}

pub struct Session<'a> {
    pub game: Arc<dyn AnyGame>,
    pub host: Host<'a>,
    pub audience: Audience,
    pub failure: &'a RefCell<Option<Failure>>,
    pub seed: u64,
    pub log: Vec<Line>,
}

type Next = Result<Box<dyn Position>>;

impl<'a> Session<'a> {
    pub fn play(&mut self, dice: PlayerDice<'a>, steps: bool) -> Outcome<Moment<'a>> {
        let game = self.game.clone();
        let mut now = self.advance(dice, false, |dice, log| game.clone().begin(dice, log))?;
        let can_stop = game.orders().iter().any(|usage| usage.verb() == OrderUsage::STOP);
        let (mut past, mut is_new) = (Vec::new(), true);
        while steps && (can_stop || !now.position.is_over()) {
            if std::mem::replace(&mut is_new, false) {
                self.show_screen(&*now.position)?;
            }
            let is_over = now.position.is_over();
            let Some(answer) = ask(question(&*now.position, can_stop))? else {
                if self.host.is_binding {
                    return Err(Failure::Cancelled);
                }
                break;
            };
            let next = match fold(&answer).as_str() {
                "a" | "apply" if can_stop && is_over => break,
                "a" | "apply" if can_stop => return self.obey(&now, OrderUsage::STOP),
                "" | "r" | "run" if is_over => continue,
                "" | "n" | "next" if now.position.can_go_on() => {
                    self.advance(now.dice.clone(), now.is_by_hand || is_over, |dice, log| {
                        now.position.next(dice, log)
                    })
                }
                "n" | "next" => continue,
                "r" | "run" => self.run(&now),
                "u" | "undo" => {
                    match past.pop() {
                        Some(before) => (now, is_new) = (before, true),
                        None => self.audience.say("There is nothing to take back.")?,
                    }
                    self.log.truncate(now.lines);
                    is_new.then(|| self.audience.say("That is taken back.")).transpose()?;
                    continue;
                }
                "s" | "show" if can_stop => {
                    let grids = now.position.account().map(|account| account.grids).unwrap_or_default();
                    self.audience.show(&grids.into_iter().map(Block::Grid).collect::<Vec<_>>())?;
                    continue;
                }
                "?" | "h" | "help" => {
                    self.show_help(can_stop)?;
                    continue;
                }
                _ => self.obey(&now, &answer),
            };
            match next {
                Ok(next) => {
                    past.push(std::mem::replace(&mut now, next));
                    is_new = true;
                }
                // A slip costs the player nothing, but a failure of the dice is final.
                Err(Failure::Input(error)) if self.failure.borrow().is_none() && !error.is_fault() => {
                    aside(&format!("{}\n", error.for_command()))
                }
                Err(failure) => return Err(failure),
            }
        }
        if now.position.is_over() { Ok(now) } else { self.run(&now) }
    }

    fn run(&mut self, now: &Moment<'a>) -> Outcome<Moment<'a>> {
        self.advance(now.dice.clone(), now.is_by_hand, |dice, log| {
            let mut position = now.position.next(dice, log)?;
            while !position.is_over() {
                position = position.next(dice, log)?;
            }
            Ok(position)
        })
    }

    fn obey(&mut self, now: &Moment<'a>, order: &str) -> Outcome<Moment<'a>> {
        let order = (self.host.translate)(order)?;
        // An order may be refused halfway, so it is tried in silence first.
        now.position.after_order(&order, &mut now.dice.generator.clone(), &mut |_| {})?;
        self.advance(now.dice.clone(), true, |dice, log| now.position.after_order(&order, dice, log))
    }

    fn advance(
        &mut self,
        mut dice: PlayerDice<'a>,
        is_by_hand: bool,
        rules: impl FnOnce(&mut dyn Dice, &mut dyn FnMut(Line)) -> Next,
    ) -> Outcome<Moment<'a>> {
        let (audience, failure, asks) = (self.audience, self.failure, dice.asks);
        let (log, mut shown) = (&mut self.log, 0);
        let first = log.len();
        let mut catch_up = |log: &[Line]| {
            let mut failure = failure.borrow_mut();
            if failure.is_none() {
                *failure = audience
                    .show(&fight::log(&log[first + std::mem::replace(&mut shown, log.len() - first)..]))
                    .err();
            }
        };
        let position = rules(&mut dice, &mut |line| {
            log.push(line);
            // A player who is asked for a roll must have seen what led to it.
            if asks {
                catch_up(log);
            }
        });
        catch_up(log);
        match failure.replace_with(|failure| failure.as_ref().map(|_| Failure::Dismissed)) {
            Some(failure) => Err(failure),
            None => Ok(Moment { position: position?, dice, is_by_hand, lines: log.len() }),
        }
    }

    fn show_screen(&self, position: &dyn Position) -> Outcome {
        let mut blocks: Vec<Block> = position.screen().into_iter().map(Block::Grid).collect();
        if !position.is_over() {
            blocks.extend(fight::prospects(&Sampler::quick_odds(self.seed, position)?));
        }
        self.audience.show(&blocks)
    }

    fn show_help(&self, can_stop: bool) -> Outcome {
        let always = [("Enter, n", "fight on by one step"), ("r", "run to the end"), ("u", "undo")];
        let stopping = [("s", "show everything"), ("a", "apply: take the result as it stands")];
        let orders = self.game.orders().iter().map(|usage| (usage.form, usage.does));
        let rows = always
            .into_iter()
            .chain(stopping.into_iter().filter(|_| can_stop))
            .chain([("c, q", "cancel: nothing is written")])
            .chain(orders);
        let grid = TextGrid::new(
            ["Type", "To"],
            rows.map(|(form, does)| vec![form.to_owned(), does.to_owned()]),
            [0, 1],
        );
        let more = (!self.host.help.is_empty()).then(|| Block::Text(self.host.help.to_owned()));
        self.audience.show(&[Block::Grid(grid)].into_iter().chain(more).collect::<Vec<_>>())
    }
}

fn question(position: &dyn Position, can_stop: bool) -> &'static str {
    match (position.is_over(), position.can_go_on()) {
        (false, _) if can_stop => "Enter next · r run · u undo · a apply · c cancel · ? orders:",
        (false, _) => "Enter next · r run · u undo · q quit · ? orders:",
        (true, true) => "It is over. a apply · n fight on · u undo · c cancel · ? orders:",
        (true, false) => "It is over. a apply · u undo · c cancel:",
    }
}
