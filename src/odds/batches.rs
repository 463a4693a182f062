//! Shares batches of trials out among the threads.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

use super::Progress;
use crate::game::TrialSource;
use crate::input::{Error, Result};

/// Values in one batch of outcomes: few enough to stay in the cache.
const BATCH_VALUES: usize = 8192;

/// The fewest ordinary trials in a batch, however many metrics they have.
const MIN_BATCH_TRIALS: usize = 32;

/// The trials in a batch, when each is fought by all of these fights.
pub(super) fn batch_size(fights: &[&dyn TrialSource]) -> u64 {
    let width: usize = fights.iter().map(|fight| fight.columns().len()).sum();
    let cost = fights.iter().map(|fight| fight.cost()).max().unwrap_or(1);
    ((BATCH_VALUES / width).max(MIN_BATCH_TRIALS) as u64).div_ceil(cost)
}

/// Has each thread `add` batches of `trials` to a total of its own, and returns those totals.
///
/// Batches are begun in order, and each that is begun is finished. So an interrupted run has counted its first
/// trials with no gap, and a failed one gives the error of the first trial that fails.
pub(super) fn fold_batches<T: Send>(
    trials: Range<u64>,
    size: u64,
    progress: &dyn Progress,
    empty: impl Fn() -> T + Sync + Send,
    add: impl Fn(&mut T, Range<u64>) -> Result<()> + Sync + Send,
) -> Result<Vec<T>> {
    let has_failed = AtomicBool::new(false);
    let starts = trials.clone().step_by(size as usize);
    let wanted = starts.take_while(|_| !has_failed.load(Ordering::Relaxed) && !progress.is_interrupted());
    let add_batch = |total: std::result::Result<T, (u64, Error)>, first: u64| {
        let (mut total, end) = (total?, trials.end.min(first + size));
        if let Err(error) = add(&mut total, first..end) {
            has_failed.store(true, Ordering::Relaxed);
            return Err((first, error));
        }
        progress.advance(end - first);
        Ok(total)
    };
    let by_thread: Vec<_> = wanted.par_bridge().fold(|| Ok(empty()), add_batch).collect();
    let (totals, failures): (Vec<_>, Vec<_>) = by_thread.into_iter().partition_result();
    match failures.into_iter().min_by_key(|&(first, _)| first) {
        Some((_, error)) => Err(error),
        None => Ok(totals),
    }
}
