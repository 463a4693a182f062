//! Renders results in one format, and writes them where the user asked.

use std::fs;
use std::path::{Path, PathBuf};

use super::atomic_folder::AtomicFolder;
use super::destination::{Destination, back_up_if_a_map, check_is_writable_file, is_stdout, print, terminal};
use super::failure::{CommandResult, Failure, note, print_stderr};
use super::overwrite::check_replaceable;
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
    Folder {
        path: PathBuf,
        is_forced: bool,
    },
}

impl Output {
    pub fn stdout(format: &'static Format) -> Self {
        Self { format, target: OutputTarget::Single(Destination::STDOUT) }
    }

    pub fn file(format: &'static Format, path: &Path) -> Result<Self> {
        Ok(Self { format, target: OutputTarget::Single(Destination::file(path)?) })
    }

    /// An output for tables. If the format needs a file for each case, a new name with no extension is a folder's.
    pub fn file_or_folder(format: &'static Format, path: &Path, is_forced: bool) -> Result<Self> {
        let is_new_folder = path.extension().is_none() && !path.exists();
        if format.has_one_case_per_file() && !is_stdout(path) && (path.is_dir() || is_new_folder) {
            return Ok(Self { format, target: OutputTarget::Folder { path: path.to_owned(), is_forced } });
        }
        Self::file(format, path)
    }

    pub fn is_stdout(&self) -> bool {
        matches!(&self.target, OutputTarget::Single(destination) if destination.path.is_none())
    }

    pub fn is_stream(&self) -> bool {
        matches!(&self.target, OutputTarget::Single(destination) if destination.is_stream())
    }

    /// Whether this is text on standard output, which may have colours.
    pub fn is_screen(&self) -> bool {
        self.is_stdout() && *self.format == formats::text::TEXT
    }

    /// The one file or stream that takes a report or trials.
    pub fn destination(&self) -> &Destination {
        match &self.target {
            OutputTarget::Single(destination) => destination,
            OutputTarget::Folder { .. } => unreachable!("only tables are written to a folder"),
        }
    }

    pub fn write_report(&self, report: &dyn Report) -> CommandResult {
        self.write(&self.format.render(report, self.render_options())?)
    }

    /// Refuses tables of this many cases if they would not fit.
    pub fn check_fits(&self, cases: u64) -> Result<()> {
        match self.target {
            OutputTarget::Single(_) => self.format.check_fits_one_file(cases),
            OutputTarget::Folder { .. } => Ok(()),
        }
    }

    pub fn write_tables(&self, tables: &Tables) -> CommandResult {
        match &self.target {
            OutputTarget::Single(_) => {
                self.write(&self.format.render_tables(tables, None, self.render_options())?)
            }
            OutputTarget::Folder { path, is_forced } => self.write_each_case(tables, path, *is_forced),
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

    fn write_each_case(&self, tables: &Tables, folder: &Path, is_forced: bool) -> CommandResult {
        let failed = |error| Failure::system(format!("write in {}", folder.display()), error);
        let mut files = AtomicFolder::create(folder).map_err(failed)?;
        let cases = tables.cases().count();
        for (number, case) in (1..).zip(tables.cases()) {
            let text = self.format.render_tables(tables, Some(case), RenderOptions::default())?;
            let name = format!("{}.{}", file_stem(case, number, cases), self.format.extension);
            let path = folder.join(&name);
            check_is_writable_file(&path)?;
            check_replaceable(&path, is_forced)?;
            back_up_if_a_map(&path)?;
            files.add(&name, text.as_bytes()).map_err(failed)?;
        }
        files.commit().map_err(failed)?;
        let folder_name = printable(&folder.display().to_string());
        print_stderr(&format!("Wrote {} in {folder_name}.\n", count(cases as u64, "file")));
        if fs::read_dir(folder).is_ok_and(|files| files.count() > cases) {
            note("that folder has other files too, which have been left as they were");
        }
        Ok(())
    }
}

pub fn write_report(outputs: &[Output], report: &dyn Report) -> CommandResult {
    write_each(outputs, |output| output.write_report(report))
}

/// A pipe that its reader has closed does not stop the other outputs.
pub fn write_each(outputs: &[Output], mut write: impl FnMut(&Output) -> CommandResult) -> CommandResult {
    let mut result = Ok(());
    for output in outputs {
        match write(output) {
            Err(Failure::Silent) => result = Err(Failure::Silent),
            written => written?,
        }
    }
    result
}

/// Names the files that an interrupted run leaves as they were, since they would pass for those of a whole run.
pub fn note_unwritten<'a>(outputs: impl IntoIterator<Item = &'a Output>) {
    let files = outputs.into_iter().filter(|output| !output.is_stream());
    for path in files.filter_map(|output| output.destination().path.as_deref()) {
        note(&format!("the run was interrupted, so {} was not written", path.display()));
    }
}

/// Prints the odds of an interrupted run, as text unless one of the `outputs` is standard output.
pub fn print_interrupted(outputs: &[Output], report: &dyn Report, trials: u64) -> CommandResult {
    let text = Output::stdout(&formats::text::TEXT);
    let printed = outputs.iter().find(|output| output.is_stdout()).unwrap_or(&text);
    match printed.write_report(report) {
        Ok(()) | Err(Failure::Silent) => {}
        Err(failure) => return Err(failure),
    }
    if !printed.format.is_for_people {
        note(&format!("interrupted: these are the odds so far, from the first {}", count(trials, "trial")));
    }
    Err(Failure::Interrupted)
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
