//! Where results go, and in which format.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use itertools::Itertools;

use super::failure::{Failure, Outcome, aside};
use super::files::Files;
use super::format::Format;
use super::options::Output;
use super::scratch::Scratch;
use crate::input::{Error, FileKind, Result};
use crate::report::text::{self, TextRenderer};
use crate::report::{Document, html, latex, markdown};
use crate::text::{join, printable};

/// Standard output, or one file.
pub struct Destination {
    pub format: Format,
    pub path: Option<PathBuf>,
    /// Whether to keep from saying that it was written.
    pub is_quiet: bool,
}

impl Output {
    /// Checks every destination before the work starts, so that no long run is wasted.
    pub fn destinations(&self, allowed: &[Format], files: &Files) -> Result<Vec<Destination>> {
        let extensions =
            || join(allowed.iter().map(|format| format!(".{}", format.extension())).unique(), "or");
        let format = |path: Option<&Path>| {
            let extension =
                path.and_then(Path::extension).map(|extension| extension.to_string_lossy().to_lowercase());
            let format = match (self.format, extension) {
                (Some(format), _) => format,
                (None, None) => Format::Text,
                (None, Some(extension)) => Format::from_str(&extension, true).map_err(|_| {
                    let pdf = if extension == "pdf" {
                        "; for a PDF, write .html and print it from a browser"
                    } else {
                        ""
                    };
                    Error::new(format!("there is no format for files that end in .{extension}"))
                        .hint(format!("use {}{pdf}", extensions()))
                })?,
            };
            match allowed.contains(&format) {
                true => Ok(format),
                false => Err(Error::new(format!(
                    "this command cannot write {}",
                    format.foundry().map_or(format!(".{}", format.extension()), |_| "roll tables".to_owned())
                ))
                .hint(format!("use {}", extensions()))),
            }
        };
        if self.output.is_empty() {
            return Ok(vec![Destination { format: format(None)?, path: None, is_quiet: false }]);
        }
        let destination = |path: &PathBuf| {
            files.refuse_an_input(path, "write to another file")?;
            // A report can be made again, but a save cannot.
            if files.kind(path) == FileKind::SavedCampaign {
                let error = Error::new(format!("{} is a campaign, and would be lost", path.display()));
                return Err(error.hint("write to another file"));
            }
            Destination::new(format(Some(path))?, Some(path))
        };
        self.output.iter().map(destination).collect()
    }
}

impl Destination {
    pub fn new(format: Format, path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        let destination = Self { format, path: path.map(Path::to_owned), is_quiet: false };
        if let Some(path) = path.filter(|_| destination.folder().is_none()) {
            let refuse = |cause: &str, hint| {
                Err(Error::new(format!("cannot write {}: {cause}", path.display())).hint(hint))
            };
            if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
                return refuse("it is a folder", "add a file name");
            }
            if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
                return refuse("it is read-only", "write to another file");
            }
            match (!is_stream(path)).then(|| Scratch::beside(path)) {
                Some(Err(error)) if error.kind() == io::ErrorKind::NotFound => {
                    return refuse("its folder does not exist", "make the folder first");
                }
                Some(Err(error)) => return refuse(&error.kind().to_string(), "write to another folder"),
                _ => {}
            }
        }
        Ok(destination)
    }

    /// Roll tables are a file each, so for them a name with no extension is a folder's.
    pub fn folder(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| {
            self.format.foundry().is_some() && (path.is_dir() || path.extension().is_none() && !path.exists())
        })
    }

    /// Lets `write` fill the destination. A file appears only once all has gone well.
    pub fn stream<T>(&self, write: impl FnOnce(&mut dyn Write) -> Outcome<T>) -> Outcome<T> {
        let failed = |error| self.failure(error);
        match &self.path {
            None => {
                let mut output = io::stdout().lock();
                write(&mut output).and_then(|done| output.flush().map(|()| done).map_err(failed))
            }
            Some(path) if is_stream(path) => write(&mut File::create(path).map_err(failed)?),
            Some(path) => {
                let mut scratch = Scratch::beside(path).map_err(failed)?;
                let done = write(&mut scratch.file)?;
                scratch.finish().map_err(failed)?;
                if !self.is_quiet {
                    aside(&format!("Wrote {}.\n", printable(&path.display().to_string())));
                }
                Ok(done)
            }
        }
    }

    pub fn failure(&self, error: io::Error) -> Failure {
        Failure::system(
            self.path
                .as_ref()
                .map_or("print the results".to_owned(), |path| format!("write {}", path.display())),
            error,
        )
    }

    pub fn write(&self, text: &str) -> Outcome {
        match (self.format, &self.path) {
            (Format::Text, None) => print(text),
            _ => self.write_bytes(text.as_bytes()),
        }
    }

    pub fn write_bytes(&self, bytes: &[u8]) -> Outcome {
        self.stream(|output| output.write_all(bytes).map_err(|error| self.failure(error)))
    }

    /// Writes a report that has been put together for one of the formats made for people.
    pub fn write_document(&self, document: &Document) -> Outcome {
        self.write(&match self.format {
            Format::Html => html::document(document),
            Format::Markdown => markdown::document(document),
            Format::Latex => latex::document(document),
            _ if self.path.is_some() => text::plain(document),
            _ => terminal().document(document),
        })
    }
}

/// A device or a pipe, which can be written to but not replaced.
fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

pub fn terminal() -> TextRenderer {
    let columns = io::stdout().is_terminal().then(terminal_size::terminal_size).flatten();
    TextRenderer {
        width: columns
            .map_or(TextRenderer::WIDEST, |(width, _)| usize::from(width.0).clamp(30, TextRenderer::WIDEST)),
    }
}

/// Prints text, with its colours if standard output takes them.
pub fn print(text: &str) -> Outcome {
    let mut output = anstream::stdout().lock();
    output
        .write_all(text.as_bytes())
        .and_then(|()| output.flush())
        .map_err(|error| Failure::system("print the results", error))
}
