//! Dice tables as an HTML booklet to print: a cover with instructions, the contents, the tables, their error,
//! and charts of it.

mod accuracy;
mod charts;
mod classic;
mod columns;
mod contents;
mod cover;
mod example;
mod pagination;
mod table;

use itertools::Itertools;
use maud::{Markup, html};

use crate::tables::{TableCase, TableRoll, Tables};
use contents::Entry;
use pagination::{PAGE_HEIGHT, Part};

pub fn booklet(tables: &Tables) -> String {
    let reminder = table::reminder(tables);
    let room = PAGE_HEIGHT.saturating_sub(reminder.height);
    let by_table =
        tables.printed_pages().map(|(number, page)| table::parts(tables, number, page, room)).collect_vec();
    let mut indices =
        pagination::next_fit(by_table.iter().flatten().map(|part| part.height), room).into_iter();
    // By table: the first and last of the tables' pages that it is on.
    let spans = by_table
        .iter()
        .map(|parts| indices.by_ref().take(parts.len()).minmax().into_option().unwrap_or_default())
        .collect_vec();
    let with_reminder = |page: Part| Part::joined([page, reminder.clone()]);
    let table_pages = pagination::fill(by_table.concat(), room).into_iter().map(with_reminder).collect_vec();

    // The pages before the tables, if the first table is on this one.
    let front_pages = |first_table_page: usize| {
        let entry = |((number, page), (first, last))| Entry {
            number,
            page,
            printed_pages: [first, last].map(|index: usize| first_table_page + index),
        };
        let entries = tables.printed_pages().zip(spans.iter().copied()).map(entry).collect_vec();
        let mut parts = cover::parts(tables);
        if by_table.len() > 1 {
            parts.extend(contents::pages(tables, &entries, first_table_page + table_pages.len()));
        }
        pagination::fill(parts, PAGE_HEIGHT)
    };
    let front = front_pages(front_pages(0).len() + 1);
    let back = pagination::fill(accuracy::parts(tables), PAGE_HEIGHT);

    let body = html! {
        @for (number, page) in (1..).zip(front.iter().chain(&table_pages).chain(&back)) { (sheet(tables, number, page)) }
        (charts::charts(tables))
    };
    super::page(&tables.title, include_str!("booklet.css"), &body)
}

fn sheet(tables: &Tables, number: usize, page: &Part) -> Markup {
    html! { section.sheet { div { (page.markup) } footer.folio { span { (tables.title) } span { "Page " (number) } } } }
}

/// The part of a table that holds one case, with a roll on it highlighted.
pub fn excerpt(tables: &Tables, case: TableCase, roll: Option<TableRoll>) -> String {
    super::to_printable(&table::excerpt(tables, case, roll).markup)
}
