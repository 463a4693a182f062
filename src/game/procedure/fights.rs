//! Fights by a user's rules, within their limits.

use super::{Limits, Procedure, ProcedureGame, RandomRoller, Runner, SolveTerms, not_over};
use crate::dice::{Dice, Seed, SeededDice};
use crate::game::{ExactOutcomes, Game, Level, Log, Solution, SolveBudget, SolveProgress, with_large_stack};
use crate::input::{Error, Result};

/// What a round costs apart from the operations that its rules count.
const OPERATIONS_PER_ROUND: u64 = 20;

/// Fights of this much work in all come before a solve. They find most faults, and a runaway far sooner than it would.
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
    /// Fights on from a state, or else starts a fight. It pauses between rounds once the fight has used `pause_at`
    /// operations.
    fn advance<R: Runner<State = P::State>>(
        &self,
        runner: &mut R,
        from: Option<&ProcedureState<P::State>>,
        roller: &mut RandomRoller,
        pause_at: u64,
    ) -> ProcedureState<P::State> {
        let (state, earlier_rounds, earlier_operations) = match from {
            None => (None, 0, 0),
            Some(ProcedureState { stage: Stage::Fighting(state), rounds, operations }) => {
                (Some(state), *rounds, *operations)
            }
            Some(ended) => return ended.clone(),
        };
        runner.reset();
        let operations = |runner: &R, rounds: u64| {
            earlier_operations + runner.operations() + (1 + rounds - earlier_rounds) * OPERATIONS_PER_ROUND
        };
        let (last_round, most_operations) = (self.info.last_round, self.limits.operations_in_a_fight());
        let (mut rounds, stop_at) = (earlier_rounds, pause_at.min(most_operations));
        let mut fight_on = || -> std::result::Result<Stage<P::State>, R::Fault> {
            let mut needs_a_round = state.is_some();
            let mut fight = match state {
                Some(state) => runner.load(state),
                None => runner.start(roller)?,
            };
            loop {
                if needs_a_round {
                    rounds += 1;
                    fight = runner.one_round(fight, roller)?;
                }
                needs_a_round = true;
                if last_round == Some(rounds) || runner.is_over(&fight, roller)? {
                    return Ok(Stage::Over(runner.outcome(&fight, roller)?));
                }
                if operations(runner, rounds) > stop_at || rounds >= self.limits.rounds {
                    return Ok(self.unfinished(runner, &fight, rounds, operations(runner, rounds)));
                }
            }
        };
        let stage = fight_on().unwrap_or_else(|fault| Stage::Failed(fault.into().fault()));
        ProcedureState { stage, rounds, operations: operations(runner, rounds) }
    }

    /// The stage of a fight that is not over, and has paused or come to a limit.
    fn unfinished<R: Runner<State = P::State>>(
        &self,
        runner: &R,
        fight: &R::Fight,
        rounds: u64,
        operations: u64,
    ) -> Stage<P::State> {
        let not_over = |limit, unit, name| {
            not_over(limit, unit, name, |cause| runner.endless_error(fight, cause)).fault()
        };
        if operations > self.limits.operations_in_a_fight() {
            Stage::Failed(not_over(
                self.limits.operations_in_a_fight(),
                "operations in a fight",
                "operations",
            ))
        } else if rounds >= self.limits.rounds {
            Stage::CutOff(not_over(self.limits.rounds, "rounds", "rounds"))
        } else {
            Stage::Fighting(runner.save(fight))
        }
    }

    /// The start, or one round.
    fn one_step<L: Log>(
        &self,
        from: Option<&ProcedureState<P::State>>,
        dice: &mut dyn Dice,
        log: &mut L,
    ) -> ProcedureState<P::State> {
        let mut write = |line| log.write(|| line);
        let roller = &mut RandomRoller { dice, log: if L::IS_READ { Some(&mut write) } else { None } };
        self.advance(&mut self.rules.runner(L::IS_READ), from, roller, 0)
    }

    /// About how many ordinary fights take as long as one of these, going by a few with fixed dice.
    pub(super) fn measure_weight(&self) -> u64 {
        const TRIALS: u64 = 4;
        const OPERATIONS_OF_AN_ORDINARY_FIGHT: u64 = 150;
        /// For rules in Rust, which count no operations.
        const UNKNOWN_WEIGHT: u64 = 200;
        with_large_stack(|| {
            let mut runner = self.rules.runner(false);
            let operations = |trial| {
                let roller = &mut RandomRoller { dice: &mut Seed::new(1).trial(trial), log: None };
                self.advance(&mut runner, None, roller, Limits::default().operations).operations
            };
            let mean = (1..=TRIALS).map(operations).sum::<u64>() / TRIALS;
            if runner.operations() == 0 {
                UNKNOWN_WEIGHT
            } else {
                mean.div_ceil(OPERATIONS_OF_AN_ORDINARY_FIGHT)
            }
        })
    }

    /// Whether any of a few fights with fixed dice ends.
    fn is_seen_to_end(&self) -> bool {
        const TRIALS: u64 = 20;
        let (mut runner, mut operations) = (self.rules.runner(false), 0);
        for trial in 1..=TRIALS {
            let roller = &mut RandomRoller { dice: &mut Seed::new(1).trial(trial), log: None };
            let fight = self.advance(&mut runner, None, roller, u64::MAX);
            operations += fight.operations;
            if let Stage::Over(_) = fight.stage {
                return true;
            } else if operations > Limits::default().operations_in_a_fight() {
                break;
            }
        }
        false
    }

    /// Looks for a seeded trial in which the rules fail, within about this much work. A user can replay that, unlike a
    /// failure in a solve.
    fn failing_trial(&self, mut operations_left: u64) -> Option<Error> {
        const SEED: u64 = 1;
        let mut runner = self.rules.runner(false);
        for trial in 1.. {
            let roller = &mut RandomRoller { dice: &mut Seed::new(SEED).trial(trial), log: None };
            let fight = self.advance(&mut runner, None, roller, operations_left);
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
            let roller = &mut RandomRoller { dice: &mut dice, log: None };
            let fight = self.advance(&mut runner, from, roller, u64::MAX);
            finish(&fight, fight.rounds - from.map_or(0, |from| from.rounds))?;
        }
        Ok(())
    }

    fn fight_on(&self, fight: &mut Self::State, dice: &mut impl Dice) -> u64 {
        let earlier_rounds = fight.rounds;
        if !self.is_over(fight) {
            let roller = &mut RandomRoller { dice, log: None };
            *fight = self.advance(&mut self.rules.runner(false), Some(fight), roller, u64::MAX);
        }
        fight.rounds - earlier_rounds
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
        self.rules.prepare(progress)?;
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
        // If it is likely that no fight ends, a long solve would only delay the error.
        let is_full = budget == SolveBudget::Full && (from.is_some() || self.is_seen_to_end());
        let terms = SolveTerms {
            limits: self.limits.for_budget(if is_full { SolveBudget::Full } else { SolveBudget::Brief }),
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
