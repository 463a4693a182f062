//! Turns an outline into tables, by fitting each row to its cases' odds. With a budget, it fits every
//! candidate form (a layout on some dice) and keeps the smallest tables that are within the budget.

use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::fit_settings::{FitSettings, RowCases};
use super::outline::{PagePlan, RowPlan};
use super::source_odds::SourceOdds;
use super::style::{Budget, TableForm, page_metrics};
use super::{Accuracy, At, Layout, Outline, Page, Row, TableStyle, Tables, classic, columns, row_reuse};
use crate::input::{Error, Result};
use crate::odds::{Estimate, chance_text};

/// About how many cases of a page have their odds in memory at once. A row is never divided.
const CASES_AT_ONCE: usize = 12;

/// The trials whose whole outcomes a fit needs. The classic layout combines a cell with effects, and may use
/// only the combinations that it has seen, so it needs many. A column's cell that gets one roll in a
/// hundred is chosen from about 60 outcomes.
const CLASSIC_JOINT_TRIALS: u64 = 60_000;
const COLUMN_JOINT_TRIALS: u64 = 6000;

/// How a page's note on fights that never end begins.
const ENDLESS_NOTE: &str = "The chance that one of these fights never ends is up to";

/// `source_of` gives a case's odds. It takes the case's number, and about how many trials the joint odds
/// need.
pub fn compile(
    outline: &Outline,
    style: &TableStyle,
    seed: Option<u64>,
    source_of: impl Fn(usize, u64) -> Result<SourceOdds> + Sync,
) -> Result<Tables> {
    let forms = style.forms()?;
    let has_classic = forms.iter().any(|form| form.layout == Layout::Classic);
    let joint_trials = if has_classic { CLASSIC_JOINT_TRIALS } else { COLUMN_JOINT_TRIALS };
    let compiler = TableCompiler {
        outline,
        budget: style.budget,
        source_of: &|case| source_of(case, joint_trials),
        is_over_budget: forms.iter().map(|_| AtomicBool::new(false)).collect(),
        forms,
    };
    let plans = outline.pages.values().collect_vec().into_par_iter().with_max_len(1);
    let pages = plans.map(|plan| compiler.page_in_each_form(plan)).collect::<Result<Vec<_>>>()?;

    let mut candidates = compiler.forms.iter().map(|&form| empty_tables(outline, form, seed)).collect_vec();
    for page_in_each_form in pages {
        for (tables, page) in candidates.iter_mut().zip(page_in_each_form) {
            tables.pages.push(page);
        }
    }
    let refusal = over_budget(&candidates[candidates.len() - 1]);
    let within_budget =
        candidates.into_iter().enumerate().filter(|(form, _)| !compiler.is_over_budget(*form));
    within_budget.map(|(_, tables)| tables).min_by_key(Tables::size).ok_or(refusal)
}

/// What the threads that fit the pages share.
struct TableCompiler<'a> {
    outline: &'a Outline,
    budget: Option<Budget>,
    source_of: &'a (dyn Fn(usize) -> Result<SourceOdds> + Sync),
    /// The candidates, with the most accurate last.
    forms: Vec<TableForm>,
    /// By form: whether any case so far has broken the budget.
    is_over_budget: Vec<AtomicBool>,
}

/// A page that is being fitted in one form.
struct PartialPage {
    settings: FitSettings,
    /// Where each of the page's metrics is among the outline's.
    metric_positions: Vec<usize>,
    /// For each planned row so far, the row or rows that it became.
    rows: Vec<Vec<Row>>,
}

impl TableCompiler<'_> {
    fn is_over_budget(&self, form: usize) -> bool {
        self.is_over_budget[form].load(Ordering::Relaxed)
    }

    /// A form that has broken the budget is abandoned. The last is always finished, so that a refusal can
    /// say what budget would do.
    fn is_abandoned(&self, form: usize) -> bool {
        form + 1 < self.forms.len() && self.is_over_budget(form)
    }

    /// Fits a page in every form together, so that each case is simulated only once.
    fn page_in_each_form(&self, plan: &PagePlan) -> Result<Vec<Page>> {
        let section = &self.outline.sections[plan.section];
        let start_page = |&form: &TableForm| {
            let (metric_positions, metrics) =
                page_metrics(&self.outline.metrics, &section.metrics, form.layout);
            let settings = FitSettings { form, budget: self.budget, metrics };
            PartialPage { settings, metric_positions, rows: Vec::new() }
        };
        let mut pages = self.forms.iter().map(start_page).collect_vec();

        let longest_row = plan.rows.values().map(|row| row.variants.len()).max().unwrap_or(1);
        let mut endless = Vec::new();
        for rows in plan.rows.values().collect_vec().chunks(CASES_AT_ONCE.div_ceil(longest_row)) {
            let sources = rows.par_iter().map(|row| self.sources(row)).collect::<Result<Vec<_>>>()?;
            endless.extend(sources.iter().flatten().filter_map(|source| source.joint.endless));
            for (form, page) in pages.iter_mut().enumerate() {
                if !self.is_abandoned(form) {
                    self.add_rows(form, page, rows, &sources);
                }
            }
        }
        let mut notes = self.outline.notes(plan);
        notes.extend(note_on_endless(endless));
        let finish_page = |page: PartialPage| Page {
            section: section.title.clone(),
            at: plan.at.clone(),
            unprinted: section.is_unprinted,
            notes: notes.clone(),
            cards: Vec::new(),
            metrics: page.settings.metrics,
            rows: page.rows.concat(),
        };
        Ok(pages.into_iter().map(finish_page).collect())
    }

    /// The odds of each of a row's variants.
    fn sources(&self, row: &RowPlan) -> Result<Vec<SourceOdds>> {
        row.variants.par_iter().map(|&(_, case)| (self.source_of)(case)).collect()
    }

    fn add_rows(&self, form: usize, page: &mut PartialPage, plans: &[&RowPlan], sources: &[Vec<SourceOdds>]) {
        let fit = |(plan, sources): (&&RowPlan, &Vec<SourceOdds>)| {
            let names = plan.variants.iter().map(|(at, _)| at.clone());
            let cases =
                names.zip(sources.iter().map(|source| source.select(&page.metric_positions))).collect_vec();
            (fit_row(&page.settings, &plan.at, &cases), cases)
        };
        let fitted: Vec<_> = plans.par_iter().zip(sources).map(fit).collect();
        for (own, cases) in fitted {
            let reused = page
                .rows
                .last()
                .and_then(|previous| row_reuse::reuse(&page.settings, previous, &own, &cases));
            let rows = reused.unwrap_or(own);
            let mut errors = rows.iter().flat_map(|row| &row.variants).map(|variant| &variant.error);
            if self.budget.is_some_and(|budget| !errors.all(|error| budget.allows(error))) {
                self.is_over_budget[form].store(true, Ordering::Relaxed);
            }
            page.rows.push(rows);
        }
    }
}

/// A page's note on its cases' chances that the fight never ends, which no roll stands for.
fn note_on_endless(chances: Vec<Estimate>) -> Option<String> {
    let greatest = chances.into_iter().max_by(|one, other| one.value.total_cmp(&other.value))?;
    let share = chance_text(greatest, 1);
    Some(format!("{ENDLESS_NOTE} {share}. The table is for those that end."))
}

impl Tables {
    /// The pages' notes on fights that never end, each once.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn notes_on_endless(&self) -> impl Iterator<Item = &String> {
        self.pages.iter().flat_map(|page| &page.notes).filter(|note| note.starts_with(ENDLESS_NOTE)).unique()
    }
}

/// The classic layout may need several rows for the cases of one planned row.
fn fit_row(settings: &FitSettings, at: &At, cases: &RowCases) -> Vec<Row> {
    match settings.form.layout {
        Layout::Classic => classic::fit(settings, at, cases),
        Layout::Percentile | Layout::Crt => vec![columns::fit(settings, at, cases)],
    }
}

fn empty_tables(outline: &Outline, form: TableForm, seed: Option<u64>) -> Tables {
    Tables {
        format: Tables::FORMAT.to_owned(),
        version: Tables::VERSION,
        layout: form.layout,
        dice: form.dice,
        title: outline.title.clone(),
        game: outline.kind.map(|kind| kind.name.to_owned()),
        noun: outline.noun.clone(),
        assumptions: outline.assumptions.clone(),
        seed,
        axes: outline.axes(),
        pages: Vec::new(),
    }
}

/// The error for a budget that no form meets. It gives the budget that the most accurate form needs.
fn over_budget(most_accurate: &Tables) -> Error {
    let worst = |figure: fn(&Accuracy) -> f64| {
        most_accurate.cases().map(|case| figure(&case.variant.error).abs()).fold(0.0, f64::max)
    };
    let round_up = |figure: f64| (figure * 100.0).ceil() / 100.0;
    Error::new("no table is within this budget").app_field("budget").hint(format!(
        "the most accurate, {} on {}, needs distance={},bias={}%,chance={}%",
        most_accurate.layout,
        most_accurate.dice,
        round_up(worst(|error| error.distance)),
        round_up(100.0 * worst(|error| error.bias)),
        round_up(100.0 * worst(|error| error.chance))
    ))
}
