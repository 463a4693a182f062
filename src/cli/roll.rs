//! `sandtable roll`: one roll on saved tables.

use super::failure::{CommandResult, note};
use super::files::Files;
use super::given_rolls;
use super::options::{seed_or_new, settings};
use super::output::write_report;
use super::tables_args::RollArgs;
use crate::analysis;
use crate::report::RollReport;
use crate::report::tables::reading;

pub fn run(args: &RollArgs) -> CommandResult {
    let files = Files::default();
    let tables = files.tables(&args.tables)?;
    let outputs = args.output.outputs(&files)?;
    let case = tables.find(&settings("--at", &args.at)?)?;
    let own_dice = given_rolls::split(args.dice.as_deref());
    let typed = analysis::roll_on(case, &own_dice, seed_or_new(args.seed)?)?;
    if let Some(text) = reading::own_dice_note(case, &typed) {
        note(&text);
    }
    write_report(&outputs, &RollReport { tables: &tables, case, roll: typed.roll })
}
