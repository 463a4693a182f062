//! What follows where the sides can keep a fight in a cycle for ever.

use itertools::Itertools;

use super::cycle::{Cycle, Member};
use super::decision::Decision;
use super::policy::Play;
use super::values::Values;
use super::{Unsolved, WorkLimit};

impl Cycle<'_, '_> {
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
                let is_staying = |node: usize| self.place(node).is_some_and(|place| stays[place]);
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

    /// Resets the values that rest only on one another, since the policy never leaves. It says whether there were any.
    pub fn clear_traps(&self, values: &mut Values, work: &mut WorkLimit) -> Result<bool, Unsolved> {
        let (endless, mut has_cleared) = (values.endless.clone(), false);
        for place in self.stays(keeps_to, work)?.into_iter().positions(|is_trapped| is_trapped) {
            let node = self.members[place].0;
            has_cleared |= (0..endless.len()).any(|column| values.beats_endless(node, column));
            values.of_mut(node).copy_from_slice(&endless);
        }
        Ok(has_cleared)
    }

    /// Has each side take the first of its best options, unless the fight would then never end. It says whether that
    /// has changed any.
    pub fn prefer_first_options(&mut self, values: &Values, work: &mut WorkLimit) -> Result<bool, Unsolved> {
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

    /// Refuses a policy that leaves the cycle only by options that it all but never takes.
    pub fn refuse_endless_waiting(&self, work: &mut WorkLimit) -> Result<(), Unsolved> {
        const LEAST_SHARE: f64 = 1e-4;
        let has_a_rare_option = |(_, member): &(usize, Member)| matches!(member, Member::Choice(decision) if decision.plays.iter().flat_map(Play::shares).any(|(_, share)| share < LEAST_SHARE));
        if !self.members.iter().any(has_a_rare_option) {
            return Ok(());
        }
        let all_but_keeps_to = |decision: &Decision, is_staying: &dyn Fn(usize) -> bool| {
            let mut leaving = 0.0;
            decision.for_each_target(|to, share| leaving += if is_staying(to) { 0.0 } else { share });
            leaving < LEAST_SHARE
        };
        let (waits, is_trapped) = (self.stays(all_but_keeps_to, work)?, self.stays(keeps_to, work)?);
        let mut waiting = self
            .members
            .iter()
            .enumerate()
            .filter(|&(place, member)| waits[place] && !is_trapped[place] && has_a_rare_option(member));
        waiting.next().map_or(Ok(()), |(_, &(node, _))| Err(Unsolved::Unattained(node)))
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
        let is_staying = |&node: &u32| self.place(node as usize).is_some_and(|place| stays[place]);
        let could_end = || {
            decisions().filter(|&(place, _, decision)| {
                stays[place] && !decision.choice.targets.iter().all(is_staying)
            })
        };
        // In a secret choice, one side's value may rest on the other's ending a wait that costs it nothing.
        let needs_the_other = |&(_, node, decision): &(usize, usize, &Decision)| matches!(decision.columns, [Some(one), Some(other)] if values.beats_endless(node, one) || values.beats_endless(node, other));
        if let Some((_, node, _)) = could_end().find(needs_the_other) {
            return Ok(Some(node));
        }
        // A side that can do no better than an endless fight is not waiting for anything.
        let waiting = could_end().flat_map(|(_, node, decision)| {
            let columns = decision.columns.into_iter().flatten();
            columns
                .filter(move |&column| values.beats_endless(node, column))
                .map(move |column| (column, node))
        });
        Ok(waiting.unique_by(|&(column, _)| column).nth(1).map(|(_, node)| node))
    }
}

/// Whether a choice's present play leads only to nodes that pass a test.
fn keeps_to(decision: &Decision, is_staying: &dyn Fn(usize) -> bool) -> bool {
    let mut stays = true;
    decision.for_each_target(|to, _| stays &= is_staying(to));
    stays
}
