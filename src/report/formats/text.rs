//! Plain text: in colour on a terminal, and without it in a file.

use crate::report::content::tables::columns::PAGE_WIDTH;
use crate::report::content::{Medium, tables};
use crate::report::document::Document;
use crate::report::format::{Format, RenderOptions, ReportRenderer, TablesRenderer};
use crate::report::terminal::TextRenderer;

pub static TEXT: Format = Format {
    name: "text",
    aliases: &["txt", "terminal"],
    extension: "txt",
    label: "Plain text",
    help: None,
    is_for_people: true,
    reports: Some(ReportRenderer::Any(|report, options| {
        render(&options.document(report, Medium::Text), options)
    })),
    tables: Some(TablesRenderer::AllCases(|all, options| {
        let width = options.terminal_width.unwrap_or(PAGE_WIDTH);
        render(&tables::document(all, width), options)
    })),
    trials: None,
};

fn render(document: &Document, options: RenderOptions) -> String {
    match options.terminal_width {
        Some(width) if options.is_printed => TextRenderer { width }.document(document),
        _ => {
            let coloured = TextRenderer { width: TextRenderer::MAX_WIDTH }.document(document);
            anstream::adapter::strip_str(&coloured).to_string()
        }
    }
}
