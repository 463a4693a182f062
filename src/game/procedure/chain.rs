//! Exact odds: probability is pushed through the fight's states, equal ones merged.

use std::collections::BTreeMap;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::Procedure;
use super::enumerating_roller::Memory;
use super::roller::{Halt, Roller, RuleResult};
use crate::game::ExactOutcomes;

/// The operations that a solve may spend for each state that it may have.
const OPERATIONS_A_STATE: u64 = 800;

/// The most states that can all lead back to one another, since they are solved as a dense matrix.
const LOOP_LIMIT: usize = 2000;

/// States by number, each with a chance.
type Ways = Vec<(usize, f64)>;

struct Chain<'a, P: Procedure> {
    rules: &'a P,
    memory: Memory,
    most_states: u64,
    states: IndexSet<P::State, RandomState>,
    /// Where a round leads from each state explored so far. There is no way on from an end.
    ways: Vec<Ways>,
}

/// `rounds` is how many are left, if the fight has a last one.
pub fn solve<P: Procedure>(
    rules: &P,
    from: Option<&P::State>,
    rounds: Option<u64>,
    most_states: u64,
) -> RuleResult<ExactOutcomes> {
    let memory = Memory::new(most_states.saturating_mul(OPERATIONS_A_STATE));
    let mut chain = Chain { rules, memory, most_states, states: IndexSet::default(), ways: Vec::new() };
    let start = chain.ways_of(|table| from.cloned().map_or_else(|| rules.start(table), Ok))?;
    let (ends, rounds) = match rounds {
        Some(rounds) => chain.for_rounds(start, rounds)?,
        None => chain.without_limit(start)?,
    };
    let mut outcomes = BTreeMap::new();
    for (state, chance) in ends {
        *outcomes
            .entry(chain.memory.settle(|table| rules.outcome(&chain.states[state], table))?)
            .or_default() += chance;
    }
    Ok(ExactOutcomes { outcomes: outcomes.into_iter().collect(), rounds: Some(rounds) })
}

impl<P: Procedure> Chain<'_, P> {
    fn ways_of(&mut self, rules: impl Fn(&mut dyn Roller) -> RuleResult<P::State>) -> RuleResult<Ways> {
        let results = self.memory.results(|table| {
            let number = self.states.insert_full(rules(table)?).0;
            if number as u64 >= self.most_states { Err(Halt::TooLarge) } else { Ok((number, ())) }
        })?;
        Ok(results.into_iter().map(|(state, ((), chance))| (state, chance)).collect())
    }

    /// Explores the states found so far, which may find more.
    fn explore(&mut self) -> RuleResult<()> {
        for number in self.ways.len()..self.states.len() {
            let (rules, state) = (self.rules, self.states[number].clone());
            let is_over = self.memory.settle(|table| rules.is_over(&state, table))?;
            let ways =
                if is_over { Vec::new() } else { self.ways_of(|table| rules.one_round(&state, table))? };
            self.ways.push(ways);
        }
        Ok(())
    }

    /// The ends, and the mean of the rounds fought.
    fn for_rounds(&mut self, mut now: Ways, rounds: u64) -> RuleResult<(Ways, f64)> {
        let (mut ends, mut mean) = (BTreeMap::new(), 0.0);
        for _ in 0..rounds {
            self.explore()?;
            let mut next = BTreeMap::new();
            for (state, chance) in now {
                self.memory.spend(1 + self.ways[state].len() as u64)?;
                *if self.ways[state].is_empty() { ends.entry(state).or_default() } else { &mut mean } +=
                    chance;
                self.ways[state]
                    .iter()
                    .for_each(|&(to, share)| *next.entry(to).or_default() += chance * share);
            }
            now = next.into_iter().collect();
            if now.is_empty() {
                break;
            }
        }
        Ok((ends.into_iter().chain(now).collect(), mean))
    }

    /// The same, with no last round. Each visit to a state that is no end is one round.
    fn without_limit(&mut self, start: Ways) -> RuleResult<(Ways, f64)> {
        while self.ways.len() < self.states.len() {
            self.explore()?;
        }
        let mut graph =
            DiGraph::<(), ()>::with_capacity(self.ways.len(), self.ways.iter().map(Vec::len).sum());
        self.ways.iter().for_each(|_| _ = graph.add_node(()));
        for (from, ways) in self.ways.iter().enumerate() {
            ways.iter().for_each(|way| _ = graph.add_edge(NodeIndex::new(from), NodeIndex::new(way.0), ()));
        }
        let (mut inflow, mut ends, mut mean) = (vec![0.0; self.ways.len()], Vec::new(), 0.0);
        start.into_iter().for_each(|(state, chance)| inflow[state] = chance);
        // The groups come with the last in the fight first.
        for group in kosaraju_scc(&graph).into_iter().rev() {
            let group = group.into_iter().map(NodeIndex::index).sorted().collect_vec();
            if self.ways[group[0]].is_empty() {
                ends.push((group[0], inflow[group[0]]));
                continue;
            }
            for (&state, visits) in group.iter().zip(self.visits(&group, &inflow)?) {
                mean += visits;
                self.ways[state].iter().for_each(|&(to, share)| inflow[to] += visits * share);
            }
        }
        Ok((ends, mean))
    }

    /// How often the fight is in each of a group of states that lead back to one another, or in a single one that
    /// may lead to itself. This is Grassmann, Taksar and Heyman's elimination, which never subtracts.
    fn visits(&mut self, group: &[usize], inflow: &[f64]) -> RuleResult<Vec<f64>> {
        let size = group.len();
        if size > LOOP_LIMIT {
            return Err(Halt::TooLarge);
        }
        // A row for each state, and a last for what flows in. The last column is the way out.
        let mut rows = vec![vec![0.0; size + 1]; size + 1];
        for (place, &state) in group.iter().enumerate() {
            self.ways[state]
                .iter()
                .for_each(|(to, share)| rows[place][group.binary_search(to).unwrap_or(size)] += share);
            rows[size][place] = inflow[state];
        }
        for gone in 0..size {
            let (row, later) = rows[gone..].split_first_mut().expect("there is a last row");
            let leaving: f64 = row[gone + 1..].iter().sum();
            if leaving == 0.0 {
                let error = self.rules.endless(
                    &self.states[group[gone]],
                    "the fight can come to a point from which it never ends".to_owned(),
                );
                return Err(error.hint("make `is_over` true where neither side can do any more").into());
            }
            for other in later.iter_mut().filter(|other| other[gone] > 0.0) {
                self.memory.spend((size - gone) as u64 / 50)?;
                other[gone] /= leaving;
                let through = other[gone];
                other[gone + 1..]
                    .iter_mut()
                    .zip(&row[gone + 1..])
                    .for_each(|(share, onward)| *share += through * onward);
            }
        }
        let mut visits = vec![1.0; size + 1];
        for state in (0..size).rev() {
            visits[state] = (state + 1..=size).map(|from| visits[from] * rows[from][state]).sum();
        }
        visits.pop();
        Ok(visits)
    }
}
