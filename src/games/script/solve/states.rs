//! The chain of a fight's states. A round may also pause half way, at a node that many states share.

use smallvec::SmallVec;

use super::Solver;
use super::budget::{self, Budget, Excess, Halt, Solving};
use super::grids::Grids;
use super::run::{Run, RunKind};
use super::tuples::Tuples;
use super::variables::Numbers;
use crate::game::procedure::chain::{Chain, Edge, Explorer, SOURCE};
use crate::games::script::code::{Address, Register};
use crate::games::script::parts::{Part, Parts};
use crate::games::script::runtime::{Fault, Value};

/// The address of a node that is a state between two rounds.
const BETWEEN_ROUNDS: u32 = u32::MAX;

/// In place of the number of keys of a fight that is just starting.
const ANY_KEYS: u32 = u32::MAX;

/// A product is kept as a grid if each of its two results has at least this many values.
const LEAST_GRID_SIDE: usize = 3;

/// Rounds stop pausing at an instruction that has more nodes than this for each state, since those are not shared.
const PAUSES_PER_STATE: u64 = 4;
const LEAST_PAUSES: u64 = 256;

/// The most nodes that one round may lead to where it pauses.
const LARGEST_PAUSE: f64 = 250_000.0;

/// The nodes between one look at the work that is left, and the next.
const ESTIMATE_INTERVAL: usize = 16;

/// Leaving out more than this chance in a round is not exact.
const MOST_LEFT_OUT: f64 = 1e-12;

pub struct States<'s, 'a> {
    pub solver: &'s mut Solver<'a>,
    parts: &'s Parts,
    /// Each node's address, the number of keys in its fight, and the values of the registers that are live there.
    nodes: Tuples,
    pub grids: Grids,
    explored: usize,
    /// The nodes explored, and the operations spent, when the work that is left was last estimated.
    last_estimate: (usize, u64),
}

impl<'s, 'a> States<'s, 'a> {
    pub fn new(solver: &'s mut Solver<'a>, parts: &'s Parts) -> Self {
        let mut nodes = Tuples::default();
        nodes.insert(&[]);
        Self { solver, parts, nodes, grids: Grids::default(), explored: 0, last_estimate: (0, 0) }
    }

    /// The fight at a node that is between two rounds.
    pub fn fight(&self, node: usize) -> Option<Value> {
        if let &[BETWEEN_ROUNDS, _, fight] = self.nodes.get(node) {
            Some(self.solver.interner.value(fight))
        } else {
            None
        }
    }

    pub fn fights(&self) -> impl Iterator<Item = Value> {
        (0..self.nodes.len()).filter_map(|node| self.fight(node))
    }

    /// Gives the source its transitions: to this fight, or else to those that `start` gives.
    pub fn begin(&mut self, from: Option<Value>, chain: &mut Chain) -> Solving<()> {
        if let Some(fight) = from {
            let fight = self.solver.interner.id(&fight);
            let node = self.node(&[BETWEEN_ROUNDS, ANY_KEYS, fight], chain)?;
            chain.set_transitions(SOURCE, [(node, 1.0)]);
        } else {
            let start = &self.solver.code.functions[self.parts.function(Part::Start)];
            self.run_on(SOURCE, start.start, RunKind::Other, ANY_KEYS, chain)?;
        }
        self.last_estimate = (0, self.solver.spent());
        Ok(())
    }

    /// Runs `start` or `one_round` from an address, and gives the node its transitions. The fight is to have this
    /// number of `keys`, unless that is `ANY_KEYS`.
    fn run_on(
        &mut self,
        node: usize,
        address: Address,
        kind: RunKind,
        keys: u32,
        chain: &mut Chain,
    ) -> Solving<()> {
        let solver = &mut *self.solver;
        let function = &solver.code.functions[solver.code.function_at(address)];
        let mut run = Run { end: function.end, depth: 0, kind, left_out: 0.0 };
        let outer_variables = solver.variables.enter();
        solver.machine.renew_allowance();
        let stop = solver.run(address, false, &mut run)?;
        let live = solver.code.liveness.live_registers(function, stop);
        let values: SmallVec<[Value; 8]> =
            live.map(|register| solver.machine.value(register).clone()).collect();
        let snapshot = solver.snapshot(&values, stop)?;
        solver.variables.leave(outer_variables);
        if run.left_out > MOST_LEFT_OUT {
            return Err(Excess::Depth.into());
        }
        solver.is_truncated |= run.left_out > 0.0;

        let head = [if stop == function.end { BETWEEN_ROUNDS } else { stop as u32 }, keys];
        let sizes = || (0..snapshot.factor_count).map(|factor| snapshot.chances(factor).len());
        if stop == function.end
            && sizes().map(|size| size as f64).product::<f64>() > solver.budget.states as f64
        {
            return Err(budget::too_many_ways(sizes().map(|size| size as f64).product(), stop));
        }
        if sizes().filter(|&size| size >= LEAST_GRID_SIDE).count() >= 2 {
            return self.set_product(node, head, &snapshot, stop, chain);
        }
        let (rows, mut key) = (self.solver.rows(&snapshot, stop)?, Numbers::new());
        let edges = rows.iter().map(|(values, chance)| {
            key.clear();
            key.extend(head.into_iter().chain(values.iter().copied()));
            Ok((self.node(&key, chain)?, chance))
        });
        let edges: Vec<Edge> = edges.collect::<Solving<_>>()?;
        chain.set_transitions(node, edges);
        Ok(())
    }

    pub(super) fn node(&mut self, key: &[u32], chain: &mut Chain) -> Solving<u32> {
        if let Some(node) = self.nodes.find(key) {
            return Ok(node as u32);
        }
        if let &[BETWEEN_ROUNDS, keys, fight] = key {
            let (value, machine) = (self.solver.interner.value(fight), &self.solver.machine);
            if keys == ANY_KEYS {
                self.parts.check_start(&value, machine).map_err(Fault::from)?;
                return self.node(&[BETWEEN_ROUNDS, Parts::key_count(&value), fight], chain);
            }
            self.parts.check_round(&value, keys, machine)?;
            self.solver.budget.states_found += 1;
        }
        // Nodes half way through a round are counted apart, and may be twice as many.
        let Budget { states, states_found, .. } = self.solver.budget;
        if states_found.max((chain.len() as u64 - states_found) / 2) > states {
            return Err(Excess::States.into());
        }
        chain.add_node(key[0] == BETWEEN_ROUNDS);
        self.spend(budget::ROW_OPERATIONS, chain)?;
        Ok(self.nodes.insert(key).0 as u32)
    }

    /// Gives up early if the nodes that are waiting would take far more than the budget, at the latest rate.
    fn check_prospects(&mut self, chain: &Chain) -> Solving<()> {
        let (spent, (explored_before, spent_before)) = (self.solver.spent(), self.last_estimate);
        if !self.solver.is_a_fair_sample(spent - spent_before) {
            return Ok(());
        }
        self.last_estimate = (self.explored, spent);
        let rate = (spent - spent_before) as f64 / (self.explored - explored_before) as f64;
        if self.solver.is_hopeless(rate * (chain.len() - self.explored) as f64) {
            return Err(Excess::Work(self.round_address()).into());
        }
        Ok(())
    }

    pub fn spend_on_outcome(&mut self) -> Solving<()> {
        self.solver.spend(budget::NODE_OPERATIONS, self.round_address())
    }

    pub fn round_address(&self) -> Address {
        self.solver.code.functions[self.parts.function(Part::OneRound)].end
    }
}

impl Explorer for States<'_, '_> {
    type Halt = Halt;

    fn explore(&mut self, node: usize, chain: &mut Chain) -> Solving<()> {
        self.explored += 1;
        self.spend(budget::NODE_OPERATIONS, chain)?;
        if self.explored.is_multiple_of(ESTIMATE_INTERVAL) {
            self.check_prospects(chain)?;
            self.solver.forget_if_full();
        }
        let key = Numbers::from_slice(self.nodes.get(node));
        let one_round = &self.solver.code.functions[self.parts.function(Part::OneRound)];
        let fight_register = one_round.parameters[0];
        let address = match self.fight(node) {
            Some(fight) if self.parts.is_over(&fight, &mut self.solver.machine, None)? => {
                chain.make_final(node);
                return Ok(());
            }
            Some(fight) => {
                self.solver.machine.set(fight_register, fight);
                one_round.start
            }
            None => {
                let solver = &mut *self.solver;
                for (register, &value) in
                    solver.code.liveness.live_registers(one_round, key[0] as Address).zip(&key[2..])
                {
                    solver.machine.set(register, solver.interner.value(value));
                }
                *solver.pauses.entry(key[0] as Address).or_default() += 1;
                key[0] as Address
            }
        };
        self.run_on(node, address, RunKind::Round(fight_register), key[1], chain)
    }

    fn spend(&mut self, operations: u64, chain: &Chain) -> Solving<()> {
        self.solver.budget.chain_bytes = chain.bytes() + self.nodes.bytes() + self.grids.bytes();
        self.solver.spend(operations, self.round_address())
    }
}

impl Solver<'_> {
    /// Whether the round should pause at this address, and make a node of each way that it can stand.
    ///
    /// That pays if all that is random has gone into the fight: the nodes are then about as many as the states, and
    /// the rest of the round is run once for each, not once for each state that leads to it.
    pub(super) fn should_pause_round(&mut self, fight: Register, address: Address) -> Solving<bool> {
        let is_shared = self
            .pauses
            .get(&address)
            .is_none_or(|&pauses| pauses <= LEAST_PAUSES + PAUSES_PER_STATE * self.budget.states_found);
        if !self.code.liveness.is_live(fight, address)
            || !self.machine.value(fight).has_random()
            || !is_shared
        {
            return Ok(false);
        }
        let mut in_fight = Numbers::new();
        self.variables.find_in(self.machine.value(fight), &mut in_fight);
        let live = self
            .live_variables(address, &Run { end: address, depth: 0, kind: RunKind::Other, left_out: 0.0 });
        let factors = self.variables.factors_of(&in_fight);
        if self.variables.factors_of(&live).len() > factors.len() {
            return Ok(false);
        }
        let mut nodes = 1.0;
        for factor in factors {
            let members: Numbers = in_fight
                .iter()
                .copied()
                .filter(|&number| self.variables.get(number).factor == factor)
                .collect();
            let column = &self.variables.get(members[0]).column;
            if column.class_count == column.classes.len() {
                nodes *= column.class_count as f64;
                continue;
            }
            let cases = self.join(&members, &live, address)?.join.cases.clone();
            if cases.class_count < cases.classes.len() {
                return Ok(false);
            }
            nodes *= cases.class_count as f64;
        }
        Ok(nodes <= LARGEST_PAUSE.min(self.budget.states as f64))
    }
}
