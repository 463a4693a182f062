//! Searches for the least value of a key that reaches a goal.

use std::collections::BTreeMap;

use crate::input::Result;
use crate::odds::{Goal, Odds, SampleSize, Sampler, SearchResult};
use crate::scenario::{Scenario, SearchValues};

/// A finished search. It refers to the key's values by index, in the order in which they are searched.
pub struct Search {
    pub key: String,
    pub goal: Goal,
    pub result: SearchResult,
    /// How many values there were to choose from.
    pub value_count: u64,
    /// The index of the value that reaches the goal, or else of the value that came nearest.
    pub best: u64,
    /// The scenario with the best value.
    pub scenario: Scenario,
    /// The odds of that scenario.
    pub odds: Odds,
    /// The first value, the last, and each that was tried.
    values: BTreeMap<u64, String>,
}

impl Search {
    /// Reads a goal such as `tons>=20`, which is about the mean unless it has a `chance` to hold with.
    /// `flag` is only for errors to quote, and may be empty.
    pub fn read_goal(flag: &str, typed: &str, chance: Option<f64>, values: &SearchValues) -> Result<Goal> {
        Goal::parse(flag, typed, chance, values.scenario(0)?.game.metrics())
    }

    /// `size` is for each value that is tried.
    pub fn run(values: &SearchValues, goal: Goal, sampler: Sampler, size: SampleSize) -> Result<Self> {
        let value_count = values.count();
        let odds_at = |index| sampler.best(&*values.scenario(index)?.game, size);
        let result = SearchResult::search(&goal, value_count, |index| Ok(goal.figure(&odds_at(index)?)))?;
        let best = result.best(&goal);
        let reported = result.tried.keys().copied().chain([0, value_count - 1]);
        Ok(Self {
            key: values.key().to_owned(),
            values: reported.map(|index| (index, values.name(index))).collect(),
            scenario: values.scenario(best)?,
            odds: odds_at(best)?,
            goal,
            result,
            value_count,
            best,
        })
    }

    /// A value as a user would type it. `index` must be the first, the last or one that was tried.
    pub fn value(&self, index: u64) -> &str {
        &self.values[&index]
    }
}
