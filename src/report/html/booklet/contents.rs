//! The contents: small grids that give the page of each table, set in two columns.

use itertools::Itertools;
use maud::{Markup, html};

use super::pagination::{self, PAGE_HEIGHT, PAGE_WIDTH, Part, SMALL};
use crate::report::content::tables::{self as words, accuracy};
use crate::tables::{Page, Tables};

const COLUMN_WIDTH: usize = (PAGE_WIDTH - 20) / 2;

/// The most values of an axis that stand side by side, and the widths that their page numbers may share.
const MAX_ACROSS: usize = 5;
const NUMBER_WIDTH: usize = 50;
const MAX_NUMBERS_WIDTH: usize = 200;

/// The padding and rule of a line, and the padding and gap of a grid's title.
const LINE_RULES: usize = 3;
const TITLE_PADDING: usize = 12;
const CELL_PADDING: usize = 8;

/// A grid is continued under a new title after this many lines, so that it fits a column.
const MAX_LINES: usize = 24;

/// A table's number and page, and the first and last printed pages that it is on.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub number: usize,
    pub page: &'a Page,
    pub printed_pages: [usize; 2],
}

/// The pages of the contents. Their number does not depend on the page numbers in them.
pub fn pages(tables: &Tables, entries: &[Entry], accuracy_page: usize) -> Vec<Part> {
    let mut parts = Vec::new();
    for group in groups(entries) {
        parts.extend(ContentsGrid::new(tables, group).parts());
    }
    let accuracy_link = html! { a href="#accuracy" { (accuracy_page) } };
    parts.push(grid(
        "",
        NUMBER_WIDTH,
        [line(accuracy::TITLE, NUMBER_WIDTH, html! { td { (accuracy_link) } })],
    ));

    let heading = Part::heading("Contents, by page");
    let columns = pagination::fill(parts, PAGE_HEIGHT - heading.height);
    let page = |(index, pair): (usize, &[Part])| {
        let height = pair.iter().map(|column| column.height).max().unwrap_or(0);
        let markup = html! { nav.contents id=[(index == 0).then_some("contents")] { @for column in pair { div { (column.markup) } } } };
        Part::joined([heading.clone(), Part { markup, height }])
    };
    columns.chunks(2).enumerate().map(page).collect()
}

/// Runs of tables that have the same section and axes. Sections that each have only one table form one run.
fn groups<'a>(entries: &'a [Entry<'a>]) -> Vec<&'a [Entry<'a>]> {
    let is_alike =
        |a: &Entry, b: &Entry| a.page.section == b.page.section && a.page.at.keys().eq(b.page.at.keys());
    let runs = entries.chunk_by(is_alike).collect_vec();
    if runs.iter().all(|run| run.len() == 1) { vec![entries] } else { runs }
}

/// One group of tables. The last axis on which they differ runs across, if there is room for that.
struct ContentsGrid<'a> {
    tables: &'a Tables,
    entries: &'a [Entry<'a>],
    /// The axes that differ from line to line.
    down: Vec<&'a String>,
    across: Option<&'a String>,
    has_one_section: bool,
}

impl<'a> ContentsGrid<'a> {
    fn new(tables: &'a Tables, entries: &'a [Entry]) -> Self {
        let values = |axis: &String| entries.iter().map(|entry| entry.page.at.get(axis)).unique().count();
        let mut down = entries[0].page.at.keys().filter(|axis| values(axis) > 1).collect_vec();
        let has_one_section =
            entries.len() > 1 && entries.iter().map(|entry| &entry.page.section).all_equal();
        let has_room = down.len() > 1 && has_one_section;
        let across = down.pop_if(|axis| has_room && values(axis) <= MAX_ACROSS);
        Self { tables, entries, down, across, has_one_section }
    }

    fn label(&self, entry: &Entry, axis: &str) -> &'a str {
        let label = entry.page.at.get(axis).and_then(|value| self.tables.label(axis, value));
        label.map_or("", |label| &label.text)
    }

    /// What the tables have in common.
    fn title(&self) -> String {
        if !self.has_one_section {
            return String::new();
        }
        let page = self.entries[0].page;
        let is_common = |text: &&String| {
            self.entries.iter().all(|entry| {
                words::page_labels(self.tables, entry.page).iter().any(|label| label.text == **text)
            })
        };
        let common =
            words::page_labels(self.tables, page).into_iter().map(|label| &label.text).filter(is_common);
        words::join_with_dots(common.chain([&page.section]))
    }

    fn name(&self, entry: &Entry) -> String {
        let name = match self.has_one_section {
            true => words::join_with_dots(self.down.iter().map(|axis| self.label(entry, axis))),
            false => words::page_title(self.tables, entry.page),
        };
        if name.is_empty() { format!("Table {}", entry.number) } else { name }
    }

    fn parts(&self) -> Vec<Part> {
        let column_of = |entry: &Entry| self.across.map_or("", |axis| self.label(entry, axis));
        let columns = self.entries.iter().map(column_of).unique().collect_vec();
        let axis_title =
            self.across.and_then(|axis| self.tables.axes.get(axis)).map_or("", |axis| &axis.title);
        let headings = columns.iter().map(|column| words::without_title(column, axis_title)).collect_vec();
        let widest =
            headings.iter().map(|heading| SMALL.width(heading) + CELL_PADDING).fold(NUMBER_WIDTH, usize::max);
        let width = widest.min(MAX_NUMBERS_WIDTH / columns.len());

        let (title, mut lines) = (self.title(), Vec::new());
        for of_line in self.entries.chunk_by(|a, b| self.across.is_some() && self.name(a) == self.name(b)) {
            let cells = html! { @for &column in &columns { td {
                @for entry in of_line.iter().filter(|entry| column_of(entry) == column) {
                    @let [first, last] = entry.printed_pages;
                    a href={"#table-" (entry.number)} { (first) @if last > first { "–" (last) } }
                }
            } } };
            lines.push(line(&self.name(&of_line[0]), width * columns.len(), cells));
        }
        let head = self.across.map(|_| {
            let height =
                headings.iter().map(|heading| SMALL.height(heading, width - CELL_PADDING)).max().unwrap_or(0);
            let head = line(
                axis_title,
                width * columns.len(),
                html! { @for heading in &headings { th scope="col" { (heading) } } },
            );
            Part { height: head.height.max(height + LINE_RULES), ..head }
                .wrapped(0, |head| html! { thead { (head) } })
        });
        lines.chunks(MAX_LINES).map(|lines| grid(&title, width, head.iter().chain(lines).cloned())).collect()
    }
}

/// A name, and then cells that have this width in all.
fn line(name: &str, cells_width: usize, cells: Markup) -> Part {
    let height = SMALL.height(name, COLUMN_WIDTH - cells_width - CELL_PADDING) + LINE_RULES;
    Part { markup: html! { tr { th.name scope="row" { (name) } (cells) } }, height }
}

fn grid(title: &str, cell_width: usize, lines: impl IntoIterator<Item = Part>) -> Part {
    let title_height =
        if title.is_empty() { 0 } else { SMALL.height(title, COLUMN_WIDTH - 3 * CELL_PADDING) };
    Part::joined(lines).wrapped(title_height + TITLE_PADDING, |lines| html! {
        table style={"--width:" (cell_width) "px"} { @if !title.is_empty() { caption { (title) } } (lines) }
    })
}
