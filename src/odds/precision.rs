//! How long a run goes on: for a number of trials, or until its margins are narrow enough.

use std::str::FromStr;

use super::{Distribution, Estimate};
use crate::game::Metric;
use crate::input::{Error, Result};
use crate::text::thousands;

/// The most trials in one run.
pub const TRIAL_LIMIT: u64 = 100_000_000_000;

/// The trials that a run to a precision makes before it first looks at its margins.
const PILOT_TRIALS: u64 = 10_000;

/// A later stage makes 5% more trials than seem needed, which usually saves another stage.
const SAFETY_FACTOR: f64 = 1.05;

/// The trials of a run to a precision are a multiple of this.
const TRIAL_STEP: f64 = 1000.0;

#[derive(Clone, Copy, Debug)]
pub enum SampleSize {
    Trials(u64),
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Precision(Precision),
}

impl SampleSize {
    /// The trials to make before looking at any margin.
    pub(super) fn first_stage(self) -> u64 {
        match self {
            Self::Trials(trials) => trials,
            Self::Precision(_) => PILOT_TRIALS,
        }
    }

    /// The total number of trials to go on to, after `done` gave these `metrics`. None if the run is over.
    pub(super) fn next_stage(self, done: u64, metrics: &[(Metric, Distribution)]) -> Result<Option<u64>> {
        let Self::Precision(precision) = self else { return Ok(None) };
        let ratio = precision.worst_margin_ratio(metrics);
        if ratio <= 1.0 {
            return Ok(None);
        }
        // Margins shrink with the square root of the trials.
        let needed = done as f64 * ratio * ratio * SAFETY_FACTOR;
        let total = ((needed / TRIAL_STEP).ceil() * TRIAL_STEP) as u64;
        if total > TRIAL_LIMIT {
            let limit = thousands(TRIAL_LIMIT);
            let message = format!("that precision needs more trials than the limit of {limit}");
            return Err(Error::new(message).hint("allow a wider margin"));
        }
        Ok(Some(total))
    }
}

/// The widest 95% margin that any mean or chance may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    /// In the figure's own units.
    Absolute(f64),
    /// As a share of the figure, or of 1 if it is smaller, so that a rare event cannot hold up the run.
    Relative(f64),
}

impl FromStr for Precision {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let positive = |number: &str| {
            number.trim().parse().ok().filter(|number: &f64| number.is_normal() && *number > 0.0)
        };
        match text.trim().strip_suffix('%') {
            Some(percent) => positive(percent).map(|percent| Self::Relative(percent / 100.0)),
            None => positive(text).map(Self::Absolute),
        }
        .ok_or_else(|| "use a margin above 0, such as 0.05, or a share of each mean, such as 1%".to_owned())
    }
}

impl Precision {
    fn allowed_margin(self, figure: Estimate) -> f64 {
        match self {
            Self::Absolute(margin) => margin,
            Self::Relative(share) => share * figure.value.abs().max(1.0),
        }
    }

    /// The largest ratio of a margin to its allowed margin, over every mean and every word's chance.
    fn worst_margin_ratio(self, metrics: &[(Metric, Distribution)]) -> f64 {
        let mut figures = Vec::new();
        for (metric, distribution) in metrics {
            if metric.is_number() {
                figures.push(distribution.mean());
            }
            for word in 0..metric.words.len() as i64 {
                figures.push(distribution.chance(|value| value == word));
            }
        }
        figures.into_iter().map(|figure| figure.margin / self.allowed_margin(figure)).fold(0.0, f64::max)
    }
}

/// Refuses a run of no trials, or of more than the limit.
pub fn check_trials(trials: u64) -> Result<()> {
    match trials {
        1..=TRIAL_LIMIT => Ok(()),
        0 => Err(Error::new("a run needs at least one trial")),
        _ => {
            let (trials, limit) = (thousands(trials), thousands(TRIAL_LIMIT));
            let message = format!("this run has {trials} trials in all, over the limit of {limit}");
            Err(Error::new(message).hint("use fewer trials"))
        }
    }
}
