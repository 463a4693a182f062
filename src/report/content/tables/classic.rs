//! The classic layout in words and grids.

use itertools::Itertools;

use super::accuracy::error_columns;
use super::{group_names, heading, metrics, names, range};
use crate::game::{Metric, MetricRole, TextGrid};
use crate::report::Block;
use crate::tables::{Page, Row, RowGroup, TableDice, Tables, Variant};
use crate::text::signed;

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

/// The plain effects, then the rewards: each lot reads the rolls its own way round.
pub fn effect_groups<'a>(all: impl Iterator<Item = &'a Metric>) -> Vec<(MetricRole, Vec<&'a Metric>)> {
    let (rewards, plain) =
        all.filter(|metric| metric.role.is_effect()).partition(|metric| metric.role == MetricRole::Reward);
    let mut groups: Vec<(MetricRole, Vec<&Metric>)> =
        vec![(MetricRole::Effect, plain), (MetricRole::Reward, rewards)];
    groups.retain(|group| !group.1.is_empty());
    groups
}

/// What the dice read, where that is not plain.
pub fn scale(dice: TableDice) -> &'static str {
    match dice {
        TableDice::D10 => ", which reads 0 to 9",
        TableDice::D66 => ", which is two d6 read as tens and ones",
        TableDice::D100 => ", which is two d10 read as tens and ones, 00 to 99",
        _ => "",
    }
}

/// How two rolls are read together.
pub fn pairing(dice: TableDice) -> String {
    let (last, show) = (dice.faces() - 1, |pair| dice.show_pair(pair));
    let ends = format!("{} to {}", show(dice.pair(0, 0)), show(dice.pair(last, last)));
    if dice.base() == 10 {
        format!("as tens and ones, {ends}")
    } else {
        format!("as a pair with a dot between, {ends}")
    }
}

pub fn stepping(dice: TableDice) -> &'static str {
    if dice == TableDice::D66 { " The modifier moves you that many cells along." } else { "" }
}

pub fn instructions(tables: &Tables) -> Vec<String> {
    let (dice, groups) = (tables.dice, effect_groups(metrics(tables)));
    let cells = names(metrics(tables).filter(|metric| !metric.role.is_effect()));
    let (times, which) = if groups.is_empty() { ("", "The") } else { (", twice", "The first") };
    let first = format!(
        "Roll {dice}{}{times}. {which} roll plus the modifier gives {cells}.{}",
        scale(dice),
        stepping(dice)
    );
    let effects = groups.into_iter().map(|(role, metrics)| {
        let order = if role == MetricRole::Reward {
            "first roll and then the second"
        } else {
            "second roll and then the first"
        };
        format!("For {}, read the {order}, unmodified, {}.", names(metrics.into_iter()), pairing(dice))
    });
    [first].into_iter().chain(effects).collect()
}

/// Some of a row's cells, by metric.
type Stretch<'a> = Vec<(&'a Metric, &'a [i64])>;

/// A row's cells by metric, in stretches short enough to print, each with its first place.
pub fn stretches<'a>(page: &'a Page, row: &'a Row) -> Vec<(usize, Stretch<'a>)> {
    let lines =
        page.cell_metrics().filter_map(|metric| Some((metric, row.cells.get(&metric.name)?))).collect_vec();
    let texts =
        lines.iter().flat_map(|(metric, cells)| cells.iter().map(|&cell| metric.show(cell).chars().count()));
    let most = (80 / (texts.max().unwrap_or(0).max(2) + 1)).clamp(3, 20);
    let length = lines.first().map_or(1, |line| line.1.len());
    let each = length.div_ceil(length.div_ceil(most));
    let stretch = |first: usize| {
        (
            first,
            lines.iter().map(|&(metric, cells)| (metric, &cells[first..length.min(first + each)])).collect(),
        )
    };
    (0..length).step_by(each).map(stretch).collect()
}

fn cells(dice: TableDice, first: usize, lines: &[(&Metric, &[i64])]) -> TextGrid {
    let rolls = (first..first + lines[0].1.len()).map(|place| dice.number(place).to_string());
    let line = |(metric, cells): &(&Metric, &[i64])| {
        [metric.heading.clone()].into_iter().chain(cells.iter().map(|&cell| metric.show(cell))).collect()
    };
    TextGrid::new(["Roll".to_owned()].into_iter().chain(rolls), lines.iter().map(line), [0])
}

fn variants(tables: &Tables, page: &Page, group: &RowGroup, row: usize) -> TextGrid {
    let (errors, has_counts) = (&error_columns(tables, page), has_counts(page));
    let line = |(number, variant): (usize, &Variant)| {
        let effects = page.effect_metrics().map(|metric| {
            let ranges = ranges(tables.dice, variant, metric).into_iter();
            let ranges =
                ranges.map(|(value, range)| if has_counts { format!("{value}: {range}") } else { range });
            ranges.pad_using(1, |_| "–".to_owned()).collect_vec()
        });
        let columns =
            [vec![heading(tables, &variant.at)], vec![signed(variant.modifier)]].into_iter().chain(effects);
        let columns = columns
            .chain(errors.iter().map(|column| vec![column.worst(&group.cases(row, number))]))
            .collect_vec();
        let depth = columns.iter().map(Vec::len).max().unwrap_or(0);
        (0..depth).map(move |line| {
            columns.iter().map(|column| column.get(line).cloned().unwrap_or_default()).collect_vec()
        })
    };
    let head = ["", "Mod."].into_iter().chain(page.effect_metrics().map(|metric| metric.heading.as_str()));
    let lines = group.rows()[row].variants.iter().enumerate().flat_map(line);
    TextGrid::new(
        head.clone().chain(errors.iter().map(|column| column.heading.as_str())),
        lines,
        0..head.count(),
    )
}

pub fn blocks(tables: &Tables, page: &Page) -> Vec<Block> {
    let mut blocks = Vec::new();
    for group in page.row_groups() {
        let (name, others) = group_names(tables, &group);
        let name = [name, others].into_iter().filter(|part| !part.is_empty()).join(": ");
        blocks.extend((!name.is_empty()).then_some(Block::Verdict(name)));
        for (number, row) in group.rows().iter().enumerate() {
            blocks.extend(
                stretches(page, row)
                    .iter()
                    .map(|(first, lines)| Block::Grid(cells(tables.dice, *first, lines))),
            );
            blocks.push(Block::Grid(variants(tables, page, &group, number)));
        }
    }
    blocks
}
