//! Shares the hundred rolls out among a variant's effects.
//!
//! Each effect gets the rolls that its chances round to. Where they lie is chosen so that no roll
//! gives what the fight cannot, the ranges are few, and the effects go with one another and with the
//! result about as they do in the trials.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::game::{Metric, Role};
use crate::odds::Distribution;
use crate::tables::truth::Truth;
use crate::tables::{Roll, Span};

/// A value for each roll, by the number that ordinary effects read.
type Faces = [i64; Roll::COUNT];

fn face(roll: Roll) -> usize {
    roll.number(Role::Effect).into()
}

/// `cells` are the variant's ten values of the `result` metric.
pub fn place(metrics: &[Metric], truth: &Truth, result: usize, cells: &[i64]) -> IndexMap<String, Vec<Span>> {
    let mut results = [0; Roll::COUNT];
    Roll::all().for_each(|roll| results[face(roll)] = cells[usize::from(roll.first)]);
    let mut board = Board { metrics, truth, results, placed: vec![(result, results)] };

    // An effect that implies another is the rarer of the two, and is fitted inside it.
    let mean = |metric: &usize| truth.distributions[*metric].mean().value;
    for role in [Role::Reward, Role::Loss, Role::Effect] {
        for metric in metrics
            .iter()
            .positions(|metric| metric.role == role)
            .sorted_by(|a, b| mean(b).total_cmp(&mean(a)))
        {
            board.placed.push((metric, board.arrange(metric)));
        }
    }
    let effects = board.placed[1..].iter().sorted_by_key(|placed| placed.0);
    effects
        .map(|(metric, faces)| (metrics[*metric].name.clone(), spans(faces, metrics[*metric].role)))
        .collect()
}

struct Board<'a> {
    metrics: &'a [Metric],
    truth: &'a Truth,
    results: Faces,
    placed: Vec<(usize, Faces)>,
}

impl Board<'_> {
    fn arrange(&self, metric: usize) -> Faces {
        let role = self.metrics[metric].role;
        let quotas = quotas(&self.truth.distributions[metric]);
        let caps = self.caps(metric);
        if role == Role::Reward || quotas.is_empty() {
            return fill(&quotas, &caps, Roll::all().map(face).collect_vec().into_iter().rev());
        }

        // Try the effect's run from every starting number, going up and going down.
        let run = |(start, step): (usize, usize)| {
            fill(&quotas, &caps, (0..Roll::COUNT).map(move |n| (start + n * step) % Roll::COUNT))
        };
        let steps = if quotas.len() > 1 { &[1, Roll::COUNT - 1][..] } else { &[1] };
        let runs = (0..Roll::COUNT).cartesian_product(steps.iter().copied()).map(run);
        let sound = runs.min_set_by_key(|faces| {
            let ranges = faces.iter().dedup().filter(|&&value| value != 0).count();
            (-faces.iter().sum::<i64>(), role == Role::Loss && self.only_on_the_worst(faces), ranges)
        });
        let wanted = self.placed.iter().map(|(other, _)| self.covariance(metric, *other)).collect_vec();
        let mismatch = |faces: &Faces| -> f64 {
            let each = self.placed.iter().zip(&wanted).map(|((_, other), (wanted, scale))| {
                (covariance(faces.iter().copied().zip(other.iter().copied())) - wanted).abs() / scale
            });
            each.sum()
        };
        sound
            .into_iter()
            .map(|faces| (mismatch(&faces), faces))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(caps, |best| best.1)
    }

    /// The most that the effect can be on each roll, given those already there. The trials show the
    /// two kinds of limit: a loss leaves fewer to be affected, and one effect may imply another.
    fn caps(&self, metric: usize) -> Faces {
        let mut caps = [i64::MAX; Roll::COUNT];
        for (other, faces) in &self.placed[1..] {
            let pairs = || self.truth.outcomes.rows().map(|outcome| (outcome[metric], outcome[*other]));
            let roles = [metric, *other].map(|metric| self.metrics[metric].role);
            let together = roles
                .contains(&Role::Loss)
                .then(|| pairs().map(|(this, other)| this + other).max())
                .flatten();
            let is_implied = roles == [Role::Effect; 2] && pairs().all(|(this, other)| this <= other);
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
        let worst = self.results.iter().min();
        let is_flat = self.results.iter().all_equal();
        let is_worst = |roll: Roll| roll.first == 0 || !is_flat && Some(&self.results[face(roll)]) == worst;
        Roll::all().all(|roll| faces[face(roll)] == 0 || is_worst(roll))
    }

    /// Two metrics' covariance in the trials, and the scale on which a miss is judged.
    fn covariance(&self, a: usize, b: usize) -> (f64, f64) {
        let scale = self.truth.distributions[a].sd().value * self.truth.distributions[b].sd().value;
        (
            covariance(self.truth.outcomes.rows().map(|outcome| (outcome[a], outcome[b]))),
            if scale > 0.0 { scale } else { 1.0 },
        )
    }
}

fn covariance(pairs: impl Iterator<Item = (i64, i64)>) -> f64 {
    let (n, x, y, xy) = pairs.fold((0, 0, 0, 0), |(n, x, y, xy), (a, b)| (n + 1, x + a, y + b, xy + a * b));
    (xy as f64 - x as f64 * y as f64 / f64::from(n)) / f64::from(n)
}

/// How many rolls each value above 0 gets, highest value first. The chance of "this or more" is
/// rounded, so that is within half a point, and the chance of each value within one.
fn quotas(distribution: &Distribution) -> Vec<(i64, usize)> {
    let (mut share_above, mut given) = (0.0, 0);
    let values = distribution.shares().filter(|(value, _)| *value > 0).collect_vec();
    let quotas = values.into_iter().rev().map(|(value, share)| {
        share_above += share;
        let due = (share_above * Roll::COUNT as f64).round() as usize;
        (value, due - std::mem::replace(&mut given, due))
    });
    quotas.filter(|quota| quota.1 > 0).collect()
}

/// Gives each value the first free rolls, in this order, that can take it.
fn fill(quotas: &[(i64, usize)], caps: &Faces, order: impl Iterator<Item = usize> + Clone) -> Faces {
    let mut faces = [0; Roll::COUNT];
    let mut owed = 0;
    for &(value, rolls) in quotas {
        // Rolls that a higher value could not have go to the next best.
        owed += rolls;
        for face in order.clone() {
            if owed == 0 {
                break;
            }
            if faces[face] == 0 && caps[face] >= value {
                faces[face] = value;
                owed -= 1;
            }
        }
    }
    faces
}

fn spans(faces: &Faces, role: Role) -> Vec<Span> {
    let numbered = Roll::all().map(|roll| (roll.number(role), faces[face(roll)])).sorted();
    let spans = numbered.map(|(number, value)| Span { from: number, to: number, value });
    let joined =
        spans.coalesce(|a, b| if a.value == b.value { Ok(Span { to: b.to, ..a }) } else { Err((a, b)) });
    joined.filter(|span| span.value != 0).collect()
}
