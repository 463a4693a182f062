//! `sandtable compare`: several scenarios' odds side by side.

use super::args::CompareArgs;
use super::failure::CommandResult;
use super::files::Files;
use super::options::{seed_or_new, variations};
use super::output::write_report;
use super::progress;
use crate::analysis::{self, NamedDraft};
use crate::report::ComparisonReport;
use crate::scenario::Variation;

pub fn run(args: &CompareArgs) -> CommandResult {
    let files = Files::for_run(&args.run)?;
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
    args.sampling.check_limits(&args.run)?;
    args.run.start_threads()?;

    let comparison = progress::with_bar("Simulating", seed_or_new(args.run.seed)?, |sampler| {
        analysis::compare(&scenarios, sampler, args.sampling.size(), !args.sampling.sample)
    })?;
    if comparison.odds[0].is_exact() {
        args.sampling.note_unused(&args.run);
    }
    args.sampling.note_uncharted(&outputs);
    write_report(
        &outputs,
        &ComparisonReport { scenarios: &scenarios, comparison: &comparison, charts: &charts },
    )
}
