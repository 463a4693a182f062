//! The conditions of conditional odds, which are the odds among the fights that meet them.

use super::Estimate;
use crate::dice::exact_chance;
use crate::game::{Condition, ExactOutcomes, Metric, TypedCondition};
use crate::input::{Error, Result};
use crate::text::{count, join};

/// What a solve leaves out is about 10⁻¹⁶. Among fights that are rarer than this, it would show in the figures.
const LEAST_CHANCE_IF_TRUNCATED: f64 = 1e-8;

/// What a fight must meet to be counted.
#[derive(Clone)]
pub struct Given {
    conditions: Vec<Condition>,
    /// As they were typed.
    name: String,
}

/// What conditional odds are conditional on.
#[derive(Clone, Debug, PartialEq)]
pub struct GivenChance {
    /// The conditions as they were typed.
    pub name: String,
    /// The same as a clause: "the winner is attackers".
    pub wording: String,
    /// How likely they are, among the fights that end.
    pub chance: Estimate,
    /// How many trials met them. 0 for exact odds.
    pub trials: u64,
}

impl Given {
    /// Every fight meets this.
    pub const NOTHING: &Self = &Self { conditions: Vec::new(), name: String::new() };

    /// Errors show `flag`, which may be empty, before the text.
    pub fn parse(flag: &str, typed: &[impl AsRef<str>], metrics: &[Metric]) -> Result<Self> {
        let condition = |text| TypedCondition::parse(flag, text, metrics)?.on_each_fight();
        let typed = typed.iter().map(|text| text.as_ref().trim());
        Ok(Self {
            conditions: typed.clone().map(condition).collect::<Result<_>>()?,
            name: join(typed, "and"),
        })
    }

    pub fn is_nothing(&self) -> bool {
        self.conditions.is_empty()
    }

    pub fn is_met_by(&self, outcome: &[i64]) -> bool {
        self.conditions.iter().all(|condition| condition.is_met_by(outcome))
    }

    /// Whether a fight may meet the conditions with this value of a metric.
    pub(super) fn allows(&self, metric: usize, value: i64) -> bool {
        self.conditions
            .iter()
            .all(|condition| condition.only_metric() != Some(metric) || condition.allows(value))
    }

    fn wording(&self) -> String {
        join(self.conditions.iter().map(|condition| &condition.as_fact), "and")
    }

    fn with_chance(&self, chance: Estimate, trials: u64) -> Option<GivenChance> {
        (!self.is_nothing()).then(|| GivenChance {
            name: self.name.clone(),
            wording: self.wording(),
            chance,
            trials,
        })
    }

    /// Leaves in a solution only the outcomes that meet the conditions, and says how likely those were.
    pub(super) fn restrict(&self, solution: &mut ExactOutcomes) -> Result<Option<GivenChance>> {
        if self.is_nothing() {
            return Ok(None);
        }
        // An outcome is possible even if its chance has underflowed to 0.
        let total = |outcomes: &[(Vec<i64>, f64)]| {
            outcomes.iter().fold(0.0, |sum, (_, chance)| sum + chance.max(f64::MIN_POSITIVE))
        };
        let (met, unmet): (Vec<_>, Vec<_>) =
            solution.outcomes.drain(..).partition(|(outcome, _)| self.is_met_by(outcome));
        if met.is_empty() || (solution.is_truncated && total(&met) < LEAST_CHANCE_IF_TRUNCATED) {
            let how_often = if solution.is_truncated { "never, or all but never," } else { "never" };
            let message = format!("it {how_often} happens that {}", self.wording());
            return Err(Error::new(message).hint("give a condition that some fights meet"));
        }
        let left_out = if solution.is_truncated { f64::MIN_POSITIVE } else { 0.0 };
        let (hits, misses) = (total(&met), total(&unmet) + left_out);
        solution.outcomes = met.into_iter().map(|(outcome, chance)| (outcome, chance / hits)).collect();
        // The rounds are not known outcome by outcome.
        solution.rounds = None;
        Ok(self.with_chance(Estimate::new(exact_chance(hits, misses), 0.0), 0))
    }

    /// How likely the conditions are, if `met` of these `trials` met them. It is an error if none did.
    pub(super) fn sampled(&self, met: u64, trials: u64) -> Result<Option<GivenChance>> {
        if met == 0 {
            let message = format!("in {}, it never happened that {}", count(trials, "trial"), self.wording());
            return Err(
                Error::new(message).hint("give a condition that more fights meet, or use more trials")
            );
        }
        Ok(self.with_chance(Estimate::share(met, trials), met))
    }
}
