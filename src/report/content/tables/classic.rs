//! The text of the classic layout: its instructions, and its rows as grids.

use std::ops::Range;

use itertools::Itertools;

use super::accuracy::error_columns;
use super::{dice_note, group_heading, heading, metrics, names, range};
use crate::game::{Metric, MetricRole, TextGrid};
use crate::report::Block;
use crate::tables::{Page, Row, RowGroup, TableDice, Tables, Variant};
use crate::text::signed;

/// A line of cells is split to fit about this many characters, but keeps a number of cells within these
/// limits.
const LINE_WIDTH: usize = 80;
const MIN_CELLS_PER_LINE: usize = 3;
const MAX_CELLS_PER_LINE: usize = 20;

/// An effect's ranges in the order of the rolls, each with its value.
pub fn ranges(dice: TableDice, variant: &Variant, metric: &Metric) -> Vec<(i64, String)> {
    let spans = variant.effects.get(&metric.name).into_iter().flatten().chunk_by(|span| span.value);
    let worded = spans
        .into_iter()
        .map(|(value, spans)| (value, spans.map(|span| range(span, |pair| dice.show_pair(pair))).join(", ")));
    worded.collect()
}

/// Whether any effect on the page can be more than 1, so that each range must say how many.
pub fn has_counts(page: &Page) -> bool {
    let variants = page.rows.iter().flat_map(|row| &row.variants);
    variants.flat_map(|variant| variant.effects.values().flatten()).any(|span| span.value != 1)
}

/// The ordinary effects, and then the rewards. The two groups read the rolls in opposite orders.
pub fn effect_groups<'a>(all: impl Iterator<Item = &'a Metric>) -> Vec<(MetricRole, Vec<&'a Metric>)> {
    let (rewards, plain) =
        all.filter(|metric| metric.role.is_effect()).partition(|metric| metric.role == MetricRole::Reward);
    let mut groups: Vec<(MetricRole, Vec<&Metric>)> =
        vec![(MetricRole::Effect, plain), (MetricRole::Reward, rewards)];
    groups.retain(|group| !group.1.is_empty());
    groups
}

/// How two rolls are read together.
pub fn pair_reading(dice: TableDice) -> String {
    let (last, show) = (dice.faces() - 1, |pair| dice.show_pair(pair));
    let ends = format!("{} to {}", show(dice.pair(0, 0)), show(dice.pair(last, last)));
    if dice.base() == 10 {
        format!("as tens and ones, {ends}")
    } else {
        format!("as a pair with a dot between, {ends}")
    }
}

/// A sentence on adding the modifier, for dice whose numbers are not consecutive.
pub fn modifier_note(dice: TableDice) -> &'static str {
    if dice == TableDice::D66 { " The modifier moves you that many cells along." } else { "" }
}

pub fn instructions(tables: &Tables) -> Vec<String> {
    let (dice, groups) = (tables.dice, effect_groups(metrics(tables)));
    let cells = names(metrics(tables).filter(|metric| !metric.role.is_effect()));
    let (times, which) = if groups.is_empty() { ("", "The") } else { (", twice", "The first") };
    let first = format!(
        "Roll {dice}{}{times}. {which} roll plus the modifier gives {cells}.{}",
        dice_note(dice),
        modifier_note(dice)
    );
    let effects = groups.into_iter().map(|(role, metrics)| {
        let order = if role == MetricRole::Reward {
            "first roll and then the second"
        } else {
            "second roll and then the first"
        };
        format!("For {}, read the {order}, unmodified, {}.", names(metrics.into_iter()), pair_reading(dice))
    });
    [first].into_iter().chain(effects).collect()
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
    let lines =
        page.cell_metrics().filter_map(|metric| Some((metric, row.cells.get(&metric.name)?))).collect_vec();
    let widths =
        lines.iter().flat_map(|(metric, cells)| cells.iter().map(|&cell| metric.show(cell).chars().count()));
    // A cell is at least as wide as a two-digit roll, and has a space after it.
    let cell_width = widths.fold(2, usize::max) + 1;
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

/// An effect's ranges, one to a line.
fn effect_lines(dice: TableDice, variant: &Variant, metric: &Metric, has_counts: bool) -> Vec<String> {
    let ranges = ranges(dice, variant, metric);
    if ranges.is_empty() {
        return vec!["–".to_owned()];
    }
    ranges
        .into_iter()
        .map(|(value, range)| if has_counts { format!("{value}: {range}") } else { range })
        .collect()
}

/// Each of a row's variants, with its modifier, its effects and its errors.
fn variants_grid(tables: &Tables, page: &Page, group: &RowGroup, row: usize) -> TextGrid {
    let (errors, has_counts) = (error_columns(tables, page), has_counts(page));
    let mut lines: Vec<Vec<String>> = Vec::new();
    for (index, variant) in group.rows()[row].variants.iter().enumerate() {
        // By column: its text, which may take several lines.
        let mut columns = vec![vec![heading(tables, &variant.at)], vec![signed(variant.modifier)]];
        columns.extend(
            page.effect_metrics().map(|metric| effect_lines(tables.dice, variant, metric, has_counts)),
        );
        columns.extend(errors.iter().map(|error| vec![error.worst(&group.cases(row, index))]));
        for line in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
            lines.push(columns.iter().map(|column| column.get(line).cloned().unwrap_or_default()).collect());
        }
    }
    let mut head = vec!["", "Mod."];
    head.extend(page.effect_metrics().map(|metric| metric.heading.as_str()));
    let left_aligned = 0..head.len();
    head.extend(errors.iter().map(|error| error.heading.as_str()));
    TextGrid::new(head, lines, left_aligned)
}

pub fn blocks(tables: &Tables, page: &Page) -> Vec<Block> {
    let mut blocks = Vec::new();
    for group in page.row_groups() {
        blocks.extend(group_heading(tables, &group));
        for (index, row) in group.rows().iter().enumerate() {
            for segment in segments(page, row) {
                blocks.push(Block::Grid(cells_grid(tables.dice, &segment)));
            }
            blocks.push(Block::Grid(variants_grid(tables, page, &group, index)));
        }
    }
    blocks
}
