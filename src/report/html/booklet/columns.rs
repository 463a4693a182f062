//! Columns of whole outcomes on the page.

use maud::{Markup, html};

use super::Marked;
use crate::report::content::tables::columns::{PAGE_WIDTH, panels};
use crate::tables::{Page, RowGroup, Tables};

/// Beyond this many lines, the type is made smaller.
const LONG: usize = 24;

pub fn block(tables: &Tables, page: &Page, group: &RowGroup, marked: Marked) -> Markup {
    html! {
        @for panel in panels(tables, page, group, PAGE_WIDTH, marked) {
            div.block {
                @if !panel.name.0.is_empty() { h3 { (panel.name.0) " " span { (panel.name.1) } } }
                table.columns.paired[panel.folds.is_some()].long[panel.lines.len() > LONG] {
                    thead { tr { @for name in &panel.head { @if name.is_empty() { td {} } @else { th scope="col" { (name) } } } } }
                    tbody { @for line in &panel.lines { tr { @for cell in line {
                        @let shade = cell.word.map(|word| format!("word{}", word % 4)).unwrap_or_default();
                        @if cell.is_roll { th.roll.{(shade)}.marked[cell.is_marked] scope="row" { (cell.text) } }
                        @else { td.cell.{(shade)}.marked[cell.is_marked].loss[cell.is_loss] { (cell.text) } }
                    } } } }
                    tbody.errors { @for line in panel.error_lines() { tr { @for figure in line { td { (figure) } } } } }
                }
            }
        }
    }
}
