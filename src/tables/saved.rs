//! Reads tables back from their JSON, and refuses any that could not be rolled on.

use std::sync::Arc;

use serde::Deserialize;

use super::{Roll, Row, Tables};
use crate::game::Role;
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
        if self.entries().next().is_none() || !self.metrics.iter().any(|metric| metric.role == Role::Result) {
            return Some("it holds no table".to_owned());
        }
        (1..).zip(&self.pages).find_map(|(number, page)| {
            let fault = page.rows.iter().find_map(|row| self.fault_in(row))?;
            Some(format!("a row of table {number} {fault}"))
        })
    }

    fn fault_in(&self, row: &Row) -> Option<String> {
        let reach =
            row.variants.iter().map(|variant| variant.modifier as usize).max()?.saturating_add(Roll::FACES);
        let is_short = |name| row.cells.get(name).is_none_or(|cells| cells.len() < reach);
        if let Some(metric) = self.cell_metrics().find(|metric| is_short(&metric.name)) {
            return Some(format!("needs {reach} cells of `{}`", metric.name));
        }
        let lacks = |name| row.variants.iter().any(|variant| !variant.effects.contains_key(name));
        if let Some(metric) = self.effect_metrics().find(|metric| lacks(&metric.name)) {
            return Some(format!("lacks the effect `{}`", metric.name));
        }
        let has_extra = row.cells.len() > self.cell_metrics().count()
            || row.variants.iter().any(|variant| variant.effects.len() > self.effect_metrics().count());
        has_extra.then(|| "has a metric that the file does not list".to_owned())
    }
}
