//! Writes a booklet out as its cases, checks each, and simulates them for their tables.

use std::collections::HashSet;

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;

use super::booklet::{Booklet, Section};
use super::table::Axis;
use super::{Arrangement, CaseDescription, Outline, SourceOdds, Tables, chosen, compile};
use crate::game::Label;
use crate::input::{Error, Result};
use crate::odds::Sampler;
use crate::scenario::{KeyPath, Loader, Scenario, Variation};
use crate::text::{capital, count, fold, signs, thousands};

/// What there is to simulate, and where each case will stand.
pub struct Plan<'a> {
    booklet: &'a Booklet,
    loader: &'a dyn Loader,
    pub outline: Outline,
    /// Each case's section and choices. A scenario is large beside these, so it is built again when its turn comes.
    cases: Vec<(usize, Vec<usize>)>,
    /// Says which cases were left out, and why.
    pub notes: Vec<String>,
}

/// A valid case.
struct Case {
    /// Which value of each of its section's axes.
    choices: Vec<usize>,
    about: CaseDescription,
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
    fn describe(
        &self,
        section: usize,
        choices: Vec<usize>,
        booklet: &Booklet,
        loader: &dyn Loader,
    ) -> Result<Case> {
        let scenario = self.scenario(&choices, loader)?;
        let kind = scenario.kind;
        let mut labels = IndexMap::new();
        for ((name, axis), &choice) in self.axes.iter().zip(&choices) {
            let own_name = booklet.names.get(name);
            let as_typed = || {
                let value = axis.name(choice);
                let title = own_name
                    .map_or_else(|| KeyPath::new(name, kind).name_and_title(kind).1, |own| capital(own));
                Label::new(&value, format!("{title} {}", signs(&value)))
            };
            labels.insert(
                name.clone(),
                scenario.game.label(name).filter(|_| own_name.is_none()).unwrap_or_else(as_typed),
            );
        }
        for axis in kind.axes() {
            if let Some(label) = scenario.game.label(axis.name) {
                labels.entry(axis.name.to_owned()).or_insert(label);
            }
        }
        let (summary, mut conditions, warnings) =
            (scenario.summary(), scenario.conditions(), scenario.game.notes());
        // The headings say these already.
        conditions.retain(|condition| labels.values().all(|label| fold(&label.text) != fold(condition)));
        Ok(Case { choices, about: CaseDescription { section, summary, labels, conditions, warnings } })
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
                let describe = |choices| section.describe(number, choices, booklet, loader);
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
        let is_kept = |case: &Case| {
            booklet
                .only
                .iter()
                .all(|(axis, value)| case.about.labels.get(axis).is_none_or(|label| label.value == *value))
        };
        cases.retain(is_kept);
        let valid = cases.len();
        let cases = without_repeats(booklet, cases);
        let repeats = (valid - cases.len()) as u64;
        let Some(first) = cases.first() else {
            return Err(clashes
                .into_iter()
                .next()
                .unwrap_or_else(|| Error::new("no case has all of those values")));
        };
        let example = booklet.sections[first.about.section].scenario(&first.choices, loader)?.game;
        let mut causes: IndexMap<&str, u64> = IndexMap::new();
        clashes.iter().for_each(|error| *causes.entry(error.cause()).or_default() += 1);
        causes.extend((repeats > 0).then_some(("the same values are in the tables already", repeats)));
        let notes = causes
            .iter()
            .map(|(cause, cases)| format!("left out {}: {cause}", count(*cases, "case")))
            .collect();

        let arrangement = |section: &Section| {
            Ok(Arrangement {
                metrics: chosen(&section.metrics, example.metrics())?,
                ..section.arrangement.clone()
            })
        };
        let sections = booklet.sections.iter().map(arrangement).collect::<Result<_>>()?;
        let title = booklet
            .title
            .clone()
            .unwrap_or_else(|| format!("{} tables", capital(example.title().unwrap_or(booklet.kind.name))));
        let mut outline = Outline::new(title, example.metrics().to_vec(), sections);
        (outline.kind, outline.noun, outline.assumptions) =
            (Some(booklet.kind), example.noun().to_owned(), example.assumptions());
        let add = |Case { choices, about }| {
            let section = about.section;
            outline.add(about);
            (section, choices)
        };
        let cases = cases.into_iter().map(add).collect();
        booklet.style.forms()?;
        Ok(Self { booklet, loader, outline, cases, notes })
    }

    /// Makes the tables, from exact odds or else with `trials` for each case. Every case runs on the
    /// sampler's seed, so `odds` with that seed gives exactly the figures that it was fitted to.
    pub fn compile(&self, sampler: Sampler, trials: u64) -> Result<Tables> {
        let tables = sampler.announcing(trials.saturating_mul(self.outline.cases()), |sampler| {
            compile(&self.outline, &self.booklet.style, Some(sampler.seed), |case, kept| {
                let (section, choices) = &self.cases[case];
                SourceOdds::of(
                    &*self.booklet.sections[*section].scenario(choices, self.loader)?.game,
                    sampler,
                    trials,
                    kept,
                )
            })
        })?;
        Ok(Tables { axes: self.axes(), ..tables })
    }

    pub fn axes(&self) -> IndexMap<String, Axis> {
        let mut axes = self.outline.axes();
        for (axis, name) in &self.booklet.names {
            axes.get_mut(axis).into_iter().for_each(|axis| axis.title = capital(name));
        }
        axes
    }
}

impl Case {
    fn address(&self) -> Vec<(String, String)> {
        self.about.labels.iter().map(|(axis, label)| (axis.clone(), label.value.clone())).sorted().collect()
    }
}

/// Drops the labels that only follow from a section's axes, which would scatter a row over pages.
fn drop_side_effects(section: &Section, cases: &mut [Case]) {
    let Some(first) = cases.first() else { return };
    let is_fixed = |(axis, label): &(&String, &Label)| {
        cases.iter().all(|case| case.about.labels.get(*axis) == Some(label))
    };
    let fixed: HashSet<String> =
        first.about.labels.iter().filter(is_fixed).map(|fixed| fixed.0.clone()).collect();
    for case in cases {
        case.about.labels.retain(|axis, _| section.axes.contains_key(axis) || fixed.contains(axis));
    }
}

/// Keeps each case in the section that it fits best. Cases that differ only in their sections'
/// scenarios are all kept, and get an axis to tell them apart.
fn without_repeats(booklet: &Booklet, cases: Vec<Case>) -> Vec<Case> {
    let sections = &booklet.sections;
    let scenarios =
        sections.iter().map(|one| sections.iter().position(|other| other.draft == one.draft)).collect_vec();
    let strangeness = |case: &Case| sections[case.about.section].strangeness(&case.choices);
    let at_home: HashSet<_> = cases.iter().filter(|case| strangeness(case) == 0).map(Case::address).collect();
    let cases = cases.into_iter().filter(|case| strangeness(case) == 0 || !at_home.contains(&case.address()));
    let best_first = cases.enumerate().sorted_by_cached_key(|(_, case)| strangeness(case));
    let kept = best_first.unique_by(|(_, case)| (scenarios[case.about.section], case.address()));
    let mut kept = kept.sorted_by_key(|case| case.0).map(|case| case.1).collect_vec();
    if !kept.iter().map(Case::address).all_unique() {
        for case in &mut kept {
            let title = &sections[case.about.section].arrangement.title;
            let label = Label { also: vec![title.clone()], ..Label::new(case.about.section + 1, "") };
            case.about.labels.insert("section".to_owned(), label);
        }
    }
    kept
}
