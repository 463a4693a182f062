//! `sandtable find`: the least value of a key that reaches a goal.

use super::args::FindArgs;
use super::failure::CommandResult;
use super::files::Files;
use super::options::{DEFAULT_TRIALS, flag_value, seed_or_new};
use super::output::write_report;
use super::progress;
use crate::analysis::Search;
use crate::games::war;
use crate::input::Result;
use crate::odds::Goal;
use crate::scenario::SearchValues;

/// A war takes a thousand times as long as a battle.
const WARS_FOR_EACH_VALUE: u64 = 2000;

pub fn run(args: &FindArgs) -> CommandResult {
    let files = Files::for_run(&args.run)?.with_cards_of(&args.cards);
    let draft = files.draft(&args.scenario, &args.run)?;
    args.run.check_for_search(&draft, &args.least)?;
    let values = SearchValues::parse("--least", &args.least, &draft, &files)?;
    let chances = args.chance.iter().map(|chance| flag_value("chance", chance).share());
    let conditions: Vec<&str> = args.goal.iter().map(String::as_str).collect();
    let goals =
        Goal::parse_all("--goal", &conditions, &chances.collect::<Result<Vec<_>>>()?, &values.metrics()?)?;
    let outputs = args.output.outputs(&files)?;
    args.run.start_threads()?;

    let usual_trials =
        if draft.kind()?.name == war::KIND.name { WARS_FOR_EACH_VALUE } else { DEFAULT_TRIALS };
    let search = progress::with_bar("Searching", seed_or_new(args.run.seed)?, |sampler| {
        Search::run(&values, &goals, sampler, args.trials.unwrap_or(usual_trials))
    })?;
    if search.result.tried.values().all(|found| found.trials == 0) {
        args.run.note_unused_sampling(args.trials);
    }
    write_report(&outputs, &search)
}
