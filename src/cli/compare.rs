//! `sandtable compare`: the odds of several scenarios, or of the cases in CSV files, side by side.

use super::args::CompareArgs;
use super::failure::{CommandResult, note};
use super::files::Files;
use super::options::{given_flags, refuse_flags, seed_or_new, variations};
use super::output::{note_unwritten, print_interrupted, write_report};
use super::{interrupt, progress};
use crate::analysis::{self, NamedDraft};
use crate::input::{Error, FileKind};
use crate::odds::Sampler;
use crate::report::{ComparisonReport, NamedSubject};
use crate::scenario::{Draft, Variation};
use crate::text::shorten;

pub fn run(args: &CompareArgs) -> CommandResult {
    let files = Files::for_run(&args.run)?.with_cards_of(&args.cards);
    if args.scenarios.iter().any(|name| files.kind(name) == FileKind::Trials) {
        return recorded(args, &files);
    }
    refuse_flags(&args.columns.given(), "a scenario")?;
    let variations = variations(&args.vary)?;
    let mut drafts = Vec::new();
    for name in &args.scenarios {
        let draft = files.draft(name, &args.run)?;
        args.run.check_for(&draft, &Variation::first_settings(&variations))?;
        drafts.push(NamedDraft { name: name.clone(), draft });
    }
    let scenarios = analysis::vary(&drafts, &variations, &files)?;
    let outputs = args.output.outputs(&files)?;
    let charts = args.sampling.charts(scenarios[0].scenario.game.metrics())?;
    let given = &args.sampling.given(scenarios[0].scenario.game.metrics())?;
    args.sampling.check_limits(&args.run)?;
    args.run.start_threads()?;

    let comparison = progress::interruptible(true, seed_or_new(args.run.seed)?, |sampler| {
        let sampler = Sampler { given, ..sampler };
        Ok(analysis::compare(&scenarios, sampler, args.sampling.size(), !args.sampling.sample)?)
    })?;
    if comparison.odds[0].is_exact() {
        args.sampling.note_unused(&args.run);
    }
    args.sampling.note_uncharted(&outputs);
    let scenarios = &NamedSubject::of_scenarios(&scenarios);
    let report = ComparisonReport { scenarios, comparison: &comparison, charts: &charts };
    if interrupt::has_stopped_trials() {
        note_unwritten(&outputs);
        return print_interrupted(&outputs, &report, comparison.odds[0].trials);
    }
    write_report(&outputs, &report)
}

fn recorded(args: &CompareArgs, files: &Files) -> CommandResult {
    if let Some(other) = args.scenarios.iter().find(|name| files.kind(name) != FileKind::Trials) {
        // A folder, a missing file or a map is named as that.
        Draft::open(other, None, files)?;
        let error =
            Error::new(format!("`{}` is not a CSV file, and cannot be compared with one", shorten(other)));
        return Err(error.hint("write its trials first, with `odds SCENARIO --sample -o FILE.csv`").into());
    }
    refuse_flags(&given_flags(&[("--vary", !args.vary.is_empty())]), "a file of trials")?;
    args.sampling.refuse_for_recorded(&args.run)?;
    let trial_files = files.trial_files(&args.scenarios)?;
    let outputs = args.output.outputs(files)?;
    let mut trials = trial_files.read(args.columns.choices()?)?;
    trials.restrict(&args.sampling.given(&trials.metrics)?)?;
    let comparison = analysis::compare_recorded(&trials)?;
    let charts = args.sampling.charts(&trials.metrics)?;
    args.sampling.note_uncharted(&outputs);
    if !outputs.iter().all(|output| output.format.is_for_people) {
        trials.notes.iter().for_each(|message| note(message));
    }
    let scenarios = &NamedSubject::of_cases(&trials);
    write_report(&outputs, &ComparisonReport { scenarios, comparison: &comparison, charts: &charts })
}
