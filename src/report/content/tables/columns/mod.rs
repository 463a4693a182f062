//! The text of the percentile and CRT layouts, in which each variant has a column of whole outcomes.

mod panel;
mod printed_column;
mod shorthand;

pub use panel::panels;
pub use shorthand::Shorthand;

use super::dice_note;
use crate::game::TextGrid;
use crate::report::Block;
use crate::tables::{Page, Tables};

/// About how many characters of a table fit across a printed page.
pub const PAGE_WIDTH: usize = 125;

pub fn instructions(tables: &Tables) -> Vec<String> {
    let dice = tables.dice;
    let mut steps =
        vec![format!("Find the column that fits. Roll {dice}{}, and read across.", dice_note(dice))];
    if tables.cases().any(|case| !case.variant.follow_up.is_empty()) {
        let follow_up = "Where it says \"again\", roll once more and read the lines marked ↳, which hold the \
            results too rare for one roll in a hundred.";
        steps.push(follow_up.to_owned());
    }
    steps
}

/// A page as grids of text, each about `width` characters wide.
pub fn blocks(tables: &Tables, page: &Page, width: usize) -> Vec<Block> {
    let mut blocks = Vec::new();
    for group in page.row_groups() {
        for panel in panels(tables, page, &group, width, None) {
            blocks.extend(super::group_heading(tables, &group));
            let mut lines: Vec<Vec<String>> =
                panel.lines.iter().map(|line| line.iter().map(|cell| cell.text.clone()).collect()).collect();
            lines.push(vec![String::new(); panel.head.len()]);
            lines.extend(panel.error_lines());
            blocks.push(Block::Grid(TextGrid::new(&panel.head, lines, 0..panel.head.len())));
        }
    }
    blocks
}
