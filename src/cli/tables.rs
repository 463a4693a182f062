//! `sandtable tables`

use super::failure::{Failure, Outcome, aside, note};
use super::files::Files;
use super::format::Format;
use super::options::variations;
use super::output::{Destination, terminal};
use super::{progress, tables_args as args};
use crate::input::{Error, FileKind, Result};
use crate::report::tables::accuracy;
use crate::report::tables::columns::PAGE_WIDTH;
use crate::report::{self, Block, csv, foundry, html, json};
use crate::tables::{Booklet, Plan, Tables};
use crate::text::{count, printable};

pub fn run(args: &args::Tables) -> Outcome {
    let (files, style, metrics) = (Files::for_run(&args.run)?, args.style()?, args.metrics());
    let check = || args.output.destinations(&Format::FOR_TABLES, &files);
    let first = &args.sources[0];
    let kind = files.kind(first);
    args.run.start_threads()?;

    let (tables, destinations) = if kind == FileKind::Trials {
        args.refuse(&["--vary", "--set", "--trials", "--seed"], "files of trials")?;
        let recorded = files.trials(&args.sources, args.columns.choices(), || check().map(drop))?;
        (recorded.tables(&style, &metrics)?, check()?)
    } else if let Some(second) = args.sources.get(1) {
        let error = Error::new(format!("`{second}` is one file too many"));
        return Err(error.hint("give one booklet, or any number of files that end in .csv").into());
    } else if kind == FileKind::SavedTables {
        args.refuse(&args::Tables::FLAGS, "tables that have been made already")?;
        (files.tables(first)?, check()?)
    } else {
        args.refuse(&["--axis", "--ignore", "--round"], "a booklet")?;
        let mut booklet = Booklet::open(first, &files)?;
        args.run.settings()?.into_iter().try_for_each(|setting| booklet.set(setting, &files))?;
        booklet.vary(&variations(&args.vary)?)?;
        booklet.restyle(&style, &metrics)?;
        let plan = Plan::new(&booklet, &files)?;
        let destinations = check()?;
        destinations.iter().try_for_each(|destination| has_room(destination, plan.outline.cases()))?;
        plan.notes.iter().for_each(|message| note(message));
        let (doing, seed) = (
            format!("Working out {}", count(plan.outline.cases(), "case")),
            args.run.seed.unwrap_or(Booklet::USUAL_SEED),
        );
        (progress::watch(doing, seed, false, |sampler| plan.compile(sampler, args.trials()))?, destinations)
    };
    destinations.iter().try_for_each(|destination| write(&tables, destination))?;

    // The formats for people say all this themselves.
    if destinations.iter().all(|one| one.path.is_some() || !one.format.is_for_people()) {
        let chosen = args
            .budget
            .as_ref()
            .map(|_| format!("The smallest within the budget is {} on {}. ", tables.layout, tables.dice));
        aside(&terminal().blocks(&[Block::Aside(chosen.unwrap_or_default() + &accuracy::summary(&tables))]));
        let caveats = tables.assumptions.iter().filter(|_| tables.seed.is_none()).cloned();
        caveats.chain(accuracy::too_few_trials(&tables)).for_each(|warning| note(&warning));
    }
    Ok(())
}

/// Foundry takes one case from each file.
fn has_room(destination: &Destination, cases: u64) -> Result<()> {
    match destination.format.foundry().is_some() && cases > 1 && destination.folder().is_none() {
        true => Err(Error::new(format!("a Foundry file holds one case, and there are {cases}"))
            .hint("name a folder for them, as in -o foundry, or narrow them down with --set")),
        false => Ok(()),
    }
}

fn write(tables: &Tables, destination: &Destination) -> Outcome {
    match (destination.format, destination.format.foundry()) {
        (_, Some(version)) => {
            let cases = tables.entries().count() as u64;
            has_room(destination, cases)?;
            let mut each = foundry::files(tables, version).map(|(name, table)| (name, json::write(&table)));
            let Some(folder) = destination.folder() else {
                return each.try_for_each(|(_, text)| destination.write(&text));
            };
            std::fs::create_dir_all(folder)
                .map_err(|error| Failure::system(format!("make {}", folder.display()), error))?;
            each.try_for_each(|(name, text)| {
                Destination { is_quiet: true, ..Destination::new(Format::Json, Some(&folder.join(name)))? }
                    .write(&text)
            })?;
            aside(&format!(
                "Wrote {} in {}.\n",
                count(cases, "file"),
                printable(&folder.display().to_string())
            ));
            if std::fs::read_dir(folder).is_ok_and(|all| all.count() as u64 > cases) {
                note("that folder has other files too, which have been left as they were");
            }
            Ok(())
        }
        (Format::Json, _) => destination.write(&json::write(tables)),
        (Format::Html, _) => destination.write(&html::booklet(tables)),
        (Format::Csv, _) => destination.write(&csv::tables(tables)),
        (Format::Text, _) => destination.write_document(&report::tables::document(tables, terminal().width)),
        _ => destination.write_document(&report::tables::document(tables, PAGE_WIDTH)),
    }
}
