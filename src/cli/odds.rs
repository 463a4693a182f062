//! `sandtable odds`: the odds of a scenario, or of a CSV file of trials.

use std::io::{IsTerminal, stdout};

use super::args::OddsArgs;
use super::failure::{CommandResult, Failure, note};
use super::files::Files;
use super::options::{RunArgs, SamplingArgs, refuse_flags, seed_or_new};
use super::output::{Output, note_unwritten, print_interrupted, write_each};
use super::output_args::{OutputArgs, WritesReportOrTrials};
use super::replay::Replay;
use super::{interrupt, progress};
use crate::game::TrialSource;
use crate::games::war::{BurgTally, War};
use crate::input::FileKind;
use crate::odds::{Attempt, Odds, SampleSize, Sampler};
use crate::report::{OddsReport, OddsWithBurgs, OutputKind, RecordedOddsReport, formats};
use crate::scenario::Scenario;

pub fn run(args: &OddsArgs) -> CommandResult {
    let files = Files::for_run(&args.run)?.with_cards_of(&args.cards);
    if files.kind(&args.scenario) == FileKind::Trials {
        return recorded(args, &files);
    }
    refuse_flags(&args.columns.given(), "a scenario")?;
    let scenario = files.draft(&args.scenario, &args.run)?.build(&files)?;
    let seed = seed_or_new(args.run.seed)?;
    let replay = Replay::new("resolve", &args.scenario, &[], &args.run, seed);
    report(&scenario, &args.sampling, &args.run, &args.output, &files, seed, &replay)
}

/// Works out a scenario's odds and writes them. `replay` is the command that fights it once, with this seed.
pub fn report(
    scenario: &Scenario,
    sampling: &SamplingArgs,
    run: &RunArgs,
    output: &OutputArgs<WritesReportOrTrials>,
    files: &Files,
    seed: u64,
    replay: &Replay,
) -> CommandResult {
    let outputs = output.outputs(files)?;
    let (game, size) = (&*scenario.game, sampling.size());
    let charts = sampling.charts(game.metrics())?;
    let given = &sampling.given(game.metrics())?;
    sampling.check_limits(run)?;
    run.start_threads()?;
    let is_counted = |outcome: &[i64]| given.is_met_by(outcome);
    let burgs = War::of(game).map(|war| BurgTally::new(war, &is_counted));
    let game = burgs.as_ref().map_or(game as &dyn TrialSource, |tally| tally);

    let solve = |sampler: Sampler| Sampler { given, ..sampler }.solve(game);
    let attempt =
        if sampling.sample { Attempt::Unsolved(None) } else { progress::with_bar("", seed, solve)? };
    let (exact, too_large) = match attempt {
        Attempt::Solved(odds) => (Some(*odds), None),
        Attempt::Unsolved(too_large) => (None, too_large),
    };
    // A spreadsheet gets exact odds where there are some, unless a flag asks for trials.
    let wants_trials = exact.is_none() || !sampling.flags_for_trials(run).is_empty();
    let (trial_outputs, mut report_outputs): (Vec<_>, Vec<_>) =
        outputs.into_iter().partition(|output| wants_trials && output.format.supports(OutputKind::Trials));
    let is_exact = exact.is_some();

    let prints_trials = trial_outputs.iter().any(Output::is_stdout);
    let mut unwritten = &trial_outputs[..];
    // A bar would be mixed up with the trials on the screen.
    let has_bar = !(prints_trials && stdout().is_terminal());
    let odds = progress::interruptible(has_bar, seed, |sampler| {
        let sampler = Sampler { given, ..sampler };
        // Each output gets a run of its own. The seed is the same, so their odds are too.
        let mut streamed = None;
        let written = write_each(&trial_outputs, |output| {
            write_trials(output, game, sampler, size, &mut streamed)?;
            unwritten = &unwritten[1..];
            Ok(())
        });
        match written {
            Err(Failure::Silent) if !report_outputs.is_empty() => {}
            Err(Failure::Interrupted) => {}
            written => written?,
        }
        let odds = exact.or(streamed).map_or_else(|| sampler.odds(game, size), Ok)?;
        Ok(Odds { too_large, ..odds })
    })?;
    let subject = &scenario.into();
    let burgs = burgs.as_ref().map(|tally| (tally.war, tally.counts()));
    let report_with = |replay| OddsWithBurgs {
        odds: OddsReport { subject, odds: &odds, charts: &charts, replay },
        burgs: burgs.as_ref().map(|(war, counts)| (*war, counts)),
    };

    if interrupt::has_stopped_trials() {
        note_unwritten(unwritten.iter().chain(&report_outputs));
        if prints_trials {
            note(&format!("interrupted: these are only the first trials of seed {seed}"));
            return Err(Failure::Interrupted);
        }
        let replay = replay.for_output(&Output::stdout(&formats::text::TEXT));
        return print_interrupted(&report_outputs, &report_with(Some(replay)), odds.trials);
    }
    if trial_outputs.is_empty() && is_exact {
        sampling.note_unused(run);
    } else if run.seed.is_none() && (prints_trials || is_exact) {
        // Neither the trials nor a report of exact odds says which seed the trials came from.
        note(&format!("the seed was {seed}"));
    }
    let has_only_csv_files = |outputs: &[Output]| {
        outputs.iter().all(|output| output.format.supports(OutputKind::Trials) && !output.is_stdout())
    };
    if has_only_csv_files(&trial_outputs) && has_only_csv_files(&report_outputs) {
        report_outputs.push(Output::stdout(&formats::text::TEXT));
    }
    sampling.note_uncharted(&report_outputs);
    write_each(&report_outputs, |output| output.write_report(&report_with(Some(replay.for_output(output)))))
}

/// Samples the game, and writes each trial as it comes. It sets `odds` even if it is interrupted, and so fails.
fn write_trials(
    output: &Output,
    game: &dyn TrialSource,
    sampler: Sampler,
    size: SampleSize,
    odds: &mut Option<Odds>,
) -> CommandResult {
    let destination = output.destination();
    let failed = |error| destination.failure(error);
    let given = sampler.given;
    let is_wanted =
        |outcome: Option<&[i64]>| outcome.map_or(given.is_nothing(), |values| given.is_met_by(values));
    destination.stream(|stream| {
        let mut writer = output.format.trial_writer(stream, game.columns()).map_err(failed)?;
        *odds = Some(sampler.stream(game, size, |batch| {
            let mut wanted = batch.trials().filter(|&(_, outcome)| is_wanted(outcome));
            wanted.try_for_each(|(trial, outcome)| writer.write(trial, outcome)).map_err(failed)
        })?);
        writer.finish().map_err(failed)?;
        if interrupt::has_stopped_trials() { Err(Failure::Interrupted) } else { Ok(()) }
    })
}

/// The odds in a file of trials, case by case.
fn recorded(args: &OddsArgs, files: &Files) -> CommandResult {
    args.sampling.refuse_for_recorded(&args.run)?;
    let trial_files = files.trial_files(std::slice::from_ref(&args.scenario))?;
    let outputs = args.output.outputs(files)?;
    let mut trials = trial_files.read(args.columns.choices()?)?;
    trials.restrict(&args.sampling.given(&trials.metrics)?)?;
    let charts = args.sampling.charts(&trials.metrics)?;
    args.sampling.note_uncharted(&outputs);
    for output in outputs {
        if !output.format.is_for_people {
            trials.notes.iter().for_each(|message| note(message));
        }
        output.write_report(&RecordedOddsReport { trials: &trials, charts: &charts })?;
    }
    Ok(())
}
