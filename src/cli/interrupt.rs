//! Ends the program when it is interrupted, and removes its temporary files. While odds are sampled, the first
//! interruption only stops the trials.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

/// What shells report for a command stopped by Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// How long the odds so far may take to be printed. A request to terminate comes to the same handler, and has to
/// end the program even if nothing reads its output.
const GRACE: Duration = Duration::from_secs(5);

/// Whether an interruption would only stop the trials, and whether one has.
static STOPS_ONLY_TRIALS: AtomicBool = AtomicBool::new(false);
static HAS_STOPPED_TRIALS: AtomicBool = AtomicBool::new(false);

/// Whether the grace is without limit, since there is work to save.
static HAS_NO_DEADLINE: AtomicBool = AtomicBool::new(false);

/// While this is held, the first interruption only asks the work to stop, so that it can be saved.
pub struct NoDeadline(());

impl NoDeadline {
    pub fn begin() -> Self {
        HAS_NO_DEADLINE.store(true, Ordering::SeqCst);
        Self(())
    }
}

impl Drop for NoDeadline {
    fn drop(&mut self) {
        HAS_NO_DEADLINE.store(false, Ordering::SeqCst);
    }
}

pub fn stop_only_trials(is_so: bool) {
    STOPS_ONLY_TRIALS.store(is_so, Ordering::SeqCst);
}

pub fn has_stopped_trials() -> bool {
    HAS_STOPPED_TRIALS.load(Ordering::SeqCst)
}

/// The temporary files and folders that exist now.
static TEMPORARY_PATHS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// While this is held, an interruption waits, so the steps taken meanwhile are all finished.
pub struct Uninterrupted(MutexGuard<'static, BTreeSet<PathBuf>>);

impl Uninterrupted {
    pub fn begin() -> Self {
        Self(TEMPORARY_PATHS.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
    }

    /// Marks a file or a folder, which this program has just made, as temporary.
    pub fn temporary(mut self, path: PathBuf) -> Temporary {
        self.0.insert(path.clone());
        Temporary(path)
    }

    /// Leaves a temporary path alone from now on.
    pub fn keep(&mut self, temporary: &Temporary) {
        self.0.remove(temporary.path());
    }
}

/// A file or a folder that is removed when this is dropped, or when the program is interrupted.
pub struct Temporary(PathBuf);

impl Temporary {
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut paths = Uninterrupted::begin();
        if paths.0.remove(&self.0) {
            remove(&self.0);
        }
    }
}

fn remove(path: &Path) {
    // What cannot be removed is only litter.
    let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
}

fn end_now() {
    // This is held to the end, so that no file is begun or finished meanwhile.
    let paths = Uninterrupted::begin();
    paths.0.iter().for_each(|path| remove(path));
    super::progress::clear();
    std::process::exit(INTERRUPTED.into());
}

pub fn clean_up_when_interrupted() {
    let handler = || {
        let has_no_deadline = HAS_NO_DEADLINE.load(Ordering::SeqCst);
        let may_go_on = has_no_deadline || STOPS_ONLY_TRIALS.load(Ordering::SeqCst);
        if !may_go_on || HAS_STOPPED_TRIALS.swap(true, Ordering::SeqCst) {
            end_now();
        }
        if !has_no_deadline {
            thread::spawn(|| {
                thread::sleep(GRACE);
                end_now();
            });
        }
    };
    // `nohup` has hang-ups ignored, which setting the handler would undo.
    #[cfg(unix)]
    let is_under_nohup = ignore_hang_ups();
    // Without a handler the signal still ends the program, so a failure here is no reason to stop.
    let _ = ctrlc::set_handler(handler);
    #[cfg(unix)]
    if is_under_nohup {
        ignore_hang_ups();
    }
}

/// Says whether they were ignored already.
#[cfg(unix)]
#[expect(unsafe_code, reason = "there is no safe way to ask whether a signal is ignored")]
fn ignore_hang_ups() -> bool {
    // SAFETY: ignoring a signal installs no handler, and touches none of the program's memory.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
