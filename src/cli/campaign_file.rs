//! Opens, locks and replaces a campaign's save.

use std::path::Path;

use super::backup::back_up;
use super::destination::Destination;
use super::failure::CommandResult;
use super::file_lock::FileLock;
use super::files::Files;
use super::overwrite::{check_unused, users_work};
use crate::campaign::Campaign;
use crate::input::{Error, FileKind, Result, UNPACKED_LIMIT};

pub fn open(path: &Path, files: &Files) -> Result<Campaign> {
    Campaign::from_json(
        files.read(path, FileKind::SavedCampaign, UNPACKED_LIMIT)?.ok_or_else(|| missing(path))?,
    )
}

fn missing(path: &Path) -> Error {
    Error::new(format!("there is no campaign `{}`", path.display()))
        .hint("start one with `sandtable campaign new`, or name yours with --file")
}

/// A save that no other command can change meanwhile.
pub struct LockedSave {
    _lock: FileLock,
    destination: Destination,
}

impl LockedSave {
    fn lock(path: &Path) -> CommandResult<Self> {
        let destination = Destination::replaceable(path)?.unannounced().backed_up();
        Ok(Self { _lock: FileLock::acquire(path)?, destination })
    }

    /// Locks the place of a new save.
    pub fn create(path: &Path, is_forced: bool) -> CommandResult<Self> {
        let locked = Self::lock(path)?;
        check_unused(path, is_forced)?;
        if users_work(path) == Some(FileKind::Map) {
            back_up(path, &[])?;
        }
        Ok(locked)
    }

    /// Locks a save that must exist, and then reads it.
    pub fn open(path: &Path, files: &Files) -> CommandResult<(Self, Campaign)> {
        // A mistyped name is reported as missing, and not as a file that cannot be written.
        if !path.is_file() {
            open(path, files)?;
        }
        let locked = Self::lock(path)?;
        Ok((locked, open(path, files)?))
    }

    pub fn save(self, campaign: &Campaign) -> CommandResult {
        self.destination.write(campaign.to_json_within(UNPACKED_LIMIT)?.as_bytes())
    }
}
