//! Finds the case that a player asks for, by its values on the axes.

use indexmap::IndexMap;
use itertools::Itertools;

use super::table::{Axis, AxisValues};
use super::{Page, PageCard, Row, TableDice, TableReader, Tables, Variant};
use crate::game::Label;
use crate::input::{Error, Result, whole_number};
use crate::scenario::Setting;
use crate::text::{fold, join, shorten};

/// One case, with the page and row that it is on.
#[derive(Clone, Copy)]
pub struct TableCase<'a> {
    /// The page's number, from 1.
    pub table: usize,
    pub dice: TableDice,
    pub page: &'a Page,
    pub row: &'a Row,
    pub variant: &'a Variant,
}

impl<'a> TableCase<'a> {
    /// Its value on every axis.
    pub fn at(&self) -> impl Iterator<Item = (&'a String, &'a String)> + use<'a> {
        self.page.at.iter().chain(&self.row.at).chain(&self.variant.at)
    }

    /// Those of its page's cards that are for this case.
    pub fn cards(self) -> impl Iterator<Item = &'a PageCard> {
        let has_value = move |AxisValues { axis, values }: &AxisValues| {
            values.iter().any(|value| self.value(axis) == Some(value))
        };
        self.page.cards.iter().filter(move |card| card.only.as_ref().is_none_or(has_value))
    }

    pub fn reader(&self) -> TableReader<'a> {
        TableReader { dice: self.dice, metrics: &self.page.metrics, row: self.row, variant: self.variant }
    }

    pub fn value(&self, axis: &str) -> Option<&'a str> {
        [&self.page.at, &self.row.at, &self.variant.at]
            .into_iter()
            .find_map(|at| at.get(axis))
            .map(String::as_str)
    }
}

impl Tables {
    /// Every case, in the order of the tables.
    pub fn cases(&self) -> impl Iterator<Item = TableCase<'_>> {
        let dice = self.dice;
        (1..).zip(&self.pages).flat_map(move |(table, page)| {
            page.rows.iter().flat_map(move |row| {
                row.variants.iter().map(move |variant| TableCase { table, dice, page, row, variant })
            })
        })
    }

    /// The cases of [`Self::printed_pages`].
    pub fn printed_cases(&self) -> impl Iterator<Item = TableCase<'_>> {
        let printed = self.printed_pages().map(|(number, _)| number).collect_vec();
        self.cases().filter(move |case| printed.binary_search(&case.table).is_ok())
    }

    /// The one case that has these values. An axis may be left out if it has a default, or if the
    /// others leave it only one value.
    pub fn find(&self, wanted: &[Setting]) -> Result<TableCase<'_>> {
        let mut cases: Vec<TableCase> = self.cases().collect();
        let mut given = Vec::new();
        for setting in wanted {
            let (axis, label) = resolve(&self.axes, setting)?;
            let possible = values_on(axis, &cases);
            cases.retain(|case| case.value(axis) == Some(&label.value));
            if cases.is_empty() {
                let message =
                    format!("no table has {axis}={} together with {}", label.value, join(&given, "and"));
                return Err(setting
                    .value
                    .error(message)
                    .hint(format!("there, {axis} can be {}", join(possible, "or"))));
            }
            given.push(format!("{axis}={}", label.value));
        }
        for (name, axis) in &self.axes {
            let has_default =
                |case: &TableCase| axis.default.is_some() && case.value(name) == axis.default.as_deref();
            if cases.iter().any(has_default) {
                cases.retain(has_default);
            }
        }
        self.only_case(&cases)
    }

    /// The first of `cases`, unless they still differ on some of its axes.
    fn only_case<'a>(&self, cases: &[TableCase<'a>]) -> Result<TableCase<'a>> {
        let first = *cases.first().ok_or_else(|| Error::new("these tables are empty"))?;
        let (mut undecided, mut choices) = (Vec::new(), Vec::new());
        for axis in self.axes.keys().filter(|axis| first.value(axis).is_some()) {
            let values = values_on(axis, cases);
            if values.len() > 1 {
                undecided.push(axis);
                choices.push(format!("{axis}={}", shorten(&values.join("|"))));
            }
        }
        if undecided.is_empty() {
            return Ok(first);
        }
        Err(Error::new(format!("say which {} to read", join(undecided, "and")))
            .hint(format!("choose {}", join(&choices, "and")))
            .command_hint(format!("add --at {}", choices.join(" --at "))))
    }
}

/// The name of the axis that a setting means, and its value there.
pub(super) fn resolve<'a>(
    axes: &'a IndexMap<String, Axis>,
    Setting { key, value }: &Setting,
) -> Result<(&'a str, &'a Label)> {
    let is_match = |(name, axis): &(&String, &Axis)| {
        [*name, &axis.title].into_iter().chain(&axis.also).any(|name| fold(name) == fold(key))
    };
    let (name, axis) = axes.iter().find(is_match).ok_or_else(|| {
        let error = value.error(format!("these tables have no axis `{}`", shorten(key)));
        error.choices(key, axes.keys().map(String::as_str))
    })?;
    let text = value.text()?;
    let label = axis.label_for(text).ok_or_else(|| {
        let values = axis.values.iter().map(|label| &label.value);
        let other_names = axis.values.iter().flat_map(|label| &label.also);
        let error = value.error(format!("these tables have no {name} `{}`", shorten(text)));
        error.choices(text, values.chain(other_names).map(String::as_str))
    })?;
    Ok((name, label))
}

impl Axis {
    /// The value that was typed: exactly, or in another case, or else the only loose match.
    pub(super) fn label_for(&self, text: &str) -> Option<&Label> {
        let labels = || self.values.iter();
        labels()
            .find(|label| label.value == text)
            .or_else(|| labels().find(|label| label.value.eq_ignore_ascii_case(text)))
            .or_else(|| labels().filter(|label| is_loose_match(label, text)).exactly_one().ok())
    }
}

/// Whether `text` is the same number as the label, the same apart from punctuation, or another of its names.
fn is_loose_match(label: &Label, text: &str) -> bool {
    let is_same_value = match (whole_number(&label.value), whole_number(text)) {
        (Some(value), Some(typed)) => value == typed,
        _ => fold(&label.value).replace('_', "") == fold(text).replace('_', ""),
    };
    is_same_value || label.also.iter().any(|name| fold(name) == fold(text))
}

/// The different values that these cases have on an axis.
fn values_on<'a>(axis: &str, cases: &[TableCase<'a>]) -> Vec<&'a str> {
    cases.iter().filter_map(|case| case.value(axis)).unique().collect()
}
