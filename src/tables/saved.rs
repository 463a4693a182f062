//! Reads tables back from their JSON, and refuses any that could not be rolled on.

use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;

use super::{Layout, Page, Row, Span, TableDice, Tables, Variant};
use crate::game::MetricRole;
use crate::input::{Error, Place, Result, Source, json_fault};

const REMAKE: &str = "`roll` reads the file that `sandtable tables BOOKLET -o FILE.json` writes";

impl Tables {
    /// The most bytes in a file of tables.
    pub const FILE_LIMIT: usize = 512 << 20;

    pub fn from_json(source: Source) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
            #[serde(rename = "layout")]
            _layout: serde::de::IgnoredAny,
        }

        let source = Arc::new(source);
        let located = |error: serde_json::Error| {
            let (cause, offset) = json_fault(&source.text, &error);
            Error::new(format!("these are not Sandtable tables: {cause}"))
                .at(&Place::File(source.clone(), offset))
                .hint(REMAKE)
        };
        let Header { version, .. } = serde_json::from_str(&source.text).map_err(located)?;
        if version > Self::VERSION {
            let message = format!("{} has version {version}, from a later Sandtable", source.name);
            return Err(Error::new(message)
                .hint(format!("this one reads version {}; update Sandtable", Self::VERSION)));
        }
        let tables: Self = serde_json::from_str(&source.text).map_err(located)?;
        match tables.fault() {
            Some(fault) => Err(Error::new(format!("{} is damaged: {fault}", source.name)).hint(REMAKE)),
            None => Ok(tables),
        }
    }

    fn fault(&self) -> Option<String> {
        if self.format != Self::FORMAT
            || self.pages.is_empty()
            || (self.layout == Layout::Percentile) != (self.dice == TableDice::D100)
        {
            return Some("it holds no table".to_owned());
        }
        (1..).zip(&self.pages).find_map(|(number, page)| {
            let results = page.metrics.iter().filter(|metric| metric.role == MetricRole::Result).count();
            let is_cast = page.metrics.iter().all(|metric| metric.role != MetricRole::Omitted)
                && page.metrics.iter().map(|metric| &metric.name).all_unique();
            if results != 1
                || !is_cast
                || page.rows.is_empty()
                || page.rows.iter().any(|row| row.variants.is_empty())
            {
                return Some(format!("table {number} lacks its result or its rows"));
            }
            let fault = page.rows.iter().find_map(|row| match self.layout {
                Layout::Classic => self.fault_in_cells(page, row),
                _ if !row.cells.is_empty() => Some("has the cells of another layout".to_owned()),
                _ => row
                    .variants
                    .iter()
                    .find_map(|variant| self.fault_in_column(page, variant))
                    .map(str::to_owned),
            })?;
            Some(format!("a row of table {number} {fault}"))
        })
    }

    fn fault_in_cells(&self, page: &Page, row: &Row) -> Option<String> {
        let reach = row
            .variants
            .iter()
            .map(|variant| variant.modifier as usize)
            .max()?
            .saturating_add(self.dice.faces());
        let is_off = |name| row.cells.get(name).is_none_or(|cells| cells.len() != reach);
        if let Some(metric) = page.cell_metrics().find(|metric| is_off(&metric.name)) {
            return Some(format!("needs {reach} cells of `{}`", metric.name));
        }
        let lacks = |name| row.variants.iter().any(|variant| !variant.effects.contains_key(name));
        if let Some(metric) = page.effect_metrics().find(|metric| lacks(&metric.name)) {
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
        let covers = |spans: &[Span<Vec<i64>>], from: u32| {
            let numbers =
                (0..self.dice.faces()).map(|face| self.dice.number(face)).filter(|&number| number >= from);
            let listed = spans.iter().map(|span| {
                Some(self.dice.face(span.from)?..=self.dice.face(span.to).filter(|_| span.from <= span.to)?)
            });
            listed.collect::<Option<Vec<_>>>().is_some_and(|faces| {
                faces.into_iter().flatten().map(|face| self.dice.number(face)).eq(numbers)
            })
        };
        let is_whole = match column.first() {
            Some(first) if !follow_up.is_empty() => {
                self.layout == Layout::Percentile && covers(column, first.from) && covers(follow_up, 0)
            }
            _ => covers(column, 0),
        };
        if !is_whole {
            return Some("does not have each roll once, in order");
        }
        (!effects.is_empty()
            || column.iter().chain(follow_up).any(|span| span.value.len() != page.metrics.len()))
        .then_some("does not give each of its table's metrics")
    }
}
