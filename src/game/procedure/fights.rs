//! Fights by a user's rules, within their limits.

use super::{Limits, Procedure, ProcedureGame, RandomRoller, Runner, SolveTerms, not_over};
use crate::dice::{Dice, Seed, SeededDice};
use crate::game::{ExactOutcomes, Game, Level, Log, Solution, SolveBudget, SolveProgress};
use crate::input::{Error, Result};

/// The limit on states is divided by this for a brief solve.
const BRIEF_SOLVE_DIVISOR: u64 = 20;

/// What a round costs apart from the operations that its rules count.
const OPERATIONS_PER_ROUND: u64 = 20;

/// Fights of this much work come before a solve. They find most faults, and a runaway far sooner than it would.
const PILOT_OPERATIONS: u64 = 2000;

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
    /// Fights on from a state, or else starts a fight, until it is over or `should_pause` says so.
    #[inline]
    fn advance<R: Runner<State = P::State>>(
        &self,
        runner: &mut R,
        from: Option<&ProcedureState<P::State>>,
        roller: &mut RandomRoller,
        should_pause: impl Fn(&RandomRoller) -> bool,
    ) -> ProcedureState<P::State> {
        let (mut fought, mut rounds) = match from {
            None => (runner.start(roller), 0),
            Some(ProcedureState { stage: Stage::Fighting(state), rounds, operations }) => {
                roller.operations = *operations;
                let fight = runner.load(state);
                (runner.one_round(fight, roller), rounds + 1)
            }
            Some(ended) => return ended.clone(),
        };
        let stage = loop {
            match fought.and_then(|fight| Ok((self.ending(runner, &fight, rounds, roller)?, fight))) {
                Err(error) => break Stage::Failed(error.fault()),
                Ok((Some(ending), _)) => break ending,
                Ok((None, fight)) if should_pause(roller) => break Stage::Fighting(runner.save(&fight)),
                Ok((None, fight)) => (fought, rounds) = (runner.one_round(fight, roller), rounds + 1),
            }
        };
        ProcedureState { stage, rounds, operations: roller.operations }
    }

    /// How the fight has ended after these rounds, if it has.
    #[inline]
    fn ending<R: Runner>(
        &self,
        runner: &mut R,
        fight: &R::Fight,
        rounds: u64,
        roller: &mut RandomRoller,
    ) -> Result<Option<Stage<P::State>>> {
        roller.operations += OPERATIONS_PER_ROUND;
        if self.info.last_round == Some(rounds) || runner.is_over(fight, roller)? {
            return Ok(Some(Stage::Over(runner.outcome(fight, roller)?)));
        }
        let not_over =
            |limit, unit, name| not_over(limit, unit, name, |cause| runner.endless_error(fight, cause));
        if roller.operations > self.limits.operations_in_a_fight() {
            return Err(not_over(self.limits.operations_in_a_fight(), "operations in a fight", "operations"));
        }
        let is_cut_off = rounds >= self.limits.rounds;
        Ok(is_cut_off.then(|| Stage::CutOff(not_over(self.limits.rounds, "rounds", "rounds").fault())))
    }

    /// The start, or one round.
    fn one_step<L: Log>(
        &self,
        from: Option<&ProcedureState<P::State>>,
        dice: &mut dyn Dice,
        log: &mut L,
    ) -> ProcedureState<P::State> {
        let mut write = |line| log.write(|| line);
        let roller =
            &mut RandomRoller { dice, log: if L::IS_READ { Some(&mut write) } else { None }, operations: 0 };
        self.advance(&mut self.rules.runner(L::IS_READ), from, roller, |_| true)
    }

    /// Looks for a seeded trial in which the rules fail, within about this much work. A user can replay that, unlike a
    /// failure in a solve.
    fn failing_trial(&self, mut operations_left: u64) -> Option<Error> {
        const SEED: u64 = 1;
        let mut runner = self.rules.runner(false);
        for trial in 1.. {
            let roller =
                &mut RandomRoller { dice: &mut Seed::new(SEED).trial(trial), log: None, operations: 0 };
            let fight = self.advance(&mut runner, None, roller, |roller| roller.operations > operations_left);
            if let Stage::Failed(error) = fight.stage {
                return Some(error.in_trial(SEED, trial));
            }
            operations_left = operations_left.checked_sub(fight.operations)?;
        }
        None
    }
}

impl<P: Procedure> Game for ProcedureGame<P> {
    type State = ProcedureState<P::State>;

    const NEEDS_LARGE_STACK: bool = true;

    fn start(&self, dice: &mut impl Dice, log: &mut impl Log) -> Self::State {
        self.one_step(None, dice, log)
    }

    fn step(&self, fight: &mut Self::State, dice: &mut impl Dice, log: &mut impl Log) {
        if !self.is_over(fight) {
            log.write(|| Level::Heading.line(format!("Round {}", fight.rounds + 1)));
            *fight = self.one_step(Some(fight), dice, log);
        }
    }

    fn fight_many(
        &self,
        from: Option<&Self::State>,
        dice: impl Iterator<Item = SeededDice>,
        mut finish: impl FnMut(&Self::State, u64) -> Result<()>,
    ) -> Result<()> {
        let mut runner = self.rules.runner(false);
        for mut dice in dice {
            let roller = &mut RandomRoller { dice: &mut dice, log: None, operations: 0 };
            let fight = self.advance(&mut runner, from, roller, |_| false);
            finish(&fight, fight.rounds - from.map_or(0, |from| from.rounds))?;
        }
        Ok(())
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
        fight.operations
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
            None => (self.failing_trial(PILOT_OPERATIONS).map_or(Ok(None), Err)?, 0),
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
        let terms = SolveTerms {
            limits: Limits { states: self.limits.states / divisor, ..self.limits },
            rounds_left: self.info.last_round.map(|last| last - rounds_fought),
            progress,
        };
        // It stops short of the limit for one fight, so that an endless one is not taken for a fault.
        let search_operations =
            self.limits.operations_in_a_fight().min(Limits::default().operations_in_a_fight()) / 2;
        self.rules
            .solve(state, &terms)
            .map_err(|error| self.failing_trial(search_operations).unwrap_or(error))
    }
}
