//! The generator: xoroshiro128++, with a stream of its own for each trial.

use std::fmt;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoroshiro128PlusPlus};

use super::{Dice, Die, Lanes};

/// A run's seed, from which each trial's dice are derived.
#[derive(Clone, Copy, Debug)]
pub struct Seed {
    pub number: u64,
    scrambled: u64,
}

impl Seed {
    /// Scrambles the number, so that neighbouring seeds share no trials.
    pub fn new(number: u64) -> Self {
        Self { number, scrambled: SplitMix64::seed_from_u64(number).next_u64() }
    }

    /// The dice of one trial, which depend on nothing else: not on the thread, nor on other trials.
    #[inline]
    pub fn trial(self, trial: u64) -> SeededDice {
        // Seeding takes two words from SplitMix64, whose state advances by this much a word. So the
        // trials start from successive pairs of one SplitMix64 sequence.
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(2);
        SeededDice(Xoroshiro128PlusPlus::seed_from_u64(
            self.scrambled.wrapping_add(trial.wrapping_mul(STRIDE)),
        ))
    }
}

/// The dice of one trial.
#[derive(Clone, Debug)]
pub struct SeededDice(Xoroshiro128PlusPlus);

impl SeededDice {
    /// A number from 0 to `count - 1`, by Lemire's multiply-and-shift without its rejection step. The bias
    /// is under `count` in 2^64.
    #[inline(always)]
    fn below(&mut self, count: u64) -> u64 {
        let word = self.0.next_u64();
        // WebAssembly has no 128-bit multiplication, and its counts always fit in 32 bits.
        if cfg!(target_arch = "wasm32") { scaled_by_halves(word, count) } else { scaled(word, count) }
    }
}

/// `word × count ÷ 2^64`, rounded down.
#[inline(always)]
fn scaled(word: u64, count: u64) -> u64 {
    ((u128::from(word) * u128::from(count)) >> 64) as u64
}

/// The same from two 64-bit products, for a `count` under 2^32.
#[inline(always)]
fn scaled_by_halves(word: u64, count: u64) -> u64 {
    ((word >> 32) * count + (((word & 0xffff_ffff) * count) >> 32)) >> 32
}

impl Dice for SeededDice {
    #[inline(always)]
    fn roll(&mut self, die: Die, _: fmt::Arguments) -> i32 {
        die.lowest + self.below(die.sides.into()) as i32
    }

    #[inline(always)]
    fn draw(&mut self, chits: usize, _: &dyn Fn(usize) -> String) -> usize {
        self.below(chits as u64) as usize
    }

    #[inline(always)]
    fn fraction(&mut self) -> f64 {
        // A float holds 53 bits. Converting a signed integer is faster than an unsigned one.
        (self.0.next_u64() >> 11).cast_signed() as f64 / (1u64 << 53) as f64
    }

    #[inline(always)]
    fn lanes(&mut self) -> Lanes {
        Lanes(self.0.next_u64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::D10;

    fn first_roll(seed: u64, trial: u64) -> usize {
        Seed::new(seed).trial(trial).roll(D10, format_args!("")) as usize
    }

    /// Fair dice exceed this one time in a thousand, with 99 degrees of freedom.
    const CRITICAL_VALUE: f64 = 149.0;

    /// Pearson's statistic for 100,000 pairs of d10.
    fn chi_squared(pair: impl Fn(u64) -> (usize, usize)) -> f64 {
        let mut counts = [[0.0f64; 10]; 10];
        (0..100_000).map(pair).for_each(|(a, b)| counts[a][b] += 1.0);
        counts.as_flattened().iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum()
    }

    #[test]
    fn a_word_scales_the_same_by_halves() {
        for count in [1, 3, 6, 10, 237, u32::MAX.into()] {
            // The words on either side of each step are where a lost carry would show.
            let steps = (0..count.min(300)).map(|step| ((u128::from(step) << 64) / u128::from(count)) as u64);
            for word in steps.flat_map(|word| [word.wrapping_sub(1), word, word + 1]) {
                assert_eq!(scaled_by_halves(word, count), scaled(word, count));
            }
        }
    }

    #[test]
    fn neighbouring_trials_and_seeds_are_independent() {
        assert!(chi_squared(|n| (first_roll(1, 2 * n), first_roll(1, 2 * n + 1))) < CRITICAL_VALUE);
        assert!(chi_squared(|n| (first_roll(1, n), first_roll(2, n))) < CRITICAL_VALUE);
    }

    #[test]
    fn lanes_are_fair_and_independent_of_one_another() {
        let digits = |trial: u64, place: usize| {
            fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
             let mut fractions = Seed::new(1).trial(trial).lanes().fractions(simd);
             [fractions.next(), fractions.next()][place / 4].map(|four| (10.0 * (four[place % 4] + 0.5)) as usize)
            })
        };
        assert!(chi_squared(|n| digits(n, 3).into()) < CRITICAL_VALUE);
        assert!(chi_squared(|n| (digits(n, 0)[0], digits(n, 1)[0])) < CRITICAL_VALUE);
        assert!(chi_squared(|n| (digits(n, 2)[1], digits(n, 6)[1])) < CRITICAL_VALUE);
    }

    #[test]
    fn successive_rolls_are_fair_and_independent() {
        let pair = |trial| {
            let mut dice = Seed::new(1).trial(trial);
            let mut roll = || dice.roll(D10, format_args!("")) as usize;
            (roll(), roll())
        };
        assert!(chi_squared(pair) < CRITICAL_VALUE);
    }
}
