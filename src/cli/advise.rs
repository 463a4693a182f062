//! `sandtable advise`: the best play, and a card to play by.

use super::args::AdviseArgs;
use super::failure::CommandResult;
use super::files::Files;
use super::options::{flag_value, optional_flag_value, seed_or_new};
use super::output::write_report;
use super::progress;
use crate::analysis::{AdviceRequest, PlayAdvice};
use crate::game::AdviceTerms;

pub fn run(args: &AdviseArgs) -> CommandResult {
    let files = Files::for_run(&args.run)?;
    let draft = files.draft(&args.scenario, &args.run)?;
    let lines =
        args.lines.as_ref().map(|lines| flag_value("lines", lines).whole(1..=AdviceTerms::MOST_LINES));
    let usual = AdviceRequest::default();
    let request = AdviceRequest {
        side: optional_flag_value("side", &args.side),
        aim: optional_flag_value("aim", &args.aim),
        lines: lines.transpose()?.unwrap_or(usual.lines),
        trials: args.trials.unwrap_or(usual.trials),
    };
    let outputs = args.output.outputs(&files)?;
    args.run.start_threads()?;

    let advice = progress::with_bar("Searching", seed_or_new(args.run.seed)?, |sampler| {
        PlayAdvice::find(&draft, &files, &request, sampler)
    })?;
    if advice.is_exact() {
        args.run.note_unused_sampling(args.trials);
    }
    write_report(&outputs, &advice)
}
