//! Finds the case that a player asks for.

use itertools::Itertools;

use super::table::Axis;
use super::{Page, Row, Tables, Variant};
use crate::game::Label;
use crate::input::{Error, Node, Result, whole_number};
use crate::scenario::Setting;
use crate::text::{fold, join, shorten};

/// One case, and where it stands.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The page's number, from 1.
    pub table: usize,
    pub page: &'a Page,
    pub row: &'a Row,
    pub variant: &'a Variant,
}

impl<'a> Entry<'a> {
    /// Its value on every axis.
    pub fn at(&self) -> impl Iterator<Item = (&'a String, &'a String)> + use<'a> {
        self.page.at.iter().chain(&self.row.at).chain(&self.variant.at)
    }

    fn value(&self, axis: &str) -> Option<&'a str> {
        [&self.page.at, &self.row.at, &self.variant.at]
            .into_iter()
            .find_map(|at| at.get(axis))
            .map(String::as_str)
    }
}

impl Tables {
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        (1..).zip(&self.pages).flat_map(|(table, page)| {
            page.rows.iter().flat_map(move |row| {
                row.variants.iter().map(move |variant| Entry { table, page, row, variant })
            })
        })
    }

    /// The one case that has these values. An axis may be left out if it has a default, or if the
    /// others leave it only one value.
    pub fn find(&self, wanted: &[Setting]) -> Result<Entry<'_>> {
        let mut entries: Vec<Entry> = self.entries().collect();
        let mut given = Vec::new();
        for Setting { key, value } in wanted {
            let axis = self.axis_named(key, value)?;
            let label = self.label_named(axis, value)?;
            let others = values_of(&entries, axis);
            entries.retain(|entry| entry.value(axis) == Some(&label.value));
            if entries.is_empty() {
                let message =
                    format!("no table has {axis}={} together with {}", label.value, join(&given, "and"));
                return Err(value
                    .error(message)
                    .hint(format!("there, {axis} can be {}", join(others, "or"))));
            }
            given.push(format!("{axis}={}", label.value));
        }
        for (name, axis) in &self.axes {
            let is_default =
                |entry: &Entry| axis.default.is_some() && entry.value(name) == axis.default.as_deref();
            if entries.iter().any(is_default) {
                entries.retain(is_default);
            }
        }
        let open = self
            .axes
            .keys()
            .map(|axis| (axis, values_of(&entries, axis)))
            .filter(|(_, values)| values.len() > 1);
        let open: Vec<_> = open.collect();
        match entries.first() {
            Some(entry) if open.is_empty() => Ok(*entry),
            _ => {
                Err(Error::new(format!("say which {} to read", join(open.iter().map(|axis| axis.0), "and")))
                    .hint(format!(
                        "add {}",
                        open.iter()
                            .map(|(axis, values)| format!("--at {axis}={}", shorten(&values.join("|"))))
                            .join(" ")
                    )))
            }
        }
    }

    fn axis_named(&self, key: &str, given: &Node) -> Result<&str> {
        let answers = |(name, axis): &(&String, &Axis)| {
            [*name, &axis.title].into_iter().chain(&axis.also).any(|name| fold(name) == fold(key))
        };
        self.axes.iter().find(answers).map(|(name, _)| name.as_str()).ok_or_else(|| {
            given
                .error(format!("these tables have no axis `{}`", shorten(key)))
                .choices(key, self.axes.keys().map(String::as_str))
        })
    }

    fn label_named(&self, axis: &str, given: &Node) -> Result<&Label> {
        let text = given.text()?;
        let labels = &self.axes[axis].values;
        let is_same = |value: &str| match (whole_number(value), whole_number(text)) {
            (Some(value), Some(given)) => value == given,
            _ => fold(value).replace('_', "") == fold(text).replace('_', ""),
        };
        labels.iter().find(|label| is_same(&label.value) || is_also(label, given)).ok_or_else(|| {
            let names =
                labels.iter().map(|label| &label.value).chain(labels.iter().flat_map(|label| &label.also));
            given
                .error(format!("these tables have no {axis} `{}`", shorten(text)))
                .choices(text, names.map(String::as_str))
        })
    }
}

fn is_also(label: &Label, given: &Node) -> bool {
    given.as_text().is_some_and(|text| label.also.iter().any(|name| fold(name) == fold(text)))
}

fn values_of<'a>(entries: &[Entry<'a>], axis: &str) -> Vec<&'a str> {
    entries.iter().filter_map(|entry| entry.value(axis)).unique().collect()
}
