//! Best play among nodes that can all lead back to one another.
//!
//! It is value iteration from below, in Gauss and Seidel's form. Where that is slow to settle, the present policy is now and
//! then evaluated exactly, as in policy iteration.

use std::ops::Range;

use super::decision::Decision;
use super::evaluation::Evaluation;
use super::values::{Controls, Values};
use super::{Unsolved, WorkLimit};
use crate::game::procedure::chain::{Chain, Graph};

/// The values have settled when a sweep changes none by more than this share of itself.
const SETTLED: f64 = 4e-15;

/// Or by more than this, if the changes have stopped falling, since they are then only rounding.
const ROUNDING: f64 = 1e-11;

/// Policy iteration alone may go round in circles between two sides. So after this many evaluations, each is followed by
/// twice as many sweeps as the last.
const QUICK_EVALUATIONS: usize = 8;

/// Play is unstable if it still changes as much after this many sweeps, or as many as there are nodes.
const LEAST_PATIENCE: u64 = 500;

/// The most times that the values are settled again after the policy has been put right.
const MOST_CORRECTIONS: usize = 8;

pub enum Member<'a> {
    Chance {
        /// Those of its transitions that stay in the cycle.
        edges: Range<usize>,
        /// The chance of the others.
        leaving: f64,
    },
    Choice(Decision<'a>),
}

pub struct Cycle<'a, 'p> {
    /// As far as can be, each comes after those that it leads to.
    pub members: Vec<(usize, Member<'a>)>,
    /// Each node's place among the members.
    places: &'p [u32],
    pub edges: Vec<(u32, f64)>,
    /// For each member, what its transitions out of the cycle add to its values.
    pub exit_values: Values,
    pub sweep_work: u64,
}

/// What a sweep has done.
#[derive(Default)]
struct Sweep {
    /// The greatest change to a value, and the greatest as a share of its value.
    change: f64,
    relative_change: f64,
    has_changed_play: bool,
}

impl<'a, 'p> Cycle<'a, 'p> {
    pub const OUTSIDE: u32 = u32::MAX;

    /// It fills in the `places` of its nodes. All the others must be outside.
    pub fn new(
        chain: &'a Chain,
        nodes: &[u32],
        places: &'p mut [u32],
        values: &Values,
        controls: &mut Controls,
    ) -> Self {
        let nodes = || nodes.iter().rev().map(|&node| node as usize);
        nodes().zip(0..).for_each(|(node, place)| places[node] = place);
        let (mut members, mut edges, mut choice_work) = (Vec::with_capacity(nodes().len()), Vec::new(), 0);
        let mut exit_values = Values::new(nodes().len(), values.width);
        for (place, node) in nodes().enumerate() {
            if let Some(choice) = chain.choice(node) {
                let decision = Decision::new(node, choice, controls);
                choice_work += decision.work();
                members.push((node, Member::Choice(decision)));
                continue;
            }
            let (first, mut leaving, sums) = (edges.len(), 0.0, exit_values.of_mut(place));
            chain.for_each_transition(node, |to, share| {
                if places[to] == Self::OUTSIDE {
                    leaving += share;
                    values.add_to(sums, to, share);
                } else {
                    edges.push((to as u32, share));
                }
            });
            members.push((node, Member::Chance { edges: first..edges.len(), leaving }));
        }
        let sweep_work = members.len() as u64 + (edges.len() as u64 + choice_work) / 3;
        Self { members, places, edges, exit_values, sweep_work }
    }

    pub fn into_decisions(self) -> impl Iterator<Item = (usize, Decision<'a>)> {
        self.members.into_iter().filter_map(|(node, member)| match member {
            Member::Choice(decision) => Some((node, decision)),
            Member::Chance { .. } => None,
        })
    }

    /// A node's place among the members, if it is one.
    #[inline(always)]
    pub fn place(&self, node: usize) -> Option<usize> {
        Some(self.places[node]).filter(|&place| place != Self::OUTSIDE).map(|place| place as usize)
    }

    /// The transitions of a member under the present policy, but for those that its exit values stand for.
    #[inline(always)]
    pub fn for_each_step(&self, member: &Member, mut visit: impl FnMut(usize, f64)) {
        match member {
            Member::Choice(decision) => decision.for_each_target(visit),
            Member::Chance { edges, .. } => {
                self.edges[edges.clone()].iter().for_each(|&(to, share)| visit(to as usize, share))
            }
        }
    }

    fn unstable(&self) -> Unsolved {
        let choice = self.members.iter().find(|(_, member)| matches!(member, Member::Choice(_)));
        choice.map_or(Unsolved::TooMuchWork, |&(node, _)| Unsolved::Unstable(node))
    }

    pub fn solve(&mut self, values: &mut Values, work: &mut WorkLimit) -> Result<(), Unsolved> {
        let mut evaluation = Evaluation::of(self, values);
        for correction in 0..MOST_CORRECTIONS {
            let is_exact = self.settle(evaluation.as_mut(), values, work)?;
            if !is_exact && self.clear_traps(values, work)? {
                continue;
            }
            // One side's tie may not be the other's, so ties cannot be followed up for ever.
            if correction >= MOST_CORRECTIONS / 2 || !self.prefer_first_options(values, work)? {
                return Ok(());
            }
        }
        Err(self.unstable())
    }

    /// It says whether the values are exactly those of the policy.
    fn settle(
        &mut self,
        evaluation: Option<&mut Evaluation>,
        values: &mut Values,
        work: &mut WorkLimit,
    ) -> Result<bool, Unsolved> {
        let Some(evaluation) = evaluation else { return self.iterate(u64::MAX, values, work).map(|_| false) };
        let mut sweeps = evaluation.work.div_ceil(2 * self.sweep_work);
        if self.iterate(sweeps, values, work)? {
            return Ok(false);
        }
        for count in 1.. {
            work.take(evaluation.work + self.sweep_work)?;
            evaluation.run(self, values);
            if !self.sweep(values)?.has_changed_play {
                break;
            }
            sweeps *= if count >= QUICK_EVALUATIONS { 2 } else { 1 };
            if self.iterate(sweeps - 1, values, work)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Says whether the values have settled within this many sweeps.
    fn iterate(&mut self, sweeps: u64, values: &mut Values, work: &mut WorkLimit) -> Result<bool, Unsolved> {
        let patience = LEAST_PATIENCE.max(self.members.len() as u64);
        let (mut last_change, mut earlier_peak, mut recent) = (f64::MAX, f64::MAX, Sweep::default());
        for count in 1..=sweeps {
            work.take(self.sweep_work)?;
            let sweep = self.sweep(values)?;
            let change = sweep.relative_change;
            if change <= SETTLED || (change <= ROUNDING && change >= last_change) {
                return Ok(true);
            }
            last_change = change;
            recent.change = recent.change.max(sweep.change);
            recent.has_changed_play |= sweep.has_changed_play;
            if count.is_multiple_of(patience) {
                const LEAST_PROGRESS: f64 = 0.999;
                if recent.has_changed_play && recent.change > ROUNDING.max(LEAST_PROGRESS * earlier_peak) {
                    return Err(self.unstable());
                }
                earlier_peak = std::mem::take(&mut recent).change;
            }
        }
        Ok(false)
    }

    fn sweep(&mut self, values: &mut Values) -> Result<Sweep, Unsolved> {
        let mut sweep = Sweep::default();
        for place in 0..self.members.len() {
            if let (node, Member::Choice(decision)) = &mut self.members[place] {
                sweep.has_changed_play |= decision.improve(values).ok_or(Unsolved::Unstable(*node))?;
            }
            let (node, member) = &self.members[place];
            for column in 0..values.width {
                let mut new = self.exit_values.get(place, column);
                self.for_each_step(member, |to, share| new += share * values.get(to, column));
                let old = std::mem::replace(&mut values.of_mut(*node)[column], new);
                let (change, larger) = ((new - old).abs(), new.abs().max(old.abs()));
                sweep.change = sweep.change.max(change);
                if change > sweep.relative_change * larger {
                    sweep.relative_change = change / larger;
                }
            }
        }
        Ok(sweep)
    }
}
