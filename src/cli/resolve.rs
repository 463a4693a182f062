//! `sandtable resolve`: one fight, with its log.

use std::cell::RefCell;
use std::io;

use super::args::ResolveArgs;
use super::failure::{CommandResult, Failure};
use super::files::Files;
use super::given_rolls::GivenRolls;
use super::options::{PlayArgs, seed_or_new};
use super::output::{Output, write_each};
use super::own_choices::{OwnChoices, flags_to_repeat};
use super::player::PlayerDice;
use super::progress;
use super::replay::Replay;
use super::session::{LiveView, Session, SessionHooks};
use crate::dice::Seed;
use crate::odds::Luck;
use crate::report::{Block, FightReport, FightResult, fight};
use crate::scenario::Scenario;

pub fn run(args: &ResolveArgs) -> CommandResult {
    let files = Files::for_run(&args.run)?;
    let mut draft = files.draft(&args.scenario, &args.run)?;
    let scenario =
        if args.play.side.is_empty() { draft.build(&files)? } else { draft.build_with_choices(&files)? };
    let outputs = args.output.outputs(&files)?;
    let seed = seed_or_new(args.run.seed)?;
    args.run.start_threads()?;

    let run = FightRun::new(&scenario, &args.play, &outputs)?;
    progress::with_bar("Searching", seed, |sampler| scenario.game.prepare(sampler.progress))?;
    let result = run.fight(seed, SessionHooks::NONE)?;
    run.write_reports(&result, &Replay::new("resolve", &args.scenario, &[], &args.run, seed))
}

/// One fight to be fought, and where its report goes.
pub struct FightRun<'a> {
    scenario: &'a Scenario,
    play: &'a PlayArgs,
    outputs: &'a [Output],
    /// As they stand before the first is made.
    choices: OwnChoices,
}

impl<'a> FightRun<'a> {
    pub fn new(scenario: &'a Scenario, play: &'a PlayArgs, outputs: &'a [Output]) -> CommandResult<Self> {
        Ok(Self { scenario, play, outputs, choices: OwnChoices::new(play, &*scenario.game)? })
    }

    fn live_view(&self) -> LiveView {
        if !self.play.ask && !self.play.step && !self.choices.asks {
            LiveView::Hidden
        } else if self.outputs.iter().any(Output::is_screen) {
            LiveView::Stdout
        } else {
            LiveView::Stderr
        }
    }

    pub fn fight(&self, seed: u64, hooks: SessionHooks) -> CommandResult<FightResult> {
        let has_files = hooks.changes_files || !self.outputs.iter().all(Output::is_stream);
        self.play_out(seed, hooks).map_err(|failure| match failure {
            // A closed pipe is a quiet end only if nothing else was to be written.
            Failure::Silent if has_files => Failure::System(
                "show the fight, so nothing was written".into(),
                io::ErrorKind::BrokenPipe.into(),
            ),
            failure => failure,
        })
    }

    fn play_out(&self, seed: u64, hooks: SessionHooks) -> CommandResult<FightResult> {
        let (play, view) = (self.play, self.live_view());
        let mut opening = fight::opening(self.scenario, seed, play.trial);
        opening.blocks.insert(0, Block::Verdict(opening.title));
        if play.step {
            opening.blocks.extend(fight::workings(self.scenario));
        }
        view.show(&opening.blocks)?;
        if play.ask {
            view.say(
                "Type each roll. Enter rolls it for you, and q quits. All other chance is left to Sandtable.",
            )?;
        }
        if let Some(introduction) = self.choices.introduction(self.scenario.game.players()) {
            view.say(introduction)?;
        }

        let failure = RefCell::new(None);
        let generator = Seed::new(seed).trial(play.trial);
        let dice = PlayerDice::new(generator, GivenRolls::new(play.dice.as_deref()), play.ask, &failure)
            .with_choices(self.choices.clone());
        let game = self.scenario.game.clone();
        let mut session = Session { game, hooks, view, failure: &failure, seed, log: Vec::new() };
        let end = match session.play(dice, play.step) {
            Err(Failure::Input(error)) if error.is_fault() => {
                // The end of the log is the best clue to a fault. An endless fight has too much to show whole.
                const LAST_LINES: usize = 60;
                if view == LiveView::Hidden {
                    let start = session.log.len().saturating_sub(LAST_LINES);
                    LiveView::Stderr.show(&fight::log(&session.log[start..]))?;
                }
                return Err(error.in_trial(seed, play.trial).into());
            }
            end => end?,
        };
        end.dice.check_given_rolls("fight", hooks.changes_files)?;
        end.dice.choices.refuse_unused()?;

        let outcome = end.position.outcome();
        let luck = if end.is_changed_by_hand {
            None
        } else {
            Some(Luck::of(outcome[0], &*self.scenario.game, seed)?)
        };
        let rolls = end.dice.results();
        let has_own_rolls = (play.ask || play.dice.is_some()) && !rolls.is_empty();
        Ok(FightResult {
            seed,
            trial: play.trial,
            own_rolls: has_own_rolls.then_some(rolls),
            choices: end.dice.choices.made,
            log: if play.short { Vec::new() } else { session.log },
            account: end.position.account(),
            luck,
            outcome,
        })
    }

    pub fn write_reports(&self, result: &FightResult, replay: &Replay) -> CommandResult {
        let view = self.live_view();
        let replay = replay.with_flags(&flags_to_repeat(&result.choices));
        write_each(self.outputs, |output| {
            let has_seen_log = view == LiveView::Stdout && output.is_screen();
            if has_seen_log {
                return Ok(());
            }
            let replay = Some(replay.for_output(output));
            output.write_report(&FightReport { scenario: self.scenario, fight: result, replay })
        })?;
        if view == LiveView::Hidden && !self.outputs.iter().any(Output::is_stream) {
            // Otherwise the player would have to open a file to learn who won.
            LiveView::Stderr.show(&[fight::result(self.scenario, result)])?;
        }
        view.show(&fight::closing(self.scenario, result, Some(&replay.printed)))
    }
}
