//! Every state and choice of a script's fight, kept so that best play can be worked out on it and looked up in it.

use super::node_keys::{BETWEEN_ROUNDS, NodeKeys, Round, with_stand_ins};
use super::value_table::ValueTable;
use super::variables::Numbers;
use crate::game::procedure::decisions::DecisionProcess;
use crate::games::script::code::{Address, Counter};
use crate::games::script::machine::Continuation;
use crate::games::script::runtime::{Store, Value, Word};

pub struct Model {
    pub process: DecisionProcess,
    pub(super) keys: NodeKeys,
    pub(super) values: ValueTable,
    pub(super) counters: Vec<(Word, Counter)>,
    /// A machine must start with a copy of this, if its values are to be looked up.
    pub store: Store,
    /// The sides that came to a choice, and took the first option since they have no aim.
    pub sides_without_aim: Vec<String>,
    /// Whether falls of the dice of negligible chance were left out.
    pub is_truncated: bool,
    pub states: u64,
}

impl Model {
    /// The keys of the counters whose values may be stand-ins.
    pub fn merged_keys(&self) -> Vec<Word> {
        self.counters.iter().map(|&(key, _)| key).collect()
    }

    fn find(&self, address: u32, context: &[u32], values: &[Value]) -> Option<usize> {
        let mut key = Numbers::from_slice(&[address, self.keys.contexts.find(context)? as u32]);
        for value in values {
            let merged = if self.counters.is_empty() { None } else { with_stand_ins(value, &self.counters) };
            key.push(self.values.find(merged.as_ref().unwrap_or(value))?);
        }
        self.keys.nodes.find(&key).filter(|&node| self.process.is_explored(node))
    }

    pub fn node_at(
        &self,
        round: Round,
        Continuation { address, calls, values }: &Continuation,
    ) -> Option<usize> {
        self.find(*address as u32, &round.context(calls), values)
    }

    pub fn node_after(&self, round: Round, fight: &Value) -> Option<usize> {
        self.find(BETWEEN_ROUNDS, &round.context(&[]), std::slice::from_ref(fight))
    }

    /// The fight at a node, if that is between two rounds.
    pub fn fight(&self, node: usize) -> Option<Value> {
        if let &[BETWEEN_ROUNDS, _, fight] = self.keys.nodes.get(node) {
            Some(self.values.value(fight))
        } else {
            None
        }
    }

    /// Of a node that is a choice.
    pub fn address(&self, node: usize) -> Address {
        self.keys.nodes.get(node)[0] as Address
    }

    /// Of a node that is a choice.
    pub fn continuation(&self, node: usize) -> (Round, Continuation) {
        let key = self.keys.nodes.get(node);
        let values = key[2..].iter().map(|&id| self.values.value(id)).collect();
        (
            self.keys.round(key[1]),
            Continuation { address: self.address(node), calls: self.keys.calls(key[1]), values },
        )
    }
}
