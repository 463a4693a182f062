//! What tells one node of a fight's chain from another: an address, a context, and the values that are live there.

use smallvec::SmallVec;

use super::tuples::Tuples;
use super::variables::Numbers;
use crate::games::script::code::{Address, Counter};
use crate::games::script::runtime::{Shape, Value, Word};

/// The address of a node that is a state between two rounds.
pub const BETWEEN_ROUNDS: u32 = u32::MAX;

/// Which round a node is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Round {
    /// The [`Parts::key_count`](crate::games::script::parts::Parts::key_count) that the fight is to have.
    pub keys: u32,
    /// The rounds that have begun, if best play depends on that, and otherwise 0.
    pub number: u32,
}

impl Round {
    /// Of `start`, which may give the fight any keys.
    pub const START: Self = Self { keys: u32::MAX, number: 0 };

    /// The part of a key that few nodes differ in.
    pub fn context(self, calls: &[Address]) -> Numbers {
        let mut context = Numbers::from_slice(&[self.keys, self.number]);
        calls.iter().for_each(|&call| context.push(call as u32));
        context
    }
}

#[derive(Default)]
pub struct NodeKeys {
    /// Each node's address, the number of its context, and its values. A node that has no key has an empty one.
    pub nodes: Tuples,
    pub contexts: Tuples,
}

impl NodeKeys {
    pub fn round(&self, context: u32) -> Round {
        let context = self.contexts.get(context as usize);
        Round { keys: context[0], number: context[1] }
    }

    pub fn calls(&self, context: u32) -> SmallVec<[Address; 4]> {
        self.contexts.get(context as usize)[2..].iter().map(|&call| call as Address).collect()
    }
}

/// A value with a stand-in for each of these counters, if that changes it. A script with decisions has the same code in
/// a solve and in a fight, so its counters are merged here, where both can do it.
pub fn with_stand_ins(value: &Value, counters: &[(Word, Counter)]) -> Option<Value> {
    let Value::Items(items) = value else { return None };
    let mut changed: Option<Value> = None;
    for (place, part) in items.values().iter().enumerate() {
        let counter = match &items.shape {
            Shape::Map(keys) => {
                counters.iter().find(|(key, _)| *key == keys.words[place]).map(|&(_, counter)| counter)
            }
            _ => None,
        };
        let stand_in = match (counter, part) {
            (_, Value::Unread) => None,
            (Some(Counter::Unread), _) => Some(Value::Unread),
            (Some(Counter::ComparedUpTo(most)), &Value::Whole(count)) if count > most => {
                Some(Value::Above(most))
            }
            _ => with_stand_ins(part, counters),
        };
        if let Some(stand_in) = stand_in {
            changed.get_or_insert_with(|| value.clone()).set_part(place, stand_in).ok()?;
        }
    }
    changed
}
