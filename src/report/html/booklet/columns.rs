//! The HTML of the percentile and CRT layouts.

use maud::html;

use super::pagination::{PAGE_WIDTH, Part, SMALL};
use crate::report::content::tables::Highlight;
use crate::report::content::tables::columns::{self, ColumnPanel, panels};
use crate::tables::{Page, RowGroup, Tables};

/// The style sheet has this many background colours for words.
const WORD_COLOURS: i64 = 4;

/// The height of a line with its rule, in a short panel and in a long one, and of the rules around a panel.
const LINE_HEIGHT: usize = 17;
const LONG_LINE_HEIGHT: usize = 14;
const PANEL_RULES: usize = 14;

/// The least width that a heading is taken to wrap in.
const MIN_HEADING_WIDTH: usize = 36;

/// A part for each of a group's panels, with its notes.
pub fn parts(tables: &Tables, page: &Page, group: &RowGroup, highlight: Highlight) -> Vec<Part> {
    let with_notes = |panel: ColumnPanel| {
        Part::joined([grid(&panel)].into_iter().chain(panel.notes.iter().map(|note| Part::small_print(note))))
    };
    panels(tables, page, group, columns::PAGE_WIDTH, highlight).into_iter().map(with_notes).collect()
}

fn grid(panel: &ColumnPanel) -> Part {
    let heading_width = (PAGE_WIDTH / panel.head.len()).max(MIN_HEADING_WIDTH);
    let heading_height =
        panel.head.iter().map(|heading| SMALL.height(heading, heading_width)).max().unwrap_or(0);
    let line_height = if panel.is_long() { LONG_LINE_HEIGHT } else { LINE_HEIGHT };
    let markup = html! {
        table.columns.paired[panel.is_paired()].long[panel.is_long()] {
            thead { tr { @for heading in &panel.head {
                @if heading.is_empty() { td {} } @else { th scope="col" { (heading) } }
            } } }
            tbody { @for line in &panel.lines { tr { @for cell in line {
                @let colour = cell.word.map(|word| format!("word{}", word % WORD_COLOURS)).unwrap_or_default();
                @if cell.is_heading { th.roll.{(colour)}.marked[cell.is_highlighted] scope="row" { (cell.text) } }
                @else { td.cell.{(colour)}.marked[cell.is_highlighted].loss[cell.is_loss] { (cell.text) } }
            } } } }
        }
    };
    Part { markup, height: heading_height + panel.lines.len() * line_height + PANEL_RULES }
}
