//! `sandtable resolve`

use std::cell::RefCell;

use super::args::{self, seed_or_new};
use super::failure::{Failure, Outcome, aside, note};
use super::files::Files;
use super::output::{Format, print, terminal};
use super::player::{PlayerDice, ask, given_rolls};
use crate::dice::{Dice, Seed};
use crate::game::{AnyGame, Line, Position};
use crate::odds::{Effort, Luck, Sampler, Unwatched};
use crate::report::{Block, Fought, fight, json};
use crate::text::{count, fold};

pub fn run(args: &args::Resolve) -> Outcome {
    let files = Files::default();
    let scenario = files.draft(&args.scenario, &args.run.settings()?)?.build(&files)?;
    let destinations = args.output.destinations(&Format::USUAL, &files)?;
    let seed = seed_or_new(args.run.seed)?;
    args.run.start_threads()?;

    let is_on_screen = |format, has_path: bool| format == Format::Text && !has_path;
    let audience = match args.ask || args.step {
        false => Audience::Nobody,
        true if destinations.iter().any(|one| is_on_screen(one.format, one.path.is_some())) => {
            Audience::Output
        }
        true => Audience::Aside,
    };
    audience.show(&terminal().document(&fight::opening(&scenario, seed, args.trial)))?;
    if args.ask {
        audience
            .show("Type each roll. Enter rolls it for you, and q quits. Counters are drawn for you.\n")?;
    }

    let failure = RefCell::new(None);
    let given = given_rolls(args.dice.as_deref())?;
    let dice = PlayerDice {
        generator: Seed::new(seed).trial(args.trial),
        given,
        asks: args.ask,
        rolls: Vec::new(),
        failure: &failure,
    };
    let (log, end) = Table { audience, failure: &failure, seed }.play(&*scenario.game, dice, args.step)?;
    if !end.dice.given.is_empty() {
        note(&format!(
            "the fight ended with {} of --dice unused",
            count(end.dice.given.len() as u64, "roll")
        ));
    }
    let outcome = end.position.outcome();
    let luck = Luck::of(outcome[0], &*scenario.game, seed)?;
    let own_rolls =
        (args.ask || args.dice.is_some()).then_some(end.dice.rolls).filter(|rolls| !rolls.is_empty());
    let fought = Fought { seed, trial: args.trial, own_rolls, log, outcome, luck };

    let replay = args.run.replay(&args.scenario, seed);
    audience.show(&terminal().blocks(&fight::closing(&scenario, &fought, &replay)))?;
    destinations.iter().try_for_each(|destination| match destination.format {
        Format::Json => destination.write(&json::write(&json::fight(&scenario, &fought))),
        format if audience == Audience::Output && is_on_screen(format, destination.path.is_some()) => Ok(()),
        _ => destination.write_document(&fight::document(&scenario, &fought, &replay)),
    })
}

/// Where the fight is shown while it goes on, for a player who has a say in it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Audience {
    Nobody,
    Output,
    /// Standard error, since the results are going elsewhere or in another format.
    Aside,
}

impl Audience {
    fn show(self, text: &str) -> Outcome {
        match self {
            Self::Nobody => {}
            Self::Output => print(text)?,
            Self::Aside => aside(text),
        }
        Ok(())
    }
}

/// The fight between two rounds, with all that undo must put back.
struct Moment<'a> {
    position: Box<dyn Position + 'a>,
    dice: PlayerDice<'a>,
    /// What was logged on the way here from the moment before.
    lines: Vec<Line>,
}

struct Table<'a> {
    audience: Audience,
    failure: &'a RefCell<Option<Failure>>,
    seed: u64,
}

enum Order {
    Next,
    Run,
    Undo,
}

impl<'a> Table<'a> {
    fn play(
        &self,
        game: &'a dyn AnyGame,
        dice: PlayerDice<'a>,
        mut steps: bool,
    ) -> Outcome<(Vec<Line>, Moment<'a>)> {
        let mut now = self.advance(dice, |dice, log| game.begin(dice, log))?;
        let mut past: Vec<Moment> = Vec::new();
        while !now.position.is_over() {
            match if steps { self.order(&*now.position)? } else { Order::Run } {
                Order::Undo => match past.pop() {
                    Some(before) => {
                        now = before;
                        self.audience.show("That round is taken back.\n")?;
                    }
                    None => self.audience.show("There is nothing to take back.\n")?,
                },
                order => {
                    steps = matches!(order, Order::Next);
                    let next = self.advance(now.dice.clone(), |dice, log| now.position.next(dice, log))?;
                    past.push(std::mem::replace(&mut now, next));
                }
            }
        }
        Ok((past.iter().chain([&now]).flat_map(|moment| moment.lines.clone()).collect(), now))
    }

    fn advance(
        &self,
        mut dice: PlayerDice<'a>,
        rules: impl FnOnce(&mut dyn Dice, &mut dyn FnMut(Line)) -> Box<dyn Position + 'a>,
    ) -> Outcome<Moment<'a>> {
        let (mut lines, text) = (Vec::new(), terminal());
        let position = rules(&mut dice, &mut |line| {
            let mut failure = self.failure.borrow_mut();
            if failure.is_none() {
                *failure = self.audience.show(&text.line(&line)).err();
            }
            lines.push(line);
        });
        self.failure.take().map_or(Ok(Moment { position, dice, lines }), Err)
    }

    fn order(&self, position: &dyn Position) -> Outcome<Order> {
        let odds =
            Sampler { seed: self.seed, progress: &Unwatched }.odds(position, Effort::Trials(Luck::TRIALS))?;
        self.audience.show(&format!("\n{}", terminal().blocks(&[Block::Aside(fight::prospects(&odds))])))?;
        loop {
            match ask("Enter for the next round, r to run to the end, u to undo, q to quit:")?
                .map(|answer| fold(&answer))
                .as_deref()
            {
                Some("" | "n" | "next") => return Ok(Order::Next),
                Some("r" | "run") | None => return Ok(Order::Run),
                Some("u" | "undo") => return Ok(Order::Undo),
                Some(_) => {}
            }
        }
    }
}
