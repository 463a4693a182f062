//! `sandtable find`: the least value of a key that reaches a goal.

use super::args::FindArgs;
use super::failure::CommandResult;
use super::files::Files;
use super::options::{flag_value, seed_or_new};
use super::output::write_report;
use super::progress;
use crate::analysis::Search;
use crate::odds::SampleSize;
use crate::scenario::SearchValues;

pub fn run(args: &FindArgs) -> CommandResult {
    let files = Files::for_run(&args.run)?;
    let draft = files.draft(&args.scenario, &args.run)?;
    args.run.check_for_search(&draft, &args.least)?;
    let values = SearchValues::parse("--least", &args.least, &draft, &files)?;
    let chance = args.chance.as_ref().map(|chance| flag_value("chance", chance).share()).transpose()?;
    let goal = Search::read_goal("--goal", &args.goal, chance, &values)?;
    let outputs = args.output.outputs(&files)?;
    args.run.start_threads()?;

    let search = progress::with_bar("Searching", seed_or_new(args.run.seed)?, |sampler| {
        Search::run(&values, goal, sampler, SampleSize::Trials(args.trials))
    })?;
    write_report(&outputs, &search)
}
