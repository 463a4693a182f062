//! Solves an absorbing Markov chain whose states are found as it goes.
//!
//! Each node is a point that a fight can come to, and leads to others with known chances. Probability is moved along
//! those transitions until all of it is in nodes that end the fight.

mod components;
mod flow;
mod graph;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use components::Components;
pub use flow::Flow;
pub use graph::{Chain, ChoiceNode, Cursor, Edge, Graph, SOURCE, Transitions};

use crate::game::ExactOutcomes;

/// A chain with no end to its nodes is explored until no more than this chance is left in the others.
pub const NEGLIGIBLE_CHANCE: f64 = 1e-16;

/// In a large chain, a node with less than this chance is not explored.
const NEGLIGIBLE_NODE: f64 = 1e-24;
const LARGE_CHAIN: usize = 20_000;

/// Fights are no longer ending if what is left has fallen by less than this share of itself.
const STALLED: f64 = 1e-12;

/// The transitions that are followed between one look at what is left and the next: this many, or a quarter more.
const LEAST_DEPTH_STEP: u32 = 24;

/// Counts the work on a chain, and may stop it.
pub trait Meter {
    type Halt;

    /// The work is in a script's operations.
    fn spend(&mut self, operations: u64, chain: &Chain) -> Result<(), Self::Halt>;
}

/// Finds the transitions of a chain's nodes.
pub trait Explorer: Meter {
    /// Makes a node final or gives it its transitions, which may add nodes.
    fn explore(&mut self, node: usize, chain: &mut Chain) -> Result<(), Self::Halt>;
}

/// Where the chance of the source ends up.
#[derive(Default)]
pub struct Absorption {
    pub final_nodes: Vec<(usize, f64)>,
    /// The rounds of the fights that end, each weighted by its chance.
    pub rounds: f64,
    /// The chance that no final node is reached, and a node from which none is.
    pub endless: f64,
    pub trap: Option<usize>,
    /// Whether nodes of negligible chance were left out.
    pub is_truncated: bool,
    /// Whether the endless fights are those that were past the limit on rounds, and no longer ending.
    pub is_cut_off: bool,
}

/// How far a node is from the source, by the way that it was found.
#[derive(Clone, Copy, Default)]
struct Distance {
    transitions: u32,
    rounds: u64,
}

/// For a fight with no last round. A chain of fewer nodes than `least_nodes` is explored whole, however rare some are.
pub fn absorb<E: Explorer>(
    chain: &mut Chain,
    explorer: &mut E,
    least_nodes: usize,
    round_limit: u64,
) -> Result<Absorption, E::Halt> {
    let mut distances = vec![Distance::default(); chain.len()];
    let mut waiting: Vec<usize> = (0..chain.len()).filter(|&node| !chain.is_explored(node)).collect();
    let (mut depth_limit, mut left_before) = (0, 1.0);
    loop {
        depth_limit += LEAST_DEPTH_STEP.max(depth_limit / 4);
        let mut next = 0;
        while let Some(&node) = waiting.get(next) {
            next += 1;
            let distance = distances[node];
            if distance.transitions >= depth_limit && chain.len() >= least_nodes {
                continue;
            }
            explorer.explore(node, chain)?;
            // Most of what solving the node will take is counted now, so that a chain that is too large shows it early.
            explorer.spend(2 * chain.work(node), chain)?;
            let rounds = distance.rounds + u64::from(chain.starts_round(node));
            waiting.extend(distances.len()..chain.len());
            distances.resize(chain.len(), Distance { transitions: distance.transitions + 1, rounds });
            depth_limit = depth_limit.max(distance.transitions + 1);
        }

        let flow = Flow::from(SOURCE, Cow::Owned(Components::from(SOURCE, chain)), chain, explorer)?;
        let unexplored = || (0..chain.len()).filter(|&node| !chain.is_explored(node));
        let left: f64 = unexplored().map(|node| flow.visits[node]).sum();
        let least_chance = if chain.len() > LARGE_CHAIN { NEGLIGIBLE_NODE } else { 0.0 };
        waiting = unexplored().filter(|&node| flow.visits[node] >= least_chance).collect();
        if left <= NEGLIGIBLE_CHANCE {
            let is_truncated = unexplored().next().is_some();
            return Ok(Absorption { is_truncated, ..flow.absorption(chain, explorer, &[])? }.without_noise());
        }
        // A stalemate that counts its turns has no end to its nodes, and no trap either.
        let has_stalled = left >= left_before * (1.0 - STALLED);
        if has_stalled && waiting.iter().all(|&node| distances[node].rounds > round_limit) {
            let cut_off: Vec<usize> = unexplored().collect();
            return Ok(Absorption { is_cut_off: true, ..flow.absorption(chain, explorer, &cut_off)? });
        }
        left_before = left;
    }
}

/// For a fight that stops after this many rounds, where it stands.
pub fn absorb_within<E: Explorer>(
    chain: &mut Chain,
    explorer: &mut E,
    rounds: u64,
) -> Result<Absorption, E::Halt> {
    let mut absorption = Absorption::default();
    let [mut ended, mut next_round, mut in_round] = [(); 3].map(|()| Chances::default());
    let mut moving = vec![(SOURCE, 1.0)];
    for round in 0..=rounds {
        // A round may pass through nodes of its own, even round a loop of them.
        for step in 0.. {
            for (node, chance) in moving {
                let is_long_run = step.max(round) >= u64::from(LEAST_DEPTH_STEP);
                if is_long_run && chance < NEGLIGIBLE_NODE && (step > 0 || chain.len() > LARGE_CHAIN) {
                    absorption.is_truncated = true;
                    continue;
                }
                if !chain.is_explored(node) {
                    explorer.explore(node, chain)?;
                }
                explorer.spend(chain.work(node), chain)?;
                if let Transitions::Final = chain.transitions(node) {
                    ended.add(node, chance);
                    continue;
                }
                absorption.rounds += if chain.starts_round(node) { chance } else { 0.0 };
                chain.for_each_transition(node, |to, share| {
                    if chain.starts_round(to) { &mut next_round } else { &mut in_round }
                        .add(to, chance * share);
                });
            }
            moving = in_round.take();
            if moving.is_empty() {
                break;
            }
        }
        moving = next_round.take();
        if moving.is_empty() {
            break;
        }
    }
    moving.into_iter().for_each(|(node, chance)| ended.add(node, chance));
    Ok(Absorption { final_nodes: ended.take(), ..absorption })
}

impl Absorption {
    /// The odds among the fights that end, given the outcome of each final node.
    pub fn outcomes<H>(
        &self,
        mut outcome: impl FnMut(usize) -> Result<Vec<i64>, H>,
    ) -> Result<ExactOutcomes, H> {
        let ending = if self.trap.is_none() {
            1.0
        } else {
            self.final_nodes.iter().map(|(_, chance)| chance).sum::<f64>()
        };
        let ending = ending.max(f64::MIN_POSITIVE);
        let mut outcomes = BTreeMap::new();
        for &(node, chance) in &self.final_nodes {
            *outcomes.entry(outcome(node)?).or_default() += chance / ending;
        }
        Ok(ExactOutcomes {
            outcomes: outcomes.into_iter().collect(),
            endless: self.endless,
            is_cut_off: self.is_cut_off,
            rounds: Some(self.rounds / ending),
            is_truncated: self.is_truncated,
            operations: 0,
        })
    }

    /// Once nodes have been left out, chances that are far smaller than theirs mean nothing.
    fn without_noise(mut self) -> Self {
        if self.is_truncated {
            self.final_nodes.retain(|&(_, chance)| chance > NEGLIGIBLE_CHANCE * 1e-6);
        }
        self
    }
}

/// Adds up the chances of some of a chain's nodes.
#[derive(Default)]
struct Chances {
    by_node: Vec<Option<f64>>,
    nodes: Vec<usize>,
}

impl Chances {
    #[inline]
    fn add(&mut self, node: usize, chance: f64) {
        if node >= self.by_node.len() {
            self.by_node.resize(2 * node + 1, None);
        }
        *self.by_node[node].get_or_insert_with(|| {
            self.nodes.push(node);
            0.0
        }) += chance;
    }

    fn take(&mut self) -> Vec<(usize, f64)> {
        self.nodes.drain(..).map(|node| (node, self.by_node[node].take().unwrap_or_default())).collect()
    }
}
