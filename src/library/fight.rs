//! One fight, with its outcome and its log.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::render::render;
use super::{Boat, Outcome};
use crate::dice::Seed;
use crate::game::{Account, Line, Position, fight_with_log};
use crate::games::convoy::CombatRecord;
use crate::input::Error;
use crate::odds::{Luck, check_trials};
use crate::report::{FightReport, FightResult};
use crate::scenario::Scenario;

/// One fight, fought to its end.
#[derive(Clone)]
pub struct Fight {
    /// A finished fight never changes, so a panic cannot leave it half changed.
    end: Arc<AssertUnwindSafe<(Scenario, Box<dyn Position>)>>,
    seed: u64,
    trial: u64,
    values: Vec<i64>,
    log: Vec<Line>,
}

impl Fight {
    pub(super) fn run(scenario: &Scenario, seed: u64, trial: u64) -> Result<Self, Error> {
        check_trials(trial)?;
        let fought = fight_with_log(&scenario.game, &mut Seed::new(seed).trial(trial));
        let (position, log) = fought.map_err(|error| error.in_trial(seed, trial))?;
        let values = position.outcome();
        Ok(Self { end: Arc::new(AssertUnwindSafe((scenario.clone(), position))), seed, trial, values, log })
    }

    fn scenario(&self) -> &Scenario {
        let (scenario, _) = &**self.end;
        scenario
    }

    pub(super) fn account(&self) -> Option<Account> {
        let (_, position) = &**self.end;
        position.account()
    }

    /// How it ended.
    pub fn outcome(&self) -> Outcome<'_> {
        Outcome { metrics: self.scenario().game.metrics(), values: &self.values }
    }

    /// How a metric came out, if the game has a number of that name.
    pub fn number(&self, metric: &str) -> Option<i64> {
        self.outcome().number(metric)
    }

    /// How a metric of words came out, such as a battle's `winner`.
    pub fn word(&self, metric: &str) -> Option<&str> {
        self.outcome().word(metric)
    }

    /// Each boat's own result in a convoy attack, in the order of the scenario. Other games have no boats.
    pub fn boats(&self) -> Vec<Boat> {
        let account = self.account();
        let combat = account.as_ref().and_then(Account::details::<CombatRecord>);
        combat.map(|combat| combat.boats.iter().cloned().map(Boat).collect()).unwrap_or_default()
    }

    /// The same fight with an empty log. Its report is the one that `sandtable resolve --short` gives.
    #[must_use]
    pub fn without_log(self) -> Self {
        Self { log: Vec::new(), ..self }
    }

    /// The log, as indented plain text. Its wording is for people, and may change.
    pub fn log(&self) -> String {
        self.log.iter().map(|line| line.indented() + "\n").collect()
    }

    /// The report that `sandtable resolve` gives, in one of the [`formats`](crate::formats). It says how
    /// lucky the outcome was, which takes a short run of trials.
    ///
    /// # Errors
    /// If the format is unknown or only for tables, or if a game's own rules fail in those trials.
    pub fn render(&self, format: &str) -> Result<String, Error> {
        let scenario = self.scenario();
        let result = FightResult {
            seed: self.seed,
            trial: self.trial,
            own_rolls: None,
            choices: Vec::new(),
            log: self.log.clone(),
            outcome: self.values.clone(),
            account: self.account(),
            luck: Some(Luck::of(self.values[0], &*scenario.game, self.seed)?),
        };
        render(&FightReport { scenario, fight: &result, replay: None }, format)
    }
}

impl fmt::Debug for Fight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metrics = self.scenario().game.metrics().iter().zip(&self.values);
        f.debug_map().entries(metrics.map(|(metric, &value)| (&metric.name, metric.spell(value)))).finish()
    }
}
