//! Writes bytes to standard output or to one file.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::atomic_file::AtomicFile;
use super::backup::back_up;
use super::failure::{CommandResult, Failure, announce_written};
use super::file_lock::FileLock;
use super::links::descriptor;
use super::overwrite::users_work;
use crate::input::{Error, FileKind, Result, is_gzip};
use crate::report::terminal::TextRenderer;

const STDOUT_DESCRIPTOR: u32 = 1;
const STDERR_DESCRIPTOR: u32 = 2;

pub struct Destination {
    /// `None` for standard output.
    pub path: Option<PathBuf>,
    /// Whether to tell the user that the file was written.
    is_announced: bool,
    /// Whether the caller has seen to the backup of a map that this replaces.
    is_backed_up: bool,
    /// The file whose permissions a new one takes.
    original: Option<PathBuf>,
}

impl Destination {
    pub const STDOUT: Self = Self { path: None, is_announced: false, is_backed_up: false, original: None };

    /// Checks at once that the file can be written, so that no long run is wasted. `-` is standard output.
    pub fn file(path: &Path) -> Result<Self> {
        if is_stdout(path) {
            return Ok(Self::STDOUT);
        }
        check_writable(path)?;
        Ok(Self { path: Some(path.to_owned()), is_announced: true, ..Self::STDOUT })
    }

    /// A file that is read again later, which a stream cannot be.
    pub fn replaceable(path: &Path) -> Result<Self> {
        if is_stream(path) {
            let error = Error::new(format!("cannot save in {}: it is not a plain file", path.display()));
            return Err(error.hint("name a file"));
        }
        Self::file(path)
    }

    /// The same destination, written without a message.
    pub fn unannounced(self) -> Self {
        Self { is_announced: false, ..self }
    }

    /// For a caller that holds the file's lock, and has made any backup.
    pub fn backed_up(self) -> Self {
        Self { is_backed_up: true, ..self }
    }

    /// For a changed copy of a file, which must be as private as the `original`.
    pub fn made_from(self, original: &Path) -> Self {
        Self { original: Some(original.to_owned()), ..self }
    }

    pub fn is_stream(&self) -> bool {
        self.path.as_deref().is_none_or(is_stream)
    }

    pub fn write(&self, bytes: &[u8]) -> CommandResult {
        let write = |output: &mut dyn Write| output.write_all(bytes).map_err(|error| self.failure(error));
        if is_gzip(bytes) { self.fill(write) } else { self.stream(write) }
    }

    /// Lets `write` fill the destination, through gzip if its name ends in `.gz`. A file appears only if it succeeds.
    pub fn stream<T>(&self, write: impl FnOnce(&mut dyn Write) -> CommandResult<T>) -> CommandResult<T> {
        if !self.path.as_deref().is_some_and(has_packed_name) {
            return self.fill(write);
        }
        self.fill(|output| {
            let mut packer = GzEncoder::new(output, Compression::default());
            let result = write(&mut packer)?;
            packer.finish().map_err(|error| self.failure(error))?;
            Ok(result)
        })
    }

    fn fill<T>(&self, write: impl FnOnce(&mut dyn Write) -> CommandResult<T>) -> CommandResult<T> {
        let failed = |error| self.failure(error);
        let mut stream: Box<dyn Write> = match self.path.as_deref() {
            None => Box::new(io::stdout().lock()),
            Some(path) if descriptor(path) == Some(STDERR_DESCRIPTOR) => Box::new(io::stderr()),
            // The shell may have opened a file as this descriptor, and what is in that must stay.
            Some(path) if is_stream(path) => {
                Box::new(File::options().append(true).open(path).map_err(failed)?)
            }
            Some(path) => return self.replace(path, write),
        };
        let result = write(&mut stream)?;
        stream.flush().map_err(failed)?;
        Ok(result)
    }

    fn replace<T>(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> CommandResult<T>,
    ) -> CommandResult<T> {
        let failed = |error| self.failure(error);
        let mut atomic = AtomicFile::create(path, self.original.as_deref()).map_err(failed)?;
        let result = write(&mut atomic.file)?;
        let _lock = if self.is_backed_up { None } else { back_up_if_a_map(path)? };
        atomic.commit().map_err(failed)?;
        if self.is_announced {
            announce_written(path);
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

/// Gives the map's lock, to be held until the map has been replaced.
pub fn back_up_if_a_map(path: &Path) -> CommandResult<Option<FileLock>> {
    if users_work(path) != Some(FileKind::Map) {
        return Ok(None);
    }
    let lock = FileLock::acquire(path)?;
    back_up(path, &[])?;
    Ok(Some(lock))
}

pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-") || descriptor(path) == Some(STDOUT_DESCRIPTOR)
}

/// Standard output, another open descriptor, a device or a pipe. These can be written to, but not replaced.
pub fn is_stream(path: &Path) -> bool {
    is_stdout(path) || descriptor(path).is_some() || path.exists() && !path.is_file() && !path.is_dir()
}

fn has_packed_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// In lower case. That of a packed file is the one before its `.gz`, if there is one.
pub fn extension(path: &Path) -> Option<String> {
    let inner =
        path.file_stem().filter(|_| has_packed_name(path)).and_then(|stem| Path::new(stem).extension());
    inner.or(path.extension()).map(|extension| extension.to_string_lossy().to_lowercase())
}

fn check_writable(path: &Path) -> Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    check_is_writable_file(path)?;
    // The only sure test of a folder is to make a file in it. Dropping the file removes it.
    match AtomicFile::create(path, None) {
        Ok(_) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(unwritable(path, "its folder does not exist", "make the folder first"))
        }
        Err(error) if error.raw_os_error().is_none() && path.is_symlink() => {
            Err(unwritable(path, &error.to_string(), "write to another file"))
        }
        Err(error) => Err(unwritable(path, &error.kind().to_string(), "write to another folder")),
    }
}

/// Refuses a folder, or a file that is read-only.
pub fn check_is_writable_file(path: &Path) -> Result<()> {
    if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
        return Err(unwritable(path, "it is a folder", "add a file name"));
    }
    if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
        return Err(unwritable(path, "it is read-only", "write to another file"));
    }
    Ok(())
}

fn unwritable(path: &Path, cause: &str, hint: &str) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display())).hint(hint)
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
