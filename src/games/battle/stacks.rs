//! The arithmetic over a side's stacks. A stack is one regiment's units of one kind.
//!
//! Stacks are processed four at a time with vector (SIMD) instructions, and every sum is taken in one
//! fixed order. So a result never depends on which instructions the processor has.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x4};

use super::terms::BySide;
use crate::dice::Lanes;

/// The stacks in one vector.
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

/// Adds up a vector, always in this order.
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
        let add =
            |sums: [f64; WIDTH], four: &[f64; WIDTH]| std::array::from_fn(|lane| sums[lane] + four[lane]);
        total(self.0.iter().fold([0.0; WIDTH], add))
    }

    /// Copies the numbers of these `stacks` from `other`, first growing to its length.
    pub fn copy(&mut self, other: &Self, stacks: std::ops::Range<usize>) {
        self.0.resize(other.0.len(), [0.0; WIDTH]);
        self.0.as_flattened_mut()[stacks.clone()].copy_from_slice(&other.all()[stacks]);
    }

    /// Takes away exactly `count` in all, from each stack in proportion to its size. `count` is whole, and no
    /// more than the sum.
    pub fn remove_in_proportion(&mut self, count: f64) {
        // Each stack takes its part of what is left to take, so rounding errors do not add up.
        let (mut left_to_take, mut left_to_visit) = (count, self.sum());
        for stack in self.0.as_flattened_mut().iter_mut().filter(|stack| **stack > 0.0) {
            let taken = (left_to_take * (*stack / left_to_visit)).round().min(*stack);
            left_to_take -= taken;
            left_to_visit -= *stack;
            *stack -= taken;
        }
    }

    /// The sum of each number times its weight.
    #[inline(always)]
    fn weighted_sum<S: Simd>(&self, simd: S, weights: &Self) -> f64 {
        let mut sums = f64x4::splat(simd, 0.0);
        for (&counts, &weights) in self.0.iter().zip(&weights.0) {
            sums += f64x4::simd_from(simd, counts) * f64x4::simd_from(simd, weights);
        }
        total(sums.into())
    }
}

/// The losses that one side is to take in an iteration.
pub struct SideLosses<'a> {
    pub survivors: &'a mut Stacks,
    pub entered: &'a Stacks,
    /// The share of `entered` that each stack loses, on average.
    pub share: f64,
    pub lanes: Lanes,
}

impl SideLosses<'_> {
    /// Returns the heads that are left. Each stack's share varies at random, over a range of `spread`
    /// times the mean.
    #[inline(always)]
    fn apply_losses<S: Simd>(self, simd: S, spread: f64) -> f64 {
        // A float of this size has no fraction, so adding it and taking it away rounds to the nearest.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        let mut fractions = self.lanes.fractions(simd);
        let mut left = f64x4::splat(simd, 0.0);
        for (survivors, &entered) in self.survivors.0.iter_mut().zip(&self.entered.0) {
            let [variation, rounding] = fractions.next();
            let expected = f64x4::simd_from(simd, entered) * (variation * (self.share * spread) + self.share);
            // Stochastic rounding: 2.3 becomes 3 with a chance of 0.3, and otherwise 2.
            let dead = (expected + rounding + ROUNDER) - ROUNDER;
            let alive = f64x4::simd_from(simd, *survivors) - dead;
            // This is `max(0)`, which is slow in WebAssembly because of its rules for NaN.
            let alive = alive.simd_gt(0.0).select(alive, f64x4::splat(simd, 0.0));
            *survivors = alive.into();
            left += alive;
        }
        total(left.into())
    }
}

/// The arithmetic of an iteration, for both sides.
pub trait StackArithmetic: Copy {
    /// The sum of each side's counts times their weights.
    fn weighted_sum(self, sides: BySide<(&Stacks, &Stacks)>) -> BySide<f64>;

    /// Takes each side's dead from its survivors, and returns how many are left.
    fn apply_losses(self, losses: BySide<SideLosses>, spread: f64) -> BySide<f64>;
}

/// Arithmetic for code that is already inside `dispatch!`. It is inlined into the rules, with no check of
/// which instructions to use.
#[derive(Clone, Copy)]
pub struct StaticSimd<S>(pub S);

impl<S: Simd> StackArithmetic for StaticSimd<S> {
    #[inline(always)]
    fn weighted_sum(self, BySide { attackers, defenders }: BySide<(&Stacks, &Stacks)>) -> BySide<f64> {
        let (attackers, attackers_weights) = attackers;
        let (defenders, defenders_weights) = defenders;
        BySide::new(
            attackers.weighted_sum(self.0, attackers_weights),
            defenders.weighted_sum(self.0, defenders_weights),
        )
    }

    #[inline(always)]
    fn apply_losses(self, losses: BySide<SideLosses>, spread: f64) -> BySide<f64> {
        BySide::new(
            losses.attackers.apply_losses(self.0, spread),
            losses.defenders.apply_losses(self.0, spread),
        )
    }
}

/// Arithmetic that can be called from anywhere. Each call dispatches to the instructions of this level.
#[derive(Clone, Copy)]
pub struct DynamicSimd(pub Level);

impl DynamicSimd {
    pub fn widest() -> Self {
        Self(Level::new())
    }
}

impl StackArithmetic for DynamicSimd {
    #[inline(always)]
    fn weighted_sum(self, sides: BySide<(&Stacks, &Stacks)>) -> BySide<f64> {
        dispatch!(self.0, simd => StaticSimd(simd).weighted_sum(sides))
    }

    #[inline(always)]
    fn apply_losses(self, losses: BySide<SideLosses>, spread: f64) -> BySide<f64> {
        dispatch!(self.0, simd => StaticSimd(simd).apply_losses(losses, spread))
    }
}
