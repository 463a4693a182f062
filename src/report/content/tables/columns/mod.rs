//! The text of the percentile and CRT layouts, in which each variant has a column of whole outcomes.

mod panel;
mod printed_column;

pub use panel::{ColumnPanel, panels};

use crate::game::TextGrid;
use crate::report::Block;
use crate::tables::{Page, Tables};

/// About how many characters of a table fit across a printed page.
pub const PAGE_WIDTH: usize = 125;

/// A page as grids of text, each about `width` characters wide.
pub fn blocks(tables: &Tables, page: &Page, width: usize) -> Vec<Block> {
    let mut blocks = Vec::new();
    for group in page.row_groups() {
        for panel in panels(tables, page, &group, width, None) {
            blocks.extend(super::group_heading(tables, &group));
            let lines = panel.lines.iter().map(|line| line.iter().map(|cell| cell.text.clone()).collect());
            blocks.push(Block::Grid(TextGrid::new(&panel.head, lines, 0..panel.head.len())));
            blocks.extend(panel.notes.into_iter().map(Block::Text));
        }
    }
    blocks
}
