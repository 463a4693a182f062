//! `sandtable roll`

use std::path::Path;

use super::args::{self, seed_or_new};
use super::failure::Outcome;
use super::files::Files;
use super::output::Format;
use super::player::{face, given_rolls};
use crate::dice::{D10, Dice, Seed};
use crate::input::{Error, Result};
use crate::report::{self, json};
use crate::scenario::Setting;
use crate::tables::{Roll, Tables};
use crate::text::shorten;

pub fn run(args: &args::Roll) -> Outcome {
    let files = Files::default();
    let source = files.read(Path::new(&args.tables), Tables::FILE_LIMIT)?.ok_or_else(|| {
        Error::new(format!("there is no file `{}`", shorten(&args.tables)))
            .hint("save tables first, as in: sandtable tables convoy -o convoy.json")
    })?;
    let tables = Tables::from_json(source)?;
    let destinations = args.output.destinations(&Format::USUAL, &files)?;
    let wanted =
        args.at.iter().map(|argument| Setting::parse("--at", argument)).collect::<Result<Vec<_>>>()?;
    let entry = tables.find(&wanted)?;

    let given = given_rolls(args.dice.as_deref());
    if let Some(third) = given.get(2) {
        return Err(third.error("these tables take two dice").hint("write --dice FIRST,SECOND").into());
    }
    let mut generator = Seed::new(seed_or_new(args.seed)?).trial(1);
    let [first, second] = [0, 1].map(|die| {
        let rolled = generator.roll(D10, format_args!("the table"));
        given
            .get(die)
            .map_or(Ok(rolled), |typed| Ok::<_, Error>(face(typed, "a d10", D10)?.unwrap_or(rolled)))
    });
    let roll = Roll { first: first? as u8, second: second? as u8 };

    destinations.iter().try_for_each(|destination| match destination.format {
        Format::Json => destination.write(&json::write(&json::rolled(&tables, entry, roll))),
        _ => destination.write_document(&report::tables::rolled(&tables, entry, roll)),
    })
}
