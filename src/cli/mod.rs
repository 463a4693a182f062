//! The command. Only this module touches files, the terminal, the clock and the system's randomness.

mod advise;
mod args;
mod armies;
mod atomic_file;
mod atomic_folder;
mod backup;
mod campaign;
mod campaign_args;
mod choice_prompt;
mod compare;
mod destination;
mod failure;
mod file_lock;
mod files;
mod find;
mod flotilla;
mod flotilla_args;
mod flotilla_attacks;
mod given_rolls;
mod interrupt;
mod links;
mod map;
mod map_args;
mod map_by_hand;
mod map_output;
mod mekhq;
mod odds;
mod option_names;
mod options;
mod output;
mod output_args;
mod overwrite;
mod own_choices;
mod player;
mod progress;
mod prompt;
mod repeated_flags;
mod replay;
mod resolve;
mod roll;
mod save_file;
mod session;
mod starters;
mod tables;
mod tables_args;
mod war;
mod war_args;

use std::process::ExitCode;

use args::{Arguments, Command};
use clap::CommandFactory;

/// Runs the command line, and gives its exit status.
pub fn main() -> ExitCode {
    // Windows gives the main thread only 1 MB of stack, so the work is done on another.
    const STACK_BYTES: usize = 8 << 20;
    match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or(ExitCode::FAILURE),
        Err(error) => failure::Failure::system("start a thread", error).report(),
    }
}

fn run() -> ExitCode {
    let Arguments { command } = Arguments::read();
    if let Err(error) = repeated_flags::refuse_different_values(Arguments::command()) {
        return failure::Failure::from(error).report();
    }
    interrupt::clean_up_when_interrupted();
    let result = match command {
        Command::Resolve(args) => resolve::run(&args),
        Command::Odds(args) => odds::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Find(args) => find::run(&args),
        Command::Advise(args) => advise::run(&args),
        Command::Buy(args) => armies::buy(&args),
        Command::Balance(args) => armies::balance(&args),
        Command::Map(command) => map::run(&command),
        Command::War(command) => war::run(&command),
        Command::Campaign(args) => campaign::run(&args),
        Command::Flotilla(args) => flotilla::run(&args),
        Command::Mekhq(args) => mekhq::run(&args),
        Command::Tables(args) => tables::run(&args),
        Command::Roll(args) => roll::run(&args),
        Command::New(args) => starters::new(&args),
        Command::Keys { game } => starters::keys(&game),
        Command::Rules(args) => starters::rules(&args),
        Command::Schema(args) => starters::schema(&args),
        Command::Completions { shell } => destination::print(&Arguments::completions(shell)),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
