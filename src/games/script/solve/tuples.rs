//! Numbers short lists of integers, so that equal lists have equal numbers.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// The lists are numbered from 0, in the order in which they came.
#[derive(Default)]
pub struct Tuples {
    words: Vec<u32>,
    /// Where each list ends among the words.
    ends: Vec<u32>,
    /// Each list's number, with the hash that finds it.
    table: HashTable<(u32, u32)>,
}

/// Lists that differ only a little in their last word mostly come one after another. They get neighbouring buckets,
/// and so share the processor's cache lines.
#[inline(always)]
fn hash(tuple: &[u32]) -> u32 {
    /// The two lowest bits of a value's number only say what kind it is.
    const NEAR_BITS: u32 = 0b11_1100;
    /// A step of one bucket, and of one in the table's tag.
    const STEP: u32 = 1 << 25 | 1;
    let Some((&last, others)) = tuple.split_last() else { return 0 };
    let far = FixedState::default().hash_one((others, last & !NEAR_BITS)) as u32;
    far.wrapping_add(((last & NEAR_BITS) >> 2) * STEP)
}

/// The table takes its bucket from the low bits of a hash, and its tag from the high bits.
#[inline(always)]
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Tuples {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        4 * (self.words.len() + self.ends.len()) + 9 * self.table.capacity()
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> &[u32] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.words[start as usize..self.ends[number] as usize]
    }

    #[inline(always)]
    fn find_hashed(&self, tuple: &[u32], hash: u32) -> Option<usize> {
        let is_it = |&(number, own): &(u32, u32)| own == hash && self.get(number as usize).iter().eq(tuple);
        self.table.find(widened(hash), is_it).map(|&(number, _)| number as usize)
    }

    #[inline(always)]
    pub fn find(&self, tuple: &[u32]) -> Option<usize> {
        self.find_hashed(tuple, hash(tuple))
    }

    /// Takes the next number, for a list that is never looked for.
    pub fn skip_number(&mut self) -> usize {
        self.ends.push(self.words.len() as u32);
        self.len() - 1
    }

    /// The list's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, tuple: &[u32]) -> (usize, bool) {
        let hash = hash(tuple);
        if let Some(number) = self.find_hashed(tuple, hash) {
            return (number, false);
        }
        self.table.insert_unique(widened(hash), (self.len() as u32, hash), |&(_, hash)| widened(hash));
        self.words.extend(tuple);
        self.ends.push(self.words.len() as u32);
        (self.len() - 1, true)
    }
}

/// A value for each of some lists.
pub struct TupleMap<T> {
    keys: Tuples,
    values: Vec<T>,
}

impl<T> Default for TupleMap<T> {
    fn default() -> Self {
        Self { keys: Tuples::default(), values: Vec::new() }
    }
}

impl<T> TupleMap<T> {
    pub fn bytes(&self) -> usize {
        self.keys.bytes() + size_of::<T>() * self.values.len()
    }

    #[inline]
    pub fn get(&self, key: &[u32]) -> Option<&T> {
        self.keys.find(key).map(|number| &self.values[number])
    }

    pub fn insert(&mut self, key: &[u32], value: T) {
        if self.keys.insert(key).1 {
            self.values.push(value);
        }
    }
}
