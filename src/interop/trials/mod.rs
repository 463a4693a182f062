//! Trials that any simulator has written as CSV, one to a row. They are streamed, so memory grows
//! with the number of cases and not with the rows.

mod cell;
mod column;
mod ledger;
mod original;
mod recorded;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::io::Read;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::game::Label;
use crate::input::{Error, Node, Result};
use crate::scenario::Variation;
use crate::text::{fold, join, shorten, thousands};
use column::Column;
use ledger::Ledger;
pub use recorded::RecordedTrials;
use sheet::Sheet;

/// What the user says of the columns.
#[derive(Default)]
pub struct ColumnChoices {
    /// Those that tell cases apart.
    pub axes: Vec<Node>,
    pub ignored: Vec<Node>,
    pub rounds: bool,
}

/// Files that are being read.
pub struct CsvImport {
    choices: ColumnChoices,
    /// Whether each file is a case of its own, failing any other axis.
    by_file: bool,
    files: Vec<String>,
    columns: Vec<Column>,
    /// By their values on the axes.
    cases: IndexMap<Vec<String>, (IndexMap<String, Label>, Ledger)>,
    is_original: bool,
    notes: Vec<String>,
}

impl CsvImport {
    pub fn new(choices: ColumnChoices, files: usize) -> Self {
        let by_file = files > 1 && choices.axes.is_empty();
        Self {
            choices,
            by_file,
            files: Vec::new(),
            columns: Vec::new(),
            cases: IndexMap::new(),
            is_original: false,
            notes: Vec::new(),
        }
    }

    pub fn read(&mut self, name: &str, bytes: impl Read) -> Result<()> {
        let mut sheet = Sheet::open(name, bytes)?;
        let own = original::headings(&sheet.headings);
        let headings = own.clone().unwrap_or_else(|| sheet.headings.clone());
        let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let stem = file.rsplit_once('.').map_or(file, |parts| parts.0);
        let mut labels = IndexMap::new();
        if own.is_some() {
            self.is_original = true;
            labels = original::labels(name, stem, self.by_file, &mut self.notes)?;
        } else if self.by_file {
            let is_taken = self.cases.keys().any(|key| key[0] == stem.to_lowercase());
            let called = if is_taken { name } else { stem };
            labels.insert("file".to_owned(), Label::new(called, called));
        }
        let axes = places(&self.choices.axes, &headings, name)?;
        let places = self.metric_places(name, &headings, &axes)?;
        self.files.push(name.to_owned());

        // Rows of one case tend to come together, and their axes to be spelled alike.
        let (mut known, mut key, mut last) =
            (HashMap::<Vec<u8>, usize>::new(), Vec::new(), None::<(Vec<u8>, usize)>);
        let (mut outcome, mut rows) = (vec![0; places.len()], 0_u64);
        while sheet.advance()? {
            key.clear();
            for &axis in &axes {
                key.extend(sheet.cell(axis));
                key.push(0xff);
            }
            let case = match last
                .as_ref()
                .filter(|last| last.0 == key)
                .map(|last| last.1)
                .or_else(|| known.get(&key).copied())
            {
                Some(case) => case,
                None => self.case(&sheet, &axes, &labels)?,
            };
            if last.as_ref().is_none_or(|last| last.0 != key) {
                known.entry(key.clone()).or_insert(case);
                last = Some((key.clone(), case));
            }
            for ((column, &place), value) in self.columns.iter_mut().zip(&places).zip(&mut outcome) {
                *value = column.read(&sheet, place, self.choices.rounds)?;
            }
            let cases = self.cases.len();
            self.cases[case].1.add(&outcome, cases, |column| self.columns[column].note_a_new_value());
            rows += 1;
        }
        match rows {
            0 => {
                Err(Error::new(format!("{name} has a header, and no trials"))
                    .hint("give a row for each trial"))
            }
            _ => Ok(()),
        }
    }

    /// Where this file has each metric. The first file says what they are.
    fn metric_places(&mut self, name: &str, headings: &[String], axes: &[usize]) -> Result<Vec<usize>> {
        let ignored = places(&self.choices.ignored, headings, name)?;
        let is_metric =
            |place: &usize| !headings[*place].is_empty() && !axes.contains(place) && !ignored.contains(place);
        let own: IndexMap<String, usize> =
            (0..headings.len()).filter(is_metric).map(|place| (fold(&headings[place]), place)).collect();
        if self.files.is_empty() {
            self.columns = own.values().map(|&place| Column::new(&headings[place])).collect();
        }
        if own.is_empty() {
            return Err(Error::new(format!("{name} has no column of results"))
                .hint("leave at least one that is not an axis, and not ignored"));
        }
        let first = self.columns.iter().map(|column| &column.name);
        let odd = own
            .keys()
            .filter(|name| !first.clone().contains(name))
            .chain(first.clone().filter(|name| !own.contains_key(*name)))
            .collect_vec();
        match odd.is_empty() {
            true => Ok(first.map(|name| own[name]).collect()),
            false => Err(Error::new(format!(
                "only one of {} and {name} has {}",
                self.files[0],
                shorten(&join(odd, "and"))
            ))
            .hint("give every file the same columns")),
        }
    }

    /// The case of the row that the sheet is at, which may be a new one.
    fn case(
        &mut self,
        sheet: &Sheet<impl Read>,
        axes: &[usize],
        of_the_file: &IndexMap<String, Label>,
    ) -> Result<usize> {
        let mut labels = of_the_file.clone();
        for &axis in axes {
            if ["total", "totals", "sum", "grand_total", "average"]
                .contains(&fold(sheet.text(axis)?).as_str())
            {
                return Err(sheet
                    .error(axis, "this row sums up the others, and is no trial")
                    .hint("delete it"));
            }
            labels.insert(fold(&sheet.headings[axis]), cell::label(&sheet.headings[axis], sheet.text(axis)?));
        }
        let key = labels.values().map(|label| label.value.to_lowercase()).collect_vec();
        if self.cases.len() == Variation::LIMIT && !self.cases.contains_key(&key) {
            let error = Error::new(format!(
                "these axes make more cases than the limit of {}",
                thousands(Variation::LIMIT as u64)
            ));
            return Err(error.hint("an axis is a column that many rows share, not one that numbers them"));
        }
        let entry = self.cases.entry(key);
        let number = entry.index();
        entry.or_insert_with(|| (labels, Ledger::new(self.columns.len())));
        Ok(number)
    }
}

/// The columns that a user may make axes of, or ignore.
pub fn columns(name: &str, bytes: impl Read) -> Result<Vec<String>> {
    let headings = Sheet::open(name, bytes)?.headings;
    let is_original = original::headings(&headings).is_some();
    Ok(headings.into_iter().filter(|heading| !is_original && !heading.is_empty()).collect())
}

/// The places of the columns that the user has named.
fn places(names: &[Node], headings: &[String], file: &str) -> Result<Vec<usize>> {
    let place = |name: &Node| {
        let typed = name.text()?;
        headings.iter().position(|heading| fold(heading) == fold(typed)).ok_or_else(|| {
            let all = headings.iter().filter(|heading| !heading.is_empty()).map(String::as_str);
            name.error(format!("{file} has no column `{}`", shorten(typed))).choices(typed, all)
        })
    };
    Ok(names.iter().map(place).collect::<Result<Vec<_>>>()?.into_iter().unique().collect())
}
