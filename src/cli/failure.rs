//! The ways in which a command can end early, and what each says to the user.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};

use super::interrupt::INTERRUPTED;
use crate::input::Error;
use crate::text::printable;

pub type CommandResult<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    Input(Error),
    /// What was being done, and what the system said.
    System(String, io::Error),
    /// There is nothing to say, as when the reader of a pipe has closed it.
    Silent,
    /// The player has quit at a prompt.
    Cancelled,
    /// Ctrl-C has stopped the trials, and any odds so far have been printed.
    Interrupted,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl Failure {
    /// `doing` completes "could not …".
    pub fn system(doing: impl Into<String>, error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::Silent
        } else {
            Self::System(doing.into(), error)
        }
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> ExitCode {
        const SYSTEM_FAILED: u8 = 1;
        const BAD_INPUT: u8 = 2;
        let (message, status) = match self {
            Self::Input(error) => (error.for_command(), BAD_INPUT),
            Self::System(doing, error) => (printable(&format!("could not {doing}: {error}")), SYSTEM_FAILED),
            Self::Silent => return ExitCode::SUCCESS,
            Self::Interrupted => return ExitCode::from(INTERRUPTED),
            Self::Cancelled => {
                print_stderr("Cancelled. Nothing was written.\n");
                return ExitCode::SUCCESS;
            }
        };
        let style = AnsiColor::Red.on_default().bold();
        print_stderr(&format!("{style}error:{style:#} {message}\n"));
        ExitCode::from(status)
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn print_stderr(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn note(message: &str) {
    let style: Style = AnsiColor::Yellow.on_default().bold();
    print_stderr(&format!("{style}note:{style:#} {}\n", printable(message)));
}

pub fn announce_written(path: &Path) {
    print_stderr(&format!("Wrote {}.\n", printable(&path.display().to_string())));
}
