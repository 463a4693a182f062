//! Assigns pairs of rolls to a variant's effects.
//!
//! Each effect gets as many rolls as its chances round to. Which rolls it gets is chosen so that no roll
//! gives an impossible combination of effects, there are few ranges to print, and the effects correlate with
//! one another and with the main result about as they do in the source.

use indexmap::IndexMap;
use itertools::{Itertools, izip};

use crate::game::{Metric, MetricRole};
use crate::odds::Distribution;
use crate::tables::fit_settings::FitSettings;
use crate::tables::source_odds::CaseOdds;
use crate::tables::table::result_of;
use crate::tables::{Span, TableRoll};

/// The most starting rolls that are tried for an effect's range.
const MAX_STARTS: usize = 100;

/// Errors in an effect's mean are compared in 400ths, so under a quarter of a point is no reason for more
/// ranges.
const MEAN_RESOLUTION: i64 = 400;

/// One metric's value on each of a [`RollGrid`]'s rolls.
type ValuesByRoll = Vec<i64>;

/// A value of an effect, and how many of the ways in which two rolls can fall should give it.
struct Quota {
    value: i64,
    ways: i64,
}

/// The ranges of each effect, by name. `results` has the variant's main result on each face.
pub fn place(settings: &FitSettings, source: &CaseOdds, results: &[i64]) -> IndexMap<String, Vec<Span<i64>>> {
    let (metrics, dice) = (&settings.metrics[..], settings.form.dice);
    let mut grid = RollGrid::new(metrics, source, &dice.ways(), results);

    // Within a role the commonest effect goes first, since a rarer one that implies it must fit inside it.
    let mean = |metric: usize| source.distributions[metric].mean().value;
    for role in [MetricRole::Reward, MetricRole::Loss, MetricRole::Effect] {
        let with_role = metrics.iter().positions(|metric| metric.role == role);
        for metric in with_role.sorted_by(|&a, &b| mean(b).total_cmp(&mean(a))) {
            grid.effects.push((metric, grid.arrange(metric)));
        }
    }

    let mut ranges = IndexMap::new();
    for (metric, values) in grid.effects.into_iter().sorted_by_key(|(metric, _)| *metric) {
        let Metric { name, role, .. } = &metrics[metric];
        let by_number = grid.rolls.iter().map(|roll| roll.pair(dice, *role)).zip(values).sorted();
        ranges.insert(name.clone(), Span::joined(by_number).filter(|span| span.value != 0).collect());
    }
    ranges
}

/// Every pair of rolls, and what has been assigned to each so far.
struct RollGrid<'a> {
    metrics: &'a [Metric],
    source: &'a CaseOdds,
    /// Ordered by the second roll and then the first, as ordinary effects read them.
    rolls: Vec<TableRoll>,
    /// By roll.
    ways: Vec<i64>,
    results: ValuesByRoll,
    /// The effects that have been placed, each with its position among the metrics.
    effects: Vec<(usize, ValuesByRoll)>,
}

impl<'a> RollGrid<'a> {
    fn new(metrics: &'a [Metric], source: &'a CaseOdds, ways: &[u32], results: &[i64]) -> Self {
        let pairs = (0..ways.len()).cartesian_product(0..ways.len());
        let rolls = pairs.map(|(second, first)| TableRoll { first, second }).collect_vec();
        Self {
            metrics,
            source,
            ways: rolls.iter().map(|roll| i64::from(ways[roll.first] * ways[roll.second])).collect(),
            results: rolls.iter().map(|roll| results[roll.first]).collect(),
            effects: Vec::new(),
            rolls,
        }
    }

    /// Chooses an effect's value on each roll.
    fn arrange(&self, metric: usize) -> ValuesByRoll {
        let (role, count) = (self.metrics[metric].role, self.rolls.len());
        let total_ways = self.ways.iter().sum();
        let quotas = quotas(&self.source.distributions[metric], total_ways);
        let caps = self.caps(metric);
        if role == MetricRole::Reward || quotas.is_empty() {
            let best_first = (0..count).sorted_by_key(|&roll| self.rolls[roll].first).rev();
            return self.fill(&quotas, &caps, best_first);
        }

        // Try a range from each starting roll, going up and, if the effect has several values, going down.
        // The rolls wrap round, so a step of `count - 1` is a step down.
        let steps = if quotas.len() > 1 { &[1, count - 1][..] } else { &[1] };
        let starts = (0..count).step_by(count.div_ceil(MAX_STARTS));
        let candidates = starts.cartesian_product(steps).map(|(start, &step)| {
            self.fill(&quotas, &caps, (0..count).map(move |taken| (start + taken * step) % count))
        });

        // Prefer the right mean, then a loss that is not tied to the worst result, then the fewest ranges.
        let wanted_sum: i64 = quotas.iter().map(|quota| quota.value * quota.ways).sum();
        let shortlist = candidates.min_set_by_key(|values| {
            let sum: i64 = values.iter().zip(&self.ways).map(|(value, ways)| value * ways).sum();
            let mean_error = MEAN_RESOLUTION * (wanted_sum - sum).abs() / total_ways;
            let is_tied_to_worst = role == MetricRole::Loss && self.is_only_on_worst_result(values);
            let ranges = values.iter().dedup().filter(|&&value| value != 0).count();
            (mean_error, is_tied_to_worst, ranges)
        });
        self.best_correlated(metric, shortlist).unwrap_or(caps)
    }

    /// The candidate whose correlations with the main result and the placed effects are nearest the source's.
    fn best_correlated(&self, metric: usize, candidates: Vec<ValuesByRoll>) -> Option<ValuesByRoll> {
        let mut placed = vec![(result_of(self.metrics), &self.results)];
        placed.extend(self.effects.iter().map(|(other, values)| (*other, values)));
        let wanted = placed.iter().map(|&(other, _)| self.source_covariance(metric, other)).collect_vec();
        let correlation_error = |values: &ValuesByRoll| -> f64 {
            let errors = placed.iter().zip(&wanted).map(|(&(_, others), (wanted, scale))| {
                let pairs = izip!(values, others, &self.ways).map(|(&a, &b, &ways)| (a, b, ways as f64));
                (covariance(pairs) - wanted).abs() / scale
            });
            errors.sum()
        };
        let scored = candidates.into_iter().map(|values| (correlation_error(&values), values));
        scored.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, values)| values)
    }

    /// The most that an effect can be on each roll, given the effects already there. Two kinds of limit are
    /// learnt from the source: a loss leaves fewer to be affected, and one effect may imply another.
    fn caps(&self, metric: usize) -> ValuesByRoll {
        let mut caps = vec![i64::MAX; self.rolls.len()];
        for (other, values) in &self.effects {
            let mut pairs =
                self.source.outcomes.iter().map(|(outcome, _)| (outcome[metric], outcome[*other]));
            let roles = [metric, *other].map(|metric| self.metrics[metric].role);
            if roles.contains(&MetricRole::Loss) {
                let Some(highest_total) = pairs.map(|(this, other)| this + other).max() else { continue };
                for (cap, value) in caps.iter_mut().zip(values) {
                    *cap = (highest_total - value).min(*cap);
                }
            } else if roles == [MetricRole::Effect; 2] && pairs.all(|(this, other)| this <= other) {
                for (cap, &value) in caps.iter_mut().zip(values) {
                    *cap = value.min(*cap);
                }
            }
        }
        caps
    }

    /// Whether an effect would come only with the row's worst result, or with the lowest first roll.
    fn is_only_on_worst_result(&self, values: &ValuesByRoll) -> bool {
        let (worst, results_vary) = (self.results.iter().min(), !self.results.iter().all_equal());
        let is_worst =
            |roll: usize| self.rolls[roll].first == 0 || results_vary && Some(&self.results[roll]) == worst;
        values.iter().positions(|&value| value != 0).all(is_worst)
    }

    /// Two metrics' covariance in the source, and what to divide it by for a correlation.
    fn source_covariance(&self, a: usize, b: usize) -> (f64, f64) {
        let scale = self.source.distributions[a].sd().value * self.source.distributions[b].sd().value;
        let pairs = self.source.outcomes.iter().map(|(outcome, weight)| (outcome[a], outcome[b], *weight));
        (covariance(pairs), if scale > 0.0 { scale } else { 1.0 })
    }

    /// Gives each quota the first free rolls, in this `order`, whose caps allow its value.
    fn fill(
        &self,
        quotas: &[Quota],
        caps: &ValuesByRoll,
        order: impl Iterator<Item = usize> + Clone,
    ) -> ValuesByRoll {
        let mut values = vec![0; caps.len()];
        // Ways that a higher value could not be given are carried over to the next lower one.
        let mut ways_left = 0;
        for &Quota { value, ways } in quotas {
            ways_left += ways;
            for roll in order.clone() {
                if values[roll] == 0 && caps[roll] >= value {
                    // Round to the nearest roll.
                    if 2 * ways_left < self.ways[roll] {
                        break;
                    }
                    values[roll] = value;
                    ways_left -= self.ways[roll];
                }
            }
        }
        values
    }
}

/// The covariance of pairs of values, each with a weight.
fn covariance(pairs: impl Iterator<Item = (i64, i64, f64)>) -> f64 {
    let (mut total, mut sum_a, mut sum_b, mut sum_of_products) = (0.0, 0.0, 0.0, 0.0);
    for (a, b, weight) in pairs {
        let (a, b) = (a as f64, b as f64);
        total += weight;
        sum_a += weight * a;
        sum_b += weight * b;
        sum_of_products += weight * a * b;
    }
    (sum_of_products - sum_a * sum_b / total) / total
}

/// The quota of each value above 0, highest first. What is rounded is the chance of "this value or more". On
/// two d10 that chance is then within half a point, and the chance of each value is within one point.
fn quotas(distribution: &Distribution, total_ways: i64) -> Vec<Quota> {
    let positive = distribution.shares().filter(|&(value, _)| value > 0).collect_vec();
    let (mut quotas, mut chance_so_far, mut ways_so_far) = (Vec::new(), 0.0, 0);
    for (value, share) in positive.into_iter().rev() {
        chance_so_far += share;
        let ways_due = (chance_so_far * total_ways as f64).round() as i64;
        if ways_due > ways_so_far {
            quotas.push(Quota { value, ways: ways_due - ways_so_far });
            ways_so_far = ways_due;
        }
    }
    quotas
}
