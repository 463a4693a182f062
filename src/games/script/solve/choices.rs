//! The nodes at which a side makes a choice, and where each of its options leads.

use itertools::iproduct;
use smallvec::SmallVec;

use super::Solver;
use super::budget::{self, Excess, Halt, Solving};
use super::node_keys::Round;
use super::snapshot::Snapshot;
use super::states::{States, Stop};
use super::tuples::Tuples;
use super::variables::{Numbers, with_variables};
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

/// An option may lead to a roll and a choice again, without end. Past this depth those wait their turn.
const MOST_TOGETHER_DEPTH: usize = 4;

/// Each choice must be this likely, or all of its results might be left out as negligible.
const LEAST_CHANCE: f64 = 1e-9;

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
            match self.choices.deciders.iter().position(|&side| side == Some(seat.side)) {
                Some(player) => {
                    (seating.players[number], seating.option_counts[number]) =
                        (Some(player), seat.options.len())
                }
                None => _ = self.choices.sides_without_aim.insert(seat.side),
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
            targets.push(match self.enumerate(at.address + 1, round, chain)?.as_deref() {
                Some(&[(only, _)]) => only,
                Some(edges) => {
                    let rolling = self.node_without_key(chain)?;
                    chain.set_transitions(rolling as usize, edges.iter().copied());
                    rolling
                }
                None => {
                    let stop = self.run_on(at.address + 1, round)?;
                    self.node_leading_to(&stop, chain)?
                }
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
        // Dice that have gone into the fight lead to choices that many states share.
        let is_in_a_map = |value: &Value| value.as_map().is_some() && value.has_random();
        if stop.snapshot.factor_count != 1
            || !TOGETHER.contains(&nodes.len())
            || !nodes.iter().all(is_new)
            || stop.snapshot.values.iter().any(is_in_a_map)
            || self.choices.sites_explored_apart.contains(&address)
            || self.choices.together_depth >= MOST_TOGETHER_DEPTH
        {
            return Ok(());
        }
        self.choices.together_depth += 1;
        let explored = self.explore_options_once(stop, nodes, chain);
        self.choices.together_depth -= 1;
        explored
    }

    fn explore_options_once(&mut self, stop: &Stop, nodes: &[Edge], chain: &mut Chain) -> Solving<()> {
        let address = stop.head[0] as Address;
        let spent = self.solver.spent();
        let results = match self.results_of_options(stop, nodes.len()) {
            Err(Halt::TooLarge(excess)) if matches!(*excess, Excess::Ways(..)) => None,
            results => results?,
        };
        if results.is_none() || self.solver.spent() - spent > OPERATIONS_PER_CHOICE * nodes.len() as u64 {
            self.choices.sites_explored_apart.push(address);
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
            let by_choice = match result.seen {
                0 => vec![self.node_leading_to(result, chain)?; nodes.len()],
                _ => self.nodes_by_choice(result, &seen, chain)?,
            };
            targets[option..]
                .iter_mut()
                .step_by(results.len())
                .zip(by_choice)
                .for_each(|(target, node)| *target = node);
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
                let is_one_small_table = result.snapshot.factor_count == 1
                    && result.snapshot.row_count() <= RESULTS_PER_CHOICE * choices as f64;
                if result.left_out > 0.0 || (result.seen > 0 && !is_one_small_table) {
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
        let values =
            values.iter().map(|value| with_variables(value, &|number| added[number as usize].clone()));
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

    /// For each choice, a node that leads where an option's result does after that fall of the dice.
    fn nodes_by_choice(&mut self, result: &Stop, seen: &Tuples, chain: &mut Chain) -> Solving<Vec<u32>> {
        let Snapshot { values, variables, .. } = &result.snapshot;
        let (values, dice) = values.split_at(values.len() - result.seen);
        let conditional = self.conditionals.of(variables, dice, values);
        let first_node = chain.len() as u32;
        conditional.distributions.iter().try_for_each(|_| self.node_without_key(chain).map(drop))?;

        let ids_in_row = |states: &mut Self, values: &[Value], row: u32, ids: &mut Numbers| {
            let value_of = |number: u32| variables[number as usize].value_in_row(row as usize);
            values
                .iter()
                .try_for_each(|value| states.solver.interner.id_with(value, &value_of).map(|id| ids.push(id)))
        };
        let mut ends = Numbers::new();
        for &row in &conditional.end_rows {
            let mut key = Numbers::from_slice(&result.head);
            ids_in_row(self, values, row, &mut key)?;
            ends.push(self.node(&key, chain)?);
        }
        for (node, distribution) in (first_node as usize..).zip(&conditional.distributions) {
            chain.set_transitions(
                node,
                distribution.iter().map(|&(end, chance)| (ends[end as usize], chance)),
            );
        }
        let (mut by_choice, mut fall) = (vec![0; seen.len()], Numbers::new());
        for &(row, distribution) in &conditional.falls {
            fall.clear();
            ids_in_row(self, dice, row, &mut fall)?;
            by_choice[seen.find(&fall).expect("the dice fell in one of these ways")] =
                first_node + distribution;
        }
        self.spend(budget::CASE_OPERATIONS * result.snapshot.chances(0).len() as u64, chain)?;
        Ok(by_choice)
    }

    /// The node of a stop if nothing is random there, and otherwise one that leads to each way that it can be.
    fn node_leading_to(&mut self, stop: &Stop, chain: &mut Chain) -> Solving<u32> {
        if stop.snapshot.variables.is_empty() {
            return self.certain_node(stop, chain);
        }
        let rolling = self.node_without_key(chain)?;
        self.set_transitions(rolling as usize, stop, chain).map(|()| rolling)
    }

    /// A node for the dice that follow an option.
    fn node_without_key(&mut self, chain: &mut Chain) -> Solving<u32> {
        self.check_room(chain)?;
        chain.add_node(false);
        self.spend(budget::CASE_OPERATIONS, chain)?;
        Ok(self.keys.nodes.skip_number() as u32)
    }
}

impl Solver<'_> {
    /// The variables that a side saw at its choice, unless these values are independent of them.
    pub(super) fn seen_variables_behind(&self, values: &[Value]) -> SmallVec<[Value; 4]> {
        let factors = |values: &[Value]| {
            let mut numbers = Numbers::new();
            values.iter().for_each(|value| self.variables.find_in(value, &mut numbers));
            self.variables.factors_of(&numbers)
        };
        let is_behind = factors(&self.seen_variables).iter().any(|seen| factors(values).contains(seen));
        if is_behind { self.seen_variables.clone() } else { SmallVec::new() }
    }
}
