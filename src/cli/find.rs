//! `sandtable find`

use super::args;
use super::failure::Outcome;
use super::files::Files;
use super::format::Format;
use super::options::seed_or_new;
use super::progress;
use crate::input::{Result, argument};
use crate::odds::{Goal, SampleSize, SearchResult};
use crate::report::find::SearchReport;
use crate::report::{self, json};
use crate::scenario::SearchValues;

pub fn run(args: &args::Find) -> Outcome {
    let files = Files::for_run(&args.run)?;
    let draft = files.draft(&args.scenario, &args.run.settings()?)?;
    let ladder = SearchValues::parse("--least", &args.least, &draft, &files)?;
    let chance =
        args.chance.as_ref().map(|chance| argument(&format!("--chance {chance}"), "chance", chance).share());
    let goal = Goal::parse("--goal", &args.goal, chance.transpose()?, ladder.scenario(0)?.game.metrics())?;
    let destinations = args.output.destinations(&Format::USUAL, &files)?;
    args.run.start_threads()?;

    let search = progress::watch(
        "Searching".to_owned(),
        seed_or_new(args.run.seed)?,
        false,
        |sampler| -> Result<_> {
            let odds = |value| sampler.best(&*ladder.scenario(value)?.game, SampleSize::Trials(args.trials));
            let found = SearchResult::search(&goal, ladder.count(), |value| Ok(goal.figure(&odds(value)?)))?;
            let best = found.best(&goal);
            Ok(SearchReport {
                ladder: &ladder,
                goal: &goal,
                found,
                scenario: ladder.scenario(best)?,
                odds: odds(best)?,
            })
        },
    )?;
    destinations.iter().try_for_each(|destination| match destination.format {
        Format::Json => destination.write(&json::write(&json::search(&search))),
        _ => destination.write_document(&report::find::document(&search)),
    })
}
