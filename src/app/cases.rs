//! The app's calls for finished dice tables, which are each call's file: viewing a case, rolling on it, and
//! exporting.

use std::collections::HashSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::forms::Choices;
use super::tables::AxisView;
use super::{CallContext, field};
use crate::analysis;
use crate::game::Label;
use crate::input::{Error, FileKind, Node, Result};
use crate::report::tables::accuracy::Errors;
use crate::report::tables::{self as wording, instructions, reading, sampling};
use crate::report::{OutputKind, RenderOptions, formats, html};
use crate::tables::{TableCase, TableDice, Tables};
use crate::text::narrow;

fn open_tables(context: &CallContext) -> Result<Tables> {
    context.check_kind(0, FileKind::SavedTables)?;
    Tables::from_json(context.text(0, Tables::FILE_LIMIT)?)
}

/// The case that best matches the `wanted` values of axes. A match of an earlier one outweighs all later ones.
fn nearest_case<'a>(tables: &'a Tables, wanted: &[(String, String)]) -> Result<TableCase<'a>> {
    let mismatches = |case: &TableCase| {
        wanted.iter().map(|(axis, value)| !case.at().contains(&(axis, value))).collect_vec()
    };
    tables.cases().min_by_key(mismatches).ok_or_else(|| Error::new("these tables are empty"))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CaseRequest {
    /// Values of axes, the most important first.
    at: Vec<(String, String)>,
    /// None to view the case without rolling.
    seed: Option<u64>,
    /// The player's own rolls, as typed. Empty for none.
    dice: String,
}

/// One case of the tables, and any roll on it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CaseView {
    title: String,
    /// How to read the tables, and how accurate they are.
    about: Vec<String>,
    /// What the player should see at once.
    warnings: Vec<String>,
    dice: String,
    axes: Vec<AxisView>,
    /// The title and the value of each of the case's axes that is not among `axes`.
    fixed: Vec<(String, String)>,
    /// As HTML.
    table: String,
    rolled: Vec<String>,
    steps: Vec<String>,
    verdict: Option<String>,
    /// The name and label of each format that tables can be exported in.
    formats: Choices,
}

pub fn look(request: CaseRequest, context: &CallContext) -> Result<CaseView> {
    let tables = open_tables(context)?;
    let case = nearest_case(&tables, &request.at)?;
    let own_dice = own_dice(&request.dice, tables.dice);
    let typed = request.seed.map(|seed| analysis::roll_on(case, &own_dice, seed)).transpose()?;
    let roll = typed.as_ref().map(|typed| typed.roll);
    let rolled_numbers = roll.into_iter().flat_map(|roll| reading::numbers(case, roll));
    let mut steps = Vec::from_iter(typed.and_then(|typed| reading::own_dice_note(case, &typed)));
    steps.extend(roll.into_iter().flat_map(|roll| reading::steps(case, roll)));

    let errors = Errors::of_case(&tables, case);
    let mut about = instructions::numbered(&tables);
    about.extend(wording::key(&tables, case.page));
    about.push(sampling::method(&tables));
    about.extend(errors.figures().into_iter().map(|figure| figure.sentence));
    let mut warnings = case.page.notes.clone();
    match tables.is_from_files() {
        true => warnings.extend_from_slice(&tables.assumptions),
        false => about.extend_from_slice(&tables.assumptions),
    }
    warnings.extend(errors.omission());
    warnings.extend(sampling::too_few_trials(&tables));

    // The list is sent with this call, and not with the catalog, to keep the renderers out of the first download.
    let formats = formats::supporting(&[OutputKind::Tables]);
    Ok(CaseView {
        title: tables.title.clone(),
        about,
        warnings,
        dice: tables.dice.to_string(),
        axes: axis_views(&tables, case),
        fixed: fixed_axes(&tables, case),
        table: html::excerpt(&tables, case, roll),
        rolled: rolled_numbers.map(|number| tables.dice.show(number)).collect(),
        steps,
        verdict: roll.map(|roll| reading::verdict(case, roll)),
        formats: formats.map(|format| (format.name.to_owned(), format.label.to_owned())).collect(),
    })
}

/// The rolls between the commas. A lone digit is a whole d100, so 7 is 07, though the command takes it as the tens.
pub fn own_dice(typed: &str, dice: TableDice) -> Vec<Node> {
    match narrow(typed).trim() {
        "" => Vec::new(),
        digit if dice == TableDice::D100 && matches!(digit.as_bytes(), [b'0'..=b'9']) => {
            vec![field("dice", &format!("0{digit}"))]
        }
        rolls => rolls.split([',', ';']).map(|roll| field("dice", roll)).collect(),
    }
}

fn label_text(label: &Label) -> String {
    if label.text.is_empty() { label.also.join(" ") } else { label.text.clone() }
}

/// The case's axes that have other values to choose from.
fn axis_views(tables: &Tables, case: TableCase) -> Vec<AxisView> {
    let available = available_values(tables, case);
    let mut views = Vec::new();
    for (name, axis) in tables.axes.iter().filter(|(_, axis)| axis.values.len() > 1) {
        let Some(value) = case.value(name) else { continue };
        let values = axis.values.iter().map(|label| &label.value);
        views.push(AxisView {
            name: name.clone(),
            title: axis.title.clone(),
            value: value.to_owned(),
            options: axis.values.iter().map(|label| (label.value.clone(), label_text(label))).collect(),
            unavailable: values.filter(|&value| !available.contains(&(name, value))).cloned().collect(),
        });
    }
    views
}

/// Each axis and value that can be chosen without changing the case's value on another axis.
fn available_values<'a>(tables: &'a Tables, case: TableCase<'a>) -> HashSet<(&'a String, &'a String)> {
    let differs = |(axis, value): &(&String, &String)| case.value(axis).is_some_and(|own| own != *value);
    let one_change_away = tables.cases().filter_map(|other| other.at().filter(differs).exactly_one().ok());
    one_change_away.chain(case.at()).collect()
}

/// The title and value of each of the case's axes that has only one value.
fn fixed_axes(tables: &Tables, case: TableCase) -> Vec<(String, String)> {
    let mut fixed = Vec::new();
    for (name, axis) in &tables.axes {
        if let [label] = &axis.values[..]
            && case.value(name).is_some()
        {
            let text = label_text(label);
            fixed.push((axis.title.clone(), wording::without_title(&text, &axis.title).to_owned()));
        }
    }
    fixed
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExportRequest {
    /// A name from `CaseView.formats`.
    format: String,
    /// The case, for a format whose files hold only one.
    at: Vec<(String, String)>,
}

/// Gives the host the file, and answers with its extension.
pub fn export(request: ExportRequest, context: &CallContext) -> Result<String> {
    let unknown = || Error::new(format!("there is no format `{}`", request.format));
    let format = formats::named(&request.format).ok_or_else(unknown)?;
    let tables = open_tables(context)?;
    let case = format.has_one_case_per_file().then(|| nearest_case(&tables, &request.at)).transpose()?;
    context.host.give(format.render_tables(&tables, case, RenderOptions::default())?.as_bytes());
    Ok(format.extension.to_owned())
}
