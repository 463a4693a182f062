//! Opens, locks and replaces a campaign's save.

use std::fs::{File, TryLockError};
use std::path::Path;

use super::destination::Destination;
use super::failure::{CommandResult, Failure, note};
use super::files::Files;
use crate::campaign::Campaign;
use crate::input::{Error, Result, UNPACKED_LIMIT};

pub fn open(path: &Path, files: &Files) -> Result<Campaign> {
    Campaign::from_json(files.read(path, UNPACKED_LIMIT)?.ok_or_else(|| missing(path))?)
}

fn missing(path: &Path) -> Error {
    Error::new(format!("there is no campaign `{}`", path.display()))
        .hint("start one with `sandtable campaign new`, or name yours with --file")
}

/// A save that no other command can change meanwhile. The system unlocks it when the program ends, however
/// it ends.
pub struct LockedSave {
    _lock: File,
    destination: Destination,
}

impl LockedSave {
    /// Waits for the lock. A save is replaced, not rewritten, so the lock is on a file beside it, which stays.
    pub fn lock(path: &Path) -> CommandResult<Self> {
        let destination = Destination::file(path)?.unannounced();
        let lock_path = path.canonicalize().unwrap_or_else(|_| path.to_owned()).with_added_extension("lock");
        let failed = |error| Failure::system(format!("lock {}", lock_path.display()), error);
        let lock = File::options().create(true).append(true).open(&lock_path).map_err(failed)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            note("waiting for another command to finish with this campaign");
        }
        lock.lock().map_err(failed)?;
        Ok(Self { _lock: lock, destination })
    }

    /// Locks a save that must exist, and then reads it.
    pub fn open(path: &Path, files: &Files) -> CommandResult<(Self, Campaign)> {
        // A mistyped name must not leave a lock file behind.
        if !path.is_file() {
            open(path, files)?;
        }
        let locked = Self::lock(path)?;
        Ok((locked, open(path, files)?))
    }

    pub fn save(self, campaign: &Campaign) -> CommandResult {
        self.destination.write(campaign.to_json().as_bytes())
    }
}
