//! The odds of dice that are lined up by size, of which only some places count.
//!
//! It goes through the faces in order. Of the dice that have shown none of the earlier faces, a binomial
//! number show this one. So a state is only the dice that are left, with the chances of the score so far.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::budget::{Budget, MOST_RESULTS};
use super::chances::{Accumulator, Chances, Term};
use super::counting::binomial;
use super::mixture::Batch;

const COST_OF_A_TRANSITION: u64 = 20;

/// Bounds the memory of all the states together, counted in numbers.
const MOST_ENTRIES: usize = 4 * MOST_RESULTS;
const ENTRIES_OF_A_STATE: usize = 16;

/// One side of one batch's dice.
pub struct Step {
    batch: usize,
    pub group: usize,
    pub side: usize,
    pub value: i64,
    chance: f64,
    /// The chance of that batch's later sides.
    later: f64,
}

/// The order in which the faces are gone through, and the places that count in that order.
pub struct Ranking<'a> {
    batches: &'a [Batch],
    pub steps: Vec<Step>,
    pub kept: Range<usize>,
}

impl<'a> Ranking<'a> {
    /// `kept` counts from the highest die. `values` has the size of each side of each group.
    pub fn new(
        batches: &'a [Batch],
        values: &[Vec<i64>],
        kept: Range<usize>,
        budget: &mut Budget,
    ) -> Option<Self> {
        let sides: usize = batches.iter().map(|batch| batch.sides.len()).sum();
        (sides <= MOST_RESULTS).then_some(())?;
        budget.spend(4 * sides as u64)?;
        let mut steps = Vec::new();
        for (batch, &Batch { group, ref sides, .. }) in batches.iter().enumerate() {
            for (side, &chance) in sides.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
                steps.push(Step { batch, group, side, value: values[group][side], chance, later: 0.0 });
            }
        }
        steps.sort_by_key(|step| (Reverse(step.value), step.group));

        // The dice beyond the last place that counts need no work, so start from the nearer end.
        let dice = dice_in(batches);
        let from_lowest = dice - kept.end..dice - kept.start;
        let kept = if from_lowest.end < kept.end {
            steps.reverse();
            from_lowest
        } else {
            kept
        };
        let mut later = vec![0.0; batches.len()];
        for step in steps.iter_mut().rev() {
            step.later = later[step.batch];
            later[step.batch] += step.chance;
        }
        Some(Self { batches, steps, kept })
    }

    /// The chances of the sum of the kept dice's scores. `score` is given the index of a step, and a place
    /// among the kept dice.
    pub fn chances(&self, score: impl Fn(usize, usize) -> i64, budget: &mut Budget) -> Option<Chances> {
        if self.kept.is_empty() {
            return Some(Chances::certain(0));
        }
        let all_dice: Vec<u32> = self.batches.iter().map(|batch| batch.count).collect();
        let mut states = vec![(all_dice, Chances::certain(0))];
        let mut finished = Accumulator::default();
        for index in 0..self.steps.len() {
            let spent_before = budget.spent();
            let (open, complete) = self.transitions(&states, index, &score, budget)?;
            finished.add(Chances::mix(&complete, budget)?, 1.0, budget)?;
            let mut entries = 0;
            let mut next = Vec::with_capacity(open.len());
            for (left, terms) in open {
                let chances = Chances::mix(&terms, budget)?;
                entries += chances.len();
                (entries <= MOST_ENTRIES).then_some(())?;
                next.push((left, chances));
            }
            states = next;
            // With one batch, every step but the last takes at least as long as the one before.
            if self.batches.len() == 1 {
                budget.expect_more_steps(self.steps.len().saturating_sub(index + 2), spent_before)?;
            }
        }
        finished.sum(budget)
    }

    /// Where one step leads from each state: to other states, or to having filled every place that counts.
    fn transitions<'s>(
        &self,
        states: &'s [(Vec<u32>, Chances)],
        index: usize,
        score: impl Fn(usize, usize) -> i64,
        budget: &mut Budget,
    ) -> Option<(OpenStates<'s>, Vec<Term<'s>>)> {
        let step = &self.steps[index];
        let dice = dice_in(self.batches);
        let (mut open, mut complete) = (OpenStates::default(), Vec::new());
        let mut transitions = 0;
        for (left, so_far) in states {
            let placed = dice - left.iter().sum::<u32>() as usize;
            let counts = binomial(left[step.batch], step.chance, step.later);
            budget.spend(COST_OF_A_TRANSITION + 2 * u64::from(left[step.batch]))?;
            let (mut shift, mut scored) = (0, placed.max(self.kept.start));
            for (position, &(showing, weight)) in counts.iter().enumerate() {
                let filled = self.kept.end.min(placed + showing as usize);
                shift += (scored..filled).map(|place| score(index, place - self.kept.start)).sum::<i64>();
                scored = scored.max(filled);
                if filled == self.kept.end {
                    let weight = counts[position..].iter().map(|(_, weight)| weight).sum();
                    complete.push(Term { of: so_far, shift, weight });
                    break;
                }
                budget.spend(COST_OF_A_TRANSITION + left.len() as u64 / 4)?;
                let mut left = left.clone();
                left[step.batch] -= showing;
                open.entry(left).or_default().push(Term { of: so_far, shift, weight });
                transitions += 1;
            }
            (transitions + open.len() * (ENTRIES_OF_A_STATE + left.len()) <= MOST_ENTRIES).then_some(())?;
        }
        Some((open, complete))
    }
}

/// What leads to each state, by the dice that it has left in each batch.
type OpenStates<'a> = IndexMap<Vec<u32>, Vec<Term<'a>>, RandomState>;

pub fn dice_in(batches: &[Batch]) -> usize {
    batches.iter().map(|batch| batch.count as usize).sum()
}
