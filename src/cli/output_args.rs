//! The flags `--format` and `-o`, which offer only the formats that their command can write.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use super::destination::extension;
use super::files::Files;
use super::output::Output;
use super::overwrite::check_replaceable;
use crate::input::{Error, Result};
use crate::report::{Format, OutputKind, formats};
use crate::text::join;

/// What a command writes. It is a type so that clap can build each command's help from it.
pub trait Writes: Send + Sync + 'static {
    const KINDS: &[OutputKind];
}

pub struct WritesReport;
pub struct WritesReportOrSheet;
pub struct WritesReportOrTrials;
pub struct WritesTables;

impl Writes for WritesReport {
    const KINDS: &[OutputKind] = &[OutputKind::Report];
}

impl Writes for WritesReportOrSheet {
    const KINDS: &[OutputKind] = &[OutputKind::Report, OutputKind::Sheet];
}

impl Writes for WritesReportOrTrials {
    const KINDS: &[OutputKind] = &[OutputKind::Report, OutputKind::Sheet, OutputKind::Trials];
}

impl Writes for WritesTables {
    const KINDS: &[OutputKind] = &[OutputKind::Tables];
}

#[derive(Args)]
pub struct OutputArgs<W: Writes = WritesReport> {
    /// The format to write [default: by the file's extension, or text]
    #[arg(long, ignore_case = true, value_parser = format_parser(W::KINDS))]
    pub format: Option<&'static Format>,
    /// Write to this file. Give it again for the same results in another format
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// Let -o replace a map, a save, a scenario or a script. A map is backed up first
    #[arg(long, requires = "output")]
    pub force: bool,
    #[arg(skip)]
    writes: PhantomData<W>,
}

fn format_parser(kinds: &[OutputKind]) -> impl TypedValueParser<Value = &'static Format> + use<> {
    let values = formats::supporting(kinds).map(|format| {
        let value = PossibleValue::new(format.name).aliases(format.aliases);
        if let Some(help) = format.help { value.help(help) } else { value }
    });
    PossibleValuesParser::new(values).map(|name| formats::named(&name).expect("clap has checked the name"))
}

impl<W: Writes> OutputArgs<W> {
    /// Checks every output before the work starts, so that no long run is wasted.
    pub fn outputs(&self, files: &Files) -> Result<Vec<Output>> {
        self.outputs_of(W::KINDS, &self.output, files)
    }

    /// Like [`Self::outputs`], for a run that can write only some `kinds`, or only to some of the `paths`.
    pub fn outputs_of(&self, kinds: &[OutputKind], paths: &[PathBuf], files: &Files) -> Result<Vec<Output>> {
        if paths.is_empty() {
            return Ok(vec![Output::stdout(self.format_for(None, kinds)?)]);
        }
        let output = |path: &PathBuf| {
            files.check_not_an_input(path, "write to another file")?;
            check_replaceable(path, self.force)?;
            let format = self.format_for(Some(path), kinds)?;
            if kinds.contains(&OutputKind::Tables) {
                Output::file_or_folder(format, path, self.force)
            } else {
                Output::file(format, path)
            }
        };
        let mut outputs: Vec<_> = paths.iter().map(output).try_collect()?;
        // Files come first, since the run ends if the reader of a pipe closes it.
        outputs.sort_by_key(Output::is_stream);
        Ok(outputs)
    }

    /// The format that `--format` names, or else the one of the file's extension, or else text.
    fn format_for(&self, path: Option<&Path>, kinds: &[OutputKind]) -> Result<&'static Format> {
        let extensions = formats::supporting(kinds).map(|format| format!(".{}", format.extension));
        let hint = format!("use {}", join(extensions.unique(), "or"));
        let format = match (self.format, path.and_then(extension)) {
            (Some(format), _) => format,
            (None, None) => &formats::text::TEXT,
            (None, Some(extension)) => formats::with_extension(&extension).ok_or_else(|| {
                let pdf = if extension == "pdf" {
                    "; for a PDF, write .html and print it from a browser"
                } else {
                    ""
                };
                Error::new(format!("there is no format for files that end in .{extension}"))
                    .hint(format!("{hint}{pdf}"))
            })?,
        };
        if !kinds.iter().any(|&kind| format.supports(kind)) {
            return Err(Error::new(format!("this command cannot write {}", format.name)).hint(hint));
        }
        Ok(format)
    }
}
