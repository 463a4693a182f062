//! The quickest ways between cells, over the land or over the water.

use std::sync::OnceLock;

use petgraph::algo::dijkstra;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use crate::world::{CellGraph, CellId};

pub const HOURS_IN_DAY: f64 = 24.0;

/// No step takes longer, so that the hours of a route cannot overflow.
const LONGEST_STEP: f64 = 1e9;

/// A move into the next cell.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub cell: CellId,
    pub hours: f64,
}

/// The steps that are left of a route. The next one is last.
pub type Route = Vec<Step>;

pub struct Routes {
    /// Whole hours add up the same in any order.
    graph: UnGraph<CellId, u64>,
    /// By cell, its node and its connected component.
    places: Vec<Option<(NodeIndex, usize)>>,
    /// By destination, the hours to it from each node. Each is worked out when it is first needed, and then serves
    /// every trial.
    hours_to: Vec<OnceLock<Box<[f32]>>>,
}

impl Routes {
    /// `days` is the time between two neighbours among the `open` cells.
    pub fn new(cells: &CellGraph, open: &[CellId], days: impl Fn(CellId, CellId) -> f64) -> Self {
        let mut graph = UnGraph::default();
        let mut places = vec![None; cells.centres.len()];
        for (component, members) in cells.components(open).into_iter().enumerate() {
            members.into_iter().for_each(|cell| places[cell] = Some((graph.add_node(cell), component)));
        }
        for &cell in open {
            for other in cells.neighbours(cell).filter(|&other| other > cell) {
                if let (Some((from, _)), Some((to, _))) = (places[cell], places[other]) {
                    let hours = (days(cell, other) * HOURS_IN_DAY).clamp(1.0, LONGEST_STEP).ceil();
                    graph.add_edge(from, to, hours as u64);
                }
            }
        }
        Self { hours_to: vec![OnceLock::new(); graph.node_count()], graph, places }
    }

    pub fn connects(&self, from: CellId, to: CellId) -> bool {
        matches!((self.places[from], self.places[to]), (Some((_, one)), Some((_, other))) if one == other)
    }

    fn hours_to(&self, destination: NodeIndex) -> &[f32] {
        self.hours_to[destination.index()].get_or_init(|| {
            let mut hours = vec![f32::INFINITY; self.graph.node_count()];
            for (node, total) in dijkstra(&self.graph, destination, None, |edge| *edge.weight()) {
                hours[node.index()] = total as f32;
            }
            hours.into()
        })
    }

    /// It is infinite if there is no way. Each new `to` costs a search, so it should be one of a few cells.
    pub fn days(&self, from: CellId, to: CellId) -> f64 {
        match (self.places[from], self.places[to]) {
            (Some((start, one)), Some((end, other))) if one == other => {
                f64::from(self.hours_to(end)[start.index()]) / HOURS_IN_DAY
            }
            _ => f64::INFINITY,
        }
    }

    /// The steps in order. There are none if there is no way.
    pub fn steps(&self, from: CellId, to: CellId) -> impl Iterator<Item = Step> {
        let ends = self.places[from].zip(self.places[to]).filter(|_| self.connects(from, to));
        let mut walk = ends.map(|((start, _), (end, _))| (start, self.hours_to(end)));
        std::iter::from_fn(move || {
            let (node, hours) = walk.as_mut()?;
            let nearer =
                self.graph.edges(*node).filter(|edge| hours[edge.target().index()] < hours[node.index()]);
            let best = nearer.min_by_key(|edge| hours[edge.target().index()] as u64 + edge.weight())?;
            *node = best.target();
            Some(Step { cell: self.graph[*node], hours: *best.weight() as f64 })
        })
    }

    pub fn route(&self, from: CellId, to: CellId) -> Route {
        let mut route: Route = self.steps(from, to).collect();
        route.reverse();
        route
    }
}
