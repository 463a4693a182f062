//! An interactive fight: the player may roll its dice, make its choices, go through it a round at a time, and give orders.

use std::cell::RefCell;
use std::sync::Arc;

use itertools::Itertools;

use super::destination::{print, terminal};
use super::failure::{CommandResult, Failure, print_stderr};
use super::player::PlayerDice;
use super::prompt::ask;
use crate::analysis::rank_options;
use crate::dice::Dice;
use crate::game::{AnyGame, Line, OrderUsage, Position, TextGrid};
use crate::input::Result;
use crate::odds::{NoProgress, Sampler};
use crate::report::{Block, fight, ranked_options};
use crate::scenario::Scenario;
use crate::text::fold;

/// Where the fight is shown while it goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LiveView {
    /// Nowhere, since the player takes no part in it.
    Hidden,
    Stdout,
    /// For when the report is going to a file, or is in another format.
    Stderr,
}

impl LiveView {
    pub fn show(self, blocks: &[Block]) -> CommandResult {
        match self {
            Self::Hidden => {}
            Self::Stdout => print(&terminal().blocks(blocks))?,
            Self::Stderr => print_stderr(&terminal().blocks(blocks)),
        }
        Ok(())
    }

    pub fn say(self, text: impl Into<String>) -> CommandResult {
        self.show(&[Block::Text(text.into())])
    }
}

/// What a command such as `map fight` adds to a session.
#[derive(Clone, Copy)]
pub struct SessionHooks<'a> {
    /// Turns an order that names something outside the scenario into one that the game knows.
    pub translate: &'a dyn Fn(&str) -> Result<String>,
    /// What the help should add about such orders.
    pub help: &'a str,
    /// Whether the result will change files. If so, the player must apply it, and the end of input cancels.
    pub changes_files: bool,
}

impl SessionHooks<'_> {
    pub const NONE: Self = Self { translate: &|order| Ok(order.to_owned()), help: "", changes_files: false };
}

/// The fight between two rounds, with all that undo must put back.
pub struct Checkpoint<'a> {
    pub position: Box<dyn Position>,
    pub dice: PlayerDice<'a>,
    /// Whether the player has done more than roll the dice.
    pub is_changed_by_hand: bool,
    log_length: usize,
}

pub struct Session<'a> {
    pub game: Arc<dyn AnyGame>,
    pub hooks: SessionHooks<'a>,
    pub view: LiveView,
    /// A failure in the middle of a round. The dice share it: see [`PlayerDice`].
    pub failure: &'a RefCell<Option<Failure>>,
    pub seed: u64,
    pub log: Vec<Line>,
}

impl<'a> Session<'a> {
    /// Fights to the end. If `is_stepped`, it asks the player what to do after each round.
    pub fn play(&mut self, dice: PlayerDice<'a>, is_stepped: bool) -> CommandResult<Checkpoint<'a>> {
        let game = self.game.clone();
        let mut now = self.advance(dice, false, |dice, log| game.clone().begin(dice, log))?;
        // A game that can be stopped early also waits at its end, for the player to apply the result.
        let can_stop = game.orders().iter().any(|usage| usage.verb() == OrderUsage::STOP);
        let mut history = Vec::new();
        let mut needs_showing = true;
        while is_stepped && (can_stop || !now.position.is_over()) {
            if needs_showing {
                self.show_position(&*now.position)?;
                needs_showing = false;
            }
            let is_over = now.position.is_over();
            let Some(answer) = ask(prompt(&*now.position, can_stop))? else {
                if self.hooks.changes_files {
                    return Err(Failure::Cancelled);
                }
                break;
            };
            let next = match fold(&answer).as_str() {
                "a" | "apply" if can_stop && is_over => break,
                "a" | "apply" if can_stop => return self.give_order(&now, OrderUsage::STOP),
                "" | "r" | "run" if is_over => continue,
                "" | "n" | "next" if now.position.can_go_on() => self.next_round(&now),
                "n" | "next" => continue,
                "r" | "run" => self.run_to_end(&now),
                "u" | "undo" => {
                    match history.pop() {
                        Some(previous) => {
                            now = previous;
                            needs_showing = true;
                            self.view.say("That is taken back.")?;
                        }
                        None => self.view.say("There is nothing to take back.")?,
                    }
                    self.log.truncate(now.log_length);
                    continue;
                }
                "s" | "show" if can_stop => {
                    let grids = now.position.account().map(|account| account.grids).unwrap_or_default();
                    self.view.show(&grids.into_iter().map(Block::Grid).collect_vec())?;
                    continue;
                }
                "w" | "what" | "advise" => {
                    self.show_advice(&*now.position)?;
                    continue;
                }
                "?" | "h" | "help" => {
                    self.show_help(can_stop)?;
                    continue;
                }
                _ => self.give_order(&now, &answer),
            };
            match next {
                Ok(next) => {
                    history.push(std::mem::replace(&mut now, next));
                    needs_showing = true;
                }
                // The player may try again after a mistyped order, but not after the dice or the rules failed.
                Err(Failure::Input(error)) if self.failure.borrow().is_none() && !error.is_fault() => {
                    print_stderr(&format!("{}\n", error.for_command()))
                }
                Err(failure) => return Err(failure),
            }
        }
        if now.position.is_over() { Ok(now) } else { self.run_to_end(&now) }
    }

    fn next_round(&mut self, now: &Checkpoint<'a>) -> CommandResult<Checkpoint<'a>> {
        // Fighting on past the end is the player's choice, and not the rules'.
        let is_changed_by_hand = now.is_changed_by_hand || now.position.is_over();
        self.advance(now.dice.clone(), is_changed_by_hand, |dice, log| now.position.next(dice, log))
    }

    fn run_to_end(&mut self, now: &Checkpoint<'a>) -> CommandResult<Checkpoint<'a>> {
        self.advance(now.dice.clone(), now.is_changed_by_hand, |dice, log| {
            let mut position = now.position.next(dice, log)?;
            while !position.is_over() {
                position = position.next(dice, log)?;
            }
            Ok(position)
        })
    }

    fn give_order(&mut self, now: &Checkpoint<'a>, order: &str) -> CommandResult<Checkpoint<'a>> {
        let order = (self.hooks.translate)(order)?;
        // An order may be refused halfway, so it first gets a dry run that shows and asks nothing.
        now.position.after_order(&order, &mut now.dice.generator.clone(), &mut |_| {})?;
        self.advance(now.dice.clone(), true, |dice, log| now.position.after_order(&order, dice, log))
    }

    /// Runs some of the game's `rules` with the player's dice, and shows the lines that they log.
    fn advance(
        &mut self,
        mut dice: PlayerDice<'a>,
        is_changed_by_hand: bool,
        rules: impl FnOnce(&mut dyn Dice, &mut dyn FnMut(Line)) -> Result<Box<dyn Position>>,
    ) -> CommandResult<Checkpoint<'a>> {
        let (view, failure, asks) = (self.view, self.failure, dice.asks_anything());
        let log = &mut self.log;
        let mut lines_shown = log.len();
        let mut show_new_lines = |log: &[Line]| {
            let mut failure = failure.borrow_mut();
            if failure.is_none() {
                *failure = view.show(&fight::log(&log[lines_shown..])).err();
                lines_shown = log.len();
            }
        };
        let position = rules(&mut dice, &mut |line| {
            log.push(line);
            // A player who is asked for a roll or a choice must have seen what led to it.
            if asks {
                show_new_lines(log);
            }
        });
        show_new_lines(log);
        if let Some(failure) = failure.borrow_mut().as_mut() {
            // A placeholder stays behind, so that `play` knows this from a mistyped order.
            return Err(std::mem::replace(failure, Failure::Silent));
        }
        Ok(Checkpoint { position: position?, dice, is_changed_by_hand, log_length: log.len() })
    }

    /// The state of the fight, and the odds from there.
    fn show_position(&self, position: &dyn Position) -> CommandResult {
        let mut blocks: Vec<Block> = position.screen().into_iter().map(Block::Grid).collect();
        if !position.is_over() {
            blocks.extend(fight::prospects(&Sampler::quick_odds(self.seed, position)?));
        }
        self.view.show(&blocks)
    }

    /// Each side's options from here, best first.
    fn show_advice(&self, position: &dyn Position) -> CommandResult {
        if self.game.doctrines().is_none() && !self.game.players().is_empty() {
            return self.view.say(
                "The log gives each option's worth. To see it before you choose, play a side with --side.",
            );
        }
        let (scenario, sampler) = (Scenario::of(self.game.clone()), Sampler::new(self.seed, &NoProgress));
        let mut blocks = Vec::new();
        for player in 0..self.game.players().len() {
            blocks
                .extend(rank_options(&scenario, position, player, sampler)?.iter().flat_map(ranked_options));
        }
        if blocks.is_empty() {
            self.view.say("There is nothing to advise here.")
        } else {
            self.view.show(&blocks)
        }
    }

    fn show_help(&self, can_stop: bool) -> CommandResult {
        let mut entries = vec![("Enter, n", "fight on by one step"), ("r", "run to the end"), ("u", "undo")];
        if can_stop {
            entries.extend([("s", "show everything"), ("a", "apply: take the result as it stands")]);
        }
        if self.game.doctrines().is_some() {
            entries.push(("w", "what should I do? Ranks the options from here"));
        }
        entries.push(("c, q", "cancel: nothing is written"));
        entries.extend(self.game.orders().iter().map(|usage| (usage.form, usage.does)));

        let rows = entries.into_iter().map(|(form, does)| vec![form.to_owned(), does.to_owned()]);
        let mut blocks = vec![Block::Grid(TextGrid::new(["Type", "To"], rows, [0, 1]))];
        if !self.hooks.help.is_empty() {
            blocks.push(Block::Text(self.hooks.help.to_owned()));
        }
        self.view.show(&blocks)
    }
}

fn prompt(position: &dyn Position, can_stop: bool) -> &'static str {
    match (position.is_over(), position.can_go_on()) {
        (false, _) if can_stop => "Enter next · r run · u undo · a apply · c cancel · ? orders:",
        (false, _) => "Enter next · r run · u undo · q quit · ? orders:",
        (true, true) => "It is over. a apply · n fight on · u undo · c cancel · ? orders:",
        (true, false) => "It is over. a apply · u undo · c cancel:",
    }
}
