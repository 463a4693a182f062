//! The progress bar. It is drawn only on a terminal, and only once a run has proved to be long.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::odds::{Progress, Sampler};

static BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    // Cases differ in cost, so the pace of the whole run foretells better than that of the last seconds.
    let left = |state: &ProgressState, text: &mut dyn std::fmt::Write| {
        let done = f64::from(state.fraction()).max(1e-9);
        let seconds = state.elapsed().as_secs_f64() * (1.0 - done) / done;
        let _ = write!(text, "{}", HumanDuration(Duration::from_secs_f64(seconds)));
    };
    let style = ProgressStyle::with_template("{msg} {bar:24.cyan} {percent:>3}%, about {left} left");
    let style = style.expect("the template is well formed").with_key("left", left);
    ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden()).with_style(style)
});

const PATIENCE: Duration = Duration::from_millis(400);

struct Bar {
    is_waiting: AtomicBool,
}

impl Progress for Bar {
    fn expect(&self, trials: u64) {
        BAR.inc_length(trials);
    }

    fn advance(&self, trials: u64) {
        BAR.inc(trials);
        if self.is_waiting.load(Ordering::Relaxed)
            && BAR.elapsed() > PATIENCE
            && self.is_waiting.swap(false, Ordering::Relaxed)
        {
            BAR.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

/// Does `work` with a sampler that shows its progress, unless the bar would be `in_the_way`.
pub fn watch<T>(doing: String, seed: u64, in_the_way: bool, work: impl FnOnce(Sampler) -> T) -> T {
    BAR.set_message(doing);
    let result = work(Sampler::new(seed, &Bar { is_waiting: AtomicBool::new(!in_the_way) }));
    clear();
    result
}

pub fn clear() {
    BAR.finish_and_clear();
    BAR.set_draw_target(ProgressDrawTarget::hidden());
}
