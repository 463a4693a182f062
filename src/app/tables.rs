//! The app's calls for making dice tables.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::forms::Choices;
use super::typed_settings::{self, Vocabulary};
use super::{CallContext, field, setups};
use crate::analysis::{self, BookletChanges};
use crate::input::{Error, FileKind, Node, Result};
use crate::interop::trials::{self, ColumnChoices};
use crate::odds::Progress;
use crate::report::json;
use crate::scenario::{Setting, Variation};
use crate::tables::{Booklet, Plan, TableStyle, Tables};
use crate::text::capital;

const VARY: &str = "vary";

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
    pub name: String,
    pub title: String,
    pub value: String,
    pub options: Choices,
    /// The values for which there is no case, with the other axes as they stand.
    pub unavailable: Vec<String>,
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
    /// Any number of `KEY=A,B`, as typed.
    vary: String,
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
            // The path keeps a script's input `dice` apart from the tables' own field.
            Booklet::read(&Node::from_json("the set-up", "setup", setup), context).map(Some)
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
            axes.push(AxisView {
                name,
                title: axis.title,
                value: String::new(),
                options,
                unavailable: Vec::new(),
            });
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

    /// Each `KEY=A,B` of the field.
    fn typed_variations(&self, context: &CallContext) -> Result<Vec<String>> {
        let mut vocabulary = Vocabulary::default();
        if let TablesOrigin::Setup { setup } = &self.origin
            && let Ok(scenario) = setups::scenario(setup, context)
        {
            vocabulary.add_keys(&scenario.kind.keys);
            for input in scenario.game.inputs() {
                vocabulary.add_keys(std::slice::from_ref(&input.key));
            }
        }
        typed_settings::split(&self.vary, &vocabulary).map_err(|error| error.app_field(VARY))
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
        let variations = request.typed_variations(context)?;
        let in_its_field = |error: Error| match error.argument() {
            Some(typed) if variations.iter().any(|variation| variation == typed) => error.app_field(VARY),
            _ => error,
        };
        from_booklet(booklet, &request, &variations, style, context).map_err(in_its_field)?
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

fn from_booklet(
    booklet: Booklet,
    request: &TablesRequest,
    variations: &[String],
    style: TableStyle,
    context: &CallContext,
) -> Result<Tables> {
    let only =
        request.only.iter().map(|(axis, value)| Setting { key: axis.clone(), value: field(axis, value) });
    let changes = BookletChanges {
        variations: variations.iter().map(|typed| Variation::parse("", typed)).try_collect()?,
        style,
        only: only.collect(),
        ..BookletChanges::default()
    };
    let booklet = changes.apply(booklet, context)?;
    let plan = Plan::new(&booklet, context)?;
    let mut tables = plan.compile(context.sampler(Booklet::DEFAULT_SEED), request.trials)?;
    // The app keeps only the tables, so they must say which of the player's own cases they lack.
    if !variations.is_empty() {
        for page in &mut tables.pages {
            page.notes.extend(plan.notes.iter().map(|note| format!("{}.", capital(note))));
        }
    }
    Ok(tables)
}
