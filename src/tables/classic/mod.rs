//! Fits the classic layout: a row of rising cells that several cases read with different modifiers, and
//! ranges of each case's own that are read on two throws.
//!
//! `cell_metrics` decides what the cells hold, and `split` sets apart the outcomes that they cannot give.
//! `scale` numbers the lead metric's values, and `target` gives each value's cost. `sharing` decides which
//! cases share a row, and `search` finds that row's modifiers and lead values. `cells` completes the cells.
//! Each case then has a `grid` of rolls, on which `effects` are placed, and which gets any `correction` it needs.

mod cell_metrics;
mod cells;
mod correction;
mod effects;
mod grid;
mod lagrangian;
mod min_cost_flow;
mod scale;
mod search;
mod sharing;
mod split;
mod target;
#[cfg(test)]
mod tests;

use std::ops::Range;

use itertools::Itertools;

use cells::CellPool;
use grid::RollGrid;
use scale::Scale;
use search::RowFit;
use sharing::Sharing;
use split::CaseSplit;
use target::FitTarget;

use super::fit_settings::{FitSettings, RowCases};
use super::{At, Row, Variant, rare};
use crate::game::MetricRole;
use crate::sorting::{SharedSort, SharedSorted};

/// How much further off a follower's mean may be on a shared row than on a case's own, in standard deviations.
const EXTRA_FOLLOWER_ERROR: f64 = 0.1;

/// Fits one row to the cases, or several rows if they cannot all share one.
pub fn fit(settings: &FitSettings, at: &At, cases: &RowCases) -> Vec<Row> {
    let cell_metrics = cell_metrics::choose(settings, cases);
    let splits = cases.iter().map(|(_, source)| CaseSplit::new(settings, &cell_metrics, source));
    let lead_mean = |(_, split): &(usize, CaseSplit)| split.remainder.mean(0);
    let (order, splits): (Vec<_>, Vec<_>) =
        splits.enumerate().shared_sorted_by(|a, b| lead_mean(a).total_cmp(&lead_mean(b))).unzip();

    let mut rows = Vec::new();
    for (scale, members) in group_by_scale(&splits) {
        let group = CaseGroup::new(settings, &cell_metrics, scale, &splits[members.clone()]);
        let mut numbers = order[members].iter().copied();
        for mut row in group.rows() {
            // Give the variants their names, and put them back in the booklet's order.
            let numbered = row
                .variants
                .into_iter()
                .zip(&mut numbers)
                .shared_sorted_by_key(|(_, case)| *case)
                .collect_vec();
            let first_case = numbered[0].1;
            row.variants = numbered
                .into_iter()
                .map(|(variant, case)| Variant { at: cases[case].0.clone(), ..variant })
                .collect();
            rows.push((first_case, Row { at: at.clone(), ..row }));
        }
    }
    rows.shared_sort_by_key(|(first_case, _)| *first_case);
    rows.into_iter().map(|(_, row)| row).collect()
}

/// Groups the neighbours that can use one scale. Otherwise a case with large values would coarsen the cells of
/// one with small values.
fn group_by_scale(cases: &[CaseSplit]) -> Vec<(Scale, Range<usize>)> {
    let mut groups: Vec<(Scale, Range<usize>)> = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        let own_scale = Scale::covering(&case.remainder.distributions[0]);
        if let Some((scale, members)) = groups.last_mut()
            && let Some(joined) = scale.joined(own_scale)
        {
            *scale = joined;
            members.end += 1;
        } else {
            groups.push((own_scale, index..index + 1));
        }
    }
    groups
}

/// Cases that use one scale, and so may share rows.
struct CaseGroup<'a> {
    settings: &'a FitSettings,
    cell_metrics: &'a [usize],
    scale: Scale,
    /// In ascending order of mean. A row serves a range of these.
    cases: &'a [CaseSplit<'a>],
    pool: CellPool<'a>,
}

impl<'a> CaseGroup<'a> {
    fn new(
        settings: &'a FitSettings,
        cell_metrics: &'a [usize],
        scale: Scale,
        cases: &'a [CaseSplit<'a>],
    ) -> Self {
        Self {
            settings,
            cell_metrics,
            scale,
            cases,
            pool: CellPool::new(settings, cell_metrics, scale, cases),
        }
    }

    fn target(&self, case: &CaseSplit) -> FitTarget {
        let (settings, lead) = (self.settings, self.cell_metrics[0]);
        let mut target =
            FitTarget::new(&case.remainder.distributions[0], self.scale, &settings.form.dice.ways());
        if settings.metrics[lead].is_number() {
            let allowed_error = settings.allowed_mean_error(case.source, lead) / case.share_of_cells();
            target.require_mean(case.mean_of_cells(lead), allowed_error);
            let has_zero = case.remainder.outcomes.iter().any(|(cell, _)| cell[0] == 0);
            if lead == settings.result() && has_zero && rare::is_zero_notable(case.source, lead) {
                target.require_zero();
            }
        }
        target
    }

    /// The group's rows, with their variants in the order of the cases, and with no names.
    fn rows(&self) -> Vec<Row> {
        let in_steps = |distance: f64| distance / self.scale.step as f64;
        let sharing = Sharing {
            targets: &self.cases.iter().map(|case| self.target(case)).collect_vec(),
            distance_limit: self
                .settings
                .budget
                .map(|budget| budget.distance.map_or(f64::INFINITY, in_steps)),
            possible_steps: &|members| self.pool.possible_steps(members),
            is_acceptable: &|members, fit, own_fits| self.is_acceptable(members, fit, own_fits),
        };
        let (mut rows, mut start) = (Vec::new(), 0);
        for fit in sharing.rows() {
            let members = start..start + fit.modifiers.len();
            start = members.end;
            rows.push(self.row(members, &fit));
        }
        rows
    }

    /// The whole cells of a row, and each member's grid of rolls before it has effects.
    fn grids(&self, members: Range<usize>, fit: &RowFit) -> (Vec<&'a [i64]>, Vec<RollGrid<'a>>) {
        let cells = self.pool.fill(members.clone(), fit);
        let grid = |(case, &modifier): (&'a CaseSplit, &usize)| {
            RollGrid::new(self.settings, self.cell_metrics, case, &cells[modifier..])
        };
        let grids = self.cases[members].iter().zip(&fit.modifiers).map(grid).collect();
        (cells, grids)
    }

    fn row(&self, members: Range<usize>, fit: &RowFit) -> Row {
        let (cells, grids) = self.grids(members, fit);
        let by_metric = self.cell_metrics.iter().enumerate().map(|(index, &metric)| {
            (self.settings.metrics[metric].name.clone(), cells.iter().map(|cell| cell[index]).collect())
        });
        let mut row = Row { at: At::new(), cells: by_metric.collect(), variants: Vec::new() };
        for (mut grid, &modifier) in grids.into_iter().zip(&fit.modifiers) {
            effects::place(&mut grid);
            correction::correct(&mut grid);
            let mut variant = Variant { modifier: modifier as u32, ..grid.variant() };
            variant.error = self.settings.measure(&row, &variant, grid.case.source);
            row.variants.push(variant);
        }
        row
    }

    /// Whether these members may share `fit`. `own_fits` has the row that each member would have alone.
    fn is_acceptable(&self, members: Range<usize>, fit: &RowFit, own_fits: &[RowFit]) -> bool {
        if let Some(budget) = self.settings.budget {
            return self.row(members, fit).variants.iter().all(|variant| budget.allows(&variant.error));
        }
        members.clone().zip(self.grids(members, fit).1).all(|(member, shared)| {
            let needed = correction::needed_in_cells(&shared);
            if needed == 0.0 && self.keeps_other_means(&shared, None) {
                return true;
            }
            let (_, own) = self.grids(member..member + 1, &own_fits[member]);
            needed <= correction::needed_in_cells(&own[0]) && self.keeps_other_means(&shared, Some(&own[0]))
        })
    }

    /// Whether a shared row gives the means of a case's other numbers nearly as well as its `own` row does, or
    /// else nearly exactly.
    fn keeps_other_means(&self, shared: &RollGrid, own: Option<&RollGrid>) -> bool {
        self.settings.plain_numbers().filter(|&metric| metric != self.cell_metrics[0]).all(|metric| {
            let extra = match self.settings.metrics[metric].role {
                // As much as one more or less in one cell.
                MetricRole::Companion => 1.0 / self.settings.form.dice.faces() as f64,
                _ => EXTRA_FOLLOWER_ERROR * shared.case.source.distributions[metric].sd().value,
            };
            let allowed = own.map_or(0.0, |own| own.mean_error(metric).abs()) + extra;
            shared.mean_error(metric).abs() <= allowed + rare::ROUNDING
        })
    }
}
