//! Simulates a plan's cases and fits their rows.

use rayon::prelude::*;

use super::plan::{Case, PagePlan};
use super::table::Layout;
use super::truth::Truth;
use super::{At, Page, Plan, Row, Tables, classic};
use crate::game::Role;
use crate::input::Result;
use crate::odds::Sampler;

/// Makes the tables, with `trials` for each case. Every case runs on the sampler's seed, so `odds`
/// with that seed gives exactly the figures that it was fitted to.
pub fn compile(plan: &Plan, sampler: Sampler, trials: u64) -> Result<Tables> {
    sampler.announcing(trials.saturating_mul(plan.cases()), |sampler| fit_all(plan, sampler, trials))
}

fn fit_all(plan: &Plan, sampler: Sampler, trials: u64) -> Result<Tables> {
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
