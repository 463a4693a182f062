//! How long a run goes on: for a number of trials, for an amount of work, or until its margins are narrow enough.

use std::str::FromStr;

use super::{Distribution, Estimate, Odds};
use crate::game::Metric;
use crate::input::{Error, Result};
use crate::text::thousands;

/// The most trials in one run.
pub const TRIAL_LIMIT: u64 = 100_000_000_000;

/// About how many of a script's operations one thread does in a second. Work is counted in these and not
/// timed, so that a seed gives the same odds on any machine.
pub(super) const WORK_PER_SECOND: u64 = 200_000_000;

/// The trials that a run to a precision makes before it first looks at its margins.
const PILOT_TRIALS: u64 = 10_000;

/// A later stage makes 5% more trials than seem needed, which usually saves another stage.
const SAFETY_FACTOR: f64 = 1.05;

/// The trials of a run to a precision are a multiple of this.
const TRIAL_STEP: f64 = 1000.0;

#[derive(Clone, Copy, Debug)]
pub enum SampleSize {
    Trials(u64),
    /// These trials, or as many as take about this much work if that is fewer.
    Affordable {
        trials: u64,
        work: u64,
    },
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Precision(Precision),
}

impl SampleSize {
    /// These trials, or ten seconds' worth if that is fewer.
    #[cfg_attr(not(any(feature = "cli", test)), expect(dead_code))]
    pub fn up_to(trials: u64) -> Self {
        Self::Affordable { trials, work: 10 * WORK_PER_SECOND }
    }

    pub(super) fn limits_work(self) -> bool {
        matches!(self, Self::Affordable { .. })
    }

    /// The trials to aim for before anything is known of the fight.
    pub(super) fn first_goal(self) -> u64 {
        match self {
            Self::Trials(trials) | Self::Affordable { trials, .. } => trials,
            Self::Precision(_) => PILOT_TRIALS,
        }
    }

    /// The trials to aim for in place of `goal`, after `done` of them took `work_done` and gave these `odds`.
    pub(super) fn next_goal(
        self,
        goal: u64,
        done: u64,
        work_done: u64,
        odds: impl FnOnce() -> Result<Vec<Odds>>,
    ) -> Result<u64> {
        match self {
            Self::Affordable { trials, work } => {
                let affordable = u128::from(done) * u128::from(work) / u128::from(work_done.max(1));
                Ok(if affordable < trials.into() { two_leading_digits(affordable as u64) } else { trials })
            }
            Self::Precision(precision) if done == goal => precision.trials_needed(done, &odds()?),
            _ => Ok(goal),
        }
    }
}

/// Rounds down, so that the number is easy to read and to type.
fn two_leading_digits(number: u64) -> u64 {
    let unit = 10_u64.pow(number.max(10).ilog10() - 1);
    number / unit * unit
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
    /// The trials to make in all, after `done` gave these `odds`.
    fn trials_needed(self, done: u64, odds: &[Odds]) -> Result<u64> {
        let ratio = self.worst_margin_ratio(odds.iter().flat_map(|odds| &odds.metrics));
        if ratio <= 1.0 {
            return Ok(done);
        }
        // A single trial that met the conditions gives no margin to go by.
        let ratio = if ratio.is_finite() { ratio } else { 2.0 };
        // Margins shrink with the square root of the trials.
        let needed = done as f64 * ratio * ratio * SAFETY_FACTOR;
        let total = ((needed / TRIAL_STEP).ceil() * TRIAL_STEP) as u64;
        if total > TRIAL_LIMIT {
            let limit = thousands(TRIAL_LIMIT);
            let message = format!("that precision needs more trials than the limit of {limit}");
            return Err(Error::new(message).hint("allow a wider margin"));
        }
        Ok(total)
    }

    fn allowed_margin(self, figure: Estimate) -> f64 {
        match self {
            Self::Absolute(margin) => margin,
            Self::Relative(share) => share * figure.value.abs().max(1.0),
        }
    }

    /// The largest ratio of a margin to its allowed margin, over every mean and every word's chance.
    fn worst_margin_ratio<'a>(self, metrics: impl Iterator<Item = &'a (Metric, Distribution)>) -> f64 {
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
