//! The progress bars of trials and of solves. One is drawn only on a terminal, and only once a run has proved to
//! be long.

use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use super::failure::{CommandResult, Failure};
use super::interrupt;
use crate::game::SolveProgress;
use crate::odds::{Progress, Sampler};
use crate::text::count;

/// A run that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(400);

/// The bars are global so that the Ctrl-C handler can clear them.
static TRIALS_BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("{msg} {bar:24.cyan} {percent:>3}%, about {left} left");
    let style = style.expect("the template is well formed").with_key("left", write_time_left);
    ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden()).with_style(style)
});

/// Nobody knows when a solve will end, so this shows how near it is to giving up.
static SOLVE_BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("Solving {bar:24.cyan} {percent:>3}% of the limit, {msg}");
    let style = style.expect("the template is well formed");
    ProgressBar::with_draw_target(Some(SOLVE_STEPS), ProgressDrawTarget::hidden()).with_style(style)
});
const SOLVE_STEPS: u64 = 1000;

/// Cases differ in cost, so this extrapolates from the whole run, and not from its last seconds.
fn write_time_left(state: &ProgressState, text: &mut dyn std::fmt::Write) {
    /// Avoids a division by 0 at the start.
    const MIN_SHARE_DONE: f64 = 1e-9;
    let share_done = f64::from(state.fraction()).max(MIN_SHARE_DONE);
    let seconds = state.elapsed().as_secs_f64() * (1.0 - share_done) / share_done;
    let _ = write!(text, "{}", HumanDuration(Duration::from_secs_f64(seconds)));
}

/// Moves the bars, and after the delay shows the one that last moved.
struct DelayedBars {
    /// `None` if no bar is to be shown.
    shown_from: Option<Instant>,
    shown: Mutex<Option<&'static ProgressBar>>,
    /// Whether Ctrl-C during trials leaves the odds so far.
    keeps_odds_so_far: bool,
}

impl DelayedBars {
    fn show(&self, bar: &'static ProgressBar) {
        if self.shown_from.is_none_or(|time| Instant::now() < time) {
            return;
        }
        let mut shown = self.shown.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if !shown.is_some_and(|shown| std::ptr::eq(shown, bar)) {
            if let Some(other) = shown.replace(bar) {
                hide(other);
            }
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

impl SolveProgress for DelayedBars {
    fn explored(&self, states: u64, share_of_budget: f64) {
        interrupt::stop_only_trials(false);
        SOLVE_BAR.set_position((share_of_budget * SOLVE_STEPS as f64) as u64);
        SOLVE_BAR.set_message(count(states, "state"));
        self.show(&SOLVE_BAR);
    }
}

impl Progress for DelayedBars {
    fn expect(&self, trials: u64) {
        interrupt::stop_only_trials(self.keeps_odds_so_far);
        if TRIALS_BAR.length() == Some(0) {
            // A solve that came first says nothing of how long the trials will take.
            TRIALS_BAR.reset_elapsed();
        }
        TRIALS_BAR.inc_length(trials);
    }

    fn advance(&self, trials: u64) {
        TRIALS_BAR.inc(trials);
        self.show(&TRIALS_BAR);
    }

    fn is_interrupted(&self) -> bool {
        interrupt::has_stopped_trials()
    }
}

fn watching<T>(
    label: Option<&str>,
    keeps_odds_so_far: bool,
    seed: u64,
    work: impl FnOnce(Sampler) -> T,
) -> T {
    TRIALS_BAR.set_message(label.unwrap_or_default().to_owned());
    let shown_from = label.map(|_| Instant::now() + DELAY);
    let result =
        work(Sampler::new(seed, &DelayedBars { shown_from, shown: Mutex::new(None), keeps_odds_so_far }));
    interrupt::stop_only_trials(false);
    clear();
    result
}

/// Does `work` with a sampler that shows its progress.
pub fn with_bar<T>(label: &str, seed: u64, work: impl FnOnce(Sampler) -> T) -> T {
    watching(Some(label), false, seed, work)
}

/// Does `work` with a sampler whose trials Ctrl-C cuts short, and which shows its progress if it `has_bar`.
pub fn interruptible<T>(
    has_bar: bool,
    seed: u64,
    work: impl FnOnce(Sampler) -> CommandResult<T>,
) -> CommandResult<T> {
    let result = watching(has_bar.then_some("Simulating"), true, seed, work);
    // There may have been too few trials for any odds.
    result.map_err(|failure| if interrupt::has_stopped_trials() { Failure::Interrupted } else { failure })
}

pub fn clear() {
    hide(&TRIALS_BAR);
    hide(&SOLVE_BAR);
}

fn hide(bar: &ProgressBar) {
    let (position, elapsed) = (bar.position(), bar.elapsed());
    bar.finish_and_clear();
    bar.set_draw_target(ProgressDrawTarget::hidden());
    // Only finishing takes a bar off the screen, and a search may need it again.
    bar.reset();
    bar.set_elapsed(elapsed);
    bar.set_position(position);
}
