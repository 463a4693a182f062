//! Dice tables as an HTML booklet to print: a cover with instructions, the contents, the tables, and charts
//! of their error.

mod charts;
mod classic;
mod columns;
mod example;

use itertools::Itertools;
use maud::{Markup, html};

use crate::report::content::tables::{self as words, Highlight, accuracy, reading};
use crate::tables::{Layout, Page, RowGroup, TableCase, TableDice, TableRoll, Tables};
use crate::text::capital;

/// A classic table with this many rows gets a page of its own, and a group with this many may be split across
/// pages.
const MANY_ROWS: usize = 3;

/// The worked example shows its table only if no column has more lines than this.
const MAX_EXAMPLE_LINES: usize = 20;

pub fn booklet(tables: &Tables) -> String {
    // Tables that may be short follow one another with no page break.
    let is_flowing =
        tables.layout != Layout::Classic || tables.pages.iter().all(|page| page.rows.len() < MANY_ROWS);
    let sheets = html! { @for (number, page) in (1..).zip(&tables.pages) { (sheet(tables, number, page)) } };
    let body = html! {
        (cover(tables))
        (contents(tables))
        div.flowing[is_flowing] { (sheets) }
        (charts::charts(tables))
    };
    super::page(&tables.title, include_str!("booklet.css"), &body)
}

/// The part of a table that holds one case, with a roll on it highlighted.
pub fn excerpt(tables: &Tables, case: TableCase, roll: Option<TableRoll>) -> Markup {
    let row_groups = case.page.row_groups();
    let group = row_groups.iter().find(|group| group.names().contains(&case.row.at));
    html! { @if let Some(group) = group { (block(tables, case.page, group, roll.map(|roll| (case.variant, roll)))) } }
}

fn block(tables: &Tables, page: &Page, group: &RowGroup, highlight: Highlight) -> Markup {
    match tables.layout {
        Layout::Classic => classic::block(tables, page, group, highlight),
        _ => columns::block(tables, page, group, highlight),
    }
}

fn cover(tables: &Tables) -> Markup {
    let is_two_d10 = tables.dice == TableDice::D100
        || tables.dice == TableDice::D10 && words::metrics(tables).any(|metric| metric.role.is_effect());
    let explained = words::metrics(tables).filter(|metric| !metric.help.is_empty()).collect_vec();
    html! {
        section.sheet.cover {
            header {
                p.brand { "Player aid" }
                h1 { (tables.title) }
                p.tagline { "A whole " (tables.noun) @if is_two_d10 { " on one roll of two ten-sided dice" } @else { " on " (tables.dice) } }
            }
            h2 { "How to read the tables" }
            ol.steps {
                @if tables.layout == Layout::Classic { (classic::steps(tables)) }
                @else { @for step in words::columns::instructions(tables) { li { (step) } } li { (words::columns::Shorthand::new(&tables.pages[0]).key()) } }
            }
            @if let Some((case, roll)) = example::choose(tables) { (worked_example(tables, case, roll)) }
            @if !explained.is_empty() {
                h2 { "Results" }
                dl.key { @for metric in explained { div { dt { (metric.heading) } dd { (metric.help) } } } }
            }
        }
    }
}

fn worked_example(tables: &Tables, case: TableCase, roll: TableRoll) -> Markup {
    html! {
        h2 { "A worked example" }
        p { "From table " (case.table) ": " (words::case_title(tables, case)) "." }
        @if case.row.variants.iter().all(|variant| variant.column.len() <= MAX_EXAMPLE_LINES) { (excerpt(tables, case, Some(roll))) }
        ul.reading {
            @if tables.layout == Layout::Classic { (classic::reading(case, roll)) }
            @else { @for step in reading::steps(case, roll) { li { (step) } } li { b { (reading::verdict(case, roll)) } } }
        }
    }
}

fn contents(tables: &Tables) -> Markup {
    let labels = |page| words::page_labels(tables, page);
    // If every page has several labels, the pages are listed under their first.
    let has_chapters = tables.pages.iter().all(|page| labels(page).len() > 1);
    let chapters = (1..).zip(&tables.pages).chunk_by(|(_, page)| has_chapters.then(|| &labels(page)[0].text));
    let name = |page| {
        let name = labels(page).iter().skip(has_chapters.into()).map(|label| label.text.as_str()).join(" · ");
        if name.is_empty() { words::page_title(tables, page) } else { name }
    };
    html! {
        section.sheet #contents {
            @if tables.pages.len() > 1 {
                h2 { "Contents" }
                nav.contents { @for (chapter, pages) in &chapters {
                    div {
                        @if let Some(chapter) = chapter { h3 { (chapter) } }
                        @for (section, pages) in &pages.chunk_by(|(_, page)| (!labels(page).is_empty()).then_some(&page.section)) {
                            @if let Some(section) = section.filter(|section| !section.is_empty()) { h4 { (section) } }
                            @for (number, page) in pages { a href={"#table-" (number)} { b { (number) } span { (name(page)) } } }
                        }
                    }
                } }
            }
            (assumptions_and_accuracy(tables))
        }
    }
}

fn assumptions_and_accuracy(tables: &Tables) -> Markup {
    html! {
        @if !tables.assumptions.is_empty() { h2 { "What the tables assume" } }
        @for assumption in &tables.assumptions { p { (assumption) } }
        h2 { "How accurate the tables are" }
        p { (accuracy::method(tables)) " Each case's error was then measured by making every roll on it. " (accuracy::summary(tables)) }
        @if let Some(warning) = accuracy::too_few_trials(tables) { p.warning { (warning) } }
        dl.key.errors { @for column in accuracy::all_error_columns(tables) { div { dt { (column.heading) } dd { (capital(&column.help)) "." } } } }
        p {
            @if tables.layout == Layout::Percentile { "A result rarer than about 1 in 20,000 is left out. " }
            @else { "The tables have too few cells to show the rarest results. " }
            a href="#fit" { "The charts at the end" } " show each table against its source."
        }
    }
}

/// One table, with its banner and its reminder.
fn sheet(tables: &Tables, number: usize, page: &Page) -> Markup {
    let labels = words::page_labels(tables, page).iter().map(|label| &label.text).join(" · ");
    let (above, title) = match (page.section.is_empty(), labels.is_empty()) {
        (true, true) => ("", &tables.title),
        (false, true) => ("", &page.section),
        _ => (page.section.as_str(), &labels),
    };
    // A table's head and foot are repeated on every printed page that the table runs on to.
    html! {
        section.sheet #{"table-" (number)} { table.frame role="presentation" {
            thead { tr { td { header.banner {
                a.number href="#contents" title="Contents" { small { "Table" } (number) }
                div { @if !above.is_empty() { p.brand { (above) } } h2 { (title) } }
            } } } }
            tbody {
                @for note in &page.notes { tr { td { p.warning { (note) } } } }
                @for group in page.row_groups() { tr.tall[group.rows().len() >= MANY_ROWS] { td { (block(tables, page, &group, None)) } } }
                @if let Some(note) = accuracy::tolerance_footnote(tables, page) { tr { td { p.small { (note) } } } }
            }
            tfoot { tr { td { p.small.reminder {
                @if tables.layout == Layout::Classic { (classic::reminder(tables, page)) }
                @else { "Roll " (tables.dice) ". " (words::columns::Shorthand::new(page).key()) }
                " The small figures are the errors."
            } } } }
        } }
    }
}
