//! Measures the errors in how a table's metrics go together. A table can have each metric's chances right,
//! and still give combinations that no fight does.

use foldhash::HashMap;
use itertools::Itertools;

use super::reader::OutcomeChances;
use super::source_odds::CaseOdds;
use super::{JointAccuracy, rare};
use crate::game::Metric;

pub fn measure(metrics: &[Metric], table: &OutcomeChances, source: &CaseOdds) -> JointAccuracy {
    let impossible = table.iter().filter(|(outcome, _)| !source.has(outcome));
    let notable = rare::notable_classes(metrics, source);
    let omitted = notable.iter().filter(|class| !table.keys().any(|outcome| class.contains(outcome)));
    JointAccuracy {
        impossible: impossible.map(|(_, chance)| chance).sum(),
        together: worst_pair_error(metrics, table, source),
        omitted: omitted.map(|class| class.chance).fold(0.0, f64::max),
    }
}

/// The worst error in the chance of two events of different metrics. An event is a word, or a number's being
/// above its true median or not. For most effects, that is whether they happen.
fn worst_pair_error(metrics: &[Metric], table: &OutcomeChances, source: &CaseOdds) -> f64 {
    let medians = (0..metrics.len()).map(|metric| source.median(metric)).collect_vec();
    let event = |outcome: &[i64], metric: usize| match metrics[metric].is_number() {
        true => i64::from(outcome[metric] > medians[metric]),
        false => outcome[metric],
    };

    // The table's chance less the source's, for each combination of events. There are far fewer of those
    // than of outcomes.
    let (mut errors, mut events) = (OutcomeChances::new(), Vec::new());
    let in_table = table.iter().map(|(outcome, chance)| (outcome, *chance));
    for (outcome, chance) in
        in_table.chain(source.outcomes.iter().map(|(outcome, chance)| (outcome, -chance)))
    {
        events.clear();
        events.extend((0..metrics.len()).map(|metric| event(outcome, metric)));
        match errors.get_mut(&events) {
            Some(error) => *error += chance,
            None => _ = errors.insert(events.clone(), chance),
        }
    }

    let mut worst = 0.0_f64;
    for (a, b) in (0..metrics.len()).tuple_combinations() {
        let mut by_pair: HashMap<(i64, i64), f64> = HashMap::default();
        for (events, error) in &errors {
            *by_pair.entry((events[a], events[b])).or_default() += error;
        }
        worst = by_pair.values().fold(worst, |worst, error| worst.max(error.abs()));
    }
    worst
}
