//! A script's exact odds. docs/methods.md explains the method.
//!
//! A roll gives a random variable, and the script runs on with it undecided. Code that looks at variables is run once
//! for each case of just those, so what is independent stays apart, and ways that no live value tells apart merge.

mod budget;
mod cases;
mod causes;
mod cells;
mod columns;
mod extend;
mod grids;
mod interner;
mod lift;
mod lifted;
mod loops;
mod regions;
mod run;
mod snapshot;
mod states;
mod tuples;
mod variables;

use foldhash::HashMap;

use self::budget::{Budget, Excess, Halt, Solving};
use self::cases::Effect;
use self::columns::Columns;
use self::interner::Interner;
use self::lifted::Lifted;
use self::regions::Regions;
use self::states::States;
use self::tuples::{TupleMap, Tuples};
use self::variables::Variables;
use super::code::{Address, Code};
use super::machine::Machine;
use super::parts::Parts;
use super::runtime::{Fault, PortableValue};
use crate::game::procedure::SolveTerms;
use crate::game::procedure::chain::Chain;
use crate::game::{ExactOutcomes, Solution, SolveProgress};
use crate::input::Result;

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
    lifted: Lifted,
    /// How many nodes have been explored at each address where rounds pause.
    pauses: HashMap<Address, u64>,
    /// How many runs are under way.
    nesting: usize,
    has_recursion: bool,
    /// Whether falls of the dice of negligible chance have been left out.
    is_truncated: bool,
    budget: Budget,
    progress: &'a dyn SolveProgress,
}

impl Solver<'_> {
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
    let mut solver = Solver {
        code,
        machine: Machine::new(code, terms.limits.operations),
        regions: Regions::new(code),
        interner: Interner::default(),
        columns: Columns::default(),
        variables: Variables::default(),
        sites: Tuples::default(),
        remembered: TupleMap::default(),
        lifted: Lifted::new(code.instructions.len()),
        pauses: HashMap::default(),
        nesting: 0,
        has_recursion: code.functions.iter().any(|function| function.is_recursive),
        is_truncated: false,
        budget: Budget::new(terms.limits.states),
        progress: terms.progress,
    };
    let mut states = States::new(&mut solver, parts);
    let excess = match exact_outcomes(&mut states, parts, from, terms) {
        Ok(outcomes) => return Ok(Solution::Exact(outcomes)),
        // Some fall of the dice goes this deep, but a fight may never meet it.
        Err(Halt::Fault(Fault::TooDeep(_))) => Excess::Depth,
        Err(Halt::Fault(fault)) => return Err(fault.into_error()),
        Err(Halt::TooLarge(excess)) => *excess,
    };
    Ok(Solution::TooLarge(causes::explain(&excess, &mut states)))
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
    let outcome = |node: usize| -> Solving<Vec<i64>> {
        let fight = states.fight(node).expect("a fight ends between two rounds");
        states.spend_on_outcome()?;
        Ok(parts.outcome(&fight, &mut states.solver.machine, None)?)
    };
    let outcomes = absorption.outcomes(outcome)?;
    Ok(ExactOutcomes {
        is_truncated: outcomes.is_truncated || states.solver.is_truncated,
        operations: states.solver.spent(),
        ..outcomes
    })
}
