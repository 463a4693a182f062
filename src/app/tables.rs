//! Making tables, and rolling on and exporting those that have been made, which are the call's file.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::CallContext;
use super::forms::Options;
use crate::dice::Seed;
use crate::input::{Error, Node, Result, argument};
use crate::interop::trials::{self, ColumnChoices, CsvImport};
use crate::odds::Progress;
use crate::report::tables::columns::PAGE_WIDTH;
use crate::report::tables::{self as words, accuracy, reading};
use crate::report::{csv, foundry, html, json, latex, markdown, text};
use crate::scenario::Variation;
use crate::tables::{Booklet, Plan, TableCase, TableStyle, Tables};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum Origin {
    /// A bundled one, or the call's file of that name.
    Booklet {
        name: String,
    },
    Setup {
        setup: Value,
    },
    /// The call's files.
    Trials,
}

/// What can be chosen before tables are made.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Survey {
    /// Those of a booklet.
    axes: Vec<AxisView>,
    /// Those of the first file of trials.
    columns: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AxisView {
    name: String,
    title: String,
    value: String,
    options: Options,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(rename = "TablesRequest"))]
pub struct Request {
    origin: Origin,
    /// These three are empty for the usual.
    layout: String,
    dice: String,
    budget: String,
    trials: u64,
    /// Keeps only the cases with these values, or without these axes.
    only: BTreeMap<String, String>,
    /// Each as `KEY=A,B`.
    vary: Vec<String>,
    axes: Vec<String>,
    ignore: Vec<String>,
    round: bool,
}

fn booklet(origin: &Origin, context: &CallContext) -> Result<Option<Booklet>> {
    match origin {
        Origin::Booklet { name } => Booklet::open(name, context).map(Some),
        Origin::Setup { setup } => {
            Booklet::read(&Node::from_json("the set-up", "", setup), context).map(Some)
        }
        Origin::Trials => Ok(None),
    }
}

pub fn survey(origin: Origin, context: &CallContext) -> Result<Survey> {
    let Some(booklet) = booklet(&origin, context)? else {
        let file = context.files.first().ok_or_else(|| Error::new("choose a file first"))?;
        return Ok(Survey { axes: Vec::new(), columns: trials::columns(&file.name, context.stream(0))? });
    };
    let axes = Plan::new(&booklet, context)?.axes().into_iter().filter(|axis| axis.1.values.len() > 1).map(
        |(name, axis)| {
            let options = axis
                .values
                .into_iter()
                .filter(|label| !label.text.is_empty())
                .map(|label| (label.value, label.text));
            AxisView { name, title: axis.title, value: String::new(), options: options.collect() }
        },
    );
    Ok(Survey { axes: axes.filter(|axis| !axis.options.is_empty()).collect(), columns: Vec::new() })
}

/// Gives the tables' file.
pub fn build(ask: Request, context: &CallContext) -> Result<()> {
    let typed = |key: &str, text: &str| argument(key, key, text);
    let style = [("layout", &ask.layout), ("dice", &ask.dice), ("budget", &ask.budget)]
        .map(|(key, text)| (!text.trim().is_empty()).then(|| typed(key, text)));
    let style = TableStyle::of(style.each_ref().map(Option::as_ref))?;
    let tables = if let Some(mut booklet) = booklet(&ask.origin, context)? {
        booklet.vary(&ask.vary.iter().map(|one| Variation::parse("", one)).collect::<Result<Vec<_>>>()?)?;
        booklet.restyle(&style, &[])?;
        booklet.only = ask.only.into_iter().collect();
        Plan::new(&booklet, context)?.compile(context.sampler(Booklet::USUAL_SEED), ask.trials)?
    } else {
        let nodes = |key, names: &[String]| names.iter().map(|name| typed(key, name)).collect();
        let choices = ColumnChoices {
            axes: nodes("axes", &ask.axes),
            ignored: nodes("ignore", &ask.ignore),
            rounds: ask.round,
        };
        let mut import = CsvImport::new(choices, context.files.len());
        context.expect(context.files.iter().map(|file| file.size).sum());
        context
            .files
            .iter()
            .enumerate()
            .try_for_each(|(number, file)| import.read(&file.name, context.stream(number)))?;
        import.finish()?.tables(&style, &[])?
    };
    context.host.give(json::write(&tables).as_bytes());
    Ok(())
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Look {
    /// Values of axes, the most wanted first.
    at: Vec<(String, String)>,
    /// None to look without rolling.
    seed: Option<u64>,
    dice: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sight {
    title: String,
    /// How to read them, and how true they are.
    about: Vec<String>,
    warnings: Vec<String>,
    dice: String,
    axes: Vec<AxisView>,
    /// As HTML.
    table: String,
    rolled: Vec<String>,
    steps: Vec<String>,
    verdict: Option<String>,
}

/// The case that has the most wanted values.
fn nearest<'a>(tables: &'a Tables, at: &[(String, String)]) -> Result<TableCase<'a>> {
    let misses =
        |entry: &TableCase| at.iter().map(|(axis, value)| !entry.at().contains(&(axis, value))).collect_vec();
    tables.entries().min_by_key(misses).ok_or_else(|| Error::new("these tables are empty"))
}

pub fn look(Look { at, seed, dice }: Look, context: &CallContext) -> Result<Sight> {
    let tables = Tables::from_json(context.text(0, Tables::FILE_LIMIT)?)?;
    let entry = nearest(&tables, &at)?;
    let given = dice.iter().map(|die| argument("dice", "die", die)).collect_vec();
    let roll = seed.map(|seed| tables.roll(&given, &mut Seed::new(seed).trial(1))).transpose()?;
    let axes = tables.axes.iter().filter(|axis| axis.1.values.len() > 1).filter_map(|(name, axis)| {
        let text = |label: &crate::game::Label| {
            if label.text.is_empty() { label.also.join(" ") } else { label.text.clone() }
        };
        let options = axis.values.iter().map(|label| (label.value.clone(), text(label))).collect();
        Some(AxisView {
            name: name.clone(),
            title: axis.title.clone(),
            value: entry.at().find(|at| at.0 == name)?.1.clone(),
            options,
        })
    });
    let about =
        [words::instructions(&tables).join(" "), accuracy::method(&tables), accuracy::summary(&tables)];
    let notes = entry.page.notes.iter().cloned().chain(words::key(&tables, entry.page));
    Ok(Sight {
        title: tables.title.clone(),
        about: notes.chain(about).chain(tables.assumptions.iter().cloned()).collect(),
        warnings: accuracy::too_few_trials(&tables).into_iter().collect(),
        dice: tables.dice.to_string(),
        axes: axes.collect(),
        table: html::excerpt(&tables, entry, roll).into_string(),
        rolled: roll
            .iter()
            .flat_map(|&roll| reading::numbers(entry, roll))
            .map(|number| tables.dice.show(number))
            .collect(),
        steps: roll.map(|roll| reading::steps(entry, roll)).unwrap_or_default(),
        verdict: roll.map(|roll| reading::verdict(entry, roll)),
    })
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Html,
    Json,
    Markdown,
    Csv,
    Latex,
    Text,
    Foundry12,
    Foundry13,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Export {
    format: Format,
    /// The case, for a Foundry file.
    at: Vec<(String, String)>,
}

/// Gives the file, and answers with its extension.
pub fn export(Export { format, at }: Export, context: &CallContext) -> Result<String> {
    let tables = Tables::from_json(context.text(0, Tables::FILE_LIMIT)?)?;
    let document = || words::document(&tables, PAGE_WIDTH);
    let roll_table =
        |version| Ok::<_, Error>(json::write(&foundry::roll_table(&tables, nearest(&tables, &at)?, version)));
    let (extension, text) = match format {
        Format::Html => ("html", html::booklet(&tables)),
        Format::Json => ("json", json::write(&tables)),
        Format::Markdown => ("md", markdown::document(&document())),
        Format::Csv => ("csv", csv::tables(&tables)),
        Format::Latex => ("tex", latex::document(&document())),
        Format::Text => ("txt", text::plain(&document())),
        Format::Foundry12 => ("json", roll_table(foundry::Version::V12)?),
        Format::Foundry13 => ("json", roll_table(foundry::Version::V13)?),
    };
    context.host.give(text.as_bytes());
    Ok(extension.to_owned())
}
