//! Expands a booklet into its cases, checks each one, and simulates them to make its tables.

use std::collections::HashSet;

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::booklet::{Booklet, Section};
use super::page_cards::PageCases;
use super::table::Axis;
use super::{Arrangement, CaseDescription, Outline, SourceOdds, Tables, compile, lookup, metric_positions};
use crate::game::Label;
use crate::input::{Error, Result};
use crate::odds::Sampler;
use crate::scenario::{Draft, KeyPath, Loader, Scenario, Setting, Variation};
use crate::sorting::SharedSorted;
use crate::text::{capital, count, signs, thousands};

/// Cases are checked in parallel, this many at a time, so that a mistake is reported early.
const CASES_AT_ONCE: usize = 256;

/// The cases to simulate, and the page and row of each.
pub struct Plan<'a> {
    booklet: &'a Booklet,
    loader: &'a dyn Loader,
    pub outline: Outline,
    /// Each case's section and choices. A scenario takes far more memory, so it is rebuilt when it is needed.
    cases: Vec<(usize, Vec<usize>)>,
    /// Says which cases were left out, and why.
    pub notes: Vec<String>,
}

/// Whether to plan the case that has these indices of values on its section's axes.
type IsWanted<'a> = dyn Fn(&[usize]) -> bool + 'a;

/// A valid case.
struct PlannedCase {
    /// The index of its value on each of its section's axes.
    choices: Vec<usize>,
    about: CaseDescription,
}

impl Section {
    fn scenario(&self, choices: &[usize], loader: &dyn Loader) -> Result<Scenario> {
        self.case_draft(choices, loader)?.build(loader)
    }

    fn case_draft(&self, choices: &[usize], loader: &dyn Loader) -> Result<Draft> {
        let mut draft = self.draft.clone();
        for (axis, &choice) in self.axes.values().zip(choices) {
            draft.set(&axis.setting(choice), loader)?;
        }
        Ok(draft)
    }

    /// Checks a case, and labels it on the section's axes, and on any other that its game can name.
    fn describe(
        &self,
        section: usize,
        choices: Vec<usize>,
        booklet: &Booklet,
        loader: &dyn Loader,
    ) -> Result<PlannedCase> {
        let scenario = self.scenario(&choices, loader)?;
        let kind = scenario.kind;
        let mut labels = IndexMap::new();
        for ((name, axis), &choice) in self.axes.iter().zip(&choices) {
            let custom_name = booklet.names.get(name);
            let label = match scenario.game.label(name) {
                Some(label) if custom_name.is_none() => label,
                _ => {
                    let value = axis.name(choice);
                    let title = match custom_name {
                        Some(custom_name) => capital(custom_name),
                        None => KeyPath::new(name, kind).name_and_title(kind).1,
                    };
                    Label::new(&value, format!("{title} {}", signs(&value)))
                }
            };
            labels.insert(name.clone(), label);
        }
        for axis in kind.axes() {
            if let Some(label) = scenario.game.label(axis.name) {
                labels.entry(axis.name.to_owned()).or_insert(label);
            }
        }
        Ok(PlannedCase { choices, about: CaseDescription::of(&scenario, section, labels) })
    }
}

impl<'a> Plan<'a> {
    pub fn new(booklet: &'a Booklet, loader: &'a dyn Loader) -> Result<Self> {
        Self::of_some_cases(booklet, loader, &|_| true)
    }

    /// A booklet's axes, without the work of checking every case. It checks the first of each section, and those
    /// that differ from it on one axis.
    pub fn survey_axes(booklet: &'a Booklet, loader: &'a dyn Loader) -> Result<IndexMap<String, Axis>> {
        let is_near_first = |choices: &[usize]| choices.iter().filter(|&&choice| choice > 0).count() <= 1;
        Ok(Self::of_some_cases(booklet, loader, &is_near_first)?.axes())
    }

    fn of_some_cases(booklet: &'a Booklet, loader: &'a dyn Loader, is_wanted: &IsWanted) -> Result<Self> {
        check_size(booklet)?;
        let (mut cases, impossible) = expand(booklet, loader, is_wanted)?;
        cases.retain(|case| case.has_values(&booklet.only));
        let with_repeats = cases.len();
        let mut cases = without_repeats(booklet, cases);
        add_section_axis_if_needed(booklet, &mut cases);
        let notes = notes_on_omissions(&impossible, (with_repeats - cases.len()) as u64);

        let Some(first) = cases.first() else {
            let none_wanted =
                || Error::new("no case has all of those values").hint("choose fewer, or others");
            return Err(impossible.into_iter().next().unwrap_or_else(none_wanted));
        };
        let example = booklet.sections[first.about.section].scenario(&first.choices, loader)?;
        let mut outline = empty_outline(booklet, &example)?;
        let mut choices_by_case = Vec::new();
        for PlannedCase { choices, about } in cases {
            choices_by_case.push((about.section, choices));
            outline.add(about);
        }
        // Refuse a layout that does not suit its dice now, before any trial is run.
        booklet.style.forms()?;
        Ok(Self { booklet, loader, outline, cases: choices_by_case, notes })
    }

    /// Makes the tables, from exact odds or else with `trials` for each case. Every case runs on the
    /// sampler's seed, so `odds` with that seed gives exactly the figures that it was fitted to.
    pub fn compile(&self, sampler: Sampler, trials: u64) -> Result<Tables> {
        sampler.announcing(trials.saturating_mul(self.outline.cases()), |sampler| {
            let source_of = |case: usize, joint_trials: u64| {
                let (section, choices) = &self.cases[case];
                let scenario = self.booklet.sections[*section].scenario(choices, self.loader)?;
                SourceOdds::of(&*scenario.game, sampler, trials, joint_trials)
            };
            let mut tables = compile(&self.outline, &self.booklet.style, Some(sampler.seed), source_of)?;
            tables.axes = self.axes();
            self.add_cards(&mut tables, sampler)?;
            Ok(tables)
        })
    }

    fn add_cards(&self, tables: &mut Tables, sampler: Sampler) -> Result<()> {
        let plans = self.outline.pages.values().collect_vec();
        tables.pages.par_iter_mut().zip(plans).filter(|(_, plan)| plan.has_cards).try_for_each(
            |(page, plan)| {
                let (mut drafts, mut places) = (Vec::new(), Vec::new());
                for row in plan.rows.values() {
                    for (at, case) in &row.variants {
                        let (section, choices) = &self.cases[*case];
                        drafts.push(self.booklet.sections[*section].case_draft(choices, self.loader)?);
                        places.push(row.at.clone().into_iter().chain(at.clone()).collect());
                    }
                }
                let cases = PageCases { drafts, places, axes: &tables.axes, loader: self.loader, sampler };
                let (cards, warnings) = cases.cards_and_warnings()?;
                page.cards = cards;
                page.notes.extend(warnings);
                Ok(())
            },
        )
    }

    /// The axes, with any titles and defaults that the booklet gives them.
    fn axes(&self) -> IndexMap<String, Axis> {
        let mut axes = self.outline.axes();
        for (axis, name) in &self.booklet.names {
            if let Some(axis) = axes.get_mut(axis) {
                axis.title = capital(name);
            }
        }
        for (axis, default) in &self.booklet.defaults {
            if let Some(axis) = axes.get_mut(axis) {
                axis.default = axis.label_for(default).map(|label| label.value.clone());
                axis.default_is_shown = true;
            }
        }
        axes
    }
}

impl Booklet {
    /// Leaves out every case that has another value on one of these axes. Do this after every other change.
    pub fn narrow(&mut self, wanted: &[Setting], loader: &dyn Loader) -> Result<()> {
        if wanted.is_empty() {
            return Ok(());
        }
        let axes = Plan::survey_axes(self, loader)?;
        for setting in wanted {
            let (axis, label) = lookup::resolve(&axes, setting)?;
            self.only.push((axis.to_owned(), label.value.clone()));
        }
        Ok(())
    }
}

impl PlannedCase {
    /// Each axis and the case's value on it, sorted. A player looks a case up by these.
    fn coordinates(&self) -> Vec<(String, String)> {
        self.about
            .labels
            .iter()
            .map(|(axis, label)| (axis.clone(), label.value.clone()))
            .shared_sorted()
            .collect()
    }

    /// Whether it has these values, on those of the axes that it has.
    fn has_values(&self, wanted: &[(String, String)]) -> bool {
        wanted
            .iter()
            .all(|(axis, value)| self.about.labels.get(axis).is_none_or(|label| label.value == *value))
    }
}

fn axis_lengths(section: &Section) -> impl Iterator<Item = usize> {
    section.axes.values().map(|axis| axis.values.len())
}

fn check_size(booklet: &Booklet) -> Result<()> {
    let by_section =
        booklet.sections.iter().map(|section| axis_lengths(section).fold(1, usize::saturating_mul));
    let total = by_section.fold(0, usize::saturating_add);
    if total > Variation::LIMIT {
        let (total, limit) = (thousands(total as u64), thousands(Variation::LIMIT as u64));
        let message = format!("this booklet has {total} cases, over the limit of {limit}");
        return Err(Error::new(message).hint("give its axes fewer values"));
    }
    Ok(())
}

/// Every valid combination of each section's axes, and the error of each impossible one. An impossible
/// combination is tolerated only if the user replaced some of the booklet's own values.
fn expand(
    booklet: &Booklet,
    loader: &dyn Loader,
    is_wanted: &IsWanted,
) -> Result<(Vec<PlannedCase>, Vec<Error>)> {
    let (mut cases, mut impossible) = (Vec::new(), Vec::new());
    for (number, section) in booklet.sections.iter().enumerate() {
        let first = cases.len();
        let combinations = choices_to_try(booklet, number, loader).into_iter().multi_cartesian_product();
        for batch in &combinations.filter(|choices| is_wanted(choices)).chunks(CASES_AT_ONCE) {
            let describe = |choices| section.describe(number, choices, booklet, loader);
            let described: Vec<Result<PlannedCase>> =
                batch.collect_vec().into_par_iter().map(describe).collect();
            for case in described {
                match case {
                    Ok(case) => cases.push(case),
                    Err(error) if booklet.is_varied && error.is_clash() => impossible.push(error),
                    Err(error) => return Err(error),
                }
            }
        }
        drop_derived_labels(section, &mut cases[first..]);
    }
    Ok((cases, impossible))
}

/// By axis of a section: the indices of its values, without those that the booklet is narrowed to leave out.
/// That saves building their cases.
fn choices_to_try(booklet: &Booklet, number: usize, loader: &dyn Loader) -> Vec<Vec<usize>> {
    let section = &booklet.sections[number];
    let choices_on = |(position, (name, axis)): (usize, (&String, &Variation))| {
        let wanted = booklet.only.iter().filter(|(axis, _)| axis == name).cloned().collect_vec();
        let may_be_wanted = |&choice: &usize| {
            let mut choices = vec![0; section.axes.len()];
            choices[position] = choice;
            wanted.is_empty()
                || section
                    .describe(number, choices, booklet, loader)
                    .map_or(true, |case| case.has_values(&wanted))
        };
        (0..axis.values.len()).filter(may_be_wanted).collect()
    };
    section.axes.iter().enumerate().map(choices_on).collect()
}

/// Drops the labels that vary only because the section's axes do. They would scatter a row over several
/// pages.
fn drop_derived_labels(section: &Section, cases: &mut [PlannedCase]) {
    let Some(first) = cases.first() else { return };
    let mut constant = HashSet::new();
    for (axis, label) in &first.about.labels {
        if cases.iter().all(|case| case.about.labels.get(axis) == Some(label)) {
            constant.insert(axis.clone());
        }
    }
    for case in cases {
        case.about.labels.retain(|axis, _| section.axes.contains_key(axis) || constant.contains(axis));
    }
}

/// Keeps each case in the section whose own values match it best. If any section lists the case itself, the
/// copies in sections that do not are dropped. Of the rest, one is kept for each different scenario.
fn without_repeats(booklet: &Booklet, mut cases: Vec<PlannedCase>) -> Vec<PlannedCase> {
    let sections = &booklet.sections;
    let mismatch = |case: &PlannedCase| sections[case.about.section].mismatch(&case.choices);
    let listed: HashSet<_> =
        cases.iter().filter(|case| mismatch(case) == 0).map(PlannedCase::coordinates).collect();
    cases.retain(|case| mismatch(case) == 0 || !listed.contains(&case.coordinates()));

    // By section: the first section that has the same scenario.
    let scenario_ids =
        sections.iter().map(|one| sections.iter().position(|other| other.draft == one.draft)).collect_vec();
    let best_first = cases.into_iter().enumerate().shared_sorted_by_cached_key(|(_, case)| mismatch(case));
    let kept = best_first.unique_by(|(_, case)| (scenario_ids[case.about.section], case.coordinates()));
    kept.shared_sorted_by_key(|(position, _)| *position).map(|(_, case)| case).collect()
}

/// If some cases differ only in their sections' scenarios, adds an axis `section` to tell them apart.
fn add_section_axis_if_needed(booklet: &Booklet, cases: &mut [PlannedCase]) {
    if cases.iter().map(PlannedCase::coordinates).all_unique() {
        return;
    }
    for case in cases {
        let title = &booklet.sections[case.about.section].arrangement.title;
        let label = Label { also: vec![title.clone()], ..Label::new(case.about.section + 1, "") };
        case.about.labels.insert("section".to_owned(), label);
    }
}

/// One note for each reason that cases were left out.
fn notes_on_omissions(impossible: &[Error], repeats: u64) -> Vec<String> {
    let mut counts: IndexMap<&str, u64> = IndexMap::new();
    for error in impossible {
        *counts.entry(error.cause()).or_default() += 1;
    }
    let note = |(cause, cases)| format!("left out {}: {cause}", count(cases, "impossible case"));
    let mut notes = counts.into_iter().map(note).collect_vec();
    if repeats > 0 {
        notes.push(format!(
            "left out {}: where several sections or values give the same case, it is printed only once",
            count(repeats, "duplicate case")
        ));
    }
    notes
}

/// An outline with no cases yet. `example` is any one of them, and supplies what is common to the game.
fn empty_outline(booklet: &Booklet, example: &Scenario) -> Result<Outline> {
    let game = &example.game;
    let mut sections = Vec::new();
    for section in &booklet.sections {
        let metrics = metric_positions(&section.metrics, game.metrics())?;
        sections.push(Arrangement { metrics, ..section.arrangement.clone() });
    }
    Ok(Outline::for_game(example, booklet.title.clone(), sections))
}
