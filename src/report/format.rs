//! What an output format is: its names, and a function for each kind of output that it can write.

use std::io::{self, Write};

use super::content::Medium;
use super::document::Document;
use super::reports::Report;
use super::sheet::Sheet;
use crate::game::Metric;
use crate::input::{Error, FileKind, Result};
use crate::tables::{TableCase, Tables};

/// An output format. It supports a kind of output exactly when it has a renderer for that kind.
pub struct Format {
    /// What users type to choose it.
    pub name: &'static str,
    /// Other spellings of the name.
    pub aliases: &'static [&'static str],
    /// Without the dot.
    pub extension: &'static str,
    /// What the app's menu calls it.
    pub label: &'static str,
    /// A line for the command's help, if the name is not enough.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub help: Option<&'static str>,
    /// Whether people read it. If programs do, the host must show a report's warnings itself.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub is_for_people: bool,
    pub(super) reports: Option<ReportRenderer>,
    pub(super) tables: Option<TablesRenderer>,
    pub(super) trials: Option<TrialsRenderer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    /// Any [`Report`].
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Report,
    /// A [`Report`] that has a spreadsheet's rows.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Sheet,
    /// Dice tables.
    Tables,
    /// The outcome of every trial, written while the trials run.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Trials,
}

pub(super) enum ReportRenderer {
    Any(fn(&dyn Report, RenderOptions) -> String),
    /// For a format that holds only rows.
    Sheet(fn(&Sheet) -> String),
}

pub(super) enum TablesRenderer {
    AllCases(fn(&Tables, RenderOptions) -> String),
    /// For a format whose files hold only one case each.
    OneCase(fn(&Tables, TableCase) -> String),
}

type TrialsRenderer = for<'a> fn(&'a mut dyn Write, &'a [Metric]) -> io::Result<Box<dyn TrialWriter + 'a>>;

/// Writes trials as they come, so that any number of them fits in memory.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub trait TrialWriter {
    /// A trial that never ended has no outcome.
    fn write(&mut self, trial: u64, outcome: Option<&[i64]>) -> io::Result<()>;

    fn finish(&mut self) -> io::Result<()>;
}

/// Where the output is going. The default suits the library and the app.
#[derive(Clone, Copy, Default)]
pub struct RenderOptions {
    /// Whether a report may advise flags and commands.
    pub is_for_command: bool,
    /// The width of the user's terminal in characters, if the host has one.
    pub terminal_width: Option<usize>,
    /// Whether the output is printed on that terminal, and so may have colours.
    pub is_printed: bool,
}

impl RenderOptions {
    /// A report's document, in the wording for this host.
    pub(super) fn document(self, report: &dyn Report, medium: Medium) -> Document {
        let document = report.document(medium);
        if self.is_for_command { document.for_command() } else { document }
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Format {
    pub fn supports(&self, kind: OutputKind) -> bool {
        match kind {
            OutputKind::Report => matches!(self.reports, Some(ReportRenderer::Any(_))),
            OutputKind::Sheet => self.reports.is_some(),
            OutputKind::Tables => self.tables.is_some(),
            OutputKind::Trials => self.trials.is_some(),
        }
    }

    /// Whether tables need a file for each of their cases.
    pub fn has_one_case_per_file(&self) -> bool {
        matches!(self.tables, Some(TablesRenderer::OneCase(_)))
    }

    pub fn render(&self, report: &dyn Report, options: RenderOptions) -> Result<String> {
        let rendered = match self.reports {
            Some(ReportRenderer::Any(render)) => Some(render(report, options)),
            Some(ReportRenderer::Sheet(render)) => report.sheet().as_ref().map(render),
            None => None,
        };
        rendered.ok_or_else(|| self.unsupported("this report"))
    }

    /// Renders tables as one file. A format with one case per file writes `case`, which may be
    /// left out if the tables have only one. Every other format writes all cases.
    pub fn render_tables(
        &self,
        tables: &Tables,
        case: Option<TableCase>,
        options: RenderOptions,
    ) -> Result<String> {
        match (&self.tables, case) {
            (None, _) => Err(self.unsupported("tables")),
            (Some(TablesRenderer::AllCases(render)), _) => self.within_limit(render(tables, options)),
            (Some(TablesRenderer::OneCase(render)), Some(case)) => Ok(render(tables, case)),
            (Some(TablesRenderer::OneCase(render)), None) => {
                self.check_fits_one_file(tables.cases().count() as u64)?;
                Ok(tables.cases().map(|only_case| render(tables, only_case)).collect())
            }
        }
    }

    /// Refuses to save tables that could not be read back.
    fn within_limit(&self, text: String) -> Result<String> {
        if text.len() > Tables::FILE_LIMIT && FileKind::tagged(&text) == Some(FileKind::SavedTables) {
            let error =
                Error::too_large_to_save(&format!("the tables, as {},", self.name), Tables::FILE_LIMIT);
            return Err(error.hint("make them in parts, each with fewer cases"));
        }
        Ok(text)
    }

    /// Refuses tables that have more cases than a file of this format holds.
    pub fn check_fits_one_file(&self, cases: u64) -> Result<()> {
        if self.has_one_case_per_file() && cases > 1 {
            return Err(Error::new(format!("a {} file holds one case, and there are {cases}", self.name))
                .hint("choose one case")
                .command_hint("name a folder for them, as in -o foundry, or narrow them down with --set"));
        }
        Ok(())
    }

    /// Starts a stream of trials, with its header if the format has one.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn trial_writer<'a>(
        &self,
        output: &'a mut dyn Write,
        metrics: &'a [Metric],
    ) -> io::Result<Box<dyn TrialWriter + 'a>> {
        let start = self.trials.ok_or_else(|| io::Error::other(self.unsupported("trials")))?;
        start(output, metrics)
    }

    fn unsupported(&self, what: &str) -> Error {
        Error::new(format!("{what} cannot be written as {}", self.name)).hint("choose another format")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::formats::json::JSON;

    #[test]
    fn tables_that_could_not_be_read_back_are_not_saved() {
        let top = format!("{{\"format\":\"{}\"", Tables::FORMAT);
        let at_the_limit = top.clone() + &" ".repeat(Tables::FILE_LIMIT - top.len());
        let over_it = JSON.within_limit(at_the_limit).unwrap() + "}";
        assert!(JSON.within_limit(over_it).is_err_and(|error| error.cause().contains("limit of 512 MiB")));
    }
}
