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
use crate::text::{count, signs, thousands};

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
    section: usize,
    choices: Vec<usize>,
    summary: String,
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
    fn describe(&self, section: usize, choices: Vec<usize>, loader: &dyn Loader) -> Result<Description> {
        let scenario = self.scenario(&choices, loader)?;
        let kind = scenario.kind;
        let mut labels = IndexMap::new();
        for ((name, axis), &choice) in self.axes.iter().zip(&choices) {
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
        Ok(Description {
            section,
            choices,
            summary: scenario.summary(),
            labels,
            conditions: scenario.conditions(),
            warnings: scenario.game.notes(),
        })
    }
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

        let (mut cases, mut clashes) = (Vec::new(), Vec::new());
        for (number, section) in booklet.sections.iter().enumerate() {
            let first = cases.len();
            for batch in &sizes(section).map(|size| 0..size).multi_cartesian_product().chunks(256) {
                let describe = |choices| section.describe(number, choices, loader);
                for case in batch.collect_vec().into_par_iter().map(describe).collect::<Vec<_>>() {
                    match case {
                        Ok(case) => cases.push(case),
                        Err(error) if booklet.is_varied && error.is_clash() => clashes.push(error),
                        Err(error) => return Err(error),
                    }
                }
            }
            drop_side_effects(section, &mut cases[first..]);
        }
        let valid = cases.len();
        let cases = without_repeats(booklet, cases);
        let repeats = (valid - cases.len()) as u64;
        let mut sorter = Sorter::default();
        cases.into_iter().for_each(|case| sorter.add(&booklet.sections[case.section], case));

        let Some((_, first_page)) = sorter.pages.first() else { return Err(clashes.swap_remove(0)) };
        let first = &first_page.rows[0].1[0];
        let example = booklet.sections[first.section].scenario(&first.choices, loader)?;
        let mut causes: IndexMap<&str, u64> = IndexMap::new();
        clashes.iter().for_each(|error| *causes.entry(error.cause()).or_default() += 1);
        causes.extend((repeats > 0).then_some(("they repeat others, which are in the tables", repeats)));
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
                    also: key.synonyms(booklet.kind).into_iter().map(str::to_owned).collect(),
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

impl Description {
    fn address(&self) -> Vec<(String, String)> {
        self.labels.iter().map(|(axis, label)| (axis.clone(), label.value.clone())).sorted().collect()
    }
}

/// Drops the labels that only follow from a section's axes, which would scatter a row over pages.
fn drop_side_effects(section: &Section, cases: &mut [Description]) {
    let Some(first) = cases.first() else { return };
    let is_fixed =
        |(axis, label): &(&String, &Label)| cases.iter().all(|case| case.labels.get(*axis) == Some(label));
    let fixed: HashSet<String> = first.labels.iter().filter(is_fixed).map(|fixed| fixed.0.clone()).collect();
    for case in cases {
        case.labels.retain(|axis, _| section.axes.contains_key(axis) || fixed.contains(axis));
    }
}

/// Keeps each case in the section that it fits best. Cases that differ only in their sections'
/// scenarios are all kept, and get an axis to tell them apart.
fn without_repeats(booklet: &Booklet, cases: Vec<Description>) -> Vec<Description> {
    let sections = &booklet.sections;
    let scenarios =
        sections.iter().map(|one| sections.iter().position(|other| other.draft == one.draft)).collect_vec();
    let best_first = cases
        .into_iter()
        .enumerate()
        .sorted_by_cached_key(|(_, case)| sections[case.section].strangeness(&case.choices));
    let kept = best_first.unique_by(|(_, case)| (scenarios[case.section], case.address()));
    let mut kept = kept.sorted_by_key(|case| case.0).map(|case| case.1).collect_vec();
    if !kept.iter().map(Description::address).all_unique() {
        for case in &mut kept {
            let title = &sections[case.section].title;
            let label = Label { also: vec![title.clone()], ..Label::new(case.section + 1, "") };
            case.labels.insert("section".to_owned(), label);
        }
    }
    kept
}

/// Files each case under its page and its row.
#[derive(Default)]
struct Sorter {
    labels: IndexMap<String, IndexMap<String, Label>>,
    pages: IndexMap<(usize, Vec<String>), PageSorter>,
}

struct PageSorter {
    section: usize,
    at: At,
    /// Those that every case on the page has.
    conditions: Vec<String>,
    warnings: Vec<String>,
    /// Whether the cases have other conditions too.
    is_mixed: bool,
    first_summary: String,
    rows: IndexMap<Vec<String>, (At, Vec<Case>)>,
}

impl Sorter {
    fn add(&mut self, section: &Section, case: Description) {
        let (number, choices) = (case.section, case.choices);
        let mut at: At =
            case.labels.iter().map(|(axis, label)| (axis.clone(), label.value.clone())).collect();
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
            is_mixed: false,
            first_summary: case.summary,
            rows: IndexMap::new(),
        });
        page.is_mixed |= page.conditions != case.conditions;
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
        let first = self.is_mixed.then(|| format!("The first line: {}", self.first_summary));
        let notes = conditions.into_iter().chain(first).chain(self.warnings).collect();
        PagePlan { section: self.section, at: self.at, notes, rows: self.rows.into_values().collect() }
    }
}
