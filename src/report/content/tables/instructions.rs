//! How to use a table, in three steps, and what the throws are called.

use super::{dice_note, metrics};
use crate::tables::{Layout, TableDice, Tables};
use crate::text::join;

/// One step: a few words that name it, and what to do.
pub struct Step {
    pub title: &'static str,
    pub text: String,
}

/// What a classic table's two throws are called. Two single dice are rolled together and told apart by colour.
pub fn throw_names(dice: TableDice) -> [&'static str; 2] {
    if is_one_die(dice) { ["dark die", "light die"] } else { ["first throw", "second throw"] }
}

fn is_one_die(dice: TableDice) -> bool {
    matches!(dice, TableDice::Total { count: 1, .. })
}

/// Whether any line has ranges, which are read on two throws.
pub fn has_ranges(tables: &Tables) -> bool {
    tables.cases().any(|case| case.variant.has_ranges())
}

/// Several throws that are read as one number: "d10 twice".
pub fn repeated(dice: TableDice, throws: usize) -> String {
    let times = ["", " twice", " three times", " four times"];
    format!("{dice}{}", times.get(throws.saturating_sub(1)).unwrap_or(&""))
}

pub fn steps(tables: &Tables) -> [Step; 3] {
    if tables.layout == Layout::Classic { classic_steps(tables) } else { column_steps(tables) }
}

/// The steps as numbered sentences.
pub fn numbered(tables: &Tables) -> Vec<String> {
    (1..)
        .zip(steps(tables))
        .map(|(number, Step { title, text })| format!("{number}. {title} {text}"))
        .collect()
}

fn step(title: &'static str, text: impl Into<String>) -> Step {
    Step { title, text: text.into() }
}

fn classic_steps(tables: &Tables) -> [Step; 3] {
    let dice = tables.dice;
    let find = step(
        "Find your line.",
        "Turn to the table for your situation. Your line is under a row of results, and gives you a modifier.",
    );
    let in_cells = |name: &String| tables.cases().any(|case| case.row.cells.contains_key(name));
    let results =
        join(metrics(tables).filter(|metric| in_cells(&metric.name)).map(|metric| &metric.prose), "and");
    let counting = if dice == TableDice::D66 { " A modifier moves you that many cells along." } else { "" };
    if !has_ranges(tables) {
        let roll = format!("Roll {dice}{}, and add the modifier.{counting}", dice_note(dice));
        return [
            find,
            step("Roll.", roll),
            step("Read the result.", format!("Under that number, the row gives {results}.")),
        ];
    }

    let [first, second] = throw_names(dice);
    let roll = match is_one_die(dice) {
        true => format!("Roll a dark and a light {dice}{}.", dice_note(dice)),
        false => format!("Throw {dice} twice{}.", dice_note(dice)),
    };
    let read = format!(
        "{roll} Add the modifier to the {first}. Under that number, the row gives {results}.{counting}"
    );
    let (low, high) = (dice.faces() / 3, dice.faces() * 3 / 4);
    let mut check = format!(
        "Without the modifier, put the {second} in front of the {first} to make one number: {second} {} and \
         {first} {} make {}. If your line lists that number, what it is listed under happens too.",
        dice.number(low),
        dice.number(high),
        dice.show_joined(dice.joined_number(&[low, high]), 2),
    );
    if tables.cases().any(|case| case.variant.replaces_cells()) {
        check += " A result after an arrow (→) replaces the row's.";
    }
    [find, step("Roll for the result.", read), step("Check your line.", check)]
}

fn column_steps(tables: &Tables) -> [Step; 3] {
    let dice = tables.dice;
    let mut read = "Where your roll meets your column is the whole result.".to_owned();
    if tables.cases().any(|case| !case.variant.follow_up.is_empty()) {
        read += match tables.layout {
            Layout::Percentile => " If it says \"again\", roll again and read the lines marked ↳.",
            _ => " If it says \"again\", roll again as the note under the table says.",
        };
    }
    [
        step("Find your column.", "Turn to the table for your situation, and find the column that fits."),
        step("Roll.", format!("Roll {dice}{}.", dice_note(dice))),
        step("Read the result.", read),
    ]
}
