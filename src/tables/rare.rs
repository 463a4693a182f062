//! Finds the results that a table must not lose, and those that are too rare for a face of the dice.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::fit_settings::FitSettings;
use super::source_odds::CaseOdds;
use crate::game::{Metric, MetricRole};

/// A main result of 0 is notable from this chance up. Distance treats 0 and 1 as close, but players do not.
const NOTABLE_ZERO_CHANCE: f64 = 0.1;

/// Keeps a chance of exactly one face from counting as less.
pub const ROUNDING: f64 = 1e-9;

/// The outcomes in which one metric has one of a range of values.
#[derive(Clone, Debug, PartialEq)]
pub struct ResultClass {
    pub metric: usize,
    pub values: RangeInclusive<i64>,
    pub chance: f64,
}

impl ResultClass {
    pub fn new(source: &CaseOdds, metric: usize, values: RangeInclusive<i64>) -> Self {
        let chance = source.distributions[metric].chance(|value| values.contains(&value)).value;
        Self { metric, values, chance }
    }

    /// A class for each of a metric's values from `lowest` up.
    pub fn for_each_value(source: &CaseOdds, metric: usize, lowest: i64) -> impl Iterator<Item = Self> {
        let shares = source.distributions[metric].shares().filter(move |&(value, _)| value >= lowest);
        shares.map(move |(value, chance)| Self { metric, values: value..=value, chance })
    }

    pub fn contains(&self, outcome: &[i64]) -> bool {
        self.values.contains(&outcome[self.metric])
    }

    pub fn is_rarer_than(&self, chance: f64) -> bool {
        self.chance < chance - ROUNDING
    }
}

/// Whether a main result of 0 is likely enough that a table must give it. A sample's margin counts in its
/// favour.
pub fn is_zero_notable(source: &CaseOdds, result: usize) -> bool {
    let zero = source.distributions[result].chance(|value| value == 0);
    zero.value > 0.0
        && zero.value + zero.margin.min(NOTABLE_ZERO_CHANCE / 2.0) >= NOTABLE_ZERO_CHANCE - ROUNDING
}

/// The results that a player would miss: each word, each number's being above or below 0, and a likely
/// main result of 0.
pub fn notable_classes(metrics: &[Metric], source: &CaseOdds) -> Vec<ResultClass> {
    let mut classes = Vec::new();
    for (position, metric) in metrics.iter().enumerate() {
        if !metric.is_number() {
            classes.extend(ResultClass::for_each_value(source, position, 0));
            continue;
        }
        classes
            .extend([i64::MIN..=-1, 1..=i64::MAX].map(|values| ResultClass::new(source, position, values)));
        if metric.role == MetricRole::Result && is_zero_notable(source, position) {
            classes.push(ResultClass::new(source, position, 0..=0));
        }
    }
    classes.retain(|class| class.chance > 0.0);
    classes
}

/// Whether a notable class is too rare for a face of this chance. A notable 0 never is, since it gets a cell.
pub fn is_too_rare(settings: &FitSettings, class: &ResultClass, face_chance: f64) -> bool {
    let is_zero = settings.metrics[class.metric].is_number() && class.values == (0..=0);
    !is_zero && class.is_rarer_than(face_chance)
}

/// The extreme values of a number that matter to its mean, but that a face of this chance cannot represent.
pub fn outlier_classes(settings: &FitSettings, source: &CaseOdds, face_chance: f64) -> Vec<ResultClass> {
    let mut classes = Vec::new();
    for metric in settings.plain_numbers() {
        let distribution = &source.distributions[metric];
        let percent = 100.0 * (face_chance - ROUNDING);
        for (edge, direction) in [(percent, -1), (100.0 - percent, 1)] {
            let edge = distribution.percentile(edge).value;
            let by_distance = distribution.shares().map(|(value, share)| (direction * (value - edge), share));
            let tail = by_distance.filter(|&(distance, _)| distance > 0).collect_vec();
            for distances in
                outlier_distances(&tail, face_chance, settings.allowed_mean_error(source, metric))
            {
                let [near, far] = distances.map(|distance| edge + direction * distance);
                classes.push(ResultClass::new(source, metric, near.min(far)..=near.max(far)));
            }
        }
    }
    classes
}

/// The least and greatest distance in each group of outliers. `tail` has the values on the last face, each
/// as its distance from where that face starts, with its chance.
fn outlier_distances(tail: &[(i64, f64)], face_chance: f64, negligible: f64) -> Vec<[i64; 2]> {
    /// A face can have its own mean as its value if this share of it is within a factor of 2 of that.
    const TYPICAL_SHARE: f64 = 0.25;

    let adds_to_mean = |&(distance, chance): &(i64, f64)| distance as f64 * chance;
    let mean = tail.iter().map(adds_to_mean).sum::<f64>() / face_chance;
    let near_mean =
        tail.iter().filter(|(distance, _)| (mean / 2.0..=2.0 * mean).contains(&(*distance as f64)));
    let outliers = tail.iter().filter(|(distance, _)| *distance as f64 > 2.0 * mean);
    if near_mean.map(|(_, chance)| chance).sum::<f64>() >= TYPICAL_SHARE * face_chance
        || outliers.clone().map(adds_to_mean).sum::<f64>() <= negligible
    {
        return Vec::new();
    }
    narrow_groups(outliers.map(|&(distance, _)| distance))
}

/// The least and greatest of each group of these positive values, which rise or fall. A group spans at most a factor of √2,
/// so one value can represent it.
fn narrow_groups(values: impl Iterator<Item = i64>) -> Vec<[i64; 2]> {
    let groups = values.chunk_by(|&value| i128::from(value).pow(2).ilog2());
    groups.into_iter().filter_map(|(_, group)| group.minmax().into_option()).map(<[i64; 2]>::from).collect()
}

/// Divides the class of a number's being above or below 0, so that one outcome can represent each part. A
/// companion follows the main result, and is left whole.
pub fn in_narrow_classes(settings: &FitSettings, source: &CaseOdds, class: ResultClass) -> Vec<ResultClass> {
    if class.values.start() == class.values.end()
        || settings.metrics[class.metric].role == MetricRole::Companion
    {
        return vec![class];
    }
    let sign = class.values.start().signum();
    let values = source.distributions[class.metric]
        .shares()
        .map(|(value, _)| value)
        .filter(|value| class.values.contains(value));
    let part = |sizes: [i64; 2]| {
        let [near, far] = sizes.map(|size| sign * size);
        ResultClass::new(source, class.metric, near.min(far)..=near.max(far))
    };
    narrow_groups(values.map(i64::abs)).into_iter().map(part).collect()
}
