//! A script's exact odds. docs/methods.md explains the method.
//!
//! A roll gives a random variable, and the script runs on with it undecided. Code that looks at variables is run once
//! for each case of just those, so what is independent stays apart, and ways that no live value tells apart merge.

mod budget;
mod cases;
mod causes;
mod cells;
mod choices;
mod columns;
mod conditionals;
mod enumeration;
mod extend;
mod grids;
mod interner;
mod lift;
mod lifted;
mod loops;
mod model;
mod node_keys;
mod regions;
mod run;
mod snapshot;
mod states;
mod tuples;
mod value_table;
mod variables;

use foldhash::HashMap;
use smallvec::SmallVec;

use self::budget::{Budget, Excess, Halt, Solving};
use self::cases::{Effect, Reuse};
use self::columns::Columns;
use self::interner::Interner;
use self::lifted::Lifted;
pub use self::model::Model;
pub use self::node_keys::Round;
use self::regions::Regions;
use self::states::States;
use self::tuples::{TupleMap, Tuples};
use self::variables::Variables;
use super::code::{Address, Code, Counter};
use super::machine::Machine;
use super::parts::Parts;
use super::runtime::{Fault, PortableValue, Value};
use crate::game::procedure::chain::Chain;
use crate::game::procedure::decisions::{DecisionProcess, explore_all};
use crate::game::procedure::{Limits, SolveTerms};
use crate::game::{ExactOutcomes, Solution, SolveProgress};
use crate::input::{Error, Result};

struct Solver<'a> {
    code: &'a Code,
    machine: Machine<'a>,
    regions: Regions<'a>,
    interner: Interner,
    columns: Columns,
    variables: Variables,
    /// Numbers each region with each set of cells.
    sites: Tuples,
    /// What each region does in each case.
    remembered: TupleMap<Effect>,
    /// By the region's address.
    reuse: Vec<Reuse>,
    lifted: Lifted,
    /// How many nodes have been explored at each address where rounds pause.
    pauses: HashMap<Address, u64>,
    /// The variables that a side saw at its choice. They stay live, so that the results can be told apart by them.
    seen_variables: SmallVec<[Value; 4]>,
    /// How many runs are under way.
    nesting: usize,
    has_recursion: bool,
    /// Whether falls of the dice of negligible chance have been left out.
    is_truncated: bool,
    budget: Budget,
    progress: &'a dyn SolveProgress,
}

impl<'a> Solver<'a> {
    fn new(code: &'a Code, limits: Limits, progress: &'a dyn SolveProgress) -> Self {
        Self {
            code,
            machine: Machine::new(code, limits.operations),
            regions: Regions::new(code),
            interner: Interner::default(),
            columns: Columns::default(),
            variables: Variables::default(),
            sites: Tuples::default(),
            remembered: TupleMap::default(),
            reuse: vec![Reuse::default(); code.instructions.len()],
            lifted: Lifted::new(code.instructions.len()),
            pauses: HashMap::default(),
            seen_variables: SmallVec::new(),
            nesting: 0,
            has_recursion: code.functions.iter().any(|function| function.is_recursive),
            is_truncated: false,
            budget: Budget::new(limits.states),
            progress,
        }
    }

    /// Remembered results can be worked out again, so they make way for the states.
    fn forget_if_full(&mut self) {
        if self.remembered.bytes() + self.budget.remembered_bytes > self.budget.bytes / 3 {
            (self.remembered, self.budget.remembered_bytes) = Default::default();
        }
    }
}

pub fn solve(
    code: &Code,
    parts: &Parts,
    from: Option<&PortableValue>,
    terms: &SolveTerms,
) -> Result<Solution> {
    let mut solver = Solver::new(code, terms.limits, terms.progress);
    let mut states = States::new(&mut solver, parts);
    match exact_outcomes(&mut states, parts, from, terms) {
        Ok(outcomes) => Ok(Solution::Exact(outcomes)),
        Err(halt) => why_too_large(halt, &mut states).map(Solution::TooLarge),
    }
}

/// It fails if the halt is a fault.
fn why_too_large(halt: Halt, states: &mut States) -> Result<Error> {
    let excess = match halt {
        // Some fall of the dice goes this deep, but a fight may never meet it.
        Halt::Fault(Fault::TooDeep(_)) => Excess::Depth,
        Halt::Fault(fault) => return Err(fault.into_error()),
        Halt::TooLarge(excess) => *excess,
    };
    Ok(causes::explain(&excess, states))
}

/// What a script with decisions is explored under.
pub struct ModelTerms<'a> {
    /// By player: its side, if it has an aim or a card.
    pub deciders: Vec<Option<&'a str>>,
    /// The keys of the fight that are to be merged.
    pub counters: &'a [(&'a str, Counter)],
    pub last_round: Option<u64>,
    pub counts_rounds: bool,
    pub limits: Limits,
    pub progress: &'a dyn SolveProgress,
}

/// The inner error says why the fight is too large.
pub fn explore(code: &Code, parts: &Parts, terms: &ModelTerms) -> Result<Result<Model>> {
    let mut solver = Solver::new(code, terms.limits, terms.progress);
    let mut states = States::new(&mut solver, parts);
    let store = &mut states.solver.machine.store;
    states.choices.deciders = terms.deciders.iter().map(|side| side.map(|side| store.word(side))).collect();
    states.choices.counters =
        terms.counters.iter().map(|&(key, counter)| (store.word(key), counter)).collect();
    states.choices.last_round = terms.last_round.map(|last| u32::try_from(last).unwrap_or(u32::MAX));
    states.choices.counts_rounds = terms.counts_rounds;
    let process = match decision_process(&mut states, parts) {
        Ok(process) => process,
        Err(halt) => return why_too_large(halt, &mut states).map(Err),
    };
    let States { keys, choices, .. } = states;
    let store = solver.machine.store;
    Ok(Ok(Model {
        process,
        keys,
        values: solver.interner.into_table(),
        counters: choices.counters,
        sides_without_aim: choices
            .sides_without_aim
            .into_iter()
            .map(|side| store.text(side).to_owned())
            .collect(),
        store,
        is_truncated: solver.is_truncated,
        states: solver.budget.states_found,
    }))
}

fn decision_process(states: &mut States, parts: &Parts) -> Solving<DecisionProcess> {
    let mut chain = Chain::default();
    states.begin(None, &mut chain)?;
    let is_truncated = explore_all(&mut chain, states)?;
    DecisionProcess::new(chain, is_truncated, |node| outcome(node, states, parts))
}

fn outcome(node: usize, states: &mut States, parts: &Parts) -> Solving<Vec<i64>> {
    let fight = states.fight(node).expect("a fight ends between two rounds");
    states.spend_on_outcome()?;
    Ok(parts.outcome(&fight, &mut states.solver.machine, None)?)
}

fn exact_outcomes(
    states: &mut States,
    parts: &Parts,
    from: Option<&PortableValue>,
    terms: &SolveTerms,
) -> Solving<ExactOutcomes> {
    let mut chain = Chain::default();
    let from = from.map(|fight| fight.to_value(&mut states.solver.machine.store)).transpose()?;
    states.begin(from, &mut chain)?;
    let absorption = terms.absorb(&mut chain, states)?;
    if let (Some(trap), []) = (absorption.trap, &absorption.final_nodes[..]) {
        let fight = states.fight(trap).unwrap_or_default();
        return Err(Fault::from(
            terms.never_ends(&absorption, |cause| parts.endless_error(&fight, cause, &states.solver.machine)),
        )
        .into());
    }
    let outcomes = absorption.outcomes(|node| outcome(node, states, parts))?;
    Ok(ExactOutcomes {
        is_truncated: outcomes.is_truncated || states.solver.is_truncated,
        operations: states.solver.spent(),
        ..outcomes
    })
}
