//! Best play among nodes that can all lead back to one another.
//!
//! It is value iteration from 0, in Gauss and Seidel's form. Where that is slow to settle, the present policy is now and
//! then evaluated exactly, as in policy iteration.

use std::ops::Range;

use itertools::Itertools;

use super::decision::Decision;
use super::policy::Play;
use super::values::{Controls, Values};
use super::{Unsolved, WorkLimit};
use crate::game::procedure::chain::Chain;

/// The values have settled when a sweep changes none by more than this share of itself.
const SETTLED: f64 = 4e-15;

/// Or by more than this, if the changes have stopped falling, since they are then only rounding.
const ROUNDING: f64 = 1e-11;

/// The most nodes for which a policy is evaluated as a matrix.
const DENSE_LIMIT: usize = 1500;

/// Updating this many cells of that matrix takes as long as one operation.
const CELLS_PER_OPERATION: u64 = 16;

/// Play is unstable if it still changes as much after this many sweeps, or as many as there are nodes.
const LEAST_PATIENCE: u64 = 500;

/// The most times that the values are settled again after the policy has been put right.
const MOST_CORRECTIONS: usize = 8;

enum Member<'a> {
    Chance {
        /// Those of its transitions that stay in the cycle.
        edges: Range<usize>,
        /// The chance of the others.
        leaving: f64,
    },
    Choice(Decision<'a>),
}

pub struct Cycle<'a, 'p> {
    /// Later nodes of the search come first, since values pass backwards.
    members: Vec<(usize, Member<'a>)>,
    /// Each node's place among the members.
    places: &'p [u32],
    edges: Vec<(u32, f64)>,
    /// For each member, what its transitions out of the cycle add to its values.
    exit_values: Values,
    sweep_work: u64,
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

    fn unstable(&self) -> Unsolved {
        let choice = self.members.iter().find(|(_, member)| matches!(member, Member::Choice(_)));
        choice.map_or(Unsolved::TooMuchWork, |&(node, _)| Unsolved::Unstable(node))
    }

    pub fn solve(&mut self, values: &mut Values, work: &mut WorkLimit) -> Result<(), Unsolved> {
        for correction in 0..MOST_CORRECTIONS {
            self.settle(values, work)?;
            if self.clear_traps(values, work)? {
                continue;
            }
            // One side's tie may not be the other's, so ties cannot be followed up for ever.
            if correction >= MOST_CORRECTIONS / 2 || !self.prefer_first_options(values, work)? {
                return Ok(());
            }
        }
        Err(self.unstable())
    }

    fn settle(&mut self, values: &mut Values, work: &mut WorkLimit) -> Result<(), Unsolved> {
        let size = self.members.len() as u64;
        let matrix_work = size.saturating_pow(3) / (3 * CELLS_PER_OPERATION);
        let mut sweeps =
            if self.members.len() > DENSE_LIMIT { u64::MAX } else { 2.max(matrix_work / self.sweep_work) };
        while !self.iterate(sweeps, values, work)? {
            work.take(matrix_work)?;
            self.evaluate(values);
            // Policy iteration alone may go round in circles between two sides. Enough sweeps never do.
            sweeps *= 2;
        }
        Ok(())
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
        for (place, (node, member)) in self.members.iter_mut().enumerate() {
            if let Member::Choice(decision) = member {
                sweep.has_changed_play |= decision.improve(values).ok_or(Unsolved::Unstable(*node))?;
            }
            for column in 0..values.width {
                let mut new = self.exit_values.get(place, column);
                match member {
                    Member::Choice(decision) => {
                        decision.for_each_target(|to, share| new += share * values.get(to, column))
                    }
                    Member::Chance { edges, .. } => self.edges[edges.clone()]
                        .iter()
                        .for_each(|&(to, share)| new += share * values.get(to as usize, column)),
                }
                let old = std::mem::replace(&mut values.of_mut(*node)[column], new);
                let (change, larger) = ((new - old).abs(), new.max(old));
                sweep.change = sweep.change.max(change);
                if change > sweep.relative_change * larger {
                    sweep.relative_change = change / larger;
                }
            }
        }
        Ok(sweep)
    }

    /// Gives each member the exact values of the present policy, by an elimination that never subtracts.
    fn evaluate(&self, values: &mut Values) {
        // A row has a member's chance of going to each member, its chance of leaving, and the values that leaving adds.
        let size = self.members.len();
        let width = size + 1 + values.width;
        let mut cells = vec![0.0; size * width];
        for (place, (row, (_, member))) in cells.chunks_exact_mut(width).zip(&self.members).enumerate() {
            row[size + 1..].copy_from_slice(self.exit_values.of(place));
            match member {
                Member::Chance { edges, leaving } => {
                    row[size] = *leaving;
                    self.edges[edges.clone()]
                        .iter()
                        .for_each(|&(to, share)| row[self.places[to as usize] as usize] += share);
                }
                Member::Choice(decision) => decision.for_each_target(|to, share| match self.places[to] {
                    Self::OUTSIDE => {
                        row[size] += share;
                        values.add_to(&mut row[size + 1..], to, share);
                    }
                    to => row[to as usize] += share,
                }),
            }
        }
        for pivot in 0..size {
            let (row, later_rows) = cells[pivot * width..].split_at_mut(width);
            let onward: f64 = row[pivot + 1..=size].iter().sum();
            if onward > 0.0 {
                row[pivot + 1..].iter_mut().for_each(|cell| *cell /= onward);
            } else {
                // A fight that stays for ever is as one that leaves with nothing.
                row[size] = 1.0;
            }
            for later in later_rows.chunks_exact_mut(width).filter(|later| later[pivot] > 0.0) {
                let through = later[pivot];
                later[pivot + 1..]
                    .iter_mut()
                    .zip(&row[pivot + 1..])
                    .for_each(|(cell, own)| *cell += through * own);
            }
        }
        for (place, row) in cells.chunks_exact(width).enumerate().rev() {
            let mut sums = super::values::Row::from_slice(&row[size + 1..]);
            (place + 1..size).for_each(|later| values.add_to(&mut sums, self.members[later].0, row[later]));
            values.of_mut(self.members[place].0).copy_from_slice(&sums);
        }
    }

    /// For each member, whether a fight can stay in the cycle for ever from there. `can_stay` says whether a choice
    /// can keep to the nodes for which its test holds.
    fn stays(
        &self,
        can_stay: impl Fn(&Decision, &dyn Fn(usize) -> bool) -> bool,
        work: &mut WorkLimit,
    ) -> Result<Vec<bool>, Unsolved> {
        let mut stays = vec![true; self.members.len()];
        let mut left = stays.len();
        loop {
            work.take(self.sweep_work)?;
            let left_before = left;
            for (place, (_, member)) in self.members.iter().enumerate() {
                let is_staying = |node: usize| stays.get(self.places[node] as usize) == Some(&true);
                let is_forced_out = stays[place]
                    && match member {
                        Member::Chance { edges, leaving } => {
                            *leaving > 0.0
                                || !self.edges[edges.clone()].iter().all(|&(to, _)| is_staying(to as usize))
                        }
                        Member::Choice(decision) => !can_stay(decision, &is_staying),
                    };
                stays[place] &= !is_forced_out;
                left -= usize::from(is_forced_out);
            }
            if left == left_before || left == 0 {
                return Ok(stays);
            }
        }
    }

    /// Sets to 0 the values that rest only on one another, since the policy never leaves. It says whether there were any.
    fn clear_traps(&self, values: &mut Values, work: &mut WorkLimit) -> Result<bool, Unsolved> {
        let mut has_cleared = false;
        for place in self.stays(keeps_to, work)?.into_iter().positions(|is_trapped| is_trapped) {
            let own = values.of_mut(self.members[place].0);
            has_cleared |= own.iter().any(|&value| value > 0.0);
            own.fill(0.0);
        }
        Ok(has_cleared)
    }

    /// Has each side take the first of its best options, unless the fight would then never end. It says whether that
    /// has changed any.
    fn prefer_first_options(&mut self, values: &Values, work: &mut WorkLimit) -> Result<bool, Unsolved> {
        let mut changed = Vec::new();
        for (place, (_, member)) in self.members.iter_mut().enumerate() {
            if let Member::Choice(decision) = member {
                let before = decision.plays.clone();
                changed.extend(decision.take_first_best(values).then_some((place, before)));
            }
        }
        // Putting one play back may lead another into a trap.
        while !changed.is_empty() {
            let is_trapped = self.stays(keeps_to, work)?;
            let count = changed.len();
            for (place, before) in changed.extract_if(.., |(place, _)| is_trapped[*place]) {
                if let Member::Choice(decision) = &mut self.members[place].1 {
                    decision.plays = before;
                }
            }
            if changed.len() == count {
                break;
            }
        }
        Ok(!changed.is_empty())
    }

    /// A choice among nodes in which two sides could each end the fight, and each loses nothing by waiting.
    pub fn standoff(&self, values: &Values, work: &mut WorkLimit) -> Result<Option<usize>, Unsolved> {
        let decisions = || {
            self.members.iter().enumerate().filter_map(|(place, (node, member))| match member {
                Member::Choice(decision) => Some((place, *node, decision)),
                Member::Chance { .. } => None,
            })
        };
        if decisions().flat_map(|(.., decision)| decision.columns).flatten().all_equal() {
            return Ok(None);
        }
        let can_wait = |decision: &Decision, is_staying: &dyn Fn(usize) -> bool| {
            let waits = |seat: usize| {
                let replies = decision.plays[1 - seat].shares();
                let stays = |option| {
                    replies.clone().all(|(reply, _)| is_staying(decision.choice.target(seat, option, reply)))
                };
                matches!(decision.plays[seat], Play::Option(_))
                    && decision.best_options(seat, values).any(stays)
            };
            keeps_to(decision, is_staying) || waits(0) || waits(1)
        };
        let stays = self.stays(can_wait, work)?;
        let is_staying = |&node: &u32| stays.get(self.places[node as usize] as usize) == Some(&true);
        let could_end = decisions()
            .filter(|&(place, _, decision)| stays[place] && !decision.choice.targets.iter().all(is_staying));
        // A side that has nothing to hope for is not waiting for anything.
        let hopeful = could_end.flat_map(|(_, node, decision)| {
            let columns = decision.columns.into_iter().flatten();
            columns.filter(move |&column| values.get(node, column) > 0.0).map(move |column| (column, node))
        });
        Ok(hopeful.unique_by(|&(column, _)| column).nth(1).map(|(_, node)| node))
    }
}

/// Whether a choice's present play leads only to nodes that pass a test.
fn keeps_to(decision: &Decision, is_staying: &dyn Fn(usize) -> bool) -> bool {
    let mut stays = true;
    decision.for_each_target(|to, _| stays &= is_staying(to));
    stays
}
