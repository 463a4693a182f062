//! One self-contained web page. Tables become a booklet to print.

use crate::report::content::Medium;
use crate::report::format::{Format, ReportRenderer, TablesRenderer};
use crate::report::html;

pub static HTML: Format = Format {
    name: "html",
    aliases: &["htm"],
    extension: "html",
    label: "Web page",
    help: None,
    is_for_people: true,
    reports: Some(ReportRenderer::Any(|report, options| {
        html::document(&options.document(report, Medium::Graphics))
    })),
    tables: Some(TablesRenderer::AllCases(|tables, _| html::booklet(tables))),
    trials: None,
};
