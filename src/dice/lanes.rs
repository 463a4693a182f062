//! Random numbers for a whole list at once, made with vector (SIMD) instructions.
//!
//! This is a counter-based generator: each number is a hash of one random key and its position in the
//! list. So no number depends on the one before, and vectors of any width give the same numbers.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, u32x8, u64x4};

/// A random key, which gives two fractions for every position in a list.
#[derive(Clone, Copy, Debug)]
pub struct Lanes(pub(super) u64);

/// Yields the fractions, four positions at a time. It holds two counters for each of the four.
pub struct Fractions<S: Simd>(u32x8<S>);

/// What a counter grows by from one position to the next: 2^32 over the golden ratio, which spreads
/// the counters evenly.
const STEP: u32 = 0x9e37_79b9;

impl Lanes {
    #[inline(always)]
    pub fn fractions<S: Simd>(self, simd: S) -> Fractions<S> {
        let offsets = const {
            let (second, third) = (STEP.wrapping_mul(2), STEP.wrapping_mul(3));
            [0, 0, STEP, STEP, second, second, third, third]
        };
        Fractions(u64x4::splat(simd, self.0).bitcast::<u32x8<S>>() + u32x8::simd_from(simd, offsets))
    }
}

impl<S: Simd> Fractions<S> {
    /// For each of the next four positions, two independent numbers that are uniform from −½ to ½.
    #[inline(always)]
    pub fn next(&mut self) -> [f64x4<S>; 2] {
        // The multipliers and shifts are those of Chris Wellons's "lowbias32".
        let words = (self.0 ^ self.0 >> 16) * 0x7feb_352d;
        let words = (words ^ words >> 15) * 0x846c_a68b;
        let pairs: u64x4<S> = (words ^ words >> 16).bitcast();
        self.0 += STEP.wrapping_mul(4);

        // The low 32 bits of this float stand for 2^-32 to ½. So filling them with a random word adds a
        // fraction from 0 to 1, with no conversion from integer to float.
        const BASE: f64 = (1 << 20) as f64;
        let high = pairs >> 32 | BASE.to_bits();
        let low = pairs & 0xffff_ffff | BASE.to_bits();
        [high.bitcast::<f64x4<S>>() - (BASE + 0.5), low.bitcast::<f64x4<S>>() - (BASE + 0.5)]
    }
}
