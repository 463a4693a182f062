//! Thousands of whole contracts under one rule set, and what they show.

use std::ops::Range;

use itertools::Itertools;

use super::dates::months_after;
use super::policy::next_order;
use super::{CampaignSetup, Play, calendar};
use crate::dice::Seed;
use crate::game::{Metric, MetricRole, OutcomeBatch, Silent, TrialSource};
use crate::input::{Error, Result};
use crate::odds::{Estimate, RatioEstimator, SampleSize, Sampler};

/// A contract's first battles are its start.
pub const EARLY: u32 = 4;

/// The figures of a contract that come before its support points, month by month.
const FIGURES: usize = 7;

/// Outcomes are whole numbers, so mean points are counted in these.
const HUNDREDTHS: f64 = 100.0;

struct Contracts<'a> {
    setup: &'a CampaignSetup,
    /// The days from the start at which each period of the count of support points ends.
    days: Vec<usize>,
    columns: Vec<Metric>,
}

impl TrialSource for Contracts<'_> {
    fn columns(&self) -> &[Metric] {
        &self.columns
    }

    fn cost(&self) -> u64 {
        8 * self.days.len() as u64
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<OutcomeBatch> {
        let mut values = Vec::new();
        for trial in trials.clone() {
            let (setup, dice) = (self.setup, &mut seed.trial(trial));
            let state = &mut calendar::begin(setup, dice, &mut Silent);
            let (mut early_wins, mut daily) = (0, Vec::new());
            while state.success.is_none() {
                let (order, yesterday, held) = (next_order(setup, state), state.today, state.support_points);
                Play { setup, state, dice, log: &mut Silent }
                    .obey(&order)
                    .expect("the policy gives only legal orders");
                early_wins = if state.totals.battles <= EARLY { state.totals.wins } else { early_wins };
                daily.extend((state.today > yesterday).then_some(i64::from(held)));
            }
            daily.resize(self.days[self.days.len() - 1], state.support_points.into());
            let periods =
                [0].iter().chain(&self.days).tuple_windows().map(|(&first, &end)| &daily[first..end]);
            let points = periods.map(|days| {
                (HUNDREDTHS * days.iter().sum::<i64>() as f64 / days.len() as f64).round() as i64
            });
            let totals = &state.totals;
            let counts = [
                u32::from(state.success == Some(true)),
                totals.battles,
                totals.wins,
                totals.reinforced,
                early_wins,
                totals.support_spent,
            ];
            values
                .extend(counts.map(i64::from).into_iter().chain([state.victory_points.into()]).chain(points));
        }
        Ok(OutcomeBatch {
            first_trial: trials.start,
            width: self.columns.len(),
            values,
            ..OutcomeBatch::default()
        })
    }
}

pub struct Findings {
    pub rules: String,
    pub contracts_won: Estimate,
    pub battles: Estimate,
    /// These two are shares of the battles.
    pub battles_won: Estimate,
    pub battles_reinforced: Estimate,
    pub support_spent: Estimate,
    pub victory_points: Estimate,
    /// By the month that ends each period: the mean points in hand at the end of its days.
    pub support_points: Vec<(i32, Estimate)>,
    /// The share of the later battles that are won, after winning at most one of the early ones and
    /// after losing at most one.
    pub after_a_bad_start: Option<Estimate>,
    pub after_a_good_start: Option<Estimate>,
}

impl Findings {
    pub fn of(setup: &CampaignSetup, sampler: Sampler, contracts: u64) -> Result<Self> {
        let day = |month| months_after(setup.contract.start, month);
        let months = (1..).take_while(|&month| day(month) <= setup.contract.end).count().max(1);
        let months: Vec<i32> =
            (1..=months as i32).skip(months.div_ceil(12) - 1).step_by(months.div_ceil(12)).collect();
        let columns = vec![Metric::number("", "", "", MetricRole::Omitted); FIGURES + months.len()];
        let source = Contracts {
            setup,
            days: months
                .iter()
                .map(|&month| (day(month) - setup.contract.start).get_days() as usize)
                .collect(),
            columns,
        };

        let [mut won, mut reinforced, mut bad, mut good] = [RatioEstimator::default(); 4];
        let odds = sampler.stream(&source, SampleSize::Trials(contracts), |outcomes| {
            for row in outcomes.rows() {
                let (battles, wins, early_wins, early) = (row[1], row[2], row[4], i64::from(EARLY));
                won.add(wins, battles);
                reinforced.add(row[3], battles);
                let start = [(early_wins <= 1, &mut bad), (early_wins >= early - 1, &mut good)]
                    .into_iter()
                    .find(|start| start.0);
                if let Some((_, later)) = start.filter(|_| battles > early) {
                    later.add(wins - early_wins, battles - early);
                }
            }
            Ok::<_, Error>(())
        })?;
        let mean = |column: usize| odds.metrics[column].1.mean();
        let nothing = Estimate { value: 0.0, margin: f64::INFINITY };
        Ok(Self {
            rules: setup.rules.name.clone(),
            contracts_won: odds.metrics[0].1.chance(|won| won == 1),
            battles: mean(1),
            battles_won: won.estimate().unwrap_or(nothing),
            battles_reinforced: reinforced.estimate().unwrap_or(nothing),
            support_spent: mean(5),
            victory_points: mean(6),
            support_points: months
                .into_iter()
                .zip((FIGURES..).map(mean).map(|points| Estimate {
                    value: points.value / HUNDREDTHS,
                    margin: points.margin / HUNDREDTHS,
                }))
                .collect(),
            after_a_bad_start: bad.estimate(),
            after_a_good_start: good.estimate(),
        })
    }

    /// How much a good start raises the share of later wins.
    pub fn spiral(&self) -> Option<Estimate> {
        let (good, bad) = self.after_a_good_start.zip(self.after_a_bad_start)?;
        Some(Estimate {
            value: good.value - bad.value,
            margin: (good.margin * good.margin + bad.margin * bad.margin).sqrt(),
        })
    }
}
