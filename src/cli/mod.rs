//! The command. Only this module touches files, the terminal, the clock and the system's randomness.

mod args;
mod campaign;
mod campaign_args;
mod compare;
mod failure;
mod files;
mod find;
mod format;
mod map;
mod map_args;
mod mekhq;
mod odds;
mod options;
mod output;
mod player;
mod progress;
mod resolve;
mod roll;
mod saving;
mod scratch;
mod session;
mod starters;
mod tables;
mod tables_args;

use std::process::ExitCode;

use args::{Arguments, Command};

/// Runs the command line, and gives its exit status.
pub fn main() -> ExitCode {
    // Windows gives the first thread 1 MB.
    let thread = std::thread::Builder::new().stack_size(options::STACK).spawn(run);
    thread.map_or_else(
        |error| failure::Failure::system("start a thread", error).report(),
        |thread| thread.join().unwrap_or(ExitCode::FAILURE),
    )
}

fn run() -> ExitCode {
    let Arguments { command } = Arguments::read();
    scratch::clean_up_when_interrupted();
    let result = match command {
        Command::Resolve(args) => resolve::run(&args),
        Command::Odds(args) => odds::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Find(args) => find::run(&args),
        Command::Map(command) => map::run(&command),
        Command::Campaign(args) => campaign::run(&args),
        Command::Mekhq(args) => mekhq::run(&args),
        Command::Tables(args) => tables::run(&args),
        Command::Roll(args) => roll::run(&args),
        Command::New(args) => starters::new(&args),
        Command::Rules(args) => starters::rules(&args),
        Command::Schema(args) => starters::schema(&args),
        Command::Completions { shell } => output::print(&Arguments::completions(shell)),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
