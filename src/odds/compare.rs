//! Odds side by side. The fights share their dice trial by trial, and each difference is measured
//! on those pairs: luck that they have in common cancels, and its interval is still right.

use std::ops::Range;

use super::{Distribution, Estimate, Odds, SampleSize, Sampler, check_trials};
use crate::dice::Seed;
use crate::game::{Metric, MetricRole, OutcomeBatch, TrialSource};
use crate::input::{Error, Result};

/// Something to compare: a number's mean, or the chance of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statistic {
    pub metric: usize,
    pub word: Option<i64>,
}

impl Statistic {
    fn in_trial(self, row: &[i64]) -> i64 {
        self.word.map_or(row[self.metric], |word| i64::from(row[self.metric] == word))
    }

    pub fn in_odds(self, odds: &Odds) -> Estimate {
        let (_, distribution) = &odds.metrics[self.metric];
        self.word.map_or_else(|| distribution.mean(), |word| distribution.chance(|value| value == word))
    }
}

pub struct Comparison {
    pub figures: Vec<Statistic>,
    pub odds: Vec<Odds>,
    /// For each fight after the first, and each figure: how far it is above the first fight's.
    pub differences: Vec<Vec<Estimate>>,
}

impl Comparison {
    /// The most fights in one comparison.
    pub const LIMIT: usize = 200;

    pub fn run(
        fights: &[&dyn TrialSource],
        sampler: Sampler,
        size: SampleSize,
        may_solve: bool,
    ) -> Result<Self> {
        let metrics = fights[0].columns();
        if fights.iter().any(|fight| fight.columns() != metrics) {
            return Err(
                Error::new("these scenarios have different metrics").hint("compare scenarios of one game")
            );
        }
        if let SampleSize::Trials(trials) = size {
            check_trials(trials.saturating_mul(fights.len() as u64))?;
        }
        let figures = metrics.iter().enumerate().flat_map(|(metric, about)| {
            let words = (0..about.words.len() as i64).map(Some);
            words.chain(about.is_number().then_some(None)).map(move |word| Statistic { metric, word })
        });
        let figures: Vec<Statistic> = figures.collect();
        let solved = fights.iter().map(|fight| Odds::solve(*fight, sampler.seed, sampler.budget).transpose());
        if may_solve && let Some(odds) = solved.collect::<Option<Result<Vec<_>>>>().transpose()? {
            let above_the_first = |other| {
                figures
                    .iter()
                    .map(|figure| {
                        Estimate::exact(figure.in_odds(other).value - figure.in_odds(&odds[0]).value)
                    })
                    .collect()
            };
            let differences = odds[1..].iter().map(above_the_first).collect();
            return Ok(Self { figures, odds, differences });
        }
        let own = fights.len() * metrics.len();
        let mut columns: Vec<Metric> = metrics.iter().cycle().take(own).cloned().collect();
        columns.resize(
            own + (fights.len() - 1) * figures.len(),
            Metric::number("difference", "", "", MetricRole::Omitted),
        );

        let all = sampler.odds_judging(&PairedTrials { fights, figures: &figures, columns }, size, own)?;
        let (each, differences) = all.metrics.split_at(own);
        let means =
            |columns: &[(Metric, Distribution)]| columns.iter().map(|column| column.1.mean()).collect();
        Ok(Self {
            odds: each
                .chunks(metrics.len())
                .map(|metrics| Odds { metrics: metrics.to_vec(), ..all })
                .collect(),
            differences: differences.chunks(figures.len()).map(means).collect(),
            figures,
        })
    }
}

/// Several fights as one, whose outcome is all of theirs and then the differences.
struct PairedTrials<'a> {
    fights: &'a [&'a dyn TrialSource],
    figures: &'a [Statistic],
    columns: Vec<Metric>,
}

impl TrialSource for PairedTrials<'_> {
    fn columns(&self) -> &[Metric] {
        &self.columns
    }

    fn cost(&self) -> u64 {
        self.fights.iter().map(|fight| fight.cost()).max().unwrap_or(1)
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<OutcomeBatch> {
        let each =
            self.fights.iter().map(|fight| fight.run(seed, trials.clone())).collect::<Result<Vec<_>>>()?;
        let mut values = Vec::new();
        for (trial, first) in each[0].rows().enumerate() {
            let rows = each.iter().map(|outcomes| &outcomes.values[trial * first.len()..][..first.len()]);
            values.extend(rows.clone().flatten());
            for row in rows.skip(1) {
                values
                    .extend(self.figures.iter().map(|figure| figure.in_trial(row) - figure.in_trial(first)));
            }
        }
        Ok(OutcomeBatch {
            first_trial: trials.start,
            width: self.columns.len(),
            values,
            ..OutcomeBatch::default()
        })
    }
}
