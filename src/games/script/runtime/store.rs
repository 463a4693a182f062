//! The texts and the pools of dice that values refer to by number, and the count of the work done.

use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::fault::{Ran, TEXT_LIMIT, too_large};
use super::value::Value;
use crate::dice::pool::Pool;
use crate::game::Labels;

/// What making a pool counts as, in operations.
const POOL_OPERATIONS: u64 = 40;

/// A text. Equal texts have equal numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(pub u32);

#[derive(Clone, Default)]
pub struct Store {
    texts: IndexSet<Arc<str>, RandomState>,
    pools: IndexSet<Pool, RandomState>,
    /// About how much memory the texts and the pools take.
    pub bytes: usize,
    pub operations: u64,
    pub labels: Arc<Labels>,
}

impl Store {
    pub fn with_labels(labels: Arc<Labels>) -> Self {
        Self { labels, ..Self::default() }
    }

    pub fn word(&mut self, text: &str) -> Word {
        /// What the set takes for an entry.
        const ENTRY_BYTES: usize = 48;
        let index = self.texts.get_index_of(text).unwrap_or_else(|| {
            self.bytes += ENTRY_BYTES + text.len();
            self.texts.insert_full(text.into()).0
        });
        Word(index as u32)
    }

    /// A text that a script has put together. Its length counts as work, which limits the memory too.
    pub fn new_text(&mut self, text: &str) -> Ran<Value> {
        if text.len() > TEXT_LIMIT {
            return Err(too_large().into());
        }
        self.operations += 4 + text.len() as u64 / 8;
        Ok(Value::Word(self.word(text)))
    }

    pub fn text(&self, word: Word) -> &str {
        &self.texts[word.0 as usize]
    }

    pub fn shared_text(&self, word: Word) -> Arc<str> {
        self.texts[word.0 as usize].clone()
    }

    pub fn new_pool(&mut self, pool: Pool) -> Value {
        const POOL_BYTES: usize = 400;
        let (index, is_new) = self.pools.insert_full(pool);
        self.bytes += if is_new { POOL_BYTES } else { 0 };
        self.operations += POOL_OPERATIONS;
        Value::Pool(index as u32)
    }

    pub fn pool(&self, index: u32) -> &Pool {
        &self.pools[index as usize]
    }

    /// Counts the work of going through this many items.
    #[inline(always)]
    pub fn count_items(&mut self, items: usize) {
        self.operations += items as u64 / 4;
    }
}
