//! The percentile layout's follow-up roll, for results that matter but are too rare for one roll in a
//! hundred.

use std::iter::repeat_n;

use itertools::Itertools;

use crate::game::{Metric, MetricRole};
use crate::tables::source_odds::CaseOdds;
use crate::tables::table::result_of;
use crate::tables::{OutcomeColumn, Span};

const FACES: usize = 100;
const FACE_CHANCE: f64 = 1.0 / FACES as f64;

/// A value is rare below one face's chance. The small allowance keeps an exact 1% from counting as rare.
const RARE_CHANCE: f64 = FACE_CHANCE - 1e-9;

/// At most half of the first roll's faces lead to the follow-up.
const MAX_FACES: f64 = FACES as f64 / 2.0;

/// An outlier is more than this many standard deviations from the mean, and moves the mean by more than
/// this share of it.
const OUTLIER_SDS: f64 = 5.0;
const OUTLIER_SHARE_OF_MEAN: f64 = 0.05;

/// One rare value of one metric.
struct RareEvent {
    metric: usize,
    value: i64,
    chance: f64,
}

impl RareEvent {
    fn is_in(&self, outcome: &[i64]) -> bool {
        outcome[self.metric] == self.value
    }
}

/// The rare values that matter, rarest first. Those are any word, any number of losses, any value of a
/// metric that is nearly always 0, and any outlier.
fn rare_events(metrics: &[Metric], source: &CaseOdds) -> Vec<RareEvent> {
    let mut events = Vec::new();
    for (position, (metric, distribution)) in metrics.iter().zip(&source.distributions).enumerate() {
        let is_nearly_always_zero = distribution.chance(|value| value != 0).value < FACE_CHANCE;
        let every_value_matters =
            !metric.is_number() || metric.role == MetricRole::Loss || is_nearly_always_zero;
        let (mean, sd) = (distribution.mean().value, distribution.sd().value);
        for (value, chance) in distribution.shares().filter(|&(_, chance)| chance < RARE_CHANCE) {
            let outlier_distance = (OUTLIER_SDS * sd).max(OUTLIER_SHARE_OF_MEAN * mean.abs() / chance);
            if every_value_matters || (value as f64 - mean).abs() > outlier_distance {
                events.push(RareEvent { metric: position, value, chance });
            }
        }
    }
    events.sort_by(|a, b| a.chance.total_cmp(&b.chance));
    events
}

#[derive(Default)]
pub struct FollowUp {
    events: Vec<RareEvent>,
    /// How many of the first roll's faces, from the lowest, lead to the follow-up.
    pub faces: usize,
    pub column: OutcomeColumn,
}

impl FollowUp {
    /// None if no outcome is rare, or if every one is.
    pub fn new(metrics: &[Metric], source: &CaseOdds) -> Option<Self> {
        let mut follow_up = Self { events: rare_events(metrics, source), ..Self::default() };
        if !source.outcomes.iter().any(|(outcome, chance)| *chance > 0.0 && !follow_up.is_rare(outcome)) {
            return None;
        }
        // The follow-up should decide the rare event and little else. So each of its outcomes has as few rare
        // events as it can, then a main result near the rare outcomes' median, and then the highest chance.
        let result = result_of(metrics);
        let median = follow_up.median_of_rare_outcomes(source, result)?;
        let most_typical = |is_candidate: &dyn Fn(&[i64]) -> bool| {
            let rank = |outcome: &[i64]| (follow_up.rare_count(outcome), outcome[result].abs_diff(median));
            let candidates = source.outcomes.iter().filter(|(outcome, _)| is_candidate(outcome));
            let best = candidates.min_by(|(a, a_chance), (b, b_chance)| {
                rank(a).cmp(&rank(b)).then(b_chance.total_cmp(a_chance))
            });
            best.map(|(outcome, _)| &outcome[..])
        };

        let mut lines: Vec<(&[i64], f64)> = Vec::new();
        for event in &follow_up.events {
            // An earlier line may have this event too, as when a rarer event implies it.
            let earlier = lines.iter().filter(|(outcome, _)| event.is_in(outcome));
            let covered: f64 = earlier.map(|(_, chance)| chance).sum();
            if let Some(outcome) = most_typical(&|outcome| event.is_in(outcome)) {
                lines.push((outcome, (event.chance - covered).max(0.0)));
            }
        }
        let ordinary = most_typical(&|outcome| !follow_up.is_rare(outcome))?;

        let total_chance: f64 = lines.iter().map(|(_, chance)| chance).sum();
        let faces = (total_chance / FACE_CHANCE).ceil().clamp(1.0, MAX_FACES);
        let chance_of_one_roll = faces * FACE_CHANCE * FACE_CHANCE;
        let mut by_roll = Vec::new();
        for (outcome, chance) in lines {
            by_roll.extend(repeat_n(outcome, (chance / chance_of_one_roll).round() as usize));
        }
        if !by_roll.is_empty() {
            by_roll.resize(FACES, ordinary);
            follow_up.faces = faces as usize;
            follow_up.column = Span::joined((0..).zip(by_roll.into_iter().map(<[i64]>::to_vec))).collect();
        }
        Some(follow_up)
    }

    /// The median of one metric over the rare outcomes, if there are any.
    fn median_of_rare_outcomes(&self, source: &CaseOdds, metric: usize) -> Option<i64> {
        let rare = source.outcomes.iter().filter(|(outcome, _)| self.is_rare(outcome));
        let sorted = rare.sorted_by_key(|(outcome, _)| outcome[metric]).collect_vec();
        let mut left = sorted.iter().map(|(_, chance)| chance).sum::<f64>() / 2.0;
        for (outcome, chance) in sorted {
            left -= chance;
            if left <= 0.0 {
                return Some(outcome[metric]);
            }
        }
        None
    }

    fn rare_count(&self, outcome: &[i64]) -> usize {
        self.events.iter().filter(|event| event.is_in(outcome)).count()
    }

    pub fn is_rare(&self, outcome: &[i64]) -> bool {
        self.rare_count(outcome) > 0
    }

    /// Its outcomes, each with its chance over both rolls.
    pub fn chances(&self) -> Vec<(&[i64], f64)> {
        let chance = |span: &Span<Vec<i64>>| {
            f64::from(span.to - span.from + 1) * self.faces as f64 * FACE_CHANCE * FACE_CHANCE
        };
        self.column.iter().map(|span| (&span.value[..], chance(span))).collect()
    }
}
