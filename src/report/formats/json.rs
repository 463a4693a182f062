//! JSON, for programs. Tables that are saved in this format can be opened again.

use crate::report::format::{Format, ReportRenderer, TablesRenderer};
use crate::report::json::to_line;

pub static JSON: Format = Format {
    name: "json",
    aliases: &[],
    extension: "json",
    label: "JSON, to open again",
    help: None,
    is_for_people: false,
    reports: Some(ReportRenderer::Any(|report, _| to_line(&report.json()))),
    tables: Some(TablesRenderer::AllCases(|tables, _| to_line(tables))),
    trials: None,
};
