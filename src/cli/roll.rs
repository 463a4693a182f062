//! `sandtable roll`

use super::failure::Outcome;
use super::files::Files;
use super::format::Format;
use super::options::seed_or_new;
use super::player::given_rolls;
use super::tables_args as args;
use crate::dice::Seed;
use crate::input::Result;
use crate::report::json;
use crate::report::tables::reading;
use crate::scenario::Setting;

pub fn run(args: &args::Roll) -> Outcome {
    let files = Files::default();
    let tables = files.tables(&args.tables)?;
    let destinations = args.output.destinations(&Format::USUAL, &files)?;
    let wanted =
        args.at.iter().map(|argument| Setting::parse("--at", argument)).collect::<Result<Vec<_>>>()?;
    let entry = tables.find(&wanted)?;
    let given = Vec::from(given_rolls(args.dice.as_deref()));
    let roll = tables.roll(&given, &mut Seed::new(seed_or_new(args.seed)?).trial(1))?;

    destinations.iter().try_for_each(|destination| match destination.format {
        Format::Json => destination.write(&json::write(&json::rolled(entry, roll))),
        _ => destination.write_document(&reading::document(&tables, entry, roll)),
    })
}
