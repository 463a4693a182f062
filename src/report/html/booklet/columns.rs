//! The HTML of the percentile and CRT layouts.

use maud::{Markup, html};

use crate::report::content::tables::columns::{PAGE_WIDTH, panels};
use crate::report::content::tables::{Highlight, group_names};
use crate::tables::{Page, RowGroup, Tables};

/// The style sheet has this many background colours for words.
const WORD_COLOURS: i64 = 4;

pub fn block(tables: &Tables, page: &Page, group: &RowGroup, highlight: Highlight) -> Markup {
    let (name, other_names) = group_names(tables, group);
    html! {
        @for panel in panels(tables, page, group, PAGE_WIDTH, highlight) {
            div.block {
                @if !name.is_empty() { h3 { (name) " " span { (other_names) } } }
                table.columns.paired[panel.is_paired()].long[panel.is_long()] {
                    thead { tr { @for heading in &panel.head {
                        @if heading.is_empty() { td {} } @else { th scope="col" { (heading) } }
                    } } }
                    tbody { @for line in &panel.lines { tr { @for cell in line {
                        @let colour = cell.word.map(|word| format!("word{}", word % WORD_COLOURS)).unwrap_or_default();
                        @if cell.is_heading { th.roll.{(colour)}.marked[cell.is_highlighted] scope="row" { (cell.text) } }
                        @else { td.cell.{(colour)}.marked[cell.is_highlighted].loss[cell.is_loss] { (cell.text) } }
                    } } } }
                    tbody.errors { @for line in panel.error_lines() { tr { @for figure in line { td { (figure) } } } } }
                }
            }
        }
    }
}
