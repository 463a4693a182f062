//! The app's calls for dice tables: making them, and then viewing, rolling on and exporting them.
//! Finished tables are passed to each call as its file.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::forms::Choices;
use super::{CallContext, field};
use crate::analysis::{self, BookletChanges};
use crate::game::Label;
use crate::input::{Error, FileKind, Node, Result, argument};
use crate::interop::trials::{self, ColumnChoices};
use crate::odds::Progress;
use crate::report::tables::{self as wording, accuracy, instructions, reading, sampling};
use crate::report::{OutputKind, RenderOptions, formats, html, json};
use crate::scenario::{Setting, Variation};
use crate::tables::{Booklet, Plan, TableCase, TableStyle, Tables};

/// What tables are made from.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum TablesOrigin {
    /// A bundled booklet.
    Booklet {
        name: String,
    },
    Setup {
        setup: Value,
    },
    /// The call's files: a booklet, a scenario or a script, or else files of trials.
    Files,
}

/// What can be chosen before tables are made.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableChoices {
    /// A booklet's axes that have several values.
    axes: Vec<AxisView>,
    /// The columns of the first file of trials.
    columns: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AxisView {
    name: String,
    title: String,
    value: String,
    options: Choices,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TablesRequest {
    origin: TablesOrigin,
    /// The layout, the dice and the budget are each empty for the default.
    layout: String,
    dice: String,
    budget: String,
    trials: u64,
    /// A case is left out if it has another value on one of these axes.
    only: BTreeMap<String, String>,
    /// Each as `KEY=A,B`.
    vary: Vec<String>,
    /// This and the rest are about the columns of files of trials.
    axes: Vec<String>,
    ignore: Vec<String>,
    results: Vec<String>,
    words: Vec<String>,
    weight: Option<String>,
    round: bool,
}

/// `None` for files of trials.
fn open_booklet(origin: &TablesOrigin, context: &CallContext) -> Result<Option<Booklet>> {
    match origin {
        TablesOrigin::Booklet { name } => Booklet::open(name, context).map(Some),
        TablesOrigin::Setup { setup } => {
            Booklet::read(&Node::from_json("the set-up", "", setup), context).map(Some)
        }
        TablesOrigin::Files => {
            let first_of = |kind| context.files.iter().find(|file| FileKind::named(&file.name) == Some(kind));
            let booklet = first_of(FileKind::Keys).or_else(|| first_of(FileKind::Script));
            booklet.map(|file| Booklet::open(&file.name, context)).transpose()
        }
    }
}

pub fn survey(origin: TablesOrigin, context: &CallContext) -> Result<TableChoices> {
    let Some(booklet) = open_booklet(&origin, context)? else {
        let file = context.files.first().ok_or_else(|| Error::new("choose a file first"))?;
        context.check_kind(0, FileKind::Trials)?;
        return Ok(TableChoices {
            axes: Vec::new(),
            columns: trials::columns(&file.name, context.stream(0))?,
        });
    };
    let mut axes = Vec::new();
    for (name, axis) in Plan::survey_axes(&booklet, context)? {
        let has_choice = axis.values.len() > 1;
        let labelled = axis.values.into_iter().filter(|label| !label.text.is_empty());
        let options: Choices = labelled.map(|label| (label.value, label.text)).collect();
        if has_choice && !options.is_empty() {
            axes.push(AxisView { name, title: axis.title, value: String::new(), options });
        }
    }
    Ok(TableChoices { axes, columns: Vec::new() })
}

impl TablesRequest {
    fn style(&self) -> Result<TableStyle> {
        let mut style = TableStyle::default();
        for (key, text) in [("layout", &self.layout), ("dice", &self.dice), ("budget", &self.budget)] {
            if !text.trim().is_empty() {
                style.set(&field(key, text))?;
            }
        }
        Ok(style)
    }

    fn column_choices(&self) -> ColumnChoices {
        let fields = |key, names: &[String]| names.iter().map(|name| field(key, name)).collect();
        ColumnChoices {
            axes: fields("axes", &self.axes),
            ignored: fields("ignore", &self.ignore),
            results: fields("results", &self.results),
            words: fields("words", &self.words),
            weight: self.weight.as_ref().map(|column| field("weight", column)),
            rounds: self.round,
        }
    }
}

/// Makes tables, and gives the host their JSON file.
pub fn build(request: TablesRequest, context: &CallContext) -> Result<()> {
    let style = request.style()?;
    let tables = if let Some(booklet) = open_booklet(&request.origin, context)? {
        let changes = BookletChanges {
            variations: request.vary.iter().map(|typed| Variation::parse("", typed)).try_collect()?,
            style,
            only: request
                .only
                .iter()
                .map(|(axis, value)| Setting { key: axis.clone(), value: field(axis, value) })
                .collect(),
            ..BookletChanges::default()
        };
        let booklet = changes.apply(booklet, context)?;
        Plan::new(&booklet, context)?.compile(context.sampler(Booklet::DEFAULT_SEED), request.trials)?
    } else {
        // Progress is counted in bytes read.
        context.expect(context.files.iter().map(|file| file.size).sum());
        let names = context.files.iter().map(|file| file.name.as_str()).collect_vec();
        let trials =
            analysis::read_trials(&names, |index| Ok(context.stream(index)), request.column_choices())?;
        trials.tables(&style, &[])?
    };
    context.host.give(json::to_line(&tables).as_bytes());
    Ok(())
}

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
    /// The player's own rolls.
    dice: Vec<String>,
}

/// One case of the tables, and any roll on it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CaseView {
    title: String,
    /// How to read the tables, and how accurate they are.
    about: Vec<String>,
    warnings: Vec<String>,
    dice: String,
    axes: Vec<AxisView>,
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
    let own_dice = request.dice.iter().map(|die| argument("dice", "die", die)).collect_vec();
    let roll = request.seed.map(|seed| analysis::roll_on(case, &own_dice, seed)).transpose()?;
    let rolled_numbers = roll.into_iter().flat_map(|roll| reading::numbers(case, roll));

    let mut about = case.page.notes.clone();
    about.extend(instructions::numbered(&tables));
    about.extend(wording::key(&tables, case.page));
    about.push(sampling::method(&tables));
    about
        .extend(accuracy::Errors::of_case(&tables, case).figures().into_iter().map(|figure| figure.sentence));
    about.extend(tables.assumptions.iter().cloned());

    // The list is sent with this call, and not with the catalog, to keep the renderers out of the first download.
    let formats = formats::supporting(&[OutputKind::Tables]);
    Ok(CaseView {
        title: tables.title.clone(),
        about,
        warnings: sampling::too_few_trials(&tables).into_iter().collect(),
        dice: tables.dice.to_string(),
        axes: axis_views(&tables, case),
        table: html::excerpt(&tables, case, roll),
        rolled: rolled_numbers.map(|number| tables.dice.show(number)).collect(),
        steps: roll.map(|roll| reading::steps(case, roll)).unwrap_or_default(),
        verdict: roll.map(|roll| reading::verdict(case, roll)),
        formats: formats.map(|format| (format.name.to_owned(), format.label.to_owned())).collect(),
    })
}

/// The case's axes that have other values to choose from.
fn axis_views(tables: &Tables, case: TableCase) -> Vec<AxisView> {
    let option = |label: &Label| {
        let text = if label.text.is_empty() { label.also.join(" ") } else { label.text.clone() };
        (label.value.clone(), text)
    };
    let mut views = Vec::new();
    for (name, axis) in &tables.axes {
        if axis.values.len() > 1
            && let Some((_, value)) = case.at().find(|&(own_axis, _)| own_axis == name)
        {
            let options = axis.values.iter().map(option).collect();
            views.push(AxisView {
                name: name.clone(),
                title: axis.title.clone(),
                value: value.clone(),
                options,
            });
        }
    }
    views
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
