//! Corrects what is still wrong with a line, by giving single rolls other real outcomes. A cell's chance is
//! coarse, and an effect may have found too few rolls that can have it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::cell_metrics::{cell_of, has_cell};
use super::grid::{MAX_STARTS, RollGrid};
use super::split::roll_chance;
use crate::game::MetricRole;
use crate::tables::fit_settings::WORD_TOLERANCE;
use crate::tables::rare::{self, ROUNDING, ResultClass};

/// The error that is allowed in the chance of each value of an effect.
const EFFECT_TOLERANCE: f64 = 0.01;

/// The error that is allowed in the mean of a companion, in its own units.
const COMPANION_TOLERANCE: f64 = 0.15;

/// The same for any other number but the lead, in standard deviations.
const OTHER_MEAN_TOLERANCE: f64 = 0.15;

/// The outcomes that a roll may be given: this many of the likeliest, and a few for each chance that is checked.
const LIKELY_OUTCOMES: usize = 150;
const OUTCOMES_FOR_EACH_CHECK: usize = 10;

/// How many of those are tried on each roll, to see how many ranges they would make.
const SHORTLIST: usize = 30;

/// The search gives up after this many changes in a row that bring it no nearer to passing.
const MAX_IDLE_CHANGES: usize = 8;

/// Among changes that correct about as much, these costs prefer small errors and few printed ranges.
const SQUARED_ERROR_COST: f64 = 0.02;
const RANGE_COST: f64 = 0.05;

/// An own result was chosen to be typical of its kind, so it is changed only if little else helps.
const OWN_RESULT_COST: f64 = 0.5;

/// One figure of a line that must be near the source's.
struct Check {
    metric: usize,
    /// The values whose chance it is. None if it is the metric's mean.
    values: Option<RangeInclusive<i64>>,
    table: f64,
    source: f64,
    allowed_error: f64,
    /// Whether a figure of 0 fails, however small its error.
    must_occur: bool,
}

impl Check {
    /// What an outcome adds to the figure, for each unit of its chance.
    fn value_in(&self, outcome: &[i64]) -> f64 {
        let value = outcome[self.metric];
        self.values.as_ref().map_or(value as f64, |values| f64::from(values.contains(&value)))
    }

    /// The error after a change of the figure, as a share of what is allowed.
    fn relative_error(&self, change: f64) -> f64 {
        (self.table + change - self.source).abs() / self.allowed_error
    }

    fn is_missing(&self, change: f64) -> bool {
        self.must_occur && self.table + change < ROUNDING
    }

    fn squared_error(&self, change: f64) -> f64 {
        self.relative_error(change).powi(2) + f64::from(self.is_missing(change))
    }

    /// How badly it fails after a change of the figure. It is 0 if it passes.
    fn excess(&self, change: f64) -> f64 {
        (self.relative_error(change) - 1.0 - ROUNDING).max(0.0) + f64::from(self.is_missing(change))
    }
}

/// The checks on these metrics, as they stand.
fn checks(grid: &RollGrid, metrics: &[usize]) -> Vec<Check> {
    let (settings, source) = (grid.settings, grid.case.source);
    let of_class = |class: ResultClass, allowed_error, must_occur| Check {
        metric: class.metric,
        values: Some(class.values),
        table: 0.0,
        source: class.chance,
        allowed_error,
        must_occur,
    };
    let mut checks = Vec::new();
    for class in rare::notable_classes(&settings.metrics, source) {
        if metrics.contains(&class.metric) && class.chance >= roll_chance(settings) / 2.0 {
            checks.push(of_class(class, f64::INFINITY, true));
        }
    }
    for &position in metrics {
        let metric = &settings.metrics[position];
        if metric.role.is_effect() || !metric.is_number() {
            let usual = if metric.role.is_effect() { EFFECT_TOLERANCE } else { WORD_TOLERANCE };
            let allowed = settings
                .budget
                .and_then(|budget| budget.chance)
                .unwrap_or(usual)
                .max(roll_chance(settings) / 2.0);
            checks.extend(
                ResultClass::for_each_value(source, position, 0).map(|class| of_class(class, allowed, false)),
            );
        } else if source.varies(position) {
            let of_mean = settings.allowed_mean_error(source, position);
            let allowed_error = match metric.role {
                _ if position == grid.cell_metrics[0] => of_mean.max(ROUNDING),
                MetricRole::Companion => COMPANION_TOLERANCE,
                _ => of_mean.max(OTHER_MEAN_TOLERANCE * source.distributions[position].sd().value),
            };
            checks.push(Check {
                metric: position,
                values: None,
                table: 0.0,
                source: grid.case.follow_up.reachable_mean(source, position),
                allowed_error,
                must_occur: false,
            });
        }
    }
    for check in &mut checks {
        check.table = grid.quotas().map(|quota| quota.chance * check.value_in(quota.outcome)).sum();
    }
    checks
}

fn total_excess(checks: &[Check]) -> f64 {
    checks.iter().map(|check| check.excess(0.0)).sum()
}

/// How much correcting a line's cells need. It is 0 if they need none.
pub fn needed_in_cells(grid: &RollGrid) -> f64 {
    total_excess(&checks(grid, grid.cell_metrics))
}

pub fn correct(grid: &mut RollGrid) {
    /// The share of each chance's tolerance to keep to if a follow-up must still correct the mean.
    const SHARE_BEFORE_FOLLOW_UP: f64 = 0.6;

    let metrics = (0..grid.settings.metrics.len()).collect_vec();
    change_rolls(grid, checks(grid, &metrics), likely_outcomes);
    change_rolls(grid, checks(grid, &metrics), outcomes_with_same_cells);
    if grid.is_mean_off() {
        // That follow-up may move some chance between words or effects.
        let mut checks = checks(grid, &metrics);
        for check in checks.iter_mut().filter(|check| check.values.is_some()) {
            check.allowed_error *= SHARE_BEFORE_FOLLOW_UP;
        }
        change_rolls(grid, checks, likely_outcomes);
    }
}

/// Changes one roll at a time, for as long as that brings the line nearer to passing every check.
fn change_rolls<'a>(
    grid: &mut RollGrid<'a>,
    mut checks: Vec<Check>,
    candidates: fn(&RollGrid<'a>, &[Check]) -> Vec<&'a [i64]>,
) {
    if total_excess(&checks) == 0.0 {
        return;
    }
    let candidates = candidates(grid, &checks);
    let (mut best_rolls, mut least_excess, mut idle_changes) = (grid.rolls.clone(), total_excess(&checks), 0);
    let has_many_rolls = grid.rolls.len() > MAX_STARTS;
    while least_excess > 0.0 && idle_changes < MAX_IDLE_CHANGES {
        // Where no one change lessens the excess, one that lessens the errors as a whole may open the way.
        let direct = (idle_changes == 0).then(|| best_change(grid, &checks, &candidates, Check::excess));
        let change =
            direct.flatten().or_else(|| best_change(grid, &checks, &candidates, Check::squared_error));
        let Some((first_roll, outcome)) = change else { break };
        // On dice with many faces the same change is needed many times, so it goes on to like rolls while it helps.
        let replaced = grid.rolls[first_roll].outcome.clone();
        for (index, roll) in grid.rolls.iter_mut().enumerate().skip(first_roll) {
            let change = |check: &Check| roll.chance * (check.value_in(outcome) - check.value_in(&replaced));
            let helps = || {
                checks.iter().map(|check| check.excess(change(check))).sum::<f64>()
                    < total_excess(&checks) - ROUNDING
            };
            if index == first_roll || has_many_rolls && roll.outcome == replaced && helps() {
                checks.iter_mut().for_each(|check| check.table += change(check));
                (roll.outcome, roll.own_result) = (outcome.to_vec(), None);
            }
        }

        idle_changes += 1;
        if total_excess(&checks) < least_excess - ROUNDING {
            (best_rolls, least_excess, idle_changes) = (grid.rolls.clone(), total_excess(&checks), 0);
        }
    }
    grid.rolls = best_rolls;
}

/// These can change one effect and nothing else, which a likely outcome seldom can where effects are many.
fn outcomes_with_same_cells<'a>(grid: &RollGrid<'a>, _: &[Check]) -> Vec<&'a [i64]> {
    let cells =
        grid.rolls.iter().map(|roll| cell_of(&roll.outcome, grid.cell_metrics)).unique().collect_vec();
    let outcomes = grid.case.source.outcomes.iter().map(|(outcome, _)| &outcome[..]);
    outcomes.filter(|outcome| cells.iter().any(|cell| has_cell(outcome, grid.cell_metrics, cell))).collect()
}

fn likely_outcomes<'a>(grid: &RollGrid<'a>, checks: &[Check]) -> Vec<&'a [i64]> {
    let source = grid.case.source;
    let likeliest_first = source
        .outcomes
        .iter()
        .sorted_by(|(_, a), (_, b)| b.total_cmp(a))
        .map(|(outcome, _)| &outcome[..])
        .collect_vec();
    let mut candidates = likeliest_first.iter().copied().take(LIKELY_OUTCOMES).collect_vec();
    for check in checks.iter().filter(|check| check.values.is_some()) {
        let counted = likeliest_first.iter().filter(|outcome| check.value_in(outcome) > 0.0);
        candidates.extend(counted.take(OUTCOMES_FOR_EACH_CHECK));
    }
    candidates.into_iter().unique().collect()
}

/// The roll and the outcome that do most to lessen the sum of a `fault` over the checks.
fn best_change<'a>(
    grid: &RollGrid,
    checks: &[Check],
    candidates: &[&'a [i64]],
    fault: fn(&Check, f64) -> f64,
) -> Option<(usize, &'a [i64])> {
    let fault_before: f64 = checks.iter().map(|check| fault(check, 0.0)).sum();
    // The candidates that would help on a roll, best first, with their costs. Like rolls share one list.
    let helpful = |chance: f64, replaced: &[i64]| {
        let cost = |outcome: &'a [i64]| {
            let changes = checks
                .iter()
                .map(|check| (check, chance * (check.value_in(outcome) - check.value_in(replaced))));
            let fault_after: f64 = changes.clone().map(|(check, change)| fault(check, change)).sum();
            let squares = changes.map(|(check, change)| check.relative_error(change).min(1.0).powi(2));
            (fault_after < fault_before - ROUNDING)
                .then(|| (fault_after + SQUARED_ERROR_COST * squares.sum::<f64>(), outcome))
        };
        candidates
            .iter()
            .copied()
            .filter_map(cost)
            .k_smallest_by(SHORTLIST, |(a, _), (b, _)| a.total_cmp(b))
            .collect_vec()
    };
    let mut shortlists = BTreeMap::new();
    let mut best: Option<(f64, usize, &[i64])> = None;
    for (index, roll) in grid.rolls.iter().enumerate() {
        let ranges_before = ranges_at(grid, index, &roll.outcome);
        let own_result_cost = if roll.own_result.is_some() { OWN_RESULT_COST } else { 0.0 };
        let shortlist = shortlists
            .entry((roll.chance.to_bits(), &roll.outcome))
            .or_insert_with(|| helpful(roll.chance, &roll.outcome));
        for &(cost, outcome) in shortlist.iter() {
            let cost =
                cost + own_result_cost + RANGE_COST * (ranges_at(grid, index, outcome) - ranges_before);
            if best.is_none_or(|(least, ..)| cost < least - ROUNDING) {
                best = Some((cost, index, outcome));
            }
        }
    }
    best.map(|(_, roll, outcome)| (roll, outcome))
}

/// About how many printed ranges a roll would start or end, if it had this outcome.
fn ranges_at(grid: &RollGrid, index: usize, outcome: &[i64]) -> f64 {
    let cell_metrics = grid.cell_metrics;
    let is_own = |index: usize, outcome: &[i64]| !has_cell(outcome, cell_metrics, grid.rolls[index].cell);
    let mut ends = 0;
    for other in [index.wrapping_sub(1), index + 1].into_iter().filter(|&other| other < grid.rolls.len()) {
        let neighbour = &grid.rolls[other].outcome;
        let differing = (0..outcome.len()).filter(|&metric| outcome[metric] != neighbour[metric]);
        let (in_cell, effects): (Vec<_>, Vec<_>) =
            differing.partition(|metric| cell_metrics.contains(metric));
        let own_results = usize::from(is_own(index, outcome)) + usize::from(is_own(other, neighbour));
        // An own result takes about twice the room of an effect's range.
        ends += effects.len() + if in_cell.is_empty() && own_results == 2 { 0 } else { 2 * own_results };
    }
    ends as f64 / 2.0
}
