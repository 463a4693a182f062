//! Dice tables as a booklet to print: a cover that teaches them, contents, the tables, and their error.

mod classic;
mod columns;
mod fit;

use itertools::Itertools;
use maud::{Markup, html};

use crate::game::MetricRole;
use crate::report::content::tables::{self as words, accuracy, reading};
use crate::tables::{Layout, Page, RowGroup, TableCase, TableDice, TableRoll, Tables, Variant};
use crate::text::capital;

/// One reading, to be lit up.
type Marked<'a> = Option<(&'a Variant, TableRoll)>;

pub fn booklet(tables: &Tables) -> String {
    // Classic tables fill a page each. Columns may be short, and then run on.
    let sheets = html! { @for (number, page) in (1..).zip(&tables.pages) { (sheet(tables, number, page)) } };
    let body = html! {
        (cover(tables))
        (contents(tables))
        div.flowing[tables.layout != Layout::Classic || tables.pages.iter().all(|page| page.rows.len() < 3)] { (sheets) }
        (fit::charts(tables))
    };
    super::page(&tables.title, include_str!("booklet.css"), &body)
}

/// The part of a table that holds one case, with a roll on it lit up.
pub fn excerpt(tables: &Tables, entry: TableCase, roll: Option<TableRoll>) -> Markup {
    let row_groups = entry.page.row_groups();
    let group = row_groups.iter().find(|group| group.names().contains(&entry.row.at));
    html! { @if let Some(group) = group { (block(tables, entry.page, group, roll.map(|roll| (entry.variant, roll)))) } }
}

fn block(tables: &Tables, page: &Page, group: &RowGroup, marked: Marked) -> Markup {
    match tables.layout {
        Layout::Classic => classic::block(tables, page, group, marked),
        _ => columns::block(tables, page, group, marked),
    }
}

fn cover(tables: &Tables) -> Markup {
    let is_two_d10 = tables.dice == TableDice::D100
        || tables.dice == TableDice::D10 && words::metrics(tables).any(|metric| metric.role.is_effect());
    let helped = words::metrics(tables).filter(|metric| !metric.help.is_empty()).collect_vec();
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
            @if let Some((entry, roll)) = example(tables) { (worked_example(tables, entry, roll)) }
            @if !helped.is_empty() {
                h2 { "Results" }
                dl.key { @for metric in helped { div { dt { (metric.heading) } dd { (metric.help) } } } }
            }
        }
    }
}

/// A case and a roll that have something to show at every step.
fn example(tables: &Tables) -> Option<(TableCase<'_>, TableRoll)> {
    let faces = tables.dice.faces();
    let entries =
        tables.entries().take(36).filter(|entry| entry.table == 1 || tables.layout == Layout::Classic);
    let rolls = entries.flat_map(|entry| {
        let is_plain = (
            entry.variant.modifier > 0,
            !words::classic::has_counts(entry.page),
            entry.row.variants.len().min(3),
        );
        entry.reader().rolls().into_iter().map(move |(roll, _)| (entry, roll, is_plain))
    });
    let best = rolls.max_by_key(|&(entry, roll, is_plain)| {
        let met = entry.page.metrics.iter().zip(entry.reader().outcome(roll)).filter(|met| met.1 != 0);
        let (effects, cells): (Vec<_>, Vec<_>) = met.map(|met| met.0.role).partition(|role| role.is_effect());
        let is_central = entry
            .row
            .variants
            .get(entry.row.variants.len() / 2)
            .is_some_and(|middle| std::ptr::eq(middle, entry.variant));
        (
            !cells.is_empty(),
            effects == [MetricRole::Effect],
            roll.first != roll.second && roll.first < faces * 4 / 5,
            is_plain,
            is_central,
        )
    });
    best.map(|(entry, roll, _)| (entry, roll))
}

fn worked_example(tables: &Tables, entry: TableCase, roll: TableRoll) -> Markup {
    html! {
        h2 { "A worked example" }
        p { "From table " (entry.table) ": " (words::case_title(tables, entry)) "." }
        @if entry.row.variants.iter().all(|variant| variant.column.len() <= 20) { (excerpt(tables, entry, Some(roll))) }
        ul.reading {
            @if tables.layout == Layout::Classic { (classic::reading(entry, roll)) }
            @else { @for step in reading::steps(entry, roll) { li { (step) } } li { b { (reading::verdict(entry, roll)) } } }
        }
    }
}

fn contents(tables: &Tables) -> Markup {
    let labels = |page| words::page_labels(tables, page);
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
            @if !tables.assumptions.is_empty() { h2 { "What the tables assume" } }
            @for assumption in &tables.assumptions { p { (assumption) } }
            h2 { "How true the tables are" }
            p { (accuracy::method(tables)) " Each case's error was then measured by making every roll on it. " (accuracy::summary(tables)) }
            @if let Some(warning) = accuracy::too_few_trials(tables) { p.warning { (warning) } }
            dl.key.errors { @for column in accuracy::all_error_columns(tables) { div { dt { (column.heading) } dd { (capital(&column.help)) "." } } } }
            p {
                @if tables.layout == Layout::Percentile { "A result rarer than about 1 in 20,000 is left out. " }
                @else { "So few cells cannot hold the rarest results. " }
                a href="#fit" { "The charts at the end" } " show each table against its source."
            }
        }
    }
}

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
                @for group in page.row_groups() { tr.tall[group.rows().len() > 2] { td { (block(tables, page, &group, None)) } } }
                @if let Some(note) = accuracy::off_note(tables, page) { tr { td { p.small { (note) } } } }
            }
            tfoot { tr { td { p.small.reminder {
                @if tables.layout == Layout::Classic { (classic::reminder(tables, page)) }
                @else { "Roll " (tables.dice) ". " (words::columns::Shorthand::new(page).key()) }
                " The small figures are the errors."
            } } } }
        } }
    }
}
