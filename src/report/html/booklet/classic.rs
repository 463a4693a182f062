//! The HTML of the classic layout: its instructions, and its rows with their variants.

use itertools::Itertools;
use maud::{Markup, html};

use crate::game::{Metric, MetricRole};
use crate::report::content::tables::classic::{self, RowSegment, effect_groups, has_counts};
use crate::report::content::tables::{self as words, Highlight, accuracy, names};
use crate::tables::{Page, Row, RowGroup, TableCase, TableReader, TableRoll, Tables, Variant};
use crate::text::{capital, signed};

/// The first roll is drawn dark and the second light, everywhere.
fn die(is_first: bool, number: Option<u32>) -> Markup {
    let name = if is_first { "first roll" } else { "second roll" };
    html! { span.die.first[is_first] title=(name) { @if let Some(number) = number { (number) } } }
}

/// Both rolls, in the order that an effect reads them.
fn dice(role: MetricRole, numbers: Option<[u32; 2]>) -> Markup {
    let [first, second] = [0, 1].map(|which| die(which == 0, numbers.map(|numbers| numbers[which])));
    html! { span.dice { @if role == MetricRole::Reward { (first) (second) } @else { (second) (first) } } }
}

/// The numbered instructions on the cover.
pub fn steps(tables: &Tables) -> Markup {
    let (throw, groups) = (tables.dice, effect_groups(words::metrics(tables)));
    html! {
        li { b { "Find your line. " } "Turn to the table for the situation, and find the line that fits. It gives a modifier." }
        li {
            b { "Roll " (throw) } (words::dice_note(throw))
            @if groups.is_empty() { "." } @else { ", twice: a dark first roll " (die(true, None)) " and a light second roll " (die(false, None)) "." }
        }
        li {
            b { (names(words::metrics(tables).filter(|metric| !metric.role.is_effect()))) ". " }
            "Add the modifier to " (die(true, None)) ", and read that cell of the row above your line." (classic::modifier_note(throw))
        }
        @for (role, metrics) in groups {
            li {
                b { (names(metrics.into_iter())) ". " }
                @if role == MetricRole::Reward {
                    "Read the rolls with the dark one leading, " (dice(role, None)) ", so that it comes only with the best results."
                } @else {
                    "Read both rolls, unmodified and with the light one leading, " (dice(role, None)) ", " (classic::pair_reading(throw)) ". "
                    "Each effect whose range holds the number applies."
                    @if tables.pages.iter().any(has_counts) { " A " span.range { b { "2" } } "before a range says to how many." }
                }
            }
        }
    }
}

/// The steps of reading one roll, each with a picture of its dice.
pub fn reading(case: TableCase, roll: TableRoll) -> Markup {
    let (mut steps, numbers) = (
        words::reading::steps(case, roll).into_iter(),
        [roll.first, roll.second].map(|face| case.dice.number(face)),
    );
    html! {
        li { span.dice { (die(true, Some(numbers[0]))) } (steps.next().unwrap_or_default()) }
        @for ((role, _), step) in effect_groups(case.page.effect_metrics()).into_iter().zip(steps) { li { (dice(role, Some(numbers))) (step) } }
    }
}

/// A short form of the instructions, so that a page can be used without the cover.
pub fn reminder(tables: &Tables, page: &Page) -> Markup {
    html! {
        (die(true, None)) " " (tables.dice) " + mod. gives " (names(page.cell_metrics())) "."
        @if page.effect_metrics().next().is_some() { " Effects read both unmodified rolls, in the order drawn." }
    }
}

/// The rows that share a name, each followed by its variants.
pub fn block(tables: &Tables, page: &Page, group: &RowGroup, highlight: Highlight) -> Markup {
    let (has_counts, errors) = (has_counts(page), accuracy::error_columns(tables, page));
    let (effects, (name, others)) = (page.effect_metrics().collect_vec(), words::group_names(tables, group));
    // The roll to highlight, if it is on this variant of this row.
    let roll_on = |row: usize, variant: usize| {
        let (highlighted, roll) = highlight?;
        group.cases(row, variant).into_iter().any(|case| std::ptr::eq(case, highlighted)).then_some(roll)
    };
    html! {
        div.block.counts[has_counts].pairs[tables.dice.base() > 10].bare[effects.is_empty()] {
            @if !name.is_empty() { h3 { (name) " " span { (others) } } }
            @for (number, row) in group.rows().iter().enumerate() {
                @let highlighted_cell = row.variants.iter().enumerate()
                    .find_map(|(index, variant)| Some(variant.modifier as usize + roll_on(number, index)?.first));
                (cells(tables, page, row, highlighted_cell))
                table.lines {
                    thead { tr {
                        td.name {}
                        th.modifier scope="col" { "Mod." }
                        @for metric in &effects { th.effect scope="col" { (dice(metric.role, None)) " " (metric.heading) } }
                        @for column in &errors { th.error scope="col" title=(capital(&column.help)) { (column.heading) } }
                    } }
                    tbody { @for (line, variant) in row.variants.iter().enumerate() {
                        @let (roll, reader) = (roll_on(number, line), TableReader { dice: tables.dice, metrics: &page.metrics, row, variant });
                        tr {
                            th.name scope="row" { (words::heading(tables, &variant.at)) }
                            td.modifier.marked[roll.is_some()] { (signed(variant.modifier)) }
                            @for metric in &effects {
                                td.effect.loss[metric.role == MetricRole::Loss].marked[roll.is_some_and(|roll| reader.effect(metric, roll).is_some())] {
                                    (ranges(tables, variant, metric, has_counts))
                                }
                            }
                            @for column in &errors { td.error { (column.worst(&group.cases(number, line))) } }
                        }
                    } }
                }
            }
        }
    }
}

fn cells(tables: &Tables, page: &Page, row: &Row, highlighted_cell: Option<usize>) -> Markup {
    html! {
        @for RowSegment { positions, lines } in classic::segments(page, row) {
            table.cells {
                thead { tr {
                    th.name scope="row" { (die(true, None)) " + mod." }
                    @for position in positions.clone() { th scope="col" { (tables.dice.number(position)) } }
                } }
                tbody { @for (metric, cells) in lines {
                    tr.result[metric.role == MetricRole::Result].words[!metric.is_number()] {
                        th.name scope="row" { (metric.heading) }
                        @for (position, &cell) in positions.clone().zip(cells) {
                            @let is_zero = cell == 0 && metric.is_number();
                            td.nil[is_zero].marked[highlighted_cell == Some(position)] { @if is_zero { "–" } @else { (metric.show(cell)) } }
                        }
                    }
                } }
            }
        }
    }
}

fn ranges(tables: &Tables, variant: &Variant, metric: &Metric, has_counts: bool) -> Markup {
    let ranges = classic::ranges(tables.dice, variant, metric);
    html! {
        @if ranges.is_empty() { span.nil { "–" } }
        @for (value, range) in ranges { span.range { @if has_counts { b { (value) } } (range) } }
    }
}
