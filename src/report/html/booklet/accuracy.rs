//! The pages that give a booklet's error, in words and then in figures.

use maud::html;

use super::pagination::{PAGE_WIDTH, Part, SMALL, under_heading};
use crate::game::TextGrid;
use crate::report::content::tables::accuracy::{self, Errors};
use crate::tables::Tables;

/// The widths of a grid's names and of its tables' numbers.
const NAME_WIDTH: usize = 300;
const NUMBER_WIDTH: usize = 40;
const LINE_RULES: usize = 3;
const GRID_GAP: usize = 12;

/// A grid is continued under its headings after this many lines, so that it fits a page.
const MAX_LINES: usize = 15;

pub fn parts(tables: &Tables) -> Vec<Part> {
    let introduction = Part::paragraph(&accuracy::introduction(tables))
        .wrapped(0, |text| html! { div #accuracy { (text) } });
    let mut parts = under_heading(accuracy::TITLE, vec![introduction]);
    let all_errors = Errors::of_booklet(tables);
    for errors in &all_errors {
        let figures = errors
            .figures()
            .into_iter()
            .map(|figure| Part::definition(&figure.heading, &figure.sentence))
            .collect();
        parts.extend(if all_errors.len() > 1 { under_heading(&errors.title(), figures) } else { figures });
        match errors.grid() {
            Some(figures) => parts.extend(figures.rows.chunks(MAX_LINES).map(|rows| grid(&figures, rows))),
            None if tables.pages.len() > 1 => {
                parts.push(Part::paragraph("Each table has its own figures at its foot."))
            }
            None => {}
        }
    }
    parts
}

fn grid(grid: &TextGrid, rows: &[Vec<String>]) -> Part {
    let figure_width = (PAGE_WIDTH - NAME_WIDTH - NUMBER_WIDTH) / (grid.head.len() - 2);
    let line = |cells: &Vec<String>| {
        let widths = [NUMBER_WIDTH, NAME_WIDTH].into_iter().chain(std::iter::repeat(figure_width));
        let height =
            cells.iter().zip(widths).map(|(cell, width)| SMALL.height(cell, width)).max().unwrap_or(0);
        Part { markup: html! { tr { @for cell in cells { td { (cell) } } } }, height: height + LINE_RULES }
    };
    let lines = [&grid.head].into_iter().chain(rows).map(line);
    Part::joined(lines).wrapped(GRID_GAP, |lines| html! { table.figures { (lines) } })
}
