//! `sandtable mekhq`

use super::args;
use super::failure::Outcome;
use super::files::Files;
use super::format::Format;
use crate::input::Result;
use crate::interop::mekhq::Advice;
use crate::report::{self, json};
use crate::scenario::Setting;

pub fn run(args: &args::Mekhq) -> Outcome {
    let files = Files::default();
    let settings =
        args.set.iter().map(|argument| Setting::parse("--set", argument)).collect::<Result<Vec<_>>>()?;
    let advice = Advice::new(
        &args.save.display().to_string(),
        files.whole(&args.save)?,
        &settings,
        args.in_time.by_turn,
    )?;
    args.output.destinations(&Format::USUAL, &files)?.iter().try_for_each(|destination| {
        match destination.format {
            Format::Json => destination.write(&json::write(&json::versioned("save", &advice))),
            _ => destination.write_document(&report::mekhq::document(&advice)),
        }
    })
}
