//! Many fractions at once, for a step that treats a whole list alike.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, u32x8, u64x4};

/// The key to two fractions for every place of a list. Each is a hash of its place, so none waits
/// for another, and they are the same with vector instructions of any width.
#[derive(Clone, Copy, Debug)]
pub struct Lanes(pub(super) u64);

/// The fractions, four places at a time.
pub struct Fractions<S: Simd>(u32x8<S>);

const STEP: u32 = 0x9e37_79b9;

impl Lanes {
    #[inline(always)]
    pub fn fractions<S: Simd>(self, simd: S) -> Fractions<S> {
        let places = const {
            let (second, third) = (STEP.wrapping_mul(2), STEP.wrapping_mul(3));
            [0, 0, STEP, STEP, second, second, third, third]
        };
        Fractions(u64x4::splat(simd, self.0).bitcast::<u32x8<S>>() + u32x8::simd_from(simd, places))
    }
}

impl<S: Simd> Fractions<S> {
    /// For each of the next four places, two independent numbers that are uniform from −½ to ½.
    #[inline(always)]
    pub fn next(&mut self) -> [f64x4<S>; 2] {
        // The multipliers and shifts are those of Chris Wellons's "lowbias32".
        let words = (self.0 ^ self.0 >> 16) * 0x7feb_352d;
        let words = (words ^ words >> 15) * 0x846c_a68b;
        let pairs: u64x4<S> = (words ^ words >> 16).bitcast();
        self.0 += STEP.wrapping_mul(4);

        // In a float of this size, the low 32 bits are the fraction.
        const WHOLE: f64 = (1 << 20) as f64;
        let (high, low) = (pairs >> 32 | WHOLE.to_bits(), pairs & 0xffff_ffff | WHOLE.to_bits());
        [high.bitcast::<f64x4<S>>() - (WHOLE + 0.5), low.bitcast::<f64x4<S>>() - (WHOLE + 0.5)]
    }
}
