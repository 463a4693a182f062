//! Writes a booklet out as its cases, checks each, and sorts them into pages and rows.

use std::collections::HashSet;

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::At;
use super::booklet::{Booklet, Section};
use super::table::Axis;
use crate::game::{Label, Metric};
use crate::input::{Error, Result};
use crate::scenario::{Key, Loader, Scenario, Variation};
use crate::text::{count, minus, thousands};

/// What there is to simulate, and where each case will stand.
pub struct Plan<'a> {
    pub(super) booklet: &'a Booklet,
    pub(super) loader: &'a dyn Loader,
    pub(super) axes: IndexMap<String, Axis>,
    pub(super) pages: Vec<PagePlan>,
    /// The first case, which speaks for the game.
    pub(super) example: Scenario,
    /// Says which cases were left out, and why.
    pub notes: Vec<String>,
}

pub(super) struct PagePlan {
    pub section: usize,
    pub at: At,
    pub notes: Vec<String>,
    pub rows: Vec<(At, Vec<Case>)>,
}

/// A scenario is large beside this, so it is built again when its turn comes.
pub(super) struct Case {
    pub section: usize,
    /// Which value of each of the section's axes.
    pub choices: Vec<usize>,
    /// Its value on the modifier's axis.
    pub at: At,
}

/// What a valid case says of itself.
struct Description {
    labels: IndexMap<String, Label>,
    conditions: Vec<String>,
    warnings: Vec<String>,
}

impl Section {
    fn scenario(&self, choices: &[usize], loader: &dyn Loader) -> Result<Scenario> {
        let mut draft = self.draft.clone();
        self.axes
            .values()
            .zip(choices)
            .try_for_each(|(axis, &choice)| draft.set(&axis.setting(choice), loader))?;
        draft.build(loader)
    }

    /// Labels a case on the section's axes, and on any other that its game can name.
    fn describe(&self, choices: &[usize], loader: &dyn Loader) -> Result<Description> {
        let scenario = self.scenario(choices, loader)?;
        let kind = scenario.kind;
        let mut labels = IndexMap::new();
        for ((name, axis), &choice) in self.axes.iter().zip(choices) {
            let as_typed = || {
                let value = axis.name(choice);
                Label::new(
                    &value,
                    format!("{} {}", Key::new(name, kind).name_and_title(kind).1, signs(&value)),
                )
            };
            labels.insert(name.clone(), scenario.game.label(name).unwrap_or_else(as_typed));
        }
        for axis in kind.axes {
            if let Some(label) = scenario.game.label(axis.name) {
                labels.entry(axis.name.to_owned()).or_insert(label);
            }
        }
        Ok(Description { labels, conditions: scenario.conditions(), warnings: scenario.game.notes() })
    }
}

/// A number with a true minus sign, and any other value as it is.
fn signs(value: &str) -> String {
    if value.parse::<f64>().is_ok() { minus(value) } else { value.to_owned() }
}

impl<'a> Plan<'a> {
    pub fn new(booklet: &'a Booklet, loader: &'a dyn Loader) -> Result<Self> {
        let sizes = |section: &'a Section| section.axes.values().map(|axis| axis.values.len());
        let total = booklet
            .sections
            .iter()
            .map(|section| sizes(section).fold(1, usize::saturating_mul))
            .fold(0, usize::saturating_add);
        if total > Variation::LIMIT {
            let (total, limit) = (thousands(total as u64), thousands(Variation::LIMIT as u64));
            let message = format!("this booklet has {total} configurations, over the limit of {limit}");
            return Err(Error::new(message).hint("give its axes fewer values"));
        }

        let mut sorter = Sorter::default();
        let mut invalid = Vec::new();
        for (number, section) in booklet.sections.iter().enumerate() {
            for batch in &sizes(section).map(|size| 0..size).multi_cartesian_product().chunks(256) {
                let describe = |choices: Vec<usize>| (section.describe(&choices, loader), choices);
                for (description, choices) in
                    batch.collect_vec().into_par_iter().map(describe).collect::<Vec<_>>()
                {
                    match description {
                        Ok(description) => sorter.add(number, section, choices, description),
                        Err(error) if booklet.is_varied => invalid.push(error),
                        Err(error) => return Err(error),
                    }
                }
            }
        }

        let Some((_, first_page)) = sorter.pages.first() else { return Err(invalid.swap_remove(0)) };
        let first = &first_page.rows[0].1[0];
        let example = booklet.sections[first.section].scenario(&first.choices, loader)?;
        let mut causes: IndexMap<&str, u64> = IndexMap::new();
        invalid.iter().for_each(|error| *causes.entry(error.cause()).or_default() += 1);
        causes.extend(
            (sorter.repeats > 0)
                .then_some(("an earlier case has the same value on every axis", sorter.repeats)),
        );
        let notes = causes
            .iter()
            .map(|(cause, cases)| format!("left out {}: {cause}", count(*cases, "case")))
            .collect();

        let axis = |(name, values): (String, IndexMap<String, Label>)| {
            let key = Key::new(&name, booklet.kind);
            let default = key.axis(booklet.kind).and_then(|axis| axis.default).map(str::to_owned);
            (
                name,
                Axis {
                    title: key.name_and_title(booklet.kind).1,
                    default,
                    values: values.into_values().collect(),
                },
            )
        };
        let axes = sorter.labels.into_iter().map(axis).collect();
        Ok(Self {
            booklet,
            loader,
            axes,
            pages: sorter.pages.into_values().map(PageSorter::finish).collect(),
            example,
            notes,
        })
    }

    pub fn cases(&self) -> u64 {
        self.pages.iter().flat_map(|page| &page.rows).map(|row| row.1.len() as u64).sum()
    }

    pub(super) fn scenario(&self, case: &Case) -> Result<Scenario> {
        self.booklet.sections[case.section].scenario(&case.choices, self.loader)
    }

    pub(super) fn metrics(&self) -> &[Metric] {
        self.example.game.metrics()
    }
}

/// Files each case under its page and its row.
#[derive(Default)]
struct Sorter {
    labels: IndexMap<String, IndexMap<String, Label>>,
    pages: IndexMap<(usize, Vec<String>), PageSorter>,
    seen: HashSet<String>,
    repeats: u64,
}

struct PageSorter {
    section: usize,
    at: At,
    /// Those that every case on the page has.
    conditions: Vec<String>,
    warnings: Vec<String>,
    rows: IndexMap<Vec<String>, (At, Vec<Case>)>,
}

impl Sorter {
    fn add(&mut self, number: usize, section: &Section, choices: Vec<usize>, case: Description) {
        let mut at: At =
            case.labels.iter().map(|(axis, label)| (axis.clone(), label.value.clone())).collect();
        if !self.seen.insert(format!("{:?}", at.iter().sorted().collect_vec())) {
            self.repeats += 1;
            return;
        }
        for (axis, label) in case.labels {
            self.labels.entry(axis).or_default().entry(label.value.clone()).or_insert(label);
        }
        let mut take =
            |axis: &Option<String>| At::from_iter(axis.as_ref().and_then(|axis| at.shift_remove_entry(axis)));
        let (row_at, variant_at) = (take(&section.rows), take(&section.modifier));
        let values = |at: &At| at.values().cloned().collect_vec();

        let page = self.pages.entry((number, values(&at))).or_insert_with(|| PageSorter {
            section: number,
            at,
            conditions: case.conditions.clone(),
            warnings: Vec::new(),
            rows: IndexMap::new(),
        });
        page.conditions.retain(|condition| case.conditions.contains(condition));
        page.warnings = page.warnings.drain(..).chain(case.warnings).unique().collect();
        let (_, cases) = page.rows.entry(values(&row_at)).or_insert_with(|| (row_at, Vec::new()));
        cases.push(Case { section: number, choices, at: variant_at });
    }
}

impl PageSorter {
    fn finish(self) -> PagePlan {
        let conditions =
            (!self.conditions.is_empty()).then(|| format!("With {}.", self.conditions.join(", ")));
        let notes = conditions.into_iter().chain(self.warnings).collect();
        PagePlan { section: self.section, at: self.at, notes, rows: self.rows.into_values().collect() }
    }
}
