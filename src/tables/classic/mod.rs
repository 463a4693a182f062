//! Fits the classic layout: a row of rising cells that several cases read with different modifiers, and
//! effects that are read from two rolls.
//!
//! `scale` chooses the values that cells may take, and `target` gives each value's cost. `sharing` decides
//! which cases share a row, and `search` finds that row's modifiers and main results. Then `other_metrics`
//! fills in the rest of the cells, and `effects` assigns rolls to the effects.

mod effects;
mod lagrangian;
mod min_cost_flow;
mod other_metrics;
mod scale;
mod search;
mod sharing;
mod target;
#[cfg(test)]
mod tests;

use std::ops::Range;

use indexmap::IndexMap;
use itertools::Itertools;

use other_metrics::FittedResults;
use scale::Scale;
use search::RowFit;
use sharing::Sharing;
use target::FitTarget;

use super::fit_settings::{FitSettings, RowCases};
use super::source_odds::CaseOdds;
use super::table::result_of;
use super::{Accuracy, At, Row, Variant};
use crate::game::{Metric, MetricRole};
use crate::odds::Distribution;

/// How much more error a shared row may have than a case's own row: in a chance, and in the mean of a
/// follower, in standard deviations.
const EXTRA_CHANCE_ERROR: f64 = 0.03;
const EXTRA_FOLLOWER_ERROR: f64 = 0.1;

/// Fits one row to the cases, or several rows if they cannot all share one.
pub fn fit(settings: &FitSettings, at: &At, cases: &RowCases) -> Vec<Row> {
    let mut rows = Vec::new();
    for (scale, members) in group_by_scale(settings, cases) {
        rows.extend(CaseGroup::new(settings, at, cases, scale, members).rows());
    }
    rows.sort_by_key(|(first_case, _)| *first_case);
    rows.into_iter().map(|(_, row)| row).collect()
}

fn main_results<'a>(settings: &FitSettings, cases: &'a RowCases, case: usize) -> &'a Distribution {
    let (_, source) = &cases[case];
    &source.distributions[result_of(&settings.metrics)]
}

/// Sorts the cases by their means, and groups the neighbours that can use one scale. Otherwise a case with
/// large values would coarsen the cells of one with small values.
fn group_by_scale(settings: &FitSettings, cases: &RowCases) -> Vec<(Scale, Vec<usize>)> {
    let mean = |case: usize| main_results(settings, cases, case).mean().value;
    let mut groups: Vec<(Scale, Vec<usize>)> = Vec::new();
    for case in (0..cases.len()).sorted_by(|&a, &b| mean(a).total_cmp(&mean(b))) {
        let own_scale = Scale::covering([main_results(settings, cases, case)].into_iter());
        if let Some((scale, members)) = groups.last_mut()
            && let Some(joined) = scale.joined(own_scale)
        {
            *scale = joined;
            members.push(case);
        } else {
            groups.push((own_scale, vec![case]));
        }
    }
    groups
}

/// Cases that use one scale, and so may share rows.
struct CaseGroup<'a> {
    settings: &'a FitSettings,
    at: &'a At,
    cases: &'a RowCases,
    scale: Scale,
    ways: Vec<u32>,
    /// Indices into `cases`, in ascending order of mean. A row serves a range of these.
    members: Vec<usize>,
    /// By member.
    targets: Vec<FitTarget>,
}

impl<'a> CaseGroup<'a> {
    fn new(
        settings: &'a FitSettings,
        at: &'a At,
        cases: &'a RowCases,
        scale: Scale,
        members: Vec<usize>,
    ) -> Self {
        let ways = settings.form.dice.ways();
        let has_mean = settings.metrics[result_of(&settings.metrics)].is_number();
        let tolerance = has_mean.then(|| settings.tolerance());
        let target =
            |&case: &usize| FitTarget::new(main_results(settings, cases, case), scale, &ways, tolerance);
        let targets = members.iter().map(target).collect();
        Self { settings, at, cases, scale, ways, members, targets }
    }

    fn source(&self, member: usize) -> &'a CaseOdds {
        &self.cases[self.members[member]].1
    }

    /// The group's rows, each with the lowest index among its cases.
    fn rows(&self) -> Vec<(usize, Row)> {
        let in_steps = |distance: f64| distance / self.scale.step as f64;
        let sharing = Sharing {
            targets: &self.targets,
            distance_limit: self
                .settings
                .budget
                .map(|budget| budget.distance.map_or(f64::INFINITY, in_steps)),
            is_acceptable: &|members, fit, own_fits| self.is_acceptable(members, fit, own_fits),
        };
        let (mut rows, mut start) = (Vec::new(), 0);
        for fit in sharing.rows() {
            let members = start..start + fit.modifiers.len();
            start = members.end;
            let mut row = self.row(members.clone(), &fit);
            // Put the variants back in the booklet's order.
            let cases = self.members[members].iter().copied();
            let numbered = cases.zip(row.variants).sorted_by_key(|(case, _)| *case).collect_vec();
            let first_case = numbered[0].0;
            row.variants = numbered.into_iter().map(|(_, variant)| variant).collect();
            rows.push((first_case, row));
        }
        rows
    }

    /// Completes a fit of the main result with the other metrics, the effects and the errors.
    fn row(&self, members: Range<usize>, fit: &RowFit) -> Row {
        let (metrics, result) = (&self.settings.metrics, result_of(&self.settings.metrics));
        let results = fit.cells.iter().map(|&cell| self.scale.value(cell)).collect_vec();
        let fitted = FittedResults {
            metrics,
            ways: &self.ways,
            result,
            cells: &results,
            sources: &members.clone().map(|member| self.source(member)).collect_vec(),
            modifiers: &fit.modifiers,
        };
        let mut row = Row { at: self.at.clone(), cells: IndexMap::new(), variants: Vec::new() };
        row.cells.insert(metrics[result].name.clone(), results.clone());
        for (metric, cells) in fitted.other_metrics() {
            row.cells.insert(metrics[metric].name.clone(), cells);
        }
        for (&case, &modifier) in self.members[members].iter().zip(&fit.modifiers) {
            let (at, source) = &self.cases[case];
            let effects = effects::place(self.settings, source, &results[modifier..][..self.ways.len()]);
            let mut variant =
                Variant { at: at.clone(), modifier: modifier as u32, effects, ..Variant::default() };
            variant.error = self.settings.measure(&row, &variant, source);
            row.variants.push(variant);
        }
        row
    }

    /// Whether these members may share `fit`. `own_fits` has the row that each member would have alone.
    fn is_acceptable(&self, members: Range<usize>, fit: &RowFit, own_fits: &[RowFit]) -> bool {
        if let Some(budget) = self.settings.budget {
            return self.row(members, fit).variants.iter().all(|variant| budget.allows(&variant.error));
        }
        let mut windows = self.targets[members.clone()].iter().zip(&fit.modifiers);
        if !windows.all(|(target, &modifier)| target.is_plausible(&fit.cells[modifier..])) {
            return false;
        }
        // The fit has allowed only for the main result's distance, so followers and words are checked here.
        let needs_check = |metric: &Metric| metric.role == MetricRole::Follower || !metric.is_number();
        if !self.settings.metrics.iter().any(needs_check) {
            return true;
        }
        let shared_row = self.row(members.clone(), fit);
        members.zip(&shared_row.variants).all(|(member, shared)| {
            let own_row = self.row(member..member + 1, &own_fits[member]);
            self.adds_little_error(self.source(member), &shared.error, &own_row.variants[0].error)
        })
    }

    /// Whether a shared row gives a case's chances and followers nearly as well as its own row does.
    fn adds_little_error(&self, source: &CaseOdds, shared: &Accuracy, own: &Accuracy) -> bool {
        let is_mean_close = |(metric, distribution): (&Metric, &Distribution)| {
            let allowed = own.mean_error(&metric.name).abs() + EXTRA_FOLLOWER_ERROR * distribution.sd().value;
            shared.mean_error(&metric.name).abs() <= allowed
        };
        let metrics = self.settings.metrics.iter().zip(&source.distributions);
        let mut followers = metrics.filter(|(metric, _)| metric.role == MetricRole::Follower);
        shared.chance <= own.chance + EXTRA_CHANCE_ERROR && followers.all(is_mean_close)
    }
}
