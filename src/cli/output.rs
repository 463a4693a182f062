//! Renders results in one format, and writes them where the user asked.

use std::fs;
use std::path::{Path, PathBuf};

use super::destination::{Destination, is_stdout, print, terminal};
use super::failure::{CommandResult, Failure, note, print_stderr};
use crate::input::Result;
use crate::report::{Format, RenderOptions, Report, formats};
use crate::tables::{TableCase, Tables};
use crate::text::{count, printable};

/// One `-o`, or standard output.
pub struct Output {
    pub format: &'static Format,
    target: OutputTarget,
}

enum OutputTarget {
    Single(Destination),
    /// For tables in a format that needs a file for each case.
    Folder(PathBuf),
}

impl Output {
    pub fn stdout(format: &'static Format) -> Self {
        Self { format, target: OutputTarget::Single(Destination::STDOUT) }
    }

    pub fn file(format: &'static Format, path: &Path) -> Result<Self> {
        Ok(Self { format, target: OutputTarget::Single(Destination::file(path)?) })
    }

    /// An output for tables. If the format needs a file for each case, a new name with no extension is a folder's.
    pub fn file_or_folder(format: &'static Format, path: &Path) -> Result<Self> {
        let is_new_folder = path.extension().is_none() && !path.exists();
        if format.has_one_case_per_file() && !is_stdout(path) && (path.is_dir() || is_new_folder) {
            return Ok(Self { format, target: OutputTarget::Folder(path.to_owned()) });
        }
        Self::file(format, path)
    }

    pub fn is_stdout(&self) -> bool {
        matches!(&self.target, OutputTarget::Single(destination) if destination.path.is_none())
    }

    /// Whether this is text on standard output, which may have colours.
    pub fn is_screen(&self) -> bool {
        self.is_stdout() && *self.format == formats::text::TEXT
    }

    /// The one file or stream that takes a report or trials.
    pub fn destination(&self) -> &Destination {
        match &self.target {
            OutputTarget::Single(destination) => destination,
            OutputTarget::Folder(_) => unreachable!("only tables are written to a folder"),
        }
    }

    pub fn write_report(&self, report: &dyn Report) -> CommandResult {
        self.write(&self.format.render(report, self.render_options())?)
    }

    /// Refuses tables of this many cases if they would not fit.
    pub fn check_fits(&self, cases: u64) -> Result<()> {
        match self.target {
            OutputTarget::Single(_) => self.format.check_fits_one_file(cases),
            OutputTarget::Folder(_) => Ok(()),
        }
    }

    pub fn write_tables(&self, tables: &Tables) -> CommandResult {
        match &self.target {
            OutputTarget::Single(_) => {
                self.write(&self.format.render_tables(tables, None, self.render_options())?)
            }
            OutputTarget::Folder(folder) => self.write_each_case(tables, folder),
        }
    }

    fn render_options(&self) -> RenderOptions {
        RenderOptions {
            is_for_command: true,
            terminal_width: Some(terminal().width),
            is_printed: self.is_screen(),
        }
    }

    fn write(&self, text: &str) -> CommandResult {
        if self.is_screen() { print(text) } else { self.destination().write(text.as_bytes()) }
    }

    fn write_each_case(&self, tables: &Tables, folder: &Path) -> CommandResult {
        fs::create_dir_all(folder)
            .map_err(|error| Failure::system(format!("make {}", folder.display()), error))?;
        let cases = tables.cases().count();
        for (number, case) in (1..).zip(tables.cases()) {
            let text = self.format.render_tables(tables, Some(case), RenderOptions::default())?;
            let name = format!("{}.{}", file_stem(case, number, cases), self.format.extension);
            Destination::file(&folder.join(name))?.unannounced().write(text.as_bytes())?;
        }
        let folder_name = printable(&folder.display().to_string());
        print_stderr(&format!("Wrote {} in {folder_name}.\n", count(cases as u64, "file")));
        if fs::read_dir(folder).is_ok_and(|files| files.count() > cases) {
            note("that folder has other files too, which have been left as they were");
        }
        Ok(())
    }
}

pub fn write_report(outputs: &[Output], report: &dyn Report) -> CommandResult {
    outputs.iter().try_for_each(|output| output.write_report(report))
}

/// The case's number, padded so that the files sort in order, and then its value on each axis.
fn file_stem(case: TableCase, number: usize, cases: usize) -> String {
    /// Well within every system's limit on a name, even at four bytes to a character.
    const MAX_CHARACTERS: usize = 60;
    let digits = cases.to_string().len();
    let mut parts = vec![format!("{number:0digits$}")];
    for (_, value) in case.at() {
        parts.push(value.replace(|character: char| !character.is_alphanumeric() && character != '-', "_"));
    }
    parts.join(".").chars().take(MAX_CHARACTERS).collect()
}
