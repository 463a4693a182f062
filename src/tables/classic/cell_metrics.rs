//! Decides which metrics a row has in its cells. The others are effects, which each line gives by ranges.

use foldhash::HashMap;
use itertools::Itertools;

use crate::game::MetricRole;
use crate::sorting::SharedSorted;
use crate::tables::fit_settings::{FitSettings, RowCases};
use crate::tables::source_odds::CaseOdds;

/// An effect is tied to a metric if that metric's distributions with and without the effect are at least this
/// far apart, by total variation distance. At 1, the metric tells for certain whether the effect happened.
const TIED_DISTANCE: f64 = 0.7;

/// The positions of the metrics in the cells. The first is the *lead*, by which the cells are ordered: the
/// main result or, if that never varies, the first metric that does.
pub fn choose(settings: &FitSettings, cases: &RowCases) -> Vec<usize> {
    let with_role = |role| settings.metrics.iter().positions(move |metric| metric.role == role);
    let sources = || cases.iter().map(|(_, source)| source);
    let roles = [MetricRole::Result, MetricRole::Companion, MetricRole::Follower];
    let mut chosen = roles.into_iter().flat_map(with_role).collect_vec();
    if let Some(lead) = chosen.iter().position(|&metric| sources().any(|source| source.varies(metric))) {
        chosen[..=lead].rotate_right(1);
    }
    let least_chance = settings.form.dice.chances()[0] / 2.0;
    let is_tied = |&effect: &usize| {
        sources()
            .cartesian_product(&chosen)
            .any(|(source, &metric)| are_tied(source, effect, metric, least_chance))
    };
    let tied = with_role(MetricRole::Effect).filter(is_tied).collect_vec();
    [chosen, tied].concat()
}

/// An effect that happens, or fails to, with less than `least_chance` could not fill a cell, and is not tied.
fn are_tied(source: &CaseOdds, effect: usize, metric: usize, least_chance: f64) -> bool {
    let chance = source.distributions[effect].chance(|value| value != 0).value;
    if chance.min(1.0 - chance) < least_chance {
        return false;
    }
    let mut differences: HashMap<i64, f64> = HashMap::default();
    for (outcome, outcome_chance) in &source.outcomes {
        let condition = if outcome[effect] != 0 { chance } else { chance - 1.0 };
        *differences.entry(outcome[metric]).or_default() += outcome_chance / condition;
    }
    // Sorted, so that rounding does not depend on the order of the hash table.
    let sizes = differences.into_values().map(f64::abs).shared_sorted_by(f64::total_cmp);
    sizes.sum::<f64>() / 2.0 >= TIED_DISTANCE
}

/// The part of an outcome that a cell holds.
pub fn cell_of(outcome: &[i64], cell_metrics: &[usize]) -> Vec<i64> {
    cell_metrics.iter().map(|&metric| outcome[metric]).collect()
}

pub fn has_cell(outcome: &[i64], cell_metrics: &[usize], cell: &[i64]) -> bool {
    cell_metrics.iter().zip(cell).all(|(&metric, &value)| outcome[metric] == value)
}
