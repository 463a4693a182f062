//! Sorts whole outcomes and merges the equal ones. A table does this to every trial of every case, so it must
//! be quick.

use itertools::Itertools;

/// Weighted outcomes in only these metrics: sorted, and each listed once with the sum of its weights.
///
/// Comparing outcomes is slow, so their values are packed into one number that sorts in the same order. The
/// values themselves are compared only for metrics that it has no room for.
pub fn merged<'a>(
    weighted: impl Iterator<Item = (&'a [i64], f64)>,
    metrics: &[usize],
) -> Vec<(Vec<i64>, f64)> {
    let weighted = weighted.collect_vec();
    let mut ends = vec![(i64::MAX, i64::MIN); metrics.len()];
    for (outcome, _) in &weighted {
        for ((least, most), &metric) in ends.iter_mut().zip(metrics) {
            (*least, *most) = (outcome[metric].min(*least), outcome[metric].max(*most));
        }
    }
    // Each packed metric, with its least value and its number of bits.
    let (mut packed, mut free_bits) = (Vec::new(), u64::BITS - 1);
    for (&metric, (least, most)) in metrics.iter().zip(ends) {
        let bits = u64::BITS - most.abs_diff(least).leading_zeros();
        let Some(left) = free_bits.checked_sub(bits) else { break };
        free_bits = left;
        packed.push((metric, least, bits));
    }
    let key = |outcome: &[i64]| {
        packed
            .iter()
            .fold(0, |key: u64, &(metric, least, bits)| key << bits | outcome[metric].abs_diff(least))
    };
    let unpacked =
        |index: usize| metrics[packed.len()..].iter().map(|&metric| weighted[index].0[metric]).collect_vec();

    let mut order =
        weighted.iter().enumerate().map(|(index, (outcome, _))| (key(outcome), index)).collect_vec();
    order.sort_unstable_by_key(|&(key, _)| key);
    let mut outcomes: Vec<(Vec<i64>, f64)> = Vec::new();
    for with_one_key in order.chunk_by_mut(|(a, _), (b, _)| a == b) {
        let is_all_packed = packed.len() == metrics.len();
        if !is_all_packed {
            with_one_key.sort_by_cached_key(|&(_, index)| unpacked(index));
        }
        for equal in with_one_key.chunk_by(|&(_, a), &(_, b)| is_all_packed || unpacked(a) == unpacked(b)) {
            let (outcome, _) = weighted[equal[0].1];
            let weight = equal.iter().map(|&(_, index)| weighted[index].1).sum();
            outcomes.push((metrics.iter().map(|&metric| outcome[metric]).collect(), weight));
        }
    }
    outcomes
}

/// The same, with chances that add up to 1. Counts are added before they are divided, so their order makes no
/// difference.
pub fn joint_distribution<'a>(
    weighted: impl Iterator<Item = (&'a [i64], f64)>,
    metrics: &[usize],
) -> Vec<(Vec<i64>, f64)> {
    let mut outcomes = merged(weighted, metrics);
    let total: f64 = outcomes.iter().map(|(_, weight)| weight).sum();
    for (_, weight) in &mut outcomes {
        *weight /= total;
    }
    outcomes
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn it_agrees_with_a_sorted_map_however_wide_the_values(
            outcomes in prop::collection::vec(
                prop::collection::vec(prop::sample::select(vec![i64::MIN, -3, 0, 0, 0, 1, 1, 1, 1 << 40]), 3),
                0..12,
            ),
        ) {
            let mut expected = BTreeMap::new();
            for outcome in &outcomes {
                *expected.entry(vec![outcome[2], outcome[0]]).or_insert(0.0) += 1.0;
            }
            let found = merged(outcomes.iter().map(|outcome| (&outcome[..], 1.0)), &[2, 0]);
            prop_assert_eq!(found, expected.into_iter().collect_vec());
        }
    }
}
