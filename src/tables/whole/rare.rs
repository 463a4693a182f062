//! The follow-up roll, for results that matter but are too rare for one roll in a hundred.

use itertools::Itertools;

use crate::game::{Metric, MetricRole};
use crate::tables::source_odds::SourceOdds;
use crate::tables::table::result_of;
use crate::tables::{OutcomeColumn, Span};

const FACES: usize = 100;
const ONE_FACE: f64 = 1.0 / FACES as f64;

#[derive(Default)]
pub struct FollowUp {
    /// Each metric and value that is rare.
    events: Vec<(usize, i64)>,
    /// How many of the first roll's faces, from the lowest, lead here.
    pub faces: usize,
    pub column: OutcomeColumn,
}

/// What matters: any word, any number of losses, having any at all of something, and a jackpot.
/// The rarest comes first.
fn rare_events(metrics: &[Metric], truth: &SourceOdds) -> Vec<(usize, i64, f64)> {
    let events = metrics.iter().zip(&truth.distributions).enumerate().flat_map(|(number, (metric, all))| {
        let is_seldom = all.chance(|value| value != 0).value < ONE_FACE;
        let matters = !metric.is_number() || metric.role == MetricRole::Loss || is_seldom;
        let (mean, sd) = (all.mean().value, all.sd().value);
        let is_a_jackpot = move |&(value, share): &(i64, f64)| {
            (value as f64 - mean).abs() > (5.0 * sd).max(0.05 * mean.abs() / share)
        };
        all.shares()
            .filter(move |bar| (matters || is_a_jackpot(bar)) && bar.1 < ONE_FACE - 1e-9)
            .map(move |(value, share)| (number, value, share))
    });
    events.sorted_by(|a, b| a.2.total_cmp(&b.2)).collect()
}

impl FollowUp {
    /// None if nothing is rare, or if nearly everything is.
    pub fn new(metrics: &[Metric], truth: &SourceOdds) -> Option<Self> {
        let (rare, result) = (rare_events(metrics, truth), result_of(metrics));
        let mut all =
            Self { events: rare.iter().map(|event| (event.0, event.1)).collect(), ..Self::default() };
        let outcomes = || truth.outcomes.iter().map(|(values, weight)| (&values[..], *weight));

        // The roll should settle the rare thing and little else, so its outcomes keep near one result.
        let unusual =
            outcomes().filter(|one| all.is_rare(one.0)).sorted_by_key(|one| one.0[result]).collect_vec();
        let mut half = unusual.iter().map(|one| one.1).sum::<f64>() / 2.0;
        let anchor = unusual
            .iter()
            .find(|one| {
                half -= one.1;
                half <= 0.0
            })?
            .0[result];
        let typical = |holds: &dyn Fn(&[i64]) -> bool| {
            let key = |one: &(&[i64], f64)| (all.rare_count(one.0), one.0[result].abs_diff(anchor));
            let best = outcomes()
                .filter(|one| holds(one.0))
                .min_by(|a, b| key(a).cmp(&key(b)).then(b.1.total_cmp(&a.1)));
            best.map(|best| best.0)
        };

        // One outcome may hold two rare things, as where the rarer implies the other.
        let mut lines: Vec<(&[i64], f64)> = Vec::new();
        for (metric, value, chance) in rare {
            let given: f64 = lines.iter().filter(|line| line.0[metric] == value).map(|line| line.1).sum();
            lines.extend(
                typical(&|outcome| outcome[metric] == value)
                    .map(|outcome| (outcome, (chance - given).max(0.0))),
            );
        }
        let ordinary = typical(&|outcome| !all.is_rare(outcome))
            .filter(|_| outcomes().any(|one| one.1 > 0.0 && !all.is_rare(one.0)))?;
        let faces =
            (lines.iter().map(|line| line.1).sum::<f64>() / ONE_FACE).ceil().clamp(1.0, FACES as f64 / 2.0);
        let rolls = lines.into_iter().flat_map(|(outcome, chance)| {
            std::iter::repeat_n(outcome, (chance / (faces * ONE_FACE * ONE_FACE)).round() as usize)
        });
        let rolls = rolls.take(FACES).collect_vec();
        if !rolls.is_empty() {
            let rolls = rolls.into_iter().pad_using(FACES, |_| ordinary);
            (all.faces, all.column) =
                (faces as usize, Span::joined((0..).zip(rolls.map(<[i64]>::to_vec))).collect());
        }
        Some(all)
    }

    fn rare_count(&self, outcome: &[i64]) -> usize {
        self.events.iter().filter(|&&(metric, value)| outcome[metric] == value).count()
    }

    pub fn is_rare(&self, outcome: &[i64]) -> bool {
        self.rare_count(outcome) > 0
    }

    /// Its outcomes, each with its chance from the first roll on.
    pub fn chances(&self) -> Vec<(&[i64], f64)> {
        let chance = |span: &Span<Vec<i64>>| {
            f64::from(span.to - span.from + 1) * self.faces as f64 * ONE_FACE * ONE_FACE
        };
        self.column.iter().map(|span| (&span.value[..], chance(span))).collect()
    }
}
