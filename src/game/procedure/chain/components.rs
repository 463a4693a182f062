//! A chain's strongly connected components: the groups of nodes that can all lead back to one another.
//!
//! This is Tarjan's algorithm, without recursion. A graph library would need every transition listed, and a product
//! of two results has far too many.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;

use super::graph::{Cursor, Graph};

const UNVISITED: u32 = 0;
const PLACED: u32 = u32::MAX;

#[derive(Clone)]
pub struct Components {
    nodes: Vec<u32>,
    /// Where each starts among the nodes, and last where they end.
    bounds: Vec<u32>,
    /// The nodes that lead straight back to themselves.
    looping: FixedBitSet,
}

/// A node whose transitions are being followed.
struct Search {
    node: usize,
    cursor: Cursor,
    /// The earliest visit that it is known to lead back to.
    earliest: u32,
    /// How many nodes had been left, and were in no component yet, when it was found.
    unplaced_at: usize,
}

impl Components {
    /// Of the nodes that the `start` leads to.
    pub fn from(start: usize, graph: &impl Graph) -> Self {
        let chain = graph.chain();
        let mut components = Self {
            nodes: Vec::with_capacity(chain.len()),
            bounds: vec![0],
            looping: FixedBitSet::with_capacity(chain.len()),
        };
        let (mut visited_at, mut visits) = (vec![UNVISITED; chain.len()], 0);
        let (mut unplaced, mut path) = (Vec::new(), Vec::<Search>::new());
        let mut found = Some(start);
        loop {
            if let Some(node) = found {
                visits += 1;
                visited_at[node] = visits;
                path.push(Search {
                    node,
                    cursor: Cursor::default(),
                    earliest: visits,
                    unplaced_at: unplaced.len(),
                });
            }
            let Some(search) = path.last_mut() else { return components };
            let (node, mut earliest, mut is_looping) = (search.node, search.earliest, false);
            found = graph.resume(search.node, &mut search.cursor, |next| {
                if visited_at[next] == UNVISITED {
                    return ControlFlow::Break(());
                }
                earliest = earliest.min(visited_at[next]);
                is_looping |= next == node;
                ControlFlow::Continue(())
            });
            search.earliest = earliest;
            if is_looping {
                components.looping.insert(node);
            }
            if found.is_some() {
                continue;
            }
            if earliest != visited_at[node] {
                unplaced.push(node as u32);
            } else if unplaced.len() == search.unplaced_at {
                visited_at[node] = PLACED;
                components.nodes.push(node as u32);
                components.bounds.push(components.nodes.len() as u32);
            } else {
                unplaced.push(node as u32);
                unplaced[search.unplaced_at..]
                    .iter()
                    .for_each(|&member| visited_at[member as usize] = PLACED);
                components.nodes.extend(unplaced.drain(search.unplaced_at..).rev());
                components.bounds.push(components.nodes.len() as u32);
            }
            path.pop();
            if let Some(parent) = path.last_mut() {
                parent.earliest = parent.earliest.min(earliest);
            }
        }
    }

    pub fn is_looping(&self, node: usize) -> bool {
        self.looping.contains(node)
    }

    /// Whether no node can come back to itself. They are then also the components of any part of the chain.
    pub fn is_acyclic(&self) -> bool {
        self.looping.is_clear() && self.bounds.len() == self.nodes.len() + 1
    }

    /// Each comes before every component that it leads to. So does each of its nodes, but where it closes a loop.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        self.bounds.windows(2).rev().map(|bounds| &self.nodes[bounds[0] as usize..bounds[1] as usize])
    }
}
