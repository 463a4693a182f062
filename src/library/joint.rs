//! The odds of whole outcomes, for questions about several metrics at once.

use super::{Estimate, Outcome};
use crate::game::Metric;
use crate::odds::{self, JointCoverage};
use crate::scenario::Scenario;

/// The chance of each whole outcome, which says how a fight's metrics go together.
///
/// ```
/// use sandtable::{Outcome, Scenario};
///
/// let odds = Scenario::bundled("convoy")?.sample_joint(1, 20_000)?;
/// let number = |outcome: Outcome, metric| outcome.number(metric).expect("the game has it");
///
/// let score = odds.mean(|end| (number(end, "tons") - 60 * number(end, "boats_sunk")) as f64);
/// assert!(score.value < odds.mean(|end| number(end, "tons") as f64).value);
///
/// let is_promoted = |end: Outcome| number(end, "boats_promoted") > 0;
/// let when_lost = odds.chance_given(is_promoted, |end| number(end, "boats_sunk") > 0);
/// assert_eq!(when_lost.expect("some boats were lost").value, 0.0);
/// # Ok::<(), sandtable::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct JointOdds {
    metrics: Vec<Metric>,
    odds: odds::JointOdds,
}

impl JointOdds {
    pub(super) fn new(scenario: &Scenario, odds: odds::JointOdds) -> Self {
        Self { metrics: scenario.game.metrics().to_vec(), odds }
    }

    fn outcome<'a>(&'a self, values: &'a [i64]) -> Outcome<'a> {
        Outcome { metrics: &self.metrics, values }
    }

    /// How many trials the figures come from, or `None` if they are exact.
    ///
    /// Memory is bounded: a run of over 250,000 trials that has very many different outcomes keeps an
    /// unbiased sample of them. This is then the size of that sample, and the margins allow for it.
    pub fn trials_kept(&self) -> Option<u64> {
        match self.odds.coverage() {
            JointCoverage::Exact => None,
            JointCoverage::AllTrials(kept) | JointCoverage::Sample { kept, .. } => Some(kept),
        }
    }

    /// The chance that the fight never ends. Every other figure is among the fights that do.
    pub fn endless(&self) -> Estimate {
        Estimate::new(
            self.odds.endless.unwrap_or_else(|| odds::Estimate::never(self.trials_kept().unwrap_or(0))),
        )
    }

    /// Each different outcome, with its chance.
    pub fn outcomes(&self) -> impl Iterator<Item = (Outcome<'_>, f64)> {
        self.odds.outcomes().map(|(values, chance)| (self.outcome(values), chance))
    }

    /// The chance of an event.
    pub fn chance(&self, event: impl Fn(Outcome) -> bool) -> Estimate {
        Estimate::new(self.odds.chance(|values| event(self.outcome(values))))
    }

    /// The chance of an event, given that a condition holds. `None` if it never does.
    pub fn chance_given(
        &self,
        event: impl Fn(Outcome) -> bool,
        condition: impl Fn(Outcome) -> bool,
    ) -> Option<Estimate> {
        let event = |values: &[i64]| event(self.outcome(values));
        self.odds.chance_given(event, |values| condition(self.outcome(values))).map(Estimate::new)
    }

    /// The mean of any function of the outcome.
    pub fn mean(&self, score: impl Fn(Outcome) -> f64) -> Estimate {
        Estimate::new(self.odds.mean(|values| score(self.outcome(values))))
    }
}
