//! Dice tables as a booklet to print: a cover that teaches them, contents, and a page for each.

use itertools::Itertools;
use maud::{Markup, html};

use crate::game::{Metric, Role};
use crate::report::content::tables::{self as words, names};
use crate::tables::{Entry, Page, Roll, Row, Tables, Variant};
use crate::text::{capital, signed};

pub fn booklet(tables: &Tables) -> String {
    let body = html! {
        (cover(tables))
        (contents(tables))
        @for (number, page) in (1..).zip(&tables.pages) { (sheet(tables, number, page)) }
    };
    super::page(&tables.title, include_str!("booklet.css"), &body)
}

/// The first die is drawn dark and the second light, everywhere.
fn die(is_first: bool, face: Option<u8>) -> Markup {
    let name = if is_first { "first die" } else { "second die" };
    html! { span.die.first[is_first] title=(name) { @if let Some(face) = face { (face) } } }
}

/// Both dice, in the order that an effect reads them.
fn dice(role: Role, roll: Option<Roll>) -> Markup {
    let (first, second) = (die(true, roll.map(|roll| roll.first)), die(false, roll.map(|roll| roll.second)));
    html! { span.dice { @if role == Role::Reward { (first) (second) } @else { (second) (first) } } }
}

/// The plain effects, then the rewards: each lot reads the dice its own way round.
fn effect_groups(tables: &Tables) -> impl Iterator<Item = (Role, Vec<&Metric>)> {
    let (rewards, plain) = tables.effect_metrics().partition(|metric| metric.role == Role::Reward);
    [(Role::Effect, plain), (Role::Reward, rewards)]
        .into_iter()
        .filter(|group: &(Role, Vec<&Metric>)| !group.1.is_empty())
}

fn cover(tables: &Tables) -> Markup {
    html! {
        section.sheet.cover {
            header {
                p.brand { "Player aid" }
                h1 { (tables.title) }
                p.tagline { "A whole " (tables.noun) " on one roll of two ten-sided dice" }
            }
            h2 { "How to read the tables" }
            ol.steps {
                li { b { "Find your line. " } "Turn to the table for the situation, and find the line that fits. It gives a modifier." }
                li { b { "Roll two d10, " } "a dark first die " (die(true, None)) " and a light second die " (die(false, None)) ". Each reads 0 to 9." }
                li {
                    b { (names(tables.cell_metrics())) ". " }
                    "Add the modifier to the dark die, and read that cell of the row above your line."
                }
                @for (role, metrics) in effect_groups(tables) {
                    li {
                        b { (names(metrics.into_iter())) ". " }
                        @if role == Role::Reward {
                            "Read the same dice the other way round, " (dice(role, None)) " dark die as tens, so that it comes only with the best results."
                        } @else {
                            "Read both dice, unmodified, as a number from 00 to 99, " (dice(role, None)) " light die as tens. "
                            "Each effect whose range holds the number applies."
                            @if tables.pages.iter().any(words::has_counts) {
                                " A figure before a range, as in " span.range { b { "2" } "40–55" } ", says to how many."
                            }
                        }
                    }
                }
            }
            @if let Some((entry, roll)) = example(tables) { (worked_example(tables, entry, roll)) }
            h2 { "Results" }
            dl.key {
                @for metric in tables.cell_metrics().chain(tables.effect_metrics()).filter(|metric| !metric.help.is_empty()) {
                    div { dt { (metric.heading) } dd { (metric.help) } }
                }
            }
        }
    }
}

/// A case and a roll that have something to show at every step.
fn example(tables: &Tables) -> Option<(Entry<'_>, Roll)> {
    let rolls = tables.entries().take(36).cartesian_product(Roll::all());
    rolls.max_by_key(|(entry, roll)| {
        let read = |metric: &&Metric| entry.row.read(entry.variant, metric, *roll) != 0;
        let effects = tables.effect_metrics().filter(read).map(|metric| metric.role).collect_vec();
        let has_result = tables.cell_metrics().any(|metric| read(&metric));
        let is_plain = (
            roll.first != roll.second && roll.first < 8,
            entry.variant.modifier > 0,
            !words::has_counts(entry.page),
        );
        (has_result, effects == [Role::Effect], is_plain, entry.row.variants.len().min(3))
    })
}

fn worked_example(tables: &Tables, entry: Entry, roll: Roll) -> Markup {
    let case = [words::heading(tables, &entry.row.at), words::heading(tables, &entry.variant.at)];
    let mut steps = words::reading(tables, entry, roll).into_iter();
    html! {
        h2 { "A worked example" }
        p {
            "From table " (entry.table) ": " (words::page_title(tables, entry.page))
            @for part in case.iter().filter(|part| !part.is_empty()) { " · " (part) }
            ". You roll " (die(true, Some(roll.first))) " and " (die(false, Some(roll.second))) "."
        }
        (block(tables, entry.page, &[entry.row], Some((entry.variant, roll))))
        ul.reading {
            li { span.dice { (die(true, Some(roll.first))) } (steps.next().unwrap_or_default()) }
            @for ((role, _), step) in effect_groups(tables).zip(steps) { li { (dice(role, Some(roll))) (step) } }
        }
    }
}

fn contents(tables: &Tables) -> Markup {
    let labels = |page| words::page_labels(tables, page);
    let chapters =
        (1..).zip(&tables.pages).chunk_by(|(_, page)| labels(page).first().map(|label| &label.text));
    html! {
        section.sheet #contents {
            h2 { "Contents" }
            nav.contents { @for (chapter, pages) in &chapters {
                div {
                    @if let Some(chapter) = chapter { h3 { (chapter) } }
                    @for (section, pages) in &pages.chunk_by(|(_, page)| &page.section) {
                        @if !section.is_empty() { h4 { (section) } }
                        @for (number, page) in pages {
                            a href={"#table-" (number)} { b { (number) } span { (labels(page).iter().skip(1).map(|label| label.text.as_str()).join(" · ")) } }
                        }
                    }
                }
            } }
            @if !tables.assumptions.is_empty() { h2 { "What the tables assume" } }
            @for assumption in &tables.assumptions { p { (assumption) } }
            h2 { "How true the tables are" }
            p { (words::method(tables)) " Each line's error was then measured by making all hundred rolls on it. " (words::accuracy(tables)) }
            @if let Some(warning) = words::too_few_trials(tables) { p.warning { (warning) } }
            dl.key.errors { @for column in words::error_columns(tables) { div { dt { (column.heading) } dd { (capital(&column.help)) "." } } } }
            p { "Ten cells cannot hold the rare, very large results, and an effect rarer than 1 in 200 is left out." }
        }
    }
}

fn sheet(tables: &Tables, number: usize, page: &Page) -> Markup {
    let is_off = page.rows.iter().flat_map(|row| &row.variants).any(|variant| words::is_off(&variant.error));
    // A table's head and foot are repeated on every printed page that the table runs on to.
    html! {
        section.sheet #{"table-" (number)} { table.frame role="presentation" {
            thead { tr { td { header.banner {
                a.number href="#contents" title="Contents" { small { "Table" } (number) }
                div {
                    @if !page.section.is_empty() { p.brand { (page.section) } }
                    h2 { (words::page_labels(tables, page).iter().map(|label| &label.text).join(" · ")) }
                }
            } } } }
            tbody {
                @for note in &page.notes { tr { td { p.warning { (note) } } } }
                @for (_, rows) in &page.rows.iter().chunk_by(|row| &row.at) {
                    tr { td { (block(tables, page, &rows.collect_vec(), None)) } }
                }
                @if is_off { tr { td { p.small { (words::off_note()) } } } }
            }
            tfoot { tr { td { (reminder(tables)) } } }
        } }
    }
}

/// How to read a table, for a page that lies beside the map without the cover.
fn reminder(tables: &Tables) -> Markup {
    html! {
        p.small.reminder {
            (die(true, None)) " + mod. gives " (names(tables.cell_metrics())) ". "
            @if tables.effect_metrics().next().is_some() {
                "Effects read the unmodified dice as 00 to 99, in the order drawn. "
            }
            "The small figures on the right are each line's error."
        }
    }
}

/// The rows that share a name, each followed by its variants. `marked` lights up one reading.
fn block(tables: &Tables, page: &Page, rows: &[&Row], marked: Option<(&Variant, Roll)>) -> Markup {
    let (has_counts, errors) = (words::has_counts(page), words::error_columns(tables));
    let effects = tables.effect_metrics().collect_vec();
    let name = words::heading(tables, &rows[0].at);
    html! {
        div.block.counts[has_counts] {
            @if !name.is_empty() { h3 { (name) " " span { (words::other_names(tables, &rows[0].at)) } } }
            @for row in rows {
                (cells(tables, row, marked.map(|(variant, roll)| variant.modifier as usize + usize::from(roll.first))))
                table.lines {
                    thead { tr {
                        td.name {}
                        th.modifier scope="col" { "Mod." }
                        @for metric in &effects { th.effect scope="col" { (dice(metric.role, None)) " " (metric.heading) } }
                        @for column in &errors { th.error scope="col" title=(capital(&column.help)) { (column.heading) } }
                    } }
                    tbody { @for variant in &row.variants {
                        @let roll = marked.filter(|marked| std::ptr::eq(marked.0, variant)).map(|marked| marked.1);
                        tr {
                            th.name scope="row" { (words::heading(tables, &variant.at)) }
                            td.modifier.marked[roll.is_some()] { (signed(variant.modifier)) }
                            @for metric in &effects {
                                td.effect.loss[metric.role == Role::Loss].marked[roll.is_some_and(|roll| variant.span(metric, roll).is_some())] {
                                    (ranges(variant, metric, has_counts))
                                }
                            }
                            @for column in &errors { td.error { ((column.figure)(&variant.error)) } }
                        }
                    } }
                }
            }
        }
    }
}

fn cells(tables: &Tables, row: &Row, marked: Option<usize>) -> Markup {
    let lines =
        tables.cell_metrics().filter_map(|metric| Some((metric, row.cells.get(&metric.name)?))).collect_vec();
    html! {
        table.cells {
            thead { tr {
                th.name scope="row" { (die(true, None)) " + mod." }
                @for roll in 0..lines.first().map_or(0, |line| line.1.len()) { th scope="col" { (roll) } }
            } }
            tbody { @for (metric, cells) in lines {
                tr.result[metric.role == Role::Result] {
                    th.name scope="row" { (metric.heading) }
                    @for (roll, &cell) in cells.iter().enumerate() {
                        td.nil[cell == 0].marked[marked == Some(roll)] { @if cell == 0 { "–" } @else { (metric.show(cell)) } }
                    }
                }
            } }
        }
    }
}

fn ranges(variant: &Variant, metric: &Metric, has_counts: bool) -> Markup {
    let ranges = words::ranges(variant, metric);
    html! {
        @if ranges.is_empty() { span.nil { "–" } }
        @for (value, range) in ranges { span.range { @if has_counts { b { (value) } } (range) } }
    }
}
