//! The chain of a fight's states. A round may also pause half way, at a node that many states share.

use foldhash::HashMap;
use indexmap::IndexSet;

use super::Solver;
use super::budget::{self, Budget, Excess, Halt, Solving};
use super::conditionals::Conditionals;
use super::enumeration::RollCounts;
use super::grids::Grids;
use super::interner::{Id, stored_place};
use super::node_keys::{BETWEEN_ROUNDS, NodeKeys, Round, with_stand_ins};
use super::run::{Run, RunKind};
use super::snapshot::Snapshot;
use super::variables::Numbers;
use crate::game::procedure::chain::{Chain, Edge, Explorer, Meter, SOURCE};
use crate::games::script::code::{Address, Counter, Instruction, Register};
use crate::games::script::machine::Continuation;
use crate::games::script::parts::{Part, Parts};
use crate::games::script::runtime::{Fault, Value, Word};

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
    pub keys: NodeKeys,
    /// By a fight's place in the interner: its latest context and node. It spares most look-ups among the keys.
    node_of_fight: Vec<(u32, u32)>,
    /// The last round that was numbered outside any call, with that number.
    latest_context: Option<(Round, u32)>,
    pub grids: Grids,
    explored: usize,
    /// How far through the nodes the exploring has come.
    last_explored: usize,
    /// The nodes explored, and the operations spent, when the work that is left was last estimated.
    last_estimate: (usize, u64),
    pub choices: Choices,
    pub conditionals: Conditionals,
    pub roll_counts: RollCounts,
}

/// What only a script with decisions needs.
#[derive(Default)]
pub struct Choices {
    pub last_round: Option<u32>,
    /// Whether the round's number tells states apart.
    pub counts_rounds: bool,
    /// By player: its side, if it has an aim or a card.
    pub deciders: Vec<Option<Word>>,
    pub sides_without_aim: IndexSet<Word>,
    pub counters: Vec<(Word, Counter)>,
    with_stand_ins: HashMap<Id, Id>,
    /// The choices that are not worth exploring together.
    pub sites_explored_apart: Vec<Address>,
    /// How many calls that explore choices together are under way.
    pub together_depth: usize,
}

/// Where a run has ended or paused, and how it may stand there.
pub struct Stop {
    pub address: Address,
    /// The start of the keys of its nodes.
    pub head: [u32; 2],
    pub snapshot: Snapshot,
    /// How many of its last values are only there to tell apart the falls that a side has seen.
    pub seen: usize,
    pub left_out: f64,
}

impl<'s, 'a> States<'s, 'a> {
    pub fn new(solver: &'s mut Solver<'a>, parts: &'s Parts) -> Self {
        let mut keys = NodeKeys::default();
        keys.nodes.skip_number();
        Self {
            conditionals: Conditionals::default(),
            roll_counts: RollCounts::of(solver.code),
            solver,
            parts,
            keys,
            node_of_fight: Vec::new(),
            latest_context: None,
            grids: Grids::default(),
            explored: 0,
            last_explored: 0,
            last_estimate: (0, 0),
            choices: Choices::default(),
        }
    }

    /// The fight at a node that is between two rounds.
    pub fn fight(&self, node: usize) -> Option<Value> {
        if let &[BETWEEN_ROUNDS, _, fight] = self.keys.nodes.get(node) {
            Some(self.solver.interner.value(fight))
        } else {
            None
        }
    }

    pub fn fights(&self) -> impl Iterator<Item = Value> {
        (0..self.keys.nodes.len()).filter_map(|node| self.fight(node))
    }

    /// Gives the source its transitions: to this fight, or else to those that `start` gives.
    pub fn begin(&mut self, from: Option<Value>, chain: &mut Chain) -> Solving<()> {
        if let Some(fight) = from {
            let key = [BETWEEN_ROUNDS, self.context(Round::START, &[]), self.solver.interner.id(&fight)];
            let node = self.node(&key, chain)?;
            chain.set_transitions(SOURCE, [(node, 1.0)]);
        } else {
            let start = self.solver.machine.begin(self.parts.function(Part::Start), Value::Nothing);
            let stop = self.run_on(start, Round::START)?;
            self.set_transitions(SOURCE, &stop, chain)?;
        }
        self.last_estimate = (0, self.solver.spent());
        Ok(())
    }

    fn context(&mut self, round: Round, calls: &[Address]) -> u32 {
        match self.latest_context {
            Some((own, number)) if own == round && calls.is_empty() => number,
            _ => {
                let number = self.keys.contexts.insert(&round.context(calls)).0 as u32;
                self.latest_context = calls.is_empty().then_some((round, number));
                number
            }
        }
    }

    /// Runs `start` or `one_round` on from an address, where nothing is random.
    pub(super) fn run_on(&mut self, address: Address, round: Round) -> Solving<Stop> {
        let outer_variables = self.solver.variables.enter();
        let stop = self.run_with_variables(address, round)?;
        self.solver.variables.leave(outer_variables);
        if stop.left_out > MOST_LEFT_OUT {
            return Err(Excess::Depth.into());
        }
        self.solver.is_truncated |= stop.left_out > 0.0;
        Ok(stop)
    }

    pub(super) fn run_with_variables(&mut self, address: Address, round: Round) -> Solving<Stop> {
        let (part, code) =
            (if round == Round::START { Part::Start } else { Part::OneRound }, self.solver.code);
        let function = &code.functions[self.parts.function(part)];
        let kind = function.parameters.first().map_or(RunKind::Other, |&fight| RunKind::Round(fight));
        let mut run = Run { end: function.end, depth: 0, kind, left_out: 0.0 };
        let address = self.solver.run(address, false, &mut run)?;
        let mut at = self.solver.machine.continuation(address, code);
        self.solver.machine.unwind(0);
        let seen = self.solver.seen_variables_behind(&at.values);
        at.values.extend(seen.iter().cloned());
        let snapshot = self.solver.snapshot(&at.values, address)?;
        Ok(Stop { address, head: self.head(round, &at), snapshot, seen: seen.len(), left_out: run.left_out })
    }

    /// The start of a node's key.
    pub(super) fn head(&mut self, round: Round, at: &Continuation) -> [u32; 2] {
        let has_ended = at.calls.is_empty()
            && matches!(self.solver.code.instructions[at.address], Instruction::Return { .. });
        [if has_ended { BETWEEN_ROUNDS } else { at.address as u32 }, self.context(round, &at.calls)]
    }

    /// The node of a stop at which nothing is random.
    pub(super) fn certain_node(&mut self, stop: &Stop, chain: &mut Chain) -> Solving<u32> {
        let mut key = Numbers::from_slice(&stop.head);
        stop.snapshot.values.iter().for_each(|value| key.push(self.solver.interner.id(value)));
        self.node(&key, chain)
    }

    /// Makes a node lead to every way that a stop can be.
    pub(super) fn set_transitions(&mut self, node: usize, stop: &Stop, chain: &mut Chain) -> Solving<()> {
        let &Stop { address, head, ref snapshot, .. } = stop;
        if snapshot.variables.is_empty() {
            let only = self.certain_node(stop, chain)?;
            chain.set_transitions(node, [(only, 1.0)]);
            return Ok(());
        }
        if head[0] == BETWEEN_ROUNDS && snapshot.row_count() > self.solver.budget.states as f64 {
            return Err(budget::too_many_ways(snapshot.row_count(), address));
        }
        let sizes = (0..snapshot.factor_count).map(|factor| snapshot.chances(factor).len());
        if sizes.filter(|&size| size >= LEAST_GRID_SIDE).count() >= 2 {
            return self.set_product(node, head, snapshot, address, chain);
        }
        let (rows, mut key) = (self.solver.rows(snapshot, address)?, Numbers::new());
        let edges = rows.iter().map(|(values, chance)| {
            key.clear();
            key.extend(head.into_iter().chain(values.iter().copied()));
            Ok((self.node(&key, chain)?, chance))
        });
        let edges: Vec<Edge> = edges.collect::<Solving<_>>()?;
        chain.set_transitions(node, edges.iter().copied());
        if self.solver.code.decisions.contains(address) {
            self.explore_together(stop, &edges, chain)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn node(&mut self, key: &[u32], chain: &mut Chain) -> Solving<u32> {
        let &[BETWEEN_ROUNDS, context, fight] = key else { return self.find_or_add(key, chain) };
        let Some(place) = stored_place(fight) else { return self.find_or_add(key, chain) };
        if let Some(&(own, node @ 1..)) = self.node_of_fight.get(place)
            && own == context
        {
            return Ok(node);
        }
        let node = self.find_or_add(key, chain)?;
        self.node_of_fight.resize(self.node_of_fight.len().max(place + 1), (0, 0));
        self.node_of_fight[place] = (context, node);
        Ok(node)
    }

    fn find_or_add(&mut self, key: &[u32], chain: &mut Chain) -> Solving<u32> {
        if let Some(node) = self.keys.nodes.find(key) {
            return Ok(node as u32);
        }
        if let Some(merged) = self.merged_key(key) {
            return self.node(&merged, chain);
        }
        if let &[BETWEEN_ROUNDS, context, fight] = key {
            let (round, value, machine) =
                (self.keys.round(context), self.solver.interner.value(fight), &self.solver.machine);
            if round == Round::START {
                self.parts.check_start(&value, machine).map_err(Fault::from)?;
                let context = self.context(Round { keys: Parts::key_count(&value), ..round }, &[]);
                return self.node(&[BETWEEN_ROUNDS, context, fight], chain);
            }
            self.parts.check_round(&value, round.keys, machine)?;
            self.solver.budget.states_found += 1;
        }
        self.check_room(chain)?;
        chain.add_node(key[0] == BETWEEN_ROUNDS);
        self.spend(budget::ROW_OPERATIONS, chain)?;
        Ok(self.keys.nodes.insert(key).0 as u32)
    }

    /// The key with stand-ins for its counters, if that changes it.
    fn merged_key(&mut self, key: &[u32]) -> Option<Numbers> {
        if self.choices.counters.is_empty() {
            return None;
        }
        let (mut merged, interner) = (Numbers::from_slice(key), &mut self.solver.interner);
        for id in &mut merged[2..] {
            let merge = || {
                with_stand_ins(&interner.value(*id), &self.choices.counters)
                    .map_or(*id, |value| interner.id(&value))
            };
            *id = *self.choices.with_stand_ins.entry(*id).or_insert_with(merge);
        }
        (merged[..] != *key).then_some(merged)
    }

    pub(super) fn check_room(&self, chain: &Chain) -> Solving<()> {
        // Nodes half way through a round are counted apart. A choice takes one for itself and one for each option.
        let per_state = if self.choices.deciders.is_empty() { 2 } else { 4 };
        let Budget { states, states_found, .. } = self.solver.budget;
        if states_found.max((chain.len() as u64 - states_found) / per_state) > states {
            return Err(Excess::States.into());
        }
        Ok(())
    }

    /// Gives up early if the nodes that are waiting would take far more than the budget, at the latest rate.
    fn check_prospects(&mut self, chain: &Chain) -> Solving<()> {
        let (spent, (explored_before, spent_before)) = (self.solver.spent(), self.last_estimate);
        if !self.solver.is_a_fair_sample(spent - spent_before) {
            return Ok(());
        }
        self.last_estimate = (self.explored, spent);
        let rate = (spent - spent_before) as f64 / (self.explored - explored_before) as f64;
        if self.solver.is_hopeless(rate * (chain.len() - self.last_explored) as f64) {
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
    fn explore(&mut self, node: usize, chain: &mut Chain) -> Solving<()> {
        self.explored += 1;
        // With decisions, nodes are taken in order, but some are explored as they are made.
        self.last_explored = if self.choices.deciders.is_empty() { self.explored } else { node };
        self.spend(budget::NODE_OPERATIONS, chain)?;
        if self.explored.is_multiple_of(ESTIMATE_INTERVAL) {
            self.check_prospects(chain)?;
            self.solver.forget_if_full();
        }
        let key = self.keys.nodes.get(node);
        let mut round = self.keys.round(key[1]);
        let address = match self.fight(node) {
            Some(fight)
                if self.choices.last_round == Some(round.number)
                    || self.parts.is_over(&fight, &mut self.solver.machine, None)? =>
            {
                chain.make_final(node);
                return Ok(());
            }
            Some(fight) => {
                round.number += u32::from(self.choices.counts_rounds);
                self.solver.machine.begin(self.parts.function(Part::OneRound), fight)
            }
            None => {
                let values = key[2..].iter().map(|&value| self.solver.interner.value(value)).collect();
                let at = Continuation { address: key[0] as Address, calls: self.keys.calls(key[1]), values };
                self.solver.machine.resume(&at);
                if self.solver.code.decisions.contains(at.address) {
                    return self.explore_choice(node, round, &at, chain);
                }
                *self.solver.pauses.entry(at.address).or_default() += 1;
                at.address
            }
        };
        if let Some(edges) = self.enumerate(address, round, chain)? {
            chain.set_transitions(node, edges);
            return Ok(());
        }
        let stop = self.run_on(address, round)?;
        self.set_transitions(node, &stop, chain)
    }
}

impl Meter for States<'_, '_> {
    type Halt = Halt;

    fn spend(&mut self, operations: u64, chain: &Chain) -> Solving<()> {
        self.solver.budget.chain_bytes = chain.bytes() + self.keys.nodes.bytes() + self.grids.bytes();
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
            || !self.seen_variables.is_empty()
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
