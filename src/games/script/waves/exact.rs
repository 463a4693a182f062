//! The exact odds of fights in a row. Each stage is solved once for each way that it can start.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use itertools::Itertools;
use rayon::prelude::*;

use super::stages::{Fight, FightSetup};
use super::{Waves, WavesState};
use crate::game::procedure::Limits;
use crate::game::{ExactOutcomes, Game, NoProgress, Solution, SolveBudget, SolveProgress, with_large_stack};
use crate::input::{Error, Result};
use crate::text::thousands;

/// The fights that are solved side by side, between two looks at the work. It is fixed, so that a solve gives up at
/// the same point on any machine.
const FIGHTS_AT_ONCE: usize = 8;

/// What setting a fight up counts as, and adding one of its outcomes to one total, in a script's operations.
const SETUP_OPERATIONS: u64 = 400_000;
const ADDITION_OPERATIONS: u64 = 40;

/// The chance of each outcome so far.
type Chances = BTreeMap<Vec<i64>, f64>;

struct Solver<'a> {
    waves: &'a Waves,
    /// By stage, and then by the set-up's key.
    waiting: Vec<BTreeMap<String, (FightSetup, Chances)>>,
    ended: Chances,
    /// All but its outcomes.
    result: ExactOutcomes,
    /// How many chances have been kept.
    entries: u64,
    limits: Limits,
}

/// Why the solve has stopped.
enum Halt {
    Fault(Error),
    TooLarge(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Fault(error)
    }
}

pub fn solve(
    waves: &Waves,
    from: Option<&WavesState>,
    budget: SolveBudget,
    progress: &dyn SolveProgress,
) -> Result<Solution> {
    if let Some(state) = from.filter(|state| waves.is_over(state)) {
        let ended = ExactOutcomes {
            outcomes: vec![(state.totals.clone(), 1.0)],
            rounds: Some(0.0),
            ..ExactOutcomes::default()
        };
        return waves.fault(state).map_or(Ok(Solution::Exact(ended)), |error| Err(error.clone()));
    }
    let mut solver = Solver {
        waves,
        waiting: vec![BTreeMap::new(); waves.stages.plan.len()],
        ended: Chances::new(),
        result: ExactOutcomes { rounds: Some(0.0), ..ExactOutcomes::default() },
        entries: 0,
        limits: waves.stages.script.limits.for_budget(budget),
    };
    match solver.run(from, budget, progress) {
        Ok(()) => Ok(Solution::Exact(solver.finish())),
        Err(Halt::TooLarge(error)) => Ok(Solution::TooLarge(error)),
        Err(Halt::Fault(error)) => Err(error),
    }
}

fn exact(solution: Solution) -> std::result::Result<ExactOutcomes, Halt> {
    match solution {
        Solution::Exact(outcomes) => Ok(outcomes),
        Solution::TooLarge(error) => Err(Halt::TooLarge(error)),
        Solution::NotExact => unreachable!("a script can be solved"),
    }
}

impl Solver<'_> {
    fn run(
        &mut self,
        from: Option<&WavesState>,
        budget: SolveBudget,
        progress: &dyn SolveProgress,
    ) -> std::result::Result<(), Halt> {
        let waves = self.waves;
        let first = from.map_or(&waves.first, |state| &state.fight);
        let totals = from.map_or_else(|| waves.totals.before_any_fight(), |state| state.totals.clone());
        let solved = exact(first.game.solve_exactly(from.map(|state| &state.position), budget, progress)?)?;
        self.hand_on(first, &Chances::from([(totals, 1.0)]), &solved)?;

        // Each stage may take the work of one fight.
        let allowance = self.limits.operations_in_a_solve().saturating_mul(self.waiting.len() as u64);
        for stage in 0..self.waiting.len() {
            let starts = std::mem::take(&mut self.waiting[stage]).into_values().collect_vec();
            for some in starts.chunks(FIGHTS_AT_ONCE) {
                let solve = |(setup, _): &(FightSetup, Chances)| {
                    let fight = waves.stages.fight(setup)?;
                    Ok((exact(fight.game.solve_exactly(None, budget, &NoProgress)?)?, fight))
                };
                let solutions: Vec<std::result::Result<_, Halt>> =
                    some.par_iter().map(|start| with_large_stack(|| solve(start))).collect();
                for ((_, chances), solution) in some.iter().zip(solutions) {
                    let (solved, fight) = solution?;
                    self.hand_on(&fight, chances, &solved)?;
                }
                if self.result.operations > allowance {
                    let ways = thousands(starts.len() as u64);
                    return Err(too_large(format!(
                        "{} can start in {ways} ways",
                        waves.stages.plan.name(stage)
                    )));
                }
                progress.explored(self.entries, self.result.operations as f64 / allowance as f64);
            }
        }
        Ok(())
    }

    /// Adds each outcome of a fight to each of the totals that it can start with.
    fn hand_on(
        &mut self,
        fight: &Fight,
        before: &Chances,
        solved: &ExactOutcomes,
    ) -> std::result::Result<(), Halt> {
        let (reached, result): (f64, _) = (before.values().sum(), &mut self.result);
        result.endless += reached * solved.endless;
        result.is_cut_off |= solved.is_cut_off;
        result.is_truncated |= solved.is_truncated;
        result.rounds = result.rounds.zip(solved.rounds).map(|(so_far, rounds)| so_far + reached * rounds);
        result.operations += SETUP_OPERATIONS
            + solved.operations
            + ADDITION_OPERATIONS * (before.len() * solved.outcomes.len()) as u64;

        for (outcome, chance) in &solved.outcomes {
            let after = match self.waves.stages.after(fight, outcome)? {
                Some(setup) => {
                    &mut self.waiting[setup.stage]
                        .entry(setup.key.clone())
                        .or_insert((setup, Chances::new()))
                        .1
                }
                None => &mut self.ended,
            };
            for (totals, earlier_chance) in before {
                let mut totals = totals.clone();
                self.waves.totals.add(&mut totals, fight, outcome);
                let entry = after.entry(totals);
                self.entries += u64::from(matches!(entry, Entry::Vacant(_)));
                *entry.or_default() += earlier_chance * chance * (1.0 - solved.endless);
            }
            if self.entries > self.limits.states {
                let limit = thousands(self.limits.states);
                return Err(too_large(format!(
                    "its fights together have more outcomes than the limit of {limit}"
                )));
            }
        }
        Ok(())
    }

    fn finish(self) -> ExactOutcomes {
        let ending = if self.result.endless == 0.0 {
            1.0
        } else {
            self.ended.values().sum::<f64>().max(f64::MIN_POSITIVE)
        };
        ExactOutcomes {
            outcomes: self.ended.into_iter().map(|(outcome, chance)| (outcome, chance / ending)).collect(),
            // The rounds of the fights that end are not known apart from the others.
            rounds: self.result.rounds.filter(|_| self.result.endless == 0.0),
            ..self.result
        }
    }
}

fn too_large(cause: String) -> Halt {
    let hint = "try fewer waves, or smaller ones";
    Halt::TooLarge(
        Error::new(cause).hint(hint).command_hint(format!("{hint}; --limit states=N allows more work")),
    )
}
