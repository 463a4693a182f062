//! The ways in which a command can end early, and what each says to the user.

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};

use crate::input::Error;
use crate::text::printable;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    Input(Error),
    /// What was being done, and what the system said.
    System(String, io::Error),
    /// The user has seen enough, and there is nothing to say.
    Dismissed,
    /// The player has called the fight off.
    Cancelled,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl Failure {
    pub fn system(doing: impl Into<String>, error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::Dismissed
        } else {
            Self::System(doing.into(), error)
        }
    }

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Input(error) => (error.for_command(), 2),
            Self::System(doing, error) => (printable(&format!("could not {doing}: {error}")), 1),
            Self::Dismissed => return ExitCode::SUCCESS,
            Self::Cancelled => {
                aside("Cancelled. Nothing was written.\n");
                return ExitCode::SUCCESS;
            }
        };
        let style = AnsiColor::Red.on_default().bold();
        aside(&format!("{style}error:{style:#} {message}\n"));
        ExitCode::from(status)
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn aside(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn note(message: &str) {
    let style: Style = AnsiColor::Yellow.on_default().bold();
    aside(&format!("{style}note:{style:#} {}\n", printable(message)));
}
