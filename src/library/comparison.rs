//! Several scenarios' odds side by side.

use std::fmt;

use super::render::render;
use super::{Estimate, Odds, Scenario, sampler};
use crate::analysis::{self, NamedDraft, NamedScenario};
use crate::input::Error;
use crate::odds::{self, SampleSize, Statistic};
use crate::report::{ChartChoice, ComparisonReport, NamedSubject};
use crate::scenario::Variation;

/// The odds of several scenarios of one game, and how each differs from the first.
///
/// The odds are exact if every scenario can be solved. Otherwise all are simulated with the same dice, so a
/// difference is known more closely than the two figures that it lies between.
///
/// ```
/// use sandtable::{Comparison, Scenario};
///
/// let convoy = Scenario::bundled("convoy")?;
/// let skippers = Comparison::varying(&convoy, "skipper", "0..2", 1, 5_000)?;
/// assert_eq!(skippers.names().collect::<Vec<_>>(), ["skipper=0", "skipper=1", "skipper=2"]);
///
/// let gain = skippers.mean_difference(2, "tons").expect("there are three scenarios");
/// assert!(gain.value > gain.margin);
/// println!("{}", skippers.render("text")?);
/// # Ok::<(), sandtable::Error>(())
/// ```
pub struct Comparison {
    scenarios: Vec<NamedScenario>,
    comparison: odds::Comparison,
}

impl Comparison {
    fn run(scenarios: Vec<NamedScenario>, seed: u64, trials: u64) -> Result<Self, Error> {
        let may_solve = true;
        let comparison = analysis::compare(&scenarios, sampler(seed), SampleSize::Trials(trials), may_solve)?;
        Ok(Self { scenarios, comparison })
    }

    /// Compares scenarios, each under its name. `trials` is for each.
    ///
    /// # Errors
    /// If there are fewer than 2 or more than 200, or their metrics differ, or as for [`Scenario::sample`].
    pub fn of(scenarios: &[(&str, &Scenario)], seed: u64, trials: u64) -> Result<Self, Error> {
        let named = |&(name, scenario): &(&str, &Scenario)| NamedScenario {
            name: name.to_owned(),
            scenario: scenario.ready.clone(),
        };
        Self::run(scenarios.iter().map(named).collect(), seed, trials)
    }

    /// Compares a scenario under several values of one key, such as `IIC,VIIC` or `0..2`.
    ///
    /// # Errors
    /// If a value is not valid, or as for [`Self::of`].
    pub fn varying(
        scenario: &Scenario,
        key: &str,
        values: &str,
        seed: u64,
        trials: u64,
    ) -> Result<Self, Error> {
        let draft = NamedDraft { name: String::new(), draft: scenario.keys()?.clone() };
        let variation = Variation::parse("", &format!("{key}={values}"))?;
        Self::run(analysis::vary(&[draft], &[variation], scenario.loader())?, seed, trials)
    }

    /// The scenarios' names, in order. Other methods take a scenario's index in this list.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.scenarios.iter().map(|named| named.name.as_str())
    }

    /// One scenario's odds.
    pub fn odds(&self, index: usize) -> Option<Odds> {
        Some(Odds::new(&self.scenarios.get(index)?.scenario, self.comparison.odds[index].clone()))
    }

    /// How far the mean of a number is above its mean in the first scenario.
    pub fn mean_difference(&self, index: usize, metric: &str) -> Option<Estimate> {
        self.difference(index, metric, None)
    }

    /// How far the chance of a word is above its chance in the first scenario.
    pub fn chance_difference(&self, index: usize, metric: &str, word: &str) -> Option<Estimate> {
        self.difference(index, metric, Some(word))
    }

    fn difference(&self, index: usize, metric: &str, word: Option<&str>) -> Option<Estimate> {
        let metrics = self.scenarios[0].scenario.game.metrics();
        let metric = metrics.iter().position(|one| one.name == metric)?;
        let word = match word {
            Some(word) => Some(metrics[metric].value_of(word)?),
            None => None,
        };
        let figure = self.comparison.statistics.iter().position(|&one| one == Statistic { metric, word })?;
        let difference = match index.checked_sub(1) {
            Some(later) => self.comparison.differences.get(later)?[figure],
            None => odds::Estimate::exact(0.0),
        };
        Some(Estimate::new(difference))
    }

    /// The report that `sandtable compare` gives, in one of the [`formats`](crate::formats).
    ///
    /// # Errors
    /// If the format is unknown, or only for tables.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        let charts = &ChartChoice::default();
        let scenarios = &NamedSubject::of_scenarios(&self.scenarios);
        render(&ComparisonReport { scenarios, comparison: &self.comparison, charts }, format)
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
