//! Rewrites dice that are re-rolled or explode as a mixture: several cases, each with its chance, in which
//! the dice are independent, fixed in number, and only loaded.

use std::rc::Rc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::budget::Budget;
use super::chances::product;
use super::counting::{binomial, negative_binomial};
use crate::dice::pool::{Group, Part};
use crate::sorting::SharedSort;

/// Bounds the memory of a mixture.
const MOST_BATCHES: usize = 1_000_000;
const COST_OF_A_BATCH: u64 = 20;

/// Like dice that are independent.
#[derive(Clone)]
pub struct Batch {
    /// The index of their group in its part.
    pub group: usize,
    pub count: u32,
    /// The chance of each side.
    pub sides: Rc<[f64]>,
}

/// Each case has its batches in the order of their groups.
pub type Mixture = Vec<(Vec<Batch>, f64)>;

/// The chance of each side, given that it is one of those `allowed`, and the chance of that.
pub fn given(sides: &[f64], allowed: impl Fn(usize) -> bool) -> (Rc<[f64]>, f64) {
    let kept = |(side, &chance): (usize, &f64)| if allowed(side) { chance } else { 0.0 };
    let sum: f64 = sides.iter().enumerate().map(kept).sum();
    (sides.iter().enumerate().map(|side| if sum > 0.0 { kept(side) / sum } else { 0.0 }).collect(), sum)
}

impl Group {
    pub(super) fn fair_sides(&self) -> Rc<[f64]> {
        let sides = self.die.sides();
        vec![1.0 / sides.len() as f64; sides.len()].into()
    }

    /// The chance of each side after re-rolls that have no shared limit.
    fn sides_after_rerolls(&self) -> Rc<[f64]> {
        let fair = self.fair_sides();
        let Some(reroll) = &self.reroll else { return fair };
        if reroll.repeats {
            return given(&fair, |side| !self.rerolls_on(side)).0;
        }
        let (_, rerolled) = given(&fair, |side| self.rerolls_on(side));
        let stands = |side| f64::from(u8::from(!self.rerolls_on(side)));
        self.die.sides().map(|side| fair[side] * (stands(side) + rerolled)).collect()
    }

    /// The chance that an added die explodes in its turn.
    pub(super) fn chance_of_another_explosion(&self) -> f64 {
        match &self.explosion {
            Some(explosion) if explosion.repeats => {
                given(&self.fair_sides(), |side| self.explodes_on(side)).1
            }
            _ => 0.0,
        }
    }

    /// How many added dice in a row can explode, before more have a `negligible` chance.
    pub(super) fn longest_chain(&self, negligible: f64) -> u32 {
        let again = self.chance_of_another_explosion();
        let longer = std::iter::successors(Some(again), |chance| Some(chance * again));
        longer.take_while(|&chance| chance >= negligible).count() as u32
    }
}

/// Builds a mixture within its limits.
#[derive(Default)]
struct Cases {
    mixture: Mixture,
    batches: usize,
}

impl Cases {
    fn push(&mut self, mut batches: Vec<Batch>, chance: f64, budget: &mut Budget) -> Option<()> {
        budget.spend(COST_OF_A_BATCH * (batches.len() as u64 + 1))?;
        batches.retain(|batch| batch.count > 0);
        self.batches += batches.len() + 1;
        self.mixture.push((batches, chance));
        (self.batches <= MOST_BATCHES).then_some(())
    }
}

/// A part's dice after their re-rolls. `are_alike` says whether two sides of a group read the same.
pub fn after_rerolls(
    part: &Part,
    are_alike: impl Fn(usize, usize, usize) -> bool,
    budget: &mut Budget,
) -> Option<Mixture> {
    match part.most_rerolls {
        Some(most) if most < part.count() => after_limited_rerolls(part, most, are_alike, budget),
        _ => {
            let batch = |(index, group): (usize, &Group)| Batch {
                group: index,
                count: group.count,
                sides: group.sides_after_rerolls(),
            };
            let mut cases = Cases::default();
            cases.push(part.groups.iter().enumerate().map(batch).collect(), 1.0, budget)?;
            Some(cases.mixture)
        }
    }
}

/// The sides that may be re-rolled, with their group, in order of priority. Neighbours that are alike
/// are taken together.
fn reroll_classes(part: &Part, are_alike: impl Fn(usize, usize, usize) -> bool) -> Vec<(usize, Vec<usize>)> {
    let priority = part.reroll_priority();
    let mut sides = Vec::new();
    for (index, group) in part.groups.iter().enumerate() {
        sides.extend(group.die.sides().filter(|&side| group.rerolls_on(side)).map(|side| (index, side)));
    }
    sides.shared_sort_by_key(|&(group, side)| priority(group, side));
    let mut classes: Vec<(usize, Vec<usize>)> = Vec::new();
    for (group, side) in sides {
        match classes.last_mut() {
            Some((last, alike)) if *last == group && are_alike(group, alike[0], side) => alike.push(side),
            _ => classes.push((group, vec![side])),
        }
    }
    classes
}

/// Goes through the sides in order of priority. Of the dice that show none of the earlier sides, a binomial
/// number show this one. A case is complete when the re-rolls run out, or the sides do.
fn after_limited_rerolls(
    part: &Part,
    most: u32,
    are_alike: impl Fn(usize, usize, usize) -> bool,
    budget: &mut Budget,
) -> Option<Mixture> {
    let fair = part.groups.iter().map(Group::fair_sides).collect_vec();
    // For each group, the chances of a die that shows none of the sides so far.
    let mut unseen = fair.clone();
    let batches_of =
        |rerolled: &[u32], left: &[u32], unseen: &[Rc<[f64]>]| {
            let of_group =
                |group: usize| {
                    [(rerolled[group], &fair[group]), (left[group], &unseen[group])]
                        .map(|(count, sides)| Batch { group, count, sides: sides.clone() })
                };
            (0..fair.len()).flat_map(of_group).collect_vec()
        };
    let left_after = |rerolled: &[u32]| {
        part.groups.iter().zip(rerolled).map(|(group, gone)| group.count - gone).collect_vec()
    };

    let mut cases = Cases::default();
    // By how many dice of each group have been re-rolled.
    let mut open = IndexMap::from([(vec![0; fair.len()], 1.0)]);
    for (group, class) in reroll_classes(part, are_alike) {
        budget.spend(unseen[group].len() as u64 * (2 + class.len() as u64 / 8))?;
        let (in_class, inside) = given(&unseen[group], |side| class.contains(&side));
        let (not_in_class, outside) = given(&unseen[group], |side| !class.contains(&side));
        unseen[group] = not_in_class;
        for (before, chance) in std::mem::take(&mut open) {
            let allowance = most - before.iter().sum::<u32>();
            for (showing, share) in binomial(part.groups[group].count - before[group], inside, outside) {
                let mut rerolled = before.clone();
                rerolled[group] += showing.min(allowance);
                if showing < allowance {
                    budget.spend(COST_OF_A_BATCH + rerolled.len() as u64)?;
                    *open.entry(rerolled).or_insert(0.0) += product(chance, share);
                    continue;
                }
                let standing = Batch { group, count: showing - allowance, sides: in_class.clone() };
                let mut left = left_after(&rerolled);
                left[group] -= standing.count;
                let mut batches = batches_of(&rerolled, &left, &unseen);
                batches.insert(2 * group, standing);
                cases.push(batches, product(chance, share), budget)?;
            }
            (open.len() * fair.len() <= MOST_BATCHES).then_some(())?;
        }
    }
    for (rerolled, chance) in open {
        cases.push(batches_of(&rerolled, &left_after(&rerolled), &unseen), chance, budget)?;
    }
    Some(cases.mixture)
}

/// The dice of a mixture, and those that their explosions add. Each die's chain of explosions is cut where
/// the rest has a `negligible` chance.
pub fn after_explosions(
    part: &Part,
    mixture: Mixture,
    negligible: f64,
    budget: &mut Budget,
) -> Option<Mixture> {
    if part.groups.iter().all(|group| group.explosion.is_none()) {
        return Some(mixture);
    }
    let mut cases = Cases::default();
    for (batches, chance) in mixture {
        let mut so_far = vec![(Vec::new(), chance)];
        for batch in batches {
            let ways = exploded(&part.groups[batch.group], batch, negligible, budget)?;
            let mut longer = Cases::default();
            for ((earlier, chance), (added, share)) in so_far.iter().cartesian_product(&ways) {
                longer.push([&earlier[..], added].concat(), product(*chance, *share), budget)?;
            }
            so_far = longer.mixture;
        }
        so_far.into_iter().try_for_each(|(batches, chance)| cases.push(batches, chance, budget))?;
    }
    Some(cases.mixture)
}

/// Splits a batch by how many dice explode. A chain of explosions ends in one die that does not.
fn exploded(group: &Group, batch: Batch, negligible: f64, budget: &mut Budget) -> Option<Mixture> {
    let Some(explosion) = &group.explosion else { return Some(vec![(vec![batch], 1.0)]) };
    let chain = group.longest_chain(negligible);
    budget.spend(4 * batch.sides.len() as u64 + u64::from(chain))?;
    let fair = group.fair_sides();
    let split = |sides: &[f64]| {
        [true, false].map(|explodes| given(sides, |side| group.explodes_on(side) == explodes))
    };
    let [(first_exploding, explodes), (first_standing, stands)] = split(&batch.sides);
    let [(added_exploding, again), (added_standing, _)] = split(&fair);
    let dice = |count, sides: &Rc<[f64]>| Batch { group: batch.group, count, sides: sides.clone() };
    let chains = |count: u32, budget: &mut Budget| {
        let most = count.checked_mul(chain).filter(|&most| most as usize <= MOST_BATCHES)?;
        budget.spend(2 * u64::from(most))?;
        Some(negative_binomial(count, again, most, negligible))
    };

    let mut cases = Cases::default();
    if explosion.repeats && batch.sides == fair {
        // The first dice are like the added ones, which makes for far fewer cases.
        for (count, chance) in chains(batch.count, budget)? {
            cases.push(
                vec![dice(count, &added_exploding), dice(batch.count, &added_standing)],
                chance,
                budget,
            )?;
        }
        return Some(cases.mixture);
    }
    for (count, chance) in binomial(batch.count, explodes, stands) {
        let first = [dice(count, &first_exploding), dice(batch.count - count, &first_standing)];
        if !explosion.repeats {
            cases.push([&first[..], &[dice(count, &fair)]].concat(), chance, budget)?;
            continue;
        }
        for (more, share) in chains(count, budget)? {
            let added = [dice(more, &added_exploding), dice(count, &added_standing)];
            cases.push([&first[..], &added].concat(), product(chance, share), budget)?;
        }
    }
    Some(cases.mixture)
}
