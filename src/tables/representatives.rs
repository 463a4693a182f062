//! Chooses real outcomes to represent the classes of result that a table's cells do not give.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::error_diffusion::ErrorDiffusion;
use super::fit_settings::FitSettings;
use super::quantiles::quantile_slices;
use super::rare::{ROUNDING, ResultClass};
use super::source_odds::CaseOdds;

/// A class has an outcome for about each such chance, up to a limit. An effect's ranges are printed on every
/// line, so it has fewer.
const CHANCE_PER_OUTCOME: f64 = 0.02;
const CHANCE_PER_OUTCOME_OF_EFFECT: f64 = 0.08;
const MAX_OUTCOMES: f64 = 6.0;

/// Classes that have less chance than this in all cannot distort the other metrics much, and count as effects.
const SMALL_TOTAL_CHANCE: f64 = 0.15;

/// A real outcome, and the chance that a table should give it.
#[derive(Clone, Copy, Debug)]
pub struct Quota<'a> {
    pub outcome: &'a [i64],
    pub chance: f64,
}

/// Outcomes that together give each class its chance, each with the index of its class. `classes` should be
/// rarest first, since an outcome for one class also counts towards any later class that it is in.
pub fn choose<'a>(
    settings: &FitSettings,
    source: &'a CaseOdds,
    classes: &[ResultClass],
) -> Vec<(usize, Quota<'a>)> {
    let is_effect = |class: &ResultClass| settings.metrics[class.metric].role.is_effect();
    let total_chance: f64 = classes.iter().filter(|class| !is_effect(class)).map(|class| class.chance).sum();
    // By metric: how much of the main result's mean its classes' outcomes lack so far.
    let mut carried_errors: BTreeMap<usize, f64> = BTreeMap::new();

    let mut quotas: Vec<(usize, Quota)> = Vec::new();
    for (index, class) in classes.iter().enumerate() {
        let earlier = quotas.iter().filter(|(_, quota)| class.contains(quota.outcome));
        let chance = class.chance - earlier.map(|(_, quota)| quota.chance).sum::<f64>();
        if chance <= ROUNDING * class.chance {
            continue;
        }
        // What must be right about an outcome: the class's own number if that varies, or else the main result.
        let is_range = class.values.start() < class.values.end() && !is_effect(class);
        let key = if is_range { class.metric } else { settings.result() };
        let is_coarse = is_effect(class) || total_chance < SMALL_TOTAL_CHANCE;
        let step = if is_coarse { CHANCE_PER_OUTCOME_OF_EFFECT } else { CHANCE_PER_OUTCOME };
        let parts = (chance / step).round().clamp(1.0, MAX_OUTCOMES);

        for slice in slices(source, class, &classes[..index], key, parts as usize) {
            // Where the outcomes are few, each should be typical. Otherwise each makes up for those before it.
            let carried = carried_errors.entry(class.metric).or_default();
            let shift = if is_coarse || is_range { 0.0 } else { *carried * parts / chance };
            let (outcome, shortfall) = most_typical(settings, source, &slice, key, shift);
            *carried = shortfall * chance / parts;
            match quotas.last_mut() {
                Some((last_index, last)) if (*last_index, last.outcome) == (index, outcome) => {
                    last.chance += chance / parts
                }
                _ => quotas.push((index, Quota { outcome, chance: chance / parts })),
            }
        }
    }
    quotas
}

/// A class's outcomes with their weights, in order of the `key` metric, cut into parts of equal weight. Those that
/// an `earlier` class has are represented already, so they are left out unless there are no others.
fn slices<'a>(
    source: &'a CaseOdds,
    class: &ResultClass,
    earlier: &[ResultClass],
    key: usize,
    parts: usize,
) -> Vec<Vec<(&'a [i64], f64)>> {
    let members = source.outcomes.iter().filter(|(outcome, _)| class.contains(outcome));
    let members = members.min_set_by_key(|(outcome, _)| earlier.iter().any(|other| other.contains(outcome)));
    let members = members.into_iter().sorted_by_key(|(outcome, _)| outcome[key]).collect_vec();
    if members.is_empty() {
        return Vec::new();
    }
    // An outcome that is known only as an example has no chance, but may be all that there is.
    let weights = members.iter().map(|(_, chance)| chance.max(f64::MIN_POSITIVE / ROUNDING)).collect_vec();
    let with_outcomes = |slice: Vec<(usize, f64)>| {
        slice
            .into_iter()
            .filter(|&(_, weight)| weight > 0.0)
            .map(|(member, weight)| (&members[member].0[..], weight))
            .collect()
    };
    quantile_slices(&weights, &vec![1.0; parts]).into_iter().map(with_outcomes).collect()
}

/// The outcome that best represents some weighted ones, and how far it falls short in the `key` metric. It is
/// nearest to their mean of that metric plus `shift`, and then nearest in the others.
fn most_typical<'a>(
    settings: &FitSettings,
    source: &CaseOdds,
    weighted: &[(&'a [i64], f64)],
    key: usize,
    shift: f64,
) -> (&'a [i64], f64) {
    let total: f64 = weighted.iter().map(|(_, weight)| weight).sum();
    let wanted =
        shift + weighted.iter().map(|(outcome, weight)| outcome[key] as f64 * weight).sum::<f64>() / total;
    let shortfall =
        |outcome: &[i64]| if settings.metrics[key].is_number() { wanted - outcome[key] as f64 } else { 0.0 };

    let outcomes = weighted.iter().map(|&(outcome, _)| outcome);
    let nearest = outcomes.min_set_by(|a, b| shortfall(a).abs().total_cmp(&shortfall(b).abs()));
    let mut diffusion = ErrorDiffusion::new(&settings.metrics, source, 0..settings.metrics.len());
    let outcome = nearest[diffusion.pick(weighted.iter().copied(), nearest.iter().copied())];
    (outcome, shortfall(outcome))
}
