//! The arithmetic over a side's stacks. A stack is one regiment's units of one kind.
//!
//! Stacks go four abreast, and every sum is taken in one fixed order. The compiler can then use
//! vector instructions of any width without changing a result.

use crate::dice::Lanes;

const WIDTH: usize = 4;

/// A number for each stack. Counts are whole, and exact up to 2^53.
#[derive(Clone, Debug, Default)]
pub struct Stacks(Vec<[f64; WIDTH]>);

impl FromIterator<f64> for Stacks {
    fn from_iter<I: IntoIterator<Item = f64>>(numbers: I) -> Self {
        let mut numbers = Vec::from_iter(numbers);
        numbers.resize(numbers.len().next_multiple_of(WIDTH), 0.0);
        Self(numbers.as_chunks().0.to_vec())
    }
}

#[inline(always)]
fn total([a, b, c, d]: [f64; WIDTH]) -> f64 {
    (a + c) + (b + d)
}

impl Stacks {
    /// The numbers, and then up to three zeroes.
    pub fn all(&self) -> &[f64] {
        self.0.as_flattened()
    }

    /// Takes over some of the `other`'s numbers, growing to its length.
    pub fn copy(&mut self, other: &Self, stacks: std::ops::Range<usize>) {
        self.0.resize(other.0.len(), [0.0; WIDTH]);
        self.0.as_flattened_mut()[stacks.clone()].copy_from_slice(&other.all()[stacks]);
    }

    /// The sum of each number times its weight.
    #[inline(always)]
    pub fn weigh(&self, weights: &Self) -> f64 {
        let mut sums = [0.0; WIDTH];
        for (counts, weights) in self.0.iter().zip(&weights.0) {
            for lane in 0..WIDTH {
                sums[lane] += counts[lane] * weights[lane];
            }
        }
        total(sums)
    }

    /// Takes a `share` of the counts that they `entered` with from these survivors, and gives how
    /// many are left.
    #[inline(always)]
    pub fn suffer(&mut self, entered: &Self, share: f64, spread: f64, lanes: Lanes) -> f64 {
        let (mut left, mut first) = ([0.0; WIDTH], 0);
        for (survivors, entered) in self.0.iter_mut().zip(&entered.0) {
            for lane in 0..WIDTH {
                let [luck, rounding] = lanes.at(first + lane as u32);
                let dead = dead(entered[lane] * share * (1.0 + spread * luck), rounding);
                survivors[lane] = if dead < survivors[lane] { survivors[lane] - dead } else { 0.0 };
                left[lane] += survivors[lane];
            }
            first += WIDTH as u32;
        }
        total(left)
    }
}

/// The whole part of `due`, and one more with the chance of the rest. `rounding` is uniform about 0.
#[inline(always)]
fn dead(due: f64, rounding: f64) -> f64 {
    // At this size a float has no fraction, so adding it rounds. `round` would be a library call.
    const WHOLE: f64 = (3u64 << 51) as f64;
    (due + rounding + WHOLE) - WHOLE
}
