//! Dice tables as roll tables for Foundry VTT. A roll table has a single column, so each case gets its own.

use itertools::Itertools;
use maud::html;
use serde_json::{Value, json};

use crate::report::content::tables::accuracy::Errors;
use crate::report::content::tables::{case_title, reading, sampling};
use crate::report::format::{Format, TablesRenderer};
use crate::report::json::to_line;
use crate::tables::{TableCase, TableDice, Tables};
use crate::text::printable;

pub static FOUNDRY_V12: Format = Format {
    name: "foundry-v12",
    aliases: &["foundry12"],
    extension: "json",
    label: "Foundry VTT 12, this case",
    help: Some("Roll tables for Foundry VTT 12"),
    is_for_people: false,
    reports: None,
    tables: Some(TablesRenderer::OneCase(|tables, case| to_line(&roll_table(tables, case, Version::V12)))),
    trials: None,
};

pub static FOUNDRY_V13: Format = Format {
    name: "foundry-v13",
    aliases: &["foundry13", "foundry"],
    extension: "json",
    label: "Foundry VTT 13, this case",
    help: Some("Roll tables for Foundry VTT 13"),
    is_for_people: false,
    reports: None,
    tables: Some(TablesRenderer::OneCase(|tables, case| to_line(&roll_table(tables, case, Version::V13)))),
    trials: None,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    V12,
    V13,
}

impl Version {
    /// Foundry refuses a file that is stamped newer than itself, so this is the version's first stable release.
    fn stamp(self) -> &'static str {
        match self {
            Self::V12 => "12.324",
            Self::V13 => "13.341",
        }
    }
}

// Foundry silently rolls again on a total that no row has. So the first and last rows reach this far past the dice,
// which covers any modifier that a macro may add.
const MARGIN_BELOW: i64 = -999;
const MARGIN_ABOVE: i64 = 99_999;

/// Consecutive totals that give the same result.
struct ResultRow {
    first_total: i64,
    /// How many equally likely rolls give these totals.
    weight: u64,
    text: String,
}

/// The modifier, the effects and any follow-up are all worked in, so one click gives the whole result.
fn roll_table(tables: &Tables, case: TableCase, version: Version) -> Value {
    let reader = case.reader();
    let throws = reader.usual_throws() + case.variant.follow_up_throws;
    let rows = result_rows(case, throws);
    let highest = i64::from(case.dice.base()).pow(throws as u32) + MARGIN_ABOVE;
    let mut results = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let from = if index == 0 { MARGIN_BELOW } else { row.first_total };
        let to = rows.get(index + 1).map_or(highest, |next| next.first_total - 1);
        let mut result = json!({"type": "text", "range": [from, to], "weight": row.weight, "drawn": false});
        match version {
            Version::V12 => result["text"] = paragraph(&row.text).into(),
            Version::V13 => {
                result["name"] = "".into();
                result["description"] = paragraph(&row.text).into();
            }
        }
        results.push(result);
    }

    let name_parts = [tables.title.clone(), case_title(tables, case)];
    json!({
        "name": printable(&name_parts.iter().filter(|part| !part.is_empty()).join(": ")),
        "description": description(tables, case),
        "formula": formula(case.dice, throws),
        "replacement": true,
        "displayRoll": true,
        "results": results,
        "_stats": {"coreVersion": version.stamp()},
    })
}

/// Foundry makes every throw that the case can need, and reads them as one number, with the first in front.
fn result_rows(case: TableCase, throws: usize) -> Vec<ResultRow> {
    let dice = case.dice;
    let all_ways = f64::from(dice.total_ways()).powi(throws as i32);
    let mut rows: Vec<ResultRow> = Vec::new();
    for (roll, chance) in case.reader().rolls() {
        let numbers = roll.faces[..throws].iter().map(|&face| i64::from(dice.number(face)));
        let first_total = numbers.fold(0, |total, number| i64::from(dice.base()) * total + number);
        let weight = (chance * all_ways).round() as u64;
        let text = reading::verdict(case, roll);
        match rows.last_mut() {
            Some(last) if last.text == text => last.weight += weight,
            _ => rows.push(ResultRow { first_total, weight, text }),
        }
    }
    rows
}

/// The page's notes and cards, how the table was made, and its error.
fn description(tables: &Tables, case: TableCase) -> String {
    let method = sampling::method_for(tables, [case].into_iter());
    let errors = Errors::of_case(tables, case).figures().into_iter().map(|figure| figure.sentence).join(" ");
    let cards = case.cards().flat_map(|card| {
        let lines = card.lines.iter().zip(1..).map(|(line, number)| format!("{number}. {line}"));
        [vec![card.title(tables) + ":"], lines.collect_vec(), vec![card.note.clone()]].concat()
    });
    let notes: String = case.page.notes.iter().cloned().chain(cards).map(|note| paragraph(&note)).collect();
    notes + &paragraph(&format!("{method} {errors}"))
}

/// Throws that are read as one number, in Foundry's notation.
fn formula(dice: TableDice, throws: usize) -> String {
    let once = one_throw(dice);
    let term = |place: u32| match i64::from(dice.base()).pow(place) {
        1 if throws == 1 => once.clone(),
        1 => format!("({once})"),
        factor => format!("({once}) * {factor}"),
    };
    (0..throws as u32).rev().map(term).join(" + ")
}

fn one_throw(dice: TableDice) -> String {
    match dice {
        TableDice::D10 => "1d10 - 1".to_owned(),
        TableDice::D100 => "1d100 - 1".to_owned(),
        TableDice::D66 => "1d6 * 10 + 1d6".to_owned(),
        TableDice::Total { count, sides } => format!("{count}d{sides}"),
    }
}

/// Escapes text as HTML. Foundry also acts on `[[/roll …]]` and `@Macro[…]`, so an invisible word
/// joiner breaks those up.
fn paragraph(text: &str) -> String {
    html! { p { (printable(text).replace('[', "[\u{2060}").replace('@', "@\u{2060}")) } }.into_string()
}
