//! Removes the program's temporary files when it is interrupted.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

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

pub fn clean_up_when_interrupted() {
    /// What shells report for a command stopped by Ctrl-C.
    const INTERRUPTED: i32 = 130;
    let handler = || {
        // This is held to the end, so that no file is begun or finished meanwhile.
        let paths = Uninterrupted::begin();
        paths.0.iter().for_each(|path| remove(path));
        super::progress::clear();
        std::process::exit(INTERRUPTED);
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
