//! The exact odds of a pool, worked out without listing every fall of its dice.

mod budget;
mod chances;
mod counting;
mod lists;
mod mixture;
mod ranking;
mod sums;

use itertools::Itertools;

pub(super) use budget::Budget;
pub use budget::MOST_RESULTS;
pub use chances::LEAST_CHANCE;
pub(super) use counting::hypergeometric;

use self::lists::MergedLists;
use super::{FaceSet, Group, Part, Pool, Reading};
use crate::input::Result;

/// Explosions are cut where all that is left out has less than this chance.
const NEGLIGIBLE_CHANCE: f64 = 1e-16;

/// The odds of a throw or a deal.
#[derive(Clone, Debug)]
pub struct PoolOdds {
    /// Every result that can come up, once, with a chance above 0.
    pub results: Results,
    /// Whether the longest chains of explosions are left out.
    pub is_truncated: bool,
    /// The work that it took, in operations of about 5 ns.
    pub operations: u64,
}

type Results = Vec<(Vec<i64>, f64)>;

/// A number for each side of each group.
type Score<'a> = &'a dyn Fn(&Group, usize) -> i64;

impl Pool {
    /// The chance of each result of [`Self::throw`], or `None` if that takes over `most_operations` or there
    /// are too many results.
    pub(crate) fn odds(&self, reading: &Reading, most_operations: u64) -> Result<Option<PoolOdds>> {
        self.check_reading(reading)?;
        let mut budget = Budget::new(most_operations);
        let results = match reading {
            Reading::Total => self.sum_odds(&|group, side| group.die.number(side), &mut budget),
            Reading::Hits => self.sum_odds(&Group::hits_on, &mut budget),
            Reading::Faces => lists::of_pool(self, self.negligible_chance(), &mut budget),
            Reading::Counts(sets) => self.count_odds(sets, &mut budget),
        };
        Ok(results.map(|results| PoolOdds {
            results,
            is_truncated: self.groups().any(Group::is_cut),
            operations: budget.spent(),
        }))
    }

    /// About how many dice a throw rolls, with those that are rolled again or added.
    pub(crate) fn mean_rolls(&self) -> u64 {
        let of_group = |group: &Group| {
            let sides = group.die.sides();
            let standing = sides.clone().filter(|&side| !group.rerolls_on(side)).count();
            let repeats = group.reroll.as_ref().is_some_and(|reroll| reroll.repeats);
            let until_it_stands = if repeats { sides.len() as f64 / standing as f64 } else { 1.0 };
            let added = 1.0 / (1.0 - group.chance_of_another_explosion()) - 1.0;
            f64::from(group.count) * (until_it_stands + added)
        };
        self.groups().map(of_group).sum::<f64>() as u64
    }

    /// What one cut may lose. There are at most two for each die.
    fn negligible_chance(&self) -> f64 {
        NEGLIGIBLE_CHANCE / f64::from(2 * self.count().max(1))
    }

    fn sum_odds(&self, score: Score, budget: &mut Budget) -> Option<Results> {
        let sums = sums::of_pool(self, score, self.negligible_chance(), budget)?;
        budget.spend_on_results(sums.len(), 1)?;
        Some(sums.entries().map(|(sum, chance)| (vec![sum + self.modifier], chance)).collect())
    }

    /// The counts are the digits of one number, in a mixed radix, so they add up as a single score does.
    fn count_odds(&self, sets: &[FaceSet], budget: &mut Budget) -> Option<Results> {
        let sides: usize = self.groups().map(|group| group.die.sides().len()).sum();
        budget.spend(2 * sides as u64 * sets.len() as u64)?;
        let radices =
            self.greatest_counts(sets, budget)?.into_iter().map(|most| most.saturating_add(1)).collect_vec();
        if radices.iter().try_fold(2_i64, |product, &radix| product.checked_mul(radix)).is_none() {
            return self.count_odds_from_lists(sets, budget);
        }
        let score = |group: &Group, side| {
            sets.iter()
                .zip(&radices)
                .fold(0, |number, (set, radix)| number * radix + group.die.count_on(side, set))
        };
        let sums = sums::of_pool(self, &score, self.negligible_chance(), budget)?;
        budget.spend_on_results(sums.len(), sets.len())?;
        let digits = |mut number: i64| {
            let mut counts = vec![0; sets.len()];
            for (count, radix) in counts.iter_mut().zip(&radices).rev() {
                (number, *count) = (number / radix, number % radix);
            }
            counts
        };
        Some(sums.entries().map(|(number, chance)| (digits(number), chance)).collect())
    }

    /// For each set, a count that no result goes over.
    fn greatest_counts(&self, sets: &[FaceSet], budget: &mut Budget) -> Option<Vec<i64>> {
        let mut counts = vec![0_i64; sets.len()];
        for group in self.groups() {
            let added =
                group.explosion.as_ref().map_or(0, |_| 1 + group.longest_chain(self.negligible_chance()));
            budget.spend(added.into())?;
            let dice = i64::from(group.count) * i64::from(1 + added);
            for (count, set) in counts.iter_mut().zip(sets) {
                let on_a_die = group.die.sides().map(|side| group.die.count_on(side, set)).max().unwrap_or(0);
                *count = count.saturating_add(dice.saturating_mul(on_a_die));
            }
        }
        Some(counts)
    }

    /// For more sets than fit in one number, such as one for each face of a d100.
    fn count_odds_from_lists(&self, sets: &[FaceSet], budget: &mut Budget) -> Option<Results> {
        let value = self.face_values();
        let mut side_of_value = foldhash::HashMap::default();
        for group in self.groups() {
            side_of_value.extend(group.die.sides().map(|side| (value(group, side), (&group.die, side))));
        }
        let mut merged = MergedLists::default();
        for (faces, chance) in lists::of_pool(self, self.negligible_chance(), budget)? {
            budget.spend(faces.len() as u64 * sets.len() as u64)?;
            let sides = faces.iter().map(|face| side_of_value[face]).collect_vec();
            let count = |set| sides.iter().map(|(die, side)| die.count_on(*side, set)).sum();
            merged.add(sets.iter().map(count).collect(), chance, budget)?;
        }
        Some(merged.into_results())
    }
}

impl Group {
    /// Whether its explosions can go on without end, so that its odds must leave some out.
    fn is_cut(&self) -> bool {
        self.count > 0 && self.chance_of_another_explosion() > 0.0
    }
}

/// The score of each side of each of a part's groups.
fn by_side(part: &Part, score: Score, budget: &mut Budget) -> Option<Vec<Vec<i64>>> {
    let sides: usize = part.groups.iter().map(|group| group.die.sides().len()).sum();
    (sides <= MOST_RESULTS).then_some(())?;
    budget.spend(2 * sides as u64)?;
    Some(part.groups.iter().map(|group| group.die.sides().map(|side| score(group, side)).collect()).collect())
}
