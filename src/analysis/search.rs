//! Searches for the least value of a key that reaches some goals.

use std::collections::BTreeMap;

use crate::game::Metric;
use crate::input::{Error, Result};
use crate::odds::{Effort, Goal, Measurer, Odds, Sampler, SearchResult, check_trials};
use crate::scenario::{Scenario, SearchValues};

/// A finished search. It refers to the key's values by index, in the order in which they are searched.
pub struct Search {
    pub key: String,
    pub result: SearchResult,
    /// The index of the value that reaches the goals, or else of the value that came nearest.
    pub best: u64,
    /// The scenario with the best value.
    pub scenario: Scenario,
    /// The odds of that scenario.
    pub odds: Odds,
    /// The first value, the last, and each that was tried.
    values: BTreeMap<u64, String>,
}

impl Search {
    /// `trials` is the most for each value that is tried.
    pub fn run(values: &SearchValues, goals: &[Goal], sampler: Sampler, trials: u64) -> Result<Self> {
        check_trials(trials)?;
        let measurer = Measurer { goals, sampler, trials };
        let metrics = values.metrics()?;
        let measure = |index, effort| {
            let game = values.scenario(index)?.game;
            // Goals refer to metrics and their words by position.
            if !game.metrics().iter().map(name_and_words).eq(metrics.iter().map(name_and_words)) {
                let message = format!("{} = {} changes the game's metrics", values.key(), values.name(index));
                return Err(Error::new(message).hint("search values that have the same metrics"));
            }
            measurer.measure(&*game, effort)
        };
        let mut result = SearchResult::search(goals, values.count(), &mut |index, effort| {
            Ok(measure(index, effort)?.map(|(found, _)| found))
        })?;

        // A value that only came nearest may have had few trials so far.
        let best = result.best();
        let (found, odds) = measure(best, Effort::Full)?.expect("only a glance gives up");
        result.least = found.is_enough(goals).then_some(best);
        result.tried.insert(best, found);

        let reported = result.tried.keys().copied().chain([0, values.count() - 1]);
        Ok(Self {
            key: values.key().to_owned(),
            values: reported.map(|index| (index, values.name(index))).collect(),
            scenario: values.scenario(best)?,
            odds,
            result,
            best,
        })
    }

    /// A value as a user would type it. `index` must be the first, the last or one that was tried.
    pub fn value(&self, index: u64) -> &str {
        &self.values[&index]
    }
}

fn name_and_words(metric: &Metric) -> (&str, &[String]) {
    (&metric.name, &metric.words)
}
