//! The public interface. It wraps the engine's own types, which are then free to change.

mod game;

use std::fmt;
use std::sync::Arc;

pub use game::{Game, Metric, Table};

use crate::dice::Seed;
use crate::game::{Line, Metric as MetricInfo, SolveBudget};
use crate::games::script::Scripts;
use crate::input::{Error, Node, Source, parse};
use crate::odds::{self, NoProgress, SampleSize, Sampler, check_trials};
use crate::scenario::{self, Draft, Loader, Setting};

/// The library opens no file.
struct OnlyScripts;

impl Loader for OnlyScripts {
    fn load_bytes(&self, _: &str, _: Option<&str>, _: usize) -> Result<Option<scenario::File>, Error> {
        Ok(None)
    }

    fn scripts(&self) -> Result<Scripts, Error> {
        Ok(Scripts::default())
    }
}

/// A fight that has been described and checked.
#[derive(Clone)]
pub struct Scenario {
    /// A game written in Rust has none.
    draft: Option<Draft>,
    ready: scenario::Scenario,
}

impl Scenario {
    fn new(draft: Draft) -> Result<Self, Error> {
        Ok(Self { ready: draft.build(&OnlyScripts)?, draft: Some(draft) })
    }

    /// A game that is written as a Rhai script, with its inputs at their usual values.
    ///
    /// # Errors
    /// If the text is not a valid script.
    pub fn script(text: &str) -> Result<Self, Error> {
        Self::new(Draft::new(Node::from_json("the scenario", "", &scenario::scenario_with_script(text))))
    }

    /// A game that is written in Rust.
    ///
    /// # Errors
    /// If it has no metric.
    pub fn of(game: impl Game) -> Result<Self, Error> {
        Ok(Self { draft: None, ready: scenario::Scenario::of(Arc::new(game::written(game)?)) })
    }

    /// A scenario that is built in, such as `convoy` or `wolfpack`.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn bundled(name: &str) -> Result<Self, Error> {
        Self::new(Draft::open(name, None, &OnlyScripts)?)
    }

    /// Reads a scenario from TOML or JSON. No file is opened, so any house rules stand in the
    /// scenario itself, as a table under `house_rules`.
    ///
    /// # Errors
    /// If the text is not a valid scenario.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::new(Draft::new(parse(Source::new("scenario", text))?))
    }

    /// The same scenario with one key changed, as by the command's `--set KEY=VALUE`.
    ///
    /// # Errors
    /// If the scenario would then not be valid.
    pub fn with(&self, key: &str, value: &str) -> Result<Self, Error> {
        let mut draft =
            self.draft.clone().ok_or_else(|| Error::new("a game that is written in Rust has no keys"))?;
        draft.set(&Setting::parse("", &format!("{key}={value}"))?, &OnlyScripts)?;
        Self::new(draft)
    }

    /// Fights one trial of a run, counting from 1. A seed gives the same fight within one release.
    ///
    /// # Errors
    /// If the trial is 0, or over 10¹¹, or if a game's own rules fail.
    pub fn resolve(&self, seed: u64, trial: u64) -> Result<Fight, Error> {
        check_trials(trial)?;
        let (game, mut dice, mut log) = (&self.ready.game, Seed::new(seed).trial(trial), Vec::new());
        let placed = |error: Error| error.in_trial(seed, trial);
        let mut position = game.clone().begin(&mut dice, &mut |line| log.push(line)).map_err(placed)?;
        while !position.is_over() {
            position = position.next(&mut dice, &mut |line| log.push(line)).map_err(placed)?;
        }
        Ok(Fight { outcome: game.metrics().iter().cloned().zip(position.outcome()).collect(), log })
    }

    /// The exact odds, if the game allows them to be worked out.
    ///
    /// # Errors
    /// If a game's own rules fail on some fall of the dice, or its fight can go on for ever.
    pub fn solve(&self) -> Result<Option<Odds>, Error> {
        Ok(odds::Odds::solve(&*self.ready.game, 0, SolveBudget::Full)?.map(Odds::new))
    }

    /// Simulates the fight many times, on rayon's current pool. The threads make no difference to the result.
    ///
    /// # Errors
    /// If the trials are 0, or over 10¹¹, or if a game's own rules fail.
    pub fn sample(&self, seed: u64, trials: u64) -> Result<Odds, Error> {
        Sampler::new(seed, &NoProgress).odds(&*self.ready.game, SampleSize::Trials(trials)).map(Odds::new)
    }
}

/// The set-up in a sentence.
impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.ready.summary())
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Scenario").field(&self.ready.summary()).finish()
    }
}

/// One fight, fought to its end.
#[derive(Clone, Debug)]
pub struct Fight {
    outcome: Vec<(MetricInfo, i64)>,
    log: Vec<Line>,
}

impl Fight {
    /// How a metric came out, if the game has a number of that name.
    pub fn number(&self, metric: &str) -> Option<i64> {
        self.outcome.iter().find(|(about, _)| about.name == metric && about.is_number()).map(|found| found.1)
    }

    /// How a metric of words came out, such as a battle's `winner`.
    pub fn word(&self, metric: &str) -> Option<&str> {
        self.outcome
            .iter()
            .find(|(about, _)| about.name == metric)
            .and_then(|(about, value)| about.word(*value))
    }

    /// The log, as indented plain text. Its wording is for people, and may change.
    pub fn log(&self) -> String {
        self.log.iter().map(|line| format!("{}{}\n", "  ".repeat(line.level as usize), line.text)).collect()
    }
}

/// The distribution of each of a fight's metrics.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds(Vec<(MetricInfo, Distribution)>, Option<f64>);

impl Odds {
    fn new(odds: odds::Odds) -> Self {
        Self(
            odds.metrics.into_iter().map(|(metric, all)| (metric, Distribution(all))).collect(),
            odds.rounds.map(|rounds| rounds.value),
        )
    }

    /// The mean number of rounds, for a game that is written as a script or in Rust.
    pub fn mean_rounds(&self) -> Option<f64> {
        self.1
    }

    /// The chance that a metric of words comes out as this one, if the game has both.
    pub fn chance(&self, metric: &str, word: &str) -> Option<f64> {
        self.estimate(metric, word).map(|chance| chance.value)
    }

    /// Half the width of that chance's 95% confidence interval. It is 0 for exact odds.
    pub fn chance_margin(&self, metric: &str, word: &str) -> Option<f64> {
        self.estimate(metric, word).map(|chance| chance.margin)
    }

    fn estimate(&self, metric: &str, word: &str) -> Option<odds::Estimate> {
        let (about, all) = self.0.iter().find(|(about, _)| about.name == metric)?;
        let word = about.words.iter().position(|other| other == word)?;
        Some(all.0.chance(|value| value == word as i64))
    }

    /// A metric's distribution, if the game has a number of that name.
    pub fn metric(&self, name: &str) -> Option<&Distribution> {
        self.0.iter().find(|(about, _)| about.name == name && about.is_number()).map(|found| &found.1)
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
        self.0.shares()
    }

    /// The first trial that gave a value, if any did.
    pub fn first_trial(&self, value: i64) -> Option<u64> {
        self.0.first_trial(value)
    }
}
