//! Reads tables back from their JSON, and refuses any that could not be rolled on.

use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;

use super::{Layout, Page, Row, Span, TableDice, Tables, Variant, migration};
use crate::game::MetricRole;
use crate::input::{Error, FileKind, Place, Result, Source, json_fault};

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
            let is_ours = FileKind::tagged(&source.text) == Some(FileKind::SavedTables);
            let problem = if is_ours { "these tables are damaged" } else { "these are not Sandtable tables" };
            unreadable(format!("{problem}: {cause}")).at(&Place::File(source.clone(), offset))
        };
        let VersionHeader { version, .. } = serde_json::from_str(&source.text).map_err(located)?;
        if version > Self::VERSION {
            let message = format!("{} has version {version}, from a later Sandtable", source.name);
            return Err(Error::new(message)
                .hint(format!("this one reads version {}; update Sandtable", Self::VERSION)));
        }
        let mut tables: Self = serde_json::from_str(&source.text).map_err(located)?;
        if version < Self::VERSION {
            migration::from_version_1(&mut tables);
        }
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
        let mut in_cells = page
            .metrics
            .iter()
            .filter(|metric| !metric.role.is_effect() || row.cells.contains_key(&metric.name));
        if let Some(metric) = in_cells.find(|metric| has_wrong_length(&metric.name)) {
            return Some(format!("needs {length} cells of `{}`", metric.name));
        }
        let is_missing = |name| row.variants.iter().any(|variant| !variant.effects.contains_key(name));
        if let Some(metric) = page.effect_metrics(row).find(|metric| is_missing(&metric.name)) {
            return Some(format!("lacks the effect `{}`", metric.name));
        }
        let has_extra = |variant: &Variant| {
            variant.effects.len() > page.effect_metrics(row).count() || !variant.column.is_empty()
        };
        if row.cells.len() > page.cell_metrics(row).count() || row.variants.iter().any(has_extra) {
            return Some("has a metric that its table does not list".to_owned());
        }
        let is_whole = |variant: &Variant| {
            variant.own_results.iter().all(|span| span.value.len() == row.cells.len())
                && variant.again.is_some() != variant.follow_up.is_empty()
                && self.has_valid_follow_up(page, variant)
        };
        (!row.variants.iter().all(is_whole)).then(|| "has an incomplete own result or follow-up".to_owned())
    }

    fn has_valid_follow_up(&self, page: &Page, variant: &Variant) -> bool {
        let throws = if variant.follow_up.is_empty() { 0..=0 } else { 1..=self.dice.most_follow_up_throws() };
        throws.contains(&variant.follow_up_throws)
            && variant.follow_up.iter().all(|span| span.value.len() == page.metrics.len())
    }

    fn fault_in_column(&self, page: &Page, variant: &Variant) -> Option<&'static str> {
        let Variant { column, follow_up, effects, own_results, again, .. } = variant;
        let has_every_metric = column.iter().all(|span| span.value.len() == page.metrics.len());
        let has_classic_parts = !effects.is_empty() || !own_results.is_empty() || again.is_some();
        if !has_every_metric || has_classic_parts || !self.has_valid_follow_up(page, variant) {
            return Some("does not give each of its table's metrics");
        }
        let has_every_roll = match self.unlisted_rolls(column, 1) {
            Some(0) => follow_up.is_empty(),
            Some(_) => {
                !follow_up.is_empty() && self.unlisted_rolls(follow_up, variant.follow_up_throws) == Some(0)
            }
            None => false,
        };
        (!has_every_roll).then_some("does not have each roll once, in order")
    }

    /// How many rolls of this many throws are in no span. None unless the spans are ranges of rolls, in order.
    fn unlisted_rolls(&self, spans: &[Span<Vec<i64>>], throws: usize) -> Option<usize> {
        let numbers =
            self.dice.series(throws).iter().map(|(faces, _)| self.dice.joined_number(faces)).collect_vec();
        let (mut unlisted, mut next) = (numbers.len(), 0);
        for span in spans {
            let (first, last) =
                (numbers.binary_search(&span.from).ok()?, numbers.binary_search(&span.to).ok()?);
            if first < next || last < first {
                return None;
            }
            (unlisted, next) = (unlisted - (last - first + 1), last + 1);
        }
        Some(unlisted)
    }
}
