//! When a run stops short of its trials, and that it stops at the same trial on any number of threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::*;
use crate::dice::Seed;
use crate::game::{MetricRole, OutcomeBatch, SolveProgress, TrialSource};

/// A trial gives its number's last digit, unless it is endless, and claims a given amount of work.
struct Costly {
    metrics: [Metric; 1],
    operations: u64,
    first_to_end: u64,
}

fn costly(operations: u64, first_to_end: u64) -> Costly {
    Costly {
        metrics: [Metric::number("digit", "digit", "Digit", MetricRole::Result)],
        operations,
        first_to_end,
    }
}

impl TrialSource for Costly {
    fn columns(&self) -> &[Metric] {
        &self.metrics
    }

    fn cost(&self) -> u64 {
        200
    }

    fn run(&self, _: Seed, trials: Range<u64>) -> Result<OutcomeBatch> {
        let (endless, ended): (Vec<_>, Vec<_>) = trials.clone().partition(|&trial| trial < self.first_to_end);
        Ok(OutcomeBatch {
            first_trial: trials.start,
            width: 1,
            values: ended.iter().map(|&trial| trial as i64 % 10).collect(),
            endless,
            operations: trials.map(|trial| self.operations * (1 + trial % 2)).sum(),
            ..OutcomeBatch::default()
        })
    }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

const SAMPLER: Sampler = Sampler::new(1, &NoProgress);

#[test]
fn a_run_stops_at_its_trials_or_its_work_whichever_comes_first() {
    let run = |operations| SAMPLER.odds(&costly(operations, 1), SampleSize::up_to(100_000)).unwrap();
    let (light, heavy) = (run(1000), on_threads(1, || run(300_000)));
    assert_eq!((light.trials, light.early_stop), (100_000, None));
    assert_eq!((heavy.trials, heavy.early_stop), (4400, Some(EarlyStop::WorkLimit)));
    assert_eq!(on_threads(5, || run(300_000)), heavy);
}

#[test]
fn the_fights_of_a_comparison_share_the_work() {
    let fight = costly(300_000, 1);
    let comparison =
        Comparison::run(&[("a", &fight), ("b", &fight)], SAMPLER, SampleSize::up_to(100_000), true);
    assert_eq!(comparison.unwrap().odds[1].trials, 2200);
}

#[test]
fn a_run_is_given_up_only_after_much_work_with_no_end() {
    let run = |first_to_end| SAMPLER.odds(&costly(200_000, first_to_end), SampleSize::Trials(10_000));
    assert_eq!(run(101).unwrap().endless.unwrap().value, 0.01);
    assert!(run(u64::MAX).unwrap_err().to_string().contains("in 640 trials"));
}

/// Interrupts a run once it has made 5,000 trials.
#[derive(Default)]
struct Impatient(AtomicU64);

impl SolveProgress for Impatient {
    fn explored(&self, _: u64, _: f64) {}
}

impl Progress for Impatient {
    fn advance(&self, trials: u64) {
        self.0.fetch_add(trials, Ordering::Relaxed);
    }

    fn is_interrupted(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= 5000
    }
}

#[test]
fn an_interrupted_run_has_the_odds_of_its_first_trials() {
    let (fight, progress) = (costly(1, 20), Impatient::default());
    let cut_short =
        on_threads(6, || Sampler::new(1, &progress).odds(&fight, SampleSize::Trials(TRIAL_LIMIT))).unwrap();
    assert_eq!(cut_short.early_stop, Some(EarlyStop::Interrupted));
    let whole = SAMPLER.odds(&fight, SampleSize::Trials(cut_short.trials)).unwrap();
    assert_eq!(Odds { early_stop: None, ..cut_short }, whole);
}
