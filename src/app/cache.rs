//! What a worker keeps between calls, to save building it again.
//!
//! An entry's key holds all that its value was made from, and no value is ever changed. So a reply is the same
//! with the cache or without it, and the app may throw it away at any time by ending the worker.

use std::sync::{Arc, Mutex, MutexGuard};

use indexmap::IndexMap;

use super::replay::Checkpoint;
use crate::input::Result;
use crate::scenario::Scenario;
use crate::world::LoadedMap;

/// Enough for the set-up on each screen, and for the pinned ones that they are compared with.
const SCENARIOS_KEPT: usize = 8;
/// The app has one map open at a time, and a map is large.
const MAPS_KEPT: usize = 1;
/// So many of a player's choices can be taken back without a replay from the start.
const CHECKPOINTS_KEPT: usize = 8;

/// A worker's cache.
#[derive(Default)]
pub struct Cache {
    pub(super) scenarios: Lru<Scenario, SCENARIOS_KEPT>,
    pub(super) maps: Lru<Arc<LoadedMap>, MAPS_KEPT>,
    pub(super) checkpoints: Lru<Arc<Checkpoint>, CHECKPOINTS_KEPT>,
}

/// Keeps the `CAPACITY` values that were used most recently.
pub(super) struct Lru<T, const CAPACITY: usize>(Mutex<IndexMap<String, T>>);

impl<T, const CAPACITY: usize> Default for Lru<T, CAPACITY> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone, const CAPACITY: usize> Lru<T, CAPACITY> {
    /// The value under `key`, which is built if it is not there. A failure is not kept.
    pub fn get_or_build(&self, key: String, build: impl FnOnce() -> Result<T>) -> Result<T> {
        let kept = self.entries().shift_remove(&key);
        let value = match kept {
            Some(value) => value,
            None => build()?,
        };
        self.insert(key, value.clone());
        Ok(value)
    }

    pub fn insert(&self, key: String, value: T) {
        let mut entries = self.entries();
        entries.shift_remove(&key);
        entries.insert(key, value);
        if entries.len() > CAPACITY {
            entries.shift_remove_index(0);
        }
    }

    pub fn values(&self) -> Vec<T> {
        self.entries().values().cloned().collect()
    }

    fn entries(&self) -> MutexGuard<'_, IndexMap<String, T>> {
        self.0.lock().expect("no panic can happen under this lock")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Error;

    #[test]
    fn the_value_that_was_used_longest_ago_is_dropped_first() {
        let cache = Lru::<(), 2>::default();
        let mut built = String::new();
        for key in ["a", "b", "a", "c", "a", "b"] {
            let build = || {
                built.push_str(key);
                Ok(())
            };
            cache.get_or_build(key.to_owned(), build).unwrap();
        }
        assert_eq!(built, "abcb");
    }

    #[test]
    fn a_failure_is_not_kept() {
        let cache = Lru::<u8, 2>::default();
        assert!(cache.get_or_build("a".to_owned(), || Err(Error::new("no"))).is_err());
        assert_eq!(cache.get_or_build("a".to_owned(), || Ok(7)).unwrap(), 7);
    }
}
