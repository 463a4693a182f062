//! Explains, step by step, how one roll is read on a table.

use itertools::Itertools;

use super::classic::{cell_text, has_counts};
use super::instructions::throw_names;
use super::shorthand::Shorthand;
use super::{case_title, range};
use crate::report::content::fight::outcome;
use crate::report::{Block, Document};
use crate::tables::{Span, TableCase, TableDice, TableRoll, Tables, TypedRoll};
use crate::text::{capital, join};

/// A sentence for each step.
pub fn steps(case: TableCase, roll: TableRoll) -> Vec<String> {
    let mut steps = Vec::new();
    if case.row.cells.is_empty() {
        steps.push(column_step(case, roll));
    } else {
        steps.push(cell_step(case, roll));
        steps.extend(case.variant.has_ranges().then(|| line_step(case, roll)));
    }
    steps.extend(follow_up_step(case, roll));
    steps
}

/// The table, the steps and the verdict of a roll, in sentences.
pub fn account(tables: &Tables, case: TableCase, typed: &TypedRoll) -> Vec<String> {
    let title = Some(case_title(tables, case)).filter(|title| !title.is_empty());
    let before = title.into_iter().chain(own_dice_note(case, typed));
    before.chain(steps(case, typed.roll)).chain([verdict(case, typed.roll)]).collect()
}

/// Names the dice that were rolled to complete a player's own, or says that they gave more than were needed.
pub fn own_dice_note(case: TableCase, typed: &TypedRoll) -> Option<String> {
    if typed.has_unused_throw {
        return Some(format!("This roll takes one throw of {}, so your second is not used.", case.dice));
    }
    let by_name = typed.added.iter().chunk_by(|throw| throw_name(case, throw.position));
    let with_numbers = by_name
        .into_iter()
        .map(|(name, throws)| format!("the {name} ({})", throws.map(|throw| throw.number).format(", ")));
    let added = join(with_numbers, "and");
    (!added.is_empty()).then(|| format!("Rolled for you: {added}."))
}

/// `position` counts each die of a d100 as a throw.
fn throw_name(case: TableCase, position: usize) -> &'static str {
    let usual: &[&str] = match case.dice {
        TableDice::D100 => &["tens die", "ones die"],
        dice if case.variant.has_ranges() => &throw_names(dice),
        _ => &["first throw"],
    };
    usual.get(position).unwrap_or(&"follow-up")
}

fn show_face(dice: TableDice, face: usize) -> String {
    dice.show(dice.number(face))
}

/// Names the range that a percentile roll is in. A CRT's columns share their printed lines, so one column's
/// range may not be one that is printed.
fn in_range<T>(dice: TableDice, span: &Span<T>) -> String {
    if span.from == span.to || dice != TableDice::D100 {
        return String::new();
    }
    format!(", in {}", range(span, |number| dice.show(number)))
}

fn column_step(case: TableCase, roll: TableRoll) -> String {
    let first = show_face(case.dice, roll.first());
    match case.reader().column_range(roll) {
        Some(span) => format!(
            "Roll {first}{}: {}.",
            in_range(case.dice, span),
            Shorthand::new(case.page).write(&span.value)
        ),
        None => format!("Roll {first}: roll again."),
    }
}

fn follow_up_step(case: TableCase, roll: TableRoll) -> Option<String> {
    let reader = case.reader();
    let number = case.dice.show_joined(reader.follow_up_number(roll)?, case.variant.follow_up_throws);
    let shorthand =
        if case.row.cells.is_empty() { Shorthand::new(case.page) } else { Shorthand::in_full(case.page) };
    Some(match reader.follow_up_range(roll) {
        Some(span) => {
            format!("Follow-up {number}{}: {}.", in_range(case.dice, span), shorthand.write(&span.value))
        }
        None => format!("Follow-up {number}: no change."),
    })
}

/// The classic layout: the cell that the first throw and the modifier select.
fn cell_step(case: TableCase, roll: TableRoll) -> String {
    let TableCase { dice, page, row, variant, .. } = case;
    let position = roll.first() + variant.modifier as usize;
    let values = row.cells.values().map(|cells| cells[position]).collect_vec();
    let name = if variant.has_ranges() { throw_names(dice)[0] } else { "roll" };
    let (first, modified) = (show_face(dice, roll.first()), show_face(dice, position));
    format!(
        "{} {first} + modifier {} = {modified}: {}.",
        capital(name),
        variant.modifier,
        cell_text(page, row, &values)
    )
}

/// The classic layout: what the line lists for the number that both throws make.
fn line_step(case: TableCase, roll: TableRoll) -> String {
    let (dice, reader) = (case.dice, case.reader());
    let show = |number| dice.show_joined(number, 2);
    let mut listed = Vec::new();
    for metric in case.page.effect_metrics(case.row) {
        if let Some(span) = reader.effect(metric, roll) {
            let how_many = if has_counts(case.page) { format!(" {}", span.value) } else { String::new() };
            listed.push(format!("{}{how_many} ({})", metric.heading, range(span, show)));
        }
    }
    if let Some(span) = reader.own_result(roll) {
        listed.push(format!("{} in place of the row's", cell_text(case.page, case.row, &span.value)));
    }
    if reader.calls_for_follow_up(roll) {
        listed.push("roll again".to_owned());
    }
    let listed = if listed.is_empty() { "nothing more".to_owned() } else { listed.join("; ") };
    let ([first_name, second_name], [first, second]) =
        (throw_names(dice), [0, 1].map(|throw| show_face(dice, roll.faces[throw])));
    format!(
        "{} {second} and {first_name} {first} make {}: {listed}.",
        capital(second_name),
        show(roll.number(dice))
    )
}

/// The numbers of the throws that the roll needed.
pub fn numbers(case: TableCase, roll: TableRoll) -> Vec<u32> {
    roll.faces[..case.reader().throws(roll)].iter().map(|&face| case.dice.number(face)).collect()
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
