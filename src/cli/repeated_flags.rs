//! Finds a flag that takes one value and was given several. The parser would keep only the last.

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, Command};
use itertools::Itertools;

use crate::input::{Error, Result};
use crate::text::{join, shorten};

/// Parses the command line again, with every value kept. Giving the same value again does no harm.
pub fn refuse_different_values(command: Command) -> Result<()> {
    let Ok(matches) = keeping_every_value(command.clone(), &[]).try_get_matches() else { return Ok(()) };
    let mut flags = Vec::new();
    let mut given = Vec::new();
    let mut level = Some((&command, &matches));
    while let Some((command, matches)) = level {
        flags.retain(|flag: &&Arg| flag.is_global_set());
        flags.extend(command.get_arguments().filter(|flag| takes_one_value(flag)));
        for flag in &flags {
            let id = flag.get_id().as_str();
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                let values = matches.get_raw(id).into_iter().flatten();
                given.extend(values.map(|value| (flag.get_long().unwrap_or(id), value.to_string_lossy())));
            }
        }
        level = matches.subcommand().and_then(|(name, inner)| Some((command.find_subcommand(name)?, inner)));
    }

    let given = given.into_iter().unique().collect_vec();
    let Some(flag) = given.iter().map(|&(flag, _)| flag).duplicates().next() else { return Ok(()) };
    let values =
        given.iter().filter(|&&(name, _)| name == flag).map(|(_, value)| format!("`{}`", shorten(value)));
    let error = Error::new(format!("--{flag} is given more than once, as {}", join(values, "and")));
    Err(error.hint("give it once"))
}

fn takes_one_value(flag: &Arg) -> bool {
    !flag.is_positional() && matches!(flag.get_action(), ArgAction::Set)
}

/// Each subcommand gets its own copy of a global flag, since a shared one keeps the values of only one level.
fn keeping_every_value(command: Command, inherited: &[Arg]) -> Command {
    let command = command.args(inherited);
    let globals = command.get_arguments().filter(|flag| flag.is_global_set()).cloned().collect_vec();
    command
        .mut_args(
            |flag| if takes_one_value(&flag) { flag.action(ArgAction::Append).global(false) } else { flag },
        )
        .mut_subcommands(|subcommand| keeping_every_value(subcommand, &globals))
}
