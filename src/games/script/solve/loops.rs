//! Follows a region that has paused, as a loop does after each turn, to its end. Its pauses are the nodes of a chain of
//! its own, so ways that come to the same values merge, and a loop with no bound is solved too.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Solver;
use super::budget::{self, Halt, Solving};
use super::cases::{Effect, Site};
use super::run::Run;
use super::snapshot::Rows;
use super::tuples::Tuples;
use crate::game::procedure::chain::{self, Chain, Edge, Explorer, Meter, SOURCE};
use crate::games::script::code::Address;
use crate::input::Error;

/// A loop with fewer nodes than this is followed whole, however rare some are.
const LEAST_NODES: usize = 64;

/// A case in which the region starts. Cases of one group may merge on their way.
pub struct Start {
    pub group: u32,
    pub case: u32,
    pub chance: f64,
}

struct Pauses<'s, 'a> {
    solver: &'s mut Solver<'a>,
    site: Site<'s>,
    /// Each node's group of cases, its address, and the values of the cells there.
    nodes: Tuples,
    /// The greatest chance that any one turn leaves out.
    left_out: f64,
}

impl Solver<'_> {
    /// Where an effect leaves off, if not at the end, and every way that its cells can be there.
    pub(super) fn outcomes(&mut self, effect: &Effect, at: Address) -> Solving<(Option<Address>, Rc<Rows>)> {
        match effect {
            Effect::Certain(values) => {
                Ok((None, Rc::new(Rows { chances: vec![1.0], values: values.to_vec() })))
            }
            Effect::Random(random) => match &random.result {
                Some((stop, snapshot)) => Ok((Some(*stop), self.rows(snapshot, at)?)),
                None => Ok((None, Rc::default())),
            },
        }
    }

    /// The outputs at the region's end, for each group of cases.
    pub(super) fn run_to_end(
        &mut self,
        site: Site,
        starts: &[Start],
        effects: &[Effect],
        run: &mut Run,
    ) -> Solving<Vec<Rc<Rows>>> {
        let (mut group_chances, mut start_chances) = (vec![0.0; effects.len()], BTreeMap::<_, f64>::new());
        for &Start { group, case, chance } in starts {
            group_chances[group as usize] += chance;
            *start_chances.entry((group, case)).or_default() += chance;
        }
        let (mut chain, mut edges) = (Chain::default(), Vec::new());
        let mut pauses = Pauses { solver: self, site, nodes: Tuples::default(), left_out: 0.0 };
        pauses.nodes.insert(&[]);
        for ((group, case), chance) in start_chances {
            pauses.add_edges(group, &effects[case as usize], chance, &mut edges, &mut chain)?;
        }
        chain.set_transitions(SOURCE, edges);
        let absorption = chain::absorb(&mut chain, &mut pauses, LEAST_NODES, u64::MAX)?;
        let Pauses { nodes, left_out, .. } = pauses;
        if absorption.trap.is_some() && left_out < 1.0 {
            let error = Error::new("this loop can come to a point from which it never ends");
            return Err(self
                .machine
                .placed(error.hint("look for a loop that never ends").into(), site.region.start)
                .into());
        }
        self.is_truncated |= absorption.is_truncated;
        run.left_out += left_out;

        let mut outcomes: Vec<Rows> = group_chances.iter().map(|_| Rows::default()).collect();
        for (node, chance) in absorption.final_nodes {
            let (&[group, _], values) =
                nodes.get(node).split_first_chunk().expect("a node has a group and an address");
            outcomes[group as usize]
                .chances
                .push(chance / group_chances[group as usize].max(f64::MIN_POSITIVE));
            outcomes[group as usize].values.extend(values);
        }
        Ok(outcomes.into_iter().map(Rc::new).collect())
    }
}

impl Pauses<'_, '_> {
    fn add_edges(
        &mut self,
        group: u32,
        effect: &Effect,
        chance: f64,
        edges: &mut Vec<Edge>,
        chain: &mut Chain,
    ) -> Solving<()> {
        let (stop, rows) = self.solver.outcomes(effect, self.site.region.start)?;
        let mut key = vec![group, stop.unwrap_or(self.site.region.end) as u32];
        for (values, share) in rows.iter() {
            key.truncate(2);
            key.extend(values);
            let (node, is_new) = self.nodes.insert(&key);
            if is_new {
                chain.add_node(false);
            }
            edges.push((node as u32, chance * share));
        }
        self.spend(budget::CASE_OPERATIONS * (4 + rows.chances.len() as u64), chain)
    }
}

impl Explorer for Pauses<'_, '_> {
    fn explore(&mut self, node: usize, chain: &mut Chain) -> Solving<()> {
        let mut key = self.nodes.get(node).to_vec();
        if key[1] as Address == self.site.region.end {
            chain.make_final(node);
            return Ok(());
        }
        let group = std::mem::replace(&mut key[0], self.site.id);
        let effect = self.solver.effect(self.site, &key)?;
        if let Effect::Random(random) = &effect {
            self.left_out = self.left_out.max(random.left_out);
        }
        let mut edges = Vec::new();
        self.add_edges(group, &effect, 1.0, &mut edges, chain)?;
        chain.set_transitions(node, edges);
        Ok(())
    }
}

impl Meter for Pauses<'_, '_> {
    type Halt = Halt;

    fn spend(&mut self, operations: u64, chain: &Chain) -> Solving<()> {
        if chain.bytes() + self.nodes.bytes() > self.solver.budget.bytes / 4 {
            return Err(budget::Excess::Ways(None, self.site.region.start).into());
        }
        self.solver.spend(operations, self.site.region.start)
    }
}
