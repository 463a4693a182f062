//! Rules that are written in Rust. They cannot be paused at a roll, so a solve runs a round again for each way that
//! its dice can fall.

use std::hash::Hash;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::chain::{Chain, Explorer, Meter, SOURCE};
use super::enumerating_roller::{Enumerator, RarePaths};
use super::roller::{Halt, Roller, RuleResult};
use super::{Procedure, RandomRoller, Runner, SolveTerms};
use crate::game::{ExactOutcomes, Solution};
use crate::input::{Error, Result};
use crate::text::thousands;

/// The operations that a solve may spend for each state that it may have.
const OPERATIONS_PER_STATE: u64 = 320;

/// The operations that may be spent on solving again with no path dropped.
const OPERATIONS_FOR_RARE_PATHS: u64 = 500_000;

pub trait RustRules: Send + Sync + 'static {
    type State: Clone + Eq + Hash + Send + Sync;

    fn start(&self, roller: &mut dyn Roller) -> RuleResult<Self::State>;

    fn one_round(&self, state: &Self::State, roller: &mut dyn Roller) -> RuleResult<Self::State>;

    fn is_over(&self, state: &Self::State) -> bool;

    /// The value of each metric.
    fn outcome(&self, state: &Self::State) -> Result<Vec<i64>>;
}

impl<R: RustRules> Procedure for R {
    type State = R::State;

    fn runner(&self, _: bool) -> impl Runner<State = R::State> {
        self
    }

    fn solve(&self, from: Option<&R::State>, terms: &SolveTerms) -> Result<Solution> {
        let solve_within = |budget, rare_paths| {
            let enumerator = Enumerator::new(budget, rare_paths);
            States { rules: self, terms, budget, enumerator, states: IndexSet::default() }.solve(from)
        };
        let solution =
            solve_within(terms.limits.states.saturating_mul(OPERATIONS_PER_STATE), RarePaths::Drop)?;
        match &solution {
            // The dropped paths may only be long, and not endless.
            Solution::Exact(first) if first.is_truncated && first.operations <= OPERATIONS_FOR_RARE_PATHS => {
                let complete =
                    solve_within(OPERATIONS_FOR_RARE_PATHS, RarePaths::Follow).ok().and_then(Solution::exact);
                Ok(complete.map_or(solution, Solution::Exact))
            }
            _ => Ok(solution),
        }
    }
}

fn in_a_fight(halt: Halt) -> Error {
    if let Halt::Fault(error) = halt { error } else { unreachable!("only a solve gives up") }
}

impl<R: RustRules> Runner for &R {
    type State = R::State;
    type Fight = R::State;
    type Fault = Error;

    fn start(&mut self, roller: &mut RandomRoller) -> Result<R::State> {
        R::start(self, roller).map_err(in_a_fight)
    }

    fn one_round(&mut self, fight: R::State, roller: &mut RandomRoller) -> Result<R::State> {
        R::one_round(self, &fight, roller).map_err(in_a_fight)
    }

    fn is_over(&mut self, fight: &R::State, _: &mut RandomRoller) -> Result<bool> {
        Ok(R::is_over(self, fight))
    }

    fn outcome(&mut self, fight: &R::State, _: &mut RandomRoller) -> Result<Vec<i64>> {
        R::outcome(self, fight)
    }

    fn save(&self, fight: &R::State) -> R::State {
        fight.clone()
    }

    fn load(&mut self, state: &R::State) -> R::State {
        state.clone()
    }
}

struct States<'a, R: RustRules> {
    rules: &'a R,
    terms: &'a SolveTerms<'a>,
    /// The operations that the enumerator began with.
    budget: u64,
    enumerator: Enumerator,
    /// The state of each node after the source.
    states: IndexSet<R::State, RandomState>,
}

impl<R: RustRules> States<'_, R> {
    fn solve(mut self, from: Option<&R::State>) -> Result<Solution> {
        let (rules, terms, mut chain) = (self.rules, self.terms, Chain::default());
        let started = self.add_transitions(SOURCE, &mut chain, |roller| {
            from.cloned().map_or_else(|| rules.start(roller), Ok)
        });
        let absorption = match started.and_then(|()| terms.absorb(&mut chain, &mut self)) {
            Ok(absorption) if absorption.final_nodes.is_empty() => {
                return Err(terms.never_ends(&absorption, Error::new));
            }
            Ok(absorption) => absorption,
            Err(Halt::Fault(error)) => return Err(error),
            Err(Halt::TooLarge | Halt::Negligible) => return Ok(Solution::TooLarge(self.why_too_large())),
        };
        let outcomes = absorption.outcomes(|node| rules.outcome(&self.states[node - 1]))?;
        Ok(Solution::Exact(ExactOutcomes {
            is_truncated: outcomes.is_truncated || self.enumerator.has_dropped_a_path,
            operations: self.budget - self.enumerator.operations_left,
            ..outcomes
        }))
    }

    fn why_too_large(&self) -> Error {
        let limit = self.terms.limits.states;
        Error::new(if self.states.len() as u64 > limit {
            format!("it has too many states, over the limit of {}", thousands(limit))
        } else {
            "its dice can fall in too many ways".to_owned()
        })
    }

    /// Makes a node lead to every state that `rules` can give.
    fn add_transitions(
        &mut self,
        node: usize,
        chain: &mut Chain,
        rules: impl Fn(&mut dyn Roller) -> RuleResult<R::State>,
    ) -> RuleResult<()> {
        let results = self.enumerator.results(|roller| {
            let (index, is_new) = self.states.insert_full(rules(roller)?);
            if is_new {
                chain.add_node(true);
            }
            if index as u64 >= self.terms.limits.states {
                Err(Halt::TooLarge)
            } else {
                Ok((index as u32 + 1, ()))
            }
        })?;
        chain.set_transitions(node, results.into_iter().map(|(to, ((), chance))| (to, chance)));
        Ok(())
    }
}

impl<R: RustRules> Explorer for States<'_, R> {
    fn explore(&mut self, node: usize, chain: &mut Chain) -> RuleResult<()> {
        let (rules, state) = (self.rules, self.states[node - 1].clone());
        if rules.is_over(&state) {
            chain.make_final(node);
            return Ok(());
        }
        self.add_transitions(node, chain, |roller| rules.one_round(&state, roller))?;
        let states = self.states.len() as u64;
        let share_of_operations = 1.0 - self.enumerator.operations_left as f64 / self.budget as f64;
        self.terms
            .progress
            .explored(states, share_of_operations.max(states as f64 / self.terms.limits.states as f64));
        Ok(())
    }
}

impl<R: RustRules> Meter for States<'_, R> {
    type Halt = Halt;

    fn spend(&mut self, operations: u64, _: &Chain) -> RuleResult<()> {
        /// A round in Rust is counted in coarser operations than the chain's own work.
        const CHAIN_OPERATIONS_PER_OPERATION: u64 = 8;
        self.enumerator.spend(operations.div_ceil(CHAIN_OPERATIONS_PER_OPERATION))
    }
}
