//! Dice tables as Foundry VTT roll tables. One of those has a single column, so each case gets its own.

use itertools::Itertools;
use maud::html;
use serde_json::{Value, json};

use super::content::tables::{accuracy, case_title, reading};
use crate::tables::{TableCase, TableDice, Tables};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    V12,
    V13,
}

fn formula(dice: TableDice) -> String {
    match dice {
        TableDice::D10 => "1d10 - 1".to_owned(),
        TableDice::D100 => "1d100 - 1".to_owned(),
        TableDice::D66 => "1d6 * 10 + 1d6".to_owned(),
        TableDice::Total { count, sides } => format!("{count}d{sides}"),
    }
}

/// Foundry also acts on `[[/roll …]]` and `@Macro[…]` in text. An invisible joiner breaks those up.
fn paragraph(text: &str) -> String {
    html! { p { (text.replace('[', "[\u{2060}").replace('@', "@\u{2060}")) } }.into_string()
}

fn name(tables: &Tables, entry: TableCase) -> String {
    [tables.title.clone(), case_title(tables, entry)].into_iter().filter(|part| !part.is_empty()).join(": ")
}

/// The modifier, the effects and any follow-up are all worked in, so one click gives the whole result.
pub fn roll_table(tables: &Tables, entry: TableCase, version: Version) -> Value {
    let (dice, reader) = (entry.dice, entry.reader());
    let rolls = reader.rolls();
    let is_twice = rolls.len() > dice.faces();
    let all: u32 = dice.ways().iter().sum();
    let lines = rolls.into_iter().map(|(roll, ways)| match is_twice {
        true => (dice.pair(roll.first, roll.second), ways, reading::verdict(entry, roll)),
        false => (dice.number(roll.first), ways / all, reading::verdict(entry, roll)),
    });
    let lines =
        lines.coalesce(|a, b| if a.2 == b.2 { Ok((a.0, a.1 + b.1, a.2)) } else { Err((a, b)) }).collect_vec();

    // A total that no row has is silently rolled again, so the rows leave no gap, even to a macro's modifier.
    let results = lines.iter().enumerate().map(|(number, (from, ways, text))| {
        let from = if number == 0 { -999 } else { i64::from(*from) };
        let to = lines.get(number + 1).map_or(99_999, |next| i64::from(next.0) - 1);
        let mut result = json!({"type": "text", "range": [from, to], "weight": ways, "drawn": false});
        match version {
            Version::V12 => result["text"] = paragraph(text).into(),
            Version::V13 => (result["name"], result["description"]) = ("".into(), paragraph(text).into()),
        }
        result
    });
    let errors = accuracy::error_columns(tables, entry.page)
        .into_iter()
        .map(|column| format!("{} is {}", column.worst(&[entry.variant]), column.help));
    let about = entry.page.notes.iter().cloned().chain([format!(
        "{} Its error: {}.",
        accuracy::method_for(tables, [entry].into_iter()),
        errors.format("; ")
    )]);
    json!({
        "name": name(tables, entry),
        "description": about.map(|text| paragraph(&text)).join(""),
        "formula": if is_twice { format!("({0}) * {1} + ({0})", formula(dice), dice.base()) } else { formula(dice) },
        "replacement": true,
        "displayRoll": true,
        "results": results.collect_vec(),
        "_stats": {"coreVersion": if version == Version::V12 { "12.331" } else { "13.341" }},
    })
}

/// Each case's file name, which is safe on any system and sorts in order, and its roll table.
pub fn files(tables: &Tables, version: Version) -> impl Iterator<Item = (String, Value)> {
    let digits = tables.entries().count().to_string().len();
    (1..).zip(tables.entries()).map(move |(number, entry)| {
        let values = entry
            .at()
            .map(|(_, value)| value.replace(|mark: char| !mark.is_alphanumeric() && mark != '-', "_"));
        let name: String =
            [format!("{number:0digits$}")].into_iter().chain(values).join(".").chars().take(60).collect();
        (name + ".json", roll_table(tables, entry, version))
    })
}
