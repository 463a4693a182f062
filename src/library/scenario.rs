//! A checked set-up, which is where every use of the library starts.

use std::fmt;
use std::sync::Arc;

use super::game::{Game, as_procedure};
use super::{Fight, JointOdds, LibraryLoader, Odds, sampler};
use crate::game::{NoProgress, SolveBudget, TrialSource};
use crate::games::dice;
use crate::games::war::{BurgTally, War};
use crate::input::{Error, Node, Source, parse};
use crate::odds::{self, Given, JointTally, SampleSize, Sampler};
use crate::scenario::{self, Draft, Loader, OnMap, Setting};

/// A fight that has been described and checked.
#[derive(Clone)]
pub struct Scenario {
    /// A game written in Rust has none.
    pub(super) draft: Option<Draft>,
    pub(super) ready: scenario::Scenario,
    /// The one that a war is on.
    map: Option<OnMap>,
}

impl Scenario {
    pub(super) fn new(draft: Draft) -> Result<Self, Error> {
        Self::on_map(draft, None)
    }

    pub(super) fn on_map(draft: Draft, map: Option<OnMap>) -> Result<Self, Error> {
        Ok(Self { ready: draft.build(loader_of(&map))?, draft: Some(draft), map })
    }

    pub(super) fn loader(&self) -> &dyn Loader {
        loader_of(&self.map)
    }

    pub(super) fn with_setting(&self, setting: &Setting) -> Result<Self, Error> {
        let mut draft = self.keys()?.clone();
        draft.set(setting, self.loader())?;
        Self::on_map(draft, self.map.clone())
    }

    /// The scenario's keys, for a caller that needs to change them.
    pub(super) fn keys(&self) -> Result<&Draft, Error> {
        self.draft.as_ref().ok_or_else(|| {
            Error::new("a game that is written in Rust has no keys").hint("make a scenario for each set-up")
        })
    }

    /// A game that is written as a Rhai script, with its inputs at their defaults.
    ///
    /// # Errors
    /// If the text is not a valid script.
    pub fn script(text: &str) -> Result<Self, Error> {
        Self::new(Draft::new(Node::from_json("the scenario", "", &scenario::scenario_with_script(text))))
    }

    /// A roll of dice, written as for `sandtable odds "4d6kh3 + 2"`. Its one metric is `result`.
    ///
    /// ```
    /// let odds = sandtable::Scenario::dice("2d20kh")?.solve()?.expect("there are few dice");
    /// assert!((odds.metric("result").expect("it has one").mean() - 13.825).abs() < 1e-12);
    /// # Ok::<(), sandtable::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not valid dice.
    pub fn dice(text: &str) -> Result<Self, Error> {
        Self::new(Draft::new(Node::from_json("the scenario", "", &dice::scenario_of(text))))
    }

    /// A game that is written in Rust.
    ///
    /// # Errors
    /// If it has no metric, or two of the same name.
    pub fn of(game: impl Game) -> Result<Self, Error> {
        Ok(Self { draft: None, map: None, ready: scenario::Scenario::of(Arc::new(as_procedure(game)?)) })
    }

    /// A scenario that is built in, such as `convoy` or `wolfpack`.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn bundled(name: &str) -> Result<Self, Error> {
        Self::new(Draft::open(name, None, &LibraryLoader)?)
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
        self.with_setting(&Setting::parse("", &format!("{key}={value}"))?)
    }

    /// Fights one trial of a run, counting from 1. A seed gives the same fight within one release.
    ///
    /// # Errors
    /// If the trial is 0, or over 10¹¹, or if a game's own rules fail.
    pub fn resolve(&self, seed: u64, trial: u64) -> Result<Fight, Error> {
        Fight::run(&self.ready, seed, trial)
    }

    /// The exact odds, if the game allows them to be worked out.
    ///
    /// # Errors
    /// If a game's own rules fail on some fall of the dice, or no fight ends.
    pub fn solve(&self) -> Result<Option<Odds>, Error> {
        self.solve_given(&[])
    }

    /// As [`Self::solve`], among the fights that meet all the conditions. They are written as for
    /// `sandtable odds --given`.
    ///
    /// ```
    /// let risk = sandtable::Scenario::bundled("risk")?;
    /// let wins = risk.solve_given(&["winner=attackers"])?.expect("there are few states");
    /// assert_eq!(wins.chance("winner", "attackers"), Some(1.0));
    /// assert!(wins.condition_chance().value < 1.0);
    /// # Ok::<(), sandtable::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a condition is not valid or no fight meets them all, or as for [`Self::solve`].
    pub fn solve_given(&self, conditions: &[&str]) -> Result<Option<Odds>, Error> {
        let given = &Given::parse("", conditions, self.ready.game.metrics())?;
        let odds = Sampler { given, ..sampler(0) }.solve(&*self.ready.game)?.solved();
        Ok(odds.map(|odds| Odds::new(&self.ready, odds)))
    }

    /// Simulates the fight many times, on rayon's current pool. The threads make no difference to the result.
    ///
    /// # Errors
    /// If the trials are 0, or over 10¹¹, or if a game's own rules fail, or no trial ends.
    pub fn sample(&self, seed: u64, trials: u64) -> Result<Odds, Error> {
        self.sample_given(&[], seed, trials)
    }

    /// As [`Self::sample`], among the trials that meet all the conditions.
    ///
    /// # Errors
    /// If a condition is not valid or no trial meets them all, or as for [`Self::sample`].
    pub fn sample_given(&self, conditions: &[&str], seed: u64, trials: u64) -> Result<Odds, Error> {
        let given = &Given::parse("", conditions, self.ready.game.metrics())?;
        let is_counted = |outcome: &[i64]| given.is_met_by(outcome);
        let burgs = War::of(&*self.ready.game).map(|war| BurgTally::new(war, &is_counted));
        let game = burgs.as_ref().map_or(&*self.ready.game as &dyn TrialSource, |tally| tally);
        let odds = Sampler { given, ..sampler(seed) }.odds(game, SampleSize::Trials(trials))?;
        Ok(Odds::new(&self.ready, odds).with_burgs(&self.ready, burgs.map(|tally| tally.counts())))
    }

    /// As [`Self::solve`], but for whole outcomes, and not for each metric apart.
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn solve_joint(&self) -> Result<Option<JointOdds>, Error> {
        let solution = self.ready.game.solve(SolveBudget::Full, &NoProgress)?.exact();
        solution.iter().try_for_each(odds::check_that_some_end)?;
        Ok(solution.map(|solution| JointOdds::new(&self.ready, odds::JointOdds::exact(solution))))
    }

    /// As [`Self::sample`], but for whole outcomes, and not for each metric apart.
    ///
    /// # Errors
    /// As for [`Self::sample`].
    pub fn sample_joint(&self, seed: u64, trials: u64) -> Result<JointOdds, Error> {
        let odds = sampler(seed).joint_odds(&*self.ready.game, trials, JointTally::DEFAULT_LIMIT)?;
        Ok(JointOdds::new(&self.ready, odds))
    }
}

fn loader_of(map: &Option<OnMap>) -> &dyn Loader {
    map.as_ref().map_or(&LibraryLoader, |map| map)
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
