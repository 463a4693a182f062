//! `sandtable odds`

use std::io::{IsTerminal, stdout};

use super::args;
use super::failure::{Outcome, note};
use super::files::Files;
use super::format::Format;
use super::options::{Output, Run, Sampling, USUAL_TRIALS, seed_or_new};
use super::output::Destination;
use super::progress;
use crate::game::{AnyGame, Metric};
use crate::input::{Error, FileKind, Result, argument};
use crate::odds::{Odds, SampleSize, Sampler};
use crate::report::csv::TrialWriter;
use crate::report::odds::Charts;
use crate::report::{self, json};
use crate::scenario::Scenario;

pub fn run(args: &args::Odds) -> Outcome {
    let files = Files::for_run(&args.run)?;
    if files.kind(&args.scenario) == FileKind::Trials {
        return recorded(args, &files);
    }
    if args.columns.are_given() {
        return Err(Error::new("--axis, --ignore and --round are for a CSV file of trials")
            .hint("leave them out")
            .into());
    }
    let scenario = files.draft(&args.scenario, &args.run.settings()?)?.build(&files)?;
    let seed = seed_or_new(args.run.seed)?;
    report(
        &scenario,
        &args.sampling,
        &args.run,
        &args.output,
        &files,
        seed,
        &args.run.replay(&["resolve", &args.scenario], seed),
    )
}

/// `replay` is the command that fights the scenario once, with this seed.
pub fn report(
    scenario: &Scenario,
    sampling: &Sampling,
    run: &Run,
    output: &Output,
    files: &Files,
    seed: u64,
    replay: &str,
) -> Outcome {
    let destinations = output.destinations(&[&Format::USUAL[..], &[Format::Csv]].concat(), files)?;
    let (csv, mut reports): (Vec<_>, Vec<_>) =
        destinations.into_iter().partition(|one| one.format == Format::Csv);
    let charted = Charted::read(sampling, scenario.game.metrics())?;
    let size = sampling.size();
    run.start_threads()?;

    let rows_are_printed = csv.iter().any(|one| one.path.is_none());
    let odds = progress::watch(
        "Simulating".to_owned(),
        seed,
        rows_are_printed && stdout().is_terminal(),
        |sampler| {
            let streamed = csv.iter().map(|destination| stream(destination, &*scenario.game, sampler, size));
            match streamed.collect::<Outcome<Vec<_>>>()?.pop() {
                Some(odds) => Outcome::Ok(odds),
                None if sampling.sample => Ok(sampler.odds(&*scenario.game, size)?),
                None => Ok(sampler.best(&*scenario.game, size)?),
            }
        },
    )?;

    // Rows alone do not say which seed they came from.
    if rows_are_printed && run.seed.is_none() {
        note(&format!("the seed was {seed}"));
    } else if !rows_are_printed && reports.is_empty() {
        reports.push(Destination::new(Format::Text, None)?);
    }
    reports.iter().try_for_each(|destination| match destination.format {
        Format::Json => destination.write(&json::write(&json::odds(&scenario.into(), &odds))),
        format => destination.write_document(&report::odds::document(
            &scenario.into(),
            &odds,
            &charted.charts(format),
            Some(replay),
        )),
    })
}

/// The odds in a file of trials, case by case.
fn recorded(args: &args::Odds, files: &Files) -> Outcome {
    if !args.run.set.is_empty() || args.sampling.precision.is_some() || args.sampling.trials != USUAL_TRIALS {
        return Err(Error::new("--set, --trials and --precision do nothing to a file of trials")
            .hint("leave them out")
            .into());
    }
    let check = || args.output.destinations(&Format::USUAL, files);
    let recorded =
        files.trials(std::slice::from_ref(&args.scenario), args.columns.choices(), || check().map(drop))?;
    let charted = Charted::read(&args.sampling, &recorded.metrics)?;
    check()?.iter().try_for_each(|destination| match destination.format {
        Format::Json => {
            recorded.notes.iter().for_each(|message| note(message));
            destination.write(&json::write(&json::recorded(&recorded)))
        }
        format => destination.write_document(&report::odds::recorded(&recorded, &charted.charts(format))),
    })
}

fn stream(
    destination: &Destination,
    game: &dyn AnyGame,
    sampler: Sampler,
    size: SampleSize,
) -> Outcome<Odds> {
    let failed = |error| destination.failure(error);
    destination.stream(|output| {
        let mut writer = TrialWriter::new(output, game.metrics()).map_err(failed)?;
        let odds = sampler.stream(game, size, |outcomes| writer.write(outcomes).map_err(failed))?;
        writer.finish().map(|()| odds).map_err(failed)
    })
}

/// The metrics that the user asked to see charted.
pub struct Charted {
    chosen: Vec<usize>,
    all: Vec<usize>,
    brief: Vec<usize>,
}

impl Charted {
    pub fn read(sampling: &Sampling, metrics: &[Metric]) -> Result<Self> {
        let position = |name: &String| {
            argument(&format!("--metric {name}"), "metric", name)
                .word(metrics.iter().map(|metric| metric.name.as_str()))
        };
        Ok(Self {
            chosen: sampling.metric.iter().map(position).collect::<Result<_>>()?,
            all: (0..metrics.len()).filter(|&metric| !metrics[metric].is_minor).collect(),
            brief: (0..=metrics.iter().position(Metric::is_number).unwrap_or(0)).collect(),
        })
    }

    /// Unless told otherwise, a page charts every metric and a terminal those up to the first number.
    pub fn charts(&self, format: Format) -> Charts<'_> {
        let (usual, bins) = if format == Format::Html { (&self.all[..], 40) } else { (&self.brief[..], 20) };
        Charts {
            metrics: if self.chosen.is_empty() { usual } else { &self.chosen },
            bins,
            has_words: format == Format::Html,
        }
    }
}
