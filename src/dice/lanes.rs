//! Many fractions at once, for a step that treats a whole list alike.

/// Two fractions for every place of a list. Each is a hash of its place, so no place waits for
/// another, and a loop over them gives the same results with vector instructions as without.
#[derive(Clone, Copy, Debug)]
pub struct Lanes([u32; 2]);

impl Lanes {
    pub(super) fn new(word: u64) -> Self {
        Self([word as u32, (word >> 32) as u32])
    }

    /// Two independent numbers, each uniform between −½ and ½ and never at either end.
    #[inline(always)]
    pub fn at(self, place: u32) -> [f64; 2] {
        let step = place.wrapping_mul(0x9e37_79b9);
        let fraction =
            |key: u32| (f64::from(mix(key.wrapping_add(step)).cast_signed()) + 0.5) / 4_294_967_296.0;
        [fraction(self.0[0]), fraction(self.0[1])]
    }
}

/// The multipliers and shifts are those of Chris Wellons's "lowbias32".
#[inline(always)]
fn mix(word: u32) -> u32 {
    let word = (word ^ word >> 16).wrapping_mul(0x7feb_352d);
    let word = (word ^ word >> 15).wrapping_mul(0x846c_a68b);
    word ^ word >> 16
}
