//! The distribution of one whole number, and the arithmetic on it.

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

use super::budget::{Budget, MOST_RESULTS};

/// What is possible keeps at least this chance, where a float would underflow to 0.
pub const LEAST_CHANCE: f64 = 1e-300;

/// Chances are added up in an array if it has at most this many slots for each of them, or else in a map.
const SLOTS_PER_ENTRY: u64 = 16;
const MOST_SLOTS: u64 = 8_000_000;

/// How many chances are added in one operation, where their numbers are consecutive and where they are not.
const CONSECUTIVE_PER_OPERATION: u64 = 8;
const SCATTERED_PER_OPERATION: u64 = 3;
const COST_OF_A_MAP_ENTRY: u64 = 4;
const COST_OF_A_MIX: u64 = 30;

/// The possible numbers from the least up, and their chances, which may add up to less than 1.
#[derive(Clone, Default)]
pub struct Chances {
    numbers: Vec<i64>,
    chances: Vec<f64>,
}

/// Some chances, with `shift` added to each number and each chance multiplied by `weight`.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub of: &'a Chances,
    pub shift: i64,
    pub weight: f64,
}

impl Chances {
    pub fn certain(number: i64) -> Self {
        Self { numbers: vec![number], chances: vec![1.0] }
    }

    /// Adds up the chances of equal numbers, and leaves out those with none.
    pub fn from_entries(entries: impl Iterator<Item = (i64, f64)>) -> Self {
        let sorted = entries.filter(|&(_, chance)| chance > 0.0).sorted_by_key(|&(number, _)| number);
        let merged =
            sorted.coalesce(
                |one, next| if one.0 == next.0 { Ok((one.0, one.1 + next.1)) } else { Err((one, next)) },
            );
        let (numbers, chances) = merged.unzip();
        Self { numbers, chances }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn entries(&self) -> impl Iterator<Item = (i64, f64)> {
        self.numbers.iter().copied().zip(self.chances.iter().copied())
    }

    pub fn weighted(&self, weight: f64) -> Term<'_> {
        Term { of: self, shift: 0, weight }
    }

    fn is_consecutive(&self) -> bool {
        self.numbers[self.len() - 1] - self.numbers[0] == self.len() as i64 - 1
    }

    /// The chances of the sum of two independent numbers.
    pub fn convolve(&self, other: &Self, budget: &mut Budget) -> Option<Self> {
        let (long, short) = if self.len() >= other.len() { (self, other) } else { (other, self) };
        let terms = short.entries().map(|(shift, weight)| Term { of: long, shift, weight });
        Self::mix(&terms.collect_vec(), budget)
    }

    /// The chances of the sum of `count` such numbers. After each, the highest sums are cut off as far as
    /// their chance is `negligible`.
    pub fn repeated(&self, count: u32, negligible: f64, budget: &mut Budget) -> Option<Self> {
        if negligible == 0.0 {
            // Each number adds at least `len - 1` possible sums.
            let (len, count) = (self.len() as f64, f64::from(count));
            let additions = len * (len - 1.0) * count * (count - 1.0) / 2.0;
            budget.expect(additions as u64 / CONSECUTIVE_PER_OPERATION)?;
        }
        let mut sums = Self::certain(0);
        for left in (0..count).rev() {
            let spent_before = budget.spent();
            sums = sums.convolve(self, budget)?;
            sums.cut_highest(negligible);
            budget.expect_more_steps(left as usize, spent_before)?;
        }
        Some(sums)
    }

    fn cut_highest(&mut self, negligible: f64) {
        let mut cut = 0.0;
        while let Some(chance) = self.chances.pop_if(|chance| cut + *chance < negligible) {
            cut += chance;
            self.numbers.pop();
        }
    }

    /// Adds up the terms' chances of each number.
    pub fn mix(terms: &[Term], budget: &mut Budget) -> Option<Self> {
        budget.spend(COST_OF_A_MIX + terms.len() as u64)?;
        let terms = terms.iter().filter(|term| term.of.len() > 0);
        let least = terms.clone().map(|term| term.of.numbers[0] + term.shift).min();
        let most = terms.clone().map(|term| term.of.numbers[term.of.len() - 1] + term.shift).max();
        let Some((least, most)) = least.zip(most) else { return Some(Self::default()) };
        let slots = most.abs_diff(least) + 1;
        let entries: u64 = terms.clone().map(|term| term.of.len() as u64).sum();
        let mixed = if slots <= MOST_SLOTS.min(SLOTS_PER_ENTRY * entries) {
            Self::mix_in_array(terms, least, slots as usize, budget)?
        } else {
            budget.spend(COST_OF_A_MAP_ENTRY * entries)?;
            Self::mix_in_map(terms, budget)?
        };
        (mixed.len() <= MOST_RESULTS).then_some(mixed)
    }

    fn mix_in_array<'a>(
        terms: impl Iterator<Item = &'a Term<'a>> + Clone,
        least: i64,
        slots: usize,
        budget: &mut Budget,
    ) -> Option<Self> {
        let cost = |term: &Term| {
            let rate =
                if term.of.is_consecutive() { CONSECUTIVE_PER_OPERATION } else { SCATTERED_PER_OPERATION };
            term.of.len() as u64 / rate
        };
        budget.spend(terms.clone().map(cost).sum::<u64>() + slots as u64 / SCATTERED_PER_OPERATION)?;
        let mut sums = vec![0.0; slots];
        for &Term { of, shift, weight } in terms {
            let slot = |number: i64| (number + shift - least) as usize;
            if of.is_consecutive() {
                let pairs = sums[slot(of.numbers[0])..].iter_mut().zip(&of.chances);
                pairs.for_each(|(sum, &chance)| *sum += product(chance, weight));
            } else {
                of.entries().for_each(|(number, chance)| sums[slot(number)] += product(chance, weight));
            }
        }
        let mut numbers = Vec::with_capacity(slots);
        numbers.extend(sums.iter().positions(|&sum| sum > 0.0).map(|slot| least + slot as i64));
        numbers.shrink_to_fit();
        sums.retain(|&sum| sum > 0.0);
        sums.shrink_to_fit();
        Some(Self { numbers, chances: sums })
    }

    fn mix_in_map<'a>(terms: impl Iterator<Item = &'a Term<'a>>, budget: &mut Budget) -> Option<Self> {
        let mut sums = HashMap::new();
        for &Term { of, shift, weight } in terms {
            for (number, chance) in of.entries() {
                *sums.entry(number + shift).or_insert(0.0) += product(chance, weight);
            }
            if sums.len() > MOST_RESULTS {
                return None;
            }
        }
        // For sorting them.
        budget.spend(2 * COST_OF_A_MAP_ENTRY * sums.len() as u64)?;
        Some(Self::from_entries(sums.into_iter()))
    }
}

/// The chance of two independent things that are both possible.
#[inline(always)]
pub fn product(one: f64, other: f64) -> f64 {
    let both = one * other;
    if both > LEAST_CHANCE { both } else { LEAST_CHANCE }
}

/// Adds up many chances, a batch at a time, so that neither time nor memory grows with the square of them.
#[derive(Default)]
pub struct Accumulator {
    waiting: Vec<(Chances, f64)>,
    entries: usize,
}

impl Accumulator {
    pub fn add(&mut self, chances: Chances, weight: f64, budget: &mut Budget) -> Option<()> {
        self.entries += chances.len();
        self.waiting.push((chances, weight));
        if self.entries > 2 * MOST_RESULTS {
            let sum = std::mem::take(self).sum(budget)?;
            *self = Self { entries: sum.len(), waiting: vec![(sum, 1.0)] };
        }
        Some(())
    }

    pub fn sum(self, budget: &mut Budget) -> Option<Chances> {
        Chances::mix(
            &self.waiting.iter().map(|(chances, weight)| chances.weighted(*weight)).collect_vec(),
            budget,
        )
    }
}
