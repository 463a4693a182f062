//! Simulates a plan's cases and fits their rows.

use rayon::prelude::*;

use super::plan::{Case, PagePlan};
use super::table::Layout;
use super::truth::Truth;
use super::{At, Page, Plan, Row, Tables, classic};
use crate::game::Role;
use crate::input::Result;
use crate::odds::{Progress, Sampler, check_trials};

/// Makes the tables, with `trials` for each case. Every case runs on the sampler's seed, so `odds`
/// with that seed gives exactly the figures that it was fitted to.
pub fn compile(plan: &Plan, sampler: Sampler, trials: u64) -> Result<Tables> {
    let total = trials.saturating_mul(plan.cases());
    check_trials(total)?;
    sampler.progress.expect(total);
    let sampler = Sampler { progress: &Announced(sampler.progress), ..sampler };

    let rows = |(at, cases): &(At, Vec<Case>)| -> Result<Vec<Row>> {
        let sample =
            |case: &Case| Ok((case.at.clone(), Truth::sample(&*plan.scenario(case)?.game, sampler, trials)?));
        Ok(classic::fit(plan.metrics(), at, &cases.iter().map(sample).collect::<Result<Vec<_>>>()?))
    };
    let page = |page: &PagePlan| {
        Ok(Page {
            section: plan.booklet.sections[page.section].title.clone(),
            at: page.at.clone(),
            notes: page.notes.clone(),
            rows: page.rows.par_iter().map(rows).collect::<Result<Vec<_>>>()?.concat(),
        })
    };
    Ok(Tables {
        version: Tables::VERSION,
        layout: Layout::Classic,
        title: plan.booklet.title.clone(),
        game: plan.booklet.kind.name.to_owned(),
        noun: plan.example.game.noun().to_owned(),
        assumptions: plan.example.game.assumptions(),
        seed: sampler.seed,
        trials,
        axes: plan.axes.clone(),
        metrics: plan.metrics().iter().filter(|metric| metric.role != Role::Omitted).cloned().collect(),
        pages: plan.pages.par_iter().with_max_len(1).map(page).collect::<Result<_>>()?,
    })
}

/// Passes on the progress of trials that have already been announced.
struct Announced<'a>(&'a dyn Progress);

impl Progress for Announced<'_> {
    fn advance(&self, trials: u64) {
        self.0.advance(trials);
    }
}
