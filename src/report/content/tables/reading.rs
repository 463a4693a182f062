//! How a roll was read off a table.

use itertools::Itertools;

use super::classic::{effect_groups, has_counts};
use super::columns::Shorthand;
use super::{case_title, range};
use crate::game::MetricRole;
use crate::report::content::fight::outcome;
use crate::report::{Block, Document};
use crate::tables::{Span, TableCase, TableDice, TableRoll, Tables};
use crate::text::join;

/// Step by step.
pub fn steps(entry: TableCase, roll: TableRoll) -> Vec<String> {
    let (TableCase { dice, page, row, variant, .. }, reader) = (entry, entry.reader());
    let show = |face| dice.show(dice.number(face));
    if let Some(line) = reader.line(roll) {
        // Columns of other dice share their rows, so one column's range is not what is printed.
        let rolls = if line.from == line.to || dice != TableDice::D100 {
            String::new()
        } else {
            format!(", in {}", range(line, |number| dice.show(number)))
        };
        let cell = Shorthand::new(page).write(&line.value);
        return match Span::containing(&variant.column, dice.number(roll.first)) {
            Some(_) => vec![format!("Roll {}{rolls}: {cell}.", show(roll.first))],
            None => vec![
                format!("Roll {}: roll again.", show(roll.first)),
                format!("Follow-up {}{rolls}: {cell}.", show(roll.second)),
            ],
        };
    }
    let place = roll.first + variant.modifier as usize;
    let cells = page
        .cell_metrics()
        .map(|metric| format!("{} {}", metric.heading, metric.show(row.cells[&metric.name][place])));
    let first = format!(
        "First roll {} + modifier {} = {}: {}.",
        show(roll.first),
        variant.modifier,
        show(place),
        cells.format(", ")
    );
    let effects = effect_groups(page.effect_metrics()).into_iter().map(|(role, metrics)| {
        let met = metrics.iter().filter_map(|metric| {
            let span = reader.effect(metric, roll)?;
            let how_many = if has_counts(page) { format!(" {}", span.value) } else { String::new() };
            Some(format!("{}{how_many} ({})", metric.heading, range(span, |pair| dice.show_pair(pair))))
        });
        let none = |_| format!("not {}", join(metrics.iter().map(|metric| &metric.heading), "or"));
        let order =
            if role == MetricRole::Reward { "First roll, then second" } else { "Second roll, then first" };
        format!(
            "{order}, {}: {}.",
            dice.show_pair(roll.pair(dice, role)),
            met.pad_using(1, none).format(", ")
        )
    });
    [first].into_iter().chain(effects).collect()
}

/// The numbers that counted.
pub fn numbers(entry: TableCase, roll: TableRoll) -> Vec<u32> {
    let faces =
        [roll.first].into_iter().chain(entry.reader().needs_second(roll.first).then_some(roll.second));
    faces.map(|face| entry.dice.number(face)).collect()
}

pub fn verdict(entry: TableCase, roll: TableRoll) -> String {
    outcome(entry.page.metrics.iter().zip(entry.reader().outcome(roll)))
}

pub fn document(tables: &Tables, entry: TableCase, roll: TableRoll) -> Document {
    let mut blocks = vec![Block::Text(case_title(tables, entry))];
    blocks.extend(entry.page.notes.iter().cloned().map(Block::Warning));
    let shown = numbers(entry, roll).into_iter().map(|number| entry.dice.show(number));
    blocks.push(Block::Heading(format!("On {}: {}", entry.dice, join(shown, "and"))));
    blocks.extend(steps(entry, roll).into_iter().map(Block::Text));
    blocks.push(Block::Verdict(verdict(entry, roll)));
    Document { title: format!("{}, table {}", tables.title, entry.table), blocks }
}
