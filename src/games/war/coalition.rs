//! Who fights on each side: the states that are named, and the vassals and allies that join them.

use itertools::Itertools;

use super::rules::WarRules;
use crate::games::battle::{BySide, Side};
use crate::world::{Politics, Relation, StateId};

#[derive(Clone, Default)]
pub struct Coalitions {
    /// Each side's leader is first, and the others that were named follow it.
    pub states: BySide<Vec<StateId>>,
    pub named: BySide<usize>,
    /// Every state that was called on, and what it did.
    pub calls: Vec<Call>,
}

#[derive(Clone, Copy)]
pub struct Call {
    pub state: StateId,
    pub side: Side,
    pub friend: StateId,
    /// What it is to that friend.
    pub bond: Relation,
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    /// It is bound to the other side too, or is at war with one of this.
    Divided,
    TooFar,
    /// It is in another war.
    Busy,
}

/// What decides whether a state answers a call.
pub struct Diplomacy<'a> {
    pub rules: &'a WarRules,
    pub politics: &'a Politics,
    /// By state.
    pub neighbours: &'a [Vec<StateId>],
    pub is_busy: &'a dyn Fn(StateId) -> bool,
}

impl Coalitions {
    pub fn leader(&self, side: Side) -> StateId {
        self.states[side][0]
    }

    pub fn named(&self, side: Side) -> &[StateId] {
        &self.states[side][..self.named[side]]
    }

    pub fn all(&self) -> Vec<StateId> {
        [&self.states.attackers[..], &self.states.defenders].concat()
    }

    pub fn side_of(&self, state: StateId) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.states[side].contains(&state))
    }
}

impl Diplomacy<'_> {
    /// The vassals of the `named` states are called first, then their suzerains and allies, and then those states' vassals.
    pub fn coalitions(&self, named: BySide<Vec<StateId>>) -> Coalitions {
        let mut coalitions = Coalitions {
            named: BySide::from_fn(|side| named[side].len()),
            states: named.clone(),
            calls: Vec::new(),
        };
        if self.rules.options.allies {
            for bond in [Relation::Vassal, Relation::Suzerain, Relation::Ally] {
                self.call(&mut coalitions, &named, bond);
            }
            let joined = coalitions.states.clone();
            self.call(&mut coalitions, &joined, Relation::Vassal);
        }
        coalitions
    }

    /// Calls on every state that has this bond to one of the `friends`.
    fn call(&self, coalitions: &mut Coalitions, friends: &BySide<Vec<StateId>>, bond: Relation) {
        for (side, state) in
            [Side::Defenders, Side::Attackers].into_iter().cartesian_product(self.politics.living())
        {
            let has_answered = coalitions.calls.iter().any(|call| call.state == state);
            let friend = friends[side].iter().find(|&&friend| self.politics.relation(state, friend) == bond);
            let Some(&friend) = friend.filter(|_| !has_answered && coalitions.side_of(state).is_none())
            else {
                continue;
            };
            if self.politics.states[state].capital == 0 {
                continue;
            }
            let mut call = Call { state, side, friend, bond, refusal: None };
            call.refusal = self.refusal(coalitions, call);
            if call.refusal.is_none() {
                coalitions.states[side].push(state);
            }
            coalitions.calls.push(call);
        }
    }

    fn refusal(
        &self,
        coalitions: &Coalitions,
        Call { state, side, friend, bond, .. }: Call,
    ) -> Option<Refusal> {
        let relation = |other: &StateId| self.politics.relation(state, *other);
        let is_divided = coalitions.named(side.enemy()).iter().map(relation).any(Relation::is_binding)
            || coalitions.states[side.enemy()].iter().map(relation).contains(&Relation::Vassal)
            || coalitions.named(side).iter().map(relation).contains(&Relation::Enemy);
        let is_near = || {
            let reach = self.rules.numbers.allies.reach_miles;
            self.neighbours[state].contains(&friend)
                || self.is_within(state, coalitions.leader(side.enemy()), reach)
        };
        if (self.is_busy)(state) {
            Some(Refusal::Busy)
        } else if bond == Relation::Vassal {
            None
        } else if is_divided {
            Some(Refusal::Divided)
        } else {
            (!is_near()).then_some(Refusal::TooFar)
        }
    }

    /// Whether two states adjoin, or have burgs within so many miles of each other.
    pub fn is_within(&self, state: StateId, other: StateId, miles: f64) -> bool {
        let atlas = &self.rules.atlas;
        let cells =
            |state| self.politics.burgs_of(atlas, state).map(|burg| atlas.burg(burg).cell).collect_vec();
        let is_near = |(from, to)| self.rules.miles(from, to) <= miles;
        self.neighbours[state].contains(&other)
            || cells(state).into_iter().cartesian_product(cells(other)).any(is_near)
    }
}
