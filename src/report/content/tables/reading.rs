//! Explains, step by step, how one roll is read on a table.

use itertools::Itertools;

use super::classic::{effect_groups, has_counts};
use super::columns::Shorthand;
use super::{case_title, range};
use crate::game::{Metric, MetricRole};
use crate::report::content::fight::outcome;
use crate::report::{Block, Document};
use crate::tables::{Span, TableCase, TableDice, TableRoll, Tables};
use crate::text::join;

/// A sentence for each step.
pub fn steps(case: TableCase, roll: TableRoll) -> Vec<String> {
    if let Some(line) = case.reader().outcome_range(roll) {
        return column_steps(case, roll, line);
    }
    let mut steps = vec![cell_step(case, roll)];
    for (role, metrics) in effect_groups(case.page.effect_metrics()) {
        steps.push(effects_step(case, roll, role, &metrics));
    }
    steps
}

fn show_face(dice: TableDice, face: usize) -> String {
    dice.show(dice.number(face))
}

/// The percentile and CRT layouts: one roll, and perhaps a follow-up, which select `line`.
fn column_steps(case: TableCase, roll: TableRoll, line: &Span<Vec<i64>>) -> Vec<String> {
    let dice = case.dice;
    // A CRT's columns share their printed lines, so one column's range may not be one that is printed.
    let in_range = if line.from == line.to || dice != TableDice::D100 {
        String::new()
    } else {
        format!(", in {}", range(line, |number| dice.show(number)))
    };
    let cell = Shorthand::new(case.page).write(&line.value);
    let [first, second] = [roll.first, roll.second].map(|face| show_face(dice, face));
    if case.reader().needs_second(roll.first) {
        vec![format!("Roll {first}: roll again."), format!("Follow-up {second}{in_range}: {cell}.")]
    } else {
        vec![format!("Roll {first}{in_range}: {cell}.")]
    }
}

/// The classic layout: the cell that the first roll and the modifier select.
fn cell_step(case: TableCase, roll: TableRoll) -> String {
    let TableCase { dice, page, row, variant, .. } = case;
    let position = roll.first + variant.modifier as usize;
    let value =
        |metric: &Metric| format!("{} {}", metric.heading, metric.show(row.cells[&metric.name][position]));
    let values = page.cell_metrics().map(value).join(", ");
    let (first, modified) = (show_face(dice, roll.first), show_face(dice, position));
    format!("First roll {first} + modifier {} = {modified}: {values}.", variant.modifier)
}

/// The classic layout: which of a group of effects the two rolls give.
fn effects_step(case: TableCase, roll: TableRoll, role: MetricRole, metrics: &[&Metric]) -> String {
    let dice = case.dice;
    let mut results = Vec::new();
    for metric in metrics {
        if let Some(span) = case.reader().effect(metric, roll) {
            let how_many = if has_counts(case.page) { format!(" {}", span.value) } else { String::new() };
            results.push(format!(
                "{}{how_many} ({})",
                metric.heading,
                range(span, |pair| dice.show_pair(pair))
            ));
        }
    }
    if results.is_empty() {
        results.push(format!("not {}", join(metrics.iter().map(|metric| &metric.heading), "or")));
    }
    let order =
        if role == MetricRole::Reward { "First roll, then second" } else { "Second roll, then first" };
    format!("{order}, {}: {}.", dice.show_pair(roll.pair(dice, role)), results.join(", "))
}

/// The numbers that were rolled, without the second if it was not needed.
pub fn numbers(case: TableCase, roll: TableRoll) -> Vec<u32> {
    let faces = [roll.first].into_iter().chain(case.reader().needs_second(roll.first).then_some(roll.second));
    faces.map(|face| case.dice.number(face)).collect()
}

pub fn verdict(case: TableCase, roll: TableRoll) -> String {
    outcome(case.page.metrics.iter().zip(case.reader().outcome(roll)))
}

pub fn document(tables: &Tables, case: TableCase, roll: TableRoll) -> Document {
    let mut blocks = vec![Block::Text(case_title(tables, case))];
    blocks.extend(case.page.notes.iter().cloned().map(Block::Warning));
    let shown = numbers(case, roll).into_iter().map(|number| case.dice.show(number));
    blocks.push(Block::Heading(format!("On {}: {}", case.dice, join(shown, "and"))));
    blocks.extend(steps(case, roll).into_iter().map(Block::Text));
    blocks.push(Block::Verdict(verdict(case, roll)));
    Document { title: format!("{}, table {}", tables.title, case.table), blocks }
}
