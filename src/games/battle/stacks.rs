//! The arithmetic over a side's stacks. A stack is one regiment's units of one kind.
//!
//! Stacks go four abreast, and every sum is taken in one fixed order. So the vector instructions,
//! which are chosen at run time, never change a result.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x4};

use super::terms::BySide;
use crate::dice::Lanes;

const WIDTH: usize = 4;

/// A number for each stack. Counts are whole, and exact up to 2^53.
#[derive(Clone, Debug, Default)]
pub struct Stacks(Vec<[f64; WIDTH]>);

impl FromIterator<f64> for Stacks {
    fn from_iter<I: IntoIterator<Item = f64>>(numbers: I) -> Self {
        let mut numbers = numbers.into_iter();
        let mut fours = Vec::with_capacity(numbers.size_hint().0.div_ceil(WIDTH));
        while let Some(first) = numbers.next() {
            fours.push(std::array::from_fn(
                |lane| if lane == 0 { first } else { numbers.next().unwrap_or(0.0) },
            ));
        }
        Self(fours)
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

    pub fn sum(&self) -> f64 {
        total(
            self.0
                .iter()
                .fold([0.0; WIDTH], |sums, four| std::array::from_fn(|lane| sums[lane] + four[lane])),
        )
    }

    /// Takes over some of the `other`'s numbers, growing to its length.
    pub fn copy(&mut self, other: &Self, stacks: std::ops::Range<usize>) {
        self.0.resize(other.0.len(), [0.0; WIDTH]);
        self.0.as_flattened_mut()[stacks.clone()].copy_from_slice(&other.all()[stacks]);
    }

    /// The sum of each number times its weight.
    #[inline(always)]
    fn weigh<S: Simd>(&self, simd: S, weights: &Self) -> f64 {
        let mut sums = f64x4::splat(simd, 0.0);
        for (&counts, &weights) in self.0.iter().zip(&weights.0) {
            sums += f64x4::simd_from(simd, counts) * f64x4::simd_from(simd, weights);
        }
        total(sums.into())
    }
}

/// What one side suffers in an iteration.
pub struct Toll<'a> {
    pub survivors: &'a mut Stacks,
    pub entered: &'a Stacks,
    /// Of the counts that they entered with.
    pub share: f64,
    pub lanes: Lanes,
}

impl Toll<'_> {
    #[inline(always)]
    fn take<S: Simd>(self, simd: S, spread: f64) -> f64 {
        // At this size a float has no fraction, so adding it rounds to the nearest.
        const WHOLE: f64 = (3u64 << 51) as f64;
        let (mut fractions, mut left) = (self.lanes.fractions(simd), f64x4::splat(simd, 0.0));
        for (survivors, &entered) in self.survivors.0.iter_mut().zip(&self.entered.0) {
            let [luck, rounding] = fractions.next();
            let due = f64x4::simd_from(simd, entered) * (luck * (self.share * spread) + self.share);
            // This is the whole part of what is due, and one more with the chance of the rest.
            let dead = (due + rounding + WHOLE) - WHOLE;
            let alive = f64x4::simd_from(simd, *survivors) - dead;
            // WebAssembly's `max` is slow, for the sake of NaN.
            let alive = alive.simd_gt(0.0).select(alive, f64x4::splat(simd, 0.0));
            *survivors = alive.into();
            left += alive;
        }
        total(left.into())
    }
}

/// The arithmetic of an iteration, for both sides.
pub trait Arithmetic: Copy {
    /// The sum of each side's counts times their weights.
    fn weigh(self, sides: BySide<(&Stacks, &Stacks)>) -> BySide<f64>;

    /// Takes each side's dead from its survivors, and gives how many are left.
    fn take(self, tolls: BySide<Toll>, spread: f64) -> BySide<f64>;
}

/// Instructions that `dispatch!` has already turned on, so that nothing stands between them and the rules.
#[derive(Clone, Copy)]
pub struct Enabled<S>(pub S);

impl<S: Simd> Arithmetic for Enabled<S> {
    #[inline(always)]
    fn weigh(self, BySide { attackers, defenders }: BySide<(&Stacks, &Stacks)>) -> BySide<f64> {
        BySide::new(attackers.0.weigh(self.0, attackers.1), defenders.0.weigh(self.0, defenders.1))
    }

    #[inline(always)]
    fn take(self, tolls: BySide<Toll>, spread: f64) -> BySide<f64> {
        BySide::new(tolls.attackers.take(self.0, spread), tolls.defenders.take(self.0, spread))
    }
}

/// The vector instructions in use, turned on for each sum.
#[derive(Clone, Copy)]
pub struct Vectors(pub Level);

impl Vectors {
    pub fn widest() -> Self {
        Self(Level::new())
    }
}

impl Arithmetic for Vectors {
    #[inline(always)]
    fn weigh(self, sides: BySide<(&Stacks, &Stacks)>) -> BySide<f64> {
        dispatch!(self.0, simd => Enabled(simd).weigh(sides))
    }

    #[inline(always)]
    fn take(self, tolls: BySide<Toll>, spread: f64) -> BySide<f64> {
        dispatch!(self.0, simd => Enabled(simd).take(tolls, spread))
    }
}
