//! The odds of a fight, one metric at a time.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::render::render;
use crate::game::Metric;
use crate::games::war::{BurgCounts, War};
use crate::input::Error;
use crate::odds;
use crate::report::{ChartChoice, OddsReport, OddsWithBurgs, ReportSubject};
use crate::scenario::Scenario;

/// A figure, and how well it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// Half the width of its 95% confidence interval. It is 0 for exact odds.
    pub margin: f64,
}

impl Estimate {
    pub(super) fn new(odds::Estimate { value, margin, .. }: odds::Estimate) -> Self {
        Self { value, margin }
    }
}

/// The distribution of each of a fight's metrics.
#[derive(Clone, Debug)]
pub struct Odds {
    subject: ReportSubject,
    odds: odds::Odds,
    /// Public copies of those in `odds`.
    distributions: Vec<Distribution>,
    burgs: Option<BurgOdds>,
}

/// A war, and how often each of its burgs fell. Neither changes, so a panic cannot leave them half changed.
#[derive(Clone)]
struct BurgOdds(Arc<AssertUnwindSafe<(Scenario, BurgCounts)>>);

impl fmt::Debug for BurgOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BurgOdds").finish_non_exhaustive()
    }
}

/// Odds are equal if their figures are, whatever scenario or seed gave them.
impl PartialEq for Odds {
    fn eq(&self, other: &Self) -> bool {
        self.odds.metrics == other.odds.metrics
            && self.mean_rounds() == other.mean_rounds()
            && self.odds.endless == other.odds.endless
    }
}

impl Odds {
    pub(super) fn new(scenario: &Scenario, odds: odds::Odds) -> Self {
        let distributions = odds.metrics.iter().map(|(_, all)| Distribution(all.clone())).collect();
        Self { subject: scenario.into(), odds, distributions, burgs: None }
    }

    pub(super) fn with_burgs(self, scenario: &Scenario, counts: Option<BurgCounts>) -> Self {
        Self {
            burgs: counts.map(|counts| BurgOdds(Arc::new(AssertUnwindSafe((scenario.clone(), counts))))),
            ..self
        }
    }

    fn burgs(&self) -> Option<(&War, &BurgCounts)> {
        let (scenario, counts) = &**self.burgs.as_ref()?.0;
        Some((War::of(&*scenario.game)?, counts))
    }

    /// In a war, each burg that the enemy ever held, by its name, with the chance of that. The likeliest is first.
    pub fn burgs_that_fall(&self) -> Vec<(&str, Estimate)> {
        let Some((war, counts)) = self.burgs() else { return Vec::new() };
        let chance = |burg: usize| Estimate::new(odds::Estimate::share(counts.fell[burg], counts.wars));
        counts
            .at_risk()
            .into_iter()
            .map(|burg| (war.atlas().burg(burg).name.as_str(), chance(burg)))
            .collect()
    }

    fn find(&self, name: &str) -> Option<(&Metric, &Distribution)> {
        let metrics = self.odds.metrics.iter().map(|(metric, _)| metric);
        metrics.zip(&self.distributions).find(|(metric, _)| metric.name == name)
    }

    /// The mean number of rounds, for a game that is written as a script or in Rust.
    pub fn mean_rounds(&self) -> Option<f64> {
        self.odds.rounds.map(|rounds| rounds.value)
    }

    /// The chance that the fight never ends. Every other figure is among the fights that do. A trial counts
    /// as endless if it is not over at the limit on rounds.
    pub fn endless(&self) -> Estimate {
        Estimate::new(self.odds.endless.unwrap_or_else(|| odds::Estimate::never(self.odds.trials)))
    }

    /// How likely the conditions of conditional odds are. It is 1 for other odds.
    pub fn condition_chance(&self) -> Estimate {
        Estimate::new(self.odds.given.as_ref().map_or(odds::Estimate::exact(1.0), |given| given.chance))
    }

    /// The trials that ended and met any conditions, which the figures come from. `None` for exact odds.
    pub fn trials_counted(&self) -> Option<u64> {
        (!self.odds.is_exact()).then(|| self.odds.counted_trials())
    }

    /// The chance that a metric of words comes out as this one, if the game has both.
    pub fn chance(&self, metric: &str, word: &str) -> Option<f64> {
        self.word_chance(metric, word).map(|chance| chance.value)
    }

    /// Half the width of that chance's 95% confidence interval. It is 0 for exact odds.
    pub fn chance_margin(&self, metric: &str, word: &str) -> Option<f64> {
        self.word_chance(metric, word).map(|chance| chance.margin)
    }

    fn word_chance(&self, metric: &str, word: &str) -> Option<odds::Estimate> {
        let (metric, Distribution(distribution)) = self.find(metric)?;
        let wanted = metric.value_of(word)?;
        Some(distribution.chance(|value| value == wanted))
    }

    /// A metric's distribution, if the game has a number of that name.
    pub fn metric(&self, name: &str) -> Option<&Distribution> {
        let (metric, distribution) = self.find(name)?;
        metric.is_number().then_some(distribution)
    }

    /// The report that `sandtable odds` gives, in one of the [`formats`](crate::formats). In `csv` it is
    /// a row for each value of each metric, with its chance.
    ///
    /// # Errors
    /// If the format is unknown, or has no form for odds.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        let charts = &ChartChoice::default();
        let odds = OddsReport { subject: &self.subject, odds: &self.odds, charts, replay: None };
        render(&OddsWithBurgs { odds, burgs: self.burgs() }, format)
    }
}

/// How often each value of a metric came up.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution(odds::Distribution);

impl Distribution {
    /// The mean.
    pub fn mean(&self) -> f64 {
        self.0.mean().value
    }

    /// Half the width of the mean's 95% confidence interval. It is 0 for exact odds.
    pub fn margin(&self) -> f64 {
        self.0.mean().margin
    }

    /// Each value that came up, rising, with its chance.
    pub fn chances(&self) -> impl Iterator<Item = (i64, f64)> {
        self.0.chances().map(|(value, chance)| (value, chance.value))
    }

    /// The chance of this value or a higher one.
    pub fn at_least(&self, least: i64) -> Estimate {
        Estimate::new(self.0.chance(|value| value >= least))
    }

    /// The chance of this value or a lower one.
    pub fn at_most(&self, most: i64) -> Estimate {
        Estimate::new(self.0.chance(|value| value <= most))
    }

    /// The first trial that gave a value, if any did.
    pub fn first_trial(&self, value: i64) -> Option<u64> {
        self.0.first_trial(value)
    }
}
