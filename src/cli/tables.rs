//! `sandtable tables`: makes dice tables from a booklet or from files of trials, or converts saved ones.

use super::destination::terminal;
use super::failure::{CommandResult, note, print_stderr};
use super::files::Files;
use super::options::{settings, variations};
use super::output::{Output, write_each};
use super::progress;
use super::tables_args::{TablesArgs, TablesSource};
use crate::analysis::BookletChanges;
use crate::input::{Error, FileKind};
use crate::report::Block;
use crate::report::tables::{accuracy, sampling};
use crate::tables::{Booklet, Plan, Tables};
use crate::text::count;

pub fn run(args: &TablesArgs) -> CommandResult {
    let files = Files::for_run(&args.run)?.with_cards_of(&args.cards);
    let source = match files.kind(&args.sources[0]) {
        FileKind::Trials => TablesSource::Trials,
        FileKind::SavedTables => TablesSource::SavedTables,
        _ => TablesSource::Booklet,
    };
    if let Some(second) = args.sources.get(1).filter(|_| source != TablesSource::Trials) {
        let error = Error::new(format!("`{second}` is one file too many"));
        return Err(error.hint("give one booklet, or any number of files that end in .csv").into());
    }
    args.check_flags_apply_to(source)?;
    args.run.start_threads()?;

    // The outputs are checked once the inputs are known, and before the long work.
    let (tables, outputs) = match source {
        TablesSource::Booklet => from_booklet(args, &files)?,
        TablesSource::Trials => from_trials(args, &files)?,
        TablesSource::SavedTables => (files.tables(&args.sources[0])?, args.output.outputs(&files)?),
    };
    write_each(&outputs, |output| output.write_tables(&tables))?;
    let has_seen_accuracy = outputs.iter().any(|output| output.is_stdout() && output.format.is_for_people);
    if !has_seen_accuracy {
        print_accuracy(&tables, args.budget.is_some());
    }
    Ok(())
}

fn from_booklet(args: &TablesArgs, files: &Files) -> CommandResult<(Tables, Vec<Output>)> {
    let changes = BookletChanges {
        style: args.style()?,
        metrics: args.metrics(),
        settings: files.settings(&args.run)?,
        variations: variations(&args.vary)?,
        only: settings("--only", &args.only)?,
    };
    let booklet = changes.apply(Booklet::open(&args.sources[0], files)?, files)?;
    let plan = Plan::new(&booklet, files)?;
    args.check_changes_to(&plan)?;
    let cases = plan.outline.cases();
    let outputs = args.output.outputs(files)?;
    for output in &outputs {
        output.check_fits(cases)?;
    }
    plan.notes.iter().for_each(|message| note(message));

    let label = format!("Working out {}", count(cases, "case"));
    let seed = args.run.seed.unwrap_or(Booklet::DEFAULT_SEED);
    let tables = progress::with_bar(&label, seed, |sampler| plan.compile(sampler, args.trials()))?;
    args.note_unused_sampling(&tables);
    Ok((tables, outputs))
}

fn from_trials(args: &TablesArgs, files: &Files) -> CommandResult<(Tables, Vec<Output>)> {
    let style = args.style()?;
    let trial_files = files.trial_files(&args.sources)?;
    let outputs = args.output.outputs(files)?;
    let tables = trial_files.read(args.columns.choices()?)?.tables(&style, &args.metrics())?;
    Ok((tables, outputs))
}

/// Gives the tables' error and their warnings on standard error.
fn print_accuracy(tables: &Tables, has_budget: bool) {
    let mut summary = accuracy::summary(tables);
    if has_budget {
        summary =
            format!("The smallest within the budget is {} on {}. {summary}", tables.layout, tables.dice);
    }
    print_stderr(&terminal().blocks(&[Block::Aside(summary)]));
    if tables.is_from_files() {
        tables.assumptions.iter().for_each(|assumption| note(assumption));
    }
    tables.notes_on_endless().for_each(|warning| note(warning));
    if let Some(warning) = sampling::too_few_trials(tables) {
        note(&warning);
    }
}
