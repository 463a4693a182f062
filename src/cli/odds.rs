//! `sandtable odds`

use std::io::{IsTerminal, stdout};

use super::args::{self, Sampling, seed_or_new};
use super::failure::{Outcome, note};
use super::files::Files;
use super::output::{Destination, Format};
use super::progress;
use crate::game::{AnyGame, Metric};
use crate::input::{Place, Result, parse_argument};
use crate::odds::{Effort, Odds, Sampler};
use crate::report::csv::TrialWriter;
use crate::report::odds::Charts;
use crate::report::{self, json};

pub fn run(args: &args::Odds) -> Outcome {
    let files = Files::default();
    let scenario = files.draft(&args.scenario, &args.run.settings()?)?.build(&files)?;
    let destinations = args.output.destinations(&[&Format::USUAL[..], &[Format::Csv]].concat(), &files)?;
    let (csv, mut reports): (Vec<_>, Vec<_>) =
        destinations.into_iter().partition(|one| one.format == Format::Csv);
    let charted = Charted::read(&args.sampling, scenario.game.metrics())?;
    let (seed, effort) = (seed_or_new(args.run.seed)?, args.sampling.effort());
    args.run.start_threads()?;

    let rows_are_printed = csv.iter().any(|one| one.path.is_none());
    let odds = progress::watch(
        "Simulating".to_owned(),
        seed,
        rows_are_printed && stdout().is_terminal(),
        |sampler| {
            let streamed =
                csv.iter().map(|destination| stream(destination, &*scenario.game, sampler, effort));
            streamed
                .collect::<Outcome<Vec<_>>>()?
                .pop()
                .map_or_else(|| Ok(sampler.odds(&*scenario.game, effort)?), Outcome::Ok)
        },
    )?;

    // Rows alone do not say which seed they came from.
    if rows_are_printed && args.run.seed.is_none() {
        note(&format!("the seed was {seed}"));
    } else if !rows_are_printed && reports.is_empty() {
        reports.push(Destination { format: Format::Text, path: None });
    }
    let replay = args.run.replay(&args.scenario, seed);
    reports.iter().try_for_each(|destination| match destination.format {
        Format::Json => destination.write(&json::write(&json::odds(&scenario, &odds))),
        format => destination.write_document(&report::odds::document(
            &scenario,
            &odds,
            &charted.charts(format),
            &replay,
        )),
    })
}

fn stream(destination: &Destination, game: &dyn AnyGame, sampler: Sampler, effort: Effort) -> Outcome<Odds> {
    let failed = |error| destination.failure(error);
    destination.stream(|output| {
        let mut writer = TrialWriter::new(output, game.metrics()).map_err(failed)?;
        let odds = sampler.stream(game, effort, |outcomes| writer.write(outcomes).map_err(failed))?;
        writer.finish().map(|()| odds).map_err(failed)
    })
}

/// The metrics that the user asked to see charted.
pub struct Charted {
    chosen: Vec<usize>,
    all: Vec<usize>,
}

impl Charted {
    pub fn read(sampling: &Sampling, metrics: &[Metric]) -> Result<Self> {
        let position = |name: &String| {
            let place = Place::Argument(format!("--metric {name}").into());
            parse_argument("metric", name, &place)?.word(metrics.iter().map(|metric| metric.name.as_str()))
        };
        Ok(Self {
            chosen: sampling.metric.iter().map(position).collect::<Result<_>>()?,
            all: (0..metrics.len()).collect(),
        })
    }

    /// Unless told otherwise, a page charts every metric and a terminal the main one.
    pub fn charts(&self, format: Format) -> Charts<'_> {
        let (usual, bins) = if format == Format::Html { (&self.all[..], 40) } else { (&self.all[..1], 20) };
        Charts { metrics: if self.chosen.is_empty() { usual } else { &self.chosen }, bins }
    }
}
