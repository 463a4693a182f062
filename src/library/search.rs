//! The search for the least value of a key that reaches a goal.

use std::fmt;

use super::render::render;
use super::{Estimate, Odds, Scenario, sampler};
use crate::analysis;
use crate::game::Metric;
use crate::input::Error;
use crate::odds;
use crate::scenario::SearchValues;

/// What a [`Search`] should reach. Conditions are written as for `sandtable find --goal`.
#[derive(Clone, Copy, Debug)]
pub struct Goal<'a> {
    condition: &'a str,
    /// The other conditions that the same fight must meet.
    others: &'a [&'a str],
    chance: Option<f64>,
}

impl<'a> Goal<'a> {
    /// A bound on the mean of a number, such as `tons>=20`.
    pub fn mean(condition: &'a str) -> Self {
        Self { condition, others: &[], chance: None }
    }

    /// A condition, such as `winner=attackers`, that should hold with at least this chance, from 0 to 1.
    pub fn chance(condition: &'a str, chance: f64) -> Self {
        Self::chance_with(condition, &[], chance)
    }

    /// Like [`Self::chance`], but the `others` must hold too, in the same fight.
    pub fn chance_with(condition: &'a str, others: &'a [&'a str], chance: f64) -> Self {
        Self { condition, others, chance: Some(chance) }
    }

    fn read(&self, metrics: &[Metric]) -> Result<odds::Goal, Error> {
        if let Some(chance) = self.chance.filter(|chance| !(*chance > 0.0 && *chance <= 1.0)) {
            return Err(
                Error::new(format!("a chance cannot be {chance}")).hint("use one above 0 and up to 1")
            );
        }
        odds::Goal::parse("", &[&[self.condition], self.others].concat(), self.chance, metrics)
    }
}

/// The least value of a key that reaches a goal.
///
/// ```
/// use sandtable::{Goal, Scenario, Search};
///
/// let call = Scenario::bundled("reinforcement")?;
/// let goal = Goal::chance("result=arrived", 0.8);
/// let search = Search::run(&call, "allied_facilities", Some("0..8"), goal, 1, 10_000)?;
///
/// let facilities = search.least().expect("enough facilities make it likely");
/// let odds = call.with("allied_facilities", facilities)?.solve()?.expect("a call is small");
/// assert!(odds.chance("result", "arrived") >= Some(0.8));
/// # Ok::<(), sandtable::Error>(())
/// ```
pub struct Search(analysis::Search);

impl Search {
    /// Searches some `values` of a key, such as `0..8` or `green,regular,veteran`, or with `None` every number that
    /// it can be. Each value that cannot be solved exactly gets up to `trials` trials.
    ///
    /// # Errors
    /// If the key, a value or the goal is not valid, or as for [`Scenario::sample`].
    pub fn run(
        scenario: &Scenario,
        key: &str,
        values: Option<&str>,
        goal: Goal,
        seed: u64,
        trials: u64,
    ) -> Result<Self, Error> {
        Self::run_all(scenario, key, values, &[goal], seed, trials)
    }

    /// Like [`Self::run`], for a value that reaches every one of the `goals`.
    ///
    /// # Errors
    /// As for [`Self::run`], or if there is no goal.
    pub fn run_all(
        scenario: &Scenario,
        key: &str,
        values: Option<&str>,
        goals: &[Goal],
        seed: u64,
        trials: u64,
    ) -> Result<Self, Error> {
        if goals.is_empty() {
            return Err(Error::new("a search needs a goal").hint("give one or more"));
        }
        let typed = values.map_or_else(|| key.to_owned(), |values| format!("{key}={values}"));
        let values = SearchValues::parse("", &typed, scenario.keys()?, scenario.loader())?;
        let metrics = values.metrics()?;
        let goals = goals.iter().map(|goal| goal.read(&metrics)).collect::<Result<Vec<_>, _>>()?;
        analysis::Search::run(&values, &goals, sampler(seed), trials).map(Self)
    }

    /// The least of the values tried that reaches the goal, ready for [`Scenario::with`]. `None` if none does.
    pub fn least(&self) -> Option<&str> {
        self.0.result.least.map(|index| self.0.value(index))
    }

    /// The least of the values tried that reaches the goal by more than its margin of error.
    pub fn surely(&self) -> Option<&str> {
        self.0.result.surely().map(|index| self.0.value(index))
    }

    /// Whether every value below [`Self::least`] was tried, or every value if none is enough.
    pub fn is_exhaustive(&self) -> bool {
        self.0.result.untried_count() == 0
    }

    /// Whether a higher value was seen to do clearly worse than a lower one.
    pub fn has_dip(&self) -> bool {
        self.0.result.dips().next().is_some()
    }

    /// The first goal's mean or chance at the least value, or else at the value that came nearest.
    pub fn figure(&self) -> Estimate {
        self.figures()[0]
    }

    /// As [`Self::figure`], for each goal.
    pub fn figures(&self) -> Vec<Estimate> {
        self.0.result.tried[&self.0.best].figures.iter().copied().map(Estimate::new).collect()
    }

    /// The odds at that value, or else at the value that came nearest.
    pub fn odds(&self) -> Odds {
        Odds::new(&self.0.scenario, self.0.odds.clone())
    }

    /// The report that `sandtable find` gives, in one of the [`formats`](crate::formats).
    ///
    /// # Errors
    /// If the format is unknown, or only for tables.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        render(&self.0, format)
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("key", &self.0.key).field("least", &self.least()).finish()
    }
}
