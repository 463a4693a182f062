//! Fits an outline's rows to the truth, in the form that is wanted or the smallest that will do.

use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::outline::{PagePlan, RowPlan};
use super::source_odds::SourceOdds;
use super::style::{Budget, TableForm, cast};
use super::{
    Accuracy, At, Layout, Outline, Page, Row, TableReader, TableStyle, Tables, Variant, accuracy, classic,
    whole,
};
use crate::game::Metric;
use crate::input::{Error, Result};

/// The rows whose truths are held at once.
const ROWS_AT_ONCE: usize = 8;

/// What fitting a page's rows takes.
pub struct Fitter {
    pub form: TableForm,
    pub budget: Option<Budget>,
    pub metrics: Vec<Metric>,
}

/// Each of a row's variants, with its truth in the page's metrics.
pub type Variants = [(At, SourceOdds)];

impl Fitter {
    pub fn tolerance(&self) -> f64 {
        self.budget.and_then(|budget| budget.bias).unwrap_or(self.form.layout.tolerance())
    }

    pub fn measure(&self, row: &Row, variant: &Variant, truth: &SourceOdds) -> Accuracy {
        accuracy::measure(TableReader { dice: self.form.dice, metrics: &self.metrics, row, variant }, truth)
    }

    fn fit(&self, at: &At, variants: &Variants) -> Vec<Row> {
        if self.form.layout == Layout::Classic {
            return classic::fit(self, at, variants);
        }
        let mut row = Row { at: at.clone(), cells: Default::default(), variants: Vec::new() };
        for (at, truth) in variants {
            let mut variant = Variant { at: at.clone(), ..whole::fit(self, truth) };
            variant.error = self.measure(&row, &variant, truth);
            row.variants.push(variant);
        }
        vec![row]
    }

    /// The rows `above` under this row's name, if the dice cannot tell them from its `own`: they are
    /// within the budget, or with none all but as true.
    fn borrow(&self, above: &[Row], own: &[Row], variants: &Variants) -> Option<Vec<Row>> {
        let names = |rows: &[Row]| {
            rows.iter().flat_map(|row| &row.variants).map(|variant| variant.at.clone()).collect_vec()
        };
        if names(above) != names(own) {
            return None;
        }
        let mut rows = above.iter().map(|row| Row { at: own[0].at.clone(), ..row.clone() }).collect_vec();
        let mut own = own.iter().flat_map(|row| &row.variants);
        for (row, model) in rows.iter_mut().zip(above) {
            for (variant, own) in row.variants.iter_mut().zip(&mut own) {
                let error = self.measure(model, variant, &variants.iter().find(|one| one.0 == variant.at)?.1);
                let serves = self
                    .budget
                    .map_or_else(|| self.is_as_true(&error, &own.error), |budget| budget.allows(&error));
                variant.error = serves.then_some(error)?;
            }
        }
        Some(rows)
    }

    fn is_as_true(&self, error: &Accuracy, own: &Accuracy) -> bool {
        let mut means = error.means.values().zip(own.means.values());
        error.distance <= 1.05 * own.distance
            && error.chance <= own.chance.max(0.005)
            && means.all(|(theirs, own)| {
                (theirs.table - own.source).abs()
                    <= (own.table - own.source).abs().max(self.tolerance() * own.source.abs())
            })
    }
}

/// `truth` gives a case's, by its number, with about so many of its outcomes kept whole.
pub fn compile(
    outline: &Outline,
    style: &TableStyle,
    seed: Option<u64>,
    truth: impl Fn(usize, u64) -> Result<SourceOdds> + Sync,
) -> Result<Tables> {
    let forms = style.forms()?;
    // A cell that gets one roll in a hundred is then chosen among some 30 outcomes, or 60.
    let kept = if forms.iter().all(|form| form.layout == Layout::Classic) { 3000 } else { 6000 };
    // A form that has broken the budget is dropped, but the finest goes on, to show what can be had.
    let is_over_budget = forms.iter().map(|_| AtomicBool::new(false)).collect_vec();
    let is_dropped = |form: usize| form + 1 < forms.len() && is_over_budget[form].load(Ordering::Relaxed);

    let page = |plan: &PagePlan| -> Result<Vec<Page>> {
        let section = &outline.sections[plan.section];
        let casts =
            forms.iter().map(|form| cast(&outline.metrics, &section.metrics, form.layout)).collect_vec();
        let fitter =
            |form: usize| Fitter { form: forms[form], budget: style.budget, metrics: casts[form].1.clone() };
        let mut fitted: Vec<Vec<Vec<Row>>> = vec![Vec::new(); forms.len()];
        for rows in plan.rows.values().collect_vec().chunks(ROWS_AT_ONCE) {
            let truths = |row: &&RowPlan| {
                row.variants.par_iter().map(|(at, case)| Ok((at.clone(), truth(*case, kept)?))).collect()
            };
            let truths: Vec<Vec<(At, SourceOdds)>> = rows.par_iter().map(truths).collect::<Result<_>>()?;
            for form in (0..forms.len()).filter(|&form| !is_dropped(form)) {
                let (fitter, done) = (fitter(form), &mut fitted[form]);
                let fit = |(row, truths): (&&RowPlan, &Vec<(At, SourceOdds)>)| {
                    let variants = truths
                        .iter()
                        .map(|(at, truth)| (at.clone(), truth.narrowed(&casts[form].0)))
                        .collect_vec();
                    (fitter.fit(&row.at, &variants), variants)
                };
                for (own, variants) in rows.par_iter().zip(&truths).map(fit).collect::<Vec<_>>() {
                    let rows =
                        done.last().and_then(|above| fitter.borrow(above, &own, &variants)).unwrap_or(own);
                    let mut errors = rows.iter().flat_map(|row| &row.variants).map(|variant| &variant.error);
                    let is_over =
                        style.budget.is_some_and(|budget| !errors.all(|error| budget.allows(error)));
                    is_over_budget[form].fetch_or(is_over, Ordering::Relaxed);
                    done.push(rows);
                }
            }
        }
        let page = |(rows, (_, metrics)): (Vec<Vec<Row>>, (_, Vec<Metric>))| Page {
            section: section.title.clone(),
            at: plan.at.clone(),
            notes: outline.notes(plan),
            metrics,
            rows: rows.concat(),
        };
        Ok(fitted.into_iter().zip(casts).map(page).collect())
    };
    let plans = outline.pages.values().collect_vec();
    let mut pages = plans.into_par_iter().with_max_len(1).map(page).collect::<Result<Vec<_>>>()?;

    let tables = |form: &TableForm| Tables {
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
        pages: pages.iter_mut().map(|forms| forms.remove(0)).collect(),
    };
    let all = forms.iter().map(tables).collect_vec();
    let refusal = over_budget(&all[all.len() - 1]);
    let within = all.into_iter().zip(is_over_budget).filter(|(_, is_over)| !is_over.load(Ordering::Relaxed));
    within.map(|within| within.0).min_by_key(Tables::size).ok_or(refusal)
}

fn over_budget(finest: &Tables) -> Error {
    let worst = |figure: fn(&Accuracy) -> f64| {
        finest.entries().map(|entry| figure(&entry.variant.error).abs()).fold(0.0, f64::max)
    };
    let up = |figure: f64| (figure * 100.0).ceil() / 100.0;
    Error::new("no table is within this budget").hint(format!(
        "the finest, {} on {}, needs distance={},bias={}%,chance={}%",
        finest.layout,
        finest.dice,
        up(worst(|error| error.distance)),
        up(100.0 * worst(|error| error.bias)),
        up(100.0 * worst(|error| error.chance))
    ))
}
