//! What a table is fitted to, and measured against.

use crate::dice::Seed;
use crate::game::{Outcomes, Trials};
use crate::input::Result;
use crate::odds::{Distribution, Effort, Sampler};

/// Whole outcomes show how the metrics go together. Any value that earns one roll in a hundred is
/// among this many some 15 times or more.
const WHOLE_OUTCOMES: u64 = 3000;

pub struct Truth {
    /// By metric, from all the trials.
    pub distributions: Vec<Distribution>,
    /// The first trials.
    pub outcomes: Outcomes,
}

impl Truth {
    pub fn sample(fight: &dyn Trials, sampler: Sampler, trials: u64) -> Result<Self> {
        let odds = sampler.odds(fight, Effort::Trials(trials))?;
        Ok(Self {
            distributions: odds.metrics.into_iter().map(|metric| metric.1).collect(),
            outcomes: fight.run(Seed::new(sampler.seed), 1..1 + trials.min(WHOLE_OUTCOMES)),
        })
    }
}
