//! Moves probability through a chain, one component at a time, so that all that flows into a component is known
//! before it is solved.

use std::borrow::Cow;

use super::components::Components;
use super::graph::{Chain, Graph, Transitions};
use super::{Absorption, Meter};

/// A component up to this size is solved as a dense matrix at once.
const SMALL_COMPONENT: usize = 48;

/// A larger one is solved by moving its probability on, again and again. If that is slow to settle, one up to this
/// size is then solved as a matrix.
const DENSE_LIMIT: usize = 2000;

/// Updating this many cells of a matrix counts as one operation.
const CELLS_PER_OPERATION: u64 = 16;

/// A component has settled when no more than this share of what flowed in is left in it.
const SETTLED: f64 = 1e-17;

/// Less than this is not moved on. It could change no figure, and floats near 0 are slow.
const LEAST_CHANCE: f64 = 1e-200;

const OUTSIDE: u32 = u32::MAX;

pub struct Flow<'c> {
    components: Cow<'c, Components>,
    /// The mean number of visits to each node. For one that is never left, it is the chance of getting there.
    pub visits: Vec<f64>,
    /// The nodes of the components that have no way out.
    traps: Vec<usize>,
}

/// One pass over the components.
struct Pass<'a, G, E> {
    graph: &'a G,
    chain: &'a Chain,
    meter: &'a mut E,
    /// What has come to each node, and not yet been moved on.
    inflow: Vec<f64>,
    visits: Vec<f64>,
    /// Each node's place in the component that is being solved.
    places: Vec<u32>,
}

impl<'c> Flow<'c> {
    /// No node may lead to an earlier one of the `components`.
    pub fn from<E: Meter>(
        start: usize,
        components: Cow<'c, Components>,
        graph: &impl Graph,
        meter: &mut E,
    ) -> Result<Self, E::Halt> {
        let mut inflow = vec![0.0; graph.chain().len()];
        inflow[start] = 1.0;
        let (visits, traps) = Pass::run(graph, &components, inflow, meter)?;
        Ok(Self { components, visits, traps })
    }

    /// Whether some chance was too small to be moved on.
    pub fn has_dropped_a_chance(&self) -> bool {
        self.visits.iter().any(|&visits| visits > 0.0 && visits <= LEAST_CHANCE)
    }

    /// A fight that comes to a node that is `cut_off` counts as endless.
    pub fn absorption<E: Meter>(
        &self,
        graph: &impl Graph,
        meter: &mut E,
        cut_off: &[usize],
    ) -> Result<Absorption, E::Halt> {
        let chain = graph.chain();
        let is_final = |&node: &usize| matches!(chain.transitions(node), Transitions::Final);
        let final_nodes: Vec<_> =
            (0..chain.len()).filter(is_final).map(|node| (node, self.visits[node])).collect();
        let rounds = (0..chain.len())
            .filter(|node| chain.starts_round(*node) && chain.is_explored(*node) && !is_final(node));
        let traps = || self.traps.iter().chain(cut_off).copied();
        let rounds = if traps().next().is_none() {
            rounds.map(|node| self.visits[node]).sum()
        } else {
            // Each round is followed to see whether its fight ends.
            let mut inflow = vec![0.0; chain.len()];
            rounds.for_each(|node| inflow[node] = self.visits[node]);
            let (visits, _) = Pass::run(graph, &self.components, inflow, meter)?;
            final_nodes.iter().map(|&(node, _)| visits[node]).sum()
        };
        Ok(Absorption {
            final_nodes,
            rounds,
            endless: traps().fold(0.0, |sum, node| sum + self.visits[node]),
            trap: traps().find(|&node| chain.starts_round(node)).or(traps().next()),
            ..Absorption::default()
        })
    }
}

impl<'a, G: Graph, E: Meter> Pass<'a, G, E> {
    /// Gives the visits to each node, and the traps.
    fn run(
        graph: &'a G,
        components: &Components,
        inflow: Vec<f64>,
        meter: &'a mut E,
    ) -> Result<(Vec<f64>, Vec<usize>), E::Halt> {
        let chain = graph.chain();
        let mut pass = Self {
            graph,
            chain,
            meter,
            inflow,
            visits: vec![0.0; chain.len()],
            places: vec![OUTSIDE; chain.len()],
        };
        let mut traps = Vec::new();
        for component in components.iter() {
            if let &[node] = component
                && !components.is_looping(node as usize)
            {
                pass.meter.spend(chain.work(node as usize), chain)?;
                pass.move_on(node as usize, pass.inflow[node as usize]);
                continue;
            }
            let nodes = || component.iter().map(|&node| node as usize);
            let has_transitions = !matches!(
                chain.transitions(component[0] as usize),
                Transitions::Final | Transitions::Unexplored
            );
            nodes().zip(0..).for_each(|(node, place)| pass.places[node] = place);
            if !has_transitions || !pass.solve(component)? {
                nodes().for_each(|node| pass.visits[node] = pass.inflow[node]);
                traps.extend(nodes().filter(|_| has_transitions));
            }
            nodes().for_each(|node| pass.places[node] = OUTSIDE);
        }
        Ok((pass.visits, traps))
    }

    /// Moves all of a component's inflow out of it, and says whether there is a way out.
    fn solve(&mut self, component: &[u32]) -> Result<bool, E::Halt> {
        let work: u64 = component.iter().map(|&node| self.chain.work(node as usize)).sum();
        self.meter.spend(work, self.chain)?;
        if component.len() > SMALL_COMPONENT {
            let mut has_way_out = false;
            for &node in component {
                self.graph
                    .for_each_transition(node as usize, |to, _| has_way_out |= self.places[to] == OUTSIDE);
            }
            if !has_way_out || self.settle(component, work)? {
                return Ok(has_way_out);
            }
        }
        let Some(visits) = self.expected_visits(component)? else { return Ok(false) };
        component.iter().zip(visits).for_each(|(&node, visits)| self.move_on(node as usize, visits));
        Ok(true)
    }

    #[inline]
    fn move_on(&mut self, node: usize, visits: f64) {
        self.visits[node] += visits;
        if visits > LEAST_CHANCE {
            let inflow = &mut self.inflow[..];
            self.graph.for_each_transition(node, |to, share| inflow[to] += visits * share);
        }
    }

    /// Gauss and Seidel's iteration. It gives false once a matrix would be quicker. One sweep takes this `work`.
    fn settle(&mut self, component: &[u32], work: u64) -> Result<bool, E::Halt> {
        let left = |pass: &Self| component.iter().map(|&node| pass.inflow[node as usize]).sum::<f64>();
        let enough = (SETTLED * left(self)).max(LEAST_CHANCE);
        let size = component.len() as u64;
        let sweeps = if component.len() > DENSE_LIMIT {
            u64::MAX
        } else {
            size.pow(3) / (8 * CELLS_PER_OPERATION * work)
        };
        for _ in 0..sweeps {
            if left(self) <= enough {
                return Ok(true);
            }
            self.meter.spend(work, self.chain)?;
            for &node in component {
                let arrived = std::mem::take(&mut self.inflow[node as usize]);
                self.move_on(node as usize, arrived);
            }
        }
        Ok(false)
    }

    /// How many times, on average, the inflow visits each node of a component, if it ever leaves. This is Grassmann,
    /// Taksar and Heyman's form of Gaussian elimination, which never subtracts and so loses no precision.
    fn expected_visits(&mut self, component: &[u32]) -> Result<Option<Vec<f64>>, E::Halt> {
        // A row has the chances of one node's transitions. The last row is what flows into the component, and the
        // last column is what leaves it.
        let (size, width) = (component.len(), component.len() + 1);
        let mut cells = vec![0.0; width * width];
        for (row, &node) in component.iter().enumerate() {
            let (mut leaving, places) = (0.0, &self.places[..]);
            self.graph.for_each_transition(
                node as usize,
                #[inline(always)]
                |to, share| match places[to] {
                    OUTSIDE => leaving += share,
                    column => cells[row * width + column as usize] += share,
                },
            );
            cells[row * width + size] = leaving;
            cells[size * width + row] = self.inflow[node as usize];
        }

        // Eliminate each node in turn: what led to it now leads straight to where it leads.
        for pivot in 0..size {
            let (pivot_row, later_rows) = cells[pivot * width..].split_at_mut(width);
            let onward = &pivot_row[pivot + 1..];
            let leaving: f64 = onward.iter().sum();
            if leaving == 0.0 {
                return Ok(None);
            }
            let mut cells_updated = 0;
            for row in later_rows.chunks_exact_mut(width).filter(|row| row[pivot] > 0.0) {
                row[pivot] /= leaving;
                let through_pivot = row[pivot];
                row[pivot + 1..]
                    .iter_mut()
                    .zip(onward)
                    .for_each(|(cell, share)| *cell += through_pivot * share);
                cells_updated += onward.len() as u64;
            }
            self.meter.spend(cells_updated / CELLS_PER_OPERATION, self.chain)?;
        }

        // Substitute back. The inflow's row counts as visited once.
        let mut visits = vec![1.0; width];
        for node in (0..size).rev() {
            visits[node] = (node + 1..width).map(|from| visits[from] * cells[from * width + node]).sum();
        }
        visits.pop();
        Ok(Some(visits))
    }
}
