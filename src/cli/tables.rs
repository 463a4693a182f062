//! `sandtable tables`

use super::args::{self, variations};
use super::failure::{Outcome, aside, note};
use super::files::Files;
use super::output::{Format, terminal};
use super::progress;
use crate::report::{self, Block, html, json};
use crate::tables::{Booklet, Plan, compile};
use crate::text::count;

/// A booklet is a reference that players share, so the same command gives the same one.
const USUAL_SEED: u64 = 1;

pub fn run(args: &args::Tables) -> Outcome {
    let files = Files::default();
    let mut booklet = Booklet::open(&args.booklet, &files)?;
    args.run.settings()?.into_iter().try_for_each(|setting| booklet.set(setting, &files))?;
    booklet.vary(&variations(&args.vary)?)?;
    args.run.start_threads()?;
    let plan = Plan::new(&booklet, &files)?;
    let destinations = args.output.destinations(&Format::USUAL, &files)?;
    plan.notes.iter().for_each(|message| note(message));

    let doing = format!("Simulating {}", count(plan.cases(), "case"));
    let seed = args.run.seed.unwrap_or(USUAL_SEED);
    let tables = progress::watch(doing, seed, false, |sampler| compile(&plan, sampler, args.trials))?;
    for destination in &destinations {
        match destination.format {
            Format::Json => destination.write(&json::write(&tables))?,
            Format::Html => destination.write(&html::booklet(&tables))?,
            _ => destination.write_document(&report::tables::document(&tables))?,
        }
    }

    if destinations.iter().all(|one| one.path.is_some()) {
        aside(&terminal().blocks(&[Block::Aside(report::tables::accuracy(&tables))]));
    }
    if destinations.iter().all(|one| one.path.is_some() || one.format == Format::Json) {
        report::tables::too_few_trials(&tables).inspect(|warning| note(warning));
    }
    Ok(())
}
