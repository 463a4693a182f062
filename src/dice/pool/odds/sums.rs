//! The odds of a reading that adds up a score for each kept die.

use itertools::Itertools;

use super::budget::Budget;
use super::chances::{Accumulator, Chances};
use super::mixture::{Batch, after_explosions, after_rerolls};
use super::ranking::{Ranking, dice_in};
use super::{Score, by_side};
use crate::dice::pool::{Group, Part, Pool};

/// The chances of the sum of the kept dice's scores. Each cut of explosions loses a `negligible` chance.
pub fn of_pool(pool: &Pool, score: Score, negligible: f64, budget: &mut Budget) -> Option<Chances> {
    let mut sums = Chances::certain(0);
    for (copies, part) in pool.parts.iter().filter(|part| part.count() > 0).dedup_with_count() {
        let mut chances = of_part(part, score, negligible, budget)?;
        if copies > 1 {
            chances = chances.repeated(copies as u32, 0.0, budget)?;
        }
        sums = sums.convolve(&chances, budget)?;
    }
    Some(sums)
}

fn of_part(part: &Part, score: Score, negligible: f64, budget: &mut Budget) -> Option<Chances> {
    let scores = by_side(part, score, budget)?;
    let numbers = by_side(part, &|group, side| group.die.number(side), budget)?;
    let is_ranked = !part.keeps.is_empty();
    let are_alike = |group: usize, one: usize, other: usize| {
        let effect = |side: usize| {
            (
                scores[group][side],
                part.groups[group].explodes_on(side),
                is_ranked.then_some(numbers[group][side]),
            )
        };
        effect(one) == effect(other)
    };
    let mut mixture = after_rerolls(part, are_alike, budget)?;
    if is_ranked {
        mixture = after_explosions(part, mixture, negligible, budget)?;
    }

    let mut sum = Accumulator::default();
    for (done, (batches, chance)) in mixture.iter().enumerate() {
        let spent_before = budget.spent();
        let chances = if is_ranked {
            let ranking = Ranking::new(batches, &numbers, part.kept_places(dice_in(batches)), budget)?;
            ranking.chances(|step, _| scores[ranking.steps[step].group][ranking.steps[step].side], budget)?
        } else {
            batches.iter().try_fold(Chances::certain(0), |sums, batch| {
                let group = &part.groups[batch.group];
                sums.convolve(&of_batch(group, batch, &scores[batch.group], negligible, budget)?, budget)
            })?
        };
        sum.add(chances, *chance, budget)?;
        // Cases differ in size, so this counts on only a quarter of them being as large.
        budget.expect_more_steps((mixture.len() - done - 1) / 4, spent_before)?;
    }
    sum.sum(budget)
}

/// The chances of the score of some dice that are all kept, with the dice that they add.
fn of_batch(
    group: &Group,
    batch: &Batch,
    scores: &[i64],
    negligible: f64,
    budget: &mut Budget,
) -> Option<Chances> {
    budget.spend(4 * scores.len() as u64)?;
    let of_sides = |sides: &[f64], explodes: bool| {
        let chosen = group.die.sides().filter(|&side| group.explodes_on(side) == explodes);
        Chances::from_entries(chosen.map(|side| (scores[side], sides[side])))
    };
    let (standing, exploding) = (of_sides(&batch.sides, false), of_sides(&batch.sides, true));
    let Some(explosion) = group.explosion.as_ref().filter(|_| exploding.len() > 0) else {
        return standing.repeated(batch.count, 0.0, budget);
    };

    let fair = group.fair_sides();
    let added = if explosion.repeats {
        let links = group.longest_chain(negligible);
        of_chain(of_sides(&fair, false), &of_sides(&fair, true), links, budget)?
    } else {
        Chances::from_entries(scores.iter().copied().zip(fair.iter().copied()))
    };
    let exploded = exploding.convolve(&added, budget)?;
    let die = Chances::mix(&[standing.weighted(1.0), exploded.weighted(1.0)], budget)?;
    die.repeated(batch.count, if group.is_cut() { negligible } else { 0.0 }, budget)
}

/// The chances of the score of up to so many `links` that explode, and then one die that stands.
fn of_chain(standing: Chances, exploding: &Chances, links: u32, budget: &mut Budget) -> Option<Chances> {
    let mut sum = Accumulator::default();
    let mut chain = standing;
    for left in (0..links).rev() {
        let spent_before = budget.spent();
        let longer = chain.convolve(exploding, budget)?;
        budget.expect_more_steps(left as usize, spent_before)?;
        sum.add(std::mem::replace(&mut chain, longer), 1.0, budget)?;
    }
    sum.add(chain, 1.0, budget)?;
    sum.sum(budget)
}
