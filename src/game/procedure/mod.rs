//! Makes a [`Game`] of rules that a user has written, as a script or in Rust.
//!
//! Unlike a built-in game's rules, these may fail or never end, so they run within [`Limits`]. Their
//! states can be compared, so a fight can also be solved exactly.

mod enumerating_roller;
mod markov_chain;
mod random_roller;
mod roller;
#[cfg(test)]
mod tests;

use std::hash::Hash;

pub use roller::{Halt, Roller, RuleResult};

use self::random_roller::RandomRoller;
use super::{
    Describe, ExactOutcomes, Game, Level, Log, Metric, ScriptInput, Silent, Solution, SolveBudget,
    SolveProgress,
};
use crate::dice::{Dice, Seed};
use crate::input::{Error, Result};
use crate::text::thousands;

/// A whole fight may use the operations of this many rounds at their limit.
const FULL_ROUNDS_IN_A_FIGHT: u64 = 20;

/// The limit on states is divided by this for a brief solve.
const BRIEF_SOLVE_DIVISOR: u64 = 20;

/// About how many ordinary fights take as long as one of these.
const WEIGHT: u64 = 200;

/// What a round costs apart from the operations that its rules count.
const OPERATIONS_PER_ROUND: u64 = 20;

/// A user's rules: how a fight starts, goes on and ends.
pub trait Procedure: Send + Sync + 'static {
    type State: Clone + Eq + Hash + Send + Sync;

    fn start(&self, roller: &mut dyn Roller) -> RuleResult<Self::State>;

    fn one_round(&self, state: &Self::State, roller: &mut dyn Roller) -> RuleResult<Self::State>;

    fn is_over(&self, state: &Self::State, roller: &mut dyn Roller) -> RuleResult<bool>;

    /// The value of each metric.
    fn outcome(&self, state: &Self::State, roller: &mut dyn Roller) -> RuleResult<Vec<i64>>;

    /// The error for a fight that does not end from this state. A script adds the state to the `cause`.
    fn endless_error(&self, _: &Self::State, cause: String) -> Error {
        Error::new(cause)
    }
}

/// What a fight may use. Only the host can raise these, never a file.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most operations in a round.
    pub operations: u64,
    /// The most rounds in a fight.
    pub rounds: u64,
    /// The most states in an exact solve.
    pub states: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { operations: 1_000_000, rounds: 10_000, states: 200_000 }
    }
}

impl Limits {
    fn operations_in_a_fight(self) -> u64 {
        self.operations.saturating_mul(FULL_ROUNDS_IN_A_FIGHT)
    }
}

/// What a game declares about itself, apart from its rules.
#[derive(Clone, Default)]
pub struct GameInfo {
    pub title: String,
    pub metrics: Vec<Metric>,
    pub inputs: Vec<ScriptInput>,
    pub warnings: Vec<String>,
    /// The round after which the fight ends, over or not.
    pub last_round: Option<u64>,
}

/// Implements [`Game`] for a [`Procedure`].
pub struct ProcedureGame<P> {
    pub rules: P,
    pub info: GameInfo,
    pub limits: Limits,
}

/// A fight in progress, with the rounds and operations that it has used.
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
    /// Not over at the limit on rounds. The odds count it as endless, but for one fight it is an error.
    CutOff(Error),
    Failed(Error),
}

impl<P: Procedure> ProcedureGame<P> {
    /// Runs `rules`, which are the start or one round, and sees whether the fight is then over.
    /// `rounds` counts this one, and `operations` are those used before it.
    fn advance<L: Log>(
        &self,
        rounds: u64,
        operations: u64,
        dice: &mut dyn Dice,
        log: &mut L,
        rules: impl FnOnce(&mut dyn Roller) -> RuleResult<P::State>,
    ) -> ProcedureState<P::State> {
        let mut write = |line| log.write(|| line);
        let roller =
            &mut RandomRoller { dice, log: if L::IS_READ { Some(&mut write) } else { None }, operations };
        let stage = match rules(roller).and_then(|state| self.stage_of(state, rounds, roller)) {
            Ok(stage) => stage,
            Err(Halt::Fault(error)) => Stage::Failed(error.fault()),
            Err(Halt::TooLarge | Halt::Negligible) => unreachable!("only a solve gives up"),
        };
        ProcedureState { stage, rounds, operations: roller.operations }
    }

    fn stage_of(
        &self,
        state: P::State,
        rounds: u64,
        roller: &mut RandomRoller,
    ) -> RuleResult<Stage<P::State>> {
        if self.info.last_round == Some(rounds) || self.rules.is_over(&state, roller)? {
            return self.rules.outcome(&state, roller).map(Stage::Over);
        }
        let not_over = |limit: u64, unit: &str, limit_name: &str| {
            let cause = format!("the fight is not over after the limit of {} {unit}", thousands(limit));
            let error = self.rules.endless_error(&state, cause).hint("make sure that it can end");
            error.command_hint(format!("make sure that it can end, or raise --limit {limit_name}=N"))
        };
        if roller.operations > self.limits.operations_in_a_fight() {
            Err(not_over(self.limits.operations_in_a_fight(), "operations in a fight", "operations").into())
        } else if rounds >= self.limits.rounds {
            Ok(Stage::CutOff(not_over(self.limits.rounds, "rounds", "rounds").fault()))
        } else {
            Ok(Stage::Fighting(state))
        }
    }

    /// Looks for a seeded trial in which the rules fail. A user can replay that, unlike a failure in a solve.
    fn failing_trial(&self) -> Option<Error> {
        const SEED: u64 = 1;
        const MOST_TRIALS: u64 = 20_000;
        let mut operations = 0;
        for trial in 1..=MOST_TRIALS {
            let dice = &mut Seed::new(SEED).trial(trial);
            let mut state = self.start(dice, &mut Silent);
            while !self.is_over(&state) {
                self.step(&mut state, dice, &mut Silent);
            }
            if let Stage::Failed(error) = &state.stage {
                return Some(error.clone().in_trial(SEED, trial));
            }
            operations += self.operations(&state);
            if self.is_cut_off(&state) || operations > Limits::default().operations_in_a_fight() {
                break;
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
        let conditions = self.conditions();
        if conditions.is_empty() {
            self.info.title.clone()
        } else {
            format!("{}: {}", self.info.title, conditions.join("; "))
        }
    }

    fn conditions(&self) -> Vec<String> {
        self.info.inputs.iter().filter_map(ScriptInput::summary_part).collect()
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
        WEIGHT
    }
}

impl<P: Procedure> Game for ProcedureGame<P> {
    type State = ProcedureState<P::State>;

    const NEEDS_LARGE_STACK: bool = true;

    fn start(&self, dice: &mut impl Dice, log: &mut impl Log) -> Self::State {
        self.advance(0, 0, dice, log, |roller| self.rules.start(roller))
    }

    fn step(&self, fight: &mut Self::State, dice: &mut impl Dice, log: &mut impl Log) {
        if let Stage::Fighting(state) = &fight.stage {
            log.write(|| Level::Heading.line(format!("Round {}", fight.rounds + 1)));
            *fight = self.advance(fight.rounds + 1, fight.operations, dice, log, |roller| {
                self.rules.one_round(state, roller)
            });
        }
    }

    fn is_over(&self, fight: &Self::State) -> bool {
        !matches!(fight.stage, Stage::Fighting(_))
    }

    fn fault<'a>(&self, fight: &'a Self::State) -> Option<&'a Error> {
        if let Stage::Failed(error) | Stage::CutOff(error) = &fight.stage { Some(error) } else { None }
    }

    fn is_cut_off(&self, fight: &Self::State) -> bool {
        matches!(fight.stage, Stage::CutOff(_))
    }

    fn operations(&self, fight: &Self::State) -> u64 {
        fight.operations + (fight.rounds + 1) * OPERATIONS_PER_ROUND
    }

    fn outcome(&self, fight: &Self::State, values: &mut [i64]) {
        if let Stage::Over(outcome) = &fight.stage {
            values.copy_from_slice(outcome);
        }
    }

    fn solve_exactly(
        &self,
        from: Option<&Self::State>,
        budget: SolveBudget,
        progress: &dyn SolveProgress,
    ) -> Result<Solution> {
        let (state, rounds_fought) = match from.map(|fight| (&fight.stage, fight.rounds)) {
            None => (None, 0),
            Some((Stage::Fighting(state), rounds)) => (Some(state), rounds),
            Some((Stage::Over(outcome), _)) => {
                let outcomes = vec![(outcome.clone(), 1.0)];
                return Ok(Solution::Exact(ExactOutcomes {
                    outcomes,
                    rounds: Some(0.0),
                    ..ExactOutcomes::default()
                }));
            }
            Some((Stage::Failed(error) | Stage::CutOff(error), _)) => return Err(error.clone()),
        };
        let divisor = if budget == SolveBudget::Full { 1 } else { BRIEF_SOLVE_DIVISOR };
        let rounds_left = self.info.last_round.map(|last| last - rounds_fought);
        let state_limit = self.limits.states / divisor;
        markov_chain::solve(&self.rules, state, rounds_left, state_limit, progress)
            .map_err(|error| self.failing_trial().unwrap_or(error))
    }
}
