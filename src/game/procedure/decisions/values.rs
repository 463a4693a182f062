//! Backward induction: the value of each node, from the values of those that it leads to.

use smallvec::SmallVec;

use super::cycle::Cycle;
use super::decision::Decision;
use super::equilibrium::is_better;
use super::policy::{Play, Policy};
use super::{Unsolved, WorkLimit};
use crate::game::procedure::chain::{Chain, Components, Graph, Transitions};

/// One node's values.
pub type Row = SmallVec<[f64; 4]>;

/// For each node, a column for each side that has an aim.
pub struct Values {
    pub width: usize,
    all: Vec<f64>,
    /// The values of a fight that never ends. No node has less.
    pub endless: Row,
}

impl Values {
    pub fn new(nodes: usize, width: usize) -> Self {
        Self::all_endless(nodes, Row::from_elem(0.0, width))
    }

    /// Each node starts as one from which no fight ends.
    pub fn all_endless(nodes: usize, endless: Row) -> Self {
        Self { width: endless.len(), all: endless.repeat(nodes), endless }
    }

    /// Whether a node is worth more than a fight that never ends.
    pub fn beats_endless(&self, node: usize, column: usize) -> bool {
        is_better(self.get(node, column), self.endless[column])
    }

    #[inline(always)]
    pub fn get(&self, node: usize, column: usize) -> f64 {
        self.all[node * self.width + column]
    }

    #[inline(always)]
    pub fn of(&self, node: usize) -> &[f64] {
        &self.all[node * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn of_mut(&mut self, node: usize) -> &mut [f64] {
        &mut self.all[node * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn add_to(&self, sums: &mut [f64], node: usize, weight: f64) {
        sums.iter_mut().zip(self.of(node)).for_each(|(sum, value)| *sum += weight * value);
    }
}

/// How a seat at a choice is played.
pub enum Control {
    Fixed(Play),
    /// It takes what is best in this column.
    Maximises(usize),
}

/// It is given the node, the seat and the player.
pub type Controls<'a> = dyn FnMut(usize, usize, usize) -> Control + 'a;

pub struct Solved {
    pub values: Values,
    pub policy: Policy,
    pub standoff: Option<usize>,
    pub disputed: Option<usize>,
}

impl Solved {
    /// `values` has those of the nodes that have no transitions.
    pub fn of(
        chain: &Chain,
        components: &Components,
        values: Values,
        controls: &mut Controls,
        work: &mut WorkLimit,
    ) -> Result<Self, Unsolved> {
        let mut solved = Self { values, policy: Policy::new(chain.len()), standoff: None, disputed: None };
        let mut places = vec![Cycle::OUTSIDE; chain.len()];
        for component in components.iter().rev() {
            if let &[node] = component
                && !components.is_looping(node as usize)
            {
                solved.solve_alone(chain, node as usize, controls, work)?;
                continue;
            }
            let mut cycle = Cycle::new(chain, component, &mut places, &solved.values, controls);
            work.take(component.iter().map(|&node| chain.work(node as usize)).sum())?;
            cycle.solve(&mut solved.values, work)?;
            cycle.refuse_endless_waiting(work)?;
            solved.standoff = solved.standoff.or(cycle.standoff(&solved.values, work)?);
            cycle.into_decisions().try_for_each(|(node, decision)| solved.record(node, decision))?;
            component.iter().for_each(|&node| places[node as usize] = Cycle::OUTSIDE);
        }
        Ok(solved)
    }

    /// For a node that never comes back to itself.
    #[inline]
    fn solve_alone(
        &mut self,
        chain: &Chain,
        node: usize,
        controls: &mut Controls,
        work: &mut WorkLimit,
    ) -> Result<(), Unsolved> {
        work.take(chain.work(node))?;
        if let Some(choice) = chain.choice(node) {
            let mut decision = Decision::new(node, choice, controls);
            work.take(decision.work())?;
            decision.improve(&self.values).ok_or(Unsolved::Unstable(node))?;
            for column in 0..self.values.width {
                let mut sum = 0.0;
                decision.for_each_target(|to, share| sum += share * self.values.get(to, column));
                self.values.of_mut(node)[column] = sum;
            }
            self.record(node, decision)?;
        } else if !matches!(chain.transitions(node), Transitions::Final | Transitions::Unexplored) {
            for column in 0..self.values.width {
                let mut sum = 0.0;
                chain.for_each_transition(node, |to, share| sum += share * self.values.get(to, column));
                self.values.of_mut(node)[column] = sum;
            }
        }
        Ok(())
    }

    fn record(&mut self, node: usize, decision: Decision) -> Result<(), Unsolved> {
        if decision.is_imprecise {
            return Err(Unsolved::IllConditioned(node));
        }
        self.disputed = self.disputed.or(decision.is_disputed.then_some(node));
        self.policy.set(node, decision.plays);
        Ok(())
    }
}
