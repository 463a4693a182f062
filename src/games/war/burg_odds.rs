//! Each burg's chance of falling, counted while the trials of a war's odds run.

use std::ops::Range;
use std::sync::Mutex;

use super::setup::War;
use super::situation::Situation;
use crate::dice::Seed;
use crate::game::{Describe, Game, Metric, OutcomeBatch, TrialSource};
use crate::input::Result;
use crate::sorting::SharedSort;
use crate::world::BurgId;

/// Stands in for a war in a run of trials.
pub struct BurgTally<'a> {
    pub war: &'a War,
    /// Whether a war with this outcome is to be counted.
    is_counted: &'a (dyn Fn(&[i64]) -> bool + Sync),
    counts: Mutex<BurgCounts>,
}

#[derive(Clone, Default)]
pub struct BurgCounts {
    pub wars: u64,
    /// By burg, the wars in which the enemy held it at some time, and those in which it changed hands at the peace.
    pub fell: Vec<u64>,
    pub ceded: Vec<u64>,
    /// The trials that have been counted. A run may be made again, for another output.
    batches: Vec<Range<u64>>,
}

impl<'a> BurgTally<'a> {
    pub fn new(war: &'a War, is_counted: &'a (dyn Fn(&[i64]) -> bool + Sync)) -> Self {
        let zeroes = vec![0; war.theatre.towns.len()];
        Self {
            war,
            is_counted,
            counts: Mutex::new(BurgCounts { fell: zeroes.clone(), ceded: zeroes, ..BurgCounts::default() }),
        }
    }

    pub fn counts(&self) -> BurgCounts {
        self.lock().clone()
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, BurgCounts> {
        self.counts.lock().expect("no panic can happen under this lock")
    }
}

impl BurgCounts {
    /// Notes that a batch is being counted, unless it has been before.
    fn is_new(&mut self, batch: &Range<u64>) -> bool {
        if self.batches.iter().any(|counted| counted.contains(&batch.start)) {
            return false;
        }
        self.batches.push(batch.clone());
        self.batches.shared_sort_by_key(|counted| counted.start);
        self.batches.dedup_by(|later, earlier| {
            let is_next = earlier.end == later.start;
            earlier.end = if is_next { later.end } else { earlier.end };
            is_next
        });
        true
    }

    /// The burgs that fell or were ceded in any war, the likeliest to fall first.
    pub fn at_risk(&self) -> Vec<BurgId> {
        let mut burgs: Vec<_> =
            (0..self.fell.len()).filter(|&burg| self.fell[burg] + self.ceded[burg] > 0).collect();
        burgs.shared_sort_by_key(|&burg| std::cmp::Reverse((self.fell[burg], self.ceded[burg])));
        burgs
    }
}

impl TrialSource for BurgTally<'_> {
    fn columns(&self) -> &[Metric] {
        self.war.metrics()
    }

    fn cost(&self) -> u64 {
        self.war.weight()
    }

    fn about(&self) -> Option<&dyn Describe> {
        Some(self.war)
    }

    fn run(&self, seed: Seed, trials: Range<u64>) -> Result<OutcomeBatch> {
        let war = self.war;
        let is_new = self.lock().is_new(&trials);
        let mut batch = OutcomeBatch {
            first_trial: trials.start,
            width: self.columns().len(),
            ..OutcomeBatch::default()
        };
        war.fight_many(None, trials.map(|trial| seed.trial(trial)), |state, rounds| {
            let outcome = Situation { war, state }.outcome();
            batch.values.extend(outcome);
            batch.rounds.all += rounds;
            if is_new && (self.is_counted)(&outcome) {
                let mut counts = self.lock();
                counts.wars += 1;
                war.theatre
                    .burgs
                    .iter()
                    .for_each(|&burg| counts.fell[burg] += u64::from(state.has_fallen[burg]));
                let ceded = state
                    .treaty
                    .iter()
                    .flat_map(|treaty| &treaty.transfers)
                    .map(|&(cell, _)| war.atlas().cells[cell].burg);
                ceded.filter(|&burg| burg != 0).for_each(|burg| counts.ceded[burg] += 1);
            }
            Ok(())
        })?;
        Ok(batch)
    }
}
