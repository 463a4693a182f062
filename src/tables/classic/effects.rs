//! Shares the pairs of rolls out among a variant's effects.
//!
//! Each effect gets the rolls that its chances round to. Where they lie is chosen so that no roll
//! gives what the fight cannot, the ranges are few, and the effects go with one another and with the
//! result about as they do in the trials.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::game::{Metric, MetricRole};
use crate::odds::Distribution;
use crate::tables::compile::Fitter;
use crate::tables::source_odds::SourceOdds;
use crate::tables::table::result_of;
use crate::tables::{Span, TableRoll};

/// The most places at which an effect's run is tried.
const STARTS: usize = 100;

/// A value for each of a board's rolls.
type Faces = Vec<i64>;

/// `cells` are the variant's results, face by face.
pub fn place(fitter: &Fitter, truth: &SourceOdds, cells: &[i64]) -> IndexMap<String, Vec<Span<i64>>> {
    let (metrics, dice, ways) = (&fitter.metrics[..], fitter.form.dice, fitter.form.dice.ways());
    let rolls = (0..ways.len())
        .cartesian_product(0..ways.len())
        .map(|(second, first)| TableRoll { first, second })
        .collect_vec();
    let mut board = Board {
        metrics,
        truth,
        ways: rolls.iter().map(|roll| i64::from(ways[roll.first] * ways[roll.second])).collect(),
        placed: vec![(result_of(metrics), rolls.iter().map(|roll| cells[roll.first]).collect())],
        rolls,
    };

    // An effect that implies another is the rarer of the two, and is fitted inside it.
    let mean = |metric: &usize| truth.distributions[*metric].mean().value;
    for role in [MetricRole::Reward, MetricRole::Loss, MetricRole::Effect] {
        for metric in metrics
            .iter()
            .positions(|metric| metric.role == role)
            .sorted_by(|a, b| mean(b).total_cmp(&mean(a)))
        {
            board.placed.push((metric, board.arrange(metric)));
        }
    }
    let spans = |(metric, faces): &(usize, Faces)| {
        let Metric { name, role, .. } = &metrics[*metric];
        let numbered =
            board.rolls.iter().map(|roll| roll.pair(dice, *role)).zip(faces.iter().copied()).sorted();
        (name.clone(), Span::joined(numbered).filter(|span| span.value != 0).collect())
    };
    board.placed[1..].iter().sorted_by_key(|placed| placed.0).map(spans).collect()
}

struct Board<'a> {
    metrics: &'a [Metric],
    truth: &'a SourceOdds,
    /// In the order that ordinary effects read them.
    rolls: Vec<TableRoll>,
    ways: Vec<i64>,
    /// The result comes first.
    placed: Vec<(usize, Faces)>,
}

impl Board<'_> {
    fn arrange(&self, metric: usize) -> Faces {
        let (role, count, all) = (self.metrics[metric].role, self.rolls.len(), self.ways.iter().sum());
        let quotas = quotas(&self.truth.distributions[metric], all);
        let caps = self.caps(metric);
        if role == MetricRole::Reward || quotas.is_empty() {
            return self.fill(&quotas, &caps, (0..count).sorted_by_key(|&roll| self.rolls[roll].first).rev());
        }

        // Try the effect's run from each starting number, going up and going down.
        let run = |(start, step): (usize, usize)| {
            self.fill(&quotas, &caps, (0..count).map(move |n| (start + n * step) % count))
        };
        let steps = if quotas.len() > 1 { &[1, count - 1][..] } else { &[1] };
        let runs =
            (0..count).step_by(count.div_ceil(STARTS)).cartesian_product(steps.iter().copied()).map(run);
        let due: i64 = quotas.iter().map(|(value, ways)| value * ways).sum();
        let sound = runs.min_set_by_key(|faces| {
            let ranges = faces.iter().dedup().filter(|&&value| value != 0).count();
            let given: i64 = faces.iter().zip(&self.ways).map(|(value, ways)| value * ways).sum();
            // Under a quarter of a point, a miss is no reason for more ranges.
            (
                400 * (due - given).abs() / all,
                role == MetricRole::Loss && self.only_on_the_worst(faces),
                ranges,
            )
        });
        let wanted = self.placed.iter().map(|(other, _)| self.covariance(metric, *other)).collect_vec();
        let mismatch = |faces: &Faces| -> f64 {
            let each = self.placed.iter().zip(&wanted).map(|((_, other), (wanted, scale))| {
                let pairs =
                    itertools::izip!(faces, other, &self.ways).map(|(&a, &b, &ways)| (a, b, ways as f64));
                (covariance(pairs) - wanted).abs() / scale
            });
            each.sum()
        };
        let best =
            sound.into_iter().map(|faces| (mismatch(&faces), faces)).min_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(caps, |best| best.1)
    }

    /// The most that the effect can be on each roll, given those already there. The trials show the
    /// two kinds of limit: a loss leaves fewer to be affected, and one effect may imply another.
    fn caps(&self, metric: usize) -> Faces {
        let mut caps = vec![i64::MAX; self.rolls.len()];
        for (other, faces) in &self.placed[1..] {
            let pairs = || self.truth.outcomes.iter().map(|(outcome, _)| (outcome[metric], outcome[*other]));
            let roles = [metric, *other].map(|metric| self.metrics[metric].role);
            let together = roles
                .contains(&MetricRole::Loss)
                .then(|| pairs().map(|(this, other)| this + other).max())
                .flatten();
            let is_implied = roles == [MetricRole::Effect; 2] && pairs().all(|(this, other)| this <= other);
            for (cap, &value) in caps.iter_mut().zip(faces) {
                *cap = together
                    .map(|most| most - value)
                    .into_iter()
                    .chain(is_implied.then_some(value))
                    .fold(*cap, i64::min);
            }
        }
        caps
    }

    /// Whether the effect would come only with the row's worst result, or with its lowest roll.
    fn only_on_the_worst(&self, faces: &Faces) -> bool {
        let results = &self.placed[0].1;
        let (worst, is_flat) = (results.iter().min(), results.iter().all_equal());
        let is_worst = |roll: usize| self.rolls[roll].first == 0 || !is_flat && Some(&results[roll]) == worst;
        faces.iter().positions(|&value| value != 0).all(is_worst)
    }

    /// Two metrics' covariance in the trials, and the scale on which a miss is judged.
    fn covariance(&self, a: usize, b: usize) -> (f64, f64) {
        let scale = self.truth.distributions[a].sd().value * self.truth.distributions[b].sd().value;
        let pairs = self.truth.outcomes.iter().map(|(outcome, weight)| (outcome[a], outcome[b], *weight));
        (covariance(pairs), if scale > 0.0 { scale } else { 1.0 })
    }

    /// Gives each value the first free rolls, in this order, that can take it.
    fn fill(&self, quotas: &[(i64, i64)], caps: &Faces, order: impl Iterator<Item = usize> + Clone) -> Faces {
        let mut faces = vec![0; caps.len()];
        let mut owed = 0;
        for &(value, ways) in quotas {
            // Rolls that a higher value could not have go to the next best.
            owed += ways;
            for roll in order.clone() {
                if faces[roll] == 0 && caps[roll] >= value {
                    if 2 * owed < self.ways[roll] {
                        break;
                    }
                    faces[roll] = value;
                    owed -= self.ways[roll];
                }
            }
        }
        faces
    }
}

fn covariance(pairs: impl Iterator<Item = (i64, i64, f64)>) -> f64 {
    let (n, x, y, xy) = pairs.fold((0.0, 0.0, 0.0, 0.0), |(n, x, y, xy), (a, b, weight)| {
        let (a, b) = (a as f64, b as f64);
        (n + weight, x + weight * a, y + weight * b, xy + weight * a * b)
    });
    (xy - x * y / n) / n
}

/// How many of `all` the ways each value above 0 gets, highest value first. The chance of "this or
/// more" is rounded, so on two d10 that is within half a point, and the chance of each value within one.
fn quotas(distribution: &Distribution, all: i64) -> Vec<(i64, i64)> {
    let (mut share_above, mut given) = (0.0, 0);
    let values = distribution.shares().filter(|(value, _)| *value > 0).collect_vec();
    let quotas = values.into_iter().rev().map(|(value, share)| {
        share_above += share;
        let due = (share_above * all as f64).round() as i64;
        (value, due - std::mem::replace(&mut given, due))
    });
    quotas.filter(|quota| quota.1 > 0).collect()
}
