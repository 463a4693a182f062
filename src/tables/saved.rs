//! Reads tables back from their JSON, and refuses any that could not be rolled on.

use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;

use super::{Layout, Page, Row, Span, TableDice, Tables, Variant};
use crate::game::MetricRole;
use crate::input::{Error, Place, Result, Source, json_fault};

/// The error for a file that is not tables, or is damaged.
fn unreadable(message: String) -> Error {
    Error::new(message)
        .hint("use tables that Sandtable has saved as JSON")
        .command_hint("`roll` reads the file that `sandtable tables BOOKLET -o FILE.json` writes")
}

impl Tables {
    /// The most bytes in a file of tables.
    pub const FILE_LIMIT: usize = 512 << 20;

    pub fn from_json(source: Source) -> Result<Self> {
        /// Read first, so that a later version is reported as that, and not as having unknown keys.
        #[derive(Deserialize)]
        struct VersionHeader {
            version: u32,
            #[serde(rename = "layout")]
            _layout: serde::de::IgnoredAny,
        }

        let source = Arc::new(source);
        let located = |error: serde_json::Error| {
            let (cause, offset) = json_fault(&source.text, &error);
            unreadable(format!("these are not Sandtable tables: {cause}"))
                .at(&Place::File(source.clone(), offset))
        };
        let VersionHeader { version, .. } = serde_json::from_str(&source.text).map_err(located)?;
        if version > Self::VERSION {
            let message = format!("{} has version {version}, from a later Sandtable", source.name);
            return Err(Error::new(message)
                .hint(format!("this one reads version {}; update Sandtable", Self::VERSION)));
        }
        let tables: Self = serde_json::from_str(&source.text).map_err(located)?;
        match tables.fault() {
            Some(fault) => Err(unreadable(format!("{} is damaged: {fault}", source.name))),
            None => Ok(tables),
        }
    }

    /// What is wrong with the tables, if anything.
    fn fault(&self) -> Option<String> {
        if self.format != Self::FORMAT
            || self.pages.is_empty()
            || (self.layout == Layout::Percentile) != (self.dice == TableDice::D100)
        {
            return Some("it holds no table".to_owned());
        }
        (1..).zip(&self.pages).find_map(|(number, page)| self.fault_in_page(number, page))
    }

    fn fault_in_page(&self, number: usize, page: &Page) -> Option<String> {
        let count_with_role = |role| page.metrics.iter().filter(|metric| metric.role == role).count();
        let has_valid_metrics = count_with_role(MetricRole::Result) == 1
            && count_with_role(MetricRole::Omitted) == 0
            && page.metrics.iter().map(|metric| &metric.name).all_unique();
        let has_rows = !page.rows.is_empty() && page.rows.iter().all(|row| !row.variants.is_empty());
        if !has_valid_metrics || !has_rows {
            return Some(format!("table {number} lacks its result or its rows"));
        }
        let fault = page.rows.iter().find_map(|row| match self.layout {
            Layout::Classic => self.fault_in_cells(page, row),
            _ if !row.cells.is_empty() => Some("has the cells of another layout".to_owned()),
            _ => {
                row.variants.iter().find_map(|variant| self.fault_in_column(page, variant)).map(str::to_owned)
            }
        })?;
        Some(format!("a row of table {number} {fault}"))
    }

    fn fault_in_cells(&self, page: &Page, row: &Row) -> Option<String> {
        let highest_modifier = row.variants.iter().map(|variant| variant.modifier as usize).max()?;
        let length = highest_modifier.saturating_add(self.dice.faces());
        let has_wrong_length = |name| row.cells.get(name).is_none_or(|cells| cells.len() != length);
        if let Some(metric) = page.cell_metrics().find(|metric| has_wrong_length(&metric.name)) {
            return Some(format!("needs {length} cells of `{}`", metric.name));
        }
        let is_missing = |name| row.variants.iter().any(|variant| !variant.effects.contains_key(name));
        if let Some(metric) = page.effect_metrics().find(|metric| is_missing(&metric.name)) {
            return Some(format!("lacks the effect `{}`", metric.name));
        }
        let has_extra = |variant: &Variant| {
            variant.effects.len() > page.effect_metrics().count()
                || !variant.column.is_empty()
                || !variant.follow_up.is_empty()
        };
        (row.cells.len() > page.cell_metrics().count() || row.variants.iter().any(has_extra))
            .then(|| "has a metric that its table does not list".to_owned())
    }

    fn fault_in_column(&self, page: &Page, variant: &Variant) -> Option<&'static str> {
        let Variant { column, follow_up, effects, .. } = variant;
        let has_every_roll = match column.first() {
            Some(first) if !follow_up.is_empty() => {
                self.layout == Layout::Percentile
                    && self.lists_each_roll(column, first.from)
                    && self.lists_each_roll(follow_up, 0)
            }
            _ => self.lists_each_roll(column, 0),
        };
        if !has_every_roll {
            return Some("does not have each roll once, in order");
        }
        let has_every_metric =
            column.iter().chain(follow_up).all(|span| span.value.len() == page.metrics.len());
        if !has_every_metric || !effects.is_empty() {
            return Some("does not give each of its table's metrics");
        }
        None
    }

    /// Whether the spans list each roll from `lowest` up exactly once, in order.
    fn lists_each_roll(&self, spans: &[Span<Vec<i64>>], lowest: u32) -> bool {
        let mut listed = Vec::new();
        for span in spans {
            match (self.dice.face(span.from), self.dice.face(span.to)) {
                (Some(first), Some(last)) if first <= last => listed.extend(first..=last),
                _ => return false,
            }
        }
        (0..self.dice.faces()).filter(|&face| self.dice.number(face) >= lowest).eq(listed)
    }
}
