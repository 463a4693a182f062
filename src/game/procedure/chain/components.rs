//! A chain's strongly connected components: the groups of nodes that can all lead back to one another.
//!
//! This is Tarjan's algorithm, without recursion. A graph library would need every transition listed, and a product
//! of two results has far too many.

use std::ops::ControlFlow;

use super::graph::{Chain, Cursor, SOURCE};

const UNVISITED: u32 = 0;
const PLACED: u32 = u32::MAX;

pub struct Components {
    nodes: Vec<u32>,
    /// Where each starts among the nodes, and last where they end.
    bounds: Vec<u32>,
}

/// A node whose transitions are being followed.
struct Search {
    node: usize,
    cursor: Cursor,
    /// The earliest visit that it is known to lead back to.
    earliest: u32,
    /// Its place among the nodes that are in no component yet.
    unplaced_at: usize,
}

impl Components {
    pub fn of(chain: &Chain) -> Self {
        let mut components = Self { nodes: Vec::with_capacity(chain.len()), bounds: vec![0] };
        let (mut visited_at, mut visits) = (vec![UNVISITED; chain.len()], 0);
        let (mut unplaced, mut path) = (Vec::new(), Vec::<Search>::new());
        let mut found = Some(SOURCE);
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
                unplaced.push(node as u32);
            }
            let Some(search) = path.last_mut() else { return components };
            let mut earliest = search.earliest;
            found = chain.resume(search.node, &mut search.cursor, |next| {
                if visited_at[next] == UNVISITED {
                    return ControlFlow::Break(());
                }
                earliest = earliest.min(visited_at[next]);
                ControlFlow::Continue(())
            });
            search.earliest = earliest;
            if found.is_some() {
                continue;
            }
            if earliest == visited_at[search.node] {
                unplaced[search.unplaced_at..]
                    .iter()
                    .for_each(|&member| visited_at[member as usize] = PLACED);
                components.nodes.extend(unplaced.drain(search.unplaced_at..));
                components.bounds.push(components.nodes.len() as u32);
            }
            path.pop();
            if let Some(parent) = path.last_mut() {
                parent.earliest = parent.earliest.min(earliest);
            }
        }
    }

    /// Each comes before every component that it leads to.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        self.bounds.windows(2).rev().map(|bounds| &self.nodes[bounds[0] as usize..bounds[1] as usize])
    }
}
