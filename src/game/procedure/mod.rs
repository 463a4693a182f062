//! Games that users write. Their rules may fail, and their states can be compared, which gives exact odds.

mod chain;
mod enumerating_roller;
mod random_roller;
mod roller;
mod spread;
#[cfg(test)]
mod tests;

use std::hash::Hash;

pub use roller::{Halt, Kept, Pool, Roller, RuleResult, Shots};

use self::random_roller::RandomRoller;
use super::{Describe, ExactOutcomes, Game, Level, Log, Metric, ScriptInput, Silent, SolveBudget};
use crate::dice::{Dice, Seed};
use crate::input::{Error, Result};
use crate::text::thousands;

pub trait Procedure: Send + Sync + 'static {
    type State: Clone + Eq + Hash + Send + Sync;

    fn start(&self, table: &mut dyn Roller) -> RuleResult<Self::State>;

    fn one_round(&self, state: &Self::State, table: &mut dyn Roller) -> RuleResult<Self::State>;

    fn is_over(&self, state: &Self::State, table: &mut dyn Roller) -> RuleResult<bool>;

    fn outcome(&self, state: &Self::State, table: &mut dyn Roller) -> RuleResult<Vec<i64>>;

    /// Says that the fight does not end from this state, as well as it can be shown.
    fn endless(&self, _: &Self::State, cause: String) -> Error {
        Error::new(cause)
    }
}

/// What a fight may use. Only the host can raise these, never a file.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// In a round.
    pub operations: u64,
    pub rounds: u64,
    /// In an exact solve.
    pub states: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { operations: 1_000_000, rounds: 10_000, states: 200_000 }
    }
}

impl Limits {
    fn operations_in_a_fight(self) -> u64 {
        self.operations.saturating_mul(20)
    }
}

/// What a game says of itself.
#[derive(Clone, Default)]
pub struct GameInfo {
    pub title: String,
    pub metrics: Vec<Metric>,
    pub inputs: Vec<ScriptInput>,
    pub warnings: Vec<String>,
    /// The round after which the fight ends, over or not.
    pub last_round: Option<u64>,
}

/// A procedure as a game like any other.
pub struct ProcedureGame<P> {
    pub rules: P,
    pub info: GameInfo,
    pub limits: Limits,
}

#[derive(Clone)]
pub struct ProcedureState<S> {
    stage: Stage<S>,
    rounds: u64,
    operations: u64,
}

#[derive(Clone)]
enum Stage<S> {
    Fighting(S),
    Over(Vec<i64>),
    Failed(Error),
}

impl<P: Procedure> ProcedureGame<P> {
    fn advance<L: Log>(
        &self,
        [rounds, operations]: [u64; 2],
        dice: &mut dyn Dice,
        log: &mut L,
        rules: impl FnOnce(&mut dyn Roller) -> RuleResult<P::State>,
    ) -> ProcedureState<P::State> {
        let mut write = |line| log.write(|| line);
        let table =
            &mut RandomRoller { dice, log: if L::IS_READ { Some(&mut write) } else { None }, operations };
        let stage = rules(table).and_then(|state| {
            if self.info.last_round == Some(rounds) || self.rules.is_over(&state, table)? {
                return self.rules.outcome(&state, table).map(Stage::Over);
            }
            let (limit, what, name) = match self.limits.operations_in_a_fight() {
                most if table.operations > most => (most, "operations in a fight", "operations"),
                _ if rounds >= self.limits.rounds => (self.limits.rounds, "rounds", "rounds"),
                _ => return Ok(Stage::Fighting(state)),
            };
            let cause = format!("the fight is not over after the limit of {} {what}", thousands(limit));
            Err(self
                .rules
                .endless(&state, cause)
                .hint(format!("make sure that it can end; the command can raise --limit {name}=N"))
                .into())
        });
        let stage = stage.unwrap_or_else(|halt| match halt {
            Halt::Fault(error) => Stage::Failed(error.fault()),
            Halt::TooLarge | Halt::Negligible => unreachable!("only a solve gives up"),
        });
        ProcedureState { stage, rounds, operations: table.operations }
    }

    /// The first of a few trials to fail, which a user can replay.
    fn failing_trial(&self) -> Option<Error> {
        const SEED: u64 = 1;
        let mut operations = 0;
        for trial in 1..=20_000 {
            let dice = &mut Seed::new(SEED).trial(trial);
            let mut state = self.start(dice, &mut Silent);
            while !self.is_over(&state) {
                self.step(&mut state, dice, &mut Silent);
            }
            operations += state.operations;
            if self.fault(&state).is_some() || operations > Limits::default().operations_in_a_fight() {
                return self.fault(&state).map(|error| error.clone().in_trial(SEED, trial));
            }
        }
        None
    }
}

impl<P: Procedure> Describe for ProcedureGame<P> {
    fn metrics(&self) -> &[Metric] {
        &self.info.metrics
    }

    fn title(&self) -> Option<&str> {
        Some(&self.info.title)
    }

    fn summary(&self) -> String {
        let told = self.conditions();
        if told.is_empty() {
            self.info.title.clone()
        } else {
            format!("{}: {}", self.info.title, told.join("; "))
        }
    }

    fn conditions(&self) -> Vec<String> {
        self.info.inputs.iter().filter_map(ScriptInput::told).collect()
    }

    fn notes(&self) -> Vec<String> {
        self.info.warnings.clone()
    }

    fn inputs(&self) -> &[ScriptInput] {
        &self.info.inputs
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn counts_rounds(&self) -> bool {
        true
    }

    fn weight(&self) -> u64 {
        200
    }
}

impl<P: Procedure> Game for ProcedureGame<P> {
    type State = ProcedureState<P::State>;

    const NEEDS_LARGE_STACK: bool = true;

    fn start(&self, dice: &mut impl Dice, log: &mut impl Log) -> Self::State {
        self.advance([0, 0], dice, log, |table| self.rules.start(table))
    }

    fn step(&self, now: &mut Self::State, dice: &mut impl Dice, log: &mut impl Log) {
        if let Stage::Fighting(state) = &now.stage {
            log.write(|| Level::Heading.line(format!("Round {}", now.rounds + 1)));
            *now = self.advance([now.rounds + 1, now.operations], dice, log, |table| {
                self.rules.one_round(state, table)
            });
        }
    }

    fn is_over(&self, now: &Self::State) -> bool {
        !matches!(now.stage, Stage::Fighting(_))
    }

    fn fault<'a>(&self, now: &'a Self::State) -> Option<&'a Error> {
        if let Stage::Failed(error) = &now.stage { Some(error) } else { None }
    }

    fn outcome(&self, now: &Self::State, values: &mut [i64]) {
        if let Stage::Over(outcome) = &now.stage {
            values.copy_from_slice(outcome);
        }
    }

    fn solve_exactly(
        &self,
        from: Option<&Self::State>,
        budget: SolveBudget,
    ) -> Result<Option<ExactOutcomes>> {
        let (state, fought) = match from.map(|now| (&now.stage, now.rounds)) {
            None => (None, 0),
            Some((Stage::Fighting(state), rounds)) => (Some(state), rounds),
            Some((Stage::Over(outcome), _)) => {
                return Ok(Some(ExactOutcomes { outcomes: vec![(outcome.clone(), 1.0)], rounds: Some(0.0) }));
            }
            Some((Stage::Failed(error), _)) => return Err(error.clone()),
        };
        let states = if budget == SolveBudget::Full { self.limits.states } else { self.limits.states / 20 };
        match chain::solve(&self.rules, state, self.info.last_round.map(|last| last - fought), states) {
            Ok(solution) => Ok(Some(solution)),
            Err(Halt::Fault(error)) => Err(self.failing_trial().unwrap_or(error)),
            Err(Halt::TooLarge | Halt::Negligible) => Ok(None),
        }
    }
}
