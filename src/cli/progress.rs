//! The progress bar. It is drawn only on a terminal, and only once a run has proved to be long.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::odds::{Progress, Sampler};

/// A run that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(400);

/// It is global so that the Ctrl-C handler can clear it.
static BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("{msg} {bar:24.cyan} {percent:>3}%, about {left} left");
    let style = style.expect("the template is well formed").with_key("left", write_time_left);
    ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden()).with_style(style)
});

/// Cases differ in cost, so this extrapolates from the whole run, and not from its last seconds.
fn write_time_left(state: &ProgressState, text: &mut dyn std::fmt::Write) {
    /// Avoids a division by 0 at the start.
    const MIN_SHARE_DONE: f64 = 1e-9;
    let share_done = f64::from(state.fraction()).max(MIN_SHARE_DONE);
    let seconds = state.elapsed().as_secs_f64() * (1.0 - share_done) / share_done;
    let _ = write!(text, "{}", HumanDuration(Duration::from_secs_f64(seconds)));
}

/// Moves the bar, and reveals it after the delay.
struct DelayedBar {
    is_yet_to_show: AtomicBool,
}

impl Progress for DelayedBar {
    fn expect(&self, trials: u64) {
        BAR.inc_length(trials);
    }

    fn advance(&self, trials: u64) {
        BAR.inc(trials);
        if self.is_yet_to_show.load(Ordering::Relaxed)
            && BAR.elapsed() > DELAY
            && self.is_yet_to_show.swap(false, Ordering::Relaxed)
        {
            BAR.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

/// Does `work` with a sampler that shows its progress.
pub fn with_bar<T>(label: &str, seed: u64, work: impl FnOnce(Sampler) -> T) -> T {
    BAR.set_message(label.to_owned());
    let result = work(Sampler::new(seed, &DelayedBar { is_yet_to_show: AtomicBool::new(true) }));
    clear();
    result
}

pub fn without_bar<T>(seed: u64, work: impl FnOnce(Sampler) -> T) -> T {
    work(Sampler::new(seed, &DelayedBar { is_yet_to_show: AtomicBool::new(false) }))
}

pub fn clear() {
    BAR.finish_and_clear();
    BAR.set_draw_target(ProgressDrawTarget::hidden());
}
