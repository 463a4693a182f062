//! The study: plays a contract thousands of times by the fixed policy, under one rule set, and estimates
//! how it goes. Each contract is one trial of the sampler.

use std::ops::Range;

use super::policy::next_order;
use super::{CampaignSetup, Play, calendar};
use crate::dice::{Dice, Seed};
use crate::game::{Metric, MetricRole, OutcomeBatch, Silent, TrialSource};
use crate::input::{Error, Result};
use crate::journal::dates::months_after;
use crate::odds::{Estimate, RatioEstimator, SampleSize, Sampler};

/// How many of a contract's first battles decide whether its start was good or bad.
pub const EARLY: u32 = 4;

/// Support points are averaged over periods of whole months, of which a contract has at most this many.
const MOST_PERIODS: usize = 12;

/// About how many ordinary fights it costs to play one period.
const COST_OF_A_PERIOD: u64 = 8;

/// Outcomes are whole numbers, so mean support points are counted in hundredths.
const HUNDREDTHS: f64 = 100.0;

/// The columns of one contract's outcome.
mod column {
    pub const SUCCESS: usize = 0;
    pub const BATTLES: usize = 1;
    pub const WINS: usize = 2;
    pub const REINFORCED: usize = 3;
    pub const EARLY_WINS: usize = 4;
    pub const SUPPORT_SPENT: usize = 5;
    pub const VICTORY_POINTS: usize = 6;
    /// From here on there is a column for each period, with its mean support points.
    pub const FIRST_PERIOD: usize = 7;
}

struct ContractTrials<'a> {
    setup: &'a CampaignSetup,
    /// For each period, the days from the contract's start to the period's end.
    period_ends: Vec<usize>,
    columns: Vec<Metric>,
}

impl ContractTrials<'_> {
    /// Plays one contract to its end, and writes its outcome in `row`.
    fn play(&self, dice: &mut impl Dice, row: &mut [i64]) {
        let setup = self.setup;
        let state = &mut calendar::begin(setup, dice, &mut Silent);
        let mut early_wins = 0;
        // The support points in hand at the end of each day.
        let mut daily_points = Vec::new();
        while state.success.is_none() {
            let order = next_order(setup, state);
            let date_before = state.today;
            let points_before = state.support_points;
            Play { setup, state, dice, log: &mut Silent }
                .obey(&order)
                .expect("the policy gives only legal orders");
            if state.totals.battles <= EARLY {
                early_wins = state.totals.wins;
            }
            if state.today > date_before {
                daily_points.push(i64::from(points_before));
            }
        }

        row[column::SUCCESS] = (state.success == Some(true)).into();
        row[column::BATTLES] = state.totals.battles.into();
        row[column::WINS] = state.totals.wins.into();
        row[column::REINFORCED] = state.totals.reinforced.into();
        row[column::EARLY_WINS] = early_wins.into();
        row[column::SUPPORT_SPENT] = state.totals.support_spent.into();
        row[column::VICTORY_POINTS] = state.victory_points.into();

        // A contract that ends early keeps its last points for the days that are left.
        daily_points.resize(self.period_ends[self.period_ends.len() - 1], state.support_points.into());
        let mut start = 0;
        for (mean, &end) in row[column::FIRST_PERIOD..].iter_mut().zip(&self.period_ends) {
            let total: i64 = daily_points[start..end].iter().sum();
            *mean = (HUNDREDTHS * total as f64 / (end - start) as f64).round() as i64;
            start = end;
        }
    }
}

impl TrialSource for ContractTrials<'_> {
    fn columns(&self) -> &[Metric] {
        &self.columns
    }

    fn cost(&self) -> u64 {
        COST_OF_A_PERIOD * self.period_ends.len() as u64
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<OutcomeBatch> {
        let first_trial = trials.start;
        let width = self.columns.len();
        let mut values = vec![0; width * (trials.end - trials.start) as usize];
        for (trial, row) in trials.zip(values.chunks_mut(width)) {
            self.play(&mut seed.trial(trial), row);
        }
        Ok(OutcomeBatch { first_trial, width, values, ..OutcomeBatch::default() })
    }
}

/// For each period, the months from the contract's start to the period's end.
fn period_months(setup: &CampaignSetup) -> Vec<i32> {
    let contract = &setup.contract;
    let whole_months = (1..).take_while(|&months| months_after(contract.start, months) <= contract.end);
    let months = whole_months.count().max(1);
    let period = months.div_ceil(MOST_PERIODS);
    (period as i32..=months as i32).step_by(period).collect()
}

/// What the study shows of one rule set. A figure is a mean over the contracts, unless it says otherwise.
pub struct Findings {
    /// The rule set's name.
    pub rules: String,
    pub contracts_won: Estimate,
    pub battles: Estimate,
    /// A share of all the battles. Like each share, it is `None` if too few contracts gave it.
    pub battles_won: Option<Estimate>,
    /// A share of all the battles.
    pub battles_reinforced: Option<Estimate>,
    pub support_spent: Estimate,
    pub victory_points: Estimate,
    /// For each period, the month that ends it, and the mean points in hand at the end of its days.
    pub support_points: Vec<(i32, Estimate)>,
    /// The share of later battles that are won, after winning at most one of the [`EARLY`] battles.
    pub after_a_bad_start: Option<Estimate>,
    /// The same share, after winning all of the early battles, or all but one.
    pub after_a_good_start: Option<Estimate>,
}

impl Findings {
    pub fn of(setup: &CampaignSetup, sampler: Sampler, contracts: u64) -> Result<Self> {
        let start = setup.contract.start;
        let months = period_months(setup);
        let days_in = |&months: &i32| (months_after(start, months) - start).get_days() as usize;
        let unnamed = Metric::number("", "", "", MetricRole::Omitted);
        let source = ContractTrials {
            setup,
            period_ends: months.iter().map(days_in).collect(),
            columns: vec![unnamed; column::FIRST_PERIOD + months.len()],
        };

        // A share of all the battles is a ratio of two columns, so it needs each contract's whole row.
        let mut won = RatioEstimator::default();
        let mut reinforced = RatioEstimator::default();
        let mut after_bad_start = RatioEstimator::default();
        let mut after_good_start = RatioEstimator::default();
        let odds = sampler.stream(&source, SampleSize::Trials(contracts), |outcomes| {
            for row in outcomes.rows() {
                won.add(row[column::WINS], row[column::BATTLES]);
                reinforced.add(row[column::REINFORCED], row[column::BATTLES]);

                let early_wins = row[column::EARLY_WINS];
                let later_wins = row[column::WINS] - early_wins;
                let later_battles = row[column::BATTLES] - i64::from(EARLY);
                if later_battles > 0 && early_wins <= 1 {
                    after_bad_start.add(later_wins, later_battles);
                } else if later_battles > 0 && early_wins >= i64::from(EARLY) - 1 {
                    after_good_start.add(later_wins, later_battles);
                }
            }
            Ok::<_, Error>(())
        })?;

        let distribution = |column: usize| &odds.metrics[column].1;
        let mean = |column: usize| distribution(column).mean();
        let mean_count = |column: usize| mean(column).within(0.0, f64::INFINITY);
        let mut support_points = Vec::new();
        for (period, month) in months.into_iter().enumerate() {
            support_points.push((month, mean(column::FIRST_PERIOD + period).divided_by(HUNDREDTHS)));
        }
        Ok(Self {
            rules: setup.rules.name.clone(),
            contracts_won: distribution(column::SUCCESS).chance(|success| success == 1),
            battles: mean_count(column::BATTLES),
            battles_won: won.estimate(),
            battles_reinforced: reinforced.estimate(),
            support_spent: mean_count(column::SUPPORT_SPENT),
            victory_points: mean(column::VICTORY_POINTS),
            support_points,
            after_a_bad_start: after_bad_start.estimate(),
            after_a_good_start: after_good_start.estimate(),
        })
    }

    /// The "spiral": how much higher the share of later wins is after a good start than after a bad one.
    pub fn spiral(&self) -> Option<Estimate> {
        Some(self.after_a_good_start?.minus_independent(self.after_a_bad_start?))
    }
}
