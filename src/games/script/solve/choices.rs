//! The nodes at which a side makes a choice, and where each of its options leads.

use itertools::iproduct;
use smallvec::SmallVec;

use super::budget::{self, Excess, Halt, Solving};
use super::node_keys::Round;
use super::snapshot::Snapshot;
use super::states::{States, Stop};
use super::tuples::Tuples;
use super::variables::Numbers;
use crate::game::procedure::chain::{Chain, ChoiceNode, Edge, Meter};
use crate::games::script::builtins::choices::Offer;
use crate::games::script::code::{Address, Instruction};
use crate::games::script::machine::Continuation;
use crate::games::script::runtime::Value;

/// The choices that follow one roll are explored together if there are so many.
const TOGETHER: std::ops::RangeInclusive<usize> = 3..=1000;

/// That is given up at a site where an option has more results than this for each choice, or takes more work.
const RESULTS_PER_CHOICE: f64 = 32.0;
const OPERATIONS_PER_CHOICE: u64 = 20_000;

/// A result is divided by the chance of its choice, so that must be far from 0.
const LEAST_CHANCE: f64 = 1e-100;

/// Who has a say at a choice.
struct Seating {
    players: [Option<usize>; 2],
    /// For each seat. One that takes the first option has only that.
    option_counts: [usize; 2],
}

impl Seating {
    fn cells(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        iproduct!(0..self.option_counts[0], 0..self.option_counts[1]).map(<[usize; 2]>::from)
    }

    fn set_choice(&self, node: usize, targets: &[u32], chain: &mut Chain) {
        chain.set_choice(node, ChoiceNode { players: self.players, columns: self.option_counts[1], targets });
    }
}

impl States<'_, '_> {
    fn seating(&mut self, offer: &Offer) -> Seating {
        let mut seating = Seating { players: [None; 2], option_counts: [1; 2] };
        for (number, seat) in offer.seats.iter().enumerate() {
            match self.deciders.iter().position(|&side| side == Some(seat.side)) {
                Some(player) => {
                    (seating.players[number], seating.option_counts[number]) =
                        (Some(player), seat.options.len())
                }
                None => _ = self.sides_without_aim.insert(seat.side),
            }
        }
        seating
    }

    /// The machine must stand at the choice.
    pub(super) fn explore_choice(
        &mut self,
        node: usize,
        round: Round,
        at: &Continuation,
        chain: &mut Chain,
    ) -> Solving<()> {
        let offer = self.solver.machine.offer(at.address)?;
        let seating = self.seating(&offer);
        let mut targets = SmallVec::<[u32; 8]>::new();
        for taken in seating.cells() {
            if !targets.is_empty() {
                self.solver.machine.resume(at);
            }
            self.solver.machine.answer(at.address, &offer, taken)?;
            let stop = self.run_on(at.address + 1, round)?;
            targets.push(if stop.snapshot.variables.is_empty() {
                self.certain_node(&stop, chain)?
            } else {
                let rolling = self.node_without_key(chain)?;
                self.set_transitions(rolling as usize, &stop, chain)?;
                rolling
            });
        }
        seating.set_choice(node, &targets, chain);
        Ok(())
    }

    /// Explores the choices that a stop has led to, one for each of its rows, by running each option just once with the
    /// dice undecided. It leaves them unexplored where that would not pay.
    pub(super) fn explore_together(&mut self, stop: &Stop, nodes: &[Edge], chain: &mut Chain) -> Solving<()> {
        let address = stop.head[0] as Address;
        let is_new = |&(node, chance): &Edge| !chain.is_explored(node as usize) && chance > LEAST_CHANCE;
        let is_in_a_map = |value: &Value| value.as_map().is_some() && value.has_random();
        if stop.snapshot.factor_count != 1
            || !TOGETHER.contains(&nodes.len())
            || !nodes.iter().all(is_new)
            || stop.snapshot.values.iter().any(is_in_a_map)
            || self.sites_explored_apart.contains(&address)
        {
            return Ok(());
        }
        let spent = self.solver.spent();
        let results = match self.results_of_options(stop, nodes.len()) {
            Err(Halt::TooLarge(excess)) if matches!(*excess, Excess::Ways(..)) => None,
            results => results?,
        };
        if results.is_none() || self.solver.spent() - spent > OPERATIONS_PER_CHOICE * nodes.len() as u64 {
            self.sites_explored_apart.push(address);
        }
        let Some((seating, results)) = results else { return Ok(()) };

        let mut seen = Tuples::default();
        for row in 0..nodes.len() {
            seen.insert(
                &stop
                    .snapshot
                    .variables
                    .iter()
                    .map(|variable| variable.value_in_row(row))
                    .collect::<Numbers>(),
            );
        }
        let mut targets = vec![0; nodes.len() * results.len()];
        for (option, result) in results.iter().enumerate() {
            let edges = self.edges_by_choice(result, &seen, chain)?;
            for edges in edges.chunk_by(|one, other| one.0 == other.0) {
                targets[edges[0].0 * results.len() + option] = self.node_with_edges(edges, chain)?;
            }
        }
        for (&(node, _), targets) in nodes.iter().zip(targets.chunks(results.len())) {
            seating.set_choice(node as usize, targets, chain);
        }
        Ok(())
    }

    /// Where each option leads, jointly with the dice that were seen, whose values come last. It gives `None` if the
    /// options depend on those dice, or if the results are too many.
    fn results_of_options(&mut self, stop: &Stop, choices: usize) -> Solving<Option<(Seating, Vec<Stop>)>> {
        let (address, round) = (stop.head[0] as Address, self.keys.round(stop.head[1]));
        let outer_variables = self.solver.variables.enter();
        let mut explore = || {
            let Some(offer) = self.resume_undecided(stop)? else { return Ok(None) };
            let (seating, mut results) = (self.seating(&offer), Vec::new());
            for taken in seating.cells() {
                if !results.is_empty() {
                    self.solver.variables.keep_only(&[]);
                    self.resume_undecided(stop)?;
                }
                self.solver.machine.answer(address, &offer, taken)?;
                let result = self.run_with_variables(address + 1, round)?;
                let loses_a_fall = result.left_out > 0.0;
                if loses_a_fall || result.snapshot.row_count() > RESULTS_PER_CHOICE * choices as f64 {
                    return Ok(None);
                }
                results.push(result);
            }
            Ok(Some((seating, results)))
        };
        let results = explore();
        self.solver.seen_variables.clear();
        self.solver.nesting = 0;
        self.solver.variables.leave(outer_variables);
        results
    }

    /// Puts the machine at a stop's choice with new variables for its dice, and gives the offer if that is certain.
    fn resume_undecided(&mut self, stop: &Stop) -> Solving<Option<Offer>> {
        let (address, solver) = (stop.head[0] as Address, &mut *self.solver);
        let Snapshot { values, variables, .. } = &stop.snapshot;
        let factor = solver.variables.new_factor();
        let added: SmallVec<[Value; 4]> =
            variables.iter().map(|variable| solver.variables.add(variable.in_factor(factor))).collect();
        let values = values
            .iter()
            .map(|value| super::variables::with_variables(value, &|number| added[number as usize].clone()));
        let values = values.collect::<Result<_, _>>()?;
        solver.machine.resume(&Continuation { address, calls: self.keys.calls(stop.head[1]), values });
        solver.seen_variables = added;
        let Instruction::Builtin { arguments, .. } = &solver.code.instructions[address] else {
            unreachable!("it is a choice")
        };
        if arguments.iter().any(|&argument| solver.machine.value(argument).has_random()) {
            return Ok(None);
        }
        Ok(Some(solver.machine.offer(address)?))
    }

    /// The edges of an option's result, in the order of the choices that they start from.
    fn edges_by_choice(
        &mut self,
        result: &Stop,
        seen: &Tuples,
        chain: &mut Chain,
    ) -> Solving<Vec<(usize, Edge)>> {
        let rows = self.solver.rows(&result.snapshot, result.address)?;
        let (mut edges, mut key) =
            (Vec::with_capacity(rows.chances.len()), Numbers::from_slice(&result.head));
        // Most falls of the dice lead to the same few nodes.
        let mut recent = SmallVec::<[(&[u32], u32); 8]>::new();
        for (values, chance) in rows.iter() {
            let (values, dice) = values.split_at(values.len() - seen.get(0).len());
            let node = match recent.iter().find(|(known, _)| known.iter().eq(values)) {
                Some(&(_, node)) => node,
                None => {
                    key.truncate(result.head.len());
                    key.extend_from_slice(values);
                    let node = self.node(&key, chain)?;
                    recent.extend((recent.len() < recent.inline_size()).then_some((values, node)));
                    node
                }
            };
            edges.push((seen.find(dice).expect("the dice fell in one of these ways"), (node, chance)));
        }
        edges.sort_by_key(|&(choice, _)| choice);
        Ok(edges)
    }

    fn node_with_edges(&mut self, edges: &[(usize, Edge)], chain: &mut Chain) -> Solving<u32> {
        if let &[(_, (only, _))] = edges {
            return Ok(only);
        }
        let total: f64 = edges.iter().map(|(_, (_, chance))| chance).sum();
        let node = self.node_without_key(chain)?;
        chain.set_transitions(
            node as usize,
            edges.iter().map(|&(_, (to, chance))| (to, chance / total.max(f64::MIN_POSITIVE))),
        );
        Ok(node)
    }

    /// A node for the dice that follow an option.
    fn node_without_key(&mut self, chain: &mut Chain) -> Solving<u32> {
        self.check_room(chain)?;
        chain.add_node(false);
        self.spend(budget::CASE_OPERATIONS, chain)?;
        Ok(self.keys.nodes.skip_number() as u32)
    }
}
