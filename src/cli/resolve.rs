//! `sandtable resolve`

use std::cell::RefCell;

use super::args;
use super::failure::{Failure, Outcome, note};
use super::files::Files;
use super::format::Format;
use super::options::{Play, seed_or_new};
use super::output::Destination;
use super::player::{PlayerDice, given_rolls};
use super::session::{Audience, Host, Session};
use crate::dice::Seed;
use crate::odds::Luck;
use crate::report::{Block, FightResult, fight, json};
use crate::scenario::Scenario;
use crate::text::count;

pub fn run(args: &args::Resolve) -> Outcome {
    let files = Files::for_run(&args.run)?;
    let scenario = files.draft(&args.scenario, &args.run.settings()?)?.build(&files)?;
    let destinations = args.output.destinations(&Format::USUAL, &files)?;
    let seed = seed_or_new(args.run.seed)?;
    args.run.start_threads()?;

    let resolution = Resolution { scenario: &scenario, play: &args.play, destinations: &destinations };
    resolution
        .tell(&resolution.fight(seed, Host::PLAIN)?, &args.run.replay(&["resolve", &args.scenario], seed))
}

/// One fight, and where it is to be told.
pub struct Resolution<'a> {
    pub scenario: &'a Scenario,
    pub play: &'a Play,
    pub destinations: &'a [Destination],
}

fn is_the_screen(destination: &Destination) -> bool {
    destination.format == Format::Text && destination.path.is_none()
}

impl Resolution<'_> {
    fn audience(&self) -> Audience {
        match self.play.ask || self.play.step {
            false => Audience::Nobody,
            true if self.destinations.iter().any(is_the_screen) => Audience::Output,
            true => Audience::Aside,
        }
    }

    pub fn fight(&self, seed: u64, host: Host) -> Outcome<FightResult> {
        let (play, game, audience) = (self.play, &*self.scenario.game, self.audience());
        let opening = fight::opening(self.scenario, seed, play.trial);
        audience
            .show(&[Block::Verdict(opening.title)].into_iter().chain(opening.blocks).collect::<Vec<_>>())?;
        if play.ask {
            audience.say(
                "Type each roll. Enter rolls it for you, and q quits. All other chance is left to Sandtable.",
            )?;
        }

        let failure = RefCell::new(None);
        let dice = PlayerDice {
            generator: Seed::new(seed).trial(play.trial),
            given: given_rolls(play.dice.as_deref()),
            asks: play.ask,
            rolls: Vec::new(),
            failure: &failure,
        };
        let mut session = Session {
            game: self.scenario.game.clone(),
            host,
            audience,
            failure: &failure,
            seed,
            log: Vec::new(),
        };
        let end = match session.play(dice, play.step) {
            Err(Failure::Input(error)) if error.is_fault() => {
                // What led up to it is the best clue. A fight without end has too much.
                const LAST: usize = 60;
                if audience == Audience::Nobody {
                    Audience::Aside
                        .show(&fight::log(&session.log[session.log.len().saturating_sub(LAST)..]))?;
                }
                return Err(error.in_trial(seed, play.trial).into());
            }
            end => end?,
        };
        if !end.dice.given.is_empty() {
            note(&format!(
                "the fight ended with {} of --dice unused",
                count(end.dice.given.len() as u64, "roll")
            ));
        }
        let outcome = end.position.outcome();
        Ok(FightResult {
            seed,
            trial: play.trial,
            own_rolls: (play.ask || play.dice.is_some())
                .then_some(end.dice.rolls)
                .filter(|rolls| !rolls.is_empty()),
            log: session.log,
            account: end.position.account(),
            luck: (!end.is_by_hand).then(|| Luck::of(outcome[0], game, seed)).transpose()?,
            outcome,
        })
    }

    /// `replay` is the command that fights it again.
    pub fn tell(&self, fought: &FightResult, replay: &str) -> Outcome {
        let (scenario, audience) = (self.scenario, self.audience());
        self.destinations.iter().try_for_each(|destination| match destination.format {
            Format::Json => destination.write(&json::write(&json::fight(scenario, fought))),
            _ if audience == Audience::Output && is_the_screen(destination) => Ok(()),
            _ => destination.write_document(&fight::document(scenario, fought, replay)),
        })?;
        audience.show(&fight::closing(scenario, fought, replay))
    }
}
