//! Makes commands that read and then replace one file take turns.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use same_file::Handle;

use super::failure::{CommandResult, Failure, note};
use super::interrupt::{Temporary, Uninterrupted};
use super::links::real_path;

/// The system unlocks it when the program ends, however it ends.
pub struct FileLock {
    /// This is dropped first, so the lock's file is removed while it is still locked.
    _name: Option<Temporary>,
    _locked: Handle,
}

impl FileLock {
    /// Waits for the lock. A file is replaced, not rewritten, so the lock is on an empty file beside it.
    pub fn acquire(path: &Path) -> CommandResult<Self> {
        Self::wait_for(path).map_err(|error| Failure::system(format!("lock {}", path.display()), error))
    }

    fn wait_for(path: &Path) -> io::Result<Self> {
        let lock_path = real_path(path)?.with_added_extension("lock");
        let mut has_said_so = false;
        loop {
            let file = File::options().create(true).read(true).append(true).open(&lock_path)?;
            if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && !has_said_so {
                note(&format!("waiting for another command to finish with {}", path.display()));
                has_said_so = true;
            }
            file.lock()?;
            // A file with something in it is the user's own.
            let is_ours = file.metadata()?.len() == 0;
            let locked = Handle::from_file(file)?;
            // The command before this one may have removed the file, and a third may have made another.
            if Handle::from_path(&lock_path).is_ok_and(|named| named == locked) {
                let name = is_ours.then(|| Uninterrupted::begin().temporary(lock_path));
                return Ok(Self { _name: name, _locked: locked });
            }
        }
    }
}
