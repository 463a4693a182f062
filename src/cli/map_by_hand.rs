//! `sandtable map move`, `give` and `losses`: a game master's own changes to a map.

use std::path::Path;

use itertools::Itertools;

use super::failure::{CommandResult, print_stderr};
use super::files::Files;
use super::map::load_map;
use super::map_args::{MapGiveArgs, MapLossesArgs, MapMoveArgs, MapWriteArgs};
use super::map_output::{InPlace, MapOutput, is_name_for_a_report};
use super::options::{flag_value, flag_values};
use crate::input::{Error, FILE_LIMIT, Result, argument};
use crate::interop::fmg::{MapChanges, losses_in};
use crate::text::{printable, shorten};

/// Nothing is written unless every change can be made.
fn change(
    map: &Path,
    write: &MapWriteArgs,
    files: &Files,
    make: impl FnOnce(&mut MapChanges) -> Result<()>,
) -> CommandResult {
    let in_place = InPlace::lock(map, write.in_place)?;
    let mut changes = MapChanges::new(load_map(map, files)?)?;
    make(&mut changes)?;
    if let Some(path) = write.output.as_deref().filter(|path| is_name_for_a_report(path)) {
        return Err(Error::new(format!("{} is a name for a report, and this writes a map", path.display()))
            .hint("end it in .map")
            .into());
    }
    MapOutput::new(map, write.output.as_slice(), in_place, write.force, files)?.save(&changes.write()?)?;
    tell(&changes);
    Ok(())
}

pub fn tell(changes: &MapChanges) {
    changes.news.iter().for_each(|news| print_stderr(&format!("{}\n", printable(news))));
}

pub fn move_regiments(args: &MapMoveArgs, files: &Files) -> CommandResult {
    let to = flag_value("to", &args.to);
    let regiments = flag_values("regiment", &args.regiment);
    change(&args.map, &args.write, files, |changes| {
        regiments.iter().try_for_each(|regiment| changes.move_regiment(regiment, &to))
    })
}

pub fn give_burgs(args: &MapGiveArgs, files: &Files) -> CommandResult {
    let (burgs, to) = (flag_values("burg", &args.burg), flag_value("to", &args.to));
    change(&args.map, &args.write, files, |changes| {
        burgs.iter().try_for_each(|burg| changes.give_burg(burg, &to))
    })
}

pub fn take_losses(args: &MapLossesArgs, files: &Files) -> CommandResult {
    let typed = |text: &String| match text.split_once('=') {
        Some((regiment, losses)) => {
            Ok((argument(text, "regiment", regiment), argument(text, "losses", losses)))
        }
        None => Err(Error::new(format!("`{}` has no losses", shorten(text)))
            .hint("write REGIMENT=LOSSES, as in 1:0=15%")),
    };
    let mut all: Vec<_> = args.losses.iter().map(typed).try_collect()?;
    if let Some(path) = &args.from {
        all.extend(losses_in(files.text(path, FILE_LIMIT)?.normalized())?);
    }
    change(&args.map, &args.write, files, |changes| {
        all.iter().try_for_each(|(regiment, losses)| changes.take_losses(regiment, losses))
    })
}
