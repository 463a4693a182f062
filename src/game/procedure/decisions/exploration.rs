//! Finds every node that any play can come to.

use super::WorkLimit;
use super::values::{Control, Solved, Values};
use crate::dice::{Dice, Seed};
use crate::game::procedure::chain::{Chain, Components, Explorer, NEGLIGIBLE_CHANCE, SOURCE};

/// A chain of fewer nodes is explored whole, however rare some are.
const LEAST_NODES: usize = 8000;

/// What finding the greatest chance of the unexplored nodes may take, in operations for each node.
const OPERATIONS_PER_NODE: u64 = 500;

/// The walks of one check take a step for each so many nodes.
const NODES_PER_STEP: usize = 4;

/// Explores breadth first. If the nodes have no end, it stops once no play at all is likely to come to those that are
/// left, and then gives true.
pub fn explore_all<E: Explorer>(chain: &mut Chain, explorer: &mut E) -> Result<bool, E::Halt> {
    let (mut node, mut next_check, mut waiting_before) = (0, LEAST_NODES, 0);
    while node < chain.len() {
        if !chain.is_explored(node) {
            explorer.explore(node, chain)?;
        }
        explorer.spend(chain.work(node), chain)?;
        node += 1;
        if node == next_check {
            next_check *= 2;
            let waiting = chain.len() - node;
            // Where ever fewer nodes are waiting, they are coming to an end by themselves.
            let is_ending = waiting < std::mem::replace(&mut waiting_before, waiting) * 3 / 4;
            if !is_ending && !does_a_walk_leave(chain) && is_the_rest_negligible(chain) {
                return Ok((node..chain.len()).any(|node| !chain.is_explored(node)));
            }
        }
    }
    Ok(false)
}

/// Whether one of some fights, with every option equally likely, comes to an unexplored node. It saves most of the exact checks.
fn does_a_walk_leave(chain: &Chain) -> bool {
    let (mut dice, mut node) = (Seed::new(1).trial(1), SOURCE);
    for _ in 0..chain.len() / NODES_PER_STEP {
        node = chain.sample_transition(node, || dice.fraction()).unwrap_or(SOURCE);
        if !chain.is_explored(node) {
            return true;
        }
    }
    false
}

/// Whether the unexplored nodes are out of reach even if all sides play to come to them.
fn is_the_rest_negligible(chain: &Chain) -> bool {
    let mut values = Values::new(chain.len(), 1);
    (0..chain.len()).filter(|&node| !chain.is_explored(node)).for_each(|node| values.of_mut(node)[0] = 1.0);
    let work = &mut WorkLimit::new(OPERATIONS_PER_NODE * chain.len() as u64, &|_| {});
    let solved = Solved::of(
        chain,
        &Components::from(SOURCE, chain),
        values,
        &mut |_, _, _| Control::Maximises(0),
        work,
    );
    solved.is_ok_and(|solved| solved.values.get(SOURCE, 0) <= NEGLIGIBLE_CHANCE)
}
