//! Stable sorts that share one copy of the algorithm.
//!
//! Each use of the standard library's sorts is compiled afresh, and adds over 1 kB to the app's download. These
//! allocate and compare through a pointer, so a hot loop should keep to the standard ones.

use std::cmp::Ordering;
use std::vec::IntoIter;

/// Like `sort_by` and `sort_by_key`.
pub trait SharedSort<T> {
    fn shared_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn shared_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.shared_sort_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> SharedSort<T> for [T] {
    fn shared_sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = sorting_swaps(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        for (place, other) in swaps.into_iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// Like `sorted` and its kin in `itertools`.
pub trait SharedSorted: Iterator + Sized {
    fn shared_sorted_by(
        self,
        compare: impl FnMut(&Self::Item, &Self::Item) -> Ordering,
    ) -> IntoIter<Self::Item> {
        let mut items: Vec<_> = self.collect();
        items.shared_sort_by(compare);
        items.into_iter()
    }

    fn shared_sorted_by_key<K: Ord>(self, mut key: impl FnMut(&Self::Item) -> K) -> IntoIter<Self::Item> {
        self.shared_sorted_by(|one, other| key(one).cmp(&key(other)))
    }

    fn shared_sorted_by_cached_key<K: Ord>(
        self,
        mut key: impl FnMut(&Self::Item) -> K,
    ) -> impl Iterator<Item = Self::Item> {
        let keyed = self.map(|item| (key(&item), item));
        keyed.shared_sorted_by(|one, other| one.0.cmp(&other.0)).map(|(_, item)| item)
    }

    fn shared_sorted(self) -> IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        self.shared_sorted_by(Ord::cmp)
    }
}

impl<I: Iterator> SharedSorted for I {}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn sorting_swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..length {
        // An item that started further up has been swapped away, perhaps more than once.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_order_is_that_of_the_standard_stable_sort(keys in prop::collection::vec(0..20, 0..200)) {
            let items = || keys.iter().enumerate();
            let expected = items().sorted_by_key(|&(_, key)| key).collect_vec();
            prop_assert_eq!(items().shared_sorted_by_key(|&(_, key)| key).collect_vec(), expected);
        }
    }
}
