//! Writes bytes to standard output or to one file.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::atomic_file::AtomicFile;
use super::failure::{CommandResult, Failure, print_stderr};
use crate::input::{Error, Result};
use crate::report::terminal::TextRenderer;
use crate::text::printable;

pub struct Destination {
    /// `None` for standard output.
    pub path: Option<PathBuf>,
    /// Whether to tell the user that the file was written.
    is_announced: bool,
}

impl Destination {
    pub const STDOUT: Self = Self { path: None, is_announced: false };

    /// Checks at once that the file can be written, so that no long run is wasted. `-` is standard output.
    pub fn file(path: &Path) -> Result<Self> {
        if is_stdout(path) {
            return Ok(Self::STDOUT);
        }
        check_writable(path)?;
        Ok(Self { path: Some(path.to_owned()), is_announced: true })
    }

    /// The same destination, written without a message.
    pub fn unannounced(self) -> Self {
        Self { is_announced: false, ..self }
    }

    pub fn write(&self, bytes: &[u8]) -> CommandResult {
        self.stream(|output| output.write_all(bytes).map_err(|error| self.failure(error)))
    }

    /// Lets `write` fill the destination. A file appears only if it succeeds.
    pub fn stream<T>(&self, write: impl FnOnce(&mut dyn Write) -> CommandResult<T>) -> CommandResult<T> {
        let failed = |error| self.failure(error);
        let Some(path) = &self.path else {
            let mut stdout = io::stdout().lock();
            let result = write(&mut stdout)?;
            stdout.flush().map_err(failed)?;
            return Ok(result);
        };
        if is_device_or_pipe(path) {
            return write(&mut File::create(path).map_err(failed)?);
        }
        let mut atomic = AtomicFile::create(path).map_err(failed)?;
        let result = write(&mut atomic.file)?;
        atomic.commit().map_err(failed)?;
        if self.is_announced {
            print_stderr(&format!("Wrote {}.\n", printable(&path.display().to_string())));
        }
        Ok(result)
    }

    /// The failure of a write to this destination.
    pub fn failure(&self, error: io::Error) -> Failure {
        match &self.path {
            Some(path) => Failure::system(format!("write {}", path.display()), error),
            None => Failure::system("print the results", error),
        }
    }
}

pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// These can be written to, but not replaced.
fn is_device_or_pipe(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

fn check_writable(path: &Path) -> Result<()> {
    let refuse =
        |cause: &str, hint| Err(Error::new(format!("cannot write {}: {cause}", path.display())).hint(hint));
    if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
        return refuse("it is a folder", "add a file name");
    }
    if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
        return refuse("it is read-only", "write to another file");
    }
    if is_device_or_pipe(path) {
        return Ok(());
    }
    // The only sure test of a folder is to make a file in it. Dropping the file removes it.
    match AtomicFile::create(path) {
        Ok(_) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            refuse("its folder does not exist", "make the folder first")
        }
        Err(error) => refuse(&error.kind().to_string(), "write to another folder"),
    }
}

/// A renderer for the width of the user's terminal.
pub fn terminal() -> TextRenderer {
    /// Paragraphs and charts are not fitted to a narrower window than this.
    const MIN_WIDTH: usize = 30;
    let size = io::stdout().is_terminal().then(terminal_size::terminal_size).flatten();
    let columns = size.map_or(TextRenderer::MAX_WIDTH, |(width, _)| usize::from(width.0));
    TextRenderer { width: columns.clamp(MIN_WIDTH, TextRenderer::MAX_WIDTH) }
}

/// Prints text, with its colours if standard output takes them.
pub fn print(text: &str) -> CommandResult {
    let mut stdout = anstream::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.map_err(|error| Destination::STDOUT.failure(error))
}
