//! The standard distributions of counts, by exactly specified float operations only.

use std::ops::RangeInclusive;

use super::LEAST_CHANCE;

/// Each possible count, from the least up, with its chance.
type CountChances = Vec<(u32, f64)>;

/// How many of some `trials` succeed, where success and failure have these weights.
pub fn binomial(trials: u32, success: f64, failure: f64) -> CountChances {
    if success == 0.0 || failure == 0.0 {
        return vec![(if success == 0.0 { 0 } else { trials }, 1.0)];
    }
    from_ratios(0..=trials, |count| (f64::from(trials) - count) / (count + 1.0) * success / failure)
}

/// How many of the `wanted` cards are among those `dealt`, from a deck that also has some `others`.
pub fn hypergeometric(wanted: u32, others: u32, dealt: u32) -> CountChances {
    let possible = dealt.saturating_sub(others)..=dealt.min(wanted);
    let (wanted, others, dealt) = (f64::from(wanted), f64::from(others), f64::from(dealt));
    from_ratios(possible, |count| {
        (wanted - count) * (dealt - count) / ((count + 1.0) * (others - dealt + count + 1.0))
    })
}

/// How many successes, each with this `chance`, come before so many `failures`. It stops at `most`, or
/// where the greater counts have a `negligible` chance in all.
pub fn negative_binomial(failures: u32, chance: f64, most: u32, negligible: f64) -> CountChances {
    if failures == 0 || chance == 0.0 {
        return vec![(0, 1.0)];
    }
    let mut counts = from_ratios(0..=most, |count| (f64::from(failures) + count) / (count + 1.0) * chance);
    let mut cut = 0.0;
    while let Some((_, chance)) = counts.pop_if(|(_, chance)| cut + *chance < negligible) {
        cut += chance;
    }
    counts
}

/// The distribution in which `ratio(count)` is the chance of the next count over that of this one. The
/// ratio must never rise. Working outwards from the likeliest count avoids overflow.
fn from_ratios(counts: RangeInclusive<u32>, ratio: impl Fn(f64) -> f64) -> CountChances {
    let mut weights: CountChances = counts.map(|count| (count, 1.0)).collect();
    let last = weights.len() - 1;
    let likeliest = weights[..last].partition_point(|&(count, _)| ratio(count.into()) > 1.0);
    for place in likeliest..last {
        weights[place + 1].1 = LEAST_CHANCE.max(weights[place].1 * ratio(weights[place].0.into()));
    }
    for place in (0..likeliest).rev() {
        weights[place].1 = LEAST_CHANCE.max(weights[place + 1].1 / ratio(weights[place].0.into()));
    }
    let sum: f64 = weights.iter().map(|(_, weight)| weight).sum();
    weights.iter_mut().for_each(|(_, weight)| *weight /= sum);
    weights
}
