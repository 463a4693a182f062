//! The text of the classic layout: a row's cells, and each line's ranges and notes.

use std::ops::Range;

use itertools::Itertools;

use super::shorthand::Shorthand;
use super::{follow_up_note, group_heading, heading, range};
use crate::game::{Metric, MetricRole, TextGrid};
use crate::report::Block;
use crate::tables::{Page, Row, Span, TableDice, TableReader, TableRoll, Tables, Variant};
use crate::text::{join, signed};

/// A line of cells is split to fit about this many characters, but keeps a number of cells within these
/// limits.
const LINE_WIDTH: usize = 100;
const MIN_CELLS_PER_LINE: usize = 3;
const MAX_CELLS_PER_LINE: usize = 20;

/// One range of an effect, as it is printed.
pub struct EffectRange {
    /// The effect's value.
    pub count: i64,
    /// Such as "10–21", or "94–99→25/4" if the range has a result of its own.
    pub text: String,
    pub has_own_result: bool,
}

/// What one line says, apart from its name and its modifier.
pub struct LineText {
    /// By effect, in the order of [`Page::effect_metrics`].
    pub ranges: Vec<Vec<EffectRange>>,
    /// Its other own results, and its follow-up.
    pub notes: Vec<String>,
}

impl LineText {
    pub fn new(page: &Page, reader: TableReader) -> Self {
        let (dice, effects) = (reader.dice, page.effect_metrics(reader.row).collect_vec());
        let show = |number| dice.show_joined(number, 2);
        let rolls =
            dice.series(2).into_iter().map(|(faces, _)| TableRoll::new(&[faces[1], faces[0]])).collect_vec();
        // An own result is printed with the reward or the loss that it comes with, and otherwise in a note.
        let printed_with = |roll: TableRoll| {
            let is_reason =
                |metric: &&Metric| metric.role != MetricRole::Effect && reader.effect(metric, roll).is_some();
            effects.iter().rposition(is_reason)
        };
        let own_result = |roll: TableRoll, effect: Option<usize>| {
            reader.own_result(roll).filter(|_| printed_with(roll) == effect).map(|span| &span.value)
        };

        let mut ranges = Vec::new();
        for (index, metric) in effects.iter().enumerate() {
            let value =
                |roll| reader.effect(metric, roll).map(|span| (span.value, own_result(roll, Some(index))));
            let spans = Span::joined_with_gaps(rolls.iter().map(|&roll| (roll.number(dice), value(roll))));
            let printed = spans.iter().map(|span| {
                let (count, own_result) = span.value;
                let own_text = own_result.map(|values| {
                    format!(
                        "→{}",
                        page.cell_metrics(reader.row)
                            .zip(values)
                            .map(|(metric, &value)| metric.show(value))
                            .join("/")
                    )
                });
                EffectRange {
                    count,
                    has_own_result: own_text.is_some(),
                    text: range(span, show) + &own_text.unwrap_or_default(),
                }
            });
            ranges.push(printed.collect());
        }

        let other_results =
            Span::joined_with_gaps(rolls.iter().map(|&roll| (roll.number(dice), own_result(roll, None))));
        let note = |values: &Vec<i64>| {
            let spans = other_results.iter().filter(|span| span.value == values);
            format!(
                "On {} → {}.",
                join(spans.map(|span| range(span, show)), "and"),
                cell_text(page, reader.row, values)
            )
        };
        let mut notes = other_results.iter().map(|span| span.value).unique().map(note).collect_vec();
        if let Some([from, to]) = reader.variant.again {
            let follow_up = follow_up_note(reader, &Shorthand::in_full(page));
            notes.push(format!(
                "On {}, {follow_up}; otherwise no change.",
                range(&Span { from, to, value: () }, show)
            ));
        }
        Self { ranges, notes }
    }
}

/// The values of a cell, each with its metric's heading: "Tons 9, Ships 1".
pub fn cell_text(page: &Page, row: &Row, values: &[i64]) -> String {
    page.cell_metrics(row)
        .zip(values)
        .map(|(metric, &value)| format!("{} {}", metric.heading, metric.show(value)))
        .join(", ")
}

/// Whether any effect on the page can be more than 1, so that each range must say how many.
pub fn has_counts(page: &Page) -> bool {
    let variants = page.rows.iter().flat_map(|row| &row.variants);
    variants.flat_map(|variant| variant.effects.values().flatten()).any(|span| span.value != 1)
}

/// How to read the marks in the lines of some pages, if they have any.
pub fn key(pages: &[Page]) -> Option<String> {
    let mut sentences = Vec::new();
    if pages.iter().any(has_counts) {
        sentences.push("A figure before a range says how many.".to_owned());
    }
    let rows = pages.iter().flat_map(|page| page.rows.iter().map(move |row| (page, row)));
    let with_arrows = rows.filter(|(_, row)| row.variants.iter().any(Variant::replaces_cells));
    let headings =
        with_arrows.map(|(page, row)| page.cell_metrics(row).map(|metric| &metric.heading).join("/"));
    let replaced = match headings.unique().at_most_one() {
        Ok(headings) => headings,
        Err(_) => Some("result".to_owned()),
    };
    sentences.extend(
        replaced.map(|replaced| format!("An arrow (→) gives the {replaced} to take in place of the row's.")),
    );
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// As many of a row's cells as fit on one printed line.
pub struct RowSegment<'a> {
    /// Their positions in the row.
    pub positions: Range<usize>,
    /// Each metric, and its values in those cells.
    pub lines: Vec<(&'a Metric, &'a [i64])>,
}

/// Splits a row into segments of about equal length.
pub fn segments<'a>(page: &'a Page, row: &'a Row) -> Vec<RowSegment<'a>> {
    let lines = page.cell_metrics(row).zip(row.cells.values()).collect_vec();
    let widths =
        lines.iter().flat_map(|(metric, cells)| cells.iter().map(|&cell| metric.show(cell).chars().count()));
    // A cell is at least as wide as a two-digit roll, and has room on each side.
    let cell_width = widths.fold(2, usize::max) + 2;
    let most_cells = (LINE_WIDTH / cell_width).clamp(MIN_CELLS_PER_LINE, MAX_CELLS_PER_LINE);

    let row_length = lines.first().map_or(1, |(_, cells)| cells.len());
    let segment_length = row_length.div_ceil(row_length.div_ceil(most_cells));
    let segment = |start: usize| {
        let positions = start..row_length.min(start + segment_length);
        let lines = lines.iter().map(|&(metric, cells)| (metric, &cells[positions.clone()])).collect();
        RowSegment { positions, lines }
    };
    (0..row_length).step_by(segment_length).map(segment).collect()
}

fn cells_grid(dice: TableDice, segment: &RowSegment) -> TextGrid {
    let rolls = segment.positions.clone().map(|position| dice.number(position).to_string());
    let line = |(metric, cells): &(&Metric, &[i64])| {
        [metric.heading.clone()].into_iter().chain(cells.iter().map(|&cell| metric.show(cell))).collect()
    };
    TextGrid::new(["Roll".to_owned()].into_iter().chain(rolls), segment.lines.iter().map(line), [0])
}

/// A grid of a row's lines, and then their notes.
fn line_blocks(tables: &Tables, page: &Page, row: &Row, has_counts: bool) -> Vec<Block> {
    let (mut lines, mut notes) = (Vec::<Vec<String>>::new(), Vec::new());
    for variant in &row.variants {
        let name = heading(tables, &variant.at);
        let text =
            LineText::new(page, TableReader { dice: tables.dice, metrics: &page.metrics, row, variant });
        let prefix = if name.is_empty() { String::new() } else { format!("{name}: ") };
        notes.extend(text.notes.iter().map(|note| Block::Text(format!("{prefix}{note}"))));

        // By column: its text, which may take several lines.
        let mut columns = vec![vec![name], vec![signed(variant.modifier)]];
        for ranges in text.ranges {
            let with_count = |range: EffectRange| {
                if has_counts { format!("{}: {}", range.count, range.text) } else { range.text }
            };
            columns.push(ranges.into_iter().map(with_count).pad_using(1, |_| "–".to_owned()).collect());
        }
        for line in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
            lines.push(columns.iter().map(|column| column.get(line).cloned().unwrap_or_default()).collect());
        }
    }
    let mut head = vec!["", "Modifier"];
    head.extend(page.effect_metrics(row).map(|metric| metric.heading.as_str()));
    let left_aligned = 0..head.len();
    [Block::Grid(TextGrid::new(head, lines, left_aligned))].into_iter().chain(notes).collect()
}

pub fn blocks(tables: &Tables, page: &Page) -> Vec<Block> {
    let (mut blocks, has_counts) = (Vec::new(), has_counts(page));
    for group in page.row_groups() {
        blocks.extend(group_heading(tables, &group));
        for row in group.rows() {
            blocks.extend(
                segments(page, row).iter().map(|segment| Block::Grid(cells_grid(tables.dice, segment))),
            );
            blocks.extend(line_blocks(tables, page, row, has_counts));
        }
    }
    blocks
}
