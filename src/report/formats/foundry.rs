//! Dice tables as roll tables for Foundry VTT. A roll table has a single column, so each case gets its own.

use itertools::Itertools;
use maud::html;
use serde_json::{Value, json};

use crate::report::content::tables::{accuracy, case_title, reading};
use crate::report::format::{Format, TablesRenderer};
use crate::report::json::to_line;
use crate::tables::{TableCase, TableDice, Tables};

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

// Foundry silently rolls again on a total that no row has. So the first and last rows reach this far,
// which covers any modifier that a macro may add.
const LOWEST_TOTAL: i64 = -999;
const HIGHEST_TOTAL: i64 = 99_999;

/// Consecutive totals that give the same result.
struct ResultRow {
    first_total: u32,
    /// How many equally likely rolls give these totals.
    weight: u32,
    text: String,
}

/// The modifier, the effects and any follow-up are all worked in, so one click gives the whole result.
fn roll_table(tables: &Tables, case: TableCase, version: Version) -> Value {
    let rolls_twice = case.reader().rolls().len() > case.dice.faces();
    let rows = result_rows(case, rolls_twice);
    let mut results = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let from = if index == 0 { LOWEST_TOTAL } else { i64::from(row.first_total) };
        let to = rows.get(index + 1).map_or(HIGHEST_TOTAL, |next| i64::from(next.first_total) - 1);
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
    let once = formula(case.dice);
    json!({
        "name": name_parts.iter().filter(|part| !part.is_empty()).join(": "),
        "description": description(tables, case),
        "formula": if rolls_twice { format!("({once}) * {} + ({once})", case.dice.base()) } else { once },
        "replacement": true,
        "displayRoll": true,
        "results": results,
        "_stats": {"coreVersion": if version == Version::V12 { "12.331" } else { "13.341" }},
    })
}

fn result_rows(case: TableCase, rolls_twice: bool) -> Vec<ResultRow> {
    let dice = case.dice;
    let ways_of_one_roll: u32 = dice.ways().iter().sum();
    let mut rows: Vec<ResultRow> = Vec::new();
    for (roll, ways) in case.reader().rolls() {
        let first_total =
            if rolls_twice { dice.pair(roll.first, roll.second) } else { dice.number(roll.first) };
        // `ways` counts pairs of rolls, even where the second roll is never read.
        let weight = if rolls_twice { ways } else { ways / ways_of_one_roll };
        let text = reading::verdict(case, roll);
        match rows.last_mut() {
            Some(last) if last.text == text => last.weight += weight,
            _ => rows.push(ResultRow { first_total, weight, text }),
        }
    }
    rows
}

/// The page's notes, how the table was made, and its error.
fn description(tables: &Tables, case: TableCase) -> String {
    let method = accuracy::method_for(tables, [case].into_iter());
    let errors = accuracy::error_columns(tables, case.page)
        .into_iter()
        .map(|column| format!("{} is {}", column.worst(&[case.variant]), column.help))
        .join("; ");
    let notes: String = case.page.notes.iter().map(|note| paragraph(note)).collect();
    notes + &paragraph(&format!("{method} Its error: {errors}."))
}

/// One roll of the dice, in Foundry's notation.
fn formula(dice: TableDice) -> String {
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
    html! { p { (text.replace('[', "[\u{2060}").replace('@', "@\u{2060}")) } }.into_string()
}
