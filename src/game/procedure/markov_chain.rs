//! Solves a fight exactly, as an absorbing Markov chain.
//!
//! Each distinct state of the fight is a node, and a round leads from it to other states with known
//! chances. Probability is moved along those transitions until all of it is in states that end the fight.

use std::collections::BTreeMap;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::Procedure;
use super::enumerating_roller::{Enumerator, RarePaths};
use super::roller::{Halt, Roller, RuleResult};
use crate::game::{ExactOutcomes, Solution, SolveProgress};
use crate::input::{Error, Result};
use crate::text::thousands;

/// The operations that a solve may spend for each state that it may have.
const OPERATIONS_PER_STATE: u64 = 800;

/// The most states that can all lead back to one another, since they are solved as a dense matrix.
const COMPONENT_LIMIT: usize = 2000;

/// Updating this many cells of that matrix counts as one operation.
const CELLS_PER_OPERATION: u64 = 50;

/// The operations that may be spent on solving again with no path dropped.
const OPERATIONS_FOR_RARE_PATHS: u64 = 500_000;

/// States by their indices, each with a chance.
type StateChances = Vec<(usize, f64)>;

struct MarkovChain<'a, P: Procedure> {
    rules: &'a P,
    enumerator: Enumerator,
    state_limit: u64,
    /// The operations that the enumerator began with.
    budget: u64,
    progress: &'a dyn SolveProgress,
    states: IndexSet<P::State, RandomState>,
    /// Where a round leads from each state that has been explored. It is empty for a final state.
    transitions: Vec<StateChances>,
}

/// Where a fight ends, and how long it takes.
struct Absorption {
    final_states: StateChances,
    /// The rounds of the fights that end, each weighted by its chance.
    mean_rounds: f64,
    /// The states from which the fight never ends, each with the chance that it gets there first.
    traps: StateChances,
}

/// Solves the fight `from` a state, or from its start. `rounds_left` is given if it has a last round.
pub fn solve<P: Procedure>(
    rules: &P,
    from: Option<&P::State>,
    rounds_left: Option<u64>,
    state_limit: u64,
    progress: &dyn SolveProgress,
) -> Result<Solution> {
    let chain_within = |budget, rare_paths| MarkovChain {
        rules,
        enumerator: Enumerator::new(budget, rare_paths),
        state_limit,
        budget,
        progress,
        states: IndexSet::default(),
        transitions: Vec::new(),
    };
    let mut chain = chain_within(state_limit.saturating_mul(OPERATIONS_PER_STATE), RarePaths::Drop);
    let solution = match chain.solve(from, rounds_left) {
        Ok(solution) => solution,
        Err(Halt::Fault(error)) => return Err(error),
        Err(Halt::TooLarge | Halt::Negligible) => return Ok(Solution::TooLarge(chain.why_too_large())),
    };
    drop(chain);
    if !solution.is_truncated || solution.operations > OPERATIONS_FOR_RARE_PATHS {
        return Ok(Solution::Exact(solution));
    }
    // The dropped paths may only be long, and not endless.
    let operations = solution.operations + OPERATIONS_FOR_RARE_PATHS;
    let complete = chain_within(OPERATIONS_FOR_RARE_PATHS, RarePaths::Follow).solve(from, rounds_left);
    Ok(Solution::Exact(complete.unwrap_or(ExactOutcomes { operations, ..solution })))
}

impl<P: Procedure> MarkovChain<'_, P> {
    fn solve(&mut self, from: Option<&P::State>, rounds_left: Option<u64>) -> RuleResult<ExactOutcomes> {
        let rules = self.rules;
        let start = self.states_after(|roller| from.cloned().map_or_else(|| rules.start(roller), Ok))?;
        let Absorption { final_states, mean_rounds, traps } = match rounds_left {
            Some(rounds) => self.run_for(start, rounds)?,
            None => self.run_to_the_end(start)?,
        };
        if let ([], [(trap, _), ..]) = (&final_states[..], &traps[..]) {
            let error = rules.endless_error(&self.states[*trap], "the fight never ends".to_owned());
            return Err(error.hint("make `is_over` true where neither side can do any more").into());
        }
        let total = |states: &StateChances| states.iter().fold(0.0, |sum, (_, chance)| sum + chance);
        let ending = if traps.is_empty() { 1.0 } else { total(&final_states) };
        let mut outcomes = BTreeMap::new();
        for (state, chance) in final_states {
            let outcome = self.enumerator.only_result(|roller| rules.outcome(&self.states[state], roller))?;
            *outcomes.entry(outcome).or_default() += chance / ending;
        }
        Ok(ExactOutcomes {
            outcomes: outcomes.into_iter().collect(),
            endless: total(&traps),
            rounds: Some(mean_rounds / ending),
            is_truncated: self.enumerator.has_dropped_a_path,
            operations: self.budget - self.enumerator.operations_left,
        })
    }

    /// After the solve has given up.
    fn why_too_large(&self) -> Error {
        let cause = if self.states.len() as u64 > self.state_limit {
            format!("it has too many states, over the limit of {}", thousands(self.state_limit))
        } else {
            "its dice can fall in too many ways".to_owned()
        };
        Error::new(cause).command_hint("--limit states=N allows more")
    }

    /// Every state that `rules` can lead to. Those that are new are added to the chain.
    fn states_after(
        &mut self,
        rules: impl Fn(&mut dyn Roller) -> RuleResult<P::State>,
    ) -> RuleResult<StateChances> {
        let results = self.enumerator.results(|roller| {
            let (index, _) = self.states.insert_full(rules(roller)?);
            if index as u64 >= self.state_limit { Err(Halt::TooLarge) } else { Ok((index, ())) }
        })?;
        Ok(results.into_iter().map(|(state, ((), chance))| (state, chance)).collect())
    }

    /// Works out the transitions of the states found so far, which may find more states.
    fn explore(&mut self) -> RuleResult<()> {
        let rules = self.rules;
        for index in self.transitions.len()..self.states.len() {
            let state = self.states[index].clone();
            let is_over = self.enumerator.only_result(|roller| rules.is_over(&state, roller))?;
            let next = if is_over {
                Vec::new()
            } else {
                self.states_after(|roller| rules.one_round(&state, roller))?
            };
            self.transitions.push(next);
            self.report_progress();
        }
        Ok(())
    }

    fn report_progress(&self) {
        let states = self.states.len() as u64;
        let share_of_operations = 1.0 - self.enumerator.operations_left as f64 / self.budget as f64;
        self.progress.explored(states, share_of_operations.max(states as f64 / self.state_limit as f64));
    }

    fn is_final(&self, state: usize) -> bool {
        self.transitions[state].is_empty()
    }

    /// Moves the probability on a round at a time. After the last round, every state counts as final.
    fn run_for(&mut self, start: StateChances, rounds: u64) -> RuleResult<Absorption> {
        let mut current = start;
        let mut ended = BTreeMap::new();
        let mut mean_rounds = 0.0;
        for _ in 0..rounds {
            self.explore()?;
            let mut next = BTreeMap::new();
            for (state, chance) in current {
                self.enumerator.spend(1 + self.transitions[state].len() as u64)?;
                if self.is_final(state) {
                    *ended.entry(state).or_default() += chance;
                } else {
                    mean_rounds += chance;
                }
                for &(to, share) in &self.transitions[state] {
                    *next.entry(to).or_default() += chance * share;
                }
            }
            current = next.into_iter().collect();
            if current.is_empty() {
                break;
            }
        }
        Ok(Absorption {
            final_states: ended.into_iter().chain(current).collect(),
            mean_rounds,
            traps: Vec::new(),
        })
    }

    /// For a fight with no last round. It takes one component at a time, so that all the probability that
    /// flows into a component is known before it is solved. Each visit to a state that is not final is a round.
    fn run_to_the_end(&mut self, start: StateChances) -> RuleResult<Absorption> {
        while self.transitions.len() < self.states.len() {
            self.explore()?;
        }
        let (mut absorption, visits) = self.flow_from(start)?;
        if !absorption.traps.is_empty() {
            // A round counts only as often as the fight goes on from it to an end.
            let (onward, _) = self.flow_from(visits)?;
            absorption.mean_rounds = onward.final_states.iter().map(|(_, chance)| chance).sum();
        }
        Ok(absorption)
    }

    /// Where the probability in `start` ends up, and the mean visits to each state on the way.
    fn flow_from(&mut self, start: StateChances) -> RuleResult<(Absorption, StateChances)> {
        let mut inflow = vec![0.0; self.transitions.len()];
        for (state, chance) in start {
            inflow[state] = chance;
        }
        let (mut final_states, mut traps, mut visited) = (Vec::new(), Vec::new(), Vec::new());
        let mut mean_rounds = 0.0;
        for component in self.components() {
            let component = component.into_iter().map(NodeIndex::index).sorted().collect_vec();
            let first = component[0];
            if self.is_final(first) {
                final_states.push((first, inflow[first]));
                continue;
            }
            let Some(visits) = self.expected_visits(&component, &inflow)? else {
                traps.extend(component.iter().map(|&state| (state, inflow[state])));
                continue;
            };
            for (&state, visits) in component.iter().zip(visits) {
                mean_rounds += visits;
                visited.push((state, visits));
                for &(to, share) in &self.transitions[state] {
                    inflow[to] += visits * share;
                }
            }
        }
        Ok((Absorption { final_states, mean_rounds, traps }, visited))
    }

    /// The strongly connected components: the groups of states that can all lead back to one another.
    /// Each comes before every component that it leads to.
    fn components(&self) -> Vec<Vec<NodeIndex>> {
        let edges = self.transitions.iter().map(Vec::len).sum();
        let mut graph = DiGraph::<(), ()>::with_capacity(self.transitions.len(), edges);
        for _ in &self.transitions {
            graph.add_node(());
        }
        for (from, transitions) in self.transitions.iter().enumerate() {
            for &(to, _) in transitions {
                graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ());
            }
        }
        let mut components = kosaraju_scc(&graph);
        components.reverse();
        components
    }

    /// How many times, on average, the fight is in each state of a sorted component. This is Grassmann,
    /// Taksar and Heyman's form of Gaussian elimination, which never subtracts and so loses no precision.
    /// `None` if the fight never leaves the component.
    fn expected_visits(&mut self, component: &[usize], inflow: &[f64]) -> RuleResult<Option<Vec<f64>>> {
        let size = component.len();
        if size > COMPONENT_LIMIT {
            return Err(Halt::TooLarge);
        }
        // `rows[from][to]` is a transition's chance. The last row is what flows into the component, and
        // the last column is what leaves it.
        let mut rows = vec![vec![0.0; size + 1]; size + 1];
        for (row, &state) in component.iter().enumerate() {
            for (to, share) in &self.transitions[state] {
                let column = component.binary_search(to).unwrap_or(size);
                rows[row][column] += share;
            }
            rows[size][row] = inflow[state];
        }

        // Eliminate each state in turn: what led to it now leads straight to where it leads.
        for pivot in 0..size {
            let (pivot_row, later_rows) = rows[pivot..].split_first_mut().expect("there is a last row");
            let onward = &pivot_row[pivot + 1..];
            let leaving: f64 = onward.iter().sum();
            if leaving == 0.0 {
                return Ok(None);
            }
            for row in later_rows.iter_mut().filter(|row| row[pivot] > 0.0) {
                self.enumerator.spend((size - pivot) as u64 / CELLS_PER_OPERATION)?;
                row[pivot] /= leaving;
                let through_pivot = row[pivot];
                row[pivot + 1..]
                    .iter_mut()
                    .zip(onward)
                    .for_each(|(cell, share)| *cell += through_pivot * share);
            }
        }

        // Substitute back. The inflow's row counts as visited once.
        let mut visits = vec![1.0; size + 1];
        for state in (0..size).rev() {
            visits[state] = (state + 1..=size).map(|from| visits[from] * rows[from][state]).sum();
        }
        visits.pop();
        Ok(Some(visits))
    }
}
